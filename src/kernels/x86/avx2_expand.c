/* AVX2 kernels that turn indices into 32-bit pixels. */
#include "kernels/x86/avx2_pieces.h"

#if defined(INKI_X86)

/* The finished pixels of two pieces of sixteen. */
typedef struct piece_words {
    __m256i first[2], second[2];
} piece_words;

INKI_AVX2_STEP void store_piece_words(uint8_t *first, uint8_t *second, piece_words words)
{
    inki_store32(first, words.first[0]);
    inki_store32(first + 32, words.first[1]);
    inki_store32(second, words.second[0]);
    inki_store32(second + 32, words.second[1]);
}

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
    __m256i low = _mm256_unpacklo_epi8(bytes[0], bytes[1]);
    __m256i low_rest = _mm256_unpacklo_epi8(bytes[2], bytes[3]);
    __m256i high = _mm256_unpackhi_epi8(bytes[0], bytes[1]);
    __m256i high_rest = _mm256_unpackhi_epi8(bytes[2], bytes[3]);
    return (piece_words){{words_over(first, _mm256_unpacklo_epi16(low, low_rest), keyed),
                          words_over(first + 32, _mm256_unpackhi_epi16(low, low_rest), keyed)},
                         {words_over(second, _mm256_unpacklo_epi16(high, high_rest), keyed),
                          words_over(second + 32, _mm256_unpackhi_epi16(high, high_rest), keyed)}};
}

INKI_AVX2_STEP piece_words words_of_pieces(const inki_block *block, __m256i planes[4][2],
                                           piece_at first, piece_at second, bool keyed,
                                           bool sixteen)
{
    return words_of_texels(planes, fetch_texels(block, first, second, 16),
                           piece_target(block, first, 4), piece_target(block, second, 4), keyed,
                           sixteen, false);
}

INKI_AVX2_STEP void expand_pieces(const inki_block *block, __m256i planes[4][2], piece_at first,
                                  piece_at second, bool keyed, bool sixteen)
{
    store_piece_words(piece_target(block, first, 4), piece_target(block, second, 4),
                      words_of_pieces(block, planes, first, second, keyed, sixteen));
}

INKI_AVX2_STEP bool are_all_opaque(const inki_block *block, unsigned last_index)
{
    __m256i alphas = inki_load32(((const inki_colors *)block->table)->planes[3]);
    uint32_t opaque =
        (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(alphas, _mm256_set1_epi8(-1)));
    return _bzhi_u32(~opaque, last_index + 1) == 0;
}

/* The upper sixteen entries are kept as differences from the lower. */
INKI_AVX2_STEP void load_planes(__m256i planes[4][2], const inki_colors *colors)
{
    for (int n = 0; n < 4; n++) {
        planes[n][0] = _mm256_broadcastsi128_si256(inki_load16(colors->planes[n]));
        planes[n][1] = _mm256_xor_si256(
            planes[n][0], _mm256_broadcastsi128_si256(inki_load16(colors->planes[n] + 16)));
    }
}

/* Presenting has no mirror to allow for and no alpha to look up, which leaves room for every plane
 * in a register. The block is at least 32 wide. Says false if some texel was too high. */
INKI_AVX2_STEP bool walk_opaque_rows(inki_block block, bool sixteen)
{
    __m256i seen = _mm256_setzero_si256();
    __m256i planes[4][2];
    load_planes(planes, block.table);
    for (ptrdiff_t y = 0; y < block.height; y++) {
        uint8_t *dst = block.dst + y * block.dst_stride;
        const uint8_t *src = block.src + y * block.src_stride;
        for (ptrdiff_t next = 0; next < block.width; next += 32) {
            ptrdiff_t x = INKI_MIN(next, block.width - 32);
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
INKI_AVX2_STEP void walk_plane_pieces(inki_block block, bool keyed, bool sixteen)
{
    __m256i planes[4][2];
    load_planes(planes, block.table);
    ptrdiff_t last = block.width - 16;
    for (ptrdiff_t y = 0; last == 0 && y < block.height; y += 2) {
        expand_pieces(&block, planes, (piece_at){0, y},
                      (piece_at){0, INKI_MIN(y + 1, block.height - 1)}, keyed, sixteen);
    }
    for (ptrdiff_t y = 0; last > 0 && y < block.height; y++) {
        piece_at before = {INKI_MAX(last - 16, 0), y};
        piece_words end =
            words_of_pieces(&block, planes, before, (piece_at){last, y}, keyed, sixteen);
        for (ptrdiff_t x = 0; x < before.x; x += 32) {
            expand_pieces(&block, planes, (piece_at){x, y}, (piece_at){x + 16, y}, keyed, sixteen);
        }
        store_piece_words(piece_target(&block, before, 4),
                          piece_target(&block, (piece_at){last, y}, 4), end);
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
        __asm__("" : "+r"(apart[n]));
    }
#define COLOR(n)                                                                                   \
    _mm256_set1_epi32((int32_t)words[(n) % 2 ? apart[(n) / 2] >> 8 : apart[(n) / 2] & 255])
#define TWO_COLORS(n) _mm256_blend_epi32(COLOR(n), COLOR((n) + 1), 0xAA)
    return _mm256_blend_epi32(_mm256_blend_epi32(TWO_COLORS(0), TWO_COLORS(2), 0xCC),
                              _mm256_blend_epi32(TWO_COLORS(4), TWO_COLORS(6), 0xCC), 0xF0);
#undef TWO_COLORS
#undef COLOR
}

INKI_AVX2_STEP __m256i permute_eight_colors(const uint32_t *words, const uint8_t *texels)
{
    return pick_of_sixteen(inki_load32(words), inki_load32(words + 8),
                           _mm256_cvtepu8_epi32(inki_load_piece(texels, 8)));
}

INKI_AVX2_STEP __m256i words_of_eight(const inki_block *block, const uint32_t *words, piece_at at,
                                      __m256i order, bool keyed, bool sixteen, bool mirror)
{
    const uint8_t *texels = piece_source(block, at, 8);
    __m256i colors =
        sixteen ? permute_eight_colors(words, texels) : load_eight_colors(words, texels);
    return words_over(piece_target(block, at, 4),
                      mirror ? _mm256_permutevar8x32_epi32(colors, order) : colors, keyed);
}

INKI_AVX2_STEP void walk_eights(inki_block block, bool keyed, bool sixteen, bool mirror)
{
    const uint32_t *words = ((const inki_colors *)block.table)->words;
    __m256i order = _mm256_xor_si256(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                                     _mm256_set1_epi32(7 & -(int32_t)block.mirror));
    block.mirror &= mirror;
    for (ptrdiff_t y = 0; y < block.height; y++) {
        piece_at last = {block.width - 8, y};
        __m256i end = words_of_eight(&block, words, last, order, keyed, sixteen, mirror);
#pragma GCC unroll 2
        for (piece_at at = {0, y}; at.x < last.x; at.x += 8) {
            inki_store32(piece_target(&block, at, 4),
                         words_of_eight(&block, words, at, order, keyed, sixteen, mirror));
        }
        inki_store32(piece_target(&block, last, 4), end);
    }
}

INKI_AVX2_STEP void words_of_any_block(const inki_block *block, bool keyed)
{
    if (block->width < 8) {
        keyed ? inki_expand_portable(block) : inki_lookup_portable(block);
    } else if (block->last_index < 16) {
        block->width < 16 ? walk_eights(*block, keyed, true, true)
                          : walk_plane_pieces(*block, keyed, true);
    } else if (block->last_index < 32 && block->width >= 16) {
        walk_plane_pieces(*block, keyed, false);
    } else {
        block->mirror ? walk_eights(*block, keyed, false, true)
                      : walk_eights(*block, keyed, false, false);
    }
}

/* An 8-wide tile of up to eight colours: a line is one shuffle to words, and one permute. */
INKI_AVX2_STEP void walk_small_tile(inki_block block, bool keyed)
{
    __m256i colors = inki_load32(((const inki_colors *)block.table)->words);
    __m256i order = _mm256_xor_si256(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                                     _mm256_set1_epi32(7 & -(int32_t)block.mirror));
#pragma GCC unroll 4
    for (ptrdiff_t y = 0; y < block.height; y++) {
        __m256i line =
            _mm256_broadcastq_epi64(inki_load_piece(block.src + y * block.src_stride, 8));
        uint8_t *dst = block.dst + y * block.dst_stride;
        inki_store32(
            dst,
            words_over(dst, _mm256_permutevar8x32_epi32(colors, _mm256_shuffle_epi8(line, order)),
                       keyed));
    }
}

INKI_AVX2 static void expand_avx2(const inki_block *block)
{
    if (block->width == 8 && block->last_index < 8) {
        walk_small_tile(*block, true);
    } else {
        words_of_any_block(block, true);
    }
}

INKI_AVX2 INKI_APART static void lookup_any_avx2(const inki_block *given)
{
    inki_block block = *given;
    /* One long row is cut where its stores will start on cache lines. */
    int32_t head = (int32_t)(-(uintptr_t)block.dst % 32 / 4);
    if (block.width >= 128 && block.height == 1 && !block.mirror && head) {
        inki_fall_back(inki_lookup_portable, &block, block.dst, block.src, head);
        block.dst += 4 * head;
        block.src += head;
        block.width -= head;
    }
    unsigned last = block.guess ? block.guess : block.last_index;
    bool done = block.width >= 32 && last < 32 && !block.mirror && are_all_opaque(&block, last) &&
                (last < 16 ? walk_opaque_rows(block, true) : walk_opaque_rows(block, false));
    if (!done) {
        words_of_any_block(&block, false);
    }
}

INKI_AVX2 static void lookup_avx2(const inki_block *block)
{
    if (block->width == 8 && block->last_index < 8) {
        walk_small_tile(*block, false);
    } else {
        lookup_any_avx2(block);
    }
}

void inki_avx2_expand(inki_kernels *kernels)
{
    kernels->expand = expand_avx2;
    kernels->lookup = lookup_avx2;
}

#endif
