/* Packing backgrounds. */
#include "consoles.h"

static void assert_same_part(const ink_graphics *got, const ink_graphics *wanted, ink_part part)
{
    size_t length;
    const uint8_t *bytes = ink_graphics_bytes(wanted, part, &length);
    assert_part(got, part, bytes, length);
}

static ink_surface *level_picture(ink_machine machine, ink_point size, int32_t tiles, uint64_t seed)
{
    ink_graphics *level = random_level(machine, size, tiles, seed);
    ink_surface *indexed = rendered(level);
    ink_surface *picture = true_color(indexed);
    ink_surface_destroy(indexed);
    ink_graphics_destroy(level);
    return picture;
}

static void indices_and_palette_order_are_kept(void **unused)
{
    (void)unused;
    for (ink_machine machine = INK_MACHINE_NES; machine; machine = next_console(machine)) {
        ink_graphics *level = random_level(machine, (ink_point){21, 13}, 40, machine);
        ink_surface *picture = rendered(level);
        ink_graphics *again = packed(picture, INK_PACK(.machine = machine));
        ink_surface *shown = rendered(again);
        for (int32_t y = 0; y < 13 * 8; y++) {
            assert_memory_equal(ink_surface_row(shown, y), ink_surface_row(picture, y), 21 * 8);
        }
        assert_same_part(again, level, INK_PART_PALETTE);
        assert_int_equal(ink_graphics_describe(again)->tile_count, 40);
        ink_surface_destroy(shown);
        ink_graphics_destroy(again);
        ink_surface_destroy(picture);
        ink_graphics_destroy(level);
    }
}

static void true_colour_finds_tiles_that_sub_palettes_share(void **unused)
{
    (void)unused;
    for (ink_machine machine = INK_MACHINE_NES; machine; machine = next_console(machine)) {
        ink_surface *picture = level_picture(machine, (ink_point){24, 20}, 40, machine);
        ink_graphics *level = packed(picture, INK_PACK(.machine = machine));
        assert_shows(level, picture);
        assert_int_equal(ink_graphics_describe(level)->tile_count, 40);
        assert_true(ink_graphics_describe(level)->subpalette_count <= 4);
        ink_graphics_destroy(level);
        ink_surface_destroy(picture);
    }
}

static void every_way_of_storing_a_map_shows_the_same(void **unused)
{
    (void)unused;
    for (ink_machine machine = INK_MACHINE_NES; machine; machine = next_console(machine)) {
        const ink_machine_info *info = ink_machine_describe(machine);
        ink_surface *picture = level_picture(machine, (ink_point){67, 35}, 30, machine);
        const ink_pack_options *ways[] = {
            INK_PACK(.machine = machine, .screen_blocks = true),
            INK_PACK(.machine = machine, .metatile_columns = 2),
            INK_PACK(.machine = machine, .metatile_columns = 4, .metatile_rows = 6),
            INK_PACK(.machine = machine, .first_tile = 100, .no_flips = true,
                     .first_subpalette = info->subpalettes > 4 ? 3 : 0)};
        for (size_t n = 0; n < COUNT(ways); n++) {
            ink_graphics *level = packed(picture, ways[n]);
            ink_graphics_options copy =
                *INK_GRAPHICS(.machine = machine, .columns = 67, .first_tile = ways[n]->first_tile,
                              .first_subpalette = ways[n]->first_subpalette,
                              .screen_blocks = ways[n]->screen_blocks,
                              .metatile_columns = ways[n]->metatile_columns,
                              .metatile_rows = ways[n]->metatile_rows);
            copy.tiles = ink_graphics_bytes(level, INK_PART_TILES, &copy.tiles_length);
            copy.map = ink_graphics_bytes(level, INK_PART_MAP, &copy.map_length);
            copy.attributes =
                ink_graphics_bytes(level, INK_PART_ATTRIBUTES, &copy.attributes_length);
            copy.palette = ink_graphics_bytes(level, INK_PART_PALETTE, &copy.palette_length);
            copy.metatiles = ink_graphics_bytes(level, INK_PART_METATILES, &copy.metatiles_length);
            ink_graphics *loaded;
            assert_ok(ink_graphics_create(&loaded, &copy));
            assert_shows(loaded, picture);
            assert_true(!ways[n]->no_flips || !ink_graphics_cell_at(loaded, 66, 34).flip);
            ink_graphics_destroy(loaded);
            ink_graphics_destroy(level);
        }
        ink_surface_destroy(picture);
    }
}

/* Blue sky, with two red blocks that mirror each other, and a yellow bar. */
static ink_surface *small_title(void)
{
    ink_surface *picture = new_surface(32, 16, INK_FORMAT_RGBA32);
    put_rgb(picture, (ink_rect){0, 0, 32, 16}, 0x0000FF);
    put_rgb(picture, (ink_rect){0, 0, 8, 8}, 0xFF0000);
    put_rgb(picture, (ink_rect){16, 0, 8, 8}, 0xFF0000);
    put_pixel(picture, 0, 0, 0);
    put_pixel(picture, 23, 0, 0);
    put_rgb(picture, (ink_rect){24, 8, 8, 2}, 0xFFFF00);
    return picture;
}

static void the_bytes_are_what_a_game_expects(void **unused)
{
    (void)unused;
    ink_surface *picture = small_title();
    ink_surface *mask = new_surface(32, 16, INK_FORMAT_RGBA32);
    put_pixel(mask, 31, 15, 0);
    ink_graphics *title =
        packed(picture, INK_PACK(.machine = INK_MACHINE_MD, .first_tile = 16, .first_subpalette = 1,
                                 .priority = (const ink_surface *[]){mask}));
    assert_part(title, INK_PART_MAP,
                "\x20\x11\x20\x10\x28\x11\x20\x10\x20\x10\x20\x10\x20\x10\xA0\x12", 16);
    assert_part(title, INK_PART_PALETTE, (uint8_t[32]){0x0E, 0, 0, 0, 0, 0x0E, 0, 0xEE}, 32);
    assert_memory_equal(ink_graphics_bytes(title, INK_PART_TILES, NULL), (uint8_t[32]){0}, 32);
    ink_graphics_destroy(title);

    title = packed(picture, INK_PACK(.machine = INK_MACHINE_MD, .backdrop = INK_RGB(0xFFFFFF)));
    assert_int_equal(rgb_of(ink_graphics_color(title, 0)), 0xFFFFFF);
    assert_shows(title, picture);
    ink_graphics_destroy(title);

    title = packed(picture, INK_PACK(.machine = INK_MACHINE_NES, .metatile_columns = 2,
                                     .backdrop = INK_INDEX(0x12)));
    assert_part(title, INK_PART_MAP, "\0\1", 2);
    assert_part(title, INK_PART_METATILES, "\1\0\0\0\2\0\0\3", 8);
    assert_int_equal(ink_graphics_bytes(title, INK_PART_PALETTE, NULL)[0], 0x12);
    ink_graphics_destroy(title);

    title = packed(picture, INK_PACK(.machine = INK_MACHINE_GB, .kind = INK_PACK_SHEET));
    assert_int_equal(ink_graphics_describe(title)->tile_count, 8);
    assert_part(title, INK_PART_PALETTE, "\xE4", 1);
    assert_int_equal(ink_graphics_texel(title, 0, 0, 0), 3);
    assert_int_equal(ink_graphics_texel(title, 7, 0, 0), 0);
    ink_graphics_destroy(title);
    ink_surface_destroy(mask);
    ink_surface_destroy(picture);
}

static void given_sub_palettes_are_the_only_ones(void **unused)
{
    (void)unused;
    static const uint32_t rgb[] = {0xFFFFFF, 0xFFFF00, 0x00FF00, 0x0000FF,
                                   0,        0x0000FF, 0xFF0000, 0x123456};
    ink_palette *palette;
    assert_ok(ink_palette_create(&palette, INK_PALETTE(.rgb = rgb, .count = COUNT(rgb))));
    ink_surface *picture = small_title();
    const ink_pack_options *options = INK_PACK(.machine = INK_MACHINE_GBC, .palette = palette);
    ink_graphics *title = packed(picture, options);
    assert_shows(title, picture);
    for (int32_t entry = 0; entry < 7; entry++) {
        assert_int_equal(rgb_of(ink_graphics_color(title, entry)), rgb[entry]);
    }
    put_pixel(picture, 9, 9, 0xFF00FF);
    assert_refused(
        picture, options, INK_ERROR_DATA,
        "at 8,8: the sub-palette that comes closest to this tile lacks a colour: #ff00ff");
    ink_graphics_destroy(title);
    ink_surface_destroy(picture);
    ink_palette_destroy(palette);
}

static void a_tileset_keeps_its_numbers(void **unused)
{
    (void)unused;
    for (ink_machine machine = INK_MACHINE_NES; machine <= INK_MACHINE_PCE; machine++) {
        ink_graphics *level = random_level(machine, (ink_point){16, 16}, 20, machine);
        ink_surface *indexed = rendered(level);
        ink_surface *picture = true_color(indexed);
        ink_graphics *again =
            packed(picture, INK_PACK(.machine = machine, .base = level, .max_tiles = 20));
        for (ink_part part = INK_PART_TILES; part <= INK_PART_PALETTE; part++) {
            assert_same_part(again, level, part);
        }
        ink_graphics_destroy(again);

        ink_graphics *tiles;
        ink_graphics_options bare = *INK_GRAPHICS(.machine = machine);
        bare.tiles = ink_graphics_bytes(level, INK_PART_TILES, &bare.tiles_length);
        assert_ok(ink_graphics_create(&tiles, &bare));
        again = packed(picture, INK_PACK(.machine = machine, .base = tiles));
        assert_same_part(again, level, INK_PART_TILES);
        assert_shows(again, picture);
        ink_graphics_destroy(again);
        ink_graphics_destroy(tiles);
        ink_surface_destroy(picture);
        ink_surface_destroy(indexed);
        ink_graphics_destroy(level);
    }
}

static void pictures_share_tiles_and_nothing_leaks(void **unused)
{
    (void)unused;
    ink_surface *whole = level_picture(INK_MACHINE_SNES, (ink_point){12, 6}, 9, 1);
    ink_surface *halves[2];
    for (int32_t n = 0; n < 2; n++) {
        assert_ok(ink_surface_create(
            &halves[n], INK_SURFACE(.parent = whole, .area = {n * 32, 0, 32 + n * 32, 48})));
    }
    for (size_t call = 1;; call++) {
        memory_watch watch = {.fail_at = call};
        ink_allocator allocator = watched_allocator(&watch);
        ink_graphics *levels[2];
        ink_status status = ink_pack(
            levels, (const ink_surface *const *)halves, 2,
            INK_PACK(.machine = INK_MACHINE_SNES, .metatile_columns = 2, .allocator = &allocator));
        assert_int_equal(status, watch.calls < call ? INK_OK : INK_ERROR_MEMORY);
        if (!status) {
            watch.fail_at = 0;
            assert_same_part(levels[0], levels[1], INK_PART_TILES);
            assert_same_part(levels[0], levels[1], INK_PART_METATILES);
            assert_shows(levels[0], halves[0]);
            assert_shows(levels[1], halves[1]);
        }
        ink_graphics_destroy(levels[0]);
        ink_graphics_destroy(levels[1]);
        assert_int_equal(watch.live, 0);
        if (!status) {
            break;
        }
    }
    ink_surface_destroy(halves[0]);
    ink_surface_destroy(halves[1]);
    ink_surface_destroy(whole);
}

static void what_does_not_fit_is_refused_and_found(void **unused)
{
    (void)unused;
    ink_surface *picture = level_picture(INK_MACHINE_GBC, (ink_point){30, 20}, 40, 1);
    assert_refused(picture, INK_PACK(.machine = INK_MACHINE_GBC, .max_tiles = 39), INK_ERROR_DATA,
                   "40 different tiles");
    assert_refused(picture, INK_PACK(.machine = INK_MACHINE_GBC, .max_subpalettes = 3),
                   INK_ERROR_DATA, "3 sub-palettes");
    assert_refused(picture,
                   INK_PACK(.machine = INK_MACHINE_GBC, .first_tile = 500, .max_tiles = 40),
                   INK_ERROR_ARGUMENT, "can number 12");
    assert_refused(
        picture, INK_PACK(.machine = INK_MACHINE_GBA, .priority = (const ink_surface *[]){picture}),
        INK_ERROR_ARGUMENT, "no priority");
    put_pixel(picture, 100, 44, 0x102030);
    put_pixel(picture, 200, 90, 0x102030);
    assert_refused(picture, INK_PACK(.machine = INK_MACHINE_GBC), INK_ERROR_DATA,
                   "at 96,40: 5 colours in a tile");
    ink_report *report = check_picture(picture, INK_MACHINE_GBC);
    assert_int_equal(ink_report_count(report), 2);
    assert_int_equal(
        assert_offence(report, 0, INK_OFFENCE_AREA_COLORS, (ink_rect){96, 40, 8, 8})->alike, 2);
    ink_report_destroy(report);
    ink_surface_destroy(picture);
}

static void a_small_edit_makes_a_small_change(void **unused)
{
    (void)unused;
    ink_surface *picture = level_picture(INK_MACHINE_SNES, (ink_point){20, 10}, 30, 2);
    ink_graphics *before = packed(picture, INK_PACK(.machine = INK_MACHINE_SNES));
    uint32_t other = rgb_at(picture, 152, 72);
    for (int32_t x = 153; other == rgb_at(picture, 159, 79); x++) {
        other = rgb_at(picture, x, 72);
    }
    put_pixel(picture, 159, 79, other);
    ink_graphics *after = packed(picture, INK_PACK(.machine = INK_MACHINE_SNES));
    assert_same_part(after, before, INK_PART_PALETTE);
    assert_memory_equal(ink_graphics_bytes(after, INK_PART_TILES, NULL),
                        ink_graphics_bytes(before, INK_PART_TILES, NULL), 30 * 32);
    assert_memory_equal(ink_graphics_bytes(after, INK_PART_MAP, NULL),
                        ink_graphics_bytes(before, INK_PART_MAP, NULL), 199 * 2);
    ink_graphics_destroy(after);
    ink_graphics_destroy(before);
    ink_surface_destroy(picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indices_and_palette_order_are_kept),
        cmocka_unit_test(true_colour_finds_tiles_that_sub_palettes_share),
        cmocka_unit_test(every_way_of_storing_a_map_shows_the_same),
        cmocka_unit_test(the_bytes_are_what_a_game_expects),
        cmocka_unit_test(given_sub_palettes_are_the_only_ones),
        cmocka_unit_test(a_tileset_keeps_its_numbers),
        cmocka_unit_test(pictures_share_tiles_and_nothing_leaks),
        cmocka_unit_test(what_does_not_fit_is_refused_and_found),
        cmocka_unit_test(a_small_edit_makes_a_small_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
