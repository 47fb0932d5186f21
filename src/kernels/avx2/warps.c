/* AVX2 kernels for warps. Upright and narrow frames are left to v128/warps.c. */
#include "kernels/avx2/avx2.h"
#include "kernels/fetch.h"

#if defined(INKI_X86)

/* How far each pixel of an 8x4 block is from its first, in one coordinate. They are dealt out so
 * that packing, which works within 16 bytes, leaves them in order. */
INKI_AVX2_STEP void deal_offsets(__m256i offsets[4], const inki_grid_axis *axis)
{
    __m256i first = _mm256_add_epi32(_mm256_mullo_epi32(_mm256_setr_epi32(0, 1, 2, 3, 0, 1, 2, 3),
                                                        _mm256_set1_epi32((int32_t)axis->across)),
                                     inki_join16(v_all8(0), v_all32(2 * axis->down)));
    for (int n = 0; n < 4; n++) {
        offsets[n] = _mm256_add_epi32(
            first, _mm256_set1_epi32((int32_t)(n % 2 * 4 * axis->across + n / 2 * axis->down)));
    }
}

INKI_AVX2_STEP __m256i whole_parts(const __m256i offsets[4], int64_t first)
{
    __m256i words[4];
    for (int n = 0; n < 4; n++) {
        words[n] = _mm256_srli_epi32(
            _mm256_add_epi32(offsets[n], _mm256_set1_epi32((int32_t)first)), INKI_PLACE_BITS);
    }
    return _mm256_packus_epi16(_mm256_packus_epi32(words[0], words[1]),
                               _mm256_packus_epi32(words[2], words[3]));
}

/* Not 0 in each byte that is `limit` or more. */
INKI_AVX2_STEP __m256i excess_over(__m256i bytes, int32_t limit)
{
    return _mm256_subs_epu8(bytes, _mm256_set1_epi8((char)(limit - 1)));
}

/* Stores an 8x4 block's texels, where `outside` is 0. */
INKI_AVX2_STEP void put_block(const inki_warp_run *run, uint8_t *dst, __m256i texels,
                              __m256i outside)
{
    __m256i keyed = _mm256_and_si256(_mm256_cmpeq_epi8(texels, _mm256_set1_epi8((char)run->key)),
                                     _mm256_set1_epi8((char)(run->key != INKI_NO_KEY)));
    __m256i shown = _mm256_cmpeq_epi8(_mm256_or_si256(outside, keyed), _mm256_setzero_si256());
    ptrdiff_t stride = run->dst_stride;
    __m256i under = inki_load_lines(dst, dst + stride, dst + 2 * stride, dst + 3 * stride);
    __m256i pixels = _mm256_blendv_epi8(
        under, _mm256_add_epi8(texels, _mm256_set1_epi8((char)run->bank)), shown);
    for (ptrdiff_t y = 0; y < 4; y += 2) {
        __m128i lines = y ? _mm256_extracti128_si256(pixels, 1) : _mm256_castsi256_si128(pixels);
        v_store_piece(dst + y * stride, lines, 8);
        v_store_piece(dst + (y + 1) * stride, v_zip_high64(lines, lines), 8);
    }
}

/* Each row of the window is shuffled by u, and replaces those above where v has come that far. */
INKI_AVX2_STEP __m256i pick_in_window(const uint8_t *src, ptrdiff_t stride, __m256i u, __m256i v,
                                      int32_t count)
{
    __m256i texels = _mm256_shuffle_epi8(inki_load_twice(src), u);
#if defined(__GNUC__)
#pragma GCC unroll 15
#endif
    for (ptrdiff_t n = 1; n < 16; n++) {
        if (n == count) {
            break;
        }
        v = _mm256_add_epi8(v, _mm256_set1_epi8(-1));
        texels = _mm256_blendv_epi8(_mm256_shuffle_epi8(inki_load_twice(src + n * stride), u),
                                    texels, v);
    }
    return texels;
}

/* The last blocks overlap those before them. */
INKI_AVX2_STEP void turn_by_windows(inki_warp_run run, inki_window_axis columns,
                                    inki_window_axis rows)
{
    __m256i u_offsets[4];
    __m256i v_offsets[4];
    deal_offsets(u_offsets, &run.u);
    deal_offsets(v_offsets, &run.v);
    int32_t count = INKI_MIN(rows.texels, run.v.side);
    for (ptrdiff_t next_x = 0; next_x < run.width; next_x += 8) {
        for (ptrdiff_t next_y = 0; next_y < run.height; next_y += 4) {
            ptrdiff_t x = INKI_MIN(next_x, run.width - 8);
            ptrdiff_t y = INKI_MIN(next_y, run.height - 4);
            inki_block block;
            if (inki_find_block(&block, &run, x, y, columns, rows, count)) {
                __m256i u = whole_parts(u_offsets, block.u);
                __m256i v = whole_parts(v_offsets, block.v);
                put_block(&run, run.dst + y * run.dst_stride + x,
                          pick_in_window(block.src, run.src_stride, u, v, count),
                          _mm256_or_si256(excess_over(u, 16), excess_over(v, count)));
            }
        }
    }
}

INKI_AVX2 static bool warp_avx2(const inki_warp_run *run)
{
    inki_window_axis columns = inki_window_of(&run->u, 8, 4);
    inki_window_axis rows = inki_window_of(&run->v, 8, 4);
    if (inki_is_upright(run) || run->width < 8 || run->height < 4 || run->u.side < 16 ||
        columns.texels > 16 || rows.texels > 16) {
        return inki_warp_v128(run);
    }
    turn_by_windows(*run, columns, rows);
    return true;
}

/* Each cell is broadcast as it is loaded, and blended into place. */
INKI_AVX2_STEP __m256i load_eight_cells(const ink_map_cell *cells, const uint32_t numbers[8])
{
#define CELL(n) _mm256_set1_epi32((int32_t)inki_load_word(cells + numbers[n]))
#define TWO_CELLS(n) _mm256_blend_epi32(CELL(n), CELL((n) + 1), 0xAA)
    return _mm256_blend_epi32(_mm256_blend_epi32(TWO_CELLS(0), TWO_CELLS(2), 0xCC),
                              _mm256_blend_epi32(TWO_CELLS(4), TWO_CELLS(6), 0xCC), 0xF0);
#undef TWO_CELLS
#undef CELL
}

/* A mirror is an XOR of the place in the tile, which the flip picks from a table of four. */
INKI_AVX2_STEP void locate_in_indexed_squares(inki_fetch_block *block, size_t count,
                                              const inki_fetch_run *run, uint32_t bits)
{
    int32_t last = (1 << bits) - 1;
    __m256i lasts = _mm256_set1_epi32(last);
    __m256i shifts = _mm256_set1_epi32((int32_t)bits);
    __m256i mirrors =
        _mm256_broadcastsi128_si256(_mm_setr_epi32(0, last, last << bits, last << bits | last));
    __m256i tile_count = _mm256_set1_epi32((int32_t)run->tile_count);
    for (size_t x = 0; x < count; x += 8) {
        __m256i cells = load_eight_cells(run->cells, block->numbers + x);
        __m256i u = inki_load32(block->u + x);
        __m256i tiles = _mm256_and_si256(cells, _mm256_set1_epi32(0xFFFF));
        __m256i filled =
            _mm256_srai_epi32(_mm256_andnot_si256(u, _mm256_sub_epi32(tiles, tile_count)), 31);
        __m256i transposed =
            _mm256_cmpgt_epi32(cells, _mm256_set1_epi32((INK_FLIP_DIAGONAL << 24) - 1));
        tiles = _mm256_add_epi32(tiles, _mm256_and_si256(transposed, tile_count));
        __m256i line = _mm256_or_si256(_mm256_sllv_epi32(tiles, shifts),
                                       _mm256_and_si256(inki_load32(block->v + x), lasts));
        __m256i texel =
            _mm256_or_si256(_mm256_sllv_epi32(line, shifts), _mm256_and_si256(u, lasts));
        texel = _mm256_xor_si256(
            texel, _mm256_permutevar8x32_epi32(mirrors, _mm256_srli_epi32(cells, 24)));
        inki_store32(block->u + x, _mm256_and_si256(texel, filled));
        inki_store32(
            block->cells + x,
            _mm256_and_si256(_mm256_or_si256(cells, _mm256_set1_epi32(-0x1000000)), filled));
    }
}

/* Mode 7 at its commonest, with the cells kept in registers. */
INKI_AVX2_STEP void fetch_indexed_squares(inki_fetch_block *block, size_t count,
                                          const inki_fetch_run *run, size_t at)
{
    inki_divisor tile = inki_divisor_of(run->held.width);
    inki_locate_cells(block, count, (ink_point){run->u.side, run->v.side}, tile, tile, true);
    locate_in_indexed_squares(block, count, run, tile.bits);
    inki_load_texels(run->texels + at, block, count, run->src, 1);
    __m256i tags =
        _mm256_broadcastsi128_si256(v_of_words(0x0E0A0602, 0x0F0B0703, 0x0E0A0602, 0x0F0B0703));
    for (size_t x = 0; x < count; x += 16) {
        /* The banks of sixteen cells in one half, and in the other whether each is filled. */
        __m256i fours =
            _mm256_blend_epi32(_mm256_shuffle_epi8(inki_load32(block->cells + x), tags),
                               _mm256_shuffle_epi8(inki_load32(block->cells + x + 8), tags), 0xCC);
        __m256i halves =
            _mm256_permutevar8x32_epi32(fours, _mm256_setr_epi32(0, 4, 2, 6, 1, 5, 3, 7));
        v_store(run->banks + at + x, _mm256_castsi256_si128(halves));
        v_store(run->cover + at + x, _mm256_extracti128_si256(halves, 1));
    }
}

INKI_AVX2 static bool fetch_avx2(const inki_fetch_run *run)
{
    int32_t side = run->held.width;
    return run->has_transposed && !(side & (side - 1)) && !run->show_cell && !run->column_count
               ? inki_fetch_grid(run, fetch_indexed_squares)
               : inki_fetch_grid(run, inki_fetch_places);
}

void inki_avx2_warps(inki_kernels *kernels)
{
    kernels->warp = warp_avx2;
    kernels->fetch = fetch_avx2;
}

#endif
