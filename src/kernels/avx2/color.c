/* AVX2 kernels for 32-bit pixels, eight to a register. */
#include "kernels/v128/color.h"
#include "kernels/avx2/avx2.h"

#if defined(INKI_X86)

INKI_AVX2_STEP __m256i alpha_eight(void)
{
    return _mm256_set1_epi32((int32_t)INKI_ALPHA);
}

/* Each 16-bit lane has a pair of bytes, and a pair of weights that add up to 255. The multiply
 * wants one side signed, so 128 comes off the bytes; 128 * 255 and the rounding then go back on as
 * 0x8000, and the high half of a product with 257 divides by 255 exactly. */
INKI_AVX2_STEP __m256i weigh_pairs32(__m256i pairs, __m256i weights)
{
    __m256i sum = _mm256_maddubs_epi16(weights, _mm256_xor_si256(pairs, _mm256_set1_epi8(-128)));
    return _mm256_mulhi_epu16(_mm256_xor_si256(sum, _mm256_set1_epi16(INT16_MIN)),
                              _mm256_set1_epi16(257));
}

/* mix() on every byte. */
INKI_AVX2_STEP __m256i mix32(__m256i a, __m256i b, __m256i t)
{
    __m256i rest = _mm256_xor_si256(t, _mm256_set1_epi8(-1));
    return _mm256_packus_epi16(
        weigh_pairs32(_mm256_unpacklo_epi8(a, b), _mm256_unpacklo_epi8(rest, t)),
        weigh_pairs32(_mm256_unpackhi_epi8(a, b), _mm256_unpackhi_epi8(rest, t)));
}

/* Each word made of its own bytes, as the four bytes of `pattern` name them. */
INKI_AVX2_STEP __m256i rearrange32(__m256i words, int32_t pattern)
{
    __m256i starts =
        _mm256_broadcastsi128_si256(_mm_setr_epi32(0, 0x04040404, 0x08080808, 0x0C0C0C0C));
    return _mm256_shuffle_epi8(words, _mm256_add_epi8(_mm256_set1_epi32(pattern), starts));
}

INKI_AVX2_STEP __m256i combine32(__m256i d, __m256i s, ink_blend blend)
{
    switch (blend) {
    case INK_BLEND_ADD:
        return _mm256_adds_epu8(d, s);
    case INK_BLEND_SUBTRACT:
        return _mm256_subs_epu8(d, s);
    case INK_BLEND_MULTIPLY:
        return mix32(_mm256_setzero_si256(), d, s);
    default:
        return s;
    }
}

INKI_AVX2 INKI_APART static void blend_on_translucent_avx2(uint8_t *dst, __m256i s, ink_blend blend)
{
    inki_blend_on_translucent(dst, _mm256_castsi256_si128(s), blend);
    inki_blend_on_translucent(dst + 16, _mm256_extracti128_si256(s, 1), blend);
}

/* Step 8. In a sprite, a test for opaque pixels would be mispredicted too often to pay. */
INKI_AVX2_STEP void blend_eight(uint8_t *dst, __m256i s, ink_blend blend, bool target_is_opaque,
                                bool wide)
{
    if (wide && blend == INK_BLEND_OVER && _mm256_testc_si256(s, alpha_eight())) {
        inki_store32(dst, s);
        return;
    }
    __m256i d = inki_load32(dst);
    if (!target_is_opaque && !_mm256_testc_si256(d, alpha_eight())) {
        blend_on_translucent_avx2(dst, s, blend);
        return;
    }
    /* A pixel with no coverage keeps even its fourth byte. */
    __m256i alphas =
        _mm256_andnot_si256(_mm256_cmpeq_epi8(s, _mm256_setzero_si256()), alpha_eight());
    __m256i mixed = mix32(d, combine32(d, s, blend), rearrange32(s, 0x03030303));
    inki_store32(dst, _mm256_or_si256(mixed, alphas));
}

/* The eight words for column `x` of a row. Mirroring loads the halves the other way round. */
INKI_AVX2_STEP __m256i source_eight(const inki_blit *blit, ptrdiff_t x, ptrdiff_t y, __m256i order)
{
    ptrdiff_t mirrored = -(ptrdiff_t)blit->mirror;
    const uint8_t *src =
        blit->src + y * blit->src_stride + 4 * ((x ^ mirrored) + (mirrored & (blit->width - 3)));
    return _mm256_shuffle_epi8(inki_load_pieces(src, src + 16 - (32 & mirrored), 16), order);
}

/* The last few columns go with some that are already done, which are made clear. */
INKI_AVX2_STEP void blend_blit32(inki_blit blit, inki_blending how, ink_blend blend, bool wide)
{
    __m256i opaque = _mm256_set1_epi32(how.source_is_opaque ? (int32_t)INKI_ALPHA : 0);
    __m256i order = _mm256_broadcastsi128_si256(inki_blend_order(how, blit.mirror));
    ptrdiff_t last = blit.width - 8;
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        for (ptrdiff_t x = 0; x <= last; x += 8) {
            __m256i s = _mm256_or_si256(source_eight(&blit, x, y, order), opaque);
            if (!wide || !_mm256_testz_si256(s, alpha_eight())) {
                blend_eight(dst + 4 * x, s, blend, how.target_is_opaque, wide);
            }
        }
    }
    __m256i rest = _mm256_cmpgt_epi32(_mm256_set1_epi32(blit.width % 8),
                                      _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0));
    for (ptrdiff_t y = 0; y < blit.height && blit.width % 8; y++) {
        __m256i s = _mm256_or_si256(source_eight(&blit, last, y, order), opaque);
        blend_eight(blit.dst + y * blit.dst_stride + 4 * last, _mm256_and_si256(s, rest), blend,
                    how.target_is_opaque, false);
    }
}

/* A sprite on an opaque target. This calls nothing, so its constants stay in registers. Its rows
 * are fetched first, since the processor cannot see far enough ahead to overlap their misses. */
INKI_AVX2 INKI_APART static void blend_sprite_avx2(const inki_blit *given, bool swaps_red_and_blue)
{
    inki_blit blit = *given;
    inki_blending how = {.swaps_red_and_blue = swaps_red_and_blue, .target_is_opaque = true};
    for (ptrdiff_t y = 0; y < INKI_MIN(blit.height, 32); y++) {
        inki_prefetch(blit.dst, y * blit.dst_stride);
        inki_prefetch(blit.dst, y * blit.dst_stride + 4 * blit.width - 1);
    }
    if (blit.width == 16) {
        blit.width = 16; /* spelt out, so that each row is unrolled */
        blend_blit32(blit, how, INK_BLEND_OVER, false);
    } else {
        blend_blit32(blit, how, INK_BLEND_OVER, false);
    }
}

INKI_AVX2 INKI_APART static void blend_any_avx2(const inki_blit *blit, inki_blending how)
{
    if (how.blend != INK_BLEND_OVER) {
        blend_blit32(*blit, how, how.blend, false);
    } else if (blit->width > 32 || how.source_is_opaque) {
        blend_blit32(*blit, how, INK_BLEND_OVER, true);
    } else {
        blend_blit32(*blit, how, INK_BLEND_OVER, false);
    }
}

static void blend_avx2(const inki_blit *blit)
{
    const inki_blending *how = blit->table;
    if (blit->width < 8) {
        inki_blend_v128(blit);
    } else if (blit->width <= 32 && how->blend == INK_BLEND_OVER && how->target_is_opaque &&
               !how->source_is_opaque) {
        blend_sprite_avx2(blit, how->swaps_red_and_blue);
    } else {
        blend_any_avx2(blit, *how);
    }
}

/* Sixteen texels, each a grey and then its alpha, become the planes of their shades: one 16-bit
 * lane a pixel, so a mix is one multiply-add of a weight pair with the ramp's two ends. */
INKI_AVX2_STEP __m256i shade_plane(__m256i weights, inki_ramping how, int channel)
{
    uint32_t ends = (how.dark >> 8 * channel & 255) | (how.bright >> 8 * channel & 255) << 8;
    return weigh_pairs32(_mm256_set1_epi16((int16_t)ends), weights);
}

INKI_AVX2_STEP void ramp_sixteen32(uint8_t *dst, const uint8_t *src, inki_ramping how)
{
    __m256i texels = inki_load32(src);
    __m256i alphas = _mm256_set1_epi16(-256);
    if (_mm256_testz_si256(texels, alphas)) {
        return;
    }
    /* Dealt out so that interleaving, which works within 16 bytes, leaves the pixels in order. */
    texels = _mm256_permute4x64_epi64(texels, 0xD8);
    __m256i greys = _mm256_andnot_si256(alphas, texels);
    __m256i weights = _mm256_xor_si256(_mm256_or_si256(greys, _mm256_slli_epi16(texels, 8)),
                                       _mm256_set1_epi16(255));
    if (how.opacity != 255) {
        __m256i product =
            _mm256_mullo_epi16(_mm256_srli_epi16(texels, 8), _mm256_set1_epi16(how.opacity));
        texels =
            _mm256_slli_epi16(_mm256_mulhi_epu16(_mm256_add_epi16(product, _mm256_set1_epi16(128)),
                                                 _mm256_set1_epi16(257)),
                              8);
    }
    __m256i front = _mm256_or_si256(shade_plane(weights, how, 0),
                                    _mm256_slli_epi16(shade_plane(weights, how, 1), 8));
    __m256i back = _mm256_or_si256(shade_plane(weights, how, 2), _mm256_and_si256(texels, alphas));
    blend_eight(dst, _mm256_unpacklo_epi16(front, back), INK_BLEND_OVER, how.target_is_opaque,
                true);
    blend_eight(dst + 32, _mm256_unpackhi_epi16(front, back), INK_BLEND_OVER, how.target_is_opaque,
                true);
}

INKI_AVX2 static void ramp_avx2(const inki_blit *given)
{
    inki_blit blit = *given;
    inki_ramping how = *(const inki_ramping *)blit.table;
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        const uint8_t *src = blit.src + y * blit.src_stride;
        for (ptrdiff_t x = 0; x + 16 <= blit.width; x += 16) {
            inki_prefetch(dst, 4 * x + 1024);
            inki_prefetch(src, 2 * x + 1024);
            ramp_sixteen32(dst + 4 * x, src + 2 * x, how);
        }
    }
    if (blit.width % 16) {
        blit.width < 4 ? inki_ramp_portable(given)
                       : inki_ramp_columns_v128(given, blit.width & ~15);
    }
}

INKI_AVX2 static void shade_avx2(uint8_t *dst, const uint8_t *src, int32_t count,
                                 const inki_shading *shading)
{
    inki_shade_loop(dst, src, count, shading);
}

/* Some lines of eight pixels. They lie in the four cells from `cell` on, starting `first` pixels
 * from that one's left. Each lane shifts its own bit of those cells' bytes to the top, where it
 * chooses the blend. */
INKI_AVX2_STEP void paint_eight(const inki_bit_run *run, ptrdiff_t cell, ptrdiff_t first,
                                ptrdiff_t lines)
{
    __m256i places = _mm256_add_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                                      _mm256_set1_epi32((int32_t)first));
    __m256i shifts = _mm256_xor_si256(places, _mm256_set1_epi32(24));
    __m256i cells = _mm256_srli_epi32(places, 3);
    __m256 ink = _mm256_permutevar_ps(_mm256_castsi256_ps(inki_load_twice(run->ink + cell)), cells);
    __m256 paper =
        _mm256_permutevar_ps(_mm256_castsi256_ps(inki_load_twice(run->paper + cell)), cells);
    for (ptrdiff_t y = 0; y < lines; y++) {
        __m256i four =
            _mm256_set1_epi32((int32_t)inki_load_word(run->bits + y * run->bits_stride + cell));
        __m256 is_ink = _mm256_castsi256_ps(_mm256_sllv_epi32(four, shifts));
        inki_store32(run->dst + y * run->dst_stride + 32 * cell + 4 * first,
                     _mm256_castps_si256(_mm256_blendv_ps(paper, ink, is_ink)));
    }
}

/* Between the first cell and the last, stores are aligned, so none is split between cache lines. */
INKI_AVX2_STEP void paint_lines32(inki_bit_run run, ptrdiff_t y, ptrdiff_t lines)
{
    run.dst += y * run.dst_stride;
    run.bits += y * run.bits_stride;
    ptrdiff_t head = (ptrdiff_t)(-(uintptr_t)run.dst % 32 / 4);
    ptrdiff_t last = run.cells - 4;
    paint_eight(&run, 0, 0, lines);
    for (ptrdiff_t cell = 0; cell < last; cell++) {
        paint_eight(&run, cell, head, lines);
    }
    for (ptrdiff_t n = 0; n < 4; n++) {
        paint_eight(&run, last, n < 3 ? 8 * n + head : 24, lines);
    }
}

/* Four lines share the work of spreading out the colours; more would be too many streams for the
 * prefetcher. */
INKI_AVX2 static void paint_bits_avx2(const inki_bit_run *run)
{
    if (run->cells < 4) {
        inki_paint_bits_portable(run);
        return;
    }
    for (ptrdiff_t y = 0; y + 4 <= run->height; y += 4) {
        paint_lines32(*run, y, 4);
    }
    for (ptrdiff_t y = run->height & ~3; y < run->height; y++) {
        paint_lines32(*run, y, 1);
    }
}

INKI_AVX2 static bool pack_mask_avx2(uint8_t *bits, const uint8_t *mask, int32_t cells)
{
    __m256i reverse = _mm256_xor_si256(_mm256_broadcastsi128_si256(v_count()), _mm256_set1_epi8(7));
    __m256i seen = _mm256_setzero_si256();
    ptrdiff_t cell = 0;
    for (; cell + 4 <= cells; cell += 4) {
        __m256i bytes = inki_load32(mask + 8 * cell);
        __m256i tops = _mm256_slli_epi16(_mm256_shuffle_epi8(bytes, reverse), 7);
        inki_store_word(bits + cell, (uint32_t)_mm256_movemask_epi8(tops));
        seen = _mm256_or_si256(seen, bytes);
    }
    bool exempt = !_mm256_testz_si256(seen, _mm256_set1_epi8(INK_MASK_EXEMPT));
    return (cell < cells &&
            inki_pack_mask_portable(bits + cell, mask + 8 * cell, cells - (int32_t)cell)) ||
           exempt;
}

INKI_AVX2 static void mix_avx2(uint8_t *dst, const uint8_t *words, const uint8_t *others,
                               int32_t count, inki_mix_weights how)
{
    __m256i weights = _mm256_set1_epi32((int32_t)how.weights);
    ptrdiff_t x = 0;
    for (; x + 8 <= count; x += 8) {
        __m256i other =
            others ? inki_load32(others + 4 * x) : _mm256_set1_epi32((int32_t)how.other);
        inki_store32(dst + 4 * x, mix32(inki_load32(words + 4 * x), other, weights));
    }
    if (x < count) {
        inki_mix_portable(dst + 4 * x, words + 4 * x, others ? others + 4 * x : NULL,
                          count - (int32_t)x, how);
    }
}

INKI_AVX2 static void fill_avx2(uint8_t *dst, uint32_t word, int32_t count)
{
    inki_fill_loop(dst, word, count);
}

/* Eight words make `scale` registers, each one permute of them. */
INKI_AVX2 static void widen_avx2(uint8_t *dst, const uint8_t *src, int32_t count, int32_t scale)
{
    enum { MOST = 16 };
    __m256i orders[MOST];
    __m256i reciprocal = _mm256_set1_epi32(65536 / scale + 1);
    ptrdiff_t x = 0;
    for (int32_t n = 0; n < scale && scale <= MOST; n++) {
        __m256i lanes =
            _mm256_add_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32(8 * n));
        orders[n] = _mm256_srli_epi32(_mm256_mullo_epi32(lanes, reciprocal), 16);
    }
    for (; x + 8 <= count && scale <= MOST; x += 8) {
        __m256i words = inki_load32(src + 4 * x);
        for (ptrdiff_t n = 0; n < scale; n++) {
            inki_store32(dst + 4 * x * scale + 32 * n,
                         _mm256_permutevar8x32_epi32(words, orders[n]));
        }
    }
    inki_widen_portable(dst + 4 * x * scale, src + 4 * x, count - (int32_t)x, scale);
}

void inki_avx2_color(inki_kernels *kernels)
{
    kernels->blend = blend_avx2;
    kernels->ramp = ramp_avx2;
    kernels->shade = shade_avx2;
    kernels->paint_bits = paint_bits_avx2;
    kernels->pack_mask = pack_mask_avx2;
    kernels->widen = widen_avx2;
    kernels->mix = mix_avx2;
    kernels->fill = fill_avx2;
}

#endif
