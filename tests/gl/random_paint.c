/* A random paint, with every field. */
#include "random_scene.h"

static int32_t any_side(scene *s)
{
    return chance(s, 85) ? 0 : chance(s, 85) ? between(s, 1, 50) : between(s, 1, INT32_MAX);
}

static ink_paint *any_colors(scene *s, int slot, const ink_surface *source)
{
    ink_paint *paint = &s->paints[slot];
    *paint = (ink_paint){.size = sizeof *paint, .swaps = s->parts[slot].swaps};
    paint->key = chance(s, 40) ? color_in(s, source) : INK_UNSET;
    paint->swap_count = chance(s, 40) ? (uint32_t)between(s, 1, MOST_SWAPS) : 0;
    for (uint32_t n = 0; n < paint->swap_count; n++) {
        s->parts[slot].swaps[n].from = color_in(s, source);
        s->parts[slot].swaps[n].to = any_color(s);
    }
    paint->palette = maybe_palette(s, 20);
    paint->bank = chance(s, 25) ? between(s, -8, 300) : 0;
    paint->ramp.dark = maybe_color(s, 12);
    paint->ramp.light = maybe_color(s, 12);
    paint->flash = maybe_color(s, 12);
    paint->light = maybe_color(s, 15);
    paint->opacity = chance(s, 25) ? INK_OPACITY(between(s, 0, 255)) : 0;
    paint->blend = chance(s, 25) ? (ink_blend)between(s, 1, 3) : INK_BLEND_OVER;
    paint->flip = chance(s, 40) ? (uint32_t)between(s, 1, 7) : 0;
    paint->blend_table = s->is_indexed && chance(s, 8) ? s->blend_table : NULL;
    paint->width = any_side(s);
    paint->height = any_side(s);
    paint->role = (ink_role)between(s, 0, 4);
    paint->ink = maybe_color(s, 20);
    paint->paper = maybe_color(s, 20);
    paint->blink = chance(s, 20) ? (ink_blink)between(s, 1, 2) : INK_BLINK_KEEP;
    paint->tick = chance(s, 20) ? random_next(&s->random) : 0;
    return paint;
}

static void add_selection(scene *s, ink_paint *paint, paint_parts *parts)
{
    random_fill(&s->random, parts->pattern, sizeof parts->pattern);
    for (size_t n = 0; n < sizeof parts->stencil_indices; n++) {
        parts->stencil_indices[n] = (uint8_t)between(s, 0, chance(s, 80) ? 15 : 255);
        parts->keys[n % sizeof parts->keys] = (uint8_t)between(s, 0, chance(s, 80) ? 15 : 255);
    }
    paint->keys = parts->keys;
    paint->key_count = chance(s, 20) ? (uint32_t)between(s, 1, sizeof parts->keys) : 0;
    if (chance(s, 15)) {
        paint->pattern = parts->pattern;
        paint->pattern_color = maybe_color(s, 30);
    }
    if (chance(s, 20)) {
        paint->stencil = s->is_indexed && chance(s, 50) ? ink_canvas_target(s->canvas) : s->stencil;
        paint->stencil_indices = parts->stencil_indices;
        paint->stencil_index_count = chance(s, 60) ? sizeof parts->stencil_indices : 0;
        paint->stencil_inverted = chance(s, 30);
    }
}

static float any_zoom(scene *s)
{
    return chance(s, 85)   ? fraction(s, -3, 3)
           : chance(s, 50) ? fraction(s, -1, 1) / 500
                           : fraction(s, 1, 9999);
}

static void add_transform(scene *s, ink_paint *paint, ink_matrix *matrix)
{
    float numbers[10];
    for (size_t n = 0; n < INKI_COUNT(numbers); n++) {
        numbers[n] = n < 6 ? any_zoom(s) : fraction(s, -9, 30);
    }
    *matrix = (ink_matrix){numbers[0], numbers[1], numbers[6], numbers[2], numbers[3], numbers[7]};
    paint->matrix = chance(s, 15) ? matrix : NULL;
    paint->zoom = chance(s, 40) ? INK_PAIR(numbers[4], numbers[5]) : paint->zoom;
    paint->pivot = chance(s, 30) ? INK_PAIR(numbers[8], numbers[9]) : paint->pivot;
    paint->angle = chance(s, 60) ? 15 * fraction(s, -30, 30) : 0;
    paint->offset_x = chance(s, 30) ? fraction(s, -2, 2) : 0;
    paint->offset_y = chance(s, 30) ? fraction(s, -2, 2) : 0;
    paint->wrap_x = chance(s, 30);
    paint->wrap_y = chance(s, 30);
    paint->mosaic = chance(s, 25) ? between(s, 1, chance(s, 90) ? 9 : 99) : 0;
}

static void add_effects(scene *s, ink_paint *paint, ink_effects *effects)
{
    *effects = *INK_EFFECTS(.column_scroll = s->column_scroll, .tiles = s->tiles);
    effects->line_transforms = chance(s, 30) ? s->lines : NULL;
    effects->line_scroll = chance(s, 25) ? s->line_scroll : NULL;
    effects->line_paints = chance(s, 25) ? s->line_paints : NULL;
    effects->line_lights = chance(s, 25) ? s->line_lights : NULL;
    bool has_lines = effects->line_transforms || effects->line_scroll || effects->line_paints ||
                     effects->line_lights;
    effects->line_count = has_lines ? (size_t)between(s, LINES / 2, LINES) : 0;
    effects->column_count = chance(s, 35) ? (size_t)between(s, 1, INKI_COUNT(s->column_scroll)) : 0;
    effects->column_width = (uint16_t)between(s, 0, 4);
    effects->tile_count = chance(s, 40) ? INKI_COUNT(s->tiles) : 0;
    effects->with_flags = chance(s, 30) ? (uint8_t)between(s, 1, 3) : 0;
    effects->without_flags = chance(s, 30) ? 128 : 0;
    paint->effects = effects;
}

void choose_effects(scene *s)
{
    for (size_t n = 0; n < INKI_COUNT(s->line_looks); n++) {
        s->line_looks[n] = INK_PAINT_VALUE(.bank = between(s, 0, 3));
        s->line_looks[n].opacity = ink_opacity(between(s, 0, 400));
        s->line_looks[n].pattern = chance(s, 30) ? ink_pattern_level(40) : NULL;
    }
    for (int line = 0; line < LINES; line++) {
        s->lines[line].u = fraction(s, -20, 20);
        s->lines[line].v = fraction(s, -5, 30);
        s->lines[line].du = any_zoom(s);
        s->lines[line].dv = fraction(s, -1, 1);
        s->line_scroll[line].x = position(s) / 4;
        s->line_scroll[line].y = position(s) / 8;
        s->line_lights[line] =
            line > 0 && chance(s, 60) ? s->line_lights[line - 1] : maybe_color(s, 70);
        s->line_paints[line] = chance(s, 80) ? &s->line_looks[line / 5 % 2] : NULL;
    }
    for (size_t n = 0; n < INKI_COUNT(s->tiles); n++) {
        s->tiles[n] = chance(s, 10) ? INK_NO_TILE : (uint16_t)between(s, 0, 8);
        s->column_scroll[n % INKI_COUNT(s->column_scroll)] =
            chance(s, 10) ? between(s, -(1 << 24), 1 << 24) : between(s, -9, 9);
    }
}

const ink_paint *any_shape_paint(scene *s, int slot, const ink_surface *source)
{
    ink_paint *paint = any_colors(s, slot, source);
    add_selection(s, paint, &s->parts[slot]);
    return chance(s, 8) ? NULL : paint;
}

const ink_paint *any_paint(scene *s, int slot, const ink_surface *source)
{
    ink_paint *paint = &s->paints[slot];
    if (!any_shape_paint(s, slot, source)) {
        return NULL;
    }
    if (chance(s, 40)) {
        add_transform(s, paint, &s->parts[slot].matrix);
    }
    if (chance(s, 25)) {
        add_effects(s, paint, &s->parts[slot].effects);
    }
    paint->outline = maybe_color(s, 8);
    return paint;
}
