/* Portable kernels for building an inverse table and looking colours up in it. */
#include "kernels/loops.h"

/* A run of opaque pixels has its cell numbers worked out first, in a loop that vectorises. */
INKI_INLINE bool match_opaque_run(uint8_t *dst, const uint8_t *src, ink_format format,
                                  const inki_matching *matching)
{
    enum { RUN = 32 };
    uint32_t cells[RUN];
    uint32_t alphas = INKI_ALPHA;
    int32_t bits = matching->bits;
    int32_t red_at = (inki_is_blue_first(format) ? 24 : 8) - bits;
    int32_t blue_at = (inki_is_blue_first(format) ? 8 : 24) - bits;
    uint32_t field = (1U << bits) - 1;
    for (ptrdiff_t x = 0; x < RUN; x++) {
        uint32_t word = inki_load_word(src + 4 * x);
        alphas &= word;
        cells[x] = ((word >> red_at & field) << bits | (word >> (16 - bits) & field)) << bits |
                   (word >> blue_at & field);
    }
    if (alphas != INKI_ALPHA && !inki_ignores_alpha(format)) {
        return false;
    }
    const uint8_t *table = matching->table;
    for (ptrdiff_t x = 0; x < RUN; x++) {
        ((volatile uint8_t *)dst)[x] = table[cells[x]]; /* or the compiler builds vectors, slowly */
    }
    return true;
}

bool inki_match_portable(uint8_t *dst, const uint8_t *src, int32_t count, ink_format format,
                         inki_matching *matching)
{
    bool translucent = false;
    uint32_t opaque = inki_ignores_alpha(format) ? INKI_ALPHA : 0;
    bool blue_first = inki_is_blue_first(format);
    for (ptrdiff_t start = 0; start < count; start += 32) {
        ptrdiff_t end = INKI_MIN(start + 32, count);
        if (end - start == 32 && !matching->directory &&
            match_opaque_run(dst + start, src + 4 * start, format, matching)) {
            continue;
        }
        for (ptrdiff_t x = start; x < end; x++) {
            uint32_t word = inki_load_word(src + 4 * x) | opaque;
            if (word >= INKI_ALPHA) {
                dst[x] =
                    inki_match_word(matching, blue_first ? inki_swap_red_and_blue(word) : word);
            } else {
                translucent |= word >> 24 != 0;
            }
        }
    }
    return translucent;
}

static uint32_t nearest_portable(const uint32_t *candidates, size_t count, uint32_t rgb_word)
{
    ink_rgba color = inki_color_of(rgb_word);
    int32_t best = INT32_MAX;
    for (size_t n = 0; n < count; n++) {
        int32_t score = inki_score(candidates[n], color.r, color.g, color.b);
        best = INKI_MIN(best, score);
    }
    while (*candidates >> 24 != (uint32_t)(best & 255)) {
        candidates++;
    }
    return *candidates;
}

static void nearest_each_portable(uint32_t *words, const uint32_t *lists, size_t count,
                                  const uint32_t *pool)
{
    for (size_t n = 0; n < count; n++) {
        words[n] = nearest_portable(pool + lists[n] / 512, lists[n] % 512, words[n]);
    }
}

/* The difference of two scores is linear in the colour, so one corner settles each candidate: the
 * one that lies furthest its way from the favourite. */
static size_t prune_portable(uint32_t *kept, const uint32_t *candidates, size_t count,
                             const inki_cube *cube)
{
    int32_t reach = cube->step * (cube->side - 1);
    uint32_t first = (uint32_t)(cube->r | cube->g << 8 | cube->b << 16);
    uint32_t favourite =
        nearest_portable(candidates, count, first + (uint32_t)reach / 2 * 0x010101);
    size_t length = 0;
    for (size_t n = 0; n < count; n++) {
        uint32_t candidate = candidates[n];
        int32_t r = cube->r + ((candidate & 0xFF) > (favourite & 0xFF) ? reach : 0);
        int32_t g = cube->g + ((candidate & 0xFF00) > (favourite & 0xFF00) ? reach : 0);
        int32_t b = cube->b + ((candidate & 0xFF0000) > (favourite & 0xFF0000) ? reach : 0);
        kept[length] = candidate;
        length += inki_score(candidate, r, g, b) <= inki_score(favourite, r, g, b);
    }
    return length;
}

/* A score is a sum of one term for each channel, so a cell costs one add and one min. */
static void evaluate_portable(uint8_t *dst, int32_t side, const uint32_t *candidates, size_t count,
                              const inki_cube *cube)
{
    enum { SIDE = INKI_BRICK_SIDE };
    int32_t best[SIDE][SIDE * SIDE];
    memset(best, 0x7F, sizeof best);
    for (size_t n = 0; n < count; n++) {
        ink_rgba color = inki_color_of(candidates[n]);
        int32_t terms[3][SIDE];
        int32_t plane[SIDE * SIDE];
        for (int32_t at = 0; at < SIDE; at++) {
            int32_t r = cube->r + at * cube->step - color.r;
            int32_t g = cube->g + at * cube->step - color.g;
            int32_t b = cube->b + at * cube->step - color.b;
            terms[0][at] = r * r << 8 | color.a;
            terms[1][at] = g * g << 8;
            terms[2][at] = b * b << 8;
        }
        for (ptrdiff_t g = 0; g < SIDE; g++) {
            for (ptrdiff_t b = 0; b < SIDE; b++) {
                plane[g * SIDE + b] = terms[1][g] + terms[2][b];
            }
        }
        for (ptrdiff_t r = 0; r < SIDE; r++) {
            for (ptrdiff_t at = 0; at < SIDE * SIDE; at++) {
                best[r][at] = INKI_MIN(best[r][at], terms[0][r] + plane[at]);
            }
        }
    }
    for (ptrdiff_t r = 0; r < SIDE; r++) {
        uint8_t indices[SIDE * SIDE];
        for (ptrdiff_t at = 0; at < SIDE * SIDE; at++) {
            indices[at] = (uint8_t)best[r][at];
        }
        for (ptrdiff_t g = 0; g < SIDE; g++) {
            memcpy(dst + (r * side + g) * side, indices + g * SIDE, SIDE);
        }
    }
}

void inki_portable_search(inki_kernels *kernels)
{
    kernels->match = inki_match_portable;
    kernels->nearest = nearest_portable;
    kernels->nearest_each = nearest_each_portable;
    kernels->prune = prune_portable;
    kernels->evaluate = evaluate_portable;
}
