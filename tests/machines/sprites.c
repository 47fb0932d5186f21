/* Packing sprites. */
#include "consoles.h"

/* Two frames of 16x32 on magenta, of which the second mirrors the first. The top left quarter of
 * the first is empty. */
static ink_surface *walker(void)
{
    static const uint32_t colors[] = {0xFF00FF, 0x000000, 0xB53120, 0xFFFFFF};
    uint64_t seed = 1;
    ink_surface *sheet = new_surface(32, 32, INK_FORMAT_RGBA32);
    for (int32_t at = 0; at < 16 * 32; at++) {
        uint32_t rgb = colors[at % 16 < 8 && at / 16 < 16 ? 0 : random_next(&seed) % 4];
        put_pixel(sheet, at % 16, at / 16, rgb);
        put_pixel(sheet, 31 - at % 16, at / 16, rgb);
    }
    return sheet;
}

static ink_graphics *walker_for(ink_machine machine, ink_point size, int32_t first_tile)
{
    ink_surface *sheet = walker();
    ink_graphics *sprites = packed(
        sheet, INK_PACK(.machine = machine, .kind = INK_PACK_SPRITES, .key = INK_RGB(0xFF00FF),
                        .first_tile = first_tile, .sprite_width = size.x, .sprite_height = size.y,
                        .frame_width = 16, .pivot = {8, 32}));
    ink_surface_destroy(sheet);
    return sprites;
}

static void the_picture_processor_shows_each_frame(void **unused)
{
    (void)unused;
    ink_surface *sheet = walker();
    ink_surface *screen = new_surface(256, 240, INK_FORMAT_INDEX8);
    for (int32_t tall = 0; tall < 2; tall++) {
        ink_graphics *sprites = walker_for(INK_MACHINE_NES, (ink_point){8, 8 << tall}, 254 * tall);
        assert_int_equal(ink_graphics_describe(sprites)->tile_count, 6);
        uint8_t chr[8192] = {0};
        uint8_t palette[16] = {0};
        memcpy(chr + 254 * 16 * tall, ink_graphics_bytes(sprites, INK_PART_TILES, NULL), 6 * 16);
        memcpy(palette, ink_graphics_bytes(sprites, INK_PART_PALETTE, NULL), 4);
        palette[0] = 0x24;
        for (int32_t frame = 0; frame < 2; frame++) {
            const uint8_t *entry = ink_graphics_bytes(sprites, INK_PART_METASPRITES, NULL) +
                                   ink_graphics_bytes(sprites, INK_PART_FRAMES, NULL)[2 * frame];
            uint8_t oam[256];
            size_t length = 0;
            for (; *entry != 0x80; entry += 4, length += 4) {
                memcpy(oam + length,
                       (uint8_t[]){(uint8_t)(99 + entry[1]), entry[2], entry[3],
                                   (uint8_t)(50 + entry[0])},
                       4);
            }
            assert_int_equal(length, 24 >> tall);
            assert_ok(ink_nes_render(
                screen,
                INK_NES_STATE(.chr = chr, .chr_length = sizeof chr, .palette = palette,
                              .palette_length = sizeof palette, .oam = oam, .oam_length = length,
                              .ctrl = tall ? INK_NES_CTRL_TALL_SPRITES : 0,
                              .mask = INK_NES_MASK(INK_NES_MASK_SPRITES)),
                NULL));
            for (int32_t at = 0; at < 16 * 32; at++) {
                uint32_t rgb = rgb_at(sheet, frame * 16 + at % 16, at / 16);
                assert_int_equal(ink_surface_row(screen, 68 + at / 16)[42 + at % 16],
                                 rgb == 0xFF00FF   ? 0x24
                                 : rgb == 0xFFFFFF ? 0x30
                                 : rgb             ? 0x16
                                                   : 0x0F);
            }
        }
        ink_graphics_destroy(sprites);
    }
    ink_surface_destroy(screen);
    ink_surface_destroy(sheet);
}

static void each_console_has_its_own_entries_and_tile_order(void **unused)
{
    (void)unused;
    static const struct {
        ink_machine machine;
        ink_point size;
        int32_t first_tile, tile_count;
        int32_t below; /* the tile under the first sprite's top right one */
        size_t length;
        const char *bytes;
    } cases[] = {
        {INK_MACHINE_GB,
         {8, 16},
         2,
         6,
         1,
         26,
         "\x00\xE0\x02\x00\xF8\xF0\x04\x00\x00\xF0\x06\x00\x80\xF8\xE0\x02\x20\xF8\xF0\x06\x20\x00"
         "\xF0\x04\x20\x80"},
        {INK_MACHINE_SMS,
         {8, 16},
         2,
         12,
         1,
         20,
         "\x00\xE0\x02\xF8\xF0\x04\x00\xF0\x06\x80\xF8\xE0\x08\xF8\xF0\x0A\x00\xF0\x0C\x80"},
        {INK_MACHINE_MD, {16, 32}, 1, 8, 5, 12, "\xF8\xE0\x00\x01\x80\x00\xF8\xE0\x08\x01\x80\x00"},
        {INK_MACHINE_SNES,
         {16, 16},
         256,
         20,
         17,
         18,
         "\xF8\xE0\x00\x01\xF8\xF0\x02\x01\x80\xF8\xE0\x00\x41\xF8\xF0\x02\x41\x80"},
        {INK_MACHINE_GBA,
         {16, 32},
         1,
         8,
         3,
         16,
         "\xF8\xE0\x00\x00\x01\x00\x80\x00\xF8\xE0\x00\x10\x01\x00\x80\x00"},
        {INK_MACHINE_PCE,
         {16, 32},
         16,
         12,
         3,
         16,
         "\xF8\xE0\x08\x00\x00\x00\x80\x00\xF8\xE0\x08\x00\x00\x08\x80\x00"},
    };
    ink_surface *sheet = walker();
    for (size_t n = 0; n < COUNT(cases); n++) {
        ink_graphics *sprites = walker_for(cases[n].machine, cases[n].size, cases[n].first_tile);
        assert_part(sprites, INK_PART_METASPRITES, cases[n].bytes, cases[n].length);
        assert_int_equal(ink_graphics_describe(sprites)->tile_count, cases[n].tile_count);
        for (int32_t at = 0; at < 64; at++) {
            assert_int_equal(!ink_graphics_texel(sprites, cases[n].below, at % 8, at / 8),
                             rgb_at(sheet, 8 + at % 8, 8 + at / 8) == 0xFF00FF);
        }
        ink_graphics_destroy(sprites);
    }
    ink_surface_destroy(sheet);
}

static void a_colour_keeps_its_value_and_is_never_a_hole(void **unused)
{
    (void)unused;
    static const uint32_t tiles[3][3] = {
        {0, 0x2038EC, 0xFFFFFF}, {0xFFFFFF, 0xF0BC3C, 0xE40058}, {0xFFFFFF, 0xFFFFFF, 0xFFFFFF}};
    ink_surface *sheet = new_surface(24, 8, INK_FORMAT_RGBA32);
    for (int32_t n = 0; n < 9; n++) {
        put_rgb(sheet, (ink_rect){n / 3 * 8, n % 3, 8, 1}, tiles[n / 3][n % 3]);
    }
    const ink_pack_options *options =
        INK_PACK(.machine = INK_MACHINE_NES, .kind = INK_PACK_SHEET, .sprite_width = 8);
    ink_graphics *sprites = packed(sheet, options);
    int32_t white = ink_graphics_texel(sprites, 0, 0, 2);
    assert_int_equal(ink_graphics_texel(sprites, 1, 0, 0), white);
    assert_int_equal(ink_graphics_texel(sprites, 2, 0, 0), white);
    for (int32_t n = 0; n < 12; n++) {
        assert_int_equal(!ink_graphics_texel(sprites, n / 4, 0, n % 4), n % 4 == 3);
    }
    put_rgb(sheet, (ink_rect){0, 3, 8, 5}, 0x00A800);
    assert_refused(sheet, options, INK_ERROR_DATA, "4 colours in a sprite, which can have 3");
    ink_graphics_destroy(sprites);
    ink_surface_destroy(sheet);
}

static void the_limits_are_checked(void **unused)
{
    (void)unused;
    ink_surface *wide = new_surface(136, 72, INK_FORMAT_RGBA32);
    put_rgb(wide, (ink_rect){0, 8, 72, 8}, 0xFFFFFF);
    assert_refused(wide, INK_PACK(.machine = INK_MACHINE_NES, .kind = INK_PACK_SPRITES),
                   INK_ERROR_DATA, "at 0,8: frame 0 has 9 sprites on a line, which can show 8");
    ink_graphics_destroy(
        packed(wide, INK_PACK(.machine = INK_MACHINE_GB, .kind = INK_PACK_SPRITES)));
    put_rgb(wide, (ink_rect){0, 0, 72, 40}, 0xFFFFFF);
    assert_refused(wide, INK_PACK(.machine = INK_MACHINE_GB, .kind = INK_PACK_SPRITES),
                   INK_ERROR_DATA, "45 sprites, and the screen can show 40");
    put_pixel(wide, 135, 0, 0xFFFFFF);
    assert_refused(wide, INK_PACK(.machine = INK_MACHINE_MD, .kind = INK_PACK_SPRITES),
                   INK_ERROR_DATA, "127 pixels");
    assert_refused(wide,
                   INK_PACK(.machine = INK_MACHINE_MD, .kind = INK_PACK_SPRITES, .frame_width = 16),
                   INK_ERROR_DATA, "no whole number of frames");
    assert_refused(
        wide, INK_PACK(.machine = INK_MACHINE_GB, .kind = INK_PACK_SPRITES, .sprite_width = 16),
        INK_ERROR_ARGUMENT, "only of 8x8 8x16");
    assert_refused(wide,
                   INK_PACK(.machine = INK_MACHINE_GB, .kind = INK_PACK_SPRITES, .first_tile = 1,
                            .sprite_height = 16),
                   INK_ERROR_ARGUMENT, "multiple of 2");
    starve_check(*INK_CHECK(.picture = wide, .machine = INK_MACHINE_GB,
                            .pack = INK_PACK(.kind = INK_PACK_SPRITES)));
    ink_surface_destroy(wide);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_processor_shows_each_frame),
        cmocka_unit_test(each_console_has_its_own_entries_and_tile_order),
        cmocka_unit_test(a_colour_keeps_its_value_and_is_never_a_hole),
        cmocka_unit_test(the_limits_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
