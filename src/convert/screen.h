/* Getting a source onto a machine's screen: what the Spectrum's and the consoles' converters
 * share. */
#ifndef INKI_CONVERT_SCREEN_H
#define INKI_CONVERT_SCREEN_H

#include <inkblit/check.h>

#include "convert/field.h"

/* Refuses the options that do not apply to a machine. */
bool inki_screen_check_options(inki_job *job, ink_machine machine);

/* Whether the source is a whole screen, as ink_check would find it. If that is enlarged or has a
 * border, `source` is pointed at the screen alone, in the job's memory. */
bool inki_screen_unframe(inki_job *job, const ink_surface **source, ink_machine machine);

/* Fits the source to the screen or, unless it must be `one_screen`, to a map of the size that the
 * options ask for. The picture has whole cells, and may still have transparent pixels. */
bool inki_screen_fit(inki_job *job, inki_picture *picture, const ink_surface *source,
                     ink_machine machine, bool one_screen);

/* Refuses a result that is too large to search. */
bool inki_screen_check_size(inki_job *job, ink_point size);

/* The picture as a surface, in the job's memory. If it has only the colours of an indexed source,
 * it is indexed too, so that their order is not lost. */
const ink_surface *inki_screen_reindex(inki_job *job, inki_picture picture,
                                       const ink_surface *source);

/* A report that holds the Spectrum's screen, if the source or the picture made from it is legal as
 * it is. Otherwise NULL, which is no failure. */
ink_report *inki_screen_if_legal(inki_job *job, const ink_surface *source, inki_picture picture);

/* Art drawn for the Spectrum that breaks its rules here and there is moved to the levels of
 * `swatches`, so that its legal cells come through as they are. Says whether it is such art. */
bool inki_screen_adopt_levels(const inki_job *job, inki_picture picture,
                              const inki_swatches *swatches);

/* Lays the picture over black, and reads the machine's colours from the options or from `usual`,
 * which it destroys. */
inki_swatches *inki_screen_swatches(inki_job *job, inki_picture picture, ink_palette *usual);

#endif
