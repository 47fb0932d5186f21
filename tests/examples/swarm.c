#include "play.h"
#include "shell/host.h"

static const ink_rect below_the_figures = {0, 120, 960, 480};

static size_t count_pixels(const ink_surface *picture, uint32_t rgb)
{
    size_t count = 0;
    for (int32_t at = 0; at < 960 * 600; at++) {
        count += rgb_at(picture, at % 960, at / 960) == rgb;
    }
    return count;
}

static void suits_differ_and_a_shock_wave_flashes_them(void **state)
{
    (void)state;
    begin(&swarm_program, NULL);
    ink_surface *calm = shot_after("expect on the CPU, 0 draw calls, 0 hit");
    ink_surface *struck = shot_after("point 480 300; press click; wait 12");
    assert_int_equal(count_colors(calm, (ink_rect){380, 240, 200, 120}), 1000);
    assert_int_equal(count_pixels(calm, 0xff00ff), 0);
    assert_int_equal(count_pixels(calm, 0x404040), 0);
    assert_true(count_pixels(struck, 0xffffff) > count_pixels(calm, 0xffffff) + 3000);
    play("wait 150; expect , 0 hit");
    ink_surface_destroy(calm);
    ink_surface_destroy(struck);
}

static void opengl_draws_the_same_in_a_few_calls(void **state)
{
    (void)state;
    if (!host_opengl()) {
        begin(&swarm_program, NULL);
        play("press g; expect there is no OpenGL");
        skip();
    }
    begin(&swarm_program, NULL);
    ink_surface *by_cpu = shot_after("press space; wait 20");
    begin(&swarm_program, NULL);
    ink_surface *by_gl = shot_after("press space; press g; wait 19");
    assert_int_equal(count_differences(by_cpu, by_gl, below_the_figures), 0);

    char status[STATUS_LENGTH];
    swarm_program.describe(status);
    assert_mentions(status, "on OpenGL, ");
    assert_in_range(strtol(status + strlen("on OpenGL, "), NULL, 10), 1, 16);
    play("press g; expect on the CPU, 0 draw calls");
    ink_surface_destroy(by_cpu);
    ink_surface_destroy(by_gl);
}

int test_swarm(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(suits_differ_and_a_shock_wave_flashes_them),
        cmocka_unit_test(opengl_draws_the_same_in_a_few_calls),
    };
    return cmocka_run_group_tests_name("swarm", tests, NULL, NULL);
}
