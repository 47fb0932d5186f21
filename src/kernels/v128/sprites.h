/* Sprites of up to 16 colours, drawn in columns 16 pixels wide. AVX2 draws bytes with this too. */
#ifndef INKI_V128_SPRITES_H
#define INKI_V128_SPRITES_H

#include "kernels/sprites.h"
#include "kernels/v128/v128.h"

#if defined(INKI_V128)

/* Sixteen bytes of each row of the source, bound for sixteen pixels of the target. Where a sprite
 * has fewer, the column takes in its neighbours, and `outside` masks them off. */
typedef struct inki_column {
    inki_blit blit;
    inki_v128 order, outside;
} inki_column;

INKI_V128_STEP inki_column inki_whole_column(inki_blit blit)
{
    return (inki_column){blit, v_piece_order(16, blit.mirror), v_all8(0)};
}

/* The column that draws a sprite's `area`, at most 16 wide. It is slid to lie in the clip and in
 * the source, which must both be as wide as that. */
INKI_V128_STEP inki_column inki_cut_column(const inki_sprite_run *run, const ink_sprite *sprite,
                                           const inki_op *op, ink_rect area, ptrdiff_t bytes)
{
    inki_blit blit = inki_sprite_blit(run, sprite, op, area, bytes);
    int32_t mirrored = -(int32_t)blit.mirror;
    int32_t from = sprite->frame.x + ((area.x - sprite->x) ^ mirrored) +
                   (mirrored & (sprite->frame.width - area.width + 1));
    int32_t dst_slide = INKI_MAX(area.x - run->clip.x - (run->places.x - 1), 0);
    int32_t src_slide = INKI_MAX(from - (run->frames.x - 1), 0);
    blit.dst -= dst_slide * bytes;
    blit.src -= src_slide;
    inki_v128 places = v_sub8(v_count(), v_all8(dst_slide));
    inki_v128 outside = v_equal8(v_max8(places, v_all8(area.width)), places);
    inki_v128 order =
        v_add8(v_xor(places, v_all8(mirrored)), v_all8(src_slide + (mirrored & area.width)));
    return (inki_column){blit, order, outside};
}

INKI_V128_STEP inki_v128 inki_column_texels(const inki_column *column, ptrdiff_t y)
{
    return v_shuffle(v_load(column->blit.src + y * column->blit.src_stride), column->order);
}

INKI_V128_STEP void inki_copy_column(inki_column column)
{
    inki_v128 key = v_all8(column.blit.key);
    inki_v128 bank = v_all8(column.blit.bank);
    INKI_EACH_ROW (y, column.blit.height) {
        uint8_t *dst = column.blit.dst + y * column.blit.dst_stride;
        inki_v128 texels = inki_column_texels(&column, y);
        v_store(dst, v_select(v_or(v_equal8(texels, key), column.outside), v_load(dst),
                              v_add8(texels, bank)));
    }
}

/* A texel that is outside looks up 0, so the table holds what to clear and not what to keep. */
INKI_V128_STEP void inki_edit_column(inki_column column)
{
    const inki_edits *edits = column.blit.table;
    inki_v128 clear = v_xor(v_load(edits->keep), v_all8(255));
    inki_v128 put = v_load(edits->put);
    INKI_EACH_ROW (y, column.blit.height) {
        uint8_t *dst = column.blit.dst + y * column.blit.dst_stride;
        inki_v128 texels = v_or(inki_column_texels(&column, y), column.outside);
        v_store(dst,
                v_xor(v_and_not(v_load(dst), v_shuffle(clear, texels)), v_shuffle(put, texels)));
    }
}

INKI_V128_STEP void inki_draw_byte_column(inki_column column, uint8_t kind)
{
    kind == INKI_OP_KEYED_COPY ? inki_copy_column(column) : inki_edit_column(column);
}

/* Whether a walk can draw any sprite of this op in cut columns. Wide ones are quicker by rows. */
INKI_INLINE bool inki_suits_columns(const inki_sprite_run *run, const inki_op *op, ink_rect area)
{
    return op->kind && area.width <= 64 && run->places.x && run->frames.x;
}

/* The part of a sprite's area that is `x` pixels from its left, and at most 16 wide. */
INKI_INLINE ink_rect inki_column_area(ink_rect area, int32_t x)
{
    return (ink_rect){area.x + x, area.y, INKI_MIN(area.width - x, 16), area.height};
}

INKI_V128_STEP void inki_copy_lone_sprite(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                                          ptrdiff_t src_stride, inki_copying how,
                                          inki_blit_kernel *copy)
{
    if (how.key == INKI_NO_KEY || how.width != 16) {
        inki_lone_sprite_portable(dst, dst_stride, src, src_stride, how, copy);
    } else if (how.height == 16) {
        how.height = 16; /* spelt out, so that the rows are unrolled */
        inki_copy_column(inki_whole_column(inki_lone_blit(dst, dst_stride, src, src_stride, how)));
    } else {
        inki_copy_column(inki_whole_column(inki_lone_blit(dst, dst_stride, src, src_stride, how)));
    }
}

#endif

#endif
