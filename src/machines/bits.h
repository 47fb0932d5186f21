/* Both machines store eight pixels to a byte, the leftmost in the top bit. These turn such a byte
 * into eight bytes in one word, in memory order on a processor of either endianness. */
#ifndef INKI_BITS_H
#define INKI_BITS_H

#include "base/color.h"

#define INKI_BITS_1(n)                                                                             \
    {                                                                                              \
        (n) >> 7 & 1, (n) >> 6 & 1, (n) >> 5 & 1, (n) >> 4 & 1, (n) >> 3 & 1, (n) >> 2 & 1,        \
            (n) >> 1 & 1, (n)&1                                                                    \
    }
#define INKI_BITS_4(n)                                                                             \
    INKI_BITS_1(n), INKI_BITS_1((n) + 1), INKI_BITS_1((n) + 2), INKI_BITS_1((n) + 3)
#define INKI_BITS_16(n)                                                                            \
    INKI_BITS_4(n), INKI_BITS_4((n) + 4), INKI_BITS_4((n) + 8), INKI_BITS_4((n) + 12)
#define INKI_BITS_64(n)                                                                            \
    INKI_BITS_16(n), INKI_BITS_16((n) + 16), INKI_BITS_16((n) + 32), INKI_BITS_16((n) + 48)

/* Each byte is 0 or 1. */
static inline uint64_t inki_spread_bits(uint8_t bits)
{
    static const uint8_t spread[256][8] = {INKI_BITS_64(0), INKI_BITS_64(64), INKI_BITS_64(128),
                                           INKI_BITS_64(192)};
    uint64_t eight;
    memcpy(&eight, spread[bits], sizeof eight);
    return eight;
}

static inline uint64_t inki_repeat_byte(uint8_t byte)
{
    return byte * UINT64_C(0x0101010101010101);
}

#endif
