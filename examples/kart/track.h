/* The circuit: a chain of square pieces, which gives both the map and the way round it. */
#ifndef EXAMPLES_KART_TRACK_H
#define EXAMPLES_KART_TRACK_H

#include "art/kit.h"

/* In the floor's texels. A piece is one tile. */
enum { PIECE = 128, HALF_ROAD = 40, TRACK_PIECES = 22, TRACK_SIDE = 8 };

enum { TILE_GRASS, TILE_STRAIGHT, TILE_START, TILE_BEND, TILES };

typedef struct pose {
    float x, y;
    float heading; /* in degrees, clockwise from up the map */
    float stretch; /* the floor that a piece's worth of progress covers, in this lane */
} pose;

/* `progress` counts pieces from the start, for any number of laps. `lane` is how far to the right
 * of the middle of the road. */
pose track_pose(float progress, float lane);

ink_tilemap *track_map(const ink_tileset *tiles);

static inline float radians(float degrees)
{
    return degrees * (TAU / 360);
}

#endif
