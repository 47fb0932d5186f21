/* The verbs that draw shapes of one colour. */
#include "canvas/pen.h"

enum { POINTS_AT_ONCE = 256 };

static inki_box box_on_target(const ink_canvas *canvas, int64_t x, int64_t y, int64_t width,
                              int64_t height)
{
    return (inki_box){x - canvas->camera.x, y - canvas->camera.y, width, height};
}

void ink_fill_rect(ink_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                   ink_color color, const ink_paint *paint)
{
    inki_pen pen;
    if (canvas && inki_pen_down(&pen, canvas, color, paint)) {
        inki_box box = box_on_target(canvas, x, y, width, height);
        inki_cover(&pen.spans, box.x, box.y, box.x + width, box.y + height);
        inki_pen_up(&pen);
    }
}

/* With no paint, a colour of the target's own kind is simply stored. */
void ink_draw_pixel(ink_canvas *canvas, int32_t x, int32_t y, ink_color color,
                    const ink_paint *paint)
{
    if (paint || !canvas || canvas->cells || canvas->backend->download ||
        (canvas->target->format == INK_FORMAT_INDEX8 ? !INK_IS_INDEX(color) : !INK_IS_RGB(color))) {
        ink_fill_rect(canvas, x, y, 1, 1, color, paint);
        return;
    }
    const ink_surface *target = canvas->target;
    int64_t column = (int64_t)x - canvas->camera.x;
    int64_t line = (int64_t)y - canvas->camera.y;
    if ((uint64_t)(column - canvas->clip.x) >= (uint32_t)canvas->clip.width ||
        (uint64_t)(line - canvas->clip.y) >= (uint32_t)canvas->clip.height) {
        return;
    }
    uint8_t *row = target->pixels + line * target->stride;
    if (target->format == INK_FORMAT_INDEX8) {
        row[column] = (uint8_t)color;
    } else {
        inki_store_pixel(row + 4 * column, target->format, inki_opaque(color));
    }
}

void ink_draw_points(ink_canvas *canvas, const ink_point *points, size_t count, ink_color color,
                     const ink_paint *paint)
{
    inki_pen pen;
    if (!inki_pen_down(&pen, canvas, color, paint) ||
        (count && !inki_accept_object(canvas, points, "array of points"))) {
        return;
    }
    ink_rect reach = pen.spans.reach;
    int64_t left = (int64_t)canvas->camera.x + reach.x;
    int64_t top = (int64_t)canvas->camera.y + reach.y;
    for (size_t first = 0; first < count; first += POINTS_AT_ONCE) {
        ink_point shown[POINTS_AT_ONCE];
        size_t kept = 0;
        for (size_t n = first, end = INKI_MIN(count, n + POINTS_AT_ONCE); n < end; n++) {
            uint64_t across = (uint64_t)(points[n].x - left);
            uint64_t down = (uint64_t)(points[n].y - top);
            shown[kept] = (ink_point){(int32_t)((uint32_t)across + (uint32_t)reach.x),
                                      (int32_t)((uint32_t)down + (uint32_t)reach.y)};
            kept += (across < (uint32_t)reach.width) & (down < (uint32_t)reach.height);
        }
        inki_pen_points(&pen, shown, kept);
    }
    inki_pen_up(&pen);
}

/* What to do with a line's pixels. The edges of a polygon meet and cross, so each marks the pixels
 * that it draws, and skips those that are marked. */
typedef enum line_job { DRAW_ALL, DRAW_UNMARKED, UNMARK } line_job;

static void trace_line(inki_pen *pen, ink_point from, ink_point to, line_job job)
{
    ink_canvas *canvas = pen->canvas;
    const int64_t first[2] = {(int64_t)from.x - canvas->camera.x,
                              (int64_t)from.y - canvas->camera.y};
    const int64_t last[2] = {(int64_t)to.x - canvas->camera.x, (int64_t)to.y - canvas->camera.y};
    for (inki_line_walk line = inki_start_line_walk(first, last, pen->spans.reach);
         line.at < line.end;) {
        ink_point points[POINTS_AT_ONCE];
        size_t count = inki_walk_line(&line, points, POINTS_AT_ONCE);
        size_t kept = job == DRAW_ALL ? count : 0;
        for (size_t n = 0; job != DRAW_ALL && n < count; n++) {
            size_t at = inki_visit_number(canvas, points[n].x, points[n].y);
            uint8_t *marks = &canvas->visited[at / 8];
            points[kept] = points[n];
            kept += job == DRAW_UNMARKED && !(*marks >> at % 8 & 1);
            *marks = job == UNMARK ? 0 : (uint8_t)(*marks | 1 << at % 8);
        }
        if (kept) {
            inki_pen_points(pen, points, kept);
        }
    }
}

void ink_draw_line(ink_canvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                   ink_color color, const ink_paint *paint)
{
    inki_pen pen;
    if (inki_pen_down(&pen, canvas, color, paint)) {
        trace_line(&pen, (ink_point){x0, y0}, (ink_point){x1, y1}, DRAW_ALL);
        inki_pen_up(&pen);
    }
}

static void draw_ellipse_box(ink_canvas *canvas, ink_rect box, bool filled, ink_color color,
                             const ink_paint *paint)
{
    inki_pen pen;
    if (inki_pen_down(&pen, canvas, color, paint)) {
        inki_trace_ellipse(&pen.spans, box_on_target(canvas, box.x, box.y, box.width, box.height),
                           filled);
        inki_pen_up(&pen);
    }
}

void ink_draw_ellipse(ink_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                      ink_color color, const ink_paint *paint)
{
    draw_ellipse_box(canvas, (ink_rect){x, y, width, height}, false, color, paint);
}

void ink_fill_ellipse(ink_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                      ink_color color, const ink_paint *paint)
{
    draw_ellipse_box(canvas, (ink_rect){x, y, width, height}, true, color, paint);
}

static void draw_rounded_box(ink_canvas *canvas, inki_box box, int32_t radius, bool filled,
                             ink_color color, const ink_paint *paint)
{
    inki_pen pen;
    if (inki_pen_down(&pen, canvas, color, paint)) {
        inki_trace_rounded(&pen.spans, box_on_target(canvas, box.x, box.y, box.width, box.height),
                           radius, filled);
        inki_pen_up(&pen);
    }
}

void ink_draw_rect(ink_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                   ink_color color, const ink_paint *paint)
{
    draw_rounded_box(canvas, (inki_box){x, y, width, height}, 0, false, color, paint);
}

void ink_draw_rounded_rect(ink_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                           int32_t radius, ink_color color, const ink_paint *paint)
{
    draw_rounded_box(canvas, (inki_box){x, y, width, height}, radius, false, color, paint);
}

void ink_fill_rounded_rect(ink_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                           int32_t radius, ink_color color, const ink_paint *paint)
{
    draw_rounded_box(canvas, (inki_box){x, y, width, height}, radius, true, color, paint);
}

static inki_box box_of_circle(int64_t x, int64_t y, int64_t radius)
{
    return (inki_box){x - radius, y - radius, 2 * radius + 1, 2 * radius + 1};
}

void ink_draw_circle(ink_canvas *canvas, int32_t x, int32_t y, int32_t radius, ink_color color,
                     const ink_paint *paint)
{
    draw_rounded_box(canvas, box_of_circle(x, y, radius), radius, false, color, paint);
}

void ink_fill_circle(ink_canvas *canvas, int32_t x, int32_t y, int32_t radius, ink_color color,
                     const ink_paint *paint)
{
    draw_rounded_box(canvas, box_of_circle(x, y, radius), radius, true, color, paint);
}

static bool accept_polygon(ink_canvas *canvas, const ink_vertex *vertices, size_t count)
{
    if (count > INK_MAX_VERTICES) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_LIMIT, "a polygon has %zu vertices: the limit is 4096",
                         count);
        return false;
    }
    bool good = !count || inki_accept_object(canvas, vertices, "array of vertices");
    for (size_t n = 0; good && n < count; n++) {
        good = inki_accept_vertex(canvas, vertices[n].x, vertices[n].y);
    }
    return good;
}

void ink_fill_polygon(ink_canvas *canvas, const ink_vertex *vertices, size_t count, ink_color color,
                      const ink_paint *paint)
{
    inki_pen pen;
    inki_edge few[16];
    if (!inki_pen_down(&pen, canvas, color, paint) || !accept_polygon(canvas, vertices, count)) {
        return;
    }
    inki_edge *edges = count <= INKI_COUNT(few) ? few : inki_scratch(canvas, count * sizeof *edges);
    if (edges) {
        inki_trace_polygon(&pen.spans, edges, vertices, count, canvas->camera);
        inki_pen_up(&pen);
    }
}

static ink_point pixel_of_vertex(ink_vertex vertex)
{
    return (ink_point){(int32_t)inki_floor_div(inki_snap(vertex.x), INKI_SUBPIXELS),
                       (int32_t)inki_floor_div(inki_snap(vertex.y), INKI_SUBPIXELS)};
}

void ink_draw_polygon(ink_canvas *canvas, const ink_vertex *vertices, size_t count, ink_color color,
                      const ink_paint *paint)
{
    inki_pen pen;
    if (!inki_pen_down(&pen, canvas, color, paint) || !accept_polygon(canvas, vertices, count) ||
        !inki_track_visits(canvas)) {
        return;
    }
    for (size_t n = 0; n < 2 * count; n++) {
        trace_line(&pen, pixel_of_vertex(vertices[n % count]),
                   pixel_of_vertex(vertices[(n + 1) % count]), n < count ? DRAW_UNMARKED : UNMARK);
    }
    inki_pen_up(&pen);
}

void ink_draw_triangle(ink_canvas *canvas, float x0, float y0, float x1, float y1, float x2,
                       float y2, ink_color color, const ink_paint *paint)
{
    ink_draw_polygon(canvas, (const ink_vertex[]){{x0, y0}, {x1, y1}, {x2, y2}}, 3, color, paint);
}

void ink_fill_triangle(ink_canvas *canvas, float x0, float y0, float x1, float y1, float x2,
                       float y2, ink_color color, const ink_paint *paint)
{
    ink_fill_polygon(canvas, (const ink_vertex[]){{x0, y0}, {x1, y1}, {x2, y2}}, 3, color, paint);
}
