/* Walking a batch of indexed sprites.
 *
 * A sprite's stores miss the cache and retire in order, so every other store made on its way, such
 * as a blit's fields or a saved register, costs as much as a row of its pixels. Each instruction
 * set therefore has the walk and its commonest cases in one loop. */
#ifndef INKI_SPRITES_H
#define INKI_SPRITES_H

#include "base/rect.h"
#include "kernels/kernels.h"

/* The blit kernels that a walk may do the work of by itself. */
typedef enum inki_op_kind {
    INKI_OP_OTHER,
    INKI_OP_KEYED_COPY,
    INKI_OP_SMALL_EDIT,  /* of up to 16 colours */
    INKI_OP_SMALL_EXPAND /* likewise */
} inki_op_kind;

/* How the sprites of one paint and bank are drawn: a blit kernel, and its arguments. */
typedef struct inki_op {
    inki_blit_kernel *kernel;
    const void *table;
    int16_t key;
    uint8_t bank, last_index;
    uint8_t flip; /* the paint's. An op that no walk can draw says INK_FLIP_DIAGONAL */
    uint8_t kind; /* an inki_op_kind */
} inki_op;

/* What one draw has already worked out for a paint and a bank. Its place and its paint tell the
 * bank. */
typedef struct inki_op_slot {
    uint64_t serial;
    uint32_t paint;
    inki_op op;
} inki_op_slot;

enum { INKI_SLOT_COUNT = 256 };

struct inki_sprite_run {
    uint8_t *dst;
    const uint8_t *src;
    ptrdiff_t dst_stride, src_stride;
    ink_rect clip;
    ink_point sheet;  /* the source's size */
    ink_point places; /* how many ways a 16x16 square fits across the clip, and down it */
    ink_point frames; /* the same for the source */
    const inki_op_slot *slots;
    uint64_t serial; /* of the slots that still hold */
};

INKI_INLINE size_t inki_slot_of(uint32_t paint, uint8_t bank)
{
    return (paint * 37 + bank) % INKI_SLOT_COUNT;
}

/* Whether a frame is all inside the source, and not empty. A negative number is a huge one here. */
INKI_INLINE bool inki_holds_frame(int32_t width, int32_t height, ink_rect frame)
{
    return (uint64_t)(uint32_t)frame.x + ((uint32_t)frame.width - 1) < (uint32_t)width &&
           (uint64_t)(uint32_t)frame.y + ((uint32_t)frame.height - 1) < (uint32_t)height;
}

/* A sprite's op, or NULL where the walk must stop. */
INKI_INLINE const inki_op *inki_op_of(const inki_sprite_run *run, const ink_sprite *sprite)
{
    const inki_op_slot *slot = &run->slots[inki_slot_of(sprite->paint, (uint8_t)sprite->bank)];
    bool known = slot->serial == run->serial && slot->paint == sprite->paint &&
                 !((sprite->flip | slot->op.flip) & INK_FLIP_DIAGONAL);
    return known ? &slot->op : NULL;
}

/* Whether a sprite is 16x16, and is all in the source and all in the clip. */
INKI_INLINE bool inki_is_whole_square(const inki_sprite_run *run, const ink_sprite *sprite)
{
    return sprite->frame.width == 16 && sprite->frame.height == 16 &&
           (uint32_t)sprite->x - (uint32_t)run->clip.x < (uint32_t)run->places.x &&
           (uint32_t)sprite->y - (uint32_t)run->clip.y < (uint32_t)run->places.y &&
           (uint32_t)sprite->frame.x < (uint32_t)run->frames.x &&
           (uint32_t)sprite->frame.y < (uint32_t)run->frames.y;
}

/* Texels in rows, ready for a kernel but for its table, and their place on the target. */
typedef struct inki_region {
    const uint8_t *src;
    ptrdiff_t stride;
    ink_rect area;
    bool mirror;
} inki_region;

/* The region that shows `area` of an unscaled picture with its corner at x, y on the target.
 * `pixels` is its top left texel, and `flip` has only mirrors. */
INKI_INLINE inki_region inki_region_of(const uint8_t *pixels, ptrdiff_t stride, ptrdiff_t bytes,
                                       ink_rect box, ink_rect area, unsigned flip)
{
    /* Flips are as good as random in a batch, so these are masks and not branches. */
    ptrdiff_t mirrored = -(ptrdiff_t)(flip & INK_FLIP_X);
    ptrdiff_t upended = -(ptrdiff_t)(flip / INK_FLIP_Y & 1);
    ptrdiff_t left = ((area.x - box.x) ^ mirrored) + (mirrored & (box.width - area.width + 1));
    ptrdiff_t top = ((area.y - box.y) ^ upended) + (upended & box.height);
    return (inki_region){pixels + top * stride + left * bytes, (stride ^ upended) - upended, area,
                         flip & INK_FLIP_X};
}

/* The blit that draws `area` of a sprite, on a target of `bytes` a pixel. */
INKI_INLINE inki_blit inki_sprite_blit(const inki_sprite_run *run, const ink_sprite *sprite,
                                       const inki_op *op, ink_rect area, ptrdiff_t bytes)
{
    ink_rect frame = sprite->frame;
    inki_region region = inki_region_of(
        run->src + frame.y * run->src_stride + frame.x, run->src_stride, 1,
        (ink_rect){sprite->x, sprite->y, frame.width, frame.height}, area, sprite->flip ^ op->flip);
    return (inki_blit){.dst = run->dst + area.y * run->dst_stride + area.x * bytes,
                       .src = region.src,
                       .dst_stride = run->dst_stride,
                       .src_stride = region.stride,
                       .table = op->table,
                       .width = area.width,
                       .height = area.height,
                       .key = op->key,
                       .bank = op->bank,
                       .last_index = op->last_index,
                       .mirror = region.mirror};
}

INKI_INLINE inki_blit inki_square_blit(const inki_sprite_run *run, const ink_sprite *sprite,
                                       const inki_op *op, ptrdiff_t bytes)
{
    return inki_sprite_blit(run, sprite, op, (ink_rect){sprite->x, sprite->y, 16, 16}, bytes);
}

/* The part of the target that a sprite shows on, which may have no width. */
INKI_INLINE ink_rect inki_sprite_area(const inki_sprite_run *run, const ink_sprite *sprite)
{
    return inki_intersect(
        run->clip, (ink_rect){sprite->x, sprite->y, sprite->frame.width, sprite->frame.height});
}

INKI_INLINE void inki_run_op(const inki_sprite_run *run, const ink_sprite *sprite,
                             const inki_op *op, ink_rect area, ptrdiff_t bytes)
{
    if (area.width > 0) {
        inki_blit blit = inki_sprite_blit(run, sprite, op, area, bytes);
        op->kernel(&blit);
    }
}

INKI_INLINE inki_blit inki_lone_blit(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                                     ptrdiff_t src_stride, inki_copying how)
{
    return (inki_blit){dst,       src,        dst_stride, src_stride, NULL,
                       how.width, how.height, how.key,    how.bank,   .mirror = how.mirror};
}

void inki_lone_sprite_portable(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                               ptrdiff_t src_stride, inki_copying how, inki_blit_kernel *copy);

#endif
