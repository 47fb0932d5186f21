/* What is inside an ink_graphics.
 *
 * However a map is stored, its cells come in blocks: rectangles that each go row by row, and each
 * have attributes of their own. A plain map is one block. Screen blocks follow in reading order.
 * Metatiles are blocks that the map picks by number. */
#ifndef INKI_CONSOLE_GRAPHICS_H
#define INKI_CONSOLE_GRAPHICS_H

#include "machines/console/model.h"

enum { INKI_PARTS = INK_PART_FRAMES + 1, INKI_MOST_METATILES = 65536 };

struct ink_graphics {
    ink_graphics_info info;
    const inki_console *console;
    const inki_tile_format *format;
    uint8_t *parts[INKI_PARTS];
    size_t lengths[INKI_PARTS];
    bool sprites;
    ink_point block;        /* its size in cells */
    size_t block_bytes;     /* from one block's cells to the next's */
    size_t attribute_bytes; /* of one block */
    bool nametables;        /* a block's attributes follow its cells, as in the NES's memory */
    ink_rgba master[INKI_MASTER];

    /* Made by the first call of ink_graphics_tilemap. */
    ink_palette *palette;
    ink_tileset *tileset;
    ink_tilemap *tilemap;
    ink_allocator allocator;
};

/* Checks the options' numbers and their way of storing a map, which ink_pack shares. */
ink_status inki_graphics_check_layout(const inki_console *console,
                                      const ink_graphics_options *options);

/* Gives a part a copy of some bytes, or zeros for NULL. */
ink_status inki_graphics_keep(ink_graphics *graphics, ink_part part, const uint8_t *bytes,
                              size_t length, ink_error *error);

/* Writes a cell of a block, with no checks. */
void inki_graphics_put_cell(ink_graphics *graphics, int32_t block, ink_point at,
                            ink_graphics_cell cell);

/* Writes the console's word for a palette entry, with no checks. */
void inki_graphics_put_color(ink_graphics *graphics, int32_t entry, uint32_t word);
uint32_t inki_graphics_color_word(const ink_graphics *graphics, int32_t entry);

/* The bytes in the map for the number of one metatile. */
static inline int32_t inki_metatile_number_bytes(int32_t metatile_count)
{
    return metatile_count > 256 ? 2 : 1;
}

#endif
