/* What the steps of inki_reduce_tiles share. */
#ifndef INKI_CONVERT_CONSOLE_TILES_H
#define INKI_CONVERT_CONSOLE_TILES_H

#include "convert/console.h"

/* A choice of tile is 4 * its number + its flips. */
typedef struct inki_tile_cell {
    int32_t choice;
    int32_t runner_up; /* the best choice of another tile */
    float regret;      /* and how much more that would cost */
    int32_t next;      /* cell with the same tile, or -1 */
} inki_tile_cell;

typedef struct inki_tile_entry {
    uint8_t values[INKI_CELL_AREA];
    int32_t first_cell;
    float loss; /* if it were dropped */
    bool dropped;
} inki_tile_entry;

typedef struct inki_tile_search {
    const inki_console_draft *target;
    inki_field *field;
    inki_arena arena;
    inki_table tiles; /* of inki_tile_entry */
    inki_tile_cell *cells;
    int32_t cell_count, flip_count, finalists;
    int32_t step;            /* only every tile this far apart may be chosen */
    uint8_t *pinned_indices; /* the draft's, as they were at the start */
    float *sketches;         /* of the candidates: by sub-palette, then mark, then candidate */
    int32_t candidate_count, candidate_room;
} inki_tile_search;

INKI_INLINE inki_tile_entry *inki_tile_at(const inki_tile_search *search, int32_t tile)
{
    return inki_table_at(&search->tiles, tile);
}

/* Exclusive-or with this takes a pixel of a cell to the pixel of its tile, and back. */
INKI_INLINE int inki_tile_mirror(int32_t choice)
{
    return (choice & 1 ? 7 : 0) | (choice & 2 ? 56 : 0);
}

INKI_INLINE uint8_t inki_index_in_cell(const inki_tile_search *search, int32_t cell, int value)
{
    return (uint8_t)(search->target->subpalettes[cell] * search->target->colors + value);
}

/* The tile limit can overrule a pin, but at a price: no blur hides a change in a flat area. Making
 * or filling a hole costs most of all. */
INKI_INLINE float inki_pin_cost(const inki_tile_search *search, int32_t cell, int pixel,
                                uint8_t index)
{
    const inki_draft *draft = &search->field->draft;
    const inki_vec *oklab = draft->swatches->oklab;
    size_t at = inki_cell_at(draft, cell, pixel);
    uint8_t pinned = search->pinned_indices[at];
    int last = search->target->colors - 1;
    if (search->target->has_holes && !(index & last) != !(pinned & last)) {
        return 0.5F;
    }
    return draft->pinned[at] ? inki_vec_distance2(oklab[index], oklab[pinned]) : 0;
}

/* One pass of a search over the pixels of each tile, for all the cells that show it at once. */
void inki_redraw_tiles(const inki_job *job, inki_tile_search *search);

#endif
