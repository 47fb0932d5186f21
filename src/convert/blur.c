#include "convert/blur.h"

/* The sums of the solid pixels before each place in a row or column. */
typedef struct running_sum {
    double value;
    int32_t count;
} running_sum;

static void box_blur_line(running_sum *sums, const ink_rgba *pixels, float *values, size_t step,
                          int32_t length, int32_t radius)
{
    for (int32_t n = 0; n < length; n++) {
        bool solid = inki_is_solid(pixels[(size_t)n * step]);
        sums[n + 1] = (running_sum){sums[n].value + (solid ? values[(size_t)n * step] : 0),
                                    sums[n].count + solid};
    }
    for (int32_t n = 0; n < length; n++) {
        running_sum before = sums[INKI_MAX(n - radius, 0)];
        running_sum after = sums[INKI_MIN(n + radius + 1, length)];
        if (inki_is_solid(pixels[(size_t)n * step])) {
            values[(size_t)n * step] =
                (float)((after.value - before.value) / (after.count - before.count));
        }
    }
}

/* A box blur, repeated, is close to a Gaussian. */
bool inki_blur(inki_job *job, inki_picture picture, float *plane, int32_t radius)
{
    size_t width = (size_t)picture.width;
    running_sum *sums =
        inki_job_take(job, (size_t)INKI_MAX(picture.width, picture.height) + 1, sizeof *sums);
    for (int pass = 0; sums && pass < (radius > 1 ? 3 : 2); pass++) {
        for (size_t start = 0; start < inki_picture_area(picture); start += width) {
            box_blur_line(sums, picture.pixels + start, plane + start, 1, picture.width, radius);
        }
        for (size_t x = 0; x < width; x++) {
            box_blur_line(sums, picture.pixels + x, plane + x, width, picture.height, radius);
        }
    }
    return sums != NULL;
}
