/* --backend gl: a canvas on an OpenGL context that has no window. */
#include "render.h"

#ifdef CLI_HAS_GL

#include <inkblit/gl.h>

#ifdef CLI_HAS_EGL
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

static void *load_function(const char *name)
{
    void (*function)(void) = eglGetProcAddress(name);
    void *address = NULL;
    memcpy(&address, &function, sizeof address);
    return address;
}

static bool make_context_on(EGLDisplay display)
{
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_ES3_BIT, EGL_NONE};
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        return false;
    }
    EGLConfig config = NULL;
    EGLint count = 0;
    if (eglChooseConfig(display, wanted, &config, 1, &count) && count == 1) {
        EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
        if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
            return true;
        }
    }
    eglTerminate(display);
    return false;
}

/* Mesa has a platform that needs no window system. Other drivers offer their default display. The
 * context lasts as long as the process, so that an animation's frames share it. */
static bool make_context(void)
{
    return eglGetCurrentContext() != EGL_NO_CONTEXT ||
           make_context_on(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL)) ||
           make_context_on(eglGetDisplay(EGL_DEFAULT_DISPLAY)) ||
           cli_fail("--backend gl: EGL has no driver that can make an OpenGL ES 3.0 context "
                    "without a window. Install one, such as Mesa's, or use --backend cpu");
}
#else
#include <SDL.h>

#define load_function SDL_GL_GetProcAddress

/* Windows and macOS have no EGL, so the context belongs to a window that is never shown. */
static bool make_context(void)
{
    if (SDL_GL_GetCurrentContext()) {
        return true;
    }
    SDL_Window *window = NULL;
    if (SDL_VideoInit(NULL) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        window = SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    }
    return (window && SDL_GL_CreateContext(window)) ||
           cli_fail(
               "--backend gl: there is no OpenGL 3.3 context to be had (%s): use --backend cpu",
               SDL_GetError());
}
#endif

bool cli_gl_canvas_create(ink_canvas **canvas, const ink_canvas_options *options)
{
    ink_error error;
    ink_canvas_options explained = *options;
    explained.error = &error;
    *canvas = NULL;
    if (!make_context() || !cli_ok(ink_canvas_create(canvas, &explained), &error)) {
        return false;
    }
    if (ink_gl_attach(*canvas, INK_GL(.load = load_function, .error = &error)) != INK_OK) {
        ink_canvas_destroy(*canvas);
        *canvas = NULL;
        return cli_fail("--backend gl: %s", error.message);
    }
    return true;
}

bool cli_gl_canvas_finish(ink_canvas *canvas)
{
    ink_error error;
    (void)ink_gl_download(canvas); /* the canvas keeps a failure */
    return ink_canvas_take_error(canvas, &error) == INK_OK ||
           cli_fail("--backend gl: %s", error.message);
}

#else

bool cli_gl_canvas_create(ink_canvas **canvas, const ink_canvas_options *options)
{
    (void)options;
    *canvas = NULL;
    return cli_fail("--backend gl: this inkblit was built without OpenGL");
}

bool cli_gl_canvas_finish(ink_canvas *canvas)
{
    return canvas != NULL;
}

#endif

void cli_gl_canvas_destroy(ink_canvas *canvas)
{
    ink_canvas_destroy(canvas);
}
