/* Presenting: a quad for each run of lines that share a palette, and up to four for the border. */
#include "backends/gl/renderer.h"
#include "paint/shade.h"
#include "raster/resample.h"

enum { BLINK_TICKS = 16 };

static const ink_palette *palette_of_line(const ink_view *view, int32_t line)
{
    bool has_own = (size_t)line < view->line_palette_count && view->line_palettes[line];
    return has_own ? view->line_palettes[line] : view->palette;
}

/* The fade and the border, whose indices name entries of the view's palette as it is shown. */
static inki_gl_paint paint_of_view(const ink_view *view)
{
    ink_palette shown = {.count = 0};
    if (view->palette && (INK_IS_INDEX(view->fade) || INK_IS_INDEX(view->border))) {
        inki_palette_at(view->palette, view->tick, shown.colors);
    }
    inki_gl_paint paint = {.dark = inki_resolve(view->border, &shown, INKI_BLACK),
                           .light = inki_resolve(view->fade, &shown, INKI_BLACK)};
    paint.light.a = (uint8_t)view->fade_amount;
    return paint;
}

/* The window's pixels that show the picture's lines from `top` up to `bottom`. */
static ink_rect area_of_lines(const inki_gl_scanout *scanout, int32_t top, int32_t bottom)
{
    ink_point pixels = scanout->pixels;
    ink_point texels = scanout->texels;
    return inki_clip_edges((ink_rect){0, 0, scanout->viewport.width, scanout->viewport.height},
                           scanout->x, scanout->y + inki_first_pixel(top, pixels.y, texels.y),
                           scanout->x + inki_first_pixel(scanout->size.x, pixels.x, texels.x),
                           scanout->y + inki_first_pixel(bottom, pixels.y, texels.y));
}

static inki_gl_axis axis_from(int64_t at, int32_t pixels, int32_t texels)
{
    return inki_gl_axis_at(inki_sample(at, pixels, texels), at, pixels, texels);
}

static ink_status add_quad(inki_gl_renderer *gl, inki_gl_quad quad)
{
    inki_gl_quad *added = inki_gl_append(gl, &gl->quads, 1, sizeof quad);
    if (added) {
        *added = quad;
    }
    return added ? INK_OK : INK_ERROR_MEMORY;
}

static ink_status add_border(inki_gl_renderer *gl, const inki_gl_scanout *scanout,
                             inki_gl_paint paint)
{
    ink_rect window = scanout->viewport;
    ink_rect inner = area_of_lines(scanout, 0, scanout->size.y);
    int32_t right = inner.x + inner.width;
    int32_t bottom = inner.y + inner.height;
    const ink_rect sides[] = {{0, 0, window.width, inner.y},
                              {0, inner.y, inner.x, inner.height},
                              {right, inner.y, window.width - right, inner.height},
                              {0, bottom, window.width, window.height - bottom}};
    paint.flags = INKI_GL_FILLS;
    ink_status status = INK_OK;
    for (size_t n = 0; n < INKI_COUNT(sides) && !status; n++) {
        if (sides[n].width > 0 && sides[n].height > 0) {
            status = add_quad(gl, inki_gl_quad_over(sides[n], &paint));
        }
    }
    return status;
}

/* Plain ES and WebGL have no switch to stop an sRGB framebuffer from encoding what it is given. */
static bool encodes_srgb(const inki_gl_driver *driver)
{
    return !driver->has[INKI_GL_EXT_SRGB_CONTROL] &&
           inki_gl_image_parameter(driver, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
}

static ink_status draw_added(inki_gl_renderer *gl, inki_gl_scanout *scanout)
{
    if (gl->quads.count == 0) {
        return INK_OK;
    }
    ink_rect window = scanout->viewport;
    inki_gl_uniforms uniforms = {
        .viewport = {window.x, window.y, window.width,
                     scanout->is_window ? -window.height : window.height},
        .view = {1, 1, scanout->view->tick / BLINK_TICKS % 2 == 1, scanout->show}};
    if (scanout->cells) {
        uniforms.view.cell_width = scanout->cells->cell_width;
        uniforms.view.cell_height = scanout->cells->cell_height;
    }
    unsigned features = INKI_GL_VIEW | scanout->features | (scanout->cells ? INKI_GL_CELLS : 0U) |
                        (scanout->is_window && encodes_srgb(&gl->driver) ? INKI_GL_SRGB : 0U);
    ink_status status = inki_gl_send(gl);
    status = status ? status : inki_gl_prepare(gl, features, &uniforms, scanout->textures);
    if (!status) {
        inki_gl_draw_quads(gl, 0, gl->quads.count);
    }
    gl->quads.count = 0;
    return status;
}

static ink_status make_room_for_rows(inki_gl_renderer *gl, inki_gl_scanout *scanout)
{
    if (inki_gl_rows_fit(gl, 2)) {
        return INK_OK;
    }
    ink_status status = draw_added(gl, scanout);
    inki_gl_forget_rows(gl);
    return status;
}

static ink_status add_lines(inki_gl_renderer *gl, inki_gl_scanout *scanout, inki_gl_paint paint,
                            int32_t top, int32_t bottom)
{
    ink_rect area = area_of_lines(scanout, top, bottom);
    if (area.width == 0) {
        return INK_OK;
    }
    ink_status status = make_room_for_rows(gl, scanout);
    const ink_view *view = scanout->view;
    paint.lookup_row = inki_gl_cycled_row(gl, palette_of_line(view, top), view->tick);
    inki_gl_quad quad = inki_gl_quad_over(area, &paint);
    quad.across = axis_from(area.x - scanout->x, scanout->pixels.x, scanout->texels.x);
    quad.down = axis_from(area.y - scanout->y, scanout->pixels.y, scanout->texels.y);
    return status ? status : add_quad(gl, quad);
}

static ink_status add_all_lines(inki_gl_renderer *gl, inki_gl_scanout *scanout, inki_gl_paint paint)
{
    const ink_view *view = scanout->view;
    ink_status status = INK_OK;
    for (int32_t top = 0, line = 1; line <= scanout->size.y && !status; line++) {
        if (line == scanout->size.y || palette_of_line(view, line) != palette_of_line(view, top)) {
            status = add_lines(gl, scanout, paint, top, line);
            top = line;
        }
    }
    return status;
}

/* Adds the shader's word for each of `count` pixels along an axis, from `at` in the picture. */
static bool add_taps(inki_gl_renderer *gl, uint32_t *first, int64_t at, int32_t count,
                     int32_t pixels, int32_t texels, int32_t scanlines)
{
    uint32_t *words = inki_gl_append_words(gl, (size_t)count, first);
    for (int32_t n = 0; words && n < count; n++) {
        inki_taps taps = inki_taps_at(at + n, pixels, texels);
        words[n] = (uint32_t)taps.first | (uint32_t)taps.weight << 16 |
                   (uint32_t)inki_scanline_shade(at + n, pixels, texels, scanlines) << 24;
    }
    return words != NULL;
}

/* The palettes of the two lines that a row of the window mixes. */
typedef struct palette_pair {
    const ink_palette *first, *second;
} palette_pair;

static palette_pair palettes_of_row(const inki_gl_scanout *scanout, int32_t y)
{
    inki_taps taps = inki_taps_at(y - scanout->y, scanout->pixels.y, scanout->texels.y);
    return (palette_pair){palette_of_line(scanout->view, taps.first),
                          palette_of_line(scanout->view, taps.second)};
}

static ink_status add_filtered_rows(inki_gl_renderer *gl, inki_gl_scanout *scanout,
                                    inki_gl_paint paint)
{
    const ink_view *view = scanout->view;
    ink_rect area = area_of_lines(scanout, 0, scanout->size.y);
    inki_gl_quad quad = inki_gl_quad_over(area, &paint);
    if (!add_taps(gl, &quad.across.origin, area.x - scanout->x, area.width, scanout->pixels.x,
                  scanout->texels.x, 0) ||
        !add_taps(gl, &quad.down.origin, area.y - scanout->y, area.height, scanout->pixels.y,
                  scanout->texels.y, view->scanlines)) {
        return INK_ERROR_MEMORY;
    }
    ink_status status = INK_OK;
    for (int32_t end = area.y + area.height; quad.y < end && !status; quad.y += quad.height) {
        palette_pair pair = palettes_of_row(scanout, quad.y);
        for (quad.height = 1; quad.y + quad.height < end; quad.height++) {
            palette_pair next = palettes_of_row(scanout, quad.y + quad.height);
            if (next.first != pair.first || next.second != pair.second) {
                break;
            }
        }
        status = make_room_for_rows(gl, scanout);
        quad.paint.lookup_row = inki_gl_cycled_row(gl, pair.first, view->tick);
        quad.paint.own_row = inki_gl_cycled_row(gl, pair.second, view->tick);
        status = status ? status : add_quad(gl, quad);
        quad.down.origin += quad.height;
    }
    return status;
}

static ink_status find_grid(inki_gl_renderer *gl, inki_gl_scanout *scanout)
{
    const ink_cells *cells = scanout->cells;
    inki_gl_image image = {.pixels = (const uint8_t *)cells->grid,
                           .stride = cells->columns * (ptrdiff_t)sizeof *cells->grid,
                           .width = cells->columns,
                           .height = cells->rows,
                           .layout = INKI_GL_THREE_WORDS};
    inki_gl_texture *texture = NULL;
    inki_gl_unpin_textures(gl);
    ink_status status = inki_gl_fresh_texture(gl, &texture, &image);
    scanout->textures[INKI_GL_UNIT_GRID] = status ? 0 : texture->name;
    return status;
}

ink_status inki_gl_show(inki_gl_renderer *gl, inki_gl_scanout *scanout)
{
    const ink_view *view = scanout->view;
    inki_gl_paint paint = paint_of_view(view);
    bool needs_grid = scanout->cells && scanout->show != INKI_GL_SHOW_MASK;
    ink_status status = needs_grid ? find_grid(gl, scanout) : INK_OK;
    if (!status && view->border) {
        status = add_border(gl, scanout, paint);
    }
    if (!status) {
        status = (scanout->features & INKI_GL_FILTERS ? add_filtered_rows
                                                      : add_all_lines)(gl, scanout, paint);
    }
    status = status ? status : draw_added(gl, scanout);
    gl->quads.count = gl->words.count = 0;
    return status;
}

static ink_status present_to_framebuffer(inki_gl_renderer *gl, inki_gl_scanout *scanout)
{
    scanout->is_window = true;
    ink_status status = inki_gl_borrow_framebuffer(&gl->driver, &scanout->viewport, &gl->error);
    return status ? status : inki_gl_show(gl, scanout);
}

/* A surface may be larger than any texture, so it is drawn and read back in squares. */
static ink_status present_to_surface(inki_gl_renderer *gl, inki_gl_scanout *scanout,
                                     ink_surface *window)
{
    const ink_view *view = scanout->view;
    scanout->viewport = (ink_rect){0, 0, window->width, window->height};
    ink_rect written =
        view->border ? scanout->viewport : area_of_lines(scanout, 0, scanout->size.y);
    inki_gl_forget_errors(&gl->driver);
    ink_status status = inki_gl_make_window(gl);
    gl->driver.BindFramebuffer(GL_FRAMEBUFFER, gl->window.framebuffer);
    const int32_t side = INKI_GL_WINDOW_SIDE;
    for (int32_t y = written.y; y < written.y + written.height && !status; y += side) {
        for (int32_t x = written.x; x < written.x + written.width && !status; x += side) {
            ink_rect square = inki_intersect(written, (ink_rect){x, y, side, side});
            scanout->viewport = (ink_rect){0, 0, square.width, square.height};
            scanout->x = (int64_t)view->x - x;
            scanout->y = (int64_t)view->y - y;
            status = inki_gl_show(gl, scanout);
            status = status ? status : inki_gl_read_into(gl, window, square);
        }
    }
    return status;
}

ink_status inki_gl_present(inki_gl_renderer *gl, ink_surface *window, const ink_view *view)
{
    const ink_canvas *canvas = gl->canvas;
    bool filters = !view->scale_x || !view->scale_y || view->scanlines;
    inki_gl_scanout scanout = {
        .view = view,
        .cells = view->clash ? canvas->cells : NULL,
        .size = {canvas->target->width, canvas->target->height},
        .pixels = {view->width, view->height},
        .texels = {canvas->target->width, canvas->target->height},
        .x = view->x,
        .y = view->y,
        .show = INKI_GL_SHOW_PICTURE,
        .features =
            (gl->features & (INKI_GL_INDEXED | INKI_GL_OPAQUE)) | (filters ? INKI_GL_FILTERS : 0U),
        .textures = {
            [INKI_GL_UNIT_PICTURE] = gl->target.picture, [INKI_GL_UNIT_MASK] = gl->target.mask}};
    ink_status status = inki_gl_flush_queue(gl);
    if (status) {
        return status;
    }
    inki_gl_borrow_for_drawing(&gl->driver);
    return window ? present_to_surface(gl, &scanout, window) : present_to_framebuffer(gl, &scanout);
}
