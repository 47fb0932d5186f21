/* The cache of LUTs, and of the rows of results that translucent ones earn. */
#include "backends/cpu/cpu.h"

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

/* A frame asks for its LUTs in the same order as the last. If there are a few too many, replacing
 * the oldest would lose each just before it is wanted, so a full set loses one at random. */
static inki_lut *make_room(inki_lut_cache *cache, uint64_t hash)
{
    uint64_t *hashes = cache->hashes[set_of(hash)];
    size_t way = inki_scramble(cache->serial + hash) % INKI_LUT_WAYS;
    for (size_t other = 0; other < INKI_LUT_WAYS; other++) {
        way = hashes[other] ? way : other;
    }
    hashes[way] = hash;
    return lut_at(cache, set_of(hash), way);
}

/* Whether this hash was asked about lately. */
static bool has_come_back(inki_lut_cache *cache, uint64_t hash)
{
    uint32_t *seen = &cache->seen[(hash >> 48) % INKI_COUNT(cache->seen)];
    bool is_back = *seen == (uint32_t)hash;
    *seen = (uint32_t)hash;
    return is_back;
}

INKI_APART static inki_lut *compile_without_swaps(ink_canvas *canvas, inki_paint paint,
                                                  uint8_t bank, uint8_t last_index, uint64_t hash)
{
    paint.swap_count = 0;
    inki_lut *lut = make_room(&canvas->cpu->luts, hash);
    inki_start_lut(canvas, lut, &paint, last_index);
    inki_fill_lut(canvas, lut, &paint, bank, NULL);
    return lut;
}

/* A crowd in which no two wear the same colours needs a LUT for each sprite. Each starts from the
 * entries without any swaps, so that it costs as much as its swaps and not as its palette. It is
 * made in a spare place, and earns one in the cache only by coming back soon. Gives NULL until the
 * paint without its swaps has come back too. */
static inki_lut *compile_with_swaps(ink_canvas *canvas, const inki_paint *paint, uint8_t bank,
                                    uint8_t last_index, uint64_t base_hash, uint64_t hash)
{
    inki_lut_cache *cache = &canvas->cpu->luts;
    inki_lut *base = cached_lut(cache, base_hash);
    if (!base && !has_come_back(cache, base_hash)) {
        return NULL;
    }
    base = base ? base : compile_without_swaps(canvas, *paint, bank, last_index, base_hash);
    inki_lut *lut =
        has_come_back(cache, hash) ? make_room(cache, hash) : lut_at(cache, 0, INKI_LUT_WAYS);
    inki_swap_lut(canvas, lut, base, paint, bank);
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
    if (paint->features & INKI_TO_INDICES) {
        inki_reserve_shortlists(canvas);
    }
    if (paint->swap_count && paint->swap_count <= last_index) {
        lut = compile_with_swaps(canvas, paint, bank, last_index, unswapped ^ 2, hash);
    }
    if (!lut) {
        lut = make_room(cache, hash);
        inki_start_lut(canvas, lut, paint, last_index);
    }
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
    if (!cache->rows || lut->missing || lut->pixels_blended < (int64_t)count * 256 ||
        !inki_inverse_table(canvas)) {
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
        lut->edits.keep[index] = word >> 24 ? 0 : 0xFF;
        lut->edits.put[index] = (uint8_t)index;
    }
    lut->table_blend = (inki_table_blend){&lut->edits, rows};
    lut->kernel = canvas->cpu->kernels.table_blend;
    lut->table = &lut->table_blend;
}
