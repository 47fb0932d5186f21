/* The operations of v128.h, in WebAssembly SIMD. */
#ifndef INKI_V128_WASM_H
#define INKI_V128_WASM_H

#include <wasm_simd128.h>

#define INKI_V128
#define V_LOOK_UP_MOST 32

typedef v128_t inki_v128;

#define v_load wasm_v128_load
#define v_store wasm_v128_store
#define v_load_half wasm_v128_load64_zero
#define v_all8(n) wasm_i8x16_splat((int8_t)(n))
#define v_all16(n) wasm_i16x8_splat((int16_t)(n))
#define v_all32(n) wasm_i32x4_splat((int32_t)(n))
#define v_of_words(a, b, c, d)                                                                     \
    wasm_i32x4_make((int32_t)(a), (int32_t)(b), (int32_t)(c), (int32_t)(d))
#define v_first32(a) ((uint32_t)wasm_i32x4_extract_lane(a, 0))
#define v_any wasm_v128_any_true
#define v_top_bits8(a) ((unsigned)wasm_i8x16_bitmask(a))
#define v_and wasm_v128_and
#define v_or wasm_v128_or
#define v_xor wasm_v128_xor
#define v_and_not wasm_v128_andnot
#define v_select(mask, a, b) wasm_v128_bitselect(a, b, mask)
#define v_equal8 wasm_i8x16_eq
#define v_equal32 wasm_i32x4_eq
#define v_greater32 wasm_i32x4_gt
#define v_add8 wasm_i8x16_add
#define v_add16 wasm_i16x8_add
#define v_add32 wasm_i32x4_add
#define v_sub8 wasm_i8x16_sub
#define v_mul32 wasm_i32x4_mul
#define v_add_clamped8 wasm_u8x16_add_sat
#define v_sub_clamped8 wasm_u8x16_sub_sat
#define v_min8 wasm_u8x16_min
#define v_max8 wasm_u8x16_max
#define v_min32 wasm_i32x4_min
#define v_left32(a, bits) wasm_i32x4_shl(a, (uint32_t)(bits))
#define v_right32(a, bits) wasm_u32x4_shr(a, (uint32_t)(bits))
#define v_right16(a, bits) wasm_u16x8_shr(a, (uint32_t)(bits))
#define v_sign32(a) wasm_i32x4_shr(a, 31)
#define v_dot16 wasm_i32x4_dot_i16x8
#define v_narrow16 wasm_u8x16_narrow_i16x8
#define v_narrow32 wasm_u16x8_narrow_i32x4
#define v_zip_low8(a, b)                                                                           \
    wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define v_zip_low16(a, b) wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11)
#define v_zip_low32(a, b) wasm_i32x4_shuffle(a, b, 0, 4, 1, 5)
#define v_zip_low64(a, b) wasm_i64x2_shuffle(a, b, 0, 2)
#define v_zip_high8(a, b)                                                                          \
    wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
#define v_zip_high16(a, b) wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15)
#define v_zip_high32(a, b) wasm_i32x4_shuffle(a, b, 2, 6, 3, 7)
#define v_zip_high64(a, b) wasm_i64x2_shuffle(a, b, 1, 3)
#define v_shuffle wasm_i8x16_swizzle

/* Here any index past 15 gives 0. */
INKI_INLINE inki_v128 v_look_up(const uint8_t *table, inki_v128 indices, ptrdiff_t sixteens)
{
    inki_v128 result = v_all8(0);
    for (ptrdiff_t n = 0; n < sixteens; n++) {
        result = v_or(result, v_shuffle(v_load(table + 16 * n), indices));
        indices = v_sub8(indices, v_all8(16));
    }
    return result;
}

/* mix() in 16-bit lanes. Adding a number's own high byte before the shift divides it by 255. */
INKI_INLINE inki_v128 v_mix16(inki_v128 a, inki_v128 b, inki_v128 t)
{
    inki_v128 sum = v_add16(
        v_add16(wasm_i16x8_mul(a, v_xor(t, v_all16(255))), wasm_i16x8_mul(b, t)), v_all16(128));
    return v_right16(v_add16(sum, v_right16(sum, 8)), 8);
}

INKI_INLINE inki_v128 v_mix(inki_v128 a, inki_v128 b, inki_v128 t)
{
    return v_narrow16(v_mix16(wasm_u16x8_extend_low_u8x16(a), wasm_u16x8_extend_low_u8x16(b),
                              wasm_u16x8_extend_low_u8x16(t)),
                      v_mix16(wasm_u16x8_extend_high_u8x16(a), wasm_u16x8_extend_high_u8x16(b),
                              wasm_u16x8_extend_high_u8x16(t)));
}

#endif
