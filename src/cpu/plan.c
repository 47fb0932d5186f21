#include "cpu/cpu.h"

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

/* Of all but the swaps. By content, never by address; a blend table is the exception, as plans only
 * point into it. The two chains are for speed alone. */
static uint64_t hash_of_plan(const ink_canvas *canvas, const ink_paint *paint,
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
static void try_plain_copy(inki_plan *plan, const inki_kernels *kernels)
{
    int32_t key = INKI_NO_KEY;
    int32_t bank = -1;
    for (int32_t index = 0; index <= plan->last_index; index++) {
        int32_t added = (plan->edits.put[index] - index) & 255;
        if (plan->edits.keep[index] ? key != INKI_NO_KEY : bank >= 0 && added != bank) {
            return;
        }
        key = plan->edits.keep[index] ? index : key;
        bank = plan->edits.keep[index] ? bank : added;
    }
    plan->kernel = kernels->copy;
    plan->key = (int16_t)key;
    plan->bank = (uint8_t)bank;
}

static void set_edit(inki_edits *edits, size_t index, inki_edit edit)
{
    edits->keep[index] = edit.keep;
    edits->put[index] = edit.put;
}

static inki_edit edit_for_texel(ink_canvas *canvas, inki_plan *plan, const inki_shader *shader,
                                inki_texel texel)
{
    bool stores =
        shader->paint->blend_table ? texel.color.a > 0 : shader->replaces && texel.color.a == 255;
    if (!stores) {
        return (inki_edit){0xFF, 0};
    }
    int32_t index = inki_kept_index(shader, texel, true, canvas->target->palette);
    index = index < 0 ? inki_nearest_entry(canvas, texel.color) : index;
    plan->needs_plain_path |= index < 0;
    plan->stores = true;
    return (inki_edit){0, (uint8_t)index};
}

INKI_INLINE void compile_entry(ink_canvas *canvas, inki_plan *plan, const inki_shader *shader,
                               uint8_t index)
{
    inki_texel texel = inki_shade_index(shader, index);
    ink_format order =
        inki_is_blue_first(canvas->target->format) ? INK_FORMAT_BGRA32 : INK_FORMAT_RGBA32;
    plan->blends |= texel.color.a != 0 && texel.color.a != 255;
    plan->drops |= texel.color.a == 0;
    inki_set_color(&plan->colors, index, inki_word_of(texel.color, order));
    if (plan->target_bytes == 1) {
        set_edit(&plan->edits, index, edit_for_texel(canvas, plan, shader, texel));
    }
    if (canvas->cells) {
        set_edit(&plan->mask, index, inki_mask_edit(shader->paint->role, texel));
    }
}

static void compile_all_entries(ink_canvas *canvas, inki_plan *plan, const inki_shader *shader,
                                uint8_t last_index)
{
    ink_format format = canvas->target->format;
    ink_blend blend = shader->paint->blend;
    memset(plan, 0, offsetof(inki_plan, edits));
    plan->last_index = last_index;
    plan->target_bytes = (uint8_t)inki_pixel_bytes(format);
    plan->blends = blend != INK_BLEND_OVER;
    plan->blending = (inki_blending){blend, .target_is_opaque = format == INK_FORMAT_INDEX8 ||
                                                                inki_ignores_alpha(format)};
    for (unsigned index = 0; index <= last_index; index++) {
        compile_entry(canvas, plan, shader, (uint8_t)index);
    }
}

static void copy_entries(inki_plan *plan, const inki_plan *base, bool has_mask)
{
    memcpy(plan, base, offsetof(inki_plan, edits));
    plan->pixels_blended = 0;
    for (size_t at = 0; at <= base->last_index; at += 16) {
        memcpy(plan->colors.words + at, base->colors.words + at, 16 * sizeof(uint32_t));
        for (size_t plane = 0; plane < 4; plane++) {
            memcpy(plan->colors.planes[plane] + at, base->colors.planes[plane] + at, 16);
        }
        if (plan->target_bytes == 1) {
            memcpy(plan->edits.keep + at, base->edits.keep + at, 16);
            memcpy(plan->edits.put + at, base->edits.put + at, 16);
        }
        if (has_mask) {
            memcpy(plan->mask.keep + at, base->mask.keep + at, 16);
            memcpy(plan->mask.put + at, base->mask.put + at, 16);
        }
    }
}

/* Where the paint does nothing after step 4 and only colours are wanted, a swap from an index just
 * recolours that entry. They go from last to first, so that the first wins. False means that some
 * swap is from an RGB value, and that all must be compiled. */
static bool recolor_entries(inki_plan *plan, const inki_shader *shader, ink_format target)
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
        if (index > plan->last_index || (shader->own && color.a == 0) ||
            inki_matches(paint->key, index, color)) {
            continue;
        }
        ink_rgba to = INK_IS_INDEX(swap->to) ? inki_entry(shader->lookup, swap->to + shader->bank)
                                             : inki_opaque(swap->to);
        uint32_t word = inki_load_word(&to);
        word = INK_IS_INDEX(swap->to) ? word : (word & ~INKI_ALPHA) | (uint32_t)color.a << 24;
        plan->blends |= (word >> 24) - 1 < 254;
        plan->drops |= word >> 24 == 0;
        inki_set_color(&plan->colors, index,
                       inki_is_blue_first(target) ? inki_swap_red_and_blue(word) : word);
    }
    return true;
}

/* Compiles again each entry that a swap may change. */
static void compile_swapped_entries(ink_canvas *canvas, inki_plan *plan, const inki_shader *shader)
{
    const ink_palette *own = shader->own ? shader->own : shader->lookup;
    for (uint32_t n = 0; n < shader->paint->swap_count; n++) {
        ink_color from = shader->paint->swaps[n].from;
        if (INK_IS_INDEX(from)) {
            compile_entry(canvas, plan, shader, (uint8_t)INKI_MIN(from & 255, plan->last_index));
            continue;
        }
        uint32_t wanted = inki_word_of(inki_opaque(from), INK_FORMAT_RGBA32);
        for (unsigned index = 0; index <= plan->last_index; index++) {
            if (inki_word_of(inki_entry(own, index), INK_FORMAT_RGBX32) == wanted) {
                compile_entry(canvas, plan, shader, (uint8_t)index);
            }
        }
    }
}

static void choose_kernel(ink_canvas *canvas, inki_plan *plan, const ink_paint *paint)
{
    const inki_kernels *kernels = &canvas->cpu->kernels;
    plan->kernel = NULL;
    if (plan->needs_plain_path) {
        return;
    }
    if (paint->blend_table) {
        plan->crossing = (inki_crossing){&plan->edits, paint->blend_table};
        plan->kernel = kernels->cross;
        plan->table = &plan->crossing;
    } else if (plan->blends) {
        plan->needs_plain_path = plan->target_bytes == 1 && !inki_can_match(canvas);
    } else if (plan->target_bytes == 1) {
        plan->kernel = kernels->edit;
        plan->table = &plan->edits;
        try_plain_copy(plan, kernels);
    } else {
        plan->kernel = plan->drops ? kernels->expand : kernels->lookup;
        plan->table = &plan->colors;
    }
}

static inki_plan *plan_at(const inki_plan_cache *cache, size_t set, size_t way)
{
    return (inki_plan *)inki_align(cache->plans) + way * INKI_PLAN_SETS + set;
}

static size_t set_of(uint64_t hash)
{
    return (hash >> 40) % INKI_PLAN_SETS;
}

static inki_plan *cached_plan(const inki_plan_cache *cache, uint64_t hash)
{
    for (size_t way = 0; way < INKI_PLAN_WAYS; way++) {
        if (cache->hashes[set_of(hash)][way] == hash) {
            return plan_at(cache, set_of(hash), way);
        }
    }
    return NULL;
}

static inki_plan *make_room(inki_plan_cache *cache, uint64_t hash)
{
    size_t way = cache->next_way[set_of(hash)]++ % INKI_PLAN_WAYS;
    cache->hashes[set_of(hash)][way] = hash;
    return plan_at(cache, set_of(hash), way);
}

INKI_APART static inki_plan *compile_without_swaps(ink_canvas *canvas, const inki_shader *shader,
                                                   uint8_t last_index, uint64_t hash)
{
    ink_paint paint = *shader->paint;
    inki_shader unswapped = *shader;
    paint.swap_count = 0;
    unswapped.paint = &paint;
    inki_plan *plan = make_room(&canvas->cpu->plans, hash);
    compile_all_entries(canvas, plan, &unswapped, last_index);
    return plan;
}

/* A crowd in which no two wear the same colours needs a plan for each sprite. Each starts from the
 * entries without any swaps, so that it costs as much as its swaps and not as its palette. It is
 * made in a spare place, and earns one in the cache only by coming back soon. */
static inki_plan *compile_with_swaps(ink_canvas *canvas, const inki_shader *shader,
                                     uint8_t last_index, uint64_t base_hash, uint64_t hash)
{
    inki_plan_cache *cache = &canvas->cpu->plans;
    inki_plan *base = cached_plan(cache, base_hash);
    base = base ? base : compile_without_swaps(canvas, shader, last_index, base_hash);
    uint32_t *seen = &cache->seen[(hash >> 48) % INKI_COUNT(cache->seen)];
    inki_plan *plan =
        *seen == (uint32_t)hash ? make_room(cache, hash) : plan_at(cache, 0, INKI_PLAN_WAYS);
    *seen = (uint32_t)hash;
    if (plan != base) {
        copy_entries(plan, base, canvas->cells);
    }
    bool only_colors = plan->target_bytes == 4 && !canvas->cells && !shader->ramps &&
                       !shader->lights && shader->opacity == 255;
    if (!only_colors || !recolor_entries(plan, shader, canvas->target->format)) {
        compile_swapped_entries(canvas, plan, shader);
    }
    return plan;
}

inki_plan *inki_find_plan(ink_canvas *canvas, const ink_paint *paint, const ink_palette *own,
                          uint8_t bank, uint8_t last_index)
{
    inki_plan_cache *cache = &canvas->cpu->plans;
    uint64_t unswapped = hash_of_plan(canvas, paint, own, bank, last_index);
    uint64_t hash = unswapped;
    for (uint32_t n = 0; n < paint->swap_count; n++) {
        hash = absorb(hash, pair_of(paint->swaps[n].from, paint->swaps[n].to));
    }
    hash |= 1;
    inki_plan *plan = cached_plan(cache, hash);
    if (plan) {
        return plan;
    }
    /* With room for the spare, and for aligning. */
    if (!cache->plans) {
        cache->plans = inki_allocate(&canvas->allocator, INKI_PLAN_SETS * INKI_PLAN_WAYS + 2,
                                     sizeof(inki_plan));
    }
    if (!cache->plans) {
        inki_out_of_memory(inki_canvas_error(canvas));
        return NULL;
    }
    inki_shader shader = inki_make_shader(paint, own, canvas->target, bank);
    if (paint->swap_count && paint->swap_count <= last_index) {
        plan = compile_with_swaps(canvas, &shader, last_index, unswapped ^ 2, hash);
    } else {
        plan = make_room(cache, hash);
        compile_all_entries(canvas, plan, &shader, last_index);
    }
    choose_kernel(canvas, plan, paint);
    cache->serial++;
    return plan;
}

/* Starts the rows again from the top, and forgets each plan that had some. */
static void recycle_rows(ink_canvas *canvas)
{
    inki_plan_cache *cache = &canvas->cpu->plans;
    for (size_t set = 0; set < INKI_PLAN_SETS; set++) {
        for (size_t way = 0; way < INKI_PLAN_WAYS; way++) {
            if (cache->hashes[set][way] && plan_at(cache, set, way)->crossing.rows) {
                cache->hashes[set][way] = 0;
            }
        }
    }
    cache->rows_used = 0;
    cache->serial++;
}

void inki_consider_rows(ink_canvas *canvas, inki_plan *plan, int64_t pixels)
{
    inki_plan_cache *cache = &canvas->cpu->plans;
    size_t count = (size_t)plan->last_index + 1;
    /* Taken at the first translucent draw, so that no later frame has to. Without the memory,
     * drawing is only slower. */
    if (!cache->rows) {
        cache->rows = inki_allocate(&canvas->allocator, INKI_BLEND_ROWS + 1, 256);
    }
    plan->pixels_blended += pixels;
    if (!cache->rows || plan->pixels_blended < (int64_t)count * 256 ||
        !inki_inverse_table(canvas)) {
        return;
    }
    if (cache->rows_used + count > INKI_BLEND_ROWS) {
        recycle_rows(canvas);
    }
    uint8_t *rows = (uint8_t *)inki_align(cache->rows) + cache->rows_used * 256;
    cache->rows_used += count;
    for (size_t index = 0; index < count; index++) {
        uint32_t word = plan->colors.words[index];
        if (plan->edits.keep[index]) {
            inki_blend_row(canvas, rows + index * 256, word, plan->blending.blend);
        } else {
            memset(rows + index * 256, plan->edits.put[index], 256);
        }
        set_edit(&plan->edits, index, (inki_edit){word >> 24 ? 0 : 0xFF, (uint8_t)index});
    }
    plan->crossing = (inki_crossing){&plan->edits, rows};
    plan->kernel = canvas->cpu->kernels.cross;
    plan->table = &plan->crossing;
}
