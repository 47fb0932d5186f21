/* A sub-palette that repeats a colour shows only part of what is in a tile. Seen only through two
 * such sub-palettes, one tile looks like two, and neither is the whole of it. This joins them. */
#include "machines/pack/search.h"

/* Narrows a tile to the values that show one of its cells. */
static void merge_narrow(inki_nes_freedom *tile, const inki_nes_cell *cell, const uint32_t *slots)
{
    for (int32_t value = 0; value < 4; value++) {
        uint64_t pixels = 0;
        for (int32_t part = 0; part < cell->count; part++) {
            pixels |= cell->colors[part] == slots[value] ? cell->shape[part] : 0;
        }
        tile->values[value] = tile->cell ? tile->values[value] & pixels : pixels;
    }
    tile->cell = tile->cell && tile->cell->count >= cell->count ? tile->cell : cell;
}

static bool merge_is_loose(const inki_nes_freedom *tile)
{
    const uint64_t *values = tile->values;
    return (values[0] & values[1]) | (values[2] & values[3]) |
           ((values[0] | values[1]) & (values[2] | values[3]));
}

/* Any two pictures of two colours fit in a tile's two planes, and so do many in the same three
 * colours, and a blank fits in any tile. Those are tricks, and an artist counts two tiles. */
static bool merge_is_natural(const inki_nes_cell *a, const inki_nes_cell *b)
{
    bool same_colors = a->count == b->count;
    for (int32_t n = 0; n < b->count; n++) {
        same_colors = same_colors && inki_has_color(a->colors, a->count, b->colors[n]);
    }
    return INKI_MIN(a->count, b->count) > 1 && INKI_MAX(a->count, b->count) > 2 && !same_colors;
}

static bool merge_into(inki_nes_freedom *kept, const inki_nes_freedom *tile)
{
    inki_nes_freedom both = *kept;
    uint64_t possible = 0;
    for (int32_t value = 0; value < 4; value++) {
        both.values[value] &= tile->values[value];
        possible |= both.values[value];
    }
    if (possible != UINT64_MAX || !kept->was_loose || !merge_is_natural(kept->cell, tile->cell)) {
        return false;
    }
    *kept = both;
    return true;
}

void inki_nes_merge(inki_nes_solution *solution, const inki_nes_cell *cells,
                    inki_nes_freedom *tiles)
{
    memset(tiles, 0, (size_t)solution->tiles * sizeof *tiles);
    for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
        if (cells[cell].count) {
            merge_narrow(&tiles[solution->names[cell]], &cells[cell],
                         solution->subpalettes + solution->attributes[inki_nes_area_of(cell)] * 4);
        }
    }
    uint16_t numbers[INKI_NES_CELLS] = {0};
    int32_t kept = 0;
    for (int32_t tile = 0; tile < solution->tiles; tile++) {
        tiles[tile].was_loose = merge_is_loose(&tiles[tile]);
        int32_t home = tiles[tile].was_loose ? 0 : kept;
        while (home < kept && !merge_into(&tiles[home], &tiles[tile])) {
            home++;
        }
        if (home == kept) {
            tiles[kept++] = tiles[tile];
        }
        numbers[tile] = (uint16_t)home;
    }
    for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
        solution->names[cell] = numbers[solution->names[cell]];
    }
    /* Each pixel takes the lowest value that it may. */
    for (int32_t tile = 0; tile < kept; tile++) {
        const uint64_t *values = tiles[tile].values;
        solution->planes[tile][0] = ~values[0] & (values[1] | ~values[2]);
        solution->planes[tile][1] = ~values[0] & ~values[1];
    }
    solution->tiles = kept;
}
