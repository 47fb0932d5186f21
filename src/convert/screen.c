#include "convert/screen.h"

#include "convert/quantize.h"
#include "objects/objects.h"

static bool check_screen_options(inki_job *job, ink_machine machine, ink_point size,
                                 inki_picture screen)
{
    const char *name = machine == INK_MACHINE_ZX ? "Spectrum" : "NES";
    size_t colors = machine == INK_MACHINE_ZX ? 16 : 64;
    const ink_palette *palette = job->options.palette;
    if (job->options.colors < INK_MAX_COLORS || job->options.locked) {
        return INKI_JOB_FAIL(job, INK_ERROR_ARGUMENT,
                             "colors and locked do not apply: the %s has its own colours", name);
    }
    if (palette && palette->count < colors) {
        return INKI_JOB_FAIL(job, INK_ERROR_PALETTE,
                             "the palette has %zu entries, but the %s has %zu colours",
                             palette->count, name, colors);
    }
    if (size.x > screen.width || size.y > screen.height) {
        return INKI_JOB_FAIL(job, INK_ERROR_LIMIT,
                             "%ldx%ld does not fit the %s's screen of %ldx%ld", (long)size.x,
                             (long)size.y, name, (long)screen.width, (long)screen.height);
    }
    return true;
}

bool inki_screen_load(inki_job *job, inki_picture *picture, const ink_surface *source,
                      ink_machine machine)
{
    bool zx = machine == INK_MACHINE_ZX;
    ink_point screen = {INK_ZX_WIDTH, zx ? INK_ZX_HEIGHT : INK_NES_HEIGHT};
    ink_point size = inki_wanted_size(job, source, screen);
    int32_t grid = zx ? INKI_CELL_SIDE : 2 * INKI_CELL_SIDE;
    ink_rect area = {(screen.x - size.x) / 2 / grid * grid, (screen.y - size.y) / 2 / grid * grid,
                     size.x, size.y};
    if (!inki_picture_create(job, picture, screen) ||
        !check_screen_options(job, machine, size, *picture) ||
        !inki_picture_place(job, *picture, area, source, INKI_CELL_SIDE)) {
        return false;
    }
    if (job->options.background != INK_UNSET) {
        inki_picture_flatten(*picture, job->options.background);
    }
    return true;
}

static ink_report *report_if_legal(inki_job *job, const ink_surface *picture, ink_machine machine)
{
    ink_report *report = NULL;
    if (inki_job_ok(job)) {
        job->status = ink_check(
            &report, INK_CHECK(.picture = picture, .palette = job->options.palette,
                               .machine = machine, .max_tiles = job->options.max_tiles,
                               .allocator = job->options.allocator, .error = job->options.error));
    }
    if (report && ink_report_count(report) > 0) {
        ink_report_destroy(report);
        return NULL;
    }
    return report;
}

/* An emulator's screenshot may be enlarged, have a border or lack the lines that a television
 * hides. The checker sees through those, so it gets the source before any resampling does. It also
 * lets small art end inside a cell, where a black margin would be one colour too many. */
static bool is_worth_checking_first(const inki_job *job, const ink_surface *source,
                                    inki_picture screen)
{
    const ink_convert_options *options = &job->options;
    bool as_it_comes = !options->width && !options->height && options->background == INK_UNSET;
    bool cropped = screen.height == INK_NES_HEIGHT && source->width == screen.width &&
                   source->height == screen.height - 2 * INKI_CELL_SIDE;
    bool larger = source->width > screen.width && source->height > screen.height;
    return as_it_comes &&
           (options->fit == INK_FIT_NONE ? !larger
                                         : options->fit == INK_FIT_COVER && (cropped || larger));
}

ink_report *inki_screen_if_legal(inki_job *job, const ink_surface *source, inki_picture picture,
                                 ink_machine machine)
{
    ink_surface fitted = inki_picture_as_surface(picture);
    ink_report *report = is_worth_checking_first(job, source, picture)
                             ? report_if_legal(job, source, machine)
                             : NULL;
    return report ? report : report_if_legal(job, &fitted, machine);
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
