/* Portable kernels for warps, a pixel at a time. */
#include "kernels/warps.h"

INKI_INLINE void put_texel(const inki_warp_run *run, uint8_t *dst, uint8_t texel, uint8_t bank)
{
    int dropped = -(texel == run->key);
    *dst = (uint8_t)((*dst & dropped) | ((texel + bank) & ~dropped));
}

/* A transposed tile is stored as one, so only the mirrors are left to do. */
INKI_INLINE void put_map_texel(const inki_warp_run *run, ptrdiff_t at, size_t u, size_t v)
{
    unsigned bits = run->tile_bits;
    size_t last = ((size_t)1 << bits) - 1;
    ink_map_cell cell = run->cells[(v >> bits) * ((size_t)run->u.side >> bits) + (u >> bits)];
    if (cell.tile < run->tile_count) {
        size_t tile = cell.tile + cell.flip / INK_FLIP_DIAGONAL * run->tile_count;
        size_t column = (u ^ (0 - (size_t)(cell.flip & INK_FLIP_X))) & last;
        size_t line = (v ^ (0 - (size_t)(cell.flip / INK_FLIP_Y & 1))) & last;
        uint8_t texel = run->src[(tile << bits | line) << bits | column];
        if (run->cover) {
            run->dst[at] = texel;
            run->banks[at] = cell.bank;
            run->cover[at] = 255;
        } else {
            put_texel(run, run->dst + at, texel, (uint8_t)(cell.bank + run->bank));
        }
    }
}

INKI_INLINE void warp_pixels(inki_warp_run run, bool of_map)
{
    for (ptrdiff_t y = 0; y < run.height; y++) {
        inki_stepper across = inki_start_line(&run.u, y);
        inki_stepper down = inki_start_line(&run.v, y);
        uint8_t *dst = run.dst + y * run.dst_stride;
        if (run.cover) {
            memset(dst, 0, (size_t)run.width);
            memset(run.banks + y * run.dst_stride, 0, (size_t)run.width);
            memset(run.cover + y * run.dst_stride, 0, (size_t)run.width);
        }
        for (ptrdiff_t x = 0; x < run.width; x++) {
            uint64_t u = (uint64_t)inki_next_place(&across) >> INKI_PLACE_BITS;
            uint64_t v = (uint64_t)inki_next_place(&down) >> INKI_PLACE_BITS;
            if (u >= (uint64_t)run.u.side || v >= (uint64_t)run.v.side) {
                continue;
            }
            of_map ? put_map_texel(&run, y * run.dst_stride + x, (size_t)u, (size_t)v)
                   : put_texel(&run, dst + x, run.src[(ptrdiff_t)v * run.src_stride + (ptrdiff_t)u],
                               run.bank);
        }
    }
}

void inki_warp_portable(const inki_warp_run *run)
{
    warp_pixels(*run, false);
}

void inki_warp_map_portable(const inki_warp_run *run)
{
    warp_pixels(*run, true);
}

void inki_portable_warps(inki_kernels *kernels)
{
    kernels->warp = inki_warp_portable;
    kernels->warp_map = inki_warp_map_portable;
}
