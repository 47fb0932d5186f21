/* Steps 1 to 7 of the pixel rules: from a texel to a colour and its coverage. */
#ifndef INKI_SHADE_H
#define INKI_SHADE_H

#include "objects/objects.h"

#define INKI_NO_INDEX (-1)

/* A paint, resolved against the source and the target of one draw. */
typedef struct inki_shader {
    const ink_paint *paint;
    const ink_palette *own;    /* the source's palette, or NULL */
    const ink_palette *lookup; /* step 4's, or NULL where nothing has a palette */
    ink_rgba dark, bright, light;
    int32_t flash_index; /* what an opaque texel stores on an indexed target, or INKI_NO_INDEX */
    uint8_t bank, opacity;
    bool ramps, lights;
    bool replaces; /* an opaque texel replaces the target, whatever that holds */
    bool raw;      /* an indexed texel is stored as it is, with no look-up */
} inki_shader;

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

/* Whether an indexed source is stored as it is, but for an index key and a bank. */
static inline bool inki_is_raw(const ink_paint *paint, const ink_palette *own,
                               const ink_surface *target)
{
    return target->format == INK_FORMAT_INDEX8 && !own && !paint->palette &&
           !INK_IS_RGB(paint->key) &&
           !(paint->swap_count | paint->ramp.dark | paint->ramp.light | paint->flash |
             paint->light) &&
           (!paint->opacity || paint->opacity == INK_OPACITY(255)) &&
           paint->blend == INK_BLEND_OVER;
}

/* `own` is the source's palette, and `bank` is the sprite's or the map cell's. */
INKI_INLINE inki_shader inki_make_shader(const ink_paint *paint, const ink_palette *own,
                                         const ink_surface *target, int32_t bank)
{
    const ink_palette *inherited = own ? own : target->palette;
    const ink_palette *lookup = paint->palette ? paint->palette : inherited;
    const ink_palette *named = target->palette ? target->palette : lookup;
    ink_ramp ramp = paint->flash ? (ink_ramp){paint->flash, paint->flash} : paint->ramp;
    bool flashes_index = INK_IS_INDEX(ramp.dark) && ramp.dark == ramp.light && !paint->light;
    return (inki_shader){.paint = paint,
                         .own = own,
                         .lookup = lookup,
                         .dark = inki_resolve(ramp.dark, named, INKI_BLACK),
                         .bright = inki_resolve(ramp.light, named, INKI_WHITE),
                         .light = inki_resolve(paint->light, named, INKI_WHITE),
                         .flash_index =
                             flashes_index ? (int32_t)INK_COLOR_VALUE(ramp.dark) : INKI_NO_INDEX,
                         .bank = (uint8_t)((uint32_t)paint->bank + (uint32_t)bank),
                         .opacity = paint->opacity ? (uint8_t)paint->opacity : 255,
                         .ramps = ramp.dark || ramp.light,
                         .lights = paint->light != INK_UNSET,
                         .replaces = paint->blend == INK_BLEND_OVER && !paint->blend_table,
                         .raw = inki_is_raw(paint, own, target)};
}

static inline bool inki_matches(ink_color wanted, int32_t index, ink_rgba color)
{
    return wanted == INK_RGB(inki_rgb_of(color)) || (index >= 0 && wanted == INK_INDEX(index));
}

/* Steps 1 to 7 for a texel with this raw index, or none, and this colour of its own. */
INKI_INLINE inki_texel inki_shade(const inki_shader *shader, int32_t index, ink_rgba color)
{
    const ink_paint *paint = shader->paint;
    bool has_own_alpha = index == INKI_NO_INDEX || shader->own;
    if ((has_own_alpha && color.a == 0) || inki_matches(paint->key, index, color)) {
        return (inki_texel){.index = INKI_NO_INDEX};
    }
    for (uint32_t n = 0; n < paint->swap_count; n++) {
        ink_swap swap = paint->swaps[n];
        if (inki_matches(swap.from, index, color)) {
            index = INK_IS_INDEX(swap.to) ? (int32_t)INK_COLOR_VALUE(swap.to) : INKI_NO_INDEX;
            color = (ink_rgba){(uint8_t)(swap.to >> 16), (uint8_t)(swap.to >> 8), (uint8_t)swap.to,
                               color.a};
            break;
        }
    }
    if (index != INKI_NO_INDEX) {
        index = (index + shader->bank) & 255;
        color = inki_entry(shader->lookup, (uint32_t)index);
    }
    inki_texel texel = {.color = color, .index = (int16_t)index, .tone = inki_luma(color)};
    if (shader->ramps) {
        texel.color = inki_mix_rgb(shader->dark, shader->bright, texel.tone);
    }
    if (shader->lights) {
        texel.color.r = inki_mul(texel.color.r, shader->light.r);
        texel.color.g = inki_mul(texel.color.g, shader->light.g);
        texel.color.b = inki_mul(texel.color.b, shader->light.b);
    }
    texel.color.a = shader->opacity == 255 ? color.a : inki_mul(color.a, shader->opacity);
    return texel;
}

/* The same for a texel of an indexed source. With no palette of its own, it borrows step 4's. */
INKI_INLINE inki_texel inki_shade_index(const inki_shader *shader, uint8_t index)
{
    inki_texel texel =
        inki_shade(shader, index, inki_entry(shader->own ? shader->own : shader->lookup, index));
    if (shader->raw && texel.index != INKI_NO_INDEX) {
        texel.color.a = 255;
    }
    return texel;
}

/* The same for a shape's colour: an index is a texel of an indexed source with no palette. */
static inline inki_texel inki_shade_color(const inki_shader *shader, ink_color color)
{
    return INK_IS_INDEX(color) ? inki_shade_index(shader, (uint8_t)color)
                               : inki_shade(shader, INKI_NO_INDEX, inki_opaque(color));
}

/* The index that an opaque texel stores on an indexed target without any search, or
 * INKI_NO_INDEX. Otherwise an indexed source takes the nearest entry, and any other the inverse
 * table's. */
static inline int32_t inki_kept_index(const inki_shader *shader, inki_texel texel, bool indexed,
                                      const ink_palette *target)
{
    if (shader->flash_index != INKI_NO_INDEX) {
        return shader->flash_index;
    }
    if (!indexed || texel.index == INKI_NO_INDEX) {
        return INKI_NO_INDEX;
    }
    if (shader->raw || !target) {
        return shader->ramps || shader->lights ? INKI_NO_INDEX : texel.index;
    }
    ink_rgba entry = target->colors[texel.index];
    bool same = (size_t)texel.index < target->count && entry.a == 255 &&
                inki_rgb_of(entry) == inki_rgb_of(texel.color);
    return same ? texel.index : INKI_NO_INDEX;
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
