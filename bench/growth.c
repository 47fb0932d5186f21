/* How time grows with the work, and falls with threads. These have no peer. */
#include "workloads.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_THREADS = 16 };

/* A frame, or one band of it. */
typedef struct job {
    layer *layers[3];
    batch *crowd;
    ink_canvas *canvas;
    ink_canvas *shown; /* on the band's part of the screen */
    ink_surface *window;
} job;

static void *run_job(void *state)
{
    const job *work = state;
    for (size_t n = 0; n < 3 && work->layers[n]; n++) {
        draw_layer(work->canvas, work->layers[n]);
    }
    if (work->crowd) {
        draw_batch(work->canvas, work->crowd);
    }
    if (work->window) {
        ink_present(work->shown, work->window, NULL);
    }
    return NULL;
}

/* The best time of the jobs together, each on a thread that is started for it. */
static double best_microseconds(job *jobs, size_t count)
{
    double best = INFINITY;
    for (double end = wall_seconds() + 0.5; wall_seconds() < end;) {
        pthread_t threads[MOST_THREADS];
        double start = wall_seconds();
        for (size_t n = 1; n < count; n++) {
            must(pthread_create(&threads[n], NULL, run_job, &jobs[n]) ? INK_ERROR_MEMORY : INK_OK);
        }
        run_job(&jobs[0]);
        for (size_t n = 1; n < count; n++) {
            pthread_join(threads[n], NULL);
        }
        best = fmin(best, wall_seconds() - start);
    }
    return best * 1e6;
}

static void report_work(void)
{
    race contest = {0};
    race_output(&contest, 640, 360, 0, INK_FORMAT_INDEX8, 256);
    ink_canvas *canvas = race_canvas(&contest, INK_CANVAS(.target = contest.target));
    for (size_t count = 10000; count <= 100000; count *= 10) {
        job work = {.crowd = make_batch(&contest, NULL, (batch_recipe){.count = count}),
                    .canvas = canvas};
        printf("| %zu sprites | %.1f |\n", count, best_microseconds(&work, 1));
    }
    for (int32_t side = 200; side <= 2000; side *= 10) {
        job work = {{make_layer(&contest, NULL, (layer_recipe){.columns = side, .rows = side})},
                    .canvas = canvas};
        printf("| 640x360 of a %dx%d map | %.1f |\n", side, side, best_microseconds(&work, 1));
    }
    race_finish(&contest);
}

static void report_threads(void)
{
    race contest = {0};
    race_output(&contest, 3840, 2160, 0, INK_FORMAT_BGRX32, 256);
    ink_surface *screen = race_surface(
        &contest, INK_SURFACE(.width = 3840, .height = 2160, .palette = contest.palette));
    job whole = {.crowd = make_batch(&contest, NULL, (batch_recipe){0})};
    whole.layers[0] = make_layer(&contest, NULL, (layer_recipe){0});
    whole.layers[1] = make_layer(&contest, NULL, (layer_recipe){.percent_empty = 50});
    whole.layers[2] = make_layer(&contest, NULL, (layer_recipe){.percent_empty = 70});
    for (int32_t count = 1; count <= MOST_THREADS && count <= sysconf(_SC_NPROCESSORS_ONLN);
         count *= 2) {
        job jobs[MOST_THREADS];
        for (int32_t n = 0; n < count; n++) {
            ink_rect band = {0, 2160 / count * n, 3840, 2160 / count};
            ink_surface *part = race_surface(&contest, INK_SURFACE(.parent = screen, .area = band));
            jobs[n] = whole;
            jobs[n].canvas = race_canvas(&contest, INK_CANVAS(.target = screen));
            jobs[n].shown = race_canvas(&contest, INK_CANVAS(.target = part));
            jobs[n].window =
                race_surface(&contest, INK_SURFACE(.parent = contest.target, .area = band));
            ink_canvas_set_clip(jobs[n].canvas, &band);
        }
        printf("| 3840x2160 frame, %d thread%s | %.1f |\n", count, count > 1 ? "s" : "",
               best_microseconds(jobs, (size_t)count));
    }
    race_finish(&contest);
}

void report_growth(void)
{
    printf("\nOn %s:\n\n| Work | Time |\n|---|--:|\n", ink_cpu_name(INK_CPU_BEST));
    report_work();
    report_threads();
}
