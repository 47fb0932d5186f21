/* The pixels of release 1.0.0. A hash here changes only when a wrong result is corrected. */
#include "scenes.h"

#include <inttypes.h>

static const uint64_t frozen[] = {
    0x8243F0FA1E5351C1, 0xD69B4F97230F9676, 0x4AB2ADC8C21143B4, 0x56C6BC3DBA5D8759,
    0x95E9617390E2356D, 0xBFB52D26A6E56A1A, 0xC907E6D730A4711E, 0x2814036A115E07C0,
};

enum { SCENES_A_HASH = 40 };

static void random_scenes_are_unchanged(void **state)
{
    (void)state;
    size_t changed = 0;
    for (size_t group = 0; group < sizeof frozen / sizeof *frozen; group++) {
        uint64_t hash = 0;
        for (uint64_t n = 0; n < SCENES_A_HASH; n++) {
            scene *world = scene_create(1000000 + group * SCENES_A_HASH + n);
            stage place = stage_create(world);
            ink_canvas *canvas = stage_canvas(&place, INK_CPU_BEST, NULL);
            for (int number = 0; number < 10; number++) {
                scene_draw(world, canvas, number);
            }
            scene_present(world, canvas, &place);
            hash = hash * 31 + stage_hash(&place);
            ink_canvas_destroy(canvas);
            stage_destroy(&place);
            scene_destroy(world);
        }
        if (hash != frozen[group]) {
            print_error("group %zu gives 0x%016" PRIX64 "\n", group, hash);
            changed++;
        }
    }
    assert_int_equal(changed, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_scenes_are_unchanged)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
