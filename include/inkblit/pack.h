/* Packing legal pictures into a console's bytes.
 *
 *     ink_pack(&level, &picture, 1, INK_PACK(.machine = INK_MACHINE_MD, .first_tile = 16));
 *
 * Nothing is lost but the low bits of colours. A picture that the console cannot show is
 * INK_ERROR_DATA, with its first offence as the message: ink_check lists them all, and
 * ink_convert_console mends them. The same input always gives the same bytes.
 *
 * An indexed picture whose tiles each keep to one bank keeps its indices and its palette's order.
 * Pixels that are less than half opaque take value 0. */
#ifndef INKBLIT_PACK_H
#define INKBLIT_PACK_H

#include <inkblit/console.h>

INK_BEGIN_DECLS

typedef enum ink_pack_kind {
    INK_PACK_MAP,    /* each different tile once, and a map for each picture */
    INK_PACK_SHEET,  /* every tile in reading order, duplicates kept, and no map */
    INK_PACK_SPRITES /* each different sprite once, and a metasprite for each frame */
} ink_pack_kind;

typedef struct ink_pack_options {
    size_t size;
    ink_machine machine;
    ink_pack_kind kind;

    /* Colours */
    const ink_palette *palette; /* the sub-palettes to use, one after another, and no others */
    const ink_palette *master;  /* the RGB of the NES's 64 colours, or of the Game Boy's 4 */
    ink_color backdrop;         /* RGB, or INK_INDEX of a NES colour number or a Game Boy shade.
                                   Default: an indexed picture's entry 0, or the commonest */
    ink_color key;              /* an RGB colour or an index that counts as transparent */
    int32_t first_subpalette;   /* the number that cells and sprites give the first */
    int32_t max_subpalettes;    /* default: all from there on */

    /* Tiles */
    const ink_graphics *base; /* its tiles and sub-palettes come first, as they are, and are used
                                 wherever they fit */
    int32_t first_tile;       /* the number that cells and sprites give the first */
    int32_t max_tiles;        /* default: the console's usual limit, less first_tile; for a sheet,
                                 none */
    ink_bool no_flips;        /* keep mirror images as tiles of their own */

    /* Maps. The last three are as in ink_graphics_options. */
    ink_bool screen_blocks;
    int32_t metatile_columns, metatile_rows;
    const ink_surface *const *priority; /* for each picture, NULL or a mask of its size. A cell has
                                           priority where that is opaque or, if all is, not black */

    /* Sprites. With `sprite_height` 16, a sheet is in the order of 8x16 sprites too. */
    int32_t sprite_width, sprite_height; /* of one hardware sprite. Default: the smallest */
    int32_t frame_width, frame_height;   /* cut each picture into frames. Default: it is one */
    ink_point pivot;                     /* the point of a frame that sprites are placed from */

    /* Hears of what was changed or assumed. The message lasts for the call. */
    void (*warn)(void *user, const char *message);
    void *user;
    const ink_allocator *allocator;
    ink_error *error;
} ink_pack_options;
#define INK_PACK(...) INK_OPTIONS(ink_pack_options, __VA_ARGS__)

/* Packs `count` pictures to one set of tiles and one palette. Maps give `count` graphics, each with
 * its own map and a copy of the rest; a sheet or sprites give one. The caller destroys each. */
INK_API ink_status ink_pack(ink_graphics **graphics, const ink_surface *const *pictures,
                            size_t count, const ink_pack_options *options);

INK_END_DECLS

#endif
