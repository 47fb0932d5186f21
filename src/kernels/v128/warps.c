/* 128-bit kernels for warps. */
#include "kernels/fetch.h"
#include "kernels/v128/v128.h"

#if defined(INKI_V128)

/* `shown`, less the lanes that hold the key. */
INKI_V128_STEP inki_v128 unkeyed(const inki_warp_run *run, inki_v128 texels, inki_v128 shown)
{
    return v_and_not(shown, v_and(v_equal8(texels, v_all8(run->key)),
                                  v_all8(run->key == INKI_NO_KEY ? 0 : 255)));
}

/* How far each pixel of a block is from its first, in one coordinate. */
INKI_V128_STEP inki_v128x4 block_offsets(const inki_grid_axis *axis, int width)
{
    inki_v128x4 offsets;
    for (int n = 0; n < 4; n++) {
        offsets.part[n] =
            v_add32(v_mul32(v_of_words(0, 1, 2, 3), v_all32(axis->across)),
                    v_all32(4 * n % width * axis->across + 4 * n / width * axis->down));
    }
    return offsets;
}

/* The whole parts of a block's places, as bytes. */
INKI_V128_STEP inki_v128 block_places(inki_v128x4 offsets, int64_t first)
{
    for (int n = 0; n < 4; n++) {
        offsets.part[n] = v_right32(v_add32(offsets.part[n], v_all32(first)), INKI_PLACE_BITS);
    }
    return v_bytes_of_words(offsets);
}

INKI_V128_STEP inki_v128 lanes_below(inki_v128 bytes, int32_t limit)
{
    return v_equal8(v_min8(bytes, v_all8(limit - 1)), bytes);
}

/* Sixteen columns of an upright picture, whose every line takes the same shuffle of one row. */
INKI_V128_STEP void stretch_column(const inki_warp_run *run, ptrdiff_t x, int size,
                                   inki_window_axis window)
{
    int64_t place = run->u.place + x * run->u.across;
    if (!inki_window_shows(place, window, run->u.side)) {
        return;
    }
    int64_t left = inki_window_start(place, window, run->u.side, 16);
    place -= left << INKI_PLACE_BITS;
    inki_v128 order = block_places(block_offsets(&run->u, 16), place);
    inki_v128 inside = lanes_below(order, INKI_MIN(run->u.side, 16));
    for (ptrdiff_t y = 0; y < run->height; y++) {
        int64_t v = (run->v.place + y * run->v.down) >> INKI_PLACE_BITS;
        if ((uint64_t)v < (uint64_t)run->v.side) {
            uint8_t *dst = run->dst + y * run->dst_stride + x;
            inki_v128 texels = v_shuffle(v_load(run->src + v * run->src_stride + left), order);
            v_store_piece(dst,
                          v_select(unkeyed(run, texels, inside), v_add8(texels, v_all8(run->bank)),
                                   v_load_piece(dst, size)),
                          size);
        }
    }
}

/* A band at a time, which stays in the cache. The last column overlaps the one before it. */
INKI_V128_STEP void stretch_bands(inki_warp_run run, int size)
{
    enum { BAND = 32 };
    inki_window_axis window = inki_window_of(&run.u, size, 1);
    for (int32_t left = run.height; left > 0; left -= BAND) {
        run.height = INKI_MIN(left, BAND);
        for (ptrdiff_t x = 0; x < run.width; x += size) {
            stretch_column(&run, INKI_MIN(x, run.width - size), size, window);
        }
        run.dst += left > BAND ? BAND * run.dst_stride : 0;
        run.v.place += BAND * run.v.down;
    }
}

/* Blocks of 8x2. Each row of the window is shuffled by u, and kept where v names it. */
INKI_V128_STEP void turn_by_blocks(inki_warp_run run, inki_window_axis columns,
                                   inki_window_axis rows)
{
    inki_v128x4 u_offsets = block_offsets(&run.u, 8);
    inki_v128x4 v_offsets = block_offsets(&run.v, 8);
    int32_t count = INKI_MIN(rows.texels, run.v.side);
    for (ptrdiff_t next_x = 0; next_x < run.width; next_x += 8) {
        for (ptrdiff_t next_y = 0; next_y < run.height; next_y += 2) {
            ptrdiff_t x = INKI_MIN(next_x, run.width - 8);
            ptrdiff_t y = INKI_MIN(next_y, run.height - 2);
            inki_block block;
            if (!inki_find_block(&block, &run, x, y, columns, rows, count)) {
                continue;
            }
            inki_v128 u = block_places(u_offsets, block.u);
            inki_v128 v = block_places(v_offsets, block.v);
            inki_v128 shown =
                v_and(lanes_below(u, INKI_MIN(run.u.side, 16)), lanes_below(v, count));
            inki_v128 texels = v_all8(0);
            for (ptrdiff_t n = 0; n < count; n++, v = v_sub8(v, v_all8(1))) {
                texels = v_or(texels, v_and(v_shuffle(v_load(block.src + n * run.src_stride), u),
                                            v_equal8(v, v_all8(0))));
            }
            uint8_t *dst = run.dst + y * run.dst_stride + x;
            inki_v128 pixels =
                v_select(unkeyed(&run, texels, shown), v_add8(texels, v_all8(run.bank)),
                         v_zip_low64(v_load_half(dst), v_load_half(dst + run.dst_stride)));
            v_store_piece(dst, pixels, 8);
            v_store_piece(dst + run.dst_stride, v_zip_high64(pixels, pixels), 8);
        }
    }
}

/* Says false unless windows will do. Sixteen bytes of each of the frame's rows can be read. */
INKI_V128 INKI_APART static bool warp_by_windows(const inki_warp_run *run)
{
    for (int size = 16; inki_is_upright(run) && size >= 4; size /= 2) {
        if (run->width >= size && inki_window_of(&run->u, size, 1).texels <= 16) {
            size == 16 ? stretch_bands(*run, 16)
                       : (size == 8 ? stretch_bands(*run, 8) : stretch_bands(*run, 4));
            return true;
        }
    }
    inki_window_axis columns = inki_window_of(&run->u, 8, 2);
    inki_window_axis rows = inki_window_of(&run->v, 8, 2);
    if (run->width < 8 || run->height < 2 || columns.texels > 16 || rows.texels > 16) {
        return false;
    }
    turn_by_blocks(*run, columns, rows);
    return true;
}

/* A row of `size` to twice as many texels, as two pieces that overlap. */
INKI_V128_STEP inki_v128 load_short_row(const uint8_t *row, int32_t width, int size)
{
    inki_v128 order = v_sub8(v_count(), v_all8(width - size));
    return v_or(v_load_piece(row, size), v_shuffle(v_load_piece(row + width - size, size), order));
}

/* A narrow frame is first copied to rows of 16. */
INKI_V128 static bool warp_narrow_frame(inki_warp_run run)
{
    enum { MOST_ROWS = 64 };
    uint8_t rows[MOST_ROWS][16];
    if (run.v.side > MOST_ROWS) {
        return false;
    }
    int32_t width = run.u.side;
    for (ptrdiff_t y = 0; y < run.v.side; y++) {
        const uint8_t *row = run.src + y * run.src_stride;
        if (width >= 4) {
            v_store(rows[y],
                    width >= 8 ? load_short_row(row, width, 8) : load_short_row(row, width, 4));
        } else {
            v_store(rows[y], v_all32(row[0] | row[width / 2] << 8 | row[width - 1] << 16));
        }
    }
    run.src = rows[0];
    run.src_stride = 16;
    return warp_by_windows(&run);
}

bool inki_warp_v128(const inki_warp_run *run)
{
    return (run->u.side >= 16 ? warp_by_windows(run) : warp_narrow_frame(*run)) ||
           inki_warp_portable(run);
}

INKI_V128 static bool fetch_v128(const inki_fetch_run *run)
{
    return inki_fetch_grid(run, inki_fetch_places);
}

void inki_v128_warps(inki_kernels *kernels)
{
    kernels->warp = inki_warp_v128;
    kernels->fetch = fetch_v128;
}

#endif
