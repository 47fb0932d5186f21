/* Spectrum screens as input. */
#include "machines.h"

#include <stdlib.h>

/* FLASH swaps every 16 frames, of which there are 50 a second. */
enum { FLASH_TICKS = 16, FLASH_MILLISECONDS = 320 };

static const cli_option options[] = {
    {"border", "0..7", "Add a border of this colour, which makes the picture 320x240."},
    {"level", "1..255", "The RGB level of the colours that are not bright. Default: 0xd7."},
    {"master", "FILE",
     "The machine's colours: for the Spectrum a palette of 16, eight normal and then eight "
     "bright; for the NES one of 64."},
    {0}};
const cli_group cli_zx_options = {"Spectrum screens (frames 0 and 1 are the two FLASH phases)",
                                  options};

bool cli_master_palette(cli_args *args, size_t count, ink_palette **palette)
{
    const char *path = cli_text(args, "master");
    *palette = NULL;
    if (!path) {
        return true;
    }
    if (!cli_load_palette(path, INK_FILE_UNKNOWN, palette)) {
        return false;
    }
    size_t found = ink_palette_count(*palette);
    if (found < count) {
        ink_palette_destroy(*palette);
        *palette = NULL;
        return cli_fail("%s: --master needs the machine's %zu colours in order, but this has %zu",
                        path, count, found);
    }
    return true;
}

static bool choose_palette(cli_source *source, cli_args *args, cli_zx *zx)
{
    int32_t level = 0;
    if (!ink_zx_has_ulaplus(zx->screen) &&
        (!cli_master_palette(args, 16, &zx->palette) ||
         (!zx->palette && !cli_number(args, "level", 1, 255, &level)))) {
        return false;
    }
    return zx->palette ||
           cli_ok(ink_zx_palette_create(&zx->palette,
                                        INK_ZX_PALETTE(.level = level, .screen = zx->screen,
                                                       .error = &source->error)),
                  &source->error);
}

static bool open_source(cli_source *source, cli_args *args)
{
    cli_zx *zx = source->state = calloc(1, sizeof *zx);
    if (!zx) {
        return cli_fail("%s: out of memory", source->path);
    }
    zx->border = -1;
    if (!cli_ok(ink_zx_load(&zx->screen, source->path, &source->load), &source->error)) {
        return false;
    }
    /* Every screen has both phases to ask for, but only one that flashes is an animation. */
    source->frame_count = ink_zx_flashes(zx->screen) || cli_has(args, "frame") ? 2 : 1;
    return cli_number(args, "border", 0, 7, &zx->border) && choose_palette(source, args, zx);
}

bool cli_zx_surface(const cli_zx *zx, ink_format format, ink_surface **surface)
{
    int32_t sides = zx->border < 0 ? 0 : 2;
    ink_error error;
    return cli_ok(
        ink_surface_create(surface,
                           INK_SURFACE(.width = INK_ZX_WIDTH + sides * INK_ZX_BORDER_X,
                                       .height = INK_ZX_HEIGHT + sides * INK_ZX_BORDER_Y,
                                       .format = format,
                                       .palette = format == INK_FORMAT_INDEX8 ? zx->palette : NULL,
                                       .error = &error)),
        &error);
}

bool cli_zx_picture(const cli_zx *zx, const ink_zx_screen *screen, int32_t phase,
                    ink_surface **picture)
{
    ink_error error;
    const ink_zx_view *view =
        INK_ZX_VIEW(.screen = screen, .tick = (uint32_t)phase * FLASH_TICKS,
                    .border = zx->border < 0 ? INK_UNSET : INK_INDEX(zx->border), .error = &error);
    return cli_zx_surface(zx, INK_FORMAT_INDEX8, picture) &&
           cli_ok(ink_zx_render(*picture, view), &error);
}

static bool make_frame(cli_source *source, int32_t frame, ink_surface **picture,
                       uint32_t *milliseconds)
{
    const cli_zx *zx = source->state;
    *milliseconds = FLASH_MILLISECONDS;
    return cli_zx_picture(zx, zx->screen, frame, picture);
}

static void describe(cli_source *source, cli_report *report)
{
    static const char *const layouts[] = {[INK_ZX_LAYOUT_STANDARD] = "standard",
                                          [INK_ZX_LAYOUT_BITMAP] = "bitmap",
                                          [INK_ZX_LAYOUT_TIMEX] = "timex",
                                          [INK_ZX_LAYOUT_8X1] = "8x1",
                                          [INK_ZX_LAYOUT_8X2] = "8x2"};
    const cli_zx *zx = source->state;
    cli_report_text(report, "layout", layouts[ink_zx_layout_of(zx->screen)]);
    cli_report_number(report, "cell_height", ink_zx_cell_height(zx->screen));
    cli_report_flag(report, "ulaplus", ink_zx_has_ulaplus(zx->screen));
    cli_report_flag(report, "flash", ink_zx_flashes(zx->screen));
}

static void close_source(cli_source *source)
{
    cli_zx *zx = source->state;
    if (zx) {
        ink_zx_destroy(zx->screen);
        ink_palette_destroy(zx->palette);
        free(zx);
    }
}

const cli_reader cli_zx_reader = {
    .open = open_source, .frame = make_frame, .describe = describe, .close = close_source};
