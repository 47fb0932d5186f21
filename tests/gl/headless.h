/* An OpenGL context with no window, and framebuffers to draw on, for tests and benchmarks. */
#ifndef TESTS_GL_HEADLESS_H
#define TESTS_GL_HEADLESS_H

#include <inkblit/gl.h>

#include <GLES3/gl3.h>

typedef enum headless_profile {
    HEADLESS_ES,
    HEADLESS_CORE,
    HEADLESS_COMPATIBILITY
} headless_profile;

/* Makes an ES 3.0 or a desktop 3.3 context current, and says whether it could. */
bool headless_start(headless_profile profile);
void headless_stop(void);
void *headless_load(const char *name);

typedef struct headless_screen {
    GLuint framebuffer, texture;
} headless_screen;

/* The new screen is bound, and is the viewport. `storage` has 8 bits a channel. */
headless_screen headless_screen_create(GLenum storage, int width, int height);
void headless_screen_destroy(headless_screen *screen);

/* Reads the bound framebuffer from x, y up into an RGBA surface, with its top at the top. */
void headless_read(ink_surface *surface, int x, int y);

#endif
