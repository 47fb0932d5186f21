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

/* Draws a placement, which may be scaled and flipped, with any paint. */
bool inki_draw_stretched(const inki_blitter *blitter, const inki_placement *place, uint8_t bank);

/* Draws an enlarged map that is only a copy. */
bool inki_copy_enlarged_map(const inki_blitter *blitter, const ink_tilemap *map, ink_point origin,
                            int16_t key);

#endif
