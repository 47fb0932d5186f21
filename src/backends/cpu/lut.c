/* Compiling LUTs, and keeping them. */
#include "backends/cpu/cpu.h"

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

static inki_edit edit_for_texel(ink_canvas *canvas, inki_lut *lut, const inki_paint *paint,
                                inki_texel texel)
{
    bool stores = paint->blend_table ? texel.color.a > 0 : paint->replaces && texel.color.a == 255;
    if (!stores) {
        return (inki_edit){0xFF, 0};
    }
    int32_t index = inki_kept_index(paint, texel, canvas->target->palette);
    index = index < 0 ? inki_nearest_entry(canvas, texel.color) : index;
    lut->needs_plain_path |= index < 0;
    lut->stores = true;
    return (inki_edit){0, (uint8_t)index};
}

INKI_INLINE void set_entry_color(inki_lut *lut, uint8_t index, ink_rgba color, ink_format target)
{
    lut->blends |= color.a != 0 && color.a != 255;
    lut->drops |= color.a == 0;
    inki_set_color(
        &lut->colors, index,
        inki_word_of(color, inki_is_blue_first(target) ? INK_FORMAT_BGRA32 : INK_FORMAT_RGBA32));
}

/* `texel` has been through step 4. */
INKI_INLINE void compile_entry(ink_canvas *canvas, inki_lut *lut, const inki_paint *paint,
                               uint8_t index, inki_texel texel)
{
    texel = inki_finish_texel(paint, texel);
    set_entry_color(lut, index, texel.color, canvas->target->format);
    if (lut->target_bytes == 1) {
        set_edit(&lut->edits, index, edit_for_texel(canvas, lut, paint, texel));
    }
    if (canvas->cells) {
        set_edit(&lut->mask, index, inki_mask_edit(paint->role, texel));
    }
}

static void compile_all_entries(ink_canvas *canvas, inki_lut *lut, const inki_paint *paint,
                                uint8_t bank, uint8_t last_index)
{
    ink_format format = canvas->target->format;
    ink_blend blend = paint->blend;
    memset(lut, 0, offsetof(inki_lut, edits));
    lut->last_index = last_index;
    lut->target_bytes = (uint8_t)inki_pixel_bytes(format);
    lut->blends = blend != INK_BLEND_OVER;
    lut->blending = (inki_blending){blend, .target_is_opaque = format == INK_FORMAT_INDEX8 ||
                                                               inki_ignores_alpha(format)};
    for (unsigned index = 0; index <= last_index; index++) {
        ink_rgba own = inki_own_color(paint, (uint8_t)index);
        compile_entry(canvas, lut, paint, (uint8_t)index,
                      inki_look_up(paint, bank, (int32_t)index, own,
                                   inki_swap_for(paint, (int32_t)index, own)));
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

/* Compiles again each entry that a swap matches: from the last, so that the first wins. */
INKI_INLINE void compile_swaps(ink_canvas *canvas, inki_lut *lut, const inki_paint *given,
                               uint8_t bank, bool only_colors)
{
    const inki_paint paint = *given; /* which the stores below cannot alias */
    ink_format target = canvas->target->format;
    int32_t last_index = lut->last_index;
    for (uint32_t n = paint.swap_count; n-- > 0;) {
        ink_swap swap = paint.swaps[n];
        int32_t index = INK_IS_INDEX(swap.from) ? (int32_t)(swap.from & 255) : 0;
        int32_t last = INK_IS_INDEX(swap.from) ? INKI_MIN(index, last_index) : last_index;
        for (; index <= last; index++) {
            ink_rgba own = inki_own_color(&paint, (uint8_t)index);
            if (!inki_matches(swap.from, index, own)) {
                continue;
            }
            inki_texel texel = inki_look_up(&paint, bank, index, own, swap.to);
            only_colors ? set_entry_color(lut, (uint8_t)index, texel.color, target)
                        : compile_entry(canvas, lut, given, (uint8_t)index, texel);
        }
    }
}

static void choose_kernel(ink_canvas *canvas, inki_lut *lut, const inki_paint *paint)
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

INKI_APART static inki_lut *compile_without_swaps(ink_canvas *canvas, inki_paint paint,
                                                  uint8_t bank, uint8_t last_index, uint64_t hash)
{
    paint.swap_count = 0;
    inki_lut *lut = make_room(&canvas->cpu->luts, hash);
    compile_all_entries(canvas, lut, &paint, bank, last_index);
    return lut;
}

/* A crowd in which no two wear the same colours needs a LUT for each sprite. Each starts from the
 * entries without any swaps, so that it costs as much as its swaps and not as its palette. It is
 * made in a spare place, and earns one in the cache only by coming back soon. */
static inki_lut *compile_with_swaps(ink_canvas *canvas, const inki_paint *paint, uint8_t bank,
                                    uint8_t last_index, uint64_t base_hash, uint64_t hash)
{
    inki_lut_cache *cache = &canvas->cpu->luts;
    inki_lut *base = cached_lut(cache, base_hash);
    base = base ? base : compile_without_swaps(canvas, *paint, bank, last_index, base_hash);
    uint32_t *seen = &cache->seen[(hash >> 48) % INKI_COUNT(cache->seen)];
    inki_lut *lut =
        *seen == (uint32_t)hash ? make_room(cache, hash) : lut_at(cache, 0, INKI_LUT_WAYS);
    *seen = (uint32_t)hash;
    if (lut != base) {
        copy_entries(lut, base, canvas->cells);
    }
    paint->features &(INKI_TO_INDICES | INKI_TO_CELLS | INKI_RAMPS | INKI_LIGHTS | INKI_FADES)
        ? compile_swaps(canvas, lut, paint, bank, false)
        : compile_swaps(canvas, lut, paint, bank, true);
    return lut;
}

inki_lut *inki_find_lut(ink_canvas *canvas, const inki_paint *paint, uint8_t bank,
                        uint8_t last_index)
{
    inki_lut_cache *cache = &canvas->cpu->luts;
    uint64_t unswapped = inki_absorb(inki_paint_key(paint, canvas->target->palette),
                                     (uint8_t)(paint->bank + bank) | (uint32_t)last_index << 8) |
                         1;
    uint64_t hash = inki_key_with_swaps(unswapped, paint) | 1;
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
    if (paint->swap_count && paint->swap_count <= last_index) {
        lut = compile_with_swaps(canvas, paint, bank, last_index, unswapped ^ 2, hash);
    } else {
        lut = make_room(cache, hash);
        compile_all_entries(canvas, lut, paint, bank, last_index);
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
