/* The tile consoles, and graphics in their own bytes. <inkblit/pack.h> makes those bytes from
 * pictures, and <inkblit/io/console.h> saves them. The formats are in docs/consoles.md.
 *
 *     ink_graphics_create(&level, INK_GRAPHICS(.machine = INK_MACHINE_SNES, .columns = 64,
 *                                              .tiles = tiles, .tiles_length = sizeof tiles,
 *                                              .map = map, .map_length = sizeof map));
 *     ink_graphics_set_texel(level, 1, 0, 0, 15);
 *     ink_draw_tilemap(canvas, ink_graphics_tilemap(level), -camera, 0, NULL); */
#ifndef INKBLIT_CONSOLE_H
#define INKBLIT_CONSOLE_H

#include <inkblit/tilemap.h>

INK_BEGIN_DECLS

/* All but the Spectrum are tile consoles. Later releases may add values. */
typedef enum ink_machine {
    INK_MACHINE_ZX = 1,
    INK_MACHINE_NES,
    INK_MACHINE_GB,
    INK_MACHINE_GBC,
    INK_MACHINE_SMS,
    INK_MACHINE_GG,
    INK_MACHINE_MD,
    INK_MACHINE_SNES,
    INK_MACHINE_GBA,
    INK_MACHINE_PCE,
    INK_MACHINE_SNES_2BPP, /* backgrounds of 2 or 8 bits a pixel, in place of 4 */
    INK_MACHINE_SNES_8BPP,
    INK_MACHINE_GBA_8BPP
} ink_machine;

/* What a machine's backgrounds can be. Later releases may add fields, so never copy one. */
typedef struct ink_machine_info {
    const char *name;      /* such as "md" */
    const char *title;     /* such as "Mega Drive" */
    int32_t width, height; /* of the screen, in pixels */
    int32_t colors;        /* in a sub-palette */
    int32_t subpalettes;   /* 0 for the Spectrum, which has no tiles either */
    int32_t max_tiles;     /* that usually fit beside a map and some sprites */
    ink_bool shares_backdrop, has_flips, has_priority;
    ink_bool has_attributes; /* kept apart from the map */
    int32_t master_colors;   /* 16, 64 or 4 where colours are numbered; 0 where they are RGB */
} ink_machine_info;

/* The facts are static. NULL for a value that is no machine, as is the one after the last. */
INK_API const ink_machine_info *ink_machine_describe(ink_machine machine);

/* The machine with this name or title, whatever the letter case, spaces and hyphens; else 0. */
INK_API ink_machine ink_machine_named(const char *name);

/* Tiles, a map of any size and a palette, in one console's bytes. */
typedef struct ink_graphics ink_graphics;

typedef enum ink_part {
    INK_PART_TILES,
    INK_PART_MAP,         /* cells; with metatiles, the number of one for each place */
    INK_PART_ATTRIBUTES,  /* of those cells, on the NES and the Game Boy Color */
    INK_PART_PALETTE,     /* whole sub-palettes */
    INK_PART_METATILES,   /* the cells of each metatile, row by row */
    INK_PART_METASPRITES, /* for each frame: X, Y, tile and attributes of its sprites, then 0x80 */
    INK_PART_FRAMES       /* a 16-bit word for each frame: where it starts in the metasprites */
} ink_part;

/* Every part is copied, and any may be left out. A length alone gives that many zeros. */
typedef struct ink_graphics_options {
    size_t size;
    const uint8_t *tiles;
    size_t tiles_length;
    const uint8_t *map; /* default: given `rows`, the first tile everywhere; otherwise no map */
    size_t map_length;
    const uint8_t *attributes; /* default: 0s */
    size_t attributes_length;
    const uint8_t *palette; /* default: none, which shows as greys */
    size_t palette_length;
    const uint8_t *metatiles;
    size_t metatiles_length;
    const ink_palette *master; /* the RGB of the NES's 64 colours, or of the Game Boy's 4 */
    const ink_allocator *allocator;
    ink_error *error;
    ink_machine machine;
    int32_t columns, rows;    /* in cells. Default: the screen's width, or 16 with no map; and as
                                 many rows as there are cells for */
    int32_t first_tile;       /* the number by which the map knows the first of `tiles` */
    int32_t first_subpalette; /* and the first sub-palette in `palette` */
    ink_bool screen_blocks;   /* the map is in the console's screen blocks, not row by row */
    int32_t metatile_columns, metatile_rows; /* in cells. Default: no metatiles, and a square */
    ink_bool sprites; /* the tiles and the palette are for sprites: value 0 is a hole */
    int32_t reserved; /* leave it 0 */
} ink_graphics_options;
#define INK_GRAPHICS(...) INK_OPTIONS(ink_graphics_options, __VA_ARGS__)

/* Owned by the graphics, and kept up to date. Later releases may add fields, so never copy one. */
typedef struct ink_graphics_info {
    ink_machine machine;
    int32_t columns, rows; /* of the map; without one, of the tiles as a sheet */
    ink_bool has_map;
    int32_t tile_count, subpalette_count, metatile_count, frame_count;
    int32_t first_tile, first_subpalette;
    int32_t colors;                          /* in a sub-palette */
    int32_t metatile_columns, metatile_rows; /* 0 without metatiles */
} ink_graphics_info;

/* A cell of a map. Its numbers count from the first tile and sub-palette that the graphics hold.
 * A plain value that will not grow. */
typedef struct ink_graphics_cell {
    int32_t tile, subpalette;
    uint32_t flip; /* INK_FLIP_X and INK_FLIP_Y */
    ink_bool priority;
} ink_graphics_cell;

INK_API ink_status ink_graphics_create(ink_graphics **graphics,
                                       const ink_graphics_options *options);
INK_API void ink_graphics_destroy(ink_graphics *graphics);

INK_API const ink_graphics_info *ink_graphics_describe(const ink_graphics *graphics);

/* The bytes of a part, to read or to edit in place; NULL and 0 where there are none. They last as
 * long as the graphics. `length` may be NULL. */
INK_API uint8_t *ink_graphics_bytes(const ink_graphics *graphics, ink_part part, size_t *length);

/* For editors. Each setter changes only its own bits, and refuses a place or a value that the
 * graphics or the console do not have. Such places read as 0. */

INK_API int32_t ink_graphics_texel(const ink_graphics *graphics, int32_t tile, int32_t x,
                                   int32_t y);
INK_API ink_status ink_graphics_set_texel(ink_graphics *graphics, int32_t tile, int32_t x,
                                          int32_t y, int32_t value);

/* Without a map, the cells are the tiles in order, and cannot be set. On the NES, 2x2 cells share
 * a sub-palette. A cell of a metatile changes wherever that is used. */
INK_API ink_graphics_cell ink_graphics_cell_at(const ink_graphics *graphics, int32_t column,
                                               int32_t row);
INK_API ink_status ink_graphics_set_cell(ink_graphics *graphics, int32_t column, int32_t row,
                                         ink_graphics_cell cell);

/* An entry is sub-palette * colors + value. It takes the console's colour for an RGB one, or
 * INK_INDEX of a NES colour number or a Game Boy shade. Where the backdrop is shared, value 0 of
 * every sub-palette is that one colour. */
INK_API ink_rgba ink_graphics_color(const ink_graphics *graphics, int32_t entry);
INK_API ink_status ink_graphics_set_color(ink_graphics *graphics, int32_t entry, ink_color color);

/* The map, or the sheet, ready to draw with its palette. It is the graphics' own, and each call
 * brings it up to date with the bytes. NULL for lack of memory. */
INK_API const ink_tilemap *ink_graphics_tilemap(ink_graphics *graphics);

/* Makes the caller an indexed picture of the map or the sheet, whose indices are entries. A cell
 * with no tile shows value 0. `error` may be NULL. */
INK_API ink_status ink_graphics_render(ink_surface **picture, const ink_graphics *graphics,
                                       ink_error *error);

INK_END_DECLS

#endif
