/* The canvas, and the private interface between its verbs and a back end.
 *
 * The verbs check their arguments, turn shapes into rectangles and transforms into warps, and stamp
 * the cells. A back end writes the pixels and the mask. Another library makes a canvas with
 * ink_canvas_create and then replaces `backend`, once it has seen that ink_version matches. */
#ifndef INKI_BACKEND_H
#define INKI_BACKEND_H

#include <inkblit/present.h>

#include "raster/warp.h"

/* Small enough to travel in a register. */
typedef struct inki_copy_paint {
    ink_color key;
    uint8_t bank, flip;
} inki_copy_paint;

/* Every argument has been checked. A back end reports a failure with INKI_CANVAS_FAIL. */
typedef struct inki_backend {
    /* Sets the clip to `index` on an indexed target, else to `color`, and its mask to paper. */
    void (*clear)(ink_canvas *canvas, uint8_t index, ink_rgba color);

    /* The source may be the target, or overlap it. */
    void (*sprites)(ink_canvas *canvas, const ink_surface *source, const ink_sprite *sprites,
                    size_t count, inki_paints *paints);

    /* A short cut for the commonest ink_draw, which may be NULL. The source has indices and no
     * palette, the target has indices and no cells, and all that is asked for is an
     * index key, a bank and mirrors. The two share no memory. */
    void (*copy)(ink_canvas *canvas, const ink_surface *source, const ink_rect *frame, int32_t x,
                 int32_t y, inki_copy_paint paint);

    /* `map` may live on the caller's stack. */
    void (*tilemap)(ink_canvas *canvas, const ink_tilemap *map, int32_t x, int32_t y,
                    const inki_paint *paint);

    /* The texture shares no memory with the target or the mask. */
    void (*warps)(ink_canvas *canvas, const inki_texture *texture, const inki_warp *warps,
                  size_t count, const inki_paint *paint);

    /* The rectangles are inside the clip and are not empty. They are drawn in order. */
    void (*fill)(ink_canvas *canvas, const ink_rect *rects, size_t count, ink_color color,
                 const inki_paint *paint);

    /* The same for single pixels, with no pattern or stencil. May be NULL. */
    void (*points)(ink_canvas *canvas, const ink_point *points, size_t count, ink_color color,
                   const inki_paint *paint);

    /* The same for the pixels of an area whose bytes in `cover` are 255 and not 0. That has no gaps
     * between rows, and is used up. May be NULL. */
    void (*fill_cover)(ink_canvas *canvas, ink_rect area, uint8_t *cover, ink_color color,
                       const inki_paint *paint);

    /* Brings the memory of the target and of the mask up to date. NULL where they always are, and a
     * verb may then write to them itself. */
    void (*download)(ink_canvas *canvas);

    /* `window` may be NULL. `view` has its width, height and fade filled in. Its scale_x and
     * scale_y are 0 where they are not whole, `clash` and `scanlines` are set only where they
     * apply, and `palette` is the target's unless replaced. */
    ink_status (*present)(ink_canvas *canvas, ink_surface *window, const ink_view *view);

    /* Frees what the back end holds, and sets `backend` to the one before it, or to NULL. */
    void (*destroy)(ink_canvas *canvas);
} inki_backend;

struct ink_canvas {
    const inki_backend *backend;
    const inki_backend *in_memory; /* the CPU's, which can draw silhouettes */
    void *state;                   /* for a back end other than the CPU's */
    struct inki_cpu *cpu;

    ink_surface *target;
    ink_cells *cells;
    ink_rect clip;
    ink_point camera;
    int32_t table_bits;
    const uint8_t *given_table; /* use it only while inki_given_table_fits */
    uint64_t given_table_hash;

    /* The verbs' working memory, which is kept so that drawing need not allocate again. */
    uint8_t *visited; /* a bit for each pixel of the target, and all 0 between verbs */
    void *scratch;
    size_t scratch_bytes;
    ink_palette cycled;
    inki_paint plain_paints[2];

    bool owns_target, owns_cells;
    ink_allocator allocator;
    ink_error error;
};

/* Where to explain a failure: nowhere, if an earlier one is still waiting to be taken. */
static inline ink_error *inki_canvas_error(ink_canvas *canvas)
{
    return canvas->error.status == INK_OK ? &canvas->error : NULL;
}

#define INKI_CANVAS_FAIL(canvas, status, ...)                                                      \
    inki_explain(inki_canvas_error(canvas), status, __VA_ARGS__)

/* ink_canvas_create, with the first back end left to `attach`. False from that is out of memory. */
ink_status inki_canvas_create(ink_canvas **canvas, const ink_canvas_options *options,
                              bool (*attach)(ink_canvas *canvas, ink_cpu cap));

/* A hash of what an inverse table depends on: the matchable entries and their places. */
static inline uint64_t inki_matchable_hash(const ink_palette *palette)
{
    uint64_t hash = 0;
    for (size_t index = 0; index < ink_palette_count(palette); index++) {
        if (inki_is_matchable(palette, index)) {
            hash +=
                inki_scramble((uint64_t)(index + 1) << 32 | inki_rgb_of(palette->colors[index]));
        }
    }
    return hash;
}

static inline bool inki_given_table_fits(const ink_canvas *canvas)
{
    return canvas->given_table &&
           canvas->given_table_hash == inki_matchable_hash(canvas->target->palette);
}

#endif
