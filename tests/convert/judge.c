#include "judge.h"

#include <math.h>
#include <stdlib.h>

typedef struct triple {
    double at[3];
} triple;

static double linear_of(uint8_t code)
{
    double value = code / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static triple light_of(ink_rgba color)
{
    return (triple){{linear_of(color.r), linear_of(color.g), linear_of(color.b)}};
}

static triple oklab_of(triple light)
{
    const double *rgb = light.at;
    double l = cbrt(0.4122214708 * rgb[0] + 0.5363325363 * rgb[1] + 0.0514459929 * rgb[2]);
    double m = cbrt(0.2119034982 * rgb[0] + 0.6806995451 * rgb[1] + 0.1073969566 * rgb[2]);
    double s = cbrt(0.0883024619 * rgb[0] + 0.2817188376 * rgb[1] + 0.6299787005 * rgb[2]);
    return (triple){{0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
                     1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
                     0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s}};
}

static double distance_of_lights(triple first, triple second)
{
    triple a = oklab_of(first);
    triple b = oklab_of(second);
    return hypot(a.at[0] - b.at[0], hypot(a.at[1] - b.at[1], a.at[2] - b.at[2]));
}

double judge_distance(ink_rgba first, ink_rgba second)
{
    return distance_of_lights(light_of(first), light_of(second));
}

static double mean_distance(const triple *first, const triple *second, size_t count)
{
    double sum = 0;
    for (size_t at = 0; at < count; at++) {
        sum += distance_of_lights(first[at], second[at]);
    }
    return 100 * sum / (double)count;
}

/* Blurs each row and writes it as a column, so two calls blur both ways. Edges repeat. */
static void blur_and_transpose(triple *to, const triple *from, int32_t width, int32_t height)
{
    static const double gaussian[5] = {0.398943, 0.241971, 0.053991, 0.004432, 0.000134};
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            triple sum = {{0, 0, 0}};
            for (int32_t tap = -4; tap <= 4; tap++) {
                int32_t u = x + tap < 0 ? 0 : x + tap >= width ? width - 1 : x + tap;
                for (int n = 0; n < 3; n++) {
                    sum.at[n] += gaussian[abs(tap)] * from[y * width + u].at[n];
                }
            }
            to[x * height + y] = sum;
        }
    }
}

judge_score judge_compare(const ink_surface *original, const ink_surface *converted)
{
    int32_t width = ink_surface_width(original);
    int32_t height = ink_surface_height(original);
    size_t area = (size_t)width * (size_t)height;
    triple *wanted = calloc(3 * area, sizeof *wanted);
    if (!wanted) {
        return (judge_score){INFINITY, INFINITY};
    }
    triple *shown = wanted + area;
    triple *spare = shown + area;
    for (int32_t at = 0; at < width * height; at++) {
        wanted[at] = light_of(ink_surface_color_at(original, at % width, at / width));
        shown[at] = light_of(ink_surface_color_at(converted, at % width, at / width));
    }
    judge_score score = {.raw = mean_distance(wanted, shown, area)};
    for (triple *picture = wanted; picture < spare; picture += area) {
        blur_and_transpose(spare, picture, width, height);
        blur_and_transpose(picture, spare, height, width);
    }
    score.blurred = mean_distance(wanted, shown, area);
    free(wanted);
    return score;
}

/* Takes over the palette. */
static ink_surface *blank_screen(ink_palette *palette, int32_t height)
{
    ink_surface *surface = NULL;
    if (palette) {
        ink_surface_create(&surface,
                           INK_SURFACE(.width = 256, .height = height, .palette = palette));
    }
    ink_palette_destroy(palette);
    return surface;
}

ink_surface *judge_show_zx(const ink_zx_screen *screen)
{
    ink_palette *palette;
    ink_zx_palette_create(&palette, INK_ZX_PALETTE(.screen = screen));
    ink_surface *surface = blank_screen(palette, INK_ZX_HEIGHT);
    ink_zx_render(surface, INK_ZX_VIEW(.screen = screen));
    return surface;
}

ink_surface *judge_show_nes(const ink_nes_screen *screen)
{
    ink_palette *palette;
    ink_nes_palette_create(&palette, NULL);
    ink_surface *surface = blank_screen(palette, INK_NES_HEIGHT);
    ink_nes_render(surface, ink_nes_state_of(screen), NULL);
    return surface;
}
