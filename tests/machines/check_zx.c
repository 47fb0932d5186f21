/* Checking pictures for the Spectrum. */
#include "machines.h"

static ink_surface *picture_of(const ink_zx_screen *screen, const ink_palette *palette,
                               int32_t border)
{
    ink_surface *picture = new_surface(256 + border * 64, 192 + border * 48, INK_FORMAT_RGBA32);
    assert_ok(ink_zx_render(
        picture, INK_ZX_VIEW(.screen = screen, .palette = palette, .border = INK_INDEX(border))));
    return picture;
}

static ink_surface *black_picture(int32_t width, int32_t height)
{
    ink_surface *picture = new_surface(width, height, INK_FORMAT_RGBA32);
    put_rgb(picture, (ink_rect){0, 0, width, height}, 0);
    return picture;
}

/* The report's screen must show what `screen` does, in the library's own colours. */
static void assert_recovers(const ink_report *report, const ink_zx_screen *screen)
{
    assert_int_equal(ink_report_count(report), 0);
    ink_surface *got = picture_of(ink_report_zx(report), NULL, 0);
    ink_surface *wanted = picture_of(screen, NULL, 0);
    assert_same_picture(got, wanted);
    ink_surface_destroy(got);
    ink_surface_destroy(wanted);
}

static void legal_art_passes_at_any_levels(void **unused)
{
    (void)unused;
    static const int32_t levels[][2] = {{192, 255}, {200, 255}, {205, 255},
                                        {215, 255}, {238, 255}, {162, 231}};
    static const uint32_t impure[] = {0x000000, 0x0100CE, 0xCF0100, 0xCF01CE, 0x00CF15, 0x01CFCF,
                                      0xCFCF15, 0xCFCFCF, 0x080808, 0x0200FD, 0xFF0201, 0xFF02FD,
                                      0x00FF1C, 0x02FFFF, 0xFFFF1D, 0xFFFFFF};
    uint64_t seed = 1;
    for (size_t n = 0; n <= COUNT(levels); n++) {
        ink_palette *palette;
        assert_ok(
            n < COUNT(levels)
                ? ink_zx_palette_create(
                      &palette, INK_ZX_PALETTE(.level = levels[n][0], .bright_level = levels[n][1]))
                : ink_palette_create(&palette, INK_PALETTE(.rgb = impure, .count = 16)));
        ink_zx_screen *screen = random_zx_screen(&seed, 6912, INK_ZX_FORMAT_SCR);
        ink_surface *picture = picture_of(screen, palette, (int32_t)(n % 2));
        ink_report *report = check_picture(picture, INK_MACHINE_ZX);
        assert_recovers(report, screen);
        ink_report_destroy(report);
        ink_surface_destroy(picture);
        ink_zx_destroy(screen);
        ink_palette_destroy(palette);
    }
}

static void any_colours_pass_with_their_palette(void **unused)
{
    (void)unused;
    uint64_t seed = 2;
    uint32_t rgb[16];
    random_fill(&seed, rgb, sizeof rgb);
    ink_palette *palette;
    assert_ok(ink_palette_create(&palette, INK_PALETTE(.rgb = rgb, .count = 16)));
    ink_zx_screen *screen = random_zx_screen(&seed, 9216, INK_ZX_FORMAT_IFL);
    ink_surface *picture = picture_of(screen, palette, 0);
    ink_report *report;
    assert_ok(
        ink_check(&report, INK_CHECK(.picture = picture, .palette = palette,
                                     .machine = INK_MACHINE_ZX, .layout = INK_ZX_LAYOUT_8X2)));
    assert_recovers(report, screen);
    ink_report_destroy(report);
    ink_surface_destroy(picture);
    ink_zx_destroy(screen);
    ink_palette_destroy(palette);
}

static ink_surface *faulty_picture(void)
{
    ink_surface *picture = black_picture(256, 192);
    put_rgb(picture, (ink_rect){8, 0, 4, 4}, 0xD70000);
    put_pixel(picture, 15, 7, 0x00D700);
    put_rgb(picture, (ink_rect){248, 184, 8, 8}, 0x0000D7);
    put_pixel(picture, 250, 190, 0xFFFF00);
    put_pixel(picture, 100, 100, 0xFF8000);
    /* Black goes with bright, and the customary normal levels go with each other. */
    put_pixel(picture, 40, 40, 0xFFFFFF);
    put_rgb(picture, (ink_rect){48, 40, 8, 8}, 0xC00000);
    put_pixel(picture, 48, 40, 0xCDCDCD);
    return picture;
}

static void each_offence_has_its_place_and_colours(void **unused)
{
    (void)unused;
    ink_surface *picture = faulty_picture();
    ink_report *report = check_picture(picture, INK_MACHINE_ZX);
    assert_int_equal(ink_report_count(report), 3);
    const ink_offence *third =
        assert_offence(report, 0, INK_OFFENCE_CELL_COLORS, (ink_rect){8, 0, 8, 8});
    assert_int_equal(third->count, 3);
    assert_int_equal(rgb_of(third->colors[2]), 0x00D700);
    const ink_offence *orange =
        assert_offence(report, 1, INK_OFFENCE_COLOR, (ink_rect){96, 96, 8, 8});
    assert_int_equal(orange->color_count, 1);
    assert_int_equal(rgb_of(orange->colors[0]), 0xFF8000);
    assert_offence(report, 2, INK_OFFENCE_BRIGHT, (ink_rect){248, 184, 8, 8});
    assert_null(ink_report_offence(report, 3));
    assert_null(ink_report_zx(report));
    ink_report_destroy(report);
    starve_check(*INK_CHECK(.picture = picture, .machine = INK_MACHINE_ZX));
    ink_surface_destroy(picture);
}

static void a_gentle_gradient_is_not_one_colour(void **unused)
{
    (void)unused;
    ink_surface *picture = black_picture(256, 192);
    for (int32_t column = 0; column < 32; column++) {
        put_rgb(picture, (ink_rect){column * 8, 0, 8, 8}, (uint32_t)(160 + column) * 0x010101);
    }
    ink_report *report = check_picture(picture, INK_MACHINE_ZX);
    /* Two shades are its normal and bright, and only those within 8 of them pass for either. */
    assert_int_equal(ink_report_count(report), 11);
    ink_report_destroy(report);
    ink_surface_destroy(picture);
}

static void an_enlarged_screen_is_judged_by_its_own_pixels(void **unused)
{
    (void)unused;
    ink_surface *picture = black_picture(640, 480);
    put_rgb(picture, (ink_rect){64, 48, 2, 2}, 0xD70000);
    put_rgb(picture, (ink_rect){78, 62, 2, 2}, 0x0000D7);
    ink_report *report = check_picture(picture, INK_MACHINE_ZX);
    assert_int_equal(ink_report_count(report), 1);
    assert_offence(report, 0, INK_OFFENCE_CELL_COLORS, (ink_rect){64, 48, 16, 16});
    ink_report_destroy(report);

    put_pixel(picture, 0, 479, 0xD70000);
    report = check_picture(picture, INK_MACHINE_ZX);
    assert_mentions(assert_offence(report, 0, INK_OFFENCE_STRAY, (ink_rect){0, 479, 1, 1})->message,
                    "border");
    assert_offence(report, 1, INK_OFFENCE_CELL_COLORS, (ink_rect){64, 48, 16, 16});
    ink_report_destroy(report);

    put_rgb(picture, (ink_rect){0, 0, 20, 480}, 0x00D700);
    report = check_picture(picture, INK_MACHINE_ZX);
    assert_mentions(
        assert_offence(report, 0, INK_OFFENCE_SIZE, (ink_rect){0, 0, 640, 480})->message,
        "256x192");
    ink_report_destroy(report);
    ink_surface_destroy(picture);
}

static ink_surface *screenshot_of(const ink_zx_screen *screen, ink_rect frame, int32_t zoom)
{
    ink_surface *art = picture_of(screen, NULL, 0);
    ink_surface *shot = black_picture(frame.width * zoom, frame.height * zoom);
    for (int32_t y = 0; y < frame.height; y++) {
        put_rgb(shot, (ink_rect){0, y * zoom, frame.width * zoom, zoom},
                y % 5 < 2 ? 0xD7D700 : 0xD7);
    }
    for (int32_t at = 0; at < 256 * 192; at++) {
        put_rgb(shot,
                (ink_rect){(frame.x + at % 256) * zoom, (frame.y + at / 256) * zoom, zoom, zoom},
                rgb_at(art, at % 256, at / 256));
    }
    ink_surface_destroy(art);
    return shot;
}

static void the_screen_is_found_in_any_border_at_any_size(void **unused)
{
    (void)unused;
    static const ink_rect frames[] = {{48, 48, 352, 296},
                                      {48, 56, 352, 304},
                                      {32, 32, 320, 256},
                                      {20, 19, 296, 230},
                                      {0, 0, 256, 192}};
    uint64_t seed = 3;
    ink_zx_screen *screen = random_zx_screen(&seed, 6912, INK_ZX_FORMAT_SCR);
    for (size_t n = 0; n < COUNT(frames); n++) {
        int32_t zoom = (int32_t)n % 3 + 1;
        ink_surface *shot = screenshot_of(screen, frames[n], zoom);
        ink_report *report = check_picture(shot, INK_MACHINE_ZX);
        assert_recovers(report, screen);
        ink_report_destroy(report);

        ink_rect stray = {zoom > 1 ? 100 * zoom : 3, 100 * zoom, 1, 1};
        put_rgb(shot, stray, 0x123456);
        report = check_picture(shot, INK_MACHINE_ZX);
        assert_int_equal(ink_report_count(report), 1);
        assert_offence(report, 0, INK_OFFENCE_STRAY, stray);
        ink_report_destroy(report);
        ink_surface_destroy(shot);
    }
    ink_zx_destroy(screen);
}

static void one_wrong_colour_is_one_group(void **unused)
{
    (void)unused;
    ink_surface *picture = black_picture(256, 192);
    put_rgb(picture, (ink_rect){0, 0, 256, 20}, 0xD76010);
    put_pixel(picture, 100, 100, 0x404080);
    ink_report *report = check_picture(picture, INK_MACHINE_ZX);
    assert_int_equal(ink_report_count(report), 97);
    for (size_t n = 0; n < 97; n++) {
        assert_int_equal(ink_report_offence(report, n)->alike, n == 0 ? 96 : n == 96);
    }
    ink_report_destroy(report);
    ink_surface_destroy(picture);
}

static void two_colour_art_has_one_attribute(void **unused)
{
    (void)unused;
    ink_surface *picture = black_picture(256, 192);
    put_rgb(picture, (ink_rect){0, 0, 256, 192}, 0xC8C8C8);
    put_rgb(picture, (ink_rect){9, 9, 50, 30}, 0);
    put_rgb(picture, (ink_rect){100, 100, 9, 9}, 0xCECBCE);
    ink_report *report = check_picture(picture, INK_MACHINE_ZX);
    const uint8_t *bytes = ink_zx_bytes(ink_report_zx(report), NULL);
    for (size_t at = INK_ZX_BITMAP_BYTES; at < INK_ZX_SCREEN_BYTES; at++) {
        assert_int_equal(bytes[at], 0x38);
    }
    assert_int_equal(bytes[INK_ZX_PIXEL_OFFSET(16, 16)], 0xFF);
    ink_report_destroy(report);
    ink_surface_destroy(picture);
}

static void a_small_picture_sits_on_black(void **unused)
{
    (void)unused;
    ink_surface *picture = new_surface(11, 5, INK_FORMAT_RGBA32);
    put_pixel(picture, 10, 4, 0x00FFFF);
    ink_report *report = check_picture(picture, INK_MACHINE_ZX);
    ink_surface *got = picture_of(ink_report_zx(report), NULL, 0);
    ink_surface *wanted = black_picture(256, 192);
    put_pixel(wanted, 10, 4, 0x00FFFF);
    assert_same_picture(got, wanted);
    ink_surface_destroy(wanted);
    ink_surface_destroy(got);
    ink_report_destroy(report);
    ink_surface_destroy(picture);
}

static void the_markup_points_at_the_surplus_pixel(void **unused)
{
    (void)unused;
    ink_surface *picture = faulty_picture();
    ink_report *report = check_picture(picture, INK_MACHINE_ZX);
    ink_canvas *canvas;
    assert_ok(ink_canvas_create(
        &canvas, INK_CANVAS(.width = 96, .height = 48, .format = INK_FORMAT_RGBA32)));
    ink_draw(canvas, picture, NULL, 0, 0, INK_PAINT(.width = 256 * 4, .height = 192 * 4));
    ink_surface_destroy(picture);
    ink_draw_report(canvas, report, 4);
    const ink_surface *marked = ink_canvas_target(canvas);
    assert_int_equal(rgb_at(marked, 15 * 4 + 1, 7 * 4 + 1), 0xFFFFFF);
    assert_int_equal(rgb_at(marked, 9 * 4 + 1, 1 * 4 + 1), 0xD70000);
    assert_int_equal(rgb_at(marked, 8 * 4, 20), 0xFF2848);
    assert_int_not_equal(rgb_at(marked, 1, 1), 0);
    ink_canvas_destroy(canvas);
    ink_report_destroy(report);
}

static void bad_options_are_refused(void **unused)
{
    (void)unused;
    ink_surface *picture = black_picture(8, 8);
    ink_report *report;
    assert_int_equal(ink_check(&report, INK_CHECK(.reserved = 1)), INK_ERROR_UNSUPPORTED);
    assert_int_equal(ink_check(&report, NULL), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_check(&report, INK_CHECK(.picture = picture)), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_check(&report, INK_CHECK(.machine = INK_MACHINE_ZX)), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_check(&report, INK_CHECK(.picture = picture, .machine = INK_MACHINE_NES,
                                                  .max_tiles = 257)),
                     INK_ERROR_ARGUMENT);
    assert_null(report);
    ink_surface_destroy(picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(legal_art_passes_at_any_levels),
        cmocka_unit_test(any_colours_pass_with_their_palette),
        cmocka_unit_test(each_offence_has_its_place_and_colours),
        cmocka_unit_test(a_gentle_gradient_is_not_one_colour),
        cmocka_unit_test(an_enlarged_screen_is_judged_by_its_own_pixels),
        cmocka_unit_test(the_screen_is_found_in_any_border_at_any_size),
        cmocka_unit_test(one_wrong_colour_is_one_group),
        cmocka_unit_test(two_colour_art_has_one_attribute),
        cmocka_unit_test(a_small_picture_sits_on_black),
        cmocka_unit_test(the_markup_points_at_the_surplus_pixel),
        cmocka_unit_test(bad_options_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
