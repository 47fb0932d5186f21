/* The scene's pictures: one kind for each technique. */
#ifndef EXAMPLES_SCENE_ART_H
#define EXAMPLES_SCENE_ART_H

#include "art/landscape.h"

enum { SCENE_WIDTH = 320, SCENE_HEIGHT = 200, SCENE_TILE = 16, BRIDGE_TOP = -8, ROAD = 137 };
enum { WIZARD_WIDTH = 16, WIZARD_HEIGHT = 22, WIZARD_FRAMES = 2, ROBES = 6 };

/* Colours in the wizard's picture that are there to be replaced. */
#define MAGENTA INK_RGB(0xff00ff)
#define ROBE INK_RGB(0xc0c0c0)
#define ROBE_SHADE INK_RGB(0x808080)

/* What black and white become. The palette has a gradient for each. */
#define SKY_RAMP ((ink_ramp){INK_RGB(0x1a1060), INK_RGB(0xff9c70)})
#define PEAK_RAMP ((ink_ramp){INK_RGB(0x352478), INK_RGB(0xffc8b0)})
#define WOOD_RAMP ((ink_ramp){INK_RGB(0x14143c), INK_RGB(0xb078b8)})

extern const ink_swap robes[ROBES][2];

typedef struct scene_art {
    ink_palette *palette;             /* the screen's 256 colours */
    ink_tileset *tiles;               /* colours 0 to 3 */
    ink_tilemap *bridge;              /* each cell with its bank */
    ink_surface *wizard;              /* on magenta, with a palette of its own */
    ink_surface *sky, *peaks, *woods; /* black and white */
    ink_surface *planet, *glow;       /* true colour, with alpha */
} scene_art;

scene_art scene_art_create(void);
void scene_art_destroy(scene_art *art);

#endif
