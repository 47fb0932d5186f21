/* The portable walks over a batch of sprites, which leave every blit to its op's kernel. */
#include "kernels/sprites.h"

#define NEVER_BY_ITSELF(blit, kind) ((void)(blit), false)

INKI_DEFINE_SPRITE_WALK(, byte_sprites_portable, 1, NEVER_BY_ITSELF)
INKI_DEFINE_SPRITE_WALK(, word_sprites_portable, 4, NEVER_BY_ITSELF)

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
