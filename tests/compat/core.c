/* A 1.0.0 program that passes the core each options struct that frozen.c does not. */
#include "compat.h"

static void fonts_and_replaced_tiles(void **state)
{
    (void)state;
    static const uint8_t bits[16] = {0x18, 0x24, 0x42, 0x7E, 0x42, 0x42, 0, 0, 0xF0, 0x88, 0xF0};
    ink_canvas *canvas = new_title();
    ink_font *font;
    ink_tileset *tiles;
    assert_ok(ink_font_create(&font, INK_FONT(.bits = bits, .bits_length = 16, .characters = "AP",
                                              .advances = (uint8_t[]){7}, .advance_count = 1)));
    assert_int_equal(ink_measure_text(font, "PAP", INK_PAINT(.height = 16)).height, 16);
    ink_draw_text(canvas, font, "PAP", 5, 80, INK_INDEX(4), INK_PAINT(.flip = INK_FLIP_Y));
    assert_ok(ink_tileset_create(&tiles, INK_TILESET(.chr = (uint8_t[16]){0}, .chr_length = 16)));
    assert_ok(ink_tileset_replace(tiles, 0, INK_TILESET(.chr = bits, .chr_length = 16)));
    ink_draw_tile(canvas, tiles, 0, 50, 80, INK_PAINT(.bank = 4));
    ink_draw_chr(canvas, bits, 16, 1, 70, 80, INK_PAINT(.bank = 8));
    assert_ok(ink_canvas_take_error(canvas, NULL));
    assert_shows(ink_canvas_target(canvas), 0xF21C41FA585E1F7F);
    ink_tileset_destroy(tiles);
    ink_font_destroy(font);
    ink_canvas_destroy(canvas);
}

static void spectrum_screens(void **state)
{
    (void)state;
    ink_canvas *canvas = new_title();
    ink_surface *window = new_window(320, 240);
    ink_zx_screen *screen;
    ink_palette *palette;
    assert_ok(ink_zx_create(&screen, INK_ZX(.layout = INK_ZX_LAYOUT_8X2)));
    assert_ok(ink_zx_capture(screen, canvas, NULL));
    assert_ok(ink_zx_palette_create(&palette, INK_ZX_PALETTE(.level = 200)));
    assert_ok(ink_zx_render(window, INK_ZX_VIEW(.screen = screen, .palette = palette, .tick = 16,
                                                .border = INK_INDEX(INK_ZX_GREEN))));
    assert_shows(window, 0x14BE5CE0C5395AC2);
    ink_palette_destroy(palette);
    ink_zx_destroy(screen);
    ink_surface_destroy(window);
    ink_canvas_destroy(canvas);
}

static void nes_screens(void **state)
{
    (void)state;
    uint8_t bytes[4096];
    for (size_t at = 0; at < sizeof bytes; at++) {
        bytes[at] = (uint8_t)(hash_number(at, at << 7) >> 40);
    }
    const ink_nes_state *given =
        INK_NES_STATE(.chr = bytes, .chr_length = 4096, .nametables = bytes,
                      .nametables_length = 2048, .palette = bytes + 99, .palette_length = 32,
                      .oam = bytes, .oam_length = 256, .scroll_x = 77, .unlimited_sprites = true);
    ink_nes_screen *screen;
    ink_palette *palette;
    ink_surface *window;
    ink_nes_hit hit;
    assert_ok(ink_nes_create(&screen, INK_NES(.state = given)));
    assert_ok(ink_nes_palette_create(&palette, INK_NES_PALETTE(.mask = INK_NES_MASK(0x20))));
    assert_ok(
        ink_surface_create(&window, INK_SURFACE(.width = 256, .height = 240, .palette = palette)));
    assert_ok(ink_nes_render(window, given, INK_NES_VIEW(.line_count = 32)));
    assert_true(ink_nes_pick(&hit, given, 9, 9, INK_NES_LAYER_BACKGROUND));

    /* Programs copy the state that a screen hands out, size and all. */
    ink_nes_state copy = *ink_nes_state_of(screen);
    copy.scroll_y = 5;
    assert_ok(ink_nes_render(window, guarded(&copy, sizeof copy), INK_NES_VIEW(.first_line = 32)));
    assert_shows(window, 0xFDFE3D1033C1A095);
    ink_surface_destroy(window);
    ink_palette_destroy(palette);
    ink_nes_destroy(screen);
}

/* The converter may find better pictures, so it is given only art that it must keep. */
static void checking_and_converting(void **state)
{
    (void)state;
    ink_canvas *canvas = new_title();
    const ink_surface *art = ink_canvas_target(canvas);
    ink_palette *colors = ink_surface_palette(art);
    ink_report *report;
    assert_ok(
        ink_check(&report, INK_CHECK(.picture = art, .machine = INK_MACHINE_NES, .max_tiles = 2)));
    assert_int_equal(ink_report_offence(report, 0)->kind, INK_OFFENCE_TILES);
    ink_report_destroy(report);

    ink_palette *palette;
    ink_surface *result;
    assert_ok(ink_convert_palette(&palette, &art, 1, INK_CONVERT(.colors = 4)));
    assert_ok(ink_convert(&result, art, INK_CONVERT(.palette = palette)));
    assert_shows(result, hash_colors(art));
    ink_surface_destroy(result);
    ink_palette_destroy(palette);

    ink_zx_screen *zx;
    ink_surface *window = new_window(256, 192);
    assert_ok(ink_convert_zx(&zx, art, INK_CONVERT(.palette = colors)));
    assert_ok(ink_zx_render(window, INK_ZX_VIEW(.screen = zx, .palette = colors)));
    assert_shows(window, hash_colors(art));
    ink_surface_destroy(window);
    ink_zx_destroy(zx);

    ink_nes_screen *nes;
    assert_ok(ink_convert_nes(&nes, art, INK_CONVERT(.fit = INK_FIT_NONE)));
    ink_nes_destroy(nes);
    assert_ok(ink_convert_chr(&nes, art, INK_CONVERT(.dither = INK_DITHER_NONE)));
    assert_int_equal(ink_nes_state_of(nes)->chr_length, 32 * 24 * INK_NES_TILE_BYTES);
    ink_nes_destroy(nes);
    ink_canvas_destroy(canvas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fonts_and_replaced_tiles),
        cmocka_unit_test(spectrum_screens),
        cmocka_unit_test(nes_screens),
        cmocka_unit_test(checking_and_converting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
