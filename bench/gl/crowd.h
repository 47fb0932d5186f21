/* The work that the OpenGL benchmark draws, and the usual way to draw it. */
#ifndef BENCH_GL_CROWD_H
#define BENCH_GL_CROWD_H

#include "headless.h"

enum { WIDTH = 640, HEIGHT = 360, SPRITES = 10000, SIDE = 16, SHEET_SIDE = 128, SWAPS = 2 };

/* Sprites from one magenta-keyed sheet, each with its own swaps. Some flash. */
typedef struct crowd {
    ink_surface *sheet;
    ink_sprite sprites[SPRITES];
    ink_paint paints[SPRITES];
    const ink_paint *pointers[SPRITES];
    ink_swap swaps[SPRITES][SWAPS];
} crowd;

/* A uniform change and a draw call for each sprite, with a shader that does only this job. It
 * leaves a framebuffer bound, whose row 0 is the top. */
void usual_start(const crowd *work);
void usual_draw(const crowd *work);

#endif
