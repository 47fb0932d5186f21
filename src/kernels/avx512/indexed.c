/* AVX-512 kernels for indexed sources. Edges are masked, so nothing falls back. */
#include "kernels/avx512/avx512.h"

#if defined(INKI_X86)

/* Narrow rows use narrow loads and stores, which cross fewer cache lines. */
INKI_AVX512_STEP __m512i load_some(const uint8_t *bytes, uint64_t lanes, int size)
{
    if (size == 16) {
        return _mm512_castsi128_si512(_mm_maskz_loadu_epi8((__mmask16)lanes, bytes));
    }
    return size == 32 ? _mm512_castsi256_si512(_mm256_maskz_loadu_epi8((__mmask32)lanes, bytes))
                      : _mm512_maskz_loadu_epi8(lanes, bytes);
}

INKI_AVX512_STEP void store_some(uint8_t *bytes, uint64_t lanes, __m512i vector, int size)
{
    if (size == 16) {
        _mm_mask_storeu_epi8(bytes, (__mmask16)lanes, _mm512_castsi512_si128(vector));
    } else if (size == 32) {
        _mm256_mask_storeu_epi8(bytes, (__mmask32)lanes, _mm512_castsi512_si256(vector));
    } else {
        _mm512_mask_storeu_epi8(bytes, lanes, vector);
    }
}

/* For each lane, which of `count` loaded texels it shows. No branch depends on the mirror. */
INKI_AVX512_STEP __m512i texel_order(__m512i lanes, ptrdiff_t count, bool mirror)
{
    __m512i last = _mm512_set1_epi8((char)((count - 1) & -(ptrdiff_t)mirror));
    return _mm512_abs_epi8(_mm512_sub_epi8(last, lanes));
}

/* A table of 256 bytes, of which a `small` one has only the first 64. */
INKI_AVX512_STEP __m512i look_up_bytes(const uint8_t *table, __m512i indices, bool small)
{
    if (small) {
        return _mm512_permutexvar_epi8(indices, _mm512_loadu_si512(table));
    }
    __m512i low = _mm512_permutex2var_epi8(_mm512_loadu_si512(table), indices,
                                           _mm512_loadu_si512(table + 64));
    __m512i high = _mm512_permutex2var_epi8(_mm512_loadu_si512(table + 128), indices,
                                            _mm512_loadu_si512(table + 192));
    return _mm512_mask_blend_epi8(_mm512_movepi8_mask(indices), low, high);
}

enum { AND_THEN_XOR = 0x6A }; /* as a truth table */

typedef enum wide_job { WIDE_COPY, WIDE_EDIT } wide_job;

INKI_AVX512_STEP void do_bytes(wide_job job, const inki_blit *blit, uint8_t *dst, __m512i texels,
                               uint64_t lanes, int size, bool small)
{
    if (job == WIDE_COPY) {
        uint64_t dropped = _mm512_cmpeq_epi8_mask(texels, _mm512_set1_epi8((char)blit->key));
        store_some(dst, blit->key < 0 ? lanes : lanes & ~dropped,
                   _mm512_add_epi8(texels, _mm512_set1_epi8((char)blit->bank)), size);
    } else {
        const inki_edits *edits = blit->table;
        store_some(dst, lanes,
                   _mm512_ternarylogic_epi32(
                       load_some(dst, lanes, size), look_up_bytes(edits->keep, texels, small),
                       look_up_bytes(edits->put, texels, small), AND_THEN_XOR),
                   size);
    }
}

/* Each row in steps of `size`, and then whatever is left. A narrow blit has only that. */
INKI_AVX512_STEP void walk_bytes(wide_job job, inki_blit blit, int size, bool narrow, bool small)
{
    ptrdiff_t whole = narrow ? 0 : (blit.width - 1) / size * size;
    ptrdiff_t rest = blit.width - whole;
    uint64_t all = inki_first_lanes(size);
    uint64_t last = inki_first_lanes(rest);
    __m512i order = texel_order(inki_count64(), size, blit.mirror);
    __m512i last_order = texel_order(inki_count64(), rest, blit.mirror);
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        const uint8_t *src = blit.src + y * blit.src_stride;
        for (ptrdiff_t x = 0; x < whole; x += size) {
            __m512i texels = load_some(src + (blit.mirror ? blit.width - size - x : x), all, size);
            do_bytes(job, &blit, dst + x, _mm512_permutexvar_epi8(order, texels), all, size, small);
        }
        __m512i texels = load_some(src + (blit.mirror ? 0 : whole), last, size);
        do_bytes(job, &blit, dst + whole, _mm512_permutexvar_epi8(last_order, texels), last, size,
                 small);
    }
}

INKI_AVX512_STEP void walk_by_width(wide_job job, const inki_blit *blit, bool small)
{
    if (blit->width <= 16) {
        walk_bytes(job, *blit, 16, true, small);
    } else if (blit->width <= 32) {
        walk_bytes(job, *blit, 32, true, small);
    } else {
        walk_bytes(job, *blit, 64, false, small);
    }
}

/* The commonest sprite. Reading the target and blending beats a masked store, as loads that miss
 * the cache overlap better than stores do. */
INKI_AVX512_STEP void copy_keyed_sixteen(inki_blit blit, ptrdiff_t height)
{
    __m128i order = _mm_xor_si128(v_count(), _mm_set1_epi8((char)(15 & -(int)blit.mirror)));
    __m128i key = _mm_set1_epi8((char)blit.key);
    __m128i bank = _mm_set1_epi8((char)blit.bank);
    for (ptrdiff_t y = 0; y < height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        __m128i texels = _mm_shuffle_epi8(v_load(blit.src + y * blit.src_stride), order);
        v_store(dst,
                _mm_mask_add_epi8(v_load(dst), _mm_cmpneq_epi8_mask(texels, key), texels, bank));
    }
}

INKI_AVX512 INKI_APART static void copy_any_avx512(const inki_blit *blit)
{
    walk_by_width(WIDE_COPY, blit, true);
}

INKI_AVX512 static void copy_avx512(const inki_blit *blit)
{
    if (blit->width == 16 && blit->key != INKI_NO_KEY) {
        blit->height == 16 ? copy_keyed_sixteen(*blit, 16)
                           : copy_keyed_sixteen(*blit, blit->height);
    } else {
        copy_any_avx512(blit);
    }
}

/* A small sprite of up to 16 colours. Narrow registers have more ports to run on. */
INKI_AVX512_STEP void edit_small_sprite(inki_blit blit)
{
    const inki_edits *edits = blit.table;
    __mmask16 lanes = (__mmask16)inki_first_lanes(blit.width);
    __m128i order = inki_narrow_order(blit);
    __m128i keep = v_load(edits->keep);
    __m128i put = v_load(edits->put);
#pragma GCC unroll 4
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        __m128i texels =
            _mm_shuffle_epi8(_mm_maskz_loadu_epi8(lanes, blit.src + y * blit.src_stride), order);
        _mm_mask_storeu_epi8(dst, lanes,
                             _mm_ternarylogic_epi32(_mm_maskz_loadu_epi8(lanes, dst),
                                                    _mm_shuffle_epi8(keep, texels),
                                                    _mm_shuffle_epi8(put, texels), AND_THEN_XOR));
    }
}

INKI_AVX512 INKI_APART static void edit_any_avx512(const inki_blit *blit)
{
    blit->last_index < 64 ? walk_by_width(WIDE_EDIT, blit, true)
                          : walk_by_width(WIDE_EDIT, blit, false);
}

INKI_AVX512 static void edit_avx512(const inki_blit *blit)
{
    if (blit->width == 16 && blit->last_index < 16) {
        inki_blit whole = *blit;
        whole.width = 16;
        edit_small_sprite(whole);
    } else {
        blit->width < 16 && blit->last_index < 16 ? edit_small_sprite(*blit)
                                                  : edit_any_avx512(blit);
    }
}

/* Four rows of up to 16 bytes, from `first` on, in one register. Rows past `last` repeat it. */
INKI_AVX512_STEP __m512i load_four_rows(const uint8_t *bytes, ptrdiff_t stride, ptrdiff_t first,
                                        ptrdiff_t last, __mmask16 lanes)
{
#define ROW(n) _mm_maskz_loadu_epi8(lanes, bytes + INKI_MIN(first + (n), last) * stride)
    __m512i rows = _mm512_inserti32x4(_mm512_castsi128_si512(ROW(0)), ROW(1), 1);
    return _mm512_inserti32x4(_mm512_inserti32x4(rows, ROW(2), 2), ROW(3), 3);
#undef ROW
}

INKI_AVX512_STEP void store_four_rows(uint8_t *bytes, ptrdiff_t stride, ptrdiff_t first,
                                      ptrdiff_t last, __mmask16 lanes, __m512i rows)
{
#define ROW(n)                                                                                     \
    _mm_mask_storeu_epi8(bytes + INKI_MIN(first + (n), last) * stride, lanes,                      \
                         _mm512_extracti32x4_epi32(rows, n))
    ROW(0), ROW(1), ROW(2), ROW(3);
#undef ROW
}

/* Up to 16x16 pixels. Each of the source's colours sends the pixels that it covers through its own
 * row of results: `low` through the row's first half and `high` through its second, in place. */
INKI_AVX512_STEP void table_blend_square(inki_blit blit, ptrdiff_t last, ptrdiff_t registers)
{
    inki_table_blend table_blend = *(const inki_table_blend *)blit.table;
    __mmask16 lanes = (__mmask16)inki_first_lanes(blit.width);
    __m512i order = texel_order(_mm512_broadcast_i32x4(v_count()), blit.width, blit.mirror);
    __m512i texels[4];
    __m512i under[4];
    __m512i low[4];
    __m512i high[4];
    for (ptrdiff_t n = 0; n < registers; n++) {
        texels[n] = _mm512_shuffle_epi8(
            load_four_rows(blit.src, blit.src_stride, 4 * n, last, lanes), order);
        low[n] = high[n] = under[n] = load_four_rows(blit.dst, blit.dst_stride, 4 * n, last, lanes);
    }
    for (int first = 0; first <= blit.last_index; first += 8) {
        /* A bit for each of eight colours, which comes to the top in its turn. */
        __m512i turns[4];
        for (ptrdiff_t n = 0; n < registers; n++) {
            __m512i places = _mm512_min_epu8(
                _mm512_sub_epi8(texels[n], _mm512_set1_epi8((char)first)), _mm512_set1_epi8(8));
            turns[n] =
                _mm512_shuffle_epi8(_mm512_maskz_set1_epi64(0x55, 0x0102040810204080), places);
        }
        for (int index = first; index <= INKI_MIN(first + 7, blit.last_index); index++) {
            const uint8_t *row = table_blend.rows + 256 * table_blend.edits->put[index];
            for (ptrdiff_t n = 0; n < registers && !table_blend.edits->keep[index]; n++) {
                uint64_t covered = _mm512_movepi8_mask(turns[n]);
                low[n] = _mm512_mask2_permutex2var_epi8(_mm512_loadu_si512(row), low[n], covered,
                                                        _mm512_loadu_si512(row + 64));
                high[n] = _mm512_mask2_permutex2var_epi8(_mm512_loadu_si512(row + 128), high[n],
                                                         covered, _mm512_loadu_si512(row + 192));
            }
            for (ptrdiff_t n = 0; n < registers; n++) {
                turns[n] = _mm512_slli_epi16(turns[n], 1);
            }
        }
    }
    for (ptrdiff_t n = 0; n < registers; n++) {
        store_four_rows(blit.dst, blit.dst_stride, 4 * n, last, lanes,
                        _mm512_mask_blend_epi8(_mm512_movepi8_mask(under[n]), low[n], high[n]));
    }
}

INKI_AVX512 static void table_blend_avx512(const inki_blit *blit)
{
    if (blit->last_index >= 32) {
        inki_table_blend_portable(blit);
        return;
    }
    for (ptrdiff_t y = 0; y < blit->height; y += 16) {
        for (ptrdiff_t x = 0; x < blit->width; x += 16) {
            inki_blit square = *blit;
            ptrdiff_t last = blit->height - 1 - y;
            square.width = (int32_t)INKI_MIN(blit->width - x, 16);
            square.dst += y * blit->dst_stride + x;
            square.src +=
                y * blit->src_stride + (blit->mirror ? blit->width - square.width - x : x);
            if (last >= 15 && square.width == 16) {
                table_blend_square(square, 15, 4);
            } else {
                last >= 8 ? table_blend_square(square, last, 4)
                          : table_blend_square(square, last, 2);
            }
        }
    }
}

INKI_AVX512_STEP void store_words(uint8_t *dst, __mmask16 lanes, __m512i words, bool keyed)
{
    if (keyed) {
        lanes = _mm512_mask_test_epi32_mask(lanes, words, _mm512_set1_epi32(INT32_MIN));
    }
    _mm512_mask_storeu_epi32(dst, lanes, words);
}

/* Sixteen pixels at a time: one permute mirrors the texels and spreads them to words, and another
 * looks them up in 32 colours held in two registers. Returns the texels. */
INKI_AVX512_STEP __m128i words_of_sixteen(const __m512i colors[2], uint8_t *dst, const uint8_t *src,
                                          __m512i order, __mmask16 lanes, bool keyed)
{
    __m512i loaded = load_some(src, lanes, 16);
    __m512i texels = _mm512_permutexvar_epi8(order, loaded);
    store_words(dst, lanes, _mm512_permutex2var_epi32(colors[0], texels, colors[1]), keyed);
    return _mm512_castsi512_si128(loaded);
}

/* Says false if some texel was not among the 32. */
INKI_AVX512_STEP bool walk_words(inki_blit blit, bool keyed, bool narrow)
{
    __m128i seen = _mm_setzero_si128();
    const inki_colors *table = blit.table;
    const __m512i colors[2] = {_mm512_loadu_si512(table->words),
                               _mm512_loadu_si512(table->words + 16)};
    ptrdiff_t whole = narrow ? 0 : (blit.width - 1) & ~15;
    __mmask16 last = (__mmask16)inki_first_lanes(blit.width - whole);
    __m512i order = texel_order(inki_count_words(), 16, blit.mirror);
    __m512i last_order = texel_order(inki_count_words(), blit.width - whole, blit.mirror);
    ptrdiff_t step = blit.mirror ? -16 : 16;
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        const uint8_t *src = blit.src + y * blit.src_stride;
#pragma GCC unroll 4
        for (ptrdiff_t x = 0, from = blit.mirror ? blit.width - 16 : 0; x < whole;
             x += 16, from += step) {
            seen = _mm_or_si128(
                seen, words_of_sixteen(colors, dst + 4 * x, src + from, order, 0xFFFF, keyed));
        }
        seen = _mm_or_si128(seen, words_of_sixteen(colors, dst + 4 * whole,
                                                   src + (blit.mirror ? 0 : whole), last_order,
                                                   last, keyed));
    }
    return _mm_testz_si128(seen, _mm_set1_epi8(-32));
}

/* Up to 64 pixels of up to 256 colours, looked up plane by plane. The texels are first dealt out
 * so that interleaving the planes, which works within 16 bytes, leaves the pixels in order. */
INKI_AVX512_STEP void words_of_planes(const inki_colors *colors, uint8_t *dst, const uint8_t *src,
                                      ptrdiff_t count, bool mirror, bool keyed, bool opaque)
{
    __m512i dealt = _mm512_permutexvar_epi32(
        _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15), inki_count64());
    uint64_t lanes = inki_first_lanes(count);
    __m512i texels = _mm512_permutexvar_epi8(texel_order(dealt, count, mirror),
                                             _mm512_maskz_loadu_epi8(lanes, src));
    __m512i first = look_up_bytes(colors->planes[0], texels, false);
    __m512i second = look_up_bytes(colors->planes[1], texels, false);
    __m512i third = look_up_bytes(colors->planes[2], texels, false);
    __m512i alpha = opaque ? _mm512_set1_epi8(-1) : look_up_bytes(colors->planes[3], texels, false);
    __m512i low = _mm512_unpacklo_epi8(first, second);
    __m512i low_rest = _mm512_unpacklo_epi8(third, alpha);
    __m512i high = _mm512_unpackhi_epi8(first, second);
    __m512i high_rest = _mm512_unpackhi_epi8(third, alpha);
    const __m512i words[4] = {
        _mm512_unpacklo_epi16(low, low_rest), _mm512_unpackhi_epi16(low, low_rest),
        _mm512_unpacklo_epi16(high, high_rest), _mm512_unpackhi_epi16(high, high_rest)};
    for (ptrdiff_t n = 0; n < 4 && 16 * n < count; n++) {
        store_words(dst + 64 * n, (__mmask16)(lanes >> 16 * n), words[n], keyed);
    }
}

INKI_AVX512_STEP void walk_planes(inki_blit blit, bool keyed, bool opaque)
{
    inki_colors colors; /* a copy that no store can alias, so that the planes stay in registers */
    memcpy(colors.planes, ((const inki_colors *)blit.table)->planes, sizeof colors.planes);
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        const uint8_t *src = blit.src + y * blit.src_stride;
        ptrdiff_t x = 0;
        for (; x + 64 <= blit.width; x += 64) {
            words_of_planes(&colors, dst + 4 * x, src + (blit.mirror ? blit.width - 64 - x : x), 64,
                            blit.mirror, keyed, opaque);
        }
        if (x < blit.width) {
            words_of_planes(&colors, dst + 4 * x, src + (blit.mirror ? 0 : x), blit.width - x,
                            blit.mirror, keyed, opaque);
        }
    }
}

INKI_AVX512_STEP bool all_opaque(const inki_blit *blit)
{
    const inki_colors *colors = blit->table;
    uint64_t others = 0;
    for (ptrdiff_t at = 0; at <= blit->last_index; at += 64) {
        others |= _mm512_mask_cmpneq_epi8_mask(inki_first_lanes(blit->last_index + 1 - at),
                                               _mm512_loadu_si512(colors->planes[3] + at),
                                               _mm512_set1_epi8(-1));
    }
    return others == 0;
}

INKI_AVX512 INKI_APART static void words_of_large_blit(const inki_blit *blit, bool keyed)
{
    if (blit->last_index < 32) {
        keyed ? walk_words(*blit, true, false) : walk_words(*blit, false, false);
    } else if (keyed) {
        walk_planes(*blit, true, false);
    } else if (!blit->guess || !walk_words(*blit, false, false)) {
        all_opaque(blit) ? walk_planes(*blit, false, true) : walk_planes(*blit, false, false);
    }
}

INKI_AVX512 static void expand_avx512(const inki_blit *blit)
{
    if (blit->last_index < 32 && blit->width <= 16) {
        walk_words(*blit, true, true);
    } else {
        words_of_large_blit(blit, true);
    }
}

INKI_AVX512 static void lookup_avx512(const inki_blit *blit)
{
    if (blit->last_index < 32 && blit->width <= 16) {
        walk_words(*blit, false, true);
        return;
    }
    /* Long rows are cut where their stores will start on cache lines. */
    inki_blit part = *blit;
    int32_t head = (int32_t)(-(uintptr_t)part.dst % INKI_LINE / 4);
    if (part.width >= 128 && !part.mirror && head &&
        (part.height == 1 || part.dst_stride % INKI_LINE == 0)) {
        part.width = head;
        part.last_index < 32 ? (void)walk_words(part, false, true) : inki_lookup_portable(&part);
        part.dst += 4 * head;
        part.src += head;
        part.width = blit->width - head;
    }
    words_of_large_blit(&part, false);
}

INKI_AVX512 static uint8_t highest_avx512(const uint8_t *src, ptrdiff_t stride, int32_t width,
                                          int32_t height)
{
    if (width <= 16) {
        __m128i highest = _mm_setzero_si128();
        __mmask16 lanes = (__mmask16)inki_first_lanes(width);
        for (ptrdiff_t y = 0; y < height; y++) {
            highest = _mm_max_epu8(highest, _mm_maskz_loadu_epi8(lanes, src + y * stride));
        }
        return inki_highest_of16(highest);
    }
    __m512i highest = _mm512_setzero_si512();
    ptrdiff_t whole = (width - 1) & ~63;
    uint64_t last = inki_first_lanes(width - whole);
    for (ptrdiff_t y = 0; y < height; y++) {
        for (ptrdiff_t x = 0; x < whole; x += 64) {
            highest = _mm512_max_epu8(highest, _mm512_loadu_si512(src + y * stride + x));
        }
        highest = _mm512_max_epu8(highest, _mm512_maskz_loadu_epi8(last, src + y * stride + whole));
    }
    __m256i half =
        _mm256_max_epu8(_mm512_castsi512_si256(highest), _mm512_extracti64x4_epi64(highest, 1));
    return inki_highest_of16(
        _mm_max_epu8(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1)));
}

void inki_avx512_indexed(inki_kernels *kernels)
{
    kernels->copy = copy_avx512;
    kernels->edit = edit_avx512;
    kernels->table_blend = table_blend_avx512;
    kernels->expand = expand_avx512;
    kernels->lookup = lookup_avx512;
    kernels->highest = highest_avx512;
}

#endif
