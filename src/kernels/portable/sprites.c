/* The portable walks over a batch of sprites, which leave every blit to its op's kernel. */
#include "kernels/sprites.h"

INKI_INLINE const ink_sprite *walk_portable(const inki_sprite_run *run, const ink_sprite *sprite,
                                            const ink_sprite *end, ptrdiff_t bytes)
{
    for (const inki_op *op; sprite < end && (op = inki_op_of(run, sprite)) &&
                            inki_holds_frame(run->sheet.x, run->sheet.y, sprite->frame);
         sprite++) {
        inki_run_op(run, sprite, op, inki_sprite_area(run, sprite), bytes);
    }
    return sprite;
}

static const ink_sprite *byte_sprites_portable(const inki_sprite_run *run, const ink_sprite *sprite,
                                               const ink_sprite *end)
{
    return walk_portable(run, sprite, end, 1);
}

static const ink_sprite *word_sprites_portable(const inki_sprite_run *run, const ink_sprite *sprite,
                                               const ink_sprite *end)
{
    return walk_portable(run, sprite, end, 4);
}

void inki_lone_sprite_portable(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                               ptrdiff_t src_stride, inki_copying how, inki_blit_kernel *copy)
{
    inki_blit blit = inki_lone_blit(dst, dst_stride, src, src_stride, how);
    copy(&blit);
}

void inki_portable_sprites(inki_kernels *kernels)
{
    kernels->lone_sprite = inki_lone_sprite_portable;
    kernels->byte_sprites = byte_sprites_portable;
    kernels->word_sprites = word_sprites_portable;
}
