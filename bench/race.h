/* One workload: several runners that each write the same picture to the same buffer. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "../tests/tiers.h"

#include <inkblit/inkblit.h>

typedef void runner_function(void *state);

typedef struct runner {
    char name[48];
    ink_cpu tier; /* for our own runners */
    runner_function *run;
    void *state;
    /* For a peer whose method gives other pixels: the mean error of a channel that passes, and the
     * palette of its output if that is not the race's. */
    double tolerance;
    const ink_rgba *colors;
    double seconds;
    long repeats;
} runner;

typedef struct race {
    /* The output: an ordinary allocation. */
    uint8_t *pixels;
    int32_t width, height, stride;
    ink_format format;
    ink_palette *palette;
    ink_surface *target;

    runner runners[32]; /* the first is the portable path, which the others must match */
    size_t count;
    runner limit; /* plain stores of the same bytes. Default: the whole output, once */
    struct cleanup *cleanups;
} race;

/* What one of our runners is given. */
typedef struct lane {
    race *race;
    ink_cpu tier;
    ink_canvas *canvas; /* on the race's target */
    void *work;
    void *own;
} lane;

/* Each of these ends the program on failure, and what it makes is freed with the race. */
void must(ink_status status);
void *race_allocate(race *contest, size_t bytes);
void race_defer(race *contest, runner_function *release, void *object);
ink_surface *race_surface(race *contest, const ink_surface_options *options);
ink_palette *race_palette(race *contest, const ink_palette_options *options);
ink_canvas *race_canvas(race *contest, const ink_canvas_options *options);
ink_cells *race_cells(race *contest, const ink_cells_options *options);
ink_tileset *race_tileset(race *contest, const ink_tileset_options *options);
ink_tilemap *race_tilemap(race *contest, const ink_tilemap_options *options);
ink_palette *race_random_palette(race *contest, size_t colors);
uint8_t *race_random_bytes(race *contest, size_t count, uint32_t limit);

/* Stores the address of a function of a library that dlopen gave. */
void bind_function(void *handle, void *function, const char *name);

/* A stride of 0 leaves no gap. The palette has `colors` random entries. */
void race_output(race *contest, int32_t width, int32_t height, int32_t stride, ink_format format,
                 size_t colors);

/* Enters a lane for each tier that the processor has. They come first. */
void race_enter_ours(race *contest, runner_function *run, void *work);
runner *race_enter_peer(race *contest, const char *name, const char *mode, runner_function *run,
                        void *state);

/* Checks each output, then times the runners in turn by the thread's processor time, keeping each
 * one's best round. Of ours it times only `tier`, unless that is INK_CPU_BEST. Returns the time of
 * plain stores to the output. */
double race_run(race *contest, double seconds, ink_cpu tier);
void race_finish(race *contest);

double wall_seconds(void);

#endif
