/* What the Spectrum's and the NES's converters share. */
#ifndef INKI_CONVERT_SCREEN_H
#define INKI_CONVERT_SCREEN_H

#include <inkblit/check.h>

#include "convert/field.h"

/* Checks the options for a machine, and fits the source to its screen. The
 * picture may still have transparent pixels. */
bool inki_screen_load(inki_job *job, inki_picture *picture, const ink_surface *source,
                      ink_machine machine);

/* A report that holds the screen, if the source or the picture made from it is legal as it is.
 * Otherwise NULL, which is no failure. */
ink_report *inki_screen_if_legal(inki_job *job, const ink_surface *source, inki_picture picture,
                                 ink_machine machine);

/* Lays the picture over the background, and reads the machine's colours from the options or from
 * `usual`, which it destroys. */
inki_swatches *inki_screen_swatches(inki_job *job, inki_picture picture, ink_palette *usual);

#endif
