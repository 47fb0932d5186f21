/* AVX2 kernels that turn indices into 32-bit pixels. */
#include "kernels/avx2/pieces.h"

#if defined(INKI_X86)

/* Two pieces of sixteen texels of up to 32 colours, looked up plane by plane. The texels are first
 * dealt out so that interleaving the planes leaves the pixels in order. */
INKI_AVX2_STEP piece_words words_of_texels(__m256i planes[4][2], __m256i texels,
                                           const uint8_t *first, const uint8_t *second, bool keyed,
                                           bool sixteen, bool opaque)
{
    texels = _mm256_permutevar8x32_epi32(texels, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
    __m256i upper = _mm256_sub_epi8(texels, _mm256_set1_epi8(16));
    __m256i bytes[4];
    for (int n = 0; n < 4; n++) {
        bytes[n] = _mm256_shuffle_epi8(planes[n][0], texels);
        if (!sixteen) {
            bytes[n] = _mm256_xor_si256(bytes[n], _mm256_shuffle_epi8(planes[n][1], upper));
        }
    }
    bytes[3] = opaque ? _mm256_set1_epi8(-1) : bytes[3];
    return words_of_plane_bytes(bytes, first, second, keyed);
}

INKI_AVX2_STEP piece_words words_of_pieces(const inki_blit *blit, __m256i planes[4][2],
                                           piece_at first, piece_at second, bool keyed,
                                           bool sixteen)
{
    return words_of_texels(planes, fetch_texels(blit, first, second, 16),
                           piece_target(blit, first, 4), piece_target(blit, second, 4), keyed,
                           sixteen, false);
}

INKI_AVX2_STEP void expand_pieces(const inki_blit *blit, __m256i planes[4][2], piece_at first,
                                  piece_at second, bool keyed, bool sixteen)
{
    store_piece_words(piece_target(blit, first, 4), piece_target(blit, second, 4),
                      words_of_pieces(blit, planes, first, second, keyed, sixteen));
}

INKI_AVX2_STEP bool are_all_opaque(const inki_blit *blit, unsigned last_index)
{
    __m256i alphas = inki_load32(((const inki_colors *)blit->table)->planes[3]);
    uint32_t opaque =
        (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(alphas, _mm256_set1_epi8(-1)));
    return _bzhi_u32(~opaque, last_index + 1) == 0;
}

/* The upper sixteen entries are kept as differences from the lower. */
INKI_AVX2_STEP void load_planes(__m256i planes[4][2], const inki_colors *colors)
{
    for (int n = 0; n < 4; n++) {
        planes[n][0] = inki_load_twice(colors->planes[n]);
        planes[n][1] = _mm256_xor_si256(planes[n][0], inki_load_twice(colors->planes[n] + 16));
    }
}

/* Presenting has no mirror to allow for and no alpha to look up, which leaves room for every plane
 * in a register. The blit is at least 32 wide. Says false if some texel was too high. */
INKI_AVX2_STEP bool walk_opaque_rows(inki_blit blit, bool sixteen)
{
    __m256i seen = _mm256_setzero_si256();
    __m256i planes[4][2];
    load_planes(planes, blit.table);
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        const uint8_t *src = blit.src + y * blit.src_stride;
        for (ptrdiff_t next = 0; next < blit.width; next += 32) {
            ptrdiff_t x = INKI_MIN(next, blit.width - 32);
            inki_prefetch(dst, 4 * x + 512);
            inki_prefetch(dst, 4 * x + 576);
            __m256i texels = inki_load32(src + x);
            seen = _mm256_or_si256(seen, texels);
            store_piece_words(dst + 4 * x, dst + 4 * x + 64,
                              words_of_texels(planes, texels, dst, dst, false, sixteen, true));
        }
    }
    return _mm256_testz_si256(seen, _mm256_set1_epi8(sixteen ? -16 : -32));
}

/* The end of each row is worked out first: a load would stall on the stores that it overlaps. */
INKI_AVX2_STEP void walk_plane_pieces(inki_blit blit, bool keyed, bool sixteen)
{
    __m256i planes[4][2];
    load_planes(planes, blit.table);
    ptrdiff_t last = blit.width - 16;
    for (ptrdiff_t y = 0; last == 0 && y < blit.height; y += 2) {
        expand_pieces(&blit, planes, (piece_at){0, y},
                      (piece_at){0, INKI_MIN(y + 1, blit.height - 1)}, keyed, sixteen);
    }
    for (ptrdiff_t y = 0; last > 0 && y < blit.height; y++) {
        piece_at before = {INKI_MAX(last - 16, 0), y};
        piece_words end =
            words_of_pieces(&blit, planes, before, (piece_at){last, y}, keyed, sixteen);
        for (ptrdiff_t x = 0; x < before.x; x += 32) {
            expand_pieces(&blit, planes, (piece_at){x, y}, (piece_at){x + 16, y}, keyed, sixteen);
        }
        store_piece_words(piece_target(&blit, before, 4),
                          piece_target(&blit, (piece_at){last, y}, 4), end);
    }
}

/* Eight texels of any palette: each colour is broadcast as it is loaded, and blended into place. */
INKI_AVX2_STEP __m256i load_eight_colors(const uint32_t *words, const uint8_t *texels)
{
    /* Loads are the limit, so the texels come two to a load. */
    uint16_t pairs[4];
    uint64_t apart[4];
    for (ptrdiff_t n = 0; n < 4; n++) {
        memcpy(&pairs[n], texels + 2 * n, sizeof *pairs);
        apart[n] = pairs[n];
        INKI_KEEP_IN_REGISTER(apart[n]);
    }
#define COLOR(n)                                                                                   \
    _mm256_set1_epi32((int32_t)words[(n) % 2 ? apart[(n) / 2] >> 8 : apart[(n) / 2] & 255])
#define TWO_COLORS(n) _mm256_blend_epi32(COLOR(n), COLOR((n) + 1), 0xAA)
    return _mm256_blend_epi32(_mm256_blend_epi32(TWO_COLORS(0), TWO_COLORS(2), 0xCC),
                              _mm256_blend_epi32(TWO_COLORS(4), TWO_COLORS(6), 0xCC), 0xF0);
#undef TWO_COLORS
#undef COLOR
}

/* Eight of sixteen colours, held in two registers. Each word of `indices` has its own in its lowest
 * four bits. */
INKI_AVX2_STEP __m256i pick_of_sixteen(__m256i first, __m256i second, __m256i indices)
{
    __m256 low = _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(first, indices));
    __m256 high = _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(second, indices));
    return _mm256_castps_si256(
        _mm256_blendv_ps(low, high, _mm256_castsi256_ps(_mm256_slli_epi32(indices, 28))));
}

INKI_AVX2_STEP __m256i permute_eight_colors(const uint32_t *words, const uint8_t *texels)
{
    return pick_of_sixteen(inki_load32(words), inki_load32(words + 8),
                           _mm256_cvtepu8_epi32(v_load_piece(texels, 8)));
}

INKI_AVX2_STEP __m256i words_of_eight(const inki_blit *blit, const uint32_t *words, piece_at at,
                                      __m256i order, bool keyed, bool sixteen, bool mirror)
{
    const uint8_t *texels = piece_source(blit, at, 8);
    __m256i colors =
        sixteen ? permute_eight_colors(words, texels) : load_eight_colors(words, texels);
    return words_over(piece_target(blit, at, 4),
                      mirror ? _mm256_permutevar8x32_epi32(colors, order) : colors, keyed);
}

INKI_AVX2_STEP void walk_eights(inki_blit blit, bool keyed, bool sixteen, bool mirror)
{
    const uint32_t *words = ((const inki_colors *)blit.table)->words;
    __m256i order = _mm256_xor_si256(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                                     _mm256_set1_epi32(7 & -(int32_t)blit.mirror));
    blit.mirror &= mirror;
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        piece_at last = {blit.width - 8, y};
        __m256i end = words_of_eight(&blit, words, last, order, keyed, sixteen, mirror);
#pragma GCC unroll 2
        for (piece_at at = {0, y}; at.x < last.x; at.x += 8) {
            inki_store32(piece_target(&blit, at, 4),
                         words_of_eight(&blit, words, at, order, keyed, sixteen, mirror));
        }
        inki_store32(piece_target(&blit, last, 4), end);
    }
}

INKI_AVX2_STEP void words_of_any_blit(const inki_blit *blit, bool keyed)
{
    if (blit->width < 8) {
        keyed ? inki_expand_portable(blit) : inki_lookup_portable(blit);
    } else if (blit->last_index < 16) {
        blit->width < 16 ? walk_eights(*blit, keyed, true, true)
                         : walk_plane_pieces(*blit, keyed, true);
    } else if (blit->last_index < 32 && blit->width >= 16) {
        walk_plane_pieces(*blit, keyed, false);
    } else {
        blit->mirror ? walk_eights(*blit, keyed, false, true)
                     : walk_eights(*blit, keyed, false, false);
    }
}

/* An 8-wide tile of up to eight colours: a line is one shuffle to words, and one permute. */
INKI_AVX2_STEP void walk_small_tile(inki_blit blit, bool keyed)
{
    __m256i colors = inki_load32(((const inki_colors *)blit.table)->words);
    __m256i order = _mm256_xor_si256(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                                     _mm256_set1_epi32(7 & -(int32_t)blit.mirror));
#pragma GCC unroll 4
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        __m256i line = _mm256_broadcastq_epi64(v_load_piece(blit.src + y * blit.src_stride, 8));
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        inki_store32(
            dst,
            words_over(dst, _mm256_permutevar8x32_epi32(colors, _mm256_shuffle_epi8(line, order)),
                       keyed));
    }
}

INKI_AVX2 static void expand_avx2(const inki_blit *blit)
{
    if (blit->width == 8 && blit->last_index < 8) {
        walk_small_tile(*blit, true);
    } else {
        words_of_any_blit(blit, true);
    }
}

INKI_AVX2 INKI_APART static void lookup_any_avx2(const inki_blit *given)
{
    inki_blit blit = *given;
    /* One long row is cut where its stores will start on cache lines. */
    int32_t head = (int32_t)(-(uintptr_t)blit.dst % 32 / 4);
    if (blit.width >= 128 && blit.height == 1 && !blit.mirror && head) {
        inki_fall_back(inki_lookup_portable, &blit, blit.dst, blit.src, head);
        blit.dst += 4 * head;
        blit.src += head;
        blit.width -= head;
    }
    unsigned last = blit.guess ? blit.guess : blit.last_index;
    bool done = blit.width >= 32 && last < 32 && !blit.mirror && are_all_opaque(&blit, last) &&
                (last < 16 ? walk_opaque_rows(blit, true) : walk_opaque_rows(blit, false));
    if (!done) {
        words_of_any_blit(&blit, false);
    }
}

INKI_AVX2 static void lookup_avx2(const inki_blit *blit)
{
    if (blit->width == 8 && blit->last_index < 8) {
        walk_small_tile(*blit, false);
    } else {
        lookup_any_avx2(blit);
    }
}

void inki_avx2_expand(inki_kernels *kernels)
{
    kernels->expand = expand_avx2;
    kernels->lookup = lookup_avx2;
}

#endif
