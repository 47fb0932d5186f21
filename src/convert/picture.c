#include "convert/picture.h"

#include "convert/retouch.h"

#include <math.h>

/* value * numerator / denominator, rounded, at least 1 and at most just past the limit. */
static int32_t scaled_side(int32_t value, int32_t numerator, int32_t denominator)
{
    int64_t side = ((int64_t)value * numerator + denominator / 2) / denominator;
    return (int32_t)INKI_MIN(INKI_MAX(side, 1), INK_MAX_SIDE * (int64_t)INK_MAX_SIDE);
}

ink_point inki_wanted_size(const inki_job *job, const ink_surface *source, ink_point usual)
{
    int32_t width = job->options.width;
    int32_t height = job->options.height;
    if (!width && !height) {
        return usual;
    }
    return (ink_point){width ? width : scaled_side(height, source->width, source->height),
                       height ? height : scaled_side(width, source->height, source->width)};
}

bool inki_picture_create(inki_job *job, inki_picture *picture, ink_point size)
{
    *picture = (inki_picture){NULL, size.x, size.y};
    if (inki_job_ok(job)) {
        job->status = inki_check_extent(size.x, size.y, "the result", job->options.error);
    }
    picture->pixels = inki_job_take(job, inki_picture_area(*picture), sizeof(ink_rgba));
    return picture->pixels != NULL;
}

/* How one axis of the source maps to the result. */
typedef struct resample_axis {
    int32_t source_length;
    int32_t start, length; /* of the part of the result that is written */
    int32_t full, cropped; /* the whole source would be `full` long; `cropped` of that come first */
} resample_axis;

static resample_axis fit_axis(int32_t source_length, int32_t full, int32_t start, int32_t room,
                              int32_t grid, bool centered)
{
    int32_t spare = centered ? room - full : 0;
    return (resample_axis){source_length, start + INKI_MAX(spare, 0) / 2 / grid * grid,
                           INKI_MIN(full, room), full, INKI_MAX(-spare, 0) / 2};
}

static ink_point fitted_size(ink_fit fit, const ink_surface *source, ink_rect area)
{
    if (fit == INK_FIT_NONE) {
        return (ink_point){source->width, source->height};
    }
    if (fit == INK_FIT_STRETCH) {
        return (ink_point){area.width, area.height};
    }
    bool wider = (int64_t)source->width * area.height > (int64_t)source->height * area.width;
    if (wider == (fit == INK_FIT_COVER)) {
        return (ink_point){scaled_side(area.height, source->width, source->height), area.height};
    }
    return (ink_point){area.width, scaled_side(area.width, source->height, source->width)};
}

/* Whether the source is made of solid blocks of this size, as an enlarged screenshot is. */
static bool is_made_of_blocks(const ink_surface *source, int32_t width, int32_t height)
{
    for (int32_t y = 0; y < source->height; y++) {
        for (int32_t x = 0; x < source->width; x++) {
            ink_rgba corner = inki_source_color(source, x - x % width, y - y % height);
            if (inki_color_key(inki_source_color(source, x, y)) != inki_color_key(corner)) {
                return false;
            }
        }
    }
    return true;
}

/* Pixel art, as far as can be told: most pixels repeat the one on their left. */
static bool is_mostly_flat(const ink_surface *source)
{
    int64_t balance = 0;
    for (int32_t y = 0; y < source->height; y++) {
        for (int32_t x = 1; x < source->width; x++) {
            bool same = inki_color_key(inki_source_color(source, x, y)) ==
                        inki_color_key(inki_source_color(source, x - 1, y));
            balance += same ? 1 : -1;
        }
    }
    return balance >= 0;
}

/* Scaling pixel art by a whole number, up or down, must not invent colours. */
static bool keeps_hard_edges(const ink_surface *source, ink_point full)
{
    if (full.x == source->width && full.y == source->height) {
        return true;
    }
    if (full.x % source->width == 0 && full.y % source->height == 0) {
        return source->format == INK_FORMAT_INDEX8 || is_mostly_flat(source);
    }
    return source->width % full.x == 0 && source->height % full.y == 0 &&
           is_made_of_blocks(source, source->width / full.x, source->height / full.y);
}

static int32_t sampled_position(resample_axis axis, int32_t at)
{
    return axis.full == axis.source_length
               ? at + axis.cropped
               : (int32_t)((int64_t)(at + axis.cropped) * axis.source_length / axis.full);
}

static void copy_samples(inki_picture picture, const ink_surface *source, resample_axis across,
                         resample_axis down)
{
    for (int32_t y = 0; y < down.length; y++) {
        ink_rgba *row = picture.pixels + (size_t)(down.start + y) * (size_t)picture.width;
        int32_t source_y = sampled_position(down, y);
        for (int32_t x = 0; x < across.length; x++) {
            row[across.start + x] =
                inki_source_color(source, sampled_position(across, x), source_y);
        }
    }
}

/* The source pixels that make one of the result, under a Catmull-Rom filter. */
typedef struct resample_taps {
    int32_t first, end;
    double center, inverse_width;
} resample_taps;

static resample_taps taps_for(resample_axis axis, int32_t at)
{
    double step = (double)axis.source_length / axis.full;
    double width = INKI_MAX(step, 1);
    double center = (at + axis.cropped + 0.5) * step - 0.5;
    return (resample_taps){INKI_MAX((int32_t)(center - 2 * width), 0),
                           INKI_MIN((int32_t)(center + 2 * width) + 1, axis.source_length), center,
                           1 / width};
}

static float tap_weight(resample_taps taps, int32_t at)
{
    float x = fabsf((float)((at - taps.center) * taps.inverse_width));
    if (x < 1) {
        return (1.5F * x - 2.5F) * x * x + 1;
    }
    return x < 2 ? ((2.5F - 0.5F * x) * x - 4) * x + 2 : 0;
}

/* Filters columns `first` to `end` downwards. The lanes hold linear red, green and blue times
 * alpha, then alpha. */
static void filter_downwards(const inki_gamma *gamma, const ink_surface *source, resample_taps taps,
                             inki_vec *line, int32_t first, int32_t end)
{
    float total = 0;
    for (int32_t y = taps.first; y < taps.end; y++) {
        total += tap_weight(taps, y);
    }
    memset(line + first, 0, (size_t)(end - first) * sizeof *line);
    for (int32_t y = taps.first; y < taps.end; y++) {
        float weight = tap_weight(taps, y) / total;
        for (int32_t x = first; x < end; x++) {
            ink_rgba color = inki_source_color(source, x, y);
            inki_vec light = inki_decode_rgb(gamma, color);
            light.lane[3] = 1;
            line[x] = inki_vec_step(line[x], light, weight * (float)color.a);
        }
    }
}

static ink_rgba filter_across(const inki_gamma *gamma, const inki_vec *line, resample_taps taps)
{
    inki_vec sum = inki_vec_all(0);
    float total = 0;
    for (int32_t x = taps.first; x < taps.end; x++) {
        float weight = tap_weight(taps, x);
        sum = inki_vec_step(sum, line[x], weight);
        total += weight;
    }
    uint8_t alpha = (uint8_t)inki_clamp_float(sum.lane[3] / total + 0.5F, 0, 255);
    if (!alpha) {
        return (ink_rgba){0};
    }
    ink_rgba color = inki_encode_rgb(gamma, inki_vec_scale(sum, 1 / sum.lane[3]));
    color.a = alpha;
    return color;
}

static void filter_samples(inki_job *job, inki_picture picture, const ink_surface *source,
                           resample_axis across, resample_axis down)
{
    const inki_allocation *mark = job->allocations;
    inki_vec *line = inki_job_take(job, (size_t)source->width, sizeof *line);
    int32_t first = taps_for(across, 0).first;
    int32_t end = taps_for(across, across.length - 1).end;
    for (int32_t y = 0; line && y < down.length; y++) {
        if (y % INKI_BAND == 0 && !inki_job_report(job, y, down.length)) {
            break;
        }
        ink_rgba *row = picture.pixels + (size_t)(down.start + y) * (size_t)picture.width;
        filter_downwards(&job->gamma, source, taps_for(down, y), line, first, end);
        for (int32_t x = 0; x < across.length; x++) {
            row[across.start + x] = filter_across(&job->gamma, line, taps_for(across, x));
        }
    }
    inki_job_rewind(job, mark);
}

static void warn_of_fit(const inki_job *job, const ink_surface *source, ink_point full,
                        ink_rect area)
{
    const ink_convert_options *options = &job->options;
    bool resampled = (full.x != source->width || full.y != source->height) && !options->width &&
                     !options->height && options->fit == INK_FIT_COVER;
    bool cropped = full.x > area.width || full.y > area.height;
    if (resampled || cropped) {
        const char *verb = !resampled ? "cropped" : cropped ? "resampled and cropped" : "resampled";
        inki_job_warn(job, INK_CHANGE_FIT, "the picture is %ldx%ld, and was %s to %ldx%ld",
                      (long)source->width, (long)source->height, verb,
                      (long)INKI_MIN(full.x, area.width), (long)INKI_MIN(full.y, area.height));
    }
}

bool inki_picture_place(inki_job *job, inki_picture picture, ink_rect area,
                        const ink_surface *source, int32_t grid)
{
    ink_point full = fitted_size(job->options.fit, source, area);
    bool centered = job->options.fit != INK_FIT_NONE;
    resample_axis across = fit_axis(source->width, full.x, area.x, area.width, grid, centered);
    resample_axis down = fit_axis(source->height, full.y, area.y, area.height, grid, centered);
    if (keeps_hard_edges(source, full)) {
        copy_samples(picture, source, across, down);
    } else {
        inki_job_stage(job, 0);
        filter_samples(job, picture, source, across, down);
    }
    warn_of_fit(job, source, full, area);
    return inki_retouch(job, picture);
}

void inki_picture_flatten(inki_picture picture, ink_color background)
{
    for (size_t at = 0; at < inki_picture_area(picture); at++) {
        ink_rgba color = picture.pixels[at];
        picture.pixels[at] = inki_mix_rgb(inki_opaque(background), color, color.a);
    }
}

bool inki_picture_load(inki_job *job, inki_picture *picture, const ink_surface *source)
{
    ink_point size = inki_wanted_size(job, source, (ink_point){source->width, source->height});
    if (!inki_picture_create(job, picture, size) ||
        !inki_picture_place(job, *picture, (ink_rect){0, 0, size.x, size.y}, source, 1)) {
        return false;
    }
    if (job->options.background != INK_UNSET) {
        inki_picture_flatten(*picture, job->options.background);
    }
    return true;
}
