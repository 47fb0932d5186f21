/* Mountains are a field of heights, seen from the front one column at a time. */
#include "art/landscape.h"

#include <math.h>
#include <stdlib.h>

/* Samples are this many to a pixel each way, and this many deep. */
enum { FINE = 2, DEPTH = 80 };

typedef struct range {
    int32_t width, height, peaks, seed;
    float snowline;
    float before[DEPTH]; /* the heights of the column to the left */
} range;

/* From 0 to about 1. Folding noise at zero gives sharp ridges, and each ridge carries smaller
 * ones. */
static float altitude(const range *land, float along, float depth)
{
    float x = along * (float)land->peaks;
    float z = depth * 1.3F + (float)land->seed * 7.3F;
    x += 0.10F * art_noise(x * 2, z * 2 + 50, land->peaks * 2, 1);
    float sum = 0;
    float weight = 0.66F;
    for (int32_t zoom = 1; zoom <= 16; zoom *= 2) {
        float ridge =
            1 - fabsf(art_noise(x * (float)zoom, z * (float)zoom + 0.4F, land->peaks * zoom, 1));
        sum += weight * ridge * ridge;
        weight *= 0.20F + 0.27F * ridge;
    }
    float massif = 0.76F + 0.32F * art_noise(x + 0.5F, (float)land->seed + 0.5F, land->peaks, 1);
    return sum * massif * (1 - fabsf(depth - 0.75F) / 0.75F);
}

static float mountain_grey(const range *land, float height, float steepness)
{
    float sunny = art_edge(-0.12F, 0.22F, steepness);
    float snowy = art_edge(0, 0.02F, height - land->snowline - 0.07F * fabsf(steepness));
    float grey = art_mix(art_mix(0.05F, 0.36F, sunny), art_mix(0.42F, 1, sunny), snowy);
    return art_mix(grey, 0.72F, art_edge(0.46F, 0.02F, height));
}

/* Adds one column of samples to each pixel's sum of grey and count of samples. */
static void march(range *land, int32_t column, float *sums)
{
    int32_t samples = land->height * FINE;
    int32_t filled = 0;
    float last_top = 0;
    float last_height = 0;
    float last_steepness = 0;
    for (int32_t step = 0; step < DEPTH; step++) {
        float depth = (float)step / DEPTH;
        float height = altitude(land, (float)column / (float)(land->width * FINE), depth);
        float steepness = (height - land->before[step]) * (float)samples;
        float top = (height * 0.9F + 0.14F * depth) * (float)samples;
        for (; sums && (float)filled < top && filled < samples; filled++) {
            float along = ((float)filled - last_top) / (top - last_top);
            float *sum = &sums[(samples - 1 - filled) / FINE * 2];
            sum[0] += mountain_grey(land, art_mix(last_height, height, along),
                                    art_mix(last_steepness, steepness, along));
            sum[1] += 1;
        }
        land->before[step] = last_height = height;
        last_steepness = steepness;
        last_top = top;
    }
}

ink_surface *landscape_mountains(int32_t width, int32_t height, int32_t peaks, int32_t seed,
                                 float snowline)
{
    ink_surface *picture;
    must(ink_surface_create(
        &picture, INK_SURFACE(.width = width, .height = height, .format = INK_FORMAT_GREY_ALPHA)));
    float *sums = calloc((size_t)height * 2, sizeof *sums);
    must(sums ? INK_OK : INK_ERROR_MEMORY);

    range land = {width, height, peaks, seed, snowline, {0}};
    march(&land, -1, NULL);
    for (int32_t x = 0; x < width; x++) {
        for (int32_t part = 0; part < FINE; part++) {
            march(&land, x * FINE + part, sums);
        }
        for (int32_t y = 0; y < height; y++) {
            float *sum = &sums[y * 2];
            uint8_t *pixel = ink_surface_row(picture, y) + x * 2;
            pixel[0] = art_byte(sum[0] / fmaxf(sum[1], 1));
            pixel[1] = art_byte(sum[1] / (FINE * FINE));
            sum[0] = sum[1] = 0;
        }
    }
    free(sums);
    return picture;
}
