/* Turned and scaled pictures, by the warp kernels. False means that they do not serve, and that
 * nothing was done. */
#ifndef INKI_WARP_COPY_H
#define INKI_WARP_COPY_H

#include "backends/cpu/general.h"

/* Draws a warp of a frame that is only a copy. */
bool inki_copy_warp(const inki_blitter *blitter, const inki_texture *texture,
                    const inki_warp *warp);

/* Fills a chunk from a warp, for any source and paint. Mosaic is left to the caller. */
void inki_fetch_warp(const inki_blitter *blitter, const inki_texture *texture,
                     const inki_warp *warp, inki_chunk *chunk);

/* Up to this many pixels, across as many, a warp can follow the rule of placing exactly. Each
 * rounds up by less than 2^-24 of a texel, and no centre is nearer than 2^-12 to the next texel. */
enum { INKI_LONGEST_STRETCH = 2048 };

/* The place under pixel `at` of those that `texels` are stretched over, and the step to the
 * next. */
typedef struct inki_stretch {
    int64_t place, step;
} inki_stretch;

static inline inki_stretch inki_stretch_of(int64_t at, int32_t pixels, int32_t texels,
                                           bool mirrored)
{
    int64_t step = (texels * INKI_WARP_ONE + pixels - 1) / pixels;
    int64_t place = at * step + (step + 1) / 2;
    return mirrored ? (inki_stretch){texels * INKI_WARP_ONE - 1 - place, -step}
                    : (inki_stretch){place, step};
}

/* Draws a placement, which may be scaled and flipped, with any paint. */
bool inki_draw_stretched(const inki_blitter *blitter, const inki_placement *place, uint8_t bank);

/* enlarged_map.c: draws an enlarged map that is only a copy. */
bool inki_copy_enlarged_map(const inki_blitter *blitter, const ink_tilemap *map, ink_point origin,
                            int16_t key);

#endif
