/* Moving a text as one, though it is drawn in pieces. */
#include <inkblit/transform.h>

#include "canvas/backend.h"
#include "text/drawing.h"

#include <math.h>

static inki_text_box bounds_of_whole_text(const inki_text_draw *draw)
{
    inki_layout all = draw->layout;
    all.revealed = INT64_MAX;
    return inki_layout_bounds(&all);
}

/* On a grid of 256ths, a float loses nothing as each piece's whole offset is taken from it. */
static ink_pair pivot_of_text(const inki_text_draw *draw)
{
    ink_pair given = draw->paint.pivot;
    if (given.is_set) {
        return INK_PAIR(round(given.x * 256.0) / 256, round(given.y * 256.0) / 256);
    }
    inki_text_box box = draw->paint.matrix ? (inki_text_box){0} : bounds_of_whole_text(draw);
    return INK_PAIR((double)(box.left + box.right) / 2, (double)(box.top + box.bottom) / 2);
}

static int64_t whole_text_place(double value)
{
    return (int64_t)fmin(fmax(value, -0x1p40), 0x1p40);
}

/* The part of the text that a matrix takes into a box, with a pixel to spare for rounding. */
static inki_text_box text_under_box(ink_matrix m, inki_text_box box)
{
    double determinant = m.a * m.e - m.b * m.d;
    if (determinant == 0 || !isfinite(determinant)) {
        return (inki_text_box){0};
    }
    double low[2] = {INFINITY, INFINITY};
    double high[2] = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        double x = (double)(corner & 1 ? box.right : box.left) - m.c;
        double y = (double)(corner & 2 ? box.bottom : box.top) - m.f;
        const double place[2] = {(m.e * x - m.b * y) / determinant,
                                 (m.a * y - m.d * x) / determinant};
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = fmin(low[axis], place[axis]);
            high[axis] = fmax(high[axis], place[axis]);
        }
    }
    return (inki_text_box){whole_text_place(low[0] - 2), whole_text_place(low[1] - 2),
                           whole_text_place(high[0] + 2), whole_text_place(high[1] + 2)};
}

void inki_place_text(inki_text_draw *draw)
{
    ink_paint *paint = &draw->paint;
    bool turns = paint->zoom.is_set || paint->angle != 0 || paint->matrix;
    paint->pivot = turns ? pivot_of_text(draw) : (ink_pair){0};
    ink_rect clip = ink_canvas_clip(draw->canvas);
    ink_point camera = ink_canvas_camera(draw->canvas);
    /* A mosaic's block shows its top left pixel, which may be outside the clip. */
    int64_t block = INKI_MAX(paint->mosaic, 0);
    draw->visible = inki_move_text_box((inki_text_box){-block, -block, clip.width, clip.height},
                                       (int64_t)clip.x + camera.x - draw->x,
                                       (int64_t)clip.y + camera.y - draw->y);
    if (turns || paint->offset_x != 0 || paint->offset_y != 0) {
        draw->visible = text_under_box(ink_paint_matrix(paint, 1, 1), draw->visible);
    }
}

bool inki_needs_text_picture(const ink_paint *paint)
{
    return paint->wrap_x || paint->wrap_y || paint->effects || paint->outline;
}

/* Moves to `glyphs` the part of a paint that concerns the font's sheet. */
static void split_text_paint(ink_paint *whole, ink_paint *glyphs)
{
    *glyphs = *INK_PAINT(.key = whole->key, .swap_count = whole->swap_count, .swaps = whole->swaps,
                         .palette = whole->palette, .bank = whole->bank, .flip = whole->flip,
                         .width = whole->width, .height = whole->height, .keys = whole->keys,
                         .key_count = whole->key_count, .tick = whole->tick);
    whole->key = INK_UNSET;
    whole->swap_count = whole->key_count = whole->flip = 0;
    whole->width = whole->height = 0;
}

void inki_draw_text_picture(const inki_text_draw *draw)
{
    inki_text_box box = bounds_of_whole_text(draw);
    ink_error error;
    if (!inki_text_boxes_meet(box, box) ||
        inki_check_extent(box.right - box.left, box.bottom - box.top, "the text",
                          inki_canvas_error(draw->canvas)) != INK_OK) {
        return;
    }
    ink_rect frame = {0, 0, (int32_t)(box.right - box.left), (int32_t)(box.bottom - box.top)};
    inki_text_draw flat = {.layout = draw->layout,
                           .visible = box,
                           .keeps_shading = draw->keeps_shading,
                           .x = (int32_t)-box.left,
                           .y = (int32_t)-box.top};
    ink_paint paint = draw->paint;
    split_text_paint(&paint, &flat.paint);
    ink_status status = ink_canvas_create(
        &flat.canvas,
        INK_CANVAS(.width = frame.width, .height = frame.height, .format = INK_FORMAT_RGBA32,
                   .palette = ink_canvas_target(draw->canvas)->palette,
                   .allocator = &draw->canvas->allocator, .error = &error));
    if (status == INK_OK) {
        inki_draw_text_pieces(&flat);
        status = ink_canvas_take_error(flat.canvas, &error);
    }
    if (status == INK_OK) {
        ink_sprite sprite = inki_place_text_piece(draw, &paint, frame, box.left, box.top);
        ink_draw(draw->canvas, ink_canvas_target(flat.canvas), &sprite.frame, sprite.x, sprite.y,
                 &paint);
    } else {
        ink_canvas_report(draw->canvas, &error);
    }
    ink_canvas_destroy(flat.canvas);
}
