/* Ellipses, circles and rounded rectangles. Each is told by its inset: the pixels that a row leaves
 * empty at either end of the box. */
#include "raster/spans.h"

#include <math.h>
#include <stdlib.h>

typedef struct wide_product {
    uint64_t high, low;
} wide_product;

static wide_product multiply_wide(uint64_t a, uint64_t b)
{
    uint64_t lower = (a >> 32) * (b & UINT32_MAX) + ((a & UINT32_MAX) * (b & UINT32_MAX) >> 32);
    uint64_t upper = (a & UINT32_MAX) * (b >> 32) + (lower & UINT32_MAX);
    return (wide_product){(a >> 32) * (b >> 32) + (lower >> 32) + (upper >> 32), a * b};
}

/* Whether a pixel's centre is in the ellipse that fills a box: (u/w)^2 + (v/h)^2 <= 1, with u and
 * v in half pixels from the middle. */
static bool is_in_ellipse(int64_t column, int64_t v, int64_t width, int64_t height)
{
    int64_t u = width - 1 - 2 * column;
    wide_product reach = multiply_wide((uint64_t)(u * u), (uint64_t)(height * height));
    wide_product room =
        multiply_wide((uint64_t)(width * width), (uint64_t)(height * height - v * v));
    return reach.high != room.high ? reach.high < room.high : reach.low <= room.low;
}

/* The pixels left empty at each end of a row. The ellipse always touches the four sides of its
 * box, and a row outside the box is all empty. */
static int64_t ellipse_inset(int64_t row, int64_t width, int64_t height)
{
    if (row < 0 || row >= height) {
        return width;
    }
    int64_t v = llabs(height - 1 - 2 * row);
    if (v <= 1) {
        return 0;
    }
    int64_t most = (width - 1) / 2;
    double half = sqrt((double)(height * height - v * v)) / (double)height;
    int64_t inset = INKI_MAX((int64_t)((double)width * (1 - half) / 2) - 1, 0);
    while (inset < most && !is_in_ellipse(inset, v, width, height)) {
        inset++;
    }
    return INKI_MIN(inset, most);
}

/* A corner has the pixels with dx^2 + dy^2 < r^2 + r from its centre. Unlike an ellipse's rule,
 * that leaves even the smallest round. */
static int64_t corner_inset(int64_t row, inki_box box, int64_t radius)
{
    if (row < 0 || row >= box.height) {
        return box.width;
    }
    int64_t dy = radius - INKI_MIN(row, box.height - 1 - row);
    if (dy <= 0) {
        return 0;
    }
    int64_t room = radius * radius + radius - 1 - dy * dy;
    int64_t dx = (int64_t)sqrt((double)room) + 1;
    while (dx * dx > room) {
        dx--;
    }
    return radius - dx;
}

enum { ELLIPSE = -1 }; /* in place of a radius */

static int64_t curve_inset(int64_t row, inki_box box, int64_t radius)
{
    return radius == ELLIPSE ? ellipse_inset(row, box.width, box.height)
                             : corner_inset(row, box, radius);
}

/* Some lines with one inset. An outline is every pixel with a side that faces out, so it reaches in
 * to `outer`, the greater of the insets above and below. */
INKI_INLINE void cover_rows(inki_spans *spans, inki_box rows, int64_t inset, int64_t outer,
                            bool filled)
{
    int64_t right = rows.x + rows.width;
    int64_t bottom = rows.y + rows.height;
    int64_t hollow = INKI_MAX(inset + 1, outer);
    if (filled || 2 * hollow >= rows.width) {
        inki_cover(spans, rows.x + inset, rows.y, right - inset, bottom);
    } else {
        inki_cover(spans, rows.x + inset, rows.y, rows.x + hollow, bottom);
        inki_cover(spans, right - hollow, rows.y, right - inset, bottom);
    }
}

/* Any size, from line to line of the clip. */
static void trace_large_curve(inki_spans *spans, inki_box box, int64_t radius, bool filled)
{
    ink_rect visible =
        inki_clip_edges(spans->reach, box.x, box.y, box.x + box.width, box.y + box.height);
    int64_t row = visible.y - box.y;
    int64_t above = curve_inset(row - 1, box, radius);
    int64_t inset = curve_inset(row, box, radius);
    for (int64_t end = row + visible.height; row < end; row++) {
        int64_t below = curve_inset(row + 1, box, radius);
        cover_rows(spans, (inki_box){box.x, box.y + row, box.width, 1}, inset,
                   INKI_MAX(above, below), filled);
        above = inset;
        inset = below;
    }
}

/* A small curve is walked from the top to the middle, and mirrored below. Either kind has the
 * pixels where across u^2 + down v^2 <= room, for u and v in half pixels from a centre. */
typedef struct curve_walk {
    int64_t slack; /* the room left for the next pixel outwards, on the next row */
    int64_t widening,
        descent; /* what moving on by one pixel takes from that, and by one row adds */
    int64_t across, down;
    int64_t inset;
    int64_t rows; /* the rest have no inset */
} curve_walk;

INKI_INLINE curve_walk start_curve(inki_box box, int64_t radius)
{
    bool is_ellipse = radius == ELLIPSE;
    int64_t across = is_ellipse ? box.height * box.height : 1;
    int64_t down = is_ellipse ? box.width * box.width : 1;
    int64_t room = is_ellipse ? across * down : 4 * (radius * radius + radius - 1);
    int64_t inset = is_ellipse ? (box.width - 1) / 2 : radius;
    int64_t u = (is_ellipse ? box.width - 1 - 2 * inset : 0) + 2;
    int64_t v = is_ellipse ? box.height - 1 : 2 * radius;
    return (curve_walk){room - across * u * u - down * v * v,
                        across * 4 * (u + 1),
                        down * 4 * (v - 1),
                        across,
                        down,
                        inset,
                        v / 2};
}

INKI_INLINE int64_t next_inset(curve_walk *walk)
{
    for (; walk->slack >= 0 && walk->inset > 0; walk->inset--) {
        walk->slack -= walk->widening;
        walk->widening += 8 * walk->across;
    }
    walk->slack += walk->descent;
    walk->descent -= 8 * walk->down;
    return walk->inset;
}

static void outline_small_curve(inki_spans *spans, inki_box box, curve_walk walk)
{
    int64_t outer = box.width;
    int64_t row = 0;
    for (; row < walk.rows && outer > 0; row++) {
        int64_t inset = next_inset(&walk);
        cover_rows(spans, (inki_box){box.x, box.y + row, box.width, 1}, inset, outer, false);
        cover_rows(spans, (inki_box){box.x, box.y + box.height - 1 - row, box.width, 1}, inset,
                   outer, false);
        outer = inset;
    }
    /* The first and last of the full rows have more of an outline than those between. */
    int64_t middle = box.height - 2 * row;
    cover_rows(spans, (inki_box){box.x, box.y + row, box.width, 1}, 0, outer, false);
    cover_rows(spans, (inki_box){box.x, box.y + row + 1, box.width, middle - 2}, 0, 0, false);
    cover_rows(spans, (inki_box){box.x, box.y + row + middle - 1, box.width, middle > 1}, 0, outer,
               false);
}

INKI_INLINE void cover_box(inki_spans *spans, inki_box box, bool is_inside)
{
    is_inside ? inki_add_span(spans, (ink_rect){(int32_t)box.x, (int32_t)box.y, (int32_t)box.width,
                                                (int32_t)box.height})
              : inki_cover(spans, box.x, box.y, box.x + box.width, box.y + box.height);
}

/* Rows with one inset make one rectangle. */
INKI_INLINE void fill_small_curve(inki_spans *spans, inki_box box, curve_walk walk, bool is_inside)
{
    int64_t first = 0;
    for (int64_t row = 1, inset = walk.rows ? next_inset(&walk) : 0; inset > 0; row++) {
        int64_t below = row < walk.rows ? next_inset(&walk) : 0;
        if (below != inset) {
            cover_box(spans,
                      (inki_box){box.x + inset, box.y + first, box.width - 2 * inset, row - first},
                      is_inside);
            cover_box(spans,
                      (inki_box){box.x + inset, box.y + box.height - row, box.width - 2 * inset,
                                 row - first},
                      is_inside);
            first = row;
            inset = below;
        }
    }
    cover_box(spans, (inki_box){box.x, box.y + first, box.width, box.height - 2 * first},
              is_inside);
}

static void trace_curve(inki_spans *spans, inki_box box, int64_t radius, bool filled)
{
    enum { SMALL_SIDE = 512 };
    ink_rect visible =
        inki_clip_edges(spans->reach, box.x, box.y, box.x + box.width, box.y + box.height);
    if (visible.width == 0) {
        return;
    }
    if ((radius == ELLIPSE ? INKI_MAX(box.width, box.height) : 2 * radius) > SMALL_SIDE) {
        trace_large_curve(spans, box, radius, filled);
    } else if (!filled) {
        outline_small_curve(spans, box, start_curve(box, radius));
    } else if (visible.width == box.width && visible.height == box.height && spans->mosaic <= 1) {
        fill_small_curve(spans, box, start_curve(box, radius), true);
    } else {
        fill_small_curve(spans, box, start_curve(box, radius), false);
    }
}

void inki_trace_ellipse(inki_spans *spans, inki_box box, bool filled)
{
    trace_curve(spans, box, ELLIPSE, filled);
}

void inki_trace_rounded(inki_spans *spans, inki_box box, int64_t radius, bool filled)
{
    int64_t most = (INKI_MIN(box.width, box.height) - 1) / 2;
    trace_curve(spans, box, INKI_MAX(INKI_MIN(radius, most), 0), filled);
}
