/* Refining a palette and its dither together. */
#ifndef INKI_CONVERT_REFINE_H
#define INKI_CONVERT_REFINE_H

#include "convert/field.h"

/* Moves the usable entries that are not `fixed` to where the dithered sample costs least. They
 * spread out from the middles of their groups, since a dither can mix any colour between entries
 * but none beyond them. The swatches come back linked. */
bool inki_refine_palette(inki_job *job, inki_swatches *swatches, const bool fixed[INK_MAX_COLORS],
                         inki_picture sample, inki_weights weights, int rounds);

#endif
