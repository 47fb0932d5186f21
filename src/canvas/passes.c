/* Paints that take several passes: one for each band of lines, and one for a pattern's second
 * colour. No two touch the same pixel. */
#include "canvas/verbs.h"

static void draw_both_colors(ink_canvas *canvas, const ink_paint *given, const ink_surface *source,
                             inki_pass *pass, void *context)
{
    inki_paint paint;
    inki_resolve_paint(&paint, given, inki_use_on(canvas, source));
    pass(canvas, context, given, &paint);
    if (!given->pattern || !given->pattern_color) {
        return;
    }
    uint8_t gaps[8];
    for (size_t row = 0; row < sizeof gaps; row++) {
        gaps[row] = (uint8_t)~given->pattern[row];
    }
    ink_paint second = *given;
    second.pattern = gaps;
    second.flash = given->pattern_color;
    second.role = inki_backing_role(given->role);
    inki_resolve_paint(&paint, &second, inki_use_on(canvas, source));
    pass(canvas, context, &second, &paint);
}

static bool lines_paint_alike(const ink_effects *effects, size_t line, size_t next)
{
    if (next >= effects->line_count) {
        return line >= effects->line_count;
    }
    return (!effects->line_paints || effects->line_paints[line] == effects->line_paints[next]) &&
           (!effects->line_lights || effects->line_lights[line] == effects->line_lights[next]);
}

void inki_draw_passes(ink_canvas *canvas, const ink_paint *given, const ink_surface *source,
                      ink_rect area, inki_pass *pass, void *context)
{
    ink_effects effects;
    ink_rect clip = canvas->clip;
    area = inki_intersect(clip, area);
    if (area.width == 0) {
        return;
    }
    if (!inki_effects_of(&effects, given) || (!effects.line_paints && !effects.line_lights)) {
        draw_both_colors(canvas, given, source, pass, context);
        return;
    }
    for (int32_t top = area.y, y = top + 1; y <= area.y + area.height; y++) {
        if (y == area.y + area.height || !lines_paint_alike(&effects, (size_t)top, (size_t)y)) {
            ink_paint merged = inki_paint_on_line(given, &effects, (size_t)top);
            canvas->clip = (ink_rect){clip.x, top, clip.width, y - top};
            draw_both_colors(canvas, &merged, source, pass, context);
            top = y;
        }
    }
    canvas->clip = clip;
}
