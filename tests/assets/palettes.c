/* Building a palette from pictures, and changing the time of day. */
#include "loading.h"

static uint32_t rgb_of(ink_rgba color)
{
    return (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

static bool holds(const ink_palette *palette, uint32_t rgb)
{
    int32_t index = ink_palette_nearest(palette, INK_RGB(rgb));
    return index >= 0 && rgb_of(ink_palette_colors(palette)[index]) == rgb;
}

/* One row of the indices 0 and 1, with a palette of these colours. */
static ink_surface *indexed(const uint32_t *rgb, size_t count)
{
    ink_palette *palette;
    ink_surface *surface;
    assert_ok(ink_palette_create(&palette, INK_PALETTE(.rgb = rgb, .count = count)));
    assert_ok(ink_surface_create(
        &surface, INK_SURFACE(.width = 2, .height = 1, .copy = "\0\1", .palette = palette)));
    ink_palette_destroy(palette);
    return surface;
}

/* Red rises to the right and green downwards. The top left pixel is invisible blue. */
static ink_surface *gradient(int32_t side)
{
    ink_surface *surface;
    assert_ok(ink_surface_create(
        &surface, INK_SURFACE(.width = side, .height = side, .format = INK_FORMAT_RGBA32)));
    for (int32_t at = 0; at < side * side; at++) {
        ((ink_rgba *)ink_surface_row(surface, at / side))[at % side] =
            (ink_rgba){(uint8_t)(at % side * 255 / side), (uint8_t)(at / side * 255 / side),
                       at ? 0 : 255, at ? 255 : 0};
    }
    return surface;
}

static void count_warning(void *user, const char *message)
{
    assert_mentions(message, "1 of the 3 pictures");
    ++*(int *)user;
}

/* From a gradient, a sheet and a colour, in the order that is the worst for the last two. */
static ink_status build(ink_palette **palette, int32_t side,
                        const ink_palette_builder_options *options)
{
    ink_surface *prop = gradient(side);
    ink_surface *sheet = indexed((const uint32_t[]){0x112233, 0x4455FF, 0x778899}, 3);
    ink_palette_builder *builder;
    ink_status status = ink_palette_builder_create(&builder, options);
    ink_palette_builder_add(builder, prop);
    ink_palette_builder_add(builder, sheet);
    ink_palette_builder_add_color(builder, INK_RGB(0xFEDCBA));
    ink_surface_destroy(prop);
    ink_surface_destroy(sheet);
    *palette = NULL;
    status = status ? status : ink_palette_build(palette, builder, NULL);
    ink_palette_builder_destroy(builder);
    return status;
}

static void colours_that_fit_are_exact(void **state)
{
    (void)state;
    int warnings = 0;
    ink_palette *palette;
    assert_ok(build(&palette, 3, INK_PALETTE_BUILDER(.warn = count_warning, .user = &warnings)));
    assert_int_equal(ink_palette_count(palette), 1 + 2 + 8 + 1);
    assert_true(holds(palette, 0xFEDCBA) && holds(palette, 0x4455FF) && holds(palette, 0xAA5500));
    assert_int_equal(ink_palette_nearest(palette, INK_RGB(0x778899)), 11);
    assert_false(holds(palette, 0x0000FF) || warnings);
    ink_palette_destroy(palette);
}

static void a_photograph_takes_only_what_is_left(void **state)
{
    (void)state;
    static const int32_t sides[] = {12, 200};
    for (size_t n = 0; n < 2; n++) {
        int warnings = 0;
        ink_palette *palette;
        assert_ok(
            build(&palette, sides[n],
                  INK_PALETTE_BUILDER(.colors = 67, .warn = count_warning, .user = &warnings)));
        assert_int_equal(warnings, 1);
        assert_in_range(ink_palette_count(palette), 60, 67);
        assert_true(holds(palette, 0xFEDCBA) && holds(palette, 0x112233));
        assert_true(holds(palette, 0x4455FF));
        for (int level = 60; level < 230; level += 20) {
            int32_t index = ink_palette_nearest(palette, INK_RGB3(level, level, 0));
            ink_rgba near = ink_palette_colors(palette)[index];
            assert_true(abs(near.r - level) + abs(near.g - level) + near.b < 60);
        }
        ink_palette_destroy(palette);
    }
}

static void locked_entries_stay_and_are_used(void **state)
{
    (void)state;
    ink_palette *locked;
    ink_palette *palette;
    assert_ok(ink_palette_create(
        &locked, INK_PALETTE(.rgb = (const uint32_t[]){0x112233, 0xFEDCBA, 1}, .count = 3)));
    assert_ok(ink_palette_reserve(locked, 1, 2, true));
    assert_ok(ink_palette_set_cycles(locked, &(ink_cycle){1, 2, 5}, 1));
    assert_ok(build(&palette, 1, INK_PALETTE_BUILDER(.locked = locked, .colors = 5)));
    assert_memory_equal(ink_palette_colors(palette), ink_palette_colors(locked), 12);
    assert_int_equal(ink_palette_nearest(palette, INK_RGB(0xFEDCBA)), 3);
    assert_int_equal(ink_palette_nearest(palette, INK_RGB(0x4455FF)), 4);
    assert_int_equal(ink_palette_cycles(palette, NULL)->period, 5);
    ink_palette_destroy(palette);
    assert_ok(build(&palette, 20, INK_PALETTE_BUILDER(.locked = locked, .colors = 3)));
    assert_int_equal(ink_palette_count(palette), 3);
    ink_palette_destroy(palette);
    assert_int_equal(build(&palette, 1, INK_PALETTE_BUILDER(.locked = locked, .colors = 2)),
                     INK_ERROR_ARGUMENT);
    ink_palette_destroy(locked);
}

static void the_first_failure_is_kept(void **state)
{
    (void)state;
    ink_error error;
    ink_palette_builder *builder;
    ink_palette *palette;
    assert_ok(ink_palette_builder_create(&builder, NULL));
    ink_palette_builder_add_color(builder, INK_INDEX(1));
    ink_palette_builder_add(builder, NULL);
    assert_int_equal(ink_palette_build(&palette, builder, &error), INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "INK_RGB");
    ink_palette_builder_destroy(builder);

    ink_status status = INK_ERROR_MEMORY;
    for (size_t call = 1; status == INK_ERROR_MEMORY; call++) {
        memory_watch watch = {.fail_at = call};
        ink_allocator allocator = watched_allocator(&watch);
        status = build(&palette, 20, INK_PALETTE_BUILDER(.colors = 8, .allocator = &allocator));
        ink_palette_destroy(palette);
        assert_int_equal(watch.live, 0);
    }
    assert_ok(status);
}

/* The sheet shows only the first two of its three cycling colours. */
static void a_sheets_cycles_move_on_any_canvas(void **state)
{
    (void)state;
    static const uint32_t water[] = {0x000080, 0x0040C0, 0x80C0FF};
    ink_surface *sheet = indexed(water, 3);
    assert_ok(ink_palette_set_cycles(ink_surface_palette(sheet), &(ink_cycle){0, 3, 2}, 1));
    ink_surface *prop = gradient(40);
    ink_palette_builder *builder;
    ink_palette *screen;
    assert_ok(ink_palette_builder_create(&builder, INK_PALETTE_BUILDER(.colors = 8)));
    ink_palette_builder_add_color(builder, INK_RGB(0));
    ink_palette_builder_add(builder, prop);
    ink_palette_builder_add(builder, sheet);
    assert_ok(ink_palette_build(&screen, builder, NULL));
    ink_surface *window;
    assert_ok(ink_surface_create(
        &window, INK_SURFACE(.width = 2, .height = 1, .format = INK_FORMAT_RGBA32)));
    ink_palette *const palettes[] = {NULL, screen, ink_surface_palette(sheet)};
    for (uint32_t n = 0; n < 3 * 6; n++) {
        uint32_t tick = n % 6;
        ink_canvas *canvas;
        assert_ok(ink_canvas_create(
            &canvas, INK_CANVAS(.width = 2, .height = 1, .palette = palettes[n / 6],
                                .format = n < 6 ? INK_FORMAT_BGRX32 : INK_FORMAT_INDEX8)));
        ink_draw(canvas, sheet, NULL, 0, 0, INK_PAINT(.tick = tick));
        assert_ok(ink_present(canvas, window, INK_VIEW(.tick = tick)));
        assert_int_equal(rgb_of(ink_surface_color_at(window, 0, 0)), water[(3 - tick / 2) % 3]);
        ink_canvas_destroy(canvas);
    }
    ink_surface_destroy(window);
    ink_palette_destroy(screen);
    ink_palette_builder_destroy(builder);
    ink_surface_destroy(prop);
    ink_surface_destroy(sheet);
}

static void night_multiplies_and_adds(void **state)
{
    (void)state;
    ink_palette *palette;
    assert_ok(ink_palette_create(&palette,
                                 INK_PALETTE(.colors = &(ink_rgba){200, 100, 250, 7}, .count = 1)));
    assert_ok(ink_palette_multiply(palette, palette, INK_RGB(0x8000FF)));
    assert_memory_equal(ink_palette_colors(palette), (&(ink_rgba){100, 0, 250, 7}), 4);
    assert_ok(ink_palette_add(palette, palette, INK_RGB(0x010210)));
    assert_memory_equal(ink_palette_colors(palette), (&(ink_rgba){101, 2, 255, 7}), 4);
    assert_int_equal(ink_palette_add(palette, palette, 0x010210), INK_ERROR_ARGUMENT);
    ink_palette_destroy(palette);
}

static void more_machines_are_built_in(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        uint32_t eighth;
    } known[] = {{"PICO-8", 0xFF004D}, {"c64", 0x6F4F25}, {"msx", 0xDB6559}};
    for (size_t n = 0; n < 3; n++) {
        ink_palette *palette;
        assert_ok(ink_palette_builtin(&palette, known[n].name, NULL));
        assert_int_equal(ink_palette_count(palette), 16);
        assert_int_equal(ink_palette_nearest(palette, INK_RGB(known[n].eighth)), 8);
        assert_true(holds(palette, known[n].eighth) && holds(palette, 0));
        ink_palette_destroy(palette);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_that_fit_are_exact),
        cmocka_unit_test(a_photograph_takes_only_what_is_left),
        cmocka_unit_test(locked_entries_stay_and_are_used),
        cmocka_unit_test(the_first_failure_is_kept),
        cmocka_unit_test(a_sheets_cycles_move_on_any_canvas),
        cmocka_unit_test(night_multiplies_and_adds),
        cmocka_unit_test(more_machines_are_built_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
