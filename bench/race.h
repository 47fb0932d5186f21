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

/* A stride of 0 leaves no gap. The palette has `colors` random entries. */
void race_output(race *contest, int32_t width, int32_t height, int32_t stride, ink_format format,
                 size_t colors);

/* Enters a lane for each tier that the processor has. They come first. */
void race_enter_ours(race *contest, runner_function *run, void *work);
runner *race_enter_peer(race *contest, const char *name, const char *mode, runner_function *run,
                        void *state);

/* Checks each output, then times the runners in turn, keeping each one's best round. Returns the
 * time of plain stores to the output. */
double race_run(race *contest, double seconds);
void race_finish(race *contest);

double seconds_now(void);

#endif
