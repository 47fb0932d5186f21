/* What the parts of a random scene share. */
#ifndef TESTS_GL_RANDOM_SCENE_H
#define TESTS_GL_RANDOM_SCENE_H

#include "suite.h"

#include "base/color.h"

enum { SOURCES = 4, PALETTES = 3, PAINTS = 6, MOST_SWAPS = 7, SPRITES = 12, LINES = 48 };

/* What a paint points to. */
typedef struct paint_parts {
    ink_swap swaps[MOST_SWAPS];
    uint8_t keys[3], stencil_indices[9], pattern[8];
    ink_matrix matrix;
    ink_effects effects;
} paint_parts;

typedef struct scene {
    uint64_t random;
    ink_canvas *canvas;
    bool is_indexed;
    ink_palette *palettes[PALETTES];
    ink_surface *sources[SOURCES];
    ink_surface *stencil;
    ink_paint paints[PAINTS];
    paint_parts parts[PAINTS];

    /* For every paint's effects. */
    ink_line lines[LINES];
    ink_point line_scroll[LINES];
    ink_color line_lights[LINES];
    ink_paint line_looks[2];
    const ink_paint *line_paints[LINES];
    int32_t column_scroll[5];
    uint16_t tiles[9];

    uint8_t blend_table[256 * 256];
} scene;

static inline int32_t between(scene *s, int32_t low, int32_t high)
{
    return random_between(&s->random, low, high);
}

static inline bool chance(scene *s, int32_t percent)
{
    return random_chance(&s->random, percent);
}

/* Mostly near the picture, and now and then anywhere at all. */
static inline int32_t position(scene *s)
{
    return chance(s, 3) ? between(s, INT32_MIN, INT32_MAX) : between(s, -12, 44);
}

static inline ink_rect any_rect(scene *s)
{
    ink_rect rect;
    rect.x = position(s);
    rect.y = position(s);
    rect.width = chance(s, 3) ? INT32_MAX : between(s, 0, 40);
    rect.height = chance(s, 3) ? INT32_MAX : between(s, 0, 40);
    return rect;
}

static inline ink_color any_color(scene *s)
{
    return chance(s, 50) ? INK_INDEX(between(s, 0, 19)) : INK_RGB(random_next(&s->random));
}

static inline ink_color maybe_color(scene *s, int32_t percent)
{
    return chance(s, percent) ? any_color(s) : INK_UNSET;
}

static inline ink_color color_in(scene *s, const ink_surface *source)
{
    int32_t x = between(s, 0, ink_surface_width(source) - 1);
    ink_rgba color = ink_surface_color_at(source, x, between(s, 0, ink_surface_height(source) - 1));
    return chance(s, 40) ? INK_INDEX(between(s, 0, 15)) : INK_RGB(inki_rgb_of(color));
}

static inline ink_palette *maybe_palette(scene *s, int32_t percent)
{
    return chance(s, percent) ? s->palettes[between(s, 0, PALETTES - 1)] : NULL;
}

/* Now and then a whole number, since those land exactly on the edges of pixels and texels. */
static inline float fraction(scene *s, int32_t low, int32_t high)
{
    return chance(s, 25) ? (float)between(s, low, high)
                         : (float)between(s, 97 * low, 97 * high) / 97;
}

void choose_effects(scene *s);

/* Each may give NULL, and lasts until its slot is used again. Only the second may transform. */
const ink_paint *any_shape_paint(scene *s, int slot, const ink_surface *source);
const ink_paint *any_paint(scene *s, int slot, const ink_surface *source);

#endif
