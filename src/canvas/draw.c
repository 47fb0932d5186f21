/* The verbs that clear and that draw pictures. */
#include "canvas/verbs.h"
#include "paint/shade.h"

static bool accept_clear_color(ink_canvas *canvas, ink_color color, int32_t *index)
{
    const ink_surface *target = canvas->target;
    bool indexed = target->format == INK_FORMAT_INDEX8;
    if (inki_check_color(color, "the colour", inki_canvas_error(canvas)) != INK_OK) {
        return false;
    }
    *index = indexed && INK_IS_RGB(color) ? ink_palette_nearest(target->palette, color)
                                          : (int32_t)(color & 255);
    if (*index < 0 || (!indexed && INK_IS_INDEX(color) && !target->palette)) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_PALETTE, "clearing to %s needs a palette on the target",
                         indexed ? "an RGB value" : "an index");
        return false;
    }
    return true;
}

/* An entry past the Spectrum's 16 has no number that a cell can hold, so it goes by its colour. */
static ink_color paper_for(const ink_canvas *canvas, ink_color color)
{
    ink_color paper = inki_cell_color(canvas, color);
    if (paper || !color) {
        return paper;
    }
    ink_rgba entry = inki_resolve(color, canvas->target->palette, INKI_BLACK);
    return inki_cell_color(canvas, INK_RGB(inki_rgb_of(entry)));
}

void ink_clear(ink_canvas *canvas, ink_color color)
{
    int32_t index;
    if (!canvas || !accept_clear_color(canvas, color, &index) || canvas->clip.width == 0) {
        return;
    }
    canvas->backend->clear(canvas, (uint8_t)index,
                           inki_resolve(color, canvas->target->palette, (ink_rgba){0}));
    if (canvas->cells) {
        ink_cell first = canvas->cells->first_state;
        inki_stamp stamp = {first.ink, first.paper, first.blink ? INK_BLINK_ON : INK_BLINK_OFF};
        ink_color paper = paper_for(canvas, color);
        if (paper) {
            stamp.paper = paper;
        }
        if (paper && canvas->cells->shared_bright) {
            stamp.ink = INK_INDEX((first.ink & 7) | (paper & 8));
        }
        inki_stamp_area(canvas->cells, canvas->clip, stamp);
    }
}

static void stamp_sprites(ink_canvas *canvas, const ink_surface *source, const ink_sprite *sprites,
                          size_t count, const ink_paint *const *paints)
{
    for (size_t n = 0; n < count; n++) {
        const ink_paint *paint = inki_paint_of(&sprites[n], paints);
        inki_placement place;
        if (inki_stamps(canvas, paint) &&
            inki_place_sprite(&place, source, &sprites[n], paint, canvas->clip)) {
            inki_stamp_area(canvas->cells, place.visible, inki_stamp_of(canvas, paint));
        }
    }
}

static bool accept_sprites(ink_canvas *canvas, const ink_sprite *sprites, size_t count,
                           size_t paint_count)
{
    uint32_t last_paint = 0;
    unsigned flips = 0;
    for (const ink_sprite *sprite = sprites; sprite < sprites + count; sprite++) {
        last_paint = INKI_MAX(last_paint, sprite->paint);
        flips |= sprite->flip;
    }
    if (last_paint >= paint_count) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT,
                         "a sprite asks for paint %lu, but there are only %zu",
                         (unsigned long)last_paint, paint_count);
    } else if (flips > 7) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT,
                         "a sprite's flip is not made of INK_FLIP_ values");
    }
    return last_paint < paint_count && flips <= 7;
}

INKI_INLINE void draw_accepted_sprites(ink_canvas *canvas, const ink_surface *source,
                                       const ink_sprite *sprites, size_t count,
                                       const ink_paint *const *paints, size_t paint_count)
{
    if (canvas->clip.width == 0) {
        return;
    }
    canvas->backend->sprites(canvas, source, sprites, count, paints, paint_count);
    if (canvas->cells) {
        stamp_sprites(canvas, source, sprites, count, paints);
    }
}

static bool accept_source(ink_canvas *canvas, const ink_surface *source)
{
    if (canvas && !source) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT, "the source surface is NULL");
    }
    return canvas && source;
}

INKI_APART static void draw_as_batch(ink_canvas *canvas, const ink_surface *source,
                                     const ink_rect *frame, int32_t x, int32_t y,
                                     const ink_paint *paint)
{
    if (accept_source(canvas, source) && inki_accept_paint(canvas, paint, source)) {
        ink_sprite sprite = {.x = x,
                             .y = y,
                             .frame =
                                 frame ? *frame : (ink_rect){0, 0, source->width, source->height}};
        draw_accepted_sprites(canvas, source, &sprite, 1, &paint, 1);
    }
}

void ink_draw(ink_canvas *canvas, const ink_surface *source, const ink_rect *frame, int32_t x,
              int32_t y, const ink_paint *paint)
{
    paint = inki_paint_or_plain(paint);
    bool copies = canvas && source && source->format == INK_FORMAT_INDEX8 && !source->palette &&
                  canvas->target->format == INK_FORMAT_INDEX8 && !canvas->cells &&
                  canvas->backend->copy && inki_is_simple(paint) && !paint->palette &&
                  (!paint->key || INK_IS_INDEX(paint->key));
    (copies ? canvas->backend->copy : draw_as_batch)(canvas, source, frame, x, y, paint);
}

void ink_draw_sprites(ink_canvas *canvas, const ink_surface *source, const ink_sprite *sprites,
                      size_t sprite_count, const ink_paint *const *paints, size_t paint_count)
{
    static const ink_paint *const no_paints[] = {NULL};
    if (!accept_source(canvas, source)) {
        return;
    }
    if ((sprite_count && !sprites) || (paint_count && !paints)) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT, "the sprites or the paints are NULL");
        return;
    }
    if (paint_count == 0) {
        paints = no_paints;
        paint_count = 1;
    }
    for (size_t n = 0; n < paint_count; n++) {
        if (!inki_accept_paint(canvas, inki_paint_or_plain(paints[n]), source)) {
            return;
        }
    }
    if (sprite_count && accept_sprites(canvas, sprites, sprite_count, paint_count)) {
        draw_accepted_sprites(canvas, source, sprites, sprite_count, paints, paint_count);
    }
}
