/* Fitting a dithered picture into few tiles. Three steps take turns: each cell takes the tile that
 * suits it best; the tiles that would be missed least are dropped; and each tile's pixels are
 * searched again, for all the cells that show it at once. */
#include "convert/nes_plan.h"

enum {
    SKETCH_SIDE = 4,
    SKETCH_CHROMA = SKETCH_SIDE * SKETCH_SIDE, /* where the chroma of the quarters starts */
    SKETCH_SIZE = SKETCH_CHROMA + 2 * 4
};

/* Cells that show one tile are a cell apart, so a move's costs in each can simply be added. */
_Static_assert(INKI_REACH < INKI_CELL_SIDE - 1, "the cells of a tile must not be coupled");

typedef struct tile_search {
    inki_field *field;
    inki_nes_tiles *tiles;
    uint8_t pinned_indices[INKI_NES_CELLS][INKI_CELL_AREA];
    float goal_sketches[INKI_NES_CELLS][SKETCH_SIZE];
    float sketches[4][SKETCH_SIZE][INKI_NES_CELLS]; /* of each tile, in each sub-palette */
    int32_t runners_up[INKI_NES_CELLS];             /* each cell's second choice */
    float regrets[INKI_NES_CELLS];                  /* and how much more that would cost */
    int32_t first_cells[INKI_NES_CELLS];            /* of each tile; then a list, ending in -1 */
    int32_t next_cells[INKI_NES_CELLS];
} tile_search;

/* A cell as it looks from afar: lightness on a 4x4 grid, and chroma on a 2x2 one. Tiles whose
 * sketches are near a cell's are worth costing properly. */
INKI_INLINE void sketch_cell(float sketch[SKETCH_SIZE], const inki_vec lms[INKI_CELL_AREA])
{
    static const float taps[SKETCH_SIDE][INKI_CELL_SIDE] = {
        {0.44F, 0.42F, 0.14F},
        {0, 0.125F, 0.375F, 0.375F, 0.125F},
        {0, 0, 0, 0.125F, 0.375F, 0.375F, 0.125F},
        {0, 0, 0, 0, 0, 0.14F, 0.42F, 0.44F}};
    memset(sketch, 0, SKETCH_SIZE * sizeof *sketch);
    for (int row = 0; row < SKETCH_SIDE; row++) {
        inki_vec line[INKI_CELL_SIDE] = {0};
        for (int y = 0; y < INKI_CELL_SIDE; y++) {
            inki_vec_spread(line, lms + y * INKI_CELL_SIDE, inki_vec_all(taps[row][y]),
                            INKI_CELL_SIDE);
        }
        for (int column = 0; column < SKETCH_SIDE; column++) {
            inki_vec light = inki_vec_all(0);
            for (int x = 0; x < INKI_CELL_SIDE; x++) {
                light = inki_vec_step(light, line[x], taps[column][x]);
            }
            inki_vec oklab = inki_oklab_of_lms(light);
            float *chroma = sketch + SKETCH_CHROMA + row / 2 * 4 + column / 2 * 2;
            sketch[row * SKETCH_SIDE + column] = oklab.lane[0];
            chroma[0] += oklab.lane[1] * 0.75F;
            chroma[1] += oklab.lane[2] * 0.75F;
        }
    }
}

INKI_INLINE void sketch_tiles(tile_search *search, int32_t subpalette)
{
    const inki_vec *colors = search->field->draft.swatches->lms + 4 * subpalette;
    for (int32_t tile = 0; tile < search->tiles->count; tile++) {
        inki_vec lms[INKI_CELL_AREA];
        float sketch[SKETCH_SIZE];
        for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
            lms[pixel] = colors[search->tiles->values[tile][pixel]];
        }
        sketch_cell(sketch, lms);
        for (int n = 0; n < SKETCH_SIZE; n++) {
            search->sketches[subpalette][n][tile] = sketch[n];
        }
    }
}
INKI_TASK(sketch_task, sketch_tiles);

INKI_INLINE inki_finalists likely_tiles(const tile_search *search, int32_t cell)
{
    float distances[INKI_NES_CELLS] = {0};
    int32_t count = search->tiles->count;
    for (int n = 0; n < SKETCH_SIZE; n++) {
        const float *marks = search->sketches[search->field->draft.cell_sets[cell]][n];
        float wanted = search->goal_sketches[cell][n];
        for (int32_t tile = 0; tile < count; tile++) {
            distances[tile] += (marks[tile] - wanted) * (marks[tile] - wanted);
        }
    }
    inki_finalists finalists = {.most = INKI_SHORTLIST};
    for (int32_t tile = 0; tile < count; tile++) {
        if (tile != search->tiles->of_cell[cell]) {
            inki_finalists_offer(&finalists, tile, distances[tile]);
        }
    }
    return finalists;
}

INKI_INLINE uint8_t index_in_cell(const tile_search *search, int32_t cell, int value)
{
    return (uint8_t)(4 * search->field->draft.cell_sets[cell] + value);
}

/* The tile limit can overrule a pin, but at a price: no blur hides a change in a flat area. */
INKI_INLINE float pin_cost(const tile_search *search, int32_t cell, int pixel, uint8_t index)
{
    const inki_draft *draft = &search->field->draft;
    const inki_vec *oklab = draft->swatches->oklab;
    return draft->pinned[inki_cell_at(cell, pixel)]
               ? inki_vec_distance2(oklab[index], oklab[search->pinned_indices[cell][pixel]])
               : 0;
}

INKI_INLINE void show_tile(const tile_search *search, int32_t cell, int32_t tile, uint8_t *indices)
{
    for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
        indices[pixel] = index_in_cell(search, cell, search->tiles->values[tile][pixel]);
    }
}

INKI_INLINE void give_tile(tile_search *search, int32_t cell, int32_t tile)
{
    uint8_t indices[INKI_CELL_AREA];
    show_tile(search, cell, tile, indices);
    inki_cell_put(search->field, cell, indices);
    search->tiles->of_cell[cell] = tile;
}

INKI_INLINE void rechoose_tile(tile_search *search, int32_t cell)
{
    inki_lifted_cell lifted;
    inki_cell_lift(&lifted, search->field, cell);
    inki_finalists likely = likely_tiles(search, cell);
    inki_finalists best = {.most = 2};
    for (int32_t n = -1; n < likely.count; n++) {
        int32_t tile = n < 0 ? search->tiles->of_cell[cell] : likely.ids[n];
        uint8_t indices[INKI_CELL_AREA];
        show_tile(search, cell, tile, indices);
        float cost = inki_cell_cost(&lifted, indices);
        for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
            cost += pin_cost(search, cell, pixel, indices[pixel]);
        }
        inki_finalists_offer(&best, tile, cost);
    }
    give_tile(search, cell, best.ids[0]);
    search->runners_up[cell] = best.ids[best.count - 1];
    search->regrets[cell] = best.costs[best.count - 1] - best.costs[0];
}

INKI_INLINE void rechoose_tiles_in_band(tile_search *search, int32_t band)
{
    for (int32_t n = 0; n < INKI_CELLS_A_BAND; n++) {
        rechoose_tile(search, band * INKI_CELLS_A_BAND + n);
    }
}
INKI_TASK(retile_task, rechoose_tiles_in_band);

/* Numbers the tiles afresh from what the cells show, which merges equal ones and forgets unused. */
static void collect_tiles(tile_search *search)
{
    inki_nes_tiles *tiles = search->tiles;
    tiles->count = 0;
    for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
        uint8_t *values = tiles->values[tiles->count];
        inki_cell_get(&search->field->draft, cell, values);
        for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
            values[pixel] &= 3;
        }
        int32_t tile = 0;
        while (tile < tiles->count && memcmp(tiles->values[tile], values, INKI_CELL_AREA) != 0) {
            tile++;
        }
        search->next_cells[cell] = tile < tiles->count ? search->first_cells[tile] : -1;
        search->first_cells[tile] = cell;
        tiles->of_cell[cell] = tile;
        tiles->count += tile == tiles->count;
    }
}

/* Drops tiles until `target` are left, least missed first; their cells take their second choices.
 * A tile that takes in cells is spared this round, since what it would be missed by has changed. */
static void drop_tiles(tile_search *search, int32_t target)
{
    inki_nes_tiles *tiles = search->tiles;
    float losses[INKI_NES_CELLS] = {0};
    bool dropped[INKI_NES_CELLS] = {false};
    for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
        losses[tiles->of_cell[cell]] += search->regrets[cell];
    }
    for (int32_t left = tiles->count; left > target;) {
        int32_t tile = 0;
        for (int32_t other = 1; other < tiles->count; other++) {
            tile = losses[other] < losses[tile] ? other : tile;
        }
        if (losses[tile] == INFINITY) {
            return;
        }
        losses[tile] = INFINITY;
        dropped[tile] = true;
        for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
            dropped[tile] &= tiles->of_cell[cell] != tile || !dropped[search->runners_up[cell]];
        }
        for (int32_t cell = 0; cell < INKI_NES_CELLS && dropped[tile]; cell++) {
            if (tiles->of_cell[cell] == tile) {
                losses[search->runners_up[cell]] = INFINITY;
                give_tile(search, cell, search->runners_up[cell]);
            }
        }
        left -= dropped[tile];
    }
}

INKI_INLINE inki_move try_in_cell(const tile_search *search, int32_t cell, int pixel, int value)
{
    ink_point at = inki_cell_pixel(cell, pixel);
    uint8_t index = index_in_cell(search, cell, value);
    uint8_t old = search->field->draft.indices[inki_cell_at(cell, pixel)];
    inki_move move = inki_field_try(search->field, at.x, at.y, index);
    move.cost.lane[0] += pin_cost(search, cell, pixel, index) - pin_cost(search, cell, pixel, old);
    return move;
}

INKI_INLINE void set_tile_value(tile_search *search, int32_t tile, int pixel, uint8_t value)
{
    search->tiles->values[tile][pixel] = value;
    for (int32_t cell = search->first_cells[tile]; cell >= 0; cell = search->next_cells[cell]) {
        ink_point at = inki_cell_pixel(cell, pixel);
        inki_field_set(search->field, at.x, at.y, index_in_cell(search, cell, value));
    }
}

/* Adds what one cell would pay for each move: four new values, then a swap with each neighbour. */
INKI_INLINE void add_move_costs(const tile_search *search, int32_t cell, int pixel, float costs[8])
{
    const uint8_t *values = search->tiles->values[search->tiles->of_cell[cell]];
    inki_move flips[4];
    for (int value = 0; value < 4; value++) {
        flips[value] = try_in_cell(search, cell, pixel, value);
        costs[value] += inki_vec_sum(flips[value].cost);
    }
    for (int n = 0; n < 4; n++) {
        ink_point step = inki_later_neighbors[n];
        int other = inki_cell_neighbor(pixel, step);
        if (other >= 0 && values[other] != values[pixel]) {
            inki_move back = try_in_cell(search, cell, other, values[pixel]);
            costs[4 + n] +=
                inki_joint_cost(search->field, flips[values[other]], back, step.x, step.y);
        }
    }
}

INKI_INLINE void improve_tile_pixel(tile_search *search, int32_t tile, int pixel)
{
    float costs[8] = {0};
    for (int32_t cell = search->first_cells[tile]; cell >= 0; cell = search->next_cells[cell]) {
        add_move_costs(search, cell, pixel, costs);
    }
    int best = search->tiles->values[tile][pixel];
    for (int move = 0; move < 8; move++) {
        best = costs[move] < costs[best] ? move : best;
    }
    const uint8_t *values = search->tiles->values[tile];
    uint8_t own = values[pixel];
    if (best >= 4) {
        int other = inki_cell_neighbor(pixel, inki_later_neighbors[best - 4]);
        set_tile_value(search, tile, pixel, values[other]);
        set_tile_value(search, tile, other, own);
    } else if (best != own) {
        set_tile_value(search, tile, pixel, (uint8_t)best);
    }
}

/* One task, since the cells of a tile are all over the screen. */
INKI_INLINE void improve_tiles(tile_search *search, int32_t only)
{
    (void)only;
    for (int32_t tile = 0; tile < search->tiles->count; tile++) {
        for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
            improve_tile_pixel(search, tile, pixel);
        }
    }
}
INKI_TASK(redraw_task, improve_tiles);

static void remember_goals(tile_search *search)
{
    for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
        inki_vec lms[INKI_CELL_AREA];
        for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
            lms[pixel] = search->field->goals[inki_cell_at(cell, pixel)].lms;
        }
        sketch_cell(search->goal_sketches[cell], lms);
        inki_cell_get(&search->field->draft, cell, search->pinned_indices[cell]);
    }
}

/* Ordered and diffused tiles keep their patterns, which a search would break up. */
static void run_tile_round(inki_job *job, tile_search *search, int32_t target)
{
    inki_job_run(job, sketch_task, search, 4);
    inki_job_run_alternately(job, retile_task, search, INKI_NES_BANDS);
    drop_tiles(search, target);
    collect_tiles(search);
    if (job->options.dither == INK_DITHER_BEST || job->options.dither == INK_DITHER_NONE) {
        inki_job_run(job, redraw_task, search, 1);
        inki_job_run(job, redraw_task, search, 1);
        collect_tiles(search);
    }
}

bool inki_nes_choose_tiles(inki_job *job, inki_nes_tiles *tiles, inki_field *field)
{
    tile_search *search = inki_job_take(job, 1, sizeof *search);
    if (!search) {
        return false;
    }
    search->field = field;
    search->tiles = tiles;
    collect_tiles(search);
    int32_t limit = job->options.max_tiles;
    int32_t surplus = tiles->count - limit;
    if (surplus <= 0) {
        return true;
    }
    remember_goals(search);
    bool best = job->options.dither == INK_DITHER_BEST;
    /* Each round drops one tile in `pace`. */
    int32_t pace = best ? 16 : 5;
    while (
        tiles->count > limit &&
        inki_job_report(job, INKI_MIN(surplus, surplus + limit - tiles->count), surplus * 5 / 4)) {
        run_tile_round(job, search, INKI_MAX(tiles->count - tiles->count / pace - 1, limit));
    }
    int settling = best ? 8 : 1;
    for (int round = 0;
         round < settling && inki_job_report(job, 4 * settling + round, 5 * settling); round++) {
        run_tile_round(job, search, limit);
    }
    return inki_job_ok(job);
}
