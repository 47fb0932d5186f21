/* Shapes, beside Allegro's. Its edges fall on other pixels here and there. */
#include "art.h"
#include "peers.h"
#include "workloads.h"

#include <math.h>

enum { WIDTH = 640, HEIGHT = 360, RADIUS = 16, LENGTH = 60 };

/* A place, a second one LENGTH away in any direction, and an index. */
typedef struct mark {
    ink_point at, end;
    uint8_t index;
} mark;

typedef struct marks {
    mark *first, *end;
    BITMAP *bitmap;
} marks;

static marks *race_marks(race *contest, size_t count, runner_function *ours,
                         runner_function *theirs, double tolerance)
{
    race_output(contest, WIDTH, HEIGHT, 0, INK_FORMAT_INDEX8, 256);
    marks *work = race_allocate(contest, sizeof *work);
    work->first = race_allocate(contest, count * sizeof(mark));
    work->end = work->first + count;
    work->bitmap = allegro_wrap(contest, contest->target);
    for (mark *next = work->first; next < work->end; next++) {
        double angle = art_random(6283) / 1000.0;
        next->at.x = (int32_t)art_random(WIDTH);
        next->at.y = (int32_t)art_random(HEIGHT);
        next->end = (ink_point){next->at.x + (int32_t)(LENGTH * cos(angle)),
                                next->at.y + (int32_t)(LENGTH * sin(angle))};
        next->index = (uint8_t)art_random(256);
    }
    race_enter_ours(contest, ours, work);
    race_enter_peer(contest, "Allegro", "", theirs, work)->tolerance = tolerance;
    return work;
}

static void run_discs(void *state)
{
    const lane *ours = state;
    const marks *work = ours->work;
    for (const mark *next = work->first; next < work->end; next++) {
        ink_fill_ellipse(ours->canvas, next->at.x - RADIUS, next->at.y - RADIUS, 2 * RADIUS + 1,
                         2 * RADIUS + 1, INK_INDEX(next->index), NULL);
    }
}

static void run_allegro_discs(void *state)
{
    const marks *work = state;
    for (const mark *next = work->first; next < work->end; next++) {
        circlefill(work->bitmap, next->at.x, next->at.y, RADIUS, next->index);
    }
}

void discs(race *contest)
{
    race_marks(contest, 1000, run_discs, run_allegro_discs, 8);
}

static void run_lines(void *state)
{
    const lane *ours = state;
    const marks *work = ours->work;
    for (const mark *next = work->first; next < work->end; next++) {
        ink_draw_line(ours->canvas, next->at.x, next->at.y, next->end.x, next->end.y,
                      INK_INDEX(next->index), NULL);
    }
}

static void run_allegro_lines(void *state)
{
    const marks *work = state;
    for (const mark *next = work->first; next < work->end; next++) {
        line(work->bitmap, next->at.x, next->at.y, next->end.x, next->end.y, next->index);
    }
}

void lines(race *contest)
{
    race_marks(contest, 2000, run_lines, run_allegro_lines, 2);
}

static void run_pixels(void *state)
{
    const lane *ours = state;
    const marks *work = ours->work;
    for (const mark *next = work->first; next < work->end; next++) {
        ink_draw_pixel(ours->canvas, next->at.x, next->at.y, INK_INDEX(next->index), NULL);
    }
}

static void run_allegro_pixels(void *state)
{
    const marks *work = state;
    for (const mark *next = work->first; next < work->end; next++) {
        putpixel(work->bitmap, next->at.x, next->at.y, next->index);
    }
}

void pixels(race *contest)
{
    race_marks(contest, 10000, run_pixels, run_allegro_pixels, 0);
}
