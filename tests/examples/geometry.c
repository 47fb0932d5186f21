/* The kart racer and the reef. */
#include "kart/art.h"
#include "kart/race.h"
#include "play.h"

#include <math.h>

static void the_track_is_one_closed_line(void **state)
{
    (void)state;
    for (int32_t step = 0; step < 16 * TRACK_PIECES; step++) {
        pose from = track_pose((float)step / 16, 30);
        pose to = track_pose((float)(step + 1) / 16, 30);
        assert_true(fabsf(hypotf(to.x - from.x, to.y - from.y) - from.stretch / 16) < 0.1F);
    }
}

static void the_karts_keep_to_the_road_by_themselves(void **state)
{
    (void)state;
    race game = race_start();
    for (int32_t tick = 0; tick < 3000; tick++) {
        race_update(&game, &(input){.tick = 0});
        for (int32_t n = 0; n < KARTS; n++) {
            assert_true(fabsf(game.karts[n].lane) < HALF_ROAD);
        }
    }
    assert_int_equal(race_lap(&game), 3);
    assert_true(game.coins > 20);
}

static void the_floor_fades_and_turns_with_the_kart(void **state)
{
    (void)state;
    const ink_rect far_floor = {0, HORIZON + 1, KART_WIDTH, 3};
    const ink_rect peaks = {0, 30, 250, 10};
    begin(&kart_program, NULL);
    ink_surface *ahead = shot_after("wait 1; expect lap 1, place 6, coins 0");
    ink_surface *turned = shot_after("press right 20");
    ink_surface *clashing = shot_after("press c");
    assert_int_equal(rgb_at(ahead, far_floor.width / 2, far_floor.y), 0xffd8b8);
    assert_int_equal(rgb_at(ahead, 160, 190), 0xf8f8f0); /* the line down the middle */
    assert_int_equal(rgb_at(ahead, 145, 159), 0xff5c50); /* the player's own kart */
    assert_true(count_differences(ahead, turned, peaks) > 500);
    assert_in_range(count_rich_cells(turned), 400, 1000);
    assert_in_range(count_rich_cells(clashing), 1, 130); /* the figures and the radar are exempt */
    ink_surface_destroy(ahead);
    ink_surface_destroy(turned);
    ink_surface_destroy(clashing);
}

static void the_lamp_lights_what_the_submarine_faces(void **state)
{
    (void)state;
    const ink_rect ahead = {100, 74, 16, 8};
    begin(&reef_program, NULL);
    ink_surface *lit = shot_after("press right; expect at 41,62, afloat");
    ink_surface *dim = shot_after("press left");
    ink_surface *clashing = shot_after("press c");
    assert_int_equal(count_differences(lit, dim, ahead), ahead.width * ahead.height);
    assert_int_equal(count_colors(dim, (ink_rect){200, 8, 8, 8}), 2); /* the water's pattern */
    assert_in_range(count_colors(lit, (ink_rect){0, 0, 320, 200}), 20, 32);
    assert_int_equal(count_rich_cells(clashing), 0);
    ink_surface_destroy(lit);
    ink_surface_destroy(dim);
    ink_surface_destroy(clashing);
}

/* Whether the rocks at the bottom left are in blocks of eight. */
static bool is_mosaic(const char *script)
{
    ink_surface *picture = shot_after(script);
    bool even = count_colors(picture, (ink_rect){8, 184, 8, 8}) == 1;
    ink_surface_destroy(picture);
    return even;
}

static void a_mine_dazes_and_the_rocks_stop_it(void **state)
{
    (void)state;
    begin(&reef_program, NULL);
    assert_false(is_mosaic("press down 1; expect touched: 0"));
    for (int32_t tick = 0; tick < 60 && !is_mosaic("press down"); tick++) {
    }
    assert_true(is_mosaic("expect touched: 1"));
    assert_false(is_mosaic("press down 200; expect aground"));
    play("press up 30; expect afloat");
}

int test_geometry(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_track_is_one_closed_line),
        cmocka_unit_test(the_karts_keep_to_the_road_by_themselves),
        cmocka_unit_test(the_floor_fades_and_turns_with_the_kart),
        cmocka_unit_test(the_lamp_lights_what_the_submarine_faces),
        cmocka_unit_test(a_mine_dazes_and_the_rocks_stop_it),
    };
    return cmocka_run_group_tests_name("geometry", tests, NULL, NULL);
}
