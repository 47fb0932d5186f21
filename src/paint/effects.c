/* Reading a paint's transform and effects. */
#include "paint/paint.h"

static bool is_valid_pair(ink_pair pair)
{
    return pair.is_set || (pair.x == 0 && pair.y == 0);
}

const char *inki_wrong_transform(const ink_paint *paint)
{
    if (!is_valid_pair(paint->zoom) || !is_valid_pair(paint->pivot)) {
        return "paint.zoom and paint.pivot must be made by INK_ZOOM or INK_PAIR";
    }
    const float numbers[] = {paint->pivot.x, paint->pivot.y,  paint->zoom.x,  paint->zoom.y,
                             paint->angle,   paint->offset_x, paint->offset_y};
    bool good = true;
    for (size_t n = 0; n < INKI_COUNT(numbers); n++) {
        good &= inki_is_in_range(numbers[n]);
    }
    if (!good) {
        return "a paint's pivot, zoom, angle and offset " INKI_RANGE_RULE;
    }
    const ink_matrix *m = paint->matrix;
    good = !m || (inki_is_in_range(m->a) && inki_is_in_range(m->b) && inki_is_in_range(m->c) &&
                  inki_is_in_range(m->d) && inki_is_in_range(m->e) && inki_is_in_range(m->f));
    return good ? NULL : "the numbers of paint.matrix " INKI_RANGE_RULE;
}

bool inki_transforms(const ink_paint *paint)
{
    const ink_matrix *m = paint->matrix;
    return paint->angle != 0 || paint->offset_x != 0 || paint->offset_y != 0 ||
           (paint->zoom.is_set && (paint->zoom.x != 1 || paint->zoom.y != 1)) ||
           (m && (m->a != 1 || m->b != 0 || m->c != 0 || m->d != 0 || m->e != 1 || m->f != 0));
}

bool inki_effects_of(ink_effects *effects, const ink_paint *paint)
{
    if (!paint->effects) {
        return false;
    }
    (void)INKI_IMPORT_WITH(ink_effects, reserved, effects, paint->effects, NULL);
    if (effects->line_count == 0) {
        effects->line_transforms = NULL;
        effects->line_scroll = NULL;
        effects->line_paints = NULL;
        effects->line_lights = NULL;
    }
    return true;
}

#define OVERRIDE(field) (merged.field = own.field ? own.field : merged.field)

ink_paint inki_paint_on_line(const ink_paint *paint, const ink_effects *effects, size_t line)
{
    ink_paint merged = *paint;
    bool listed = line < effects->line_count;
    if (listed && effects->line_paints && effects->line_paints[line]) {
        ink_paint own;
        (void)INKI_IMPORT_WITH(ink_paint, blink, &own, effects->line_paints[line], NULL);
        merged.swaps = own.swap_count ? own.swaps : merged.swaps;
        merged.bank = (uint8_t)((uint32_t)merged.bank + (uint32_t)own.bank);
        OVERRIDE(swap_count);
        OVERRIDE(palette);
        OVERRIDE(ramp.dark);
        OVERRIDE(ramp.light);
        OVERRIDE(flash);
        OVERRIDE(light);
        OVERRIDE(opacity);
        OVERRIDE(blend);
        OVERRIDE(blend_table);
        OVERRIDE(pattern);
        OVERRIDE(pattern_color);
        OVERRIDE(role);
        OVERRIDE(ink);
        OVERRIDE(paper);
        OVERRIDE(blink);
    }
    if (listed && effects->line_lights && effects->line_lights[line]) {
        merged.light = effects->line_lights[line];
    }
    return merged;
}
