#include "kart/race.h"

#include <math.h>

enum { FENCE = HALF_ROAD + 14 };

static float own_lane(int32_t number)
{
    return (float)((number + 1) % 3 - 1) * 22;
}

race race_start(void)
{
    race game = {.coins = 0};
    for (int32_t n = 0; n < KARTS; n++) {
        game.karts[n] = (kart){.progress = 0.45F + 0.13F * (float)n, .lane = own_lane(n)};
    }
    return game;
}

static void drive(kart *one, float steering, float top_speed)
{
    pose road = track_pose(one->progress, one->lane);
    top_speed *= fabsf(one->lane) > HALF_ROAD + 3 ? 0.35F : 1;
    one->speed += (top_speed - one->speed) / 32;
    one->steering += (steering - one->steering) / 5;
    one->heading = remainderf(one->heading + one->steering * 2.6F, 360);
    float across = radians(one->heading - road.heading);
    one->progress += one->speed * cosf(across) / road.stretch;
    one->lane = fmaxf(-FENCE, fminf(one->lane + one->speed * sinf(across), FENCE));
}

/* Steers for a point of its own lane, a little way ahead. */
static float autopilot(const kart *one, int32_t number)
{
    pose here = track_pose(one->progress, one->lane);
    pose goal = track_pose(one->progress + 0.36F, own_lane(number));
    float bearing = atan2f(goal.x - here.x, here.y - goal.y) / radians(1);
    return fmaxf(-1, fminf(remainderf(bearing - one->heading, 360) / 24, 1));
}

pose race_coin(int32_t number)
{
    return track_pose((float)number / 3, 20 * sinf((float)number * TAU / 11));
}

static void take_coins(race *game)
{
    pose here = track_pose(game->karts[PLAYER].progress, game->karts[PLAYER].lane);
    for (int32_t n = 0; n < COINS; n++) {
        pose coin = race_coin(n);
        float distance = hypotf(coin.x - here.x, coin.y - here.y);
        game->coins += !game->taken[n] && distance < 9;
        game->taken[n] = distance < (game->taken[n] ? 2.0F * PIECE : 9);
    }
}

void race_update(race *game, const input *in)
{
    int32_t steering = input_axis(in, KEY_LEFT, KEY_RIGHT);
    game->driven |= steering || in->held[KEY_DOWN];
    for (int32_t n = 0; n < KARTS; n++) {
        kart *one = &game->karts[n];
        if (n == PLAYER && game->driven) {
            drive(one, (float)steering, in->held[KEY_DOWN] ? 0.5F : 2.1F);
        } else {
            drive(one, autopilot(one, n), n == PLAYER ? 1.9F : 1.78F + 0.03F * (float)n);
        }
    }
    take_coins(game);
}

int32_t race_lap(const race *game)
{
    return 1 + (int32_t)((game->karts[PLAYER].progress - 1) / TRACK_PIECES);
}

int32_t race_place(const race *game)
{
    int32_t place = 1;
    for (int32_t n = 0; n < KARTS; n++) {
        place += game->karts[n].progress > game->karts[PLAYER].progress;
    }
    return place;
}
