/* Shapes, cut into rectangles that cover each pixel once. The cost follows the clip. */
#include "canvas/verbs.h"

#include <math.h>

/* A shape on its way to the back end. */
typedef struct shape_pen {
    ink_canvas *canvas;
    inki_paint paint;
    ink_color color;
    size_t count;
    ink_rect rects[64];
} shape_pen;

static bool pen_down(shape_pen *pen, ink_canvas *canvas, ink_color color, const ink_paint *paint)
{
    static const ink_surface index = {.format = INK_FORMAT_INDEX8};
    static const ink_surface rgb = {.format = INK_FORMAT_RGBX32};
    pen->canvas = canvas;
    pen->color = color;
    pen->count = 0;
    if (canvas && color == INK_UNSET) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT,
                         "the colour is unset: black is INK_RGB(0), and index 0 is INK_INDEX(0)");
    }
    return canvas && color &&
           inki_check_color(color, "the colour", inki_canvas_error(canvas)) == INK_OK &&
           inki_accept_paint(canvas, &pen->paint, paint, INK_IS_INDEX(color) ? &index : &rgb);
}

static void pen_flush(shape_pen *pen)
{
    ink_canvas *canvas = pen->canvas;
    if (pen->count == 0) {
        return;
    }
    canvas->backend->fill(canvas, pen->rects, pen->count, pen->color, &pen->paint);
    for (size_t n = 0; inki_stamps(pen->paint.stamp) && n < pen->count; n++) {
        inki_stamp_area(canvas->cells, pen->rects[n], pen->paint.stamp);
    }
    pen->count = 0;
}

/* Right and bottom are exclusive. */
static void pen_cover(shape_pen *pen, int64_t left, int64_t top, int64_t right, int64_t bottom)
{
    ink_rect rect = inki_clip_edges(pen->canvas->clip, left, top, right, bottom);
    if (rect.width > 0) {
        pen->rects[pen->count++] = rect;
    }
    if (pen->count == INKI_COUNT(pen->rects)) {
        pen_flush(pen);
    }
}

void ink_fill_rect(ink_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                   ink_color color, const ink_paint *paint)
{
    shape_pen pen;
    if (pen_down(&pen, canvas, color, paint)) {
        pen_cover(&pen, x, y, (int64_t)x + width, (int64_t)y + height);
        pen_flush(&pen);
    }
}

void ink_draw_pixel(ink_canvas *canvas, int32_t x, int32_t y, ink_color color,
                    const ink_paint *paint)
{
    ink_fill_rect(canvas, x, y, 1, 1, color, paint);
}

void ink_draw_rect(ink_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                   ink_color color, const ink_paint *paint)
{
    shape_pen pen;
    if (width <= 2 || height <= 2) {
        ink_fill_rect(canvas, x, y, width, height, color, paint);
    } else if (pen_down(&pen, canvas, color, paint)) {
        int64_t left = x;
        int64_t top = y;
        int64_t right = left + width;
        int64_t bottom = top + height;
        pen_cover(&pen, left, top, right, top + 1);
        pen_cover(&pen, left, top + 1, left + 1, bottom - 1);
        pen_cover(&pen, right - 1, top + 1, right, bottom - 1);
        pen_cover(&pen, left, bottom - 1, right, bottom);
        pen_flush(&pen);
    }
}

/* A line that advances `along` its longer axis, in steps of one, and rounds `across` the other. */
static void trace_line(shape_pen *pen, bool steep, int64_t along, int64_t across, int64_t length,
                       int64_t rise)
{
    ink_rect clip = pen->canvas->clip;
    int64_t clip_first = steep ? clip.y : clip.x;
    int64_t at = INKI_MAX(along, clip_first);
    int64_t end = INKI_MIN(along + length + 1, clip_first + (steep ? clip.height : clip.width));
    if (at >= end) {
        return;
    }
    /* Each factor is below 2^32, so the jump to the clip is exact. */
    uint64_t climb = (uint64_t)(rise < 0 ? -rise : rise);
    uint64_t divisor = (uint64_t)INKI_MAX(length, 1);
    uint64_t progress = (uint64_t)(at - along) * climb + divisor / 2;
    int64_t step = rise < 0 ? -1 : 1;
    across += step * (int64_t)(progress / divisor);
    progress %= divisor;
    for (int64_t start = at; at < end; at++) {
        progress += climb;
        if (progress < divisor && at + 1 < end) {
            continue;
        }
        if (steep) {
            pen_cover(pen, across, start, across + 1, at + 1);
        } else {
            pen_cover(pen, start, across, at + 1, across + 1);
        }
        start = at + 1;
        across += step;
        progress %= divisor;
    }
}

void ink_draw_line(ink_canvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                   ink_color color, const ink_paint *paint)
{
    shape_pen pen;
    if (!pen_down(&pen, canvas, color, paint)) {
        return;
    }
    const int64_t from[2] = {x0, y0};
    const int64_t to[2] = {x1, y1};
    int major = llabs(to[1] - from[1]) > llabs(to[0] - from[0]);
    const int64_t *first = from[major] <= to[major] ? from : to;
    const int64_t *last = first == from ? to : from;
    trace_line(&pen, major, first[major], first[!major], last[major] - first[major],
               last[!major] - first[!major]);
    pen_flush(&pen);
}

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

static void trace_ellipse(ink_canvas *canvas, ink_rect box, bool filled, ink_color color,
                          const ink_paint *paint)
{
    shape_pen pen;
    if (!pen_down(&pen, canvas, color, paint)) {
        return;
    }
    ink_rect visible = inki_intersect(canvas->clip, box);
    int64_t left = box.x;
    int64_t right = left + box.width;
    for (int64_t y = visible.y; y < visible.y + visible.height; y++) {
        int64_t inset = ellipse_inset(y - box.y, box.width, box.height);
        /* The outline is every pixel with a side that faces out. */
        int64_t hollow = box.width;
        if (!filled) {
            int64_t above = ellipse_inset(y - box.y - 1, box.width, box.height);
            int64_t below = ellipse_inset(y - box.y + 1, box.width, box.height);
            hollow = INKI_MAX(inset + 1, INKI_MAX(above, below));
        }
        if (2 * hollow >= box.width) {
            pen_cover(&pen, left + inset, y, right - inset, y + 1);
        } else {
            pen_cover(&pen, left + inset, y, left + hollow, y + 1);
            pen_cover(&pen, right - hollow, y, right - inset, y + 1);
        }
    }
    pen_flush(&pen);
}

void ink_draw_ellipse(ink_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                      ink_color color, const ink_paint *paint)
{
    trace_ellipse(canvas, (ink_rect){x, y, width, height}, false, color, paint);
}

void ink_fill_ellipse(ink_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                      ink_color color, const ink_paint *paint)
{
    trace_ellipse(canvas, (ink_rect){x, y, width, height}, true, color, paint);
}
