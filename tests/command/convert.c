/* convert. How good its pictures are is the library's suite's business. */
#include "suite.h"

#include <sys/stat.h>

/* A small picture of many colours; `blue` tells one from another. */
static ink_surface *gradient(uint8_t blue)
{
    ink_surface *picture;
    assert_ok(ink_surface_create(
        &picture, INK_SURFACE(.width = 21, .height = 13, .format = INK_FORMAT_RGBA32)));
    for (int32_t at = 0; at < 21 * 13; at++) {
        ((ink_rgba *)ink_surface_row(picture, at / 21))[at % 21] =
            (ink_rgba){(uint8_t)(at % 21 * 12), (uint8_t)(at / 21 * 20), blue, 255};
    }
    return picture;
}

static void save_gradient(const char *path, uint8_t blue)
{
    ink_surface *picture = gradient(blue);
    assert_ok(ink_surface_save(picture, path, NULL));
    ink_surface_destroy(picture);
}

static long size_of(const char *path)
{
    struct stat facts;
    return stat(path, &facts) ? -1 : (long)facts.st_size;
}

static void a_given_palette_is_written_whole_and_in_order(void **state)
{
    (void)state;
    save_gradient("in.png", 0);
    write_text("mine.hex", "ffffff\n000000\nffffff\n0000ff\nff0000\n");
    run_quietly("convert in.png --palette mine.hex --size 10x0 --dither ordered -o out.png");
    run_quietly("palette out.png -o out.hex");
    assert_file_holds("out.hex", "ffffff\n000000\nffffff\n0000ff\nff0000\n");
    outcome result;
    run("info out.png", &result);
    assert_mentions(result.out.text, "width: 10\nheight: 6\n");
}

static void several_inputs_share_a_palette_in_a_folder(void **state)
{
    (void)state;
    save_gradient("a.png", 0);
    save_gradient("b.bmp", 255);
    write_text("ui.hex", "123456\n");
    run_quietly("convert a.png b.bmp --colors 12 --lock ui.hex --save-palette all.hex -o game");
    file_text all;
    read_text("all.hex", &all);
    assert_int_equal(strlen(all.text), 12 * 7);
    assert_memory_equal(all.text, "123456\n", 7);
    run_quietly("palette game/a.png -o a.hex");
    run_quietly("palette game/b.png -o b.hex");
    assert_file_holds("a.hex", all.text);
    assert_file_holds("b.hex", all.text);
}

static void an_animation_keeps_its_frames_and_timing(void **state)
{
    (void)state;
    ink_animation *animation;
    assert_ok(ink_animation_create(&animation, INK_ANIMATION(.plays = 3)));
    for (uint8_t n = 1; n <= 2; n++) {
        ink_surface *frame = gradient((uint8_t)(100 * n));
        assert_ok(ink_animation_add(animation, frame, 50U * n, NULL));
        ink_surface_destroy(frame);
    }
    assert_ok(ink_animation_save(animation, "in.gif", NULL));
    ink_animation_destroy(animation);
    run_quietly("convert in.gif --colors 8 -o out.gif");
    assert_ok(ink_animation_load(&animation, "out.gif", NULL));
    assert_int_equal(ink_animation_count(animation), 2);
    assert_int_equal(ink_animation_duration(animation, 1), 100);
    assert_int_equal(ink_animation_plays(animation), 3);
    ink_animation_destroy(animation);
}

static void machine_outputs_pass_the_check(void **state)
{
    (void)state;
    outcome result;
    save_gradient("in.png", 90);
    run_quietly("convert in.png --fit cover --dither diffusion -o a.SCR");
    assert_int_equal(size_of("a.SCR"), 6912);
    run_quietly("convert in.png --fit cover --dither diffusion --for zx -o zx.png");
    run("check zx.png --for zx", &result);
    assert_int_equal(result.status, 0);
    run_quietly("convert in.png --fit cover --dither ordered --max-tiles 50 --threads 2 -o a.nam");
    assert_true(size_of("a.nam") == 1024 && size_of("a.chr") == 4096 && size_of("a.pal") == 16);
    run_quietly("render a.nam -o nes.png");
    run("check nes.png --for nes --max-tiles 50", &result);
    assert_int_equal(result.status, 0);
}

static void the_spectrum_has_other_cells_and_colours(void **state)
{
    (void)state;
    save_gradient("in.png", 90);
    run_quietly("convert in.png --fit stretch --look flat -o a.mlt");
    run_quietly("convert in.png --fit stretch --dither none --ulaplus -o a.ifl");
    run_quietly("convert in.png --fit stretch --dither none --cells 8x1 -o timex.scr");
    assert_true(size_of("a.mlt") == 12288 && size_of("a.ifl") == 9280 &&
                size_of("timex.scr") == 12288);
    run_quietly(
        "convert in.png --fit stretch --dither-pattern dots --bright on --allow 0,$2-0x3 -o a.tap");
    ink_zx_screen *screen;
    assert_ok(ink_zx_load(&screen, "a.tap", NULL));
    for (size_t at = INK_ZX_BITMAP_BYTES; at < INK_ZX_SCREEN_BYTES; at++) {
        uint8_t attribute = ink_zx_bytes(screen, NULL)[at];
        assert_true(attribute >> 6 == 1 && 0xD >> (attribute & 7) & 1 &&
                    0xD >> (attribute >> 3 & 7) & 1);
    }
    ink_zx_destroy(screen);
}

static void the_picture_is_prepared_as_asked(void **state)
{
    (void)state;
    save_gradient("in.png", 0);
    run_quietly(
        "convert in.png --crop 9,0,2,1 --key 6c0000 --brightness 40 --save-palette a.hex -o a.png");
    assert_file_holds("a.hex", "00000000\nab3333\n");
}

static void small_legal_art_is_not_enlarged_in_silence(void **state)
{
    (void)state;
    outcome result;
    save_hero();
    run("convert hero.png --dither ordered -o a.nam", &result);
    assert_mentions(result.err.text, "was resampled and cropped to 256x240; choose with --fit");
    run_quietly("convert hero.png --fit none -o a.nam");
    run_quietly("convert hero.png -o tiles.chr");
    assert_int_equal(size_of("tiles.chr"), 16);
}

static void a_failed_run_writes_nothing(void **state)
{
    (void)state;
    save_gradient("a.png", 0);
    save_gradient("a.bmp", 9);
    write_text("old.chr", "precious");
    run_quietly("palette nes -o title.pal");
    long master_size = size_of("title.pal");
    assert_fails("convert a.png -o old.chr", "a.png: the tile at 0,0 has more than four colours");
    assert_fails("convert a.png missing.png -o out", "missing.png");
    assert_fails("convert a.png a.bmp -o out", "out/a.png: both");
    assert_fails("convert a.png a.bmp -o out.png", "is a folder");
    assert_fails("convert a.png -o .", "would be overwritten");
    assert_fails("convert a.png --master title.pal --fit none --dither none -o title.nam",
                 "title.pal: this input");
    assert_fails("convert a.png --save-palette no/such.hex -o out/", "no/such.hex");
    assert_fails("convert a.png -o out.jpg", "convert writes .png");
    assert_fails("convert a.png --colors 4 -o out.scr", "its own colours");
    assert_fails("convert a.png --colors 4 --palette ega -o out.png", "cannot go with");
    assert_fails("convert a.png --size 300x100 -o out.scr", "does not fit");
    assert_fails("convert a.png --size 0x0 -o out.png", "only one side");
    assert_fails("convert a.png --background 3 -o out.png", "six hex digits");
    assert_fails("convert a.png --crop 1,2,0,4 -o out.png", "left, top, width and height");
    assert_fails("convert a.png --crop 20,0,2,2 -o out.png", "not inside the picture of 21x13");
    assert_fails("convert a.png --allow 3-1 -o out.scr", "indices and ranges");
    assert_fails("convert a.png --allow 1 -o out.png", "or of --palette");
    assert_fails("convert a.png --for nes -o out.scr", "for another machine");
    assert_fails("convert a.png --gamma 0 -o out.png", "from 0.1 to 10");
    assert_file_holds("old.chr", "precious");
    assert_int_equal(size_of("title.pal"), master_size);
    assert_int_equal(count_entries(), 4);
}

int test_convert(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_given_palette_is_written_whole_and_in_order),
        scratch_test(several_inputs_share_a_palette_in_a_folder),
        scratch_test(an_animation_keeps_its_frames_and_timing),
        scratch_test(machine_outputs_pass_the_check),
        scratch_test(the_spectrum_has_other_cells_and_colours),
        scratch_test(the_picture_is_prepared_as_asked),
        scratch_test(small_legal_art_is_not_enlarged_in_silence),
        scratch_test(a_failed_run_writes_nothing),
    };
    return cmocka_run_group_tests_name("convert", tests, NULL, NULL);
}
