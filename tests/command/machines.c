/* Spectrum and NES files, colour clash and `check`, through the command. */
#include "suite.h"

static void save_bytes(const char *path, const void *bytes, size_t length)
{
    assert_ok(ink_file_save(bytes, length, path, NULL));
}

static uint32_t rgb_in(const char *path, int32_t x, int32_t y)
{
    ink_surface *picture;
    assert_ok(ink_surface_load(&picture, path, NULL));
    ink_rgba color = ink_surface_color_at(picture, x, y);
    ink_surface_destroy(picture);
    return (uint32_t)(color.r << 16 | color.g << 8 | color.b);
}

static uint8_t byte_in(const char *path, size_t at)
{
    file_text file;
    read_text(path, &file);
    return (uint8_t)file.text[at];
}

/* Flashing green ink on blue paper. Only the pixel at 7,0 is ink. */
static void save_room(void)
{
    uint8_t bytes[INK_ZX_SCREEN_BYTES] = {1};
    memset(bytes + INK_ZX_BITMAP_BYTES, 0x8C, sizeof bytes - INK_ZX_BITMAP_BYTES);
    save_bytes("room.scr", bytes, sizeof bytes);
}

/* Tile 1, which is all value 1, is at the top left and in nine sprites. Colour n is 0x0000nn. */
static void save_level(void)
{
    uint8_t chr[32] = {0};
    uint8_t oam[9][4];
    uint8_t master[INK_NES_MASTER_BYTES] = {0};
    memset(chr + 16, 0xFF, 8);
    for (size_t n = 0; n < COUNT(oam); n++) {
        memcpy(oam[n], (uint8_t[]){49, 1, 1, (uint8_t)(n * 10)}, 4);
    }
    for (size_t n = 0; n < sizeof master / 3; n++) {
        master[n * 3 + 2] = (uint8_t)n;
    }
    save_bytes("level.chr", chr, sizeof chr);
    save_bytes("level.nam", (uint8_t[1024]){1}, 1024);
    save_bytes("level.pal", (uint8_t[16]){0x0F, 0x16, [5] = 0x2A}, 16);
    save_bytes("level.oam", oam, sizeof oam);
    save_bytes("tv.pal", master, sizeof master);
}

static void a_screen_has_phases_a_border_and_levels(void **unused)
{
    (void)unused;
    save_room();
    run_quietly("render room.scr --frame 1 --border 2 --level 192 -o out.png");
    assert_int_equal(rgb_in("out.png", 0, 0), 0xC00000);
    assert_int_equal(rgb_in("out.png", 32, 24), 0x00C000);
    assert_int_equal(rgb_in("out.png", 39, 24), 0x0000C0);
    run_quietly("render out.png -o again.scr");
    run_quietly("render again.scr -o again.png");
    assert_int_equal(rgb_in("again.png", 7, 0), 0x0000D7);
    assert_fails("render room.scr --master gameboy -o out.png", "16 colours");
}

static void a_draw_over_a_screen_clashes(void **unused)
{
    (void)unused;
    save_room();
    save_hero();
    run_quietly("render hero.png --over room.scr --ink 14 -o out.png");
    assert_int_equal(rgb_in("out.png", 1, 0), 0xFFFF00);
    assert_int_equal(rgb_in("out.png", 7, 0), 0xFFFF00);
    assert_int_equal(rgb_in("out.png", 0, 0), 0x0000FF);
    assert_int_equal(rgb_in("out.png", 8, 0), 0x0000D7);
    run_quietly("render hero.png --over room.scr --ink 14 --clash off -o out.png");
    assert_int_equal(rgb_in("out.png", 0, 1), 0x999999);
    assert_int_equal(rgb_in("out.png", 7, 0), 0x00D700);
    run_quietly("render hero.png --over room.scr --ink 14 --role exempt -o out.png");
    assert_int_equal(rgb_in("out.png", 0, 1), 0x999999);
    assert_int_equal(rgb_in("out.png", 7, 0), 0xFFFF00);
    run_quietly("render hero.png --over room.scr --paper 2 --blink off -o out.scr");
    assert_int_equal(byte_in("out.scr", 0), 0x61);
    assert_int_equal(byte_in("out.scr", INK_ZX_BITMAP_BYTES), 0x14);
    assert_fails("render hero.png --over room.scr --role exempt -o out.scr", "exempt");
    assert_fails("render hero.png -o out.scr", "convert");
    assert_int_equal(byte_in("out.scr", 0), 0x61);
}

static void a_nametable_takes_its_registers(void **unused)
{
    (void)unused;
    save_level();
    run_quietly("render level.nam --oam level.oam --master tv.pal --scroll 4,0 -o out.png");
    assert_int_equal(rgb_in("out.png", 3, 0), 0x16);
    assert_int_equal(rgb_in("out.png", 4, 0), 0x0F);
    assert_int_equal(rgb_in("out.png", 70, 50), 0x2A);
    assert_int_equal(rgb_in("out.png", 80, 50), 0x0F);
    run_quietly("render level.nam --oam level.oam --master tv.pal --sprite-limit off --mask 0x3f "
                "-o out.png");
    assert_int_equal(rgb_in("out.png", 80, 50), 64 + 0x20);
    run_quietly("render level.chr --pal level.pal --bank 4 --master tv.pal -o out.png");
    assert_int_equal(rgb_in("out.png", 8, 0), 0x2A);
}

static void a_missing_or_misshapen_part_is_named(void **unused)
{
    (void)unused;
    save_level();
    save_bytes("short.pal", (uint8_t[100]){0}, 100);
    assert_fails("render level.nam --master short.pal -o out.png",
                 "100 bytes, but must be 192 or 1536");
    assert_fails("render level.chr --pal short.pal -o out.png", "100 bytes, but must be 16 or 32");
    assert_fails("render level.chr --pal level.pal --bank 13 -o out.png", "13 to 16");
    assert_int_equal(rename("level.chr", "other.chr"), 0);
    assert_fails("render level.nam -o out.png", "level.chr");
    run_quietly("render level.nam --chr other.chr -o out.png");
}

static void check_lists_offences_and_sets_the_status(void **unused)
{
    (void)unused;
    outcome result;
    save_hero();
    save_level();
    run("check hero.png --for zx -o marked.png", &result);
    assert_int_equal(result.status, 1);
    assert_mentions(result.out.text, "at 0,0: 3 colours in a cell");
    assert_mentions(result.out.text, "#999999");
    assert_int_equal(rgb_in("marked.png", 0, 0), 0xFF2848);
    run("check hero.png --for nes --json", &result);
    assert_int_equal(result.status, 0);
    assert_mentions(result.out.text, "\"legal\": true");
    assert_mentions(result.out.text, "\"tiles\": 1");
    run("check level.nam --oam level.oam --for nes", &result);
    assert_int_equal(result.status, 1);
    assert_mentions(result.out.text, "lines 50 to 57: 9 sprites");
    assert_fails("check hero.png", "--for");
}

static void a_packed_level_renders_as_it_was(void **unused)
{
    (void)unused;
    outcome result;
    save_level();
    run_quietly("render level.nam --oam level.oam -o one.png");
    run_quietly("render level.nam -o two.png");
    run_quietly("pack one.png two.png --for gbc --tiles t.bin --map %.map --attrs %.attrs --pal "
                "p.bin --first-tile 9");
    run_quietly("render t.bin --for gbc --map one.map --attrs one.attrs --pal p.bin --columns 32 "
                "--first-tile 9 -o out.png");
    assert_int_equal(rgb_in("out.png", 70, 50) & 0xF8F8F8, rgb_in("one.png", 70, 50) & 0xF8F8F8);
    assert_fails("pack one.png two.png --for md --tiles t.bin --map m.bin", "write % for its name");
    assert_fails("pack one.png --for md --tiles t.bin --map m.bin --attrs a.bin", "no attributes");
    assert_fails("pack one.png --for n64 --tiles t.bin", "expected zx, nes");
    assert_fails("render one.png --for md -o out.png", "not raw tiles");

    run_quietly("pack one.png --for nes --tiles new.chr --map new.nam --pal new.pal");
    run_quietly("render new.nam -o out.png");
    assert_int_equal(rgb_in("out.png", 70, 50), rgb_in("one.png", 70, 50));
    run_quietly("pack two.png --for nes --tileset new.chr --native-palette new.pal --tiles "
                "again.chr --map again.nam");
    assert_int_equal(byte_in("again.nam", 0), byte_in("new.nam", 0));
    save_hero();
    run("pack hero.png --for nes --sprite-size 8x8 --tiles font.chr", &result);
    assert_mentions(result.err.text, "#ff0000 became colour $16");
    assert_mentions(result.err.text, "--master");
    run_quietly("render font.chr -o font.png");
    run_quietly("pack two.png --for nes --tileset font.png --max-subpalettes 1 --tiles again.chr "
                "--map again.nam");
    assert_int_equal(byte_in("again.chr", 0), byte_in("font.chr", 0));
    assert_int_equal(byte_in("again.nam", 0), 16);
    run("check one.png --for snes --max-tiles 2", &result);
    assert_int_equal(result.status, 1);
    assert_mentions(result.out.text, "more than 2");

    /* Without --tiles, --pal is the input's. */
    run_quietly("convert level.nam --pal level.pal --for sms --fit none -o out.png");
    assert_int_equal(byte_in("level.pal", 1), 0x16);
    run_quietly("convert level.nam --for gb -o out.png --tiles t.bin --map m.bin --pal gb.pal");
    assert_int_equal(byte_in("m.bin", 1), 1);
}

int test_machines(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_screen_has_phases_a_border_and_levels),
        scratch_test(a_draw_over_a_screen_clashes),
        scratch_test(a_nametable_takes_its_registers),
        scratch_test(a_missing_or_misshapen_part_is_named),
        scratch_test(a_packed_level_renders_as_it_was),
        scratch_test(check_lists_offences_and_sets_the_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
