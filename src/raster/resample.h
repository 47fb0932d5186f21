/* Presenting at any size: which of the canvas's pixels a window's pixel shows, along one axis. */
#ifndef INKI_RESAMPLE_H
#define INKI_RESAMPLE_H

#include "raster/placement.h"

/* The result is mix(first, second, weight). */
typedef struct inki_taps {
    int32_t first, second;
    uint8_t weight;
} inki_taps;

/* Each texel counts by how much of the pixel it covers, so that all of them look equally wide and
 * none shimmers as it scrolls. A picture that shrinks goes by nearest neighbour. */
static inline inki_taps inki_taps_at(int64_t at, int32_t pixels, int32_t texels)
{
    int32_t first =
        pixels < texels ? inki_sample(at, pixels, texels) : (int32_t)(at * texels / pixels);
    int64_t beyond = pixels < texels ? 0 : (at + 1) * texels - (first + 1) * (int64_t)pixels;
    return beyond > 0
               ? (inki_taps){first, first + 1, (uint8_t)((beyond * 255 + texels / 2) / texels)}
               : (inki_taps){first, first, 0};
}

/* How far a row of the window is mixed to black: `amount`, times its share of lines' lower
 * halves. */
static inline uint8_t inki_scanline_shade(int64_t at, int32_t pixels, int32_t texels,
                                          int32_t amount)
{
    int64_t line = 2 * (int64_t)pixels;
    int64_t row = 2 * (int64_t)texels;
    int64_t dark[2];
    for (int edge = 0; edge < 2; edge++) {
        int64_t place = (at + edge) * row;
        dark[edge] = place / line * pixels + INKI_MAX(place % line - pixels, 0);
    }
    return (uint8_t)((amount * (dark[1] - dark[0]) + texels) / row);
}

#endif
