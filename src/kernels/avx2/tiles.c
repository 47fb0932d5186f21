/* AVX2 kernels for rows of tiles. */
#include "kernels/v128/tiles.h"
#include "kernels/avx2/avx2.h"

#if defined(INKI_X86)

INKI_AVX2_STEP __m256i line_of_four(const uint8_t *tiles, const uint64_t starts[4], ptrdiff_t y)
{
    tiles += 8 * y;
    return inki_load_lines(tiles + starts[0], tiles + starts[1], tiles + starts[2],
                           tiles + starts[3]);
}

/* Four whole tiles, line by line. Each 64-bit lane belongs to one tile. */
INKI_AVX2_STEP void copy_four_tiles(const inki_tile_run *run, ptrdiff_t x, bool keyed,
                                    ptrdiff_t height)
{
    const ink_map_cell *four = run->cells + (size_t)(x + run->skipped_x) / 8;
    __m256i cells = _mm256_cvtepu32_epi64(v_load(four));
    __m256i count = _mm256_set1_epi64x(run->tile_count);
    __m256i tiles = _mm256_and_si256(cells, _mm256_set1_epi64x(0xFFFF));
    __m256i filled = _mm256_cmpgt_epi64(count, tiles);
    int filled_bits = _mm256_movemask_epi8(filled);
    if (filled_bits == 0) {
        return;
    }
    __m256i lowest = _mm256_setr_epi64x(0, 0x0808080808080808, 0, 0x0808080808080808);
    __m256i flips = _mm256_shuffle_epi8(cells, _mm256_or_si256(lowest, _mm256_set1_epi8(3)));
    __m256i banks =
        _mm256_add_epi8(_mm256_shuffle_epi8(cells, _mm256_or_si256(lowest, _mm256_set1_epi8(2))),
                        _mm256_set1_epi8((char)run->bank));
#define HAS(flip)                                                                                  \
    _mm256_cmpeq_epi8(_mm256_and_si256(flips, _mm256_set1_epi8(flip)), _mm256_set1_epi8(flip))
    __m256i order = _mm256_xor_si256(inki_piece_order(16, false),
                                     _mm256_and_si256(HAS(INK_FLIP_X), _mm256_set1_epi8(7)));
    tiles = _mm256_add_epi64(tiles, _mm256_and_si256(HAS(INK_FLIP_DIAGONAL), count));
    __m256i upended = HAS(INK_FLIP_Y);
#undef HAS
    uint64_t starts[4];
    inki_store32(starts, _mm256_slli_epi64(_mm256_and_si256(tiles, filled), 6));
    INKI_KEEP_IN_MEMORY(starts);
    __m256i lines[8];
    for (ptrdiff_t y = 0; y < 8 && height == 8; y++) {
        lines[y] = line_of_four(run->tiles, starts, y);
    }
    for (ptrdiff_t y = 0; y < height; y++) {
        __m256i line =
            height == 8 ? lines[y] : line_of_four(run->tiles, starts, run->skipped_y + y);
        __m256i opposite =
            height == 8 ? lines[7 - y] : line_of_four(run->tiles, starts, 7 - run->skipped_y - y);
        __m256i texels = _mm256_shuffle_epi8(_mm256_blendv_epi8(line, opposite, upended), order);
        __m256i result = _mm256_add_epi8(texels, banks);
        uint8_t *dst = run->dst + y * run->stride + x;
        if (keyed) {
            __m256i dropped = _mm256_cmpeq_epi8(texels, _mm256_set1_epi8((char)run->key));
            result =
                _mm256_blendv_epi8(inki_load32(dst), result, _mm256_andnot_si256(dropped, filled));
        } else if (filled_bits != -1) {
            result = _mm256_blendv_epi8(inki_load32(dst), result, filled);
        }
        inki_store32(dst, result);
    }
}

/* All eight lines of a tile that an end of the run cuts, two at a time. One shuffle mirrors them
 * and slides them inside the run. */
INKI_AVX2_STEP void copy_cut_tile(const inki_tile_run *run, ptrdiff_t x, bool keyed)
{
    ink_map_cell cell = run->cells[(size_t)(x + run->skipped_x) / 8];
    if (cell.tile >= run->tile_count) {
        return;
    }
    ptrdiff_t at = x < 0 ? 0 : run->width - 8;
    ptrdiff_t upended = -(ptrdiff_t)(cell.flip / INK_FLIP_Y & 1);
    __m128i columns =
        _mm_add_epi8(_mm_and_si128(v_count(), _mm_set1_epi8(7)), _mm_set1_epi8((char)(at - x)));
    __m128i inside = _mm_cmpeq_epi8(_mm_min_epu8(columns, _mm_set1_epi8(7)), columns);
    __m128i order =
        _mm_xor_si128(_mm_or_si128(columns, _mm_and_si128(v_count(), _mm_set1_epi8(8))),
                      _mm_set1_epi8((char)((cell.flip & INK_FLIP_X) * 7 | (upended & 8))));
    for (ptrdiff_t y = 0; y < 8; y += 2) {
        uint8_t *dst = run->dst + y * run->stride + at;
        __m128i texels =
            _mm_shuffle_epi8(v_load(inki_tile_of(run, cell) + ((8 * y ^ upended) & 48)), order);
        __m128i shown =
            keyed ? _mm_andnot_si128(_mm_cmpeq_epi8(texels, _mm_set1_epi8((char)run->key)), inside)
                  : inside;
        __m128i under =
            _mm_unpacklo_epi64(v_load_piece(dst, 8), v_load_piece(dst + run->stride, 8));
        __m128i lines = _mm_blendv_epi8(
            under, _mm_add_epi8(texels, _mm_set1_epi8((char)(cell.bank + run->bank))), shown);
        v_store_piece(dst, lines, 8);
        v_store_piece(dst + run->stride, _mm_unpackhi_epi64(lines, lines), 8);
    }
}

/* `first` is where the cut tile starts, and `pair` is the same for it and its neighbour. */
INKI_AVX2_STEP void copy_edge(const inki_tile_run *run, int32_t first, int32_t pair, bool keyed,
                              bool whole)
{
    whole ? copy_cut_tile(run, first, keyed)
          : inki_copy_two_tiles(run, pair, run->height, keyed, true);
}

/* The whole tiles lie from `first` to `end`, and the last four may overlap those before them. */
INKI_AVX2_STEP void copy_tile_rows(inki_tile_run run, int32_t first, int32_t end, bool keyed,
                                   bool whole)
{
    do {
        if (first > 0) {
            copy_edge(&run, first - 8, first - 8, keyed, whole);
        }
        if (end < run.width) {
            copy_edge(&run, end, end - 8, keyed, whole);
        }
        for (ptrdiff_t x = first; x < end; x += 32) {
            copy_four_tiles(&run, INKI_MIN(x, end - 32), keyed, whole ? 8 : run.height & 7);
        }
    } while (inki_next_tile_row(&run));
}

INKI_AVX2 static void tiles_avx2(const inki_tile_run *run)
{
    int32_t first = -run->skipped_x & 7;
    int32_t end = first + ((run->width - first) & ~7);
    bool keyed = run->key != INKI_NO_KEY;
    if (end - first < 32) {
        inki_tiles_v128(run);
    } else if (run->height < 8) {
        keyed ? copy_tile_rows(*run, first, end, true, false)
              : copy_tile_rows(*run, first, end, false, false);
    } else {
        keyed ? copy_tile_rows(*run, first, end, true, true)
              : copy_tile_rows(*run, first, end, false, true);
    }
}

/* Two whole tiles, line by line, one in each half of a register. */
INKI_AVX2_STEP void copy_two_large_tiles(const inki_blit *left, const inki_blit *right, bool keyed)
{
    __m256i order = _mm256_blend_epi32(inki_piece_order(16, left->mirror),
                                       inki_piece_order(16, right->mirror), 0xF0);
    __m256i banks = inki_join16(_mm_set1_epi8((char)left->bank), _mm_set1_epi8((char)right->bank));
    for (ptrdiff_t y = 0; y < left->height; y++) {
        __m256i texels =
            _mm256_shuffle_epi8(inki_load_pieces(left->src + y * left->src_stride,
                                                 right->src + y * right->src_stride, 16),
                                order);
        __m256i result = _mm256_add_epi8(texels, banks);
        uint8_t *dst = left->dst + y * left->dst_stride;
        if (keyed) {
            result =
                _mm256_blendv_epi8(result, inki_load32(dst),
                                   _mm256_cmpeq_epi8(texels, _mm256_set1_epi8((char)left->key)));
        }
        inki_store32(dst, result);
    }
}

INKI_AVX2 static void large_tiles_avx2(const inki_tile_run *given, inki_blit_kernel *copy)
{
    inki_tile_run run = *given;
    do {
        const ink_map_cell *cell = run.cells;
        for (int32_t x = -run.skipped_x; x < run.width; x += 16, cell++) {
            if (cell->tile >= run.tile_count) {
                continue;
            }
            if (x >= 0 && x + 32 <= run.width && cell[1].tile < run.tile_count) {
                inki_blit left = inki_large_tile(&run, cell[0], x);
                inki_blit right = inki_large_tile(&run, cell[1], x + 16);
                run.key == INKI_NO_KEY ? copy_two_large_tiles(&left, &right, false)
                                       : copy_two_large_tiles(&left, &right, true);
                x += 16;
                cell++;
            } else {
                inki_blit blit = inki_large_tile(&run, *cell, x);
                copy(&blit);
            }
        }
    } while (inki_next_tile_row(&run));
}

void inki_avx2_tiles(inki_kernels *kernels)
{
    kernels->tiles = tiles_avx2;
    kernels->large_tiles = large_tiles_avx2;
}

#endif
