#include "cpu/blit.h"

static void draw_placed_sprite(const inki_blitter *blitter, const ink_sprite *sprite)
{
    inki_placement place;
    if (!inki_place_sprite(&place, blitter->source, sprite, blitter->paint,
                           blitter->canvas->clip)) {
        return;
    }
    if (blitter->cpu->plain_only) {
        inki_plain_blit(blitter->canvas, blitter->source, &place, blitter->paint, sprite->bank);
    } else {
        inki_blit_gathered(blitter, &place, (uint8_t)sprite->bank);
    }
}

/* Whether a frame is all inside the source, and not empty. */
INKI_INLINE bool holds_frame(const ink_surface *source, ink_rect frame)
{
    return ((frame.x | frame.y) >= 0) & (frame.width > 0) & (frame.height > 0) &
           ((int64_t)frame.x + frame.width <= source->width) &
           ((int64_t)frame.y + frame.height <= source->height);
}

/* Most sprites are read straight from the sheet; the others have their texels gathered. */
INKI_INLINE void draw_sprite(const inki_blitter *blitter, const ink_surface *source, ink_rect clip,
                             const ink_sprite *sprite, bool indexed)
{
    const ink_paint *paint = blitter->paint;
    ink_rect frame = sprite->frame;
    unsigned flip = inki_compose_flips(sprite->flip, paint->flip);
    bool scaled =
        (paint->width | paint->height) && ((paint->width && paint->width != frame.width) ||
                                           (paint->height && paint->height != frame.height));
    if (flip & (indexed ? INK_FLIP_DIAGONAL : INK_FLIP_DIAGONAL | INK_FLIP_X) || scaled ||
        !holds_frame(source, frame) || blitter->cpu->plain_only) {
        draw_placed_sprite(blitter, sprite);
        return;
    }
    ink_rect box = {sprite->x, sprite->y, frame.width, frame.height};
    ink_rect area = inki_intersect(clip, box);
    if (area.width == 0) {
        return;
    }
    ptrdiff_t bytes = indexed ? 1 : inki_pixel_bytes(source->format);
    inki_patch patch = inki_patch_of(source->pixels + frame.y * source->stride + frame.x * bytes,
                                     source->stride, bytes, box, area, flip);
    if (indexed) {
        inki_blit_indices(blitter, &patch, (uint8_t)sprite->bank);
    } else {
        inki_blit_colors(blitter, &patch, (uint8_t)sprite->bank);
    }
}

/* A plan need cover only the indices in use. A large batch finds the highest once, for the whole
 * sheet, where that reads fewer texels than looking at each sprite would. */
static int32_t last_index_of_batch(const ink_canvas *canvas, const ink_surface *source,
                                   const ink_sprite *sprites, size_t count)
{
    double texels = (double)count * sprites[0].frame.width * sprites[0].frame.height;
    if (count < 8 || texels * 4 < (double)source->width * source->height) {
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
    inki_blitter blitter = inki_start_blits(
        canvas, source, indexed ? last_index_of_batch(canvas, source, sprites, count) : 0);
    ink_surface sheet = *source;
    ink_rect clip = canvas->clip;
    for (const ink_sprite *sprite = sprites; sprite < sprites + count; sprite++) {
        if (sprite == sprites || sprite->paint != blitter.paint_number) {
            inki_use_paint(&blitter, inki_paint_of(sprite, paints), sprite->paint);
        }
        draw_sprite(&blitter, &sheet, clip, sprite, indexed);
    }
    inki_flush(canvas->cpu);
}

static void draw_separate_source(ink_canvas *canvas, const ink_surface *source,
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
static void draw_overlapping_source(ink_canvas *canvas, const ink_surface *source,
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
    } else {
        draw_separate_source(canvas, source, sprites, count, paints);
    }
}
