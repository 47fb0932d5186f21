#include "headless.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

bool headless_start(headless_profile profile)
{
    bool is_desktop = profile != HEADLESS_ES;
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             is_desktop ? EGL_OPENGL_BIT : EGL_OPENGL_ES3_BIT, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                              3,
                              EGL_CONTEXT_MINOR_VERSION,
                              is_desktop ? 3 : 0,
                              profile == HEADLESS_COMPATIBILITY ? EGL_CONTEXT_OPENGL_PROFILE_MASK
                                                                : EGL_NONE,
                              EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                              EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL)) {
        display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    }
    EGLConfig config = NULL;
    EGLint count = 0;
    if (!eglInitialize(display, NULL, NULL) ||
        !eglBindAPI(is_desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API) ||
        !eglChooseConfig(display, wanted, &config, 1, &count) || count == 0) {
        return false;
    }
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

/* The display stays open: closing it unloads the driver, whose globals then look like leaks. */
void headless_stop(void)
{
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglGetCurrentContext();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
}

void *headless_load(const char *name)
{
    void (*function)(void) = eglGetProcAddress(name);
    void *address = NULL;
    memcpy(&address, &function, sizeof address);
    return address;
}

headless_screen headless_screen_create(GLenum storage, int width, int height)
{
    headless_screen screen;
    glGenTextures(1, &screen.texture);
    glBindTexture(GL_TEXTURE_2D, screen.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)storage, width, height, 0,
                 storage == GL_RGB8 ? GL_RGB : GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &screen.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, screen.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, screen.texture, 0);
    glViewport(0, 0, width, height);
    return screen;
}

void headless_screen_destroy(headless_screen *screen)
{
    glDeleteFramebuffers(1, &screen->framebuffer);
    glDeleteTextures(1, &screen->texture);
}

void headless_read(ink_surface *surface, int x, int y)
{
    int32_t height = ink_surface_height(surface);
    for (int32_t row = 0; row < height; row++) {
        glReadPixels(x, y + height - 1 - row, ink_surface_width(surface), 1, GL_RGBA,
                     GL_UNSIGNED_BYTE, ink_surface_row(surface, row));
    }
}
