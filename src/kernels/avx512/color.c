/* AVX-512 kernels for 32-bit pixels, sixteen to a register. */
#include "kernels/avx512/avx512.h"

#if defined(INKI_X86)

/* A constant in every word. Left to itself, gcc would build it again each time round a loop. */
INKI_AVX512_STEP __m512i constant_words(uint32_t word)
{
    __m512i words = _mm512_set1_epi32((int32_t)word);
#if defined(__GNUC__)
    __asm__("" : "+v"(words));
#endif
    return words;
}

INKI_AVX512_STEP __m512i alpha_words(void)
{
    return constant_words(INKI_ALPHA);
}

/* Each 16-bit lane has a pair of bytes, and a pair of weights that add up to 255. The multiply
 * wants one side signed, so 128 comes off the bytes; 128 * 255 and the rounding then go back on as
 * 0x8000, and the high half of a product with 257 divides by 255 exactly. */
INKI_AVX512_STEP __m512i weigh_pairs64(__m512i pairs, __m512i weights)
{
    __m512i sum =
        _mm512_maddubs_epi16(weights, _mm512_xor_si512(pairs, constant_words(0x80808080)));
    return _mm512_mulhi_epu16(_mm512_xor_si512(sum, constant_words(0x80008000)),
                              constant_words(0x01010101));
}

/* mix() on every byte. */
INKI_AVX512_STEP __m512i mix64(__m512i a, __m512i b, __m512i t)
{
    __m512i rest = _mm512_xor_si512(t, _mm512_set1_epi8(-1));
    return _mm512_packus_epi16(
        weigh_pairs64(_mm512_unpacklo_epi8(a, b), _mm512_unpacklo_epi8(rest, t)),
        weigh_pairs64(_mm512_unpackhi_epi8(a, b), _mm512_unpackhi_epi8(rest, t)));
}

/* Each word made of its own bytes, as the four bytes of `pattern` name them. */
INKI_AVX512_STEP __m512i rearrange64(__m512i words, int32_t pattern)
{
    return _mm512_shuffle_epi8(
        words, _mm512_add_epi8(_mm512_set1_epi32(pattern),
                               _mm512_set4_epi32(0x0C0C0C0C, 0x08080808, 0x04040404, 0)));
}

INKI_AVX512_STEP __m512i combine64(__m512i d, __m512i s, ink_blend blend)
{
    switch (blend) {
    case INK_BLEND_ADD:
        return _mm512_adds_epu8(d, s);
    case INK_BLEND_SUBTRACT:
        return _mm512_subs_epu8(d, s);
    case INK_BLEND_MULTIPLY:
        return mix64(_mm512_setzero_si512(), d, s);
    default:
        return s;
    }
}

/* A translucent pixel on a translucent target needs a division, and is rare. */
INKI_AVX512 static void blend_lanes_slowly(uint8_t *dst, const uint32_t words[16], unsigned lanes,
                                           ink_blend blend)
{
    for (; lanes; lanes &= lanes - 1) {
        ptrdiff_t x = _tzcnt_u32(lanes);
        inki_blend_word(dst + 4 * x, words[x], blend, false);
    }
}

/* Step 8, for the lanes that have some coverage. In a sprite, a test for opaque pixels would be
 * mispredicted too often to pay. */
INKI_AVX512_STEP void blend_sixteen(uint8_t *dst, __m512i s, __mmask16 lanes, ink_blend blend,
                                    bool target_is_opaque, bool wide)
{
    __mmask16 replaced =
        blend == INK_BLEND_OVER ? _mm512_mask_cmpge_epu32_mask(lanes, s, alpha_words()) : 0;
    if (wide && replaced == lanes) {
        _mm512_mask_storeu_epi32(dst, lanes, s);
        return;
    }
    __m512i d = _mm512_maskz_loadu_epi32(lanes, dst);
    __m512i result = _mm512_or_si512(mix64(d, combine64(d, s, blend), rearrange64(s, 0x03030303)),
                                     alpha_words());
    __mmask16 seen_through =
        target_is_opaque ? 0 : _mm512_mask_cmplt_epu32_mask(lanes & ~replaced, d, alpha_words());
    if (seen_through) {
        __mmask16 empty = _mm512_mask_testn_epi32_mask(seen_through, d, alpha_words());
        uint32_t words[16];
        _mm512_storeu_si512(words, s);
        blend_lanes_slowly(dst, words, seen_through & ~empty, blend);
        result = _mm512_mask_mov_epi32(result, empty, s);
        lanes &= (__mmask16)(~seen_through | empty);
    }
    _mm512_mask_storeu_epi32(dst, lanes, result);
}

INKI_AVX512_STEP void blend_blit64(inki_blit blit, inki_blending how, ink_blend blend, bool wide)
{
    __m512i opaque = _mm512_set1_epi32(how.source_is_opaque ? (int32_t)INKI_ALPHA : 0);
    int32_t order = how.swaps_red_and_blue ? 0x03000102 : 0x03020100;
    ptrdiff_t mirrored = -(ptrdiff_t)blit.mirror;
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        for (ptrdiff_t x = 0; x < blit.width; x += 16) {
            ptrdiff_t count = INKI_MIN(blit.width - x, 16);
            __mmask16 lanes = (__mmask16)inki_first_lanes(count);
            ptrdiff_t from = x + (mirrored & (blit.width - count - 2 * x));
            __m512i places = _mm512_abs_epi32(_mm512_sub_epi32(
                _mm512_set1_epi32((int32_t)((count - 1) & mirrored)), inki_count_words()));
            __m512i s = _mm512_maskz_loadu_epi32(lanes, blit.src + y * blit.src_stride + 4 * from);
            s = _mm512_or_si512(rearrange64(_mm512_permutexvar_epi32(places, s), order), opaque);
            blend_sixteen(blit.dst + y * blit.dst_stride + 4 * x, s,
                          _mm512_mask_test_epi32_mask(lanes, s, alpha_words()), blend,
                          how.target_is_opaque, wide);
        }
    }
}

INKI_AVX512 static void blend_avx512(const inki_blit *blit)
{
    inki_blending how = *(const inki_blending *)blit->table;
    if (how.blend != INK_BLEND_OVER) {
        blend_blit64(*blit, how, how.blend, true);
    } else if (blit->width > 16 || how.source_is_opaque) {
        blend_blit64(*blit, how, INK_BLEND_OVER, true);
    } else {
        blend_blit64(*blit, how, INK_BLEND_OVER, false);
    }
}

/* One channel of 32 shades, a 16-bit lane each: one multiply-add of each texel's pair of weights
 * with the ramp's two ends. */
INKI_AVX512_STEP __m512i shade_plane64(__m512i weights, inki_ramping how, int channel)
{
    uint32_t ends = (how.dark >> 8 * channel & 255) | (how.bright >> 8 * channel & 255) << 8;
    return weigh_pairs64(_mm512_set1_epi16((int16_t)ends), weights);
}

/* Up to 32 texels, each a grey and then its alpha. */
INKI_AVX512_STEP void ramp_thirty_two(uint8_t *dst, const uint8_t *src, ptrdiff_t count,
                                      inki_ramping how)
{
    __m512i texels = _mm512_maskz_loadu_epi16((__mmask32)inki_first_lanes(count), src);
    __m512i alphas = constant_words(0xFF00FF00);
    __m512i coverage = _mm512_and_si512(texels, alphas);
    if (how.opacity != 255) {
        __m512i product =
            _mm512_mullo_epi16(_mm512_srli_epi16(texels, 8), _mm512_set1_epi16(how.opacity));
        coverage =
            _mm512_slli_epi16(_mm512_mulhi_epu16(_mm512_add_epi16(product, _mm512_set1_epi16(128)),
                                                 constant_words(0x01010101)),
                              8);
    }
    uint32_t lanes = _mm512_test_epi16_mask(coverage, coverage);
    if (!lanes) {
        return;
    }
    /* Dealt out so that interleaving, which works within 16 bytes, leaves the pixels in order. */
    __m512i deal = _mm512_setr_epi64(0, 4, 1, 5, 2, 6, 3, 7);
    __m512i twice =
        _mm512_and_si512(_mm512_permutexvar_epi64(deal, inki_count64()), _mm512_set1_epi8(-2));
    __m512i weights =
        _mm512_xor_si512(_mm512_permutexvar_epi8(twice, texels), constant_words(0x00FF00FF));
    __m512i front = _mm512_or_si512(shade_plane64(weights, how, 0),
                                    _mm512_slli_epi16(shade_plane64(weights, how, 1), 8));
    __m512i back =
        _mm512_or_si512(shade_plane64(weights, how, 2), _mm512_permutexvar_epi64(deal, coverage));
    blend_sixteen(dst, _mm512_unpacklo_epi16(front, back), (__mmask16)lanes, INK_BLEND_OVER,
                  how.target_is_opaque, true);
    if (count > 16) {
        blend_sixteen(dst + 64, _mm512_unpackhi_epi16(front, back), (__mmask16)(lanes >> 16),
                      INK_BLEND_OVER, how.target_is_opaque, true);
    }
}

INKI_AVX512_STEP void ramp_rows64(inki_blit blit, inki_ramping how)
{
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        const uint8_t *src = blit.src + y * blit.src_stride;
        /* A wide row's first step ends on a cache line. */
        ptrdiff_t x = blit.width > 64 ? (ptrdiff_t)(-(uintptr_t)dst % INKI_LINE / 4) : 0;
        if (x) {
            ramp_thirty_two(dst, src, x, how);
        }
        for (; x + 32 <= blit.width; x += 32) {
            inki_prefetch(dst, 4 * x + 1024);
            inki_prefetch(dst, 4 * x + 1088);
            inki_prefetch(src, 2 * x + 1024);
            ramp_thirty_two(dst + 4 * x, src + 2 * x, 32, how);
        }
        if (x < blit.width) {
            ramp_thirty_two(dst + 4 * x, src + 2 * x, blit.width - x, how);
        }
    }
}

/* The loop for an opaque target calls nothing, so its constants stay in registers. */
INKI_AVX512 static void ramp_avx512(const inki_blit *blit)
{
    inki_ramping how = *(const inki_ramping *)blit->table;
    if (how.target_is_opaque) {
        ramp_rows64(*blit, (inki_ramping){how.dark, how.bright, how.opacity, true});
    } else {
        ramp_rows64(*blit, how);
    }
}

INKI_AVX512 static void shade_avx512(uint8_t *dst, const uint8_t *src, int32_t count,
                                     const inki_shading *shading)
{
    inki_shade_loop(dst, src, count, shading);
}

/* Some lines of up to sixteen pixels. They lie in the four cells from `cell` on, starting `first`
 * pixels from that one's left, and each lane tests its own bit of those cells' bytes. */
INKI_AVX512_STEP void paint_sixteen(const inki_bit_run *run, ptrdiff_t cell, ptrdiff_t first,
                                    __mmask16 lanes, ptrdiff_t lines)
{
    __m512i places = _mm512_add_epi32(inki_count_words(), _mm512_set1_epi32((int32_t)first));
    __m512i bits =
        _mm512_sllv_epi32(_mm512_set1_epi32(1), _mm512_xor_si512(places, _mm512_set1_epi32(7)));
    __m512i cells = _mm512_srli_epi32(places, 3);
    __m512i ink = _mm512_permutexvar_epi32(cells, _mm512_castsi128_si512(v_load(run->ink + cell)));
    __m512i paper =
        _mm512_permutexvar_epi32(cells, _mm512_castsi128_si512(v_load(run->paper + cell)));
    for (ptrdiff_t y = 0; y < lines; y++) {
        __m512i four =
            _mm512_set1_epi32((int32_t)inki_load_word(run->bits + y * run->bits_stride + cell));
        _mm512_mask_storeu_epi32(
            run->dst + y * run->dst_stride + 32 * cell + 4 * first, lanes,
            _mm512_mask_blend_epi32(_mm512_test_epi32_mask(four, bits), paper, ink));
    }
}

/* After the first few pixels, each store fills one cache line. */
INKI_AVX512_STEP void paint_lines64(inki_bit_run run, ptrdiff_t y, ptrdiff_t lines)
{
    run.dst += y * run.dst_stride;
    run.bits += y * run.bits_stride;
    ptrdiff_t head = (ptrdiff_t)(-(uintptr_t)run.dst % INKI_LINE / 4);
    ptrdiff_t last = run.cells - 4;
    ptrdiff_t cell = head / 8;
    paint_sixteen(&run, 0, 0, (__mmask16)inki_first_lanes(head), lines);
    for (; cell <= last; cell += 2) {
        paint_sixteen(&run, cell, head % 8, 0xFFFF, lines);
    }
    for (ptrdiff_t first = 8 * (cell - last) + head % 8; first < 32; first += 16) {
        paint_sixteen(&run, last, first, (__mmask16)inki_first_lanes(32 - first), lines);
    }
}

INKI_AVX512 static void paint_bits_avx512(const inki_bit_run *run)
{
    if (run->cells < 4) {
        inki_paint_bits_portable(run);
        return;
    }
    for (ptrdiff_t y = 0; y + 4 <= run->height; y += 4) {
        paint_lines64(*run, y, 4);
    }
    for (ptrdiff_t y = run->height & ~3; y < run->height; y++) {
        paint_lines64(*run, y, 1);
    }
}

INKI_AVX512 static void fill_avx512(uint8_t *dst, uint32_t word, int32_t count)
{
    for (ptrdiff_t x = 0; x < count; x += 16) {
        _mm512_mask_storeu_epi32(dst + 4 * x, (__mmask16)inki_first_lanes(count - x),
                                 _mm512_set1_epi32((int32_t)word));
    }
}

/* Sixteen words make `scale` registers, each one permute of them. */
INKI_AVX512 static void widen_avx512(uint8_t *dst, const uint8_t *src, int32_t count, int32_t scale)
{
    enum { MOST = 16 };
    __m512i orders[MOST];
    __m512i reciprocal = _mm512_set1_epi32(65536 / scale + 1);
    ptrdiff_t x = 0;
    for (int32_t n = 0; n < scale && scale <= MOST; n++) {
        __m512i lanes = _mm512_add_epi32(inki_count_words(), _mm512_set1_epi32(16 * n));
        orders[n] = _mm512_srli_epi32(_mm512_mullo_epi32(lanes, reciprocal), 16);
    }
    for (; x + 16 <= count && scale <= MOST; x += 16) {
        __m512i words = _mm512_loadu_si512(src + 4 * x);
        for (ptrdiff_t n = 0; n < scale; n++) {
            _mm512_storeu_si512(dst + 4 * x * scale + 64 * n,
                                _mm512_permutexvar_epi32(orders[n], words));
        }
    }
    inki_widen_portable(dst + 4 * x * scale, src + 4 * x, count - (int32_t)x, scale);
}

void inki_avx512_color(inki_kernels *kernels)
{
    kernels->blend = blend_avx512;
    kernels->ramp = ramp_avx512;
    kernels->shade = shade_avx512;
    kernels->paint_bits = paint_bits_avx512;
    kernels->widen = widen_avx512;
    kernels->fill = fill_avx512;
}

#endif
