/* The changes to a picture that the options ask for. */
#ifndef INKI_CONVERT_RETOUCH_H
#define INKI_CONVERT_RETOUCH_H

#include "convert/picture.h"

/* The source as `crop` and `key` leave it, in the job's memory. NULL on
 * failure. */
const ink_surface *inki_job_source(inki_job *job, const ink_surface *source);

/* Whether the options change the source's colours, so that it cannot be taken as it is. */
bool inki_job_retouches(const inki_job *job);

/* Applies the brightness, contrast, saturation, sharpening and gamma. */
bool inki_retouch(inki_job *job, inki_picture picture);

/* A machine shows transparency as black. For a source that would vanish on that, this sets the
 * options' background to white, and warns. */
void inki_job_pick_background(inki_job *job, const ink_surface *source);

#endif
