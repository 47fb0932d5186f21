/* Several canvases on one target at once. Under ThreadSanitizer this also shows that no draw reads
 * or rewrites a byte outside its clip, and that sources are only read. */
#include "scenes.h"
#include "tiers.h"

#include <pthread.h>

enum { THREADS = 4, DRAWS = 16 };

typedef struct worker {
    const scene *world;
    ink_canvas *canvas;
} worker;

static void *draw_scene(void *state)
{
    const worker *job = state;
    for (int number = 0; number < DRAWS; number++) {
        scene_draw(job->world, job->canvas, number);
        scene_draw_effects(job->world, job->canvas, number, false);
    }
    /* Taking and dropping a share of a palette is safe too. */
    ink_surface *part;
    ink_surface_create(&part,
                       INK_SURFACE(.parent = job->world->sources[0].surface, .area = {0, 0, 1, 1},
                                   .palette = job->world->palettes[0]));
    ink_surface_destroy(part);
    return NULL;
}

static void draw_in_parts(const scene *world, const stage *place, bool side_by_side)
{
    /* Parts share no cell. */
    ink_rect cell = place->cells ? ink_cells_area(place->cells, 0, 0) : (ink_rect){0, 0, 1, 1};
    int32_t step =
        side_by_side ? cell.width * (place->cells ? 3 : 37) : cell.height * (place->cells ? 2 : 11);
    worker jobs[THREADS];
    pthread_t threads[THREADS];
    ink_cpu cpu = INK_CPU_PORTABLE;
    for (int32_t n = 0; n < THREADS;
         n++, cpu = next_tier(cpu) ? next_tier(cpu) : INK_CPU_PORTABLE) {
        int32_t size = n == THREADS - 1 ? INK_MAX_SIDE : step;
        jobs[n] = (worker){world, stage_canvas(place, cpu, NULL)};
        ink_canvas_set_clip(jobs[n].canvas, side_by_side
                                                ? &(ink_rect){n * step, 0, size, INK_MAX_SIDE}
                                                : &(ink_rect){0, n * step, INK_MAX_SIDE, size});
        assert_int_equal(pthread_create(&threads[n], NULL, draw_scene, &jobs[n]), 0);
    }
    for (int32_t n = 0; n < THREADS; n++) {
        assert_int_equal(pthread_join(threads[n], NULL), 0);
        assert_ok(ink_canvas_take_error(jobs[n].canvas, NULL));
        ink_canvas_destroy(jobs[n].canvas);
    }
}

static void parts_drawn_at_once_make_the_whole(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 120; seed++) {
        scene *world = scene_create(seed);
        stage whole = stage_create(world);
        stage parts = stage_create(world);
        worker alone = {world, stage_canvas(&whole, INK_CPU_BEST, NULL)};
        draw_scene(&alone);
        draw_in_parts(world, &parts, seed % 2);
        assert_int_equal(stage_hash(&parts), stage_hash(&whole));
        ink_canvas_destroy(alone.canvas);
        stage_destroy(&whole);
        stage_destroy(&parts);
        scene_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(parts_drawn_at_once_make_the_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
