/* Attaching a canvas, and the public calls on one. */
#include "backends/gl/renderer.h"

static inki_gl_renderer *start_verb(ink_canvas *canvas)
{
    inki_gl_renderer *gl = canvas->state;
    gl->generation++;
    inki_gl_unpin_textures(gl);
    return gl;
}

static ink_status end_verb(ink_canvas *canvas, ink_status status)
{
    return inki_gl_finish(canvas->state, status, inki_canvas_error(canvas));
}

static void clear(ink_canvas *canvas, uint8_t index, ink_rgba color)
{
    ink_format format = canvas->target->format;
    color.a = inki_ignores_alpha(format) ? 255 : color.a;
    color.r = format == INK_FORMAT_INDEX8 ? index : color.r;
    (void)end_verb(canvas, inki_gl_queue_clear(start_verb(canvas), canvas->clip, color));
}

static void sprites(ink_canvas *canvas, const ink_surface *source, const ink_sprite *list,
                    size_t count, inki_paints *paints)
{
    (void)end_verb(canvas, inki_gl_sprites(start_verb(canvas), source, list, count, paints));
}

static void tilemap(ink_canvas *canvas, const ink_tilemap *map, int32_t x, int32_t y,
                    const inki_paint *paint)
{
    (void)end_verb(canvas, inki_gl_tilemap(start_verb(canvas), map, x, y, paint));
}

static void fill(ink_canvas *canvas, const ink_rect *rects, size_t count, ink_color color,
                 const inki_paint *paint)
{
    (void)end_verb(canvas, inki_gl_fill(start_verb(canvas), rects, count, color, paint));
}

static void warps(ink_canvas *canvas, const inki_texture *texture, const inki_warp *list,
                  size_t count, const inki_paint *paint)
{
    (void)end_verb(canvas, inki_gl_warps(start_verb(canvas), texture, list, count, paint));
}

static void download(ink_canvas *canvas)
{
    (void)end_verb(canvas, inki_gl_download_target(start_verb(canvas)));
}

static ink_status present(ink_canvas *canvas, ink_surface *window, const ink_view *view)
{
    return end_verb(canvas, inki_gl_present(start_verb(canvas), window, view));
}

static void destroy(ink_canvas *canvas)
{
    inki_gl_renderer *gl = canvas->state;
    canvas->backend = gl->cpu_backend;
    canvas->state = NULL;
    inki_gl_renderer_destroy(gl);
}

static const inki_backend backend = {.clear = clear,
                                     .sprites = sprites,
                                     .tilemap = tilemap,
                                     .warps = warps,
                                     .fill = fill,
                                     .download = download,
                                     .present = present,
                                     .destroy = destroy};

static unsigned features_for(const ink_canvas *canvas, ink_gl_blending blending)
{
    unsigned features = (canvas->target->format == INK_FORMAT_INDEX8 ? INKI_GL_INDEXED : 0U) |
                        (canvas->cells ? INKI_GL_CELLS : 0U);
    return (features == 0 && blending == INK_GL_BLENDING_FIXED ? INKI_GL_FIXED : features) |
           (inki_ignores_alpha(canvas->target->format) ? INKI_GL_OPAQUE : 0U);
}

/* The plainest program is built now, so that a driver that cannot is known while the canvas can
 * still stay on the CPU. */
static ink_status create_target(inki_gl_renderer *gl)
{
    ink_status status = inki_gl_make_target(gl);
    status = status ? status : inki_gl_upload_target(gl);
    return status ? status
                  : inki_gl_build_program(&gl->driver, &gl->programs[gl->features], gl->features,
                                          &gl->error);
}

ink_status ink_gl_attach(ink_canvas *canvas, const ink_gl_options *options)
{
    inki_gl_renderer *gl = NULL;
    ink_gl_options full;
    ink_status status = inki_gl_import_options(&full, options);
    if (!status && (!canvas || canvas->state)) {
        status = INKI_FAIL(full.error, INK_ERROR_ARGUMENT, "the canvas is %s",
                           canvas ? "already attached" : "NULL");
    }
    status = status ? status : inki_gl_renderer_create(&gl, &full, &canvas->allocator);
    if (status) {
        return status;
    }
    gl->canvas = canvas;
    gl->cpu_backend = canvas->backend;
    gl->features = features_for(canvas, full.blending);
    gl->fetches =
        gl->driver.has[INKI_GL_EXT_FRAMEBUFFER_FETCH] && full.blending != INK_GL_BLENDING_SPLIT;
    status = inki_gl_finish(gl, create_target(gl), full.error);
    if (status) {
        inki_gl_renderer_destroy(gl);
        return status;
    }
    canvas->backend = &backend;
    canvas->state = gl;
    return INK_OK;
}

static bool is_attached(const ink_canvas *canvas)
{
    return canvas && canvas->backend == &backend;
}

static ink_status run(ink_canvas *canvas, ink_status (*step)(inki_gl_renderer *))
{
    if (!is_attached(canvas) && inki_gl_check_release(NULL)) {
        return INK_ERROR_UNSUPPORTED; /* there is no telling where the canvas keeps its error */
    }
    if (!is_attached(canvas)) {
        return INKI_FAIL(canvas ? inki_canvas_error(canvas) : NULL, INK_ERROR_ARGUMENT,
                         "the canvas is not on the GPU: call ink_gl_attach first");
    }
    return end_verb(canvas, step(start_verb(canvas)));
}

ink_status ink_gl_detach(ink_canvas *canvas)
{
    ink_status status = ink_gl_download(canvas);
    if (is_attached(canvas)) {
        destroy(canvas);
    }
    return status;
}

static ink_status forget_context(inki_gl_renderer *gl)
{
    gl->driver.is_lost = true;
    return INK_OK;
}

ink_status ink_gl_abandon(ink_canvas *canvas)
{
    ink_status status = run(canvas, forget_context);
    if (!status) {
        destroy(canvas);
    }
    return status;
}

ink_status ink_gl_flush(ink_canvas *canvas)
{
    return run(canvas, inki_gl_flush_queue);
}

ink_status ink_gl_download(ink_canvas *canvas)
{
    return run(canvas, inki_gl_download_target);
}

ink_status ink_gl_upload(ink_canvas *canvas)
{
    return run(canvas, inki_gl_upload_target);
}

uint32_t ink_gl_texture(ink_canvas *canvas)
{
    return ink_gl_flush(canvas) ? 0 : ((inki_gl_renderer *)canvas->state)->target.picture;
}

uint64_t ink_gl_draw_calls(const ink_canvas *canvas)
{
    return is_attached(canvas) ? ((const inki_gl_renderer *)canvas->state)->draw_calls : 0;
}
