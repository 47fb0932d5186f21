/* Entries for pixels that are neither opaque nor transparent, such as those of a shadow. */
#ifndef INKI_CONVERT_TRANSLUCENT_H
#define INKI_CONVERT_TRANSLUCENT_H

#include "convert/histogram.h"

/* An alpha that is off by less than this is not worth an entry, or a warning. */
enum { INKI_SLIGHT_ALPHA = 16 };

static inline bool inki_is_translucent(ink_rgba color)
{
    return color.a >= INKI_SLIGHT_ALPHA && color.a <= 255 - INKI_SLIGHT_ALPHA;
}

/* The place of the nearest of some colours, by how each shows over black and over white. It is -1
 * if making the colour opaque or transparent would be nearer. */
int32_t inki_nearest_translucent(const inki_histogram *entries, ink_rgba color);

/* Finds up to `most` colours that stand for the translucent ones counted, and gives their
 * number. */
int32_t inki_cluster_translucent(const inki_histogram *counted, ink_rgba *colors, int32_t most);

#endif
