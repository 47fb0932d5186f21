/* Showing Spectrum screens, and the Spectrum canvas. */
#include "machines.h"
#include "tiers.h"

static const struct kind {
    size_t length;
    ink_zx_format format;
    ink_zx_layout layout;
    bool ulaplus;
} kinds[] = {
    {6912, INK_ZX_FORMAT_SCR, INK_ZX_LAYOUT_STANDARD, false},
    {6144, INK_ZX_FORMAT_SCR, INK_ZX_LAYOUT_BITMAP, false},
    {6976, INK_ZX_FORMAT_SCR, INK_ZX_LAYOUT_STANDARD, true},
    {12288, INK_ZX_FORMAT_SCR, INK_ZX_LAYOUT_TIMEX, false},
    {12352, INK_ZX_FORMAT_SCR, INK_ZX_LAYOUT_TIMEX, true},
    {12288, INK_ZX_FORMAT_MLT, INK_ZX_LAYOUT_8X1, false},
    {9216, INK_ZX_FORMAT_IFL, INK_ZX_LAYOUT_8X2, false},
};

/* The hardware's rules, one pixel at a time. */
static int index_at(const struct kind *kind, const uint8_t *bytes, int x, int y, bool swapped)
{
    int interleaved = (y / 64 * 64 + y % 8 * 8 + y / 8 % 8) * 32 + x / 8;
    const int places[] = {y / 8 * 32 + x / 8, 0, interleaved, y * 32 + x / 8, y / 2 * 32 + x / 8};
    int attribute =
        kind->layout == INK_ZX_LAYOUT_BITMAP ? 0x38 : bytes[6144 + places[kind->layout]];
    bool ink = bytes[interleaved] >> (7 - x % 8) & 1;
    if (kind->ulaplus) {
        return attribute / 64 * 16 + (ink ? attribute % 8 : 8 + attribute / 8 % 8);
    }
    ink ^= swapped && attribute >= 128;
    return (ink ? attribute % 8 : attribute / 8 % 8) + (attribute & 64 ? 8 : 0);
}

static ink_surface *indexed_picture(const ink_zx_screen *screen, uint32_t tick)
{
    ink_surface *picture = new_surface(256, 192, INK_FORMAT_INDEX8);
    ink_palette *palette;
    assert_ok(ink_zx_palette_create(&palette, INK_ZX_PALETTE(.screen = screen)));
    ink_surface_set_palette(picture, palette);
    ink_palette_destroy(palette);
    assert_ok(ink_zx_render(picture, INK_ZX_VIEW(.screen = screen, .tick = tick)));
    return picture;
}

static void every_layout_shows_the_right_indices(void **unused)
{
    (void)unused;
    uint64_t seed = 1;
    for (const struct kind *kind = kinds; kind < kinds + COUNT(kinds); kind++) {
        ink_zx_screen *screen = random_zx_screen(&seed, kind->length, kind->format);
        assert_int_equal(ink_zx_layout_of(screen), kind->layout);
        assert_int_equal(ink_zx_has_ulaplus(screen), kind->ulaplus);
        assert_int_equal(ink_zx_flashes(screen), !kind->ulaplus && kind->length > 6144);
        for (uint32_t tick = 15; tick <= 16; tick++) {
            ink_surface *picture = indexed_picture(screen, tick);
            for (int at = 0; at < 256 * 192; at++) {
                assert_int_equal(
                    ink_surface_row(picture, at / 256)[at % 256],
                    index_at(kind, ink_zx_bytes(screen, NULL), at % 256, at / 256, tick == 16));
            }
            ink_surface_destroy(picture);
        }
        ink_zx_destroy(screen);
    }
}

static void every_format_and_instruction_set_agrees(void **unused)
{
    (void)unused;
    uint64_t seed = 2;
    for (const struct kind *kind = kinds; kind < kinds + COUNT(kinds); kind++) {
        ink_zx_screen *screen = random_zx_screen(&seed, kind->length, kind->format);
        ink_surface *wanted = indexed_picture(screen, 16);
        for (ink_cpu cpu = INK_CPU_PORTABLE; cpu; cpu = next_tier(cpu)) {
            ink_surface *got = new_surface(
                256, 192, (ink_format)(INK_FORMAT_RGBA32 + random_between(&seed, 0, 3)));
            assert_ok(ink_zx_render(got, INK_ZX_VIEW(.screen = screen, .tick = 16, .cpu = cpu)));
            assert_same_picture(got, wanted);
            ink_surface_destroy(got);
        }
        ink_surface_destroy(wanted);
        ink_zx_destroy(screen);
    }
}

static void the_border_surrounds_the_callers_bytes(void **unused)
{
    (void)unused;
    static uint8_t bytes[INK_ZX_SCREEN_BYTES];
    bytes[INK_ZX_PIXEL_OFFSET(255, 191)] = 1;
    bytes[INK_ZX_ATTRIBUTE_OFFSET(255, 191)] = 0x40 | INK_ZX_YELLOW;
    ink_palette *dim;
    assert_ok(ink_zx_palette_create(&dim, INK_ZX_PALETTE(.level = 192)));
    ink_surface *window = new_surface(321, 240, INK_FORMAT_BGRX32);
    assert_ok(ink_zx_render(
        window, INK_ZX_VIEW(.bytes = bytes, .palette = dim, .border = INK_INDEX(INK_ZX_RED))));
    for (int32_t at = 0; at < 321 * 240; at++) {
        int32_t x = at % 321 - INK_ZX_BORDER_X;
        int32_t y = at / 321 - INK_ZX_BORDER_Y;
        uint32_t inside = x == 255 && y == 191 ? 0xFFFF00 : 0;
        assert_int_equal(rgb_at(window, at % 321, at / 321),
                         x < 0 || x > 255 || y < 0 || y > 191 ? 0xC00000 : inside);
    }
    ink_surface_destroy(window);
    ink_palette_destroy(dim);
}

static void ulaplus_colours_widen_by_repetition(void **unused)
{
    (void)unused;
    uint64_t seed = 3;
    ink_zx_screen *screen = random_zx_screen(&seed, 6976, INK_ZX_FORMAT_SCR);
    memcpy(ink_zx_bytes(screen, NULL) + 6912, (uint8_t[]){0xFF, 0x01, 0x02, 0x84}, 4);
    ink_palette *palette;
    assert_ok(ink_zx_palette_create(&palette, INK_ZX_PALETTE(.screen = screen)));
    const uint32_t wanted[] = {0xFFFFFF, 0x00006D, 0x0000B6, 0x249200};
    for (size_t n = 0; n < COUNT(wanted); n++) {
        assert_int_equal(rgb_of(ink_palette_colors(palette)[n]), wanted[n]);
    }
    ink_palette_destroy(palette);
    ink_zx_destroy(screen);
}

static void a_screen_survives_the_canvas(void **unused)
{
    (void)unused;
    uint64_t seed = 4;
    for (const struct kind *kind = kinds; kind < kinds + COUNT(kinds); kind++) {
        ink_zx_screen *screen = random_zx_screen(&seed, kind->length, kind->format);
        ink_zx_screen *copy = random_zx_screen(&seed, kind->length, kind->format);
        ink_canvas *canvas;
        assert_ok(ink_zx_canvas_create(
            &canvas,
            INK_ZX_CANVAS(.screen = screen,
                          .format = kind->length % 5 < 3 ? INK_FORMAT_RGBA32 : INK_FORMAT_INDEX8)));
        ink_surface *wanted = indexed_picture(screen, 0);
        assert_same_picture(ink_canvas_target(canvas), wanted);
        assert_ok(ink_zx_capture(copy, canvas, NULL));
        assert_memory_equal(ink_zx_bytes(copy, NULL), ink_zx_bytes(screen, NULL),
                            kind->length - (kind->ulaplus ? 64 : 0));
        ink_surface_destroy(wanted);
        ink_canvas_destroy(canvas);
        ink_zx_destroy(copy);
        ink_zx_destroy(screen);
    }
}

static void draw_at_random(ink_canvas *canvas, uint64_t *seed)
{
    ink_paint paint = *INK_PAINT(.role = (ink_role)random_between(seed, 0, INK_ROLE_XOR));
    paint.blink = (ink_blink)random_between(seed, 0, 2);
    paint.ink = random_chance(seed, 60) ? INK_INDEX(random_between(seed, 0, 15)) : INK_UNSET;
    paint.paper = random_chance(seed, 30) ? INK_RGB(random_next(seed)) : INK_UNSET;
    int32_t x = random_between(seed, -20, 256);
    int32_t y = random_between(seed, -20, 192);
    ink_fill_ellipse(canvas, x, y, 50, 30, INK_RGB(random_next(seed)), &paint);
    ink_draw_text(canvas, NULL, "Clash", y, x, INK_UNSET, &paint);
}

static void any_frame_saves_as_it_is_presented(void **unused)
{
    (void)unused;
    uint64_t seed = 5;
    ink_canvas *canvas;
    ink_zx_screen *screen;
    assert_ok(ink_zx_canvas_create(&canvas, INK_ZX_CANVAS(.level = 200, .paper = INK_INDEX(1))));
    assert_ok(ink_zx_create(&screen, NULL));
    for (int n = 0; n < 60; n++) {
        draw_at_random(canvas, &seed);
    }
    assert_ok(ink_zx_capture(screen, canvas, NULL));
    ink_surface *presented = new_surface(320, 240, INK_FORMAT_RGBA32);
    ink_surface *rendered = new_surface(320, 240, INK_FORMAT_RGBA32);
    for (uint32_t tick = 0; tick <= 32; tick += 16) {
        assert_ok(ink_present(canvas, presented,
                              INK_VIEW(.clash = true, .tick = tick, .x = INK_ZX_BORDER_X,
                                       .y = INK_ZX_BORDER_Y, .border = INK_INDEX(INK_ZX_CYAN))));
        assert_ok(ink_zx_render(
            rendered, INK_ZX_VIEW(.screen = screen, .tick = tick, .border = INK_INDEX(INK_ZX_CYAN),
                                  .palette = ink_surface_palette(ink_canvas_target(canvas)))));
        assert_same_picture(rendered, presented);
    }
    assert_ok(ink_canvas_take_error(canvas, NULL));
    ink_surface_destroy(presented);
    ink_surface_destroy(rendered);
    ink_zx_destroy(screen);
    ink_canvas_destroy(canvas);
}

static void exempt_pixels_take_the_nearer_colour(void **unused)
{
    (void)unused;
    ink_canvas *canvas;
    ink_zx_screen *screen;
    assert_ok(ink_zx_canvas_create(&canvas, INK_ZX_CANVAS(.format = INK_FORMAT_RGBA32)));
    assert_ok(ink_zx_create(&screen, NULL));
    ink_fill_rect(canvas, 4, 0, 4, 1, INK_INDEX(7), NULL);
    ink_draw_pixel(canvas, 0, 0, INK_RGB(0xFFE0C0), INK_PAINT(.role = INK_ROLE_EXEMPT));
    ink_draw_pixel(canvas, 7, 0, INK_RGB(0x201010), INK_PAINT(.role = INK_ROLE_EXEMPT));
    assert_ok(ink_zx_capture(screen, canvas, NULL));
    assert_int_equal(ink_zx_bytes(screen, NULL)[0], 0x8E);
    ink_zx_destroy(screen);
    ink_canvas_destroy(canvas);
}

static void drawing_a_screen_keeps_to_the_clip(void **unused)
{
    (void)unused;
    ink_canvas *canvas;
    ink_zx_screen *screen;
    assert_ok(ink_zx_canvas_create(&canvas, NULL));
    assert_ok(ink_zx_create(&screen, NULL));
    ink_canvas_set_clip(canvas, &(ink_rect){12, 12, 8, 4});
    ink_draw_zx(canvas, screen);
    for (int32_t at = 0; at < 16; at++) {
        bool touched = at == 5 || at == 6;
        assert_int_equal(ink_cells_get(ink_canvas_cells(canvas), at % 4, at / 4).paper,
                         INK_INDEX(touched ? INK_ZX_WHITE : INK_ZX_BLACK));
    }
    assert_int_equal(rgb_at(ink_canvas_target(canvas), 12, 12), 0xD7D7D7);
    assert_int_equal(rgb_at(ink_canvas_target(canvas), 11, 12), 0);
    ink_zx_destroy(screen);
    ink_canvas_destroy(canvas);
}

static void what_cannot_be_shown_is_refused(void **unused)
{
    (void)unused;
    uint64_t seed = 6;
    ink_error error;
    ink_zx_screen *plus = random_zx_screen(&seed, 6976, INK_ZX_FORMAT_SCR);
    ink_zx_screen *fine = random_zx_screen(&seed, 12288, INK_ZX_FORMAT_MLT);
    ink_canvas *canvas;
    assert_ok(ink_zx_canvas_create(&canvas, INK_ZX_CANVAS(.screen = plus)));
    ink_draw_zx(canvas, fine);
    assert_int_equal(ink_canvas_take_error(canvas, &error), INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "8x1");

    uint8_t before[6976];
    memcpy(before, ink_zx_bytes(plus, NULL), sizeof before);
    ink_fill_rect(canvas, 80, 40, 8, 8, INK_INDEX(1),
                  INK_PAINT(.ink = INK_INDEX(1), .paper = INK_INDEX(24)));
    assert_int_equal(ink_zx_capture(plus, canvas, &error), INK_ERROR_UNSUPPORTED);
    assert_mentions(error.message, "80,40");
    assert_memory_equal(before, ink_zx_bytes(plus, NULL), sizeof before);

    ink_surface *small = new_surface(255, 192, INK_FORMAT_RGBA32);
    assert_int_equal(ink_zx_render(small, INK_ZX_VIEW(.screen = plus)), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_zx_render(ink_canvas_target(canvas), NULL), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_zx_render(ink_canvas_target(canvas),
                                   INK_ZX_VIEW(.screen = plus, .border = INK_INDEX(8))),
                     INK_ERROR_ARGUMENT);
    assert_int_equal(ink_zx_render(small, INK_ZX_VIEW(.reserved = 1)), INK_ERROR_UNSUPPORTED);
    ink_surface_destroy(small);
    ink_canvas_destroy(canvas);
    ink_zx_destroy(fine);
    ink_zx_destroy(plus);
}

static void a_canvas_without_memory_leaks_nothing(void **unused)
{
    (void)unused;
    ink_zx_screen *screen;
    assert_ok(ink_zx_create(&screen, NULL));
    ink_status status = INK_ERROR_MEMORY;
    for (size_t call = 1; status; call++) {
        memory_watch watch = {.fail_at = call};
        ink_allocator allocator = watched_allocator(&watch);
        ink_canvas *canvas;
        status =
            ink_zx_canvas_create(&canvas, INK_ZX_CANVAS(.screen = screen, .allocator = &allocator));
        assert_true(status ? status == INK_ERROR_MEMORY && !canvas : canvas != NULL);
        ink_canvas_destroy(canvas);
        assert_int_equal(watch.live, 0);
    }
    ink_zx_destroy(screen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_shows_the_right_indices),
        cmocka_unit_test(every_format_and_instruction_set_agrees),
        cmocka_unit_test(the_border_surrounds_the_callers_bytes),
        cmocka_unit_test(ulaplus_colours_widen_by_repetition),
        cmocka_unit_test(a_screen_survives_the_canvas),
        cmocka_unit_test(any_frame_saves_as_it_is_presented),
        cmocka_unit_test(exempt_pixels_take_the_nearer_colour),
        cmocka_unit_test(drawing_a_screen_keeps_to_the_clip),
        cmocka_unit_test(what_cannot_be_shown_is_refused),
        cmocka_unit_test(a_canvas_without_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
