/* AVX-512 kernels for building an inverse table. */
#include "kernels/avx512/avx512.h"

#if defined(INKI_X86)

/* inki_score for sixteen candidates, each against the colour in its own lane. */
INKI_AVX512_STEP __m512i score_sixteen(__m512i candidates, __m512i colors)
{
    __m512i apart =
        _mm512_sub_epi8(_mm512_max_epu8(candidates, colors), _mm512_min_epu8(candidates, colors));
    __m512i red_and_blue = _mm512_and_si512(apart, _mm512_set1_epi32(0x00FF00FF));
    __m512i green = _mm512_maskz_srli_epi16(0x55555555, apart, 8);
    __m512i distance = _mm512_add_epi32(_mm512_madd_epi16(red_and_blue, red_and_blue),
                                        _mm512_madd_epi16(green, green));
    return _mm512_or_si512(_mm512_slli_epi32(distance, 8), _mm512_srli_epi32(candidates, 24));
}

/* The nearest candidate, in every lane. */
INKI_AVX512_STEP __m512i nearest_everywhere(const uint32_t *candidates, size_t count,
                                            uint32_t rgb_word)
{
    __m512i color = _mm512_set1_epi32((int32_t)rgb_word);
    __m512i best = _mm512_set1_epi32(INT32_MAX);
    __m512i holders = color;
    for (size_t n = 0; n < count; n += 16) {
        __mmask16 lanes = (__mmask16)inki_first_lanes((ptrdiff_t)(count - n));
        __m512i some = _mm512_loadu_si512(candidates + n);
        __m512i scores = score_sixteen(some, color);
        holders =
            _mm512_mask_mov_epi32(holders, _mm512_mask_cmplt_epi32_mask(lanes, scores, best), some);
        best = _mm512_mask_min_epi32(best, lanes, best, scores);
    }
    __m512i least = _mm512_min_epi32(best, _mm512_shuffle_i32x4(best, best, 0x4E));
    least = _mm512_min_epi32(least, _mm512_shuffle_i32x4(least, least, 0xB1));
    least = _mm512_min_epi32(least, _mm512_shuffle_epi32(least, _MM_PERM_BADC));
    least = _mm512_min_epi32(least, _mm512_shuffle_epi32(least, _MM_PERM_CDAB));
    __m512i winner = _mm512_maskz_compress_epi32(_mm512_cmpeq_epi32_mask(best, least), holders);
    return _mm512_broadcastd_epi32(_mm512_castsi512_si128(winner));
}

INKI_AVX512 static uint32_t nearest_avx512(const uint32_t *candidates, size_t count,
                                           uint32_t rgb_word)
{
    return (uint32_t)_mm_cvtsi128_si32(
        _mm512_castsi512_si128(nearest_everywhere(candidates, count, rgb_word)));
}

INKI_AVX512 static size_t prune_avx512(uint32_t *kept, const uint32_t *candidates, size_t count,
                                       const inki_cube *cube)
{
    int32_t reach = cube->step * (cube->side - 1);
    int32_t first = cube->r | cube->g << 8 | cube->b << 16;
    __m512i favourite =
        nearest_everywhere(candidates, count, (uint32_t)(first + reach / 2 * 0x010101));
    size_t length = 0;
    for (size_t n = 0; n < count; n += 16) {
        __m512i some = _mm512_loadu_si512(candidates + n);
        __m512i corners = _mm512_mask_blend_epi8(_mm512_cmpgt_epu8_mask(some, favourite),
                                                 _mm512_set1_epi32(first),
                                                 _mm512_set1_epi32(first + reach * 0x010101));
        __mmask16 alive = _mm512_mask_cmple_epi32_mask(
            (__mmask16)inki_first_lanes((ptrdiff_t)(count - n)), score_sixteen(some, corners),
            score_sixteen(favourite, corners));
        _mm512_storeu_si512(kept + length, _mm512_maskz_compress_epi32(alive, some));
        length += (size_t)_mm_popcnt_u32(alive);
    }
    return length;
}

/* Half a brick: for each of eight reds, two registers of two greens by eight blues. Along red a
 * score changes by the same amount at each step, once the square that all share is left out. */
INKI_AVX512_STEP void evaluate_half(uint8_t indices[8][32], const uint32_t *candidates,
                                    size_t count, const inki_cube *cube, int32_t first_green)
{
    __m512i step = _mm512_set1_epi16((int16_t)cube->step);
    __m512i places = _mm512_or_si512(
        _mm512_srli_epi32(inki_count_words(), 3),
        _mm512_slli_epi32(_mm512_and_si512(inki_count_words(), _mm512_set1_epi32(7)), 16));
    __m512i greens_and_blues =
        _mm512_add_epi16(_mm512_mullo_epi16(places, step),
                         _mm512_set1_epi32((cube->g + first_green * cube->step) | cube->b << 16));
    __m512i best[8][2];
    for (int r = 0; r < 8; r++) {
        best[r][0] = best[r][1] = _mm512_set1_epi32(INT32_MAX);
    }
    for (size_t n = 0; n < count; n++) {
        ink_rgba color = inki_color_of(candidates[n]);
        __m512i apart =
            _mm512_sub_epi16(greens_and_blues, _mm512_set1_epi32(color.g | color.b << 16));
        __m512i further = _mm512_add_epi16(apart, _mm512_set1_epi32(2 * cube->step));
        __m512i start = _mm512_set1_epi32(color.r * (color.r - 2 * cube->r) * 256 + color.a);
        __m512i slope = _mm512_set1_epi32(-2 * color.r * cube->step * 256);
        __m512i scores[2] = {
            _mm512_add_epi32(_mm512_slli_epi32(_mm512_madd_epi16(apart, apart), 8), start),
            _mm512_add_epi32(_mm512_slli_epi32(_mm512_madd_epi16(further, further), 8), start)};
        for (int r = 0; r < 8; r++) {
            for (int half = 0; half < 2; half++) {
                best[r][half] = _mm512_min_epi32(best[r][half], scores[half]);
                scores[half] = _mm512_add_epi32(scores[half], slope);
            }
        }
    }
    __m512i lowest_bytes = _mm512_slli_epi16(inki_count64(), 2);
    for (int r = 0; r < 8; r++) {
        inki_store32(indices[r], _mm512_castsi512_si256(_mm512_permutex2var_epi8(
                                     best[r][0], lowest_bytes, best[r][1])));
    }
}

INKI_AVX512 static void evaluate_avx512(uint8_t *dst, int32_t side, const uint32_t *candidates,
                                        size_t count, const inki_cube *cube)
{
    for (ptrdiff_t first_green = 0; first_green < 8; first_green += 4) {
        uint8_t indices[8][32];
        evaluate_half(indices, candidates, count, cube, (int32_t)first_green);
        for (ptrdiff_t r = 0; r < 8 && side == 8; r++) {
            memcpy(dst + 64 * r + 8 * first_green, indices[r], 32);
        }
        for (ptrdiff_t line = 0; line < 32 && side != 8; line++) {
            memcpy(dst + (line / 4 * side + first_green + line % 4) * side,
                   indices[line / 4] + line % 4 * 8, 8);
        }
    }
}

void inki_avx512_search(inki_kernels *kernels)
{
    kernels->nearest = nearest_avx512;
    kernels->prune = prune_avx512;
    kernels->evaluate = evaluate_avx512;
}

#endif
