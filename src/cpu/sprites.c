#include "cpu/blit.h"

/* Whether a frame is all inside the source, and not empty. A negative number is a huge one here. */
INKI_INLINE bool holds_frame(const ink_surface *source, ink_rect frame)
{
    return (uint64_t)(uint32_t)frame.x + ((uint32_t)frame.width - 1) < (uint32_t)source->width &&
           (uint64_t)(uint32_t)frame.y + ((uint32_t)frame.height - 1) < (uint32_t)source->height;
}

static void draw_awkward_sprite(const inki_blitter *blitter, const ink_sprite *sprite)
{
    const ink_surface *source = blitter->source;
    ink_rect frame = sprite->frame;
    inki_placement place;
    if (!inki_place_sprite(&place, source, sprite, blitter->paint, blitter->canvas->clip)) {
        return;
    }
    if (blitter->cpu->plain_only) {
        inki_plain_blit(blitter->canvas, source, &place, blitter->paint, sprite->bank);
    } else if (place.flip & INK_FLIP_DIAGONAL && source->format == INK_FORMAT_INDEX8 &&
               holds_frame(source, frame) && place.width == frame.height &&
               place.height == frame.width && frame.width >= 8 && frame.height >= 8 &&
               frame.width * frame.height <= (int32_t)sizeof blitter->cpu->gathered) {
        inki_blit_transposed(blitter, inki_pixel_at(source, frame.x, frame.y),
                             (ink_rect){sprite->x, sprite->y, place.width, place.height},
                             place.visible, place.flip, (uint8_t)sprite->bank);
    } else {
        inki_blit_gathered(blitter, &place, (uint8_t)sprite->bank);
    }
}

INKI_INLINE void draw_area(const inki_blitter *blitter, const ink_sprite *sprite, ink_rect area,
                           bool indexed)
{
    const ink_surface *source = blitter->source;
    ink_rect frame = sprite->frame;
    ptrdiff_t bytes = indexed ? 1 : inki_pixel_bytes(source->format);
    inki_swath swath =
        inki_swath_of(source->pixels + frame.y * source->stride + frame.x * bytes, source->stride,
                      bytes, (ink_rect){sprite->x, sprite->y, frame.width, frame.height}, area,
                      sprite->flip ^ blitter->paint->flip);
    if (indexed) {
        inki_blit_indices(blitter, &swath, (uint8_t)sprite->bank);
    } else {
        inki_blit_colors(blitter, &swath, (uint8_t)sprite->bank);
    }
}

/* Any sprite: read straight from the sheet where it can be. */
INKI_APART static void draw_any_sprite(const inki_blitter *blitter, const ink_sprite *sprite)
{
    const ink_paint *paint = blitter->paint;
    bool indexed = blitter->source->format == INK_FORMAT_INDEX8;
    ink_rect frame = sprite->frame;
    if ((sprite->flip | paint->flip) & inki_awkward_flips(blitter, indexed) ||
        (paint->width && paint->width != frame.width) ||
        (paint->height && paint->height != frame.height) || !holds_frame(blitter->source, frame) ||
        blitter->cpu->plain_only) {
        draw_awkward_sprite(blitter, sprite);
        return;
    }
    ink_rect area = inki_intersect(blitter->canvas->clip,
                                   (ink_rect){sprite->x, sprite->y, frame.width, frame.height});
    if (area.width > 0) {
        indexed ? draw_area(blitter, sprite, area, true) : draw_area(blitter, sprite, area, false);
    }
}

/* Whether a sprite whose frame is held lies wholly inside the clip. */
INKI_INLINE bool is_unclipped(const ink_sprite *sprite, const ink_rect *clip)
{
    return (uint64_t)((uint32_t)sprite->x - (uint32_t)clip->x) + (uint32_t)sprite->frame.width <=
               (uint32_t)clip->width &&
           (uint64_t)((uint32_t)sprite->y - (uint32_t)clip->y) + (uint32_t)sprite->frame.height <=
               (uint32_t)clip->height;
}

/* Draws sprites for as long as they have the first one's paint, and returns the next. Most are
 * whole and unscaled, and for those the loop is kept short: it costs as much as their pixels do. */
INKI_INLINE const ink_sprite *draw_run(inki_blitter *blitter, const ink_sprite *sprite,
                                       const ink_sprite *end, const ink_paint *paint, bool indexed)
{
    inki_use_paint(blitter, paint, sprite->paint, indexed);
    unsigned awkward = inki_awkward_flips(blitter, indexed);
    bool usual =
        !(paint->width | paint->height) && !(paint->flip & awkward) && !blitter->cpu->plain_only;
    do {
        if (usual && !(sprite->flip & awkward) && holds_frame(blitter->source, sprite->frame) &&
            is_unclipped(sprite, &blitter->canvas->clip)) {
            draw_area(blitter, sprite,
                      (ink_rect){sprite->x, sprite->y, sprite->frame.width, sprite->frame.height},
                      indexed);
        } else {
            draw_any_sprite(blitter, sprite);
        }
    } while (++sprite < end && sprite->paint == blitter->paint_number);
    return sprite;
}

/* A plan need cover only the indices in use. A large batch finds the highest once, for the whole
 * sheet, where that reads fewer texels than looking at each sprite would. */
static int32_t last_index_of_batch(const ink_canvas *canvas, const ink_surface *source,
                                   const ink_sprite *sprites, size_t count)
{
    if (count < 8 || 4.0 * (double)count * sprites->frame.width * sprites->frame.height <
                         (double)source->width * source->height) {
        return INKI_SCAN_EACH;
    }
    return inki_round_last_index(
        canvas->cpu->kernels.highest(source->pixels, source->stride, source->width, source->height),
        source->palette);
}

INKI_INLINE void draw_batch(ink_canvas *canvas, const ink_surface *source,
                            const ink_sprite *sprites, size_t count, const ink_paint *const *paints,
                            bool indexed)
{
    inki_blitter blitter;
    inki_start_blits(&blitter, canvas, source,
                     indexed ? last_index_of_batch(canvas, source, sprites, count) : 0);
    for (const ink_sprite *sprite = sprites, *end = sprites + count; sprite < end;) {
        sprite = draw_run(&blitter, sprite, end, inki_paint_of(sprite, paints), indexed);
    }
}

INKI_APART static void draw_separate_source(ink_canvas *canvas, const ink_surface *source,
                                            const ink_sprite *sprites, size_t count,
                                            const ink_paint *const *paints)
{
    if (source->format == INK_FORMAT_INDEX8) {
        draw_batch(canvas, source, sprites, count, paints, true);
    } else {
        draw_batch(canvas, source, sprites, count, paints, false);
    }
}

static ink_rect bounds_of_frames(ink_rect whole, const ink_sprite *sprites, size_t count)
{
    int32_t left = whole.width;
    int32_t top = whole.height;
    int32_t right = 0;
    int32_t bottom = 0;
    for (size_t n = 0; n < count; n++) {
        ink_rect held = inki_intersect(whole, sprites[n].frame);
        if (held.width > 0) {
            left = INKI_MIN(left, held.x);
            top = INKI_MIN(top, held.y);
            right = INKI_MAX(right, held.x + held.width);
            bottom = INKI_MAX(bottom, held.y + held.height);
        }
    }
    return inki_clip_edges(whole, left, top, right, bottom);
}

/* Draws from a copy of as much of the source as the sprites show. */
INKI_APART static void draw_overlapping_source(ink_canvas *canvas, const ink_surface *source,
                                               const ink_sprite *sprites, size_t count,
                                               const ink_paint *const *paints)
{
    ink_rect whole = {0, 0, source->width, source->height};
    ink_rect bounds = bounds_of_frames(whole, sprites, count);
    ink_surface *copy = NULL;
    if (bounds.width == 0 ||
        ink_surface_create(&copy,
                           INK_SURFACE(.width = bounds.width, .height = bounds.height,
                                       .format = source->format, .stride = (int32_t)source->stride,
                                       .copy = inki_pixel_at(source, bounds.x, bounds.y),
                                       .palette = source->palette, .allocator = &canvas->allocator,
                                       .error = inki_canvas_error(canvas))) != INK_OK) {
        return;
    }
    for (size_t n = 0; n < count; n++) {
        ink_sprite sprite = sprites[n];
        if (inki_intersect(whole, sprite.frame).width > 0) {
            sprite.frame.x -= bounds.x;
            sprite.frame.y -= bounds.y;
            draw_separate_source(canvas, copy, &sprite, 1, paints);
        }
    }
    ink_surface_destroy(copy);
}

void inki_cpu_sprites(ink_canvas *canvas, const ink_surface *source, const ink_sprite *sprites,
                      size_t count, const ink_paint *const *paints, size_t paint_count)
{
    (void)paint_count;
    if (inki_surfaces_overlap(source, canvas->target) ||
        (canvas->cells && inki_surfaces_overlap(source, canvas->cells->mask))) {
        draw_overlapping_source(canvas, source, sprites, count, paints);
    } else if (count == 1 && source->format == INK_FORMAT_INDEX8) {
        draw_batch(canvas, source, sprites, 1, paints, true);
    } else {
        draw_separate_source(canvas, source, sprites, count, paints);
    }
}
