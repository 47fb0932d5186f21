#include "suite.h"

/* Renders, and compares the bytes of the result's rows, laid end to end. */
static void assert_renders(const char *words, ink_format format, int32_t width, const void *bytes)
{
    char line[256];
    snprintf(line, sizeof line, "render %s -o out.png", words);
    run_quietly(line);
    ink_surface *result;
    assert_ok(ink_surface_load(&result, "out.png", NULL));
    assert_int_equal(ink_surface_format(result), format);
    assert_int_equal(ink_surface_width(result), width);
    size_t length = (size_t)width * (format == INK_FORMAT_INDEX8 ? 1 : 4);
    for (int32_t y = 0; y < ink_surface_height(result); y++) {
        assert_memory_equal(ink_surface_row(result, y), (const char *)bytes + (size_t)y * length,
                            length);
    }
    ink_surface_destroy(result);
}

static void indices_survive_every_format_and_scaling(void **state)
{
    (void)state;
    save_hero();
    run_quietly("render hero.png -o hero.GIF");
    assert_renders("hero.GIF", INK_FORMAT_INDEX8, 3, "\0\1\2\3\2\1");
    outcome piped;
    run("render hero.png --to gif -o -", &piped);
    assert_mentions(piped.out.text, "GIF89a");
    run_quietly("render --to gif -o hero.dat -- hero.png");
    assert_renders("hero.dat --scale 0x2", INK_FORMAT_INDEX8, 6,
                   "\0\0\1\1\2\2\0\0\1\1\2\2\3\3\2\2\1\1\3\3\2\2\1\1");
}

static void a_paint_alone_gives_rgba_at_the_flipped_size(void **state)
{
    (void)state;
    save_hero();
    static const uint8_t expected[6][4] = {
        {0}, {60, 0, 40, 255}, {0}, {0, 0, 100, 255}, {0, 0, 100, 255}, {0}};
    assert_renders("hero.png --key 1 --swap 2=000000 --ramp #000064,640000 --flip D",
                   INK_FORMAT_RGBA32, 2, expected);
}

static void an_indexed_backdrop_stays_indexed(void **state)
{
    (void)state;
    save_hero();
    assert_renders("hero.png --over hero.png --at=-1,1", INK_FORMAT_INDEX8, 3, "\0\1\2\1\2\1");
    assert_renders("hero.png --over hero.png --flash 3 --at 1,0", INK_FORMAT_INDEX8, 3,
                   "\0\1\3\3\3\3");
    assert_renders("hero.png --over hero.png --bank 1 --key 3", INK_FORMAT_INDEX8, 3,
                   "\0\2\3\3\3\2");
}

static void a_palette_starts_transparent_and_takes_the_backdrop(void **state)
{
    (void)state;
    save_hero();
    write_text("few.hex", "ffffff\nf00000\n00000000\n808080\n");
    assert_renders("hero.png --palette few.hex", INK_FORMAT_INDEX8, 3, "\2\1\1\3\1\1");
    assert_renders("hero.png --palette few.hex --over hero.png --at 2,0 --flash ffffff",
                   INK_FORMAT_INDEX8, 3, "\2\1\1\3\1\0");
    assert_renders("hero.png --palette CGA", INK_FORMAT_INDEX8, 3, "\0\4\4\7\4\4");
}

static void a_grey_backdrop_becomes_rgba(void **state)
{
    (void)state;
    save_hero();
    ink_surface *grey;
    assert_ok(ink_surface_create(&grey, INK_SURFACE(.width = 2, .height = 1,
                                                    .format = INK_FORMAT_GREY_ALPHA,
                                                    .copy = "\x10\x80\x20\xFF")));
    assert_ok(ink_surface_save(grey, "grey.png", NULL));
    ink_surface_destroy(grey);
    assert_renders("hero.png --over grey.png --blend add --light 808080 --opacity 255",
                   INK_FORMAT_RGBA32, 2, "\x10\x10\x10\x80\xA0\x20\x20\xFF");
}

static void options_that_can_do_nothing_are_named(void **state)
{
    (void)state;
    save_hero();
    run_quietly("render hero.png --flip x -o true.png");
    static const char *const cases[][2] = {
        {"render true.png --key 1 -o out.png", "for --key"},
        {"render true.png --swap 1=00ff00 -o out.png", "for --swap"},
        {"render true.png --bank 4 -o out.png", "for --bank"},
        {"render hero.png --bits 8 -o out.png", "--bits does nothing"}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        outcome result;
        run(cases[n][0], &result);
        assert_int_equal(result.status, 0);
        assert_mentions(result.err.text, cases[n][1]);
    }
    run_quietly("render true.png --swap ff0000=1 --bank 1 --palette cga --bits 8 -o out.png");
    assert_fails("render true.png --flash 3 -o out.png", "add --palette");
}

static void a_gif_gets_every_frame_and_other_formats_one(void **state)
{
    (void)state;
    save_hero();
    ink_surface *hero;
    ink_animation *animation;
    assert_ok(ink_surface_load(&hero, "hero.png", NULL));
    assert_ok(ink_animation_create(&animation, INK_ANIMATION(.plays = 3)));
    assert_ok(ink_animation_add(animation, hero, 50, NULL));
    ink_surface_row(hero, 1)[0] = 0;
    assert_ok(ink_animation_add(animation, hero, 70, NULL));
    assert_ok(ink_animation_save(animation, "walk.gif", NULL));
    ink_animation_destroy(animation);
    ink_surface_destroy(hero);

    assert_renders("walk.gif", INK_FORMAT_INDEX8, 3, "\0\1\2\3\2\1");
    assert_renders("walk.gif --frame 1", INK_FORMAT_INDEX8, 3, "\0\1\2\0\2\1");
    assert_fails("render walk.gif --frame 2 -o a.gif", "no frame 2: it has 2");
    outcome info;
    run("info walk.gif", &info);
    assert_mentions(info.out.text, "frames: 2\nmilliseconds: 120\nloops: no\nplays: 3\n");
    run("convert walk.gif -o still.png", &info);
    assert_mentions(info.err.text, "first of its 2 frames");
    run_quietly("render walk.gif --flash 00ff00 -o walk.gif");
    assert_ok(ink_animation_load(&animation, "walk.gif", NULL));
    assert_int_equal(ink_animation_count(animation), 2);
    assert_int_equal(ink_animation_plays(animation), 3);
    assert_int_equal(ink_animation_duration(animation, 1), 70);
    assert_int_equal(ink_surface_color_at(ink_animation_frame(animation, 1), 0, 1).a, 0);
    assert_int_equal(ink_surface_color_at(ink_animation_frame(animation, 1), 1, 1).g, 255);
    ink_animation_destroy(animation);
}

int test_render(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(indices_survive_every_format_and_scaling),
        scratch_test(a_paint_alone_gives_rgba_at_the_flipped_size),
        scratch_test(an_indexed_backdrop_stays_indexed),
        scratch_test(a_palette_starts_transparent_and_takes_the_backdrop),
        scratch_test(a_grey_backdrop_becomes_rgba),
        scratch_test(options_that_can_do_nothing_are_named),
        scratch_test(a_gif_gets_every_frame_and_other_formats_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
