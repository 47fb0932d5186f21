/* Small pictures spelt as text, with a space between rows, and files served from memory. */
#ifndef TESTS_ASSETS_PICTURES_H
#define TESTS_ASSETS_PICTURES_H

#include "loading.h"

/* Each pixel is the index of its character. The palette gives "." no alpha, "#" white, "k" black,
 * "r", "g" and "b" those colours, "+" three quarters grey, "-" a quarter, and others dark reds. */
ink_surface *spell(const char *rows);

/* An indexed canvas with that palette, full of ".". */
ink_canvas *blank_canvas(int32_t width, int32_t height);

/* Checks the canvas, which must have no error, and blanks it again. */
void assert_spells(ink_canvas *canvas, const char *rows);

/* Makes a PNG of a picture, which it destroys, for `fetch_served` to give under that name. */
void serve_picture(const char *name, ink_surface *picture);
bool fetch_served(void *user, const char *path, const void **data, size_t *length);

/* For INK_LOAD(.warn = keep_warning, .user = &warnings). */
typedef struct warnings {
    char text[2048];
} warnings;
void keep_warning(void *user, const char *message);

#endif
