/* What the AVX2 kernels for indexed sources share.
 *
 * There are no masks for bytes, so the last piece of a row overlaps the one before it. */
#ifndef INKI_AVX2_PIECES_H
#define INKI_AVX2_PIECES_H

#include "kernels/avx2/avx2.h"

#if defined(INKI_X86)

/* A place in a blit: a row and a column of its target. */
typedef struct piece_at {
    ptrdiff_t x, y;
} piece_at;

INKI_AVX2_STEP uint8_t *piece_target(const inki_blit *blit, piece_at at, ptrdiff_t bytes)
{
    return blit->dst + at.y * blit->dst_stride + at.x * bytes;
}

INKI_AVX2_STEP const uint8_t *piece_source(const inki_blit *blit, piece_at at, int size)
{
    ptrdiff_t mirrored = -(ptrdiff_t)blit->mirror;
    return blit->src + at.y * blit->src_stride + (at.x ^ mirrored) +
           (mirrored & (blit->width - size + 1));
}

INKI_AVX2_STEP __m256i fetch_texels(const inki_blit *blit, piece_at first, piece_at second,
                                    int size)
{
    return _mm256_shuffle_epi8(
        inki_load_pieces(piece_source(blit, first, size), piece_source(blit, second, size), size),
        inki_piece_order(size, blit->mirror));
}

/* A word's top bit is its alpha's. */
INKI_AVX2_STEP __m256i words_over(const uint8_t *dst, __m256i words, bool keyed)
{
    __m256 over = _mm256_castsi256_ps(words);
    return keyed ? _mm256_castps_si256(
                       _mm256_blendv_ps(_mm256_castsi256_ps(inki_load32(dst)), over, over))
                 : words;
}

/* Eight of sixteen colours, held in two registers. Each word of `indices` has its own in its lowest
 * four bits. */
INKI_AVX2_STEP __m256i pick_of_sixteen(__m256i first, __m256i second, __m256i indices)
{
    __m256 low = _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(first, indices));
    __m256 high = _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(second, indices));
    return _mm256_castps_si256(
        _mm256_blendv_ps(low, high, _mm256_castsi256_ps(_mm256_slli_epi32(indices, 28))));
}

#endif

#endif
