/* The parts of a GIF file: where each image is, how it is to be shown, and its pixels. */
#ifndef INKI_IO_GIF_H
#define INKI_IO_GIF_H

#include "io/bytes.h"

#include <gif_lib.h>

/* Browsers show a frame that claims less than this for a tenth of a second. */
enum { GIF_SHORTEST_DELAY = 2 };

typedef struct inki_gif_image {
    inki_reader pixels; /* from their compressed start */
    bool interlaced;
    ink_rect area;
    const uint8_t *table; /* RGB triples: its own, or the global ones */
    size_t color_count;
    GraphicsControlBlock control;
} inki_gif_image;

typedef struct inki_gif_outline {
    int32_t width, height;
    size_t plays;
    inki_gif_image *images;
    size_t count;
    bool unfinished; /* the file has no trailer */
} inki_gif_outline;

/* Walks the file without decoding it, so that its claims can be checked first. The caller
 * releases `images`, even after a failure. */
ink_status inki_gif_survey(inki_gif_outline *outline, const inki_input *input);

enum { GIF_CODES = 4096 };

/* A code stands for a literal, or for the string of an earlier code and one more pixel. */
typedef struct inki_lzw {
    inki_reader data;
    uint32_t block_left, bits, bit_count;
    uint32_t literal_bits, width; /* of a code */
    uint32_t next, last;          /* the code to learn next, and the one read last */
    uint32_t waiting;             /* pixels on the stack */
    uint16_t prefix[GIF_CODES];
    uint8_t suffix[GIF_CODES], stack[GIF_CODES];
    uint8_t first_pixel; /* of the last string */
} inki_lzw;

/* Each is false where the data is damaged or ends too soon. */
bool inki_lzw_start(inki_lzw *lzw, inki_reader data);
bool inki_lzw_read(inki_lzw *lzw, uint8_t *pixels, size_t count);

#endif
