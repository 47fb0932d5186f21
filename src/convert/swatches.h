/* A palette as the converter sees it, laid out for comparing sixteen entries at once. */
#ifndef INKI_CONVERT_SWATCHES_H
#define INKI_CONVERT_SWATCHES_H

#include "convert/job.h"

enum { INKI_SHORTLIST = 16 };

/* Some entries to choose from, channel by channel. Spare places repeat the last entry. */
typedef struct inki_shortlist {
    float lms[3][INKI_SHORTLIST];
    float oklab[3][INKI_SHORTLIST];
    uint8_t index[INKI_SHORTLIST];
    int32_t count;
    inki_vec darkest, lightest; /* the bounds of their LMS */
} inki_shortlist;

typedef struct inki_swatches {
    inki_vec lms[INK_MAX_COLORS];
    inki_vec oklab[INK_MAX_COLORS];
    ink_rgba colors[INK_MAX_COLORS];
    bool usable[INK_MAX_COLORS];
    int32_t count;

    /* Derived by inki_swatches_link. */
    int32_t group_count;
    inki_shortlist groups[INK_MAX_COLORS / INKI_SHORTLIST]; /* every usable entry, in order */
    inki_shortlist around[INK_MAX_COLORS]; /* the usable entries nearest to each usable one */
    float reach[INK_MAX_COLORS];           /* the squared distance to the nearest of the rest */
    uint8_t greys[INK_MAX_COLORS];         /* the usable entries that pass for grey */
    int32_t grey_count; /* 0 unless they reach from about the darkest entry to the lightest */
} inki_swatches;

/* Sets an entry from its colour, and counts it. */
void inki_swatches_set(inki_swatches *swatches, const inki_gamma *gamma, int32_t index,
                       ink_rgba color, bool usable);

/* Leaves usable only the entries that the options allow. */
bool inki_swatches_restrict(inki_job *job, inki_swatches *swatches);

/* Prepares for searches, after entries have changed. At least one must be usable. */
void inki_swatches_link(inki_swatches *swatches);

void inki_shortlist_fill(inki_shortlist *list, const inki_swatches *swatches,
                         const uint8_t *indices, int32_t count);

/* The place of the least cost. The place rides in the cost's last four bits, so that one integer
 * minimum finds both, and the first place wins a tie. */
INKI_INLINE int inki_cheapest(const float costs[INKI_SHORTLIST])
{
    int32_t bits[INKI_SHORTLIST];
    memcpy(bits, costs, sizeof bits);
    int32_t least = INT32_MAX;
#pragma GCC unroll 1
    for (int32_t n = 0; n < INKI_SHORTLIST; n++) {
        int32_t ordered = bits[n] < 0 ? bits[n] ^ INT32_MAX : bits[n];
        int32_t key = (ordered & -INKI_SHORTLIST) | n;
        least = INKI_MIN(least, key);
    }
    return least & (INKI_SHORTLIST - 1);
}

/* The entry of a shortlist that is nearest in Oklab. */
INKI_INLINE uint8_t inki_nearest_listed(const inki_shortlist *list, inki_vec oklab)
{
    float costs[INKI_SHORTLIST];
    float lightness = oklab.lane[0];
    float green_red = oklab.lane[1];
    float blue_yellow = oklab.lane[2];
#pragma GCC unroll 1
    for (int n = 0; n < INKI_SHORTLIST; n++) {
        float l = list->oklab[0][n] - lightness;
        float a = list->oklab[1][n] - green_red;
        float b = list->oklab[2][n] - blue_yellow;
        costs[n] = l * l + a * a + b * b;
    }
    return list->index[inki_cheapest(costs)];
}

/* The usable entry that is nearest in Oklab. `guess` is any usable entry: a good one is faster. */
INKI_INLINE uint8_t inki_nearest_swatch(const inki_swatches *swatches, inki_vec oklab,
                                        uint8_t guess)
{
    for (int attempt = 0; attempt < 2; attempt++) {
        uint8_t best = inki_nearest_listed(&swatches->around[guess], oklab);
        /* By the triangle inequality, nothing beyond the guess's reach can be nearer: twice
         * the sum of two squares is at least the square of the sum. */
        float way = inki_vec_distance2(oklab, swatches->oklab[guess]) +
                    inki_vec_distance2(oklab, swatches->oklab[best]);
        if (2.01F * way < swatches->reach[guess]) {
            return best;
        }
        guess = best;
    }
    float least = INFINITY;
    for (int32_t group = 0; group < swatches->group_count; group++) {
        uint8_t index = inki_nearest_listed(&swatches->groups[group], oklab);
        float distance = inki_vec_distance2(oklab, swatches->oklab[index]);
        guess = distance < least ? index : guess;
        least = INKI_MIN(distance, least);
    }
    return guess;
}

/* What it costs to put an entry in place of some light `from`, at a pixel. With d the change as
 * seen there, and e the entry's Oklab distance from `oklab`, it is d.(gradient + stiffness d) plus
 * grain.e^2. */
typedef struct inki_cost_terms {
    inki_vec from, slope, gradient, stiffness, oklab, grain;
} inki_cost_terms;

INKI_INLINE uint8_t inki_cheapest_entry(const inki_shortlist *list, inki_cost_terms terms)
{
    float costs[INKI_SHORTLIST];
#pragma GCC unroll 1
    for (int n = 0; n < INKI_SHORTLIST; n++) {
        float l = terms.slope.lane[0] * (list->lms[0][n] - terms.from.lane[0]);
        float m = terms.slope.lane[1] * (list->lms[1][n] - terms.from.lane[1]);
        float s = terms.slope.lane[2] * (list->lms[2][n] - terms.from.lane[2]);
        float cost = 0;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            float seen = inki_oklab_columns[0].lane[axis] * l +
                         inki_oklab_columns[1].lane[axis] * m +
                         inki_oklab_columns[2].lane[axis] * s;
            float off = list->oklab[axis][n] - terms.oklab.lane[axis];
            cost += seen * (terms.gradient.lane[axis] + terms.stiffness.lane[axis] * seen) +
                    terms.grain.lane[axis] * off * off;
        }
        costs[n] = cost;
    }
    return list->index[inki_cheapest(costs)];
}

#endif
