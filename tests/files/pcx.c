#include "suite.h"

enum { VERSION_AT = 1, COLORS_AT = 16, PALETTE_KIND_AT = 68 };

/* The window starts at 1, 1. */
static buffer start_pcx(uint32_t width, uint32_t height, uint8_t bits, uint8_t planes,
                        uint32_t plane_bytes)
{
    buffer file = {0};
    PUT(&file, 10, 5, 1, bits, 1, 0, 1, 0);
    put_little(&file, width, 2);
    put_little(&file, height, 2);
    file.length = 65;
    PUT(&file, planes);
    put_little(&file, plane_bytes, 2);
    file.length = 128;
    return file;
}

static void runs_cross_rows_and_the_palette_follows(void **state)
{
    (void)state;
    buffer file = start_pcx(3, 2, 8, 1, 4);
    PUT(&file, 1, 0xC5, 7, 0xC1, 0xC2, 0, 12);
    for (uint32_t n = 0; n < 256; n++) {
        put_big(&file, n << 16 | 0x0102, 3);
    }
    ink_surface *surface = load_good("pcx", &file);
    assert_indices(surface, "177 77+");
    assert_int_equal(pixel_at(surface, 2, 1), 0xC20102FF);
    ink_surface_destroy(surface);

    file.length--;
    assert_no_picture(file, "a.pcx", INK_ERROR_DATA, "palette of 256 colours is cut short");
    file.length -= 768;
    assert_no_picture(file, "a.pcx", INK_ERROR_DATA, "missing");
    file.data[PALETTE_KIND_AT] = 2;
    surface = load_good("pcx", &file);
    assert_int_equal(pixel_at(surface, 2, 1), 0xC2C2C2FF);
    ink_surface_destroy(surface);
}

static void assert_shows(const buffer *file, const char *digits, size_t index, uint32_t color)
{
    ink_surface *surface = load_good("pcx", file);
    assert_indices(surface, digits);
    assert_int_equal(entry_of(surface, index), color);
    ink_surface_destroy(surface);
}

static void ega_planes_merge_under_the_header_or_standard_colors(void **state)
{
    (void)state;
    buffer file = start_pcx(4, 1, 1, 4, 1);
    PUT(&file, 0x90, 0x50, 0x30, 0x10);
    file.data[COLORS_AT + 3 * 6] = 0x77;
    assert_shows(&file, "124f", 6, 0x770000FF);
    file.data[VERSION_AT] = 3;
    assert_shows(&file, "124f", 6, 0xAA5500FF);
}

static void a_blank_mono_palette_is_black_and_white(void **state)
{
    (void)state;
    buffer file = start_pcx(3, 1, 1, 1, 2);
    PUT(&file, 0xA0, 0);
    assert_shows(&file, "101", 1, 0xFFFFFFFF);
}

static void cga_settings_choose_the_palette(void **state)
{
    (void)state;
    buffer file = start_pcx(4, 1, 2, 1, 1);
    PUT(&file, 0x1B);
    file.data[VERSION_AT] = 2;
    file.data[COLORS_AT] = 0x10;
    file.data[COLORS_AT + 3] = 0x60;
    assert_shows(&file, "0123", 0, 0x0000AAFF);
    assert_shows(&file, "0123", 2, 0xFF55FFFF);
}

static void three_or_four_planes_are_true_colour(void **state)
{
    (void)state;
    for (uint8_t planes = 3; planes <= 4; planes++) {
        buffer file = start_pcx(2, 1, 8, planes, 2);
        PUT(&file, 1, 2, 3, 4, 5, 6, 7, 8);
        ink_surface *surface = load_good("pcx", &file);
        assert_int_equal(pixel_at(surface, 1, 0), planes == 3 ? 0x020406FF : 0x02040608);
        ink_surface_destroy(surface);
    }
}

static void bad_files_are_refused_before_allocating(void **state)
{
    (void)state;
    buffer file = start_pcx(40000, 1, 8, 1, 40000);
    assert_no_picture(file, "a.pcx", INK_ERROR_LIMIT, "40000x1");
    file = start_pcx(4000, 4000, 8, 1, 4000);
    assert_no_picture(file, "a.pcx", INK_ERROR_DATA, "cut short");
    file = start_pcx(9, 1, 1, 1, 1);
    assert_no_picture(file, "a.pcx", INK_ERROR_DATA, "byte 66");
    file = start_pcx(1, 1, 8, 2, 1);
    assert_no_picture(file, "a.pcx", INK_ERROR_UNSUPPORTED, "2 planes");
}

int test_pcx(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_cross_rows_and_the_palette_follows),
        cmocka_unit_test(ega_planes_merge_under_the_header_or_standard_colors),
        cmocka_unit_test(a_blank_mono_palette_is_black_and_white),
        cmocka_unit_test(cga_settings_choose_the_palette),
        cmocka_unit_test(three_or_four_planes_are_true_colour),
        cmocka_unit_test(bad_files_are_refused_before_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
