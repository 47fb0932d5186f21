/* Checking a picture: finding the machine's pixels in it, then handing it to the machine. */
#include "machines/nes/check.h"
#include "machines/check/find.h"
#include "machines/nes/ppu.h"
#include "machines/pack/packer.h"
#include "machines/zx/check.h"
#include "machines/zx/screen.h"

/* A picture far too large for the Spectrum is examined only this far. */
enum { CHECK_MOST_SIDE = 2048 };

static bool check_is_of_screen(const ink_check_options *options)
{
    return !options->pack && options->machine <= INK_MACHINE_NES;
}

static ink_status check_arguments(const ink_check_options *options)
{
    ink_error *error = options->error;
    const ink_machine_info *info = ink_machine_describe(options->machine);
    if (!info) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "set machine to an INK_MACHINE_");
    }
    if (!options->picture == !options->state ||
        (options->state && options->machine != INK_MACHINE_NES)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "give either a picture or, for the NES, a state");
    }
    if (check_is_of_screen(options) && (options->max_tiles < 0 || options->max_tiles > 256)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "max_tiles is %ld, but must be 1 to 256",
                         (long)options->max_tiles);
    }
    if (options->palette && options->palette->count < (size_t)info->master_colors) {
        return INKI_FAIL(error, INK_ERROR_PALETTE,
                         "the palette has %zu colours, but the machine has %ld",
                         options->palette->count, (long)info->master_colors);
    }
    return options->state ? inki_nes_check_state(options->state, error)
                          : inki_zx_check_layout(options->layout, error);
}

/* Takes the screen in a picture as the report's art, and adds what is wrong with it as a whole. */
static void check_find_screen(ink_report *report, const ink_surface *picture, ink_machine machine)
{
    inki_found_screen found;
    inki_find_screen(&found, picture, machine);
    inki_art *art = &report->art;
    *art = found.art;
    for (const ink_point *stray = found.strays; stray < found.strays + found.stray_count; stray++) {
        uint32_t color = inki_art_color_of(ink_surface_color_at(picture, stray->x, stray->y));
        bool inside =
            inki_clip_edges((ink_rect){stray->x, stray->y, 1, 1}, art->left, art->top,
                            art->left + art->width * art->zoom, art->top + art->height * art->zoom)
                .width > 0;
        inki_report_add(
            report,
            (inki_fault){INK_OFFENCE_STRAY, {stray->x, stray->y, 1, 1}, 1, &color, 1, inside},
            inside ? "a stray pixel in a screen enlarged %d times" : "a stray pixel in the border",
            (int)art->zoom);
    }
    ink_rect screen = report->screen;
    if (art->width > screen.width || art->height > screen.height) {
        inki_report_add(report,
                        (inki_fault){INK_OFFENCE_SIZE, {0, 0, art->width, art->height}, .cause = 0},
                        "the picture is %dx%d, but the screen is %dx%d", (int)art->width,
                        (int)art->height, (int)screen.width, (int)screen.height);
        art->width =
            INKI_MIN(art->width, machine == INK_MACHINE_ZX ? CHECK_MOST_SIDE : screen.width);
        art->height =
            INKI_MIN(art->height, machine == INK_MACHINE_ZX ? CHECK_MOST_SIDE : screen.height);
    }
}

static ink_status check_keep_nes_screen(ink_report *report, inki_packer *packer)
{
    ink_graphics *graphics = NULL;
    ink_status status = inki_packer_write(packer, &graphics);
    status = status ? status : inki_nes_screen_of(&report->nes, graphics, packer->options.error);
    ink_graphics_destroy(graphics);
    return status;
}

static ink_status check_console(ink_report *report, const ink_check_options *options)
{
    bool screen = check_is_of_screen(options);
    ink_pack_options wanted;
    ink_status status =
        INKI_IMPORT_WITH(ink_pack_options, error, &wanted, options->pack, options->error);
    wanted.machine = options->machine;
    wanted.master = options->palette ? options->palette : wanted.master;
    wanted.max_tiles = options->max_tiles ? options->max_tiles : wanted.max_tiles;
    wanted.screen_blocks = wanted.screen_blocks || screen;
    wanted.allocator = options->allocator;
    wanted.error = options->error;
    inki_pack_picture picture = {.art = report->art};
    inki_packer *packer = NULL;
    status = status ? status : inki_packer_create(&packer, &wanted);
    if (!status) {
        packer->pictures = &picture;
        packer->picture_count = 1;
        status = screen ? inki_packer_solve_screen(packer, &picture) : inki_packer_solve(packer);
    }
    if (!status) {
        inki_packer_blame(packer, report);
        if (screen && !report->count && !report->out_of_memory) {
            status = check_keep_nes_screen(report, packer);
        }
    }
    inki_packer_destroy(packer);
    return status;
}

static ink_status check_run(ink_report *report, const ink_check_options *options)
{
    const ink_machine_info *info = ink_machine_describe(options->machine);
    report->screen = (ink_rect){0, 0, info->width, info->height};
    report->art = options->picture
                      ? inki_art_whole(options->picture)
                      : (inki_art){.zoom = 1, .width = info->width, .height = info->height};
    if (options->picture && check_is_of_screen(options)) {
        check_find_screen(report, options->picture, options->machine);
    }
    report->marks = inki_allocate_zeroed(&report->allocator, (size_t)report->art.width,
                                         (size_t)report->art.height);
    if (!report->marks) {
        return inki_out_of_memory(options->error);
    }
    ink_status status = INK_OK;
    if (options->state) {
        inki_check_nes_state(report, options);
    } else {
        status =
            (options->machine == INK_MACHINE_ZX ? inki_check_zx : check_console)(report, options);
    }
    inki_report_finish(report);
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
