/* An OpenGL context with no window, and framebuffers to draw on, for tests and benchmarks. */
#ifndef TESTS_GL_HEADLESS_H
#define TESTS_GL_HEADLESS_H

#include <inkblit/gl.h>

#include <GLES3/gl3.h>

/* Makes an ES 3.0 or a desktop 3.3 core context current, and says whether it could. */
bool headless_start(bool is_desktop);
void headless_stop(void);
void *headless_load(const char *name);

typedef struct headless_screen {
    GLuint framebuffer, texture;
} headless_screen;

/* The new screen is bound, and is the viewport. `storage` is GL_RGBA8 or GL_RGB8. */
headless_screen headless_screen_create(GLenum storage, int width, int height);
void headless_screen_destroy(headless_screen *screen);

/* Reads the bound framebuffer from x, y up into an RGBA surface, with its top at the top. */
void headless_read(ink_surface *surface, int x, int y);

#endif
