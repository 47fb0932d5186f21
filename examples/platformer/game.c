#include "platformer/game.h"

#include <stdlib.h>

/* A jump clears three tiles. The hero's body is narrower than his picture. */
enum { JUMP = 50, GRAVITY = 3, FASTEST_FALL = 56, HURT_TICKS = 48, MARGIN = 4 };

static void place_hero(game *play)
{
    const thing *hero = &play->room->things[play->room->hero];
    play->hero = (ink_point){hero->x, hero->y};
    play->fall = play->drop = 0;
}

game game_start(const room *place)
{
    game play = {.room = place, .lives = LIVES};
    for (size_t at = 0; at < place->thing_count; at++) {
        play.gems_in_room += place->things[at].kind == GEM;
    }
    place_hero(&play);
    return play;
}

ink_point game_place(const game *play, const thing *mover, bool *leftwards)
{
    int32_t across = mover->to_x - mover->x;
    int32_t down = mover->to_y - mover->y;
    int32_t length = 1 + (abs(across) > abs(down) ? abs(across) : abs(down));
    int32_t gone = (int32_t)(play->tick / 2 % (uint32_t)(2 * length));
    *leftwards = gone < length ? across < 0 : across > 0;
    gone = gone < length ? gone : 2 * length - gone;
    return (ink_point){mover->x + across * gone / length, mover->y + down * gone / length};
}

static int32_t hero_size(const game *play)
{
    return play->room->things[play->room->hero].size;
}

/* Whether the hero, at x, has that kind of ground anywhere in lines `top` to `bottom`. The room's
 * edges are solid. */
static bool touches(const game *play, kind wanted, int32_t x, int32_t top, int32_t bottom)
{
    int32_t left = x + MARGIN;
    int32_t right = x + hero_size(play) - 1 - MARGIN;
    if (left < 0 || right >= ROOM_COLUMNS * TILE || top < 0 || bottom >= ROOM_ROWS * TILE) {
        return wanted == SOLID;
    }
    bool found = false;
    for (int32_t row = top / TILE; row <= bottom / TILE; row++) {
        for (int32_t column = left / TILE; column <= right / TILE; column++) {
            found |= play->room->ground[row][column].kind == wanted;
        }
    }
    return found;
}

/* A ledge holds him up, but lets him jump through from below. */
static bool is_standing(const game *play)
{
    int32_t under = play->hero.y + hero_size(play);
    return touches(play, SOLID, play->hero.x, under, under) ||
           (under % TILE == 0 && touches(play, LEDGE, play->hero.x, under, under));
}

static void move_hero(game *play, int32_t run, bool jump)
{
    ink_point *hero = &play->hero;
    if (run && !touches(play, SOLID, hero->x + run, hero->y, hero->y + hero_size(play) - 1)) {
        hero->x += run;
        play->steps++;
    }
    play->facing_left = run ? run < 0 : play->facing_left;
    if (play->fall >= 0 && is_standing(play)) {
        play->fall = jump ? -JUMP : 0;
        play->drop = 0;
    } else if (play->fall < FASTEST_FALL) {
        play->fall += GRAVITY;
    }
    for (play->drop += play->fall; abs(play->drop) >= 16;) {
        int32_t down = play->drop > 0 ? 1 : -1;
        if (down > 0 ? is_standing(play)
                     : touches(play, SOLID, hero->x, hero->y - 1, hero->y - 1)) {
            play->fall = play->drop = 0;
        } else {
            hero->y += down;
            play->drop -= 16 * down;
        }
    }
}

static bool meets(const game *play, const thing *other)
{
    bool leftwards;
    ink_point at = game_place(play, other, &leftwards);
    int32_t reach = (hero_size(play) + other->size) / 2 - (other->kind == GEM ? 2 : 6);
    int32_t offset = (other->size - hero_size(play)) / 2;
    return abs(at.x + offset - play->hero.x) < reach && abs(at.y + offset - play->hero.y) < reach;
}

static void meet_things(game *play)
{
    int32_t knee = play->hero.y + hero_size(play) - MARGIN;
    bool hurt = touches(play, SPIKES, play->hero.x, knee, knee);
    for (size_t at = 0; at < play->room->thing_count; at++) {
        const thing *other = &play->room->things[at];
        if (!play->taken[at] && meets(play, other)) {
            hurt |= other->kind == ENEMY;
            play->won |= other->kind == DOOR && play->gems == play->gems_in_room;
            play->taken[at] = other->kind == GEM;
            play->gems += play->taken[at];
        }
    }
    if (hurt && !play->won) {
        play->hurt = HURT_TICKS;
        play->lives--;
    }
}

void game_step(game *play, int32_t run, bool jump)
{
    play->tick++;
    if (play->hurt > 0) {
        if (--play->hurt == 0 && play->lives > 0) {
            place_hero(play);
        }
    } else if (play->lives > 0 && !play->won) {
        move_hero(play, run, jump);
        meet_things(play);
    }
}
