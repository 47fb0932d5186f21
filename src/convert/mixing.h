/* An estimate of what a dither of up to four colours would cost, without making one. The NES
 * chooses its sub-palettes by it. */
#ifndef INKI_CONVERT_MIXING_H
#define INKI_CONVERT_MIXING_H

#include "convert/field.h"

/* Goals are taken this many at a time, one to a lane. */
enum { INKI_BATCH = 64 };

/* One colour, as each goal sees it. */
typedef struct inki_ingredient {
    float error[3][INKI_BATCH]; /* scaled so that its square is its cost over a whole area */
    float noise[INKI_BATCH];    /* the cost of using it that no mixing takes away */
} inki_ingredient;

typedef struct inki_mixture {
    float shares[4][INKI_BATCH];
    float error[3][INKI_BATCH];
    float cost[INKI_BATCH];
} inki_mixture;

/* `ripple` is the part of a dither's variance that the blur leaves. */
INKI_INLINE void inki_ingredient_set(inki_ingredient *ingredient, int lane, const inki_goal *goal,
                                     const inki_swatches *swatches, int index, inki_weights weights,
                                     float ripple)
{
    inki_vec error = inki_as_seen(goal->slope, inki_vec_sub(swatches->lms[index], goal->lms));
    inki_vec off = inki_vec_sub(swatches->oklab[index], goal->oklab);
    inki_vec weight = inki_vec_step(weights.broad, weights.fine, 1 - ripple);
    for (int axis = 0; axis < 3; axis++) {
        ingredient->error[axis][lane] = error.lane[axis] * sqrtf(weight.lane[axis]);
    }
    ingredient->noise[lane] = inki_vec_dot(weights.grain, inki_vec_square(off)) +
                              ripple * inki_vec_dot(weights.fine, inki_vec_square(error));
}

/* Moves the best amount from one ingredient's share to another's. */
INKI_INLINE void inki_mixture_trade(inki_mixture *restrict mixture,
                                    const inki_ingredient *const *parts, int from, int to)
{
    const inki_ingredient *restrict less = parts[from];
    const inki_ingredient *restrict more = parts[to];
    for (int n = 0; n < INKI_BATCH; n++) {
        float l = more->error[0][n] - less->error[0][n];
        float a = more->error[1][n] - less->error[1][n];
        float b = more->error[2][n] - less->error[2][n];
        float slope = l * mixture->error[0][n] + a * mixture->error[1][n] +
                      b * mixture->error[2][n] + 0.5F * (more->noise[n] - less->noise[n]);
        float amount = inki_clamp_float(-slope / (l * l + a * a + b * b + 1e-12F),
                                        -mixture->shares[to][n], mixture->shares[from][n]);
        mixture->shares[from][n] -= amount;
        mixture->shares[to][n] += amount;
        mixture->error[0][n] += amount * l;
        mixture->error[1][n] += amount * a;
        mixture->error[2][n] += amount * b;
    }
}

/* Finds the cheapest shares of 2 or 4 ingredients for each goal. */
INKI_INLINE void inki_mix_ingredients(inki_mixture *restrict mixture,
                                      const inki_ingredient *const *parts, int count)
{
    memcpy(mixture->error, parts[0]->error, sizeof mixture->error);
    for (int part = 0; part < count; part++) {
        for (int n = 0; n < INKI_BATCH; n++) {
            mixture->shares[part][n] = part == 0 ? 1 : 0;
        }
    }
    for (int round = 0; round < count - 1; round++) {
#pragma GCC unroll 4
        for (int to = 1; to < count; to++) {
#pragma GCC unroll 4
            for (int from = 0; from < to; from++) {
                inki_mixture_trade(mixture, parts, from, to);
            }
        }
    }
    for (int n = 0; n < INKI_BATCH; n++) {
        float cost = 0;
        for (int axis = 0; axis < 3; axis++) {
            cost += mixture->error[axis][n] * mixture->error[axis][n];
        }
        for (int part = 0; part < count; part++) {
            cost += mixture->shares[part][n] * parts[part]->noise[n];
        }
        mixture->cost[n] = cost;
    }
}

/* Moves each goal of a machine's screen some of the way to the nearest light that its cell can mix.
 * Otherwise the search makes up for a cell's wrong hue in its neighbours' edges, and outlines
 * it. */
void inki_field_relax_goals(inki_job *job, inki_field *field, float amount);

#endif
