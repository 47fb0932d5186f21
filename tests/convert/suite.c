#include "suite.h"

ink_palette *palette_of(const uint32_t *rgb, size_t count)
{
    ink_palette *palette;
    assert_ok(ink_palette_create(&palette, INK_PALETTE(.rgb = rgb, .count = count)));
    return palette;
}

ink_palette *primaries(void)
{
    static const uint32_t rgb[] = {0x000000, 0x0000FF, 0xFF0000, 0xFF00FF,
                                   0x00FF00, 0x00FFFF, 0xFFFF00, 0xFFFFFF};
    return palette_of(rgb, INKI_COUNT(rgb));
}

void fill_area(ink_surface *picture, ink_rect area, ink_rgba color)
{
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            ((ink_rgba *)ink_surface_row(picture, y))[x] = color;
        }
    }
}

ink_surface *filled(int32_t width, int32_t height, ink_rgba color)
{
    ink_surface *picture;
    assert_ok(ink_surface_create(
        &picture, INK_SURFACE(.width = width, .height = height, .format = INK_FORMAT_RGBA32)));
    fill_area(picture, (ink_rect){0, 0, width, height}, color);
    return picture;
}

ink_surface *true_color_of(const ink_surface *picture)
{
    ink_surface *copy = filled(ink_surface_width(picture), ink_surface_height(picture), INKI_BLACK);
    for (int32_t y = 0; y < ink_surface_height(picture); y++) {
        for (int32_t x = 0; x < ink_surface_width(picture); x++) {
            fill_area(copy, (ink_rect){x, y, 1, 1}, ink_surface_color_at(picture, x, y));
        }
    }
    return copy;
}

ink_surface *converted(const ink_surface *picture, const ink_convert_options *options)
{
    ink_surface *result;
    assert_ok(ink_convert(&result, picture, options));
    assert_int_equal(ink_surface_format(result), INK_FORMAT_INDEX8);
    return result;
}

ink_surface *as_zx(const ink_surface *picture, const ink_convert_options *options)
{
    ink_zx_screen *screen;
    assert_ok(ink_convert_zx(&screen, picture, options));
    assert_false(ink_zx_flashes(screen));
    ink_surface *shown = judge_show_zx(screen);
    ink_zx_destroy(screen);
    return shown;
}

uint8_t index_at(const ink_surface *picture, int32_t x, int32_t y)
{
    return ink_surface_row(picture, y)[x];
}

void assert_color_at(const ink_surface *picture, int32_t x, int32_t y, ink_rgba color)
{
    ink_rgba got = ink_surface_color_at(picture, x, y);
    if (got.a != color.a || (color.a && inki_rgb_of(got) != inki_rgb_of(color))) {
        fail_msg("%d,%d is %06x, alpha %d; expected %06x, alpha %d", x, y, inki_rgb_of(got), got.a,
                 inki_rgb_of(color), color.a);
    }
}

void assert_same_colors(const ink_surface *got, const ink_surface *wanted)
{
    assert_int_equal(ink_surface_width(got), ink_surface_width(wanted));
    assert_int_equal(ink_surface_height(got), ink_surface_height(wanted));
    for (int32_t y = 0; y < ink_surface_height(got); y++) {
        for (int32_t x = 0; x < ink_surface_width(got); x++) {
            assert_color_at(got, x, y, ink_surface_color_at(wanted, x, y));
        }
    }
}

int main(void)
{
    return test_controls() | test_looks() | test_dithers() | test_jobs() | test_palettes() |
           test_screens() | test_sheets() | test_sizes();
}
