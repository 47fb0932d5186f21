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
    ink_color paper = inki_cell_color(canvas->cells, canvas->target->palette, color);
    if (paper || !color) {
        return paper;
    }
    ink_rgba entry = inki_resolve(color, canvas->target->palette, INKI_BLACK);
    return inki_cell_color(canvas->cells, canvas->target->palette, INK_RGB(inki_rgb_of(entry)));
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

INKI_INLINE void draw_accepted_sprites(ink_canvas *canvas, const ink_sprite *sprites, size_t count,
                                       inki_paints *paints)
{
    const ink_surface *source = paints->use.source;
    if (canvas->clip.width == 0) {
        return;
    }
    canvas->backend->sprites(canvas, source, sprites, count, paints);
    for (size_t n = 0; canvas->cells && n < count; n++) {
        const inki_paint *paint = inki_paint_of(&sprites[n], paints);
        inki_placement place;
        if (inki_stamps(paint->stamp) &&
            inki_place_sprite(&place, source, &sprites[n], paint, canvas->clip)) {
            inki_stamp_area(canvas->cells, place.visible, paint->stamp);
        }
    }
}

INKI_APART static void draw_as_batch(ink_canvas *canvas, const ink_surface *source,
                                     const ink_rect *frame, int32_t x, int32_t y,
                                     const ink_paint *paint)
{
    inki_paints paints;
    if (inki_accept_object(canvas, source, "source surface") &&
        inki_accept_paint(canvas, &paints.current, paint, source)) {
        ink_sprite sprite = {
            x, y, .frame = frame ? *frame : (ink_rect){0, 0, source->width, source->height}};
        paints.use = inki_use_on(canvas, source);
        paints.number = 0;
        draw_accepted_sprites(canvas, &sprite, 1, &paints);
    }
}

void ink_draw(ink_canvas *canvas, const ink_surface *source, const ink_rect *frame, int32_t x,
              int32_t y, const ink_paint *paint)
{
    bool may_copy = canvas && source && source->format == INK_FORMAT_INDEX8 && !source->palette &&
                    canvas->target->format == INK_FORMAT_INDEX8 && !canvas->cells &&
                    canvas->backend->copy && !inki_surfaces_overlap(source, canvas->target);
    if (may_copy && !paint) {
        canvas->backend->copy(canvas, source, frame, x, y, (inki_copy_paint){0});
    } else if (may_copy && inki_is_simple(paint) && !paint->palette &&
               !(paint->flip & INK_FLIP_DIAGONAL) && (!paint->key || INK_IS_INDEX(paint->key))) {
        canvas->backend->copy(
            canvas, source, frame, x, y,
            (inki_copy_paint){paint->key, (uint8_t)paint->bank, (uint8_t)paint->flip});
    } else {
        draw_as_batch(canvas, source, frame, x, y, paint);
    }
}

void ink_draw_sprites(ink_canvas *canvas, const ink_surface *source, const ink_sprite *sprites,
                      size_t sprite_count, const ink_paint *const *paints, size_t paint_count)
{
    static const ink_paint *const no_paints[] = {NULL};
    if (!inki_accept_object(canvas, source, "source surface")) {
        return;
    }
    if ((sprite_count && !sprites) || (paint_count && !paints)) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT, "the sprites or the paints are NULL");
        return;
    }
    inki_paints batch = {inki_load_paint, paint_count ? paints : no_paints,
                         .use = inki_use_on(canvas, source)};
    paint_count = INKI_MAX(paint_count, 1);
    for (size_t n = 0; n < paint_count; n++) {
        ink_paint spare;
        if (!inki_import_paint(&spare, batch.given[n], batch.use, inki_canvas_error(canvas))) {
            return;
        }
    }
    if (sprite_count && accept_sprites(canvas, sprites, sprite_count, paint_count)) {
        inki_load_paint(&batch, sprites->paint);
        draw_accepted_sprites(canvas, sprites, sprite_count, &batch);
    }
}
