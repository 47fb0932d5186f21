/* Allegro 4 and pixman, drawing on our surfaces. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include "replay.h"

#define ALLEGRO_NO_FIX_ALIASES
#include <allegro.h>
#include <pixman.h>

/* A pixman image over the same pixels. Freed with the race. */
pixman_image_t *pixman_wrap(race *contest, pixman_format_code_t format, const ink_surface *surface);

/* A bitmap over the same indexed pixels. Freed with the race. */
BITMAP *allegro_wrap(race *contest, const ink_surface *surface);

/* The baked picture of each of a scene's blits, in order. */
BITMAP **replay_bitmaps(const replay *scene);

#endif
