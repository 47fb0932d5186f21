/* Checking a picture: finding the machine's pixels in it, then handing it to the machine. */
#include "machines/nes/ppu.h"
#include "machines/report.h"
#include "machines/zx/screen.h"

/* The shapes in which a whole screen is saved. */
typedef struct check_frame {
    ink_machine machine;
    int32_t width, height, border_x, border_y;
} check_frame;

static const check_frame check_frames[] = {
    {INK_MACHINE_ZX, INK_ZX_WIDTH, INK_ZX_HEIGHT, 0, 0},
    {INK_MACHINE_ZX, INK_ZX_WIDTH, INK_ZX_HEIGHT, INK_ZX_BORDER_X, INK_ZX_BORDER_Y},
    {INK_MACHINE_NES, INK_NES_WIDTH, INK_NES_HEIGHT, 0, 0},
    {INK_MACHINE_NES, INK_NES_WIDTH, INK_NES_HEIGHT - 16, 0, 0},
};

/* Whether each of the art's pixels is a block of one colour, and so is all that lies round it. */
static bool check_is_framed(const inki_art *art)
{
    const inki_art whole = {.picture = art->picture, .zoom = 1};
    uint32_t border = inki_art_color(&whole, 0, 0);
    for (int32_t y = 0; y < art->picture->height; y++) {
        int32_t row = (int32_t)inki_floor_div(y - art->top, art->zoom);
        for (int32_t x = 0; x < art->picture->width; x++) {
            int32_t column = (int32_t)inki_floor_div(x - art->left, art->zoom);
            bool inside = column >= 0 && column < art->width && row >= 0 && row < art->height;
            if (inki_art_color(&whole, x, y) !=
                (inside ? inki_art_color(art, column, row) : border)) {
                return false;
            }
        }
    }
    return true;
}

static inki_art check_find_art(const ink_surface *picture, ink_machine machine)
{
    for (size_t n = 0; n < INKI_COUNT(check_frames); n++) {
        check_frame frame = check_frames[n];
        int32_t width = frame.width + 2 * frame.border_x;
        int32_t zoom = picture->width / width;
        inki_art art = {picture, frame.border_x * zoom, frame.border_y * zoom,
                        zoom,    frame.width,           frame.height};
        if (frame.machine == machine && picture->width == width * zoom &&
            picture->height == (frame.height + 2 * frame.border_y) * zoom &&
            (picture->width == frame.width || check_is_framed(&art))) {
            return art;
        }
    }
    return (inki_art){.picture = picture,
                      .zoom = 1,
                      .width = INKI_MIN(picture->width, INKI_ART_MOST_SIDE),
                      .height = INKI_MIN(picture->height, INKI_ART_MOST_SIDE)};
}

static ink_status check_arguments(const ink_check_options *options)
{
    ink_error *error = options->error;
    bool nes = options->machine == INK_MACHINE_NES;
    if (!nes && options->machine != INK_MACHINE_ZX) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "set machine to INK_MACHINE_ZX or _NES");
    }
    if (!options->picture == !options->state || (options->state && !nes)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "give either a picture or, for the NES, a state");
    }
    if (options->max_tiles < 0 || options->max_tiles > 256) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "max_tiles is %ld, but must be 1 to 256",
                         (long)options->max_tiles);
    }
    size_t colors = nes ? INKI_NES_COLORS : 16;
    if (options->palette && options->palette->count < colors) {
        return INKI_FAIL(error, INK_ERROR_PALETTE,
                         "the palette has %zu colours, but the machine has %zu",
                         options->palette->count, colors);
    }
    return options->state ? inki_nes_check_state(options->state, error)
                          : inki_zx_check_layout(options->layout, error);
}

static void check_size(ink_report *report, const ink_surface *picture)
{
    if (report->art.width > report->screen.width || report->art.height > report->screen.height) {
        inki_report_add(report, INK_OFFENCE_SIZE, (ink_rect){0, 0, picture->width, picture->height},
                        0, NULL, 0, "the picture is %dx%d, but the screen is %dx%d",
                        (int)picture->width, (int)picture->height, (int)report->screen.width,
                        (int)report->screen.height);
    }
}

static ink_status check_run(ink_report *report, const ink_check_options *options)
{
    bool nes = options->machine == INK_MACHINE_NES;
    report->screen = (ink_rect){0, 0, INK_NES_WIDTH, nes ? INK_NES_HEIGHT : INK_ZX_HEIGHT};
    report->art = options->picture
                      ? check_find_art(options->picture, options->machine)
                      : (inki_art){.zoom = 1, .width = INK_NES_WIDTH, .height = INK_NES_HEIGHT};
    report->marks = inki_allocate_zeroed(&report->allocator, (size_t)report->art.width,
                                         (size_t)report->art.height);
    if (!report->marks) {
        return inki_out_of_memory(options->error);
    }
    ink_status status = INK_OK;
    if (options->picture) {
        check_size(report, options->picture);
        status = nes ? inki_check_nes(report, options) : inki_check_zx(report, options);
    } else {
        inki_check_nes_state(report, options);
    }
    for (size_t n = 0; n < report->count; n++) {
        inki_finding *finding = &report->findings[n];
        finding->offence.colors = finding->colors;
        finding->offence.message = finding->message;
    }
    report->art.picture = NULL;
    return report->out_of_memory ? inki_out_of_memory(options->error) : status;
}

ink_status ink_check(ink_report **report, const ink_check_options *options)
{
    if (!report) {
        return INK_ERROR_ARGUMENT;
    }
    *report = NULL;
    ink_check_options full;
    ink_status status = INKI_IMPORT(ink_check_options, error, &full, options);
    options = &full;
    status = status ? status
                    : inki_refuse_reserved(options->reserved, "ink_check_options", options->error);
    status = status ? status : check_arguments(options);
    if (status) {
        return status;
    }
    ink_report *made = inki_allocate_zeroed(options->allocator, 1, sizeof *made);
    if (!made) {
        return inki_out_of_memory(options->error);
    }
    made->allocator = inki_allocator(options->allocator);
    status = check_run(made, options);
    if (status) {
        ink_report_destroy(made);
        return status;
    }
    *report = made;
    return INK_OK;
}

void ink_report_destroy(ink_report *report)
{
    if (report) {
        ink_zx_destroy(report->zx);
        ink_nes_destroy(report->nes);
        inki_release(&report->allocator, report->findings);
        inki_release(&report->allocator, report->marks);
        inki_release(&report->allocator, report);
    }
}
