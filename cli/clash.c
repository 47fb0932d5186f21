/* `render` over a Spectrum screen, where the draw clashes. */
#include "machines.h"
#include "output_zx.h"
#include "render.h"

#include <string.h>

static const cli_option options[] = {
    {"ink", "0..15",
     "Stamp this ink on each cell that IN touches; 8 to 15 are bright. Default: the scenery's."},
    {"paper", "0..15",
     "The same for the paper. Under ULAplus, give both from one group of 16 entries: "
     "its first eight are inks, and the rest papers."},
    {"blink", "on|off", "Set or clear FLASH in those cells."},
    {"role", "ink|paper|tone|xor|exempt",
     "What IN's pixels become: ink (the default), paper, ink where they are light, the opposite of "
     "what was there, or their true colours."},
    {"clash", "on|off", "With off, show the true colours. Default: on."},
    {0}};
const cli_group cli_clash_options = {
    "With --over a Spectrum screen (OUT may then be .scr, .mlt, .ifl or .tap)", options};

/* One draw on a screen. */
typedef struct scene {
    const cli_zx *zx;
    ink_paint paint;
    bool clashes;
    ink_zx_screen *screen; /* a copy, since each frame of IN starts from the same scenery */
    ink_surface *target;
    ink_cells *cells;
    ink_canvas *canvas;
    ink_error error;
} scene;

static bool read_options(cli_args *args, scene *it)
{
    int32_t last = ink_zx_has_ulaplus(it->zx->screen) ? 63 : 15;
    int32_t ink = -1;
    int32_t paper = -1;
    int32_t blink = -1;
    int32_t role = INK_ROLE_INK;
    int32_t off = 0;
    if (!cli_number(args, "ink", 0, last, &ink) || !cli_number(args, "paper", 0, last, &paper) ||
        !cli_choice(args, "blink", "on|off", &blink) ||
        !cli_choice(args, "role", "ink|paper|tone|xor|exempt", &role) ||
        !cli_choice(args, "clash", "on|off", &off)) {
        return false;
    }
    it->paint.ink = ink < 0 ? INK_UNSET : INK_INDEX(ink);
    it->paint.paper = paper < 0 ? INK_UNSET : INK_INDEX(paper);
    it->paint.blink = blink < 0 ? INK_BLINK_KEEP : blink ? INK_BLINK_OFF : INK_BLINK_ON;
    it->paint.role = (ink_role)role;
    it->clashes = !off;
    return true;
}

/* A bare bitmap gains attributes when the draw stamps some. */
static bool copy_screen(scene *it, cli_source *source)
{
    bool stamps = it->paint.ink || it->paint.paper || it->paint.blink;
    if (!stamps || ink_zx_layout_of(it->zx->screen) != INK_ZX_LAYOUT_BITMAP) {
        return cli_ok(ink_zx_load(&it->screen, source->path, &source->load), &source->error);
    }
    if (!cli_ok(ink_zx_create(&it->screen, INK_ZX(.error = &it->error)), &it->error)) {
        return false;
    }
    memcpy(ink_zx_bytes(it->screen, NULL), ink_zx_bytes(it->zx->screen, NULL), INK_ZX_BITMAP_BYTES);
    return true;
}

static bool make_canvas(cli_args *args, scene *it)
{
    const ink_surface_options *target =
        INK_SURFACE(.width = INK_ZX_WIDTH, .height = INK_ZX_HEIGHT, .format = INK_FORMAT_RGBA32,
                    .palette = it->zx->palette, .error = &it->error);
    const ink_cells_options *cells =
        INK_CELLS(.width = INK_ZX_WIDTH, .height = INK_ZX_HEIGHT, .cell_width = 8,
                  .cell_height = ink_zx_cell_height(it->screen),
                  .shared_bright = !ink_zx_has_ulaplus(it->screen), .error = &it->error);
    return cli_ok(ink_surface_create(&it->target, target), &it->error) &&
           cli_ok(ink_cells_create(&it->cells, cells), &it->error) &&
           cli_canvas_create(args, &it->canvas,
                             INK_CANVAS(.target = it->target, .cells = it->cells));
}

/* For what no screen can hold: true colours, everywhere or where they are exempt. */
static bool present(scene *it, ink_surface **result)
{
    ink_view view = *INK_VIEW(.clash = it->clashes);
    if (it->zx->border >= 0) {
        view.x = INK_ZX_BORDER_X;
        view.y = INK_ZX_BORDER_Y;
        view.border = INK_INDEX(it->zx->border + (ink_zx_has_ulaplus(it->screen) ? 8 : 0));
    }
    if (!cli_zx_surface(it->zx, INK_FORMAT_RGBA32, result)) {
        return false;
    }
    ink_present(it->canvas, *result, &view);
    return cli_ok(ink_canvas_take_error(it->canvas, &it->error), &it->error);
}

static bool deliver(scene *it, const char *path, ink_file_format format, ink_surface **result)
{
    bool to_screen = ink_file_format_kind(format) == INK_FILE_KIND_ZX;
    if (!it->clashes || it->paint.role == INK_ROLE_EXEMPT) {
        return to_screen ? cli_fail("%s: a Spectrum screen cannot hold the true colours of %s",
                                    path, it->clashes ? "--role exempt" : "--clash off")
                         : present(it, result);
    }
    if (ink_zx_capture(it->screen, it->canvas, &it->error)) {
        return cli_fail("%s: %s", path, it->error.message);
    }
    return to_screen ? cli_save_zx_screen(NULL, it->screen, path, format)
                     : cli_zx_picture(it->zx, it->screen, 0, result);
}

bool cli_draw_over_zx(cli_args *args, cli_source *screen, const cli_drawing *drawing,
                      const char *path, ink_file_format format, ink_surface **result)
{
    scene it = {.zx = screen->state,
                .paint = drawing->paint ? *drawing->paint : *INK_PAINT(.bank = 0)};
    *result = NULL;
    bool ok = read_options(args, &it) && copy_screen(&it, screen) && make_canvas(args, &it);
    if (ok) {
        ink_draw_zx(it.canvas, it.screen);
        ink_draw(it.canvas, drawing->picture, NULL, drawing->at.x, drawing->at.y, &it.paint);
        ok = cli_canvas_finish(args, it.canvas) && deliver(&it, path, format, result);
    }
    if (it.canvas) {
        cli_canvas_destroy(args, it.canvas);
    }
    ink_cells_destroy(it.cells);
    ink_surface_destroy(it.target);
    ink_zx_destroy(it.screen);
    if (!ok) {
        ink_surface_destroy(*result);
        *result = NULL;
    }
    return ok;
}
