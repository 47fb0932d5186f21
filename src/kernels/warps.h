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

/* Each pixel takes the texel under it, plus the bank. It is left alone where there is no texel, or
 * where that is the key. */
struct inki_warp_run {
    uint8_t *dst;
    const uint8_t *src; /* the top left texel; for a map, that of its first tile */
    ptrdiff_t dst_stride, src_stride;
    int32_t width, height;
    inki_grid_axis u, v;
    int16_t key;
    uint8_t bank;

    /* For a map. Its tiles are 2^tile_bits texels a side, up to 64, and are laid out as in
     * inki_tile_run. */
    uint8_t tile_bits;
    uint32_t tile_count;
    const ink_map_cell *cells;

    /* With these planes, of the target's stride, texels are only fetched: nothing is dropped or
     * added. Each pixel's bank goes to one, and 255 to the other if it has a texel. Where it has
     * none, all three get 0. */
    uint8_t *banks, *cover;
    uint8_t bytes; /* of a texel: 1, or with `cover` 2 or 4. The target's stride counts pixels */
};

typedef void inki_warp_kernel(const inki_warp_run *run);
inki_warp_kernel inki_warp_portable, inki_warp_map_portable;

INKI_INLINE int64_t inki_place_at(const inki_grid_axis *axis, ptrdiff_t x, ptrdiff_t y)
{
    return axis->place + x * axis->across + y * axis->down;
}

/* Whether each line shows one row, and all take the same columns from theirs. */
INKI_INLINE bool inki_is_upright(const inki_warp_run *run)
{
    return !run->u.down && !run->v.across && !run->v.wraps;
}

/* A place or a step, brought inside the side if that wraps. */
INKI_INLINE int64_t inki_wrap_place(const inki_grid_axis *axis, int64_t place)
{
    int64_t side = (int64_t)axis->side << INKI_PLACE_BITS;
    return !axis->wraps || (uint64_t)place < (uint64_t)side ? place : inki_floor_mod(place, side);
}

/* A coordinate on its way along a line. */
typedef struct inki_stepper {
    int64_t place, step;
    int64_t period; /* 0 unless it wraps */
} inki_stepper;

INKI_INLINE inki_stepper inki_stepper_of(const inki_grid_axis *axis, ptrdiff_t y)
{
    return (inki_stepper){inki_wrap_place(axis, axis->place + y * axis->down),
                          inki_wrap_place(axis, axis->across),
                          axis->wraps ? (int64_t)axis->side << INKI_PLACE_BITS : 0};
}

INKI_INLINE int64_t inki_add_places(int64_t place, int64_t step, int64_t period)
{
    return place + step - (place + step >= period ? period : 0);
}

/* Returns the place, and moves on a pixel. */
INKI_INLINE int64_t inki_next_place(inki_stepper *stepper)
{
    int64_t place = stepper->place;
    stepper->place = inki_add_places(place, stepper->step, stepper->period);
    return place;
}

/* The same coordinate for up to eight pixels at once, with whole parts and fractions apart. */
typedef struct inki_lanes {
    int32_t whole[8], fraction[8];
    int32_t whole_step, fraction_step, period;
} inki_lanes;

INKI_INLINE void inki_start_lanes(inki_lanes *lanes, const inki_grid_axis *axis, ptrdiff_t y,
                                  int count)
{
    inki_stepper stepper = inki_stepper_of(axis, y);
    for (int n = 0; n < count; n++) {
        int64_t place = inki_next_place(&stepper);
        lanes->whole[n] = (int32_t)(place >> INKI_PLACE_BITS);
        lanes->fraction[n] = (int32_t)(place & INKI_FRACTION);
    }
    for (; count > 1; count /= 2) {
        stepper.step = inki_add_places(stepper.step, stepper.step, stepper.period);
    }
    lanes->whole_step = (int32_t)(stepper.step >> INKI_PLACE_BITS);
    lanes->fraction_step = (int32_t)(stepper.step & INKI_FRACTION);
    lanes->period = axis->wraps ? axis->side : 0;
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
