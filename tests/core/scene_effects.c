/* The part of the random scenes that moves, repeats and masks what is drawn. */
#include "scenes.h"

enum { EFFECT_LINES = 44 };

/* A paint, and all that it points to. */
typedef struct rich_paint {
    ink_paint paint, line_paints[2];
    ink_swap swaps[3][3];
    uint8_t keys[3], passes[3], pattern[8];
    ink_matrix matrix;
    ink_effects effects;
    ink_line transforms[EFFECT_LINES];
    ink_point scroll[EFFECT_LINES];
    const ink_paint *paints[EFFECT_LINES];
    ink_color lights[EFFECT_LINES];
    int32_t columns[5];
    uint16_t tiles[6];
} rich_paint;

static float random_fraction(uint64_t *random, int32_t low, int32_t high)
{
    int32_t parts = PICK(1, 2, 7, 1000);
    return (float)random_between(random, low * parts, high * parts) / (float)parts;
}

static void add_masks(uint64_t *random, rich_paint *rich, const scene *world,
                      const ink_canvas *canvas)
{
    ink_paint *paint = &rich->paint;
    for (size_t n = 0; n < 3; n++) {
        rich->keys[n] = (uint8_t)random_between(random, 0, 5);
        rich->passes[n] = (uint8_t)PICK(0, 1, 2, 3, 9, 255);
    }
    random_fill(random, rich->pattern, sizeof rich->pattern);
    paint->keys = rich->keys;
    paint->key_count = (uint32_t)PICK(0, 0, 0, 0, 1, 3);
    paint->tick = (uint32_t)PICK(0, 0, 7, 1000);
    paint->pattern = random_chance(random, 20) ? rich->pattern : NULL;
    paint->pattern_color = random_chance(random, 20) ? random_color(random) : INK_UNSET;
    const ink_surface *target = ink_canvas_target(canvas);
    bool is_own = random_chance(random, 50) && ink_surface_format(target) == INK_FORMAT_INDEX8;
    if (random_chance(random, 20)) {
        paint->stencil = is_own ? target : world->sources[1].surface;
    }
    paint->stencil_indices = rich->passes;
    paint->stencil_index_count = (uint32_t)PICK(0, 0, 1, 3);
    paint->stencil_inverted = random_chance(random, 40);
    paint->mosaic = PICK(0, 0, 0, 0, 0, 0, 0, 1, 2, 5, 16);
}

static void add_line_paints(uint64_t *random, rich_paint *rich, const scene *world,
                            const ink_canvas *canvas, const ink_surface *source)
{
    for (size_t n = 0; n < 2; n++) {
        rich->line_paints[n] = random_paint(random, world, canvas, source, rich->swaps[n + 1]);
    }
    for (size_t y = 0; y < EFFECT_LINES; y++) {
        rich->paints[y] = y / 5 % 3 < 2 ? &rich->line_paints[y / 5 % 3] : NULL;
        rich->lights[y] = y % 7 ? INK_RGB(0x050301 * y) : INK_UNSET;
    }
    rich->effects = *INK_EFFECTS(.line_count = EFFECT_LINES);
    rich->effects.line_paints = random_chance(random, 25) ? rich->paints : NULL;
    rich->effects.line_lights = random_chance(random, 25) ? rich->lights : NULL;
    rich->effects.with_flags = (uint8_t)PICK(0, 0, 0, 1, 5);
    rich->effects.without_flags = (uint8_t)PICK(0, 0, 0, 2);
    for (size_t n = 0; n < 6; n++) {
        rich->tiles[n] = (uint16_t)PICK(0, 1, 1, 3, INK_NO_TILE);
    }
    rich->effects.tiles = rich->tiles;
    rich->effects.tile_count = (size_t)PICK(0, 0, 6);
    rich->paint.effects = random_chance(random, 35) ? &rich->effects : NULL;
}

static void add_transform(uint64_t *random, rich_paint *rich)
{
    ink_paint *paint = &rich->paint;
    paint->angle = random_chance(random, 70) ? random_fraction(random, -400, 400)
                                             : (float)(90 * PICK(0, 1, 2));
    if (random_chance(random, 50)) {
        paint->zoom = INK_ZOOM(1);
        paint->zoom.x = random_fraction(random, -3, 3);
        paint->zoom.y = random_chance(random, 50) ? paint->zoom.x : random_fraction(random, 0, 2);
    }
    if (random_chance(random, 30)) {
        ink_point pivot = random_point(random, -10, 30, 30);
        paint->pivot = INK_PAIR(pivot.x, pivot.y + 0.25);
    }
    paint->offset_x = random_chance(random, 30) ? random_fraction(random, -1, 1) : 0;
    rich->matrix = (ink_matrix){1, random_fraction(random, -2, 2), 3.5, -0.25, 1.125, -2};
    paint->matrix = random_chance(random, 15) ? &rich->matrix : NULL;
}

static void add_movement(uint64_t *random, rich_paint *rich)
{
    ink_paint *paint = &rich->paint;
    if (random_chance(random, 55)) {
        add_transform(random, rich);
    }
    int32_t wrap = PICK(0, 0, 0, 0, 1, 2, 3, 3);
    paint->wrap_x = wrap & 1;
    paint->wrap_y = wrap & 2;
    paint->outline = random_chance(random, 12) ? random_color(random) : INK_UNSET;
    float angle = random_fraction(random, 0, 360);
    assert_ok(ink_floor_lines(
        INK_FLOOR(.width = 150, .horizon = 3, .x = 40, .y = 20, .altitude = 9, .angle = angle),
        rich->transforms, EFFECT_LINES));
    for (size_t y = 0; y < EFFECT_LINES; y++) {
        rich->scroll[y] = y % 3 ? rich->scroll[y - 1] : random_point(random, -9, 9, 2);
    }
    for (size_t n = 0; n < 5; n++) {
        rich->columns[n] = random_between(random, -12, 12);
    }
    rich->effects.line_transforms = random_chance(random, 35) ? rich->transforms : NULL;
    rich->effects.line_scroll = random_chance(random, 25) ? rich->scroll : NULL;
    rich->effects.column_scroll = rich->columns;
    rich->effects.column_count = (size_t)PICK(0, 0, 0, 5);
    rich->effects.column_width = (uint16_t)PICK(0, 0, 1, 11);
}

static void make_rich_paint(uint64_t *random, rich_paint *rich, const scene *world,
                            const ink_canvas *canvas, const ink_surface *source, bool moves)
{
    rich->paint = random_paint(random, world, canvas, source, rich->swaps[0]);
    add_masks(random, rich, world, canvas);
    add_line_paints(random, rich, world, canvas, source);
    if (moves) {
        add_movement(random, rich);
    }
}

static ink_rect random_frame(uint64_t *random)
{
    ink_point corner = random_point(random, -1, 4, 1);
    ink_point size =
        random_chance(random, 50) ? (ink_point){16, 16} : random_point(random, 3, 40, 14);
    return (ink_rect){corner.x, corner.y, size.x, size.y};
}

static void draw_rich_batch(uint64_t *random, const scene *world, ink_canvas *canvas,
                            const ink_surface *source)
{
    rich_paint rich[3];
    const ink_paint *paints[4] = {&rich[0].paint, &rich[1].paint, &rich[2].paint, NULL};
    for (size_t n = 0; n < 3; n++) {
        make_rich_paint(random, &rich[n], world, canvas, source, n > 0);
    }
    ink_sprite sprites[8];
    for (size_t n = 0; n < 8; n++) {
        ink_point at = random_place(random, canvas);
        sprites[n] = (ink_sprite){at.x, at.y, random_frame(random), 0, 0, 0};
        sprites[n].paint = (uint32_t)random_between(random, 0, 3);
        sprites[n].bank = (int16_t)PICK(0, 0, 16);
        sprites[n].flip = (uint16_t)random_between(random, 0, 7);
    }
    ink_draw_sprites(canvas, source, sprites, 8, paints, 4);
}

static void draw_random_polygon(uint64_t *random, const scene *world, ink_canvas *canvas,
                                const ink_surface *source, ink_paint paint)
{
    ink_vertex vertices[20];
    ink_mesh_vertex corners[20];
    size_t count = (size_t)PICK(3, 3, 4, 6, 20);
    for (size_t n = 0; n < count; n++) {
        vertices[n].x = random_fraction(random, -20, 200);
        vertices[n].y = random_fraction(random, -20, 70);
        ink_point texel = random_point(random, -4, 40, 24);
        corners[n] =
            (ink_mesh_vertex){vertices[n].x, vertices[n].y, (float)texel.x, (float)texel.y};
    }
    int32_t kind = random_between(random, 0, 3);
    if (kind < 2) {
        (kind ? ink_fill_polygon : ink_draw_polygon)(canvas, vertices, count, random_color(random),
                                                     &paint);
        return;
    }
    paint.wrap_x = paint.wrap_y = random_chance(random, 50);
    ink_draw_mesh(canvas,
                  INK_MESH(.source = kind == 2 ? source : NULL,
                           .map = kind == 2 ? NULL : world->map, .vertices = corners,
                           .vertex_count = count > 6 ? 5 : count),
                  &paint);
}

static void draw_random_shape(uint64_t *random, ink_canvas *canvas, const ink_paint *paint,
                              bool floods)
{
    ink_point points[30];
    for (size_t n = 0; n < 30; n++) {
        points[n] = n % 7 == 6 ? points[n - 1] : random_place(random, canvas);
    }
    ink_point at = points[0];
    ink_color color = random_color(random);
    int32_t radius = PICK(0, 1, 4, 19, 300);
    int32_t kind = random_between(random, 0, floods ? 6 : 5);
    if (kind < 2) {
        (kind ? ink_fill_circle : ink_draw_circle)(canvas, at.x, at.y, radius, color, paint);
    } else if (kind < 4) {
        (kind == 3 ? ink_fill_rounded_rect : ink_draw_rounded_rect)(
            canvas, at.x / 2, at.y / 2, points[1].x, points[1].y, radius, color, paint);
    } else if (kind == 4) {
        ink_draw_points(canvas, points, 30, color, paint);
    } else if (kind == 5) {
        ink_draw_line(canvas, at.x, at.y, points[1].x, points[1].y, color, paint);
    } else {
        ink_fill_circle(canvas, at.x, at.y, 9, INK_INDEX(3), NULL);
        ink_flood_fill(canvas, at.x, at.y, color, paint);
    }
}

void scene_draw_effects(const scene *world, ink_canvas *canvas, int number, bool floods)
{
    uint64_t *random = &(uint64_t){world->seed * 1000033 + (uint64_t)number};
    int32_t kind = random_between(random, 0, 15);
    const ink_surface *source =
        world->sources[kind < 5 ? 0 : random_next(random) % SCENE_SOURCES].surface;
    ink_point camera =
        random_chance(random, 30) ? random_point(random, -9, 9, 9) : (ink_point){0, 0};
    ink_canvas_set_camera(canvas, camera.x, camera.y);
    rich_paint rich;
    make_rich_paint(random, &rich, world, canvas, source, kind < 9);
    ink_point at = random_place(random, canvas);
    ink_rect frame = random_frame(random);
    if (kind < 5) {
        ink_draw_tilemap(canvas, world->map, at.x / 4 - 10, at.y / 4 - 5, &rich.paint);
    } else if (kind < 9) {
        ink_draw(canvas, source, kind < 7 ? &frame : NULL, at.x / 2, at.y / 2, &rich.paint);
    } else if (kind < 11) {
        draw_rich_batch(random, world, canvas, source);
    } else if (kind < 13) {
        draw_random_polygon(random, world, canvas, source, rich.paint);
    } else if (kind < 15) {
        draw_random_shape(random, canvas, &rich.paint, floods);
    } else {
        rich.paint.wrap_x = rich.paint.wrap_y = random_chance(random, 50);
        ink_draw_panel(canvas, source, &frame, (ink_rect){1, 1, frame.width - 2, 1},
                       (ink_rect){at.x / 2, at.y / 2, 50, 21}, &rich.paint);
    }
    ink_canvas_set_camera(canvas, 0, 0);
}
