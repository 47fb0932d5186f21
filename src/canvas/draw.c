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

void inki_put_sprites(ink_canvas *canvas, const ink_sprite *sprites, size_t count,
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

const ink_surface *inki_detach_source(ink_canvas *canvas, const ink_surface *source,
                                      ink_surface **copy)
{
    *copy = NULL;
    if (!inki_shares_memory(canvas, source)) {
        return source;
    }
    if (canvas->backend->download) {
        canvas->backend->download(canvas);
    }
    (void)ink_surface_create(
        copy, INK_SURFACE(.width = source->width, .height = source->height,
                          .format = source->format, .stride = (int32_t)source->stride,
                          .copy = source->pixels, .palette = source->palette,
                          .allocator = &canvas->allocator, .error = inki_canvas_error(canvas)));
    return *copy;
}

/* `given` has been imported, and the source detached. */
static void draw_elaborate_sprite(ink_canvas *canvas, const ink_surface *source,
                                  const ink_sprite *sprite, const ink_paint *given)
{
    inki_subject subject;
    if (inki_choose_subject(&subject, source, &sprite->frame, NULL, inki_canvas_error(canvas)) ==
        INK_OK) {
        subject.x = (int64_t)sprite->x - canvas->camera.x;
        subject.y = (int64_t)sprite->y - canvas->camera.y;
        subject.bank = (uint8_t)sprite->bank;
        subject.flip = (uint8_t)sprite->flip;
        inki_draw_subject(canvas, &subject, given);
    }
}

static ink_sprite seen_by_camera(const ink_canvas *canvas, ink_sprite sprite)
{
    sprite.x = inki_saturate((int64_t)sprite.x - canvas->camera.x);
    sprite.y = inki_saturate((int64_t)sprite.y - canvas->camera.y);
    return sprite;
}

INKI_APART static void draw_as_batch(ink_canvas *canvas, const ink_surface *source,
                                     const ink_rect *frame, int32_t x, int32_t y,
                                     const ink_paint *paint)
{
    ink_paint spare;
    paint = inki_accept_object(canvas, source, "source surface")
                ? inki_accept_paint(canvas, &spare, paint, source)
                : NULL;
    if (!paint) {
        return;
    }
    ink_sprite sprite = {x, y,
                         .frame = frame ? *frame : (ink_rect){0, 0, source->width, source->height}};
    if (inki_is_elaborate(paint)) {
        ink_surface *copy;
        source = inki_detach_source(canvas, source, &copy);
        if (source) {
            draw_elaborate_sprite(canvas, source, &sprite, paint);
        }
        ink_surface_destroy(copy);
        return;
    }
    inki_paints paints;
    paints.use = inki_use_on(canvas, source);
    paints.number = 0;
    inki_resolve_paint(&paints.current, paint, paints.use);
    sprite = seen_by_camera(canvas, sprite);
    inki_put_sprites(canvas, &sprite, 1, &paints);
}

/* A batch that a back end cannot take as it is. Its ordinary sprites still go in runs. */
INKI_APART static void draw_mixed_batch(ink_canvas *canvas, const ink_sprite *sprites, size_t count,
                                        inki_paints *paints, bool any_elaborate)
{
    ink_surface *copy;
    ink_sprite run[512];
    size_t length = 0;
    paints->use.source = inki_detach_source(canvas, paints->use.source, &copy);
    for (size_t n = 0; paints->use.source && n < count; n++) {
        ink_paint spare;
        const ink_paint *given =
            any_elaborate ? inki_full_paint(&spare, paints->given[sprites[n].paint]) : NULL;
        bool is_elaborate = given && inki_is_elaborate(given);
        if (!is_elaborate) {
            run[length++] = seen_by_camera(canvas, sprites[n]);
        }
        if (length && (is_elaborate || length == INKI_COUNT(run) || n + 1 == count)) {
            inki_load_paint(paints, run->paint);
            inki_put_sprites(canvas, run, length, paints);
            length = 0;
        }
        if (is_elaborate) {
            draw_elaborate_sprite(canvas, paints->use.source, &sprites[n], given);
        }
    }
    ink_surface_destroy(copy);
}

void ink_draw(ink_canvas *canvas, const ink_surface *source, const ink_rect *frame, int32_t x,
              int32_t y, const ink_paint *paint)
{
    bool may_copy = canvas && source && source->format == INK_FORMAT_INDEX8 && !source->palette &&
                    canvas->target->format == INK_FORMAT_INDEX8 && !canvas->cells &&
                    canvas->backend->copy && !inki_surfaces_overlap(source, canvas->target);
    if (!may_copy ||
        (paint && (!inki_is_simple(paint) || paint->palette || paint->flip & INK_FLIP_DIAGONAL ||
                   (paint->key && !INK_IS_INDEX(paint->key))))) {
        draw_as_batch(canvas, source, frame, x, y, paint);
        return;
    }
    if (canvas->camera.x | canvas->camera.y) {
        x = inki_saturate((int64_t)x - canvas->camera.x);
        y = inki_saturate((int64_t)y - canvas->camera.y);
    }
    canvas->backend->copy(
        canvas, source, frame, x, y,
        paint ? (inki_copy_paint){paint->key, (uint8_t)paint->bank, (uint8_t)paint->flip}
              : (inki_copy_paint){0});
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
    bool any_elaborate = false;
    for (size_t n = 0; n < paint_count; n++) {
        ink_paint spare;
        const ink_paint *paint = inki_accept_paint(canvas, &spare, batch.given[n], source);
        if (!paint) {
            return;
        }
        any_elaborate = any_elaborate || inki_is_elaborate(paint);
    }
    if (!sprite_count || !accept_sprites(canvas, sprites, sprite_count, paint_count)) {
        return;
    }
    if (any_elaborate || canvas->camera.x || canvas->camera.y) {
        draw_mixed_batch(canvas, sprites, sprite_count, &batch, any_elaborate);
    } else {
        inki_load_paint(&batch, sprites->paint);
        inki_put_sprites(canvas, sprites, sprite_count, &batch);
    }
}
