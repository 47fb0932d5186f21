/* The canvas, and drawing pictures and shapes on it.
 *
 * Every draw clips, for any position and size, and touches no byte outside the clip. A draw that
 * cannot be done keeps its error on the canvas: see ink_canvas_take_error.
 *
 * A canvas belongs to one thread at a time. Several canvases may draw on one target at once, from
 * the same sources, if their clips do not overlap and share no cell. */
#ifndef INKBLIT_CANVAS_H
#define INKBLIT_CANVAS_H

#include <inkblit/cells.h>
#include <inkblit/paint.h>

INK_BEGIN_DECLS

typedef struct ink_canvas ink_canvas;

/* Give `target`, or a width and a height for the canvas to make its own. */
typedef struct ink_canvas_options {
    size_t size;
    ink_surface *target; /* borrowed: it must outlive the canvas */
    int32_t width, height;
    ink_format format;    /* of the canvas's own target. Default: INK_FORMAT_INDEX8 */
    int32_t table_bits;   /* of the inverse table: 4, 5, 6 (the default) or 8, which is exact */
    ink_palette *palette; /* of the canvas's own target; shared */
    const uint8_t *table; /* a finished inverse table for the target's palette as it is now,
                             borrowed. The canvas builds its own while a matchable entry differs */
    size_t table_length;  /* INK_INVERSE_TABLE_BYTES of `table_bits` */
    ink_cells *cells;     /* for colour clash; borrowed, and of the target's size */
    const ink_allocator *allocator;
    ink_error *error;
    ink_cpu cpu;    /* caps the instruction set */
    ink_color fill; /* clear the target to this colour first. Default: leave it as it is */
} ink_canvas_options;
#define INK_CANVAS(...) INK_OPTIONS(ink_canvas_options, __VA_ARGS__)

/* One sprite of a batch. */
typedef struct ink_sprite {
    int32_t x, y;
    ink_rect frame; /* the part of the source to draw */
    uint32_t paint; /* its place in the batch's paints */
    int16_t bank;   /* added to the paint's */
    uint16_t flip;
} ink_sprite;

INK_API ink_status ink_canvas_create(ink_canvas **canvas, const ink_canvas_options *options);
INK_API void ink_canvas_destroy(ink_canvas *canvas);

/* What the canvas draws on. Do not destroy what the canvas made itself. */
INK_API ink_surface *ink_canvas_target(const ink_canvas *canvas);
INK_API ink_cells *ink_canvas_cells(const ink_canvas *canvas);

/* Limits drawing to the part of `clip` that is on the target; NULL is the whole target. */
INK_API void ink_canvas_set_clip(ink_canvas *canvas, const ink_rect *clip);
INK_API ink_rect ink_canvas_clip(const ink_canvas *canvas);

/* Scrolls all later drawing: what is drawn at x, y lands at the target's top left corner. The clip,
 * and whatever a paint anchors to the target, stay where they are. A canvas starts at 0, 0. */
INK_API void ink_canvas_set_camera(ink_canvas *canvas, int32_t x, int32_t y);
INK_API ink_point ink_canvas_camera(const ink_canvas *canvas);

/* Returns the first error since the last call, and forgets it. `error` may be NULL. */
INK_API ink_status ink_canvas_take_error(ink_canvas *canvas, ink_error *error);

/* Keeps an error on the canvas as a failed draw would, for verbs of your own. */
INK_API void ink_canvas_report(ink_canvas *canvas, const ink_error *error);

/* Sets every pixel of the clip, with no blending. INK_UNSET gives transparent black, or index 0.
 * With cells, the mask becomes paper, and each cell returns to how it started, but with `color`
 * as its paper, or the nearest of the Spectrum's 16 where cells share BRIGHT. */
INK_API void ink_clear(ink_canvas *canvas, ink_color color);

/* Draws `frame` of `source`, or all of it for NULL, with its top left corner at x, y. What lies
 * outside the source is transparent. A source that shares memory with the target is copied first,
 * which may allocate. */
INK_API void ink_draw(ink_canvas *canvas, const ink_surface *source, const ink_rect *frame,
                      int32_t x, int32_t y, const ink_paint *paint);

/* Draws sprites in order, each with its own paint, bank and flip. A NULL paint draws plainly, and
 * so does paint 0 where there are no paints. One bad paint or sprite refuses the whole batch. */
INK_API void ink_draw_sprites(ink_canvas *canvas, const ink_surface *source,
                              const ink_sprite *sprites, size_t sprite_count,
                              const ink_paint *const *paints, size_t paint_count);

/* Shapes. The colour goes through the paint like a texel, and each pixel is drawn once, so
 * translucent shapes are even. Outlines are one pixel thick, inside the given rectangle. A line
 * includes both ends, and is the same from either. shapes.h has more. */
INK_API void ink_draw_pixel(ink_canvas *canvas, int32_t x, int32_t y, ink_color color,
                            const ink_paint *paint);
INK_API void ink_draw_line(ink_canvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                           ink_color color, const ink_paint *paint);
INK_API void ink_draw_rect(ink_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                           ink_color color, const ink_paint *paint);
INK_API void ink_fill_rect(ink_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                           ink_color color, const ink_paint *paint);
INK_API void ink_draw_ellipse(ink_canvas *canvas, int32_t x, int32_t y, int32_t width,
                              int32_t height, ink_color color, const ink_paint *paint);
INK_API void ink_fill_ellipse(ink_canvas *canvas, int32_t x, int32_t y, int32_t width,
                              int32_t height, ink_color color, const ink_paint *paint);

INK_END_DECLS

#endif
