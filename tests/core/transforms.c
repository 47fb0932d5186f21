/* Transforms, layer effects and collision, against pictures written as text and against floating
 * point. */
#include "pictures.h"

#include <math.h>

static void right_angles_equal_the_flips(void **state)
{
    (void)state;
    static const uint32_t flips[] = {0, INK_ROTATE_90, INK_ROTATE_180, INK_ROTATE_270};
    ink_surface *source = picture("abcd efgh ijkl mnop");
    ink_canvas *canvas = blank(6, 6);
    for (int32_t quarters = -5; quarters < 9; quarters++) {
        for (uint16_t own = 0; own < 8; own++) {
            char expected[64];
            ink_sprite sprite = {1, -1, {0, 0, 4, 4}, .flip = own};
            ink_draw_sprites(canvas, source, &sprite, 1,
                             (const ink_paint *[]){INK_PAINT(.flip = flips[quarters & 3])}, 1);
            memcpy(expected, text_of(ink_canvas_target(canvas), 0), sizeof expected);
            ink_clear(canvas, INK_INDEX('.'));
            ink_draw_sprites(canvas, source, &sprite, 1,
                             (const ink_paint *[]){INK_PAINT(.angle = 90.0F * (float)quarters)}, 1);
            assert_shows(canvas, expected);
        }
    }
    ink_canvas_destroy(canvas);
    ink_surface_destroy(source);
}

static void zooms_pivots_offsets_and_wrapping(void **state)
{
    (void)state;
    ink_surface *source = picture("ab cd");
    ink_canvas *canvas = blank(5, 4);
    ink_draw(canvas, source, NULL, 1, 1, INK_PAINT(.zoom = INK_ZOOM(2)));
    assert_shows(canvas, "aabb. aabb. ccdd. ccdd.");
    ink_draw(canvas, source, NULL, 3, 1,
             INK_PAINT(.zoom = INK_PAIR(-1.5, 1), .pivot = INK_PAIR(0, 0)));
    assert_shows(canvas, "..... bba.. ddc.. .....");
    ink_draw(canvas, source, NULL, 1, 1, INK_PAINT(.zoom = INK_ZOOM(0)));
    ink_draw(canvas, source, NULL, 1, 1,
             INK_PAINT(.zoom = INK_ZOOM(1e-9), .wrap_x = 1, .wrap_y = 1));
    assert_shows(canvas, "..... ..... ..... .....");
    ink_draw(canvas, source, NULL, 1, 1, INK_PAINT(.offset_x = 0.6F, .offset_y = -0.4F));
    assert_shows(canvas, "..... ..ab. ..cd. .....");
    ink_draw(canvas, source, NULL, 0, 0, INK_PAINT(.matrix = &(ink_matrix){1, 2, 0, 0, 1, 1}));
    assert_shows(canvas, "..... .ab.. ...cd .....");
    ink_draw(canvas, source, NULL, INT32_MAX, 1, INK_PAINT(.wrap_x = 1));
    assert_shows(canvas, "..... babab dcdcd .....");
    ink_draw(canvas, source, NULL, 1, 0, INK_PAINT(.wrap_y = 1, .flip = INK_FLIP_DIAGONAL));
    assert_shows(canvas, ".ac.. .bd.. .ac.. .bd..");
    ink_canvas_set_camera(canvas, 100, -50);
    ink_draw(canvas, source, NULL, 101, -49, INK_PAINT(.angle = 180));
    ink_draw(canvas, source, NULL, 103, -48, NULL);
    ink_draw_pixel(canvas, 100, -50, HASH, NULL);
    ink_draw_line(canvas, 100, -47, 101, -47, HASH, NULL);
    assert_shows(canvas, "#.... .dc.. .baab ##.cd");
    ink_canvas_destroy(canvas);
    ink_surface_destroy(source);
}

/* Each texel holds its own place, so the picture tells what the inverse map gave. */
static void the_inverse_map_is_good_across_a_wide_target(void **state)
{
    (void)state;
    enum { WIDTH = 4096, SIDE = 16 };
    uint8_t texels[SIDE * SIDE];
    for (size_t at = 0; at < sizeof texels; at++) {
        texels[at] = (uint8_t)at;
    }
    ink_surface *source;
    assert_ok(
        ink_surface_create(&source, INK_SURFACE(.width = SIDE, .height = SIDE, .pixels = texels)));
    ink_canvas *canvas = blank(WIDTH, 2);
    for (uint64_t seed = 0, *random = &seed, round = 0; round < 40; round++) {
        float angle = (float)random_between(random, -72000, 72000) / 100;
        float zoom = (float)random_between(random, 5, 900) / 100;
        int32_t x = random_between(random, -1000000, 1000000);
        int32_t y = random_between(random, -3000, 3000);
        ink_draw(canvas, source, NULL, x, y,
                 INK_PAINT(.angle = angle, .zoom = INK_ZOOM(zoom), .wrap_x = 1, .wrap_y = 1));
        double radians = angle * acos(-1) / 180;
        for (int32_t at = 0; at < WIDTH; at++) {
            double across = at + 0.5 - x - SIDE / 2.0;
            double down = 1.5 - y - SIDE / 2.0;
            double u = SIDE / 2.0 + (across * cos(radians) + down * sin(radians)) / zoom;
            double v = SIDE / 2.0 + (down * cos(radians) - across * sin(radians)) / zoom;
            if (fabs(u - rint(u)) > 1.0 / 256 && fabs(v - rint(v)) > 1.0 / 256) {
                assert_int_equal(ink_surface_row(ink_canvas_target(canvas), 1)[at],
                                 ((int64_t)floor(v) & 15) * SIDE + ((int64_t)floor(u) & 15));
            }
        }
    }
    ink_canvas_destroy(canvas);
    ink_surface_destroy(source);
}

static void a_turned_picture_moves_rigidly_and_has_no_seams(void **state)
{
    (void)state;
    ink_surface *source = picture("abcdef ghijkl mnopqr stuvwx");
    ink_canvas *canvas = blank(14, 14);
    for (int32_t angle = 0; angle < 360; angle += 15) {
        char expected[256];
        ink_paint paint = INK_PAINT_VALUE(.angle = (float)angle, .zoom = INK_ZOOM(1.5));
        ink_draw(canvas, source, NULL, 4, 5, &paint);
        memcpy(expected, text_of(ink_canvas_target(canvas), 0), sizeof expected);
        ink_clear(canvas, INK_INDEX('.'));
        for (int32_t left = 0; left < 6; left += 2) {
            paint.pivot = INK_PAIR(3 - left, 2);
            ink_draw(canvas, source, &(ink_rect){left, 0, 2, 4}, 4 + left, 5, &paint);
        }
        assert_shows(canvas, expected);

        ink_canvas *large = blank(700, 700);
        ink_surface *part;
        ink_draw(large, source, NULL, 604, 305,
                 INK_PAINT(.angle = (float)angle, .zoom = INK_ZOOM(1.5)));
        assert_ok(ink_surface_create(
            &part, INK_SURFACE(.parent = ink_canvas_target(large), .area = {600, 300, 14, 14})));
        assert_string_equal(text_of(part, 0), expected);
        ink_surface_destroy(part);
        ink_canvas_destroy(large);
    }
    ink_canvas_destroy(canvas);
    ink_surface_destroy(source);
}

/* Two tiles of 2x2, as: first, second mirrored; empty, first with bank 1. */
static ink_tilemap *small_map(ink_tileset **tileset)
{
    static const ink_map_cell cells[] = {
        {0, 0, 0}, {1, 0, INK_FLIP_X}, {INK_NO_TILE, 0, 0}, {0, 1, 0}};
    ink_surface *sheet = picture("abAB cdCD");
    ink_tilemap *map;
    assert_ok(ink_tileset_create(tileset, INK_TILESET(.sheet = sheet, .tile_width = 2)));
    assert_ok(ink_tilemap_create(
        &map, INK_TILEMAP(.tileset = *tileset, .columns = 2, .rows = 2, .cells = cells)));
    ink_surface_destroy(sheet);
    return map;
}

#define WITH(...) INK_PAINT(.effects = INK_EFFECTS(__VA_ARGS__))

static void layers_turn_scroll_and_choose_their_tiles(void **state)
{
    (void)state;
    ink_tileset *tileset;
    ink_tilemap *map = small_map(&tileset);
    ink_canvas *canvas = blank(4, 4);
    ink_draw_tilemap(canvas, map, 0, 0, INK_PAINT(.angle = 90));
    assert_shows(canvas, "..ca ..db dbDB ecCA");
    ink_draw_tilemap(canvas, map, 0, 0, INK_PAINT(.mosaic = 3));
    assert_shows(canvas, "aaaA aaaA aaaA ...e");
    ink_draw_tilemap(canvas, map, 0, 0,
                     WITH(.column_scroll = (const int32_t[]){-1, 1}, .column_count = 2));
    assert_shows(canvas, "..DC abbc cdde ....");
    ink_draw_tilemap(canvas, map, 0, 0,
                     WITH(.line_scroll = (const ink_point[]){{1, 0}, {0, 2}}, .line_count = 2));
    assert_shows(canvas, "bBA. ..de ..bc ..de");
    const ink_line lines[] = {{0, 0.5, 0.5, 0}, {0, 0, 0, 0}, {3.5, 0, 0, 1}};
    ink_draw_tilemap(canvas, map, 0, 0, WITH(.line_transforms = lines, .line_count = 3));
    assert_shows(canvas, "aabb .... ACce ....");
    const ink_paint *paints[] = {NULL, INK_PAINT(.bank = 2), INK_PAINT(.flash = HASH)};
    ink_draw_tilemap(canvas, map, 0, 0,
                     INK_PAINT(.key = INK_INDEX('b'),
                               .effects = INK_EFFECTS(.line_paints = paints, .line_count = 3)));
    assert_shows(canvas, "a.BA efFE ..#. ..de");
    ink_draw_tilemap(canvas, map, 0, 0,
                     WITH(.tiles = (const uint16_t[]){1, INK_NO_TILE}, .tile_count = 2));
    assert_shows(canvas, "AB.. CD.. ..BC ..DE");

    assert_ok(ink_tileset_set_flags(tileset, 0, 1));
    assert_ok(ink_tilemap_set_flags(map, 1, 1, 2));
    assert_int_equal(ink_tilemap_flags(map, 1, 1), 3);
    assert_int_equal(ink_tilemap_set_flags(map, 2, 0, 1), INK_ERROR_ARGUMENT);
    ink_draw_tilemap(canvas, map, 0, 0, WITH(.with_flags = 3));
    assert_shows(canvas, ".... .... ..bc ..de");
    ink_draw_tilemap(canvas, map, 0, 0, WITH(.without_flags = 2));
    assert_shows(canvas, "abBA cdDC .... ....");
    ink_canvas_destroy(canvas);
    ink_tilemap_destroy(map);
    ink_tileset_destroy(tileset);
}

/* Wide columns are drawn as clipped maps and narrow ones as warps, to the same rule. */
static void wide_and_narrow_columns_agree(void **state)
{
    (void)state;
    ink_tileset *tileset;
    ink_tilemap *map = small_map(&tileset);
    ink_canvas *canvas = blank(20, 6);
    char expected[128];
    for (uint16_t width = 7; width < 9; width++) {
        ink_draw_tilemap(
            canvas, map, -3, 1,
            INK_PAINT(.wrap_x = 1,
                      .effects = INK_EFFECTS(.column_scroll = (const int32_t[]){1, 5},
                                             .column_count = 2, .column_width = width)));
        if (width == 7) {
            memcpy(expected, text_of(ink_canvas_target(canvas), 0), sizeof expected);
        }
        assert_shows(canvas, expected);
    }
    assert_memory_equal(expected, "AabBAabB", 8);
    ink_canvas_destroy(canvas);
    ink_tilemap_destroy(map);
    ink_tileset_destroy(tileset);
}

static void a_floor_and_what_stands_on_it_agree(void **state)
{
    (void)state;
    ink_line lines[100];
    ink_floor camera = *INK_FLOOR(.width = 200, .horizon = 20, .x = 500, .y = 300, .altitude = 16,
                                  .angle = 90, .distance = 400);
    assert_ok(ink_floor_lines(&camera, lines, 100));
    assert_true(lines[19].du == 0 && lines[19].dv == 0 && lines[23].dv == 0 && lines[24].dv > 0);
    /* It looks east, with a focal length of 100. */
    ink_projection ahead = ink_floor_project(&camera, 550, 310);
    assert_true(fabsf(ahead.x - 120) + fabsf(ahead.y - 52) + fabsf(ahead.zoom - 2) < 1e-4F);
    assert_true(ink_floor_project(&camera, 499, 300).zoom == 0 &&
                ink_floor_project(&camera, 901, 300).zoom == 0);
    camera.angle = 217;
    camera.field_of_view = 60;
    assert_ok(ink_floor_lines(&camera, lines, 100));
    ink_projection seen = ink_floor_project(&camera, (float)(lines[70].u + 33 * lines[70].du),
                                            (float)(lines[70].v + 33 * lines[70].dv));
    assert_true(fabsf(seen.x - 33) + fabsf(seen.y - 70.5F) < 1e-2F);
    camera.altitude = NAN;
    assert_int_equal(ink_floor_lines(&camera, lines, 100), INK_ERROR_ARGUMENT);
}

static ink_paint random_placing(uint64_t *random)
{
    ink_paint paint = INK_PAINT_VALUE(.key = INK_INDEX('a'), .flip = random_next(random) % 8);
    paint.angle = random_chance(random, 50) ? (float)random_between(random, 0, 359) : 0;
    paint.width = random_chance(random, 30) ? random_between(random, 1, 9) : 0;
    paint.offset_y = random_chance(random, 20) ? 0.3F : 0;
    return paint;
}

static void bodies_collide_where_both_would_draw(void **state)
{
    (void)state;
    enum { SIDE = 32, FAR = 3000000 };
    ink_tileset *tileset;
    ink_tilemap *map = small_map(&tileset);
    ink_surface *source = picture("aa#aa a#a#a #aaa#");
    ink_canvas *canvases[2] = {blank(SIDE, SIDE), blank(SIDE, SIDE)};
    int32_t hits = 0;
    for (uint64_t seed = 1, *random = &seed, round = 0; round < 2000; round++) {
        ink_paint paints[2];
        ink_body bodies[2];
        for (int n = 0; n < 2; n++) {
            paints[n] = random_placing(random);
            bodies[n] = *INK_BODY(.paint = &paints[n], .x = random_between(random, 9, 14));
            bodies[n].y = random_between(random, 9, 14);
            ink_clear(canvases[n], INK_INDEX(0));
            if (n && round % 2) {
                ink_draw_tilemap(canvases[n], bodies[n].map = map, bodies[n].x, bodies[n].y,
                                 &paints[n]);
            } else {
                ink_draw(canvases[n], bodies[n].source = source, NULL, bodies[n].x, bodies[n].y,
                         &paints[n]);
            }
            bodies[n].x += FAR;
        }
        int32_t at = 0;
        while (at < SIDE * SIDE && !(ink_surface_row(ink_canvas_target(canvases[0]), 0)[at] &&
                                     ink_surface_row(ink_canvas_target(canvases[1]), 0)[at])) {
            at++;
        }
        ink_point contact = {FAR, SIDE};
        assert_int_equal(ink_collide(&bodies[0], &bodies[1], &contact), at < SIDE * SIDE);
        assert_int_equal(contact.y * SIDE + contact.x - FAR, at);
        hits += at < SIDE * SIDE;
    }
    assert_in_range(hits, 200, 1800);

    assert_ok(ink_tileset_set_flags(tileset, 1, 1));
    const ink_body *solid = INK_BODY(.map = map, .paint = WITH(.with_flags = 1));
    assert_true(ink_collide(INK_BODY(.source = source, .x = 3), solid, NULL));
    assert_false(ink_collide(INK_BODY(.source = source, .x = -3), solid, NULL));
    ink_error error = {0};
    const ink_body *endless =
        INK_BODY(.map = map, .paint = INK_PAINT(.wrap_x = 1), .error = &error);
    assert_false(ink_collide(endless, endless, NULL));
    assert_int_equal(error.status, INK_ERROR_LIMIT);
    assert_false(ink_collide(solid, INK_BODY(.error = &error), NULL));
    assert_mentions(error.message, "either a source");
    ink_canvas_destroy(canvases[0]);
    ink_canvas_destroy(canvases[1]);
    ink_surface_destroy(source);
    ink_tilemap_destroy(map);
    ink_tileset_destroy(tileset);
}

static void bad_numbers_are_refused_by_name(void **state)
{
    (void)state;
    ink_surface *source = picture("ab cd");
    ink_canvas *canvas = blank(2, 2);
    ink_surface *part;
    assert_ok(ink_surface_create(
        &part, INK_SURFACE(.parent = ink_canvas_target(canvas), .area = {1, 0, 1, 1})));
    const struct {
        const ink_paint *paint;
        const char *words;
    } cases[] = {
        {INK_PAINT(.angle = NAN), "finite"},
        {INK_PAINT(.zoom = INK_ZOOM(INFINITY)), "finite"},
        {INK_PAINT(.zoom = {2, 2, 0}), "INK_ZOOM"},
        {INK_PAINT(.matrix = &(ink_matrix){1, 0, NAN, 0, 1, 0}), "paint.matrix"},
        {INK_PAINT(.mosaic = -1), "paint.mosaic"},
        {INK_PAINT(.key_count = 1), "paint.keys"},
        {INK_PAINT(.outline = 5), "paint.outline"},
        {INK_PAINT(.stencil = part), "shares memory"},
        {WITH(.line_transforms = &(ink_line){0, 0, NAN, 0}, .line_count = 1), "line_transforms[0]"},
        {WITH(.line_lights = &(ink_color){7}, .line_count = 1), "light"},
        {WITH(.line_paints = (const ink_paint *[]){INK_PAINT(.opacity = 9)}, .line_count = 1),
         "opacity"},
        {WITH(.column_scroll = &(int32_t){INT32_MIN}, .column_count = 1), "column_scroll"},
    };
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        ink_draw(canvas, source, NULL, 0, 0, cases[n].paint);
        assert_refuses(canvas, cases[n].words);
        assert_shows(canvas, ".. ..");
    }
    ink_surface_destroy(part);
    ink_canvas_destroy(canvas);
    ink_surface_destroy(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_angles_equal_the_flips),
        cmocka_unit_test(zooms_pivots_offsets_and_wrapping),
        cmocka_unit_test(the_inverse_map_is_good_across_a_wide_target),
        cmocka_unit_test(a_turned_picture_moves_rigidly_and_has_no_seams),
        cmocka_unit_test(layers_turn_scroll_and_choose_their_tiles),
        cmocka_unit_test(wide_and_narrow_columns_agree),
        cmocka_unit_test(a_floor_and_what_stands_on_it_agree),
        cmocka_unit_test(bodies_collide_where_both_would_draw),
        cmocka_unit_test(bad_numbers_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
