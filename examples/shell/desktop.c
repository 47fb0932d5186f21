/* The host's services, by SDL. */
#include "shell/desktop.h"
#include "shell/host.h"

#include <inkblit/io/zx.h>

#include <SDL.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The context has a hidden window of its own, so that it also works with no display. */
static SDL_Window *gl_window;
static SDL_GLContext gl_context;

bool desktop_open(bool hidden)
{
#ifdef __linux__
    /* Otherwise SDL tries Wayland, which prints an error of its own. */
    hidden |=
        !SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("SDL_VIDEODRIVER");
#endif
#ifndef _WIN32 /* where that driver has no OpenGL */
    if (hidden) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    }
#endif
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    return !hidden && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
}

void desktop_close(void)
{
    if (gl_context) {
        SDL_GL_DeleteContext(gl_context);
    }
    if (gl_window) {
        SDL_DestroyWindow(gl_window);
    }
    gl_context = NULL;
    gl_window = NULL;
    SDL_Quit();
}

bool desktop_fail(session *run, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    run->error.status = INK_ERROR_ARGUMENT;
    vsnprintf(run->error.message, sizeof run->error.message, format, values);
    va_end(values);
    return false;
}

double host_seconds(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

ink_gl_loader host_opengl(void)
{
    if (!gl_window) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        gl_window = SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
        gl_context = gl_window ? SDL_GL_CreateContext(gl_window) : NULL;
        SDL_GL_ResetAttributes();
    }
    return gl_context && SDL_GL_MakeCurrent(gl_window, gl_context) == 0 ? SDL_GL_GetProcAddress
                                                                        : NULL;
}

const char *host_data(const char *name)
{
    static char path[4096];
    char *folder = SDL_GetBasePath();
    snprintf(path, sizeof path, "%sinkblit-demo-data/%s", folder ? folder : "", name);
    SDL_free(folder);
    return path;
}

ink_status host_save_screen(const ink_zx_screen *screen, const char *name, ink_error *error)
{
    return ink_zx_save(screen, name, INK_SAVE(.error = error));
}
