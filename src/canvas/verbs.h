/* What the drawing verbs share. Each of these says false after telling the canvas why. */
#ifndef INKI_VERBS_H
#define INKI_VERBS_H

#include "canvas/backend.h"

/* Whether there is a canvas, and something to draw on it. */
static inline bool inki_accept_object(ink_canvas *canvas, const void *object, const char *name)
{
    if (canvas && !object) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT, "the %s is NULL", name);
    }
    return canvas && object;
}

static inline inki_paint_use inki_use_on(const ink_canvas *canvas, const ink_surface *source)
{
    return (inki_paint_use){source, canvas->target, canvas->cells};
}

/* Checks a caller's paint for drawing this source, and resolves it. */
static inline bool inki_accept_paint(ink_canvas *canvas, inki_paint *paint, const ink_paint *given,
                                     const ink_surface *source)
{
    ink_paint spare;
    inki_paint_use use = inki_use_on(canvas, source);
    given = inki_import_paint(&spare, given, use, inki_canvas_error(canvas));
    if (given) {
        inki_resolve_paint(paint, given, use);
    }
    return given;
}

#endif
