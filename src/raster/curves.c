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

/* A small curve is walked from the top to the middle, with each row mirrored below. Either kind has
 * the pixels where across u^2 + down v^2 <= room, for u and v in half pixels from a centre. */
INKI_INLINE void trace_small_curve(inki_spans *spans, inki_box box, int64_t radius, bool filled)
{
    bool is_ellipse = radius == ELLIPSE;
    int64_t across = is_ellipse ? box.height * box.height : 1;
    int64_t down = is_ellipse ? box.width * box.width : 1;
    int64_t room = is_ellipse ? across * down : 4 * (radius * radius + radius - 1);
    int64_t rows = is_ellipse ? (box.height - 1) / 2 : radius; /* the rest have no inset */
    int64_t inset = is_ellipse ? (box.width - 1) / 2 : radius;
    int64_t u = is_ellipse ? box.width - 1 - 2 * inset : 0;
    int64_t v = is_ellipse ? box.height - 1 : 2 * radius;
    int64_t outer = box.width;
    int64_t row = 0;
    for (; row < rows; row++, v -= 2) {
        for (int64_t left = room - down * v * v; inset > 0 && across * (u + 2) * (u + 2) <= left;
             u += 2) {
            inset--;
        }
        if (inset == 0 && outer == 0) {
            break;
        }
        cover_rows(spans, (inki_box){box.x, box.y + row, box.width, 1}, inset, outer, filled);
        cover_rows(spans, (inki_box){box.x, box.y + box.height - 1 - row, box.width, 1}, inset,
                   outer, filled);
        outer = inset;
    }
    /* The first and last of the full rows have more of an outline than those between. */
    int64_t middle = box.height - 2 * row;
    if (filled || middle <= 2) {
        cover_rows(spans, (inki_box){box.x, box.y + row, box.width, middle}, 0, outer, filled);
    } else {
        cover_rows(spans, (inki_box){box.x, box.y + row, box.width, 1}, 0, outer, false);
        cover_rows(spans, (inki_box){box.x, box.y + row + 1, box.width, middle - 2}, 0, 0, false);
        cover_rows(spans, (inki_box){box.x, box.y + row + middle - 1, box.width, 1}, 0, outer,
                   false);
    }
}

static void trace_curve(inki_spans *spans, inki_box box, int64_t radius, bool filled)
{
    enum { SMALL_SIDE = 512 };
    if (inki_clip_edges(spans->reach, box.x, box.y, box.x + box.width, box.y + box.height).width ==
        0) {
        return;
    }
    if ((radius == ELLIPSE ? INKI_MAX(box.width, box.height) : 2 * radius) > SMALL_SIDE) {
        trace_large_curve(spans, box, radius, filled);
    } else {
        filled ? trace_small_curve(spans, box, radius, true)
               : trace_small_curve(spans, box, radius, false);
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
