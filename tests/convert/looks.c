#include "suite.h"

static const uint32_t soft_colors[] = {0x000000, 0x20305A, 0x802858, 0x008850, 0xA85038, 0x605850,
                                       0xC0C0C8, 0xFFF0E8, 0xFF1050, 0xFFA000, 0xFFE830, 0x30B0FF};

static ink_surface *blank_screen(uint32_t rgb)
{
    return filled(INK_ZX_WIDTH, INK_ZX_HEIGHT, inki_opaque(rgb));
}

static bool is_grey(ink_rgba color)
{
    return abs(color.r - color.g) <= 16 && abs(color.b - color.g) <= 16;
}

/* The number of pixels in an area that have the colour of its first. */
static int32_t count_like_first(const ink_surface *picture, ink_rect area)
{
    int32_t count = 0;
    ink_rgba first = ink_surface_color_at(picture, area.x, area.y);
    for (int32_t at = 0; at < area.width * area.height; at++) {
        count += !inki_distance(first, ink_surface_color_at(picture, area.x + at % area.width,
                                                            area.y + at / area.width));
    }
    return count;
}

static void a_grey_ramp_stays_grey_beside_colours(void **state)
{
    (void)state;
    ink_palette *palette = palette_of(soft_colors, INKI_COUNT(soft_colors));
    ink_surface *picture = scene_paint(INK_ZX_WIDTH, INK_ZX_HEIGHT, 1);
    for (int32_t x = 0; x < INK_ZX_WIDTH; x++) {
        fill_area(picture, (ink_rect){x, 0, 1, 64}, inki_opaque(0x010101U * (uint32_t)x));
    }
    for (int n = 0; n < 8; n++) {
        ink_convert_options options =
            *INK_CONVERT(.dither = (ink_dither)(n % 4),
                         .look = n < 4 ? INK_LOOK_AUTO : INK_LOOK_FAITHFUL);
        ink_surface *zx = as_zx(picture, &options);
        options.palette = palette;
        ink_surface *indexed = converted(picture, &options);
        for (int32_t at = 0; at < INK_ZX_WIDTH * 64; at++) {
            assert_true(is_grey(ink_surface_color_at(zx, at % 256, at / 256)));
            assert_true(is_grey(ink_surface_color_at(indexed, at % 256, at / 256)));
        }
        ink_surface_destroy(indexed);
        ink_surface_destroy(zx);
    }
    ink_surface_destroy(picture);
    ink_palette_destroy(palette);
}

/* The nearest to this pond in Oklab is the dark grey. */
static void a_dull_blue_stays_blue_without_a_dither(void **state)
{
    (void)state;
    ink_palette *palette = palette_of(soft_colors, INKI_COUNT(soft_colors));
    ink_surface *pond = filled(4, 4, inki_opaque(0x486888));
    ink_surface *result = converted(pond, INK_CONVERT(.palette = palette, .dither = INK_DITHER_NONE,
                                                      .look = INK_LOOK_FAITHFUL));
    ink_rgba color = ink_surface_color_at(result, 0, 0);
    assert_true(color.b > color.r + 40);
    ink_surface_destroy(result);
    ink_surface_destroy(pond);
    ink_palette_destroy(palette);
}

static void skin_is_not_mixed_from_green(void **state)
{
    (void)state;
    enum { GREEN = 3 };
    ink_palette *palette = palette_of(soft_colors, INKI_COUNT(soft_colors));
    ink_surface *cheek = filled(64, 64, INKI_BLACK);
    for (int32_t x = 0; x < 64; x++) {
        fill_area(cheek, (ink_rect){x, 0, 1, 64}, inki_opaque(0x705848 + 0x010101U * (uint32_t)x));
    }
    int32_t greens[2] = {0, 0};
    for (int n = 0; n < 2; n++) {
        ink_surface *result = converted(
            cheek, INK_CONVERT(.palette = palette, .look = n ? INK_LOOK_VIVID : INK_LOOK_FAITHFUL));
        for (int32_t at = 0; at < 64 * 64; at++) {
            greens[n] += index_at(result, at % 64, at / 64) == GREEN;
        }
        ink_surface_destroy(result);
    }
    assert_in_range(greens[0], 100, 64 * 64);
    assert_in_range(greens[1], 0, 20);
    ink_surface_destroy(cheek);
    ink_palette_destroy(palette);
}

static void white_is_the_lightest_of_a_palette_without_greys(void **state)
{
    (void)state;
    ink_palette *greens = palette_of((uint32_t[]){0x103810, 0x306030, 0x88A810, 0x98C010}, 4);
    ink_surface *picture = filled(8, 8, INKI_WHITE);
    fill_area(picture, (ink_rect){4, 0, 4, 8}, INKI_BLACK);
    for (ink_look look = INK_LOOK_AUTO; look <= INK_LOOK_FLAT; look++) {
        ink_surface *result = converted(
            picture, INK_CONVERT(.palette = greens, .look = look, .dither = INK_DITHER_NONE));
        assert_true(index_at(result, 0, 0) == 3 && index_at(result, 7, 7) == 0);
        ink_surface_destroy(result);
    }
    ink_surface_destroy(picture);
    ink_palette_destroy(greens);
}

/* An orange box and a white line on blue. The box has smoothed edges, and the line falls between
 * two columns of pixels, so that neither is even half white. */
static ink_surface *smooth_logo(void)
{
    ink_rgba blue = inki_opaque(0x1C3E92);
    ink_surface *logo = blank_screen(0x1C3E92);
    for (int32_t x = 19; x < 121; x++) {
        fill_area(logo, (ink_rect){x, 19, 1, 62},
                  inki_mix_rgb(blue, inki_opaque(0xFF8C1A), (unsigned)(2 * x)));
    }
    fill_area(logo, (ink_rect){20, 20, 100, 60}, inki_opaque(0xFF8C1A));
    fill_area(logo, (ink_rect){150, 100, 40, 40}, inki_opaque(0xFAFAF5));
    fill_area(logo, (ink_rect){202, 20, 1, 100}, inki_mix_rgb(blue, inki_opaque(0xFAFAF5), 110));
    fill_area(logo, (ink_rect){203, 20, 1, 100}, inki_mix_rgb(blue, inki_opaque(0xFAFAF5), 50));
    return logo;
}

static void drawn_art_is_flat_and_keeps_its_faint_lines(void **state)
{
    (void)state;
    ink_palette *palette = palette_of(soft_colors, INKI_COUNT(soft_colors));
    ink_surface *logo = smooth_logo();
    ink_surface *results[] = {as_zx(logo, NULL), converted(logo, INK_CONVERT(.palette = palette)),
                              converted(logo, INK_CONVERT(.look = INK_LOOK_FLAT))};
    for (size_t n = 0; n < INKI_COUNT(results); n++) {
        assert_int_equal(count_like_first(results[n], (ink_rect){0, 150, 256, 42}), 256 * 42);
        assert_int_equal(count_like_first(results[n], (ink_rect){20, 20, 100, 60}), 100 * 60);
        assert_int_not_equal(index_at(results[n], 0, 0), index_at(results[n], 50, 50));
        assert_int_equal(count_like_first(results[n], (ink_rect){202, 20, 2, 100}), 100);
        assert_int_equal(index_at(results[n], 202, 20), index_at(results[n], 170, 120));
    }
    assert_int_equal(ink_palette_count(ink_surface_palette(results[2])), 3);
    for (size_t n = 0; n < INKI_COUNT(results); n++) {
        ink_surface_destroy(results[n]);
    }
    ink_surface_destroy(logo);
    ink_palette_destroy(palette);
}

static void colours_that_meet_stay_apart(void **state)
{
    (void)state;
    ink_palette *palette = palette_of((uint32_t[]){0x000000, 0xFFFFFF}, 2);
    ink_surface *picture = filled(40, 40, inki_opaque(0xFFFFF0));
    fill_area(picture, (ink_rect){10, 10, 8, 8}, inki_opaque(0xE04040));
    ink_surface *nearest =
        converted(picture, INK_CONVERT(.palette = palette, .dither = INK_DITHER_NONE,
                                       .look = INK_LOOK_FAITHFUL));
    ink_surface *flat = converted(picture, INK_CONVERT(.palette = palette));
    assert_int_equal(index_at(nearest, 12, 12), 1);
    assert_true(index_at(flat, 12, 12) == 0 && index_at(flat, 0, 0) == 1);
    ink_surface_destroy(flat);
    ink_surface_destroy(nearest);
    ink_surface_destroy(picture);
    ink_palette_destroy(palette);
}

static void vivid_brings_out_a_dark_picture(void **state)
{
    (void)state;
    ink_surface *picture = scene_paint(INK_ZX_WIDTH, INK_ZX_HEIGHT, 1);
    int32_t black[2] = {0, 0};
    for (int n = 0; n < 2; n++) {
        ink_surface *shown = as_zx(
            picture, INK_CONVERT(.gamma = 0.5F, .look = n ? INK_LOOK_AUTO : INK_LOOK_FAITHFUL));
        for (int32_t at = 0; at < INK_ZX_WIDTH * INK_ZX_HEIGHT; at++) {
            black[n] += index_at(shown, at % 256, at / 256) % 8 == 0;
        }
        ink_surface_destroy(shown);
    }
    assert_true(black[1] < black[0] * 9 / 10);
    ink_surface_destroy(picture);
}

/* What JPEG does: colour is shared over 2x2 blocks, and luma gets some noise. */
static void compress(ink_surface *picture)
{
    uint64_t random = 9;
    for (int32_t block = 0; block < 128 * 96; block++) {
        ink_rgba *pixels[4];
        int chroma[3] = {0, 0, 0};
        for (int n = 0; n < 4; n++) {
            pixels[n] = (ink_rgba *)ink_surface_row(picture, block / 128 * 2 + n / 2) +
                        block % 128 * 2 + n % 2;
            for (int channel = 0; channel < 3; channel++) {
                chroma[channel] += ((uint8_t *)pixels[n])[channel] - inki_luma(*pixels[n]);
            }
        }
        for (int n = 0; n < 4; n++) {
            int luma = inki_luma(*pixels[n]) + random_between(&random, -6, 6);
            for (int channel = 0; channel < 3; channel++) {
                ((uint8_t *)pixels[n])[channel] =
                    (uint8_t)INKI_MIN(INKI_MAX(luma + chroma[channel] / 4, 0), 255);
            }
        }
    }
}

static void a_compressed_spectrum_screen_is_restored(void **state)
{
    (void)state;
    ink_surface *scene = scene_paint(INK_ZX_WIDTH, INK_ZX_HEIGHT, 1);
    ink_surface *art = as_zx(scene, INK_CONVERT(.dither = INK_DITHER_ORDERED));
    ink_surface *spoiled = true_color_of(art);
    compress(spoiled);
    int32_t wrong[2] = {0, 0};
    for (int n = 0; n < 2; n++) {
        ink_surface *shown =
            as_zx(spoiled, INK_CONVERT(.look = n ? INK_LOOK_AUTO : INK_LOOK_FAITHFUL,
                                       .dither = INK_DITHER_NONE));
        for (int32_t at = 0; at < INK_ZX_WIDTH * INK_ZX_HEIGHT; at++) {
            wrong[n] += inki_distance(ink_surface_color_at(art, at % 256, at / 256),
                                      ink_surface_color_at(shown, at % 256, at / 256)) > 0;
        }
        ink_surface_destroy(shown);
    }
    assert_in_range(wrong[1], 0, wrong[0] / 3);
    ink_surface_destroy(spoiled);
    ink_surface_destroy(art);
    ink_surface_destroy(scene);
}

static void no_look_touches_legal_art(void **state)
{
    (void)state;
    ink_palette *palette = palette_of(soft_colors, INKI_COUNT(soft_colors));
    ink_surface *scene = scene_paint(INK_ZX_WIDTH, INK_ZX_HEIGHT, 1);
    ink_surface *zx = as_zx(scene, INK_CONVERT(.dither = INK_DITHER_DIFFUSION));
    ink_surface *indexed =
        converted(scene, INK_CONVERT(.palette = palette, .dither = INK_DITHER_DIFFUSION));
    ink_surface *true_color = true_color_of(indexed);
    for (ink_look look = INK_LOOK_AUTO; look <= INK_LOOK_FLAT; look++) {
        ink_surface *results[] = {
            as_zx(zx, INK_CONVERT(.look = look)),
            as_zx(zx, INK_CONVERT(.look = look, .zx_layout = INK_ZX_LAYOUT_8X2,
                                  .dither = INK_DITHER_NONE)),
            converted(true_color, INK_CONVERT(.palette = palette, .look = look))};
        for (size_t n = 0; n < INKI_COUNT(results); n++) {
            assert_same_colors(results[n], n < 2 ? zx : indexed);
            ink_surface_destroy(results[n]);
        }
    }
    ink_surface_destroy(true_color);
    ink_surface_destroy(indexed);
    ink_surface_destroy(zx);
    ink_surface_destroy(scene);
    ink_palette_destroy(palette);
}

static void the_commoner_colour_is_the_paper_everywhere(void **state)
{
    (void)state;
    ink_surface *picture = blank_screen(0xF0E040);
    fill_area(picture, (ink_rect){30, 30, 60, 60}, inki_opaque(0x2030A0));
    ink_zx_screen *screen;
    assert_ok(ink_convert_zx(&screen, picture, NULL));
    const uint8_t *bytes = ink_zx_bytes(screen, NULL);
    for (size_t at = INK_ZX_BITMAP_BYTES; at < INK_ZX_SCREEN_BYTES; at++) {
        assert_int_equal(bytes[at] & 0x3F, INK_ZX_YELLOW << 3 | INK_ZX_BLUE);
    }
    assert_true(bytes[0] == 0 && bytes[INK_ZX_PIXEL_OFFSET(48, 48)] == 0xFF);
    ink_zx_destroy(screen);
    ink_surface_destroy(picture);
}

static void shorter_cells_and_ulaplus_come_nearer(void **state)
{
    (void)state;
    const struct {
        ink_zx_layout layout;
        bool ulaplus;
        size_t length;
    } screens[] = {{INK_ZX_LAYOUT_STANDARD, false, 6912},
                   {INK_ZX_LAYOUT_TIMEX, false, 12288},
                   {INK_ZX_LAYOUT_STANDARD, true, 6976},
                   {INK_ZX_LAYOUT_8X2, true, 9280}};
    ink_surface *picture = scene_paint(INK_ZX_WIDTH, INK_ZX_HEIGHT, 1);
    double last = 100;
    for (size_t n = 0; n < INKI_COUNT(screens); n++) {
        ink_convert_options options =
            *INK_CONVERT(.zx_layout = screens[n].layout, .ulaplus = screens[n].ulaplus,
                         .look = INK_LOOK_FAITHFUL, .dither = INK_DITHER_DIFFUSION);
        ink_zx_screen *screen;
        size_t length;
        assert_ok(ink_convert_zx(&screen, picture, &options));
        ink_zx_bytes(screen, &length);
        assert_true(length == screens[n].length && ink_zx_layout_of(screen) == screens[n].layout);
        ink_surface *shown = judge_show_zx(screen);
        ink_zx_destroy(screen);
        double error = judge_compare(picture, shown).blurred;
        assert_true(error < last);
        last = error;
        assert_ok(ink_convert_zx(&screen, shown, &options));
        ink_surface *again = judge_show_zx(screen);
        assert_same_colors(again, shown);
        ink_surface_destroy(again);
        ink_surface_destroy(shown);
        ink_zx_destroy(screen);
    }
    ink_surface_destroy(picture);
}

int test_looks(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grey_ramp_stays_grey_beside_colours),
        cmocka_unit_test(a_dull_blue_stays_blue_without_a_dither),
        cmocka_unit_test(skin_is_not_mixed_from_green),
        cmocka_unit_test(white_is_the_lightest_of_a_palette_without_greys),
        cmocka_unit_test(drawn_art_is_flat_and_keeps_its_faint_lines),
        cmocka_unit_test(colours_that_meet_stay_apart),
        cmocka_unit_test(vivid_brings_out_a_dark_picture),
        cmocka_unit_test(a_compressed_spectrum_screen_is_restored),
        cmocka_unit_test(no_look_touches_legal_art),
        cmocka_unit_test(the_commoner_colour_is_the_paper_everywhere),
        cmocka_unit_test(shorter_cells_and_ulaplus_come_nearer),
    };
    return cmocka_run_group_tests_name("looks", tests, NULL, NULL);
}
