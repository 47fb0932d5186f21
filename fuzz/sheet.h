/* For files that refer to a picture: every name gives the same 4x2 PCX. */
#ifndef FUZZ_SHEET_H
#define FUZZ_SHEET_H

#include "fuzz.h"

static inline bool fuzz_any_sheet(void *user, const char *path, const void **data, size_t *length)
{
    static const uint8_t pcx[130] = {
        10, 5, 1, 1, [8] = 3, [10] = 1, [65] = 1, [66] = 1, [128] = 0x50, 0x60};
    (void)user, (void)path;
    *data = pcx;
    *length = sizeof pcx;
    return true;
}

static inline ink_canvas *fuzz_canvas(void)
{
    ink_canvas *canvas;
    if (ink_canvas_create(&canvas,
                          INK_CANVAS(.width = 40, .height = 20, .format = INK_FORMAT_RGBA32))) {
        abort();
    }
    return canvas;
}

/* Whatever loaded must draw without an error. */
static inline void fuzz_drawn(ink_canvas *canvas)
{
    if (ink_canvas_take_error(canvas, NULL)) {
        abort();
    }
    ink_canvas_destroy(canvas);
}

#endif
