/* A castle on a bridge, in tiles of four colours: clear, dark, middle and light. */
#ifndef EXAMPLES_SCENE_TILES_H
#define EXAMPLES_SCENE_TILES_H

#include "art/kit.h"

/* Each bank is four entries of the palette. */
enum { STONE = 0, ROOF = 4, LAMP = 8, IVY = 12, DAMP = 16, WATER = 20, TILE_COLORS = 24 };
extern const uint32_t tile_colors[TILE_COLORS];

ink_tileset *castle_tiles(void);
ink_tilemap *castle_map(const ink_tileset *tiles);

#endif
