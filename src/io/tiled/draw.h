/* Drawing a Tiled map, with nothing but the canvas's own verbs.
 *
 * A layer is drawn in pieces: tilemaps, sprites and images. Each is given by its place in the map's
 * pixels, and pieces.c takes it from there to the target. */
#ifndef INKI_TILED_DRAW_H
#define INKI_TILED_DRAW_H

#include <inkblit/transform.h>

#include "io/tiled/map.h"

enum { INKI_TILED_BATCH = 256, INKI_TILED_MAX_ACTORS = 1 << 16 };

/* A caller's view, imported with all that it points to. It must stay where it is. */
typedef struct inki_tiled_view {
    ink_tiled_view open;
    ink_paint paint;
    ink_effects effects;
} inki_tiled_view;

/* The actors that have yet to be drawn, back to front. A few are sorted at a time, since there is
 * nowhere to keep them all. */
typedef struct inki_actor_queue {
    const ink_tiled_actor *actors;
    size_t count, drawn;
    int64_t x, y;                       /* of their origin, in the map that is being drawn */
    int64_t keys[2 * INKI_TILED_BATCH]; /* a depth, above a place in `actors` */
    size_t next, sorted;
} inki_actor_queue;

/* Sprites wait here until the image, the size or the opacity changes. */
typedef struct inki_sprite_batch {
    const ink_surface *image;
    ink_point size; /* zero for each sprite's own */
    size_t count;
    ink_sprite sprites[INKI_TILED_BATCH];
} inki_sprite_batch;

/* The drawing of one map or one layer. */
typedef struct inki_tiled_drawing {
    ink_canvas *canvas;
    const inki_tiled_view *view;
    const ink_tiled *map;
    const inki_tiled_layer *layer;
    ink_paint paint;        /* without wrapping */
    int64_t x, y;           /* where the map's origin is drawn */
    ink_tiled_vertex pivot; /* in the map's pixels */
    inki_tiled_range sight; /* the map's pixels that may show */
    bool warped;            /* the paint does more to a piece than put it at x, y */
    inki_sprite_batch *batch;
    inki_actor_queue *actors; /* or NULL */
} inki_tiled_drawing;

static inline void inki_draw_fail(const inki_tiled_drawing *draw, ink_status status,
                                  const char *message)
{
    ink_error error;
    inki_explain(&error, status, "%s", message);
    ink_canvas_report(draw->canvas, &error);
}

/* draw.c */

ink_status inki_tiled_import_view(inki_tiled_view *view, const ink_tiled *map,
                                  const ink_tiled_view *given, ink_error *error);
bool inki_tiled_shows(const inki_tiled_layer *layer, const ink_tiled_view *view);

/* ink_draw_tiled for an imported view, at a position that may be beyond int32_t. */
void inki_tiled_draw(ink_canvas *canvas, const ink_tiled *map, int64_t x, int64_t y,
                     const inki_tiled_view *view);

/* pieces.c */

/* Works out `warped`, `pivot` and `sight`, and gives the map's point that is in mid-viewport. */
ink_tiled_vertex inki_start_drawing(inki_tiled_drawing *draw);

/* Goes on with a layer or a room whose origin is at x, y of what was being drawn. */
void inki_move_origin(inki_tiled_drawing *draw, int64_t x, int64_t y);

/* Stretches a frame over `box`. It is drawn by the time of inki_flush_sprites. */
void inki_put_sprite(const inki_tiled_drawing *draw, const ink_surface *image, ink_rect frame,
                     uint32_t flip, inki_tiled_range box);
void inki_flush_sprites(const inki_tiled_drawing *draw);

/* Draws a frame with a paint whose own transform is replaced by `place`, which leads to the map. */
void inki_put_turned(const inki_tiled_drawing *draw, const ink_surface *image, ink_rect frame,
                     ink_paint paint, ink_matrix place);

/* Draws a tilemap, or else a whole image, that is `width` wide. `paint` is based on the
 * drawing's. */
void inki_put_sheet(const inki_tiled_drawing *draw, const ink_tilemap *tilemap,
                    const ink_surface *image, int64_t x, int64_t y, int64_t width, ink_paint paint);

/* `first`, then `second`. */
ink_matrix inki_chain(ink_matrix first, ink_matrix second);

/* Stretches a tile with this flip over `box`, turning it about the middle on a hexagonal map. */
ink_matrix inki_tile_matrix(const ink_tiled *map, ink_rect frame, uint32_t flip,
                            inki_tiled_box box);

/* draw_cells.c and draw_objects.c */

/* The copies of a wrapping map that hold some cells, counted from the map itself. It is empty, with
 * an error on the canvas, if drawing `cost` pieces for each would take too long. */
inki_tiled_range inki_copies_over(const inki_tiled_drawing *draw, inki_tiled_range cells,
                                  double cost);

/* How far one of those copies is from the map itself, as `left` and `top`. */
inki_tiled_range inki_copy_offset(const ink_tiled *map, int64_t across, int64_t down);

void inki_draw_cells(const inki_tiled_drawing *draw);
void inki_draw_objects(inki_tiled_drawing *draw);
void inki_draw_object(inki_tiled_drawing *draw, const inki_tiled_object *object, int64_t x,
                      int64_t y);

/* Draws the waiting actors that stand behind a depth. */
void inki_draw_actors(const inki_tiled_drawing *draw, int64_t depth);

#endif
