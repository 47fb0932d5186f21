/* What the drawing verbs share: checking a paint, and stamping cells. */
#ifndef INKI_VERBS_H
#define INKI_VERBS_H

#include "canvas/backend.h"

/* Whether a paint, which is not NULL, can draw this source here. If not, the canvas is told
 * why. */
bool inki_accept_any_paint(ink_canvas *canvas, const ink_paint *paint, const ink_surface *source);

/* Whether a paint has only a key, a palette, a bank and a flip. The key is not checked. */
INKI_INLINE bool inki_is_simple(const ink_paint *paint)
{
    return paint->size == sizeof *paint && !paint->blend_table &&
           !(paint->swap_count | paint->ramp.dark | paint->ramp.light | paint->flash |
             paint->light | paint->opacity | paint->blend | paint->flip >> 3 |
             (uint32_t)(paint->width | paint->height) | paint->role | paint->ink | paint->paper |
             paint->blink);
}

/* inki_accept_any_paint, but quick for a simple paint. */
INKI_INLINE bool inki_accept_paint(ink_canvas *canvas, const ink_paint *paint,
                                   const ink_surface *source)
{
    const ink_surface *target = canvas->target;
    bool simple = inki_is_simple(paint) && inki_color_is_valid(paint->key) &&
                  (target->format == INK_FORMAT_INDEX8 || source->palette || target->palette);
    return simple || inki_accept_any_paint(canvas, paint, source);
}

/* The same for a shape's or a text's colour and its paint. */
bool inki_accept_color(ink_canvas *canvas, ink_color color, const ink_paint *paint);

/* The colours that a draw leaves on the cells that it touches. */
typedef struct inki_stamp {
    ink_color ink, paper;
    ink_blink blink;
} inki_stamp;

static inline bool inki_stamps(const ink_canvas *canvas, const ink_paint *paint)
{
    return canvas->cells && (paint->ink || paint->paper || paint->blink);
}

/* A colour as the canvas's cells can hold it, or unset if they cannot. */
ink_color inki_cell_color(const ink_canvas *canvas, ink_color color);

inki_stamp inki_stamp_of(const ink_canvas *canvas, const ink_paint *paint);

/* Stamps each cell that `area` touches. It is empty, or inside the picture. */
void inki_stamp_area(ink_cells *cells, ink_rect area, inki_stamp stamp);

#endif
