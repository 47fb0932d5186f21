/* 128-bit walks over a batch of sprites. */
#include "kernels/v128/sprites.h"

#if defined(INKI_V128)

/* A texel that is outside looks up 0, which is clear. */
INKI_V128_STEP void expand_column_by_planes(inki_column column)
{
    const inki_colors *colors = column.blit.table;
    inki_v128x4 planes;
    for (int n = 0; n < 4; n++) {
        planes.part[n] = v_load(colors->planes[n]);
    }
    for (ptrdiff_t y = 0; y < column.blit.height; y++) {
        uint8_t *dst = column.blit.dst + y * column.blit.dst_stride;
        inki_v128 texels = v_or(inki_column_texels(&column, y), column.outside);
        inki_v128x4 words;
        for (int n = 0; n < 4; n++) {
            words.part[n] = v_shuffle(planes.part[n], texels);
        }
        words = v_words_of_planes(words);
        for (ptrdiff_t n = 0; n < 4; n++) {
            v_store(dst + 16 * n, v_words_over(dst + 16 * n, words.part[n]));
        }
    }
}

INKI_V128_STEP void draw_column_v128(inki_column column, uint8_t kind, ptrdiff_t bytes)
{
    bytes == 4 ? expand_column_by_planes(column) : inki_draw_byte_column(column, kind);
}

/* Kept apart, so that whole squares have the loop's registers to themselves. */
INKI_V128 INKI_APART static void draw_other_v128(const inki_sprite_run *run,
                                                 const ink_sprite *sprite, const inki_op *op,
                                                 ptrdiff_t bytes)
{
    ink_rect area = inki_sprite_area(run, sprite);
    if (!inki_suits_columns(run, op, area)) {
        inki_run_op(run, sprite, op, area, bytes);
        return;
    }
    for (int32_t x = 0; x < area.width; x += 16) {
        draw_column_v128(inki_cut_column(run, sprite, op, inki_column_area(area, x), bytes),
                         op->kind, bytes);
    }
}

INKI_V128_STEP const ink_sprite *walk_v128(const inki_sprite_run *run, const ink_sprite *sprite,
                                           const ink_sprite *end, ptrdiff_t bytes)
{
    for (const inki_op *op; sprite < end && (op = inki_op_of(run, sprite)); sprite++) {
        if (inki_is_whole_square(run, sprite) && op->kind) {
            draw_column_v128(inki_whole_column(inki_square_blit(run, sprite, op, bytes)), op->kind,
                             bytes);
        } else if (inki_holds_frame(run->sheet.x, run->sheet.y, sprite->frame)) {
            draw_other_v128(run, sprite, op, bytes);
        } else {
            break;
        }
    }
    return sprite;
}

INKI_V128 static const ink_sprite *
byte_sprites_v128(const inki_sprite_run *run, const ink_sprite *sprite, const ink_sprite *end)
{
    return walk_v128(run, sprite, end, 1);
}

INKI_V128 static const ink_sprite *
word_sprites_v128(const inki_sprite_run *run, const ink_sprite *sprite, const ink_sprite *end)
{
    return walk_v128(run, sprite, end, 4);
}

INKI_V128 static void lone_sprite_v128(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                                       ptrdiff_t src_stride, inki_copying how,
                                       inki_blit_kernel *copy)
{
    inki_copy_lone_sprite(dst, dst_stride, src, src_stride, how, copy);
}

void inki_v128_sprites(inki_kernels *kernels)
{
    kernels->lone_sprite = lone_sprite_v128;
    kernels->byte_sprites = byte_sprites_v128;
    kernels->word_sprites = word_sprites_v128;
}

#endif
