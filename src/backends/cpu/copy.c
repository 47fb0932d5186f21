/* The commonest lone draw, which only copies indices. Its way to the kernel is kept to tail calls,
 * for the reason that kernels/sprites.h gives. */
#include "backends/cpu/blit.h"

INKI_INLINE bool is_unclipped(ink_rect box, const ink_rect *clip)
{
    return (uint64_t)((uint32_t)box.x - (uint32_t)clip->x) + (uint32_t)box.width <=
               (uint32_t)clip->width &&
           (uint64_t)((uint32_t)box.y - (uint32_t)clip->y) + (uint32_t)box.height <=
               (uint32_t)clip->height;
}

INKI_INLINE bool can_copy(const ink_canvas *canvas, const ink_surface *source,
                          const ink_rect *frame, const ink_paint *paint)
{
    return !(paint->flip & INK_FLIP_DIAGONAL) && !canvas->cpu->plain_only &&
           !inki_surfaces_overlap(source, canvas->target) &&
           inki_holds_frame(source->width, source->height, *frame);
}

INKI_INLINE void copy_area(const ink_canvas *canvas, const ink_surface *source,
                           const ink_rect *frame, ink_rect box, ink_rect area,
                           const ink_paint *paint)
{
    inki_region region = inki_region_of(source->pixels + frame->y * source->stride + frame->x,
                                        source->stride, 1, box, area, paint->flip);
    const ink_surface *target = canvas->target;
    const inki_kernels *kernels = &canvas->cpu->kernels;
    kernels->lone_sprite(target->pixels + area.y * target->stride + area.x, target->stride,
                         region.src, region.stride,
                         (inki_copying){(uint16_t)area.width, (uint16_t)area.height,
                                        inki_raw_key(paint), (uint8_t)paint->bank, region.mirror},
                         kernels->copy);
}

INKI_APART static void copy_awkward_sprite(ink_canvas *canvas, const ink_surface *source,
                                           const ink_rect *given, int32_t x, int32_t y,
                                           const ink_paint *paint)
{
    const ink_rect *frame = given ? given : &(ink_rect){0, 0, source->width, source->height};
    ink_rect box = {x, y, frame->width, frame->height};
    ink_rect area = inki_intersect(canvas->clip, box);
    if (can_copy(canvas, source, frame, paint)) {
        if (area.width > 0) {
            copy_area(canvas, source, frame, box, area, paint);
        }
    } else if (canvas->clip.width > 0) {
        const ink_paint *paints[] = {paint};
        inki_cpu_sprites(canvas, source, &(ink_sprite){.x = x, .y = y, .frame = *frame}, 1, paints,
                         1);
    }
}

void inki_cpu_copy(ink_canvas *canvas, const ink_surface *source, const ink_rect *frame, int32_t x,
                   int32_t y, const ink_paint *paint)
{
    ink_rect box = {x, y, frame ? frame->width : 0, frame ? frame->height : 0};
    if (frame && is_unclipped(box, &canvas->clip) && can_copy(canvas, source, frame, paint)) {
        copy_area(canvas, source, frame, box, box, paint);
    } else {
        copy_awkward_sprite(canvas, source, frame, x, y, paint);
    }
}
