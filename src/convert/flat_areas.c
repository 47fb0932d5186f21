/* Finding the colours that a picture was drawn with, and which of them each pixel stands for. */
#include "convert/flat.h"
#include "convert/histogram.h"

/* Distances are between values of inki_ycc_of. */
enum {
    SAME_COLOR = 3, /* the rounding of a compressed picture */
    EVEN_STEP = 5,  /* the most between neighbours in an even area */
    NEAR_COLOR = 8, /* even areas that are nearer than this are taken for one colour */
    EDGE_STEP = 30, /* the least across an edge */
    MOST_INKS = 32, /* colours found in a smoothed picture */
    LEAST_LINE = 8, /* pixels: fewer are noise */
    AREA_SAMPLES = 1 << 16,
    UNLABELLED = 255
};

typedef struct area_search {
    inki_areas areas;
    inki_vec points[MOST_INKS];
    uint8_t *seeds; /* the labels of the pixels that are no blend */
} area_search;

/* Past the picture's edge comes the nearest pixel, and for a transparent one the pixel at x, y. */
INKI_INLINE size_t neighbor_at(inki_picture picture, int32_t x, int32_t y, int dx, int dy)
{
    int32_t u = INKI_MIN(INKI_MAX(x + dx, 0), picture.width - 1);
    int32_t v = INKI_MIN(INKI_MAX(y + dy, 0), picture.height - 1);
    size_t at = (size_t)v * (size_t)picture.width + (size_t)u;
    return inki_is_solid(picture.pixels[at]) ? at : (size_t)y * (size_t)picture.width + (size_t)x;
}

INKI_INLINE inki_vec point_beside(inki_picture picture, int32_t x, int32_t y, int dx, int dy)
{
    return inki_ycc_of(picture.pixels[neighbor_at(picture, x, y, dx, dy)]);
}

/* The greatest step from a pixel to another within `reach` of it. */
INKI_INLINE float local_step(inki_picture picture, int32_t x, int32_t y, int reach)
{
    inki_vec own = point_beside(picture, x, y, 0, 0);
    float most = 0;
    for (int dy = -reach; dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++) {
            float step = inki_vec_distance2(own, point_beside(picture, x, y, dx, dy));
            most = INKI_MAX(most, step);
        }
    }
    return sqrtf(most);
}

/* How far a blend has gone from one colour to another, from 0 to 1. */
INKI_INLINE float blend_share(inki_vec point, inki_vec from, inki_vec to)
{
    inki_vec way = inki_vec_sub(to, from);
    float along = inki_vec_dot(inki_vec_sub(point, from), way);
    return inki_clamp_float(along / (inki_vec_dot(way, way) + 1e-3F), 0, 1);
}

/* The squared distance to the nearest blend of two colours. */
INKI_INLINE float blend_error(inki_vec point, inki_vec from, inki_vec to)
{
    return inki_vec_distance2(
        point, inki_vec_step(from, inki_vec_sub(to, from), blend_share(point, from, to)));
}

INKI_INLINE int32_t nearest_ink(const area_search *search, inki_vec point, float *distance)
{
    int32_t best = 0;
    float least = INFINITY;
    for (int32_t ink = 0; ink < search->areas.count; ink++) {
        float own = inki_vec_distance2(point, search->points[ink]);
        best = own < least ? ink : best;
        least = INKI_MIN(own, least);
    }
    *distance = sqrtf(least);
    return best;
}

/* Pixel art has few colours, and a good part of them fill a block of 2x2 somewhere, which the
 * blends along smooth edges do not. Every colour of it is meant. Gives the share of its pixels that
 * repeat a neighbour, or -1 for another kind of picture. */
static float label_pixel_art(inki_job *job, inki_areas *areas)
{
    inki_picture picture = areas->picture;
    inki_histogram seen;
    bool fills_block[INK_MAX_COLORS] = {false};
    int32_t filling = 0;
    size_t repeats = 0;
    if (!inki_histogram_begin(job, &seen, INK_MAX_COLORS)) {
        return -1;
    }
    size_t width = (size_t)picture.width;
    for (size_t at = 0; at < inki_picture_area(picture); at++) {
        int32_t label = inki_histogram_add(&seen, inki_with_alpha(picture.pixels[at], 255));
        if (label < 0) {
            return -1;
        }
        areas->labels[at] = (uint8_t)label;
        areas->colors[label] = seen.bins[label].color;
        bool left = at % width > 0 && areas->labels[at - 1] == label;
        bool above = at >= width && areas->labels[at - width] == label;
        bool block = left && above && areas->labels[at - width - 1] == label;
        repeats += (size_t)left + above;
        filling += block && !fills_block[label];
        fills_block[label] |= block;
    }
    areas->count = seen.count;
    return seen.count <= 3 * filling + 2 ? (float)repeats / 2 / (float)inki_picture_area(picture)
                                         : -1;
}

/* Every pixel of a small picture, and an even spread of a large one's. */
static ink_point sampled_pixel(inki_picture picture, size_t n)
{
    size_t step = inki_picture_area(picture) / AREA_SAMPLES + 1;
    size_t at = n * step + (size_t)(inki_scramble(n + 1) % step);
    return (ink_point){(int32_t)(at % (size_t)picture.width),
                       (int32_t)(at / (size_t)picture.width)};
}

/* Counts the colours of the even areas, and of the rest. Gives the share that is even. */
static float sample_colors(inki_picture picture, inki_histogram *even, inki_histogram *uneven)
{
    float counts[2] = {0, 1e-6F};
    ink_point at;
    for (size_t n = 0; (at = sampled_pixel(picture, n)).y < picture.height; n++) {
        ink_rgba color = picture.pixels[neighbor_at(picture, at.x, at.y, 0, 0)];
        if (inki_is_solid(color)) {
            bool is_even = local_step(picture, at.x, at.y, 1) <= EVEN_STEP;
            inki_histogram_add(is_even ? even : uneven, inki_with_alpha(color, 255));
            counts[!is_even]++;
        }
    }
    return counts[0] / (counts[0] + counts[1]);
}

static void add_ink(area_search *search, ink_rgba color)
{
    search->points[search->areas.count] = inki_ycc_of(color);
    search->areas.colors[search->areas.count++] = color;
}

/* Takes the commonest colours of the even areas, each `apart` from those before. `gaps` has room
 * for each bin. False if they are too many. */
static bool pick_area_colors(area_search *search, const inki_histogram *even, float *gaps,
                             float apart)
{
    search->areas.count = 0;
    while (search->areas.count < MOST_INKS * 3 / 4) {
        int32_t best = -1;
        for (int32_t n = 0; n < even->count; n++) {
            int32_t last = search->areas.count - 1;
            float gap = last < 0 ? INFINITY
                                 : inki_vec_distance2(inki_ycc_of(even->bins[n].color),
                                                      search->points[last]);
            gaps[n] = last < 0 ? gap : INKI_MIN(gaps[n], gap);
            if (gaps[n] > apart * apart &&
                (best < 0 || even->bins[n].count > even->bins[best].count)) {
                best = n;
            }
        }
        if (best < 0 || (search->areas.count > 0 && even->bins[best].count < 3)) {
            return true;
        }
        add_ink(search, even->bins[best].color);
    }
    return false;
}

/* How far a pixel may stray from a true blend. The even areas of a clean picture are exactly
 * even. */
static float noise_in(const area_search *search, const inki_histogram *even)
{
    float all = 1;
    float exact = 0;
    for (int32_t n = 0; n < even->count; n++) {
        float distance;
        nearest_ink(search, inki_ycc_of(even->bins[n].color), &distance);
        all += (float)even->bins[n].count;
        exact += distance == 0 ? (float)even->bins[n].count : 0;
    }
    return INKI_MIN(10 + 80 * (1 - exact / all), 24);
}

/* In drawn art nearly every pixel is the colour of an area, or is near an edge. */
static bool looks_drawn(const area_search *search)
{
    inki_picture picture = search->areas.picture;
    float plain = 0;
    float edge = 0;
    float soft = 0;
    ink_point at;
    for (size_t n = 0; (at = sampled_pixel(picture, n)).y < picture.height; n++) {
        ink_rgba color = picture.pixels[neighbor_at(picture, at.x, at.y, 0, 0)];
        float distance;
        nearest_ink(search, inki_ycc_of(color), &distance);
        if (inki_is_solid(color)) {
            bool is_plain = distance <= SAME_COLOR;
            bool is_edge = !is_plain && local_step(picture, at.x, at.y,
                                                   distance < 2 * NEAR_COLOR ? 6 : 1) > EDGE_STEP;
            plain += (float)is_plain;
            edge += (float)is_edge;
            soft += (float)(!is_plain && !is_edge);
        }
    }
    return soft <= 0.02F * plain + 0.1F * edge && soft <= 0.3F * edge + 0.002F * plain;
}

/* Lowers each bin's error to that of its best blend with the newest colour. Gives the number of
 * pixels that were over the limit, and now are well under it; with `trial`, that is all it does. */
static uint32_t explain_blends(const area_search *search, const inki_histogram *uneven,
                               float *errors, int32_t ink, float limit, bool trial)
{
    uint32_t explained = 0;
    for (int32_t n = 0; n < uneven->count; n++) {
        inki_vec point = inki_ycc_of(uneven->bins[n].color);
        float least = errors[n];
        for (int32_t other = 0; other <= ink && errors[n] > limit; other++) {
            float error = blend_error(point, search->points[other], search->points[ink]);
            least = INKI_MIN(least, error);
        }
        explained += errors[n] > limit && least < limit / 4 ? uneven->bins[n].count : 0;
        errors[n] = trial ? errors[n] : least;
    }
    return explained;
}

/* Text and outlines have no even area. Their colours are the furthest from any blend of the
 * others. */
static void pick_line_colors(area_search *search, const inki_histogram *uneven, float *errors,
                             float noise)
{
    const float limit = noise * noise;
    for (int32_t n = 0; n < uneven->count; n++) {
        errors[n] = INFINITY;
    }
    for (int32_t ink = 0; ink < search->areas.count; ink++) {
        explain_blends(search, uneven, errors, ink, limit, false);
    }
    for (int attempt = 0; attempt < 2 * MOST_INKS && search->areas.count < MOST_INKS; attempt++) {
        int32_t worst = 0;
        for (int32_t n = 1; n < uneven->count; n++) {
            worst = errors[n] > errors[worst] ? n : worst;
        }
        if (uneven->count == 0 || errors[worst] <= limit) {
            return;
        }
        int32_t ink = search->areas.count;
        add_ink(search, uneven->bins[worst].color);
        bool stray =
            ink > 0 && explain_blends(search, uneven, errors, ink, limit, true) < LEAST_LINE;
        if (stray) {
            search->areas.count--;
        } else {
            explain_blends(search, uneven, errors, ink, limit, false);
        }
        errors[worst] = 0;
    }
}

INKI_INLINE void seed_band(area_search *search, int32_t band)
{
    inki_picture picture = search->areas.picture;
    for (int32_t y = band * INKI_BAND; y < inki_band_end(band, picture.height); y++) {
        for (int32_t x = 0; x < picture.width; x++) {
            float distance;
            int32_t ink = nearest_ink(search, point_beside(picture, x, y, 0, 0), &distance);
            bool sure = distance < 1 || local_step(picture, x, y, 1) <= 2 * EVEN_STEP;
            search->seeds[neighbor_at(picture, x, y, 0, 0)] = sure ? (uint8_t)ink : UNLABELLED;
        }
    }
}
INKI_TASK(seed_task, seed_band);

/* The colours of the areas near a pixel, a bit for each. Where there is none, the nearest
 * colour. */
INKI_INLINE uint32_t inks_around(const area_search *search, int32_t x, int32_t y)
{
    inki_picture picture = search->areas.picture;
    uint32_t inks = 0;
    for (int reach = 2; reach <= 5 && !inks; reach += 3) {
        for (int dy = -reach; dy <= reach; dy++) {
            for (int dx = -reach; dx <= reach; dx++) {
                uint8_t seed = search->seeds[neighbor_at(picture, x, y, dx, dy)];
                inks |= seed == UNLABELLED ? 0 : 1U << seed;
            }
        }
    }
    float distance;
    return inks ? inks : 1U << nearest_ink(search, point_beside(picture, x, y, 0, 0), &distance);
}

/* Finds the two colours whose blends best explain a pixel and its neighbours, and takes one. The
 * threshold follows the neighbours, as in Bernsen's method, so that neither a faint line nor a
 * narrow gap is lost. */
INKI_INLINE uint8_t resolve_blend(const area_search *search, int32_t x, int32_t y)
{
    inki_vec window[9];
    for (int n = 0; n < 9; n++) {
        window[n] = point_beside(search->areas.picture, x, y, n % 3 - 1, n / 3 - 1);
    }
    uint32_t near = inks_around(search, x, y);
    int32_t pair[2] = {0, 0};
    float least = INFINITY;
    for (int32_t from = 0; from < search->areas.count; from++) {
        for (int32_t to = 0; near >> from & 1 && to < search->areas.count; to++) {
            /* The pixel itself counts most, and a colour that has an area nearby is likelier. */
            float error = 8 * blend_error(window[4], search->points[from], search->points[to]) +
                          (near >> to & 1 ? 0 : 300.0F);
            for (int n = 0; n < 9 && error < least; n++) {
                error += blend_error(window[n], search->points[from], search->points[to]);
            }
            if (error < least) {
                least = error;
                pair[0] = from;
                pair[1] = to;
            }
        }
    }
    float shares[9];
    float low = 1;
    float high = 0;
    for (int n = 0; n < 9; n++) {
        shares[n] = blend_share(window[n], search->points[pair[0]], search->points[pair[1]]);
        low = INKI_MIN(low, shares[n]);
        high = INKI_MAX(high, shares[n]);
    }
    float threshold = inki_clamp_float((low + high) / 2, 0.3F, 0.7F);
    return (uint8_t)pair[shares[4] > threshold];
}

INKI_INLINE void label_band(area_search *search, int32_t band)
{
    inki_picture picture = search->areas.picture;
    for (int32_t y = band * INKI_BAND; y < inki_band_end(band, picture.height); y++) {
        for (int32_t x = 0; x < picture.width; x++) {
            size_t at = neighbor_at(picture, x, y, 0, 0);
            uint8_t seed = search->seeds[at];
            search->areas.labels[at] = seed == UNLABELLED ? resolve_blend(search, x, y) : seed;
        }
    }
}
INKI_TASK(label_task, label_band);

static bool label_smoothed_art(inki_job *job, area_search *search, bool only_if_drawn)
{
    inki_picture picture = search->areas.picture;
    inki_histogram even;
    inki_histogram uneven;
    int32_t samples = (int32_t)INKI_MIN(inki_picture_area(picture), AREA_SAMPLES);
    float *errors = inki_job_take(job, (size_t)samples, sizeof *errors);
    if (!errors || !inki_histogram_begin(job, &even, samples) ||
        !inki_histogram_begin(job, &uneven, samples)) {
        return false;
    }
    if (sample_colors(picture, &even, &uneven) < 0.3F && only_if_drawn) {
        return false;
    }
    for (int step = 2; !pick_area_colors(search, &even, errors, NEAR_COLOR * (float)step / 2);
         step++) {
        if (only_if_drawn) {
            return false;
        }
    }
    if (only_if_drawn && !looks_drawn(search)) {
        return false;
    }
    pick_line_colors(search, &uneven, errors, noise_in(search, &even));
    search->seeds = inki_job_take(job, inki_picture_area(picture), 1);
    if (!search->seeds || search->areas.count == 0) {
        return false;
    }
    inki_job_run(job, seed_task, search, inki_band_count(picture.height));
    inki_job_run(job, label_task, search, inki_band_count(picture.height));
    return true;
}

inki_areas *inki_find_areas(inki_job *job, inki_picture picture, bool only_if_drawn)
{
    area_search *search = inki_job_take(job, 1, sizeof *search);
    uint8_t *labels = inki_job_take(job, inki_picture_area(picture), 1);
    if (!search || !labels) {
        return NULL;
    }
    search->areas.picture = picture;
    search->areas.labels = labels;
    float repeats = label_pixel_art(job, &search->areas);
    /* A posterised photograph or gradient has as many repeats, but more colours. */
    bool drawn = repeats > (search->areas.count <= 64 ? 0.45F : 0.6F);
    bool found =
        repeats < 0 ? label_smoothed_art(job, search, only_if_drawn) : drawn || !only_if_drawn;
    return found ? &search->areas : NULL;
}
