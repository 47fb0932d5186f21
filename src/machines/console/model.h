/* A tile console as a row of data, and reading and writing the bits that the row describes. */
#ifndef INKI_CONSOLE_MODEL_H
#define INKI_CONSOLE_MODEL_H

#include <inkblit/console.h>

#include "base/color.h"
#include "base/options.h"

enum { INKI_TILE_SIDE = 8, INKI_TILE_AREA = 64, INKI_MOST_SUBPALETTES = 16, INKI_MASTER = 64 };

/* How the bits of a tile lie. In a plane, bit 7 is leftmost. */
typedef enum inki_tile_layout {
    INKI_PLANES_APART, /* eight rows of one plane, then eight of the next */
    INKI_PLANES_BY_ROW,
    INKI_PLANES_IN_PAIRS, /* planes 0 and 1 by row, then 2 and 3 */
    INKI_PLANES_16X16,    /* four tiles are one square, with each plane as 16 words */
    INKI_PIXELS_HIGH_FIRST,
    INKI_PIXELS_LOW_FIRST
} inki_tile_layout;

/* Tiles, and the cell or sprite that names one. A cell is read as one number, in which each mask
 * picks out a field: 0 where there is none. Attributes that are kept apart are its high byte. */
typedef struct inki_tile_format {
    int32_t depth;
    inki_tile_layout layout;
    int32_t cell_bytes;
    uint32_t tile, subpalette, flip_x, flip_y, priority;
} inki_tile_format;

/* Where a large sprite finds its tiles. */
typedef enum inki_sprite_order {
    INKI_SPRITE_BY_ROWS,
    INKI_SPRITE_BY_COLUMNS,
    INKI_SPRITE_PAIRS,       /* a tall one is an even tile and the next */
    INKI_SPRITE_TABLE_PAIRS, /* the same, and bit 0 of its number adds 256 */
    INKI_SPRITE_GRID_16,     /* in a sheet that is 16 tiles wide */
    INKI_SPRITE_GRID_2       /* in a sheet that is two squares of 16x16 wide */
} inki_sprite_order;

typedef struct inki_sprite_rules {
    inki_tile_format format;
    inki_sprite_order order;
    const char *sizes; /* the smallest first, as in "8x8 8x16 " */
    int32_t on_screen, on_a_line, pixels_on_a_line;
} inki_sprite_rules;

/* A colour is a word with `bits` for each of red, green and blue. Where it is instead a number in
 * a master palette, `bits` is 0; with no `bytes` either, four numbers share a byte. */
typedef struct inki_color_format {
    int32_t bytes, bits, shifts[3];
} inki_color_format;

typedef struct inki_console {
    ink_machine_info info;
    const char *other_names; /* each followed by a space */
    inki_tile_format background;
    inki_color_format color;
    const inki_sprite_rules *sprites;
    ink_point screen_block; /* in cells */
    int32_t area;           /* the side, in cells, of a square that shares a sub-palette */
    bool big_endian;
} inki_console;

/* Refuses the Spectrum, and what is no machine. */
ink_status inki_console_find(const inki_console **console, ink_machine machine, ink_error *error);

/* How many values a field can hold. */
int32_t inki_field_range(uint32_t mask);
uint32_t inki_cell_encode(const inki_tile_format *format, ink_graphics_cell cell);
ink_graphics_cell inki_cell_decode(const inki_tile_format *format, uint32_t word);

uint32_t inki_word_read(const inki_console *console, const uint8_t *bytes, int32_t count);
void inki_word_write(const inki_console *console, uint8_t *bytes, int32_t count, uint32_t word);

/* Between a tile of `tiles` and its 64 values, row by row. */
void inki_tile_decode(const inki_tile_format *format, const uint8_t *tiles, int32_t tile,
                      uint8_t *values);
void inki_tile_encode(const inki_tile_format *format, uint8_t *tiles, int32_t tile,
                      const uint8_t *values);

/* Fills in the RGB of a console's numbered colours, from `given` if that is not NULL. */
ink_status inki_master_fill(ink_rgba master[INKI_MASTER], const inki_console *console,
                            const ink_palette *given, ink_error *error);

/* How badly a numbered colour stands for an RGB one. It is INKI_UNUSABLE for one not to choose. */
enum { INKI_UNUSABLE = 1 << 24 };
int32_t inki_master_cost(const ink_rgba *master, uint32_t number, ink_rgba color);

/* The console's word for a colour: its top bits, or the nearest usable number. */
uint32_t inki_color_encode(const inki_console *console, const ink_rgba *master, ink_rgba color);
ink_rgba inki_color_decode(const inki_console *console, const ink_rgba *master, uint32_t word);

static inline size_t inki_tile_bytes(const inki_tile_format *format)
{
    return (size_t)format->depth * INKI_TILE_SIDE;
}

static inline size_t inki_palette_bytes(const inki_console *console, size_t entries)
{
    return console->color.bytes ? entries * (size_t)console->color.bytes : entries / 4;
}

/* How many parts it takes to cover a whole. */
static inline int32_t inki_parts_in(int32_t whole, int32_t part)
{
    return part > 0 ? (whole + part - 1) / part : 0;
}

#endif
