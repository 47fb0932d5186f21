/* The canvas, and the private interface between its verbs and a back end.
 *
 * The verbs check their arguments, turn text into sprites and shapes into rectangles, and stamp
 * the cells. A back end writes the pixels and the mask. Another library makes a canvas with
 * ink_canvas_create and then replaces `backend`, once it has seen that ink_version matches. */
#ifndef INKI_BACKEND_H
#define INKI_BACKEND_H

#include <inkblit/present.h>
#include <inkblit/text.h>

#include "raster/placement.h"

/* Every argument has been checked. A back end reports a failure with INKI_CANVAS_FAIL. */
typedef struct inki_backend {
    /* Sets the clip to `index` on an indexed target, else to `color`, and its mask to paper. */
    void (*clear)(ink_canvas *canvas, uint8_t index, ink_rgba color);

    /* Entries of `paints` may be NULL: read them with inki_paint_of. The source may be the target,
     * or overlap it. */
    void (*sprites)(ink_canvas *canvas, const ink_surface *source, const ink_sprite *sprites,
                    size_t count, const ink_paint *const *paints, size_t paint_count);

    /* A short cut for the commonest ink_draw, which may be NULL. The source has indices and no
     * palette, the target has indices and no cells, and the paint has only an index key, a bank and
     * a flip. */
    void (*copy)(ink_canvas *canvas, const ink_surface *source, const ink_rect *frame, int32_t x,
                 int32_t y, const ink_paint *paint);

    /* `map` may live on the caller's stack. */
    void (*tilemap)(ink_canvas *canvas, const ink_tilemap *map, int32_t x, int32_t y,
                    const ink_paint *paint);

    /* The rectangles are inside the clip, are not empty and do not overlap. */
    void (*fill)(ink_canvas *canvas, const ink_rect *rects, size_t count, ink_color color,
                 const ink_paint *paint);

    /* `window` may be NULL. `view` has its scale_x, scale_y and fade filled in, `clash` is on only
     * with cells, and `palette` is the target's unless replaced. */
    ink_status (*present)(ink_canvas *canvas, ink_surface *window, const ink_view *view);

    /* Frees `state`. May be NULL. */
    void (*destroy)(ink_canvas *canvas);
} inki_backend;

struct ink_canvas {
    const inki_backend *backend;
    void *state; /* for a back end other than the CPU's */
    struct inki_cpu *cpu;

    ink_surface *target;
    ink_cells *cells;
    ink_rect clip;
    int32_t table_bits;
    const uint8_t *given_table; /* use it only while inki_given_table_fits */
    uint64_t given_table_hash;

    ink_font *builtin_font; /* made on first use */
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

static inline const ink_paint *inki_paint_or_plain(const ink_paint *paint)
{
    static const ink_paint plain = {.size = sizeof plain};
    return paint ? paint : &plain;
}

static inline const ink_paint *inki_paint_of(const ink_sprite *sprite,
                                             const ink_paint *const *paints)
{
    return inki_paint_or_plain(paints[sprite->paint]);
}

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
