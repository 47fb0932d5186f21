/* Spectrum sprites, fonts and UDGs: their bytes, and drawing them with their own attributes. */
#include "machines/machines.h"

#define ART(...) art((const char *const[]){__VA_ARGS__, NULL})
#define assert_bytes(sprites, packing, ...)                                                        \
    assert_encoded(sprites, packing, (const uint8_t[]){__VA_ARGS__},                               \
                   sizeof((const uint8_t[]){__VA_ARGS__}))

/* A digit is a colour at level 192, "A" to "G" are the bright ones, and "." is transparent. */
static ink_surface *art(const char *const *rows)
{
    int32_t height = 0;
    while (rows[height]) {
        height++;
    }
    ink_surface *sheet = new_surface((int32_t)strlen(rows[0]), height, INK_FORMAT_RGBA32);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; rows[y][x]; x++) {
            uint32_t hue = rows[y][x] & 7;
            uint32_t level = rows[y][x] >= 'A' ? 255 : 192;
            if (rows[y][x] != '.') {
                put_pixel(sheet, x, y, level * ((hue & 2) << 15 | (hue & 4) << 6 | (hue & 1)));
            }
        }
    }
    return sheet;
}

/* Destroys the sheet. */
static ink_zx_sprites *sprites_of(ink_surface *sheet, ink_zx_sprites_options options)
{
    ink_zx_sprites *sprites;
    options.size = sizeof options;
    options.sheet = sheet;
    assert_ok(ink_zx_sprites_create(&sprites, &options));
    ink_surface_destroy(sheet);
    return sprites;
}

static const ink_zx_sprites_options plainly;

static void assert_encoded(const ink_zx_sprites *sprites, const ink_zx_packing *packing,
                           const uint8_t *wanted, size_t wanted_length)
{
    uint8_t bytes[64];
    size_t length;
    assert_ok(ink_zx_sprites_encode(sprites, NULL, 0, &length, packing));
    assert_int_equal(length, wanted_length);
    assert_int_equal(ink_zx_sprites_encode(sprites, bytes, length - 1, &length, packing),
                     INK_ERROR_ARGUMENT);
    assert_ok(ink_zx_sprites_encode(sprites, bytes, length, &length, packing));
    assert_memory_equal(bytes, wanted, length);
}

static void a_font_has_the_same_bits_in_any_colours(void **state)
{
    (void)state;
    ink_surface *sheets[] = {ART("7007", "0000", "0070"), ART("0770", "7777", "7707"),
                             ART("0..0", "....", "..0."), ART("2661", "6666", "6616")};
    for (size_t n = 0; n < COUNT(sheets); n++) {
        ink_zx_sprites *font = sprites_of(sheets[n], (ink_zx_sprites_options){.width = 2});
        assert_int_equal(ink_zx_sprites_count(font), 2);
        assert_bytes(font, NULL, 0x80, 0, 0, 0x40, 0, 0x80);
        ink_zx_sprites_destroy(font);
    }
}

static void masks_and_shifts(void **state)
{
    (void)state;
    ink_zx_sprites *sprites = sprites_of(ART(".0770."), plainly);
    assert_bytes(sprites, INK_ZX_PACKING(.part = INK_ZX_PART_MASKED), 0x87, 0x30);
    assert_bytes(sprites, INK_ZX_PACKING(.part = INK_ZX_PART_MASK, .invert_mask = true), 0x78);
    assert_bytes(sprites, INK_ZX_PACKING(.shifts = 4), 0x30, 0, 0x0C, 0, 0x03, 0, 0, 0xC0);
    assert_bytes(sprites, INK_ZX_PACKING(.part = INK_ZX_PART_MASK, .shifts = 2), 0x87, 0xFF, 0xF8,
                 0x7F);
    ink_zx_sprites_destroy(sprites);

    sprites = sprites_of(ART("30770."), (ink_zx_sprites_options){.key = INK_RGB(0xC000C0),
                                                                 .paper = INK_RGB(0xC0C0C0)});
    assert_bytes(sprites, INK_ZX_PACKING(.part = INK_ZX_PART_MASKED), 0x87, 0x48);
    ink_zx_sprites_destroy(sprites);

    /* Blue is paper even in the cell that it has to itself. */
    sprites = sprites_of(ART(".16666611"), plainly);
    assert_bytes(sprites, INK_ZX_PACKING(.part = INK_ZX_PART_MASKED), 0x80, 0x3E, 0x7F, 0);
    ink_zx_sprites_destroy(sprites);

    /* The outline does not leak into the next frame. */
    sprites = sprites_of(ART("...7....", "........", "........"),
                         (ink_zx_sprites_options){.width = 4, .outline = true});
    assert_bytes(sprites, INK_ZX_PACKING(.part = INK_ZX_PART_MASK), 0xCF, 0xCF, 0xFF, 0xFF, 0xFF,
                 0xFF);
    ink_zx_sprites_destroy(sprites);
}

static void orders(void **state)
{
    (void)state;
    ink_zx_sprites *sprites = sprites_of(ART("7........7", "..7.....77"), plainly);
    assert_bytes(sprites, NULL, 0x80, 0x40, 0x20, 0xC0);
    assert_bytes(sprites, INK_ZX_PACKING(.order = INK_ZX_ORDER_COLUMNS), 0x80, 0x20, 0x40, 0xC0);
    assert_bytes(sprites, INK_ZX_PACKING(.order = INK_ZX_ORDER_CELLS), 0x80, 0x20, [8] = 0x40,
                 0xC0, [15] = 0);
    ink_zx_sprites_destroy(sprites);
}

static void attributes_are_exact_or_refused(void **state)
{
    (void)state;
    const ink_zx_packing *attributes = INK_ZX_PACKING(.part = INK_ZX_PART_ATTRIBUTES, .shifts = 8);
    ink_zx_sprites *sprites = sprites_of(ART("2222....F0......61..............0"), plainly);
    assert_bytes(sprites, attributes, 002, 0106, 016, 002, 002);
    ink_zx_sprites_destroy(sprites);

    ink_surface *orange = ART("0.");
    put_pixel(orange, 1, 0, 0xFF8000);
    ink_surface *sheets[] = {ART("........2F"), orange};
    const char *const causes[] = {"cell at 8,0 has one bright", "ff8000"};
    for (size_t n = 0; n < COUNT(sheets); n++) {
        ink_error error;
        size_t length;
        sprites = sprites_of(sheets[n], plainly);
        assert_ok(ink_zx_sprites_encode(sprites, NULL, 0, &length, NULL));
        assert_int_equal(
            ink_zx_sprites_encode(sprites, NULL, 0, &length,
                                  INK_ZX_PACKING(.part = INK_ZX_PART_ATTRIBUTES, .error = &error)),
            INK_ERROR_DATA);
        assert_mentions(error.message, causes[n]);
        ink_zx_sprites_destroy(sprites);
    }
}

static void bad_sheets_are_explained_and_nothing_leaks(void **state)
{
    (void)state;
    ink_surface *sheet = ART("1.2.3.");
    ink_zx_sprites *sprites;
    ink_error error;
    const struct {
        ink_zx_sprites_options options;
        const char *cause;
    } cases[] = {{{.width = 6}, "4,0 gives its cell a third colour"},
                 {{.width = 4}, "does not divide"},
                 {{.key = INK_INDEX(1)}, "must be RGB"},
                 {{.width = 2, .paper = INK_RGB(0x123456)}, "given as its paper"}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        ink_zx_sprites_options options = cases[n].options;
        options.size = sizeof options;
        options.sheet = sheet;
        options.error = &error;
        assert_int_not_equal(ink_zx_sprites_create(&sprites, &options), INK_OK);
        assert_mentions(error.message, cases[n].cause);
    }
    for (size_t call = 1; !sprites; call++) {
        memory_watch watch = {.fail_at = call};
        ink_allocator allocator = watched_allocator(&watch);
        ink_status status = ink_zx_sprites_create(
            &sprites, INK_ZX_SPRITES(.sheet = sheet, .width = 2, .allocator = &allocator));
        assert_int_equal(status, watch.calls < call ? INK_OK : INK_ERROR_MEMORY);
        ink_zx_sprites_destroy(sprites);
        assert_int_equal(watch.live, 0);
    }
    ink_surface_destroy(sheet);
}

/* Any part of any screen, drawn back on the grid in any orientation, shows no clash.
 * The camera moves the attributes with the pixels. */
static void aligned_sprites_keep_every_colour(void **state)
{
    (void)state;
    ink_zx_screen *screen = random_zx_screen(&(uint64_t){3}, 6912, INK_ZX_FORMAT_SCR);
    ink_surface *sheet = new_surface(256, 192, INK_FORMAT_RGBA32);
    ink_surface *shown = new_surface(256, 192, INK_FORMAT_RGBA32);
    ink_surface *wanted = new_surface(256, 192, INK_FORMAT_RGBA32);
    ink_zx_sprites *sprites;
    ink_canvas *canvas;
    ink_canvas *plain;
    assert_ok(ink_zx_render(sheet, INK_ZX_VIEW(.screen = screen)));
    assert_ok(
        ink_zx_sprites_create(&sprites, INK_ZX_SPRITES(.sheet = sheet, .width = 32, .height = 24)));
    assert_ok(ink_zx_canvas_create(&canvas, NULL));
    assert_ok(ink_canvas_create(&plain, INK_CANVAS(.target = wanted, .fill = INK_RGB(0))));
    ink_canvas_set_camera(canvas, -16, 8);
    ink_canvas_set_camera(plain, -16, 8);
    ink_draw_zx(canvas, screen);
    ink_draw(plain, sheet, NULL, 0, 0, NULL);
    for (int32_t n = 0; n < 48; n++) {
        ink_rect frame = {n % 8 * 32, n / 8 * 24, 32, 24};
        ink_point at = {n % 9 * 32 - 8, n / 9 * 24 - 8};
        ink_draw_zx_sprite(canvas, sprites, (size_t)n, at.x, at.y, (uint32_t)n % 8);
        ink_draw(plain, sheet, &frame, at.x, at.y, INK_PAINT(.flip = (uint32_t)n % 8));
    }
    ink_draw_zx_sprite(canvas, sprites, 0, INT32_MAX, INT32_MIN, 0);
    for (int32_t clash = 0; clash < 2; clash++) {
        assert_ok(ink_present(canvas, shown, INK_VIEW(.clash = clash)));
        assert_same_picture(shown, wanted);
    }
    assert_ok(ink_canvas_take_error(canvas, NULL));
    ink_draw_zx_sprite(canvas, sprites, 64, 0, 0, 0);
    assert_int_equal(ink_canvas_take_error(canvas, NULL), INK_ERROR_ARGUMENT);
    ink_canvas_destroy(plain);
    ink_canvas_destroy(canvas);
    ink_zx_sprites_destroy(sprites);
    ink_surface_destroy(wanted);
    ink_surface_destroy(shown);
    ink_surface_destroy(sheet);
    ink_zx_destroy(screen);
}

static void between_cells_the_commonest_colour_wins(void **state)
{
    (void)state;
    ink_zx_sprites *sprites =
        sprites_of(ART("2222222244444444........"), (ink_zx_sprites_options){.outline = true});
    ink_canvas *canvas;
    assert_ok(ink_zx_canvas_create(&canvas, INK_ZX_CANVAS(.paper = INK_INDEX(INK_ZX_BLUE))));
    ink_draw_zx_sprite(canvas, sprites, 0, 3, 0, 0);
    ink_draw_zx_sprite(canvas, sprites, 0, 5, 8, 0);
    static const int32_t inks[2][4] = {{2, 4, 4, 7}, {2, 2, 4, 7}};
    for (int32_t n = 0; n < 8; n++) {
        ink_cell cell = ink_cells_get(ink_canvas_cells(canvas), n % 4, n / 4);
        assert_int_equal(cell.ink, INK_INDEX(inks[n / 4][n % 4]));
        assert_int_equal(cell.paper, INK_INDEX(INK_ZX_BLUE));
    }
    ink_canvas_destroy(canvas);
    ink_zx_sprites_destroy(sprites);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_font_has_the_same_bits_in_any_colours),
        cmocka_unit_test(masks_and_shifts),
        cmocka_unit_test(orders),
        cmocka_unit_test(attributes_are_exact_or_refused),
        cmocka_unit_test(bad_sheets_are_explained_and_nothing_leaks),
        cmocka_unit_test(aligned_sprites_keep_every_colour),
        cmocka_unit_test(between_cells_the_commonest_colour_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
