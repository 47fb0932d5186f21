/* What is inside a sheet of Spectrum sprites. */
#ifndef INKI_ZX_SPRITES_H
#define INKI_ZX_SPRITES_H

#include "base/rect.h"
#include "machines/zx/screen.h"

/* The layers, in the order of drawing. Each pixel is in one at most. */
enum { INKI_ZX_OUTLINE, INKI_ZX_PAPER, INKI_ZX_INK, INKI_ZX_LAYERS };

/* In a layer, a pixel that is not its own; of a cell, a colour that it does not have. */
enum { INKI_ZX_CLEAR = 255 };

struct ink_zx_sprites {
    ink_surface *layers[INKI_ZX_LAYERS]; /* the sheet's size, of the Spectrum's indices */
    int32_t width, height;               /* of a frame */
    int32_t columns;
    size_t count;
    bool has_outline;
    uint8_t paper;     /* for the outline, and for the attribute of a cell that has no paper */
    ink_error inexact; /* why attributes cannot show the sheet's colours, if they cannot */
    ink_allocator allocator;
};

typedef struct inki_zx_colors {
    uint8_t ink, paper;
} inki_zx_colors;

static inline ink_rect inki_zx_frame(const ink_zx_sprites *sprites, size_t frame)
{
    return (ink_rect){(int32_t)frame % sprites->columns * sprites->width,
                      (int32_t)frame / sprites->columns * sprites->height, sprites->width,
                      sprites->height};
}

/* Cells start at the frame's corner, and are cut short at its other edges. */
static inline ink_rect inki_zx_frame_cell(ink_rect frame, int32_t column, int32_t row)
{
    return inki_intersect(frame, (ink_rect){frame.x + column * 8, frame.y + row * 8, 8, 8});
}

static inline uint8_t *inki_zx_layer_at(const ink_zx_sprites *sprites, int32_t layer, int32_t x,
                                        int32_t y)
{
    return inki_pixel_at(sprites->layers[layer], x, y);
}

/* The commonest ink in an area of the sheet, and the commonest paper of another colour. */
inki_zx_colors inki_zx_colors_in(const ink_zx_sprites *sprites, ink_rect area);

#endif
