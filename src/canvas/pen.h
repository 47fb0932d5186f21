/* A pen: one colour and paint, and the rectangles and points on their way to the back end. */
#ifndef INKI_PEN_H
#define INKI_PEN_H

#include "canvas/verbs.h"
#include "raster/spans.h"

typedef struct inki_pen {
    inki_spans spans; /* first, so that its `flush` can find the rest */
    ink_canvas *canvas;
    ink_color color;
    const ink_paint *given; /* imported */
    bool takes_passes;
    const inki_paint *paint; /* where it does not */
    inki_paint resolved;
    ink_paint spare;
} inki_pen;

/* Checks the colour and the paint. False means that the canvas is NULL, or has been told why. */
bool inki_pen_down(inki_pen *pen, ink_canvas *canvas, ink_color color, const ink_paint *paint);

/* Draws pixels that are within the pen's reach. */
void inki_pen_points(inki_pen *pen, const ink_point *points, size_t count);

/* Draws what is still waiting. */
static inline void inki_pen_up(inki_pen *pen)
{
    if (pen->spans.count) {
        pen->spans.flush(&pen->spans);
    }
}

/* Refuses a paint that would move or repeat what is drawn. A mesh may wrap its texture. */
bool inki_accept_in_place(ink_canvas *canvas, const ink_paint *paint, bool may_wrap);

/* Refuses a vertex that is not within INK_MAX_COORDINATE. */
bool inki_accept_vertex(ink_canvas *canvas, float x, float y);

/* Makes sure of the canvas's `visited` bits. */
bool inki_track_visits(ink_canvas *canvas);

static inline size_t inki_visit_number(const ink_canvas *canvas, int32_t x, int32_t y)
{
    return (size_t)y * (size_t)canvas->target->width + (size_t)x;
}

#endif
