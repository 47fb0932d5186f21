/* Flood fill, a run of pixels at a time. A paint may leave a pixel as it was, so what has been
 * filled is marked, and not told by its colour. */
#include "canvas/pen.h"

typedef struct flood {
    inki_pen pen;
    ink_rect clip;
    size_t bytes;              /* of a pixel */
    uint32_t compared, wanted; /* the bits of a pixel that count, and their value */
    size_t waiting;            /* runs in the canvas's scratch memory, whose neighbours are to do */
    int32_t top, bottom;       /* the lines that have marks */
} flood;

static uint32_t flood_value(const flood *fill, int32_t x, int32_t y)
{
    const ink_surface *target = fill->pen.canvas->target;
    const uint8_t *pixel = target->pixels + y * target->stride + (size_t)x * fill->bytes;
    uint32_t value = *pixel;
    if (fill->bytes == sizeof value) {
        memcpy(&value, pixel, sizeof value);
    }
    return value & fill->compared;
}

INKI_INLINE bool can_flood(const flood *fill, int32_t x, int32_t y)
{
    const ink_canvas *canvas = fill->pen.canvas;
    size_t at = inki_visit_number(canvas, x, y);
    return flood_value(fill, x, y) == fill->wanted && !(canvas->visited[at / 8] >> at % 8 & 1);
}

/* Marks the whole run that holds x, y, and lists it. Gives its right edge, or -1 with no memory. */
static int32_t claim_run(flood *fill, int32_t x, int32_t y)
{
    ink_canvas *canvas = fill->pen.canvas;
    int32_t right = x + 1;
    while (x > fill->clip.x && can_flood(fill, x - 1, y)) {
        x--;
    }
    while (right < fill->clip.x + fill->clip.width && can_flood(fill, right, y)) {
        right++;
    }
    ink_rect *runs = inki_scratch(canvas, INKI_MAX(fill->waiting + 1, 256) * sizeof *runs);
    if (!runs) {
        return -1;
    }
    for (size_t at = inki_visit_number(canvas, x, y), end = at + (size_t)(right - x); at < end;
         at++) {
        canvas->visited[at / 8] |= (uint8_t)(1 << at % 8);
    }
    runs[fill->waiting++] = (ink_rect){x, y, right - x, 1};
    fill->top = INKI_MIN(fill->top, y);
    fill->bottom = INKI_MAX(fill->bottom, y + 1);
    return right;
}

static bool claim_beside(flood *fill, ink_rect run, int32_t y)
{
    bool in_clip = y >= fill->clip.y && y < fill->clip.y + fill->clip.height;
    int32_t x = run.x;
    while (in_clip && x >= 0 && x < run.x + run.width) {
        x = can_flood(fill, x, y) ? claim_run(fill, x, y) : x + 1;
    }
    return x >= 0;
}

/* Under a mosaic a block would cover pixels that are still to be looked at, so all the marks are
 * made before any is drawn. */
static void draw_and_unmark(flood *fill, bool draws)
{
    ink_canvas *canvas = fill->pen.canvas;
    for (int32_t y = fill->top; y < fill->bottom; y++) {
        size_t line = inki_visit_number(canvas, 0, y);
        size_t end = line + (size_t)(fill->clip.x + fill->clip.width);
        for (size_t at = line + (size_t)fill->clip.x; at < end;) {
            size_t first = at;
            while (at < end && canvas->visited[at / 8] >> at % 8 & 1) {
                at += at % 8 == 0 && canvas->visited[at / 8] == 0xFF ? INKI_MIN(8, end - at) : 1;
            }
            if (draws && at > first) {
                inki_cover(&fill->pen.spans, (int64_t)(first - line), y, (int64_t)(at - line),
                           y + 1);
            }
            at += canvas->visited[at / 8] ? 1 : 8 - at % 8;
        }
    }
    size_t first = inki_visit_number(canvas, 0, fill->top) / 8;
    memset(canvas->visited + first, 0, inki_visit_number(canvas, 0, fill->bottom) / 8 + 1 - first);
    inki_pen_up(&fill->pen);
}

void ink_flood_fill(ink_canvas *canvas, int32_t x, int32_t y, ink_color color,
                    const ink_paint *paint)
{
    flood fill;
    if (!inki_pen_down(&fill.pen, canvas, color, paint)) {
        return;
    }
    int64_t left = (int64_t)x - canvas->camera.x;
    int64_t top = (int64_t)y - canvas->camera.y;
    ink_rect seed = inki_clip_edges(canvas->clip, left, top, left + 1, top + 1);
    if (seed.width == 0 || !inki_track_visits(canvas)) {
        return;
    }
    if (canvas->backend->download) {
        canvas->backend->download(canvas);
    }
    const ink_rgba compared = {255, 255, 255, inki_ignores_alpha(canvas->target->format) ? 0 : 255};
    memcpy(&fill.compared, &compared, sizeof compared);
    fill.clip = canvas->clip;
    fill.bytes = (size_t)inki_pixel_bytes(canvas->target->format);
    fill.wanted = flood_value(&fill, seed.x, seed.y);
    fill.waiting = 0;
    fill.top = fill.bottom = seed.y;
    bool good = claim_run(&fill, seed.x, seed.y) >= 0;
    while (good && fill.waiting > 0) {
        ink_rect run = ((const ink_rect *)canvas->scratch)[--fill.waiting];
        good = claim_beside(&fill, run, run.y - 1) && claim_beside(&fill, run, run.y + 1);
    }
    draw_and_unmark(&fill, good);
}
