#include "play.h"

#include <stdio.h>

static const ink_rect screen = {0, 0, 256, 192};

static void the_room_can_be_won(void **state)
{
    (void)state;
    size_t length;
    char *script = read_file(EXAMPLES_FOLDER "/platformer/solution.txt", &length);
    begin(&platformer_program, NULL);
    play(script);
    play("expect won with 7 gems, 3 lives");
    play("press r; expect 0 gems");
    free(script);
}

static void spikes_take_lives_until_none_is_left(void **state)
{
    (void)state;
    begin(&platformer_program, NULL);
    play("press left 50; press right 110; expect 2 lives; press right 1000; expect 0 lives");
}

static void clash_can_be_switched_off(void **state)
{
    (void)state;
    begin(&platformer_program, NULL);
    ink_surface *clashing = shot_after("wait 40; expect clash on");
    ink_surface *plain = shot_after("press c; expect clash off");
    assert_int_equal(count_rich_cells(clashing), 0);
    assert_in_range(count_rich_cells(plain), 200, 768);
    ink_surface_destroy(clashing);
    ink_surface_destroy(plain);
}

/* After 54 ticks the ghost ends at x = 58, so the rest of that cell is the wall behind it. */
static void an_enemy_recolours_the_scenery(void **state)
{
    (void)state;
    begin(&platformer_program, NULL);
    ink_surface *away = shot_after("wait 1");
    ink_surface *near = shot_after("wait 53");
    size_t recoloured = 0;
    for (int32_t at = 0; at < 5 * 16; at++) {
        bool is_ink = rgb_at(away, 59 + at % 5, 72 + at / 5) == 0x0000ff;
        assert_int_equal(rgb_at(near, 59 + at % 5, 72 + at / 5), is_ink ? 0x00ffff : 0);
        recoloured += is_ink;
    }
    assert_in_range(recoloured, 10, 70);
    ink_surface_destroy(away);
    ink_surface_destroy(near);
}

static void the_saved_screen_is_what_was_shown(void **state)
{
    (void)state;
    remove("platformer.scr");
    begin(&platformer_program, NULL);
    ink_surface *shown = shot_after("press right 30; press s; expect saved platformer.scr");
    size_t length;
    free(read_file("platformer.scr", &length));
    assert_int_equal(length, 6912);
    ink_surface *saved;
    assert_ok(ink_surface_load(&saved, "platformer.scr", NULL));
    assert_int_equal(count_differences(shown, saved, screen), 0);
    ink_surface_destroy(shown);
    ink_surface_destroy(saved);
}

static void a_room_that_will_not_do_says_why(void **state)
{
    (void)state;
    static const char *const cases[][3] = {{"type=\"hero\"", "type=\"zero\"", "class \"hero\""},
                                           {"\"ground\"", "\"grounD\"", "layers named"},
                                           {"tilewidth=\"8\"", "tilewidth=\"9\"", "8x8 pixels"}};
    size_t length;
    char *sheet = read_file(EXAMPLES_FOLDER "/platformer/sheet.png", &length);
    assert_ok(ink_file_save(sheet, length, "sheet.png", NULL));
    free(sheet);
    for (size_t at = 0; at < COUNT(cases); at++) {
        char *map = read_file(EXAMPLES_FOLDER "/platformer/room.tmx", &length);
        memcpy(strstr(map, cases[at][0]), cases[at][1], strlen(cases[at][1]));
        assert_ok(ink_file_save(map, length, "changed.tmx", NULL));
        free(map);
        assert_false(
            session_start(&run, &platformer_program, (const char *[]){"changed.tmx", NULL}));
        assert_mentions(run.error.message, "changed.tmx");
        assert_mentions(run.error.message, cases[at][2]);
    }
}

int test_platformer(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_room_can_be_won),
        cmocka_unit_test(spikes_take_lives_until_none_is_left),
        cmocka_unit_test(clash_can_be_switched_off),
        cmocka_unit_test(an_enemy_recolours_the_scenery),
        cmocka_unit_test(the_saved_screen_is_what_was_shown),
        cmocka_unit_test(a_room_that_will_not_do_says_why),
    };
    return cmocka_run_group_tests_name("platformer", tests, NULL, NULL);
}
