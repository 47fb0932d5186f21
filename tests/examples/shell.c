/* Scripts, and the pictures that they save. */
#include "play.h"

static void a_script_may_be_typed_in_any_way(void **state)
{
    (void)state;
    static const char *const scripts[] = {
        "press right 5\npress up 3\n", "\xEF\xBB\xBFpress right 5\r\npress up 3\r\n",
        "press right 5\rpress up 3", "# a title\n\n  PRESS\tRight  5 ;; press UP 3 # why; not\n\n",
        "down right; wait 5; up right; press up; press up 2"};
    for (size_t at = 0; at < COUNT(scripts); at++) {
        begin(&dungeon_program, NULL);
        play(scripts[at]);
        play("expect lantern at 79,157");
    }
}

static void a_mistake_is_named_with_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"wait 1\r\n\r\njump", "test: line 3: there is no command \"jump\""},
        {"press shift", "there is no key \"shift\""},
        {"wait", "expected a number"},
        {"wait 99999999999", "not \"99999999999\""},
        {"point 320 0", "from 0 to 319"},
        {"wait 1 2", "\"2\" is left over"},
        {"expect clash on", "but the status is \"clash off\""},
        {"save no-such-folder/a.png", "no-such-folder/a.png"}};
    begin(&scene_program, NULL);
    for (size_t at = 0; at < COUNT(cases); at++) {
        assert_false(script_run(&run, "test", cases[at][0]));
        assert_mentions(run.error.message, cases[at][1]);
    }
}

static void a_recording_holds_the_frames_as_shown(void **state)
{
    (void)state;
    begin(&dungeon_program, NULL);
    ink_surface *last =
        shot_after("record 6; press right 18; save walk.gif; scale 2; save end.png");
    ink_animation *film;
    assert_ok(ink_animation_load(&film, "walk.gif", NULL));
    assert_int_equal(ink_animation_count(film), 3);
    assert_int_equal(ink_animation_duration(film, 0), 100);
    ink_rect all = {0, 0, 320, 200};
    assert_int_equal(count_differences(ink_animation_frame(film, 2), last, all), 0);
    assert_int_not_equal(count_differences(ink_animation_frame(film, 0), last, all), 0);

    ink_surface *saved;
    assert_ok(ink_surface_load(&saved, "end.png", NULL));
    assert_int_equal(ink_surface_width(saved), 640);
    assert_int_equal(rgb_at(saved, 181, 301), rgb_at(last, 90, 150));
    ink_surface_destroy(saved);
    ink_surface_destroy(last);
    ink_animation_destroy(film);
}

static void the_pointer_is_mapped_to_the_programs_pixels(void **state)
{
    (void)state;
    ink_surface *stage;
    assert_ok(ink_surface_create(&stage, INK_SURFACE(.width = STAGE_WIDTH, .height = STAGE_HEIGHT,
                                                     .format = INK_FORMAT_RGBX32)));
    begin(&platformer_program, NULL);
    assert_true(session_show(&run, stage));
    session_point(&run, 96 + 3 * 10 + 2, 12 + 3 * 20);
    assert_memory_equal(&run.input.pointer, (&(ink_point){10, 20}), sizeof(ink_point));
    session_point(&run, 95, 11);
    assert_memory_equal(&run.input.pointer, (&(ink_point){-1, -1}), sizeof(ink_point));
    ink_surface_destroy(stage);
}

int test_shell(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_may_be_typed_in_any_way),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
        cmocka_unit_test(a_recording_holds_the_frames_as_shown),
        cmocka_unit_test(the_pointer_is_mapped_to_the_programs_pixels),
    };
    return cmocka_run_group_tests_name("shell", tests, NULL, NULL);
}
