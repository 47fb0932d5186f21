/* More shapes: round ones, polygons, points, flood fill, textured polygons and panels.
 *
 * As with those of canvas.h, the colour goes through the paint like a texel and each pixel is drawn
 * once. A shape is placed by its own numbers, so a paint that transforms, wraps, scrolls or
 * outlines is refused. */
#ifndef INKBLIT_SHAPES_H
#define INKBLIT_SHAPES_H

#include <inkblit/tilemap.h>

INK_BEGIN_DECLS

#define INK_MAX_VERTICES 4096      /* in one polygon or mesh */
#define INK_MAX_COORDINATE 1048576 /* of a vertex, either side of 0 */

/* A point between pixels. The centre of pixel 0, 0 is at 0.5, 0.5. */
typedef struct ink_vertex {
    float x, y;
} ink_vertex;

/* Centred on the pixel x, y, and 2 * radius + 1 pixels across. */
INK_API void ink_draw_circle(ink_canvas *canvas, int32_t x, int32_t y, int32_t radius,
                             ink_color color, const ink_paint *paint);
INK_API void ink_fill_circle(ink_canvas *canvas, int32_t x, int32_t y, int32_t radius,
                             ink_color color, const ink_paint *paint);

/* The corners are quarters of such a circle, made smaller if they would not fit. */
INK_API void ink_draw_rounded_rect(ink_canvas *canvas, int32_t x, int32_t y, int32_t width,
                                   int32_t height, int32_t radius, ink_color color,
                                   const ink_paint *paint);
INK_API void ink_fill_rounded_rect(ink_canvas *canvas, int32_t x, int32_t y, int32_t width,
                                   int32_t height, int32_t radius, ink_color color,
                                   const ink_paint *paint);

/* A filled polygon has the pixels whose centres it winds round, so neighbours neither overlap nor
 * leave a gap. An outline joins the pixels that hold the vertices, by lines. */
INK_API void ink_draw_polygon(ink_canvas *canvas, const ink_vertex *vertices, size_t count,
                              ink_color color, const ink_paint *paint);
INK_API void ink_fill_polygon(ink_canvas *canvas, const ink_vertex *vertices, size_t count,
                              ink_color color, const ink_paint *paint);
INK_API void ink_draw_triangle(ink_canvas *canvas, float x0, float y0, float x1, float y1, float x2,
                               float y2, ink_color color, const ink_paint *paint);
INK_API void ink_fill_triangle(ink_canvas *canvas, float x0, float y0, float x1, float y1, float x2,
                               float y2, ink_color color, const ink_paint *paint);

/* ink_draw_pixel for each point, in order. */
INK_API void ink_draw_points(ink_canvas *canvas, const ink_point *points, size_t count,
                             ink_color color, const ink_paint *paint);

/* Fills the pixels of the clip that have the value of the one at x, y, and are joined to it side to
 * side. On OpenGL it first reads the picture back. */
INK_API void ink_flood_fill(ink_canvas *canvas, int32_t x, int32_t y, ink_color color,
                            const ink_paint *paint);

/* A place on the target, and the point of the texture that shows there, in texels. */
typedef struct ink_mesh_vertex {
    float x, y, u, v;
} ink_mesh_vertex;

/* Textured triangles. Give `source` or `map`. */
typedef struct ink_mesh {
    size_t size;
    const ink_surface *source;
    const ink_rect *frame; /* the part of it that u, v count from. Default: all */
    const ink_tilemap *map;
    const ink_mesh_vertex *vertices;
    size_t vertex_count;
    const uint16_t *indices; /* three vertices for each triangle. Default: the vertices go round a
                                convex polygon */
    size_t index_count;
} ink_mesh;
#define INK_MESH(...) INK_OPTIONS(ink_mesh, __VA_ARGS__)

/* The texture is transparent past its edges, unless the paint wraps it. The vertices do the work of
 * the paint's flip and size. */
INK_API void ink_draw_mesh(ink_canvas *canvas, const ink_mesh *mesh, const ink_paint *paint);

/* A nine-slice panel: `frame` of `source`, or all of it for NULL, fitted to `area` with its corners
 * unscaled. `center` counts from the frame's corner. It and the edges stretch, or repeat along an
 * axis that the paint wraps. A panel can be flipped, and one that stretches can be transformed. */
INK_API void ink_draw_panel(ink_canvas *canvas, const ink_surface *source, const ink_rect *frame,
                            ink_rect center, ink_rect area, const ink_paint *paint);

INK_END_DECLS

#endif
