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

/* The finished pixels of two pieces of sixteen. */
typedef struct piece_words {
    __m256i first[2], second[2];
} piece_words;

INKI_AVX2_STEP void store_piece_words(uint8_t *first, uint8_t *second, piece_words words)
{
    inki_store32(first, words.first[0]);
    inki_store32(first + 32, words.first[1]);
    inki_store32(second, words.second[0]);
    inki_store32(second + 32, words.second[1]);
}

INKI_AVX2_STEP piece_words words_of_plane_bytes(const __m256i bytes[4], const uint8_t *first,
                                                const uint8_t *second, bool keyed)
{
    __m256i low = _mm256_unpacklo_epi8(bytes[0], bytes[1]);
    __m256i low_rest = _mm256_unpacklo_epi8(bytes[2], bytes[3]);
    __m256i high = _mm256_unpackhi_epi8(bytes[0], bytes[1]);
    __m256i high_rest = _mm256_unpackhi_epi8(bytes[2], bytes[3]);
    return (piece_words){{words_over(first, _mm256_unpacklo_epi16(low, low_rest), keyed),
                          words_over(first + 32, _mm256_unpackhi_epi16(low, low_rest), keyed)},
                         {words_over(second, _mm256_unpacklo_epi16(high, high_rest), keyed),
                          words_over(second + 32, _mm256_unpackhi_epi16(high, high_rest), keyed)}};
}

#endif

#endif
