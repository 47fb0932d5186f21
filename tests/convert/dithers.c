#include "suite.h"

/* Random palettes have no greys, and so keep no hues. */
static void no_dither_takes_the_nearest_in_oklab(void **state)
{
    (void)state;
    uint64_t random = 1;
    ink_surface *noise = filled(37, 11, INKI_BLACK);
    for (int32_t at = 0; at < 37 * 11; at++) {
        fill_area(noise, (ink_rect){at % 37, at / 37, 1, 1}, inki_opaque(random_next(&random)));
    }
    for (size_t count = 1; count <= INK_MAX_COLORS; count = 4 * count + count % 2 * 12) {
        uint32_t rgb[INK_MAX_COLORS];
        random_fill(&random, rgb, sizeof rgb);
        ink_palette *palette = palette_of(rgb, count);
        ink_surface *result =
            converted(noise, INK_CONVERT(.palette = palette, .dither = INK_DITHER_NONE,
                                         .look = INK_LOOK_FAITHFUL));
        for (int32_t at = 0; at < 37 * 11; at++) {
            ink_rgba wanted = ink_surface_color_at(noise, at % 37, at / 37);
            double got = judge_distance(wanted, ink_surface_color_at(result, at % 37, at / 37));
            for (size_t index = 0; index < count; index++) {
                assert_true(got <= judge_distance(wanted, inki_opaque(rgb[index])) + 1e-5);
            }
        }
        ink_surface_destroy(result);
        ink_palette_destroy(palette);
    }
    ink_surface_destroy(noise);
}

/* Grey 188 is half the light of white, though its code is nearly three quarters. */
static void dithers_mix_in_linear_light(void **state)
{
    (void)state;
    static const ink_dither dithers[] = {INK_DITHER_BEST, INK_DITHER_ORDERED, INK_DITHER_DIFFUSION};
    ink_palette *palette = palette_of((uint32_t[]){0x000000, 0xFFFFFF}, 2);
    ink_surface *grey = filled(40, 40, inki_opaque(0xBCBCBC));
    for (size_t n = 0; n < INKI_COUNT(dithers); n++) {
        ink_surface *result = converted(
            grey, INK_CONVERT(.palette = palette, .dither = dithers[n], .look = INK_LOOK_FAITHFUL));
        unsigned white = 0;
        for (int32_t at = 0; at < 1600; at++) {
            white += index_at(result, at % 40, at / 40);
        }
        assert_in_range(white, 1600 * 47 / 100, 1600 * 60 / 100);
        ink_surface_destroy(result);
    }
    ink_surface_destroy(grey);
    ink_palette_destroy(palette);
}

static void an_area_of_a_palette_colour_stays_flat(void **state)
{
    (void)state;
    ink_palette *palette = primaries();
    ink_surface *picture = scene_paint(48, 40, 1);
    fill_area(picture, (ink_rect){9, 13, 21, 10}, inki_opaque(0xFF00FF));
    for (ink_dither dither = INK_DITHER_BEST; dither <= INK_DITHER_DIFFUSION; dither++) {
        ink_surface *given = converted(picture, INK_CONVERT(.palette = palette, .dither = dither));
        ink_surface *made = converted(picture, INK_CONVERT(.colors = 8, .dither = dither));
        for (int32_t at = 0; at < 21 * 10; at++) {
            assert_int_equal(index_at(given, 9 + at % 21, 13 + at / 21), 3);
            assert_color_at(made, 9 + at % 21, 13 + at / 21, inki_opaque(0xFF00FF));
        }
        ink_surface_destroy(given);
        ink_surface_destroy(made);
    }
    ink_surface_destroy(picture);
    ink_palette_destroy(palette);
}

static void an_ordered_dither_holds_still_around_a_change(void **state)
{
    (void)state;
    ink_palette *palette = primaries();
    const ink_convert_options *options =
        INK_CONVERT(.palette = palette, .dither = INK_DITHER_ORDERED);
    ink_surface *picture = scene_paint(48, 40, 1);
    ink_surface *before = converted(picture, options);
    fill_area(picture, (ink_rect){10, 10, 8, 8}, inki_opaque(0x805020));
    ink_surface *after = converted(picture, options);
    unsigned changed = 0;
    for (int32_t at = 0; at < 48 * 40; at++) {
        int32_t x = at % 48;
        int32_t y = at / 48;
        if (index_at(before, x, y) != index_at(after, x, y)) {
            assert_true(x >= 10 && x < 18 && y >= 10 && y < 18);
            changed++;
        }
    }
    assert_in_range(changed, 16, 64);
    ink_surface_destroy(before);
    ink_surface_destroy(after);
    ink_surface_destroy(picture);
    ink_palette_destroy(palette);
}

static void each_dither_earns_its_time(void **state)
{
    (void)state;
    ink_surface *picture = scene_paint(120, 90, 1);
    judge_score scores[4];
    for (ink_dither dither = INK_DITHER_BEST; dither <= INK_DITHER_DIFFUSION; dither++) {
        ink_surface *result = converted(picture, INK_CONVERT(.colors = 16, .dither = dither));
        scores[dither] = judge_compare(picture, result);
        ink_surface_destroy(result);
    }
    assert_true(scores[INK_DITHER_ORDERED].blurred < 0.75 * scores[INK_DITHER_NONE].blurred);
    assert_true(scores[INK_DITHER_DIFFUSION].blurred < scores[INK_DITHER_ORDERED].blurred);
    assert_true(scores[INK_DITHER_BEST].blurred < 0.9 * scores[INK_DITHER_DIFFUSION].blurred);
    assert_true(scores[INK_DITHER_BEST].raw < 1.5 * scores[INK_DITHER_NONE].raw);
    ink_surface_destroy(picture);
}

/* The white has more light than the palette; none of that may show in the dark below. */
static void diffusion_does_not_smear_what_it_cannot_reach(void **state)
{
    (void)state;
    ink_palette *palette = palette_of((uint32_t[]){0x101010, 0x202020, 0x808080}, 3);
    ink_surface *picture = filled(32, 32, inki_opaque(0x181818));
    fill_area(picture, (ink_rect){0, 0, 32, 16}, INKI_WHITE);
    ink_surface *result =
        converted(picture, INK_CONVERT(.palette = palette, .dither = INK_DITHER_DIFFUSION,
                                       .look = INK_LOOK_FAITHFUL));
    for (int32_t at = 0; at < 32 * 32; at++) {
        assert_int_equal(index_at(result, at % 32, at / 32) == 2, at < 32 * 16);
    }
    ink_surface_destroy(result);
    ink_surface_destroy(picture);
    ink_palette_destroy(palette);
}

/* A picture this wide is searched in strips of 64 rows. */
static void a_search_in_strips_leaves_no_seam(void **state)
{
    (void)state;
    enum { WIDTH = 8192, HEIGHT = 80, SHOWN = 512 };
    ink_palette *palette = palette_of((uint32_t[]){0x000000, 0xFFFFFF}, 2);
    ink_surface *picture = filled(WIDTH, HEIGHT, INKI_BLACK);
    fill_area(picture, (ink_rect){0, 0, SHOWN, HEIGHT}, inki_opaque(0x909090));
    ink_surface *result =
        converted(picture, INK_CONVERT(.palette = palette, .look = INK_LOOK_FAITHFUL));
    double errors[2];
    for (int n = 0; n < 2; n++) {
        ink_rect area = {0, n ? 58 : 26, SHOWN, 12};
        ink_surface *wanted;
        ink_surface *got;
        assert_ok(ink_surface_create(&wanted, INK_SURFACE(.parent = picture, .area = area)));
        assert_ok(ink_surface_create(&got, INK_SURFACE(.parent = result, .area = area)));
        errors[n] = judge_compare(wanted, got).blurred;
        ink_surface_destroy(wanted);
        ink_surface_destroy(got);
    }
    assert_true(errors[1] < 1.1 * errors[0]);
    ink_surface_destroy(result);
    ink_surface_destroy(picture);
    ink_palette_destroy(palette);
}

int test_dithers(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_dither_takes_the_nearest_in_oklab),
        cmocka_unit_test(dithers_mix_in_linear_light),
        cmocka_unit_test(an_area_of_a_palette_colour_stays_flat),
        cmocka_unit_test(an_ordered_dither_holds_still_around_a_change),
        cmocka_unit_test(each_dither_earns_its_time),
        cmocka_unit_test(diffusion_does_not_smear_what_it_cannot_reach),
        cmocka_unit_test(a_search_in_strips_leaves_no_seam),
    };
    return cmocka_run_group_tests_name("dithers", tests, NULL, NULL);
}
