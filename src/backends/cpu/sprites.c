/* Batches of sprites. */
#include "backends/cpu/blit.h"

INKI_INLINE inki_sprite_run start_sprite_run(const ink_surface *target, ink_rect clip,
                                             const ink_surface *source)
{
    return (inki_sprite_run){
        target->pixels,
        source->pixels,
        target->stride,
        source->stride,
        clip,
        {source->width, source->height},
        {INKI_MAX(clip.width - 15, 0), INKI_MAX(clip.height - 15, 0)},
        .frames = {INKI_MAX(source->width - 15, 0), INKI_MAX(source->height - 15, 0)}};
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
        inki_plain_blit(blitter->canvas, source, &place, blitter->paint, (uint8_t)sprite->bank);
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

/* Any sprite: read straight from the sheet where it can be. */
INKI_APART static void draw_any_sprite(const inki_blitter *blitter, const ink_sprite *sprite)
{
    const inki_paint *paint = blitter->paint;
    const ink_surface *source = blitter->source;
    ink_rect frame = sprite->frame;
    if ((sprite->flip | paint->flip) & inki_awkward_flips(blitter) ||
        (paint->width && paint->width != frame.width) ||
        (paint->height && paint->height != frame.height) ||
        !inki_holds_frame(source->width, source->height, frame) || blitter->cpu->plain_only) {
        draw_awkward_sprite(blitter, sprite);
        return;
    }
    ink_rect box = {sprite->x, sprite->y, frame.width, frame.height};
    ink_rect area = inki_intersect(blitter->canvas->clip, box);
    if (area.width > 0) {
        inki_region region =
            inki_region_of(inki_pixel_at(source, frame.x, frame.y), source->stride,
                           inki_pixel_bytes(source->format), box, area, sprite->flip ^ paint->flip);
        blitter->path->draw(blitter, &region, (uint8_t)sprite->bank);
    }
}

static inki_op_kind kind_of(const inki_kernels *kernels, const inki_op *op)
{
    if (op->kernel == kernels->copy) {
        return op->key == INKI_NO_KEY ? INKI_OP_OTHER : INKI_OP_KEYED_COPY;
    }
    if (op->last_index >= 16) {
        return INKI_OP_OTHER;
    }
    if (op->kernel == kernels->edit) {
        return INKI_OP_SMALL_EDIT;
    }
    return op->kernel == kernels->expand ? INKI_OP_SMALL_EXPAND : INKI_OP_OTHER;
}

/* Tells the walk how to draw the sprites of this one's paint and bank, if it can draw them. */
static bool note_op(const inki_blitter *blitter, const ink_sprite *sprite)
{
    inki_cpu *cpu = blitter->cpu;
    const inki_paint *paint = blitter->paint;
    uint8_t bank = (uint8_t)sprite->bank;
    inki_op_slot *slot = &cpu->slots[inki_slot_of(sprite->paint, bank)];
    if (!inki_serves(INKI_FROM_INDICES | INKI_TO_INDICES | INKI_TO_COLORS | INKI_SHADES, paint) ||
        (sprite->flip | paint->flip) & INK_FLIP_DIAGONAL) {
        return false;
    }
    if (inki_takes_path(blitter, INKI_PATH_COPY)) {
        *slot = (inki_op_slot){cpu->luts.serial, sprite->paint,
                               .op = {cpu->kernels.copy, .key = inki_raw_key(paint->key),
                                      .bank = (uint8_t)(paint->bank + bank)}};
    } else {
        /* A sprite that does not show is not worth a LUT. */
        ink_rect box = {sprite->x, sprite->y, sprite->frame.width, sprite->frame.height};
        if (blitter->last_index == INKI_SCAN_EACH ||
            !inki_intersect(blitter->canvas->clip, box).width) {
            return false;
        }
        const inki_lut *lut = inki_lut_for(blitter, bank, (uint8_t)blitter->last_index, NULL);
        if (!lut || !lut->kernel) {
            return false;
        }
        *slot = (inki_op_slot){
            cpu->luts.serial, sprite->paint,
            .op = {lut->kernel, lut->table, lut->key, lut->bank, .last_index = lut->last_index}};
    }
    slot->op.flip = paint->flip;
    slot->op.kind = (uint8_t)kind_of(&cpu->kernels, &slot->op);
    return true;
}

/* A LUT need cover only the indices in use. A large batch finds the highest once, for the whole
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
                                            inki_paints *paints)
{
    const inki_cpu *cpu = canvas->cpu;
    bool indexed = source->format == INK_FORMAT_INDEX8;
    bool walks = indexed && count > 1 && !cpu->plain_only;
    inki_sprite_kernel *walk = canvas->target->format == INK_FORMAT_INDEX8
                                   ? cpu->kernels.byte_sprites
                                   : cpu->kernels.word_sprites;
    inki_sprite_run run = start_sprite_run(canvas->target, canvas->clip, source);
    run.slots = cpu->slots;
    inki_blitter blitter;
    inki_start_blits(&blitter, canvas, source,
                     indexed ? last_index_of_batch(canvas, source, sprites, count) : 0);
    for (const ink_sprite *sprite = sprites, *end = sprites + count; sprite < end;) {
        if (sprite == sprites || sprite->paint != blitter.paint_number) {
            inki_use_paint(&blitter, inki_paint_of(sprite, paints), sprite->paint);
        }
        const ink_sprite *next = sprite;
        if (walks && note_op(&blitter, sprite)) {
            run.serial = cpu->luts.serial;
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
                                               inki_paints *paints)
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
                      size_t count, inki_paints *paints)
{
    if (inki_surfaces_overlap(source, canvas->target) ||
        (canvas->cells && inki_surfaces_overlap(source, canvas->cells->mask))) {
        draw_overlapping_source(canvas, source, sprites, count, paints);
    } else {
        draw_separate_source(canvas, source, sprites, count, paints);
    }
}
