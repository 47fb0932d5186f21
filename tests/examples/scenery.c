/* The scene, the panorama and the dungeon. */
#include "play.h"

static const ink_rect small_screen = {0, 0, 320, 200};

static void the_scene_clashes_only_when_asked(void **state)
{
    (void)state;
    begin(&scene_program, NULL);
    ink_surface *plain = shot_after("wait 1; expect clash off");
    ink_surface *clashing = shot_after("wait 320; expect clash on");
    play("press c; wait 480; expect clash off");
    assert_in_range(count_colors(plain, small_screen), 150, 256);
    assert_in_range(count_rich_cells(plain), 500, 1000);
    assert_int_equal(count_rich_cells(clashing), 0);
    ink_surface_destroy(plain);
    ink_surface_destroy(clashing);
}

static void the_scene_swaps_flashes_and_highlights(void **state)
{
    (void)state;
    begin(&scene_program, NULL);
    ink_surface *plain = shot_after("wait 1");
    ink_surface *pointed = shot_after("point 50 100; wait 1");
    ink_surface *flashing = shot_after("wait 48");
    assert_int_equal(rgb_at(plain, 86 + 7, 133), 0xff4858);
    assert_int_equal(rgb_at(plain, 119 + 7, 133), 0x48d0ff);
    assert_int_equal(rgb_at(flashing, 86 + 7, 133), 0xffffff);
    assert_int_equal(rgb_at(flashing, 119 + 7, 133), 0x48d0ff);

    size_t lit = count_differences(plain, pointed, (ink_rect){48, 88, 16, 16});
    assert_in_range(lit, 100, 256);
    assert_int_equal(count_differences(plain, pointed, small_screen), lit);
    ink_surface_destroy(plain);
    ink_surface_destroy(pointed);
    ink_surface_destroy(flashing);
}

/* Each pixel must be the mix that its grey asks for, but for the rounding of the layers. */
static void assert_is_shaded(const ink_surface *grey, const char *script, uint32_t dark,
                             uint32_t light)
{
    ink_surface *shown = shot_after(script);
    for (int32_t at = 0; at < 960 * 600; at += 7) {
        uint8_t level = ink_surface_color_at(grey, at % 960, at / 960).g;
        uint32_t wanted = ink_color_mix(INK_RGB(dark), INK_RGB(light), level);
        uint32_t found = rgb_at(shown, at % 960, at / 960);
        for (int32_t shift = 0; shift < 24; shift += 8) {
            assert_in_range(abs((int)(wanted >> shift & 255) - (int)(found >> shift & 255)), 0, 3);
        }
    }
    ink_surface_destroy(shown);
}

static void the_panorama_changes_by_its_two_colours_alone(void **state)
{
    (void)state;
    begin(&panorama_program, NULL);
    ink_surface *grey = shot_after("press space; press b");
    assert_in_range(count_colors(grey, (ink_rect){0, 0, 960, 600}), 200, 256);
    assert_is_shaded(grey, "press b; expect 06:00", 0x230b45, 0xffb48f);
    assert_is_shaded(grey, "press up 45; expect 12:00", 0x003558, 0xe6fbff);
    assert_is_shaded(grey, "press up 90; expect 00:00", 0x01030c, 0x5a7cc4);

    ink_surface *moved = shot_after("press b; press left 100");
    assert_in_range(count_differences(grey, moved, (ink_rect){0, 300, 960, 300}), 200000, 288000);
    ink_surface_destroy(grey);
    ink_surface_destroy(moved);
}

static uint32_t brightness(const ink_surface *picture, int32_t left, int32_t top, int32_t shift)
{
    uint32_t sum = 0;
    for (int32_t at = 0; at < 64; at++) {
        sum += rgb_at(picture, left + at % 8, top + at / 8) >> shift & 255;
    }
    return sum / 64;
}

static void the_lantern_lights_the_dungeon_and_the_glass_tints(void **state)
{
    (void)state;
    enum { RED = 16, GREEN = 8, BLUE = 0 };
    begin(&dungeon_program, NULL);
    ink_surface *before = shot_after("wait 1");
    ink_surface *after = shot_after("press right 125; press up 30; press right 53; expect 252,130");
    assert_in_range(count_colors(after, small_screen), 150, 256);
    assert_true(brightness(before, 60, 165, RED) > 2 * brightness(after, 60, 165, RED));
    assert_true(brightness(after, 266, 112, RED) > 2 * brightness(before, 266, 112, RED));
    assert_true(brightness(before, 218, 148, RED) > 30 + brightness(before, 218, 148, GREEN));
    assert_true(brightness(before, 278, 148, BLUE) > 30 + brightness(before, 278, 148, RED));
    play("press left 200; expect lantern at 180,130"); /* the water is in the way */
    ink_surface_destroy(before);
    ink_surface_destroy(after);
}

static void the_water_moves_with_no_redraw(void **state)
{
    (void)state;
    begin(&dungeon_program, NULL);
    ink_surface *first = shot_after("");
    ink_surface *later = shot_after("");
    ink_view view = *INK_VIEW(.tick = 12);
    ink_canvas *canvas = dungeon_program.draw(&view);
    assert_ok(ink_present(canvas, later, &view));
    assert_in_range(count_differences(first, later, (ink_rect){150, 80, 20, 20}), 300, 400);
    assert_int_equal(count_differences(first, later, (ink_rect){0, 0, 110, 200}), 0);
    ink_surface_destroy(first);
    ink_surface_destroy(later);
}

int test_scenery(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_clashes_only_when_asked),
        cmocka_unit_test(the_scene_swaps_flashes_and_highlights),
        cmocka_unit_test(the_panorama_changes_by_its_two_colours_alone),
        cmocka_unit_test(the_lantern_lights_the_dungeon_and_the_glass_tints),
        cmocka_unit_test(the_water_moves_with_no_redraw),
    };
    return cmocka_run_group_tests_name("scenery", tests, NULL, NULL);
}
