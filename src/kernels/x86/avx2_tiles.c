/* AVX2 kernels for rows of tiles. */
#include "kernels/x86/x86.h"

#if defined(INKI_X86)

INKI_AVX2_STEP __m256i line_of_four(const uint8_t *tiles, const uint64_t starts[4], ptrdiff_t y)
{
#define LINE(n) _mm256_broadcastq_epi64(inki_load_piece(tiles + starts[n] + 8 * y, 8))
    return _mm256_blend_epi32(_mm256_blend_epi32(LINE(0), LINE(1), 0x0C),
                              _mm256_blend_epi32(LINE(2), LINE(3), 0xC0), 0xF0);
#undef LINE
}

/* Four whole tiles, line by line. Each 64-bit lane belongs to one tile. */
INKI_AVX2_STEP void copy_four_tiles(const inki_tile_run *run, ptrdiff_t x, bool keyed,
                                    ptrdiff_t height)
{
    const ink_map_cell *four = run->cells + (x + run->skipped_x) / 8;
    __m256i cells = _mm256_cvtepu32_epi64(inki_load16(four));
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
    __asm__("" : "+m"(starts)); /* read them back as scalars, which is cheaper than extracting */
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

INKI_AVX2_STEP void copy_fours(inki_tile_run run, ptrdiff_t first, ptrdiff_t end, bool keyed,
                               ptrdiff_t height)
{
    for (ptrdiff_t x = first; x < end; x += 32) {
        copy_four_tiles(&run, INKI_MIN(x, end - 32), keyed, height);
    }
}

INKI_AVX2 static void tiles_avx2(const inki_tile_run *run)
{
    int32_t first = -run->skipped_x & 7;
    int32_t end = first + ((run->width - first) & ~7);
    if (end - first < 32) {
        inki_tiles_portable(run);
        return;
    }
    if (first > 0) {
        inki_one_tile_portable(run, first - 8);
    }
    if (end < run->width) {
        inki_one_tile_portable(run, end);
    }
    if (run->key == INKI_NO_KEY) {
        run->height == 8 ? copy_fours(*run, first, end, false, 8)
                         : copy_fours(*run, first, end, false, run->height);
    } else {
        run->height == 8 ? copy_fours(*run, first, end, true, 8)
                         : copy_fours(*run, first, end, true, run->height);
    }
}

/* Two whole tiles, line by line, one in each half of a register. */
INKI_AVX2_STEP void copy_two_large_tiles(const inki_block *left, const inki_block *right,
                                         bool keyed)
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

INKI_AVX2 static void large_tiles_avx2(const inki_tile_run *given, inki_block_kernel *copy)
{
    inki_tile_run run = *given;
    const ink_map_cell *cell = run.cells;
    for (int32_t x = -run.skipped_x; x < run.width; x += 16, cell++) {
        if (cell->tile >= run.tile_count) {
            continue;
        }
        if (x >= 0 && x + 32 <= run.width && cell[1].tile < run.tile_count) {
            inki_block left = inki_large_tile(&run, cell[0], x);
            inki_block right = inki_large_tile(&run, cell[1], x + 16);
            run.key == INKI_NO_KEY ? copy_two_large_tiles(&left, &right, false)
                                   : copy_two_large_tiles(&left, &right, true);
            x += 16;
            cell++;
        } else {
            inki_block block = inki_large_tile(&run, *cell, x);
            copy(&block);
        }
    }
}

void inki_avx2_tiles(inki_kernels *kernels)
{
    kernels->tiles = tiles_avx2;
    kernels->large_tiles = large_tiles_avx2;
}

#endif
