/* A random whole scene, with every verb, paint field and view field. */
#include "random_scene.h"

static void edit_palette(scene *s, ink_palette *palette, bool is_soft)
{
    ink_rgba color = inki_opaque(random_next(&s->random));
    color.a = chance(s, 50) ? 0 : is_soft ? (uint8_t)between(s, 1, 254) : 255;
    size_t last = INKI_MIN(ink_palette_count(palette), 16) - 1;
    assert_ok(ink_palette_set(palette, (size_t)between(s, 1, (int32_t)last), &color, 1));
    assert_ok(ink_palette_reserve(palette, (size_t)between(s, 1, (int32_t)last), 1, chance(s, 50)));
}

static ink_palette *any_palette(scene *s)
{
    static const size_t counts[] = {4, 16, 16, 40, 256};
    ink_palette *palette = random_palette(&s->random, counts[between(s, 0, 4)]);
    for (int32_t edits = between(s, 0, 3); edits > 0; edits--) {
        edit_palette(s, palette, chance(s, 30));
    }
    const ink_cycle cycles[] = {{0, 3, between(s, 1, 5)}, {1, 3, -2}};
    assert_ok(ink_palette_set_cycles(palette, cycles, (size_t)between(s, 0, 2)));
    return palette;
}

/* Few colours, so that keys and swaps find some. */
static void scribble(scene *s, ink_surface *surface, int32_t count)
{
    int32_t bytes = inki_pixel_bytes(ink_surface_format(surface));
    bool is_soft = chance(s, 40);
    uint8_t colors[3][4];
    random_fill(&s->random, colors, sizeof colors);
    for (int32_t n = 0; n < count; n++) {
        uint8_t *pixel = ink_surface_row(surface, between(s, 0, ink_surface_height(surface) - 1));
        pixel += between(s, 0, ink_surface_width(surface) - 1) * bytes;
        memcpy(pixel, colors[n % 3], (size_t)bytes);
        pixel[bytes - 1] = is_soft || bytes == 1 ? pixel[bytes - 1] : 255;
    }
}

static ink_surface *any_source(scene *s)
{
    ink_format format = chance(s, 50) ? INK_FORMAT_INDEX8 : (ink_format)between(s, 1, 5);
    int32_t width = between(s, 8, 33) | 1; /* llvmpipe recompiles for a side of 8, 16 or 32 */
    int32_t height = between(s, 8, 33) | 1;
    ink_surface *source = hard_surface(&s->random, format, width, height, maybe_palette(s, 60));
    scribble(s, source, width * height / 2);
    return source;
}

static ink_rect any_frame(scene *s)
{
    ink_rect frame = any_rect(s);
    frame.x /= 3;
    frame.y /= 3;
    frame.width /= 1 + (frame.width > 99 && chance(s, 90)); /* to what can be transformed */
    frame.height /= 1 + (frame.height > 99 && chance(s, 90));
    return frame;
}

/* The paint's colours come from `source`, because the memory of a target on the GPU is stale. */
static void draw_picture(scene *s, const ink_surface *picture, const ink_surface *source)
{
    ink_rect frame = any_frame(s);
    ink_rect at = any_rect(s);
    const ink_paint *paint = any_paint(s, 0, source);
    if (paint && paint->width > 50) {
        at.x = -between(s, 0, paint->width - 1);
    }
    ink_draw(s->canvas, picture, chance(s, 50) ? &frame : NULL, at.x, at.y, paint);
}

static void draw_one(scene *s, const ink_surface *source)
{
    draw_picture(s, source, source);
}

static void draw_batch(scene *s, const ink_surface *source)
{
    const ink_paint *paints[PAINTS];
    ink_sprite sprites[SPRITES];
    for (int n = 0; n < PAINTS; n++) {
        paints[n] = any_paint(s, n, source);
    }
    for (ink_sprite *sprite = sprites; sprite < sprites + SPRITES; sprite++) {
        sprite->x = position(s);
        sprite->y = position(s);
        sprite->frame = any_frame(s);
        sprite->paint = (uint32_t)between(s, 0, PAINTS - 1);
        sprite->bank = (int16_t)(chance(s, 30) ? between(s, -20, 20) : 0);
        sprite->flip = (uint16_t)between(s, 0, 7);
    }
    ink_draw_sprites(s->canvas, source, sprites, SPRITES, paints, PAINTS);
}

static void draw_shape(scene *s, const ink_surface *source)
{
    static void (*const shapes[])(ink_canvas *, int32_t, int32_t, int32_t, int32_t, ink_color,
                                  const ink_paint *) = {ink_draw_line, ink_draw_rect, ink_fill_rect,
                                                        ink_draw_ellipse, ink_fill_ellipse};
    ink_rect box = any_rect(s);
    ink_color color = color_in(s, source);
    const ink_paint *paint = any_shape_paint(s, 0, source);
    shapes[between(s, 0, 4)](s->canvas, box.x, box.y, box.width, box.height, color, paint);
    ink_draw_pixel(s->canvas, box.y, box.x, color, paint);
}

static void draw_other_shape(scene *s, const ink_surface *source)
{
    ink_vertex corners[5];
    ink_point points[INKI_COUNT(corners)];
    for (size_t n = 0; n < INKI_COUNT(corners); n++) {
        corners[n].x = fraction(s, -12, 60);
        corners[n].y = fraction(s, -12, 60);
        points[n] = (ink_point){(int32_t)corners[n / 2].x, (int32_t)corners[n / 2].y};
    }
    ink_rect box = any_rect(s);
    ink_color color = color_in(s, source);
    const ink_paint *paint = any_shape_paint(s, 0, source);
    bool fills = chance(s, 60);
    switch (between(s, 0, 4)) {
    case 0:
        (fills ? ink_fill_polygon : ink_draw_polygon)(s->canvas, corners, (size_t)between(s, 3, 5),
                                                      color, paint);
        break;
    case 1:
        (fills ? ink_fill_circle : ink_draw_circle)(s->canvas, box.x, box.y, box.width / 2, color,
                                                    paint);
        break;
    case 2:
        (fills ? ink_fill_rounded_rect : ink_draw_rounded_rect)(s->canvas, box.x, box.y, box.width,
                                                                box.height, 6, color, paint);
        break;
    case 3:
        ink_draw_points(s->canvas, points, INKI_COUNT(points), color, paint);
        break;
    default:
        ink_flood_fill(s->canvas, box.x, box.y, color, paint);
    }
}

/* Give `picture` or `map`. */
static void draw_mesh_of(scene *s, const ink_surface *picture, const ink_tilemap *map,
                         const ink_surface *source)
{
    static const uint16_t indices[] = {0, 1, 2, 1, 2, 3};
    float numbers[16];
    ink_mesh_vertex vertices[4];
    for (size_t n = 0; n < INKI_COUNT(numbers); n++) {
        numbers[n] = fraction(s, -8, n % 4 < 2 ? 60 : 30);
    }
    memcpy(vertices, numbers, sizeof vertices);
    const ink_paint *paint = any_shape_paint(s, 0, source);
    s->paints[0].wrap_x = s->paints[0].wrap_y = chance(s, 40);
    ink_draw_mesh(s->canvas,
                  INK_MESH(.source = picture, .map = map, .vertices = vertices, .vertex_count = 4,
                           .indices = indices, .index_count = INKI_COUNT(indices)),
                  paint);
}

static void draw_textured(scene *s, const ink_surface *source)
{
    ink_rect area = any_rect(s);
    draw_mesh_of(s, source, NULL, source);
    ink_draw_panel(s->canvas, source, NULL, (ink_rect){2, 3, 4, 2}, area, any_paint(s, 0, source));
}

static void draw_text(scene *s, const ink_surface *source)
{
    ink_font *font = NULL;
    if (chance(s, 40)) {
        assert_ok(
            ink_font_create(&font, INK_FONT(.sheet = source, .glyph_width = 4, .glyph_height = 4)));
    }
    ink_rect at = any_rect(s);
    ink_color color = maybe_color(s, 70);
    ink_draw_text(s->canvas, font, "#!\"A\n!k#", at.x, at.y, color, any_paint(s, 0, source));
    ink_font_destroy(font);
}

static ink_tilemap *any_map(scene *s, const ink_tileset *tileset)
{
    ink_map_cell cells[7 * 5];
    for (size_t n = 0; n < INKI_COUNT(cells); n++) {
        cells[n].tile = (uint16_t)between(s, 0, (int32_t)ink_tileset_count(tileset) + 1);
        cells[n].bank = (uint8_t)(chance(s, 40) ? between(s, 0, 255) : 0);
        cells[n].flip = (uint8_t)between(s, 0, 7);
    }
    ink_tilemap *map = NULL;
    int32_t wraps = between(s, 0, 3);
    assert_ok(ink_tilemap_create(&map, INK_TILEMAP(.tileset = tileset, .columns = 7, .rows = 5,
                                                   .cells = cells, .wrap_x = wraps & 1,
                                                   .wrap_y = wraps & 2)));
    for (int32_t flagged = chance(s, 60) ? 20 : 0; flagged > 0; flagged--) {
        int32_t at = between(s, 0, INKI_COUNT(cells) - 1);
        assert_ok(ink_tilemap_set_flags(map, at % 7, at / 7, (uint8_t)random_next(&s->random)));
    }
    return map;
}

static void draw_map(scene *s, const ink_surface *source)
{
    ink_tileset *tileset = NULL;
    int32_t width = between(s, 5, 7);
    int32_t height = between(s, 5, 7);
    assert_ok(ink_tileset_create(
        &tileset, INK_TILESET(.sheet = source, .tile_width = width, .tile_height = height)));
    for (size_t tile = 0; tile < ink_tileset_count(tileset); tile++) {
        assert_ok(ink_tileset_set_flags(tileset, tile, (uint8_t)random_next(&s->random)));
    }
    ink_tilemap *map = any_map(s, tileset);
    ink_point scroll[LINES];
    for (int line = 0; line < LINES; line++) {
        ink_rect shift = any_rect(s);
        scroll[line] = line > 0 && chance(s, 60) ? scroll[line - 1] : (ink_point){shift.x, shift.y};
    }
    if (chance(s, 30)) {
        ink_tilemap_set_line_scroll(map, scroll, (size_t)between(s, 1, LINES));
    }
    ink_rect at = any_rect(s);
    ink_draw_tilemap(s->canvas, map, at.x, at.y, any_paint(s, 0, source));
    ink_draw_tile(s->canvas, tileset, 0, at.y, at.x, any_paint(s, 0, source));
    assert_ok(ink_tilemap_set(map, 2, 2, (ink_map_cell){0, 1, INK_ROTATE_90}));
    if (chance(s, 40)) {
        draw_mesh_of(s, NULL, map, source);
    }
    ink_tilemap_destroy(map);
    ink_tileset_destroy(tileset);
}

/* Between draws, whatever they have read may change or go. */
static void meddle(scene *s, int which)
{
    ink_rect clip = any_rect(s);
    switch (between(s, 0, 8)) {
    case 7:
        scribble(s, s->stencil, 200);
        break;
    case 8:
        ink_canvas_set_camera(s->canvas, clip.x / 4, clip.y / 4);
        break;
    case 0:
        scribble(s, s->sources[which], 20);
        break;
    case 1:
        ink_surface_destroy(s->sources[which]);
        s->sources[which] = any_source(s);
        break;
    case 2:
        edit_palette(s, maybe_palette(s, 100), chance(s, 30));
        break;
    case 3:
        random_fill(&s->random, s->blend_table + between(s, 0, 15) * 256, 256);
        break;
    case 4:
        ink_canvas_set_clip(s->canvas, &clip);
        ink_clear(s->canvas, maybe_color(s, 80));
        ink_canvas_set_clip(s->canvas, NULL);
        break;
    case 5:
        draw_picture(s, ink_canvas_target(s->canvas), s->sources[which]);
        break;
    default:
        clip =
            (ink_rect){clip.x / 4, clip.y / 4, INKI_MAX(clip.width, 9), INKI_MAX(clip.height, 9)};
        ink_canvas_set_clip(s->canvas, chance(s, 60) ? &clip : NULL);
    }
}

static void present(scene *s, ink_surface *window)
{
    const ink_palette *lines[LINES];
    for (int line = 0; line < LINES; line++) {
        lines[line] = line > 0 && chance(s, 60) ? lines[line - 1] : maybe_palette(s, 80);
    }
    ink_view view = {.size = sizeof view, .line_palettes = lines};
    view.palette = maybe_palette(s, 40);
    view.line_palette_count = chance(s, 30) ? (size_t)between(s, 1, LINES) : 0;
    view.clash = chance(s, 70);
    view.tick = random_next(&s->random);
    view.scale = between(s, 0, 3);
    view.scale_x = chance(s, 20) ? between(s, 1, 5) : 0;
    view.scale_y = chance(s, 20) ? between(s, 1, 5) : 0;
    view.width = chance(s, 35) ? between(s, 1, chance(s, 90) ? 160 : INT32_MAX) : 0;
    view.height = chance(s, 35) ? between(s, 1, chance(s, 90) ? 160 : INT32_MAX) : 0;
    view.scanlines = chance(s, 35) ? between(s, 1, 255) : 0;
    view.x = position(s) / 2;
    view.y = position(s) / 2;
    view.border = maybe_color(s, 50);
    view.fade = maybe_color(s, 50);
    view.fade_amount = chance(s, 40) ? between(s, 0, 255) : 0;
    (void)ink_present(s->canvas, window, &view);
}

uint64_t play_random_scene(ink_canvas *canvas, ink_surface *window, uint64_t seed)
{
    static void (*const verbs[])(scene *, const ink_surface *) = {
        draw_one, draw_batch, draw_shape, draw_text, draw_map, draw_other_shape, draw_textured};
    static scene whole;
    scene *s = &whole;
    ink_surface *target = ink_canvas_target(canvas);
    s->random = seed;
    s->canvas = canvas;
    s->is_indexed = ink_surface_format(target) == INK_FORMAT_INDEX8;
    random_fill(&s->random, s->blend_table, sizeof s->blend_table);
    for (int n = 0; n < PALETTES; n++) {
        s->palettes[n] = any_palette(s);
    }
    for (int n = 0; n < SOURCES; n++) {
        s->sources[n] = any_source(s);
    }
    ink_point stencil_size = {0, between(s, 30, 60) | 1};
    stencil_size.x = between(s, 34, 60) | 1;
    s->stencil = hard_surface(&s->random, INK_FORMAT_INDEX8, stencil_size.x, stencil_size.y, NULL);
    choose_effects(s);
    ink_canvas_set_camera(canvas, 0, 0);
    ink_surface_set_palette(target, maybe_palette(s, 85));
    ink_canvas_set_clip(canvas, NULL);
    uint64_t statuses = 0;
    for (int32_t draws = between(s, 1, 14); draws > 0; draws--) {
        int which = between(s, 0, SOURCES - 1);
        if (chance(s, 40)) {
            meddle(s, which);
        }
        verbs[between(s, 0, INKI_COUNT(verbs) - 1)](s, s->sources[which]);
        statuses = statuses * 11 + ink_canvas_take_error(canvas, NULL);
    }
    present(s, window);
    ink_surface_destroy(s->stencil);
    for (int n = 0; n < SOURCES; n++) {
        ink_surface_destroy(s->sources[n]);
    }
    for (int n = 0; n < PALETTES; n++) {
        ink_palette_destroy(s->palettes[n]);
    }
    return statuses * 11 + ink_canvas_take_error(canvas, NULL);
}
