/* Filled polygons, by the nonzero winding rule and the top-left rule, in exact integers. */
#include "raster/angle.h"
#include "raster/spans.h"

#include <stdlib.h>

int64_t inki_snap(float coordinate)
{
    return inki_floor((double)coordinate * INKI_SUBPIXELS + 0.5);
}

/* The first pixel whose centre is at or past a coordinate. */
static int64_t first_centre(int64_t coordinate)
{
    return inki_floor_div(coordinate + INKI_SUBPIXELS / 2 - 1, INKI_SUBPIXELS);
}

/* Says false for an edge that crosses no line within reach. */
static bool start_edge(inki_edge *edge, const int64_t from[2], const int64_t to[2], ink_rect reach)
{
    const int64_t *upper = from[1] < to[1] ? from : to;
    const int64_t *lower = upper == from ? to : from;
    int64_t top = INKI_MAX(first_centre(upper[1]), reach.y);
    int64_t bottom = INKI_MIN(first_centre(lower[1]), reach.y + reach.height);
    if (top >= bottom) {
        return false;
    }
    /* first_centre of the crossing, whose fraction is kept over the edge's height. */
    int64_t run = lower[0] - upper[0];
    int64_t height = lower[1] - upper[1];
    int64_t x = upper[0] - INKI_SUBPIXELS / 2;
    int64_t divisor = INKI_SUBPIXELS * height;
    int64_t rest = inki_floor_mod(x, INKI_SUBPIXELS) * height +
                   (top * INKI_SUBPIXELS + INKI_SUBPIXELS / 2 - upper[1]) * run + divisor - 1;
    *edge = (inki_edge){.x = inki_floor_div(x, INKI_SUBPIXELS) + inki_floor_div(rest, divisor),
                        .step = inki_floor_div(run, height),
                        .error = inki_floor_mod(rest, divisor) - divisor,
                        .rise = INKI_SUBPIXELS * inki_floor_mod(run, height),
                        .divisor = divisor,
                        .top = (int32_t)top,
                        .bottom = (int32_t)bottom,
                        .winding = upper == from ? 1 : -1};
    return true;
}

INKI_INLINE void step_edge(inki_edge *edge)
{
    edge->error += edge->rise;
    int64_t carries = -(int64_t)(edge->error >= 0);
    edge->error -= edge->divisor & carries;
    edge->x += edge->step - carries;
}

/* Lines that only two edges cross, as all do in a convex polygon, need no sorting or winding. */
static void trace_between(inki_spans *spans, inki_edge edges[2], int32_t y, int32_t end)
{
    inki_edge one = edges[0];
    inki_edge other = edges[1];
    int64_t least = spans->clip.x;
    int64_t most = least + spans->clip.width;
    while (y < end && spans->mosaic <= 1) {
        ink_rect *rect = spans->rects + spans->count;
        int32_t room = (int32_t)(INKI_COUNT(spans->rects) - spans->count);
        for (int32_t stop = INKI_MIN(end, y + room); y < stop; y++) {
            int64_t left = INKI_MAX(INKI_MIN(one.x, other.x), least);
            int64_t right = INKI_MIN(INKI_MAX(one.x, other.x), most);
            *rect = (ink_rect){(int32_t)left, y, (int32_t)(right - left), 1};
            rect += left < right;
            step_edge(&one);
            step_edge(&other);
        }
        spans->count = (size_t)(rect - spans->rects);
        if (spans->count == INKI_COUNT(spans->rects)) {
            spans->flush(spans);
        }
    }
    for (; y < end; y++) {
        inki_cover(spans, INKI_MIN(one.x, other.x), y, INKI_MAX(one.x, other.x), y + 1);
        step_edge(&one);
        step_edge(&other);
    }
    edges[0] = one;
    edges[1] = other;
}

/* From line to line the edges stay nearly in order, which suits sorting by insertion. */
static void trace_windings(inki_spans *spans, inki_edge *edges, size_t count, int32_t y)
{
    for (size_t n = 1; n < count; n++) {
        inki_edge edge = edges[n];
        size_t at = n;
        for (; at > 0 && edges[at - 1].x > edge.x; at--) {
            edges[at] = edges[at - 1];
        }
        edges[at] = edge;
    }
    int32_t winding = 0;
    int64_t left = 0;
    for (inki_edge *edge = edges; edge < edges + count; step_edge(edge++)) {
        left = winding ? left : edge->x;
        winding += edge->winding;
        if (!winding) {
            inki_cover(spans, left, y, edge->x, y + 1);
        }
    }
}

static void swap_edges(inki_edge *a, inki_edge *b)
{
    inki_edge kept = *a;
    *a = *b;
    *b = kept;
}

/* The array holds the finished edges, then the active ones, then those still to come. */
static void trace_edges(inki_spans *spans, inki_edge *active, inki_edge *end)
{
    inki_edge *waiting = active;
    for (int32_t y = spans->reach.y; active < end;) {
        int32_t change = INT32_MAX; /* the next line on which an edge starts or ends */
        for (inki_edge *edge = active; edge < end; edge++) {
            int32_t event = edge->top > y ? edge->top : edge->bottom;
            change = event > y ? INKI_MIN(change, event) : change;
            if (edge->bottom == y) {
                swap_edges(active++, edge);
            } else if (edge->top == y) {
                swap_edges(waiting++, edge);
            }
        }
        if (waiting - active == 2) {
            trace_between(spans, active, y, change);
        }
        for (; waiting - active > 2 && y < change; y++) {
            trace_windings(spans, active, (size_t)(waiting - active), y);
        }
        y = change;
    }
}

void inki_trace_polygon(inki_spans *spans, inki_edge *edges, const ink_vertex *vertices,
                        size_t count, ink_point camera)
{
    inki_edge *end = edges;
    int64_t ends[2][2];
    for (size_t n = 0; count > 0 && n <= count; n++) {
        ink_vertex vertex = vertices[n < count ? n : 0];
        ends[n % 2][0] = inki_snap(vertex.x) - (int64_t)camera.x * INKI_SUBPIXELS;
        ends[n % 2][1] = inki_snap(vertex.y) - (int64_t)camera.y * INKI_SUBPIXELS;
        end += n > 0 && start_edge(end, ends[!(n % 2)], ends[n % 2], spans->reach);
    }
    trace_edges(spans, edges, end);
}
