/* The swarm's one sheet, and the dark that it turns in. */
#ifndef EXAMPLES_SWARM_ART_H
#define EXAMPLES_SWARM_ART_H

#include "art/kit.h"

enum { SWARM_WIDTH = 960, SWARM_HEIGHT = 600, ASTRONAUT_SIZE = 12, ASTRONAUT_FRAMES = 4 };

/* Colours in the sheet that are there to be replaced. */
#define MAGENTA INK_RGB(0xff00ff)
#define SUIT INK_RGB(0xc0c0c0)
#define SUIT_SHADE INK_RGB(0x808080)
#define SUIT_EDGE INK_RGB(0x404040)

ink_surface *swarm_sheet(void);
ink_surface *swarm_space(void);

/* Writes three swaps for a suit, by its wearer's distance from the middle, 0 to 1. */
void swarm_suit(ink_swap *swaps, int32_t wearer, float distance);

#endif
