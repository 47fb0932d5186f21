/* What the tests of both machines share. */
#ifndef TESTS_MACHINES_H
#define TESTS_MACHINES_H

#include "testing.h"

#include <inkblit/check.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline ink_surface *new_surface(int32_t width, int32_t height, ink_format format)
{
    ink_surface *surface;
    assert_ok(ink_surface_create(&surface,
                                 INK_SURFACE(.width = width, .height = height, .format = format)));
    return surface;
}

static inline uint32_t rgb_of(ink_rgba color)
{
    return (uint32_t)(color.r << 16 | color.g << 8 | color.b);
}

static inline uint32_t rgb_at(const ink_surface *surface, int32_t x, int32_t y)
{
    return rgb_of(ink_surface_color_at(surface, x, y));
}

/* On an RGBA32 surface. */
static inline void put_rgb(ink_surface *surface, ink_rect area, uint32_t rgb)
{
    const uint8_t pixel[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            memcpy(ink_surface_row(surface, y) + x * 4, pixel, sizeof pixel);
        }
    }
}

static inline void put_pixel(ink_surface *surface, int32_t x, int32_t y, uint32_t rgb)
{
    put_rgb(surface, (ink_rect){x, y, 1, 1}, rgb);
}

static inline void assert_same_picture(const ink_surface *got, const ink_surface *wanted)
{
    for (int32_t y = 0; y < ink_surface_height(wanted); y++) {
        for (int32_t x = 0; x < ink_surface_width(wanted); x++) {
            if (rgb_at(got, x, y) != rgb_at(wanted, x, y)) {
                fail_msg("%06x at %d,%d should be %06x", rgb_at(got, x, y), x, y,
                         rgb_at(wanted, x, y));
            }
        }
    }
}

static inline ink_zx_screen *random_zx_screen(uint64_t *seed, size_t length, ink_zx_format format)
{
    uint8_t bytes[12352];
    ink_zx_screen *screen;
    random_fill(seed, bytes, length);
    assert_ok(ink_zx_create(&screen, INK_ZX(.bytes = bytes, .length = length, .format = format)));
    return screen;
}

static inline ink_report *check_picture(const ink_surface *picture, ink_machine machine)
{
    ink_report *report;
    assert_ok(ink_check(&report, INK_CHECK(.picture = picture, .machine = machine)));
    return report;
}

static inline const ink_offence *assert_offence(const ink_report *report, size_t index,
                                                ink_offence_kind kind, ink_rect area)
{
    const ink_offence *offence = ink_report_offence(report, index);
    assert_non_null(offence);
    assert_int_equal(offence->kind, kind);
    assert_memory_equal(&offence->area, &area, sizeof area);
    assert_true(offence->message[0]);
    return offence;
}

/* Checks with each allocation failing in turn. */
static inline void starve_check(ink_check_options options)
{
    for (size_t call = 1;; call++) {
        memory_watch watch = {.fail_at = call};
        ink_allocator allocator = watched_allocator(&watch);
        ink_report *report;
        options.allocator = &allocator;
        ink_status status = ink_check(&report, &options);
        assert_int_equal(status, watch.calls < call ? INK_OK : INK_ERROR_MEMORY);
        assert_true(!status == (report != NULL));
        ink_report_destroy(report);
        assert_int_equal(watch.live, 0);
        if (!status) {
            return;
        }
    }
}

#endif
