/* The dungeon's pictures, and where things stand in it. */
#ifndef EXAMPLES_DUNGEON_ART_H
#define EXAMPLES_DUNGEON_ART_H

#include "art/kit.h"

enum { DUNGEON_WIDTH = 320, DUNGEON_HEIGHT = 200, FLOOR_TOP = 64, WINDOW_TOP = 9 };

/* The last entries of the screen's palette are the water's: a cycle for each depth. */
enum { WATER_FIRST = 224, WATER_STEPS = 8, WATER_DEPTHS = 4 };

typedef enum picture {
    /* Each with a palette of its own. */
    HERO,
    SLIME,
    FLAME,
    CHEST,
    BARREL,
    BONES,
    CRYSTAL,
    /* In true colour. */
    ROOM,
    PILLAR,
    PANE,
    WINDOW,
    GLOW,
    /* In the screen's own indices. */
    WATER,
    PICTURES
} picture;

typedef struct prop {
    picture picture;
    int32_t x, y;   /* the middle of its foot */
    int32_t frames; /* side by side in the picture */
    int32_t solid;  /* how far each way it is in the hero's way */
    ink_color tint, glow;
} prop;

/* From the back of the room to the front. */
extern const prop props[];
extern const size_t prop_count;
extern const int32_t window_places[2];

typedef struct dungeon_art {
    ink_palette *palette;
    ink_surface *pictures[PICTURES];
} dungeon_art;

dungeon_art dungeon_art_create(void);
void dungeon_art_destroy(dungeon_art *art);

/* Whether there is dry floor at a point. */
bool dungeon_has_floor(int32_t x, int32_t y);

/* Adds the bitmaps to `pictures`. */
void dungeon_bitmaps(ink_surface **pictures);

ink_palette *dungeon_palette(void);

#endif
