/* The OpenGL back end's tests: `test-gl` runs them on ES. `test-gl core` and
 * `test-gl compatibility` run those that depend on the kind of context on the desktop's. */
#include "suite.h"

enum { SKIPPED = 77 };

headless_profile profile;

int main(int argc, char **argv)
{
    profile = argc < 2                       ? HEADLESS_ES
              : strcmp(argv[1], "core") == 0 ? HEADLESS_CORE
                                             : HEADLESS_COMPATIBILITY;
    if (!headless_start(profile)) {
        print_error("EGL has no driver for a context without a window\n");
        return getenv("CI") ? EXIT_FAILURE : SKIPPED;
    }
    print_message("%s, %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    int failures = run_borrowing_tests() + run_clash_tests();
    if (profile != HEADLESS_COMPATIBILITY) {
        failures += run_scene_tests() + run_context_tests();
    }
    if (profile == HEADLESS_ES) {
        failures += run_batching_tests() + run_caching_tests() + run_warp_tests();
    }
    headless_stop();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
