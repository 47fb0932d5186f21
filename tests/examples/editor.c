/* The editor, on files of random bytes: any byte that it should not have touched will show. */
#include "play.h"

#include <stdio.h>

enum { PRG_END = 16 + 16384, ROM_BYTES = PRG_END + 8192 };

static uint8_t chr[8192], nam[2048], pal[32], rom[ROM_BYTES];

/* Tile 0x12; a point in column 3 and row 2 of the screen; the first texel of the enlarged tile. */
#define PICK_TILE "point 292 38; press click;"
#define CLICK_SCREEN "point 33 43; press click;"
#define CLICK_TEXEL "point 410 28; press click;"

static void write_file(const char *path, const uint8_t *bytes, size_t length)
{
    assert_ok(ink_file_save(bytes, length, path, NULL));
}

static void assert_file_is(const char *path, const uint8_t *bytes, size_t length)
{
    size_t found_length;
    char *found = read_file(path, &found_length);
    assert_int_equal(found_length, length);
    assert_memory_equal(found, bytes, length);
    free(found);
}

static int make_files(void **state)
{
    (void)state;
    uint64_t seed = 5;
    random_fill(&seed, chr, sizeof chr);
    random_fill(&seed, nam, sizeof nam);
    random_fill(&seed, rom, sizeof rom);
    memcpy(rom, (const uint8_t[16]){'N', 'E', 'S', 0x1A, 1, 1}, 16);
    for (size_t at = 0; at < sizeof pal; at++) {
        pal[at] = (uint8_t)random_between(&seed, 0, 63);
    }
    chr[0x120] = chr[0x128] = rom[PRG_END + 0x1120] = rom[PRG_END + 0x1128] = nam[960] = 0;
    write_file("edited.chr", chr, sizeof chr);
    write_file("edited.nam", nam, sizeof nam);
    write_file("edited.pal", pal, sizeof pal);
    return 0;
}

static void assert_files_match(void)
{
    assert_file_is("edited.chr", chr, sizeof chr);
    assert_file_is("edited.nam", nam, sizeof nam);
    assert_file_is("edited.pal", pal, sizeof pal);
}

static void each_tool_changes_its_own_bytes_and_no_others(void **state)
{
    (void)state;
    begin(&editor_program, "edited.nam");
    play(PICK_TILE CLICK_SCREEN "press a; press 3;" CLICK_SCREEN CLICK_TEXEL
                                "point 338 192; press click; press n; press t;" CLICK_SCREEN
                                "expect tile $12, sub-palette 2, value 3, changed");
    assert_files_match();
    play("press s; expect saved");
    nam[2 * 32 + 3] = nam[1024 + 2 * 32 + 3] = 0x12;
    nam[960] = 2 << 6;
    chr[0x120] = chr[0x128] = 0x80;
    pal[2 * 4 + 3] = 0x15;
    assert_files_match();
}

static void a_stroke_is_undone_and_redone_whole(void **state)
{
    (void)state;
    begin(&editor_program, "edited.nam");
    play(PICK_TILE
         "down click; point 8 26; wait 1; point 24 26; wait 1;"
         "point 24 0; wait 1; point 338 0; wait 1; point 338 192; wait 1; up click;" CLICK_TEXEL
         "press z; expect changed; press z; expect saved; press z; press y; press s");
    nam[0] = nam[1] = nam[2] = 0x12;
    assert_files_match();
    play(CLICK_SCREEN
         "press y; press z; expect saved"); /* a new stroke ends what could be redone */
}

static void a_cartridge_and_a_split_nametable_keep_their_shapes(void **state)
{
    (void)state;
    write_file("GAME.NES", rom, sizeof rom);
    write_file("SPLIT.NAM", nam, 960);
    write_file("SPLIT.ATR", nam + 960, 64);
    begin(&editor_program, "GAME.NES", "edited.pal", "SPLIT.NAM");
    play(PICK_TILE CLICK_SCREEN "press a; press 2;" CLICK_SCREEN "press down;" CLICK_TEXEL
                                "press s; expect saved");
    nam[2 * 32 + 3] = 0x12;
    nam[960] = 1 << 6;
    rom[PRG_END + 0x1120] = rom[PRG_END + 0x1128] = 0x80;
    assert_file_is("GAME.NES", rom, sizeof rom);
    assert_file_is("SPLIT.NAM", nam, 960);
    assert_file_is("SPLIT.ATR", nam + 960, 64);
}

/* Tile 0x112 flipped, in the second screen; a texel of it; and a colour at its reddest. */
static void edit_console(ink_machine machine)
{
    const ink_machine_info *console = ink_machine_describe(machine);
    static const char *const paths[] = {"level.tiles", "level.map", "level.attrs", "level.pal"};
    ink_graphics *level;
    size_t length;
    assert_ok(ink_graphics_create(
        &level, INK_GRAPHICS(.machine = machine, .tiles_length = 64 * 512, .columns = 40, .rows = 6,
                             .palette_length = console->colors > 16 ? 512 : 32)));
    for (ink_part part = 0; part < COUNT(paths); part++) {
        uint8_t *bytes = ink_graphics_bytes(level, part, &length);
        random_fill(&(uint64_t){machine}, bytes, part == INK_PART_TILES ? length : 0);
        write_file(paths[part], bytes, length);
    }
    char setting[32];
    snprintf(setting, sizeof setting, "for=%s", console->name);
    begin(&editor_program, "level.map", setting, "columns=40");
    bool is_paged = machine == INK_MACHINE_NES || machine == INK_MACHINE_GB;
    play("press down; press n; press h;" PICK_TILE CLICK_SCREEN CLICK_TEXEL
         "point 463 180; press click; press s; expect saved");

    assert_ok(
        ink_graphics_set_cell(level, 35, 2,
                              (ink_graphics_cell){is_paged ? 0x12 : 0x112, 0,
                                                  console->has_flips ? INK_FLIP_X : 0, false}));
    assert_ok(ink_graphics_set_texel(level, 0x112, 0, 0, 3));
    assert_ok(ink_graphics_set_color(level, 3,
                                     !is_paged                   ? INK_RGB(0xFF0000)
                                     : machine == INK_MACHINE_GB ? INK_INDEX(3)
                                                                 : INK_INDEX(15)));
    for (ink_part part = 0; part < COUNT(paths); part++) {
        const uint8_t *bytes = ink_graphics_bytes(level, part, &length);
        if (length) {
            assert_file_is(paths[part], bytes, length);
        }
    }
    ink_graphics_destroy(level);
}

static void every_console_is_opened_and_saved(void **state)
{
    (void)state;
    for (ink_machine machine = INK_MACHINE_NES; ink_machine_describe(machine); machine++) {
        edit_console(machine);
    }
}

static void the_selection_is_brightened(void **state)
{
    (void)state;
    begin(&editor_program, NULL);
    ink_surface *one_tile = shot_after("point 8 26; wait 1");
    ink_surface *area = shot_after("press a");
    assert_int_equal(rgb_at(one_tile, 16, 26), 0x000000);
    assert_int_equal(rgb_at(area, 16, 26), 0x606060);
    assert_int_equal(count_differences(one_tile, area, (ink_rect){8, 26, 256, 240}), 3 * 64);
    ink_surface_destroy(one_tile);
    ink_surface_destroy(area);
}

static void a_missing_or_strange_file_is_named(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"edited.chr", NULL, "name a .nam"},    {"notes.txt", NULL, "notes.txt: the editor opens"},
        {"absent.nam", NULL, "absent.nam"},     {"level.map", NULL, "name its console"},
        {"for=amiga", NULL, "no such console"}, {"columns=x", NULL, "needs a number"}};
    for (size_t at = 0; at < COUNT(cases); at++) {
        assert_false(session_start(&run, &editor_program, cases[at]));
        assert_mentions(run.error.message, cases[at][2]);
    }
}

int test_editor(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(each_tool_changes_its_own_bytes_and_no_others, make_files),
        cmocka_unit_test_setup(a_stroke_is_undone_and_redone_whole, make_files),
        cmocka_unit_test_setup(a_cartridge_and_a_split_nametable_keep_their_shapes, make_files),
        cmocka_unit_test(every_console_is_opened_and_saved),
        cmocka_unit_test(the_selection_is_brightened),
        cmocka_unit_test_setup(a_missing_or_strange_file_is_named, make_files),
    };
    return cmocka_run_group_tests_name("editor", tests, NULL, NULL);
}
