/* Presenting: a quad for each run of lines that share a palette, and up to four for the border. */
#include "backends/gl/renderer.h"
#include "paint/shade.h"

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
static ink_rect area_of_lines(const inki_gl_showing *showing, int32_t top, int32_t bottom)
{
    ink_point pixels = showing->pixels;
    ink_point texels = showing->texels;
    return inki_clip_edges((ink_rect){0, 0, showing->viewport.width, showing->viewport.height},
                           showing->x, showing->y + inki_first_pixel(top, pixels.y, texels.y),
                           showing->x + inki_first_pixel(showing->size.x, pixels.x, texels.x),
                           showing->y + inki_first_pixel(bottom, pixels.y, texels.y));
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

static ink_status add_border(inki_gl_renderer *gl, const inki_gl_showing *showing,
                             inki_gl_paint paint)
{
    ink_rect window = showing->viewport;
    ink_rect inner = area_of_lines(showing, 0, showing->size.y);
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

static ink_status draw_added(inki_gl_renderer *gl, inki_gl_showing *showing)
{
    if (gl->quads.count == 0) {
        return INK_OK;
    }
    ink_rect window = showing->viewport;
    inki_gl_uniforms uniforms = {
        .viewport = {window.x, window.y, window.width,
                     showing->is_flipped ? -window.height : window.height},
        .view = {1, 1, showing->view->tick / BLINK_TICKS % 2 == 1, showing->show}};
    if (showing->cells) {
        uniforms.view.cell_width = showing->cells->cell_width;
        uniforms.view.cell_height = showing->cells->cell_height;
    }
    unsigned features = INKI_GL_VIEW | showing->features | (showing->cells ? INKI_GL_CELLS : 0U);
    ink_status status = inki_gl_send(gl);
    status = status ? status : inki_gl_prepare(gl, features, &uniforms, showing->textures);
    if (!status) {
        inki_gl_draw_quads(gl, 0, gl->quads.count);
    }
    gl->quads.count = 0;
    return status;
}

static ink_status add_lines(inki_gl_renderer *gl, inki_gl_showing *showing, inki_gl_paint paint,
                            int32_t top, int32_t bottom)
{
    ink_rect area = area_of_lines(showing, top, bottom);
    if (area.width == 0) {
        return INK_OK;
    }
    ink_status status = INK_OK;
    if (!inki_gl_rows_fit(gl, 1)) {
        status = draw_added(gl, showing);
        inki_gl_forget_rows(gl);
    }
    const ink_view *view = showing->view;
    paint.lookup_row = inki_gl_cycled_row(gl, palette_of_line(view, top), view->tick);
    inki_gl_quad quad = inki_gl_quad_over(area, &paint);
    quad.across = axis_from(area.x - showing->x, showing->pixels.x, showing->texels.x);
    quad.down = axis_from(area.y - showing->y, showing->pixels.y, showing->texels.y);
    return status ? status : add_quad(gl, quad);
}

static ink_status find_grid(inki_gl_renderer *gl, inki_gl_showing *showing)
{
    const ink_cells *cells = showing->cells;
    inki_gl_image image = {.pixels = (const uint8_t *)cells->grid,
                           .stride = cells->columns * (ptrdiff_t)sizeof *cells->grid,
                           .width = cells->columns,
                           .height = cells->rows,
                           .layout = INKI_GL_THREE_WORDS};
    inki_gl_texture *texture = NULL;
    ink_status status = inki_gl_fresh_texture(gl, &texture, &image, NULL);
    showing->textures[INKI_GL_UNIT_GRID] = status ? 0 : texture->name;
    return status;
}

ink_status inki_gl_show(inki_gl_renderer *gl, inki_gl_showing *showing)
{
    const ink_view *view = showing->view;
    inki_gl_paint paint = paint_of_view(view);
    bool needs_grid = showing->cells && showing->show != INKI_GL_SHOW_MASK;
    ink_status status = needs_grid ? find_grid(gl, showing) : INK_OK;
    if (!status && view->border) {
        status = add_border(gl, showing, paint);
    }
    for (int32_t top = 0, line = 1; line <= showing->size.y && !status; line++) {
        if (line == showing->size.y || palette_of_line(view, line) != palette_of_line(view, top)) {
            status = add_lines(gl, showing, paint, top, line);
            top = line;
        }
    }
    status = status ? status : draw_added(gl, showing);
    gl->quads.count = 0;
    return status;
}

static ink_status present_to_framebuffer(inki_gl_renderer *gl, inki_gl_showing *showing)
{
    const inki_gl_driver *driver = &gl->driver;
    const int *viewport = driver->saved.viewport;
    driver->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (unsigned)driver->saved.draw_framebuffer);
    showing->viewport = (ink_rect){viewport[0], viewport[1], viewport[2], viewport[3]};
    showing->is_flipped = true;
    ink_status status = inki_gl_check_framebuffer(driver, &gl->error);
    return status ? status : inki_gl_show(gl, showing);
}

/* A surface may be larger than any texture, so it is drawn and read back in squares. */
static ink_status present_to_surface(inki_gl_renderer *gl, inki_gl_showing *showing,
                                     ink_surface *window)
{
    const ink_view *view = showing->view;
    showing->viewport = (ink_rect){0, 0, window->width, window->height};
    ink_rect written =
        view->border ? showing->viewport : area_of_lines(showing, 0, showing->size.y);
    inki_gl_forget_errors(&gl->driver);
    ink_status status = inki_gl_make_window(gl);
    gl->driver.BindFramebuffer(GL_FRAMEBUFFER, gl->window.framebuffer);
    const int32_t side = INKI_GL_WINDOW_SIDE;
    for (int32_t y = written.y; y < written.y + written.height && !status; y += side) {
        for (int32_t x = written.x; x < written.x + written.width && !status; x += side) {
            ink_rect square = inki_intersect(written, (ink_rect){x, y, side, side});
            showing->viewport = (ink_rect){0, 0, square.width, square.height};
            showing->x = (int64_t)view->x - x;
            showing->y = (int64_t)view->y - y;
            status = inki_gl_show(gl, showing);
            status = status ? status : inki_gl_read_into(gl, window, square);
        }
    }
    return status;
}

ink_status inki_gl_present(inki_gl_renderer *gl, ink_surface *window, const ink_view *view)
{
    const ink_canvas *canvas = gl->canvas;
    inki_gl_showing showing = {
        .view = view,
        .cells = view->clash ? canvas->cells : NULL,
        .size = {canvas->target->width, canvas->target->height},
        .pixels = {view->scale_x, view->scale_y},
        .texels = {1, 1},
        .x = view->x,
        .y = view->y,
        .show = INKI_GL_SHOW_PICTURE,
        .features = gl->features & INKI_GL_INDEXED,
        .textures = {
            [INKI_GL_UNIT_PICTURE] = gl->sheet.picture, [INKI_GL_UNIT_MASK] = gl->sheet.mask}};
    ink_status status = inki_gl_flush_queue(gl);
    if (status) {
        return status;
    }
    inki_gl_borrow_for_drawing(&gl->driver);
    return window ? present_to_surface(gl, &showing, window) : present_to_framebuffer(gl, &showing);
}
