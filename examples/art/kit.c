#include "art/kit.h"

#include <math.h>
#include <string.h>

ink_surface *art_from_text(const char *const *rows, const char *symbols, const uint32_t *rgb)
{
    int32_t width = (int32_t)strlen(rows[0]);
    int32_t height = 0;
    while (rows[height]) {
        height++;
    }
    ink_palette *palette = NULL;
    if (rgb) {
        must(ink_palette_create(&palette, INK_PALETTE(.rgb = rgb, .count = strlen(symbols))));
    }
    ink_surface *picture;
    must(ink_surface_create(&picture,
                            INK_SURFACE(.width = width, .height = height, .palette = palette)));
    ink_palette_destroy(palette);

    for (int32_t y = 0; y < height; y++) {
        bool well_typed = strlen(rows[y]) == (size_t)width && !rows[y][strspn(rows[y], symbols)];
        must(well_typed ? INK_OK : INK_ERROR_DATA);
        for (int32_t x = 0; x < width; x++) {
            ink_surface_row(picture, y)[x] = (uint8_t)(strchr(symbols, rows[y][x]) - symbols);
        }
    }
    return picture;
}

static ink_rgba stored(art_color color)
{
    return (ink_rgba){art_byte(color.r), art_byte(color.g), art_byte(color.b), art_byte(color.a)};
}

void art_gradient(ink_palette *palette, size_t first, size_t count, const uint32_t *stops,
                  size_t stop_count)
{
    for (size_t entry = 0; entry < count; entry++) {
        float along = (float)(entry * (stop_count - 1)) / (float)(count - 1);
        size_t stop = entry + 1 < count ? (size_t)along : stop_count - 2;
        ink_rgba color = stored(
            art_blend(art_rgb(stops[stop], 1), art_rgb(stops[stop + 1], 1), along - (float)stop));
        must(ink_palette_set(palette, first + entry, &color, 1));
    }
}

ink_surface *art_from_shader(int32_t width, int32_t height, ink_format format,
                             art_color (*shader)(float x, float y))
{
    ink_surface *picture;
    must(ink_surface_create(&picture,
                            INK_SURFACE(.width = width, .height = height, .format = format)));
    for (int32_t y = 0; y < height; y++) {
        uint8_t *pixel = ink_surface_row(picture, y);
        for (int32_t x = 0; x < width; x++) {
            ink_rgba color = stored(shader((float)x + 0.5F, (float)y + 0.5F));
            if (format == INK_FORMAT_GREY_ALPHA) {
                *pixel++ = color.g;
                *pixel++ = color.a;
            } else {
                memcpy(pixel, &color, sizeof color);
                pixel += sizeof color;
            }
        }
    }
    return picture;
}

art_color art_rgb(uint32_t rgb, float alpha)
{
    return (art_color){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255,
                       (float)(rgb & 255) / 255, alpha};
}

art_color art_blend(art_color from, art_color to, float amount)
{
    return (art_color){art_mix(from.r, to.r, amount), art_mix(from.g, to.g, amount),
                       art_mix(from.b, to.b, amount), art_mix(from.a, to.a, amount)};
}

art_color art_lit(art_color color, float light)
{
    return (art_color){color.r * light, color.g * light, color.b * light, color.a};
}

uint8_t art_byte(float channel)
{
    return (uint8_t)lrintf(art_clamp(channel) * 255);
}

static uint32_t scramble(int32_t a, int32_t b)
{
    uint32_t bits = (uint32_t)a * 0x9E3779B1U + (uint32_t)b * 0x85EBCA77U + 0x165667B1U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12) * 0x297A2D39U;
    return bits ^ bits >> 15;
}

float art_random(int32_t a, int32_t b)
{
    return (float)(scramble(a, b) >> 8) / 0x1000000;
}

/* The height at dx, dy of a randomly tilted plane through one corner of the grid. */
static float slope(int32_t column, int32_t row, float dx, float dy)
{
    uint32_t bits = scramble(column, row);
    return (((float)(bits & 255) - 127.5F) * dx + ((float)(bits >> 24) - 127.5F) * dy) / 80;
}

static float octave(float x, float y, int32_t period)
{
    float dx = x - floorf(x);
    float dy = y - floorf(y);
    int32_t left = ((int32_t)floorf(x) % period + period) % period;
    int32_t right = left + 1 < period ? left + 1 : 0;
    int32_t top = (int32_t)floorf(y);
    float across = art_edge(0, 1, dx);
    float upper = art_mix(slope(left, top, dx, dy), slope(right, top, dx - 1, dy), across);
    float lower =
        art_mix(slope(left, top + 1, dx, dy - 1), slope(right, top + 1, dx - 1, dy - 1), across);
    return art_mix(upper, lower, art_edge(0, 1, dy));
}

float art_noise(float x, float y, int32_t period, int32_t octaves)
{
    float sum = 0;
    for (int32_t level = 0; level < octaves; level++) {
        float zoom = (float)(1 << level);
        sum += octave(x * zoom, y * zoom + (float)(level * 37), period << level) / zoom;
    }
    return sum;
}
