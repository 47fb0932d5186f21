#include "convert/console_tiles.h"

/* Cells that show one tile the same way round are a cell apart, so a move's costs in each can
 * simply be added. */
_Static_assert(INKI_REACH < INKI_CELL_SIDE - 1, "the cells of a tile must not be coupled");

/* Here and below, `pixel` is the tile's. */
INKI_INLINE inki_move try_in_cell(const inki_tile_search *search, int32_t cell, int pixel,
                                  int value)
{
    const inki_draft *draft = &search->field->draft;
    pixel ^= inki_tile_mirror(search->cells[cell].choice);
    ink_point at = inki_cell_pixel(draft, cell, pixel);
    uint8_t index = inki_index_in_cell(search, cell, value);
    uint8_t old = draft->indices[inki_draft_at(draft, at.x, at.y)];
    inki_move move = inki_field_try(search->field, at.x, at.y, index);
    move.cost.lane[0] +=
        inki_pin_cost(search, cell, pixel, index) - inki_pin_cost(search, cell, pixel, old);
    return move;
}

INKI_INLINE void set_tile_value(inki_tile_search *search, inki_tile_entry *tile, int pixel,
                                uint8_t value)
{
    tile->values[pixel] = value;
    for (int32_t cell = tile->first_cell; cell >= 0; cell = search->cells[cell].next) {
        ink_point at = inki_cell_pixel(&search->field->draft, cell,
                                       pixel ^ inki_tile_mirror(search->cells[cell].choice));
        inki_field_set(search->field, at.x, at.y, inki_index_in_cell(search, cell, value));
    }
}

/* Adds what one cell would pay for each move: every new value, then a swap with each neighbour. */
INKI_INLINE void add_move_costs(const inki_tile_search *search, const uint8_t *values, int32_t cell,
                                int pixel, float *costs)
{
    int32_t colors = search->target->colors;
    inki_move flips[INKI_SHORTLIST];
    for (int value = 0; value < colors; value++) {
        flips[value] = try_in_cell(search, cell, pixel, value);
        costs[value] += inki_vec_sum(flips[value].cost);
    }
    for (int n = 0; n < 4; n++) {
        ink_point step = inki_later_neighbors[n];
        int other = inki_cell_neighbor(pixel, step);
        if (other >= 0 && values[other] != values[pixel]) {
            inki_move back = try_in_cell(search, cell, other, values[pixel]);
            costs[colors + n] +=
                inki_joint_cost(search->field, flips[values[other]], back, step.x, step.y);
        }
    }
}

INKI_INLINE void improve_tile_pixel(inki_tile_search *search, inki_tile_entry *tile, int pixel)
{
    int32_t colors = search->target->colors;
    float costs[INKI_SHORTLIST + 4] = {0};
    for (int32_t cell = tile->first_cell; cell >= 0; cell = search->cells[cell].next) {
        add_move_costs(search, tile->values, cell, pixel, costs);
    }
    uint8_t own = tile->values[pixel];
    int best = own;
    for (int move = 0; move < colors + 4; move++) {
        best = costs[move] < costs[best] ? move : best;
    }
    if (best >= colors) {
        int other = inki_cell_neighbor(pixel, inki_later_neighbors[best - colors]);
        set_tile_value(search, tile, pixel, tile->values[other]);
        set_tile_value(search, tile, other, own);
    } else if (best != own) {
        set_tile_value(search, tile, pixel, (uint8_t)best);
    }
}

/* One task, since the cells of a tile are all over the picture. */
INKI_INLINE void improve_tiles(inki_tile_search *search, int32_t only)
{
    (void)only;
    for (int32_t tile = 0; tile < search->tiles.count; tile++) {
        for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
            improve_tile_pixel(search, inki_tile_at(search, tile), pixel);
        }
    }
}
INKI_TASK(redraw_task, improve_tiles);

void inki_redraw_tiles(const inki_job *job, inki_tile_search *search)
{
    inki_job_run(job, redraw_task, search, 1);
}
