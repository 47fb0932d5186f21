/* Two of the Spectrum's colours seldom mix to what is wanted, so the errors are far too large for
 * the field's linear measure to rank the pairs. Instead the look of every pair at every density of
 * ink is worked out in full, and each part of a cell is matched against those. */
#include "convert/zx_cells.h"

enum { ZX_BANDS = INK_ZX_HEIGHT / INKI_BAND, ZX_DENSITIES = 3 * INKI_SHORTLIST };

/* A pair of colours dithered over a wide area, from all paper to all ink. */
typedef struct zx_ramp {
    float density[ZX_DENSITIES];
    float oklab[3][ZX_DENSITIES]; /* the mean, after a blur of a pixel */
    float ripple[ZX_DENSITIES];   /* the variance that the blur leaves */
    float hue[2][ZX_DENSITIES];
    float opposition; /* 0 for hues that are near, and up to 1.3 */
} zx_ramp;

/* What matters in the choice of a pair, beside the distance of its mix in Oklab. */
typedef struct pair_weights {
    float lightness; /* in that distance */
    float hue;
    float grain;      /* the contrast of its dots */
    float opposition; /* of its two hues, as in red and green */
    float seam;       /* a clash with the next cell */
    float change;     /* the part of a clash that any change of pair has */
    float shading;    /* how far a step in lightness alone excuses a clash */
} pair_weights;

static const pair_weights faithful_pairs = {
    .lightness = 1, .hue = 0.005F, .grain = 0.06F, .seam = 0.035F, .shading = 1};

/* Features, the right hue, and one pair across a smooth area matter more than the nearest mix. */
static const pair_weights vivid_pairs = {.lightness = 6,
                                         .hue = 0.04F,
                                         .grain = 0.06F,
                                         .opposition = 0.1F,
                                         .seam = 0.08F,
                                         .change = 0.3F,
                                         .shading = 0.3F};

typedef struct zx_search {
    inki_field *field;
    bool dithered;
    pair_weights weights;
    int32_t pair_count;
    inki_shortlist pairs[INKI_ULAPLUS_PAIRS];
    zx_ramp ramps[INKI_ULAPLUS_PAIRS];
    inki_zx_costs costs;
} zx_search;

/* Dots on black are dark but pure, so the knee falls with the lightness. */
INKI_INLINE inki_vec hue_of_mix(inki_vec oklab)
{
    return inki_hue_of(oklab, 0.08F * (oklab.lane[0] + 0.1F));
}

/* The eye forgives too much of the right hue sooner than Oklab does. That goes most of all for
 * vivid colours, and for blue: the Spectrum's is so strong that Oklab alone would rather have a sky
 * grey or teal. */
INKI_INLINE float hue_weight_for(inki_vec oklab, inki_vec hue)
{
    float blueness = INKI_MAX(-hue.lane[1], 0);
    float vividness = oklab.lane[1] * oklab.lane[1] + oklab.lane[2] * oklab.lane[2];
    return (1 + 8 * blueness + 150 * vividness);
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
    inki_vec hue = hue_of_mix(mean);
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

/* A colour that is not allowed gives way to the other of its pair, or to one that is. */
static void add_pair(zx_search *search, const inki_swatches *swatches, int paper, int ink)
{
    uint8_t both[2] = {(uint8_t)paper, (uint8_t)ink};
    for (int side = 0; side < 2; side++) {
        uint8_t other = swatches->usable[both[!side]] ? both[!side] : swatches->groups[0].index[0];
        both[side] = swatches->usable[both[side]] ? both[side] : other;
    }
    zx_ramp *ramp = &search->ramps[search->pair_count];
    inki_shortlist *pair = &search->pairs[search->pair_count++];
    inki_shortlist_fill(pair, swatches, both, 2);
    float agreement =
        inki_vec_dot(hue_of_mix(swatches->oklab[both[0]]), hue_of_mix(swatches->oklab[both[1]]));
    ramp->opposition = INKI_MAX(-agreement, 0) + (agreement < -0.1F ? 0.3F : 0);
    /* The steps are finest near the darker colour, since the eye tells dark shades apart best. */
    bool light_ink = swatches->oklab[both[1]].lane[0] >= swatches->oklab[both[0]].lane[0];
    for (int at = 0; at < ZX_DENSITIES; at++) {
        float even = (float)at / (ZX_DENSITIES - 1);
        ramp->density[at] = light_ink ? even * even : 1 - even * even;
        fill_ramp_entry(ramp, at, ramp->density[at], swatches, pair);
    }
}

static void list_pairs(zx_search *search, const inki_swatches *swatches, bool ulaplus)
{
    for (unsigned attribute = 0; ulaplus && attribute < INKI_ULAPLUS_PAIRS; attribute++) {
        add_pair(search, swatches, inki_zx_paper(attribute, true), inki_zx_ink(attribute, true));
    }
    for (int ink = 0; !ulaplus && ink < 16; ink++) {
        for (int paper = ink & INK_ZX_BRIGHT; paper < ink; paper++) {
            add_pair(search, swatches, paper, ink);
        }
    }
    for (int pair = 0; pair < INKI_ZX_PAIRS; pair++) {
        for (int other = 0; other < INKI_ZX_PAIRS; other++) {
            search->costs.clash[pair][other] =
                pair_clash(swatches->oklab, search->pairs[pair].index, search->pairs[other].index) +
                (pair != other ? search->weights.change : 0);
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
        costs[at] = search->weights.lightness * l * l + a * a + b * b +
                    hue_weight * (u * u + v * v) + ramp->ripple[at];
    }
    int best = 0;
    for (int first = 0; first < ZX_DENSITIES; first += INKI_SHORTLIST) {
        int at = first + inki_cheapest(costs + first);
        best = costs[at] < costs[best] ? at : best;
    }
    float density = ramp->density[best];
    const uint8_t *index = search->pairs[pair].index;
    float grain = (1 - density) * dot_contrast(colors[index[0]], oklab) +
                  density * dot_contrast(colors[index[1]], oklab);
    return (ramp_match){density, sqrtf(costs[best]) + search->weights.grain * grain +
                                     search->weights.opposition * ramp->opposition};
}

INKI_INLINE bool shows_cell_exactly(const inki_draft *draft, const inki_shortlist *pair,
                                    int32_t cell)
{
    uint32_t paper = inki_rgb_of(draft->swatches->colors[pair->index[0]]);
    uint32_t ink = inki_rgb_of(draft->swatches->colors[pair->index[1]]);
    for (int pixel = 0; pixel < inki_zx_cell_area(draft); pixel++) {
        uint32_t rgb = inki_rgb_of(draft->picture.pixels[inki_zx_cell_at(draft, cell, pixel)]);
        if (rgb != paper && rgb != ink) {
            return false;
        }
    }
    return true;
}

/* A cell that some pair shows exactly is legal art, and no neighbour may change that. */
INKI_INLINE void favor_exact_pairs(const zx_search *search, int32_t cell, float *prices)
{
    bool exact[INKI_ULAPLUS_PAIRS];
    bool any = false;
    for (int pair = 0; pair < search->pair_count; pair++) {
        exact[pair] = shows_cell_exactly(&search->field->draft, &search->pairs[pair], cell);
        any = any || exact[pair];
    }
    for (int pair = 0; pair < search->pair_count && any; pair++) {
        prices[pair] = exact[pair] ? 0 : 1000;
    }
}

/* Adds what each pair would cost, for a part of a cell that looks like this. */
INKI_INLINE void price_color(const zx_search *search, inki_vec oklab, float share, float *prices)
{
    const inki_swatches *swatches = search->field->draft.swatches;
    inki_vec hue = hue_of_mix(oklab);
    float hue_weight = search->weights.hue * hue_weight_for(oklab, hue);
    float distances[INKI_ZX_ULAPLUS_BYTES];
    for (int32_t index = 0; !search->dithered && index < swatches->count; index++) {
        distances[index] = sqrtf(inki_hue_distance2(swatches, oklab, index));
    }
    for (int pair = 0; pair < search->pair_count; pair++) {
        const uint8_t *index = search->pairs[pair].index;
        prices[pair] +=
            share * (search->dithered ? match_ramp(search, pair, oklab, hue, hue_weight).cost
                                      : INKI_MIN(distances[index[0]], distances[index[1]]));
    }
}

/* A dithered cell is judged in blocks of 2x2, which is about what the blur resolves. */
INKI_INLINE void price_cell(zx_search *search, int32_t cell)
{
    const inki_draft *draft = &search->field->draft;
    int width = search->dithered ? 2 : 1;
    int height = draft->cell_height_log2 > 0 ? width : 1;
    float share = (float)(width * height) / (float)inki_zx_cell_area(draft);
    float prices[INKI_ULAPLUS_PAIRS] = {0};
    for (int corner = 0; corner < inki_zx_cell_area(draft); corner += width) {
        if (corner / 8 % height == 0) {
            inki_vec light = inki_vec_all(0);
            for (int n = 0; n < width * height; n++) {
                size_t at = inki_zx_cell_at(draft, cell, corner + n / width * 8 + n % width);
                light =
                    inki_vec_step(light, search->field->goals[at].lms, 1 / (float)(width * height));
            }
            inki_vec oklab = inki_oklab_of_lms(light);
            search->costs.means[cell] = inki_vec_step(
                search->costs.means[cell],
                inki_vec_mul(oklab, inki_vec_of(search->weights.shading, 1, 1)), share);
            price_color(search, oklab, share, prices);
        }
    }
    favor_exact_pairs(search, cell, prices);
    memcpy(search->costs.own[cell], prices, sizeof search->costs.own[cell]);
    for (int pair = 0; pair < search->pair_count; pair++) {
        draft->cell_sets[cell] =
            prices[pair] < prices[draft->cell_sets[cell]] ? (uint8_t)pair : draft->cell_sets[cell];
    }
}

INKI_INLINE void price_band(zx_search *search, int32_t band)
{
    int32_t count = search->costs.cell_count / ZX_BANDS;
    for (int32_t cell = band * count; cell < (band + 1) * count; cell++) {
        price_cell(search, cell);
    }
}
INKI_TASK(price_task, price_band);

/* Each pixel's goal moves nearly to what its pair can mix. Otherwise the search would make up for a
 * cell's wrong hue in the edges of its neighbours, and so outline it. */
INKI_INLINE void relax_to_densities(zx_search *search, int32_t band)
{
    inki_field *field = search->field;
    for (int32_t y = band * INKI_BAND; y < (band + 1) * INKI_BAND; y++) {
        for (int32_t x = 0; x < INK_ZX_WIDTH; x++) {
            const inki_shortlist *pair = inki_draft_choices(&field->draft, x, y);
            inki_goal *goal = &field->goals[inki_draft_at(&field->draft, x, y)];
            float density =
                match_ramp(search, (int)(pair - search->pairs), goal->oklab, inki_vec_all(0), 0)
                    .density;
            inki_vec mix = light_of_mix(field->draft.swatches, pair, density);
            goal->lms = inki_vec_step(goal->lms, inki_vec_sub(mix, goal->lms), 0.9F);
        }
    }
}
INKI_TASK(zx_relax_task, relax_to_densities);

static void take_nearer_colors(const inki_field *field)
{
    const inki_swatches *swatches = field->draft.swatches;
    for (int32_t y = 0; y < INK_ZX_HEIGHT; y++) {
        for (int32_t x = 0; x < INK_ZX_WIDTH; x++) {
            const uint8_t *pair = inki_draft_choices(&field->draft, x, y)->index;
            inki_vec wanted = inki_goal_at(field, x, y)->oklab;
            bool ink = inki_hue_distance2(swatches, wanted, pair[1]) <
                       inki_hue_distance2(swatches, wanted, pair[0]);
            field->draft.indices[inki_draft_at(&field->draft, x, y)] = pair[ink];
        }
    }
}

static void dither_pairs(inki_job *job, zx_search *search, inki_draft *draft)
{
    enum { PASSES = 24 };
    inki_job_stage(job, 0.4F);
    inki_dither(job, draft, job->options.dither);
    if (job->options.dither == INK_DITHER_BEST) {
        inki_job_stage(job, 1);
        inki_job_run(job, zx_relax_task, search, ZX_BANDS);
        inki_field_measure(job, search->field);
        for (int pass = 0; pass < PASSES && inki_job_report(job, pass, PASSES); pass++) {
            inki_field_sweep(job, search->field, 0, ZX_BANDS, inki_cooling(pass, PASSES),
                             (uint32_t)pass);
        }
    }
}

bool inki_zx_choose(inki_job *job, inki_draft *draft)
{
    inki_weights weights = {.fine = inki_vec_of(1, 1, 1),
                            .broad = inki_vec_of(0.3F, 0, 0),
                            .grain = inki_vec_of(0.09F, 0.02F, 0.02F)};
    size_t cells = (size_t)inki_zx_cell_count(draft);
    zx_search *search = inki_job_take(job, 1, sizeof *search);
    if (!search) {
        return false;
    }
    search->costs.cell_count = (int32_t)cells;
    search->costs.own = inki_job_take(job, cells, sizeof *search->costs.own);
    search->costs.means = inki_job_take(job, cells, sizeof *search->costs.means);
    draft->sets = search->pairs;
    draft->cell_sets = inki_job_take(job, cells, 1);
    search->field = inki_field_create(job, weights, INK_ZX_WIDTH, INK_ZX_HEIGHT);
    if (!search->field) {
        return false;
    }
    bool vivid = job->options.look == INK_LOOK_VIVID && !job->options.ulaplus;
    search->dithered = job->options.dither != INK_DITHER_NONE;
    search->weights = vivid ? vivid_pairs : faithful_pairs;
    search->costs.seam_weight = search->weights.seam;
    list_pairs(search, draft->swatches, job->options.ulaplus);
    inki_field_aim(job, search->field, draft, 0, INK_ZX_HEIGHT);
    inki_job_run(job, price_task, search, ZX_BANDS);
    /* ULAplus's pairs are near enough to the picture to meet without a clash. */
    if (!job->options.ulaplus && !inki_zx_settle(job, &search->costs, draft->cell_sets)) {
        return false;
    }
    if (search->dithered) {
        dither_pairs(job, search, draft);
    } else {
        take_nearer_colors(search->field);
    }
    return inki_job_ok(job);
}
