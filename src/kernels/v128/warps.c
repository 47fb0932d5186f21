/* 128-bit kernels for warps. */
#include "kernels/v128/warps.h"

#if defined(INKI_V128)

/* One coordinate of four pixels. */
typedef struct four_places {
    inki_v128 whole, fraction;
    int32_t whole_step, fraction_step, period, side;
} four_places;

INKI_V128_STEP four_places start_four(const inki_grid_axis *axis, ptrdiff_t y)
{
    inki_lanes lanes;
    inki_start_lanes(&lanes, axis, y, 4);
    return (four_places){v_load(lanes.whole), v_load(lanes.fraction), lanes.whole_step,
                         lanes.fraction_step, lanes.period,           axis->side};
}

/* Returns the whole parts, takes those that are outside from a mask, and moves on four pixels. */
INKI_V128_STEP inki_v128 next_four(four_places *places, inki_v128 *inside)
{
    inki_v128 whole = places->whole;
    inki_v128 last = v_all32(places->side - 1);
    *inside = v_and_not(*inside, v_or(v_sign32(whole), v_greater32(whole, last)));
    inki_v128 sum = v_add32(places->fraction, v_all32(places->fraction_step));
    inki_v128 next =
        v_add32(v_add32(whole, v_all32(places->whole_step)), v_right32(sum, INKI_PLACE_BITS));
    places->whole = v_add32(next, v_and(v_greater32(next, last), v_all32(-places->period)));
    places->fraction = v_and(sum, v_all32(INKI_FRACTION));
    return whole;
}

/* The offsets of four texels of a map among its tiles. `tags` gets their banks, and above those a
 * byte that is 255 where there is a texel. */
INKI_V128_STEP inki_v128 find_in_map(const inki_warp_run *run, inki_v128 u, inki_v128 v,
                                     inki_v128 inside, int bits, inki_v128 *tags)
{
    uint32_t at[4];
    v_store(at, v_and(v_add32(v_mul32(v_right32(v, bits), v_all32(run->u.side >> bits)),
                              v_right32(u, bits)),
                      inside));
    INKI_KEEP_IN_MEMORY(at);
    inki_v128 cells =
        v_of_words(inki_load_word(run->cells + at[0]), inki_load_word(run->cells + at[1]),
                   inki_load_word(run->cells + at[2]), inki_load_word(run->cells + at[3]));
    inki_v128 tiles = v_and(cells, v_all32(0xFFFF));
    inki_v128 filled = v_and(v_greater32(v_all32(run->tile_count), tiles), inside);
    /* Each flip's bit is shifted to the top, to make a mask of it. */
    inki_v128 last = v_all32((1 << bits) - 1);
    inki_v128 columns = v_and(v_xor(u, v_sign32(v_left32(cells, 7))), last);
    inki_v128 lines = v_and(v_xor(v, v_sign32(v_left32(cells, 6))), last);
    inki_v128 within = v_select(v_sign32(v_left32(cells, 5)), v_or(v_left32(columns, bits), lines),
                                v_or(v_left32(lines, bits), columns));
    *tags = v_and(v_or(v_right32(v_left32(cells, 8), 24), v_all32(0xFF00)), filled);
    return v_and(v_or(v_left32(tiles, 2 * bits), within), filled);
}

/* Fetches up to sixteen texels of 2 or 4 bytes. Those with no tag are cleared. */
INKI_V128_STEP void fetch_wide_texels(uint8_t *dst, const uint8_t *src, const int32_t offsets[16],
                                      const inki_v128 tags[4], ptrdiff_t count, ptrdiff_t bytes)
{
    uint8_t spare[64];
    uint8_t *texels = count >= 16 ? dst : spare;
    for (ptrdiff_t n = 0; n < 4; n++) {
        uint32_t four[4] = {0};
        for (ptrdiff_t lane = 0; lane < 4; lane++) {
            memcpy(&four[lane], src + offsets[4 * n + lane], (size_t)bytes);
        }
        inki_v128 words =
            v_and(v_of_words(four[0], four[1], four[2], four[3]), v_greater32(tags[n], v_all8(0)));
        v_store_piece(texels + 4 * n * bytes, bytes == 4 ? words : v_narrow32(words, words),
                      4 * (int)bytes);
    }
    if (count < 16) {
        memcpy(dst, spare, (size_t)(count * bytes));
    }
}

/* Addresses are worked out in vectors, and the texels are then read with scalar loads. */
INKI_V128_STEP void gather_line(const inki_warp_run *run, ptrdiff_t y, bool of_map, int bytes)
{
    four_places across = start_four(&run->u, y);
    four_places down = start_four(&run->v, y);
    for (ptrdiff_t x = 0; x < run->width; x += 16) {
        int32_t offsets[16];
        inki_v128 tags[4];
        for (ptrdiff_t n = 0; n < 4; n++) {
            inki_v128 inside = v_all8(255);
            inki_v128 u = next_four(&across, &inside);
            inki_v128 v = next_four(&down, &inside);
            tags[n] = v_and(inside, v_all32(0xFF00));
            v_store(
                offsets + 4 * n,
                of_map
                    ? v_left32(find_in_map(run, u, v, inside, run->tile_bits, &tags[n]), bytes / 2)
                    : v_and(v_add32(v_mul32(v, v_all32(run->src_stride)), v_left32(u, bytes / 2)),
                            inside));
        }
        INKI_KEEP_IN_MEMORY(offsets);
        inki_v128 low = v_narrow32(tags[0], tags[1]);
        inki_v128 high = v_narrow32(tags[2], tags[3]);
        inki_v128 banks = v_narrow16(v_and(low, v_all16(255)), v_and(high, v_all16(255)));
        inki_v128 shown = v_narrow16(v_right16(low, 8), v_right16(high, 8));
        ptrdiff_t at = y * run->dst_stride + x;
        if (bytes == 1) {
            inki_put_gathered(run, at, inki_gather_sixteen(run->src, offsets), banks, shown,
                              run->width - x);
        } else {
            fetch_wide_texels(run->dst + at * bytes, run->src, offsets, tags, run->width - x,
                              bytes);
            inki_store_first(run->banks + at, banks, run->width - x);
            inki_store_first(run->cover + at, shown, run->width - x);
        }
    }
}

INKI_V128_STEP void gather_lines(inki_warp_run run, bool of_map)
{
    for (ptrdiff_t y = 0; y < run.height; y++) {
        if (run.bytes == 1) {
            gather_line(&run, y, of_map, 1);
        } else {
            run.bytes == 2 ? gather_line(&run, y, of_map, 2) : gather_line(&run, y, of_map, 4);
        }
    }
}

INKI_V128 void inki_warp_map_v128(const inki_warp_run *run)
{
    gather_lines(*run, true);
}

INKI_V128 INKI_APART static void gather_frame(const inki_warp_run *run)
{
    gather_lines(*run, false);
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
                          v_select(inki_unkeyed(run, texels, inside),
                                   v_add8(texels, v_all8(run->bank)), v_load_piece(dst, size)),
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
                v_select(inki_unkeyed(&run, texels, shown), v_add8(texels, v_all8(run.bank)),
                         v_zip_low64(v_load_half(dst), v_load_half(dst + run.dst_stride)));
            v_store_piece(dst, pixels, 8);
            v_store_piece(dst + run.dst_stride, v_zip_high64(pixels, pixels), 8);
        }
    }
}

/* Says false unless windows will do. Sixteen bytes of each of the frame's rows can be read. */
INKI_V128 INKI_APART static bool warp_by_windows(const inki_warp_run *run)
{
    if (inki_is_upright(run)) {
        if (run->width >= 16 && inki_window_of(&run->u, 16, 1).texels <= 16) {
            stretch_bands(*run, 16);
            return true;
        }
        if (inki_window_of(&run->u, 8, 1).texels <= 16) {
            stretch_bands(*run, 8);
            return true;
        }
    }
    inki_window_axis columns = inki_window_of(&run->u, 8, 2);
    inki_window_axis rows = inki_window_of(&run->v, 8, 2);
    if (run->height < 2 || columns.texels > 16 || rows.texels > 16) {
        return false;
    }
    turn_by_blocks(*run, columns, rows);
    return true;
}

/* A narrow frame is first copied to rows of 16. */
INKI_V128 static bool warp_narrow_frame(inki_warp_run run)
{
    enum { MOST_ROWS = 32 };
    uint8_t rows[MOST_ROWS][16];
    if (run.u.side < 8 || run.v.side > MOST_ROWS) {
        return false;
    }
    for (ptrdiff_t y = 0; y < run.v.side; y++) {
        v_store(rows[y], inki_load_short_row(run.src + y * run.src_stride, run.u.side));
    }
    run.src = rows[0];
    run.src_stride = 16;
    return warp_by_windows(&run);
}

void inki_warp_v128(const inki_warp_run *run)
{
    if (run->width >= 8 && !run->cover &&
        (run->u.side >= 16 ? warp_by_windows(run) : warp_narrow_frame(*run))) {
        return;
    }
    bool offsets_fit = (int64_t)run->v.side * llabs(run->src_stride) <= INT32_MAX;
    run->width >= 8 && offsets_fit ? gather_frame(run) : inki_warp_portable(run);
}

void inki_v128_warps(inki_kernels *kernels)
{
    kernels->warp = inki_warp_v128;
    kernels->warp_map = inki_warp_map_v128;
}

#endif
