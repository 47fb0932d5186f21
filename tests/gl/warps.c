/* Transforms at sizes that the random scenes do not reach. */
#include "suite.h"

enum { SIDE = 90 };

typedef struct fixture {
    ink_palette *palette;
    ink_surface *sheet;
    ink_tileset *tiles;
    twins pair;
} fixture;

static fixture set_up(int32_t width, int32_t height, int32_t sheet_side)
{
    uint64_t random = 8;
    fixture made = {.palette = random_palette(&random, 20)};
    made.sheet = hard_surface(&random, INK_FORMAT_INDEX8, sheet_side, sheet_side, made.palette);
    assert_ok(ink_tileset_create(&made.tiles, INK_TILESET(.sheet = made.sheet, .tile_width = 5)));
    made.pair =
        twins_create(INK_CANVAS(.width = width, .height = height, .format = INK_FORMAT_RGBA32),
                     INK_GL(.cache_megabytes = 1));
    return made;
}

static void tear_down(fixture *made)
{
    assert_twins_agree(&made->pair);
    twins_destroy(&made->pair);
    ink_tileset_destroy(made->tiles);
    ink_surface_destroy(made->sheet);
    ink_palette_destroy(made->palette);
}

static ink_tilemap *map_of(const fixture *made, int32_t columns, int32_t rows)
{
    ink_tilemap *map = NULL;
    assert_ok(ink_tilemap_create(
        &map, INK_TILEMAP(.tileset = made->tiles, .columns = columns, .rows = rows)));
    for (int32_t n = 0; n < columns * rows; n++) {
        assert_ok(ink_tilemap_set(map, n % columns, n / columns,
                                  (ink_map_cell){(uint16_t)(n % 23), 0, (uint8_t)(n % 7)}));
        assert_ok(ink_tilemap_set_flags(map, n % columns, n / columns, n % 11 == 0));
    }
    return map;
}

static void ten_thousand_transforms_take_one_call(void **state)
{
    (void)state;
    enum { CROWD = 10000 };
    static ink_sprite sprites[CROWD];
    static ink_paint paints[CROWD];
    static const ink_paint *pointers[CROWD];
    static ink_swap swaps[CROWD];
    fixture made = set_up(SIDE, SIDE, 25);
    for (int32_t n = 0; n < CROWD; n++) {
        swaps[n] = (ink_swap){INK_INDEX(n % 16), INK_RGB(n * 1613)};
        sprites[n] =
            (ink_sprite){n * 7 % SIDE, n / 113, {n % 9, n % 11, 3, 2}, .paint = (uint32_t)n};
        paints[n] =
            INK_PAINT_VALUE(.swaps = &swaps[n], .swap_count = 1, .angle = n % 9 ? (float)n : 0,
                            .zoom = INK_ZOOM(1 + n % 3 / 2.0),
                            .pattern = n % 5 ? NULL : ink_pattern_level(30),
                            .outline = n % 50 ? INK_UNSET : INK_RGB(n));
        pointers[n] = &paints[n];
    }
    for (int n = 0; n < 2; n++) {
        ink_draw_sprites(made.pair.both[n], made.sheet, sprites, CROWD, pointers, CROWD);
    }
    assert_ok(ink_gl_flush(made.pair.gl));
    assert_int_equal(spy.draw_calls, 1);
    tear_down(&made);
}

static void turned_tiles_take_one_call(void **state)
{
    (void)state;
    fixture made = set_up(SIDE, SIDE, 25);
    for (int32_t n = 0; n < 2 * 25; n++) {
        ink_draw_tile(made.pair.both[n % 2], made.tiles, (size_t)n / 2, n / 2 * 3, 9,
                      INK_PAINT(.angle = 40));
    }
    assert_ok(ink_gl_flush(made.pair.gl));
    assert_int_equal(spy.draw_calls, 1);
    tear_down(&made);
}

/* Draws a map, or else the sheet, with a light for each line. */
static void draw_floors(const fixture *made, const ink_tilemap *map)
{
    ink_line lines[SIDE];
    ink_color lights[SIDE];
    assert_ok(ink_floor_lines(INK_FLOOR(.width = SIDE, .horizon = 9, .altitude = 20, .angle = 33),
                              lines, SIDE));
    for (uint32_t y = 0; y < SIDE; y++) {
        lights[y] = INK_RGB(0xFFFFFF - y);
    }
    const ink_paint *paint =
        INK_PAINT(.wrap_x = true, .wrap_y = true,
                  .effects = INK_EFFECTS(.line_transforms = lines, .line_lights = lights,
                                         .line_count = SIDE));
    for (int n = 0; n < 2; n++) {
        if (map) {
            ink_draw_tilemap(made->pair.both[n], map, 0, 0, paint);
        } else {
            ink_draw(made->pair.both[n], made->sheet, NULL, 0, 0, paint);
        }
    }
    assert_twins_agree(&made->pair);
}

static void a_floor_is_one_call_and_follows_its_cells(void **state)
{
    (void)state;
    fixture made = set_up(SIDE, SIDE, 25);
    ink_tilemap *map = map_of(&made, 201, 203);
    draw_floors(&made, map);
    spy.draw_calls = spy.uploaded_texels = 0;
    assert_ok(ink_tilemap_set(map, 2, 199, (ink_map_cell){24, 1, 0}));
    draw_floors(&made, map);
    assert_int_equal(spy.draw_calls, 1);
    assert_in_range(spy.uploaded_texels, 201, 201 + 8 * SIDE);
    ink_tilemap_destroy(map);
    tear_down(&made);
}

static void a_floor_follows_the_pixels_of_a_large_picture(void **state)
{
    (void)state;
    fixture made = set_up(SIDE, SIDE, 601);
    draw_floors(&made, NULL);
    ink_surface_row(made.sheet, 580)[12] ^= 1;
    draw_floors(&made, NULL);
    tear_down(&made);
}

static void long_steps_are_exact_across_a_wide_target(void **state)
{
    (void)state;
    fixture made = set_up(8000, 3, 25);
    const ink_line lines[] = {
        {-1e6 - 0.3, 1e6, 4095.77, -4095.13}, {0.1, 0.2, 1.0 / 3, -1.0 / 7}, {9, 9, -1e-4, 1e-3}};
    for (int n = 0; n < 2; n++) {
        ink_draw(made.pair.both[n], made.sheet, NULL, 0, 0,
                 INK_PAINT(.wrap_x = true, .wrap_y = true,
                           .effects = INK_EFFECTS(.line_transforms = lines, .line_count = 3)));
    }
    tear_down(&made);
}

/* Its tiles, cells, flags and stencil are together more than the cache holds. */
static void a_tall_map_is_folded_and_keeps_all_its_textures(void **state)
{
    (void)state;
    spy.max_side = 2048;
    fixture made = set_up(SIDE, SIDE, 25);
    ink_tilemap *tall = map_of(&made, 61, 4500);
    ink_tilemap *wide = map_of(&made, 2049, 1);
    const ink_paint *paint =
        INK_PAINT(.angle = 3, .zoom = INK_PAIR(1, 0.004), .pivot = INK_PAIR(0, 0),
                  .stencil = made.sheet, .stencil_inverted = true,
                  .effects = INK_EFFECTS(.without_flags = 1));
    ink_draw_tilemap(made.pair.cpu, tall, 0, 0, paint);
    ink_draw_tilemap(made.pair.gl, tall, 0, 0, paint);
    assert_twins_agree(&made.pair);
    ink_draw_tilemap(made.pair.gl, wide, 0, 0, INK_PAINT(.angle = 0.1F, .pivot = INK_PAIR(0, 0)));
    assert_int_equal(ink_canvas_take_error(made.pair.gl, NULL), INK_ERROR_LIMIT);
    ink_tilemap_destroy(wide);
    ink_tilemap_destroy(tall);
    tear_down(&made);
}

int run_warp_tests(void)
{
    const struct CMUnitTest tests[] = {gl_test(ten_thousand_transforms_take_one_call),
                                       gl_test(turned_tiles_take_one_call),
                                       gl_test(a_floor_is_one_call_and_follows_its_cells),
                                       gl_test(a_floor_follows_the_pixels_of_a_large_picture),
                                       gl_test(long_steps_are_exact_across_a_wide_target),
                                       gl_test(a_tall_map_is_folded_and_keeps_all_its_textures)};
    return cmocka_run_group_tests_name("warps", tests, NULL, NULL);
}
