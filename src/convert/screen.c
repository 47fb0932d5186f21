#include "convert/screen.h"

#include "convert/histogram.h"
#include "convert/quantize.h"
#include "machines/check/find.h"
#include "machines/zx/levels.h"

bool inki_screen_check_options(inki_job *job, ink_machine machine)
{
    const ink_machine_info *info = ink_machine_describe(machine);
    const ink_convert_options *options = &job->options;
    if (options->colors < INK_MAX_COLORS || options->locked) {
        return INKI_JOB_FAIL(job, INK_ERROR_ARGUMENT,
                             "colors and locked do not apply: the %s has its own colours",
                             info->title);
    }
    if (!info->master_colors && (options->palette || options->allowed_count)) {
        return INKI_JOB_FAIL(job, INK_ERROR_ARGUMENT,
                             "palette and allowed do not apply: the %s's colours are RGB",
                             info->title);
    }
    if (options->palette && options->palette->count < (size_t)info->master_colors) {
        return INKI_JOB_FAIL(job, INK_ERROR_PALETTE,
                             "the palette has %zu entries, but the %s has %ld colours",
                             options->palette->count, info->title, (long)info->master_colors);
    }
    return true;
}

/* How many pixels are none of the Spectrum's colours. */
static size_t count_foreign_pixels(const inki_art *art, const inki_zx_levels *levels)
{
    size_t count = 0;
    for (int32_t y = 0; y < art->height; y++) {
        for (int32_t x = 0; x < art->width; x++) {
            count += inki_zx_index_of(levels, inki_art_color(art, x, y)) == INKI_ZX_FOREIGN;
        }
    }
    return count;
}

/* A logo on a plain ground is no screenshot, though it may have the shape of one. */
static bool is_spectrum_screenshot(const inki_job *job, const inki_art *art)
{
    inki_zx_levels levels = inki_zx_learn_levels(art, job->options.palette);
    return count_foreign_pixels(art, &levels) < INK_ZX_WIDTH * INK_ZX_HEIGHT / 64;
}

static const ink_surface *copy_art(inki_job *job, const inki_art *art)
{
    const ink_surface *source = art->picture;
    size_t bytes = (size_t)inki_pixel_bytes(source->format);
    ink_surface *copy = inki_job_take(job, 1, sizeof *copy);
    uint8_t *pixels = inki_job_take(job, (size_t)art->width * (size_t)art->height, bytes);
    if (!copy || !pixels) {
        return source;
    }
    *copy = (ink_surface){.pixels = pixels,
                          .stride = art->width * (ptrdiff_t)bytes,
                          .width = art->width,
                          .height = art->height,
                          .format = source->format,
                          .palette = source->palette};
    for (int32_t y = 0; y < art->height; y++) {
        for (int32_t x = 0; x < art->width; x++) {
            ink_point at = inki_art_place(art, x, y);
            memcpy(inki_pixel_at(copy, x, y), inki_pixel_at(source, at.x, at.y), bytes);
        }
    }
    return copy;
}

bool inki_screen_unframe(inki_job *job, const ink_surface **source, ink_machine machine)
{
    inki_found_screen found;
    const ink_convert_options *options = &job->options;
    if (options->width || options->height || !inki_find_screen(&found, *source, machine)) {
        return false;
    }
    const inki_art *art = &found.art;
    if (art->width == (*source)->width) {
        return true;
    }
    bool bordered = art->width * art->zoom < (*source)->width;
    if (options->fit != INK_FIT_COVER || (bordered && !is_spectrum_screenshot(job, art))) {
        return false;
    }
    if (found.stray_count) {
        inki_job_warn(job, INK_CHANGE_OTHER,
                      "%ld stray pixel%s left out of the screen, the first at %ld,%ld",
                      (long)found.stray_count, found.stray_count == 1 ? " was" : "s were",
                      (long)found.strays[0].x, (long)found.strays[0].y);
    }
    *source = copy_art(job, art);
    return true;
}

/* Where the source goes on the screen. */
static ink_rect screen_area(const inki_job *job, const ink_surface *source, ink_machine machine)
{
    const ink_machine_info *info = ink_machine_describe(machine);
    const ink_convert_options *options = &job->options;
    if (machine == INK_MACHINE_NES && !options->width && !options->height &&
        options->fit != INK_FIT_STRETCH && source->width == info->width &&
        source->height == info->height - 2 * INKI_CELL_SIDE) {
        return (ink_rect){0, INKI_CELL_SIDE, source->width, source->height};
    }
    ink_point size = inki_wanted_size(job, source, (ink_point){info->width, info->height});
    int32_t grid = machine == INK_MACHINE_NES ? 2 * INKI_CELL_SIDE : INKI_CELL_SIDE;
    return (ink_rect){(info->width - size.x) / 2 / grid * grid,
                      (info->height - size.y) / 2 / grid * grid, size.x, size.y};
}

bool inki_screen_fit(inki_job *job, inki_picture *picture, const ink_surface *source,
                     ink_machine machine, bool one_screen)
{
    const ink_machine_info *info = ink_machine_describe(machine);
    const ink_convert_options *options = &job->options;
    ink_point size = {info->width, info->height};
    ink_rect area = screen_area(job, source, machine);
    if (!one_screen && (options->width || options->height || options->fit == INK_FIT_NONE)) {
        size = inki_wanted_size(job, source, (ink_point){source->width, source->height});
        area = (ink_rect){0, 0, size.x, size.y};
        size = (ink_point){(size.x + 7) / 8 * 8, (size.y + 7) / 8 * 8};
    }
    if (area.width > size.x || area.height > size.y) {
        return INKI_JOB_FAIL(job, INK_ERROR_LIMIT,
                             "%ldx%ld does not fit the %s's screen of %ldx%ld", (long)area.width,
                             (long)area.height, info->title, (long)size.x, (long)size.y);
    }
    if (!inki_screen_check_size(job, size) || !inki_picture_create(job, picture, size) ||
        !inki_picture_place(job, *picture, area, source, INKI_CELL_SIDE)) {
        return false;
    }
    if (options->background != INK_UNSET) {
        inki_picture_flatten(*picture, options->background);
    }
    return true;
}

/* The search keeps 64 bytes for each pixel. */
bool inki_screen_check_size(inki_job *job, ink_point size)
{
    return (int64_t)size.x * size.y <= INT64_C(1) << 24 ||
           INKI_JOB_FAIL(job, INK_ERROR_LIMIT,
                         "the result is %ldx%ld: for a console, the limit is 16 Mi pixels",
                         (long)size.x, (long)size.y);
}

const ink_surface *inki_screen_reindex(inki_job *job, inki_picture picture,
                                       const ink_surface *source)
{
    bool indexed = source->format == INK_FORMAT_INDEX8 && source->palette;
    inki_histogram colors;
    uint8_t entries[INK_MAX_COLORS];
    ink_surface *surface = inki_job_take(job, 1, sizeof *surface);
    uint8_t *indices = inki_job_take(job, indexed ? inki_picture_area(picture) : 0, 1);
    if (!surface || !indices || !inki_histogram_begin(job, &colors, INK_MAX_COLORS)) {
        return NULL;
    }
    for (size_t index = indexed ? source->palette->count : 0; index-- > 0;) {
        ink_rgba color = source->palette->colors[index];
        entries[inki_histogram_add(&colors, color.a ? color : (ink_rgba){0})] = (uint8_t)index;
    }
    for (size_t at = 0; indexed && at < inki_picture_area(picture); at++) {
        int32_t place = inki_histogram_find(&colors, picture.pixels[at]);
        indexed = place >= 0;
        indices[at] = indexed ? entries[place] : 0;
    }
    *surface = !indexed ? inki_picture_as_surface(picture)
                        : (ink_surface){.pixels = indices,
                                        .stride = picture.width,
                                        .width = picture.width,
                                        .height = picture.height,
                                        .palette = source->palette};
    return surface;
}

static ink_report *report_if_legal(inki_job *job, const ink_surface *picture)
{
    ink_report *report = NULL;
    if (inki_job_ok(job)) {
        job->status = ink_check(
            &report, INK_CHECK(.picture = picture, .palette = job->options.palette,
                               .machine = INK_MACHINE_ZX, .layout = job->options.zx_layout,
                               .allocator = job->options.allocator, .error = job->options.error));
    }
    if (report && ink_report_count(report) > 0) {
        ink_report_destroy(report);
        return NULL;
    }
    return report;
}

/* Small art may end inside a cell, where a black margin would be one colour too many. */
ink_report *inki_screen_if_legal(inki_job *job, const ink_surface *source, inki_picture picture)
{
    const ink_convert_options *options = &job->options;
    bool as_it_is = options->fit == INK_FIT_NONE && !options->width && !options->height &&
                    options->background == INK_UNSET && source->width <= picture.width &&
                    source->height <= picture.height;
    ink_surface fitted = inki_picture_as_surface(picture);
    ink_report *report = as_it_is ? report_if_legal(job, source) : NULL;
    return report ? report : report_if_legal(job, &fitted);
}

/* It is art if its foreign pixels are few beside the edges between the Spectrum's own colours. */
bool inki_screen_adopt_levels(const inki_job *job, inki_picture picture,
                              const inki_swatches *swatches)
{
    ink_surface surface = inki_picture_as_surface(picture);
    inki_art art = inki_art_whole(&surface);
    inki_zx_levels levels = inki_zx_learn_levels(&art, job->options.palette);
    size_t foreign = count_foreign_pixels(&art, &levels);
    size_t edges = 0;
    int32_t before = INKI_ZX_FOREIGN;
    for (size_t at = 0; at < inki_picture_area(picture) && foreign < inki_picture_area(picture) / 4;
         at++) {
        int32_t index = inki_zx_index_of(&levels, inki_rgb_of(picture.pixels[at]));
        edges += index >= 0 && before >= 0 && index != before;
        before = index;
        picture.pixels[at] = index < 0 ? picture.pixels[at] : swatches->colors[index];
    }
    return foreign <= edges / 2;
}

inki_swatches *inki_screen_swatches(inki_job *job, inki_picture picture, ink_palette *usual)
{
    inki_picture_flatten(picture, INK_RGB(0x000000));
    inki_swatches *swatches = inki_job_take(job, 1, sizeof *swatches);
    if (swatches) {
        inki_swatches_from(swatches, &job->gamma,
                           job->options.palette ? job->options.palette : usual);
    }
    ink_palette_destroy(usual);
    return swatches;
}
