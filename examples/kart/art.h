#ifndef EXAMPLES_KART_ART_H
#define EXAMPLES_KART_ART_H

#include "kart/track.h"

enum { KART_WIDTH = 320, KART_HEIGHT = 200, HORIZON = 72, PEAKS_WIDTH = 1280, TEAMS = 6 };

/* The frames of the sheet. */
static const ink_rect kart_frame = {0, 0, 24, 22}, coin_frame = {0, 24, 11, 11},
                      tree_frame = {24, 0, 40, 56};

/* What turns the first team's colours into each team's. */
extern const ink_swap liveries[TEAMS][2];

typedef struct kart_art {
    ink_surface *sheet, *peaks;
    ink_tileset *tiles;
    ink_tilemap *map;
} kart_art;

/* The kart alone, with its own palette. */
ink_surface *kart_picture(void);

kart_art kart_art_create(void);
void kart_art_destroy(kart_art *art);

#endif
