/* The caller's GL state: none of it may spoil a draw, and all of it must come back. */
#include "suite.h"

static void draw_everything(ink_canvas *canvas, const ink_surface *sheet, ink_surface *window)
{
    const ink_swap swap = {INK_INDEX(3), INK_RGB(0x102030)};
    ink_fill_rect(canvas, 0, 0, 20, 17, INK_RGB(0x405060), NULL);
    ink_canvas_set_clip(canvas, &(ink_rect){0, 5, 4, 4});
    ink_clear(canvas, INK_UNSET);
    ink_canvas_set_clip(canvas, NULL);
    ink_draw(canvas, sheet, NULL, 1, 2, INK_PAINT(.swaps = &swap, .swap_count = 1));
    ink_draw(canvas, sheet, NULL, 5, 3, INK_PAINT(.blend = INK_BLEND_MULTIPLY));
    ink_fill_rect(canvas, 2, 2, 9, 4, INK_RGB(0xFFFF00), INK_PAINT(.opacity = INK_OPACITY(60)));
    ink_draw(canvas, ink_canvas_target(canvas), NULL, 9, 9, NULL);
    assert_ok(ink_present(canvas, window, NULL));
}

static void the_callers_state_is_harmless_and_comes_back(void **state)
{
    (void)state;
    uint64_t random = 1;
    ink_palette *palette = random_palette(&random, 16);
    ink_surface *sheet = hard_surface(&random, INK_FORMAT_INDEX8, 13, 11, palette);
    ink_surface *windows[2] = {hard_surface(&random, INK_FORMAT_RGBA32, 21, 19, NULL),
                               hard_surface(&random, INK_FORMAT_RGBA32, 21, 19, NULL)};
    headless_screen screen = headless_screen_create(GL_RGBA8, 21, 19);
    awkward_state awkward = set_awkward_state();
    gl_state_record before = record_gl_state();

    const ink_canvas_options *options =
        INK_CANVAS(.width = 21, .height = 19, .format = INK_FORMAT_RGBA32);
    twins fixed = twins_create(options, INK_GL(.blending = INK_GL_BLENDING_FIXED));
    draw_everything(fixed.gl, sheet, NULL);
    twins_destroy(&fixed);
    twins pair = twins_create(options, INK_GL(.blending = INK_GL_BLENDING_SPLIT));
    draw_everything(pair.cpu, sheet, windows[0]);
    draw_everything(pair.gl, sheet, windows[1]);
    assert_ok(ink_present(pair.gl, NULL, NULL));
    assert_twins_agree(&pair);
    assert_same_pixels(windows[1], windows[0]);
    twins_destroy(&pair);

    gl_state_record after = record_gl_state();
    assert_memory_equal(&after, &before, sizeof before);
    clear_awkward_state(&awkward);
    headless_read(windows[1], 0, 0);
    assert_same_pixels(windows[1], windows[0]);
    headless_screen_destroy(&screen);
    ink_surface_destroy(windows[0]);
    ink_surface_destroy(windows[1]);
    ink_surface_destroy(sheet);
    ink_palette_destroy(palette);
}

/* Presents every level of every channel on a new screen, and checks what the screen then holds. */
static void assert_presents_on(GLenum storage, void (*prepare)(void))
{
    ink_surface *shown = hard_surface(&(uint64_t){1}, INK_FORMAT_RGBA32, 256, 2, NULL);
    twins pair =
        twins_create(INK_CANVAS(.width = 256, .height = 2, .format = INK_FORMAT_RGBA32), NULL);
    for (uint32_t n = 0; n < 2 * 256; n++) {
        ink_fill_rect(pair.both[n % 2], (int32_t)n / 2, 0, 1, 2, INK_RGB(n / 2 * 0x010101 ^ 0x80),
                      NULL);
    }
    headless_screen screen = headless_screen_create(storage, 256, 2);
    if (prepare) {
        prepare();
    }
    assert_ok(ink_present(pair.gl, NULL, NULL));
    headless_read(shown, 0, 0);
    assert_same_pixels(shown, ink_canvas_target(pair.cpu));
    headless_screen_destroy(&screen);
    twins_destroy(&pair);
    ink_surface_destroy(shown);
}

static void encode_srgb(void)
{
    if (profile != HEADLESS_ES || driver_has("GL_EXT_sRGB_write_control")) {
        glEnable(0x8DB9 /* FRAMEBUFFER_SRGB */);
    }
}

static void an_srgb_framebuffer_gets_the_same_bytes(void **state)
{
    (void)state;
    assert_presents_on(GL_SRGB8_ALPHA8, encode_srgb);
    spy.has_no_extensions = true;
    assert_presents_on(GL_SRGB8_ALPHA8, encode_srgb);
    assert_presents_on(GL_RGBA8, encode_srgb);
}

static GLint integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static void a_deleted_program_stays_in_use(void **state)
{
    (void)state;
    GLuint program = game_program();
    glUseProgram(program);
    glDeleteProgram(program);
    assert_presents_on(GL_RGBA8, NULL);
    assert_int_equal(integer(GL_CURRENT_PROGRAM), program);
    assert_true(glGetUniformLocation(program, "box") >= 0);
    glUseProgram(0);
    assert_false(glIsProgram(program));
}

static void a_program_that_cannot_come_back_leaves_no_error(void **state)
{
    (void)state;
    GLuint program = game_program();
    glUseProgram(program);
    glTransformFeedbackVaryings(program, 1, (const char *[]){"missing"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    assert_presents_on(GL_RGBA8, NULL);
    assert_int_equal(integer(GL_CURRENT_PROGRAM), 0);
    glDeleteProgram(program);

    spy = (gl_spy){.has_no_extensions = true,
                   .version = profile == HEADLESS_ES ? "OpenGL ES 3.0" : "3.3"};
    program = game_program();
    glUseProgram(program);
    glDeleteProgram(program);
    assert_presents_on(GL_RGBA8, NULL);
    assert_int_equal(integer(GL_CURRENT_PROGRAM), 0);
}

static void transform_feedback_records_nothing_of_ours(void **state)
{
    (void)state;
    GLuint program = game_program();
    GLuint buffer = 0;
    GLuint query = 0;
    GLuint written = 1;
    headless_screen screen = headless_screen_create(GL_RGBA8, 1, 1);
    glGenBuffers(1, &buffer);
    glGenQueries(1, &query);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, 4096, NULL, GL_STREAM_READ);
    glUseProgram(program);
    glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query);
    glBeginTransformFeedback(GL_POINTS);
    assert_presents_on(GL_RGBA8, NULL);
    assert_true(integer(GL_TRANSFORM_FEEDBACK_ACTIVE) && !integer(GL_TRANSFORM_FEEDBACK_PAUSED));
    glEndTransformFeedback();
    glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &written);
    assert_int_equal(written, 0);
    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteQueries(1, &query);
    glDeleteBuffers(1, &buffer);
    headless_screen_destroy(&screen);
}

static void each_draw_buffer_keeps_its_own_blending(void **state)
{
    (void)state;
    void(GL_APIENTRY * enable)(GLenum, GLuint) = NULL;
    void(GL_APIENTRY * blend_func)(GLuint, GLenum, GLenum) = NULL;
    GLboolean(GL_APIENTRY * is_enabled)(GLenum, GLuint) = NULL;
    load_function(enable, "glEnablei");
    load_function(blend_func, "glBlendFunci");
    load_function(is_enabled, "glIsEnabledi");
    if (!driver_has("GL_ARB_draw_buffers_blend") && !driver_has("GL_OES_draw_buffers_indexed")) {
        skip();
    }
    glBlendFunc(GL_ONE, GL_ZERO);
    for (GLuint buffer = 1; buffer < 4; buffer += 2) {
        enable(GL_BLEND, buffer);
        blend_func(buffer, GL_DST_COLOR, GL_ONE);
    }
    assert_presents_on(GL_RGBA8, NULL);
    for (GLuint buffer = 0; buffer < 4; buffer++) {
        GLint factor = 0;
        glGetIntegeri_v(GL_BLEND_SRC_RGB, buffer, &factor);
        assert_int_equal(factor, buffer % 2 ? GL_DST_COLOR : GL_ONE);
        assert_int_equal(is_enabled(GL_BLEND, buffer), buffer % 2);
    }
    glDisable(GL_BLEND);
}

static void an_advanced_blend_equation_comes_back(void **state)
{
    (void)state;
    enum { MULTIPLY = 0x9294 };
    if (!driver_has("GL_KHR_blend_equation_advanced")) {
        skip();
    }
    glBlendEquation(MULTIPLY);
    assert_presents_on(GL_RGBA8, NULL);
    assert_int_equal(integer(GL_BLEND_EQUATION_RGB), MULTIPLY);
    glBlendEquation(GL_FUNC_ADD);
}

static void the_other_viewports_are_left_alone(void **state)
{
    (void)state;
    void(GL_APIENTRY * set_viewport)(GLuint, const GLfloat *) = NULL;
    load_function(set_viewport, "glViewportIndexedfv");
    if (!driver_has("GL_ARB_viewport_array")) {
        skip();
    }
    twins pair = twins_create(INK_CANVAS(.width = 9, .height = 5), NULL);
    GLint box[4];
    set_viewport(1, (const GLfloat[]){5, 6, 7, 8});
    ink_clear(pair.gl, INK_INDEX(1));
    ink_draw_pixel(pair.gl, 0, 0, INK_INDEX(2), NULL);
    assert_ok(ink_gl_flush(pair.gl));
    glGetIntegeri_v(GL_VIEWPORT, 1, box);
    assert_memory_equal(box, ((GLint[]){5, 6, 7, 8}), sizeof box);
    twins_destroy(&pair);
}

static void presenting_writes_only_the_first_draw_buffer(void **state)
{
    (void)state;
    uint8_t pixel[4];
    twins pair =
        twins_create(INK_CANVAS(.width = 1, .height = 1, .format = INK_FORMAT_RGBX32), NULL);
    headless_screen second = headless_screen_create(GL_RGBA8, 1, 1);
    headless_screen screen = headless_screen_create(GL_RGBA8, 1, 1);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, second.texture, 0);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glClearBufferfv(GL_COLOR, 1, (const GLfloat[]){0, 1, 0, 1});
    assert_ok(ink_present(pair.gl, NULL, NULL));
    assert_int_equal(integer(GL_DRAW_BUFFER1), GL_COLOR_ATTACHMENT1);
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    assert_memory_equal(pixel, "\0\xff\0\xff", 4);
    headless_screen_destroy(&screen);
    headless_screen_destroy(&second);
    twins_destroy(&pair);
}

/* A new context starts its names again, so the game's new textures have those of our old ones. */
static void a_lost_context_is_abandoned_and_replaced(void **state)
{
    (void)state;
    GLuint textures[12];
    ink_cells *cells = NULL;
    ink_gl_clash *clash = NULL;
    headless_stop();
    assert_true(headless_start(profile));
    twins pair = twins_create(INK_CANVAS(.width = 9, .height = 5), NULL);
    assert_ok(ink_cells_create(&cells, INK_CELLS(.width = 8, .height = 8)));
    assert_ok(ink_gl_clash_create(&clash, cells, INK_GL(.load = spy_load)));
    ink_draw_pixel(pair.gl, 0, 0, INK_INDEX(1), NULL);
    headless_stop();
    assert_true(headless_start(profile));
    glGenTextures(12, textures);
    for (int n = 0; n < 12; n++) {
        glBindTexture(GL_TEXTURE_2D, textures[n]);
    }
    assert_ok(ink_gl_abandon(pair.gl));
    ink_gl_clash_abandon(clash);
    assert_int_equal(ink_gl_abandon(pair.cpu), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_canvas_take_error(pair.cpu, NULL), INK_ERROR_ARGUMENT);
    spy.live_textures = 0;
    assert_ok(ink_gl_attach(pair.gl, INK_GL(.load = spy_load)));
    ink_draw_pixel(pair.gl, 1, 1, INK_INDEX(2), NULL);
    ink_draw_pixel(pair.cpu, 1, 1, INK_INDEX(2), NULL);
    assert_twins_agree(&pair);
    twins_destroy(&pair);
    for (int n = 0; n < 12; n++) {
        assert_true(glIsTexture(textures[n]));
    }
    glDeleteTextures(12, textures);
    ink_cells_destroy(cells);
}

int run_borrowing_tests(void)
{
    const struct CMUnitTest tests[] = {gl_test(the_callers_state_is_harmless_and_comes_back),
                                       gl_test(an_srgb_framebuffer_gets_the_same_bytes),
                                       gl_test(a_deleted_program_stays_in_use),
                                       gl_test(a_program_that_cannot_come_back_leaves_no_error),
                                       gl_test(transform_feedback_records_nothing_of_ours),
                                       gl_test(each_draw_buffer_keeps_its_own_blending),
                                       gl_test(an_advanced_blend_equation_comes_back),
                                       gl_test(the_other_viewports_are_left_alone),
                                       gl_test(presenting_writes_only_the_first_draw_buffer),
                                       gl_test(a_lost_context_is_abandoned_and_replaced)};
    return cmocka_run_group_tests_name("borrowing", tests, NULL, NULL);
}
