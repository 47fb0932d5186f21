/* Text, in the built-in 8x8 font or the caller's. To load a font from a file, see io/font.h. */
#ifndef INKBLIT_TEXT_H
#define INKBLIT_TEXT_H

#include <inkblit/canvas.h>
#include <inkblit/palette_builder.h>

INK_BEGIN_DECLS

typedef struct ink_font ink_font;

/* A glyph of a sheet that is not a grid. No number but the character is beyond INK_MAX_SIDE. */
typedef struct ink_glyph {
    uint32_t character; /* Unicode */
    ink_rect frame;     /* in the sheet; it may be empty */
    ink_point offset;   /* from the pen, which is at the top of the line, to the frame's corner */
    int32_t advance;    /* how far the pen then moves */
} ink_glyph;

/* Moves the pen by `amount` between two characters. */
typedef struct ink_kerning {
    uint32_t first, second;
    int32_t amount;
} ink_kerning;

/* Give `sheet` or `bits`. Everything is copied. */
typedef struct ink_font_options {
    size_t size;
    const ink_surface *sheet; /* a grid of glyphs in any format, row by row */
    const uint8_t *bits;      /* one-bit glyphs, as in a Spectrum font: rows of whole bytes, with
                                 the leftmost pixel in the top bit */
    size_t bits_length;
    int32_t glyph_width, glyph_height; /* default: 8. The height is also that of a line */
    const char *characters;  /* UTF-8: the character of each glyph. Default: Unicode from space */
    const uint8_t *advances; /* for proportional text, the width of each glyph in turn */
    size_t advance_count;    /* glyphs past these have the full width */
    const ink_allocator *allocator;
    ink_error *error;

    const ink_glyph *glyphs; /* where each glyph is in `sheet`, in place of a grid */
    size_t glyph_count;
    const ink_kerning *kernings;
    size_t kerning_count;
    int32_t skip;          /* cells of the grid before the first glyph: 32 if it starts at NUL */
    ink_bool proportional; /* measure each glyph of the grid, and leave a pixel after it */
    ink_color key;         /* the sheet's background, where the paint has no key */
    ink_bool keep_shading; /* ink_draw_text colours the sheet as ink_draw_styled_text does */
} ink_font_options;
#define INK_FONT(...) INK_OPTIONS(ink_font_options, __VA_ARGS__)

INK_API ink_status ink_font_create(ink_font **font, const ink_font_options *options);
INK_API void ink_font_destroy(ink_font *font);

/* Adds the font's own colours. A one-bit font, and NULL, add white. */
INK_API void ink_palette_builder_add_font(ink_palette_builder *builder, const ink_font *font);

/* Draws UTF-8 text with its top left corner at x, y; a newline starts the next line. A NULL font
 * is the built-in one, which has Latin-1, arrows and symbols. A missing character shows as "?", or
 * as a gap if that is missing too. With INK_UNSET, a sheet keeps its own colours and a one-bit font
 * is white; a colour makes a sheet solid, unless it has `keep_shading`. A one-bit font takes no key
 * or swaps from the paint.
 *
 * The paint's flip and size act on each glyph, and its transform on the whole text, with the pivot
 * measured from x, y. With wrapping, effects or an outline in the paint, the text is first drawn on
 * a true-colour picture, which allocates. */
INK_API void ink_draw_text(ink_canvas *canvas, const ink_font *font, const char *text, int32_t x,
                           int32_t y, ink_color color, const ink_paint *paint);

/* The rectangle that ink_draw_text would fill from 0, 0, before any transform. */
INK_API ink_rect ink_measure_text(const ink_font *font, const char *text, const ink_paint *paint);

typedef enum ink_align { INK_ALIGN_LEFT, INK_ALIGN_CENTER, INK_ALIGN_RIGHT } ink_align;

/* A number of characters to show, up to 2^29; none if it is negative. The tag keeps none apart
 * from unset, so a bare number is refused. */
#define INK_REVEAL(count) (0x40000000U + (uint32_t)(count))

typedef struct ink_text_style {
    size_t size;
    const ink_font *font; /* default: the built-in one */
    ink_color color; /* of the font's light pixels: its own shadow or outline stays. Default: the
                        font's own colours, or white */
    int32_t width;   /* wrap lines to this many pixels. Default: only at a newline */
    ink_align align; /* of each line within `width`; without one, on x */
    int32_t letter_spacing, line_spacing; /* extra pixels; they may be negative */
    ink_color outline;                    /* one pixel of the font, all round */
    ink_color shadow;                     /* of the glyphs and their outline */
    ink_point shadow_offset;              /* default: 1, 1 */
    ink_bool markup;  /* "[#ff8000]" or the index "[12]" in the text changes the colour, "[]" goes
                         back to `color`, and "[[" is a bracket. Anything else stays text */
    uint32_t reveal;  /* INK_REVEAL(n) shows the first n characters, in their final places */
    int32_t reserved; /* leave it 0 */
} ink_text_style;
#define INK_TEXT_STYLE(...) INK_OPTIONS(ink_text_style, __VA_ARGS__)

/* ink_draw_text with a style. The outline and shadow lie round the glyphs and not under them, so a
 * translucent text is even. */
INK_API void ink_draw_styled_text(ink_canvas *canvas, const char *text, int32_t x, int32_t y,
                                  const ink_text_style *style, const ink_paint *paint);

/* The rectangle that the whole text would fill if drawn at 0, 0, before any transform, with its
 * outline and shadow. It is empty if the style is wrong. */
INK_API ink_rect ink_measure_styled_text(const char *text, const ink_text_style *style,
                                         const ink_paint *paint);

/* The characters that `reveal` counts: all but the markup. */
INK_API size_t ink_text_length(const char *text, const ink_text_style *style);

INK_END_DECLS

#endif
