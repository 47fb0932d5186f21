/* What is inside a font. */
#ifndef INKI_FONT_H
#define INKI_FONT_H

#include <inkblit/text.h>

#include "base/utf8.h"
#include "objects/objects.h"

typedef struct inki_glyph {
    uint32_t character;
    ink_rect frame; /* its width is the advance */
} inki_glyph;

struct ink_font {
    ink_surface *sheet;
    inki_glyph *glyphs; /* sorted by character */
    size_t count;
    int32_t glyph_width, glyph_height;
    ink_color paper, ink; /* the two indices of a one-bit font; otherwise unset */
    ink_allocator allocator;
};

/* The glyph of a character, else that of "?", else all zero. */
inki_glyph inki_find_glyph(const ink_font *font, uint32_t character);

/* The built-in font is constant, and has no list of glyphs. */
extern const ink_font inki_builtin_font;
inki_glyph inki_builtin_glyph(uint32_t character);

#endif
