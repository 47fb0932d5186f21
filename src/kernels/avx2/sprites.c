/* AVX2 walks over a batch of sprites. They draw rows of exactly 16 texels by themselves. */
#include "kernels/sprites.h"
#include "kernels/avx2/pieces.h"

#if defined(INKI_X86)

INKI_AVX2_STEP __m128i sixteen_texels(inki_blit blit, ptrdiff_t y)
{
    return _mm_shuffle_epi8(
        v_load(blit.src + y * blit.src_stride),
        _mm_xor_si128(v_count(), _mm_set1_epi8((char)(15 & -(int)blit.mirror))));
}

INKI_AVX2_STEP void copy_rows_of_sixteen(inki_blit blit)
{
    __m128i key = _mm_set1_epi8((char)blit.key);
    __m128i bank = _mm_set1_epi8((char)blit.bank);
    INKI_EACH_ROW (y, blit.height) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        __m128i texels = sixteen_texels(blit, y);
        v_store(dst, _mm_blendv_epi8(_mm_add_epi8(texels, bank), v_load(dst),
                                     _mm_cmpeq_epi8(texels, key)));
    }
}

INKI_AVX2_STEP void edit_rows_of_sixteen(inki_blit blit)
{
    const inki_edits *edits = blit.table;
    __m128i keep = v_load(edits->keep);
    __m128i put = v_load(edits->put);
    INKI_EACH_ROW (y, blit.height) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        __m128i texels = sixteen_texels(blit, y);
        v_store(dst, _mm_xor_si128(_mm_and_si128(_mm_shuffle_epi8(keep, texels), v_load(dst)),
                                   _mm_shuffle_epi8(put, texels)));
    }
}

/* `order` mirrors the row's texels, and puts each of one half at the bottom of a word. */
INKI_AVX2_STEP void expand_half_row(uint8_t *dst, __m256i texels, __m256i order,
                                    const __m256i colors[2])
{
    __m256i words = pick_of_sixteen(colors[0], colors[1], _mm256_shuffle_epi8(texels, order));
    inki_store32(dst, words_over(dst, words, true));
}

INKI_AVX2_STEP void expand_rows_of_sixteen(inki_blit blit)
{
    const inki_colors *table = blit.table;
    const __m256i colors[2] = {inki_load32(table->words), inki_load32(table->words + 8)};
    __m256i left = _mm256_xor_si256(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                                    _mm256_set1_epi32(15 & -(int32_t)blit.mirror));
    __m256i right = _mm256_xor_si256(left, _mm256_set1_epi32(8));
    INKI_EACH_ROW (y, blit.height) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        __m256i texels = _mm256_broadcastsi128_si256(v_load(blit.src + y * blit.src_stride));
        expand_half_row(dst, texels, left, colors);
        expand_half_row(dst + 32, texels, right, colors);
    }
}

INKI_AVX2_STEP void draw_rows_avx2(inki_blit blit, uint8_t kind, ptrdiff_t bytes)
{
    if (bytes == 4) {
        expand_rows_of_sixteen(blit);
    } else {
        kind == INKI_OP_KEYED_COPY ? copy_rows_of_sixteen(blit) : edit_rows_of_sixteen(blit);
    }
}

/* Kept apart, so that whole squares have the loop's registers to themselves. */
INKI_AVX2 INKI_APART static void draw_other_avx2(const inki_sprite_run *run,
                                                 const ink_sprite *sprite, const inki_op *op,
                                                 ptrdiff_t bytes)
{
    ink_rect area = inki_sprite_area(run, sprite);
    if (area.width == 16 && op->kind) {
        draw_rows_avx2(inki_sprite_blit(run, sprite, op, area, bytes), op->kind, bytes);
    } else {
        inki_run_op(run, sprite, op, area, bytes);
    }
}

INKI_AVX2_STEP const ink_sprite *walk_avx2(const inki_sprite_run *run, const ink_sprite *sprite,
                                           const ink_sprite *end, ptrdiff_t bytes)
{
    for (const inki_op *op; sprite < end && (op = inki_op_of(run, sprite)); sprite++) {
        if (inki_is_whole_square(run, sprite) && op->kind) {
            draw_rows_avx2(inki_square_blit(run, sprite, op, bytes), op->kind, bytes);
        } else if (inki_holds_frame(run->sheet.x, run->sheet.y, sprite->frame)) {
            draw_other_avx2(run, sprite, op, bytes);
        } else {
            break;
        }
    }
    return sprite;
}

INKI_AVX2 static const ink_sprite *
byte_sprites_avx2(const inki_sprite_run *run, const ink_sprite *sprite, const ink_sprite *end)
{
    return walk_avx2(run, sprite, end, 1);
}

INKI_AVX2 static const ink_sprite *
word_sprites_avx2(const inki_sprite_run *run, const ink_sprite *sprite, const ink_sprite *end)
{
    return walk_avx2(run, sprite, end, 4);
}

INKI_AVX2 static void lone_sprite_avx2(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                                       ptrdiff_t src_stride, inki_copying how,
                                       inki_blit_kernel *copy)
{
    if (how.key == INKI_NO_KEY || how.width != 16) {
        inki_lone_sprite_portable(dst, dst_stride, src, src_stride, how, copy);
    } else if (how.height == 16) {
        how.width = how.height = 16; /* spelt out, so that the rows are unrolled */
        copy_rows_of_sixteen(inki_lone_blit(dst, dst_stride, src, src_stride, how));
    } else {
        copy_rows_of_sixteen(inki_lone_blit(dst, dst_stride, src, src_stride, how));
    }
}

void inki_avx2_sprites(inki_kernels *kernels)
{
    kernels->lone_sprite = lone_sprite_avx2;
    kernels->byte_sprites = byte_sprites_avx2;
    kernels->word_sprites = word_sprites_avx2;
}

#endif
