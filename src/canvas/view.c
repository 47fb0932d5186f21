/* The presenting verb: checks a view and fills in its defaults for the back end. */
#include "canvas/verbs.h"

static const char *wrong_view_field(const ink_view *view)
{
    if (view->scale < 0 || view->scale_x < 0 || view->scale_y < 0 || view->scale > INK_MAX_SIDE ||
        view->scale_x > INK_MAX_SIDE || view->scale_y > INK_MAX_SIDE) {
        return "a view's scale must be from 1 to 32768";
    }
    if (view->fade_amount < 0 || view->fade_amount > 255) {
        return "view.fade_amount must be from 0 to 255";
    }
    if (!inki_color_is_valid(view->border) || !inki_color_is_valid(view->fade)) {
        return "view.border and view.fade must be made by INK_RGB or INK_INDEX";
    }
    if (view->line_palette_count && !view->line_palettes) {
        return "view.line_palette_count is set, but not view.line_palettes";
    }
    return NULL;
}

static const char *wrong_window(const ink_canvas *canvas, const ink_surface *window)
{
    if (window && inki_pixel_bytes(window->format) != 4) {
        return "the window's surface must have a 32-bit format";
    }
    if (window && inki_surfaces_overlap(window, canvas->target)) {
        return "the window's surface shares memory with the canvas's target";
    }
    return NULL;
}

static bool cells_hold_an_index(const ink_cells *cells)
{
    for (size_t n = 0; n < (size_t)cells->columns * (size_t)cells->rows; n++) {
        if (INK_IS_INDEX(cells->grid[n].ink) || INK_IS_INDEX(cells->grid[n].paper)) {
            return true;
        }
    }
    return false;
}

static bool view_lacks_a_palette(const ink_canvas *canvas, const ink_view *view)
{
    if (view->palette) {
        return false;
    }
    if (INK_IS_INDEX(view->border) || INK_IS_INDEX(view->fade)) {
        return true;
    }
    size_t line = 0;
    while (line < view->line_palette_count && view->line_palettes[line]) {
        line++;
    }
    return line < (size_t)canvas->target->height &&
           (canvas->target->format == INK_FORMAT_INDEX8 ||
            (view->clash && cells_hold_an_index(canvas->cells)));
}

ink_status ink_present(ink_canvas *canvas, ink_surface *window, const ink_view *view)
{
    if (!canvas) {
        return INK_ERROR_ARGUMENT;
    }
    ink_error *error = inki_canvas_error(canvas);
    ink_view full;
    ink_status status = INKI_IMPORT_WITH(ink_view, fade_amount, &full, view, error);
    if (status != INK_OK) {
        return status;
    }
    const char *wrong = wrong_view_field(&full);
    wrong = wrong ? wrong : wrong_window(canvas, window);
    if (wrong) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "%s", wrong);
    }
    full.scale = full.scale ? full.scale : 1;
    full.scale_x = full.scale_x ? full.scale_x : full.scale;
    full.scale_y = full.scale_y ? full.scale_y : full.scale;
    full.fade = full.fade ? full.fade : INK_RGB(0);
    full.clash = full.clash && canvas->cells;
    full.palette = full.palette ? full.palette : canvas->target->palette;
    if (view_lacks_a_palette(canvas, &full)) {
        return INKI_FAIL(error, INK_ERROR_PALETTE,
                         "presenting indices needs a palette on the target or in the view");
    }
    return canvas->backend->present(canvas, window, &full);
}

int32_t ink_fit_window(const ink_canvas *canvas, int32_t window_width, int32_t window_height,
                       ink_rect *area)
{
    int32_t width = canvas ? canvas->target->width : 1;
    int32_t height = canvas ? canvas->target->height : 1;
    int32_t scale = INKI_MIN(window_width / width, window_height / height);
    scale = INKI_MIN(INKI_MAX(scale, 1), INK_MAX_SIDE);
    if (area) {
        *area = (ink_rect){(INKI_MAX(window_width, 0) - width * scale) / 2,
                           (INKI_MAX(window_height, 0) - height * scale) / 2, width * scale,
                           height * scale};
    }
    return scale;
}
