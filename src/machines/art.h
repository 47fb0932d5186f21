/* A picture as a machine sees it. Checking, packing and converting all read it through here. */
#ifndef INKI_MACHINES_ART_H
#define INKI_MACHINES_ART_H

#include "base/rect.h"
#include "objects/objects.h"

enum {
    INKI_ART_CLEAR = 0x1000000, /* in place of 0xRRGGBB: a pixel less than half opaque */
    INKI_PATCH_COLORS = 256
};

/* The machine's pixels within a picture, which may be enlarged or have a border. */
typedef struct inki_art {
    const ink_surface *picture;
    int32_t left, top; /* of the first, in the picture's pixels */
    int32_t zoom;
    int32_t width, height;
} inki_art;

static inline inki_art inki_art_whole(const ink_surface *picture)
{
    return (inki_art){picture, 0, 0, 1, picture->width, picture->height};
}

static inline uint32_t inki_art_color_of(ink_rgba color)
{
    return color.a < 128 ? INKI_ART_CLEAR : inki_rgb_of(color);
}

/* The picture's pixel that stands for one of the art's. In an enlarged one, a stray is outvoted. */
ink_point inki_art_place(const inki_art *art, int32_t x, int32_t y);

uint32_t inki_art_color(const inki_art *art, int32_t x, int32_t y);

/* The colours of a cell or an area, commonest first. Any past the 256th are not counted. */
typedef struct inki_patch {
    ink_rect area;
    int32_t count;
    uint32_t colors[INKI_PATCH_COLORS];
    int32_t uses[INKI_PATCH_COLORS];
} inki_patch;

void inki_patch_add(inki_patch *patch, uint32_t color);

/* Gathers the colours in as much of `area` as the art has. */
void inki_art_patch(const inki_art *art, ink_rect area, inki_patch *patch);

static inline bool inki_has_color(const uint32_t *colors, int32_t count, uint32_t color)
{
    for (int32_t n = 0; n < count; n++) {
        if (colors[n] == color) {
            return true;
        }
    }
    return false;
}

#endif
