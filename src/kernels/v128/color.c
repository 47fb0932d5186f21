/* 128-bit kernels for 32-bit pixels, four to a register. */
#include "kernels/v128/color.h"

#if defined(INKI_V128)

INKI_V128_STEP bool is_all_opaque(inki_v128 words)
{
    return !v_any(v_and_not(v_all32(INKI_ALPHA), words));
}

INKI_V128 INKI_APART static void blend_on_translucent_v128(uint8_t *dst, inki_v128 s,
                                                           ink_blend blend)
{
    inki_blend_on_translucent(dst, s, blend);
}

INKI_V128_STEP void blend_four(uint8_t *dst, inki_v128 s, ink_blend blend, bool target_is_opaque)
{
    inki_v128 d = v_load(dst);
    if (target_is_opaque || is_all_opaque(d)) {
        v_store(dst, inki_blend_on_opaque(d, s, blend));
    } else {
        blend_on_translucent_v128(dst, s, blend);
    }
}

/* A mask of the words that are among the last `count` of four. */
INKI_V128_STEP inki_v128 last_words(int32_t count)
{
    return v_greater32(v_all32(count), v_of_words(3, 2, 1, 0));
}

/* In a sprite, a test for clear or opaque pixels would be mispredicted too often to pay. The last
 * few columns go with some that are already done, which are made clear. */
INKI_V128_STEP void blend_blit_by_fours(inki_blit blit, inki_blending how, ink_blend blend,
                                        bool wide)
{
    inki_v128 opaque = v_all32(how.source_is_opaque ? INKI_ALPHA : 0);
    inki_v128 order = inki_blend_order(how, blit.mirror);
    ptrdiff_t mirrored = -(ptrdiff_t)blit.mirror;
    ptrdiff_t last = blit.width - 4;
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        const uint8_t *src = blit.src + y * blit.src_stride;
        for (ptrdiff_t x = 0, from = mirrored & last; x <= last;
             x += 4, from += 4 - (8 & mirrored)) {
            inki_v128 s = v_or(v_shuffle(v_load(src + 4 * from), order), opaque);
            if (wide && blend == INK_BLEND_OVER && is_all_opaque(s)) {
                v_store(dst + 4 * x, s);
            } else if (!wide || v_any(v_and(s, v_all32(INKI_ALPHA)))) {
                blend_four(dst + 4 * x, s, blend, how.target_is_opaque);
            }
        }
    }
    for (ptrdiff_t y = 0; y < blit.height && blit.width % 4; y++) {
        inki_v128 s =
            v_shuffle(v_load(blit.src + y * blit.src_stride + 4 * (last & ~mirrored)), order);
        blend_four(blit.dst + y * blit.dst_stride + 4 * last,
                   v_and(v_or(s, opaque), last_words(blit.width % 4)), blend, how.target_is_opaque);
    }
}

INKI_V128 void inki_blend_v128(const inki_blit *blit)
{
    inki_blending how = *(const inki_blending *)blit->table;
    if (blit->width < 4) {
        inki_blend_portable(blit);
    } else if (how.blend != INK_BLEND_OVER) {
        blend_blit_by_fours(*blit, how, how.blend, false);
    } else if (blit->width > 32 || how.source_is_opaque) {
        blend_blit_by_fours(*blit, how, INK_BLEND_OVER, true);
    } else {
        blend_blit_by_fours(*blit, how, INK_BLEND_OVER, false);
    }
}

/* Four texels, each a grey and then its alpha. The ramp's alpha runs from 0 to the opacity, so one
 * mix gives both the shades and their coverage. */
INKI_V128_STEP inki_v128 ramp_four(const uint8_t *src, inki_ramping how)
{
    return v_mix(v_all32(how.dark & ~INKI_ALPHA),
                 v_all32((how.bright & ~INKI_ALPHA) | (uint32_t)how.opacity << 24),
                 v_shuffle(v_load_half(src), v_channel_order(0x01000000, 2)));
}

INKI_V128_STEP void ramp_eight(uint8_t *dst, const uint8_t *src, inki_ramping how)
{
    inki_v128 alphas = v_all16(0xFF00);
    if (!v_any(v_and(v_load(src), alphas))) {
        return;
    }
    bool replaces = how.opacity == 255 && !v_any(v_and_not(alphas, v_load(src)));
    for (ptrdiff_t x = 0; x < 8; x += 4) {
        inki_v128 s = ramp_four(src + 2 * x, how);
        replaces ? v_store(dst + 4 * x, s)
                 : blend_four(dst + 4 * x, s, INK_BLEND_OVER, how.target_is_opaque);
    }
}

INKI_V128 void inki_ramp_columns_v128(const inki_blit *given, int32_t first)
{
    inki_blit blit = *given;
    inki_ramping how = *(const inki_ramping *)blit.table;
    int32_t end = first + ((blit.width - first) & ~7);
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        const uint8_t *src = blit.src + y * blit.src_stride;
        for (ptrdiff_t x = first; x < end; x += 8) {
            ramp_eight(dst + 4 * x, src + 2 * x, how);
        }
    }
    for (int32_t x = end; x < blit.width; x += 4) {
        ptrdiff_t at = INKI_MIN(x, blit.width - 4);
        for (ptrdiff_t y = 0; y < blit.height; y++) {
            inki_v128 s = ramp_four(blit.src + y * blit.src_stride + 2 * at, how);
            blend_four(blit.dst + y * blit.dst_stride + 4 * at,
                       v_and(s, last_words(blit.width - x)), INK_BLEND_OVER, how.target_is_opaque);
        }
    }
}

static void ramp_v128(const inki_blit *blit)
{
    blit->width < 4 ? inki_ramp_portable(blit) : inki_ramp_columns_v128(blit, 0);
}

/* Steps 1 and 2. Swaps go from last to first against the originals, so that the first wins and
 * none chains. */
INKI_V128_STEP inki_v128 swap_four(inki_v128 words, const inki_shading *shading)
{
    inki_v128 rgb = v_and_not(words, v_all32(INKI_ALPHA));
    inki_v128 before = v_and_not(words, v_equal32(rgb, v_all32(shading->key)));
    inki_v128 result = before;
    /* A clear pixel is given a colour that matches nothing. */
    rgb = v_or(rgb, v_equal32(v_right32(before, 24), v_all8(0)));
    for (uint32_t n = shading->swap_count; n-- > 0;) {
        const inki_word_swap *swap = &shading->swaps[n];
        result = v_select(v_equal32(rgb, v_all32(swap->from)),
                          v_or(v_and(before, v_all32(swap->keep)), v_all32(swap->put)), result);
    }
    return result;
}

INKI_V128_STEP inki_v128 ramp_by_luma(inki_v128 words, const inki_shading *shading)
{
    inki_v128 ends = v_dot16(v_and(words, v_all16(255)),
                             v_all32(shading->blue_first ? 77 << 16 | 29 : 29 << 16 | 77));
    inki_v128 sum =
        v_add32(v_add32(ends, v_dot16(v_right16(words, 8), v_all32(150))), v_all32(128));
    inki_v128 shades = v_mix(v_all32(shading->dark), v_all32(shading->bright),
                             v_shuffle(sum, v_channel_order(0x01010101, 4)));
    return v_select(v_all32(INKI_ALPHA), words, shades);
}

/* The last four may overlap those before them. */
INKI_V128 static void shade_v128(uint8_t *dst, const uint8_t *src, int32_t count,
                                 const inki_shading *given)
{
    if (count < 4) {
        inki_shade_portable(dst, src, count, given);
        return;
    }
    inki_shading shading = *given;
    bool grey = shading.format == INK_FORMAT_GREY_ALPHA;
    bool reorders = inki_is_blue_first(shading.format) != shading.blue_first;
    inki_v128 order = grey ? v_channel_order(0x01000000, 2)
                           : v_channel_order(reorders ? 0x03000102 : 0x03020100, 4);
    inki_v128 opaque = v_all32(inki_ignores_alpha(shading.format) ? INKI_ALPHA : 0);
    bool swaps = shading.key < INKI_ALPHA || shading.swap_count;
    uint32_t factor = inki_shading_factor(&shading);
    ptrdiff_t next = 0;
    bool only_copies = !grey && !swaps && !shading.ramps && factor == ~0U;
    for (; only_copies && next + 4 <= count; next += 4) {
        v_store(dst + 4 * next, v_or(v_shuffle(v_load(src + 4 * next), order), opaque));
    }
    for (; next < count; next += 4) {
        ptrdiff_t x = INKI_MIN(next, count - 4);
        inki_v128 words =
            v_or(v_shuffle(grey ? v_load_half(src + 2 * x) : v_load(src + 4 * x), order), opaque);
        words = swaps ? swap_four(words, &shading) : words;
        words = shading.ramps ? ramp_by_luma(words, &shading) : words;
        v_store(dst + 4 * x, factor == ~0U ? words : v_mix(v_all8(0), words, v_all32(factor)));
    }
}

INKI_V128 static void mix_v128(uint8_t *dst, const uint8_t *words, const uint8_t *others,
                               int32_t count, inki_mix_weights how)
{
    ptrdiff_t x = 0;
    for (; x + 4 <= count; x += 4) {
        inki_v128 other = others ? v_load(others + 4 * x) : v_all32(how.other);
        v_store(dst + 4 * x, v_mix(v_load(words + 4 * x), other, v_all32(how.weights)));
    }
    if (x < count) {
        inki_mix_portable(dst + 4 * x, words + 4 * x, others ? others + 4 * x : NULL,
                          count - (int32_t)x, how);
    }
}

void inki_v128_color(inki_kernels *kernels)
{
    kernels->blend = inki_blend_v128;
    kernels->ramp = ramp_v128;
    kernels->mix = mix_v128;
    kernels->shade = shade_v128;
}

#endif
