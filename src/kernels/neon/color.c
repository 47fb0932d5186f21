/* NEON kernels for 32-bit pixels: sixteen at a time, with each channel in a register. Every AArch64
 * compiler targets NEON, so the portable loops that vectorise need no copy here. */
#include "kernels/loops.h"

#if defined(INKI_ARM)
#include <arm_neon.h>

/* mix() on every byte. The two rounding shifts divide by 255 exactly. */
INKI_INLINE uint8x16_t neon_mix(uint8x16_t a, uint8x16_t b, uint8x16_t t)
{
    uint8x16_t rest = vmvnq_u8(t);
    uint16x8_t low =
        vmlal_u8(vmull_u8(vget_low_u8(a), vget_low_u8(rest)), vget_low_u8(b), vget_low_u8(t));
    uint16x8_t high = vmlal_high_u8(vmull_high_u8(a, rest), b, t);
    return vcombine_u8(vraddhn_u16(low, vrshrq_n_u16(low, 8)),
                       vraddhn_u16(high, vrshrq_n_u16(high, 8)));
}

INKI_INLINE uint8x16_t neon_combine(uint8x16_t d, uint8x16_t s, ink_blend blend)
{
    switch (blend) {
    case INK_BLEND_ADD:
        return vqaddq_u8(d, s);
    case INK_BLEND_SUBTRACT:
        return vqsubq_u8(d, s);
    case INK_BLEND_MULTIPLY:
        return neon_mix(vdupq_n_u8(0), d, s);
    default:
        return s;
    }
}

/* Step 8. A translucent target needs a division, so it goes pixel by pixel. */
INKI_INLINE void neon_blend(uint8_t *dst, uint8x16x4_t s, ink_blend blend, bool target_is_opaque)
{
    uint8x16_t coverage = s.val[3];
    if (vmaxvq_u8(coverage) == 0) {
        return;
    }
    if (blend == INK_BLEND_OVER && vminvq_u8(coverage) == 255) {
        vst4q_u8(dst, s);
        return;
    }
    uint8x16x4_t d = vld4q_u8(dst);
    if (!target_is_opaque && vminvq_u8(d.val[3]) != 255) {
        uint8_t pixels[64];
        vst4q_u8(pixels, s);
        for (ptrdiff_t at = 0; at < 64; at += 4) {
            inki_blend_word(dst + at, inki_load_word(pixels + at), blend, false);
        }
        return;
    }
    for (int n = 0; n < 3; n++) {
        d.val[n] = neon_mix(d.val[n], neon_combine(d.val[n], s.val[n], blend), coverage);
    }
    d.val[3] = vorrq_u8(d.val[3], vtstq_u8(coverage, coverage));
    vst4q_u8(dst, d);
}

static void blend_neon(const inki_blit *given)
{
    inki_blit blit = *given;
    inki_blending how = *(const inki_blending *)blit.table;
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        for (ptrdiff_t x = 0; x + 16 <= blit.width; x += 16) {
            ptrdiff_t from = blit.mirror ? blit.width - 16 - x : x;
            uint8x16x4_t read = vld4q_u8(blit.src + y * blit.src_stride + 4 * from);
            for (int n = 0; n < 4 && blit.mirror; n++) {
                read.val[n] = vrev64q_u8(vextq_u8(read.val[n], read.val[n], 8));
            }
            uint8x16x4_t s = read;
            s.val[0] = how.swaps_red_and_blue ? read.val[2] : read.val[0];
            s.val[2] = how.swaps_red_and_blue ? read.val[0] : read.val[2];
            s.val[3] = how.source_is_opaque ? vdupq_n_u8(255) : read.val[3];
            neon_blend(blit.dst + y * blit.dst_stride + 4 * x, s, how.blend, how.target_is_opaque);
        }
    }
    inki_finish_rows(inki_blend_portable, given, 16, 4, 4);
}

static void ramp_neon(const inki_blit *given)
{
    inki_blit blit = *given;
    inki_ramping how = *(const inki_ramping *)blit.table;
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        for (ptrdiff_t x = 0; x + 16 <= blit.width; x += 16) {
            uint8x16x2_t texels = vld2q_u8(blit.src + y * blit.src_stride + 2 * x);
            uint8x16x4_t s;
            for (int at = 0; at < 3; at++) {
                s.val[at] = neon_mix(vdupq_n_u8((uint8_t)(how.dark >> 8 * at)),
                                     vdupq_n_u8((uint8_t)(how.bright >> 8 * at)), texels.val[0]);
            }
            s.val[3] = neon_mix(vdupq_n_u8(0), texels.val[1], vdupq_n_u8(how.opacity));
            neon_blend(blit.dst + y * blit.dst_stride + 4 * x, s, INK_BLEND_OVER,
                       how.target_is_opaque);
        }
    }
    inki_finish_rows(inki_ramp_portable, given, 16, 4, 2);
}

/* Each word tests its own bit of the cell's byte. */
static void paint_bits_neon(const inki_bit_run *run)
{
    static const uint32_t places[8] = {0x80, 0x40, 0x20, 0x10, 8, 4, 2, 1};
    inki_bit_run own = *run;
    for (ptrdiff_t cell = 0; cell < own.cells; cell++) {
        uint32x4_t ink = vdupq_n_u32(own.ink[cell]);
        uint32x4_t paper = vdupq_n_u32(own.paper[cell]);
        for (ptrdiff_t y = 0; y < own.height; y++) {
            uint32x4_t bits = vdupq_n_u32(own.bits[y * own.bits_stride + cell]);
            for (ptrdiff_t half = 0; half < 2; half++) {
                uint32x4_t is_ink = vtstq_u32(bits, vld1q_u32(places + 4 * half));
                vst1q_u8(own.dst + y * own.dst_stride + 32 * cell + 16 * half,
                         vreinterpretq_u8_u32(vbslq_u32(is_ink, ink, paper)));
            }
        }
    }
}

void inki_neon_color(inki_kernels *kernels)
{
    kernels->blend = blend_neon;
    kernels->ramp = ramp_neon;
    kernels->paint_bits = paint_bits_neon;
}

#endif
