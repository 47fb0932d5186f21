/* The general pipeline, from fetched texels to the target. */
#include "backends/cpu/general.h"

/* On a target with no palette, an opaque texel keeps its index. */
static bool keeps_every_index(const inki_paint *paint, const ink_surface *target)
{
    bool keeps = !target->palette && paint->features & INKI_FROM_INDICES &&
                 !(paint->features & (INKI_RAMPS | INKI_LIGHTS | INKI_FADES | INKI_BLENDS));
    for (uint32_t n = 0; keeps && n < paint->swap_count; n++) {
        keeps = INK_IS_INDEX(paint->swaps[n].to);
    }
    for (size_t index = 0; keeps && index < ink_palette_count(paint->lookup); index++) {
        keeps = paint->lookup->colors[index].a % 255 == 0;
    }
    return keeps;
}

bool inki_must_be_plain(const inki_blitter *blitter)
{
    const inki_paint *paint = blitter->paint;
    bool has_no_errors = !(paint->features & INKI_TO_INDICES) || inki_can_match(blitter->canvas) ||
                         (paint->features & INKI_FROM_INDICES && paint->raw);
    return blitter->cpu->plain_only || inki_is_vast(blitter->source) ||
           !inki_serves(INKI_CPU_SERVES, paint) ||
           (!has_no_errors && !keeps_every_index(paint, blitter->canvas->target));
}

static void draw_covered(const inki_blitter *blitter, const inki_region *region, uint8_t bank,
                         uint8_t *cover, bool has_gaps)
{
    const inki_paint *paint = blitter->paint;
    if (!has_gaps && !(paint->features & INKI_MASKS)) {
        blitter->path->draw(blitter, region, bank);
        return;
    }
    inki_mask_cover(cover, has_gaps, paint, region->area);
    inki_save_pixels(blitter->canvas, region->area);
    inki_path_for(paint->features & ~(uint32_t)INKI_MASKS)->draw(blitter, region, bank);
    inki_restore_uncovered(blitter->canvas, region->area, cover);
}

void inki_draw_masked(const inki_blitter *blitter, const inki_region *region, uint8_t bank)
{
    if (inki_must_be_plain(blitter)) {
        inki_draw_plainly(blitter, region, bank);
        return;
    }
    for (ink_rect area = {0}; inki_next_chunk(region->area, &area);) {
        inki_region part = inki_part_of(region, area, inki_pixel_bytes(blitter->source->format));
        draw_covered(blitter, &part, bank, blitter->cpu->cover, false);
    }
}

void inki_draw_chunk(const inki_blitter *blitter, const inki_chunk *chunk)
{
    inki_region region = {chunk->texels,
                          chunk->area.width * inki_pixel_bytes(blitter->source->format),
                          chunk->area, false};
    draw_covered(blitter, &region, chunk->bank, chunk->cover, chunk->has_gaps);
}

/* A true colour meets a bank only by being swapped for an index. */
static bool banks_matter(const inki_paint *paint)
{
    bool matter = paint->features & INKI_FROM_INDICES;
    for (uint32_t n = 0; n < paint->swap_count; n++) {
        matter |= INK_IS_INDEX(paint->swaps[n].to);
    }
    return matter;
}

/* Steps 1 and 2 for each index. Gives the highest result, or -1 if some result is no index. */
static int32_t tabulate_indices(inki_folding *folding, const inki_paint *paint, int32_t last_index)
{
    int32_t highest = 0;
    folding->key = INKI_NO_KEY;
    folding->by_table = paint->swap_count > 0;
    for (int32_t index = 0; index <= last_index; index++) {
        ink_rgba own = inki_own_color(paint, (uint8_t)index);
        bool dropped = inki_is_dropped(paint, index, own);
        ink_color swap = dropped ? INK_UNSET : inki_swap_for(paint, index, own);
        if (INK_IS_RGB(swap)) {
            return -1;
        }
        folding->by_table |= dropped && folding->key != INKI_NO_KEY;
        folding->key = (int16_t)(dropped ? index : folding->key);
        folding->shows[index] = dropped ? 0 : 0xFF;
        folding->indices[index] = (uint8_t)(swap ? swap : (uint32_t)index);
        highest = INKI_MAX(highest, folding->indices[index]);
    }
    return highest;
}

void inki_start_folding(inki_folding *folding, const inki_blitter *blitter, const ink_tilemap *map)
{
    int32_t banks = 0;
    folding->bank = 0;
    for (unsigned bank = inki_next_bank(map, 0); bank < 256; bank = inki_next_bank(map, bank + 1)) {
        folding->bank = (uint8_t)bank;
        banks++;
    }
    const inki_paint *paint = blitter->paint;
    folding->is_needed = banks > 1 && banks_matter(paint);
    int32_t highest = folding->is_needed && paint->features & INKI_FROM_INDICES
                          ? tabulate_indices(folding, paint, blitter->last_index)
                          : -1;
    folding->is_possible = highest >= 0;
    if (folding->is_possible) {
        folding->paint = *paint;
        folding->paint.features &=
            ~(uint32_t)(INKI_KEYS_INDEX | INKI_KEYS_RGB | INKI_KEYS_SET | INKI_SWAPS);
        folding->paint.features |= paint->raw ? 0 : INKI_HAS_PALETTE;
        folding->paint.key = INK_UNSET;
        folding->paint.swap_count = 0;
        folding->paint.own = NULL;
        folding->blitter = *blitter;
        folding->blitter.last_index =
            inki_round_last_index((unsigned)INKI_MIN(highest + folding->bank, 255), NULL);
        inki_use_paint(&folding->blitter, &folding->paint, blitter->paint_number + 1);
    }
}

static bool fold_by_key(uint8_t *restrict texels, const uint8_t *restrict banks,
                        uint8_t *restrict cover, size_t count, int16_t key, uint8_t bank)
{
    uint8_t all = 0xFF;
    for (size_t n = 0; key != INKI_NO_KEY && n < count; n++) {
        cover[n] &= texels[n] == (uint8_t)key ? 0 : 0xFF;
        all &= cover[n];
    }
    for (size_t n = 0; n < count; n++) {
        texels[n] = (uint8_t)(texels[n] + banks[n] + bank);
    }
    return !all;
}

void inki_copy_banked_chunk(const inki_blitter *blitter, inki_chunk *chunk, int16_t key)
{
    size_t count = (size_t)chunk->area.width * (size_t)chunk->area.height;
    if (!chunk->has_gaps) {
        memset(chunk->cover, 0xFF, count);
    }
    (void)fold_by_key(chunk->texels, chunk->banks, chunk->cover, count, key, blitter->paint->bank);
    inki_put_covered(blitter->cpu, blitter->canvas->target, chunk->area, chunk->texels,
                     chunk->cover, 0xFF);
}

void inki_fold_banks(const inki_folding *folding, inki_chunk *chunk, size_t count)
{
    if (!chunk->has_gaps && (folding->by_table || folding->key != INKI_NO_KEY)) {
        memset(chunk->cover, 0xFF, count);
    }
    uint8_t *texels = chunk->texels;
    uint8_t *cover = chunk->cover;
    for (size_t n = 0; folding->by_table && n < count; n++) {
        cover[n] &= folding->shows[texels[n]];
        texels[n] = folding->indices[texels[n]];
    }
    chunk->has_gaps |= folding->by_table;
    chunk->has_gaps |= fold_by_key(texels, chunk->banks, cover, count,
                                   (int16_t)(folding->by_table ? INKI_NO_KEY : folding->key), 0);
    chunk->banks = NULL;
    chunk->bank = 0;
}
