/* Writing Aseprite files for the tests, a chunk at a time. The file is whole after every call. */
#ifndef TESTS_ASEPRITE_SPRITES_H
#define TESTS_ASEPRITE_SPRITES_H

#include "loading.h"

typedef struct writer {
    uint8_t data[32768];
    size_t length;
    size_t frame, chunk; /* where the open ones start */
    size_t pixel_bytes;
} writer;

typedef struct header {
    uint32_t width, height, bits; /* default: 1, 1 and 32 */
    uint32_t transparent;
    bool groups_blend;
} header;

enum { IMAGE, GROUP, TILEMAP };
enum { HIDDEN = 1, BACKGROUND = 8, REFERENCE = 64 };

typedef struct layer {
    const char *name;
    uint32_t type, flags, level, mode;
    uint32_t fade; /* 255 less the opacity */
} layer;

typedef struct cel {
    uint32_t layer, fade;
    int32_t x, y, z;
    uint32_t width, height; /* default: 1 */
    const void *pixels;     /* or */
    const uint8_t *tiles;   /* a byte each, with flips x, y and diagonal in the top bits; or */
    uint32_t link;
    bool raw;
} cel;

/* Starts the file and its first frame, of 100 ms. */
void start_sprite(writer *file, header facts);
void start_frame(writer *file, uint32_t milliseconds);
void start_chunk(writer *file, uint32_t type);

/* Appends a little-endian number, whose bytes past the fourth are zero. */
void put(writer *file, uint32_t value, size_t bytes);
void put_text(writer *file, const char *text);

void add_layer(writer *file, layer facts);
void add_cel(writer *file, cel facts);
void add_palette(writer *file, const ink_rgba *colors, uint32_t first, uint32_t count);
void add_tileset(writer *file, uint32_t side, uint32_t count, const void *pixels);

/* Loads the file, after keeping it as a seed and failing each allocation and cutting each
 * length. */
ink_aseprite *load_tortured(const writer *file);
ink_status load_as_sprite(const char *path, const ink_load_options *options);

void assert_pixel(const ink_surface *picture, int32_t x, int32_t y, uint32_t rrggbbaa);

#endif
