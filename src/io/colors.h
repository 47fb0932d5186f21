/* The colours of a surface, for formats that store a table of them. */
#ifndef INKI_IO_COLORS_H
#define INKI_IO_COLORS_H

#include "base/color.h"

typedef struct inki_colors {
    ink_rgba entries[INK_MAX_COLORS];
    size_t count;
} inki_colors;

static inline bool inki_same_color(ink_rgba a, ink_rgba b)
{
    return !memcmp(&a, &b, sizeof a);
}

/* An indexed surface's palette, lengthened to cover every index in use. With no palette each index
 * is a grey. All 256 entries are filled in. */
inki_colors inki_colors_of(const ink_surface *indexed);

/* The colours of a true-colour or grey surface in reading order; false if there are over 256.
 * Pixels with no alpha count as one colour. */
bool inki_list_colors(const ink_surface *surface, inki_colors *colors);

/* Makes an indexed copy of a true-colour or grey surface, or leaves `result` NULL if it has over
 * 256 colours. Colours that are in `earlier`, which may be NULL, keep their indices. */
ink_status inki_index_exactly(ink_surface **result, const ink_surface *surface,
                              const ink_palette *earlier, const ink_allocator *allocator,
                              ink_error *error);

/* Makes a zeroed surface the size of `model`, with a palette of its own unless `colors` is NULL. */
ink_status inki_surface_like(ink_surface **result, const ink_surface *model, ink_format format,
                             const ink_palette_options *colors, const ink_allocator *allocator,
                             ink_error *error);

typedef struct inki_alphas {
    uint8_t least;
    bool partial; /* some pixel is neither opaque nor invisible */
} inki_alphas;

/* What the pixels of a surface in any format use of alpha. */
inki_alphas inki_alphas_of(const ink_surface *surface);

/* Colour `index` of the IBM PC's 16. */
ink_rgba inki_cga_color(size_t index);

/* Widens 0xRRGGBB with six bits in each channel, so that 63 becomes 255. */
static inline ink_rgba inki_vga_color(uint32_t rgb)
{
    return inki_opaque(rgb << 2 | (rgb >> 4 & 0x030303U));
}

/* Reads `count` opaque colours, each starting with red, green and blue, `step` bytes apart. */
static inline void inki_take_colors(inki_colors *colors, const uint8_t *bytes, size_t count,
                                    size_t step)
{
    for (colors->count = 0; colors->count < count; bytes += step) {
        colors->entries[colors->count++] = (ink_rgba){bytes[0], bytes[1], bytes[2], 255};
    }
}

#endif
