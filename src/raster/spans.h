/* Cutting shapes into rectangles that cover each pixel once. The cost follows the clip. */
#ifndef INKI_SPANS_H
#define INKI_SPANS_H

#include <inkblit/shapes.h>

#include "base/integers.h"
#include "base/rect.h"

/* Where the rectangles go. Coordinates are the target's. */
typedef struct inki_spans {
    void (*flush)(struct inki_spans *spans); /* takes them, and sets `count` to 0 */
    ink_rect clip;
    ink_rect reach; /* the pixels that can affect the clip: more than it, under a mosaic */
    int32_t mosaic;
    size_t count;
    ink_rect rects[64];
} inki_spans;

static inline void inki_start_spans(inki_spans *spans, void (*flush)(inki_spans *), ink_rect clip,
                                    int32_t mosaic)
{
    spans->flush = flush;
    spans->clip = spans->reach = clip;
    spans->mosaic = mosaic;
    spans->count = 0;
    if (mosaic > 1 && clip.width > 0) {
        spans->reach = (ink_rect){clip.x - clip.x % mosaic, clip.y - clip.y % mosaic,
                                  clip.width + clip.x % mosaic, clip.height + clip.y % mosaic};
    }
}

/* A rectangle that is inside the clip, and not empty. */
INKI_INLINE void inki_add_span(inki_spans *spans, ink_rect rect)
{
    spans->rects[spans->count++] = rect;
    if (spans->count == INKI_COUNT(spans->rects)) {
        spans->flush(spans);
    }
}

/* Any rectangle; right and bottom are exclusive. Under a mosaic it becomes the blocks whose top
 * left pixels it holds. */
INKI_INLINE void inki_cover(inki_spans *spans, int64_t left, int64_t top, int64_t right,
                            int64_t bottom)
{
    if (spans->mosaic > 1) {
        left += inki_floor_mod(-left, spans->mosaic);
        top += inki_floor_mod(-top, spans->mosaic);
        right += inki_floor_mod(-right, spans->mosaic);
        bottom += inki_floor_mod(-bottom, spans->mosaic);
    }
    ink_rect rect = inki_clip_edges(spans->clip, left, top, right, bottom);
    if (rect.width > 0) {
        inki_add_span(spans, rect);
    }
}

/* The lines of the clip from the highest waiting rectangle to the lowest. */
static inline ink_rect inki_lines_of_spans(const inki_spans *spans)
{
    int32_t top = INT32_MAX;
    int32_t bottom = 0;
    for (const ink_rect *rect = spans->rects; rect < spans->rects + spans->count; rect++) {
        top = INKI_MIN(top, rect->y);
        bottom = INKI_MAX(bottom, rect->y + rect->height);
    }
    return inki_clip_edges(spans->clip, 0, top, INT32_MAX, bottom);
}

typedef struct inki_box {
    int64_t x, y, width, height;
} inki_box;

/* curves.c. A radius of 0 gives a plain rectangle. */
void inki_trace_ellipse(inki_spans *spans, inki_box box, bool filled);
void inki_trace_rounded(inki_spans *spans, inki_box box, int64_t radius, bool filled);

/* line.c: the pixels of a line that are in `reach`, a few at a time. */
typedef struct inki_line_walk {
    int64_t at, end, across, step; /* `at` goes along the longer axis */
    uint64_t progress, climb, divisor;
    ink_rect reach;
    bool steep;
} inki_line_walk;

inki_line_walk inki_start_line_walk(const int64_t from[2], const int64_t to[2], ink_rect reach);

/* `room` is at most 256. Gives how many points it wrote. */
size_t inki_walk_line(inki_line_walk *line, ink_point *points, size_t room);

/* polygon.c. Vertices are taken to the nearest 256th of a pixel. */
enum { INKI_SUBPIXELS = 256 };

/* An edge, as the first pixel at or to the right of it on one line after another. */
typedef struct inki_edge {
    int64_t x, step;
    int64_t error, rise, divisor;
    int32_t top, bottom; /* the lines that it crosses, within reach */
    int32_t winding;
} inki_edge;

int64_t inki_snap(float coordinate);

/* `edges` has room for `count`. */
void inki_trace_polygon(inki_spans *spans, inki_edge *edges, const ink_vertex *vertices,
                        size_t count, ink_point camera);

#endif
