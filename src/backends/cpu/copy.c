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

INKI_INLINE void copy_area(const ink_canvas *canvas, const ink_surface *source,
                           const ink_rect *frame, ink_rect box, ink_rect area,
                           inki_copy_paint paint)
{
    inki_region region = inki_region_of(source->pixels + frame->y * source->stride + frame->x,
                                        source->stride, 1, box, area, paint.flip);
    const ink_surface *target = canvas->target;
    const inki_kernels *kernels = &canvas->cpu->kernels;
    kernels->lone_sprite(target->pixels + area.y * target->stride + area.x, target->stride,
                         region.src, region.stride,
                         (inki_copying){(uint16_t)area.width, (uint16_t)area.height,
                                        inki_raw_key(paint.key), paint.bank, region.mirror},
                         kernels->copy);
}

/* What lies outside the source is cut off first. A mirror moves the cut to the other side. */
INKI_APART static void copy_clipped_sprite(ink_canvas *canvas, const ink_surface *source,
                                           const ink_rect *given, int32_t x, int32_t y,
                                           inki_copy_paint paint)
{
    ink_rect whole = {0, 0, source->width, source->height};
    ink_rect frame = given ? *given : whole;
    ink_rect held = inki_intersect(whole, frame);
    int64_t left = (int64_t)held.x - frame.x;
    int64_t top = (int64_t)held.y - frame.y;
    left = x + (paint.flip & INK_FLIP_X ? frame.width - left - held.width : left);
    top = y + (paint.flip & INK_FLIP_Y ? frame.height - top - held.height : top);
    ink_rect area = inki_clip_edges(canvas->clip, left, top, left + held.width, top + held.height);
    if (area.width > 0) {
        copy_area(canvas, source, &held,
                  (ink_rect){(int32_t)left, (int32_t)top, held.width, held.height}, area, paint);
    }
}

void inki_cpu_copy(ink_canvas *canvas, const ink_surface *source, const ink_rect *frame, int32_t x,
                   int32_t y, inki_copy_paint paint)
{
    ink_rect box = {x, y, frame ? frame->width : 0, frame ? frame->height : 0};
    if (frame && is_unclipped(box, &canvas->clip) &&
        inki_holds_frame(source->width, source->height, *frame)) {
        copy_area(canvas, source, frame, box, box, paint);
    } else {
        copy_clipped_sprite(canvas, source, frame, x, y, paint);
    }
}
