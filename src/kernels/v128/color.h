/* Step 8 for four pixels. AVX2 uses these where its own width is no help. */
#ifndef INKI_V128_COLOR_H
#define INKI_V128_COLOR_H

#include "kernels/v128/v128.h"

#if defined(INKI_V128)

/* The kernels that AVX2 hands its edges to. The second draws the columns from `first` on, of a blit
 * that is at least 4 wide. */
inki_blit_kernel inki_blend_v128;
void inki_ramp_columns_v128(const inki_blit *given, int32_t first);

/* The shuffle that makes each word from the bytes that `pattern` names, in a pixel of `bytes`. */
INKI_V128_STEP inki_v128 v_channel_order(uint32_t pattern, uint32_t bytes)
{
    uint32_t step = bytes * 0x01010101;
    return v_add8(v_all32(pattern), v_of_words(0, step, 2 * step, 3 * step));
}

/* The shuffle that puts four source pixels, and their channels, in the target's order. */
INKI_V128_STEP inki_v128 inki_blend_order(inki_blending how, bool mirror)
{
    return v_xor(v_channel_order(how.swaps_red_and_blue ? 0x03000102 : 0x03020100, 4),
                 v_all8(12 & -(int)mirror));
}

INKI_V128_STEP inki_v128 inki_combine_four(inki_v128 d, inki_v128 s, ink_blend blend)
{
    switch (blend) {
    case INK_BLEND_ADD:
        return v_add_clamped8(d, s);
    case INK_BLEND_SUBTRACT:
        return v_sub_clamped8(d, s);
    case INK_BLEND_MULTIPLY:
        return v_mix(v_all8(0), d, s);
    default:
        return s;
    }
}

/* A pixel with no coverage keeps even its fourth byte. */
INKI_V128_STEP inki_v128 inki_blend_on_opaque(inki_v128 d, inki_v128 s, ink_blend blend)
{
    inki_v128 mixed =
        v_mix(d, inki_combine_four(d, s, blend), v_shuffle(s, v_channel_order(0x03030303, 4)));
    return v_or(mixed, v_and_not(v_all32(INKI_ALPHA), v_equal8(s, v_all8(0))));
}

/* Only a translucent pixel that shows through needs a division, and such pixels are rare. */
INKI_V128_STEP void inki_blend_on_translucent(uint8_t *dst, inki_v128 s, ink_blend blend)
{
    inki_v128 d = v_load(dst);
    inki_v128 coverage = v_right32(s, 24);
    inki_v128 under = v_right32(d, 24);
    inki_v128 untouched = v_equal32(coverage, v_all8(0));
    inki_v128 hidden = v_equal32(coverage, v_all32(blend == INK_BLEND_OVER ? 255 : 256));
    inki_v128 replaced = v_and_not(v_or(hidden, v_equal32(under, v_all8(0))), untouched);
    if (v_any(v_and_not(v_greater32(v_all32(255), under), v_or(untouched, replaced)))) {
        uint32_t words[4];
        v_store(words, s);
        inki_blend_words(dst, words, 4, blend);
    } else {
        v_store(dst, v_select(replaced, s, inki_blend_on_opaque(d, s, blend)));
    }
}

#endif

#endif
