/* Blurring one number for each pixel of a picture. */
#ifndef INKI_CONVERT_BLUR_H
#define INKI_CONVERT_BLUR_H

#include "convert/picture.h"

/* Blurs `plane` in place, with a Gaussian's deviation of about `radius`. Transparent pixels take no
 * part, and the time does not depend on the radius. */
bool inki_blur(inki_job *job, inki_picture picture, float *plane, int32_t radius);

#endif
