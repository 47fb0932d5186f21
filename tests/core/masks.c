/* Patterns, stencils, key sets, outlines and ticks; and presenting at any size. */
#include "pictures.h"

static void patterns_are_anchored_to_the_target(void **state)
{
    (void)state;
    static const uint8_t pattern[8] = {0xC1, 0x30};
    ink_surface *source = picture("abcdefghi ABCDEFGHI");
    ink_canvas *canvas = blank(10, 2);
    ink_draw(canvas, source, NULL, 1, 0, INK_PAINT(.pattern = pattern));
    assert_shows(canvas, ".a.....ghi ..BC......");
    ink_draw(canvas, source, NULL, 1, 0,
             INK_PAINT(.key = INK_INDEX('d'), .pattern = pattern, .pattern_color = HASH));
    assert_shows(canvas, ".a##.##ghi .#BC######");
    ink_fill_rect(canvas, 0, 0, 9, 2, INK_INDEX('o'),
                  INK_PAINT(.pattern = pattern, .pattern_color = HASH));
    assert_shows(canvas, "oo#####oo. ##oo#####.");
    ink_canvas_destroy(canvas);
    ink_surface_destroy(source);
}

static void each_level_of_a_fade_adds_one_pixel(void **state)
{
    (void)state;
    uint64_t before = 0;
    for (int32_t level = -1; level <= 65; level++) {
        uint64_t bits;
        memcpy(&bits, ink_pattern_level(level), sizeof bits);
        uint64_t added = bits ^ before;
        assert_true((added & before) == 0 && (added & (added - 1)) == 0);
        assert_int_equal(added != 0, level > 0 && level <= 64);
        before = bits;
    }
    assert_int_equal(ink_opacity(-3), INK_OPACITY(0));
    assert_int_equal(ink_opacity(77), INK_OPACITY(77));
    assert_int_equal(ink_opacity(300), INK_OPACITY(255));
}

static void stencils_and_key_sets_choose_pixels(void **state)
{
    (void)state;
    ink_surface *source = picture("abcde");
    ink_surface *stencil;
    assert_ok(
        ink_surface_create(&stencil, INK_SURFACE(.width = 4, .height = 1, .copy = "\1\0\2\7")));
    ink_canvas *canvas = blank(5, 1);
    ink_draw(canvas, source, NULL, 0, 0, INK_PAINT(.stencil = stencil));
    assert_shows(canvas, "a.cd.");
    ink_draw(canvas, source, NULL, 0, 0, INK_PAINT(.stencil = stencil, .stencil_inverted = 1));
    assert_shows(canvas, ".b..e");
    ink_draw(canvas, source, NULL, 0, 0,
             INK_PAINT(.stencil = stencil, .stencil_indices = (const uint8_t[]){7, 1},
                       .stencil_index_count = 2));
    assert_shows(canvas, "a..d.");
    ink_draw_line(canvas, 1, 0, 2, 0, HASH, NULL);
    ink_draw(canvas, source, NULL, 0, 0,
             INK_PAINT(.stencil = ink_canvas_target(canvas),
                       .stencil_indices = (const uint8_t *)"#", .stencil_index_count = 1,
                       .stencil_inverted = 1));
    assert_shows(canvas, "a##de");
    ink_draw(
        canvas, source, NULL, 0, 0,
        INK_PAINT(.key = INK_INDEX('a'), .keys = (const uint8_t *)"ce", .key_count = 2, .bank = 1));
    assert_shows(canvas, ".c.e.");
    ink_canvas_destroy(canvas);
    ink_surface_destroy(stencil);
    ink_surface_destroy(source);
}

static void an_outline_hugs_what_shows_and_is_paper_under_clash(void **state)
{
    (void)state;
    ink_surface *source = picture("ab c_");
    ink_cells *cells;
    ink_canvas *canvas;
    assert_ok(ink_cells_create(&cells, INK_CELLS(.width = 5, .height = 4)));
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.width = 5, .height = 4, .cells = cells)));
    ink_paint paint = INK_PAINT_VALUE(.key = INK_INDEX('_'), .bank = 1, .outline = HASH);
    ink_fill_rect(canvas, 0, 0, 5, 4, INK_INDEX('.'), NULL);
    ink_draw(canvas, source, NULL, 1, 1, &paint);
    assert_string_equal(text_of(ink_cells_mask(cells), '0'), "10011 01101 01011 10111");
    assert_shows(canvas, ".##.. #bc#. #d#.. .#...");
    paint.zoom = INK_ZOOM(2);
    ink_draw(canvas, source, NULL, 1, 0, &paint);
    assert_shows(canvas, "bbcc# dd##. dd#.. ##...");
    ink_draw(canvas, source, NULL, -2, 1, INK_PAINT(.outline = HASH));
    assert_shows(canvas, "..... #.... #.... .....");
    ink_canvas_destroy(canvas);
    ink_cells_destroy(cells);
    ink_surface_destroy(source);
}

static void a_turned_sprite_stamps_only_the_cells_that_it_reaches(void **state)
{
    (void)state;
    ink_surface *source = picture("a");
    ink_cells *cells;
    ink_canvas *canvas;
    assert_ok(ink_cells_create(&cells, INK_CELLS(.width = 32, .height = 32)));
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.width = 32, .height = 32, .cells = cells)));
    ink_draw(canvas, source, NULL, 6, 6,
             INK_PAINT(.width = 20, .height = 20, .angle = 45, .ink = HASH));
    for (int32_t n = 0; n < 16; n++) {
        assert_int_equal(ink_cells_get(cells, n % 4, n / 4).ink == HASH, ".##."
                                                                         "####"
                                                                         "####"
                                                                         ".##."[n] == '#');
    }
    ink_canvas_destroy(canvas);
    ink_cells_destroy(cells);
    ink_surface_destroy(source);
}

static void a_refused_pixel_leaves_the_mask_alone(void **state)
{
    (void)state;
    ink_surface *source = picture("ab");
    ink_cells *cells;
    ink_canvas *canvas;
    assert_ok(ink_cells_create(&cells, INK_CELLS(.width = 4, .height = 1)));
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.width = 4, .height = 1, .cells = cells)));
    ink_draw(canvas, source, NULL, 0, 0,
             INK_PAINT(.swap_count = 1, .swaps = &(ink_swap){INK_INDEX('a'), INK_RGB(9)}));
    ink_fill_rect(canvas, 2, 0, 2, 1, INK_RGB(9), NULL);
    assert_refuses(canvas, "cannot match");
    assert_string_equal(text_of(ink_cells_mask(cells), '0'), "0100");
    ink_canvas_destroy(canvas);
    ink_cells_destroy(cells);
    ink_surface_destroy(source);
}

static void a_tick_cycles_a_sheet_once_on_any_target(void **state)
{
    (void)state;
    ink_palette *palette;
    ink_surface *water;
    ink_surface *window;
    assert_ok(ink_palette_create(&palette,
                                 INK_PALETTE(.rgb = (const uint32_t[]){10, 20, 30}, .count = 3)));
    assert_ok(ink_palette_set_cycles(palette, &(ink_cycle){0, 3, 4}, 1));
    assert_ok(ink_surface_create(&water, INK_SURFACE(.width = 1, .height = 1, .palette = palette)));
    assert_ok(ink_surface_create(
        &window, INK_SURFACE(.width = 1, .height = 1, .format = INK_FORMAT_RGBA32)));
    for (uint32_t tick = 0; tick < 24; tick++) {
        ink_canvas *canvas;
        assert_ok(ink_canvas_create(
            &canvas, INK_CANVAS(.width = 1, .height = 1, .palette = palette,
                                .format = tick % 2 ? INK_FORMAT_INDEX8 : INK_FORMAT_RGBX32)));
        ink_draw(canvas, water, NULL, 0, 0, INK_PAINT(.tick = tick));
        assert_ok(ink_present(canvas, window, INK_VIEW(.tick = tick)));
        assert_int_equal(ink_surface_color_at(window, 0, 0).b,
                         ((const int[]){10, 30, 20})[tick / 4 % 3]);
        ink_canvas_destroy(canvas);
    }
    ink_surface_destroy(window);
    ink_surface_destroy(water);
    ink_palette_destroy(palette);
}

static void a_fractional_scale_keeps_every_pixel_equally_wide(void **state)
{
    (void)state;
    ink_canvas *canvas;
    ink_surface *window;
    assert_ok(ink_canvas_create(&canvas,
                                INK_CANVAS(.width = 7, .height = 1, .format = INK_FORMAT_RGBX32)));
    assert_ok(ink_surface_create(
        &window, INK_SURFACE(.width = 17, .height = 3, .format = INK_FORMAT_BGRA32)));
    for (int32_t x = 0; x < 7; x++) {
        ink_clear(canvas, INK_RGB(0));
        ink_draw_pixel(canvas, x, 0, INK_RGB(0xFF0000), NULL);
        assert_ok(
            ink_present(canvas, window, INK_VIEW(.width = 17, .height = 3, .scanlines = 100)));
        int32_t light = 0;
        for (int32_t at = 0; at < 17; at++) {
            light += ink_surface_color_at(window, at, 0).r;
        }
        assert_in_range(light, 255 * 17 / 7 - 1, 255 * 17 / 7 + 1);
    }
    assert_int_equal(ink_surface_color_at(window, 16, 1).r, 205);
    assert_int_equal(ink_surface_color_at(window, 16, 2).r, 155);
    assert_int_equal(ink_surface_color_at(window, 16, 2).a, 255);
    ink_surface_destroy(window);
    ink_canvas_destroy(canvas);
}

static void a_window_is_fitted_and_a_pointer_finds_its_pixel(void **state)
{
    (void)state;
    ink_canvas *canvas = blank(256, 240);
    ink_rect area = ink_fit_area(canvas, 1366, 700, 8.0 / 7);
    assert_memory_equal(&area, (&(ink_rect){256, 0, 853, 700}), sizeof area);
    const ink_view *view =
        INK_VIEW(.x = area.x, .y = area.y, .width = area.width, .height = area.height);
    ink_point point = {256 + 852, 350};
    assert_true(ink_view_to_canvas(canvas, view, &point));
    assert_true(point.x == 255 && point.y == 120);
    point = (ink_point){255, 0};
    assert_false(ink_view_to_canvas(canvas, view, &point));
    assert_int_equal(point.x, -1);
    point = (ink_point){15, 8};
    assert_true(ink_view_to_canvas(canvas, INK_VIEW(.scale = 3, .x = 10), &point));
    assert_true(point.x == 1 && point.y == 2);
    ink_canvas_destroy(canvas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_are_anchored_to_the_target),
        cmocka_unit_test(each_level_of_a_fade_adds_one_pixel),
        cmocka_unit_test(stencils_and_key_sets_choose_pixels),
        cmocka_unit_test(an_outline_hugs_what_shows_and_is_paper_under_clash),
        cmocka_unit_test(a_turned_sprite_stamps_only_the_cells_that_it_reaches),
        cmocka_unit_test(a_refused_pixel_leaves_the_mask_alone),
        cmocka_unit_test(a_tick_cycles_a_sheet_once_on_any_target),
        cmocka_unit_test(a_fractional_scale_keeps_every_pixel_equally_wide),
        cmocka_unit_test(a_window_is_fitted_and_a_pointer_finds_its_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
