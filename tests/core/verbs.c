/* Where each verb puts its pixels.  */
#include "pictures.h"

static void flips_transpose_first_and_compose(void **state)
{
    (void)state;
    static const char *const expected[] = {"abc def ...", "cba fed ...", "def abc ...",
                                           "fed cba ...", "ad. be. cf.", "da. eb. fc.",
                                           "cf. be. ad.", "fc. eb. da."};
    ink_surface *source = picture("abc def");
    ink_canvas *canvas = blank(3, 3);
    for (uint32_t flip = 0; flip < 8; flip++) {
        ink_draw(canvas, source, NULL, 0, 0, INK_PAINT(.flip = flip));
        assert_shows(canvas, expected[flip]);
    }
    ink_sprite sprite = {.frame = {0, 0, 3, 2}, .flip = INK_ROTATE_90};
    ink_draw_sprites(canvas, source, &sprite, 1,
                     (const ink_paint *[]){INK_PAINT(.flip = INK_ROTATE_90)}, 1);
    assert_shows(canvas, expected[INK_ROTATE_180]);
    ink_canvas_destroy(canvas);
    ink_surface_destroy(source);
}

static void frames_scale_and_clip_anywhere(void **state)
{
    (void)state;
    ink_surface *source = picture("abc def");
    ink_canvas *canvas = blank(5, 2);
    ink_draw(canvas, source, NULL, 0, 0, INK_PAINT(.width = 5));
    assert_shows(canvas, "aabcc ddeff");
    ink_draw(canvas, source, NULL, 0, 0, INK_PAINT(.width = 2, .height = 1));
    assert_shows(canvas, "df... .....");
    ink_draw(canvas, source, &(ink_rect){-1, 1, 3, 2}, 1, 0, INK_PAINT(.flip = INK_ROTATE_180));
    assert_shows(canvas, "..... .ed..");
    ink_draw(canvas, source, &(ink_rect){INT32_MIN + 5, 0, INT32_MAX, 9}, INT32_MIN + 6, 0, NULL);
    assert_shows(canvas, ".abc. .def.");
    ink_draw(canvas, source, NULL, -1431655763, -1073741822,
             INK_PAINT(.width = INT32_MAX, .height = INT32_MAX));
    assert_shows(canvas, "bbccc eefff");
    ink_draw(canvas, source, &(ink_rect){0, 0, 0, 0}, 0, 0, NULL);
    ink_draw(canvas, source, NULL, INT32_MAX, INT32_MIN, NULL);
    ink_canvas_set_clip(canvas, &(ink_rect){1, 1, 1, 100});
    ink_draw(canvas, source, NULL, 0, 0, NULL);
    assert_shows(canvas, "..... .e...");
    ink_canvas_destroy(canvas);
    ink_surface_destroy(source);
}

static void a_surface_drawn_on_itself_is_copied_first(void **state)
{
    (void)state;
    ink_surface *target = picture("abcd efgh ijkl");
    ink_canvas *canvas;
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.target = target)));
    ink_draw(canvas, target, NULL, 1, 1, NULL);
    assert_string_equal(text_of(target, 0), "abcd eabc iefg");
    const ink_sprite trade[] = {{1, 0, .frame = {2, 0, 1, 3}}, {2, 0, .frame = {1, 0, 1, 3}}};
    ink_draw_sprites(canvas, target, trade, 2, NULL, 0);
    assert_shows(canvas, "acbd ebac ifeg");
    ink_canvas_destroy(canvas);
    ink_surface_destroy(target);
}

static void shapes_have_their_outlines(void **state)
{
    (void)state;
    ink_canvas *canvas = blank(7, 5);
    ink_draw_rect(canvas, 1, 1, 5, 3, HASH, NULL);
    ink_draw_pixel(canvas, 6, 4, HASH, NULL);
    assert_shows(canvas, "....... .#####. .#...#. .#####. ......#");
    ink_draw_ellipse(canvas, 0, 0, 7, 5, HASH, NULL);
    assert_shows(canvas, ".#####. #.....# #.....# #.....# .#####.");
    ink_fill_ellipse(canvas, 1, 0, 4, 4, HASH, NULL);
    assert_shows(canvas, "..##... .####.. .####.. ..##... .......");
    ink_draw_line(canvas, 6, 2, 0, 0, HASH, NULL);
    assert_shows(canvas, "##..... ..###.. .....## ....... .......");
    ink_draw_line(canvas, INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX, HASH, NULL);
    assert_shows(canvas, "#...... .#..... ..#.... ...#... ....#..");
    ink_draw_ellipse(canvas, 2, -1000000000, INT32_MAX, 2000000005, HASH, NULL);
    assert_shows(canvas, "..#.... ..#.... ..#.... ..#.... ..#....");
    ink_canvas_destroy(canvas);
}

/* A table that adds one shows a pixel that is drawn twice. */
static void shapes_draw_each_pixel_once(void **state)
{
    (void)state;
    static uint8_t count[256][256];
    for (size_t under = 0; under < 256; under++) {
        count[0][under] = (uint8_t)(under + 1);
    }
    void (*const shapes[])(ink_canvas *, int32_t, int32_t, int32_t, int32_t, ink_color,
                           const ink_paint *) = {ink_draw_rect, ink_draw_line, ink_fill_ellipse,
                                                 ink_draw_ellipse};
    ink_canvas *canvas = blank(16, 16);
    for (int32_t n = 0; n < 4 * 15 * 15; n++) {
        shapes[n % 4](canvas, 0, 0, n / 4 % 15 + 1, n / 60 + 1, INK_INDEX(0),
                      INK_PAINT(.blend_table = count[0]));
        const char *text = text_of(ink_canvas_target(canvas), 0);
        assert_non_null(strchr(text, '.' + 1));
        assert_null(strchr(text, '.' + 2));
        ink_clear(canvas, INK_INDEX('.'));
    }
    ink_canvas_destroy(canvas);
}

static void maps_scroll_wrap_and_change(void **state)
{
    (void)state;
    ink_surface *sheet = picture("______ _ab_ef _cd_gh");
    ink_tileset *tileset;
    ink_tilemap *map;
    const ink_map_cell cells[] = {{0, 0, 0}, {INK_NO_TILE, 0, 0}, {1, 256 - 32, INK_FLIP_X}};
    assert_ok(ink_tileset_create(
        &tileset, INK_TILESET(.sheet = sheet, .tile_width = 2, .margin = 1, .spacing = 1)));
    assert_ok(ink_tilemap_create(&map, INK_TILEMAP(.tileset = tileset, .columns = 3, .rows = 1,
                                                   .cells = cells, .wrap_x = true)));
    ink_canvas *canvas = blank(8, 3);
    ink_draw_tilemap(canvas, map, -1, 1, NULL);
    assert_shows(canvas, "........ b..FEab. d..HGcd.");
    ink_tilemap_set_line_scroll(map, (const ink_point[]){{0, 0}, {-7, -1}}, 2);
    ink_draw_tilemap(canvas, map, 0, 0, INK_PAINT(.key = INK_INDEX('a')));
    assert_shows(canvas, ".b..FE.b E.b..FE. ........");
    ink_tilemap_set_line_scroll(map, NULL, 0);

    assert_ok(ink_tilemap_set(map, -2, 0, (ink_map_cell){0, 0, INK_FLIP_DIAGONAL}));
    assert_int_equal(ink_tilemap_get(map, 1, 0).flip, INK_FLIP_DIAGONAL);
    assert_int_equal(ink_tilemap_get(map, 0, 1).tile, INK_NO_TILE);
    assert_int_equal(ink_tilemap_set(map, 0, 1, cells[0]), INK_ERROR_ARGUMENT);
    ink_surface *tile = picture("12 34");
    assert_ok(ink_tileset_replace(tileset, 0, INK_TILESET(.sheet = tile)));
    assert_int_equal(ink_tileset_replace(tileset, 2, INK_TILESET(.sheet = tile)),
                     INK_ERROR_ARGUMENT);
    ink_draw_tilemap(canvas, map, 0, 0, NULL);
    ink_draw_tile(canvas, tileset, 1, 0, 2, INK_PAINT(.width = 4));
    assert_shows(canvas, "1213FE12 3424HG34 eeff....");
    ink_canvas_destroy(canvas);
    ink_tilemap_destroy(map);
    ink_tileset_destroy(tileset);
    ink_surface_destroy(tile);
    ink_surface_destroy(sheet);
}

static void chr_bytes_are_two_planes(void **state)
{
    (void)state;
    const uint8_t chr[16] = {[0] = 0xA1, [8] = 0x61};
    ink_tileset *tileset;
    assert_ok(ink_tileset_create(&tileset, INK_TILESET(.chr = chr, .chr_length = 16)));
    ink_canvas *canvas = blank(8, 1);
    ink_draw_tile(canvas, tileset, 0, 0, 0, INK_PAINT(.bank = '0'));
    assert_shows(canvas, "12300003");
    ink_canvas_destroy(canvas);
    ink_tileset_destroy(tileset);
}

static void text_is_laid_out_in_any_font(void **state)
{
    (void)state;
    ink_surface *sheet = picture("eEi_??");
    ink_font *font;
    assert_ok(ink_font_create(
        &font, INK_FONT(.sheet = sheet, .glyph_width = 2, .glyph_height = 1, .characters = "éi?",
                        .advances = (const uint8_t[]){2, 1}, .advance_count = 2)));
    ink_canvas *canvas = blank(8, 2);
    ink_draw_text(canvas, font, "iéz\r\ni i\xFF", 0, 0, INK_UNSET, NULL);
    assert_shows(canvas, "ieE??... i..i??..");
    ink_draw_text(canvas, font, "éi", 1, 0, HASH, INK_PAINT(.key = INK_INDEX('E'), .width = 4));
    assert_shows(canvas, ".##..##. ........");
    ink_rect size = ink_measure_text(font, "iéz\ni", NULL);
    assert_true(size.width == 5 && size.height == 2);
    size = ink_measure_text(NULL, "abc", INK_PAINT(.height = 16));
    assert_true(size.width == 24 && size.height == 16);
    ink_draw_text(canvas, NULL, "T", 0, 0, HASH, NULL);
    assert_shows(canvas, ".######. ...##...");
    ink_canvas_destroy(canvas);
    ink_font_destroy(font);
    ink_surface_destroy(sheet);
}

/* Entry n is the red n, so a window's reds spell what it shows. */
static ink_palette *reds(void)
{
    uint32_t rgb[256];
    for (uint32_t n = 0; n < 256; n++) {
        rgb[n] = n << 16;
    }
    ink_palette *palette;
    assert_ok(ink_palette_create(&palette, INK_PALETTE(.rgb = rgb, .count = 256)));
    return palette;
}

static const char *presented(ink_canvas *canvas, int32_t width, int32_t height,
                             const ink_view *view)
{
    static char text[128];
    ink_surface *window;
    assert_ok(ink_surface_create(
        &window, INK_SURFACE(.width = width, .height = height, .format = INK_FORMAT_BGRA32)));
    assert_ok(ink_present(canvas, window, view));
    memset(text, ' ', sizeof text);
    for (int32_t at = 0; at < width * height; at++) {
        text[at + at / width] = (char)ink_surface_color_at(window, at % width, at / width).r;
    }
    text[(width + 1) * height - 1] = '\0';
    ink_surface_destroy(window);
    return text;
}

static void presenting_never_shows_the_last_frames_colours(void **state)
{
    (void)state;
    ink_palette *palette = reds();
    ink_surface *target = picture("abc");
    ink_surface_set_palette(target, palette);
    ink_canvas *canvas;
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.target = target)));
    assert_string_equal(presented(canvas, 3, 1, NULL), "abc");
    assert_ok(ink_palette_set(palette, 'b', &(ink_rgba){'z', 0, 0, 255}, 1));
    assert_string_equal(presented(canvas, 3, 1, NULL), "azc");
    assert_string_equal(
        presented(canvas, 3, 1, INK_VIEW(.fade = INK_RGB3('q', 0, 0), .fade_amount = 255)), "qqq");
    assert_string_equal(presented(canvas, 3, 1, NULL), "azc");

    ink_surface *other_order;
    assert_ok(ink_surface_create(
        &other_order, INK_SURFACE(.width = 1, .height = 1, .format = INK_FORMAT_RGBA32)));
    assert_ok(ink_present(canvas, other_order, NULL));
    assert_int_equal(ink_surface_color_at(other_order, 0, 0).r, 'a');
    assert_ok(ink_palette_set_cycles(palette, &(ink_cycle){'a', 3, 1}, 1));
    assert_string_equal(presented(canvas, 3, 1, INK_VIEW(.tick = 1)), "caz");
    ink_surface_destroy(other_order);
    ink_canvas_destroy(canvas);
    ink_surface_destroy(target);
    ink_palette_destroy(palette);
}

static void presenting_chooses_colours_late(void **state)
{
    (void)state;
    ink_palette *palette = reds();
    ink_palette *cycling = reds();
    assert_ok(ink_palette_set_cycles(cycling, &(ink_cycle){'a', 3, 2}, 1));
    ink_surface *target = picture("abc abd");
    ink_canvas *canvas;
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.target = target)));
    ink_surface_set_palette(target, palette);
    assert_string_equal(presented(canvas, 3, 2, INK_VIEW(.palette = cycling, .tick = 3)),
                        "cab cad");
    assert_string_equal(presented(canvas, 3, 2,
                                  INK_VIEW(.line_palettes = (const ink_palette *[]){NULL, cycling},
                                           .line_palette_count = 2, .tick = 4)),
                        "abc bcd");
    assert_string_equal(
        presented(canvas, 6, 3, INK_VIEW(.scale_x = 2, .x = -1, .y = 1, .border = HASH)),
        "###### abbcc# abbdd#");
    assert_string_equal(presented(canvas, 3, 1, INK_VIEW(.fade = HASH, .fade_amount = 255)), "###");
    ink_rect area;
    assert_int_equal(ink_fit_window(canvas, 20, 9, &area), 4);
    assert_memory_equal(&area, (&(ink_rect){4, 0, 12, 8}), sizeof area);
    ink_canvas_destroy(canvas);
    ink_surface_destroy(target);
    ink_palette_destroy(cycling);
    ink_palette_destroy(palette);
}

static void roles_and_stamps_make_the_clash(void **state)
{
    (void)state;
    ink_palette *palette = reds();
    ink_cells *cells;
    ink_canvas *canvas;
    assert_ok(
        ink_cells_create(&cells, INK_CELLS(.width = 8, .height = 1, .cell_width = 2, .ink = HASH)));
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.width = 8, .height = 1, .palette = palette,
                                                    .cells = cells, .fill = INK_INDEX('.'))));
    ink_fill_rect(canvas, 0, 0, 5, 1, INK_INDEX('a'), NULL);
    ink_draw_pixel(canvas, 1, 0, INK_INDEX('b'), INK_PAINT(.ink = INK_INDEX('B')));
    ink_draw_pixel(canvas, 3, 0, INK_INDEX('c'),
                   INK_PAINT(.role = INK_ROLE_PAPER, .blink = INK_BLINK_ON));
    ink_fill_rect(canvas, 4, 0, 2, 1, INK_INDEX('d'), INK_PAINT(.role = INK_ROLE_XOR));
    ink_draw_pixel(canvas, 6, 0, INK_INDEX('e'),
                   INK_PAINT(.role = INK_ROLE_EXEMPT, .paper = INK_INDEX('_')));
    assert_string_equal(text_of(ink_cells_mask(cells), '0'), "11100120");
    assert_string_equal(presented(canvas, 8, 1, NULL), "abacdde.");
    assert_string_equal(presented(canvas, 8, 1, INK_VIEW(.clash = true)), "BB#..#e_");
    assert_string_equal(presented(canvas, 8, 1, INK_VIEW(.clash = true, .tick = 16)), "BB.#.#e_");
    ink_clear(canvas, INK_INDEX('-'));
    ink_draw_pixel(canvas, 0, 0, INK_RGB(0xFFFFFF), INK_PAINT(.role = INK_ROLE_TONE));
    ink_draw_pixel(canvas, 1, 0, INK_RGB(0x7F7F7F), INK_PAINT(.role = INK_ROLE_TONE));
    assert_string_equal(presented(canvas, 8, 1, INK_VIEW(.clash = true, .tick = 16)), "#-------");
    ink_canvas_destroy(canvas);
    ink_cells_destroy(cells);
    ink_palette_destroy(palette);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flips_transpose_first_and_compose),
        cmocka_unit_test(frames_scale_and_clip_anywhere),
        cmocka_unit_test(a_surface_drawn_on_itself_is_copied_first),
        cmocka_unit_test(shapes_have_their_outlines),
        cmocka_unit_test(shapes_draw_each_pixel_once),
        cmocka_unit_test(maps_scroll_wrap_and_change),
        cmocka_unit_test(chr_bytes_are_two_planes),
        cmocka_unit_test(text_is_laid_out_in_any_font),
        cmocka_unit_test(presenting_never_shows_the_last_frames_colours),
        cmocka_unit_test(presenting_chooses_colours_late),
        cmocka_unit_test(roles_and_stamps_make_the_clash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
