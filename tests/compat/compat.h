/* What the programs written against release 1.0.0 share. Include it first. It must not come to
 * need anything newer, so it uses no other header of the tests. */
#ifndef TESTS_COMPAT_H
#define TESTS_COMPAT_H

#define _DEFAULT_SOURCE /* NOLINT: the C library's own switch, for MAP_ANONYMOUS */

#include <inkblit/inkblit.h>

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmocka.h>

#define assert_ok(status) assert_int_equal(status, INK_OK)

enum { GUARDED_SLOTS = 64 };

/* A copy that ends against a page that cannot be touched, so that a library which reads a later
 * release's fields from it crashes. It lasts for the next GUARDED_SLOTS - 1 calls. */
static inline void *guarded(const void *options, size_t size)
{
    static uint8_t *pages[GUARDED_SLOTS];
    static size_t next;
    size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    uint8_t **page = &pages[next++ % GUARDED_SLOTS];
    if (!*page) {
        *page = mmap(NULL, 2 * page_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        assert_int_equal(mprotect(*page, page_size, PROT_READ | PROT_WRITE), 0);
    }
    return memcpy(*page + page_size - size, options, size);
}

/* INK_PAINT and all its kind now give guarded structs. */
#undef INK_OPTIONS
#define INK_OPTIONS(type, ...)                                                                     \
    ((type *)guarded(&(type){.size = sizeof(type), __VA_ARGS__}, sizeof(type)))

static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
    return (hash ^ hash >> 32 ^ number) * 0x100000001B3U;
}

static inline uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t length)
{
    for (size_t at = 0; at < length; at++) {
        hash = hash_number(hash, bytes[at]);
    }
    return hash;
}

/* Of the colours that a surface shows, whatever its format. */
static inline uint64_t hash_colors(const ink_surface *surface)
{
    uint64_t hash = 1;
    for (int32_t y = 0; y < ink_surface_height(surface); y++) {
        for (int32_t x = 0; x < ink_surface_width(surface); x++) {
            ink_rgba color = ink_surface_color_at(surface, x, y);
            hash = hash_bytes(hash, (const uint8_t *)&color, sizeof color);
        }
    }
    return hash;
}

/* `hash` is what release 1.0.0 gave. */
#define assert_shows(surface, hash) assert_int_equal(hash_colors(surface), hash)

static inline ink_surface *new_window(int32_t width, int32_t height)
{
    ink_surface *window;
    assert_ok(ink_surface_create(
        &window, INK_SURFACE(.width = width, .height = height, .format = INK_FORMAT_RGBA32)));
    return window;
}

/* A Spectrum canvas with text in two colours, whose true colours are legal on both machines. */
static inline ink_canvas *new_title(void)
{
    ink_canvas *canvas;
    assert_ok(ink_zx_canvas_create(&canvas,
                                   INK_ZX_CANVAS(.level = 0xC0, .paper = INK_INDEX(INK_ZX_BLUE))));
    ink_draw_text(canvas, NULL, "Ink", 11, 3, INK_INDEX(INK_ZX_YELLOW),
                  INK_PAINT(.width = 16, .height = 24, .ink = INK_INDEX(INK_ZX_YELLOW)));
    ink_draw_text(canvas, NULL, "1.0.0", 70, 45, INK_INDEX(INK_ZX_RED),
                  INK_PAINT(.ink = INK_INDEX(INK_ZX_RED), .blink = INK_BLINK_ON));
    return canvas;
}

#endif
