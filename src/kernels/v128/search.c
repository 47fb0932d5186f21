/* 128-bit kernels for building an inverse table and looking colours up in it. */
#include "kernels/v128/v128.h"

#if defined(INKI_V128)

/* Packs `bits`, at most six, of each of red, green and blue into one number, red on top. The bits
 * that are taken start at bit `from` of each byte. */
INKI_V128_STEP inki_v128 cells_of_four(inki_v128 words, bool blue_first, int32_t from, int32_t bits)
{
    uint32_t field = (1U << bits) - 1;
    uint32_t red = 1U << 2 * bits;
    inki_v128 ends = v_and(v_right32(words, from), v_all16(field));
    inki_v128 green = v_and(v_right32(words, 8 + from - bits), v_all32(field << bits));
    return v_or(v_dot16(ends, v_all32(blue_first ? red << 16 | 1 : 1 << 16 | red)), green);
}

/* The table's entry for each of sixteen cells. With a directory, those are bricks. */
INKI_V128_STEP inki_v128 read_cells(uint32_t cells[16], const uint32_t within[16],
                                    inki_matching *matching, bool in_bricks)
{
    inki_matching own = *matching;
    uint32_t fours[4] = {0};
    for (int n = 0; n < 16; n++) {
        size_t at = cells[n];
        if (in_bricks) {
            if (!own.directory[at]) {
                own.build(matching, cells[n]);
            }
            at = (size_t)own.directory[at] * INKI_BRICK_BYTES + within[n];
        }
        fours[n / 4] |= (uint32_t)own.table[at] << n % 4 * 8;
    }
    return v_of_words(fours[0], fours[1], fours[2], fours[3]);
}

/* Sixteen pixels, with no branch on which are opaque. Returns the alphas that are in between. */
INKI_V128_STEP inki_v128 match_sixteen(uint8_t *dst, const uint8_t *src, ink_format format,
                                       inki_matching *matching, int32_t bits, bool in_bricks)
{
    uint32_t cells[16];
    uint32_t within[16];
    inki_v128x4 alphas;
    for (ptrdiff_t n = 0; n < 4; n++) {
        inki_v128 words =
            v_or(v_load(src + 16 * n), v_all32(inki_ignores_alpha(format) ? INKI_ALPHA : 0));
        alphas.part[n] = v_right32(words, 24);
        if (in_bricks) {
            /* The others count as black, so as to build no bricks of their own. */
            words = v_and(words, v_equal32(alphas.part[n], v_all32(255)));
            v_store(within + 4 * n, cells_of_four(words, inki_is_blue_first(format), 0, 3));
        }
        v_store(cells + 4 * n, cells_of_four(words, inki_is_blue_first(format), 8 - bits, bits));
    }
    INKI_KEEP_IN_MEMORY(cells);
    inki_v128 coverage = v_bytes_of_words(alphas);
    inki_v128 opaque = v_equal8(coverage, v_all8(255));
    if (v_any(opaque)) {
        v_store(dst, v_select(opaque, read_cells(cells, within, matching, in_bricks), v_load(dst)));
    }
    return v_and_not(coverage, opaque);
}

/* The last sixteen may overlap those before them. */
INKI_V128_STEP bool match_some_pixels(uint8_t *dst, const uint8_t *src, ptrdiff_t count,
                                      ink_format format, inki_matching *matching, int32_t bits,
                                      bool in_bricks)
{
    inki_v128 between = v_all8(0);
    for (ptrdiff_t next = 0; next < count; next += 16) {
        ptrdiff_t x = INKI_MIN(next, count - 16);
        between =
            v_or(between, match_sixteen(dst + x, src + 4 * x, format, matching, bits, in_bricks));
    }
    return v_any(between);
}

INKI_V128 bool inki_match_v128(uint8_t *dst, const uint8_t *src, int32_t count, ink_format format,
                               inki_matching *matching)
{
    if (count < 16 || (matching->bits == 8 && !matching->directory)) {
        return inki_match_portable(dst, src, count, format, matching);
    }
    return matching->directory
               ? match_some_pixels(dst, src, count, format, matching, 5, true)
               : match_some_pixels(dst, src, count, format, matching, matching->bits, false);
}

/* inki_score for four candidates, each against the colour in its own lane. */
INKI_V128_STEP inki_v128 score_four(inki_v128 candidates, inki_v128 colors)
{
    inki_v128 apart = v_sub8(v_max8(candidates, colors), v_min8(candidates, colors));
    inki_v128 red_and_blue = v_and(apart, v_all16(255));
    inki_v128 green = v_and(v_right32(apart, 8), v_all32(255));
    inki_v128 distance = v_add32(v_dot16(red_and_blue, red_and_blue), v_dot16(green, green));
    return v_or(v_left32(distance, 8), v_right32(candidates, 24));
}

/* A mask of the lanes that hold one of `count` remaining candidates. */
INKI_V128_STEP inki_v128 listed_lanes(size_t count)
{
    return v_greater32(v_all32(count), v_of_words(0, 1, 2, 3));
}

INKI_V128 static uint32_t nearest_v128(const uint32_t *candidates, size_t count, uint32_t rgb_word)
{
    inki_v128 best = v_all32(INT32_MAX);
    inki_v128 holders = best;
    for (size_t n = 0; n < count; n += 4) {
        inki_v128 some = v_load(candidates + n);
        inki_v128 scores =
            v_select(listed_lanes(count - n), score_four(some, v_all32(rgb_word)), best);
        holders = v_select(v_greater32(best, scores), some, holders);
        best = v_min32(best, scores);
    }
    for (int apart = 8; apart >= 4; apart /= 2) {
        inki_v128 across = v_xor(v_count(), v_all8(apart));
        holders = v_select(v_greater32(best, v_shuffle(best, across)), v_shuffle(holders, across),
                           holders);
        best = v_min32(best, v_shuffle(best, across));
    }
    return v_first32(holders);
}

/* Most lists are no longer than four. What follows one is a candidate too, so it does no harm. */
INKI_V128_STEP inki_v128 scores_in_list(uint32_t word, uint32_t list, const uint32_t *pool)
{
    inki_v128 best = score_four(v_load(pool + list / 512), v_all32(word));
    for (uint32_t n = 4; INKI_RARELY(n < list % 512); n += 4) {
        best = v_min32(best, score_four(v_load(pool + list / 512 + n), v_all32(word)));
    }
    return best;
}

/* Four colours at a time. Interleaving their scores leaves the least of each in its own lane. */
INKI_V128 static void nearest_each_v128(uint32_t *words, const uint32_t *lists, size_t count,
                                        const uint32_t *pool)
{
    size_t n = 0;
    for (; n + 4 <= count; n += 4) {
        inki_v128 pairs[2];
        for (size_t half = 0; half < 2; half++) {
            size_t at = n + 2 * half;
            inki_v128 first = scores_in_list(words[at], lists[at], pool);
            inki_v128 second = scores_in_list(words[at + 1], lists[at + 1], pool);
            pairs[half] = v_min32(v_zip_low32(first, second), v_zip_high32(first, second));
        }
        v_store(words + n,
                v_left32(v_min32(v_zip_low64(pairs[0], pairs[1]), v_zip_high64(pairs[0], pairs[1])),
                         24));
    }
    for (; n < count; n++) {
        words[n] = nearest_v128(pool + lists[n] / 512, lists[n] % 512, words[n]);
    }
}

INKI_V128 static size_t prune_v128(uint32_t *kept, const uint32_t *candidates, size_t count,
                                   const inki_cube *cube)
{
    int32_t reach = cube->step * (cube->side - 1);
    int32_t first = cube->r | cube->g << 8 | cube->b << 16;
    inki_v128 favourite =
        v_all32(nearest_v128(candidates, count, (uint32_t)(first + reach / 2 * 0x010101)));
    size_t length = 0;
    for (size_t n = 0; n < count; n += 4) {
        inki_v128 some = v_load(candidates + n);
        inki_v128 not_above = v_equal8(v_max8(some, favourite), favourite);
        inki_v128 corners = v_add8(v_all32(first), v_and_not(v_all32(reach * 0x010101), not_above));
        inki_v128 beaten = v_greater32(score_four(some, corners), score_four(favourite, corners));
        unsigned alive = v_top_bits8(v_and_not(listed_lanes(count - n), beaten));
        for (size_t lane = 0; lane < 4; lane++) {
            memcpy(kept + length, candidates + n + lane, sizeof *kept);
            length += alive >> 4 * lane & 1;
        }
    }
    return length;
}

/* The nearest index for four greens of eight blues, whose scores start as `slopes` has them.
 * Those are then moved on to the next four greens, or the next red. */
INKI_V128_STEP void evaluate_four_greens(uint8_t *dst, ptrdiff_t side, inki_slopes *slopes,
                                         size_t count, bool second)
{
    inki_v128 best[8];
    for (int n = 0; n < 8; n++) {
        best[n] = v_all32(INT32_MAX);
    }
    for (inki_slopes *slope = slopes; slope < slopes + count; slope++) {
        inki_v128 green = v_all32(slope->green);
        for (ptrdiff_t half = 0; half < 2; half++) {
            inki_v128 scores = v_load(slope->line + 4 * half);
            for (ptrdiff_t g = 0; g < 4; g++) {
                best[2 * g + half] = v_min32(best[2 * g + half], scores);
                scores = v_add32(scores, green);
            }
            v_store(slope->line + 4 * half,
                    second ? v_add32(scores, v_all32(slope->red - 8 * slope->green)) : scores);
        }
    }
    for (ptrdiff_t g = 0; g < 4; g += 2) {
        inki_v128x4 indices;
        for (ptrdiff_t n = 0; n < 4; n++) {
            indices.part[n] = v_and(best[2 * g + n], v_all32(255));
        }
        inki_v128 lines = v_bytes_of_words(indices);
        v_store_piece(dst + g * side, lines, 8);
        v_store_piece(dst + (g + 1) * side, v_zip_high64(lines, lines), 8);
    }
}

INKI_V128 static void evaluate_v128(uint8_t *dst, int32_t side, const uint32_t *candidates,
                                    size_t count, const inki_cube *cube)
{
    inki_slopes slopes[INK_MAX_COLORS];
    inki_list_slopes(slopes, candidates, count, cube);
    for (ptrdiff_t r = 0; r < 8; r++) {
        evaluate_four_greens(dst + r * side * side, side, slopes, count, false);
        evaluate_four_greens(dst + (r * side + 4) * side, side, slopes, count, true);
    }
}

void inki_v128_search(inki_kernels *kernels)
{
    kernels->match = inki_match_v128;
    kernels->nearest = nearest_v128;
    kernels->nearest_each = nearest_each_v128;
    kernels->prune = prune_v128;
    kernels->evaluate = evaluate_v128;
}

#endif
