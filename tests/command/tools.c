/* palette, table and info. */
#include "suite.h"

#include <jansson.h>

static void a_palette_passes_through_formats_unchanged(void **state)
{
    (void)state;
    save_hero();
    run_quietly("palette hero.png -o a.gpl");
    run_quietly("palette a.gpl -o a.png");
    run_quietly("palette a.png --to act -o a.pal");
    run_quietly("palette a.pal -o a.hex");
    assert_file_holds("a.hex", "01020300\nff0000\nff0000\n999999\n");
    outcome result;
    run("palette gameboy", &result);
    assert_string_equal(result.out.text, "9bbc0f\n8bac0f\n306230\n0f380f\n");
    assert_fails("palette a.hex -o a.doc", "a.doc: the extension names no format");
}

static void a_file_wins_over_a_built_in_name(void **state)
{
    (void)state;
    write_text("vga", "123456\n");
    run_quietly("palette vga --from hex -o a.hex");
    assert_file_holds("a.hex", "123456\n");
}

static void the_table_is_raw_bytes_or_c_source(void **state)
{
    (void)state;
    run_quietly("table ega --bits $4 -o ega.bin");
    ink_palette *ega;
    ink_file *file;
    uint8_t expected[INK_INVERSE_TABLE_BYTES(4)];
    assert_ok(ink_palette_builtin(&ega, "ega", NULL));
    assert_ok(ink_palette_inverse_table(ega, 4, expected));
    assert_ok(ink_file_load(&file, "ega.bin", NULL));
    assert_int_equal(ink_file_length(file), sizeof expected);
    assert_memory_equal(ink_file_data(file), expected, sizeof expected);
    ink_file_destroy(file);
    ink_palette_destroy(ega);

    run_quietly("table ega -o ega.h");
    file_text source;
    read_text("ega.h", &source);
    assert_mentions(source.text, "ega_data[262144] = {");
    write_text("clear.hex", "12345600\n");
    assert_fails("table clear.hex -o a.bin", "clear.hex: the palette has no opaque entry");
}

static void info_describes_pictures_and_palettes(void **state)
{
    (void)state;
    save_hero();
    outcome result;
    run("info hero.png", &result);
    assert_mentions(result.out.text, "width: 3\nheight: 2\npixels: indexed\ncolors: 4\n"
                                     "transparent_index: 0\ncolors_used: 4\n"
                                     "transparency: binary\nframes: 1\n");
    write_text("a.pal", "JASC-PAL\n0100\n1\n1 2 3\n");
    run("info a.pal", &result);
    assert_string_equal(result.out.text, "file: a.pal\nformat: jasc\nbytes: 22\ncolors: 1\n");
}

#ifndef _WIN32 /* which allows no such name */
static void any_name_stays_text_in_json(void **state)
{
    (void)state;
    save_hero();
    assert_int_equal(rename("hero.png", "\"\\\n\xC3\xA9\xFF.png"), 0);
    outcome result;
    run("info --json \"\\\n\xC3\xA9\xFF.png", &result);
    json_t *json = json_loads(result.out.text, 0, NULL);
    assert_string_equal(json_string_value(json_object_get(json, "file")),
                        "\"\\\n\xC3\xA9\xEF\xBF\xBD.png");
    assert_int_equal(json_integer_value(json_object_get(json, "width")), 3);
    json_decref(json);
}
#endif

int test_tools(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_palette_passes_through_formats_unchanged),
        scratch_test(a_file_wins_over_a_built_in_name),
        scratch_test(the_table_is_raw_bytes_or_c_source),
        scratch_test(info_describes_pictures_and_palettes),
#ifndef _WIN32
        scratch_test(any_name_stays_text_in_json),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
