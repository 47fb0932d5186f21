/* Four floats at once. Every operation is one IEEE operation a lane, in a fixed order, so vector
 * and scalar code give the same bits. */
#ifndef INKI_CONVERT_VECTOR_H
#define INKI_CONVERT_VECTOR_H

#include "base/integers.h"
#include "base/memory.h"
#include "base/options.h"

/* A colour fills the first three lanes and leaves 0 in the fourth. */
typedef struct inki_vec {
#if defined(__GNUC__)
    float lane __attribute__((vector_size(16), aligned(4)));
#else
    float lane[4];
#endif
} inki_vec;

#if defined(__GNUC__)
#define INKI_LANEWISE(a, operation, b) ((inki_vec){(a).lane operation(b).lane})
#else
#define INKI_LANEWISE(a, operation, b)                                                             \
    ((inki_vec){{(a).lane[0] operation(b).lane[0], (a).lane[1] operation(b).lane[1],               \
                 (a).lane[2] operation(b).lane[2], (a).lane[3] operation(b).lane[3]}})
#endif

INKI_INLINE inki_vec inki_vec_of(float first, float second, float third)
{
    return (inki_vec){{first, second, third, 0}};
}

INKI_INLINE inki_vec inki_vec_all(float value)
{
    return (inki_vec){{value, value, value, value}};
}

INKI_INLINE inki_vec inki_vec_add(inki_vec a, inki_vec b)
{
    return INKI_LANEWISE(a, +, b);
}

INKI_INLINE inki_vec inki_vec_sub(inki_vec a, inki_vec b)
{
    return INKI_LANEWISE(a, -, b);
}

INKI_INLINE inki_vec inki_vec_mul(inki_vec a, inki_vec b)
{
    return INKI_LANEWISE(a, *, b);
}

INKI_INLINE inki_vec inki_vec_scale(inki_vec a, float factor)
{
    return inki_vec_mul(a, inki_vec_all(factor));
}

/* base + a * factor */
INKI_INLINE inki_vec inki_vec_step(inki_vec base, inki_vec a, float factor)
{
    return inki_vec_add(base, inki_vec_scale(a, factor));
}

INKI_INLINE float inki_vec_sum(inki_vec a)
{
    return a.lane[0] + a.lane[1] + a.lane[2];
}

INKI_INLINE float inki_vec_dot(inki_vec a, inki_vec b)
{
    return inki_vec_sum(inki_vec_mul(a, b));
}

INKI_INLINE inki_vec inki_vec_square(inki_vec a)
{
    return inki_vec_mul(a, a);
}

INKI_INLINE float inki_vec_distance2(inki_vec a, inki_vec b)
{
    return inki_vec_sum(inki_vec_square(inki_vec_sub(a, b)));
}

/* A 3x3 matrix, given by its columns, times a vector. */
INKI_INLINE inki_vec inki_vec_transform(const inki_vec columns[3], inki_vec a)
{
    inki_vec sum = inki_vec_scale(columns[0], a.lane[0]);
    return inki_vec_step(inki_vec_step(sum, columns[1], a.lane[1]), columns[2], a.lane[2]);
}

INKI_INLINE float inki_clamp_float(float value, float low, float high)
{
    value = value < low ? low : value;
    return value > high ? high : value;
}

/* into[n] += weights[n] * value, for a row of vectors. Pairs fill a 256-bit register. */
INKI_INLINE void inki_vec_spread(inki_vec *restrict into, const inki_vec *restrict weights,
                                 inki_vec value, int count)
{
    int at = 0;
#if defined(__GNUC__)
    typedef float pair __attribute__((vector_size(32), aligned(4), may_alias));
    pair both = {value.lane[0], value.lane[1], value.lane[2], value.lane[3],
                 value.lane[0], value.lane[1], value.lane[2], value.lane[3]};
    for (; at + 1 < count; at += 2) {
        *(pair *)(into + at) += *(const pair *)(weights + at) * both;
    }
#endif
    for (; at < count; at++) {
        into[at] = inki_vec_add(into[at], inki_vec_mul(weights[at], value));
    }
}

#endif
