/* A room of the platformer, as plain bytes. The desktop reads one from a Tiled map. The browser,
 * which has no XML or PNG library, gets those same bytes from the build: see web/bake.c. */
#ifndef EXAMPLES_PLATFORMER_ROOM_H
#define EXAMPLES_PLATFORMER_ROOM_H

#include "shell/program.h"

enum { TILE = 8, ROOM_COLUMNS = 32, ROOM_ROWS = 21, MOST_THINGS = 64, SHEET_SIDE = 128 };

/* The classes that tiles and objects can have in Tiled. */
typedef enum kind { SCENERY, SOLID, LEDGE, SPIKES, HERO, ENEMY, GEM, DOOR, KINDS } kind;

/* A tile in its cell, or an object. An empty cell has no size. */
typedef struct thing {
    uint8_t kind;
    uint8_t x, y, to_x, to_y;       /* it goes to and fro between these */
    uint8_t sheet_x, sheet_y, size; /* its first frame; any others are to the right */
    uint8_t frames, flip;
    uint8_t ink, paper; /* Spectrum colours */
} thing;

typedef struct room {
    ink_rgba colors[INK_MAX_COLORS];
    uint8_t sheet[SHEET_SIDE][SHEET_SIDE];
    thing backdrop[ROOM_ROWS][ROOM_COLUMNS], ground[ROOM_ROWS][ROOM_COLUMNS];
    thing things[MOST_THINGS];
    uint8_t thing_count, hero;
} room;

/* A NULL path gives the room that comes with the game. */
bool room_load(room *loaded, const char *path, ink_error *error);

#endif
