/* What the AVX2 kernels share, and the AVX-512 ones inherit.
 *
 * No kernel gathers: on AMD processors, and on Intel ones with current microcode, scalar loads are
 * faster. */
#ifndef INKI_AVX2_H
#define INKI_AVX2_H

#include "kernels/v128/v128.h"

#if defined(INKI_X86)

#define INKI_AVX2_STEP INKI_AVX2 INKI_INLINE

INKI_AVX2_STEP __m256i inki_load32(const void *bytes)
{
    return _mm256_loadu_si256((const __m256i *)bytes);
}

/* The same sixteen bytes in each half. */
INKI_AVX2_STEP __m256i inki_load_twice(const void *bytes)
{
    return _mm256_broadcastsi128_si256(v_load(bytes));
}

INKI_AVX2_STEP void inki_store32(void *bytes, __m256i vector)
{
    _mm256_storeu_si256((__m256i *)bytes, vector);
}

INKI_AVX2_STEP __m256i inki_join16(__m128i low, __m128i high)
{
    return _mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1);
}

/* Two pieces of 4, 8 or 16 bytes, one in each half of a register. */
INKI_AVX2_STEP __m256i inki_load_pieces(const uint8_t *first, const uint8_t *second, int size)
{
    return inki_join16(v_load_piece(first, size), v_load_piece(second, size));
}

/* Four lines of eight bytes. Each is broadcast as it is loaded, and blended into place. */
INKI_AVX2_STEP __m256i inki_load_lines(const uint8_t *a, const uint8_t *b, const uint8_t *c,
                                       const uint8_t *d)
{
#define LINE(bytes) _mm256_broadcastq_epi64(v_load_half(bytes))
    return _mm256_blend_epi32(_mm256_blend_epi32(LINE(a), LINE(b), 0x0C),
                              _mm256_blend_epi32(LINE(c), LINE(d), 0xC0), 0xF0);
#undef LINE
}

/* The shuffle that mirrors each piece, or leaves it. No branch depends on which. */
INKI_AVX2_STEP __m256i inki_piece_order(int size, bool mirror)
{
    return _mm256_xor_si256(_mm256_broadcastsi128_si256(v_count()),
                            _mm256_set1_epi8((char)((size - 1) & -(int)mirror)));
}

INKI_AVX2_STEP uint8_t inki_highest_of16(__m128i bytes)
{
    /* The only horizontal instruction finds the least of eight 16-bit numbers. */
    __m128i pairs = _mm_max_epu8(bytes, _mm_srli_epi16(bytes, 8));
    return (uint8_t)~_mm_cvtsi128_si32(
        _mm_minpos_epu16(_mm_andnot_si128(pairs, _mm_set1_epi16(255))));
}

INKI_AVX2_STEP void inki_prefetch(const uint8_t *bytes, ptrdiff_t ahead)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the address may be past the pixels */
    _mm_prefetch((const char *)((uintptr_t)bytes + (uintptr_t)ahead), _MM_HINT_T0);
}

#endif

#endif
