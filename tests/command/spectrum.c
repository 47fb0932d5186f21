/* The Spectrum's one-bit data and tapes, through the command. */
#include "suite.h"

static void assert_holds(const char *path, const char *bytes, size_t length)
{
    ink_file *file;
    assert_ok(ink_file_load(&file, path, NULL));
    assert_int_equal(ink_file_length(file), length);
    assert_memory_equal(ink_file_data(file), bytes, length);
    ink_file_destroy(file);
}

/* Of the hero's two colours red is the darker, and so is paper. */
static void sprites_are_masked_and_shifted(void **state)
{
    (void)state;
    save_hero();
    run_quietly("pack hero.png --for zx --masked --shifts 2 --tiles both.bin");
    assert_holds("both.bin", "\x9F\x00\x1F\x80\xF9\x00\xF1\x08", 8);
    run_quietly("pack hero.png --for zx --paper 3 --mask m.bin --invert-mask --tiles t.bin");
    assert_holds("m.bin", "\x60\xE0", 2);
    assert_holds("t.bin", "\x60\x60", 2);

    /* Several pictures agree on their paper, and an index still names it. */
    run_quietly("render hero.png -o twin.png");
    run_quietly("pack hero.png twin.png --for zx --paper 3 --key 1 --masked --tiles two.bin");
    assert_holds("two.bin", "\xDF\x20\x3F\x40\xDF\x20\x3F\x40", 8);

    file_text source;
    run_quietly("pack hero.png --for zx --masked --shifts 8 --name ghost --tiles hero.asm");
    read_text("hero.asm", &source);
    assert_mentions(source.text, "ghost_tiles_stride: equ 8");
    assert_mentions(source.text, "ghost_tiles_columns: equ 2");
}

static void what_cannot_be_packed_is_named(void **state)
{
    (void)state;
    save_hero();
    assert_fails("pack hero.png --for zx --tiles t.bin", "hero.png: the sheet is 3x2");
    assert_fails("pack hero.png --for zx --tiles t.bin --map m.bin", "--map");
    assert_fails("pack hero.png --for zx --masked --tiles t.bin --attrs a.bin", "bright");
    assert_int_not_equal(access("t.bin", F_OK), 0);

    outcome result;
    run_quietly("convert hero.png --fit none -o solid.scr");
    run("pack solid.scr --for zx --mask m.bin", &result);
    assert_mentions(result.err.text, "--key");
}

static void a_tape_takes_bare_code_that_fits(void **state)
{
    (void)state;
    save_hero();
    write_text("game.bin", "\xC9");
    run_quietly("convert hero.png --fit none --loader --code game.bin --name Moth -o game.tap");
    file_text tape;
    read_text("game.tap", &tape);
    assert_memory_equal(tape.text, "\x13\0\0\0Moth      ", 14);
    assert_fails("convert hero.png --fit none --code game.tap -o other.tap", "is a tape");
    assert_fails(
        "convert hero.png --fit none --loader --code game.bin --address 23000 -o other.tap",
        "24200");
}

int test_spectrum(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(sprites_are_masked_and_shifted),
        scratch_test(what_cannot_be_packed_is_named),
        scratch_test(a_tape_takes_bare_code_that_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
