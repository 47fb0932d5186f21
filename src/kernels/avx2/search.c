/* AVX2 kernels for building an inverse table and looking colours up in it. */
#include "kernels/avx2/avx2.h"

#if defined(INKI_X86)

/* Packs `bits`, at most six, of each of red, green and blue into one number, red on top. The bits
 * that are taken start at bit `from` of each byte. */
INKI_AVX2_STEP __m256i pack_channels(__m256i words, bool blue_first, int32_t from, int32_t bits)
{
    int32_t unit = 1 << bits;
    __m256i fields = _mm256_and_si256(_mm256_srlv_epi32(words, _mm256_set1_epi32(from)),
                                      _mm256_set1_epi8((char)(unit - 1)));
    __m256i pairs = _mm256_maddubs_epi16(
        fields, _mm256_set1_epi32(blue_first ? 0x10001 | unit << 8 : 0x10100 | unit));
    return _mm256_madd_epi16(
        pairs, _mm256_set1_epi32(blue_first ? 1 | unit << (bits + 16) : 0x10000 | unit));
}

enum { MATCH_RUN = 128 };

/* Eight pixels through the table. */
INKI_AVX2_STEP void match_eight(uint8_t *dst, const uint32_t *cells, const uint32_t *within,
                                inki_matching *matching, inki_matching own, bool in_bricks)
{
    uint64_t pair = 0;
    for (ptrdiff_t x = 0; x < 8; x++) {
        /* Loads are the limit, so the cells come two to a load. */
        if (x % 2 == 0) {
            memcpy(&pair, cells + x, sizeof pair);
            INKI_KEEP_IN_REGISTER(pair);
        }
        size_t at = x % 2 ? pair >> 32 : (uint32_t)pair;
        if (in_bricks) {
            if (INKI_RARELY(!own.directory[at])) {
                own.build(matching, (uint32_t)at);
            }
            at = (size_t)own.directory[at] * INKI_BRICK_BYTES + within[x];
        }
        uint32_t index = own.table[at];
        INKI_KEEP_IN_REGISTER(index); /* or the compiler builds vectors of them, slowly */
        dst[x] = (uint8_t)index;
    }
}

/* Cell numbers are worked out in vectors, and the table is then read with scalar loads. `count` is
 * a multiple of 16. Does nothing, and says so, unless every pixel is opaque. */
INKI_AVX2_STEP bool match_run32(uint8_t *dst, const uint8_t *src, ptrdiff_t count,
                                ink_format format, inki_matching *matching, bool in_bricks)
{
    inki_matching own = *matching;
    bool blue_first = inki_is_blue_first(format);
    int32_t bits = in_bricks ? 5 : own.bits;
    _Alignas(32) uint32_t cells[MATCH_RUN];
    _Alignas(32) uint32_t within[MATCH_RUN];
    __m256i all = _mm256_set1_epi8(-1);
    for (ptrdiff_t x = 0; x < count; x += 8) {
        __m256i words = inki_load32(src + 4 * x);
        all = _mm256_and_si256(all, words);
        inki_store32(cells + x, pack_channels(words, blue_first, 8 - bits, bits));
        if (in_bricks) {
            inki_store32(within + x, pack_channels(words, blue_first, 0, 3));
        }
    }
    if (!inki_ignores_alpha(format) &&
        !_mm256_testc_si256(all, _mm256_set1_epi32((int32_t)INKI_ALPHA))) {
        return false;
    }
    for (ptrdiff_t x = 0; x < count; x += 16) {
        inki_prefetch(src, 4 * (x + 2 * MATCH_RUN));
        match_eight(dst + x, cells + x, within + x, matching, own, in_bricks);
        match_eight(dst + x + 8, cells + x + 8, within + x + 8, matching, own, in_bricks);
    }
    return true;
}

INKI_AVX2 static bool match_avx2(uint8_t *dst, const uint8_t *src, int32_t count, ink_format format,
                                 inki_matching *matching)
{
    bool translucent = false;
    if (count < MATCH_RUN || (matching->bits == 8 && !matching->directory)) {
        return inki_match_v128(dst, src, count, format, matching);
    }
    ptrdiff_t whole = count & ~15;
    for (ptrdiff_t x = 0; x < whole; x += MATCH_RUN) {
        ptrdiff_t length = INKI_MIN(whole - x, MATCH_RUN);
        bool done = matching->directory
                        ? match_run32(dst + x, src + 4 * x, length, format, matching, true)
                        : match_run32(dst + x, src + 4 * x, length, format, matching, false);
        translucent |=
            !done && inki_match_v128(dst + x, src + 4 * x, (int32_t)length, format, matching);
    }
    /* The last sixteen overlap those before them. */
    return (whole < count &&
            inki_match_v128(dst + count - 16, src + 4 * (count - 16), 16, format, matching)) ||
           translucent;
}

/* inki_score for eight candidates, each against the colour in its own lane. */
INKI_AVX2_STEP __m256i score_eight(__m256i candidates, __m256i colors)
{
    __m256i apart =
        _mm256_sub_epi8(_mm256_max_epu8(candidates, colors), _mm256_min_epu8(candidates, colors));
    __m256i red_and_blue = _mm256_and_si256(apart, _mm256_set1_epi32(0x00FF00FF));
    __m256i green = _mm256_and_si256(_mm256_srli_epi32(apart, 8), _mm256_set1_epi32(255));
    __m256i distance = _mm256_add_epi32(_mm256_madd_epi16(red_and_blue, red_and_blue),
                                        _mm256_madd_epi16(green, green));
    return _mm256_or_si256(_mm256_slli_epi32(distance, 8), _mm256_srli_epi32(candidates, 24));
}

/* All ones in the lanes that hold one of `count` remaining candidates. */
INKI_AVX2_STEP __m256i lanes_in_list(size_t count)
{
    return _mm256_cmpgt_epi32(_mm256_set1_epi32((int32_t)count),
                              _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

INKI_AVX2_STEP unsigned top_bits(__m256i words)
{
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(words));
}

INKI_AVX2 static uint32_t nearest_avx2(const uint32_t *candidates, size_t count, uint32_t rgb_word)
{
    __m256i color = _mm256_set1_epi32((int32_t)rgb_word);
    __m256i best = _mm256_set1_epi32(INT32_MAX);
    __m256i holders = color;
    for (size_t n = 0; n < count; n += 8) {
        __m256i some = inki_load32(candidates + n);
        __m256i scores = _mm256_blendv_epi8(_mm256_set1_epi32(INT32_MAX), score_eight(some, color),
                                            lanes_in_list(count - n));
        holders = _mm256_blendv_epi8(holders, some, _mm256_cmpgt_epi32(best, scores));
        best = _mm256_min_epi32(best, scores);
    }
    __m256i least = _mm256_min_epi32(best, _mm256_permute2x128_si256(best, best, 1));
    least = _mm256_min_epi32(least, _mm256_shuffle_epi32(least, 0x4E));
    least = _mm256_min_epi32(least, _mm256_shuffle_epi32(least, 0xB1));
    uint32_t winners[8];
    inki_store32(winners, holders);
    return winners[_tzcnt_u32(top_bits(_mm256_cmpeq_epi32(best, least))) & 7];
}

/* Two colours, each against its list by fours. What follows a list is a candidate too. */
INKI_AVX2_STEP __m256i scores_in_lists(__m256i colors, uint32_t first, uint32_t second,
                                       const uint32_t *pool)
{
    const uint8_t *lists[2] = {(const uint8_t *)(pool + first / 512),
                               (const uint8_t *)(pool + second / 512)};
    __m256i best = score_eight(inki_load_pieces(lists[0], lists[1], 16), colors);
    for (uint32_t n = 4; INKI_RARELY(n < INKI_MAX(first % 512, second % 512)); n += 4) {
        __m256i more = inki_load_pieces(lists[0] + (n < first % 512 ? 4 * n : 0),
                                        lists[1] + (n < second % 512 ? 4 * n : 0), 16);
        best = _mm256_min_epi32(best, score_eight(more, colors));
    }
    return best;
}

/* Interleaving the scores leaves the least of each colour's in its own lane. */
INKI_AVX2 static void nearest_each_avx2(uint32_t *words, const uint32_t *lists, size_t count,
                                        const uint32_t *pool)
{
    size_t n = 0;
    for (; n + 8 <= count; n += 8) {
        __m256i colors = inki_load32(words + n);
#define SCORES(at)                                                                                 \
    scores_in_lists(_mm256_shuffle_epi32(colors, 0x55 * (at)), lists[n + (at)],                    \
                    lists[n + 4 + (at)], pool)
        const __m256i scores[4] = {SCORES(0), SCORES(1), SCORES(2), SCORES(3)};
#undef SCORES
        __m256i pairs[2];
        for (size_t half = 0; half < 2; half++) {
            pairs[half] =
                _mm256_min_epi32(_mm256_unpacklo_epi32(scores[2 * half], scores[2 * half + 1]),
                                 _mm256_unpackhi_epi32(scores[2 * half], scores[2 * half + 1]));
        }
        __m256i least = _mm256_min_epi32(_mm256_unpacklo_epi64(pairs[0], pairs[1]),
                                         _mm256_unpackhi_epi64(pairs[0], pairs[1]));
        inki_store32(words + n, _mm256_slli_epi32(least, 24));
    }
    for (; n < count; n++) {
        words[n] = nearest_avx2(pool + lists[n] / 512, lists[n] % 512, words[n] & ~INKI_ALPHA);
    }
}

/* Moves the chosen words to the front. */
INKI_AVX2_STEP __m256i compress_eight(__m256i words, unsigned chosen)
{
    uint64_t order = _pext_u64(0x0706050403020100, _pdep_u64(chosen, 0x0101010101010101) * 255);
    return _mm256_permutevar8x32_epi32(words,
                                       _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((int64_t)order)));
}

INKI_AVX2 static size_t prune_avx2(uint32_t *kept, const uint32_t *candidates, size_t count,
                                   const inki_cube *cube)
{
    int32_t reach = cube->step * (cube->side - 1);
    int32_t first = cube->r | cube->g << 8 | cube->b << 16;
    __m256i favourite = _mm256_set1_epi32(
        (int32_t)nearest_avx2(candidates, count, (uint32_t)(first + reach / 2 * 0x010101)));
    size_t length = 0;
    for (size_t n = 0; n < count; n += 8) {
        __m256i some = inki_load32(candidates + n);
        __m256i not_above = _mm256_cmpeq_epi8(_mm256_max_epu8(some, favourite), favourite);
        __m256i corners =
            _mm256_add_epi8(_mm256_set1_epi32(first),
                            _mm256_andnot_si256(not_above, _mm256_set1_epi32(reach * 0x010101)));
        __m256i beaten =
            _mm256_cmpgt_epi32(score_eight(some, corners), score_eight(favourite, corners));
        unsigned alive = top_bits(_mm256_andnot_si256(beaten, lanes_in_list(count - n)));
        inki_store32(kept + length, compress_eight(some, alive));
        length += (size_t)_mm_popcnt_u32(alive);
    }
    return length;
}

/* The lowest bytes of four registers of words, in order. */
INKI_AVX2_STEP __m256i lowest_bytes32(const __m256i words[4])
{
    __m256i byte = _mm256_set1_epi32(255);
    __m256i first =
        _mm256_packus_epi32(_mm256_and_si256(words[0], byte), _mm256_and_si256(words[1], byte));
    __m256i second =
        _mm256_packus_epi32(_mm256_and_si256(words[2], byte), _mm256_and_si256(words[3], byte));
    return _mm256_permutevar8x32_epi32(_mm256_packus_epi16(first, second),
                                       _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

INKI_AVX2 static void evaluate_avx2(uint8_t *dst, int32_t side, const uint32_t *candidates,
                                    size_t count, const inki_cube *cube)
{
    inki_slopes slopes[INK_MAX_COLORS];
    inki_list_slopes(slopes, candidates, count, cube);
    for (ptrdiff_t r = 0; r < 8; r++) {
        __m256i best[8];
        for (int g = 0; g < 8; g++) {
            best[g] = _mm256_set1_epi32(INT32_MAX);
        }
        for (inki_slopes *slope = slopes; slope < slopes + count; slope++) {
            __m256i scores = inki_load32(slope->line);
            __m256i green = _mm256_set1_epi32(slope->green);
            inki_store32(slope->line, _mm256_add_epi32(scores, _mm256_set1_epi32(slope->red)));
            for (int g = 0; g < 8; g++) {
                best[g] = _mm256_min_epi32(best[g], scores);
                scores = _mm256_add_epi32(scores, green);
            }
        }
        uint8_t indices[64];
        uint8_t *lines = side == 8 ? dst + 64 * r : indices;
        inki_store32(lines, lowest_bytes32(best));
        inki_store32(lines + 32, lowest_bytes32(best + 4));
        for (ptrdiff_t g = 0; g < 8 && side != 8; g++) {
            memcpy(dst + (r * side + g) * side, indices + 8 * g, 8);
        }
    }
}

void inki_avx2_search(inki_kernels *kernels)
{
    kernels->match = match_avx2;
    kernels->nearest = nearest_avx2;
    kernels->nearest_each = nearest_each_avx2;
    kernels->prune = prune_avx2;
    kernels->evaluate = evaluate_avx2;
}

#endif
