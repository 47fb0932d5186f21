/* Pixel-exact collision. It needs no canvas and allocates nothing, and any thread may call it. */
#ifndef INKBLIT_COLLIDE_H
#define INKBLIT_COLLIDE_H

#include <inkblit/tilemap.h>

INK_BEGIN_DECLS

/* A frame or a tilemap, placed as ink_draw or ink_draw_tilemap would. Give `source` or `map`. */
typedef struct ink_body {
    size_t size;
    const ink_surface *source;
    const ink_rect *frame; /* default: all of the source */
    const ink_tilemap *map;
    int32_t x, y;
    const ink_paint *paint; /* what belongs to a target is left out: the pattern, the stencil, the
                               mosaic, the outline and the effects of lines */
    ink_error *error;
} ink_body;
#define INK_BODY(...) INK_OPTIONS(ink_body, __VA_ARGS__)

/* Whether both would draw some pixel. `contact`, which may be NULL, receives the first: the
 * leftmost of the highest line. A body that is refused says why in its `error`, and touches
 * nothing. So do two whose boxes overlap by more than the largest picture. */
INK_API bool ink_collide(const ink_body *a, const ink_body *b, ink_point *contact);

INK_END_DECLS

#endif
