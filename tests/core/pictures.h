/* Pictures written as text, in which a byte is an index. */
#ifndef TESTS_PICTURES_H
#define TESTS_PICTURES_H

#include "testing.h"

/* Rows are separated by spaces. */
static inline ink_surface *picture(const char *text)
{
    int32_t width = (int32_t)strcspn(text, " ");
    ink_surface *surface;
    assert_ok(ink_surface_create(
        &surface, INK_SURFACE(.width = width, .height = (int32_t)(strlen(text) + 1) / (width + 1),
                              .stride = width + 1, .copy = text)));
    return surface;
}

static inline const char *text_of(const ink_surface *surface, uint8_t offset)
{
    static char text[512];
    char *next = text;
    for (int32_t y = 0; y < ink_surface_height(surface); y++) {
        for (int32_t x = 0; x < ink_surface_width(surface); x++) {
            *next++ = (char)(ink_surface_row(surface, y)[x] + offset);
        }
        *next++ = y + 1 < ink_surface_height(surface) ? ' ' : '\0';
    }
    return text;
}

static inline ink_canvas *blank(int32_t width, int32_t height)
{
    ink_canvas *canvas;
    assert_ok(ink_canvas_create(
        &canvas, INK_CANVAS(.width = width, .height = height, .fill = INK_INDEX('.'))));
    return canvas;
}

/* Checks the canvas, and blanks it for the next draw. */
#define assert_shows(canvas, text)                                                                 \
    do {                                                                                           \
        assert_ok(ink_canvas_take_error(canvas, NULL));                                            \
        assert_string_equal(text_of(ink_canvas_target(canvas), 0), text);                          \
        ink_clear(canvas, INK_INDEX('.'));                                                         \
    } while (0)

#define HASH INK_INDEX('#')

static inline void assert_refuses(ink_canvas *canvas, const char *words)
{
    ink_error error = {0};
    assert_int_not_equal(ink_canvas_take_error(canvas, &error), INK_OK);
    assert_mentions(error.message, words);
}

#endif
