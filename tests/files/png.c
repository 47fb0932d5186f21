#include "suite.h"

#include <zlib.h>

enum { GREY = 0, RGB = 2, INDEXED = 3, GREY_ALPHA = 4 };

static void put_chunk(buffer *file, const char *name, const uint8_t *data, size_t length)
{
    put_big(file, (uint32_t)length, 4);
    const uint8_t *start = file->data + file->length;
    put(file, name, 4);
    put(file, data, length);
    put_big(file, (uint32_t)crc32(0, start, (uInt)length + 4), 4);
}
#define CHUNK(file, name, ...)                                                                     \
    put_chunk(file, name, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static buffer start_png(uint32_t width, uint32_t height, uint8_t depth, uint8_t type,
                        bool interlaced)
{
    buffer header = {0};
    put_big(&header, width, 4);
    put_big(&header, height, 4);
    PUT(&header, depth, type, 0, 0, interlaced);
    buffer file = {0};
    put(&file, "\x89PNG\r\n\x1A\n", 8);
    put_chunk(&file, "IHDR", header.data, header.length);
    return file;
}

/* Each row starts with its filter. */
static void end_png(buffer *file, const uint8_t *rows, size_t length)
{
    uint8_t squeezed[256];
    uLongf squeezed_length = sizeof squeezed;
    assert_int_equal(compress(squeezed, &squeezed_length, rows, length), Z_OK);
    put_chunk(file, "IDAT", squeezed, squeezed_length);
    put_chunk(file, "IEND", rows, 0);
}
#define ROWS(file, ...) end_png(file, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static void indices_duplicates_and_alpha_are_kept(void **state)
{
    (void)state;
    buffer file = start_png(5, 1, 2, INDEXED, false);
    CHUNK(&file, "gAMA", 0, 0, 0x27, 0x10);
    CHUNK(&file, "PLTE", 9, 9, 9, 9, 9, 9, 1, 2, 3, 4, 5, 6);
    CHUNK(&file, "tRNS", 255, 128, 0);
    ROWS(&file, 0, 0x19, 0x80);
    ink_surface *surface = load_good("png", &file);
    assert_indices(surface, "01212");
    assert_int_equal(entry_of(surface, 0), 0x090909FF);
    assert_int_equal(entry_of(surface, 1), 0x09090980);
    assert_int_equal(entry_of(surface, 2), 0x01020300);
    assert_int_equal(entry_of(surface, 3), 0x040506FF);
    ink_surface_destroy(surface);
}

static void interlaced_pixels_find_their_places(void **state)
{
    (void)state;
    buffer file = start_png(2, 2, 8, INDEXED, true);
    CHUNK(&file, "PLTE", 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3);
    ROWS(&file, 0, 3, 0, 2, 0, 1, 0);
    ink_surface *surface = load_good("png", &file);
    assert_indices(surface, "32 10");
    ink_surface_destroy(surface);
}

static void grey_stays_grey_at_any_depth(void **state)
{
    (void)state;
    buffer file = start_png(2, 1, 4, GREY, false);
    CHUNK(&file, "tRNS", 0, 5);
    ROWS(&file, 0, 0x5A);
    ink_surface *surface = load_good("png", &file);
    assert_int_equal(ink_surface_format(surface), INK_FORMAT_GREY_ALPHA);
    assert_int_equal(pixel_at(surface, 0, 0), 0x55555500);
    assert_int_equal(pixel_at(surface, 1, 0), 0xAAAAAAFF);
    ink_surface_destroy(surface);

    file = start_png(1, 1, 16, GREY_ALPHA, false);
    ROWS(&file, 0, 0x40, 0x40, 0x80, 0x80);
    surface = load_good("png", &file);
    assert_int_equal(pixel_at(surface, 0, 0), 0x40404080);
    ink_surface_destroy(surface);
}

static void a_16_bit_key_is_matched_before_narrowing(void **state)
{
    (void)state;
    buffer file = start_png(2, 1, 16, RGB, false);
    CHUNK(&file, "tRNS", 1, 1, 2, 2, 3, 3);
    ROWS(&file, 0, 1, 1, 2, 2, 3, 3, 1, 1, 2, 2, 3, 4);
    ink_surface *surface = load_good("png", &file);
    assert_int_equal(pixel_at(surface, 0, 0), 0x01020300);
    assert_int_equal(pixel_at(surface, 1, 0), 0x010203FF);
    ink_surface_destroy(surface);
}

static void wild_claims_and_damage_are_refused(void **state)
{
    (void)state;
    buffer file = start_png(32769, 1, 8, GREY, false);
    ROWS(&file, 0, 0);
    assert_no_picture(file, "wide.png", INK_ERROR_LIMIT, "32769x1");
    file = start_png(20000, 20000, 8, GREY, false);
    ROWS(&file, 0, 0);
    assert_no_picture(file, "vast.png", INK_ERROR_LIMIT, "256 Mi");
    file = start_png(4000, 4000, 8, RGB, false);
    ROWS(&file, 0, 0);
    assert_no_picture(file, "hollow.png", INK_ERROR_DATA, "cut short");
    file = start_png(1, 1, 8, GREY, false);
    ROWS(&file, 0, 0);
    file.data[file.length - 13] ^= 1;
    assert_no_picture(file, "bent.png", INK_ERROR_DATA, "IDAT: CRC");
}

static void every_surface_format_comes_back(void **state)
{
    (void)state;
    for (ink_format format = INK_FORMAT_INDEX8; format <= INK_FORMAT_BGRX32; format++) {
        ink_surface *surface = random_surface(format, 7, 5, format, 0);
        saved result;
        ink_surface *copy = round_trip(surface, "a.PNG", &result);
        assert_same_picture(surface, copy);
        ink_surface_destroy(surface);
        ink_surface_destroy(copy);
    }
}

static void saving_keeps_the_palette_and_covers_stray_indices(void **state)
{
    (void)state;
    ink_surface *surface = random_surface(1, 6, 3, INK_FORMAT_INDEX8, 5);
    assert_ok(ink_palette_set(ink_surface_palette(surface), 3, &(ink_rgba){1, 2, 3, 4}, 1));
    ink_surface_row(surface, 2)[1] = 9;
    saved result;
    ink_surface *copy = round_trip(surface, "a.png", &result);
    assert_same_indices(surface, copy);
    assert_int_equal(ink_palette_count(ink_surface_palette(copy)), 10);
    assert_int_equal(entry_of(copy, 3), 0x01020304);
    ink_surface_destroy(copy);

    assert_ok(ink_surface_save(surface, "a.png", INK_SAVE(INTO(result), .fast = true)));
    assert_ok(ink_surface_load(&copy, NULL, INK_LOAD(FROM(result.file))));
    assert_same_indices(surface, copy);
    free(result.file.data);
    ink_surface_destroy(surface);
    ink_surface_destroy(copy);
}

int test_png(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indices_duplicates_and_alpha_are_kept),
        cmocka_unit_test(interlaced_pixels_find_their_places),
        cmocka_unit_test(grey_stays_grey_at_any_depth),
        cmocka_unit_test(a_16_bit_key_is_matched_before_narrowing),
        cmocka_unit_test(wild_claims_and_damage_are_refused),
        cmocka_unit_test(every_surface_format_comes_back),
        cmocka_unit_test(saving_keeps_the_palette_and_covers_stray_indices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
