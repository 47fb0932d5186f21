/* The search for the sub-palettes and attributes that give a NES picture the fewest tiles.
 *
 * Cells share a tile only if their sub-palettes keep corresponding colours in the same slots, and a
 * picture does not say which slots those are. Finding the least count is as hard as set cover, so
 * this is a local search. It starts from a way to share the colours, tries every other filling of
 * one sub-palette at a time, refines the attributes, and starts again from elsewhere. It ends
 * when each shape has one tile, or its effort is spent. */
#include "machines/nes/tally.h"

/* In tiles looked at, at a few nanoseconds each. */
#define SOLVE_EFFORT 4000000
#define SOLVE_EFFORT_IN_DOUBT 200000000

typedef struct solve_search {
    inki_nes_tally tally;
    inki_nes_sets sets;
    const inki_nes_cell *cells;
    inki_nes_solution *best;
    inki_nes_solution tried;
    inki_nes_freedom freedom[INKI_NES_CELLS];
    int32_t limit;
    bool hopeless; /* the shapes alone are too many, whatever the sub-palettes */
} solve_search;

static bool solve_is_over(const solve_search *search)
{
    int32_t tiles = search->best->tiles;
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
    if (tiles >= search->best->tiles && !may_merge) {
        return tiles;
    }
    inki_nes_tally_finish(tally, &search->tried);
    inki_nes_merge(&search->tried, search->cells, search->freedom);
    tally->work += tiles * tiles / 8;
    if (search->tried.tiles < search->best->tiles) {
        *search->best = search->tried;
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

/* Another order of the sets leads to another sharing. The largest stay first, for speed. */
static void solve_shuffle_sets(solve_search *search)
{
    inki_nes_set *sets = search->sets.sets;
    for (int32_t n = 1, first = 0; n < search->sets.count; n++) {
        first = sets[n].count == sets[first].count ? first : n;
        inki_nes_set *other = &sets[first + inki_nes_random(&search->tally, n - first + 1)];
        inki_nes_set held = *other;
        *other = sets[n];
        sets[n] = held;
    }
}

static inki_nes_choice solve_arrange(inki_nes_tally *tally, const inki_nes_sharing *sharing,
                                     bool shuffled)
{
    inki_nes_choice choice = {0};
    for (int32_t n = 0; n < 4; n++) {
        const inki_nes_set *set = &sharing->subpalettes[n];
        uint8_t *slots = choice.slots[n];
        for (int32_t slot = 0; slot < 4; slot++) {
            int32_t at = shuffled && slot ? 1 + inki_nes_random(tally, slot) : slot;
            slots[slot] = slots[at];
            slots[at] =
                slot < set->count ? inki_nes_tally_color(tally, set->colors[slot]) : INKI_NES_EMPTY;
        }
    }
    return choice;
}

static void solve_run(solve_search *search)
{
    uint32_t backdrops[INKI_NES_MOST_COLORS];
    int32_t count = inki_nes_backdrops(backdrops, &search->sets);
    for (int32_t round = 0; count && !solve_is_over(search); round++) {
        int32_t possible = 0;
        for (int32_t n = 0; n < count && !solve_is_over(search); n++) {
            inki_nes_sharing sharing;
            search->tally.work += 64 * search->sets.count;
            if (inki_nes_share(&sharing, &search->sets, backdrops[n])) {
                backdrops[possible++] = backdrops[n];
                /* Repeated colours are slow to count, and are only a way to get under the limit. */
                solve_descend(search, solve_arrange(&search->tally, &sharing, round > 0),
                              round % 2 && search->best->tiles > search->limit);
            }
        }
        count = possible;
        solve_shuffle_sets(search);
    }
}

ink_status inki_nes_solve(inki_nes_solution *solution, const inki_nes_cell *cells,
                          const inki_nes_sets *sets, int32_t limit, const ink_allocator *allocator)
{
    solve_search *search = inki_allocate_zeroed(allocator, 1, sizeof *search);
    if (!search) {
        return INK_ERROR_MEMORY;
    }
    inki_nes_tally_start(&search->tally, cells);
    /* A cell of four colours shows all of its tile, so no two such shapes can share one. */
    int32_t full_shapes = 0;
    for (int32_t n = 0; n < search->tally.shape_count; n++) {
        full_shapes += search->tally.shapes[n]->count == 4;
    }
    search->sets = *sets;
    search->cells = cells;
    search->best = solution;
    search->limit = limit;
    search->hopeless = full_shapes > limit;
    solution->tiles = INT32_MAX;
    solve_run(search);
    inki_release(allocator, search);
    return INK_OK;
}
