/* Making and editing objects, and the errors that a caller sees. */
#include "testing.h"

static uint32_t rgb_at(const ink_palette *palette, size_t index)
{
    ink_rgba color = ink_palette_colors(palette)[index];
    return INK_COLOR_VALUE(INK_RGB3(color.r, color.g, color.b));
}

static void palettes_brighten_mix_and_rotate(void **state)
{
    (void)state;
    ink_palette *palette;
    ink_palette *result;
    assert_ok(ink_palette_create(
        &palette,
        INK_PALETTE(.rgb = (const uint32_t[]){0x000000, 0xFF0000, 0x0000FF}, .count = 3)));
    assert_ok(ink_palette_create(&result, NULL));
    assert_ok(ink_palette_reserve(palette, 1, 1, true));
    assert_ok(ink_palette_set_cycles(palette, &(ink_cycle){0, 3, -1}, 1));
    assert_int_equal(ink_palette_set_cycles(palette, &(ink_cycle){1, 3, 1}, 1), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_palette_nearest(palette, INK_RGB(0xFF0000)), 0);
    assert_int_equal(ink_palette_nearest(palette, 0xFF0000), -1);

    assert_ok(ink_palette_brighten(result, palette, 51));
    assert_int_equal(ink_palette_count(result), 3);
    assert_int_equal(rgb_at(result, 1), 0xFF3333);
    assert_true(ink_palette_is_reserved(result, 1));
    assert_ok(ink_palette_rotate(result, palette, 1));
    assert_int_equal(rgb_at(result, 0), 0xFF0000);
    assert_ok(ink_palette_mix(result, palette, result, 51));
    assert_int_equal(rgb_at(result, 1), 0xCC0033);

    assert_ok(ink_palette_set(palette, 5, &(ink_rgba){1, 2, 3, 4}, 1));
    assert_int_equal(ink_palette_count(palette), 6);
    assert_int_equal(ink_palette_colors(palette)[4].a, 255);
    assert_int_equal(ink_palette_set(palette, 256, &(ink_rgba){0}, 1), INK_ERROR_ARGUMENT);
    ink_palette_destroy(result);
    ink_palette_destroy(palette);
}

static void surfaces_wrap_share_and_outlive_the_callers_palette(void **state)
{
    (void)state;
    uint8_t bytes[2][3] = {{1, 2, 3}, {4, 5, 6}};
    ink_palette *palette;
    ink_surface *upended;
    ink_surface *part;
    assert_ok(ink_palette_create(&palette, NULL));
    assert_ok(ink_surface_create(&upended, INK_SURFACE(.width = 3, .height = 2, .stride = -3,
                                                       .pixels = bytes[1], .palette = palette)));
    assert_ok(ink_surface_create(&part, INK_SURFACE(.parent = upended, .area = {1, 1, 2, 1})));
    ink_palette_destroy(palette);
    assert_ptr_equal(ink_surface_row(part, 0), &bytes[0][1]);
    assert_null(ink_surface_row(part, 1));
    assert_ok(ink_palette_set(ink_surface_palette(upended), 3, &(ink_rgba){9, 0, 0, 255}, 1));
    assert_int_equal(ink_surface_color_at(part, 1, 0).r, 9);
    assert_ok(ink_surface_set_pixels(upended, bytes, 0));
    assert_int_equal(ink_surface_row(upended, 1)[0], 4);
    ink_surface_destroy(part);
    assert_int_equal(
        ink_surface_create(&part, INK_SURFACE(.parent = upended, .area = {1, 1, 3, 1})),
        INK_ERROR_ARGUMENT);
    assert_null(part);
    ink_surface_destroy(upended);
}

static void limits_are_refused_before_allocating(void **state)
{
    (void)state;
    memory_watch watch = {0};
    ink_allocator allocator = watched_allocator(&watch);
    ink_error error;
    ink_surface *surface;
    ink_cells *cells;
    assert_int_equal(ink_surface_create(&surface, INK_SURFACE(.width = 32769, .height = 1,
                                                              .allocator = &allocator)),
                     INK_ERROR_LIMIT);
    assert_int_equal(ink_cells_create(&cells, INK_CELLS(.width = 32768, .height = 8193,
                                                        .allocator = &allocator, .error = &error)),
                     INK_ERROR_LIMIT);
    assert_mentions(error.message, "32768x8193");
    assert_int_equal(watch.calls, 0);
    assert_ok(ink_surface_create(&surface, INK_SURFACE(.width = 256, .height = 256)));
    ink_tileset *tileset;
    assert_int_equal(ink_tileset_create(&tileset, INK_TILESET(.sheet = surface, .tile_width = 1,
                                                              .allocator = &allocator)),
                     INK_ERROR_LIMIT);
    assert_int_equal(watch.calls, 0);
    ink_surface_destroy(surface);
}

static void spectrum_cells_share_bright(void **state)
{
    (void)state;
    ink_cells *cells;
    assert_ok(ink_cells_create(&cells, INK_CELLS(.width = 9, .height = 8, .shared_bright = true)));
    assert_int_equal(ink_cells_columns(cells), 2);
    assert_ok(ink_cells_set(cells, 1, 0, (ink_cell){.paper = INK_INDEX(9)}));
    assert_int_equal(ink_cells_get(cells, 1, 0).ink, INK_INDEX(15));
    assert_ok(ink_cells_set(cells, 1, 0, (ink_cell){.ink = INK_INDEX(2), .paper = INK_INDEX(12)}));
    assert_int_equal(ink_cells_get(cells, 1, 0).paper, INK_INDEX(4));
    assert_int_equal(ink_cells_set(cells, 1, 0, (ink_cell){.ink = INK_INDEX(16)}),
                     INK_ERROR_ARGUMENT);
    ink_cells_destroy(cells);
}

static void clearing_to_an_entry_past_the_sixteen_gives_the_nearest_paper(void **state)
{
    (void)state;
    ink_palette *palette;
    ink_canvas *canvas;
    assert_ok(ink_zx_palette_create(&palette, NULL));
    assert_ok(ink_palette_set(palette, 16, &(ink_rgba){10, 250, 20, 255}, 1));
    assert_ok(ink_zx_canvas_create(&canvas, INK_ZX_CANVAS(.palette = palette)));
    ink_clear(canvas, INK_INDEX(16));
    assert_int_equal(ink_surface_row(ink_canvas_target(canvas), 0)[0], 16);
    assert_int_equal(ink_cells_get(ink_canvas_cells(canvas), 0, 0).paper,
                     INK_INDEX(INK_ZX_GREEN | INK_ZX_BRIGHT));
    ink_canvas_destroy(canvas);
    ink_palette_destroy(palette);
}

static void assert_refused(ink_canvas *canvas, const ink_paint *paint, const char *words)
{
    ink_error error;
    ink_draw(canvas, ink_canvas_target(canvas), NULL, 0, 0, paint);
    ink_draw(canvas, NULL, NULL, 0, 0, NULL);
    assert_int_not_equal(ink_canvas_take_error(canvas, &error), INK_OK);
    assert_mentions(error.message, words);
    assert_ok(ink_canvas_take_error(canvas, NULL));
}

static void the_first_error_names_the_wrong_field(void **state)
{
    (void)state;
    ink_canvas *canvas;
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.width = 1, .height = 1)));
    assert_refused(canvas, INK_PAINT(.key = 0xFF00FF), "paint.key");
    assert_refused(canvas, INK_PAINT(.opacity = 128), "INK_OPACITY");
    assert_refused(canvas, INK_PAINT(.opacity = INK_OPACITY(256)), "INK_OPACITY(255)");
    assert_refused(canvas, INK_PAINT(.opacity = INK_OPACITY(-1)), "INK_OPACITY(0)");
    assert_refused(canvas, INK_PAINT(.width = -8), "paint.flip");
    assert_refused(canvas, INK_PAINT(.swap_count = 1), "paint.swaps");
    assert_refused(canvas, &(ink_paint){.bank = 1}, "paint.size");
    ink_draw_sprites(canvas, ink_canvas_target(canvas), &(ink_sprite){.paint = 1}, 1, NULL, 0);
    assert_refused(canvas, NULL, "paint 1");

    /* A later release's paint works until it uses what this one lacks. */
    struct {
        ink_paint paint;
        uint64_t more;
    } later = {{.size = sizeof later, .bank = 7}, 0};
    ink_draw_pixel(canvas, 0, 0, INK_INDEX(1), &later.paint);
    assert_int_equal(ink_surface_row(ink_canvas_target(canvas), 0)[0], 8);
    later.more = 1;
    assert_refused(canvas, &later.paint, "does not have");
    ink_canvas_destroy(canvas);
}

static void an_array_needs_its_true_length(void **state)
{
    (void)state;
    static const uint8_t bytes[INK_INVERSE_TABLE_BYTES(4)];
    ink_error error;
    ink_canvas *canvas;
    assert_int_equal(
        ink_canvas_create(&canvas, INK_CANVAS(.width = 1, .height = 1, .table = bytes,
                                              .table_length = sizeof bytes, .error = &error)),
        INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "table_bits");
    ink_font *font;
    assert_int_equal(ink_font_create(&font, INK_FONT(.bits = bytes, .bits_length = 8,
                                                     .advances = bytes, .error = &error)),
                     INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "advance_count");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(palettes_brighten_mix_and_rotate),
        cmocka_unit_test(surfaces_wrap_share_and_outlive_the_callers_palette),
        cmocka_unit_test(limits_are_refused_before_allocating),
        cmocka_unit_test(an_array_needs_its_true_length),
        cmocka_unit_test(spectrum_cells_share_bright),
        cmocka_unit_test(clearing_to_an_entry_past_the_sixteen_gives_the_nearest_paper),
        cmocka_unit_test(the_first_error_names_the_wrong_field)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
