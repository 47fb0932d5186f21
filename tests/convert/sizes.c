#include "suite.h"

static const ink_rgba red = {255, 0, 0, 255};
static const ink_rgba green = {0, 255, 0, 255};
static const ink_rgba blue = {0, 0, 255, 255};

/* 90x30: a red, a green and a blue square. */
static ink_surface *tricolor(void)
{
    ink_surface *picture = filled(90, 30, green);
    fill_area(picture, (ink_rect){0, 0, 30, 30}, red);
    fill_area(picture, (ink_rect){60, 0, 30, 30}, blue);
    return picture;
}

static void each_fit_places_the_picture_its_own_way(void **state)
{
    (void)state;
    const ink_rgba clear = {0};
    const struct {
        ink_fit fit;
        ink_rgba top_left, left, right;
    } cases[] = {{INK_FIT_COVER, green, green, green},
                 {INK_FIT_CONTAIN, clear, red, blue},
                 {INK_FIT_STRETCH, red, red, blue},
                 {INK_FIT_NONE, red, red, green}};
    ink_surface *picture = tricolor();
    for (size_t n = 0; n < INKI_COUNT(cases); n++) {
        ink_surface *result =
            converted(picture, INK_CONVERT(.width = 41, .height = 43, .fit = cases[n].fit));
        assert_int_equal(ink_surface_width(result), 41);
        assert_int_equal(ink_surface_height(result), 43);
        assert_color_at(result, 3, 0, cases[n].top_left);
        assert_color_at(result, 3, 21, cases[n].left);
        assert_color_at(result, 37, 21, cases[n].right);
        ink_surface_destroy(result);
    }
    ink_surface_destroy(picture);
}

static void one_side_alone_keeps_the_shape(void **state)
{
    (void)state;
    ink_surface *picture = tricolor();
    ink_surface *by_width = converted(picture, INK_CONVERT(.width = 21));
    ink_surface *by_height = converted(picture, INK_CONVERT(.height = 7));
    assert_int_equal(ink_surface_height(by_width), 7);
    assert_same_colors(by_height, by_width);
    ink_surface *too_wide;
    assert_int_equal(ink_convert(&too_wide, picture, INK_CONVERT(.height = 20000)),
                     INK_ERROR_LIMIT);
    ink_surface_destroy(by_width);
    ink_surface_destroy(by_height);
    ink_surface_destroy(picture);
}

static void shrinking_averages_light_and_ignores_hidden_colours(void **state)
{
    (void)state;
    ink_surface *stripes = filled(32, 32, INKI_BLACK);
    ink_surface *cutout = filled(32, 32, (ink_rgba){0, 255, 0, 0});
    for (int32_t x = 0; x < 32; x += 2) {
        fill_area(stripes, (ink_rect){x, 0, 1, 32}, INKI_WHITE);
        fill_area(cutout, (ink_rect){x, 0, 1, 32}, red);
    }
    ink_surface *grey = converted(stripes, INK_CONVERT(.width = 8));
    assert_in_range(ink_surface_color_at(grey, 4, 4).g, 187, 188);
    ink_surface *veil = converted(cutout, INK_CONVERT(.width = 8));
    assert_int_equal(inki_rgb_of(ink_surface_color_at(veil, 4, 4)), 0xFF0000);
    assert_in_range(ink_surface_color_at(veil, 4, 4).a, 127, 128);
    ink_surface_destroy(veil);
    ink_surface_destroy(grey);
    ink_surface_destroy(cutout);
    ink_surface_destroy(stripes);
}

static void pixel_art_scales_by_whole_numbers_exactly(void **state)
{
    (void)state;
    ink_surface *scene = scene_paint(23, 17, 1);
    ink_surface *art = converted(scene, INK_CONVERT(.colors = 8));
    ink_surface *large = converted(art, INK_CONVERT(.width = 3 * 23));
    assert_color_at(large, 32, 20, ink_surface_color_at(art, 10, 6));
    ink_surface *small = converted(large, INK_CONVERT(.width = 23));
    assert_same_colors(small, art);
    ink_surface_destroy(small);
    ink_surface_destroy(large);
    ink_surface_destroy(art);
    ink_surface_destroy(scene);
}

static void any_size_and_format_converts(void **state)
{
    (void)state;
    uint64_t random = 3;
    for (int n = 0; n < 48; n++) {
        ink_surface *picture;
        assert_ok(
            ink_surface_create(&picture, INK_SURFACE(.width = random_between(&random, 1, n + 1),
                                                     .height = random_between(&random, 1, n + 1),
                                                     .format = (ink_format)(n % 6))));
        for (int32_t y = 0; y < ink_surface_height(picture); y++) {
            random_fill(&random, ink_surface_row(picture, y), (size_t)ink_surface_stride(picture));
        }
        ink_convert_options options =
            *INK_CONVERT(.colors = random_between(&random, 2, 40),
                         .dither = (ink_dither)random_between(&random, 0, 3),
                         .fit = (ink_fit)random_between(&random, 0, 3),
                         .width = random_between(&random, 1, 35),
                         .height = random_between(&random, 1, 35));
        ink_surface *result = converted(picture, &options);
        size_t count = ink_palette_count(ink_surface_palette(result));
        assert_in_range(count, 1, options.colors);
        for (int32_t at = 0; at < options.width * options.height; at++) {
            assert_true(index_at(result, at % options.width, at / options.width) < count);
        }
        ink_surface_destroy(result);
        ink_surface_destroy(picture);
    }
}

int test_sizes(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fit_places_the_picture_its_own_way),
        cmocka_unit_test(one_side_alone_keeps_the_shape),
        cmocka_unit_test(shrinking_averages_light_and_ignores_hidden_colours),
        cmocka_unit_test(pixel_art_scales_by_whole_numbers_exactly),
        cmocka_unit_test(any_size_and_format_converts),
    };
    return cmocka_run_group_tests_name("sizes", tests, NULL, NULL);
}
