#ifndef EXAMPLES_REEF_ART_H
#define EXAMPLES_REEF_ART_H

#include "art/kit.h"

enum { REEF_WIDTH = 320, REEF_HEIGHT = 200, REEF_TILE = 16 };
enum { SUBMARINE_WIDTH = 34, SUBMARINE_HEIGHT = 17 };

/* The screen's palette has each colour twice: dim, and LIT entries later as the lamp shows it. */
enum {
    CLEAR,
    WATER, /* from the shallows down */
    DEPTHS = 4,
    BLACK = WATER + DEPTHS,
    STONE,
    SAND,
    KELP,
    FROND,
    CORAL,
    HULL,
    RUST,
    STEEL,
    GLASS,
    WHITE,
    LIT
};

/* These have the screen's indices, and no palette of their own. */
typedef struct reef_art {
    ink_palette *palette;
    ink_surface *submarine, *fish, *mine, *kelp;
    ink_tileset *tiles;
    ink_tilemap *rocks;
} reef_art;

reef_art reef_art_create(void);
void reef_art_destroy(reef_art *art);

#endif
