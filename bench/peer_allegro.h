/* Allegro 4, drawing on our surfaces. */
#ifndef BENCH_PEER_ALLEGRO_H
#define BENCH_PEER_ALLEGRO_H

#include "replay.h"

#define ALLEGRO_NO_FIX_ALIASES
#include <allegro.h>

/* A bitmap over the same indexed pixels. Freed with the race. */
BITMAP *allegro_wrap(race *contest, const ink_surface *surface);

/* The baked picture of each of a scene's blits, in order. */
BITMAP **replay_bitmaps(const replay *scene);

#endif
