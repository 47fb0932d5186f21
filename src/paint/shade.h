/* Steps 1 to 7 of the pixel rules: from a texel to a colour and its coverage. */
#ifndef INKI_SHADE_H
#define INKI_SHADE_H

#include "paint/paint.h"

/* A texel after step 7. */
typedef struct inki_texel {
    ink_rgba color; /* its alpha is the coverage */
    int16_t index;  /* after the bank, or INKI_NO_INDEX */
    uint8_t tone;   /* the luma after step 4 */
} inki_texel;

static inline ink_rgba inki_entry(const ink_palette *palette, uint32_t index)
{
    return palette ? palette->colors[index & 255] : INKI_BLACK;
}

static inline ink_rgba inki_resolve(ink_color color, const ink_palette *palette, ink_rgba unset)
{
    if (color == INK_UNSET) {
        return unset;
    }
    return INK_IS_INDEX(color) ? inki_entry(palette, color) : inki_opaque(color);
}

static inline bool inki_matches(ink_color wanted, int32_t index, ink_rgba color)
{
    return wanted == INK_RGB(inki_rgb_of(color)) || (index >= 0 && wanted == INK_INDEX(index));
}

/* Step 1, for a texel with this raw index, or none, and this colour of its own. */
INKI_INLINE bool inki_is_dropped(const inki_paint *paint, int32_t index, ink_rgba color)
{
    bool has_own_alpha = index == INKI_NO_INDEX || paint->own;
    return (has_own_alpha && color.a == 0) || inki_matches(paint->key, index, color) ||
           (paint->features & INKI_KEYS_SET && index != INKI_NO_INDEX &&
            inki_has_index(&paint->keys, (uint8_t)index));
}

/* Step 2's choice for such a texel: what replaces it, or unset. */
INKI_INLINE ink_color inki_swap_for(const inki_paint *paint, int32_t index, ink_rgba color)
{
    for (uint32_t n = 0; n < paint->swap_count; n++) {
        if (inki_matches(paint->swaps[n].from, index, color)) {
            return paint->swaps[n].to;
        }
    }
    return INK_UNSET;
}

/* Steps 1 to 4, given that choice. `bank` is the sprite's or the map cell's. */
INKI_INLINE inki_texel inki_look_up(const inki_paint *paint, uint8_t bank, int32_t index,
                                    ink_rgba color, ink_color swap)
{
    if (inki_is_dropped(paint, index, color)) {
        return (inki_texel){.index = INKI_NO_INDEX};
    }
    if (swap) {
        index = INK_IS_INDEX(swap) ? (int32_t)INK_COLOR_VALUE(swap) : INKI_NO_INDEX;
        color = (ink_rgba){(uint8_t)(swap >> 16), (uint8_t)(swap >> 8), (uint8_t)swap, color.a};
    }
    if (index != INKI_NO_INDEX) {
        index = (index + paint->bank + bank) & 255;
        color = inki_entry(paint->lookup, (uint32_t)index);
        color.a = paint->raw ? 255 : color.a;
    }
    return (inki_texel){.color = color, .index = (int16_t)index};
}

/* Steps 5 to 7. */
INKI_INLINE inki_texel inki_finish_texel(const inki_paint *paint, inki_texel texel)
{
    uint8_t alpha = texel.color.a;
    texel.tone = inki_luma(texel.color);
    if (paint->ramps) {
        texel.color = inki_mix_rgb(paint->dark, paint->bright, texel.tone);
    }
    if (paint->lights) {
        texel.color.r = inki_mul(texel.color.r, paint->light.r);
        texel.color.g = inki_mul(texel.color.g, paint->light.g);
        texel.color.b = inki_mul(texel.color.b, paint->light.b);
    }
    texel.color.a = paint->opacity == 255 ? alpha : inki_mul(alpha, paint->opacity);
    return texel;
}

/* Steps 1 to 7. */
INKI_INLINE inki_texel inki_shade(const inki_paint *paint, uint8_t bank, int32_t index,
                                  ink_rgba color)
{
    return inki_finish_texel(
        paint, inki_look_up(paint, bank, index, color, inki_swap_for(paint, index, color)));
}

/* An indexed texel's own colour. With no palette of its own, it borrows step 4's. */
INKI_INLINE ink_rgba inki_own_color(const inki_paint *paint, uint8_t index)
{
    return inki_entry(paint->own ? paint->own : paint->lookup, index);
}

/* Steps 1 to 7 for the texel stored at `pixel`. */
INKI_INLINE inki_texel inki_shade_pixel(const inki_paint *paint, uint8_t bank, const uint8_t *pixel,
                                        ink_format format)
{
    return format == INK_FORMAT_INDEX8
               ? inki_shade(paint, bank, *pixel, inki_own_color(paint, *pixel))
               : inki_shade(paint, bank, INKI_NO_INDEX, inki_load_pixel(pixel, format));
}

/* The same for a shape's colour: an index is a texel of an indexed source with no palette. */
static inline inki_texel inki_shade_color(const inki_paint *paint, ink_color color)
{
    return INK_IS_INDEX(color)
               ? inki_shade_pixel(paint, 0, &(uint8_t){(uint8_t)color}, INK_FORMAT_INDEX8)
               : inki_shade(paint, 0, INKI_NO_INDEX, inki_opaque(color));
}

/* The index that an opaque texel stores on an indexed target without any search, or
 * INKI_NO_INDEX. Otherwise an indexed source takes the nearest entry, and any other the inverse
 * table's. */
static inline int32_t inki_kept_index(const inki_paint *paint, inki_texel texel,
                                      const ink_palette *target)
{
    if (paint->flash_index != INKI_NO_INDEX) {
        return paint->flash_index;
    }
    if (!(paint->features & INKI_FROM_INDICES) || texel.index == INKI_NO_INDEX) {
        return INKI_NO_INDEX;
    }
    if (paint->raw || !target) {
        return paint->ramps || paint->lights ? INKI_NO_INDEX : texel.index;
    }
    texel.color.a = 255;
    bool same = (size_t)texel.index < target->count &&
                !memcmp(&target->colors[texel.index], &texel.color, sizeof texel.color);
    return same ? texel.index : INKI_NO_INDEX;
}

/* Whether the pattern and the stencil let a pixel of the target be drawn. */
static inline bool inki_passes_masks(const inki_paint *paint, int32_t x, int32_t y)
{
    if (paint->features & INKI_HAS_PATTERN && !(paint->pattern[y % 8] << x % 8 & 0x80)) {
        return false;
    }
    if (!(paint->features & INKI_HAS_STENCIL)) {
        return true;
    }
    bool inside = x < paint->stencil->width && y < paint->stencil->height;
    return inki_has_index(&paint->stencil_passes,
                          inside ? *inki_pixel_at(paint->stencil, x, y) : 0);
}

/* A change to a byte: it becomes (byte & keep) ^ put. */
typedef struct inki_edit {
    uint8_t keep, put;
} inki_edit;

/* What a texel does to the mask. */
static inline inki_edit inki_mask_edit(ink_role role, inki_texel texel)
{
    if (texel.color.a < 128) {
        return (inki_edit){0xFF, 0};
    }
    switch (role) {
    case INK_ROLE_PAPER:
        return (inki_edit){0, 0};
    case INK_ROLE_TONE:
        return (inki_edit){0, texel.tone >= 128 ? INK_MASK_INK : 0};
    case INK_ROLE_XOR:
        return (inki_edit){0xFF, INK_MASK_INK};
    case INK_ROLE_EXEMPT:
        return (inki_edit){INK_MASK_INK, INK_MASK_EXEMPT};
    default:
        return (inki_edit){0, INK_MASK_INK};
    }
}

#endif
