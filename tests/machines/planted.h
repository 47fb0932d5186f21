/* Random NES screens that use a known number of tiles: a check must find a way that is as good. */
#ifndef TESTS_PLANTED_H
#define TESTS_PLANTED_H

#include "machines.h"

typedef struct planting {
    int32_t tiles;   /* up to 512 */
    int32_t colors;  /* that the sub-palettes draw from, besides the backdrop: 3 to 12 */
    int32_t sparse;  /* the percentage of tiles with fewer than four values */
    int32_t repeats; /* how many sub-palettes have a colour twice */
} planting;

/* Each is a different RGB value in the default master palette. */
static const uint8_t planted_numbers[13] = {0x0F, 0x01, 0x06, 0x09, 0x12, 0x16, 0x1A,
                                            0x21, 0x27, 0x2B, 0x30, 0x34, 0x38};

static inline void plant_palette(uint8_t *palette, planting plan, uint64_t *seed)
{
    for (int32_t n = 0; n < 16; n++) {
        palette[n] = planted_numbers[plan.colors == 12 && n % 4 ? n - n / 4 : 0];
        while (plan.colors < 12 && memchr(palette + n / 4 * 4, palette[n], (size_t)n % 4)) {
            palette[n] = planted_numbers[random_between(seed, 1, plan.colors)];
        }
    }
    for (int32_t first = 0; first < plan.repeats * 4; first += 4) {
        palette[first + 3] = palette[first + random_between(seed, 0, 2)];
    }
}

static inline void plant_tile(uint8_t *chr, int32_t tile, planting plan, uint64_t *seed)
{
    int32_t count = random_chance(seed, plan.sparse) ? random_between(seed, 2, 3) : 4;
    int32_t first = random_chance(seed, 70) ? 0 : random_between(seed, 0, 3);
    int32_t turn = random_between(seed, 0, 2);
    for (int32_t at = 0; at < 64; at++) {
        int32_t value = (first + random_between(seed, 0, count - 1)) % 4;
        assert_ok(
            ink_nes_set_texel(chr, 8192, tile, at % 8, at / 8, value ? 1 + (value + turn) % 3 : 0));
    }
}

static inline ink_surface *plant_picture(planting plan, uint64_t seed)
{
    uint8_t chr[8192] = {0};
    uint8_t palette[16];
    uint8_t table[1024];
    int32_t names[960];
    plant_palette(palette, plan, &seed);
    random_fill(&seed, table, sizeof table);
    for (int32_t tile = 0; tile < plan.tiles; tile++) {
        plant_tile(chr, tile, plan, &seed);
    }
    for (int32_t cell = 0; cell < 960; cell++) {
        int32_t other = random_between(&seed, 0, cell);
        names[cell] = cell == other ? 0 : names[other];
        names[other] = cell < plan.tiles ? cell : random_between(&seed, 0, plan.tiles - 1);
    }
    ink_palette *master;
    assert_ok(
        ink_nes_palette_create(&master, INK_NES_PALETTE(.colors = palette, .color_count = 16)));
    ink_surface *picture = new_surface(256, 240, INK_FORMAT_RGBA32);
    for (int32_t at = 0; at < 256 * 240; at++) {
        int32_t x = at % 256;
        int32_t y = at / 256;
        int32_t value = ink_nes_texel(chr, sizeof chr, names[y / 8 * 32 + x / 8], x % 8, y % 8);
        put_pixel(
            picture, x, y,
            rgb_of(ink_palette_colors(master)[ink_nes_attribute(table, x / 8, y / 8) * 4 + value]));
    }
    ink_palette_destroy(master);
    return picture;
}

#endif
