/* The pixel rules, one at a time, against results worked out from their text. */
#include "testing.h"

/* Entry 0 is transparent, 5 repeats 2, and 6 is reserved. */
static const ink_rgba entries[] = {{0, 0, 0, 0},      {255, 255, 255, 255}, {255, 0, 0, 255},
                                   {0, 255, 0, 255},  {0, 0, 255, 128},     {255, 0, 0, 255},
                                   {10, 10, 10, 255}, {60, 60, 60, 255}};

static ink_palette *palette;

static int set_up(void **state)
{
    (void)state;
    return ink_palette_create(&palette, INK_PALETTE(.colors = entries, .count = 8)) != INK_OK ||
           ink_palette_reserve(palette, 6, 1, true) != INK_OK;
}

static int tear_down(void **state)
{
    (void)state;
    ink_palette_destroy(palette);
    return 0;
}

/* One pixel: an index, 0xGGAA or 0xRRGGBBAA. */
typedef struct pixel {
    ink_format format;
    uint32_t value;
    bool has_palette;
} pixel;

#define INDEX(index) ((pixel){INK_FORMAT_INDEX8, index, true})
#define BARE(index) ((pixel){INK_FORMAT_INDEX8, index, false})
#define GREY(value) ((pixel){INK_FORMAT_GREY_ALPHA, value, false})
#define RGBA(value) ((pixel){INK_FORMAT_RGBA32, value, false})

static int bytes_of(pixel dot)
{
    return dot.format <= INK_FORMAT_GREY_ALPHA ? (int)dot.format + 1 : 4;
}

static ink_surface *surface_of(pixel dot)
{
    uint8_t bytes[4];
    for (int n = 0; n < bytes_of(dot); n++) {
        bytes[n] = (uint8_t)(dot.value >> 8 * (bytes_of(dot) - 1 - n));
    }
    ink_surface *surface;
    assert_ok(ink_surface_create(
        &surface, INK_SURFACE(.width = 1, .height = 1, .format = dot.format, .copy = bytes,
                              .palette = dot.has_palette ? palette : NULL)));
    return surface;
}

/* The target's new value, or minus the status if the draw fails. */
static int64_t draw(pixel texel, pixel under, const ink_paint *paint)
{
    ink_surface *source = surface_of(texel);
    ink_surface *target = surface_of(under);
    ink_canvas *canvas;
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.target = target)));
    ink_draw(canvas, source, NULL, 0, 0, paint);
    int64_t result = 0;
    for (int n = 0; n < bytes_of(under); n++) {
        result = result << 8 | ink_surface_row(target, 0)[n];
    }
    ink_status status = ink_canvas_take_error(canvas, NULL);
    ink_canvas_destroy(canvas);
    ink_surface_destroy(target);
    ink_surface_destroy(source);
    return status == INK_OK ? result : -(int64_t)status;
}

#define NIGHT RGBA(0x102030FF)

static void keys_drop_by_index_or_by_colour(void **state)
{
    (void)state;
    assert_int_equal(draw(INDEX(2), NIGHT, INK_PAINT(.key = INK_INDEX(2))), 0x102030FF);
    assert_int_equal(draw(INDEX(5), NIGHT, INK_PAINT(.key = INK_INDEX(2))), 0xFF0000FF);
    assert_int_equal(draw(INDEX(5), NIGHT, INK_PAINT(.key = INK_RGB(0xFF0000))), 0x102030FF);
    assert_int_equal(draw(RGBA(0xFF00FF40), NIGHT, INK_PAINT(.key = INK_RGB(0xFF00FF))),
                     0x102030FF);
    assert_int_equal(draw(RGBA(0x000000FF), NIGHT, INK_PAINT(.key = INK_INDEX(0))), 0x000000FF);
    /* The texel's own entry decides, before the bank. */
    assert_int_equal(draw(INDEX(0), NIGHT, INK_PAINT(.bank = 1)), 0x102030FF);
}

static void the_first_swap_wins_and_none_chains(void **state)
{
    (void)state;
    const ink_swap swaps[] = {{INK_INDEX(1), INK_INDEX(2)},
                              {INK_INDEX(2), INK_RGB(0x123456)},
                              {INK_INDEX(1), INK_INDEX(3)},
                              {INK_RGB(0x0000FF), INK_RGB(0xFFFFFF)}};
    const ink_paint *paint = INK_PAINT(.swap_count = 4, .swaps = swaps);
    assert_int_equal(draw(INDEX(1), NIGHT, paint), 0xFF0000FF);
    assert_int_equal(draw(INDEX(2), NIGHT, paint), 0x123456FF);
    assert_int_equal(draw(INDEX(4), RGBA(0), paint), 0xFFFFFF80);
    assert_int_equal(draw(INDEX(1), NIGHT, INK_PAINT(.swap_count = 4, .swaps = swaps, .bank = 1)),
                     0x00FF00FF);
}

static void indices_are_looked_up_late(void **state)
{
    (void)state;
    assert_int_equal(draw(INDEX(3), NIGHT, INK_PAINT(.bank = -1)), 0xFF0000FF);
    assert_int_equal(draw(INDEX(3), NIGHT, INK_PAINT(.bank = 100)), 0x000000FF);
    assert_int_equal(draw(BARE(3), NIGHT, INK_PAINT(.palette = palette)), 0x00FF00FF);
    assert_int_equal(draw(BARE(3), (pixel){INK_FORMAT_BGRX32, 0, true}, INK_PAINT(.bank = 255)),
                     0x0000FFFF);
    assert_int_equal(draw(BARE(3), NIGHT, NULL), -INK_ERROR_PALETTE);
}

static void ramps_lights_and_opacity(void **state)
{
    (void)state;
    const ink_paint *ramp = INK_PAINT(.ramp = {INK_RGB(0x640000), INK_RGB(0x0000C8)});
    assert_int_equal(draw(GREY(153 << 8 | 255), NIGHT, ramp), 40 << 24 | 120 << 8 | 255);
    assert_int_equal(draw(RGBA(0xFF0000FF), NIGHT, INK_PAINT(.ramp.dark = INK_RGB(0))), 0x4D4D4DFF);
    assert_int_equal(draw(INDEX(3), NIGHT, INK_PAINT(.flash = INK_INDEX(1))), 0xFFFFFFFF);
    assert_int_equal(draw(RGBA(0xFF8040FF), NIGHT, INK_PAINT(.light = INK_RGB(0x808080))),
                     0x804020FF);
    assert_int_equal(draw(INDEX(1), RGBA(0xFF), INK_PAINT(.opacity = INK_OPACITY(51))), 0x333333FF);
    assert_int_equal(draw(INDEX(1), NIGHT, INK_PAINT(.opacity = INK_OPACITY(0))), 0x102030FF);
}

static void blend_modes_and_translucent_targets(void **state)
{
    (void)state;
    assert_int_equal(draw(RGBA(0xF82010FF), NIGHT, INK_PAINT(.blend = INK_BLEND_ADD)), 0xFF4040FF);
    assert_int_equal(draw(RGBA(0xF81010FF), NIGHT, INK_PAINT(.blend = INK_BLEND_SUBTRACT)),
                     0x001020FF);
    assert_int_equal(draw(RGBA(0xFF8000FF), NIGHT, INK_PAINT(.blend = INK_BLEND_MULTIPLY)),
                     0x101000FF);
    assert_int_equal(draw(RGBA(0xFF000080), RGBA(0x0000FF80), NULL), 0xAA0055C0);
    assert_int_equal(draw(RGBA(0x11223344), RGBA(0), INK_PAINT(.blend = INK_BLEND_MULTIPLY)),
                     0x11223344);
    assert_int_equal(draw(RGBA(0xFFFFFF33), (pixel){INK_FORMAT_RGBX32, 0, false}, NULL),
                     0x333333FF);
}

static void indexed_targets_keep_indices_or_match(void **state)
{
    (void)state;
    assert_int_equal(draw(INDEX(5), INDEX(1), NULL), 5);
    assert_int_equal(draw(INDEX(6), INDEX(1), NULL), 6);
    assert_int_equal(draw(RGBA(0xFF0000FF), INDEX(1), NULL), 2);
    assert_int_equal(draw(RGBA(0x0A0A0AFF), INDEX(1), NULL), 7);
    assert_int_equal(draw(RGBA(0x0A0A0AFF), INDEX(1), INK_PAINT(.flash = INK_INDEX(6))), 6);
    assert_int_equal(draw(INDEX(1), INDEX(6), INK_PAINT(.opacity = INK_OPACITY(60))), 7);
    assert_int_equal(draw(BARE(250), INDEX(1), INK_PAINT(.bank = 6)), 0);
    assert_int_equal(draw(BARE(9), BARE(1), INK_PAINT(.bank = 16)), 25);
    assert_int_equal(draw(RGBA(0xFF0000FF), BARE(1), NULL), -INK_ERROR_PALETTE);
    assert_int_equal(draw(RGBA(0xFF000000), BARE(1), NULL), 1);
}

static void a_blend_table_replaces_the_last_step(void **state)
{
    (void)state;
    static uint8_t table[256][256];
    table[3][7] = 42;
    assert_int_equal(draw(INDEX(2), INDEX(7), INK_PAINT(.bank = 1, .blend_table = table[0])), 42);
    assert_int_equal(draw(RGBA(0x00FE00FF), INDEX(7), INK_PAINT(.blend_table = table[0])), 42);
    assert_int_equal(draw(INDEX(0), INDEX(7), INK_PAINT(.blend_table = table[0])), 7);
    assert_int_equal(draw(INDEX(3), NIGHT, INK_PAINT(.blend_table = table[0])),
                     -INK_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(keys_drop_by_index_or_by_colour),
                                       cmocka_unit_test(the_first_swap_wins_and_none_chains),
                                       cmocka_unit_test(indices_are_looked_up_late),
                                       cmocka_unit_test(ramps_lights_and_opacity),
                                       cmocka_unit_test(blend_modes_and_translucent_targets),
                                       cmocka_unit_test(indexed_targets_keep_indices_or_match),
                                       cmocka_unit_test(a_blend_table_replaces_the_last_step)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
