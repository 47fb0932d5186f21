/* Two of the Spectrum's colours seldom mix to what is wanted, so the errors are far too large for
 * the field's linear measure to rank the pairs. Instead the look of every pair at every density of
 * ink is worked out in full, and each part of a cell is matched against those. */
#include "convert/zx_cells.h"

#include "base/color.h"

enum { ZX_BANDS = INKI_ZX_ROWS / 2, ZX_DENSITIES = 3 * INKI_SHORTLIST };

/* A pair of colours dithered over a wide area, from all paper to all ink. */
typedef struct zx_ramp {
    float oklab[3][ZX_DENSITIES]; /* the mean, after a blur of a pixel */
    float ripple[ZX_DENSITIES];   /* the variance that the blur leaves */
    float hue[2][ZX_DENSITIES];
} zx_ramp;

typedef struct zx_search {
    inki_field *field;
    bool dithered;
    float densities[ZX_DENSITIES];
    inki_shortlist pairs[INKI_ZX_PAIRS];
    zx_ramp ramps[INKI_ZX_PAIRS];
    inki_zx_costs costs;
    uint8_t chosen[INKI_ZX_CELLS];
} zx_search;

/* Chroma, levelled off so that it is at most 1 long: the hue, where there is one. */
INKI_INLINE inki_vec hue_of(inki_vec oklab)
{
    inki_vec chroma = inki_vec_of(oklab.lane[1], oklab.lane[2], 0);
    float knee = 0.08F * (oklab.lane[0] + 0.1F);
    return inki_vec_scale(chroma, 1 / sqrtf(inki_vec_dot(chroma, chroma) + knee * knee));
}

/* The eye forgives too much of the right hue sooner than Oklab does. That goes most of all for
 * vivid colours, and for blue: the Spectrum's is so strong that Oklab alone would rather have a sky
 * grey or teal. */
INKI_INLINE float hue_weight_for(inki_vec oklab, inki_vec hue)
{
    float blueness = INKI_MAX(-hue.lane[1], 0);
    float vividness = oklab.lane[1] * oklab.lane[1] + oklab.lane[2] * oklab.lane[2];
    return 0.005F * (1 + 8 * blueness + 150 * vividness);
}

INKI_INLINE inki_vec light_of_mix(const inki_swatches *swatches, const inki_shortlist *pair,
                                  float ink)
{
    return inki_vec_step(inki_vec_scale(swatches->lms[pair->index[0]], 1 - ink),
                         swatches->lms[pair->index[1]], ink);
}

/* Blurred dots are stood for by two levels with the right mean and variance: the peaks, and the
 * ground between them. Lone dots have the variance of the blur itself, 1 / 4 pi each; once they
 * overlap, a good dither holds it steady. */
static void fill_ramp_entry(zx_ramp *ramp, int at, float density, const inki_swatches *swatches,
                            const inki_shortlist *pair)
{
    float dots = INKI_MAX(INKI_MIN(density, 1 - density), 1e-6F);
    float apart = INKI_MIN(dots, 0.04F);
    float variance = apart * (0.0796F - apart);
    float roughness = sqrtf(variance) / dots;
    float ground = dots / (1 + roughness + roughness * roughness);
    float peak = dots + variance / (dots - ground);
    float peak_share = (dots - ground) / (peak - ground);
    bool inky = density > 0.5F;
    inki_vec low = inki_oklab_of_lms(light_of_mix(swatches, pair, inky ? 1 - ground : ground));
    inki_vec high = inki_oklab_of_lms(light_of_mix(swatches, pair, inky ? 1 - peak : peak));
    inki_vec mean = inki_vec_step(low, inki_vec_sub(high, low), peak_share);
    inki_vec hue = hue_of(mean);
    for (int axis = 0; axis < 3; axis++) {
        ramp->oklab[axis][at] = mean.lane[axis];
    }
    ramp->ripple[at] = peak_share * (1 - peak_share) * inki_vec_distance2(low, high);
    ramp->hue[0][at] = hue.lane[0];
    ramp->hue[1][at] = hue.lane[1];
}

static float pair_clash(const inki_vec *oklab, const uint8_t *first, const uint8_t *second)
{
    float ways[2] = {0, 0};
    for (int crossed = 0; crossed < 2; crossed++) {
        for (int side = 0; side < 2; side++) {
            ways[crossed] +=
                sqrtf(inki_vec_distance2(oklab[first[side]], oklab[second[side ^ crossed]]));
        }
    }
    return INKI_MIN(ways[0], ways[1]);
}

static void list_pairs(zx_search *search, const inki_swatches *swatches)
{
    int count = 0;
    for (int bright = 0; bright <= INK_ZX_BRIGHT; bright += INK_ZX_BRIGHT) {
        for (int ink = 1; ink < 8; ink++) {
            for (int paper = 0; paper < ink; paper++) {
                uint8_t both[2] = {(uint8_t)(paper | bright), (uint8_t)(ink | bright)};
                inki_shortlist_fill(&search->pairs[count++], swatches, both, 2);
            }
        }
    }
    /* Ink is the lighter colour, and the eye tells dark shades apart best. */
    for (int at = 0; at < ZX_DENSITIES; at++) {
        float even = (float)at / (ZX_DENSITIES - 1);
        search->densities[at] = search->dithered ? even * even : (float)(at > 0);
    }
    for (int pair = 0; pair < INKI_ZX_PAIRS; pair++) {
        for (int at = 0; at < ZX_DENSITIES; at++) {
            fill_ramp_entry(&search->ramps[pair], at, search->densities[at], swatches,
                            &search->pairs[pair]);
        }
        for (int other = 0; other < INKI_ZX_PAIRS; other++) {
            search->costs.clash[pair][other] =
                pair_clash(swatches->oklab, search->pairs[pair].index, search->pairs[other].index);
        }
    }
}

/* Chroma counts extra: blue and yellow can mix to grey, but black and white look better at it. */
INKI_INLINE float dot_contrast(inki_vec dot, inki_vec wanted)
{
    return sqrtf(inki_vec_dot(inki_vec_square(inki_vec_sub(dot, wanted)), inki_vec_of(1, 3, 3)));
}

typedef struct ramp_match {
    float density, cost;
} ramp_match;

/* The density at which a pair comes nearest to a colour. */
INKI_INLINE ramp_match match_ramp(const zx_search *search, int pair, inki_vec oklab, inki_vec hue,
                                  float hue_weight)
{
    const zx_ramp *ramp = &search->ramps[pair];
    const inki_vec *colors = search->field->draft.swatches->oklab;
    float costs[ZX_DENSITIES];
#pragma GCC unroll 1
    for (int at = 0; at < ZX_DENSITIES; at++) {
        float l = ramp->oklab[0][at] - oklab.lane[0];
        float a = ramp->oklab[1][at] - oklab.lane[1];
        float b = ramp->oklab[2][at] - oklab.lane[2];
        float u = ramp->hue[0][at] - hue.lane[0];
        float v = ramp->hue[1][at] - hue.lane[1];
        costs[at] = l * l + a * a + b * b + hue_weight * (u * u + v * v) + ramp->ripple[at];
    }
    int best = 0;
    for (int first = 0; first < ZX_DENSITIES; first += INKI_SHORTLIST) {
        int at = first + inki_cheapest(costs + first);
        best = costs[at] < costs[best] ? at : best;
    }
    const float grain_weight = 0.06F;
    float density = search->densities[best];
    const uint8_t *index = search->pairs[pair].index;
    float grain = (1 - density) * dot_contrast(colors[index[0]], oklab) +
                  density * dot_contrast(colors[index[1]], oklab);
    return (ramp_match){density, sqrtf(costs[best]) + grain_weight * grain};
}

INKI_INLINE bool shows_cell_exactly(const inki_draft *draft, const inki_shortlist *pair,
                                    int32_t cell)
{
    uint32_t paper = inki_rgb_of(draft->swatches->colors[pair->index[0]]);
    uint32_t ink = inki_rgb_of(draft->swatches->colors[pair->index[1]]);
    for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
        uint32_t rgb = inki_rgb_of(draft->picture.pixels[inki_cell_at(cell, pixel)]);
        if (rgb != paper && rgb != ink) {
            return false;
        }
    }
    return true;
}

/* A cell that some pair shows exactly is legal art, and no neighbour can talk it out of that. */
INKI_INLINE void favor_exact_pairs(zx_search *search, int32_t cell)
{
    bool exact[INKI_ZX_PAIRS];
    bool any = false;
    for (int pair = 0; pair < INKI_ZX_PAIRS; pair++) {
        exact[pair] = shows_cell_exactly(&search->field->draft, &search->pairs[pair], cell);
        any = any || exact[pair];
    }
    for (int pair = 0; pair < INKI_ZX_PAIRS && any; pair++) {
        search->costs.own[cell][pair] = exact[pair] ? 0 : 1000;
    }
}

/* A dithered cell is judged in blocks of 2x2, which is about what the blur resolves. */
INKI_INLINE void price_cell(zx_search *search, int32_t cell)
{
    int side = search->dithered ? 2 : 1;
    int across = INKI_CELL_SIDE / side;
    float share = 1 / (float)(across * across);
    for (int block = 0; block < across * across; block++) {
        int corner = (block / across * INKI_CELL_SIDE + block % across) * side;
        inki_vec light = inki_vec_all(0);
        for (int n = 0; n < side * side; n++) {
            size_t at = inki_cell_at(cell, corner + n / side * INKI_CELL_SIDE + n % side);
            light = inki_vec_step(light, search->field->goals[at].lms, 1 / (float)(side * side));
        }
        inki_vec oklab = inki_oklab_of_lms(light);
        inki_vec hue = hue_of(oklab);
        search->costs.looks[cell] = inki_vec_step(search->costs.looks[cell], oklab, share);
        for (int pair = 0; pair < INKI_ZX_PAIRS; pair++) {
            search->costs.own[cell][pair] +=
                match_ramp(search, pair, oklab, hue, hue_weight_for(oklab, hue)).cost * share;
        }
    }
    favor_exact_pairs(search, cell);
}

INKI_INLINE void price_band(zx_search *search, int32_t band)
{
    for (int32_t n = 0; n < INKI_CELLS_A_BAND; n++) {
        price_cell(search, band * INKI_CELLS_A_BAND + n);
    }
}
INKI_TASK(price_task, price_band);

/* Each pixel's goal moves nearly to what its pair can mix. Otherwise the search would make up for a
 * cell's wrong hue in the edges of its neighbours, and so outline it. */
INKI_INLINE void relax_to_densities(zx_search *search, int32_t band)
{
    inki_field *field = search->field;
    for (int32_t cell = band * INKI_CELLS_A_BAND; cell < (band + 1) * INKI_CELLS_A_BAND; cell++) {
        int pair = search->chosen[cell];
        for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
            inki_goal *goal = &field->goals[inki_cell_at(cell, pixel)];
            float density = match_ramp(search, pair, goal->oklab, inki_vec_all(0), 0).density;
            inki_vec mix = light_of_mix(field->draft.swatches, &search->pairs[pair], density);
            goal->lms = inki_vec_step(goal->lms, inki_vec_sub(mix, goal->lms), 0.9F);
        }
    }
}
INKI_TASK(zx_relax_task, relax_to_densities);

bool inki_zx_choose(inki_job *job, inki_draft *draft)
{
    enum { PASSES = 24 };
    inki_weights weights = {.fine = inki_vec_of(1, 1, 1),
                            .broad = inki_vec_of(0.3F, 0, 0),
                            .grain = inki_vec_of(0.09F, 0.02F, 0.02F)};
    zx_search *search = inki_job_take(job, 1, sizeof *search);
    inki_field *field = inki_field_create(job, weights, INK_ZX_WIDTH, INK_ZX_HEIGHT);
    if (!search || !field) {
        return false;
    }
    search->field = field;
    search->dithered = job->options.dither != INK_DITHER_NONE;
    list_pairs(search, draft->swatches);
    draft->sets = search->pairs;
    draft->cell_sets = search->chosen;
    inki_field_aim(job, field, draft, 0, INK_ZX_HEIGHT);
    inki_job_run(job, price_task, search, ZX_BANDS);
    inki_zx_settle(job, &search->costs, search->chosen);
    inki_job_stage(job, 0.4F);
    inki_dither(job, draft, job->options.dither);
    if (job->options.dither == INK_DITHER_BEST) {
        inki_job_stage(job, 1);
        inki_job_run(job, zx_relax_task, search, ZX_BANDS);
        inki_field_measure(job, field);
        for (int pass = 0; pass < PASSES && inki_job_report(job, pass, PASSES); pass++) {
            inki_field_sweep(job, field, 0, ZX_BANDS, inki_cooling(pass, PASSES), (uint32_t)pass);
        }
    }
    return inki_job_ok(job);
}
