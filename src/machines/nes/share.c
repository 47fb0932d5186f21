/* Sharing four sub-palettes and one backdrop between the areas of a NES picture. */
#include "machines/nes/solve.h"

/* Only the search for a near miss is cut short. A search that may miss nothing adds a colour at
 * each branch, so it is never more than twelve deep. */
enum { SHARE_NEAR_MISS_STEPS = 100000 };

typedef struct share_search {
    const inki_nes_sets *sets;
    inki_nes_sharing best;
    int64_t steps_left;
} share_search;

int32_t inki_nes_lacking(const inki_nes_set *subpalette, const uint32_t *colors, int32_t count)
{
    int32_t lacking = 0;
    for (int32_t n = 0; n < count; n++) {
        lacking += !inki_has_color(subpalette->colors, subpalette->count, colors[n]);
    }
    return lacking;
}

void inki_nes_sets_add(inki_nes_sets *sets, const uint32_t *colors, int32_t count)
{
    inki_nes_set added = {.count = count, .areas = 1};
    memcpy(added.colors, colors, (size_t)count * sizeof *colors);
    int32_t at = 0;
    while (at < sets->count &&
           (sets->sets[at].count != count || inki_nes_lacking(&sets->sets[at], colors, count))) {
        at++;
    }
    added.areas += at < sets->count ? sets->sets[at].areas : 0;
    sets->count += at == sets->count;
    for (; at > 0; at--) {
        inki_nes_set before = sets->sets[at - 1];
        if (before.count > count || (before.count == count && before.areas >= added.areas)) {
            break;
        }
        sets->sets[at] = before;
    }
    sets->sets[at] = added;
}

static bool share_serves(const inki_nes_sharing *sharing, const inki_nes_set *set)
{
    for (int32_t n = 0; n < 4; n++) {
        if (!inki_nes_lacking(&sharing->subpalettes[n], set->colors, set->count)) {
            return true;
        }
    }
    return false;
}

static bool share_take_in(inki_nes_set *subpalette, const inki_nes_set *set)
{
    if (subpalette->count + inki_nes_lacking(subpalette, set->colors, set->count) > 4) {
        return false;
    }
    for (int32_t n = 0; n < set->count; n++) {
        if (!inki_has_color(subpalette->colors, subpalette->count, set->colors[n])) {
            subpalette->colors[subpalette->count++] = set->colors[n];
        }
    }
    return true;
}

/* Gives each set from `next` on to every sub-palette that has room for it, and to none. */
static void share_from(share_search *search, inki_nes_sharing sharing, int32_t next)
{
    for (; next < search->sets->count; next++) {
        const inki_nes_set *set = &search->sets->sets[next];
        if (sharing.missed >= search->best.missed || search->steps_left-- <= 0) {
            return;
        }
        if (share_serves(&sharing, set)) {
            continue;
        }
        /* Sub-palettes that are still empty are all alike, so one of them stands for the rest. */
        for (int32_t n = 0; n < 4 && (n == 0 || sharing.subpalettes[n - 1].count > 1); n++) {
            inki_nes_sharing tried = sharing;
            if (share_take_in(&tried.subpalettes[n], set)) {
                share_from(search, tried, next + 1);
            }
        }
        sharing.missed += set->areas;
    }
    if (sharing.missed < search->best.missed) {
        search->best = sharing;
    }
}

static inki_nes_sharing share_start(uint32_t backdrop)
{
    inki_nes_set empty = {.colors = {backdrop}, .count = 1};
    return (inki_nes_sharing){.subpalettes = {empty, empty, empty, empty}};
}

bool inki_nes_share(inki_nes_sharing *sharing, const inki_nes_sets *sets, uint32_t backdrop)
{
    share_search search = {.sets = sets, .best.missed = 1, .steps_left = INT64_MAX};
    share_from(&search, share_start(backdrop), 0);
    *sharing = search.best;
    return search.best.missed == 0;
}

static int32_t share_areas_with(const inki_nes_sets *sets, uint32_t color)
{
    int32_t areas = 0;
    for (const inki_nes_set *set = sets->sets; set < sets->sets + sets->count; set++) {
        areas += inki_has_color(set->colors, set->count, color) ? set->areas : 0;
    }
    return areas;
}

int32_t inki_nes_backdrops(uint32_t *backdrops, const inki_nes_sets *sets)
{
    backdrops[0] = INKI_ART_CLEAR;
    if (share_areas_with(sets, INKI_ART_CLEAR)) {
        return 1;
    }
    int32_t areas[INKI_NES_MOST_COLORS + 1];
    uint32_t ranked[INKI_NES_MOST_COLORS + 1] = {0};
    int32_t count = 0;
    for (const inki_nes_set *set = sets->sets; set < sets->sets + sets->count; set++) {
        for (const uint32_t *color = set->colors; color < set->colors + set->count; color++) {
            if (inki_has_color(ranked, count, *color)) {
                continue;
            }
            int32_t found = share_areas_with(sets, *color);
            int32_t at = count;
            for (; at > 0 && areas[at - 1] < found; at--) {
                areas[at] = areas[at - 1];
                ranked[at] = ranked[at - 1];
            }
            areas[at] = found;
            ranked[at] = *color;
            count = INKI_MIN(count + 1, INKI_NES_MOST_COLORS);
        }
    }
    if (count < INKI_NES_MOST_COLORS) {
        ranked[count++] = INKI_NES_NO_COLOR;
    }
    memcpy(backdrops, ranked, (size_t)count * sizeof *ranked);
    return count;
}

static int share_by_areas(const void *a, const void *b)
{
    const inki_nes_set *first = a;
    const inki_nes_set *second = b;
    int32_t order = second->areas * second->count - first->areas * first->count;
    /* qsort is not stable, and the result must not depend on the C library. */
    for (int32_t n = 0; n < 4 && !order; n++) {
        order = (int32_t)first->colors[n] - (int32_t)second->colors[n];
    }
    return order;
}

inki_nes_sharing inki_nes_share_best(const inki_nes_sets *sets)
{
    uint32_t backdrops[INKI_NES_MOST_COLORS];
    int32_t count = inki_nes_backdrops(backdrops, sets);
    share_search search = {0};
    for (int32_t n = 0; n < count; n++) {
        if (inki_nes_share(&search.best, sets, backdrops[n])) {
            return search.best;
        }
    }
    /* With the commonest sets first, a stray colour does not take a slot from the picture. */
    inki_nes_sets common = *sets;
    qsort(common.sets, (size_t)common.count, sizeof *common.sets, share_by_areas);
    search = (share_search){.sets = &common, .best.missed = INT32_MAX};
    for (int32_t n = 0; n < count; n++) {
        search.steps_left = SHARE_NEAR_MISS_STEPS;
        share_from(&search, share_start(backdrops[n]), 0);
    }
    return search.best;
}
