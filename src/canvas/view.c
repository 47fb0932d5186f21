/* The presenting verb: checks a view and fills in its defaults for the back end. */
#include "canvas/verbs.h"

static const char *wrong_view_field(const ink_view *view)
{
    if (view->scale < 0 || view->scale_x < 0 || view->scale_y < 0 || view->scale > INK_MAX_SIDE ||
        view->scale_x > INK_MAX_SIDE || view->scale_y > INK_MAX_SIDE) {
        return "a view's scale must be from 1 to 32768";
    }
    if (view->width < 0 || view->height < 0) {
        return "view.width or view.height is negative";
    }
    if ((uint32_t)view->fade_amount > 255 || (uint32_t)view->scanlines > 255) {
        return "view.fade_amount and view.scanlines must be from 0 to 255";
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

/* Fills in one axis's size from its scale, or its scale from its size. */
static void size_view_axis(int32_t *pixels, int32_t *scale, int32_t usual_scale, int32_t texels)
{
    *scale = *scale ? *scale : INKI_MAX(usual_scale, 1);
    *pixels = *pixels ? *pixels : texels * *scale;
    *scale = *pixels % texels || *pixels / texels > INK_MAX_SIDE ? 0 : *pixels / texels;
}

static ink_status import_view(ink_view *full, const ink_view *view, const ink_canvas *canvas,
                              ink_error *error)
{
    ink_status status = INKI_IMPORT_WITH(ink_view, fade_amount, full, view, error);
    status = status ? status : inki_refuse_reserved(full->reserved, "view", error);
    const char *wrong = wrong_view_field(full);
    if (status != INK_OK) {
        return status;
    }
    if (wrong) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "%s", wrong);
    }
    const ink_surface *target = canvas->target;
    size_view_axis(&full->width, &full->scale_x, full->scale, target->width);
    size_view_axis(&full->height, &full->scale_y, full->scale, target->height);
    full->scanlines = full->height >= 2 * target->height ? full->scanlines : 0;
    full->fade = full->fade ? full->fade : INK_RGB(0);
    full->clash = full->clash && canvas->cells;
    full->palette = full->palette ? full->palette : target->palette;
    return INK_OK;
}

ink_status ink_present(ink_canvas *canvas, ink_surface *window, const ink_view *view)
{
    if (!canvas) {
        return INK_ERROR_ARGUMENT;
    }
    ink_error *error = inki_canvas_error(canvas);
    ink_view full;
    ink_status status = import_view(&full, view, canvas, error);
    if (status != INK_OK) {
        return status;
    }
    const char *wrong = wrong_window(canvas, window);
    if (wrong) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "%s", wrong);
    }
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

ink_rect ink_fit_area(const ink_canvas *canvas, int32_t window_width, int32_t window_height,
                      double pixel_aspect)
{
    double shape = canvas ? (double)canvas->target->width / canvas->target->height : 1;
    shape *= pixel_aspect > 0 && inki_is_in_range(pixel_aspect) ? pixel_aspect : 1;
    int32_t room_x = INKI_MAX(window_width, 1);
    int32_t room_y = INKI_MAX(window_height, 1);
    int32_t width = (int32_t)INKI_MAX(INKI_MIN(room_y * shape + 0.5, room_x), 1);
    int32_t height = (int32_t)INKI_MAX(INKI_MIN(room_x / shape + 0.5, room_y), 1);
    return (ink_rect){(room_x - width) / 2, (room_y - height) / 2, width, height};
}

/* The texel under the centre of a pixel, which may be outside the picture. */
static int32_t texel_under_pointer(int64_t at, int32_t pixels, int32_t texels)
{
    return inki_saturate(inki_floor_div((2 * at + 1) * texels, 2 * (int64_t)pixels));
}

bool ink_view_to_canvas(const ink_canvas *canvas, const ink_view *view, ink_point *point)
{
    ink_view full;
    if (!canvas || !point || import_view(&full, view, canvas, NULL) != INK_OK) {
        return false;
    }
    const ink_surface *target = canvas->target;
    *point =
        (ink_point){texel_under_pointer((int64_t)point->x - full.x, full.width, target->width),
                    texel_under_pointer((int64_t)point->y - full.y, full.height, target->height)};
    return point->x >= 0 && point->y >= 0 && point->x < target->width && point->y < target->height;
}
