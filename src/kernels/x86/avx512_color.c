/* AVX-512 kernels for 32-bit pixels, sixteen to a register. */
#include "kernels/x86/x86.h"

#if defined(INKI_X86)

INKI_AVX512_STEP __m512i alpha_words(void)
{
    return _mm512_set1_epi32((int32_t)INKI_ALPHA);
}

/* Each 16-bit lane has a pair of bytes, and a pair of weights that add up to 255. The multiply
 * wants one side signed, so 128 comes off the bytes; 128 * 255 and the rounding then go back on as
 * 0x8000, and the high half of a product with 257 divides by 255 exactly. */
INKI_AVX512_STEP __m512i weigh_pairs64(__m512i pairs, __m512i weights)
{
    __m512i sum = _mm512_maddubs_epi16(weights, _mm512_xor_si512(pairs, _mm512_set1_epi8(-128)));
    return _mm512_mulhi_epu16(_mm512_xor_si512(sum, _mm512_set1_epi16(INT16_MIN)),
                              _mm512_set1_epi16(257));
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

/* Step 8, for the lanes that have some coverage. */
INKI_AVX512_STEP void blend_sixteen(uint8_t *dst, __m512i s, __mmask16 lanes, ink_blend blend,
                                    bool target_is_opaque)
{
    __mmask16 replaced =
        blend == INK_BLEND_OVER ? _mm512_mask_cmpge_epu32_mask(lanes, s, alpha_words()) : 0;
    if (replaced == lanes) {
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

INKI_AVX512_STEP void blend_block64(inki_block block, inki_blending how, ink_blend blend)
{
    __m512i opaque = _mm512_set1_epi32(how.source_is_opaque ? (int32_t)INKI_ALPHA : 0);
    int32_t order = how.swaps_red_and_blue ? 0x03000102 : 0x03020100;
    for (ptrdiff_t y = 0; y < block.height; y++) {
        for (ptrdiff_t x = 0; x < block.width; x += 16) {
            __mmask16 lanes = (__mmask16)inki_first_lanes(block.width - x);
            __m512i s = _mm512_maskz_loadu_epi32(lanes, block.src + y * block.src_stride + 4 * x);
            s = _mm512_or_si512(rearrange64(s, order), opaque);
            blend_sixteen(block.dst + y * block.dst_stride + 4 * x, s,
                          _mm512_mask_test_epi32_mask(lanes, s, alpha_words()), blend,
                          how.target_is_opaque);
        }
    }
}

INKI_AVX512 static void blend_avx512(const inki_block *blocks, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        inki_blending how = *(const inki_blending *)blocks[n].table;
        how.blend == INK_BLEND_OVER ? blend_block64(blocks[n], how, INK_BLEND_OVER)
                                    : blend_block64(blocks[n], how, how.blend);
    }
}

INKI_AVX512_STEP void ramp_sixteen(uint8_t *dst, const uint8_t *src, ptrdiff_t count,
                                   inki_ramping how)
{
    /* Each word is a grey, then its alpha. */
    __m512i texels =
        _mm512_cvtepu16_epi32(_mm256_maskz_loadu_epi16((__mmask16)inki_first_lanes(count), src));
    __m512i alpha = _mm512_srli_epi32(texels, 8);
    if (how.opacity != 255) {
        alpha = _mm512_mulhi_epu16(
            _mm512_add_epi32(_mm512_mullo_epi16(alpha, _mm512_set1_epi32(how.opacity)),
                             _mm512_set1_epi32(128)),
            _mm512_set1_epi32(257));
    }
    __mmask16 lanes = _mm512_test_epi32_mask(alpha, alpha);
    if (lanes) {
        __m512i shade =
            mix64(_mm512_set1_epi32((int32_t)(how.dark & ~INKI_ALPHA)),
                  _mm512_set1_epi32((int32_t)(how.bright & ~INKI_ALPHA)), rearrange64(texels, 0));
        blend_sixteen(dst, _mm512_or_si512(shade, _mm512_slli_epi32(alpha, 24)), lanes,
                      INK_BLEND_OVER, how.target_is_opaque);
    }
}

INKI_AVX512 static void ramp_avx512(const inki_block *blocks, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        inki_block block = blocks[n];
        inki_ramping how = *(const inki_ramping *)block.table;
        for (ptrdiff_t y = 0; y < block.height; y++) {
            uint8_t *dst = block.dst + y * block.dst_stride;
            const uint8_t *src = block.src + y * block.src_stride;
            /* A wide row's first step ends on a cache line. */
            ptrdiff_t x = block.width > 64 ? (ptrdiff_t)(-(uintptr_t)dst % INKI_LINE / 4) : 0;
            if (x) {
                ramp_sixteen(dst, src, x, how);
            }
            for (; x < block.width; x += 16) {
                ramp_sixteen(dst + 4 * x, src + 2 * x, block.width - x, how);
            }
        }
    }
}

INKI_AVX512 static void shade_avx512(uint8_t *dst, const uint8_t *src, int32_t count,
                                     const inki_shading *shading)
{
    inki_shade_loop(dst, src, count, shading);
}

/* Two cells to a register: their sixteen bits choose between ink and paper. */
INKI_AVX512 static void paint_bits_avx512(const inki_bit_run *run)
{
    inki_bit_run own = *run;
    __m512i places = _mm512_setr_epi32(0x80, 0x40, 0x20, 0x10, 8, 4, 2, 1, 0x8000, 0x4000, 0x2000,
                                       0x1000, 0x800, 0x400, 0x200, 0x100);
    ptrdiff_t cell = 0;
    for (; cell + 2 <= own.cells; cell += 2) {
        __m512i ink = _mm512_mask_set1_epi32(_mm512_set1_epi32((int32_t)own.ink[cell]), 0xFF00,
                                             (int32_t)own.ink[cell + 1]);
        __m512i paper = _mm512_mask_set1_epi32(_mm512_set1_epi32((int32_t)own.paper[cell]), 0xFF00,
                                               (int32_t)own.paper[cell + 1]);
        for (ptrdiff_t y = 0; y < own.height; y++) {
            int16_t bits;
            memcpy(&bits, own.bits + y * own.bits_stride + cell, sizeof bits);
            __mmask16 is_ink = _mm512_test_epi32_mask(_mm512_set1_epi16(bits), places);
            _mm512_storeu_si512(own.dst + y * own.dst_stride + 32 * cell,
                                _mm512_mask_blend_epi32(is_ink, paper, ink));
        }
    }
    if (cell < own.cells) {
        inki_paint_bits_portable(&(inki_bit_run){own.dst + 32 * cell, own.bits + cell,
                                                 own.dst_stride, own.bits_stride, own.ink + cell,
                                                 own.paper + cell, 1, own.height});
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
