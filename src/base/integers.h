/* Integer arithmetic that C lacks. */
#ifndef INKI_INTEGERS_H
#define INKI_INTEGERS_H

#include <stdint.h>

/* Division that rounds down, and its remainder, for a positive divisor. */
static inline int64_t inki_floor_div(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline int64_t inki_floor_mod(int64_t value, int64_t divisor)
{
    return value - inki_floor_div(value, divisor) * divisor;
}

/* The nearest number that has 32 bits. */
static inline int32_t inki_saturate(int64_t value)
{
    return (int32_t)(value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : value);
}

/* Scatters the bits of a number, one to one. Content hashes are built from it. */
static inline uint64_t inki_scramble(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

#endif
