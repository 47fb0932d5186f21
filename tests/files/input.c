#include "scratch.h"
#include "suite.h"

#include "io/inflate.h"

#include <zlib.h>
#include <zstd.h>

static ink_file_format detect(const char *path, const char *start, size_t length)
{
    buffer bytes = {0};
    put(&bytes, start, strlen(start));
    ink_file *file;
    assert_ok(ink_file_load(&file, path, INK_LOAD(.data = bytes.data, .length = length)));
    assert_int_equal(ink_file_length(file), length);
    assert_memory_equal(ink_file_data(file), bytes.data, length);
    ink_file_format format = ink_file_detected_format(file);
    ink_file_destroy(file);
    return format;
}

static void content_comes_before_extension_and_size(void **state)
{
    (void)state;
    assert_int_equal(detect("a.scr", "\x89PNG", 6912), INK_FILE_PNG);
    assert_int_equal(detect("a.png", "\xFF\xD8\xFF", 100), INK_FILE_JPEG);
    assert_int_equal(detect("a.SCR", "\xFF\xD8\xFF", 6912), INK_FILE_SCR);
    assert_int_equal(detect("a.Chr", "BM", 4096), INK_FILE_CHR);
    assert_int_equal(detect("a.dat", "BM", 4096), INK_FILE_BMP);
    assert_int_equal(detect("a.xml", "<?xml ?>\n<map>", 14), INK_FILE_TMX);
    assert_int_equal(detect("v1.gif/screen", "", 6912), INK_FILE_SCR);
    assert_int_equal(detect("png", "", 100), INK_FILE_UNKNOWN);
}

static void a_screen_of_any_size_may_start_as_a_bmp_does(void **state)
{
    (void)state;
    static const char *const names[] = {"a.scr", "a.mlt", "a.ifl"};
    static uint8_t bytes[13000] = "BM";
    size_t screens = 0;
    for (size_t n = 0; n < COUNT(names); n++) {
        for (size_t length = 32; length < sizeof bytes; length += 32) {
            ink_load_options options = *INK_LOAD(.data = bytes, .length = length);
            ink_status detected = load_as_surface(names[n], &options);
            options.format = ink_file_format_named(names[n]);
            assert_int_equal(!detected, !load_as_surface(names[n], &options));
            screens += !detected;
        }
    }
    assert_true(screens >= 9);
}

static void formats_and_names_agree(void **state)
{
    (void)state;
    for (ink_file_format format = INK_FILE_PNG; ink_file_format_name(format); format++) {
        assert_int_equal(ink_file_format_named(ink_file_format_name(format)), format);
    }
    assert_null(ink_file_format_name(INK_FILE_UNKNOWN));
    assert_null(ink_file_format_name(1000));
    assert_int_equal(ink_file_format_named("art/DB16.PAL"), INK_FILE_JASC);
    assert_int_equal(ink_file_format_named("JPG"), INK_FILE_JPEG);
    assert_int_equal(ink_file_format_named(NULL), INK_FILE_UNKNOWN);
    assert_int_equal(ink_file_format_kind(INK_FILE_TAP), INK_FILE_KIND_ZX);
    assert_int_equal(ink_file_format_kind(1000), INK_FILE_KIND_OTHER);
    assert_true(ink_file_format_writable(INK_FILE_ACT) && !ink_file_format_writable(INK_FILE_PCX));
}

static void assert_load_fails(const char *path, ink_load_options options, ink_status status,
                              const char *words)
{
    ink_error error;
    options.error = &error;
    assert_int_equal(load_as_surface(path, &options), status);
    assert_mentions(error.message, words);
}

static void what_cannot_be_read_is_named(void **state)
{
    (void)state;
    ink_load_options plain = {.size = sizeof plain};
    assert_load_fails("gone.png", plain, INK_ERROR_FILE, "gone.png: cannot read it");
    assert_load_fails(".", plain, INK_ERROR_FILE, "a folder");
    assert_load_fails(NULL, plain, INK_ERROR_ARGUMENT, "nothing to load");
    assert_load_fails("a", (ink_load_options){0}, INK_ERROR_ARGUMENT, "size");
    assert_load_fails("a", *INK_LOAD(.format = 99), INK_ERROR_ARGUMENT, "99");
    write_text("huge.png", "");
    assert_load_fails("huge.png", plain, INK_ERROR_DATA, "empty");
    assert_int_equal(truncate("huge.png", (off_t)INK_MAX_FILE_BYTES + 1), 0);
    assert_load_fails("huge.png", plain, INK_ERROR_LIMIT, "1.25 GiB");

    char long_path[2000] = {0};
    memset(long_path, 'x', sizeof long_path - 1);
    assert_load_fails(long_path, *INK_LOAD(.data = "?", .length = 1), INK_ERROR_DATA,
                      "xx: not a picture");
}

static void the_caller_can_lower_the_limit_and_force_the_format(void **state)
{
    (void)state;
    ink_surface *surface = random_surface(1, 5, 4, INK_FORMAT_INDEX8, 2);
    assert_ok(ink_surface_save(surface, "a.png", NULL));
    assert_ok(load_as_surface("a.png", INK_LOAD(.max_pixels = 20)));
    assert_load_fails("a.png", *INK_LOAD(.max_pixels = 19), INK_ERROR_LIMIT, "max_pixels");
    assert_load_fails("a.png", *INK_LOAD(.format = INK_FILE_BMP), INK_ERROR_DATA, "not a BMP");
    assert_load_fails("a.png", *INK_LOAD(.frame = 1), INK_ERROR_ARGUMENT, "no frame 1");
    fail_each_allocation(load_as_surface, "a.png", INK_LOAD(.frame = 0));
    ink_surface_destroy(surface);
}

/* Every file holds its own path, unless that starts with "no". */
static bool fetch_own_path(void *user, const char *path, const void **data, size_t *length)
{
    (void)user;
    *data = path;
    *length = strlen(path);
    return strncmp(path, "no", 2) != 0;
}

static void references_are_relative_to_the_file(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"a.png", "game/maps/a.png"}, {"./x\\a.png", "game/maps/x/a.png"},
        {"../a.png", "game/a.png"},   {"../../../a.png", "../a.png"},
        {"/art/../a.png", "/a.png"},  {"C:\\a.png", "C:/a.png"}};
    inki_input map;
    assert_ok(inki_input_open(&map, "game/maps/1.tmx", INK_LOAD(.fetch = fetch_own_path)));
    for (size_t n = 0; n < COUNT(cases); n++) {
        inki_input image;
        assert_ok(inki_input_open_reference(&image, &map, cases[n][0]));
        assert_int_equal(image.length, strlen(cases[n][1]));
        assert_memory_equal(image.data, cases[n][1], image.length);
        inki_input_close(&image);
    }
    inki_input_close(&map);
    assert_load_fails("no.png", *INK_LOAD(.fetch = fetch_own_path), INK_ERROR_FILE, "no.png");
}

static void siblings_are_found_in_either_case_and_pipes_are_not_followed(void **state)
{
    (void)state;
    write_text("a.CHR", "tiles");
    ink_error error;
    inki_input screen;
    inki_input other;
    assert_ok(inki_input_open(&screen, "a.nam", INK_LOAD(.data = "", .error = &error)));
    assert_ok(inki_input_open_sibling(&other, &screen, "chr"));
    assert_int_equal(other.length, 5);
    inki_input_close(&other);
    assert_int_equal(inki_input_open_sibling(&other, &screen, "pal"), INK_ERROR_FILE);
    assert_mentions(error.message, "a.pal");
    inki_input_close(&other);
    assert_int_equal(inki_input_open_reference(&other, &screen, "/dev/stderr"), INK_ERROR_FILE);
    assert_mentions(error.message, "not a regular file");
    inki_input_close(&other);
#ifndef _WIN32
    assert_int_equal(mkfifo("pipe.png", 0600), 0);
    assert_int_equal(inki_input_open_reference(&other, &screen, "pipe.png"), INK_ERROR_FILE);
    assert_mentions(error.message, "not a regular file");
    inki_input_close(&other);
#endif
    inki_input_close(&screen);
}

static void inflating_must_give_the_exact_size(void **state)
{
    (void)state;
    static const uint8_t plain[100] = "inkblit";
    uint8_t squeezed[2][200];
    uLongf lengths[] = {200, ZSTD_compress(squeezed[INKI_ZSTD], 200, plain, sizeof plain, 1)};
    assert_int_equal(compress(squeezed[INKI_DEFLATE], lengths, plain, sizeof plain), Z_OK);
    ink_error error;
    inki_input input;
    assert_ok(inki_input_open(&input, "a", INK_LOAD(.data = "", .error = &error)));
    for (inki_compression kind = INKI_DEFLATE; kind <= INKI_ZSTD; kind++) {
        uint8_t out[101];
        assert_ok(inki_inflate(&input, "it", kind, squeezed[kind], lengths[kind], out, 100));
        assert_memory_equal(out, plain, 100);
        assert_true(inki_inflate(&input, "it", kind, squeezed[kind], lengths[kind], out, 99));
        assert_mentions(error.message, "more than the 99");
        assert_true(inki_inflate(&input, "it", kind, squeezed[kind], lengths[kind], out, 101));
        assert_mentions(error.message, "100 bytes, not 101");
        assert_int_equal(inki_inflate(&input, "it", kind, squeezed[kind], 9, out, 100),
                         INK_ERROR_DATA);
    }
    inki_input_close(&input);
}

int test_input(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(content_comes_before_extension_and_size),
        cmocka_unit_test(a_screen_of_any_size_may_start_as_a_bmp_does),
        cmocka_unit_test(formats_and_names_agree),
        scratch_test(what_cannot_be_read_is_named),
        scratch_test(the_caller_can_lower_the_limit_and_force_the_format),
        cmocka_unit_test(references_are_relative_to_the_file),
        scratch_test(siblings_are_found_in_either_case_and_pipes_are_not_followed),
        cmocka_unit_test(inflating_must_give_the_exact_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
