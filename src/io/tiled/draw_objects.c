/* Drawing tile objects, and the game's own sprites among them. */
#include "io/tiled/draw.h"

/* Actors */

static ink_rect frame_of(const ink_tiled_actor *actor)
{
    bool given = actor->frame.width || actor->frame.height;
    return given ? actor->frame
                 : (ink_rect){0, 0, ink_surface_width(actor->image),
                              ink_surface_height(actor->image)};
}

static int64_t key_of(const inki_actor_queue *queue, size_t place)
{
    const ink_tiled_actor *actor = &queue->actors[place];
    ink_rect frame = frame_of(actor);
    double bottom =
        (double)actor->y + (actor->flip & INK_FLIP_DIAGONAL ? frame.width : frame.height);
    return (int64_t)inki_tiled_pixel(bottom + actor->lift) * INKI_TILED_MAX_ACTORS + (int64_t)place;
}

static int by_key(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* Sorts the hindmost of the actors that have yet to be drawn into `keys`. */
static void refill(inki_actor_queue *queue)
{
    int64_t after = queue->drawn ? queue->keys[queue->sorted - 1] : INT64_MIN;
    int64_t before = INT64_MAX;
    size_t count = 0;
    for (size_t place = 0; place < queue->count; place++) {
        int64_t key = key_of(queue, place);
        if (key > after && key < before) {
            queue->keys[count++] = key;
        }
        if (count == INKI_COUNT(queue->keys)) {
            qsort(queue->keys, count, sizeof *queue->keys, by_key);
            count /= 2;
            before = queue->keys[count];
        }
    }
    qsort(queue->keys, count, sizeof *queue->keys, by_key);
    queue->next = 0;
    queue->sorted = count;
}

static void draw_actor(const inki_tiled_drawing *draw, const ink_tiled_actor *actor)
{
    ink_paint paint;
    ink_error error;
    if (INKI_IMPORT_WITH(ink_paint, blink, &paint, actor->paint, &error) != INK_OK) {
        ink_canvas_report(draw->canvas, &error);
        return;
    }
    inki_flush_sprites(draw);
    /* A bad flip is left for the canvas to explain. */
    paint.flip = inki_compose_flips(actor->flip, paint.flip) | ((actor->flip | paint.flip) & ~7U);
    ink_rect frame = frame_of(actor);
    int64_t x = draw->actors->x + actor->x;
    int64_t y = draw->actors->y + actor->y;
    if (draw->warped) {
        bool transposed = paint.flip & INK_FLIP_DIAGONAL;
        ink_matrix place = ink_paint_matrix(&paint,
                                            paint.width  ? paint.width
                                            : transposed ? frame.height
                                                         : frame.width,
                                            paint.height ? paint.height
                                            : transposed ? frame.width
                                                         : frame.height);
        place.c += (double)x;
        place.f += (double)y;
        inki_put_turned(draw, actor->image, frame, paint, place);
    } else if (llabs(draw->x + x) <= INT32_MAX && llabs(draw->y + y) <= INT32_MAX) {
        ink_draw(draw->canvas, actor->image, &frame, (int32_t)(draw->x + x), (int32_t)(draw->y + y),
                 &paint);
    }
}

void inki_draw_actors(const inki_tiled_drawing *draw, int64_t depth)
{
    for (inki_actor_queue *queue = draw->actors; queue && queue->drawn < queue->count;
         queue->drawn++) {
        if (queue->next == queue->sorted) {
            refill(queue);
        }
        int64_t key = queue->keys[queue->next];
        if (queue->y + inki_floor_div(key, INKI_TILED_MAX_ACTORS) >= depth) {
            return;
        }
        queue->next++;
        draw_actor(draw, &queue->actors[inki_floor_mod(key, INKI_TILED_MAX_ACTORS)]);
    }
}

/* Objects */

static unsigned quarter_turns(ink_tiled_vertex direction)
{
    if (direction.y != 0) {
        return direction.y > 0 ? INK_ROTATE_90 : INK_ROTATE_270;
    }
    return direction.x < 0 ? INK_ROTATE_180 : 0;
}

static void put_object(const inki_tiled_drawing *draw, const inki_tiled_object *object, int64_t x,
                       int64_t y)
{
    const ink_tiled_tile *tile = ink_tiled_animate(object->open.tile, draw->view->open.time);
    uint32_t flip = object->open.flip;
    bool hex_turned = inki_hex_turn(draw->map, flip);
    if (!inki_is_slanted(object) && !hex_turned) {
        inki_put_sprite(draw, tile->image, tile->frame,
                        inki_compose_flips(flip, quarter_turns(object->direction)),
                        inki_shift(inki_range_of(object->cover), x, y));
        return;
    }
    ink_tiled_vertex turn = object->direction;
    ink_tiled_vertex at = object->open.position;
    ink_paint paint = draw->paint;
    paint.flip = hex_turned ? flip & INK_ROTATE_180 : flip;
    inki_put_turned(draw, tile->image, tile->frame, paint,
                    inki_chain(inki_tile_matrix(draw->map, tile->frame, flip, object->sprite),
                               (ink_matrix){turn.x, -turn.y, at.x + (double)x, turn.y, turn.x,
                                            at.y + (double)y}));
}

void inki_draw_object(inki_tiled_drawing *draw, const inki_tiled_object *object, int64_t x,
                      int64_t y)
{
    if (inki_range_is_empty(
            inki_overlap(inki_shift(inki_range_of(object->cover), x, y), draw->sight))) {
        return;
    }
    uint32_t opacity = draw->paint.opacity;
    if (object->open.opacity == 255 || !inki_opacity_is_valid(opacity)) {
        put_object(draw, object, x, y);
        return;
    }
    inki_flush_sprites(draw);
    draw->paint.opacity =
        INK_OPACITY(inki_tiled_pixel((opacity ? opacity & 255 : 255) * object->opacity));
    put_object(draw, object, x, y);
    inki_flush_sprites(draw);
    draw->paint.opacity = opacity;
}

/* The copies of a wrapping map whose objects may be in sight. They may lie outside the grid. */
static inki_tiled_range copies_in_sight(const inki_tiled_drawing *draw)
{
    const inki_tiled_layer *layer = draw->layer;
    if (!draw->view->paint.wrap_x && !draw->view->paint.wrap_y) {
        return (inki_tiled_range){0, 0, 1, 1};
    }
    inki_tiled_range all = {0};
    for (size_t n = 0; n < layer->sprite_count; n++) {
        all = inki_unite(all, inki_range_of(layer->sprites[n]->cover));
    }
    /* How far the map may move with any of them in sight, as the places of its first cell. */
    inki_tiled_range first =
        inki_tiled_cell_range(draw->map, draw->map->info.area.x, draw->map->info.area.y);
    inki_tiled_range moves = {draw->sight.left - all.right, draw->sight.top - all.bottom,
                              draw->sight.right - all.left, draw->sight.bottom - all.top};
    return inki_copies_over(
        draw, inki_tiled_cells_near(draw->map, inki_shift(moves, first.left, first.top)),
        (double)layer->sprite_count);
}

void inki_draw_objects(inki_tiled_drawing *draw)
{
    const inki_tiled_layer *layer = draw->layer;
    inki_tiled_range copies = copies_in_sight(draw);
    for (int64_t down = copies.top; down < copies.bottom; down++) {
        for (size_t n = 0; n < layer->sprite_count; n++) {
            const inki_tiled_object *object = draw->actors ? layer->by_depth[n] : layer->sprites[n];
            for (int64_t across = copies.left; object->open.visible && across < copies.right;
                 across++) {
                inki_tiled_range away = across || down ? inki_copy_offset(draw->map, across, down)
                                                       : (inki_tiled_range){0};
                inki_draw_actors(draw, object->open.depth + away.top);
                inki_draw_object(draw, object, away.left, away.top);
            }
        }
    }
}
