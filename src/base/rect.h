/* Clipping rectangles, and the eight orientations of one. */
#ifndef INKI_RECT_H
#define INKI_RECT_H

#include <inkblit/paint.h>

#include "base/compiler.h"

/* The part of `clip` inside the given edges, or all zero. Right and bottom are exclusive. */
static inline ink_rect inki_clip_edges(ink_rect clip, int64_t left, int64_t top, int64_t right,
                                       int64_t bottom)
{
    left = INKI_MAX(left, clip.x);
    top = INKI_MAX(top, clip.y);
    right = INKI_MIN(right, (int64_t)clip.x + clip.width);
    bottom = INKI_MIN(bottom, (int64_t)clip.y + clip.height);
    if (left >= right || top >= bottom) {
        return (ink_rect){0};
    }
    return (ink_rect){(int32_t)left, (int32_t)top, (int32_t)(right - left),
                      (int32_t)(bottom - top)};
}

static inline ink_rect inki_intersect(ink_rect clip, ink_rect other)
{
    return inki_clip_edges(clip, other.x, other.y, (int64_t)other.x + other.width,
                           (int64_t)other.y + other.height);
}

/* The one orientation that equals `first` followed by `second`. */
static inline unsigned inki_compose_flips(unsigned first, unsigned second)
{
    if (second & INK_FLIP_DIAGONAL) {
        first = (first & INK_FLIP_DIAGONAL) | (first & INK_FLIP_X) << 1 | (first & INK_FLIP_Y) >> 1;
    }
    return (first ^ second) & 7;
}

#endif
