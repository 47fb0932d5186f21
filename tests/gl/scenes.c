/* Random scenes on the CPU and on the GPU. */
#include "suite.h"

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
