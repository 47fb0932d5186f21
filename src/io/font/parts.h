/* What the readers of fonts share. Each lists the glyphs, has them packed on a new sheet, and then
 * draws them there. */
#ifndef INKI_IO_FONT_PARTS_H
#define INKI_IO_FONT_PARTS_H

#include <inkblit/io/font.h>

#include "io/lines.h"
#include "io/pool.h"

enum {
    INKI_MAX_GLYPHS = 1 << 18,
    INKI_MAX_GLYPH_SIDE = 4096,
    INKI_MAX_KERNINGS = 1 << 20,
    INKI_MAX_FONT_PAGES = 256
};

/* Whoever makes it releases the pool and destroys the sheet. */
typedef struct inki_font_parts {
    const inki_input *input;
    inki_pool pool;
    ink_glyph *glyphs;
    size_t glyph_count;
    ink_kerning *kernings;
    size_t kerning_count;
    int32_t line_height;
    ink_surface *sheet;
} inki_font_parts;

/* Checks the counts against the limits, and makes room for that many. None are listed yet. */
ink_status inki_reserve_glyphs(inki_font_parts *parts, size_t glyphs, size_t kernings);

/* Gives each glyph's frame a place, and makes a transparent RGBA sheet that holds them all. */
ink_status inki_pack_glyphs(inki_font_parts *parts);

static inline ink_rgba *inki_glyph_row(const inki_font_parts *parts, const ink_glyph *glyph,
                                       int32_t y)
{
    return (ink_rgba *)ink_surface_row(parts->sheet, glyph->frame.y + y) + glyph->frame.x;
}

/* Each fills in the parts. */
ink_status inki_read_bdf(inki_font_parts *parts);
ink_status inki_read_bmfont_text(inki_font_parts *parts);
ink_status inki_read_bmfont_xml(inki_font_parts *parts);
ink_status inki_read_bmfont_binary(inki_font_parts *parts);

#endif
