#include "suite.h"

static void assert_usual_nes_parts(const ink_nes_state *nes, int32_t max_tiles)
{
    assert_int_equal(nes->chr_length, 4096);
    assert_int_equal(nes->nametables_length, 1024);
    assert_int_equal(nes->palette_length, 16);
    for (int n = 0; n < 16; n++) {
        assert_true(nes->palette[n] < 64 && nes->palette[n] != 0x0D);
        assert_int_equal(nes->palette[n & 12], nes->palette[0]);
    }
    for (int cell = 0; cell < 960; cell++) {
        assert_true(nes->nametables[cell] < max_tiles);
    }
}

static ink_surface *as_nes(const ink_surface *picture, const ink_convert_options *options)
{
    ink_nes_screen *screen;
    assert_ok(ink_convert_nes(&screen, picture, options));
    assert_usual_nes_parts(ink_nes_state_of(screen),
                           options && options->max_tiles ? options->max_tiles : 256);
    ink_surface *shown = judge_show_nes(screen);
    ink_nes_destroy(screen);
    return shown;
}

/* Takes over `shown`. */
static double blurred_error(const ink_surface *picture, ink_surface *shown)
{
    double error = judge_compare(picture, shown).blurred;
    ink_surface_destroy(shown);
    return error;
}

static void assert_same_colors_outside(const ink_surface *got, ink_surface *wanted, ink_rect area)
{
    ink_surface *masked = true_color_of(got);
    fill_area(masked, area, INKI_BLACK);
    fill_area(wanted, area, INKI_BLACK);
    assert_same_colors(masked, wanted);
    ink_surface_destroy(masked);
}

static ink_surface *random_spectrum_art(int32_t level)
{
    uint64_t random = 4;
    uint8_t bytes[INK_ZX_SCREEN_BYTES];
    random_fill(&random, bytes, sizeof bytes);
    ink_palette *palette;
    assert_ok(ink_zx_palette_create(&palette, INK_ZX_PALETTE(.level = level)));
    ink_surface *art = filled(INK_ZX_WIDTH, INK_ZX_HEIGHT, INKI_BLACK);
    assert_ok(ink_zx_render(art, INK_ZX_VIEW(.bytes = bytes, .palette = palette)));
    ink_palette_destroy(palette);
    return art;
}

static void legal_spectrum_art_is_unchanged_at_any_level(void **state)
{
    (void)state;
    static const int32_t levels[] = {192, 200, 205, 215};
    ink_surface *usual = random_spectrum_art(215);
    for (size_t n = 0; n < INKI_COUNT(levels); n++) {
        ink_surface *art = random_spectrum_art(levels[n]);
        ink_surface *shown = as_zx(art, NULL);
        assert_same_colors(shown, usual);
        ink_surface_destroy(shown);
        ink_surface_destroy(art);
    }
    ink_surface_destroy(usual);
}

static void one_illegal_cell_changes_no_other(void **state)
{
    (void)state;
    ink_surface *art = random_spectrum_art(192);
    ink_surface *usual = random_spectrum_art(215);
    fill_area(art, (ink_rect){42, 42, 4, 4}, inki_opaque(0x997733));
    ink_surface *shown = as_zx(art, NULL);
    assert_same_colors_outside(shown, usual, (ink_rect){40, 40, 8, 8});
    ink_surface_destroy(shown);
    ink_surface_destroy(usual);
    ink_surface_destroy(art);
}

static void small_art_keeps_its_pixels_when_asked(void **state)
{
    (void)state;
    ink_surface *art = filled(13, 21, inki_opaque(0xD70000));
    fill_area(art, (ink_rect){3, 5, 7, 9}, inki_opaque(0xD7D700));
    ink_surface *corner = as_zx(art, INK_CONVERT(.fit = INK_FIT_NONE));
    ink_surface *middle =
        as_zx(art, INK_CONVERT(.width = 16, .height = 24, .fit = INK_FIT_STRETCH));
    for (int32_t at = 0; at < 13 * 21; at++) {
        assert_color_at(corner, at % 13, at / 13, ink_surface_color_at(art, at % 13, at / 13));
    }
    assert_color_at(middle, 119, 80, INKI_BLACK);
    assert_color_at(middle, 120, 80, inki_opaque(0xD70000));
    assert_color_at(corner, 100, 100, INKI_BLACK);
    ink_zx_screen *screen;
    assert_int_equal(ink_convert_zx(&screen, art, INK_CONVERT(.width = 200)), INK_ERROR_LIMIT);
    ink_surface_destroy(middle);
    ink_surface_destroy(corner);
    ink_surface_destroy(art);
}

static void a_spectrum_search_beats_the_other_dithers(void **state)
{
    (void)state;
    ink_surface *picture = scene_paint(INK_ZX_WIDTH, INK_ZX_HEIGHT, 1);
    double best = blurred_error(picture, as_zx(picture, INK_CONVERT(.look = INK_LOOK_FAITHFUL)));
    assert_true(best < 7.5);
    for (ink_dither dither = INK_DITHER_NONE; dither <= INK_DITHER_DIFFUSION; dither++) {
        assert_true(best <
                    blurred_error(picture, as_zx(picture, INK_CONVERT(.dither = dither,
                                                                      .look = INK_LOOK_FAITHFUL))));
    }
    ink_surface_destroy(picture);
}

/* Oklab alone would show this dusk in black and cyan, or black and white. */
static void a_dull_blue_sky_stays_blue_on_the_spectrum(void **state)
{
    (void)state;
    ink_surface *sky = filled(INK_ZX_WIDTH, INK_ZX_HEIGHT, INKI_BLACK);
    for (int32_t y = 0; y < INK_ZX_HEIGHT; y++) {
        ink_rgba color = inki_mix_rgb(inki_opaque(0x142040), inki_opaque(0x28406C), (unsigned)y);
        fill_area(sky, (ink_rect){0, y, INK_ZX_WIDTH, 1}, color);
    }
    ink_surface *shown = as_zx(sky, INK_CONVERT(.look = INK_LOOK_FAITHFUL));
    int blue = 0;
    for (int32_t at = 0; at < INK_ZX_WIDTH * INK_ZX_HEIGHT; at++) {
        int color = index_at(shown, at % INK_ZX_WIDTH, at / INK_ZX_WIDTH) & 7;
        assert_true(color == INK_ZX_BLACK || color == INK_ZX_BLUE);
        blue += color;
    }
    assert_true(blue > INK_ZX_WIDTH * INK_ZX_HEIGHT / 8);
    ink_surface_destroy(shown);
    ink_surface_destroy(sky);
}

/* Random tiles on the left half, and the backdrop on the right. */
static ink_surface *random_nes_art(void)
{
    static const uint8_t palette[16] = {0x21, 0x0F, 0x16, 0x30, 0x21, 0x09, 0x1A, 0x2A,
                                        0x21, 0x07, 0x17, 0x28, 0x21, 0x04, 0x13, 0x25};
    uint64_t random = 5;
    uint8_t chr[4096] = {0};
    uint8_t nametable[1024];
    random_fill(&random, chr + 16, sizeof chr - 16);
    random_fill(&random, nametable, sizeof nametable);
    for (int cell = 0; cell < 960; cell++) {
        nametable[cell] = cell % 32 < 16 ? nametable[cell] : 0;
    }
    ink_surface *art = filled(INK_NES_WIDTH, INK_NES_HEIGHT, INKI_BLACK);
    assert_ok(
        ink_nes_render(art,
                       INK_NES_STATE(.chr = chr, .chr_length = sizeof chr, .nametables = nametable,
                                     .nametables_length = sizeof nametable, .palette = palette,
                                     .palette_length = sizeof palette),
                       NULL));
    return art;
}

static void legal_nes_art_is_unchanged(void **state)
{
    (void)state;
    ink_surface *art = random_nes_art();
    ink_surface *shown = as_nes(art, NULL);
    assert_same_colors(shown, art);
    ink_surface_destroy(shown);
    ink_surface_destroy(art);
}

static void one_illegal_area_changes_no_other(void **state)
{
    (void)state;
    ink_surface *art = random_nes_art();
    fill_area(art, (ink_rect){34, 34, 4, 4}, inki_opaque(0x997733));
    ink_surface *shown = as_nes(art, NULL);
    assert_same_colors_outside(shown, art, (ink_rect){32, 32, 16, 16});
    ink_surface_destroy(shown);
    ink_surface_destroy(art);
}

static void art_with_too_many_tiles_keeps_its_flat_areas(void **state)
{
    (void)state;
    ink_surface *art = random_nes_art();
    ink_surface *shown = as_nes(art, INK_CONVERT(.max_tiles = 128, .dither = INK_DITHER_DIFFUSION));
    int changed = 0;
    for (int32_t at = 0; at < INK_NES_WIDTH * INK_NES_HEIGHT; at++) {
        int32_t x = at % INK_NES_WIDTH;
        int32_t y = at / INK_NES_WIDTH;
        if (inki_distance(ink_surface_color_at(shown, x, y), ink_surface_color_at(art, x, y))) {
            assert_true(x < 128);
            changed++;
        }
    }
    assert_in_range(changed, 1, 128 * INK_NES_HEIGHT / 4);
    ink_surface_destroy(shown);
    ink_surface_destroy(art);
}

static void redrawing_nes_tiles_beats_merging_them(void **state)
{
    (void)state;
    ink_surface *picture = scene_paint(INK_NES_WIDTH, INK_NES_HEIGHT, 1);
    double best = blurred_error(picture, as_nes(picture, INK_CONVERT(.look = INK_LOOK_FAITHFUL)));
    double merged = blurred_error(
        picture,
        as_nes(picture, INK_CONVERT(.dither = INK_DITHER_DIFFUSION, .look = INK_LOOK_FAITHFUL)));
    double single = blurred_error(
        picture, as_nes(picture, INK_CONVERT(.max_tiles = 1, .dither = INK_DITHER_NONE)));
    assert_true(best < 6 && best < 0.95 * merged && merged < single);
    ink_surface_destroy(picture);
}

static void a_machine_needs_all_its_colours(void **state)
{
    (void)state;
    ink_surface *picture = filled(8, 8, INKI_WHITE);
    ink_palette *palette = primaries();
    ink_nes_screen *screen;
    ink_error error;
    assert_int_equal(
        ink_convert_nes(&screen, picture, INK_CONVERT(.palette = palette, .error = &error)),
        INK_ERROR_PALETTE);
    assert_mentions(error.message, "the NES has 64");
    ink_palette_destroy(palette);
    ink_surface_destroy(picture);
}

int test_screens(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(legal_spectrum_art_is_unchanged_at_any_level),
        cmocka_unit_test(one_illegal_cell_changes_no_other),
        cmocka_unit_test(small_art_keeps_its_pixels_when_asked),
        cmocka_unit_test(a_spectrum_search_beats_the_other_dithers),
        cmocka_unit_test(a_dull_blue_sky_stays_blue_on_the_spectrum),
        cmocka_unit_test(legal_nes_art_is_unchanged),
        cmocka_unit_test(one_illegal_area_changes_no_other),
        cmocka_unit_test(art_with_too_many_tiles_keeps_its_flat_areas),
        cmocka_unit_test(redrawing_nes_tiles_beats_merging_them),
        cmocka_unit_test(a_machine_needs_all_its_colours),
    };
    return cmocka_run_group_tests_name("screens", tests, NULL, NULL);
}
