/* The race itself, with no drawing. */
#ifndef EXAMPLES_KART_RACE_H
#define EXAMPLES_KART_RACE_H

#include "kart/track.h"

enum { KARTS = 6, PLAYER = 0, COINS = 3 * TRACK_PIECES };

typedef struct kart {
    float progress, lane; /* as in track_pose */
    float heading, speed;
    float steering; /* from -1 for left to 1 for right */
} kart;

typedef struct race {
    kart karts[KARTS];
    bool taken[COINS];
    int32_t coins;
    bool driven; /* until the first key, the player's kart drives itself */
} race;

race race_start(void);
void race_update(race *game, const input *in);

pose race_coin(int32_t number);
int32_t race_lap(const race *game);
int32_t race_place(const race *game);

#endif
