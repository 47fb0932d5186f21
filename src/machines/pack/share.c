/* Sharing colours out is NP-hard. This grows one sub-palette at a time round the demands that
 * overlap it most, then keeps emptying a few and growing them again. Where that fails, a search of
 * every way has the last word. */
#include "machines/pack/share.h"

/* Effort is counted in demands looked at, at a few nanoseconds each. A small problem gets less:
 * so much for each pair of its demands. */
enum { SHARE_EFFORT = 3000000, SHARE_EFFORT_A_PAIR = 300, SHARE_EXACT_STEPS = 300000 };

typedef struct share_search {
    const inki_share_problem *problem;
    int32_t unserved_count;
    int32_t limit; /* of colours in a sub-palette, the backdrop's included */
    uint64_t seed;
    int64_t effort; /* that is left */
} share_search;

int32_t inki_set_lacks(const inki_color_set *set, const inki_color_set *wanted)
{
    int32_t count = 0;
    for (size_t n = 0; n < INKI_COUNT(set->words); n++) {
        for (uint64_t bits = wanted->words[n] & ~set->words[n]; bits; bits &= bits - 1) {
            count++;
        }
    }
    return count;
}

static void share_join(inki_color_set *set, const inki_color_set *more)
{
    for (size_t n = 0; n < INKI_COUNT(set->words); n++) {
        set->words[n] |= more->words[n];
    }
}

static bool share_serves(const inki_sharing *sharing, const inki_demand *demand)
{
    for (int32_t n = 0; n < sharing->count; n++) {
        if (inki_set_holds(&sharing->subpalettes[n], &demand->colors)) {
            return true;
        }
    }
    return false;
}

static bool share_is_possible(const inki_share_problem *problem, const inki_demand *demand)
{
    return inki_set_lacks(&problem->backdrop, &demand->colors) <= problem->capacity;
}

/* Lists the demands that a sharing leaves out but some sub-palette could serve, and sets what it
 * misses. Gives the weight of those listed. */
static int64_t share_survey(share_search *search, inki_sharing *sharing)
{
    const inki_share_problem *problem = search->problem;
    int64_t weight = 0;
    sharing->missed = search->unserved_count = 0;
    for (int32_t n = 0; n < problem->count; n++) {
        const inki_demand *demand = &problem->demands[n];
        if (!share_serves(sharing, demand)) {
            sharing->missed += demand->areas;
            if (share_is_possible(problem, demand)) {
                problem->unserved[search->unserved_count++] = n;
                weight += demand->weight;
            }
        }
    }
    search->effort -= problem->count + 16;
    return weight;
}

/* Strikes off the demands that a sub-palette now serves, and gives the one to take in next: that
 * with the most colours in common for each that it adds. NULL if there is room for none. */
static const inki_demand *share_next(share_search *search, const inki_color_set *set, bool noisy)
{
    const inki_share_problem *problem = search->problem;
    int32_t room = search->limit - inki_set_size(set);
    const inki_demand *best = NULL;
    int32_t highest = 0;
    int32_t kept = 0;
    search->effort -= search->unserved_count;
    for (int32_t n = 0; n < search->unserved_count; n++) {
        const inki_demand *demand = &problem->demands[problem->unserved[n]];
        int32_t added = inki_set_lacks(set, &demand->colors);
        problem->unserved[kept] = problem->unserved[n];
        kept += added > 0;
        if (added > 0 && added <= room) {
            int32_t scale = 1024 + (noisy ? inki_pack_random(&search->seed, 1024) : 0);
            int32_t score = (2 * (demand->size - added) + 1) * scale / added;
            best = score > highest ? demand : best;
            highest = INKI_MAX(highest, score);
        }
    }
    search->unserved_count = kept;
    return best;
}

/* Adds sub-palettes, up to `most`, for the demands that the last survey listed. */
static void share_grow(share_search *search, inki_sharing *sharing, int32_t most, bool noisy)
{
    const inki_share_problem *problem = search->problem;
    while (search->unserved_count && sharing->count < most) {
        /* The large demands come first, and make the better starts. */
        int32_t among = noisy ? 1 + inki_pack_random(&search->seed, search->unserved_count) : 1;
        const inki_demand *demand =
            &problem->demands[problem->unserved[inki_pack_random(&search->seed, among)]];
        inki_color_set *set = &sharing->subpalettes[sharing->count++];
        for (*set = problem->backdrop; demand; demand = share_next(search, set, noisy)) {
            share_join(set, &demand->colors);
        }
    }
}

static void share_drop_one(share_search *search, inki_sharing *sharing)
{
    int32_t dropped = inki_pack_random(&search->seed, sharing->count--);
    sharing->subpalettes[dropped] = sharing->subpalettes[sharing->count];
}

/* Gives the sharing of at most `most` sub-palettes that missed least. To serve everything, a demand
 * weighs more the longer it is left out; for a near miss, it weighs what its areas do. */
static inki_sharing share_improve(share_search *search, inki_sharing sharing, int32_t most,
                                  bool near_miss)
{
    const inki_share_problem *problem = search->problem;
    for (int32_t n = 0; n < problem->count; n++) {
        inki_demand *demand = &problem->demands[n];
        demand->weight = near_miss ? demand->areas : demand->size;
    }
    search->effort =
        INKI_MIN(SHARE_EFFORT, (int64_t)SHARE_EFFORT_A_PAIR * problem->count * problem->count);
    sharing.count = INKI_MIN(sharing.count, most);
    int64_t weight = share_survey(search, &sharing);
    inki_sharing best = sharing;
    while (weight && search->effort > 0) {
        inki_sharing tried = sharing;
        for (int32_t n = inki_pack_random(&search->seed, 3); n >= 0 && tried.count; n--) {
            share_drop_one(search, &tried);
        }
        share_survey(search, &tried);
        share_grow(search, &tried, most, true);
        sharing = share_survey(search, &tried) <= weight ? tried : sharing;
        best = tried.missed < best.missed ? tried : best;
        weight = share_survey(search, &sharing);
        for (int32_t n = 0; n < search->unserved_count && !near_miss; n++, weight++) {
            problem->demands[problem->unserved[n]].weight++;
        }
    }
    return best;
}

/* Gives the first demand from `next` on that is not yet served to each sub-palette in turn. */
static bool share_branch(share_search *search, inki_sharing *sharing, int32_t next)
{
    const inki_share_problem *problem = search->problem;
    while (next < problem->count && share_serves(sharing, &problem->demands[next])) {
        next++;
        search->effort--;
    }
    if (next == problem->count) {
        return true;
    }
    /* Sub-palettes that are still empty are all alike, so one of them stands for the rest. */
    int32_t count = sharing->count;
    for (int32_t n = 0; n <= count && n < problem->most && search->effort-- > 0; n++) {
        inki_color_set *set = &sharing->subpalettes[n];
        inki_color_set before = n < count ? *set : problem->backdrop;
        *set = before;
        share_join(set, &problem->demands[next].colors);
        sharing->count = INKI_MAX(count, n + 1);
        if (inki_set_size(set) <= search->limit && share_branch(search, sharing, next + 1)) {
            return true;
        }
        *set = before;
    }
    sharing->count = count;
    return false;
}

static share_search share_begin(const inki_share_problem *problem)
{
    return (share_search){.problem = problem,
                          .limit = problem->capacity + inki_set_size(&problem->backdrop)};
}

bool inki_share_exactly(inki_sharing *sharing, const inki_share_problem *problem)
{
    /* Each branch adds a colour, so the NES's search is never more than twelve deep. */
    share_search search = share_begin(problem);
    search.effort = problem->most * problem->capacity <= 12 ? INT64_MAX : SHARE_EXACT_STEPS;
    *sharing = (inki_sharing){0};
    return share_branch(&search, sharing, 0);
}

/* No fewer sub-palettes have room for all the colours. */
static int32_t share_lower_bound(const inki_share_problem *problem)
{
    inki_color_set all = {{0}};
    for (int32_t n = 0; n < problem->count; n++) {
        share_join(&all, &problem->demands[n].colors);
    }
    return inki_parts_in(inki_set_lacks(&problem->backdrop, &all), problem->capacity);
}

inki_sharing inki_share(const inki_share_problem *problem)
{
    share_search search = share_begin(problem);
    int32_t fewest = INKI_MAX(share_lower_bound(problem), 1);
    inki_sharing best = {0};
    share_survey(&search, &best);
    share_grow(&search, &best, problem->most, false);
    share_survey(&search, &best);
    if (best.missed && fewest <= problem->most) {
        inki_sharing exact;
        best = share_improve(&search, best, problem->most, false);
        best = best.missed && inki_share_exactly(&exact, problem) ? exact : best;
    }
    if (best.missed) {
        return share_improve(&search, best, problem->most, true);
    }
    while (best.count > fewest) {
        inki_sharing fewer = share_improve(&search, best, best.count - 1, false);
        if (fewer.missed) {
            break;
        }
        best = fewer;
    }
    return best;
}
