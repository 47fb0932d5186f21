/* Transforms and layer effects: what a paint can do to the place of a picture or a tilemap. */
#ifndef INKBLIT_TRANSFORM_H
#define INKBLIT_TRANSFORM_H

#include <inkblit/paint.h>

INK_BEGIN_DECLS

/* The point u, v goes to a u + b v + c, d u + e v + f. A texel is the square from u, v to
 * u + 1, v + 1. */
struct ink_matrix {
    double a, b, c, d, e, f;
};

/* What one line of the target looks at: the point under its left edge, and the step from one pixel
 * to the next. The point stands in for the pixel, so the draw's place and transform still apply. A
 * line with no step is not drawn. The plain line `y` is {0, y + 0.5, 1, 0}. */
typedef struct ink_line {
    double u, v, du, dv;
} ink_line;

/* The effects of a layer, for a paint's `effects`. Arrays are read during the draw and not kept. */
struct ink_effects {
    size_t size;

    /* Each of these has an entry for each line of the target, from the top. */
    const ink_line *line_transforms; /* floors, roads and barrels. Later lines are not drawn */
    const ink_point *line_scroll;    /* looks this many pixels further right and down, before the
                                        paint's transform is undone. It replaces a map's own */
    /* Each adds its bank to the paint's, and replaces the swaps, palette, shading, blending,
     * pattern, role or stamp where it sets them. */
    const ink_paint *const *line_paints;
    const ink_color *line_lights; /* replace the light. Unset changes nothing */
    size_t line_count;

    const int32_t *column_scroll; /* each column of the source is read this many texels further
                                     down. The entries repeat */
    size_t column_count;          /* up to INK_MAX_SIDE */

    /* For tilemaps. */
    const uint16_t *tiles; /* the tile to show for each tile, which animates them */
    size_t tile_count;     /* later tiles show as themselves */
    uint8_t with_flags;    /* draw only the cells that have all of these flags, */
    uint8_t without_flags; /* and none of these */

    uint16_t column_width; /* in texels. Default: a tile's, or 1 */
    int32_t reserved;      /* leave it 0 */
};
#define INK_EFFECTS(...) INK_OPTIONS(ink_effects, __VA_ARGS__)

/* The whole of a paint's transform, for a picture of this size drawn at 0, 0. */
INK_API ink_matrix ink_paint_matrix(const ink_paint *paint, int32_t width, int32_t height);

/* A camera over a flat floor, as in the SNES's Mode 7. Lengths are in the floor's texels. */
typedef struct ink_floor {
    size_t size;
    int32_t width;       /* of the target */
    int32_t horizon;     /* the floor shows from this line down */
    float x, y;          /* where the camera is */
    float altitude;      /* above 0 */
    float angle;         /* degrees clockwise from looking up the map */
    float field_of_view; /* degrees across the target, below 180. Default: 90 */
    float distance;      /* nothing further ahead shows. Default: no limit */
    ink_error *error;
} ink_floor;
#define INK_FLOOR(...) INK_OPTIONS(ink_floor, __VA_ARGS__)

/* Fills `count` lines from the top of the target, for `line_transforms`. */
INK_API ink_status ink_floor_lines(const ink_floor *camera, ink_line *lines, size_t count);

/* Where a point of the floor shows on the target, and the zoom of something that stands there. */
typedef struct ink_projection {
    float x, y, zoom;
} ink_projection;

/* The zoom is 0 where the point is behind the camera or too far, or if the camera is refused. */
INK_API ink_projection ink_floor_project(const ink_floor *camera, float x, float y);

INK_END_DECLS

#endif
