/* Copying indices along a grid of any size and slant. */
#ifndef INKI_KERNEL_WARPS_H
#define INKI_KERNEL_WARPS_H

#include "base/integers.h"
#include "kernels/kernels.h"

/* Places in a texture have this many bits after the point, so a byte of the whole part fits above
 * them in a word. */
enum { INKI_PLACE_BITS = 24, INKI_FRACTION = (1 << INKI_PLACE_BITS) - 1 };

/* One coordinate of the texture. A place's whole part fits in 32 bits. */
typedef struct inki_grid_axis {
    int64_t place;        /* under the top left pixel */
    int64_t across, down; /* the steps to the next pixel and the next line */
    int32_t side;         /* in texels, up to 2^30 */
    bool wraps;
} inki_grid_axis;

/* Each pixel takes the index under it, plus the bank. It is left alone where there is no texel, or
 * where that is the key. */
struct inki_warp_run {
    uint8_t *dst;
    const uint8_t *src; /* the top left texel */
    ptrdiff_t dst_stride, src_stride;
    int32_t width, height;
    inki_grid_axis u, v;
    int16_t key;
    uint8_t bank;
};

bool inki_warp_portable(const inki_warp_run *run);

INKI_INLINE int64_t inki_place_at(const inki_grid_axis *axis, ptrdiff_t x, ptrdiff_t y)
{
    return axis->place + x * axis->across + y * axis->down;
}

/* Whether each line shows one row, and all take the same columns from theirs. */
INKI_INLINE bool inki_is_upright(const inki_warp_run *run)
{
    return !run->u.down && !run->v.across && !run->u.wraps && !run->v.wraps;
}

/* A place or a step, brought inside the side if that wraps. */
INKI_INLINE int64_t inki_wrap_place(const inki_grid_axis *axis, int64_t place)
{
    int64_t side = (int64_t)axis->side << INKI_PLACE_BITS;
    bool is_inside = !axis->wraps || (uint64_t)place < (uint64_t)side;
    return is_inside || side < 1 ? place : inki_floor_mod(place, side);
}

/* A coordinate on its way along a line, or down the lines. */
typedef struct inki_stepper {
    int64_t place, step;
    int64_t period; /* 0 unless it wraps */
} inki_stepper;

INKI_INLINE inki_stepper inki_stepper_of(const inki_grid_axis *axis, int64_t place, int64_t step)
{
    return (inki_stepper){inki_wrap_place(axis, place), inki_wrap_place(axis, step),
                          axis->wraps ? (int64_t)axis->side << INKI_PLACE_BITS : 0};
}

/* Returns the place, and takes a step. */
INKI_INLINE int64_t inki_next_place(inki_stepper *stepper)
{
    int64_t place = stepper->place;
    int64_t next = place + stepper->step;
    stepper->place = next - (next >= stepper->period ? stepper->period : 0);
    return place;
}

/* Unless a picture is shrunk, a small block of pixels shows only a small window of its texels.
 * That is read by whole rows of 16, and shuffled. This is one coordinate of such blocks. */
typedef struct inki_window_axis {
    int64_t least;  /* from the place of a block's first pixel to the least of any */
    int64_t reach;  /* from that to the greatest */
    int32_t texels; /* the most that a block can reach, if that is up to 16 */
} inki_window_axis;

INKI_INLINE inki_window_axis inki_window_of(const inki_grid_axis *axis, int width, int height)
{
    int64_t across = axis->across * (width - 1);
    int64_t down = axis->down * (height - 1);
    int64_t least = INKI_MIN(across, 0) + INKI_MIN(down, 0);
    int64_t reach = across + down - 2 * least;
    return (inki_window_axis){
        least, reach,
        axis->wraps ? 17 : (int32_t)INKI_MIN(((reach + INKI_FRACTION) >> INKI_PLACE_BITS) + 1, 17)};
}

/* The first of `count` texels that lie inside the side, and take in all that the block at `place`
 * shows. */
INKI_INLINE int64_t inki_window_start(int64_t place, inki_window_axis window, int32_t side,
                                      int32_t count)
{
    return INKI_MAX(INKI_MIN((place + window.least) >> INKI_PLACE_BITS, side - count), 0);
}

/* Whether the block at `place` meets the side. If so, its places from a window's start fit in a
 * word. */
INKI_INLINE bool inki_window_shows(int64_t place, inki_window_axis window, int32_t side)
{
    return (uint64_t)(place + window.least + window.reach) <
           (uint64_t)(((int64_t)side << INKI_PLACE_BITS) + window.reach);
}

/* A block's window, and its first pixel's place there. */
typedef struct inki_block {
    const uint8_t *src;
    int64_t u, v;
} inki_block;

/* Finds a window of `count` rows, or says false for a block that shows nothing. */
INKI_INLINE bool inki_find_block(inki_block *block, const inki_warp_run *run, ptrdiff_t x,
                                 ptrdiff_t y, inki_window_axis columns, inki_window_axis rows,
                                 int32_t count)
{
    int64_t u = inki_place_at(&run->u, x, y);
    int64_t v = inki_place_at(&run->v, x, y);
    if (!inki_window_shows(u, columns, run->u.side) || !inki_window_shows(v, rows, run->v.side)) {
        return false;
    }
    int64_t left = run->u.side > 16 ? inki_window_start(u, columns, run->u.side, 16) : 0;
    int64_t top = inki_window_start(v, rows, run->v.side, count);
    *block = (inki_block){run->src + top * run->src_stride + left, u - (left << INKI_PLACE_BITS),
                          v - (top << INKI_PLACE_BITS)};
    return true;
}

#endif
