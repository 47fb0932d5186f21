#include "backends/cpu/cpu.h"

static uint64_t absorb(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static uint64_t pair_of(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

static uint64_t hash_of_palette(const ink_palette *palette)
{
    return palette ? palette->hash : 0;
}

/* Of all but the swaps. By content, never by address; a blend table is the exception, as LUTs only
 * point into it. The two chains are for speed alone. */
static uint64_t hash_of_lut(const ink_canvas *canvas, const ink_paint *paint,
                            const ink_palette *own, uint8_t bank, uint8_t last_index)
{
    uint32_t small = (uint8_t)((uint32_t)paint->bank + bank) | (uint32_t)last_index << 8 |
                     (uint32_t)paint->blend << 16 | (uint32_t)paint->role << 19 |
                     (paint->opacity ? paint->opacity : 255) << 24;
    uint64_t first = absorb(hash_of_palette(own), 1);
    uint64_t second = absorb(hash_of_palette(canvas->target->palette), 2);
    first = absorb(first, pair_of(paint->key, small));
    second = absorb(second, pair_of(paint->flash, paint->light));
    first = absorb(first, pair_of(paint->ramp.dark, paint->ramp.light));
    second = absorb(second, hash_of_palette(paint->palette) + (uintptr_t)paint->blend_table);
    return absorb(absorb(first, 3), second) | 1;
}

/* Where the edits only add one number and drop at most one index, no table is needed. */
static void try_plain_copy(inki_lut *lut, const inki_kernels *kernels)
{
    int32_t key = INKI_NO_KEY;
    int32_t bank = -1;
    for (int32_t index = 0; index <= lut->last_index; index++) {
        int32_t added = (lut->edits.put[index] - index) & 255;
        if (lut->edits.keep[index] ? key != INKI_NO_KEY : bank >= 0 && added != bank) {
            return;
        }
        key = lut->edits.keep[index] ? index : key;
        bank = lut->edits.keep[index] ? bank : added;
    }
    lut->kernel = kernels->copy;
    lut->key = (int16_t)key;
    lut->bank = (uint8_t)bank;
}

static void set_edit(inki_edits *edits, size_t index, inki_edit edit)
{
    edits->keep[index] = edit.keep;
    edits->put[index] = edit.put;
}

static inki_edit edit_for_texel(ink_canvas *canvas, inki_lut *lut, const inki_shader *shader,
                                inki_texel texel)
{
    bool stores =
        shader->paint->blend_table ? texel.color.a > 0 : shader->replaces && texel.color.a == 255;
    if (!stores) {
        return (inki_edit){0xFF, 0};
    }
    int32_t index = inki_kept_index(shader, texel, true, canvas->target->palette);
    index = index < 0 ? inki_nearest_entry(canvas, texel.color) : index;
    lut->needs_plain_path |= index < 0;
    lut->stores = true;
    return (inki_edit){0, (uint8_t)index};
}

INKI_INLINE void compile_entry(ink_canvas *canvas, inki_lut *lut, const inki_shader *shader,
                               uint8_t index)
{
    inki_texel texel = inki_shade_index(shader, index);
    ink_format order =
        inki_is_blue_first(canvas->target->format) ? INK_FORMAT_BGRA32 : INK_FORMAT_RGBA32;
    lut->blends |= texel.color.a != 0 && texel.color.a != 255;
    lut->drops |= texel.color.a == 0;
    inki_set_color(&lut->colors, index, inki_word_of(texel.color, order));
    if (lut->target_bytes == 1) {
        set_edit(&lut->edits, index, edit_for_texel(canvas, lut, shader, texel));
    }
    if (canvas->cells) {
        set_edit(&lut->mask, index, inki_mask_edit(shader->paint->role, texel));
    }
}

static void compile_all_entries(ink_canvas *canvas, inki_lut *lut, const inki_shader *shader,
                                uint8_t last_index)
{
    ink_format format = canvas->target->format;
    ink_blend blend = shader->paint->blend;
    memset(lut, 0, offsetof(inki_lut, edits));
    lut->last_index = last_index;
    lut->target_bytes = (uint8_t)inki_pixel_bytes(format);
    lut->blends = blend != INK_BLEND_OVER;
    lut->blending = (inki_blending){blend, .target_is_opaque = format == INK_FORMAT_INDEX8 ||
                                                               inki_ignores_alpha(format)};
    for (unsigned index = 0; index <= last_index; index++) {
        compile_entry(canvas, lut, shader, (uint8_t)index);
    }
}

static void copy_entries(inki_lut *lut, const inki_lut *base, bool has_mask)
{
    memcpy(lut, base, offsetof(inki_lut, edits));
    lut->pixels_blended = 0;
    for (size_t at = 0; at <= base->last_index; at += 16) {
        memcpy(lut->colors.words + at, base->colors.words + at, 16 * sizeof(uint32_t));
        for (size_t plane = 0; plane < 4; plane++) {
            memcpy(lut->colors.planes[plane] + at, base->colors.planes[plane] + at, 16);
        }
        if (lut->target_bytes == 1) {
            memcpy(lut->edits.keep + at, base->edits.keep + at, 16);
            memcpy(lut->edits.put + at, base->edits.put + at, 16);
        }
        if (has_mask) {
            memcpy(lut->mask.keep + at, base->mask.keep + at, 16);
            memcpy(lut->mask.put + at, base->mask.put + at, 16);
        }
    }
}

/* Where the paint does nothing after step 4 and only colours are wanted, a swap from an index just
 * recolours that entry. They go from last to first, so that the first wins. False means that some
 * swap is from an RGB value, and that all must be compiled. */
static bool recolor_entries(inki_lut *lut, const inki_shader *shader, ink_format target)
{
    const ink_paint *paint = shader->paint;
    const ink_palette *own = shader->own ? shader->own : shader->lookup;
    for (uint32_t n = paint->swap_count; n-- > 0;) {
        const ink_swap *swap = &paint->swaps[n];
        if (!INK_IS_INDEX(swap->from)) {
            return false;
        }
        uint8_t index = (uint8_t)swap->from;
        ink_rgba color = inki_entry(own, index);
        if (index > lut->last_index || (shader->own && color.a == 0) ||
            inki_matches(paint->key, index, color)) {
            continue;
        }
        ink_rgba to = INK_IS_INDEX(swap->to) ? inki_entry(shader->lookup, swap->to + shader->bank)
                                             : inki_opaque(swap->to);
        uint32_t word = inki_load_word(&to);
        word = INK_IS_INDEX(swap->to) ? word : (word & ~INKI_ALPHA) | (uint32_t)color.a << 24;
        lut->blends |= (word >> 24) - 1 < 254;
        lut->drops |= word >> 24 == 0;
        inki_set_color(&lut->colors, index,
                       inki_is_blue_first(target) ? inki_swap_red_and_blue(word) : word);
    }
    return true;
}

/* Compiles again each entry that a swap may change. */
static void compile_swapped_entries(ink_canvas *canvas, inki_lut *lut, const inki_shader *shader)
{
    const ink_palette *own = shader->own ? shader->own : shader->lookup;
    for (uint32_t n = 0; n < shader->paint->swap_count; n++) {
        ink_color from = shader->paint->swaps[n].from;
        if (INK_IS_INDEX(from)) {
            compile_entry(canvas, lut, shader, (uint8_t)INKI_MIN(from & 255, lut->last_index));
            continue;
        }
        uint32_t wanted = inki_word_of(inki_opaque(from), INK_FORMAT_RGBA32);
        for (unsigned index = 0; index <= lut->last_index; index++) {
            if (inki_word_of(inki_entry(own, index), INK_FORMAT_RGBX32) == wanted) {
                compile_entry(canvas, lut, shader, (uint8_t)index);
            }
        }
    }
}

static void choose_kernel(ink_canvas *canvas, inki_lut *lut, const ink_paint *paint)
{
    const inki_kernels *kernels = &canvas->cpu->kernels;
    lut->kernel = NULL;
    if (lut->needs_plain_path) {
        return;
    }
    if (paint->blend_table) {
        lut->table_blend = (inki_table_blend){&lut->edits, paint->blend_table};
        lut->kernel = kernels->table_blend;
        lut->table = &lut->table_blend;
    } else if (lut->blends) {
        lut->needs_plain_path = lut->target_bytes == 1 && !inki_can_match(canvas);
    } else if (lut->target_bytes == 1) {
        lut->kernel = kernels->edit;
        lut->table = &lut->edits;
        try_plain_copy(lut, kernels);
    } else {
        lut->kernel = lut->drops ? kernels->expand : kernels->lookup;
        lut->table = &lut->colors;
    }
}

static inki_lut *lut_at(const inki_lut_cache *cache, size_t set, size_t way)
{
    return (inki_lut *)inki_align(cache->luts) + way * INKI_LUT_SETS + set;
}

static size_t set_of(uint64_t hash)
{
    return (hash >> 40) % INKI_LUT_SETS;
}

static inki_lut *cached_lut(const inki_lut_cache *cache, uint64_t hash)
{
    for (size_t way = 0; way < INKI_LUT_WAYS; way++) {
        if (cache->hashes[set_of(hash)][way] == hash) {
            return lut_at(cache, set_of(hash), way);
        }
    }
    return NULL;
}

static inki_lut *make_room(inki_lut_cache *cache, uint64_t hash)
{
    size_t way = cache->next_way[set_of(hash)]++ % INKI_LUT_WAYS;
    cache->hashes[set_of(hash)][way] = hash;
    return lut_at(cache, set_of(hash), way);
}

INKI_APART static inki_lut *compile_without_swaps(ink_canvas *canvas, const inki_shader *shader,
                                                  uint8_t last_index, uint64_t hash)
{
    ink_paint paint = *shader->paint;
    inki_shader unswapped = *shader;
    paint.swap_count = 0;
    unswapped.paint = &paint;
    inki_lut *lut = make_room(&canvas->cpu->luts, hash);
    compile_all_entries(canvas, lut, &unswapped, last_index);
    return lut;
}

/* A crowd in which no two wear the same colours needs a LUT for each sprite. Each starts from the
 * entries without any swaps, so that it costs as much as its swaps and not as its palette. It is
 * made in a spare place, and earns one in the cache only by coming back soon. */
static inki_lut *compile_with_swaps(ink_canvas *canvas, const inki_shader *shader,
                                    uint8_t last_index, uint64_t base_hash, uint64_t hash)
{
    inki_lut_cache *cache = &canvas->cpu->luts;
    inki_lut *base = cached_lut(cache, base_hash);
    base = base ? base : compile_without_swaps(canvas, shader, last_index, base_hash);
    uint32_t *seen = &cache->seen[(hash >> 48) % INKI_COUNT(cache->seen)];
    inki_lut *lut =
        *seen == (uint32_t)hash ? make_room(cache, hash) : lut_at(cache, 0, INKI_LUT_WAYS);
    *seen = (uint32_t)hash;
    if (lut != base) {
        copy_entries(lut, base, canvas->cells);
    }
    bool only_colors = lut->target_bytes == 4 && !canvas->cells && !shader->ramps &&
                       !shader->lights && shader->opacity == 255;
    if (!only_colors || !recolor_entries(lut, shader, canvas->target->format)) {
        compile_swapped_entries(canvas, lut, shader);
    }
    return lut;
}

inki_lut *inki_find_lut(ink_canvas *canvas, const ink_paint *paint, const ink_palette *own,
                        uint8_t bank, uint8_t last_index)
{
    inki_lut_cache *cache = &canvas->cpu->luts;
    uint64_t unswapped = hash_of_lut(canvas, paint, own, bank, last_index);
    uint64_t hash = unswapped;
    for (uint32_t n = 0; n < paint->swap_count; n++) {
        hash = absorb(hash, pair_of(paint->swaps[n].from, paint->swaps[n].to));
    }
    hash |= 1;
    inki_lut *lut = cached_lut(cache, hash);
    if (lut) {
        return lut;
    }
    /* With room for the spare, and for aligning. */
    if (!cache->luts) {
        cache->luts =
            inki_allocate(&canvas->allocator, INKI_LUT_SETS * INKI_LUT_WAYS + 2, sizeof(inki_lut));
    }
    if (!cache->luts) {
        inki_out_of_memory(inki_canvas_error(canvas));
        return NULL;
    }
    inki_shader shader = inki_make_shader(paint, own, canvas->target, bank);
    if (paint->swap_count && paint->swap_count <= last_index) {
        lut = compile_with_swaps(canvas, &shader, last_index, unswapped ^ 2, hash);
    } else {
        lut = make_room(cache, hash);
        compile_all_entries(canvas, lut, &shader, last_index);
    }
    choose_kernel(canvas, lut, paint);
    cache->serial++;
    return lut;
}

/* Starts the rows again from the top, and forgets each LUT that had some. */
static void recycle_rows(ink_canvas *canvas)
{
    inki_lut_cache *cache = &canvas->cpu->luts;
    for (size_t set = 0; set < INKI_LUT_SETS; set++) {
        for (size_t way = 0; way < INKI_LUT_WAYS; way++) {
            if (cache->hashes[set][way] && lut_at(cache, set, way)->table_blend.rows) {
                cache->hashes[set][way] = 0;
            }
        }
    }
    cache->rows_used = 0;
    cache->serial++;
}

void inki_consider_rows(ink_canvas *canvas, inki_lut *lut, int64_t pixels)
{
    inki_lut_cache *cache = &canvas->cpu->luts;
    size_t count = (size_t)lut->last_index + 1;
    /* Taken at the first translucent draw, so that no later frame has to. Without the memory,
     * drawing is only slower. */
    if (!cache->rows) {
        cache->rows = inki_allocate(&canvas->allocator, INKI_BLEND_ROWS + 1, 256);
    }
    lut->pixels_blended += pixels;
    if (!cache->rows || lut->pixels_blended < (int64_t)count * 256 || !inki_inverse_table(canvas)) {
        return;
    }
    if (cache->rows_used + count > INKI_BLEND_ROWS) {
        recycle_rows(canvas);
    }
    uint8_t *rows = (uint8_t *)inki_align(cache->rows) + cache->rows_used * 256;
    cache->rows_used += count;
    for (size_t index = 0; index < count; index++) {
        uint32_t word = lut->colors.words[index];
        if (lut->edits.keep[index]) {
            inki_blend_row(canvas, rows + index * 256, word, lut->blending.blend);
        } else {
            memset(rows + index * 256, lut->edits.put[index], 256);
        }
        set_edit(&lut->edits, index, (inki_edit){word >> 24 ? 0 : 0xFF, (uint8_t)index});
    }
    lut->table_blend = (inki_table_blend){&lut->edits, rows};
    lut->kernel = canvas->cpu->kernels.table_blend;
    lut->table = &lut->table_blend;
}
