/* From the map's pixels to the target: what is in sight, and putting a piece there.
 *
 * A paint's transform is exactly linear, so pieces that share its pivot meet without a seam. */
#include "io/tiled/draw.h"

enum { MAX_COLUMNS = 2048 };

static ink_tiled_vertex apply(ink_matrix m, double x, double y)
{
    return (ink_tiled_vertex){m.a * x + m.b * y + m.c, m.d * x + m.e * y + m.f};
}

ink_matrix inki_chain(ink_matrix first, ink_matrix second)
{
    ink_tiled_vertex origin = apply(second, first.c, first.f);
    return (ink_matrix){
        second.a * first.a + second.b * first.d, second.a * first.b + second.b * first.e, origin.x,
        second.d * first.a + second.e * first.d, second.d * first.b + second.e * first.e, origin.y};
}

static ink_matrix inverse_of(ink_matrix m)
{
    double scale = 1 / (m.a * m.e - m.b * m.d);
    ink_matrix back = {m.e * scale, -m.b * scale, 0, -m.d * scale, m.a * scale, 0};
    return inki_chain((ink_matrix){1, 0, -m.c, 0, 1, -m.f}, back);
}

/* From the map's pixels to the target's. The pivot is applied here, as a float would round it. */
static ink_matrix forward_matrix(const inki_tiled_drawing *draw)
{
    ink_point camera = ink_canvas_camera(draw->canvas);
    ink_matrix forward = {1, 0, 0, 0, 1, 0};
    if (draw->warped) {
        ink_paint paint = draw->paint;
        paint.pivot = INK_PAIR(0, 0);
        forward = inki_chain((ink_matrix){1, 0, -draw->pivot.x, 0, 1, -draw->pivot.y},
                             ink_paint_matrix(&paint, 1, 1));
        forward.c += draw->pivot.x;
        forward.f += draw->pivot.y;
    }
    forward.c += (double)(draw->x - camera.x);
    forward.f += (double)(draw->y - camera.y);
    return forward;
}

/* What is in sight */

static int64_t whole(double value)
{
    return (int64_t)floor(fmin(fmax(value, -0x1p40), 0x1p40));
}

static inki_tiled_range hold(inki_tiled_range range, ink_tiled_vertex point)
{
    return inki_unite(range,
                      inki_shift((inki_tiled_range){-1, -1, 2, 2}, whole(point.x), whole(point.y)));
}

/* Widens `sight` to hold what one line of the target looks at, from `left` to `right`. */
static inki_tiled_range hold_line(inki_tiled_range sight, const ink_effects *effects,
                                  ink_matrix back, int32_t y, double left, double right)
{
    bool listed = (size_t)y < effects->line_count;
    ink_line line = {0, y + 0.5, 1, 0};
    if (effects->line_transforms) {
        line = listed ? effects->line_transforms[y] : (ink_line){0};
    }
    ink_point scroll = listed && effects->line_scroll ? effects->line_scroll[y] : (ink_point){0};
    for (int end = 0; end < 2 && (line.du != 0 || line.dv != 0); end++) {
        double x = end ? right : left;
        sight = hold(sight,
                     apply(back, line.u + x * line.du + scroll.x, line.v + x * line.dv + scroll.y));
    }
    return sight;
}

static inki_tiled_range warped_sight(const inki_tiled_drawing *draw, ink_matrix back)
{
    const ink_effects *effects = &draw->view->effects;
    ink_rect clip = ink_canvas_clip(draw->canvas);
    int32_t margin = INKI_MIN(INKI_MAX(draw->paint.mosaic, 1), INK_MAX_SIDE); /* or an outline's */
    inki_tiled_range sight = {0};
    for (int32_t y = INKI_MAX(clip.y - margin, 0); clip.width && y <= clip.y + clip.height; y++) {
        sight = hold_line(sight, effects, back, y, clip.x - margin, clip.x + clip.width + 1);
    }
    inki_tiled_range plain = sight;
    for (size_t n = 0; effects->column_scroll && n < effects->column_count; n++) {
        sight = inki_unite(sight, inki_shift(plain, 0, effects->column_scroll[n]));
    }
    return sight;
}

ink_tiled_vertex inki_start_drawing(inki_tiled_drawing *draw)
{
    const ink_paint *paint = &draw->paint;
    const ink_effects *effects = &draw->view->effects;
    ink_rect port = draw->view->open.viewport;
    if (port.width == 0 && port.height == 0) {
        const ink_surface *target = ink_canvas_target(draw->canvas);
        port = (ink_rect){0, 0, ink_surface_width(target), ink_surface_height(target)};
    }
    ink_tiled_vertex middle = {port.x + port.width / 2.0, port.y + port.height / 2.0};
    ink_point camera = ink_canvas_camera(draw->canvas);
    draw->sight = inki_shift(inki_range_of(ink_canvas_clip(draw->canvas)), camera.x - draw->x,
                             camera.y - draw->y);
    draw->pivot = (ink_tiled_vertex){middle.x + (double)(camera.x - draw->x),
                                     middle.y + (double)(camera.y - draw->y)};
    draw->warped = paint->zoom.is_set || paint->angle != 0 || paint->matrix ||
                   paint->offset_x != 0 || paint->offset_y != 0 || paint->mosaic > 1 ||
                   paint->outline || effects->line_transforms || effects->line_scroll ||
                   effects->column_scroll;
    if (!draw->warped) {
        return draw->pivot;
    }
    if (paint->pivot.is_set || paint->matrix) {
        /* In 256ths, so that it is still exact as a float from any piece nearby. */
        draw->pivot = (ink_tiled_vertex){round(paint->pivot.x * 256.0) / 256,
                                         round(paint->pivot.y * 256.0) / 256};
    }
    ink_matrix back = inverse_of(forward_matrix(draw));
    bool visible = isfinite(back.a + back.b + back.c + back.d + back.e + back.f);
    draw->sight = visible ? warped_sight(draw, back) : (inki_tiled_range){0};
    if (!visible) {
        /* A zoom of zero is fine, but the canvas explains a transform that it refuses. */
        ink_fill_rect(draw->canvas, 0, 0, 0, 0, INK_RGB(0), paint);
    }
    return visible ? apply(back, middle.x, middle.y) : middle;
}

void inki_move_origin(inki_tiled_drawing *draw, int64_t x, int64_t y)
{
    draw->x += x;
    draw->y += y;
    draw->pivot = (ink_tiled_vertex){draw->pivot.x - (double)x, draw->pivot.y - (double)y};
    draw->sight = inki_shift(draw->sight, -x, -y);
}

/* Column scroll */

static int32_t column_width(const inki_tiled_drawing *draw)
{
    int32_t given = draw->view->effects.column_width;
    return given ? given : draw->map->info.tile_width;
}

/* Columns are counted from the layer's corner, and start again in each copy of the map. */
static int64_t from_first_column(const inki_tiled_drawing *draw, int64_t x)
{
    int64_t period = inki_copy_offset(draw->map, 1, 0).left;
    x -= draw->layer ? draw->layer->open.offset.x : 0;
    return draw->view->paint.wrap_x && period > 0 ? inki_floor_mod(x, period) : x;
}

static int32_t scroll_of(const inki_tiled_drawing *draw, int64_t from_first)
{
    const ink_effects *effects = &draw->view->effects;
    if (!effects->column_scroll) {
        return 0;
    }
    return effects->column_scroll[inki_floor_mod(inki_floor_div(from_first, column_width(draw)),
                                                 (int64_t)effects->column_count)];
}

/* Gives `effects` the view's columns as they fall on a piece at `x`, which may cut them
 * narrower. */
static bool align_columns(const inki_tiled_drawing *draw, ink_effects *effects, int32_t *room,
                          int64_t x, int64_t width)
{
    int64_t start = from_first_column(draw, x);
    int32_t step = column_width(draw);
    int64_t period = step * (int64_t)effects->column_count;
    effects->column_width = (uint16_t)step;
    if (start % period == 0) {
        return true;
    }
    while (start % step != 0 || column_width(draw) % step != 0) {
        step--;
    }
    int64_t count = (INKI_MIN(period, width) + step - 1) / step;
    for (int64_t n = 0; n < count && count <= MAX_COLUMNS; n++) {
        room[n] = scroll_of(draw, start + n * step);
    }
    effects->column_scroll = room;
    effects->column_count = (size_t)count;
    effects->column_width = (uint16_t)step;
    return count <= MAX_COLUMNS;
}

/* Pieces */

/* Where to draw a piece whose corner is at x, y in the map; false if that is out of reach. */
static bool position_of(const inki_tiled_drawing *draw, int64_t x, int64_t y, ink_point *at,
                        ink_paint *paint)
{
    if (draw->warped) {
        paint->pivot = INK_PAIR(draw->pivot.x - (double)x, draw->pivot.y - (double)y);
    }
    *at = (ink_point){(int32_t)(draw->x + x), (int32_t)(draw->y + y)};
    return at->x == draw->x + x && at->y == draw->y + y;
}

void inki_put_sheet(const inki_tiled_drawing *draw, const ink_tilemap *tilemap,
                    const ink_surface *image, int64_t x, int64_t y, int64_t width, ink_paint paint)
{
    int32_t columns[MAX_COLUMNS];
    ink_effects effects;
    if (draw->view->effects.column_scroll) {
        effects = *paint.effects;
        paint.effects = &effects;
        if (!align_columns(draw, &effects, columns, x, width)) {
            inki_draw_fail(draw, INK_ERROR_LIMIT,
                           "column scroll cuts a piece of the map into more than 2048 columns");
            return;
        }
    }
    ink_point at;
    if (!position_of(draw, x, y, &at, &paint)) {
        return;
    }
    if (tilemap) {
        ink_draw_tilemap(draw->canvas, tilemap, at.x, at.y, &paint);
    } else {
        ink_draw(draw->canvas, image, NULL, at.x, at.y, &paint);
    }
}

/* A sprite is not cut into columns: it moves whole, with the one under its middle. */
static const ink_effects *without_columns(const inki_tiled_drawing *draw, ink_effects *room)
{
    *room = draw->view->effects;
    room->column_scroll = NULL;
    room->column_count = 0;
    return draw->paint.effects ? room : NULL;
}

void inki_put_turned(const inki_tiled_drawing *draw, const ink_surface *image, ink_rect frame,
                     ink_paint paint, ink_matrix place)
{
    inki_flush_sprites(draw);
    place.f -= scroll_of(
        draw,
        from_first_column(draw, whole(apply(place, frame.width / 2.0, frame.height / 2.0).x)));
    ink_matrix matrix = inki_chain(place, forward_matrix(draw));
    ink_effects effects;
    paint.effects = without_columns(draw, &effects);
    paint.pivot = paint.zoom = (ink_pair){0};
    paint.angle = paint.offset_x = paint.offset_y = 0;
    paint.matrix = &matrix;
    ink_point camera = ink_canvas_camera(draw->canvas);
    ink_draw(draw->canvas, image, &frame, camera.x, camera.y, &paint);
}

ink_matrix inki_tile_matrix(const ink_tiled *map, ink_rect frame, uint32_t flip, inki_tiled_box box)
{
    bool transposed = inki_is_transposed(map, flip);
    double across = box.width / (transposed ? frame.height : frame.width);
    double down = box.height / (transposed ? frame.width : frame.height);
    double cosine = (double[]){1, 0.5, -0.5, -1}[inki_hex_turn(map, flip) / 60];
    double sine = sqrt(1 - cosine * cosine);
    return inki_chain(
        (ink_matrix){across, 0, -box.width / 2, 0, down, -box.height / 2},
        (ink_matrix){cosine, -sine, box.x + box.width / 2, sine, cosine, box.y + box.height / 2});
}

void inki_flush_sprites(const inki_tiled_drawing *draw)
{
    inki_sprite_batch *batch = draw->batch;
    if (batch->count) {
        ink_paint sized = draw->paint;
        sized.width = batch->size.x;
        sized.height = batch->size.y;
        const ink_paint *paint = &sized;
        ink_draw_sprites(draw->canvas, batch->image, batch->sprites, batch->count, &paint, 1);
        batch->count = 0;
    }
}

static void put_warped(const inki_tiled_drawing *draw, const ink_surface *image, ink_rect frame,
                       uint32_t flip, inki_tiled_range box)
{
    ink_effects effects;
    ink_paint paint = draw->paint;
    paint.effects = without_columns(draw, &effects);
    paint.flip = flip;
    paint.width = (int32_t)(box.right - box.left);
    paint.height = (int32_t)(box.bottom - box.top);
    int32_t scroll = scroll_of(draw, from_first_column(draw, box.left + paint.width / 2));
    ink_point at;
    if (position_of(draw, box.left, box.top - scroll, &at, &paint)) {
        ink_draw(draw->canvas, image, &frame, at.x, at.y, &paint);
    }
}

void inki_put_sprite(const inki_tiled_drawing *draw, const ink_surface *image, ink_rect frame,
                     uint32_t flip, inki_tiled_range box)
{
    if (inki_range_is_empty(inki_overlap(box, draw->sight))) {
        return;
    }
    if (draw->warped) {
        put_warped(draw, image, frame, flip, box);
        return;
    }
    inki_sprite_batch *batch = draw->batch;
    bool transposed = flip & INK_FLIP_DIAGONAL;
    ink_point size = {(int32_t)(box.right - box.left), (int32_t)(box.bottom - box.top)};
    if (size.x == (transposed ? frame.height : frame.width) &&
        size.y == (transposed ? frame.width : frame.height)) {
        size = (ink_point){0, 0};
    }
    if (batch->count == INKI_TILED_BATCH || image != batch->image || size.x != batch->size.x ||
        size.y != batch->size.y) {
        inki_flush_sprites(draw);
        batch->image = image;
        batch->size = size;
    }
    batch->sprites[batch->count++] = (ink_sprite){.x = (int32_t)(draw->x + box.left),
                                                  .y = (int32_t)(draw->y + box.top),
                                                  .frame = frame,
                                                  .flip = (uint16_t)flip};
}
