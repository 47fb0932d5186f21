/* The platformer's rules. They draw nothing. */
#ifndef EXAMPLES_PLATFORMER_GAME_H
#define EXAMPLES_PLATFORMER_GAME_H

#include "platformer/room.h"

enum { LIVES = 3 };

typedef struct game {
    const room *room;
    ink_point hero;     /* his top left corner */
    int32_t fall, drop; /* his speed downwards, and the part of a pixel left over, in 16ths */
    uint32_t tick, steps;
    int32_t lives, gems, gems_in_room;
    int32_t hurt; /* ticks until he starts again */
    bool taken[MOST_THINGS];
    bool facing_left, won;
} game;

game game_start(const room *place);

/* `run` is -1, 0 or 1. */
void game_step(game *play, int32_t run, bool jump);

/* Where a thing has got to on its way to and fro, and whether it is heading left. */
ink_point game_place(const game *play, const thing *mover, bool *leftwards);

#endif
