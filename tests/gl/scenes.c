/* Random scenes on the CPU and on the GPU. INKBLIT_SCENES sets how many each canvas plays. */
#include "suite.h"

#include "base/color.h"

enum { WIDTH = 53, HEIGHT = 45, WINDOW_WIDTH = 75 };

typedef struct stage {
    ink_surface *target, *window;
    ink_cells *cells;
    ink_canvas *canvas;
} stage;

static stage stage_create(uint64_t random, ink_format format, bool has_cells, int32_t table_bits)
{
    stage made = {0};
    made.target = hard_surface(&random, format, WIDTH, HEIGHT, NULL);
    made.window =
        hard_surface(&random, (ink_format)random_between(&random, 2, 5), WINDOW_WIDTH, 61, NULL);
    if (has_cells) {
        int32_t side = random_between(&random, 3, 8);
        assert_ok(ink_cells_create(&made.cells, INK_CELLS(.width = WIDTH, .height = HEIGHT,
                                                          .cell_width = side, .cell_height = 5)));
        random_fill(&random, ink_surface_row(ink_cells_mask(made.cells), 7), WIDTH);
    }
    assert_ok(ink_canvas_create(&made.canvas, INK_CANVAS(.target = made.target, .cells = made.cells,
                                                         .table_bits = table_bits)));
    return made;
}

static void stage_destroy(stage *made)
{
    ink_canvas_destroy(made->canvas);
    ink_cells_destroy(made->cells);
    ink_surface_destroy(made->target);
    ink_surface_destroy(made->window);
}

/* A pixel that cannot be matched is left out, and what its mask then holds is not defined. */
static void resume_from(const stage *cpu, const stage *gl)
{
    for (int32_t y = 0; cpu->cells && y < ink_surface_height(cpu->target); y++) {
        memcpy(ink_surface_row(ink_cells_mask(gl->cells), y),
               ink_surface_row(ink_cells_mask(cpu->cells), y), WIDTH);
    }
    for (int32_t y = 0; y < ink_surface_height(cpu->window); y++) {
        memcpy(ink_surface_row(gl->window, y), ink_surface_row(cpu->window, y),
               WINDOW_WIDTH * sizeof(ink_rgba));
    }
    assert_ok(ink_gl_upload(gl->canvas));
}

static void compare_scenes(ink_format format, bool has_cells, int32_t table_bits,
                           ink_gl_blending blending)
{
    const char *asked = getenv("INKBLIT_SCENES");
    uint64_t count = asked ? strtoul(asked, NULL, 10) : 10;
    uint64_t first = (((uint64_t)format * 2 + has_cells) * 4 + blending) * 2 + profile;
    stage cpu = stage_create(first, format, has_cells, table_bits);
    stage gl = stage_create(first, format, has_cells, table_bits);
    assert_ok(ink_gl_attach(gl.canvas, INK_GL(.load = spy_load, .blending = blending)));
    for (uint64_t seed = first << 32; seed < (first << 32) + count; seed++) {
        uint64_t statuses = play_random_scene(cpu.canvas, cpu.window, seed);
        assert_int_equal(play_random_scene(gl.canvas, gl.window, seed), statuses);
        assert_ok(ink_gl_download(gl.canvas));
        assert_same_pixels(gl.target, cpu.target);
        if (statuses && has_cells && format == INK_FORMAT_INDEX8) {
            resume_from(&cpu, &gl);
        }
        assert_same_pixels(gl.window, cpu.window);
        if (has_cells) {
            assert_same_pixels(ink_cells_mask(gl.cells), ink_cells_mask(cpu.cells));
        }
    }
    stage_destroy(&cpu);
    stage_destroy(&gl);
}

static void scenes_agree_on_indexed_targets(void **state)
{
    (void)state;
    compare_scenes(INK_FORMAT_INDEX8, false, 6, INK_GL_BLENDING_EXACT);
    compare_scenes(INK_FORMAT_INDEX8, false, 4, INK_GL_BLENDING_SPLIT);
    compare_scenes(INK_FORMAT_INDEX8, true, 5, INK_GL_BLENDING_FIXED);
}

static void scenes_agree_on_true_color_targets(void **state)
{
    (void)state;
    compare_scenes(INK_FORMAT_RGBA32, false, 0, INK_GL_BLENDING_EXACT);
    compare_scenes(INK_FORMAT_BGRX32, false, 0, INK_GL_BLENDING_EXACT);
    compare_scenes(INK_FORMAT_BGRA32, true, 0, INK_GL_BLENDING_SPLIT);
    compare_scenes(INK_FORMAT_RGBX32, true, 0, INK_GL_BLENDING_EXACT);
}

int run_scene_tests(void)
{
    const struct CMUnitTest tests[] = {gl_test(scenes_agree_on_indexed_targets),
                                       gl_test(scenes_agree_on_true_color_targets)};
    return cmocka_run_group_tests_name("scenes", tests, NULL, NULL);
}
