/* What the AVX-512 kernels share. */
#ifndef INKI_AVX512_H
#define INKI_AVX512_H

#include "kernels/avx2/avx2.h"

#if defined(INKI_X86)

#define INKI_AVX512_FEATURES "avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi"
#if defined(__clang__)
#define INKI_AVX512 INKI_TARGET(INKI_AVX512_FEATURES) __attribute__((min_vector_width(512)))
#else
#define INKI_AVX512 INKI_TARGET(INKI_AVX512_FEATURES ",prefer-vector-width=512")
#endif
#define INKI_AVX512_STEP INKI_AVX512 INKI_INLINE

/* For each lane, which texel of a row of up to 16 it shows. No branch depends on the mirror. */
INKI_AVX512_STEP __m128i inki_narrow_order(inki_blit blit)
{
    __m128i last = _mm_set1_epi8((char)((blit.width - 1) & -(int32_t)blit.mirror));
    return _mm_abs_epi8(_mm_sub_epi8(last, v_count()));
}

/* Bytes 0 to 63. */
INKI_AVX512_STEP __m512i inki_count64(void)
{
    return _mm512_add_epi8(_mm512_set1_epi64(0x0706050403020100),
                           _mm512_setr_epi64(0, 0x0808080808080808, 0x1010101010101010,
                                             0x1818181818181818, 0x2020202020202020,
                                             0x2828282828282828, 0x3030303030303030,
                                             0x3838383838383838));
}

/* Words 0 to 15. */
INKI_AVX512_STEP __m512i inki_count_words(void)
{
    return _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

/* A mask of the first `count` lanes, for any count that is not negative. */
INKI_AVX512_STEP uint64_t inki_first_lanes(ptrdiff_t count)
{
    return _bzhi_u64(UINT64_MAX, (unsigned)INKI_MIN(count, 64));
}

#endif

#endif
