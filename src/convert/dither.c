#include "convert/draft.h"

#include "base/color.h"

bool inki_draft_begin(inki_job *job, inki_draft *draft, inki_picture picture,
                      const inki_swatches *swatches)
{
    *draft = (inki_draft){.picture = picture, .swatches = swatches, .cell_height_log2 = 3};
    draft->indices = inki_job_take(job, inki_picture_area(picture), 1);
    draft->pinned = inki_job_take(job, inki_picture_area(picture), sizeof(bool));
    return draft->pinned != NULL;
}

/* Some rows of a draft, and what diffusion carries from each row to the next. */
typedef struct dither_run {
    const inki_gamma *gamma;
    inki_draft *draft;
    int32_t first_band;
    inki_vec *errors; /* two rows, each with a spare place at both ends */
    float error_kept; /* from each step to the next */
    ink_dither_pattern pattern;
} dither_run;

INKI_INLINE void match_row(const dither_run *run, int32_t y)
{
    inki_draft *draft = run->draft;
    const inki_swatches *swatches = draft->swatches;
    uint8_t index = draft->sets ? 0 : swatches->groups[0].index[0];
    for (int32_t x = 0; x < draft->picture.width; x++) {
        size_t at = inki_draft_at(draft, x, y);
        ink_rgba color = draft->picture.pixels[at];
        if (draft->pinned[at] || !inki_is_solid(color)) {
            draft->pinned[at] = true;
            continue;
        }
        inki_vec oklab = inki_oklab_of(run->gamma, color);
        index = draft->sets || inki_draft_keeps_grey(draft, at)
                    ? inki_nearest_listed(inki_draft_choices(draft, x, y), oklab)
                    : inki_nearest_swatch(swatches, oklab, index);
        draft->indices[at] = index;
        draft->pinned[at] = inki_rgb_of(color) == inki_rgb_of(swatches->colors[index]);
    }
}

INKI_INLINE void match_band(const dither_run *run, int32_t band)
{
    band += run->first_band;
    for (int32_t y = band * INKI_BAND; y < inki_band_end(band, run->draft->picture.height); y++) {
        match_row(run, y);
    }
}
INKI_TASK(match_task, match_band);

/* The cost terms of a pixel that is owed nothing yet. It asks for no more light than its choices
 * have, or the sun would run up a debt for the hills below to pay. A dot of the wrong hue is worse
 * than a dark one. */
INKI_INLINE inki_cost_terms terms_for_color(const inki_gamma *gamma, const inki_shortlist *choices,
                                            ink_rgba color, float grain)
{
    inki_vec lms = inki_lms_of(gamma, color);
    inki_vec from = lms;
    for (int n = 0; n < 3; n++) {
        from.lane[n] =
            inki_clamp_float(lms.lane[n], choices->darkest.lane[n], choices->lightest.lane[n]);
    }
    return (inki_cost_terms){.from = from,
                             .slope = inki_slope_at(lms),
                             .stiffness = inki_vec_all(1),
                             .oklab = inki_oklab_of_lms(lms),
                             .grain = inki_vec_of(grain, 4 * grain, 4 * grain)};
}

/* The place of a pixel in a Bayer matrix that is 1 << `bits` wide, as a share of 64. */
INKI_INLINE int bayer_rank(int32_t x, int32_t y, int bits)
{
    int rank = 0;
    for (int bit = 0; bit < bits; bit++) {
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    }
    return (2 * rank + 1) * 32 >> 2 * bits;
}

/* From 0, for the pixels that are the last to turn light, to 63. */
INKI_INLINE int pattern_rank(ink_dither_pattern pattern, int32_t x, int32_t y)
{
    static const uint8_t line_order[4] = {0, 2, 1, 3};
    static const uint8_t spiral[4][4] = {
        {12, 5, 6, 13}, {4, 0, 1, 7}, {11, 3, 2, 8}, {15, 10, 9, 14}};
    switch (pattern) {
    case INK_DITHER_BAYER4:
        return bayer_rank(x, y, 2);
    case INK_DITHER_BAYER2:
        return bayer_rank(x, y, 1);
    case INK_DITHER_LINES:
        return 16 * line_order[y & 3] + 4 * line_order[(x + y / 2) & 3] + 2;
    case INK_DITHER_DOTS: /* dark and light dots take turns, on a screen at 45 degrees */
        return (x ^ y) & 4 ? 2 * spiral[y & 3][x & 3] + 1 : 62 - 2 * spiral[y & 3][x & 3];
    case INK_DITHER_NOISE: /* the R2 sequence, whose steps are powers of the plastic number */
        return (int)(((uint32_t)x * 3242174889U + (uint32_t)y * 2447445414U) >> 26);
    default:
        return bayer_rank(x, y, 3);
    }
}

enum { MIX_PARTS = 32 };

/* Entries that mix to a colour, darkest first. */
typedef struct ordered_mix {
    const inki_shortlist *choices;
    uint32_t rgb;
    uint8_t parts[MIX_PARTS];
} ordered_mix;

/* Each part makes up for what those before it missed. */
INKI_INLINE void work_out_mix(const dither_run *run, ordered_mix *mix)
{
    const inki_swatches *swatches = run->draft->swatches;
    inki_cost_terms terms = terms_for_color(run->gamma, mix->choices, inki_opaque(mix->rgb), 0.2F);
    inki_vec lms = terms.from;
    for (int part = 0; part < MIX_PARTS; part++) {
        uint8_t index = inki_cheapest_entry(mix->choices, terms);
        inki_vec missed = inki_vec_sub(terms.from, swatches->lms[index]);
        terms.from = inki_vec_step(lms, missed, run->error_kept);
        float lightness = swatches->oklab[index].lane[0];
        int at = part;
        for (; at > 0 && swatches->oklab[mix->parts[at - 1]].lane[0] > lightness; at--) {
            mix->parts[at] = mix->parts[at - 1];
        }
        mix->parts[at] = index;
    }
}

/* A pixel depends on nothing but its own colour and position, so what stands still in an
 * animation stays still. */
INKI_INLINE void order_band(const dither_run *run, int32_t band)
{
    inki_draft *draft = run->draft;
    ordered_mix recent[256] = {0};
    band += run->first_band;
    for (int32_t x = 0; x < draft->picture.width; x++) {
        for (int32_t y = band * INKI_BAND; y < inki_band_end(band, draft->picture.height); y++) {
            size_t at = inki_draft_at(draft, x, y);
            if (draft->pinned[at]) {
                continue;
            }
            uint32_t rgb = inki_rgb_of(draft->picture.pixels[at]);
            const inki_shortlist *choices = inki_draft_choices(draft, x, y);
            ordered_mix *mix = &recent[inki_scramble(rgb) % INKI_COUNT(recent)];
            if (mix->choices != choices || mix->rgb != rgb) {
                mix->choices = choices;
                mix->rgb = rgb;
                work_out_mix(run, mix);
            }
            draft->indices[at] = mix->parts[pattern_rank(run->pattern, x, y) * MIX_PARTS / 64];
        }
    }
}
INKI_TASK(order_task, order_band);

/* An error that is slight in a bright area would be a coloured fringe along a dark one, so there
 * only part of it is taken on. `owed` is the sum of four errors, whose spare lanes hold the light
 * that they came from. */
INKI_INLINE float share_taken_on(inki_vec owed, float light)
{
    float bearable = 8 * light + 0.02F;
    float part = owed.lane[3] > bearable ? bearable / owed.lane[3] : 1;
    return part * part / 4;
}

/* Sierra's three-point filter, back and forth, in linear light. */
INKI_INLINE void diffuse_row(const dither_run *run, int32_t y)
{
    inki_draft *draft = run->draft;
    int32_t width = draft->picture.width;
    const inki_vec *above = run->errors + (y & 1) * (width + 2) + 1;
    inki_vec *below = run->errors + (~y & 1) * (width + 2) + 1;
    int32_t step = y & 1 ? -1 : 1;
    inki_vec error = inki_vec_all(0);
    for (int32_t x = y & 1 ? width - 1 : 0; x >= 0 && x < width; x += step) {
        size_t at = inki_draft_at(draft, x, y);
        if (draft->pinned[at]) {
            below[x] = error = inki_vec_all(0);
            continue;
        }
        const inki_shortlist *choices = inki_draft_choices(draft, x, y);
        inki_cost_terms terms =
            terms_for_color(run->gamma, choices, draft->picture.pixels[at], 0.05F);
        inki_vec owed = inki_vec_step(inki_vec_add(above[x], above[x - step]), error, 2);
        float light = terms.from.lane[1];
        terms.from = inki_vec_step(terms.from, owed, run->error_kept * share_taken_on(owed, light));
        draft->indices[at] = inki_cheapest_entry(choices, terms);
        error = inki_vec_sub(terms.from, draft->swatches->lms[draft->indices[at]]);
        error.lane[3] = light;
        below[x] = error;
    }
}

INKI_INLINE void diffuse_band(const dither_run *run, int32_t band)
{
    band += run->first_band;
    for (int32_t y = band * INKI_BAND; y < inki_band_end(band, run->draft->picture.height); y++) {
        diffuse_row(run, y);
    }
}
INKI_TASK(diffuse_task, diffuse_band);

void inki_dither_nearest(inki_job *job, inki_draft *draft)
{
    dither_run run = {.gamma = &job->gamma, .draft = draft};
    inki_job_run(job, match_task, &run, inki_band_count(draft->picture.height));
}

void inki_dither(inki_job *job, inki_draft *draft, ink_dither dither)
{
    enum { BANDS_A_REPORT = 32 };
    const inki_allocation *mark = job->allocations;
    /* Even at full strength a little of the error is dropped at each step, so that a colour which
     * the palette cannot reach does not smear. */
    dither_run run = {.gamma = &job->gamma,
                      .draft = draft,
                      .error_kept = 0.96F * ((float)job->options.dither_strength / 100),
                      .pattern = job->options.pattern};
    run.errors = inki_job_take(job, 2 * ((size_t)draft->picture.width + 2), sizeof(inki_vec));
    int32_t bands = inki_band_count(draft->picture.height);
    for (int32_t first = 0; first < bands && inki_job_report(job, first, bands);
         first += BANDS_A_REPORT) {
        int32_t count = INKI_MIN(bands - first, BANDS_A_REPORT);
        run.first_band = first;
        inki_job_run(job, match_task, &run, count);
        if (dither == INK_DITHER_ORDERED) {
            inki_job_run(job, order_task, &run, count);
        } else if (dither != INK_DITHER_NONE) {
            for (; run.first_band < first + count; run.first_band++) {
                inki_job_run(job, diffuse_task, &run, 1);
            }
        }
    }
    inki_job_rewind(job, mark);
}
