/* Batches of sprites. */
#include "cpu/blit.h"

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
               inki_holds_frame(source->width, source->height, frame) &&
               place.width == frame.height && place.height == frame.width && frame.width >= 8 &&
               frame.height >= 8 &&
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
        (paint->height && paint->height != frame.height) ||
        !inki_holds_frame(blitter->source->width, blitter->source->height, frame) ||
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

static inki_job_kind job_of(const inki_kernels *kernels, const inki_stroke *stroke)
{
    if (stroke->kernel == kernels->copy) {
        return stroke->key == INKI_NO_KEY ? INKI_DOES_OTHER : INKI_DOES_KEYED_COPY;
    }
    if (stroke->last_index >= 16) {
        return INKI_DOES_OTHER;
    }
    if (stroke->kernel == kernels->edit) {
        return INKI_DOES_SMALL_EDIT;
    }
    return stroke->kernel == kernels->expand ? INKI_DOES_SMALL_EXPAND : INKI_DOES_OTHER;
}

/* Tells the walk how to draw the sprites of this one's paint and bank, if it can draw them. */
static bool note_stroke(const inki_blitter *blitter, const ink_sprite *sprite)
{
    inki_cpu *cpu = blitter->cpu;
    const ink_paint *paint = blitter->paint;
    uint8_t bank = (uint8_t)sprite->bank;
    inki_memo *memo = &cpu->memos[inki_memo_place(sprite->paint, bank)];
    if (paint->width || paint->height || (sprite->flip | paint->flip) & INK_FLIP_DIAGONAL) {
        return false;
    }
    if (blitter->raw) {
        *memo = (inki_memo){cpu->plans.serial, sprite->paint,
                            .stroke = {cpu->kernels.copy, .key = blitter->key,
                                       .bank = (uint8_t)((uint32_t)paint->bank + bank)}};
    } else {
        /* A sprite that does not show is not worth a plan. */
        ink_rect box = {sprite->x, sprite->y, sprite->frame.width, sprite->frame.height};
        if (blitter->last_index == INKI_SCAN_EACH ||
            !inki_intersect(blitter->canvas->clip, box).width) {
            return false;
        }
        const inki_plan *plan = inki_plan_for(blitter, bank, (uint8_t)blitter->last_index);
        if (!plan || !plan->kernel) {
            return false;
        }
        memo->stroke = (inki_stroke){plan->kernel, plan->table, plan->key, plan->bank,
                                     .last_index = plan->last_index};
    }
    memo->stroke.flip = (uint8_t)paint->flip;
    memo->stroke.does = (uint8_t)job_of(&cpu->kernels, &memo->stroke);
    return true;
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

/* A kernel walks as much of an indexed batch as it can be told how to. The rest are drawn one by
 * one. */
INKI_APART static void draw_separate_source(ink_canvas *canvas, const ink_surface *source,
                                            const ink_sprite *sprites, size_t count,
                                            const ink_paint *const *paints)
{
    const inki_cpu *cpu = canvas->cpu;
    bool indexed = source->format == INK_FORMAT_INDEX8;
    bool walks = indexed && count > 1 && !canvas->cells && !cpu->plain_only;
    inki_sprite_kernel *walk = canvas->target->format == INK_FORMAT_INDEX8
                                   ? cpu->kernels.byte_sprites
                                   : cpu->kernels.word_sprites;
    inki_sprite_run run = inki_start_sprites(canvas->target, canvas->clip, source);
    run.memos = cpu->memos;
    inki_blitter blitter;
    inki_start_blits(&blitter, canvas, source,
                     indexed ? last_index_of_batch(canvas, source, sprites, count) : 0);
    for (const ink_sprite *sprite = sprites, *end = sprites + count; sprite < end;) {
        if (sprite == sprites || sprite->paint != blitter.paint_number) {
            inki_use_paint(&blitter, inki_paint_of(sprite, paints), sprite->paint, indexed);
        }
        const ink_sprite *next = sprite;
        if (walks && note_stroke(&blitter, sprite)) {
            run.serial = cpu->plans.serial;
            next = walk(&run, sprite, end);
        }
        if (next == sprite) {
            draw_any_sprite(&blitter, next++);
        }
        sprite = next;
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
    } else {
        draw_separate_source(canvas, source, sprites, count, paints);
    }
}
