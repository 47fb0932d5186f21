/* What the drawing verbs share. Where one of these gives false or NULL, it has told the canvas
 * why. */
#ifndef INKI_VERBS_H
#define INKI_VERBS_H

#include "canvas/backend.h"
#include "raster/mapping.h"

/* Whether there is a canvas, and something to draw on it. */
static inline bool inki_accept_object(ink_canvas *canvas, const void *object, const char *name)
{
    if (canvas && !object) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT, "the %s is NULL", name);
    }
    return canvas && object;
}

static inline inki_paint_use inki_use_on(ink_canvas *canvas, const ink_surface *source)
{
    return (inki_paint_use){source, canvas->target, canvas->cells, &canvas->cycled};
}

/* inki_import_paint, for drawing this source here. */
static inline const ink_paint *inki_accept_paint(ink_canvas *canvas, ink_paint *spare,
                                                 const ink_paint *given, const ink_surface *source)
{
    return inki_import_paint(spare, given, inki_use_on(canvas, source), inki_canvas_error(canvas));
}

static inline bool inki_shares_memory(const ink_canvas *canvas, const ink_surface *source)
{
    return inki_surfaces_overlap(source, canvas->target) ||
           (canvas->cells && inki_surfaces_overlap(source, canvas->cells->mask));
}

/* A source that drawing will not change: itself, or a `copy` for the caller to destroy. */
const ink_surface *inki_detach_source(ink_canvas *canvas, const ink_surface *source,
                                      ink_surface **copy);

/* The canvas's scratch memory, grown to at least this size with its content kept. */
void *inki_scratch(ink_canvas *canvas, size_t bytes);

/* passes.c. A paint that differs from line to line, or that has a pattern of two colours, is drawn
 * in several passes, each inside its own clip. */
typedef void inki_pass(ink_canvas *canvas, void *context, const ink_paint *given,
                       const inki_paint *paint);

/* An outline, or a pattern's second colour, has to stand out from ink when colours clash. */
static inline ink_role inki_backing_role(ink_role role)
{
    return role == INK_ROLE_INK ? INK_ROLE_PAPER : role;
}

/* `area` holds all that will be drawn. */
void inki_draw_passes(ink_canvas *canvas, const ink_paint *given, const ink_surface *source,
                      ink_rect area, inki_pass *pass, void *context);

/* pictures.c */

/* Whether a paint asks more of a picture than a back end's `sprites` and `tilemap` can do. */
static inline bool inki_is_elaborate(const ink_paint *paint)
{
    return !inki_has_only_first_fields(paint) &&
           (paint->effects || paint->outline || paint->pattern_color || paint->wrap_x ||
            paint->wrap_y || paint->mosaic > 1 || inki_transforms(paint));
}

/* Draws with any imported paint. The subject's place is on the target. */
void inki_draw_subject(ink_canvas *canvas, const inki_subject *subject, const ink_paint *given);

/* These hand a draw to the back end, and stamp the cells. */
void inki_put_sprites(ink_canvas *canvas, const ink_sprite *sprites, size_t count,
                      inki_paints *paints);
void inki_put_tilemap(ink_canvas *canvas, const ink_tilemap *map, int64_t x, int64_t y,
                      const inki_paint *paint);
void inki_put_warps(ink_canvas *canvas, const inki_texture *texture, const inki_warp *warps,
                    size_t count, const inki_paint *paint);

/* outline.c. `draw` draws the mapped picture with another paint, to find its silhouette. */
typedef void inki_picture_drawer(ink_canvas *canvas, void *context, const inki_paint *paint);
void inki_draw_outline(ink_canvas *canvas, const inki_mapping *mapping, const ink_paint *given,
                       const inki_paint *paint, inki_picture_drawer *draw, void *context);

#endif
