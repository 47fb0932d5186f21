/* Fitting a dithered picture into few tiles. Three steps take turns: each cell takes the tile that
 * suits it best; the tiles that would be missed least are dropped; and each tile's pixels are
 * searched again, for all the cells that show it at once. */
#include "convert/console_tiles.h"

enum {
    SKETCH_SIDE = 4,
    SKETCH_CHROMA = SKETCH_SIDE * SKETCH_SIDE, /* where the chroma of the quarters starts */
    SKETCH_SIZE = SKETCH_CHROMA + 2 * 4,
    TILE_BATCH = 256,
    TILE_MANY_CELLS = 4096, /* past this the search hurries */
    TILE_CANDIDATES = 2048  /* more tiles than this, and than twice the limit, are first thinned */
};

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

INKI_INLINE float *sketch_marks(const inki_tile_search *search, int32_t subpalette, int mark)
{
    return search->sketches + (subpalette * SKETCH_SIZE + mark) * search->candidate_room;
}

INKI_INLINE void sketch_tiles(inki_tile_search *search, int32_t subpalette)
{
    const inki_vec *colors = search->target->swatches.lms + subpalette * search->target->colors;
    for (int32_t n = 0; n < search->candidate_count; n++) {
        inki_vec lms[INKI_CELL_AREA];
        float sketch[SKETCH_SIZE];
        for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
            lms[pixel] = colors[inki_tile_at(search, n * search->step)->values[pixel]];
        }
        sketch_cell(sketch, lms);
        for (int mark = 0; mark < SKETCH_SIZE; mark++) {
            sketch_marks(search, subpalette, mark)[n] = sketch[mark];
        }
    }
}
INKI_TASK(sketch_task, sketch_tiles);

INKI_INLINE void offer_likely_tiles(const inki_tile_search *search, int32_t cell, int32_t flip,
                                    inki_finalists *finalists)
{
    inki_vec lms[INKI_CELL_AREA];
    float wanted[SKETCH_SIZE];
    for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
        lms[pixel ^ inki_tile_mirror(flip)] =
            search->field->goals[inki_cell_at(&search->field->draft, cell, pixel)].lms;
    }
    sketch_cell(wanted, lms);
    for (int32_t first = 0; first < search->candidate_count; first += TILE_BATCH) {
        float distances[TILE_BATCH] = {0};
        for (int mark = 0; mark < SKETCH_SIZE; mark++) {
            const float *marks =
                sketch_marks(search, search->target->subpalettes[cell], mark) + first;
            for (int32_t n = 0; n < TILE_BATCH; n++) {
                distances[n] += (marks[n] - wanted[mark]) * (marks[n] - wanted[mark]);
            }
        }
        for (int32_t n = 0; n < INKI_MIN(TILE_BATCH, search->candidate_count - first); n++) {
            int32_t tile = (first + n) * search->step;
            if ((finalists->count < finalists->most ||
                 distances[n] < finalists->costs[finalists->most - 1]) &&
                tile != search->cells[cell].choice / 4) {
                inki_finalists_offer(finalists, 4 * tile + flip, distances[n]);
            }
        }
    }
}

INKI_INLINE void show_tile(const inki_tile_search *search, int32_t cell, int32_t choice,
                           uint8_t *indices)
{
    const uint8_t *values = inki_tile_at(search, choice / 4)->values;
    for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
        indices[pixel] = inki_index_in_cell(search, cell, values[pixel ^ inki_tile_mirror(choice)]);
    }
}

INKI_INLINE void give_tile(inki_tile_search *search, int32_t cell, int32_t choice)
{
    uint8_t indices[INKI_CELL_AREA];
    show_tile(search, cell, choice, indices);
    inki_cell_put(search->field, cell, indices);
    search->cells[cell].choice = choice;
}

INKI_INLINE void rechoose_tile(inki_tile_search *search, int32_t cell)
{
    inki_tile_cell *own = &search->cells[cell];
    inki_lifted_cell lifted;
    inki_cell_lift(&lifted, search->field, cell);
    inki_finalists likely = {.most = search->finalists};
    for (int32_t flip = 0; flip < search->flip_count; flip++) {
        offer_likely_tiles(search, cell, flip, &likely);
    }
    inki_finalists best = {.most = 5}; /* no more than four can be one tile */
    for (int32_t n = own->choice / 4 % search->step ? 0 : -1; n < likely.count; n++) {
        int32_t choice = n < 0 ? own->choice : likely.ids[n];
        uint8_t indices[INKI_CELL_AREA];
        show_tile(search, cell, choice, indices);
        float cost = inki_cell_cost(&lifted, indices);
        for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
            cost += inki_pin_cost(search, cell, pixel, indices[pixel]);
        }
        inki_finalists_offer(&best, choice, cost);
    }
    give_tile(search, cell, best.ids[0]);
    int32_t second = 0;
    while (second < best.count - 1 && best.ids[second] / 4 == best.ids[0] / 4) {
        second++;
    }
    own->runner_up = best.ids[second];
    own->regret = best.costs[second] - best.costs[0];
}

INKI_INLINE void rechoose_tiles_in_band(inki_tile_search *search, int32_t band)
{
    const inki_draft *draft = &search->field->draft;
    for (int32_t cell = inki_band_cell(draft, band); cell < inki_band_cell(draft, band + 1);
         cell++) {
        rechoose_tile(search, cell);
    }
}
INKI_TASK(retile_task, rechoose_tiles_in_band);

static void link_cells(inki_tile_search *search)
{
    for (int32_t tile = 0; tile < search->tiles.count; tile++) {
        inki_tile_at(search, tile)->first_cell = -1;
    }
    for (int32_t cell = 0; cell < search->cell_count; cell++) {
        inki_tile_entry *tile = inki_tile_at(search, search->cells[cell].choice / 4);
        search->cells[cell].next = tile->first_cell;
        tile->first_cell = cell;
    }
}

/* Numbers the tiles afresh from what the cells show, which merges equal ones and forgets unused. */
static bool collect_tiles(inki_job *job, inki_tile_search *search)
{
    inki_arena_empty(&search->arena);
    search->tiles = (inki_table){.arena = &search->arena,
                                 .key_bytes = INKI_CELL_AREA,
                                 .entry_bytes = sizeof(inki_tile_entry)};
    for (int32_t cell = 0; cell < search->cell_count && inki_job_ok(job); cell++) {
        uint8_t indices[INKI_CELL_AREA];
        uint8_t values[INKI_CELL_AREA];
        inki_cell_get(&search->field->draft, cell, indices);
        int32_t tile = -1;
        int32_t flip = search->flip_count;
        while (tile < 0 && flip-- > 0) {
            for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
                values[pixel ^ inki_tile_mirror(flip)] =
                    (uint8_t)(indices[pixel] % search->target->colors);
            }
            tile = flip ? inki_table_find(&search->tiles, values)
                        : inki_table_add(&search->tiles, values);
        }
        search->cells[cell].choice = 4 * tile + flip;
        job->status = tile < 0 ? inki_out_of_memory(job->options.error) : INK_OK;
    }
    if (inki_job_ok(job)) {
        link_cells(search);
    }
    return inki_job_ok(job);
}

/* Gives a tile's cells their second choices, unless one of those is gone. A tile that takes in
 * cells is spared this round, since what it would be missed by has changed. */
static bool drop_tile(inki_tile_search *search, inki_tile_entry *tile)
{
    tile->loss = INFINITY;
    tile->dropped = true;
    for (int32_t cell = tile->first_cell; cell >= 0; cell = search->cells[cell].next) {
        tile->dropped =
            tile->dropped && !inki_tile_at(search, search->cells[cell].runner_up / 4)->dropped;
    }
    for (int32_t cell = tile->first_cell; cell >= 0 && tile->dropped;
         cell = search->cells[cell].next) {
        inki_tile_at(search, search->cells[cell].runner_up / 4)->loss = INFINITY;
        give_tile(search, cell, search->cells[cell].runner_up);
    }
    return tile->dropped;
}

/* Drops tiles until `target` are left, least missed first. */
static void drop_tiles(inki_tile_search *search, int32_t target)
{
    link_cells(search);
    for (int32_t cell = 0; cell < search->cell_count; cell++) {
        inki_tile_at(search, search->cells[cell].choice / 4)->loss += search->cells[cell].regret;
    }
    for (int32_t left = search->tiles.count; left > target;) {
        inki_tile_entry *tile = inki_tile_at(search, 0);
        for (int32_t other = 1; other < search->tiles.count; other++) {
            tile =
                inki_tile_at(search, other)->loss < tile->loss ? inki_tile_at(search, other) : tile;
        }
        if (tile->loss == INFINITY) {
            return;
        }
        left -= drop_tile(search, tile);
    }
}

/* Ordered and diffused tiles keep their patterns, which a search would break up. */
static void run_tile_round(inki_job *job, inki_tile_search *search, int32_t target)
{
    int32_t colors = search->target->colors;
    search->step = inki_parts_in(search->tiles.count, search->candidate_room);
    search->candidate_count = inki_parts_in(search->tiles.count, search->step);
    inki_job_run(job, sketch_task, search, search->target->subpalette_count);
    inki_job_run_alternately(job, retile_task, search,
                             inki_band_count(search->field->draft.picture.height));
    if (search->step == 1) {
        drop_tiles(search, target);
    }
    bool searches =
        job->options.dither == INK_DITHER_BEST || job->options.dither == INK_DITHER_NONE;
    if (collect_tiles(job, search) && searches && colors <= INKI_SHORTLIST) {
        for (int32_t pass = 0; pass < (colors > 4 ? 1 : 2); pass++) {
            inki_redraw_tiles(job, search);
        }
        collect_tiles(job, search);
    }
}

static void run_tile_rounds(inki_job *job, inki_tile_search *search)
{
    const inki_draft *draft = &search->field->draft;
    int32_t limit = search->target->max_tiles;
    int32_t surplus = search->tiles.count - limit;
    int32_t most = INKI_MIN(search->tiles.count, INKI_MAX(TILE_CANDIDATES, 2 * limit));
    search->candidate_room = inki_parts_in(most, TILE_BATCH) * TILE_BATCH;
    search->pinned_indices = inki_job_take(job, inki_picture_area(draft->picture), 1);
    search->sketches = inki_job_take(
        job, (size_t)search->target->subpalette_count * (size_t)search->candidate_room,
        SKETCH_SIZE * sizeof(float));
    if (!search->sketches) {
        return;
    }
    memcpy(search->pinned_indices, draft->indices, inki_picture_area(draft->picture));
    bool large = search->cell_count > TILE_MANY_CELLS;
    bool best = job->options.dither == INK_DITHER_BEST && !large;
    search->finalists = large ? 5 : INKI_SHORTLIST;
    /* Each round drops one tile in `pace`. */
    int32_t pace = best ? 16 : large ? 3 : 5;
    for (int32_t count = search->tiles.count;
         count > limit &&
         inki_job_report(job, INKI_MIN(surplus, surplus + limit - count), surplus * 5 / 4);
         count = search->tiles.count) {
        run_tile_round(job, search, INKI_MAX(count - count / pace - 1, limit));
    }
    int settling = best ? 8 : 1;
    for (int round = 0;
         round < settling && inki_job_report(job, 4 * settling + round, 5 * settling); round++) {
        run_tile_round(job, search, limit);
    }
}

bool inki_reduce_tiles(inki_job *job, const inki_console_draft *target, inki_field *field)
{
    inki_tile_search search = {.target = target,
                               .field = field,
                               .arena = {.allocator = job->options.allocator},
                               .cell_count = inki_cell_count(&field->draft),
                               .flip_count = target->console->info.has_flips ? 4 : 1};
    search.cells = inki_job_take(job, (size_t)search.cell_count, sizeof *search.cells);
    if (search.cells && collect_tiles(job, &search) && search.tiles.count > target->max_tiles) {
        run_tile_rounds(job, &search);
    }
    inki_arena_empty(&search.arena);
    return inki_job_ok(job);
}
