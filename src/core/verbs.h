/* What the drawing verbs share: checking a paint, and stamping cells. */
#ifndef INKI_VERBS_H
#define INKI_VERBS_H

#include "core/backend.h"

/* Whether a paint, which is not NULL, can draw this source here. If not, the canvas is told
 * why. */
bool inki_accept_paint(ink_canvas *canvas, const ink_paint *paint, const ink_surface *source);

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
