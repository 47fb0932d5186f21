/* Making a palette for some pictures. */
#ifndef INKI_CONVERT_QUANTIZE_H
#define INKI_CONVERT_QUANTIZE_H

#include "convert/field.h"

/* What `best` looks for in a picture with a palette of its own. Coarse colours need more dots to
 * reach the picture's, so there the grain counts for less. */
inki_weights inki_palette_weights(bool coarse);

/* Loads a picture, and gives it the options' look. */
bool inki_load_for_quantizing(inki_job *job, inki_picture *picture, const ink_surface *source);

/* Makes the palette that the options describe. `loaded`, if not NULL, is the only picture, already
 * loaded. This takes `share` of the progress that is left. */
bool inki_quantize(inki_job *job, ink_palette **palette, const ink_surface *const *sources,
                   size_t count, const inki_picture *loaded, float share);

/* Sets the swatches from a palette; false if no entry can be matched. They are not yet linked. */
bool inki_swatches_from(inki_swatches *swatches, const inki_gamma *gamma,
                        const ink_palette *palette);

/* The first wholly transparent entry, or -1. The palette may be NULL. */
int32_t inki_clear_entry(const ink_palette *palette);

#endif
