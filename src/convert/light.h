/* Colours as light. The converter mixes in LMS, Oklab's linear cone responses, and judges in Oklab.
 * Of libm only the square root is used: the rest rounds differently from one system to the next. */
#ifndef INKI_CONVERT_LIGHT_H
#define INKI_CONVERT_LIGHT_H

#include "convert/vector.h"

#include <math.h>

/* The linear light of each sRGB code. */
typedef struct inki_gamma {
    float linear[256];
} inki_gamma;

void inki_gamma_fill(inki_gamma *gamma);

/* The opaque sRGB colour nearest to linear red, green and blue. */
ink_rgba inki_encode_rgb(const inki_gamma *gamma, inki_vec rgb);

inki_vec inki_rgb_of_lms(inki_vec lms);
inki_vec inki_lms_of_oklab(inki_vec oklab);

/* The light of the sRGB gamut that is left once each channel is clipped. */
inki_vec inki_clip_to_gamut(inki_vec lms);

/* A value from 0 to 1, to a power from 0 to 16. */
float inki_power(float value, float exponent);

/* The columns of the matrix from the cube roots of LMS to Oklab. */
static const inki_vec inki_oklab_columns[3] = {{{0.2104542553F, 1.9779984951F, 0.0259040371F, 0}},
                                               {{0.7936177850F, -2.4285922050F, 0.7827717662F, 0}},
                                               {{-0.0040720468F, 0.4505937099F, -0.808675766F, 0}}};

INKI_INLINE inki_vec inki_decode_rgb(const inki_gamma *gamma, ink_rgba color)
{
    return inki_vec_of(gamma->linear[color.r], gamma->linear[color.g], gamma->linear[color.b]);
}

INKI_INLINE inki_vec inki_lms_of_rgb(inki_vec rgb)
{
    static const inki_vec columns[3] = {{{0.4122214708F, 0.2119034982F, 0.0883024619F, 0}},
                                        {{0.5363325363F, 0.6806995451F, 0.2817188376F, 0}},
                                        {{0.0514459929F, 0.1073969566F, 0.6299787005F, 0}}};
    return inki_vec_transform(columns, rgb);
}

INKI_INLINE inki_vec inki_lms_of(const inki_gamma *gamma, ink_rgba color)
{
    return inki_lms_of_rgb(inki_decode_rgb(gamma, color));
}

/* x to the power -2/3: a guess from the exponent's bits, then Newton's method. It is finite at
 * 0. */
INKI_INLINE inki_vec inki_inverse_root_squared(inki_vec x)
{
    int32_t bits[4];
    memcpy(bits, &x, sizeof bits);
    for (int n = 0; n < 4; n++) {
        bits[n] = 0x54A2FA8C - (int32_t)((float)bits[n] * (1.0F / 3));
    }
    inki_vec root;
    memcpy(&root, bits, sizeof bits);
    inki_vec third = inki_vec_scale(x, 1.0F / 3);
    for (int n = 0; n < 3; n++) {
        inki_vec cube = inki_vec_mul(inki_vec_mul(third, root), inki_vec_square(root));
        root = inki_vec_mul(root, inki_vec_sub(inki_vec_all(4.0F / 3), cube));
    }
    return inki_vec_square(root);
}

INKI_INLINE inki_vec inki_oklab_of_lms(inki_vec lms)
{
    inki_vec roots = inki_vec_mul(lms, inki_inverse_root_squared(lms));
    return inki_vec_transform(inki_oklab_columns, roots);
}

INKI_INLINE inki_vec inki_oklab_of(const inki_gamma *gamma, ink_rgba color)
{
    return inki_oklab_of_lms(inki_lms_of(gamma, color));
}

INKI_INLINE float inki_chroma_of(inki_vec oklab)
{
    return sqrtf(oklab.lane[1] * oklab.lane[1] + oklab.lane[2] * oklab.lane[2]);
}

/* How fast the cube roots change with the light, near `lms`. At black that would be infinite, so
 * a little flare is added, as any real screen has. */
INKI_INLINE inki_vec inki_slope_at(inki_vec lms)
{
    const float flare = 0.002F;
    inki_vec lit = inki_vec_add(lms, inki_vec_all(flare));
    return inki_vec_scale(inki_inverse_root_squared(lit), 1.0F / 3);
}

/* How a small change of light looks, in Oklab, against a background with that slope. Unlike Oklab
 * itself this is linear, so changes that cancel as light cancel here too. */
INKI_INLINE inki_vec inki_as_seen(inki_vec slope, inki_vec change)
{
    return inki_vec_transform(inki_oklab_columns, inki_vec_mul(slope, change));
}

#endif
