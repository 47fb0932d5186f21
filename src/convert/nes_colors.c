/* The backdrop, the sub-palettes and the attributes, by local search on an estimate of the cost.
 * The picture is reduced to a few typical colours, and each area to how much it has of each. */
#include "convert/console.h"
#include "convert/histogram.h"
#include "convert/mixing.h"
#include "machines/nes/ppu.h"

enum {
    TYPICAL_BATCHES = 2,
    TYPICAL_COLORS = TYPICAL_BATCHES * INKI_BATCH,
    AREA_SIDE = 16,
    SAMPLE_AREAS = 240, /* a screen. A larger picture is judged by this many, from all over it */
    COLOR_CHAINS = 8,
    COLOR_KICKS = 6
};

/* Four sub-palettes, and what each would cost in each area. */
typedef struct color_scheme {
    uint8_t numbers[4][4];
    float costs[4][SAMPLE_AREAS];
    float total;
} color_scheme;

typedef struct color_search {
    uint8_t usable[INKI_NES_COLORS];
    int32_t usable_count;
    inki_ingredient ingredients[INKI_NES_COLORS][TYPICAL_BATCHES];
    float amounts[TYPICAL_COLORS][SAMPLE_AREAS];
    struct color_area {
        float amounts[TYPICAL_COLORS];
        float costs[4];
        int subpalette;
    } * areas; /* all of them */
    int32_t area_columns, area_count;
    color_scheme chains[COLOR_CHAINS]; /* searches that run side by side, from different starts */
    int32_t round;
} color_search;

static void list_ingredients(color_search *search, const inki_swatches *typical,
                             const inki_swatches *master, inki_weights weights)
{
    const float ripple = 0.04F; /* twice that of a free dither, since tiles will be shared */
    for (int32_t group = 0; group < master->group_count; group++) {
        for (int32_t n = 0; n < master->groups[group].count; n++) {
            search->usable[search->usable_count++] = master->groups[group].index[n];
        }
    }
    for (int32_t n = 0; n < typical->count; n++) {
        inki_goal goal = {typical->lms[n], typical->oklab[n], inki_slope_at(typical->lms[n])};
        for (int number = 0; number < INKI_NES_COLORS; number++) {
            inki_ingredient_set(&search->ingredients[number][n / INKI_BATCH], n % INKI_BATCH, &goal,
                                master, number, weights, ripple);
        }
    }
}

static bool summarize_picture(inki_job *job, color_search *search, inki_picture picture,
                              const inki_swatches *master, inki_weights weights)
{
    inki_histogram histogram;
    inki_draft draft;
    bool exact[INK_MAX_COLORS];
    search->area_columns = inki_parts_in(picture.width, AREA_SIDE);
    search->area_count = search->area_columns * inki_parts_in(picture.height, AREA_SIDE);
    search->areas = inki_job_take(job, (size_t)search->area_count, sizeof *search->areas);
    inki_swatches *typical = inki_job_take(job, 1, sizeof *typical);
    if (!typical || !search->areas || !inki_draft_begin(job, &draft, picture, typical) ||
        !inki_histogram_begin(job, &histogram, (int32_t)inki_picture_area(picture))) {
        return false;
    }
    for (size_t at = 0; at < inki_picture_area(picture); at++) {
        inki_histogram_add(&histogram, picture.pixels[at]);
    }
    if (!inki_cluster(job, typical, TYPICAL_COLORS, &histogram, exact)) {
        return false;
    }
    inki_dither_nearest(job, &draft);
    for (int32_t y = 0; y < picture.height; y++) {
        for (int32_t x = 0; x < picture.width; x++) {
            uint8_t index = draft.indices[inki_draft_at(&draft, x, y)];
            search->areas[y / AREA_SIDE * search->area_columns + x / AREA_SIDE].amounts[index]++;
        }
    }
    int32_t samples = INKI_MIN(search->area_count, SAMPLE_AREAS);
    for (int32_t n = 0; n < samples * TYPICAL_COLORS; n++) {
        search->amounts[n / samples][n % samples] =
            search->areas[n % samples * search->area_count / samples].amounts[n / samples];
    }
    list_ingredients(search, typical, master, weights);
    return true;
}

INKI_INLINE void mix_subpalette(inki_mixture *mixture, const color_search *search,
                                const uint8_t numbers[4], int batch)
{
    const inki_ingredient *parts[4];
    for (int n = 0; n < 4; n++) {
        parts[n] = &search->ingredients[numbers[n]][batch];
    }
    inki_mix_ingredients(mixture, parts, 4);
}

INKI_INLINE void price_subpalette(const color_search *search, color_scheme *scheme, int which)
{
    float costs[SAMPLE_AREAS] = {0};
    for (int batch = 0; batch < TYPICAL_BATCHES; batch++) {
        inki_mixture mixture;
        mix_subpalette(&mixture, search, scheme->numbers[which], batch);
        for (int n = 0; n < INKI_BATCH; n++) {
            const float *amounts = search->amounts[batch * INKI_BATCH + n];
            for (int area = 0; area < SAMPLE_AREAS; area++) {
                costs[area] += amounts[area] * mixture.cost[n];
            }
        }
    }
    memcpy(scheme->costs[which], costs, sizeof costs);
}

INKI_INLINE float least_area_cost(const color_scheme *scheme, int area)
{
    return INKI_MIN(INKI_MIN(scheme->costs[0][area], scheme->costs[1][area]),
                    INKI_MIN(scheme->costs[2][area], scheme->costs[3][area]));
}

/* Changes one colour: slot 0 is the backdrop, whichever the sub-palette. */
INKI_INLINE void recolor_scheme(const color_search *search, color_scheme *scheme, int which,
                                int slot, uint8_t number)
{
    for (int n = 0; n < 4; n++) {
        if (n == which || slot == 0) {
            scheme->numbers[n][slot] = number;
            price_subpalette(search, scheme, n);
        }
    }
    scheme->total = 0;
    for (int area = 0; area < SAMPLE_AREAS; area++) {
        scheme->total += least_area_cost(scheme, area);
    }
}

/* Tries every colour in one slot, for the whole picture or, if `area` is not -1, for that alone. */
INKI_INLINE bool improve_slot(const color_search *search, color_scheme *scheme, int which, int slot,
                              int area)
{
    color_scheme trial = *scheme;
    bool improved = false;
    for (int32_t n = 0; n < search->usable_count; n++) {
        recolor_scheme(search, &trial, which, slot, search->usable[n]);
        if (area < 0 ? trial.total < scheme->total
                     : trial.costs[which][area] < scheme->costs[which][area]) {
            *scheme = trial;
            improved = true;
        }
    }
    return improved;
}

/* Draws an area, with odds in proportion to how badly it is served. */
INKI_INLINE int pick_needy_area(const color_scheme *scheme, uint64_t random)
{
    float left = scheme->total * (float)(random & 0xFFFF) / 0x10000;
    int area = 0;
    for (; area < SAMPLE_AREAS - 1 && left >= least_area_cost(scheme, area); area++) {
        left -= least_area_cost(scheme, area);
    }
    return area;
}

/* Starts one sub-palette again, as the best for one area. */
INKI_INLINE void restart_subpalette(const color_search *search, color_scheme *scheme, int which,
                                    uint64_t random)
{
    int area = pick_needy_area(scheme, random);
    for (int n = 0; n < 3; n++) {
        improve_slot(search, scheme, which, 1 + n, area);
    }
}

/* Goes round the thirteen colours until none can be bettered. */
INKI_INLINE void descend_scheme(const color_search *search, color_scheme *scheme)
{
    for (int step = 0, idle = 0; step < 13 * 6 && idle < 13; step++) {
        int turn = step % 13;
        bool improved =
            improve_slot(search, scheme, turn / 3 % 4, turn == 12 ? 0 : turn % 3 + 1, -1);
        idle = improved ? 1 : idle + 1;
    }
}

/* Kicks a chain's scheme out of its local minimum, and keeps where it lands if that is better. */
INKI_INLINE void advance_chain(color_search *search, int32_t chain)
{
    color_scheme *kept = &search->chains[chain];
    color_scheme scheme = *kept;
    uint64_t random = inki_scramble((uint64_t)(search->round * COLOR_CHAINS + chain) + 1);
    bool first = search->round == 0;
    if (first) {
        memset(scheme.numbers, search->usable[random % (uint64_t)search->usable_count],
               sizeof scheme.numbers);
        recolor_scheme(search, &scheme, 0, 0, scheme.numbers[0][0]);
        improve_slot(search, &scheme, 0, 0, pick_needy_area(&scheme, random >> 32));
    }
    for (int which = 0; which < 4; which++) {
        if (first || which == search->round % 4) {
            random = inki_scramble(random);
            restart_subpalette(search, &scheme, which, random);
        }
    }
    descend_scheme(search, &scheme);
    if (first || scheme.total < kept->total) {
        *kept = scheme;
    }
}
INKI_TASK(chain_task, advance_chain);

/* What each sub-palette costs for each typical colour, and how differently two of them show it. */
typedef struct seam_table {
    float costs[4][TYPICAL_COLORS];
    float gaps[4][4][TYPICAL_COLORS];
} seam_table;

static void measure_seams(seam_table *seams, const color_search *search, const color_scheme *scheme)
{
    const float change_of_texture = 0.0002F; /* it shows even where the mixed colour is the same */
    inki_mixture mixtures[4];
    for (int n = 0; n < TYPICAL_COLORS; n++) {
        int lane = n % INKI_BATCH;
        for (int which = 0; which < 4 && lane == 0; which++) {
            mix_subpalette(&mixtures[which], search, scheme->numbers[which], n / INKI_BATCH);
        }
        for (int pair = 0; pair < 16; pair++) {
            seams->costs[pair % 4][n] = mixtures[pair % 4].cost[lane];
            float gap = 0;
            for (int axis = 0; axis < 3; axis++) {
                float step =
                    mixtures[pair / 4].error[axis][lane] - mixtures[pair % 4].error[axis][lane];
                gap += step * step;
            }
            seams->gaps[pair / 4][pair % 4][n] =
                gap + (pair / 4 != pair % 4 ? change_of_texture : 0);
        }
    }
}

/* A colour that runs on into the next area should not change its look at the border. */
static float area_seam_cost(const color_search *search, const seam_table *seams, int area,
                            int which)
{
    int columns = search->area_columns;
    int others[4] = {area % columns > 0 ? area - 1 : -1,
                     area % columns < columns - 1 ? area + 1 : -1, area - columns, area + columns};
    float cost = 0;
    for (int side = 0; side < 4; side++) {
        if (others[side] >= 0 && others[side] < search->area_count) {
            const struct color_area *other = &search->areas[others[side]];
            for (int n = 0; n < TYPICAL_COLORS; n++) {
                float shared = INKI_MIN(search->areas[area].amounts[n], other->amounts[n]);
                cost += shared * seams->gaps[which][other->subpalette][n];
            }
        }
    }
    return cost / 2;
}

/* Gives the cost of the area, with half of each seam: those are met from both of their sides. */
static float choose_attribute(const color_search *search, const seam_table *seams, int area,
                              bool first)
{
    struct color_area *own = &search->areas[area];
    float least = INFINITY;
    for (int which = 0; which < 4; which++) {
        own->costs[which] = first ? 0 : own->costs[which];
        for (int n = 0; n < TYPICAL_COLORS && first; n++) {
            own->costs[which] += own->amounts[n] * seams->costs[which][n];
        }
        least = INKI_MIN(least, own->costs[which]);
    }
    /* An area that one sub-palette shows exactly keeps to it. */
    bool seamless = first || least < 1e-6F;
    inki_finalists best = {.most = 1};
    for (int which = 0; which < 4; which++) {
        float seam = seamless ? 0 : area_seam_cost(search, seams, area, which);
        inki_finalists_offer(&best, which, own->costs[which] + seam);
    }
    own->subpalette = best.ids[0];
    return (own->costs[own->subpalette] + best.costs[0]) / 2;
}

/* Gives the cost of the result, seams included. */
static float choose_attributes(const color_search *search, const color_scheme *scheme)
{
    seam_table seams;
    measure_seams(&seams, search, scheme);
    float total = 0;
    for (int round = 0; round < 5; round++) {
        total = 0;
        for (int area = 0; area < search->area_count; area++) {
            total += choose_attribute(search, &seams, area, round == 0);
        }
    }
    return total;
}

static void adopt_scheme(const inki_job *job, inki_console_draft *target,
                         const color_search *search, const color_scheme *scheme,
                         const inki_swatches *master)
{
    target->subpalette_count = 4;
    for (int which = 0; which < 4; which++) {
        const uint8_t *numbers = scheme->numbers[which];
        inki_finalists order = {.most = 4};
        for (int slot = 0; slot < 4; slot++) {
            inki_finalists_offer(&order, numbers[slot],
                                 slot ? master->oklab[numbers[slot]].lane[0] : -1);
        }
        for (int slot = 0; slot < 4; slot++) {
            inki_swatches_set(&target->swatches, &job->gamma, 4 * which + slot,
                              master->colors[order.ids[slot]], true);
        }
    }
    int32_t columns = inki_cell_columns(&target->draft);
    for (int32_t cell = 0; cell < inki_cell_count(&target->draft); cell++) {
        int32_t area = cell / columns / 2 * search->area_columns + cell % columns / 2;
        target->subpalettes[cell] = (uint8_t)search->areas[area].subpalette;
    }
}

bool inki_choose_nes_subpalettes(inki_job *job, inki_console_draft *target,
                                 const inki_swatches *master)
{
    const inki_allocation *mark = job->allocations;
    color_search *search = inki_job_take(job, 1, sizeof *search);
    inki_job_stage(job, 0.02F);
    if (!search ||
        !summarize_picture(job, search, target->draft.picture, master, target->weights)) {
        return false;
    }
    int rounds = job->options.dither == INK_DITHER_BEST ? COLOR_KICKS : 1;
    inki_job_stage(job, 0.3F);
    for (; search->round < rounds && inki_job_report(job, search->round, rounds); search->round++) {
        inki_job_run(job, chain_task, search, COLOR_CHAINS);
    }
    const color_scheme *best = search->chains;
    float least = INFINITY;
    for (int chain = 0; chain < COLOR_CHAINS; chain++) {
        float cost = choose_attributes(search, &search->chains[chain]);
        best = cost < least ? &search->chains[chain] : best;
        least = INKI_MIN(cost, least);
    }
    choose_attributes(search, best);
    adopt_scheme(job, target, search, best, master);
    inki_job_rewind(job, mark);
    return inki_job_ok(job);
}
