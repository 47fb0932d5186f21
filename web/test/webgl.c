/* The OpenGL back end on a browser's WebGL 2: its unpack flags, sRGB, and a lost context. */
#include "gl/suite.h"

#include <emscripten.h>
#include <emscripten/html5.h>

enum { FLIP_Y = 0x9240, PREMULTIPLY_ALPHA = 0x9241 };

headless_profile profile = HEADLESS_ES;

void *spy_load(const char *name)
{
    return emscripten_webgl_get_proc_address(name);
}

// clang-format off
EM_JS(void, add_canvas, (void), {
    document.querySelector("canvas")?.remove();
    document.body.append(document.createElement("canvas"));
})
EM_JS(void, lose_context, (void), { GLctx.getExtension("WEBGL_lose_context").loseContext(); })
// clang-format on

static void make_context(void)
{
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    add_canvas();
    assert_ok(
        emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &wanted)));
}

static void scenes_agree_whatever_the_unpack_flags(void)
{
    GLint flags[2] = {0};
    glPixelStorei(FLIP_Y, 1);
    glPixelStorei(PREMULTIPLY_ALPHA, 1);
    compare_scenes(INK_FORMAT_INDEX8, true, 5, INK_GL_BLENDING_EXACT);
    compare_scenes(INK_FORMAT_RGBA32, false, 0, INK_GL_BLENDING_EXACT);
    glGetIntegerv(FLIP_Y, &flags[0]);
    glGetIntegerv(PREMULTIPLY_ALPHA, &flags[1]);
    assert_int_equal(flags[0] && flags[1], 1);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void assert_screen_shows_the_levels(const twins *pair)
{
    uint8_t shown[256][4];
    assert_ok(ink_present(pair->gl, NULL, NULL));
    glReadPixels(0, 0, 256, 1, GL_RGBA, GL_UNSIGNED_BYTE, shown);
    assert_ok(memcmp(shown, ink_surface_row(ink_canvas_target(pair->cpu), 0), sizeof shown));
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void the_page_and_an_srgb_framebuffer_get_the_same_bytes(const twins *pair)
{
    GLuint framebuffer = 0;
    GLuint texture = 0;
    for (uint32_t n = 0; n < 2 * 256; n++) {
        ink_draw_pixel(pair->both[n % 2], (int32_t)n / 2, 0, INK_RGB(n / 2 * 0x010101), NULL);
    }
    glViewport(0, 0, 256, 1);
    assert_screen_shows_the_levels(pair);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_SRGB8_ALPHA8, 256, 1);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    assert_screen_shows_the_levels(pair);
}

static void a_lost_context_is_an_error_until_it_is_replaced(const twins *pair)
{
    assert_twins_agree(pair);
    lose_context();
    for (int n = 0; n < 2; n++) {
        ink_draw_pixel(pair->gl, 0, 0, INK_RGB(0x123456), NULL);
        assert_int_equal(ink_gl_download(pair->gl), INK_ERROR_DRIVER);
    }
    assert_int_equal(ink_canvas_take_error(pair->gl, NULL), INK_ERROR_DRIVER);
    assert_ok(ink_gl_abandon(pair->gl));
    make_context();
    assert_ok(ink_gl_attach(pair->gl, INK_GL(.load = spy_load)));
    assert_twins_agree(pair);
}

int main(void)
{
    make_context();
    scenes_agree_whatever_the_unpack_flags();
    twins pair =
        twins_create(INK_CANVAS(.width = 256, .height = 1, .format = INK_FORMAT_RGBX32), NULL);
    the_page_and_an_srgb_framebuffer_get_the_same_bytes(&pair);
    a_lost_context_is_an_error_until_it_is_replaced(&pair);
    twins_destroy(&pair);
    puts("PASSED");
    return 0;
}
