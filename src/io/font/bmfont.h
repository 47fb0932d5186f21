/* AngelCode's BMFont: what its three syntaxes say, beyond the parts of any font. */
#ifndef INKI_IO_FONT_BMFONT_H
#define INKI_IO_FONT_BMFONT_H

#include "io/font/parts.h"

/* Where a glyph is in the pages. */
typedef struct inki_bmfont_source {
    int32_t x, y, page, channels;
} inki_bmfont_source;

typedef struct inki_bmfont {
    inki_font_parts *parts;
    inki_bmfont_source *sources; /* one for each glyph */
    const char *pages[INKI_MAX_FONT_PAGES];
    bool packed;        /* each glyph is in one channel */
    bool holds_outline; /* one channel holds both: the outline to half way, and the glyph above */
    bool is_unicode;
} inki_bmfont;

/* Packs the glyphs, and copies them from their pages. */
ink_status inki_copy_bmfont_pages(const inki_bmfont *font);

#endif
