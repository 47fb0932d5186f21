/* The textures that are drawn on, and moving their pixels to and from surfaces. */
#include "backends/gl/renderer.h"

enum {
    STAGING_PIXELS = 1 << 18,

    /* A draw sets a pixel's X byte to 255, and nothing else may. So a pixel with another X goes to
     * the GPU with this alpha, and is left alone if it comes back the same. */
    UNDRAWN_ALPHA = 254
};

static inki_gl_layout layout_for(const ink_surface *surface)
{
    return surface->format == INK_FORMAT_INDEX8 ? INKI_GL_ONE_BYTE : INKI_GL_FOUR_BYTES;
}

static ink_status make_textures(inki_gl_renderer *gl, inki_gl_fbo *fbo)
{
    const ink_surface *target = gl->canvas->target;
    ink_status status =
        inki_gl_make_texture(&gl->driver, &fbo->picture, layout_for(target), target->width,
                             target->height, "the target", &gl->error);
    if (!status && gl->canvas->cells) {
        status = inki_gl_make_texture(&gl->driver, &fbo->mask, INKI_GL_ONE_BYTE, target->width,
                                      target->height, "the mask", &gl->error);
    }
    if (status) {
        inki_gl_drop_fbo(gl, fbo);
    }
    return status;
}

static ink_status make_framebuffer(inki_gl_renderer *gl, inki_gl_fbo *fbo)
{
    static const unsigned attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    inki_gl_driver *driver = &gl->driver;
    inki_gl_borrow_for_drawing(driver);
    driver->GenFramebuffers(1, &fbo->framebuffer);
    driver->BindFramebuffer(GL_FRAMEBUFFER, fbo->framebuffer);
    driver->FramebufferTexture2D(GL_FRAMEBUFFER, attachments[0], GL_TEXTURE_2D, fbo->picture, 0);
    if (fbo->mask) {
        driver->FramebufferTexture2D(GL_FRAMEBUFFER, attachments[1], GL_TEXTURE_2D, fbo->mask, 0);
        driver->DrawBuffers(2, attachments);
    }
    ink_status status = inki_gl_check_framebuffer(driver, &gl->error);
    if (status) {
        inki_gl_drop_fbo(gl, fbo);
    }
    return status;
}

ink_status inki_gl_make_target(inki_gl_renderer *gl)
{
    ink_status status = make_textures(gl, &gl->target);
    if (!status && gl->features & INKI_GL_OPAQUE && !gl->driver.has[INKI_GL_EXT_WEBGL]) {
        /* Hides UNDRAWN_ALPHA from the game's own shaders. WebGL has no swizzles. */
        gl->driver.BindTexture(GL_TEXTURE_2D, gl->target.picture);
        gl->driver.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_ONE);
    }
    return status ? status : make_framebuffer(gl, &gl->target);
}

ink_status inki_gl_make_under(inki_gl_renderer *gl)
{
    return gl->under.picture ? INK_OK : make_textures(gl, &gl->under);
}

ink_status inki_gl_make_window(inki_gl_renderer *gl)
{
    if (gl->window.framebuffer) {
        return INK_OK;
    }
    ink_status status =
        inki_gl_make_texture(&gl->driver, &gl->window.picture, INKI_GL_FOUR_BYTES,
                             INKI_GL_WINDOW_SIDE, INKI_GL_WINDOW_SIDE, "the window", &gl->error);
    return status ? status : make_framebuffer(gl, &gl->window);
}

void inki_gl_drop_fbo(inki_gl_renderer *gl, inki_gl_fbo *fbo)
{
    if (fbo->framebuffer && !gl->driver.is_lost) {
        gl->driver.DeleteFramebuffers(1, &fbo->framebuffer);
    }
    fbo->framebuffer = 0;
    inki_gl_drop_texture(&gl->driver, &fbo->picture);
    inki_gl_drop_texture(&gl->driver, &fbo->mask);
}

/* The copies are bound to their units for the batch that is about to read them. */
void inki_gl_copy_under(inki_gl_renderer *gl, ink_rect area)
{
    const inki_gl_driver *driver = &gl->driver;
    for (unsigned n = gl->target.mask ? 2 : 1; area.width > 0 && n-- > 0;) {
        driver->ActiveTexture(GL_TEXTURE0 + INKI_GL_UNIT_PICTURE + n);
        driver->ReadBuffer(GL_COLOR_ATTACHMENT0 + n);
        driver->CopyTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.x, area.y, area.width,
                                  area.height);
    }
    driver->ActiveTexture(GL_TEXTURE0);
}

/* Room for some rows of `width` pixels. Transfers go through it because a surface may have any
 * stride and byte order, and ES promises to read only RGBA. */
static ink_rgba *stage_rows(inki_gl_renderer *gl, int32_t width, int32_t height, int32_t *rows)
{
    *rows = INKI_MIN(height, STAGING_PIXELS / width);
    return inki_gl_scratch(gl, &gl->staging, (size_t)*rows * (size_t)width, sizeof(ink_rgba));
}

static bool is_undrawn(const uint8_t *pixel, ink_format format, ink_rgba staged)
{
    return inki_ignores_alpha(format) && staged.a == UNDRAWN_ALPHA &&
           inki_rgb_of(inki_load_pixel(pixel, format)) == inki_rgb_of(staged);
}

static void store_row(uint8_t *row, ink_format format, const ink_rgba *staged, int32_t width,
                      bool is_target)
{
    if (format == INK_FORMAT_RGBA32) {
        memcpy(row, staged, (size_t)width * sizeof *staged);
        return;
    }
    for (int32_t x = 0; x < width; x++) {
        if (format == INK_FORMAT_INDEX8) {
            row[x] = staged[x].r;
        } else if (!is_target || !is_undrawn(row + 4 * x, format, staged[x])) {
            inki_store_pixel(row + 4 * x, format, staged[x]);
        }
    }
}

ink_status inki_gl_read_into(inki_gl_renderer *gl, ink_surface *surface, ink_rect area)
{
    int32_t band = 0;
    ink_rgba *staged = stage_rows(gl, area.width, area.height, &band);
    if (!staged) {
        return INK_ERROR_MEMORY;
    }
    for (int32_t top = 0; top < area.height; top += band) {
        int32_t rows = INKI_MIN(band, area.height - top);
        gl->driver.ReadPixels(0, top, area.width, rows, GL_RGBA, GL_UNSIGNED_BYTE, staged);
        ink_status status = inki_gl_check(&gl->driver, "drawing or reading pixels", &gl->error);
        /* WebGL tells of a lost context only once, but its framebuffers stay incomplete. */
        status = status ? status : inki_gl_check_framebuffer(&gl->driver, &gl->error);
        if (status) {
            return status;
        }
        for (int32_t y = 0; y < rows; y++) {
            store_row(inki_pixel_at(surface, area.x, area.y + top + y), surface->format,
                      staged + y * area.width, area.width, surface == gl->canvas->target);
        }
    }
    return INK_OK;
}

ink_status inki_gl_download_target(inki_gl_renderer *gl)
{
    const ink_canvas *canvas = gl->canvas;
    ink_rect all = {0, 0, canvas->target->width, canvas->target->height};
    inki_gl_forget_errors(&gl->driver);
    ink_status status = inki_gl_flush_queue(gl);
    inki_gl_borrow_for_drawing(&gl->driver);
    gl->driver.BindFramebuffer(GL_FRAMEBUFFER, gl->target.framebuffer);
    if (!status && canvas->cells) {
        gl->driver.ReadBuffer(GL_COLOR_ATTACHMENT1);
        status = inki_gl_read_into(gl, canvas->cells->mask, all);
        gl->driver.ReadBuffer(GL_COLOR_ATTACHMENT0);
    }
    return status ? status : inki_gl_read_into(gl, canvas->target, all);
}

static void stage_row(ink_rgba *staged, const ink_surface *surface, int32_t y, int32_t slot)
{
    const uint8_t *row = inki_pixel_at(surface, 0, y);
    if (surface->format == INK_FORMAT_INDEX8) {
        memcpy((uint8_t *)staged + slot * surface->width, row, (size_t)surface->width);
        return;
    }
    for (int32_t x = 0; x < surface->width; x++) {
        ink_rgba *color = &staged[slot * surface->width + x];
        *color = inki_load_pixel(row + 4 * x, surface->format);
        color->a = color->a == row[4 * x + 3] ? color->a : UNDRAWN_ALPHA;
    }
}

static ink_status write_from(inki_gl_renderer *gl, unsigned texture, const ink_surface *surface)
{
    int32_t band = 0;
    ink_rgba *staged = stage_rows(gl, surface->width, surface->height, &band);
    if (!staged) {
        return INK_ERROR_MEMORY;
    }
    for (int32_t top = 0; top < surface->height; top += band) {
        ink_rect area = {0, top, surface->width, INKI_MIN(band, surface->height - top)};
        for (int32_t y = 0; y < area.height; y++) {
            stage_row(staged, surface, top + y, y);
        }
        inki_gl_write_texture(&gl->driver, texture, layout_for(surface), area, staged, 0);
    }
    return INK_OK;
}

ink_status inki_gl_upload_target(inki_gl_renderer *gl)
{
    const ink_canvas *canvas = gl->canvas;
    ink_status status = inki_gl_flush_queue(gl);
    status = status ? status : write_from(gl, gl->target.picture, canvas->target);
    if (!status && canvas->cells) {
        status = write_from(gl, gl->target.mask, canvas->cells->mask);
    }
    return status;
}
