/* A 1.0.0 program that passes inkblit-gl its options, and paints and views. */
#include "compat.h"

#include <inkblit/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

static void *load(const char *name)
{
    void (*function)(void) = eglGetProcAddress(name);
    void *address = NULL;
    memcpy(&address, &function, sizeof address);
    return address;
}

static bool open_screen(void)
{
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8,
                             EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLConfig config = NULL;
    EGLint count;
    eglInitialize(display, NULL, NULL);
    eglChooseConfig(display, wanted, &config, 1, &count);
    EGLSurface screen = eglCreatePbufferSurface(
        display, config, (EGLint[]){EGL_WIDTH, 256, EGL_HEIGHT, 192, EGL_NONE});
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT,
                                          (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    return eglMakeCurrent(display, screen, screen, context);
}

static void an_attached_canvas(void **state)
{
    (void)state;
    ink_canvas *source = new_title();
    ink_canvas *canvas = new_title();
    ink_surface *window = new_window(256, 192);
    assert_ok(ink_gl_attach(canvas, INK_GL(.load = load, .cache_megabytes = 1)));
    const ink_sprite sprites[] = {{3, 90, {8, 0, 56, 32}, 0, 0, 0},
                                  {99, 7, {8, 0, 56, 32}, 1, 0, INK_FLIP_X}};
    const ink_paint *paints[] = {INK_PAINT(.key = INK_INDEX(INK_ZX_BLUE), .blink = INK_BLINK_ON),
                                 INK_PAINT(.role = INK_ROLE_TONE, .ink = INK_INDEX(INK_ZX_CYAN))};
    ink_draw_sprites(canvas, ink_canvas_target(source), sprites, 2, paints, 2);
    assert_ok(ink_present(canvas, window, INK_VIEW(.clash = true, .tick = 16, .fade_amount = 9)));
    assert_ok(ink_canvas_take_error(canvas, NULL));
    assert_shows(window, 0x544593D5ECE88C4F);
    ink_surface_destroy(window);
    ink_canvas_destroy(canvas);
    ink_canvas_destroy(source);
}

static void clash_without_a_canvas(void **state)
{
    (void)state;
    ink_canvas *canvas = new_title();
    ink_surface *window = new_window(256, 192);
    const ink_palette *palette = ink_surface_palette(ink_canvas_target(canvas));
    ink_gl_clash *clash;
    assert_ok(ink_gl_clash_create(&clash, ink_canvas_cells(canvas), INK_GL(.load = load)));
    assert_ok(ink_gl_clash_begin(clash, INK_VIEW(.palette = palette, .clash = true), NULL));
    assert_ok(ink_gl_clash_end(clash, NULL));
    glReadPixels(0, 0, 256, 192, GL_RGBA, GL_UNSIGNED_BYTE, ink_surface_row(window, 0));
    assert_shows(window, 0xFF7011D84A997374);
    ink_gl_clash_destroy(clash);
    ink_surface_destroy(window);
    ink_canvas_destroy(canvas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_attached_canvas),
                                       cmocka_unit_test(clash_without_a_canvas)};
    return open_screen() ? cmocka_run_group_tests(tests, NULL, NULL) : 77; /* skipped */
}
