/* What is inside a font. */
#ifndef INKI_FONT_H
#define INKI_FONT_H

#include <inkblit/text.h>

#include "objects/objects.h"

struct ink_font {
    ink_surface *sheet;
    ink_glyph *glyphs; /* sorted by character */
    size_t count;
    ink_kerning *kernings; /* sorted by pair */
    size_t kerning_count;
    int32_t glyph_width, glyph_height;
    int32_t gap;         /* the advance of a missing glyph */
    int32_t top, bottom; /* how far glyphs reach, from the top of the line */
    int32_t ascii_rows;  /* of the sheet, from its top, that hold all of ASCII */
    ink_color key;
    bool one_bit; /* the sheet holds index 1 on index 0 */
    bool keeps_shading;
    ink_color shades[INK_MAX_COLORS]; /* the glyphs' indices, or their colours */
    size_t shade_count;               /* 0 where there are too many to swap one by one */
    ink_allocator allocator;
};

/* The glyph of a character, else that of "?", else a gap. */
void inki_find_glyph(const ink_font *font, uint32_t character, ink_glyph *glyph);

/* For a font that has kerning pairs. */
int32_t inki_find_kerning(const ink_font *font, uint32_t first, uint32_t second);

/* The alpha of a texel of the sheet, which is 0 where it matches `key`. */
static inline uint8_t inki_font_alpha(const ink_surface *sheet, ink_color key, int32_t x, int32_t y)
{
    const uint8_t *pixel = inki_pixel_at(sheet, x, y);
    bool indexed = sheet->format == INK_FORMAT_INDEX8;
    if (indexed && (key == INK_INDEX(*pixel) || !sheet->palette)) {
        return key == INK_INDEX(*pixel) ? 0 : 255;
    }
    ink_rgba color =
        indexed ? sheet->palette->colors[*pixel] : inki_load_pixel(pixel, sheet->format);
    return key == INK_RGB(inki_rgb_of(color)) ? 0 : color.a;
}

/* Each lists the glyphs of a font whose sheet is ready, and whose `count` is its grid's cells. */
ink_status inki_list_grid_glyphs(ink_font *font, const ink_font_options *options);
ink_status inki_copy_given_glyphs(ink_font *font, const ink_font_options *options);

/* The built-in font is constant, and has no list of glyphs. */
extern const ink_font inki_builtin_font;
bool inki_find_builtin_glyph(uint32_t character, ink_glyph *glyph);

#endif
