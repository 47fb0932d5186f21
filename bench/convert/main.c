/* Times the converter, and scores what it makes. Prints a Markdown table. */
#include "judge.h"
#include "pngquant.h"
#include "scene.h"
#include "threads.h"

#include <inkblit/io.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 3 };

typedef enum method { INDEXED, PNGQUANT, SPECTRUM, NES } method;

typedef struct workload {
    const char *name;
    method method;
    int32_t width, height, colors;
    ink_dither dither;
} workload;

/* 2429x1619 is ten times the area of 768x512. */
static const workload workloads[] = {
    {"Spectrum, best", SPECTRUM, 256, 192, 0, INK_DITHER_BEST},
    {"NES, best", NES, 256, 240, 0, INK_DITHER_BEST},
    {"16 colours, best", INDEXED, 768, 512, 16, INK_DITHER_BEST},
    {"16 colours, diffusion", INDEXED, 768, 512, 16, INK_DITHER_DIFFUSION},
    {"16 colours, ordered", INDEXED, 768, 512, 16, INK_DITHER_ORDERED},
    {"16 colours, none", INDEXED, 768, 512, 16, INK_DITHER_NONE},
    {"16 colours, pngquant", PNGQUANT, 768, 512, 16, INK_DITHER_DIFFUSION},
    {"256 colours, best", INDEXED, 768, 512, 256, INK_DITHER_BEST},
    {"256 colours, diffusion", INDEXED, 768, 512, 256, INK_DITHER_DIFFUSION},
    {"256 colours, pngquant", PNGQUANT, 768, 512, 256, INK_DITHER_DIFFUSION},
    {"256 colours, best", INDEXED, 2429, 1619, 256, INK_DITHER_BEST},
    {"256 colours, diffusion", INDEXED, 2429, 1619, 256, INK_DITHER_DIFFUSION},
    {"256 colours, pngquant", PNGQUANT, 2429, 1619, 256, INK_DITHER_DIFFUSION},
};

typedef struct memory_meter {
    size_t live, peak;
} memory_meter;

/* Each block starts with its size. */
static void *metered_allocate(void *user, size_t bytes)
{
    memory_meter *meter = user;
    max_align_t *block = malloc(sizeof *block + bytes);
    if (!block) {
        return NULL;
    }
    memcpy(block, &bytes, sizeof bytes);
    meter->live += bytes;
    meter->peak = meter->live > meter->peak ? meter->live : meter->peak;
    return block + 1;
}

static void metered_release(void *user, void *memory)
{
    max_align_t *block = (max_align_t *)memory - 1;
    size_t bytes;
    memcpy(&bytes, block, sizeof bytes);
    ((memory_meter *)user)->live -= bytes;
    free(block);
}

static void on_every_processor(void *user, ink_task *task, void *context, size_t count)
{
    (void)user;
    cli_run_in_parallel(cli_usual_threads(), task, context, count);
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The picture that the result shows, or NULL. */
static ink_surface *convert(const workload *work, const ink_surface *picture, memory_meter *meter)
{
    ink_allocator allocator = {metered_allocate, metered_release, meter};
    const ink_convert_options *options =
        INK_CONVERT(.look = INK_LOOK_FAITHFUL, .colors = work->colors, .dither = work->dither,
                    .parallel = on_every_processor, .allocator = &allocator);
    ink_surface *shown = NULL;
    ink_zx_screen *zx = NULL;
    ink_nes_screen *nes = NULL;
    if (work->method == INDEXED) {
        ink_convert(&shown, picture, options);
    } else if (work->method == PNGQUANT) {
        shown = pngquant_convert(picture, work->colors);
    } else if (work->method == SPECTRUM && ink_convert_zx(&zx, picture, options) == INK_OK) {
        shown = judge_show_zx(zx);
    } else if (work->method == NES && ink_convert_nes(&nes, picture, options) == INK_OK) {
        shown = judge_show_nes(nes);
    }
    ink_zx_destroy(zx);
    ink_nes_destroy(nes);
    return shown;
}

static bool measure(const workload *work, const ink_surface *picture)
{
    memory_meter meter = {0, 0};
    double wall = INFINITY;
    double processor = INFINITY;
    ink_surface *shown = NULL;
    for (int round = 0; round < ROUNDS; round++) {
        ink_surface_destroy(shown);
        double wall_start = seconds_on(CLOCK_MONOTONIC);
        double processor_start = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        shown = convert(work, picture, &meter);
        wall = fmin(wall, seconds_on(CLOCK_MONOTONIC) - wall_start);
        processor = fmin(processor, seconds_on(CLOCK_PROCESS_CPUTIME_ID) - processor_start);
        if (!shown) {
            return false;
        }
    }
    judge_score score = judge_compare(picture, shown);
    ink_surface_destroy(shown);
    char memory[32] = "";
    if (meter.peak) {
        snprintf(memory, sizeof memory, "%.0f", (double)meter.peak / (1 << 20));
    }
    printf("| %s | %dx%d | %.2f | %.2f | %s | %.2f | %.2f |\n", work->name, work->width,
           work->height, wall, processor, memory, score.blurred, score.raw);
    return fflush(stdout) == 0;
}

/* A given picture is cropped about its middle, or repeated, so that its detail stays as it is. */
static ink_surface *picture_for(const workload *work, const ink_surface *given)
{
    if (!given) {
        return scene_paint(work->width, work->height, 1);
    }
    int32_t width = ink_surface_width(given);
    int32_t height = ink_surface_height(given);
    int32_t left = width > work->width ? (width - work->width) / 2 : 0;
    int32_t top = height > work->height ? (height - work->height) / 2 : 0;
    ink_surface *picture;
    ink_surface_create(&picture, INK_SURFACE(.width = work->width, .height = work->height,
                                             .format = INK_FORMAT_RGBA32));
    for (int32_t y = 0; picture && y < work->height; y++) {
        ink_rgba *row = (ink_rgba *)ink_surface_row(picture, y);
        for (int32_t x = 0; x < work->width; x++) {
            row[x] = ink_surface_color_at(given, (left + x) % width, (top + y) % height);
            row[x].a = 255;
        }
    }
    return picture;
}

int main(int count, char **words)
{
    if (count > 2 || (count == 2 && words[1][0] == '-')) {
        fputs("usage: inkblit-bench-convert [PICTURE]\n", stderr);
        return 2;
    }
    ink_surface *given = NULL;
    ink_error error;
    if (count == 2 && ink_surface_load(&given, words[1], INK_LOAD(.error = &error)) != INK_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    printf("%d threads, %s; the best of %d rounds.\n\n", cli_usual_threads(),
           ink_cpu_name(INK_CPU_BEST), ROUNDS);
    puts("| Job | Pixels | Seconds | CPU seconds | Peak MiB | Blurred error | Raw error |\n"
         "|---|---|--:|--:|--:|--:|--:|");
    bool good = true;
    for (size_t n = 0; good && n < sizeof workloads / sizeof *workloads; n++) {
        ink_surface *picture = picture_for(&workloads[n], given);
        good = picture && measure(&workloads[n], picture);
        ink_surface_destroy(picture);
    }
    ink_surface_destroy(given);
    if (!good) {
        fputs("a conversion failed\n", stderr);
    }
    return good ? 0 : 2;
}
