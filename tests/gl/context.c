/* Living in the caller's context: its framebuffer, and its failures. */
#include "suite.h"

static twins twins_showing(const ink_surface *picture)
{
    twins pair = twins_create(
        INK_CANVAS(.width = ink_surface_width(picture), .height = ink_surface_height(picture),
                   .format = ink_surface_format(picture), .palette = ink_surface_palette(picture)),
        NULL);
    ink_draw(pair.cpu, picture, NULL, 0, 0, NULL);
    ink_draw(pair.gl, picture, NULL, 0, 0, NULL);
    return pair;
}

static void presenting_fills_the_viewport_and_no_more(void **state)
{
    (void)state;
    uint64_t random = 2;
    ink_surface *picture = hard_surface(&random, INK_FORMAT_RGBA32, 13, 11, NULL);
    ink_surface *got = hard_surface(&random, INK_FORMAT_RGBA32, 50, 40, NULL);
    ink_surface *wanted = NULL;
    ink_surface *inner = NULL;
    assert_ok(ink_surface_create(
        &wanted, INK_SURFACE(.width = 50, .height = 40, .format = INK_FORMAT_RGBA32)));
    assert_ok(ink_surface_create(&inner, INK_SURFACE(.parent = wanted, .area = {4, 7, 41, 30})));
    twins pair = twins_showing(picture);
    headless_screen screen = headless_screen_create(GL_RGBA8, 50, 40);
    glClear(GL_COLOR_BUFFER_BIT);
    glViewport(4, 3, 41, 30);
    for (int n = 0; n < 2; n++) {
        const ink_view *view =
            INK_VIEW(.scale = 3 - n, .x = 5, .y = -2, .border = n ? INK_UNSET : INK_RGB(0x00FF80));
        assert_ok(ink_present(pair.cpu, inner, view));
        assert_ok(ink_present(pair.gl, NULL, view));
        headless_read(got, 0, 0);
        assert_same_pixels(got, wanted);
    }
    headless_screen_destroy(&screen);
    assert_int_equal(ink_present(pair.gl, NULL, NULL), INK_ERROR_DRIVER);
    twins_destroy(&pair);
    ink_surface_destroy(inner);
    ink_surface_destroy(wanted);
    ink_surface_destroy(got);
    ink_surface_destroy(picture);
}

static void a_tall_window_can_have_a_palette_for_each_line(void **state)
{
    (void)state;
    enum { LINES = 2200 };
    static ink_palette *palettes[LINES];
    uint64_t random = 3;
    for (int n = 0; n < LINES; n++) {
        palettes[n] = random_palette(&random, 16);
    }
    ink_surface *picture = hard_surface(&random, INK_FORMAT_INDEX8, 3, LINES, palettes[0]);
    twins pair = twins_showing(picture);
    for (int32_t height = LINES; height <= LINES + 3; height += 3) {
        ink_surface *windows[2];
        for (int n = 0; n < 2; n++) {
            windows[n] = hard_surface(&(uint64_t){4}, INK_FORMAT_BGRA32, 4, LINES + 9, NULL);
            assert_ok(ink_present(pair.both[n], windows[n],
                                  INK_VIEW(.line_palettes = (const ink_palette *const *)palettes,
                                           .line_palette_count = LINES, .x = 1, .y = 5,
                                           .height = height)));
        }
        assert_same_pixels(windows[1], windows[0]);
        ink_surface_destroy(windows[0]);
        ink_surface_destroy(windows[1]);
    }
    twins_destroy(&pair);
    ink_surface_destroy(picture);
    for (int n = 0; n < LINES; n++) {
        ink_palette_destroy(palettes[n]);
    }
}

static void the_texture_holds_the_picture_from_the_top(void **state)
{
    (void)state;
    ink_surface *picture = hard_surface(&(uint64_t){5}, INK_FORMAT_BGRX32, 13, 11, NULL);
    twins pair = twins_showing(picture);
    headless_screen screen = headless_screen_create(GL_RGBA8, 1, 1);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           ink_gl_texture(pair.gl), 0);
    ink_rgba got;
    ink_rgba wanted = ink_surface_color_at(picture, 4, 1);
    glReadPixels(4, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &got);
    assert_memory_equal(&got, &wanted, sizeof got);
    headless_screen_destroy(&screen);
    twins_destroy(&pair);
    ink_surface_destroy(picture);
}

static void a_canvas_moves_to_the_gpu_and_back(void **state)
{
    (void)state;
    twins pair = twins_create(INK_CANVAS(.width = 9, .height = 5), NULL);
    const uint8_t *row = ink_surface_row(ink_canvas_target(pair.gl), 0);
    ink_draw_pixel(pair.gl, 0, 0, INK_INDEX(10), NULL);
    assert_ok(ink_gl_flush(pair.gl));
    assert_int_equal(row[0], 0);
    assert_ok(ink_gl_detach(pair.gl));
    assert_int_equal(spy.live_textures, 0);
    ink_draw_pixel(pair.gl, 1, 0, INK_INDEX(20), NULL);
    assert_memory_equal(row, "\x0a\x14\0\0", 4);

    assert_ok(ink_gl_attach(pair.gl, INK_GL(.load = spy_load)));
    ink_surface_row(ink_canvas_target(pair.gl), 0)[2] = 30;
    assert_ok(ink_gl_upload(pair.gl));
    ink_draw_pixel(pair.gl, 3, 0, INK_INDEX(40), NULL);
    assert_ok(ink_gl_download(pair.gl));
    assert_memory_equal(row, "\x0a\x14\x1e\x28", 4);

    ink_error error;
    assert_int_equal(ink_gl_attach(pair.gl, INK_GL(.load = spy_load)), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_gl_detach(pair.cpu), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_canvas_take_error(pair.cpu, &error), INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "ink_gl_attach");
    assert_int_equal(ink_gl_texture(NULL), 0);
    assert_int_equal(ink_gl_draw_calls(pair.cpu), 0);
    twins_destroy(&pair);
}

static void only_a_draw_sets_the_x_byte(void **state)
{
    (void)state;
    for (ink_gl_blending blending = 0; blending <= INK_GL_BLENDING_FIXED; blending++) {
        twins pair = twins_create(INK_CANVAS(.width = 3, .height = 1, .format = INK_FORMAT_BGRX32),
                                  INK_GL(.blending = blending));
        ink_draw_pixel(pair.gl, 0, 0, INK_RGB(0), NULL);
        ink_draw_pixel(pair.gl, 1, 0, INK_RGB(0x010203), INK_PAINT(.blend = INK_BLEND_ADD));
        assert_ok(ink_gl_download(pair.gl));
        assert_memory_equal(ink_surface_row(ink_canvas_target(pair.gl), 0),
                            "\0\0\0\xff\3\2\1\xff\0\0\0\0", 12);
        twins_destroy(&pair);
    }
}

static void assert_refused(ink_gl_options options, gl_spy driver, ink_status status,
                           const char *words)
{
    ink_canvas *canvas = NULL;
    ink_error error;
    spy = driver;
    options.error = &error;
    assert_ok(ink_canvas_create(&canvas, INK_CANVAS(.width = 3000, .height = 2)));
    assert_int_equal(ink_gl_attach(canvas, &options), status);
    assert_mentions(error.message, words);
    assert_int_equal(spy.live_textures, 0);
    ink_draw_pixel(canvas, 0, 0, INK_INDEX(7), NULL);
    assert_int_equal(*ink_surface_row(ink_canvas_target(canvas), 0), 7);
    ink_canvas_destroy(canvas);
}

static void a_refusal_says_why_and_leaves_a_cpu_canvas(void **state)
{
    (void)state;
    const ink_gl_options good = *INK_GL(.load = spy_load);
    const gl_spy sound = {0};
    assert_int_equal(ink_gl_attach(NULL, NULL), INK_ERROR_ARGUMENT);
    assert_refused(*INK_GL(.load = NULL), sound, INK_ERROR_ARGUMENT, "load is NULL");
    assert_refused((ink_gl_options){.load = spy_load}, sound, INK_ERROR_ARGUMENT, "size");
    assert_refused(*INK_GL(.load = spy_load, .cache_megabytes = -1), sound, INK_ERROR_ARGUMENT,
                   "cache_megabytes");
    assert_refused(*INK_GL(.load = spy_load, .blending = (ink_gl_blending)3), sound,
                   INK_ERROR_ARGUMENT, "blending");
    assert_refused(good, (gl_spy){.has_no_context = true}, INK_ERROR_DRIVER, "no OpenGL context");
    assert_refused(good, (gl_spy){.version = "OpenGL ES 2.0 X"}, INK_ERROR_DRIVER, "ES 2.0 X");
    assert_refused(good, (gl_spy){.version = "3.2.0 Y"}, INK_ERROR_DRIVER, "3.2.0 Y");
    assert_refused(good, (gl_spy){.missing_function = "glBindSampler"}, INK_ERROR_DRIVER,
                   "glBindSampler");
    assert_refused(good, (gl_spy){.max_side = 2048}, INK_ERROR_LIMIT, "3000x2");
    assert_refused(good, (gl_spy){.has_no_memory = true}, INK_ERROR_DRIVER, "out of memory");
    assert_refused(good, (gl_spy){.breaks_shaders = true}, INK_ERROR_DRIVER, "no_such_function");
}

/* The canvas and the cells are not real, because nothing may be read from them or written. */
static void another_release_of_the_core_is_refused(void **state)
{
    (void)state;
    void *foreign[1] = {NULL};
    ink_gl_clash *clash = NULL;
    ink_error error;
    spy.core_release = "0.9.0";
    const ink_gl_options *options = INK_GL(.load = spy_load, .error = &error);
    assert_int_equal(ink_gl_attach((ink_canvas *)foreign, options), INK_ERROR_UNSUPPORTED);
    assert_mentions(error.message, "same release of inkblit, not 0.9.0");
    assert_int_equal(ink_gl_flush((ink_canvas *)foreign), INK_ERROR_UNSUPPORTED);
    assert_int_equal(ink_gl_clash_create(&clash, (ink_cells *)foreign, options),
                     INK_ERROR_UNSUPPORTED);
}

static void a_later_failure_is_kept_on_the_canvas(void **state)
{
    (void)state;
    ink_error error;
    spy.max_side = 2048;
    twins pair =
        twins_create(INK_CANVAS(.width = 9, .height = 5, .format = INK_FORMAT_RGBA32), NULL);
    ink_surface *wide = hard_surface(&(uint64_t){6}, INK_FORMAT_RGBA32, 2049, 1, NULL);
    ink_draw(pair.gl, wide, NULL, 0, 0, NULL);
    assert_int_equal(ink_canvas_take_error(pair.gl, &error), INK_ERROR_LIMIT);
    assert_mentions(error.message, "2049x1");

    spy.breaks_shaders = true;
    ink_draw_pixel(pair.gl, 0, 0, INK_RGB(1), INK_PAINT(.blend = INK_BLEND_ADD));
    assert_int_equal(ink_gl_download(pair.gl), INK_ERROR_DRIVER);
    assert_int_equal(ink_canvas_take_error(pair.gl, &error), INK_ERROR_DRIVER);
    assert_mentions(error.message, "shader");
    ink_surface_destroy(wide);
    twins_destroy(&pair);
}

int run_context_tests(void)
{
    const struct CMUnitTest tests[] = {gl_test(presenting_fills_the_viewport_and_no_more),
                                       gl_test(a_tall_window_can_have_a_palette_for_each_line),
                                       gl_test(the_texture_holds_the_picture_from_the_top),
                                       gl_test(a_canvas_moves_to_the_gpu_and_back),
                                       gl_test(only_a_draw_sets_the_x_byte),
                                       gl_test(a_refusal_says_why_and_leaves_a_cpu_canvas),
                                       gl_test(another_release_of_the_core_is_refused),
                                       gl_test(a_later_failure_is_kept_on_the_canvas)};
    return cmocka_run_group_tests_name("context", tests, NULL, NULL);
}
