/* Ready-made values for a paint. */
#include "paint/paint.h"

uint32_t ink_opacity(int32_t alpha)
{
    return INK_OPACITY(INKI_MIN(INKI_MAX(alpha, 0), 255));
}

/* Bayer's matrix: the level at which each pixel of a row comes on. */
#define BAYER_ROW(level, a, b, c, d, e, f, g, h)                                                   \
    (((level) > (a)) << 7 | ((level) > (b)) << 6 | ((level) > (c)) << 5 | ((level) > (d)) << 4 |   \
     ((level) > (e)) << 3 | ((level) > (f)) << 2 | ((level) > (g)) << 1 | ((level) > (h)))
/* clang-format off */
#define BAYER(n) {                                                                                 \
    BAYER_ROW(n,  0, 32,  8, 40,  2, 34, 10, 42), BAYER_ROW(n, 48, 16, 56, 24, 50, 18, 58, 26),    \
    BAYER_ROW(n, 12, 44,  4, 36, 14, 46,  6, 38), BAYER_ROW(n, 60, 28, 52, 20, 62, 30, 54, 22),    \
    BAYER_ROW(n,  3, 35, 11, 43,  1, 33,  9, 41), BAYER_ROW(n, 51, 19, 59, 27, 49, 17, 57, 25),    \
    BAYER_ROW(n, 15, 47,  7, 39, 13, 45,  5, 37), BAYER_ROW(n, 63, 31, 55, 23, 61, 29, 53, 21)}
/* clang-format on */
#define BAYER_4(n) BAYER(n), BAYER((n) + 1), BAYER((n) + 2), BAYER((n) + 3)
#define BAYER_16(n) BAYER_4(n), BAYER_4((n) + 4), BAYER_4((n) + 8), BAYER_4((n) + 12)

const uint8_t *ink_pattern_level(int32_t level)
{
    static const uint8_t levels[65][8] = {BAYER_16(0), BAYER_16(16), BAYER_16(32), BAYER_16(48),
                                          BAYER(64)};
    return levels[INKI_MIN(INKI_MAX(level, 0), 64)];
}
