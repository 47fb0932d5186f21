/* Finding the texels that need a colour matched, on a target where none can be. The shader leaves
 * them out, but only the CPU can report them. */
#include "backends/gl/renderer.h"
#include "paint/shade.h"

static void check_texel(ink_canvas *canvas, const inki_paint *paint, inki_texel texel, int32_t x,
                        int32_t y)
{
    const ink_palette *palette = canvas->target->palette;
    bool is_stored = paint->blend_table || (paint->replaces && texel.color.a == 255);
    if (texel.color.a > 0 && (!is_stored || inki_kept_index(paint, texel, palette) < 0) &&
        inki_passes_masks(paint, x, y)) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_PALETTE, "cannot match a colour: %s",
                         palette
                             ? "the target's palette has no entry that is opaque and not reserved"
                             : "the indexed target has no palette");
    }
}

static inki_texel shade_sampled(const ink_surface *source, const inki_paint *paint,
                                inki_sampled sampled)
{
    return inki_shade_pixel(paint, sampled.bank, inki_pixel_at(source, sampled.at.x, sampled.at.y),
                            source->format);
}

void inki_gl_check_texels(ink_canvas *canvas, const ink_surface *source,
                          const inki_placement *place, const inki_paint *paint, int32_t bank)
{
    ink_rect area = place->visible;
    for (int32_t y = area.y; y < area.y + area.height && inki_canvas_error(canvas); y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            inki_sampled sampled = {inki_texel_under(place, x, y), (uint8_t)bank};
            check_texel(canvas, paint, shade_sampled(source, paint, sampled), x, y);
        }
    }
}

void inki_gl_check_warp(ink_canvas *canvas, const inki_texture *texture, const inki_warp *warp,
                        const inki_paint *paint)
{
    ink_rect area = warp->area;
    for (int32_t y = area.y; y < area.y + area.height && inki_canvas_error(canvas); y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            inki_sampled sampled;
            if (inki_sample_warp(texture, paint, warp, x, y, &sampled)) {
                check_texel(canvas, paint, shade_sampled(texture->surface, paint, sampled), x, y);
            }
        }
    }
}

void inki_gl_check_color(ink_canvas *canvas, ink_rect area, ink_color color,
                         const inki_paint *paint)
{
    inki_texel texel = inki_shade_color(paint, color);
    if (!(paint->features & INKI_MASKS)) {
        area.width = area.height = 1;
    }
    for (int32_t y = area.y; y < area.y + area.height && inki_canvas_error(canvas); y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            check_texel(canvas, paint, texel, x, y);
        }
    }
}
