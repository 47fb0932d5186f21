/* Refining a palette and its dither together. */
#ifndef INKI_CONVERT_REFINE_H
#define INKI_CONVERT_REFINE_H

#include "convert/field.h"

/* Moves the usable entries that are not `fixed` to where the dithered sample costs least. They
 * spread out from the middles of their groups, since a dither can mix any colour between entries
 * but none beyond them. The swatches come back linked. */
bool inki_refine_palette(inki_job *job, inki_swatches *swatches, const bool fixed[INK_MAX_COLORS],
                         inki_picture sample, inki_weights weights, int rounds);

/* How the cost changes with one entry's LMS, while every pixel keeps its index. */
typedef struct inki_entry_forces {
    inki_vec gradient;     /* of the blurred part, halved */
    inki_vec slopes[3];    /* the sum of slope * slope', for its curvature */
    inki_vec oklab_offset; /* the sum of the entry's Oklab minus its pixels' */
    float pixels;
} inki_entry_forces;

/* What one round of that hands on to the next. Start it at zero. */
typedef struct inki_entry_mover {
    inki_entry_forces forces[INK_MAX_COLORS];
    inki_vec momentum[INK_MAX_COLORS];
} inki_entry_mover;

/* One step for the entries of a field that is up to date, keeping this share of the last step. */
void inki_move_entries(inki_entry_mover *mover, const inki_field *field, inki_swatches *swatches,
                       const bool *fixed, float inertia);

#endif
