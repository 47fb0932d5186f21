/* The outline of a GIF file: where each image is, and how it is to be shown. */
#ifndef INKI_IO_GIF_H
#define INKI_IO_GIF_H

#include "io/input.h"

#include <gif_lib.h>

/* Browsers show a frame that claims less than this for a tenth of a second. */
enum { GIF_SHORTEST_DELAY = 2 };

typedef struct inki_gif_image {
    size_t at; /* of its descriptor */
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

#endif
