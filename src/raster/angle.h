/* Sines that are the same on every platform, which those of libm are not. */
#ifndef INKI_ANGLE_H
#define INKI_ANGLE_H

#include "base/integers.h"

typedef struct inki_turn {
    double cos, sin;
} inki_turn;

/* Rounds down a number within 2^62, with no call to libm. */
static inline int64_t inki_floor(double value)
{
    int64_t whole = (int64_t)value;
    return whole - ((double)whole > value);
}

/* Whole right angles are taken out exactly, and Taylor's series is good to 1e-14 on the rest. */
static inline inki_turn inki_turn_of(double degrees)
{
    int64_t quarters = inki_floor(degrees * (1.0 / 90) + 0.5);
    double x = (degrees - 90 * (double)quarters) * 0.017453292519943295;
    double xx = x * x;
    double sin = 1;
    double cos = 1;
    static const double sine_ratios[] = {1.0 / 210, 1.0 / 156, 1.0 / 110, 1.0 / 72,
                                         1.0 / 42,  1.0 / 20,  1.0 / 6};
    static const double cosine_ratios[] = {1.0 / 182, 1.0 / 132, 1.0 / 90, 1.0 / 56,
                                           1.0 / 30,  1.0 / 12,  1.0 / 2};
    for (int term = 0; term < 7; term++) {
        sin = 1 - sin * (xx * sine_ratios[term]);
        cos = 1 - cos * (xx * cosine_ratios[term]);
    }
    sin *= x;
    const double cosines[4] = {cos, -sin, -cos, sin};
    return (inki_turn){cosines[(uint64_t)quarters % 4], cosines[(uint64_t)(quarters - 1) % 4]};
}

#endif
