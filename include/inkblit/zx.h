/* The ZX Spectrum: its screens, tapes and sprites, and a canvas that obeys its rules. Files are in
 * <inkblit/io/zx.h>.
 *
 *     ink_zx_canvas_create(&canvas, NULL);
 *     ink_draw(canvas, hero, NULL, x, y, INK_PAINT(.ink = INK_INDEX(INK_ZX_RED | INK_ZX_BRIGHT)));
 *     ink_present(canvas, window, INK_VIEW(.clash = true, .tick = tick,
 *                                          .x = INK_ZX_BORDER_X, .y = INK_ZX_BORDER_Y,
 *                                          .border = INK_INDEX(INK_ZX_BLUE)));
 *     ink_zx_capture(screen, canvas, &error); */
#ifndef INKBLIT_ZX_H
#define INKBLIT_ZX_H

#include <inkblit/canvas.h>

INK_BEGIN_DECLS

#define INK_ZX_WIDTH 256
#define INK_ZX_HEIGHT 192

/* The border on each side of a 320x240 window. */
#define INK_ZX_BORDER_X 32
#define INK_ZX_BORDER_Y 24

/* A standard screen is the bitmap, then an attribute for each 8x8 cell. */
#define INK_ZX_BITMAP_BYTES 6144
#define INK_ZX_SCREEN_BYTES 6912

/* Where a pixel's bit and attribute are in a standard screen. Bit 7 is leftmost, and 1 is ink. */
#define INK_ZX_PIXEL_OFFSET(x, y)                                                                  \
    ((0xC0 & (y)) << 5 | (7 & (y)) << 8 | (0x38 & (y)) << 2 | (x) >> 3)
#define INK_ZX_ATTRIBUTE_OFFSET(x, y) (INK_ZX_BITMAP_BYTES + ((y) >> 3) * 32 + ((x) >> 3))

/* Indices into the Spectrum's palette. */
enum {
    INK_ZX_BLACK,
    INK_ZX_BLUE,
    INK_ZX_RED,
    INK_ZX_MAGENTA,
    INK_ZX_GREEN,
    INK_ZX_CYAN,
    INK_ZX_YELLOW,
    INK_ZX_WHITE,
    INK_ZX_BRIGHT /* OR it with a colour */
};

/* What follows the bitmap. With ULAplus, 64 palette bytes follow that. */
typedef enum ink_zx_layout {
    INK_ZX_LAYOUT_STANDARD, /* 768 attributes for 8x8 cells */
    INK_ZX_LAYOUT_BITMAP,   /* nothing: black ink on white paper */
    INK_ZX_LAYOUT_TIMEX,    /* 6144 attributes for 8x1 cells, interleaved like the bitmap */
    INK_ZX_LAYOUT_8X1,      /* the same in line order */
    INK_ZX_LAYOUT_8X2       /* 3072 attributes for 8x2 cells, in line order */
} ink_zx_layout;

/* The kinds of file, which only their extensions tell apart. */
typedef enum ink_zx_format {
    INK_ZX_FORMAT_SCR, /* standard, bitmap or Timex by its size; perhaps behind a +3DOS header */
    INK_ZX_FORMAT_MLT, /* 8x1 */
    INK_ZX_FORMAT_IFL, /* 8x2 */
    INK_ZX_FORMAT_TAP  /* a tape: the screen is its first data block of 6912 bytes */
} ink_zx_format;

/* The bytes of one screen, and of the header or tape that it came in. */
typedef struct ink_zx_screen ink_zx_screen;

/* Give the `bytes` of a file, or nothing for a blank screen of black ink on white paper. */
typedef struct ink_zx_options {
    size_t size;
    const void *bytes; /* copied */
    size_t length;
    ink_zx_format format; /* of `bytes` */
    ink_zx_layout layout; /* of a blank screen */
    const ink_allocator *allocator;
    ink_error *error;
} ink_zx_options;
#define INK_ZX(...) INK_OPTIONS(ink_zx_options, __VA_ARGS__)

INK_API ink_status ink_zx_create(ink_zx_screen **screen, const ink_zx_options *options);
INK_API void ink_zx_destroy(ink_zx_screen *screen);

/* The bitmap and what follows it, with no header. The screen owns them; edit them freely.
 * `length` may be NULL. */
INK_API uint8_t *ink_zx_bytes(const ink_zx_screen *screen, size_t *length);
INK_API ink_zx_layout ink_zx_layout_of(const ink_zx_screen *screen);
INK_API int32_t ink_zx_cell_height(const ink_zx_screen *screen);
INK_API bool ink_zx_has_ulaplus(const ink_zx_screen *screen);

/* Whether any cell has FLASH set. Under ULAplus none does. */
INK_API bool ink_zx_flashes(const ink_zx_screen *screen);

/* Writes a file's bytes to `buffer`, and their number to `length`; a NULL buffer only measures.
 * In the format that the screen was read from, every byte that has not been edited is as it was.
 * Another format is refused if it cannot show the same picture. */
INK_API ink_status ink_zx_encode(const ink_zx_screen *screen, ink_zx_format format, void *buffer,
                                 size_t capacity, size_t *length, ink_error *error);

typedef struct ink_zx_tape_options {
    size_t size;
    const ink_zx_screen *screen; /* the loading screen */
    const char *name;            /* up to 10 characters of ASCII. Default: "screen" */
    const void *code;            /* machine code to follow the screen, copied. Default: none */
    size_t code_length;
    int32_t address;  /* where the code loads. Default: 32768 */
    int32_t entry;    /* where the loader calls it. Default: `address` */
    ink_bool loader;  /* start with a BASIC program, so that LOAD "" shows the screen and then runs
                         the code or waits for a key. The code must then lie above 24199 */
    ink_color border; /* an index, 0 (the default) to 7, for the loader to set */
    const ink_allocator *allocator;
    ink_error *error;
} ink_zx_tape_options;
#define INK_ZX_TAPE(...) INK_OPTIONS(ink_zx_tape_options, __VA_ARGS__)

/* Puts a copy of a screen on a new tape. The result is a screen as if loaded from that tape, so
 * saving it as a .tap writes every block. The caller destroys it. */
INK_API ink_status ink_zx_tape_create(ink_zx_screen **tape, const ink_zx_tape_options *options);

typedef struct ink_zx_palette_options {
    size_t size;
    int32_t level, bright_level; /* of a lit channel. Default: 0xD7 and 0xFF */
    const ink_zx_screen *screen; /* if it has ULAplus, its own 64 entries instead */
    const ink_allocator *allocator;
    ink_error *error;
} ink_zx_palette_options;
#define INK_ZX_PALETTE(...) INK_OPTIONS(ink_zx_palette_options, __VA_ARGS__)

/* The 16 colours: eight normal, then eight bright. The caller destroys the palette. */
INK_API ink_status ink_zx_palette_create(ink_palette **palette,
                                         const ink_zx_palette_options *options);

/* Give `screen` or `bytes`. */
typedef struct ink_zx_view {
    size_t size;
    const ink_zx_screen *screen;
    const uint8_t *bytes;       /* INK_ZX_SCREEN_BYTES of a standard screen */
    const ink_palette *palette; /* the 16 colours for a 32-bit target; ULAplus brings its own.
                                   Default: the target's, else levels 0xD7 and 0xFF */
    uint32_t tick;              /* the frame number: FLASH swaps every 16 */
    ink_color border;           /* an index, 0 (the default) to 7, for all that is left uncovered */
    ink_error *error;
    ink_cpu cpu;      /* caps the instruction set */
    int32_t reserved; /* leave it 0 */
} ink_zx_view;
#define INK_ZX_VIEW(...) INK_OPTIONS(ink_zx_view, __VA_ARGS__)

/* Shows a screen as the hardware does, in the middle of a target of at least 256x192. An indexed
 * target receives colour + 8 * BRIGHT, or the ULAplus entry. Allocates nothing. */
INK_API ink_status ink_zx_render(ink_surface *target, const ink_zx_view *view);

typedef struct ink_zx_canvas_options {
    size_t size;
    const ink_zx_screen *screen; /* what the canvas starts as; its layout gives the cells' size.
                                    Default: all paper, with 8x8 cells */
    ink_palette *palette;        /* shared. Its first 16 entries are the Spectrum's, and any others
                                    serve true colours. Default: made from the levels, or ULAplus */
    int32_t level, bright_level; /* default: 0xD7 and 0xFF */
    ink_color ink, paper;        /* indices: what ink_clear returns to. Default: white on black */
    ink_format format;           /* of the true colours. Default: INK_FORMAT_INDEX8 */
    ink_cpu cpu;                 /* caps the instruction set */
    const ink_allocator *allocator;
    ink_error *error;
} ink_zx_canvas_options;
#define INK_ZX_CANVAS(...) INK_OPTIONS(ink_zx_canvas_options, __VA_ARGS__)

/* A 256x192 canvas that owns its target and its cells, which share BRIGHT and can FLASH. Present
 * it with `clash`, and destroy it with ink_canvas_destroy. */
INK_API ink_status ink_zx_canvas_create(ink_canvas **canvas, const ink_zx_canvas_options *options);

/* Draws a screen at 0, 0 on a canvas of any back end: its true colours and, where the canvas has
 * cells, its bitmap and attributes. Colours are indices, looked up in the target's palette. */
INK_API void ink_draw_zx(ink_canvas *canvas, const ink_zx_screen *screen);

/* Overwrites a screen with the mask and cells of a 256x192 canvas; from OpenGL, read the mask back
 * first. The hardware has no exempt pixels, so each becomes the nearer of its ink and paper. Cells
 * that the screen's layout cannot hold are refused, and the screen stays as it was. */
INK_API ink_status ink_zx_capture(ink_zx_screen *screen, const ink_canvas *canvas,
                                  ink_error *error);

/* A sheet of sprites, glyphs or UDGs in the Spectrum's terms: each pixel is ink, paper or clear. */
typedef struct ink_zx_sprites ink_zx_sprites;

/* Each 8x8 cell of a frame may have two colours, besides what is less than half opaque. */
typedef struct ink_zx_sprites_options {
    size_t size;
    const ink_surface *sheet; /* in any format; copied. Frames are numbered from 0, row by row */
    int32_t width, height;    /* of a frame. Default: the sheet's */
    ink_color key;            /* this colour is clear too */
    ink_color paper; /* the colour that is paper wherever it occurs. In a cell without it, a lone
                        colour is ink, and so is the lighter of two. Default: the commonest where
                        nothing is clear; else black among other colours, or the darker of the only
                        two where they share a cell */
    const ink_palette *palette; /* the 16 colours as the sheet has them. Default: the library's */
    const ink_allocator *allocator;
    ink_error *error;
    ink_bool outline; /* hide the scenery for one more pixel all round, inside the frame */
    int32_t reserved; /* leave it 0 */
} ink_zx_sprites_options;
#define INK_ZX_SPRITES(...) INK_OPTIONS(ink_zx_sprites_options, __VA_ARGS__)

INK_API ink_status ink_zx_sprites_create(ink_zx_sprites **sprites,
                                         const ink_zx_sprites_options *options);
INK_API void ink_zx_sprites_destroy(ink_zx_sprites *sprites);
INK_API size_t ink_zx_sprites_count(const ink_zx_sprites *sprites);

/* Draws a frame with its own attributes, in any of the eight INK_FLIP_ orientations. Each cell of
 * the canvas takes the commonest ink and the commonest paper of the pixels that land in it, and
 * keeps the scenery's where there are none. Colours are the nearest of the Spectrum's, as indices
 * into the target's palette. */
INK_API void ink_draw_zx_sprite(ink_canvas *canvas, const ink_zx_sprites *sprites, size_t frame,
                                int32_t x, int32_t y, uint32_t flip);

typedef enum ink_zx_part {
    INK_ZX_PART_BITS,      /* 1 for ink, with the leftmost pixel in the top bit */
    INK_ZX_PART_MASK,      /* 1 where the scenery shows: AND it with the screen, then OR the bits */
    INK_ZX_PART_MASKED,    /* both: each byte of the mask, then its byte of the bits */
    INK_ZX_PART_ATTRIBUTES /* one for each cell, unshifted. Refused unless they are exact */
} ink_zx_part;

/* Of the bytes within a frame. */
typedef enum ink_zx_order {
    INK_ZX_ORDER_ROWS,    /* line by line */
    INK_ZX_ORDER_COLUMNS, /* down each column of eight pixels */
    INK_ZX_ORDER_CELLS    /* eight lines of one cell, then the cell to its right: as UDGs */
} ink_zx_order;

typedef struct ink_zx_packing {
    size_t size;
    ink_error *error;
    ink_zx_part part;
    ink_zx_order order;
    int32_t shifts;       /* 1 (the default), 2, 4 or 8 copies of each frame, each 8 / shifts pixels
                             further right, and all as many bytes wide as the last needs */
    ink_bool invert_mask; /* 1 where the sprite is */
} ink_zx_packing;
#define INK_ZX_PACKING(...) INK_OPTIONS(ink_zx_packing, __VA_ARGS__)

/* Writes one part of every frame to `buffer`, and the number of bytes to `length`; a NULL buffer
 * only measures. Frames of 8x8 give a font or UDGs as the ROM has them. */
INK_API ink_status ink_zx_sprites_encode(const ink_zx_sprites *sprites, void *buffer,
                                         size_t capacity, size_t *length,
                                         const ink_zx_packing *packing);

INK_END_DECLS

#endif
