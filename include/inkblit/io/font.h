/* Loading fonts. The formats are described in docs/text.md.
 *
 *     ink_font_load(&font, "title.fnt", NULL, INK_LOAD(.error = &error));
 *     ink_font_load(&font, "letters.png", INK_FONT(.glyph_height = 12), NULL);
 */
#ifndef INKBLIT_IO_FONT_H
#define INKBLIT_IO_FONT_H

#include <inkblit/io/file.h>
#include <inkblit/text.h>

INK_BEGIN_DECLS

/* Loads a BMFont (text, XML or binary) with its pages, a BDF, a Spectrum .ch8, or a picture of a
 * grid of glyphs. Colouring the font keeps its shading.
 *
 * `grid` describes the last two, which do not describe themselves, and may be NULL. Its `sheet`,
 * `bits`, `allocator` and `error` are not used. Where a picture has no transparency, `key` defaults
 * to its top left pixel. */
INK_API ink_status ink_font_load(ink_font **font, const char *path, const ink_font_options *grid,
                                 const ink_load_options *options);

INK_END_DECLS

#endif
