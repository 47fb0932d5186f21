/* Saving bytes as source, and with run-length coding. */
#include "consoles.h"
#include "loading.h"

#include <inkblit/io.h>

typedef struct kept_file {
    char text[8192];
    size_t length;
} kept_file;

static bool keep(void *user, const char *path, const void *data, size_t length)
{
    kept_file *file = user;
    (void)path;
    assert_true(length < sizeof file->text);
    memcpy(file->text, data, length);
    file->text[file->length = length] = 0;
    return true;
}

static void each_dialect_has_its_own_words(void **unused)
{
    (void)unused;
    static const struct {
        const char *path;
        ink_dialect dialect;
        const char *text;
    } cases[] = {
        {"art/pal.h", INK_DIALECT_AUTO,
         "#define pal_size 2\nstatic const unsigned char pal[2] = {\n    0x0f,0xa0,\n};\n"},
        {"pal.C", INK_DIALECT_AUTO,
         "const unsigned long pal_size = 2;\nconst unsigned char pal[2] = {"},
        {"pal.s", INK_DIALECT_CA65, ".export pal, _pal\npal:\n_pal:\n    .byte $0f,$a0\n"},
        {"pal.inc", INK_DIALECT_CA65, "inkblit.\npal_size = 2\npal:\n    .byte $0f,$a0\n"},
        {"pal.asm", INK_DIALECT_RGBDS,
         "SECTION \"pal\", ROM0\nDEF pal_size EQU 2\nEXPORT pal_size\npal::\n    db $0f,$a0\n"},
        {"pal.asm", INK_DIALECT_WLA, ".define pal_size 2\npal:\n    .db $0f,$a0\n"},
        {"pal.s", INK_DIALECT_AUTO, "    .global pal\npal:\n    .byte 0x0f,0xa0\n"},
        {"pal.asm", INK_DIALECT_Z80, "pal_size: equ 2\npal:\n    defb $0f,$a0\n"},
        {"pal.s", INK_DIALECT_BINARY, "\x0f\xa0"},
        {"1-1 \"x\";.inc", INK_DIALECT_Z80, "\nfile_1_1__x__:\n"},
        {"HL.inc", INK_DIALECT_Z80, "\nHL_data:\n"},
        {"Int.h", INK_DIALECT_AUTO, " Int_data[2]"},
    };
    for (size_t n = 0; n < COUNT(cases); n++) {
        kept_file file;
        assert_ok(ink_data_save("\x0f\xa0", 2, cases[n].path, INK_DATA(.dialect = cases[n].dialect),
                                INK_SAVE(.store = keep, .user = &file)));
        assert_mentions(file.text, cases[n].text);
    }
}

static void a_part_comes_with_its_sizes(void **unused)
{
    (void)unused;
    kept_file file;
    ink_error error;
    const ink_save_options *saving = INK_SAVE(.store = keep, .user = &file, .error = &error);
    ink_graphics *level = random_level(INK_MACHINE_GBA, (ink_point){5, 3}, 4, 1);
    assert_ok(ink_graphics_save(level, INK_PART_MAP, "x.inc", INK_DATA(.name = "cave"), saving));
    assert_mentions(file.text, ".set cave_size, 30\n    .set cave_columns, 5\n    .set cave_rows, "
                               "3\n    .balign 4\ncave:");
    assert_ok(ink_graphics_save(level, INK_PART_TILES, "tiles.h", NULL, saving));
    assert_mentions(file.text, "#define tiles_count 4\n");
    assert_true(ink_graphics_save(level, INK_PART_ATTRIBUTES, "a.bin", NULL, saving));
    assert_mentions(error.message, "no such part");
    ink_graphics_destroy(level);
}

/* As neslib's vram_unrle does it. */
static size_t expand_runs(uint8_t *out, const kept_file *file)
{
    const uint8_t *in = (const uint8_t *)file->text;
    uint8_t tag = *in++;
    size_t length = 0;
    for (; in[0] != tag || in[1]; in++) {
        if (*in != tag) {
            out[length++] = *in;
        } else {
            in++;
            assert_true(length > 0);
            memset(out + length, length ? out[length - 1] : 0, *in);
            length += *in;
        }
    }
    assert_ptr_equal(in + 2, file->text + file->length);
    return length;
}

static void runs_come_back_whole(void **unused)
{
    (void)unused;
    uint64_t seed = 1;
    uint8_t bytes[2048];
    uint8_t back[2048];
    kept_file file;
    const ink_save_options *saving = INK_SAVE(.store = keep, .user = &file);
    for (int32_t round = 0; round < 50; round++) {
        for (size_t at = 0; at < sizeof bytes; at++) {
            bytes[at] = at && !random_chance(&seed, round * 2)
                            ? bytes[at - 1]
                            : (uint8_t)(random_next(&seed) % 200);
        }
        assert_ok(
            ink_data_save(bytes, sizeof bytes, "map.rle", INK_DATA(.run_length = true), saving));
        assert_int_equal(expand_runs(back, &file), sizeof bytes);
        assert_memory_equal(back, bytes, sizeof bytes);
        assert_true(round || file.length == 22);
    }
    for (size_t at = 0; at < 256; at++) {
        bytes[at] = (uint8_t)at;
    }
    assert_int_equal(ink_data_save(bytes, 256, "map.rle", INK_DATA(.run_length = true), saving),
                     INK_ERROR_LIMIT);
}

/* The fuzzer's first bytes choose a console and a map two cells wide, which it then packs. */
static void the_fuzzer_starts_from_each_console(void **unused)
{
    (void)unused;
    for (ink_machine machine = INK_MACHINE_NES; machine; machine = next_console(machine)) {
        uint64_t seed = machine;
        uint8_t bytes[700];
        random_fill(&seed, bytes, sizeof bytes);
        memcpy(bytes, (uint8_t[12]){(uint8_t)machine, 16, 0, 32, 0, 0, 1, 0, 0, 1}, 12);
        ink_graphics *graphics;
        assert_ok(ink_graphics_create(&graphics, INK_GRAPHICS(.machine = machine, .map = bytes,
                                                              .map_length = 16, .columns = 2)));
        ink_graphics_destroy(graphics);
        keep_seed("console", bytes, sizeof bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_dialect_has_its_own_words),
        cmocka_unit_test(a_part_comes_with_its_sizes),
        cmocka_unit_test(runs_come_back_whole),
        cmocka_unit_test(the_fuzzer_starts_from_each_console),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
