/* What a program may ask of wherever it runs: the desktop or a browser. */
#ifndef EXAMPLES_HOST_H
#define EXAMPLES_HOST_H

#include <inkblit/gl.h>
#include <inkblit/inkblit.h>
#include <inkblit/zx.h>

/* A steady clock. */
double host_seconds(void);

/* Makes the one OpenGL context current, and returns its loader; NULL where there is none, or
 * while it is lost. */
ink_gl_loader host_opengl(void);

/* The path of one of the examples' own files, good until the next call. A browser has none. */
const char *host_data(const char *name);

/* Hands the user a .scr file: in the current folder, or as a download. */
ink_status host_save_screen(const ink_zx_screen *screen, const char *name, ink_error *error);

#endif
