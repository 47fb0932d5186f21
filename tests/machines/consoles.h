/* What the tests of the console model share. */
#ifndef TESTS_CONSOLES_H
#define TESTS_CONSOLES_H

#include "machines.h"

static inline ink_machine next_console(ink_machine machine)
{
    return ink_machine_describe((ink_machine)(machine + 1)) ? (ink_machine)(machine + 1)
                                                            : (ink_machine)0;
}

/* Gives every entry a colour that no other has, but for a backdrop that is shared. */
static inline void color_apart(ink_graphics *graphics, uint64_t *seed)
{
    const ink_graphics_info *info = ink_graphics_describe(graphics);
    const ink_machine_info *machine = ink_machine_describe(info->machine);
    for (int32_t entry = 0; entry < info->subpalette_count * info->colors; entry++) {
        bool repeats = !entry || entry % info->colors || !machine->shares_backdrop;
        while (repeats) {
            assert_ok(ink_graphics_set_color(graphics, entry, INK_RGB(random_next(seed))));
            repeats = false;
            for (int32_t other = 0; other < entry; other++) {
                repeats = repeats || rgb_of(ink_graphics_color(graphics, other)) ==
                                         rgb_of(ink_graphics_color(graphics, entry));
            }
        }
    }
}

/* A map that uses each of `count` random tiles, with any flip and under up to four sub-palettes. */
static inline ink_graphics *random_level(ink_machine machine, ink_point size, int32_t count,
                                         uint64_t seed)
{
    const ink_machine_info *info = ink_machine_describe(machine);
    int32_t subpalettes = info->subpalettes < 4 ? info->subpalettes : 4;
    size_t color_bytes = machine == INK_MACHINE_NES || machine == INK_MACHINE_SMS ? 1 : 2;
    size_t tile_bytes = info->colors == 4 ? 16 : info->colors == 16 ? 32 : 64;
    ink_graphics *level;
    assert_ok(ink_graphics_create(
        &level,
        INK_GRAPHICS(.machine = machine, .columns = size.x, .rows = size.y,
                     .tiles_length = (size_t)count * tile_bytes,
                     .palette_length = machine == INK_MACHINE_GB
                                           ? 1
                                           : (size_t)(subpalettes * info->colors) * color_bytes)));
    random_fill(&seed, ink_graphics_bytes(level, INK_PART_TILES, NULL), (size_t)count * tile_bytes);
    color_apart(level, &seed);
    for (int32_t at = 0; at < size.x * size.y; at++) {
        ink_graphics_cell cell = {at < count ? at : random_between(&seed, 0, count - 1),
                                  random_between(&seed, 0, subpalettes - 1),
                                  info->has_flips ? random_next(&seed) % 4 : 0, false};
        assert_ok(ink_graphics_set_cell(level, at % size.x, at / size.x, cell));
    }
    return level;
}

static inline ink_surface *rendered(const ink_graphics *graphics)
{
    ink_surface *picture;
    assert_ok(ink_graphics_render(&picture, graphics, NULL));
    return picture;
}

static inline ink_surface *true_color(const ink_surface *picture)
{
    ink_surface *copy =
        new_surface(ink_surface_width(picture), ink_surface_height(picture), INK_FORMAT_RGBA32);
    for (int32_t y = 0; y < ink_surface_height(picture); y++) {
        for (int32_t x = 0; x < ink_surface_width(picture); x++) {
            ink_rgba color = ink_surface_color_at(picture, x, y);
            memcpy(ink_surface_row(copy, y) + x * 4, &color, sizeof color);
        }
    }
    return copy;
}

static inline ink_graphics *packed(const ink_surface *picture, const ink_pack_options *options)
{
    ink_error error;
    ink_pack_options explained = *options;
    ink_graphics *graphics;
    explained.error = &error;
    if (ink_pack(&graphics, &picture, 1, &explained)) {
        fail_msg("%s: %s", ink_machine_describe(options->machine)->name, error.message);
    }
    return graphics;
}

static inline void assert_refused(const ink_surface *picture, const ink_pack_options *options,
                                  ink_status status, const char *words)
{
    ink_error error;
    ink_pack_options explained = *options;
    ink_graphics *graphics;
    explained.error = &error;
    assert_int_equal(ink_pack(&graphics, &picture, 1, &explained), status);
    assert_null(graphics);
    assert_mentions(error.message, words);
}

static inline void assert_shows(const ink_graphics *graphics, const ink_surface *picture)
{
    ink_surface *shown = rendered(graphics);
    assert_same_picture(shown, picture);
    ink_surface_destroy(shown);
}

static inline void assert_part(const ink_graphics *graphics, ink_part part, const void *bytes,
                               size_t length)
{
    size_t held;
    const uint8_t *got = ink_graphics_bytes(graphics, part, &held);
    assert_int_equal(held, length);
    assert_memory_equal(got, bytes, length);
}

#endif
