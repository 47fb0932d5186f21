/* The search for the sub-palettes and attributes that give a NES picture the fewest tiles.
 *
 * Cells share a tile only if their sub-palettes keep corresponding colours in the same slots, and a
 * picture does not say which slots those are. Finding the least count is as hard as set cover, so
 * this is a local search. It starts from a way to share the colours, tries every other filling of
 * one sub-palette at a time, refines the attributes, and starts again from elsewhere. It ends
 * when each shape has one tile, or its effort is spent. */
#include "machines/pack/tally.h"

/* In tiles looked at, at a few nanoseconds each. */
#define SOLVE_EFFORT 4000000
#define SOLVE_EFFORT_IN_DOUBT 200000000

typedef struct solve_search {
    inki_nes_tally tally;
    inki_share_problem problem;
    inki_nes_cell cells[INKI_NES_CELLS];
    inki_nes_solution best, tried;
    inki_nes_freedom freedom[INKI_NES_CELLS];
    int32_t limit;
    bool hopeless; /* the shapes alone are too many, whatever the sub-palettes */
} solve_search;

static bool solve_is_over(const solve_search *search)
{
    int32_t tiles = search->best.tiles;
    if (tiles == INT32_MAX) {
        return false;
    }
    bool in_doubt = tiles > search->limit && !search->hopeless;
    if (!in_doubt && tiles <= search->tally.shape_count) {
        return true;
    }
    return search->tally.work > (in_doubt ? SOLVE_EFFORT_IN_DOUBT : SOLVE_EFFORT);
}

/* Keeps the tally as it stands if it is the best so far, and returns its count of tiles. */
static int32_t solve_note(solve_search *search)
{
    inki_nes_tally *tally = &search->tally;
    int32_t tiles = tally->choice.tiles;
    bool may_merge =
        tally->repeats[0] + tally->repeats[1] + tally->repeats[2] + tally->repeats[3] > 1;
    if (tiles >= search->best.tiles && !may_merge) {
        return tiles;
    }
    inki_nes_tally_finish(tally, &search->tried);
    inki_nes_merge(&search->tried, search->cells, search->freedom);
    tally->work += tiles * tiles / 8;
    if (search->tried.tiles < search->best.tiles) {
        search->best = search->tried;
    }
    return search->tried.tiles;
}

static uint32_t solve_colors_in(const uint8_t *slots, bool *repeats)
{
    uint32_t colors = 0;
    *repeats = false;
    for (int32_t slot = 0; slot < 4; slot++) {
        uint32_t bit = slots[slot] == INKI_NES_EMPTY ? 0 : 1U << slots[slot];
        *repeats = *repeats || (colors & bit);
        colors |= bit;
    }
    return colors;
}

/* Whether a sub-palette has a colour that none of the blocks it serves could use. */
static bool solve_is_wasteful(inki_nes_tally *tally, uint32_t holds, uint8_t backdrop)
{
    uint32_t idle = holds & ~(1U << backdrop);
    for (int32_t block = 0; block < tally->block_count && idle; block++) {
        uint32_t colors = tally->blocks[block].colors;
        idle &= colors & ~holds ? ~0U : ~colors;
        tally->work++;
    }
    return idle != 0;
}

/* The colours of the blocks that only one sub-palette serves. */
static uint32_t solve_needed(const inki_nes_tally *tally, const inki_nes_choice *choice,
                             int32_t own)
{
    uint32_t needed = 0;
    for (int32_t block = 0; block < tally->block_count; block++) {
        bool served = false;
        for (int32_t n = 0; n < 4 && !served; n++) {
            bool repeats;
            served = n != own &&
                     !(tally->blocks[block].colors & ~solve_colors_in(choice->slots[n], &repeats));
        }
        needed |= served ? 0 : tally->blocks[block].colors;
    }
    return needed;
}

/* Tries every filling of one sub-palette, and keeps the best in `choice`. */
static bool solve_refill(solve_search *search, inki_nes_choice *choice, int32_t subpalette,
                         bool may_repeat)
{
    inki_nes_tally *tally = &search->tally;
    uint32_t needed = solve_needed(tally, choice, subpalette);
    int32_t before = choice->tiles;
    int32_t kinds = tally->color_count + 1;
    int32_t fillings = kinds * kinds * kinds;
    int32_t first = inki_nes_random(tally, fillings);
    tally->work += fillings;
    for (int32_t n = 0; n < fillings && !solve_is_over(search); n++) {
        uint8_t slots[4] = {choice->slots[0][0]};
        for (int32_t slot = 1, digits = (first + n) % fillings; slot < 4; slot++, digits /= kinds) {
            slots[slot] = (uint8_t)(digits % kinds ? digits % kinds - 1 : INKI_NES_EMPTY);
        }
        bool repeats;
        uint32_t holds = solve_colors_in(slots, &repeats);
        if (needed & ~holds || (repeats && !may_repeat) ||
            solve_is_wasteful(tally, holds, slots[0])) {
            continue;
        }
        inki_nes_choice tried = *choice;
        memcpy(tried.slots[subpalette], slots, sizeof slots);

        inki_nes_tally_count(tally, &tried, false);
        int32_t tiles = solve_note(search);
        if (tiles <= choice->tiles) {
            *choice = tally->choice;
            choice->tiles = tiles;
        }
    }
    return choice->tiles < before;
}

static void solve_refine_attributes(solve_search *search, const inki_nes_choice *choice)
{
    inki_nes_tally *tally = &search->tally;
    inki_nes_tally_count(tally, choice, true);
    for (int32_t idle = 0; idle < 4 * tally->shape_count && !solve_is_over(search); idle++) {
        int32_t before = tally->choice.tiles;
        inki_nes_tally_rethink(tally, inki_nes_random(tally, tally->shape_count));
        if (tally->choice.tiles < before) {
            solve_note(search);
            idle = 0;
        }
    }
}

static void solve_descend(solve_search *search, inki_nes_choice choice, bool may_repeat)
{
    inki_nes_tally_count(&search->tally, &choice, false);
    choice = search->tally.choice;
    choice.tiles = solve_note(search);
    int32_t subpalette = inki_nes_random(&search->tally, 4);
    for (int32_t idle = 0; idle < 4 && !solve_is_over(search); idle++, subpalette++) {
        idle = solve_refill(search, &choice, subpalette & 3, may_repeat) ? -1 : idle;
    }
    solve_refine_attributes(search, &choice);
}

/* Another order of the demands leads to another sharing. The largest stay first, for speed. */
static void solve_shuffle_demands(solve_search *search)
{
    inki_demand *demands = search->problem.demands;
    for (int32_t n = 1, first = 0; n < search->problem.count; n++) {
        first = demands[n].size == demands[first].size ? first : n;
        inki_demand *other = &demands[first + inki_nes_random(&search->tally, n - first + 1)];
        inki_demand held = *other;
        *other = demands[n];
        demands[n] = held;
    }
}

static inki_nes_choice solve_arrange(inki_nes_tally *tally, const inki_sharing *sharing,
                                     int32_t backdrop, bool shuffled)
{
    inki_nes_choice choice = {0};
    for (int32_t n = 0; n < 4; n++) {
        uint8_t *slots = choice.slots[n];
        slots[0] = inki_nes_tally_color(tally, (uint32_t)backdrop);
        for (int32_t slot = 1, color = 0; slot < 4; slot++, color++) {
            while (color < INKI_NES_MOST_COLORS &&
                   (n >= sharing->count || color == backdrop ||
                    !inki_set_has(&sharing->subpalettes[n], color))) {
                color++;
            }
            int32_t at = shuffled ? 1 + inki_nes_random(tally, slot) : slot;
            slots[slot] = slots[at];
            slots[at] = inki_nes_tally_color(tally, (uint32_t)color);
        }
    }
    return choice;
}

/* `backdrops` has a bit for each colour to try. The one after the last is none that shows. */
static void solve_run(solve_search *search, uint32_t backdrops)
{
    for (int32_t round = 0; backdrops && !solve_is_over(search); round++) {
        for (int32_t color = 0; backdrops >> color && !solve_is_over(search); color++) {
            if (!(backdrops >> color & 1)) {
                continue;
            }
            inki_sharing sharing;
            search->tally.work += 64 * search->problem.count;
            search->problem.backdrop = (inki_color_set){{UINT64_C(1) << color}};
            if (!inki_share_exactly(&sharing, &search->problem)) {
                backdrops &= ~(1U << color);
                continue;
            }
            /* Repeated colours are slow to count, and are only a way to get under the limit. */
            solve_descend(search, solve_arrange(&search->tally, &sharing, color, round > 0),
                          round % 2 && search->best.tiles > search->limit);
        }
        solve_shuffle_demands(search);
    }
}

static int32_t solve_cell_of(const inki_packer *packer, const inki_place *place, int32_t corner)
{
    int32_t row = (place->at.y + packer->pictures->lines_above) / 8 + corner / 2;
    return row * INKI_NES_COLUMNS + place->at.x / 8 + corner % 2;
}

static inki_nes_cell solve_read_cell(const uint16_t *pixels)
{
    inki_nes_cell cell = {0};
    for (int32_t pixel = 0; pixel < INKI_TILE_AREA; pixel++) {
        int32_t part = 0;
        while (part < INKI_MIN(cell.count, 3) && cell.colors[part] != pixels[pixel]) {
            part++;
        }
        cell.count += part == cell.count;
        cell.colors[part] = pixels[pixel];
        cell.shape[part] |= UINT64_C(1) << (pixel ^ 7);
    }
    return cell;
}

static void solve_begin(solve_search *search, inki_packer *packer)
{
    const inki_packing *now = &packer->now;
    for (size_t at = 0; at < 4 * now->place_count; at++) {
        const inki_place *place = &now->places[at / 4];
        int32_t piece = inki_pack_area(packer, place->area)->pieces[at % 4];
        if (piece != INKI_NO_PIECE) {
            search->cells[solve_cell_of(packer, place, (int32_t)(at % 4))] =
                solve_read_cell(inki_table_at(&now->pieces, piece));
        }
    }
    inki_nes_tally_start(&search->tally, search->cells);
    /* A cell of four colours shows all of its tile, so no two such shapes can share one. */
    int32_t full_shapes = 0;
    for (int32_t n = 0; n < search->tally.shape_count; n++) {
        full_shapes += search->tally.shapes[n]->count == 4;
    }
    search->problem = inki_pack_list_demands(packer);
    search->limit = packer->most_tiles;
    search->hopeless = full_shapes > search->limit;
    search->best.tiles = INT32_MAX;
}

/* Puts the solution in the place of the packer's own sub-palettes and tiles. */
static void solve_adopt(const inki_nes_solution *solution, inki_packer *packer)
{
    inki_packing *now = &packer->now;
    for (int32_t entry = 0; entry < 16; entry++) {
        uint32_t color = solution->subpalettes[entry];
        now->entries[entry] =
            color == INKI_NO_COLOR ? color : inki_pack_color_at(packer, (int32_t)color)->shown;
    }
    for (now->subpalette_count = 0; now->subpalette_count < 4; now->subpalette_count++) {
        inki_pack_link_subpalette(packer, now->subpalette_count);
    }
    now->tiles = (inki_table){
        .arena = &packer->arena, .key_bytes = INKI_TILE_AREA, .entry_bytes = INKI_TILE_AREA};
    for (size_t at = 0; at < 4 * now->place_count; at++) {
        inki_area *area = inki_pack_area(packer, now->places[at / 4].area);
        int32_t cell = solve_cell_of(packer, &now->places[at / 4], (int32_t)(at % 4));
        const uint64_t *planes = solution->planes[solution->names[cell]];
        uint8_t values[INKI_TILE_AREA];
        for (int32_t pixel = 0; pixel < INKI_TILE_AREA; pixel++) {
            values[pixel ^ 7] = (uint8_t)((planes[0] >> pixel & 1) | (planes[1] >> pixel & 1) << 1);
        }
        area->subpalette = solution->attributes[inki_nes_area_of(cell)];
        if (area->pieces[at % 4] != INKI_NO_PIECE) {
            area->tiles[at % 4] = inki_table_add(&now->tiles, values);
        }
    }
    inki_pack_number_tiles(packer);
}

void inki_pack_search_tiles(inki_packer *packer)
{
    const inki_packing *now = &packer->now;
    if (packer->area_side == 1 || packer->picture_count > 1 || packer->options.base ||
        now->given_count || packer->most_subpalettes < 4 ||
        now->colors.count > INKI_NES_MOST_COLORS || packer->pictures->columns > INKI_NES_COLUMNS ||
        packer->pictures->rows > INKI_NES_ROWS) {
        return;
    }
    uint32_t backdrops = packer->backdrop == INKI_NO_COLOR ? (2U << now->colors.count) - 1 : 0;
    for (int32_t color = 0; color < now->colors.count; color++) {
        uint32_t shown = inki_pack_color_at(packer, color)->shown;
        if (shown == INKI_ART_CLEAR || (shown == packer->backdrop && !backdrops)) {
            backdrops = 1U << color;
        }
    }
    solve_search *search = inki_arena_take(&packer->arena, 1, sizeof *search);
    if (search) {
        solve_begin(search, packer);
        solve_run(search, packer->arena.failed ? 0 : backdrops);
        if (search->best.tiles < now->tile_count) {
            solve_adopt(&search->best, packer);
        }
    }
}
