/* Each console's bytes, read and edited in place. */
#include "consoles.h"

/* From the hardware's documents: where value 6 (or 2) at 1,2 of a tile lies; a cell of tile 5,
 * sub-palette 1 and a flip from left to right, as far as it has those; and the colour 0xFF8000. */
static const struct known_bytes {
    ink_machine machine;
    uint8_t tile_bytes, places[2], bits;
    uint8_t cell_bytes, cell[2], attribute;
    uint8_t color_bytes, color[2];
} known[] = {
    {INK_MACHINE_NES, 16, {10, 10}, 0x40, 1, {5}, 0x01, 0, {0}},
    {INK_MACHINE_GB, 16, {5, 5}, 0x40, 1, {5}, 0, 0, {0}},
    {INK_MACHINE_GBC, 16, {5, 5}, 0x40, 1, {5}, 0x21, 2, {0x1F, 0x02}},
    {INK_MACHINE_SMS, 32, {9, 10}, 0x40, 2, {5, 0x0A}, 0, 1, {0x0B}},
    {INK_MACHINE_GG, 32, {9, 10}, 0x40, 2, {5, 0x0A}, 0, 2, {0x8F, 0x00}},
    {INK_MACHINE_MD, 32, {8, 8}, 0x06, 2, {0x28, 5}, 0, 2, {0x00, 0x8E}},
    {INK_MACHINE_SNES, 32, {5, 20}, 0x40, 2, {5, 0x44}, 0, 2, {0x1F, 0x02}},
    {INK_MACHINE_GBA, 32, {8, 8}, 0x60, 2, {5, 0x14}, 0, 2, {0x1F, 0x02}},
    {INK_MACHINE_PCE, 32, {5, 20}, 0x40, 2, {5, 0x10}, 0, 2, {0x38, 0x01}},
    {INK_MACHINE_SNES_2BPP, 16, {5, 5}, 0x40, 2, {5, 0x44}, 0, 2, {0x1F, 0x02}},
    {INK_MACHINE_SNES_8BPP, 64, {5, 20}, 0x40, 2, {5, 0x40}, 0, 2, {0x1F, 0x02}},
    {INK_MACHINE_GBA_8BPP, 64, {17, 17}, 0x06, 2, {5, 0x04}, 0, 2, {0x1F, 0x02}},
};

static void each_console_has_its_own_bytes(void **unused)
{
    (void)unused;
    assert_null(ink_machine_describe((ink_machine)(INK_MACHINE_NES + COUNT(known))));
    for (const struct known_bytes *row = known; row < known + COUNT(known); row++) {
        const ink_machine_info *info = ink_machine_describe(row->machine);
        ink_graphics *graphics;
        assert_ok(ink_graphics_create(
            &graphics, INK_GRAPHICS(.machine = row->machine, .columns = 1, .rows = 1,
                                    .tiles_length = row->tile_bytes, .palette_length = 4)));
        uint8_t tile[64] = {0};
        tile[row->places[0]] = tile[row->places[1]] = row->bits;
        assert_ok(ink_graphics_set_texel(graphics, 0, 1, 2, 6 % info->colors));
        assert_part(graphics, INK_PART_TILES, tile, row->tile_bytes);
        assert_int_equal(ink_graphics_texel(graphics, 0, 1, 2), 6 % info->colors);

        ink_graphics_cell cell = {5, info->subpalettes > 1, info->has_flips ? INK_FLIP_X : 0,
                                  false};
        assert_ok(ink_graphics_set_cell(graphics, 0, 0, cell));
        assert_part(graphics, INK_PART_MAP, row->cell, row->cell_bytes);
        assert_part(graphics, INK_PART_ATTRIBUTES, &row->attribute, row->attribute != 0);
        ink_graphics_cell read = ink_graphics_cell_at(graphics, 0, 0);
        assert_memory_equal(&read, &cell, sizeof cell);

        assert_ok(ink_graphics_set_color(graphics, 1, INK_RGB(0xFF8000)));
        assert_memory_equal(ink_graphics_bytes(graphics, INK_PART_PALETTE, NULL) + row->color_bytes,
                            row->color, row->color_bytes);
        ink_graphics_destroy(graphics);
    }
}

static void the_facts_agree_with_the_bits(void **unused)
{
    (void)unused;
    for (ink_machine machine = INK_MACHINE_NES; machine; machine = next_console(machine)) {
        const ink_machine_info *info = ink_machine_describe(machine);
        ink_graphics *level = random_level(machine, (ink_point){2, 2}, 1, 1);
        assert_int_equal(ink_graphics_describe(level)->colors, info->colors);
        assert_ok(ink_graphics_set_cell(
            level, 0, 0,
            (ink_graphics_cell){info->max_tiles - 1, info->subpalettes - 1, 0, false}));
        assert_true(ink_graphics_set_cell(level, 0, 0,
                                          (ink_graphics_cell){.subpalette = info->subpalettes}));
        assert_int_equal(
            !ink_graphics_set_cell(level, 0, 0, (ink_graphics_cell){.flip = INK_FLIP_Y}),
            info->has_flips);
        assert_int_equal(!ink_graphics_set_cell(level, 0, 0, (ink_graphics_cell){.priority = true}),
                         info->has_priority);
        assert_int_equal(ink_graphics_bytes(level, INK_PART_ATTRIBUTES, NULL) != NULL,
                         info->has_attributes);
        assert_true(ink_graphics_set_cell(level, 2, 0, (ink_graphics_cell){0}));
        assert_true(ink_graphics_set_texel(level, 1, 0, 0, 0));
        assert_true(ink_graphics_set_texel(level, 0, 0, 0, info->colors));
        assert_true(ink_graphics_set_color(level, 0, INK_INDEX(info->master_colors)));
        assert_int_equal(ink_machine_named(info->name), machine);
        assert_int_equal(ink_machine_named(info->title), machine);
        ink_graphics_destroy(level);
    }
    assert_int_equal(ink_machine_named("Sega-GENESIS"), INK_MACHINE_MD);
    assert_int_equal(ink_machine_named("game_boy_colour"), INK_MACHINE_GBC);
    assert_int_equal(ink_machine_named("game"), 0);
    assert_int_equal(ink_machine_named(""), 0);
}

static void the_tilemap_follows_every_edit(void **unused)
{
    (void)unused;
    for (ink_machine machine = INK_MACHINE_NES; machine; machine = next_console(machine)) {
        ink_graphics *level = random_level(machine, (ink_point){7, 5}, 20, machine);
        ink_canvas *canvas;
        assert_ok(ink_canvas_create(
            &canvas, INK_CANVAS(.width = 56, .height = 40, .format = INK_FORMAT_RGBA32)));
        for (int32_t round = 0; round < 2; round++) {
            ink_draw_tilemap(canvas, ink_graphics_tilemap(level), 0, 0, NULL);
            assert_ok(ink_canvas_take_error(canvas, NULL));
            assert_shows(level, ink_canvas_target(canvas));
            ink_graphics_bytes(level, INK_PART_TILES, NULL)[3] ^= 0xFF;
            assert_ok(ink_graphics_set_color(level, 0, INK_RGB(0xFFFFFF)));
            assert_ok(ink_graphics_set_cell(level, 6, 4, (ink_graphics_cell){.tile = 200}));
        }
        ink_canvas_destroy(canvas);
        ink_graphics_destroy(level);
    }
}

static void nametables_show_as_the_picture_processor_has_them(void **unused)
{
    (void)unused;
    uint64_t seed = 1;
    uint8_t chr[4096];
    uint8_t tables[2048];
    uint8_t palette[16];
    random_fill(&seed, chr, sizeof chr);
    random_fill(&seed, tables, sizeof tables);
    random_fill(&seed, palette, sizeof palette);
    ink_graphics *level;
    assert_ok(ink_graphics_create(
        &level,
        INK_GRAPHICS(.machine = INK_MACHINE_NES, .tiles = chr, .tiles_length = sizeof chr,
                     .map = tables, .map_length = sizeof tables, .palette = palette,
                     .palette_length = sizeof palette, .columns = 64, .screen_blocks = true)));
    ink_surface *whole = rendered(level);
    ink_surface *part;
    ink_surface *shown = new_surface(256, 240, INK_FORMAT_RGBA32);
    assert_ok(ink_surface_create(&part, INK_SURFACE(.parent = whole, .area = {100, 0, 256, 240})));
    assert_ok(
        ink_nes_render(shown,
                       INK_NES_STATE(.chr = chr, .chr_length = sizeof chr, .nametables = tables,
                                     .nametables_length = sizeof tables, .palette = palette,
                                     .palette_length = sizeof palette, .scroll_x = 100),
                       NULL));
    assert_same_picture(part, shown);
    ink_surface_destroy(shown);
    ink_surface_destroy(part);
    ink_surface_destroy(whole);
    ink_graphics_destroy(level);
}

static void misshapen_parts_are_explained(void **unused)
{
    (void)unused;
    const struct {
        const ink_graphics_options *options;
        const char *words;
    } cases[] = {
        {INK_GRAPHICS(.machine = INK_MACHINE_ZX), "console"},
        {INK_GRAPHICS(.machine = INK_MACHINE_MD, .tiles_length = 48), "48 bytes"},
        {INK_GRAPHICS(.machine = INK_MACHINE_MD, .palette_length = 3), "3 bytes"},
        {INK_GRAPHICS(.machine = INK_MACHINE_MD, .palette_length = 514), "limit is 256"},
        {INK_GRAPHICS(.machine = INK_MACHINE_MD, .map_length = 100), "multiple of 80"},
        {INK_GRAPHICS(.machine = INK_MACHINE_MD, .map_length = 80, .rows = 2), "must be 160"},
        {INK_GRAPHICS(.machine = INK_MACHINE_GBC, .map_length = 40, .attributes_length = 20),
         "has 40"},
        {INK_GRAPHICS(.machine = INK_MACHINE_MD, .columns = 4097, .rows = 1), "limits"},
        {INK_GRAPHICS(.machine = INK_MACHINE_NES, .rows = 3, .metatile_columns = 3), "even"},
        {INK_GRAPHICS(.machine = INK_MACHINE_SMS, .first_subpalette = 2), "0 to 1"},
    };
    for (size_t n = 0; n < COUNT(cases); n++) {
        ink_error error;
        ink_graphics *graphics;
        ink_graphics_options options = *cases[n].options;
        options.error = &error;
        assert_true(ink_graphics_create(&graphics, &options));
        assert_null(graphics);
        assert_mentions(error.message, cases[n].words);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_console_has_its_own_bytes),
        cmocka_unit_test(the_facts_agree_with_the_bits),
        cmocka_unit_test(the_tilemap_follows_every_edit),
        cmocka_unit_test(nametables_show_as_the_picture_processor_has_them),
        cmocka_unit_test(misshapen_parts_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
