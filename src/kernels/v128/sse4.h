/* The operations of v128.h, in SSE4.1. */
#ifndef INKI_V128_SSE4_H
#define INKI_V128_SSE4_H

#include <immintrin.h>

#define INKI_V128 INKI_TARGET("sse4.1")
#define V_LOOK_UP_MOST 32

typedef __m128i inki_v128;

#define v_load(bytes) _mm_loadu_si128((const __m128i *)(const void *)(bytes))
#define v_store(bytes, a) _mm_storeu_si128((__m128i *)(void *)(bytes), a)
#define v_load_half(bytes) _mm_loadl_epi64((const __m128i *)(const void *)(bytes))
#define v_all8(n) _mm_set1_epi8((char)(n))
#define v_all16(n) _mm_set1_epi16((int16_t)(n))
#define v_all32(n) _mm_set1_epi32((int32_t)(n))
#define v_of_words(a, b, c, d)                                                                     \
    _mm_setr_epi32((int32_t)(a), (int32_t)(b), (int32_t)(c), (int32_t)(d))
#define v_first32(a) ((uint32_t)_mm_cvtsi128_si32(a))
#define v_top_bits8(a) ((unsigned)_mm_movemask_epi8(a))
#define v_and _mm_and_si128
#define v_or _mm_or_si128
#define v_xor _mm_xor_si128
#define v_and_not(a, b) _mm_andnot_si128(b, a)
#define v_select(mask, a, b) _mm_blendv_epi8(b, a, mask)
#define v_equal8 _mm_cmpeq_epi8
#define v_equal32 _mm_cmpeq_epi32
#define v_greater32 _mm_cmpgt_epi32
#define v_add8 _mm_add_epi8
#define v_add16 _mm_add_epi16
#define v_add32 _mm_add_epi32
#define v_sub8 _mm_sub_epi8
#define v_mul32 _mm_mullo_epi32
#define v_add_clamped8 _mm_adds_epu8
#define v_sub_clamped8 _mm_subs_epu8
#define v_min8 _mm_min_epu8
#define v_max8 _mm_max_epu8
#define v_min32 _mm_min_epi32
#define v_left32 _mm_slli_epi32
#define v_right32 _mm_srli_epi32
#define v_right16 _mm_srli_epi16
#define v_sign32(a) _mm_srai_epi32(a, 31)
#define v_dot16 _mm_madd_epi16
#define v_narrow16 _mm_packus_epi16
#define v_narrow32 _mm_packus_epi32
#define v_zip_low8 _mm_unpacklo_epi8
#define v_zip_low16 _mm_unpacklo_epi16
#define v_zip_low32 _mm_unpacklo_epi32
#define v_zip_low64 _mm_unpacklo_epi64
#define v_zip_high8 _mm_unpackhi_epi8
#define v_zip_high16 _mm_unpackhi_epi16
#define v_zip_high32 _mm_unpackhi_epi32
#define v_zip_high64 _mm_unpackhi_epi64
#define v_shuffle _mm_shuffle_epi8

INKI_V128 INKI_INLINE bool v_any(inki_v128 a)
{
    return !_mm_testz_si128(a, a);
}

/* The clamped add sets the top bit of each index that is past the sixteen in hand. */
INKI_V128 INKI_INLINE inki_v128 v_look_up(const uint8_t *table, inki_v128 indices,
                                          ptrdiff_t sixteens)
{
    inki_v128 result = v_all8(0);
    for (ptrdiff_t n = 0; n < sixteens; n++) {
        inki_v128 order =
            sixteens <= 2 && n + 1 == sixteens ? indices : v_add_clamped8(indices, v_all8(0x70));
        result = v_or(result, v_shuffle(v_load(table + 16 * n), order));
        indices = v_sub8(indices, v_all8(16));
    }
    return result;
}

/* Each 16-bit lane has a pair of bytes, and a pair of weights that add up to 255. The multiply
 * wants one side signed, so 128 comes off the bytes; 128 * 255 and the rounding then go back on as
 * 0x8000, and the high half of a product with 257 divides by 255 exactly. */
INKI_V128 INKI_INLINE inki_v128 v_weigh_pairs(inki_v128 pairs, inki_v128 weights)
{
    inki_v128 sum = _mm_maddubs_epi16(weights, v_xor(pairs, v_all8(128)));
    return _mm_mulhi_epu16(v_xor(sum, v_all16(0x8000)), v_all16(257));
}

INKI_V128 INKI_INLINE inki_v128 v_mix(inki_v128 a, inki_v128 b, inki_v128 t)
{
    inki_v128 rest = v_xor(t, v_all8(255));
    return v_narrow16(v_weigh_pairs(v_zip_low8(a, b), v_zip_low8(rest, t)),
                      v_weigh_pairs(v_zip_high8(a, b), v_zip_high8(rest, t)));
}

#endif
