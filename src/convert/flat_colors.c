/* Giving each of a drawing's colours one of the target's. The nearest will not always do: two that
 * meet must stay apart, or the edge between them is lost. */
#include "convert/flat.h"
#include "convert/hue.h"

typedef struct color_match {
    inki_target target;
    int32_t count;
    inki_vec oklab[INK_MAX_COLORS], ycc[INK_MAX_COLORS];
    float weights[INK_MAX_COLORS];    /* the square root of the area: a small thing matters too */
    float perimeters[INK_MAX_COLORS]; /* all its borders together */
    bool exact[INK_MAX_COLORS];       /* the target has this very colour */
    float borders[INK_MAX_COLORS][INK_MAX_COLORS]; /* first their length, then from 0 to 1 */
} color_match;

/* A border inside a smooth gradient is no edge of the drawing, and counts for little. */
static void add_border(color_match *match, const inki_areas *areas, size_t at, size_t other)
{
    const ink_rgba *pixels = areas->picture.pixels;
    uint8_t first = areas->labels[at];
    uint8_t second = areas->labels[other];
    if (first != second && inki_is_solid(pixels[other])) {
        float step = inki_vec_distance2(inki_ycc_of(pixels[at]), inki_ycc_of(pixels[other]));
        float sharpness = step / (step + 100);
        match->borders[first][second] += sharpness;
        match->borders[second][first] += sharpness;
        match->perimeters[first]++;
        match->perimeters[second]++;
    }
}

static void measure_areas(color_match *match, const inki_areas *areas)
{
    size_t width = (size_t)areas->picture.width;
    uint32_t pixels[INK_MAX_COLORS] = {0};
    for (size_t at = 0; at < inki_picture_area(areas->picture); at++) {
        if (inki_is_solid(areas->picture.pixels[at])) {
            pixels[areas->labels[at]]++;
            add_border(match, areas, at, at % width > 0 ? at - 1 : at);
            add_border(match, areas, at, at >= width ? at - width : at);
        }
    }
    for (int32_t one = 0; one < match->count; one++) {
        match->weights[one] = sqrtf((float)pixels[one]);
        for (int32_t other = 0; other < match->count; other++) {
            float shorter = INKI_MIN(match->perimeters[one], match->perimeters[other]);
            match->borders[one][other] =
                INKI_MIN(2 * match->borders[one][other] / (shorter + 1), 1);
        }
    }
}

/* What it costs for two of the drawing's colours to be shown by these entries. */
static float pair_cost(const color_match *match, int32_t one, int32_t other, uint8_t first,
                       uint8_t second)
{
    const float shading = 0.15F; /* a step that may well be lost */
    const float enough = 0.25F;  /* contrast, in Oklab */
    const inki_vec *shown = match->target.colors->oklab;
    float step = sqrtf(inki_vec_distance2(match->ycc[one], match->ycc[other])) / 255;
    float wanted = INKI_MAX(step - shading, step / 3);
    float lost =
        INKI_MIN(wanted, enough) - 2 * sqrtf(inki_vec_distance2(shown[first], shown[second]));
    float border = match->borders[one][other];
    float cost = INKI_MAX(lost, 0) * (2.0F * border + 6 / (float)match->count);
    if (match->target.shared_bright && first % 8 && second % 8 && first / 8 != second / 8) {
        cost += 0.5F * border;
    }
    return cost * INKI_MIN(match->weights[one], match->weights[other]);
}

/* Oklab sets dark colours too far from black, for an outline or a letter. */
static inki_vec with_toe(inki_vec oklab)
{
    oklab.lane[0] *= 1.2F * oklab.lane[0] / (oklab.lane[0] + 0.2F);
    return oklab;
}

/* The cost of one choice, with `share` of that of each pair which it is in. */
static float choice_cost(const color_match *match, const uint8_t *choices, int32_t one,
                         uint8_t index, float share)
{
    const inki_swatches *colors = match->target.colors;
    float error = inki_vec_distance2(with_toe(match->oklab[one]), with_toe(colors->oklab[index])) +
                  inki_hue_penalty(colors, match->oklab[one], index);
    float cost = match->weights[one] * (sqrtf(error) + error);
    for (int32_t other = 0; other < match->count; other++) {
        cost += other == one ? 0 : share * pair_cost(match, one, other, index, choices[other]);
    }
    return cost;
}

/* Changes one choice at a time, to an entry near it, while that lowers the cost. Gives the cost. */
static float improve_choices(const color_match *match, uint8_t *choices)
{
    bool changed = true;
    for (int round = 0; changed && round < 8; round++) {
        changed = false;
        for (int32_t one = 0; one < match->count; one++) {
            const inki_shortlist *near = &match->target.colors->around[choices[one]];
            float least = choice_cost(match, choices, one, choices[one], 1);
            for (int32_t n = 0; n < near->count && !match->exact[one]; n++) {
                float cost = choice_cost(match, choices, one, near->index[n], 1);
                if (cost < least) {
                    least = cost;
                    choices[one] = near->index[n];
                    changed = true;
                }
            }
        }
    }
    float total = 0;
    for (int32_t one = 0; one < match->count; one++) {
        total += choice_cost(match, choices, one, choices[one], 0.5F);
    }
    return total;
}

/* BRIGHT must change for a whole picture at once, so the search also starts from each side of
 * it. */
static void match_colors(const color_match *match, const uint8_t *nearest, uint8_t *best)
{
    float least = INFINITY;
    for (int start = 0; start < (match->target.shared_bright ? 3 : 1); start++) {
        uint8_t choices[INK_MAX_COLORS];
        for (int32_t one = 0; one < match->count; one++) {
            uint8_t twin = (uint8_t)(nearest[one] % 8 + (start == 2 ? 8 : 0));
            bool moves = start > 0 && !match->exact[one] && match->target.colors->usable[twin];
            choices[one] = moves ? twin : nearest[one];
        }
        float cost = improve_choices(match, choices);
        if (cost < least) {
            least = cost;
            memcpy(best, choices, (size_t)match->count);
        }
    }
}

static bool choose_area_colors(inki_job *job, const inki_areas *areas, inki_target target,
                               ink_rgba *colors)
{
    color_match *match = inki_job_take(job, 1, sizeof *match);
    if (!match) {
        return false;
    }
    match->target = target;
    match->count = areas->count;
    measure_areas(match, areas);
    uint8_t nearest[INK_MAX_COLORS] = {0};
    uint8_t chosen[INK_MAX_COLORS] = {0};
    for (int32_t one = 0; one < areas->count; one++) {
        match->oklab[one] = inki_oklab_of(&job->gamma, areas->colors[one]);
        match->ycc[one] = inki_ycc_of(areas->colors[one]);
        nearest[one] = inki_nearest_in_hue(target.colors, match->oklab[one],
                                           target.colors->groups[0].index[0]);
        match->exact[one] =
            inki_rgb_of(target.colors->colors[nearest[one]]) == inki_rgb_of(areas->colors[one]);
    }
    match_colors(match, nearest, chosen);
    for (int32_t one = 0; one < areas->count; one++) {
        colors[one] = target.colors->colors[chosen[one]];
    }
    return true;
}

bool inki_fill_areas(inki_job *job, const inki_areas *areas, inki_target target, bool hard)
{
    const float noise = 8;
    ink_rgba colors[INK_MAX_COLORS];
    memcpy(colors, areas->colors, sizeof colors);
    if (target.colors && !choose_area_colors(job, areas, target, colors)) {
        return false;
    }
    for (size_t at = 0; at < inki_picture_area(areas->picture); at++) {
        ink_rgba *pixel = &areas->picture.pixels[at];
        uint8_t label = areas->labels[at];
        if (inki_is_solid(*pixel) &&
            (hard || inki_vec_distance2(inki_ycc_of(*pixel), inki_ycc_of(areas->colors[label])) <
                         noise * noise)) {
            *pixel = inki_with_alpha(colors[label], pixel->a);
        }
    }
    return true;
}
