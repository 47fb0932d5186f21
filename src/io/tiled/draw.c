/* Drawing a map or a world: which layers, with what paint, and where parallax puts them. */
#include "io/tiled/draw.h"

static ink_color multiply_light(ink_color light, ink_color tint, const ink_surface *target)
{
    if (tint == INK_UNSET || !inki_color_is_valid(light)) {
        return light; /* the canvas explains a bad one */
    }
    const ink_palette *palette = ink_surface_palette(target);
    ink_rgba color = INK_IS_RGB(light) ? inki_opaque(light) : INKI_WHITE;
    if (INK_IS_INDEX(light) && palette) {
        color = ink_palette_colors(palette)[INK_COLOR_VALUE(light)];
    }
    return inki_tiled_multiply(INK_RGB(inki_rgb_of(color)), tint);
}

/* Narrows the drawing of a map to one of its layers. `middle` is the point in mid-viewport. */
static inki_tiled_drawing enter_layer(const inki_tiled_drawing *of_map,
                                      const inki_tiled_layer *layer, ink_tiled_vertex middle)
{
    inki_tiled_drawing draw = *of_map;
    const ink_tiled_layer *open = &layer->open;
    ink_paint *paint = &draw.paint;
    draw.layer = layer;
    paint->light = multiply_light(paint->light, open->tint, ink_canvas_target(draw.canvas));
    paint->blend = paint->blend ? paint->blend : layer->blend;
    if (open->opacity < 255 && inki_opacity_is_valid(paint->opacity)) {
        unsigned opacity = paint->opacity ? paint->opacity & 255 : 255;
        paint->opacity = INK_OPACITY(inki_mul(opacity, (unsigned)open->opacity));
    }
    if (!draw.view->open.no_parallax) {
        /* The editor adds the origin, although its manual has it subtracted. */
        ink_tiled_vertex origin = draw.map->parallax_origin;
        inki_move_origin(&draw, inki_tiled_pixel((1 - open->parallax_x) * (middle.x + origin.x)),
                         inki_tiled_pixel((1 - open->parallax_y) * (middle.y + origin.y)));
    }
    return draw;
}

/* An image wraps at its own size. */
static void draw_image(const inki_tiled_drawing *draw)
{
    const inki_tiled_layer *layer = draw->layer;
    int32_t width = ink_surface_width(layer->open.image);
    int32_t height = ink_surface_height(layer->open.image);
    ink_paint paint = draw->paint;
    paint.wrap_x = draw->view->paint.wrap_x;
    paint.wrap_y = draw->view->paint.wrap_y;
    int64_t x = layer->open.offset.x;
    int64_t y = layer->open.offset.y;
    if (!draw->warped) {
        x = paint.wrap_x || layer->repeats_x ? (draw->x + x) % width - draw->x : x;
        y = paint.wrap_y || layer->repeats_y ? (draw->y + y) % height - draw->y : y;
    }
    inki_put_sheet(draw, layer->repeater, layer->open.image, x, y, width, paint);
}

bool inki_tiled_shows(const inki_tiled_layer *layer, const ink_tiled_view *view)
{
    if (view->hide_objects && layer->open.kind == INK_TILED_OBJECT_LAYER) {
        return false;
    }
    for (const ink_tiled_layer *at = &layer->open; at; at = at->group) {
        if (at == view->layer || (view->layer_name && strcmp(at->name, view->layer_name) == 0)) {
            return true;
        }
        if (((const inki_tiled_layer *)at)->hidden) {
            return false;
        }
    }
    return !view->layer && !view->layer_name;
}

static void draw_layer(inki_tiled_drawing *draw)
{
    const inki_tiled_layer *layer = draw->layer;
    if (layer->block_count) {
        inki_draw_cells(draw);
    } else if (layer->open.image) {
        draw_image(draw);
    } else if (layer->sprite_count) {
        inki_draw_objects(draw);
    }
    inki_flush_sprites(draw);
}

/* `actors` may be NULL. */
static void draw_layers(const inki_tiled_drawing *of_map, ink_tiled_vertex middle,
                        inki_actor_queue *actors)
{
    const ink_tiled_view *view = &of_map->view->open;
    const ink_tiled_layer *stage =
        actors ? ink_tiled_find_layer(of_map->map, view->actor_layer) : NULL;
    for (const inki_tiled_layer *layer = of_map->map->layers; layer; layer = layer->next) {
        bool shows = inki_tiled_shows(layer, view);
        if (shows || &layer->open == stage) {
            inki_tiled_drawing draw = enter_layer(of_map, layer, middle);
            draw.actors = &layer->open == stage ? actors : NULL;
            if (shows) {
                draw_layer(&draw);
            }
            inki_draw_actors(&draw, INT64_MAX);
        }
    }
}

static void draw_room(inki_tiled_drawing draw, const ink_tiled_room *room, ink_tiled_vertex middle,
                      inki_actor_queue *actors)
{
    ink_point at = room->position;
    draw.map = room->map;
    inki_move_origin(&draw, at.x, at.y);
    draw_layers(&draw, (ink_tiled_vertex){middle.x - at.x, middle.y - at.y}, actors);
}

/* Actors stand in the room that is in mid-viewport, which is then drawn last. */
static void draw_rooms(const inki_tiled_drawing *draw, const ink_tiled_room *current,
                       ink_tiled_vertex middle, inki_actor_queue *actors)
{
    const ink_tiled_room *last = actors->count ? current : NULL;
    for (const ink_tiled_room *room = draw->map->info.rooms; room; room = room->next) {
        if (room != last &&
            !inki_range_is_empty(inki_overlap(inki_range_of(room->bounds), draw->sight))) {
            draw_room(*draw, room, middle, NULL);
        }
    }
    if (last) {
        actors->x = -last->position.x;
        actors->y = -last->position.y;
        draw_room(*draw, last, middle, actors);
        actors->x = actors->y = 0;
    }
}

static void fill_background(ink_canvas *canvas, const ink_tiled_info *info)
{
    ink_rect clip = ink_canvas_clip(canvas);
    ink_point camera = ink_canvas_camera(canvas);
    ink_canvas_set_camera(canvas, 0, 0);
    ink_fill_rect(
        canvas, clip.x, clip.y, clip.width, clip.height, info->background,
        INK_PAINT(.opacity = INK_OPACITY(info->background_alpha), .role = INK_ROLE_PAPER));
    ink_canvas_set_camera(canvas, camera.x, camera.y);
}

static inki_tiled_drawing drawing_of(ink_canvas *canvas, const ink_tiled *map, int64_t x, int64_t y,
                                     const inki_tiled_view *view, inki_sprite_batch *batch)
{
    inki_tiled_drawing draw = {.canvas = canvas,
                               .view = view,
                               .map = map,
                               .paint = view->paint,
                               .x = x,
                               .y = y,
                               .batch = batch};
    draw.paint.flip = 0;
    draw.paint.width = draw.paint.height = 0;
    draw.paint.wrap_x = draw.paint.wrap_y = false;
    batch->image = NULL;
    batch->count = 0;
    return draw;
}

void inki_tiled_draw(ink_canvas *canvas, const ink_tiled *map, int64_t x, int64_t y,
                     const inki_tiled_view *view)
{
    inki_sprite_batch batch;
    inki_tiled_drawing draw = drawing_of(canvas, map, x, y, view, &batch);
    ink_tiled_vertex middle = inki_start_drawing(&draw);
    const ink_tiled_room *current =
        ink_tiled_find_room(map, inki_tiled_pixel(middle.x), inki_tiled_pixel(middle.y));
    const ink_tiled_info *info = current ? &current->map->info : &map->info;
    if (view->open.background && info->background) {
        fill_background(canvas, info);
    }
    if (inki_range_is_empty(draw.sight)) {
        return;
    }
    inki_actor_queue actors = {.actors = view->open.actors, .count = view->open.actor_count};
    draw_rooms(&draw, current, middle, &actors);
    draw_layers(&draw, middle, actors.count ? &actors : NULL);
    draw.actors = &actors;
    inki_draw_actors(&draw, INT64_MAX);
}

/* Views */

/* `name` may be NULL. In a world, any room may have the layer. */
static ink_status check_name(const ink_tiled *map, const char *name, bool may_be_group,
                             ink_error *error)
{
    const ink_tiled_layer *layer = ink_tiled_find_layer(map, name);
    for (const ink_tiled_room *room = map->info.rooms; room && name && !layer; room = room->next) {
        layer = ink_tiled_find_layer(room->map, name);
    }
    if (name && !layer) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "there is no layer \"%.80s\"", name);
    }
    if (layer && layer->kind == INK_TILED_GROUP && !may_be_group) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "actors cannot stand in the group \"%.80s\": name a layer in it", name);
    }
    return INK_OK;
}

static ink_status check_view(const inki_tiled_view *view, const ink_tiled *map, ink_error *error)
{
    const ink_tiled_view *open = &view->open;
    const char *fault = NULL;
    if (!map) {
        fault = "the Tiled map is NULL";
    } else if (open->layer && ((const inki_tiled_layer *)open->layer)->map != map) {
        fault = "ink_tiled_view.layer is of another map";
    } else if (open->layer && open->layer_name) {
        fault = "ink_tiled_view has both a layer and a layer_name";
    } else if (open->actor_count && !open->actors) {
        fault = "ink_tiled_view.actors is NULL";
    } else if (map->info.rooms && (view->paint.wrap_x || view->paint.wrap_y)) {
        fault = "a world cannot wrap: draw one of its rooms";
    }
    if (fault) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "%s", fault);
    }
    if (open->actor_count > INKI_TILED_MAX_ACTORS || view->effects.column_count > INK_MAX_SIDE) {
        return INKI_FAIL(error, INK_ERROR_LIMIT,
                         "the limits are %d actors and %d columns of scroll", INKI_TILED_MAX_ACTORS,
                         INK_MAX_SIDE);
    }
    ink_status status = check_name(map, open->layer_name, true, error);
    return status ? status : check_name(map, open->actor_layer, false, error);
}

ink_status inki_tiled_import_view(inki_tiled_view *view, const ink_tiled *map,
                                  const ink_tiled_view *given, ink_error *error)
{
    ink_effects *effects = &view->effects;
    ink_status status = INKI_IMPORT_WITH(ink_tiled_view, reserved, &view->open, given, error);
    status = status ? status : inki_refuse_reserved(view->open.reserved, "ink_tiled_view", error);
    status =
        status ? status : INKI_IMPORT_WITH(ink_paint, blink, &view->paint, view->open.paint, error);
    status = status ? status
                    : INKI_IMPORT_WITH(ink_effects, reserved, effects, view->paint.effects, error);
    if (status != INK_OK) {
        return status;
    }
    /* The numbers of tiles in the tilemaps are ours. */
    effects->tiles = NULL;
    effects->tile_count = effects->with_flags = effects->without_flags = 0;
    effects->column_scroll = effects->column_count ? effects->column_scroll : NULL;
    view->paint.effects = view->paint.effects ? effects : NULL;
    return check_view(view, map, error);
}

void ink_draw_tiled(ink_canvas *canvas, const ink_tiled *map, int32_t x, int32_t y,
                    const ink_tiled_view *view)
{
    inki_tiled_view full;
    ink_error error;
    if (inki_tiled_import_view(&full, map, view, &error) != INK_OK) {
        ink_canvas_report(canvas, &error);
    } else if (canvas) {
        inki_tiled_draw(canvas, map, x, y, &full);
    }
}

void ink_draw_tiled_object(ink_canvas *canvas, const ink_tiled_object *object, int32_t x, int32_t y,
                           const ink_tiled_view *view)
{
    const inki_tiled_object *inside = (const inki_tiled_object *)object;
    inki_tiled_view full;
    ink_error error;
    if (!object || !object->tile) {
        inki_explain(&error, INK_ERROR_ARGUMENT, "the Tiled object %s",
                     object ? "has no tile to draw" : "is NULL");
        ink_canvas_report(canvas, &error);
    } else if (inki_tiled_import_view(&full, inside->layer->map, view, &error) != INK_OK) {
        ink_canvas_report(canvas, &error);
    } else if (canvas) {
        inki_sprite_batch batch;
        inki_tiled_drawing of_map = drawing_of(canvas, inside->layer->map, x, y, &full, &batch);
        ink_tiled_vertex middle = inki_start_drawing(&of_map);
        inki_tiled_drawing draw = enter_layer(&of_map, inside->layer, middle);
        inki_draw_object(&draw, inside, 0, 0);
        inki_flush_sprites(&draw);
    }
}
