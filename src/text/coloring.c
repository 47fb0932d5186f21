/* Giving a text its colour. */
#include "canvas/backend.h"
#include "text/drawing.h"

bool inki_accept_text_color(const inki_text_draw *draw, ink_color color)
{
    const ink_surface *target = ink_canvas_target(draw->canvas);
    if (INK_IS_INDEX(color) && target->format != INK_FORMAT_INDEX8 && !target->palette &&
        !draw->paint.palette) {
        INKI_CANVAS_FAIL(draw->canvas, INK_ERROR_PALETTE,
                         "an index has no colour on a 32-bit target: give the paint or the target "
                         "a palette");
        return false;
    }
    return true;
}

/* The shades of a font that a draw shows, and their colours. */
typedef struct font_shades {
    ink_color shades[INK_MAX_COLORS];
    ink_rgba colors[INK_MAX_COLORS];
    size_t count;
    unsigned lightest; /* luma */
    bool differ;
} font_shades;

static void find_font_shades(font_shades *found, const ink_font *font, const ink_palette *palette,
                             const ink_paint *paint)
{
    found->count = found->lightest = 0;
    found->differ = false;
    for (size_t n = 0; n < font->shade_count; n++) {
        ink_color shade = font->shades[n];
        ink_rgba color =
            palette && INK_IS_INDEX(shade) ? palette->colors[shade & 255] : inki_opaque(shade);
        bool is_key = paint->key == shade || paint->key == INK_RGB(inki_rgb_of(color)) ||
                      (INK_IS_INDEX(shade) && inki_is_among_keys(paint, (uint8_t)shade));
        if (color.a && !is_key) {
            found->shades[found->count] = shade;
            found->colors[found->count++] = color;
            found->lightest = INKI_MAX(found->lightest, inki_luma(color));
            found->differ |= inki_rgb_of(color) != inki_rgb_of(found->colors[0]);
        }
    }
}

/* The lightest shade becomes `face`, and others over half as light become `color` in proportion.
 * Darker ones are the font's own shadow or outline, and stay. The paint's own swaps come first. */
static void swap_font_shades(inki_text_paint *result, const font_shades *found, ink_color face,
                             ink_rgba color)
{
    ink_paint *paint = &result->paint;
    if (paint->swap_count) {
        memcpy(result->swaps, paint->swaps, paint->swap_count * sizeof *paint->swaps);
    }
    paint->swaps = result->swaps;
    for (size_t n = 0; n < found->count && paint->swap_count < INK_MAX_SWAPS; n++) {
        unsigned luma = inki_luma(found->colors[n]);
        if (luma == found->lightest) {
            result->swaps[paint->swap_count++] = (ink_swap){found->shades[n], face};
        } else if (2 * luma > found->lightest) {
            ink_rgba darker = inki_mix_rgb(INKI_BLACK, color, 255 * luma / found->lightest);
            result->swaps[paint->swap_count++] =
                (ink_swap){found->shades[n], INK_RGB(inki_rgb_of(darker))};
        }
    }
}

/* False where the font has only one colour, or there is no palette to tell. */
static bool keep_font_shading(inki_text_paint *result, const ink_font *font,
                              const ink_palette *of_target, ink_color color)
{
    ink_paint *paint = &result->paint;
    bool indexed = font->sheet->format == INK_FORMAT_INDEX8;
    const ink_palette *inherited = font->sheet->palette ? font->sheet->palette : of_target;
    const ink_palette *lookup = paint->palette ? paint->palette : inherited;
    const ink_palette *named = of_target ? of_target : paint->palette;
    if ((indexed && !lookup) || (INK_IS_INDEX(color) && !named)) {
        return false;
    }
    if (font->shade_count == 0) {
        paint->ramp.light = paint->ramp.light ? paint->ramp.light : color;
        return true;
    }
    font_shades found;
    find_font_shades(&found, font, font->sheet->palette ? font->sheet->palette : lookup, paint);
    if (found.differ) {
        ink_rgba rgba = INK_IS_INDEX(color) ? named->colors[color & 255] : inki_opaque(color);
        bool keeps_index = indexed && lookup == named;
        swap_font_shades(result, &found, keeps_index ? color : INK_RGB(inki_rgb_of(rgba)), rgba);
    }
    return found.differ;
}

void inki_color_text(inki_text_paint *result, const inki_text_draw *draw, ink_color color)
{
    const ink_font *font = draw->layout.style.font;
    const ink_palette *of_target = ink_canvas_target(draw->canvas)->palette;
    ink_paint *paint = &result->paint;
    *paint = draw->paint;
    if (font->one_bit) {
        result->swaps[0] = (ink_swap){INK_INDEX(1), color ? color : INK_RGB(0xFFFFFF)};
        paint->swaps = result->swaps;
        paint->swap_count = 1;
        paint->palette = paint->palette ? paint->palette : of_target;
    } else if (color && !paint->flash &&
               !(draw->keeps_shading && keep_font_shading(result, font, of_target, color))) {
        paint->flash = color;
    }
}
