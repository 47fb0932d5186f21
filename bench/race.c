#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's own switch, for clock_gettime */

#include "race.h"

#include "art.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct cleanup {
    struct cleanup *next;
    runner_function *release;
    void *object;
} cleanup;

void must(ink_status status)
{
    if (status != INK_OK) {
        fprintf(stderr, "inkblit-bench: %s\n", ink_status_text(status));
        exit(2);
    }
}

static void *zeroed(size_t bytes)
{
    void *block = calloc(bytes, 1);
    if (!block) {
        fprintf(stderr, "inkblit-bench: out of memory\n");
        exit(2);
    }
    return block;
}

void race_defer(race *contest, runner_function *release, void *object)
{
    cleanup *entry = zeroed(sizeof *entry);
    *entry = (cleanup){contest->cleanups, release, object};
    contest->cleanups = entry;
}

void race_finish(race *contest)
{
    while (contest->cleanups) {
        cleanup *entry = contest->cleanups;
        contest->cleanups = entry->next;
        entry->release(entry->object);
        free(entry);
    }
}

void *race_allocate(race *contest, size_t bytes)
{
    void *block = zeroed(bytes);
    race_defer(contest, free, block);
    return block;
}

ink_surface *race_surface(race *contest, const ink_surface_options *options)
{
    ink_surface *surface;
    must(ink_surface_create(&surface, options));
    race_defer(contest, (runner_function *)ink_surface_destroy, surface);
    return surface;
}

ink_palette *race_palette(race *contest, const ink_palette_options *options)
{
    ink_palette *palette;
    must(ink_palette_create(&palette, options));
    race_defer(contest, (runner_function *)ink_palette_destroy, palette);
    return palette;
}

static void release_canvas(void *canvas)
{
    must(ink_canvas_take_error(canvas, NULL));
    ink_canvas_destroy(canvas);
}

ink_canvas *race_canvas(race *contest, const ink_canvas_options *options)
{
    ink_canvas *canvas;
    must(ink_canvas_create(&canvas, options));
    race_defer(contest, release_canvas, canvas);
    return canvas;
}

ink_cells *race_cells(race *contest, const ink_cells_options *options)
{
    ink_cells *cells;
    must(ink_cells_create(&cells, options));
    race_defer(contest, (runner_function *)ink_cells_destroy, cells);
    return cells;
}

ink_tileset *race_tileset(race *contest, const ink_tileset_options *options)
{
    ink_tileset *tileset;
    must(ink_tileset_create(&tileset, options));
    race_defer(contest, (runner_function *)ink_tileset_destroy, tileset);
    return tileset;
}

ink_tilemap *race_tilemap(race *contest, const ink_tilemap_options *options)
{
    ink_tilemap *map;
    must(ink_tilemap_create(&map, options));
    race_defer(contest, (runner_function *)ink_tilemap_destroy, map);
    return map;
}

ink_palette *race_random_palette(race *contest, size_t colors)
{
    uint32_t rgb[256];
    for (size_t n = 0; n < colors; n++) {
        rgb[n] = art_random(1 << 24);
    }
    return race_palette(contest, INK_PALETTE(.rgb = rgb, .count = colors));
}

uint8_t *race_random_bytes(race *contest, size_t count, uint32_t limit)
{
    uint8_t *bytes = race_allocate(contest, count);
    for (size_t at = 0; at < count; at++) {
        bytes[at] = (uint8_t)art_random(limit);
    }
    return bytes;
}

void bind_function(void *handle, void *function, const char *name)
{
    void *address = dlsym(handle, name);
    if (!address) {
        fprintf(stderr, "inkblit-bench: %s\n", dlerror());
        exit(2);
    }
    memcpy(function, &address, sizeof address);
}

static size_t row_bytes(const race *contest)
{
    return (size_t)contest->width * (contest->format == INK_FORMAT_INDEX8 ? 1 : 4);
}

static size_t output_bytes(const race *contest)
{
    return (size_t)contest->stride * (size_t)contest->height;
}

void race_output(race *contest, int32_t width, int32_t height, int32_t stride, ink_format format,
                 size_t colors)
{
    contest->width = width;
    contest->height = height;
    contest->format = format;
    contest->stride = stride ? stride : (int32_t)row_bytes(contest);
    contest->pixels = race_allocate(contest, output_bytes(contest));
    contest->palette = race_random_palette(contest, colors);
    contest->target =
        race_surface(contest, INK_SURFACE(.width = width, .height = height, .format = format,
                                          .stride = contest->stride, .pixels = contest->pixels,
                                          .palette = contest->palette));
}

runner *race_enter_peer(race *contest, const char *name, const char *mode, runner_function *run,
                        void *state)
{
    runner *entry = &contest->runners[contest->count++];
    *entry = (runner){.run = run, .state = state};
    snprintf(entry->name, sizeof entry->name, "%s%s%s", name, *mode ? ", " : "", mode);
    return entry;
}

void race_enter_ours(race *contest, runner_function *run, void *work)
{
    for (ink_cpu tier = INK_CPU_PORTABLE; tier; tier = next_tier(tier)) {
        lane *state = race_allocate(contest, sizeof *state);
        *state = (lane){contest, tier,
                        race_canvas(contest, INK_CANVAS(.target = contest->target, .cpu = tier)),
                        .work = work};
        race_enter_peer(contest, ink_cpu_name(tier), "", run, state)->tier = tier;
    }
}

static void paint_background(race *contest)
{
    for (size_t at = 0; at < output_bytes(contest); at++) {
        bool is_alpha =
            contest->format != INK_FORMAT_INDEX8 && at % (size_t)contest->stride % 4 == 3;
        contest->pixels[at] = is_alpha ? 255 : (uint8_t)(at * 0x9E3779B1U >> 13);
    }
}

/* The mean error of a channel, against the portable path's output. */
static double output_error(const race *contest, const runner *entry, const uint8_t *expected)
{
    const ink_rgba *ours = ink_palette_colors(contest->palette);
    const ink_rgba *theirs = entry->colors ? entry->colors : ours;
    bool indexed = contest->format == INK_FORMAT_INDEX8;
    double sum = 0;
    for (size_t at = 0; at < output_bytes(contest); at++) {
        uint8_t got = contest->pixels[at];
        if (indexed && entry->tolerance > 0) {
            ink_rgba a = theirs[got];
            ink_rgba b = ours[expected[at]];
            sum += (abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b)) / 3.0;
        } else if (indexed || entry->tier || at % (size_t)contest->stride % 4 != 3) {
            sum += abs(got - expected[at]);
        }
    }
    return sum / (double)output_bytes(contest);
}

static void check_outputs(race *contest)
{
    uint8_t *expected = race_allocate(contest, output_bytes(contest));
    for (runner *entry = contest->runners; entry < contest->runners + contest->count; entry++) {
        paint_background(contest);
        entry->run(entry->state);
        if (entry == contest->runners) {
            memcpy(expected, contest->pixels, output_bytes(contest));
        }
        double error = output_error(contest, entry, expected);
        if (error > entry->tolerance) {
            fprintf(stderr, "inkblit-bench: %s drew another picture (mean error %g)\n", entry->name,
                    error);
            exit(1);
        }
    }
}

static void store_plainly(void *state)
{
    const race *contest = state;
    memset(contest->pixels, 255, output_bytes(contest));
}

static double seconds_by(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double wall_seconds(void)
{
    return seconds_by(CLOCK_MONOTONIC);
}

/* Time that went to other programs does not count, where there is a clock for that. */
static double seconds_now(void)
{
#if defined(__EMSCRIPTEN__)
    return wall_seconds();
#else
    return seconds_by(CLOCK_THREAD_CPUTIME_ID);
#endif
}

/* A round lasts about a millisecond. A quick runner first warms the caches, untimed. */
static void run_round(runner *entry)
{
    if (entry->repeats == 0 || entry->seconds < 0.01) {
        entry->run(entry->state);
    }
    long repeats = entry->repeats ? entry->repeats : 1;
    double start = seconds_now();
    for (long n = 0; n < repeats; n++) {
        entry->run(entry->state);
    }
    double each = (seconds_now() - start) / (double)repeats;
    entry->seconds = entry->repeats ? fmin(entry->seconds, each) : each;
    entry->repeats = (long)(0.001 / entry->seconds) + 1;
}

double race_run(race *contest, double seconds, ink_cpu tier)
{
    check_outputs(contest);
    runner limit =
        contest->limit.run ? contest->limit : (runner){.run = store_plainly, .state = contest};
    double end = seconds_now() + seconds;
    for (int round = 0; round < 5 || seconds_now() < end; round++) {
        for (runner *entry = contest->runners; entry < contest->runners + contest->count; entry++) {
            if (!tier || !entry->tier || entry->tier == tier) {
                run_round(entry);
            }
        }
        run_round(&limit);
    }
    return limit.seconds;
}
