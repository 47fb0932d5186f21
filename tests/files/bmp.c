#include "suite.h"

typedef struct layout {
    uint32_t header; /* its length. Default: 40 */
    int32_t width, height;
    uint32_t depth, compression;
    uint32_t colors; /* entry n is red n, green 16 + n, blue 32 + n */
    uint32_t masks[4];
} layout;

/* Everything up to the pixels. */
static buffer start_bmp(layout bmp)
{
    bmp.header = bmp.header ? bmp.header : 40;
    size_t side_bytes = bmp.header == 12 ? 2 : 4;
    buffer file = {.data = "BM", .length = 14};
    put_little(&file, bmp.header, 4);
    put_little(&file, (uint32_t)bmp.width, side_bytes);
    put_little(&file, (uint32_t)bmp.height, side_bytes);
    put_little(&file, 1 | bmp.depth << 16, 4);
    put_little(&file, bmp.compression, 16);
    put_little(&file, bmp.colors, 8);
    for (size_t n = 0; n < 4; n++) {
        put_little(&file, bmp.masks[n], 4);
    }
    size_t masks_after = bmp.header != 40       ? 0
                         : bmp.compression == 3 ? 3
                         : bmp.compression == 6 ? 4
                                                : 0;
    file.length = 14 + bmp.header + 4 * masks_after;
    for (uint32_t n = 0; n < bmp.colors; n++) {
        put_little(&file, n * 0x010101 + 0x001020, bmp.header == 12 ? 3 : 4);
    }
    file.data[10] = (uint8_t)file.length;
    return file;
}

static void every_header_gives_the_same_picture(void **state)
{
    (void)state;
    static const uint32_t headers[] = {12, 16, 40, 52, 56, 64, 108, 124};
    for (size_t n = 0; n < COUNT(headers); n++) {
        buffer file = start_bmp((layout){headers[n], 3, 2, .depth = 4, .colors = 7});
        PUT(&file, 0x45, 0x60, 0, 0, 0x12, 0x30, 0, 0);
        ink_surface *surface = load_good("bmp", &file);
        assert_indices(surface, "123 456");
        assert_int_equal(ink_palette_count(ink_surface_palette(surface)), 7);
        assert_int_equal(entry_of(surface, 6), 0x061626FF);
        ink_surface_destroy(surface);
    }
}

static void assert_loads_as(const buffer *file, const char *digits)
{
    ink_surface *surface = load_good("bmp", file);
    assert_indices(surface, digits);
    ink_surface_destroy(surface);
}

static void rows_may_run_downwards_and_lack_their_last_padding(void **state)
{
    (void)state;
    buffer file = start_bmp((layout){0, 3, -2, .depth = 1, .colors = 2});
    PUT(&file, 0xA0, 0, 0, 0, 0x60);
    assert_loads_as(&file, "101 011");
    file = start_bmp((layout){0, 3, -1, .depth = 2, .colors = 4});
    PUT(&file, 0xE4);
    assert_loads_as(&file, "321");
}

static void runs_repeat_copy_and_skip(void **state)
{
    (void)state;
    buffer file = start_bmp((layout){0, 5, 3, .depth = 8, .compression = 1, .colors = 8});
    PUT(&file, 2, 7, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 3, 1, 200, 5, 0, 1);
    assert_loads_as(&file, "00055 00000 77123");
    file = start_bmp((layout){0, 8, 1, .depth = 4, .compression = 2, .colors = 8});
    PUT(&file, 3, 0x12, 0, 5, 0x34, 0x56, 0x70, 0);
    assert_loads_as(&file, "12134567");
}

static void assert_one_pixel(layout bmp, uint32_t stored, uint32_t color)
{
    bmp.width = bmp.height = 1;
    buffer file = start_bmp(bmp);
    put_little(&file, stored, 4);
    ink_surface *surface = load_good("bmp", &file);
    assert_int_equal(pixel_at(surface, 0, 0), color);
    ink_surface_destroy(surface);
}

static void channels_follow_their_masks(void **state)
{
    (void)state;
    assert_one_pixel((layout){.depth = 16}, 0x7C10, 0xFF0084FF);
    assert_one_pixel((layout){.depth = 24}, 0x010203, 0x010203FF);
    assert_one_pixel((layout){.depth = 32}, 0x00010203, 0x010203FF);
    assert_one_pixel((layout){.depth = 32}, 0x80010203, 0x01020380);
    assert_one_pixel((layout){.depth = 16, .compression = 3, .masks = {0xF800, 0x7E0, 0x1F}},
                     0x07E0, 0x00FF00FF);
    assert_one_pixel((layout){.depth = 16, .compression = 6, .masks = {0xF, 0xF0, 0xF00, 0xF000}},
                     0x4321, 0x11223344);
    assert_one_pixel((layout){124, .depth = 32, .compression = 3, .masks = {0xFFFFFFFF, 0, 0, 0}},
                     0xFFFFFFFF, 0xFF0000FF);
    assert_one_pixel((layout){64, .depth = 24, .compression = 4}, 0x01020301, 0x010203FF);
}

static void a_wrapped_png_is_unwrapped(void **state)
{
    (void)state;
    ink_surface *inner = random_surface(3, 2, 2, INK_FORMAT_INDEX8, 3);
    saved png = {0};
    assert_ok(ink_surface_save(inner, "inner.png", INK_SAVE(INTO(png))));
    buffer file = start_bmp((layout){124, 2, 2, .compression = 5});
    put(&file, png.file.data, png.file.length);
    ink_surface *surface = load_good("bmp", &file);
    assert_same_indices(surface, inner);
    ink_surface_destroy(surface);
    ink_surface_destroy(inner);
    free(png.file.data);
}

static void bad_files_are_refused_before_allocating(void **state)
{
    (void)state;
    buffer file = start_bmp((layout){0, 1, INT32_MIN, .depth = 24});
    assert_no_picture(file, "a.bmp", INK_ERROR_LIMIT, "32768");
    file = start_bmp((layout){0, -4, 1, .depth = 24});
    assert_no_picture(file, "a.bmp", INK_ERROR_DATA, "-4x1");
    file = start_bmp((layout){0, 4000, 4000, .depth = 24});
    assert_no_picture(file, "a.bmp", INK_ERROR_DATA, "cut short");
    file = start_bmp((layout){0, 16000, 16000, .depth = 8, .compression = 1, .colors = 1});
    PUT(&file, 0, 1);
    assert_no_picture(file, "a.bmp", INK_ERROR_LIMIT, "claims 256000000 pixels");
    file = start_bmp((layout){0, 1, 1, .depth = 7});
    assert_no_picture(file, "a.bmp", INK_ERROR_UNSUPPORTED, "7 bits");
    file = start_bmp((layout){64, 1, 1, .depth = 1, .compression = 3, .colors = 2});
    assert_no_picture(file, "a.bmp", INK_ERROR_UNSUPPORTED, "compression 3");
    file = start_bmp((layout){0, 1, 1, .depth = 8});
    PUT(&file, 0);
    assert_no_picture(file, "a.bmp", INK_ERROR_DATA, "colour table is missing");
}

static void every_surface_format_comes_back(void **state)
{
    (void)state;
    for (ink_format format = INK_FORMAT_INDEX8; format <= INK_FORMAT_BGRX32; format++) {
        ink_surface *surface = random_surface(format, 7, 5, format, format ? 0 : 11);
        saved result;
        ink_surface *copy = round_trip(surface, "a.bmp", &result);
        (format ? assert_same_picture : assert_same_indices)(surface, copy);
        assert_string_equal(result.warning, "");
        ink_surface_destroy(surface);
        ink_surface_destroy(copy);
    }
}

static void losing_an_indexed_transparency_is_said(void **state)
{
    (void)state;
    ink_surface *surface = random_surface(1, 4, 4, INK_FORMAT_INDEX8, 2);
    assert_ok(ink_palette_set(ink_surface_palette(surface), 1, &(ink_rgba){1, 2, 3, 0}, 1));
    saved result;
    ink_surface *copy = round_trip(surface, "a.bmp", &result);
    assert_mentions(result.warning, "no transparency");
    assert_int_equal(entry_of(copy, 1), 0x010203FF);
    ink_surface_destroy(surface);
    ink_surface_destroy(copy);
}

int test_bmp(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_header_gives_the_same_picture),
        cmocka_unit_test(rows_may_run_downwards_and_lack_their_last_padding),
        cmocka_unit_test(runs_repeat_copy_and_skip),
        cmocka_unit_test(channels_follow_their_masks),
        cmocka_unit_test(a_wrapped_png_is_unwrapped),
        cmocka_unit_test(bad_files_are_refused_before_allocating),
        cmocka_unit_test(every_surface_format_comes_back),
        cmocka_unit_test(losing_an_indexed_transparency_is_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
