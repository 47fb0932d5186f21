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

static void race_marks(race *contest, size_t count, runner_function *ours, runner_function *theirs,
                       double tolerance)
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

/* A starfield, all of one colour. */
typedef struct stars {
    ink_point points[10000];
    BITMAP *bitmap;
} stars;

static void run_points(void *state)
{
    const lane *ours = state;
    const stars *work = ours->work;
    ink_draw_points(ours->canvas, work->points, sizeof work->points / sizeof(ink_point),
                    INK_INDEX(7), NULL);
}

static void run_allegro_points(void *state)
{
    const stars *work = state;
    for (size_t n = 0; n < sizeof work->points / sizeof(ink_point); n++) {
        putpixel(work->bitmap, work->points[n].x, work->points[n].y, 7);
    }
}

void points(race *contest)
{
    race_output(contest, WIDTH, HEIGHT, 0, INK_FORMAT_INDEX8, 256);
    stars *work = race_allocate(contest, sizeof *work);
    work->bitmap = allegro_wrap(contest, contest->target);
    for (size_t n = 0; n < sizeof work->points / sizeof(ink_point); n++) {
        work->points[n].x = (int32_t)art_random(WIDTH);
        work->points[n].y = (int32_t)art_random(HEIGHT);
    }
    race_enter_ours(contest, run_points, work);
    race_enter_peer(contest, "Allegro", "", run_allegro_points, work);
}

/* The line is the base. The apex is 4/9 of its length from the middle, for 800 pixels. */
static ink_point apex_of(const mark *base)
{
    return (ink_point){(base->at.x + base->end.x) / 2 + (base->end.y - base->at.y) * 4 / 9,
                       (base->at.y + base->end.y) / 2 - (base->end.x - base->at.x) * 4 / 9};
}

static void run_triangles(void *state)
{
    const lane *ours = state;
    const marks *work = ours->work;
    for (const mark *next = work->first; next < work->end; next++) {
        ink_point apex = apex_of(next);
        ink_fill_triangle(ours->canvas, (float)next->at.x + 0.5F, (float)next->at.y + 0.5F,
                          (float)next->end.x + 0.5F, (float)next->end.y + 0.5F,
                          (float)apex.x + 0.5F, (float)apex.y + 0.5F, INK_INDEX(next->index), NULL);
    }
}

static void run_allegro_triangles(void *state)
{
    const marks *work = state;
    for (const mark *next = work->first; next < work->end; next++) {
        ink_point apex = apex_of(next);
        triangle(work->bitmap, next->at.x, next->at.y, next->end.x, next->end.y, apex.x, apex.y,
                 next->index);
    }
}

void triangles(race *contest)
{
    race_marks(contest, 1000, run_triangles, run_allegro_triangles, 15);
}
