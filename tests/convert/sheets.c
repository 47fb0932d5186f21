#include "suite.h"

/* Takes over the sheet. `values` has a digit for each pixel of the top row, 8 to a tile. */
static void assert_top_row(ink_surface *sheet, const char *values)
{
    ink_nes_screen *screen;
    assert_ok(ink_convert_chr(&screen, sheet, NULL));
    size_t length;
    const uint8_t *chr = ink_nes_bytes(screen, INK_NES_PART_CHR, &length);
    assert_int_equal(length, 2 * strlen(values));
    for (int32_t x = 0; values[x]; x++) {
        assert_int_equal(ink_nes_texel(chr, length, x / 8, x % 8, 0), values[x] - '0');
    }
    ink_nes_destroy(screen);
    ink_surface_destroy(sheet);
}

static ink_surface *indexed_row(const char *indices, int32_t width)
{
    ink_palette *palette = primaries();
    ink_surface *sheet;
    assert_ok(ink_surface_create(
        &sheet, INK_SURFACE(.width = width, .height = 1, .copy = indices, .palette = palette)));
    ink_palette_destroy(palette);
    return sheet;
}

static ink_surface *true_color_row(const char *indices, int32_t width)
{
    ink_surface *indexed = indexed_row(indices, width);
    ink_surface *sheet = true_color_of(indexed);
    ink_surface_destroy(indexed);
    return sheet;
}

static void indices_give_the_values_in_any_bank(void **state)
{
    (void)state;
    assert_top_row(indexed_row("\3\1\2\0\3\3\3\3\7\0\5", 11), "3120333330100000");
}

static void colours_go_from_dark_to_light(void **state)
{
    (void)state;
    assert_top_row(true_color_row("\7\1\6\2", 4), "30210000");
    assert_top_row(indexed_row("\7\1\6\2", 4), "30210000");
}

static void the_usual_greys_and_transparency_keep_their_values(void **state)
{
    (void)state;
    ink_surface *sheet = filled(8, 1, INKI_WHITE);
    fill_area(sheet, (ink_rect){1, 0, 1, 1}, inki_opaque(0xAAAAAA));
    fill_area(sheet, (ink_rect){2, 0, 1, 1}, (ink_rgba){255, 255, 255, 0});
    assert_top_row(sheet, "32033333");
}

static void tiles_may_each_have_their_own_colours(void **state)
{
    (void)state;
    assert_top_row(true_color_row("\0\1\2\7\0\0\0\0\6\4\5", 11), "0123000031200000");
}

static void a_fifth_colour_is_refused_by_position(void **state)
{
    (void)state;
    ink_surface *sheet = true_color_row("\0\0\0\0\0\0\0\0\1\2\3\4\5", 13);
    ink_nes_screen *screen;
    ink_error error;
    assert_int_equal(ink_convert_chr(&screen, sheet, INK_CONVERT(.error = &error)), INK_ERROR_DATA);
    assert_mentions(error.message, "tile at 8,0");
    assert_null(screen);
    ink_surface_destroy(sheet);
}

int test_sheets(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indices_give_the_values_in_any_bank),
        cmocka_unit_test(colours_go_from_dark_to_light),
        cmocka_unit_test(the_usual_greys_and_transparency_keep_their_values),
        cmocka_unit_test(tiles_may_each_have_their_own_colours),
        cmocka_unit_test(a_fifth_colour_is_refused_by_position),
    };
    return cmocka_run_group_tests_name("sheets", tests, NULL, NULL);
}
