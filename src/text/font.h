/* What is inside a font. */
#ifndef INKI_FONT_H
#define INKI_FONT_H

#include <inkblit/text.h>

#include "objects/objects.h"

enum { INKI_BUILTIN_GLYPH_SIDE = 8 };

typedef struct inki_glyph {
    uint32_t character;
    ink_rect frame; /* its width is the advance */
} inki_glyph;

struct ink_font {
    ink_surface *sheet;
    inki_glyph *glyphs; /* sorted by character */
    size_t count;
    int32_t glyph_width, glyph_height;
    bool one_bit; /* the sheet holds index 1 on index 0 */
    ink_allocator allocator;
};

/* Reads one character of UTF-8 and moves past it. A malformed byte reads as U+FFFD. */
uint32_t inki_next_character(const char **text);

/* The glyph of a character, else that of "?", else NULL. */
const inki_glyph *inki_find_glyph(const ink_font *font, uint32_t character);

ink_status inki_builtin_font_create(ink_font **font, const ink_allocator *allocator,
                                    ink_error *error);

#endif
