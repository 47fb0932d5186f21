#include "suite.h"

static ink_status load_as_palette(const char *path, const ink_load_options *options)
{
    ink_palette *palette;
    ink_status status = ink_palette_load(&palette, path, options);
    assert_true(!status == (palette != NULL));
    ink_palette_destroy(palette);
    return status;
}

static ink_palette *load_palette(const char *path, const void *data, size_t length)
{
    ink_error error;
    const ink_load_options *options = INK_LOAD(.data = data, .length = length, .error = &error);
    ink_palette *palette;
    if (ink_palette_load(&palette, path, options)) {
        fail_msg("%s", error.message);
    }
    torture("palette", load_as_palette, path, options);
    return palette;
}

static uint32_t entry(const ink_palette *palette, size_t index)
{
    return packed(ink_palette_colors(palette)[index]);
}

static void text_is_read_however_it_was_typed(void **state)
{
    (void)state;
    static const char *const files[][2] = {
        {"a.gpl", "GIMP Palette\nName: 1 2 3\nColumns: 4\n#\n255 0 16 Red 2\n  1   2   3\n"},
        {"a.txt", "\xEF\xBB\xBFgimp palette\r\n\r\n# 9 9 9\r\n255\t0\t16\r\n1,2,3"},
        {"a.gpl", "# mine\rGIMP Palette\r255;0;16;\r001 002 003 4\r"},
        {"a.gpl", "GIMP Palette\nChannels: RGBA\n255 0 16 255\n1 2 3 255 Name\n"},
        {"a.pal", "JASC-PAL\r\n0100\r\n2\r\n255 0 16\r\n1 2 3\r\n\x1A"},
        {"a.bin", "\njasc-pal\n0100\n\n2 # two\n; remark\n255 0 16 255\n1 2 3 dark"},
        {"a.HEX", "ff0010\n010203\n"},
        {"a.hex", "\xEF\xBB\xBF# Reds\r\n#Name: a\r\n#FF0010FF red\r\n\r\n// b\r\n\t0x010203 ; c"},
        {"a.hex", "#ff0010, #010203,"},
        {"a.pal", "ff0010\n010203\n"},
        {"a.txt", "; FF000000 is black\r\nFFff0010\r\n010203\r\n"},
        {"a", ";paint.net Palette File\nFFFF0010\nFF010203"},
    };
    for (size_t n = 0; n < COUNT(files); n++) {
        ink_palette *palette = load_palette(files[n][0], files[n][1], strlen(files[n][1]));
        assert_int_equal(ink_palette_count(palette), 2);
        assert_int_equal(entry(palette, 0), 0xFF0010FF);
        assert_int_equal(entry(palette, 1), 0x010203FF);
        ink_palette_destroy(palette);
    }
}

static void a_mistake_in_text_is_placed_by_line(void **state)
{
    (void)state;
    static const char *const files[][3] = {
        {"a.gpl", "GIMP Palette\r\n\r\n1 2 256\r\n", "line 3: blue is \"256\""},
        {"a.gpl", "GIMP Palette\n1 2.5 3\n", "line 2: green is \"2.5\""},
        {"a.gpl", "GIMP Palette\r1 2\r", "line 2: the colour has no blue"},
        {"a.gpl", "GIMP Palette\nChannels: RGBA\n1 2 3 Red\n", "line 3: alpha"},
        {"a.gpl", "1 2 3\n", "line 1: expected the heading"},
        {"a.gpl", "GIMP Palette\n", "no colours"},
        {"a.gpl", "\xFF\xFEG", "UTF-16"},
        {"a.gpl", "", "empty"},
        {"a.pal", "JASC-PAL\n0100\n3\n1 2 3\n", "line 3: it announces 3 colours, but has 1"},
        {"a.pal", "JASC-PAL\n0100\n1 2 3\n", "line 3: expected the number of colours"},
        {"a.pal", "1 2 3\n4 5 6\n", "line 1: expected the heading \"JASC-PAL\""},
        {"a.hex", "010203\n#01020\n", "line 2: \"#01020\" is not a colour"},
        {"a.hex", "010203\n#ff00g0\n", "line 2"},
        {"a.hex", "010203\n#f00\n", "line 2"},
        {"a.hex", "My \x1B colours\n010203\n", "line 1: \"My\""},
        {"a.hex", "010203;040506\n", "starts a comment"},
        {"a.xyz", "hello", "not a palette"},
    };
    for (size_t n = 0; n < COUNT(files); n++) {
        assert_refused(load_as_palette, files[n][0], files[n][1], strlen(files[n][1]),
                       INK_ERROR_DATA, files[n][2]);
    }
    buffer many = {0};
    for (int n = 0; n < 257; n++) {
        put(&many, "010203\n", 7);
    }
    assert_refused(load_as_palette, "a.hex", many.data, many.length, INK_ERROR_LIMIT, "line 257");
}

static void assert_pal(const buffer *file, size_t length, size_t count, uint32_t first)
{
    ink_palette *palette = load_palette("a.pal", file->data, length);
    assert_int_equal(ink_palette_count(palette), count);
    assert_int_equal(entry(palette, 0), first);
    ink_palette_destroy(palette);
}

static void kinds_of_pal_are_told_apart(void **state)
{
    (void)state;
    ink_palette *nes;
    assert_ok(ink_palette_builtin(&nes, "nes", NULL));
    buffer file = {.data = {0x21, 63, 1}};
    assert_pal(&file, 768, 256, 0x86FF04FF);
    assert_pal(&file, 192, 64, 0x213F01FF);
    assert_pal(&file, 1536, 64, 0x213F01FF);
    assert_pal(&file, 16, 16, entry(nes, 0x21));
    assert_pal(&file, 32, 32, entry(nes, 0x21));
    file.data[767] = 64;
    assert_pal(&file, 768, 256, 0x213F01FF);
    file.data[769] = 5;
    assert_pal(&file, 772, 5, 0x213F0100);
    assert_refused(load_as_palette, "a.pal", file.data, 300, INK_ERROR_DATA, "300 bytes");
    assert_refused(load_as_palette, "a.act", file.data, 770, INK_ERROR_DATA, "768 or 772");
    assert_refused(load_as_palette, "a.vga", file.data, 768, INK_ERROR_DATA, "above 63");
    ink_palette_destroy(nes);
}

static void every_format_gives_back_what_it_can_hold(void **state)
{
    (void)state;
    static const struct {
        const char *path;
        size_t count;
        uint8_t clear, faint; /* what alphas 0 and 9 become */
    } cases[] = {{"a.gpl", 4, 0, 9},      {"a.hex", 4, 0, 9},       {"a.txt", 4, 0, 9},
                 {"a.png", 4, 0, 9},      {"a.act", 4, 0, 255},     {"a.pal", 4, 255, 255},
                 {"a.riff", 4, 255, 255}, {"a.rgb", 256, 255, 255}, {"a.vga", 256, 255, 255}};
    const ink_rgba colors[] = {{255, 0, 4, 255}, {255, 0, 4, 255}, {8, 8, 8, 0}, {0, 130, 0, 9}};
    ink_palette *palette;
    assert_ok(ink_palette_create(&palette, INK_PALETTE(.colors = colors, .count = 4)));
    for (size_t n = 0; n < COUNT(cases); n++) {
        saved result = {0};
        assert_ok(ink_palette_save(palette, cases[n].path, INK_SAVE(INTO(result))));
        ink_palette *copy = load_palette(cases[n].path, result.file.data, result.file.length);
        assert_int_equal(ink_palette_count(copy), cases[n].count);
        assert_memory_equal(ink_palette_colors(copy), colors, 2 * sizeof *colors);
        assert_int_equal(entry(copy, 2), 0x08080800U | cases[n].clear);
        assert_int_equal(entry(copy, 3), 0x00820000U | cases[n].faint);
        assert_int_equal(strstr(result.warning, "alpha") != NULL, cases[n].faint == 255);
        ink_palette_destroy(copy);
        free(result.file.data);
    }
    saved padded = {0};
    assert_ok(ink_palette_set(palette, 2, colors, 2));
    assert_ok(ink_palette_save(palette, "a.rgb", INK_SAVE(INTO(padded))));
    assert_mentions(padded.warning, "always has 256 entries");
    free(padded.file.data);
    ink_palette_destroy(palette);
}

static void text_is_written_exactly_and_names_stay_names(void **state)
{
    (void)state;
    const ink_rgba colors[] = {{0xAB, 0, 1, 255}, {1, 2, 3, 0x0C}};
    ink_palette *palette;
    assert_ok(ink_palette_create(&palette, INK_PALETTE(.colors = colors, .count = 2)));
    saved result = {0};
    assert_ok(ink_palette_save(palette, "a.hex", INK_SAVE(INTO(result))));
    assert_string_equal((char *)result.file.data, "ab0001\n0102030c\n");
    assert_ok(ink_palette_save(palette, "art/8 bit*\n\".h", INK_SAVE(INTO(result))));
    assert_mentions((char *)result.file.data,
                    "char file_8_bit____rgba[2][4] = {\n    {0xab, 0x00, 0x01, 0xff},");
    assert_int_equal(ink_palette_save(palette, "a.scr", INK_SAVE(INTO(result))),
                     INK_ERROR_UNSUPPORTED);
    free(result.file.data);
    ink_palette_destroy(palette);
}

static void a_true_colour_picture_gives_its_colours_if_they_fit(void **state)
{
    (void)state;
    ink_surface *few = random_surface(1, 3, 2, INK_FORMAT_RGBX32, 0);
    ink_surface *many = random_surface(1, 257, 1, INK_FORMAT_RGBX32, 0);
    memcpy(ink_surface_row(few, 0) + 4, ink_surface_row(few, 0), 4);
    saved result = {0};
    assert_ok(ink_surface_save(few, "a.bmp", INK_SAVE(INTO(result))));
    ink_palette *palette = load_palette("a.bmp", result.file.data, result.file.length);
    assert_int_equal(ink_palette_count(palette), 5);
    assert_int_equal(entry(palette, 2), pixel_at(few, 0, 1));
    assert_ok(ink_surface_save(many, "a.bmp", INK_SAVE(INTO(result))));
    assert_refused(load_as_palette, "a.bmp", result.file.data, result.file.length,
                   INK_ERROR_PALETTE, "more than 256");
    free(result.file.data);
    ink_palette_destroy(palette);
    ink_surface_destroy(few);
    ink_surface_destroy(many);
}

static void a_palette_file_loads_as_a_swatch(void **state)
{
    (void)state;
    const ink_load_options *options = INK_LOAD(.data = "010203\n040506", .length = 13);
    fail_each_allocation(load_as_surface, "a.hex", options);
    ink_surface *swatch;
    assert_ok(ink_surface_load(&swatch, "a.hex", options));
    assert_int_equal(pixel_at(swatch, 15, 15), 0x010203FF);
    assert_int_equal(pixel_at(swatch, 16, 0), 0x040506FF);
    ink_surface_destroy(swatch);
}

static void built_in_palettes_have_their_known_colours(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        size_t count, index;
        uint32_t color;
    } cases[] = {{"zx", 16, 2, 0xD70000FF},      {"nes", 64, 0x0F, 0x000000FF},
                 {"GameBoy", 4, 3, 0x0F380FFF},  {"cga", 16, 6, 0xAA5500FF},
                 {"ega", 64, 0x31, 0x5555AAFF},  {"vga", 256, 14, 0xFFFF55FF},
                 {"vga", 256, 32, 0x0000FFFF},   {"vga", 256, 42, 0xFF7D00FF},
                 {"Spectrum", 16, 9, 0x0000FFFF}};
    ink_palette *palette;
    for (size_t n = 0; n < COUNT(cases); n++) {
        assert_ok(ink_palette_builtin(&palette, cases[n].name, NULL));
        assert_int_equal(ink_palette_count(palette), cases[n].count);
        assert_int_equal(entry(palette, cases[n].index), cases[n].color);
        ink_palette_destroy(palette);
    }
    ink_error error;
    assert_int_equal(ink_palette_builtin(&palette, "amiga", INK_LOAD(.error = &error)),
                     INK_ERROR_ARGUMENT);
    for (size_t n = 0; ink_palette_builtin_name(n); n++) {
        assert_mentions(error.message, ink_palette_builtin_name(n));
    }
}

int test_palettes(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_read_however_it_was_typed),
        cmocka_unit_test(a_mistake_in_text_is_placed_by_line),
        cmocka_unit_test(kinds_of_pal_are_told_apart),
        cmocka_unit_test(every_format_gives_back_what_it_can_hold),
        cmocka_unit_test(text_is_written_exactly_and_names_stay_names),
        cmocka_unit_test(a_true_colour_picture_gives_its_colours_if_they_fit),
        cmocka_unit_test(a_palette_file_loads_as_a_swatch),
        cmocka_unit_test(built_in_palettes_have_their_known_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
