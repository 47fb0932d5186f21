#include "canvas/pen.h"

#include <math.h>

static const ink_surface *source_of_color(ink_color color)
{
    static const ink_surface index = {.format = INK_FORMAT_INDEX8};
    static const ink_surface rgb = {.format = INK_FORMAT_RGBX32};
    return INK_IS_INDEX(color) ? &index : &rgb;
}

static void put_rects(ink_canvas *canvas, const ink_rect *rects, size_t count, ink_color color,
                      const inki_paint *paint)
{
    canvas->backend->fill(canvas, rects, count, color, paint);
    for (size_t n = 0; inki_stamps(paint->stamp) && n < count; n++) {
        inki_stamp_area(canvas->cells, rects[n], paint->stamp);
    }
}

static void draw_pen_pass(ink_canvas *canvas, void *context, const ink_paint *given,
                          const inki_paint *paint)
{
    (void)given;
    const inki_pen *pen = context;
    ink_rect rects[INKI_COUNT(pen->spans.rects)];
    size_t count = 0;
    for (size_t n = 0; n < pen->spans.count; n++) {
        rects[count] = inki_intersect(canvas->clip, pen->spans.rects[n]);
        count += rects[count].width > 0;
    }
    if (count) {
        put_rects(canvas, rects, count, pen->color, paint);
    }
}

static void flush_pen(inki_spans *spans)
{
    inki_pen *pen = (inki_pen *)spans;
    if (pen->takes_passes) {
        inki_draw_passes(pen->canvas, pen->given, source_of_color(pen->color),
                         inki_lines_of_spans(spans), draw_pen_pass, pen);
    } else {
        put_rects(pen->canvas, spans->rects, spans->count, pen->color, pen->paint);
    }
    spans->count = 0;
}

bool inki_accept_in_place(ink_canvas *canvas, const ink_paint *paint, bool may_wrap)
{
    ink_effects effects;
    bool scrolls = inki_effects_of(&effects, paint) &&
                   (effects.line_transforms || effects.line_scroll || effects.column_count);
    if (scrolls || paint->outline || inki_transforms(paint) ||
        (!may_wrap && (paint->wrap_x || paint->wrap_y))) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT,
                         "a shape is placed by its own numbers: its paint cannot transform, wrap, "
                         "scroll or outline it");
        return false;
    }
    return true;
}

/* Most shapes have no paint, and are quicker to draw than that is to resolve. So the canvas keeps
 * it, for an index and for an RGB value, until the target has another palette. */
static const inki_paint *plain_paint_for(ink_canvas *canvas, const ink_paint *plain,
                                         ink_color color)
{
    inki_paint *kept = &canvas->plain_paints[INK_IS_INDEX(color)];
    if (!kept->features || kept->lookup != canvas->target->palette) {
        inki_resolve_paint(kept, plain, inki_use_on(canvas, source_of_color(color)));
    }
    return kept;
}

bool inki_pen_down(inki_pen *pen, ink_canvas *canvas, ink_color color, const ink_paint *paint)
{
    if (!canvas || inki_check_color(color, "the colour", inki_canvas_error(canvas)) != INK_OK) {
        return false;
    }
    if (color == INK_UNSET) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT,
                         "the colour is unset: black is INK_RGB(0), and index 0 is INK_INDEX(0)");
        return false;
    }
    const ink_paint *given = inki_accept_paint(canvas, &pen->spare, paint, source_of_color(color));
    if (!given || (paint && !inki_accept_in_place(canvas, given, false))) {
        return false;
    }
    inki_start_spans(&pen->spans, flush_pen, canvas->clip, given->mosaic);
    pen->canvas = canvas;
    pen->color = color;
    pen->given = given;
    pen->takes_passes = given->effects || given->pattern_color;
    pen->paint = paint ? &pen->resolved : plain_paint_for(canvas, given, color);
    if (paint) {
        inki_resolve_paint(&pen->resolved, given, inki_use_on(canvas, source_of_color(color)));
    }
    return true;
}

void inki_pen_points(inki_pen *pen, const ink_point *points, size_t count)
{
    ink_canvas *canvas = pen->canvas;
    if (canvas->backend->points && !pen->takes_passes && pen->spans.mosaic <= 1 &&
        !(pen->paint->features & INKI_MASKS) && !inki_stamps(pen->paint->stamp)) {
        canvas->backend->points(canvas, points, count, pen->color, pen->paint);
        return;
    }
    /* Neighbours along a line or a column go as one rectangle. */
    for (size_t n = 0; n < count;) {
        ink_rect run = {points[n].x, points[n].y, 1, 1};
        for (n++; n < count && points[n].y == run.y && points[n].x == run.x + run.width; n++) {
            run.width++;
        }
        for (; run.width == 1 && n < count && points[n].x == run.x &&
               points[n].y == run.y + run.height;
             n++) {
            run.height++;
        }
        inki_cover(&pen->spans, run.x, run.y, run.x + run.width, run.y + run.height);
    }
}

bool inki_accept_vertex(ink_canvas *canvas, float x, float y)
{
    bool good = fabsf(x) <= INK_MAX_COORDINATE && fabsf(y) <= INK_MAX_COORDINATE;
    if (!good) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT,
                         "a vertex has %g, %g: each must be finite, and within 1048576 of 0", x, y);
    }
    return good;
}

bool inki_track_visits(ink_canvas *canvas)
{
    if (!canvas->visited) {
        size_t pixels = inki_visit_number(canvas, 0, canvas->target->height);
        canvas->visited = inki_allocate_zeroed(&canvas->allocator, pixels / 8 + 1, 1);
    }
    if (!canvas->visited) {
        inki_out_of_memory(inki_canvas_error(canvas));
    }
    return canvas->visited;
}
