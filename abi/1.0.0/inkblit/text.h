/* Text, in the built-in 8x8 font or the caller's. */
#ifndef INKBLIT_TEXT_H
#define INKBLIT_TEXT_H

#include <inkblit/canvas.h>

INK_BEGIN_DECLS

typedef struct ink_font ink_font;

/* Give `sheet` or `bits`. Everything is copied. */
typedef struct ink_font_options {
    size_t size;
    const ink_surface *sheet; /* a grid of glyphs in any format, row by row */
    const uint8_t *bits;      /* one-bit glyphs, as in a Spectrum font: rows of whole bytes, with
                                 the leftmost pixel in the top bit */
    size_t bits_length;
    int32_t glyph_width, glyph_height; /* default: 8 */
    const char *characters;  /* UTF-8: the character of each glyph. Default: Unicode from space */
    const uint8_t *advances; /* for proportional text, the width of each glyph in turn */
    size_t advance_count;    /* glyphs past these have the full width */
    const ink_allocator *allocator;
    ink_error *error;
} ink_font_options;
#define INK_FONT(...) INK_OPTIONS(ink_font_options, __VA_ARGS__)

INK_API ink_status ink_font_create(ink_font **font, const ink_font_options *options);
INK_API void ink_font_destroy(ink_font *font);

/* Draws UTF-8 text with its top left corner at x, y; a newline starts the next line. A NULL font
 * is the built-in one, which has printable ASCII. A missing character shows as "?", or as a gap if
 * that is missing too. With INK_UNSET, a sheet keeps its own colours and a one-bit font is white.
 * A one-bit font takes no key or swaps from the paint. */
INK_API void ink_draw_text(ink_canvas *canvas, const ink_font *font, const char *text, int32_t x,
                           int32_t y, ink_color color, const ink_paint *paint);

/* The rectangle that ink_draw_text would fill from 0, 0. */
INK_API ink_rect ink_measure_text(const ink_font *font, const char *text, const ink_paint *paint);

INK_END_DECLS

#endif
