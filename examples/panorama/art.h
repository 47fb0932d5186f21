/* The panorama's pictures. None has any colour. */
#ifndef EXAMPLES_PANORAMA_ART_H
#define EXAMPLES_PANORAMA_ART_H

#include "art/landscape.h"

enum { PANORAMA_WIDTH = 960, PANORAMA_HEIGHT = 600, PANORAMA_LAYERS = 7 };

typedef struct panorama_layer {
    ink_surface *picture;
    int32_t y;
    uint8_t distance; /* 0 is at hand, and 255 is lost in the haze */
    uint8_t speed;    /* 16ths of the camera's */
} panorama_layer;

typedef struct panorama_art {
    ink_surface *sky, *sun;
    panorama_layer layers[PANORAMA_LAYERS]; /* the furthest first */
} panorama_art;

panorama_art panorama_art_create(void);
void panorama_art_destroy(panorama_art *art);

#endif
