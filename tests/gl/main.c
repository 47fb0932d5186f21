/* The OpenGL back end's tests: `test-gl` runs them on ES. `test-gl core` and
 * `test-gl compatibility` run those that depend on the kind of context on the desktop's. */
#include "suite.h"

#include "base/color.h"

enum { SKIPPED = 77 };

headless_profile profile;

ink_palette *random_palette(uint64_t *random, size_t count)
{
    uint32_t rgb[INK_MAX_COLORS];
    for (size_t n = 0; n < count; n++) {
        rgb[n] = n > 0 && random_chance(random, 10) ? rgb[random_next(random) % n]
                                                    : random_next(random) & 0xFFFFFF;
    }
    ink_palette *palette = NULL;
    assert_ok(ink_palette_create(&palette, INK_PALETTE(.rgb = rgb, .count = count)));
    return palette;
}

ink_surface *hard_surface(uint64_t *random, ink_format format, int32_t width, int32_t height,
                          ink_palette *palette)
{
    ink_surface *surface = NULL;
    assert_ok(ink_surface_create(&surface, INK_SURFACE(.width = width, .height = height,
                                                       .format = format, .palette = palette)));
    int32_t bytes = inki_pixel_bytes(format);
    uint8_t *pixels = ink_surface_row(surface, 0);
    for (int32_t y = 0; y < height; y++, pixels += ink_surface_stride(surface)) {
        random_fill(random, pixels, (size_t)width * (size_t)bytes);
        for (uint8_t *last = pixels + bytes - 1; last < pixels + width * bytes; last += bytes) {
            *last = bytes == 1 ? *last % 16 : *last < 80 ? 0 : 255;
        }
    }
    return surface;
}

void assert_same_pixels(const ink_surface *got, const ink_surface *wanted)
{
    int32_t bytes = inki_pixel_bytes(ink_surface_format(wanted));
    for (int32_t y = 0; y < ink_surface_height(wanted); y++) {
        const uint8_t *a = ink_surface_row(got, y);
        const uint8_t *b = ink_surface_row(wanted, y);
        for (int32_t at = 0; at < ink_surface_width(wanted) * bytes; at++) {
            if (a[at] != b[at]) {
                fail_msg("byte %d of pixel %d, %d is %d, not %d", at % bytes, at / bytes, y, a[at],
                         b[at]);
            }
        }
    }
}

twins twins_create(const ink_canvas_options *options, const ink_gl_options *gl_options)
{
    twins pair = {0};
    ink_error error = {0};
    ink_gl_options explained = gl_options ? *gl_options : *INK_GL(.load = NULL);
    explained.load = spy_load;
    explained.error = &error;
    assert_ok(ink_canvas_create(&pair.cpu, options));
    assert_ok(ink_canvas_create(&pair.gl, options));
    if (ink_gl_attach(pair.gl, &explained) != INK_OK) {
        fail_msg("%s", error.message);
    }
    pair.both[0] = pair.cpu;
    pair.both[1] = pair.gl;
    return pair;
}

void assert_twins_agree(const twins *pair)
{
    ink_error error;
    (void)ink_gl_download(pair->gl);
    if (ink_canvas_take_error(pair->gl, &error) || ink_canvas_take_error(pair->cpu, &error)) {
        fail_msg("%s", error.message);
    }
    assert_same_pixels(ink_canvas_target(pair->gl), ink_canvas_target(pair->cpu));
}

void twins_destroy(twins *pair)
{
    ink_canvas_destroy(pair->cpu);
    ink_canvas_destroy(pair->gl);
}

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
        failures += run_batching_tests() + run_caching_tests();
    }
    headless_stop();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
