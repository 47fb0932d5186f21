/* The NES picture processor, drawing straight from the caller's bytes. Files are in
 * <inkblit/io/nes.h>.
 *
 *     ink_nes_state state = *INK_NES_STATE(.chr = chr, .chr_length = sizeof chr,
 *                                          .nametables = map, .nametables_length = sizeof map,
 *                                          .palette = colors, .palette_length = sizeof colors);
 *     ink_nes_render(window, &state, INK_NES_VIEW(.line_count = 32));    the status bar
 *     state.scroll_x = camera;
 *     ink_nes_render(window, &state, INK_NES_VIEW(.first_line = 32));    the rest */
#ifndef INKBLIT_NES_H
#define INKBLIT_NES_H

#include <inkblit/canvas.h>

INK_BEGIN_DECLS

#define INK_NES_WIDTH 256
#define INK_NES_HEIGHT 240

#define INK_NES_TILE_BYTES 16
#define INK_NES_NAMETABLE_BYTES 1024 /* 32x30 tile numbers, then 64 attribute bytes */
#define INK_NES_MASTER_BYTES 1536    /* 64 RGB colours under each of the eight emphases */

/* The bits of PPUCTRL that change the picture. */
enum {
    INK_NES_CTRL_RIGHT = 0x01,           /* start in the nametable to the right */
    INK_NES_CTRL_BELOW = 0x02,           /* start in the nametable below */
    INK_NES_CTRL_SPRITES_HIGH = 0x08,    /* 8x8 sprites use tiles 256 to 511 */
    INK_NES_CTRL_BACKGROUND_HIGH = 0x10, /* so does the background */
    INK_NES_CTRL_TALL_SPRITES = 0x20     /* 8x16 */
};

/* The bits of PPUMASK. */
enum {
    INK_NES_MASK_GREYSCALE = 0x01,
    INK_NES_MASK_BACKGROUND_LEFT = 0x02, /* show it in the left eight pixels too */
    INK_NES_MASK_SPRITES_LEFT = 0x04,
    INK_NES_MASK_BACKGROUND = 0x08,
    INK_NES_MASK_SPRITES = 0x10,
    INK_NES_MASK_RED = 0x20, /* emphasis changes the RGB, not the colour number */
    INK_NES_MASK_GREEN = 0x40,
    INK_NES_MASK_BLUE = 0x80,
    INK_NES_MASK_ALL = 0x1E /* the default: both layers, from edge to edge */
};

/* A value of PPUMASK. The tag keeps 0 apart from unset, so a bare number is refused. */
#define INK_NES_MASK(bits) (0x100U | (0xFFU & (uint32_t)(bits)))

/* The bits of a sprite's attribute byte, above its sub-palette. */
enum { INK_NES_SPRITE_BEHIND = 0x20, INK_NES_SPRITE_FLIP_X = 0x40, INK_NES_SPRITE_FLIP_Y = 0x80 };

/* How two nametables fill the processor's four places. */
typedef enum ink_nes_mirroring {
    INK_NES_MIRROR_VERTICAL,  /* side by side */
    INK_NES_MIRROR_HORIZONTAL /* one above the other */
} ink_nes_mirroring;

/* The processor's memory and registers. The bytes stay the caller's, and are read at each call.
 * Unlike other structs with a `size`, this one will never grow, so it may be copied and
 * embedded. */
typedef struct ink_nes_state {
    size_t size;
    const uint8_t *chr; /* 16 bytes a tile. The first 512 tiles show; missing ones are blank */
    size_t chr_length;
    const uint8_t *nametables; /* 1024 bytes, which repeat; 2048, mirrored; or 4096. Default: 0s */
    size_t nametables_length;
    const uint8_t *palette; /* 16 bytes serve both layers. Of 32, byte 16 is the backdrop, as when
                               a game sends them in order. Default: greys */
    size_t palette_length;
    const uint8_t *oam; /* up to 64 sprites: Y - 1, tile, attributes, X. Default: none */
    size_t oam_length;
    int32_t ctrl;     /* INK_NES_CTRL_ bits */
    uint32_t mask;    /* INK_NES_MASK(bits). Default: INK_NES_MASK(INK_NES_MASK_ALL) */
    int32_t scroll_x; /* any value: each 256 moves one nametable */
    int32_t scroll_y; /* 0 to 255, for line 0. From 240 on, attributes show as tiles */
    ink_nes_mirroring mirroring;
    ink_bool unlimited_sprites; /* show more than eight on a line */
} ink_nes_state;
#define INK_NES_STATE(...) INK_OPTIONS(ink_nes_state, __VA_ARGS__)

typedef struct ink_nes_view {
    size_t size;
    int32_t first_line, line_count; /* default: from line 0, and down to the last */
    const uint8_t *master;          /* RGB for a 32-bit target. Default: that of ink_nes_master */
    size_t master_length;           /* 1536, or 192 to have emphasis worked out */
    ink_error *error;
    ink_cpu cpu;      /* caps the instruction set */
    int32_t reserved; /* leave it 0 */
} ink_nes_view;
#define INK_NES_VIEW(...) INK_OPTIONS(ink_nes_view, __VA_ARGS__)

/* Writes lines of the picture to the same lines of `target`, as far as it reaches. An indexed
 * target receives colour numbers, 0 to 63. Allocates nothing. */
INK_API ink_status ink_nes_render(ink_surface *target, const ink_nes_state *state,
                                  const ink_nes_view *view);

/* Writes INK_NES_MASTER_BYTES: the colours that a television decodes from the NTSC signal. */
INK_API void ink_nes_master(uint8_t *master);

typedef struct ink_nes_palette_options {
    size_t size;
    const uint8_t *master; /* default: that of ink_nes_master */
    size_t master_length;  /* 192 or 1536 */
    const uint8_t *colors; /* colour numbers, one for each entry. Default: 0 to 63 */
    size_t color_count;
    uint32_t mask;    /* INK_NES_MASK(bits), for greyscale and emphasis */
    int32_t reserved; /* leave it 0 */
    const ink_allocator *allocator;
    ink_error *error;
} ink_nes_palette_options;
#define INK_NES_PALETTE(...) INK_OPTIONS(ink_nes_palette_options, __VA_ARGS__)

/* A palette for an indexed target or, given a game's `colors`, for ink_draw_chr. Of the 64, 0x0D
 * and 0x0E are reserved, so that black matches the safe 0x0F. The caller destroys the palette. */
INK_API ink_status ink_nes_palette_create(ink_palette **palette,
                                          const ink_nes_palette_options *options);

/* For editors. Positions out of range read as 0, and are refused when writing. */

/* Draws CHR bytes as a sheet `columns` tiles wide. Each tile is drawn like a sprite of indices 0
 * to 3 with no palette of its own: choose colours with the paint's `palette` and `bank`. */
INK_API void ink_draw_chr(ink_canvas *canvas, const uint8_t *chr, size_t chr_length,
                          int32_t columns, int32_t x, int32_t y, const ink_paint *paint);

/* The value, 0 to 3, at x, y in a tile. */
INK_API int32_t ink_nes_texel(const uint8_t *chr, size_t chr_length, int32_t tile, int32_t x,
                              int32_t y);
INK_API ink_status ink_nes_set_texel(uint8_t *chr, size_t chr_length, int32_t tile, int32_t x,
                                     int32_t y, int32_t value);

/* These take one nametable of 1024 bytes, and a tile's column (0 to 31) and row (0 to 29). Of a
 * tile's place in CHR, 0 to 511, only the low byte is stored. A sub-palette, 0 to 3, is shared by
 * the 2x2 tiles of an area. */
INK_API int32_t ink_nes_tile(const uint8_t *nametable, int32_t column, int32_t row);
INK_API ink_status ink_nes_set_tile(uint8_t *nametable, int32_t column, int32_t row, int32_t tile);
INK_API int32_t ink_nes_attribute(const uint8_t *nametable, int32_t column, int32_t row);
INK_API ink_status ink_nes_set_attribute(uint8_t *nametable, int32_t column, int32_t row,
                                         int32_t subpalette);

/* What is under a point. A plain value that will not grow. */
typedef struct ink_nes_hit {
    int32_t sprite;           /* its number in OAM, or -1 for the background */
    int32_t nametable;        /* which 1024 bytes of the state's nametables; -1 for a sprite */
    int32_t column, row;      /* in that nametable. Rows 30 and 31 are its attribute bytes */
    int32_t tile;             /* 0 to 511: its place in CHR */
    int32_t texel_x, texel_y; /* in that tile, as it is stored */
    int32_t value;            /* of that texel: 0 to 3 */
    int32_t subpalette;       /* 0 to 3, or 4 to 7 for a sprite */
    int32_t color;            /* the colour number that the value stands for */
} ink_nes_hit;

typedef enum ink_nes_layer {
    INK_NES_LAYER_VISIBLE,    /* the sprite that shows there, else the background */
    INK_NES_LAYER_BACKGROUND, /* whatever covers it */
    INK_NES_LAYER_SPRITES     /* the first that is opaque there, else whose box holds the point,
                                 whatever hides it */
} ink_nes_layer;

/* Fills in `hit` for a point of the picture. False if nothing is there, or the state is invalid. */
INK_API bool ink_nes_pick(ink_nes_hit *hit, const ink_nes_state *state, int32_t x, int32_t y,
                          ink_nes_layer layer);

/* A state that owns its bytes: what the loaders and the converter give. */
typedef struct ink_nes_screen ink_nes_screen;

typedef enum ink_nes_part {
    INK_NES_PART_CHR,        /* whole tiles; or an iNES file, for its CHR ROM */
    INK_NES_PART_NAMETABLES, /* 1024, 2048 or 4096 bytes; or 960, which keep the attributes */
    INK_NES_PART_NAMES,      /* the first 960 bytes of the first nametable */
    INK_NES_PART_ATTRIBUTES, /* its last 64 */
    INK_NES_PART_PALETTE,    /* 16 or 32 bytes; or 4, 8 or 12, which are filled up with black */
    INK_NES_PART_OAM,        /* 4 bytes a sprite, up to 256 */
    INK_NES_PART_MASTER,     /* 192 or 1536 bytes, for the view */
    INK_NES_PART_CARTRIDGE   /* the whole iNES file that the CHR came in, edits included */
} ink_nes_part;

typedef struct ink_nes_options {
    size_t size;
    const ink_nes_state *state; /* copied, bytes included. Default: no tiles, 0s and greys */
    const ink_allocator *allocator;
    ink_error *error;
} ink_nes_options;
#define INK_NES(...) INK_OPTIONS(ink_nes_options, __VA_ARGS__)

INK_API ink_status ink_nes_create(ink_nes_screen **screen, const ink_nes_options *options);
INK_API void ink_nes_destroy(ink_nes_screen *screen);

/* The screen's own state. Change its registers freely, but not its pointers or lengths. */
INK_API ink_nes_state *ink_nes_state_of(const ink_nes_screen *screen);

/* The bytes of a part, to read or edit until the part is next set; NULL and 0 where there are
 * none. `length` may be NULL. */
INK_API uint8_t *ink_nes_bytes(const ink_nes_screen *screen, ink_nes_part part, size_t *length);

/* Replaces a part with a copy of a file's bytes. On failure the screen stays as it was. */
INK_API ink_status ink_nes_set_bytes(ink_nes_screen *screen, ink_nes_part part, const void *bytes,
                                     size_t length, ink_error *error);

INK_END_DECLS

#endif
