/* The flat look: a picture is taken to be areas and lines of a few colours, with edges that may
 * have been smoothed or compressed since. */
#ifndef INKI_CONVERT_FLAT_H
#define INKI_CONVERT_FLAT_H

#include "convert/look.h"

typedef struct inki_areas {
    inki_picture picture;
    int32_t count;
    ink_rgba colors[INK_MAX_COLORS]; /* that the picture was drawn with */
    uint8_t *labels;                 /* which of them each pixel belongs to */
} inki_areas;

/* In the job's memory. NULL on failure or, with `only_if_drawn`, for a photograph or a painting. */
inki_areas *inki_find_areas(inki_job *job, inki_picture picture, bool only_if_drawn);

/* Paints the picture's areas in colours of the target, keeping different ones apart. Unless edges
 * are to be `hard`, a pixel that is a blend of two areas stays as it is. */
bool inki_fill_areas(inki_job *job, const inki_areas *areas, inki_target target, bool hard);

/* Luma and two colour differences of the sRGB codes, from 0 to 255 or so. Programs smooth edges
 * and JPEG compresses in such a space, and it keeps luma best, so the colour counts for less. */
INKI_INLINE inki_vec inki_ycc_of(ink_rgba color)
{
    float luma = inki_exact_luma(color);
    return inki_vec_of(luma, 0.35F * ((float)color.b - luma), 0.44F * ((float)color.r - luma));
}

#endif
