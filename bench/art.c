#include "art.h"

#include <math.h>

static uint64_t art_state;

static uint32_t scatter(uint64_t value)
{
    value = (value ^ value >> 31) * 0xD6E8FEB86659FD93U;
    value = (value ^ value >> 32) * 0xD6E8FEB86659FD93U;
    return (uint32_t)(value >> 32);
}

void art_seed(uint64_t seed)
{
    art_state = seed;
}

uint32_t art_random(uint32_t limit)
{
    art_state += 0x9E3779B97F4A7C15U;
    return scatter(art_state) % limit;
}

static double lattice(uint64_t x, uint64_t y, uint32_t layer)
{
    return scatter((uint64_t)layer << 40 | y << 20 | x) / 4294967296.0;
}

double art_noise(int32_t x, int32_t y, double size, uint32_t layer)
{
    uint64_t column = (uint64_t)(x / size);
    uint64_t row = (uint64_t)(y / size);
    double u = x / size - (double)column;
    double v = y / size - (double)row;
    return (lattice(column, row, layer) * (1 - u) + lattice(column + 1, row, layer) * u) * (1 - v) +
           (lattice(column, row + 1, layer) * (1 - u) + lattice(column + 1, row + 1, layer) * u) *
               v;
}

static double blob_height(ink_rect frame, int32_t x, int32_t y, uint32_t layer)
{
    double edge = hypot((x + 0.5) / frame.width - 0.5, (y + 0.5) / frame.height - 0.5);
    return art_noise(x, y, frame.width / 6.0 + 0.5, layer) - 1.5 * edge;
}

void art_blob(ink_surface *sheet, ink_rect frame, uint32_t colors)
{
    uint32_t layer = art_random(1 << 20);
    double low = -2;
    double high = 2;
    for (int step = 0; step < 14; step++) {
        double level = (low + high) / 2;
        int32_t opaque = 0;
        for (int32_t at = 0; at < frame.width * frame.height; at++) {
            int32_t x = at % frame.width;
            int32_t y = at / frame.width;
            bool inside = blob_height(frame, x, y, layer) > level;
            ink_surface_row(sheet, frame.y + y)[frame.x + x] =
                inside ? (uint8_t)(1 + art_random(colors)) : 0;
            opaque += inside;
        }
        *(opaque * 10 > frame.width * frame.height * 6 ? &low : &high) = level;
    }
}

void art_photograph(ink_surface *picture)
{
    for (int32_t y = 0; y < ink_surface_height(picture); y++) {
        uint8_t *pixel = ink_surface_row(picture, y);
        for (int32_t x = 0; x < ink_surface_width(picture); x++, pixel += 4) {
            double light = 200 * art_noise(x, y, 300, 1) + 60 * art_noise(x, y, 40, 2) +
                           30 * art_noise(x, y, 5, 3) - 80;
            for (uint32_t channel = 0; channel < 3; channel++) {
                double value = light + 120 * art_noise(x, y, 200, 4 + channel) + art_random(7);
                pixel[channel] = (uint8_t)fmax(0, fmin(value, 255));
            }
            pixel[3] = 255;
        }
    }
}
