/* Keeping hues. Among coarse colours, the nearest in Oklab to a grey may be blue, and to a dull
 * blue grey. The eye minds that more than an error in lightness. */
#ifndef INKI_CONVERT_HUE_H
#define INKI_CONVERT_HUE_H

#include "convert/swatches.h"

/* Chroma, levelled off past a knee so that it is at most 1 long: the hue, where there is one. */
INKI_INLINE inki_vec inki_hue_of(inki_vec oklab, float knee)
{
    inki_vec chroma = inki_vec_of(oklab.lane[1], oklab.lane[2], 0);
    return inki_vec_scale(chroma, 1 / sqrtf(inki_vec_dot(chroma, chroma) + knee * knee));
}

/* What is added to the squared Oklab distance for showing a colour by an entry: for a plain change
 * of hue, and for a dull colour made garish. Between near colours it is 0. So it is in a palette
 * without greys, such as the Game Boy's, which can only tint the whole picture. */
INKI_INLINE float inki_hue_penalty(const inki_swatches *swatches, inki_vec wanted, int32_t index)
{
    const float knee = 0.05F;
    inki_vec shown = swatches->oklab[index];
    float turn =
        sqrtf(inki_vec_distance2(inki_hue_of(wanted, knee), inki_hue_of(shown, knee))) - 0.4F;
    float excess = inki_chroma_of(shown) - 1.5F * inki_chroma_of(wanted) - 0.05F;
    turn = INKI_MAX(turn, 0);
    excess = INKI_MAX(excess, 0);
    return swatches->grey_count ? 0.7F * turn * turn + 4 * excess * excess : 0;
}

INKI_INLINE float inki_hue_distance2(const inki_swatches *swatches, inki_vec wanted, int32_t index)
{
    return inki_vec_distance2(wanted, swatches->oklab[index]) +
           inki_hue_penalty(swatches, wanted, index);
}

/* The usable entry that is nearest by that distance. `guess` is any usable entry. */
INKI_INLINE uint8_t inki_nearest_in_hue(const inki_swatches *swatches, inki_vec oklab,
                                        uint8_t guess)
{
    uint8_t best = inki_nearest_swatch(swatches, oklab, guess);
    float penalty = inki_hue_penalty(swatches, oklab, best);
    float least = inki_vec_distance2(oklab, swatches->oklab[best]) + penalty;
    for (int32_t index = 0; penalty > 0 && index < swatches->count; index++) {
        if (swatches->usable[index] && inki_vec_distance2(oklab, swatches->oklab[index]) < least) {
            float distance = inki_hue_distance2(swatches, oklab, index);
            best = distance < least ? (uint8_t)index : best;
            least = INKI_MIN(distance, least);
        }
    }
    return best;
}

/* Whether a pixel is grey, give or take rounding. */
INKI_INLINE bool inki_is_neutral(ink_rgba color)
{
    return abs(color.r - color.g) <= 2 && abs(color.b - color.g) <= 2;
}

#endif
