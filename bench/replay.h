/* A scene as the peers get it: a list of blits, of pictures whose flips, banks and swaps were baked
 * in beforehand. Only the blits are timed. */
#ifndef BENCH_REPLAY_H
#define BENCH_REPLAY_H

#include "race.h"

typedef struct replay replay;

/* What to bake. Index 0 of a keyed picture is transparent. */
typedef struct baking {
    const ink_surface *sheet; /* indexed, or BGRA */
    ink_rect frame;
    uint32_t flip;
    int32_t bank;
    const uint8_t *remap; /* applied before the bank; may be NULL */
    bool keyed;
} baking;

replay *replay_create(race *contest);

/* Adds a blit of some lines of a picture, or of all of them for a height of 0. */
void replay_add(replay *scene, baking picture, int32_t x, int32_t y, int32_t top, int32_t height);

/* Enters each peer in each of its modes. With `stage`, the blits go to that indexed surface, then
 * `finish` is called if there is one, and then the stage is blitted to the race's output. */
void replay_enter(replay *scene, const ink_surface *stage, runner_function *finish, void *state);

/* Enters Allegro's translucent sprites, with a 256x256 table of results. */
void replay_enter_translucent(replay *scene, const uint8_t *table);

#endif
