/* The operations of v128.h, in NEON for AArch64. */
#ifndef INKI_V128_NEON_H
#define INKI_V128_NEON_H

#include <arm_neon.h>

#define INKI_V128
#define V_LOOK_UP_MOST 256

typedef uint8x16_t inki_v128;

/* NEON has a type for each kind of lane. */
#define V_AS(lanes, a) vreinterpretq_##lanes##_u8(a)
#define V_FROM(lanes, a) vreinterpretq_u8_##lanes(a)
#define V_IN(lanes, operation, a, b)                                                               \
    V_FROM(lanes, operation##_##lanes(V_AS(lanes, a), V_AS(lanes, b)))

#define v_load(bytes) vld1q_u8((const uint8_t *)(bytes))
#define v_store(bytes, a) vst1q_u8((uint8_t *)(bytes), a)
#define v_load_half(bytes) vcombine_u8(vld1_u8((const uint8_t *)(bytes)), vdup_n_u8(0))
#define v_all8(n) vdupq_n_u8((uint8_t)(n))
#define v_all16(n) V_FROM(u16, vdupq_n_u16((uint16_t)(n)))
#define v_all32(n) V_FROM(u32, vdupq_n_u32((uint32_t)(n)))
#define v_first32(a) vgetq_lane_u32(V_AS(u32, a), 0)
#define v_any(a) (vmaxvq_u32(V_AS(u32, a)) != 0)
#define v_and vandq_u8
#define v_or vorrq_u8
#define v_xor veorq_u8
#define v_and_not vbicq_u8
#define v_select vbslq_u8
#define v_equal8 vceqq_u8
#define v_equal32(a, b) V_IN(u32, vceqq, a, b)
#define v_greater32(a, b) V_FROM(u32, vcgtq_s32(V_AS(s32, a), V_AS(s32, b)))
#define v_add8 vaddq_u8
#define v_add16(a, b) V_IN(u16, vaddq, a, b)
#define v_add32(a, b) V_IN(u32, vaddq, a, b)
#define v_sub8 vsubq_u8
#define v_mul32(a, b) V_IN(u32, vmulq, a, b)
#define v_add_clamped8 vqaddq_u8
#define v_sub_clamped8 vqsubq_u8
#define v_min8 vminq_u8
#define v_max8 vmaxq_u8
#define v_min32(a, b) V_IN(s32, vminq, a, b)
#define v_left32(a, bits) V_FROM(u32, vshlq_u32(V_AS(u32, a), vdupq_n_s32(bits)))
#define v_right32(a, bits) v_left32(a, -(bits))
#define v_right16(a, bits) V_FROM(u16, vshlq_u16(V_AS(u16, a), vdupq_n_s16((int16_t)(0 - (bits)))))
#define v_sign32(a) V_FROM(u32, vcltzq_s32(V_AS(s32, a)))
#define v_narrow16 vuzp1q_u8
#define v_narrow32(a, b) V_IN(u16, vuzp1q, a, b)
#define v_zip_low8 vzip1q_u8
#define v_zip_low16(a, b) V_IN(u16, vzip1q, a, b)
#define v_zip_low32(a, b) V_IN(u32, vzip1q, a, b)
#define v_zip_low64(a, b) V_IN(u64, vzip1q, a, b)
#define v_zip_high8 vzip2q_u8
#define v_zip_high16(a, b) V_IN(u16, vzip2q, a, b)
#define v_zip_high32(a, b) V_IN(u32, vzip2q, a, b)
#define v_zip_high64(a, b) V_IN(u64, vzip2q, a, b)
#define v_shuffle vqtbl1q_u8

INKI_INLINE inki_v128 v_of_words(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    return vcombine_u8(vcreate_u8(a | (uint64_t)b << 32), vcreate_u8(c | (uint64_t)d << 32));
}

INKI_INLINE unsigned v_top_bits8(inki_v128 a)
{
    inki_v128 bits =
        v_and(vcltzq_s8(V_AS(s8, a)), v_of_words(0x08040201, 0x80402010, 0x08040201, 0x80402010));
    return vaddv_u8(vget_low_u8(bits)) | (unsigned)vaddv_u8(vget_high_u8(bits)) << 8;
}

INKI_INLINE inki_v128 v_dot16(inki_v128 a, inki_v128 b)
{
    int32x4_t low = vmull_s16(vget_low_s16(V_AS(s16, a)), vget_low_s16(V_AS(s16, b)));
    return V_FROM(s32, vpaddq_s32(low, vmull_high_s16(V_AS(s16, a), V_AS(s16, b))));
}

/* Sixty-four entries at a time. An index past them leaves its lane as it was. */
INKI_INLINE inki_v128 v_look_up(const uint8_t *table, inki_v128 indices, ptrdiff_t sixteens)
{
    if (sixteens <= 2) {
        return sixteens == 1 ? v_shuffle(v_load(table), indices)
                             : vqtbl2q_u8(vld1q_u8_x2(table), indices);
    }
    inki_v128 result = vqtbl4q_u8(vld1q_u8_x4(table), indices);
    for (ptrdiff_t n = 4; n < sixteens; n += 4) {
        indices = v_sub8(indices, v_all8(64));
        result = vqtbx4q_u8(result, vld1q_u8_x4(table + 16 * n), indices);
    }
    return result;
}

/* The two rounding shifts divide by 255 exactly. */
INKI_INLINE inki_v128 v_mix(inki_v128 a, inki_v128 b, inki_v128 t)
{
    inki_v128 rest = vmvnq_u8(t);
    uint16x8_t low =
        vmlal_u8(vmull_u8(vget_low_u8(a), vget_low_u8(rest)), vget_low_u8(b), vget_low_u8(t));
    uint16x8_t high = vmlal_high_u8(vmull_high_u8(a, rest), b, t);
    return vcombine_u8(vraddhn_u16(low, vrshrq_n_u16(low, 8)),
                       vraddhn_u16(high, vrshrq_n_u16(high, 8)));
}

#endif
