/* AVX-512 walks over a batch of sprites. A row of up to 16 texels is one narrow register. */
#include "kernels/sprites.h"
#include "kernels/avx512/avx512.h"

#if defined(INKI_X86)

INKI_AVX512_STEP __m128i narrow_row(const uint8_t *bytes, int32_t width)
{
    return INKI_IS_CONSTANT(width) && width == 16
               ? v_load(bytes)
               : _mm_maskz_loadu_epi8((__mmask16)inki_first_lanes(width), bytes);
}

INKI_AVX512_STEP void copy_narrow_rows(inki_blit blit)
{
    __mmask16 lanes = (__mmask16)inki_first_lanes(blit.width);
    __m128i order = inki_narrow_order(blit);
    __m128i key = _mm_set1_epi8((char)blit.key);
    __m128i bank = _mm_set1_epi8((char)blit.bank);
    INKI_EACH_ROW (y, blit.height) {
        __m128i texels =
            _mm_shuffle_epi8(narrow_row(blit.src + y * blit.src_stride, blit.width), order);
        _mm_mask_storeu_epi8(blit.dst + y * blit.dst_stride,
                             _mm_mask_cmpneq_epi8_mask(lanes, texels, key),
                             _mm_add_epi8(texels, bank));
    }
}

/* On a target, an edit either keeps a byte or replaces it. */
INKI_AVX512_STEP void edit_narrow_rows(inki_blit blit)
{
    const inki_edits *edits = blit.table;
    __mmask16 lanes = (__mmask16)inki_first_lanes(blit.width);
    __m128i order = inki_narrow_order(blit);
    __m128i keep = v_load(edits->keep);
    __m128i put = v_load(edits->put);
    INKI_EACH_ROW (y, blit.height) {
        __m128i texels =
            _mm_shuffle_epi8(narrow_row(blit.src + y * blit.src_stride, blit.width), order);
        __m128i kept = _mm_shuffle_epi8(keep, texels);
        _mm_mask_storeu_epi8(blit.dst + y * blit.dst_stride,
                             _mm_mask_testn_epi8_mask(lanes, kept, kept),
                             _mm_shuffle_epi8(put, texels));
    }
}

/* One permute mirrors the texels and spreads them to words, and another looks them up. */
INKI_AVX512_STEP void expand_narrow_rows(inki_blit blit)
{
    const inki_colors *table = blit.table;
    __mmask16 lanes = (__mmask16)inki_first_lanes(blit.width);
    __m512i order = _mm512_cvtepu8_epi32(inki_narrow_order(blit));
    __m512i colors = _mm512_loadu_si512(table->words);
    INKI_EACH_ROW (y, blit.height) {
        __m512i texels =
            _mm512_castsi128_si512(narrow_row(blit.src + y * blit.src_stride, blit.width));
        __m512i words = _mm512_permutexvar_epi32(_mm512_permutexvar_epi8(order, texels), colors);
        _mm512_mask_storeu_epi32(
            blit.dst + y * blit.dst_stride,
            _mm512_mask_test_epi32_mask(lanes, words, _mm512_set1_epi32(INT32_MIN)), words);
    }
}

INKI_AVX512_STEP void draw_rows_avx512(inki_blit blit, uint8_t kind, ptrdiff_t bytes)
{
    if (bytes == 4) {
        expand_narrow_rows(blit);
    } else {
        kind == INKI_OP_KEYED_COPY ? copy_narrow_rows(blit) : edit_narrow_rows(blit);
    }
}

/* Kept apart, so that whole squares have the loop's registers to themselves. */
INKI_AVX512 INKI_APART static void draw_other_avx512(const inki_sprite_run *run,
                                                     const ink_sprite *sprite, const inki_op *op,
                                                     ptrdiff_t bytes)
{
    ink_rect area = inki_sprite_area(run, sprite);
    if (area.width > 0 && area.width <= 16 && op->kind) {
        draw_rows_avx512(inki_sprite_blit(run, sprite, op, area, bytes), op->kind, bytes);
    } else {
        inki_run_op(run, sprite, op, area, bytes);
    }
}

INKI_AVX512_STEP const ink_sprite *walk_avx512(const inki_sprite_run *run, const ink_sprite *sprite,
                                               const ink_sprite *end, ptrdiff_t bytes)
{
    for (const inki_op *op; sprite < end && (op = inki_op_of(run, sprite)); sprite++) {
        if (inki_is_whole_square(run, sprite) && op->kind) {
            draw_rows_avx512(inki_square_blit(run, sprite, op, bytes), op->kind, bytes);
        } else if (inki_holds_frame(run->sheet.x, run->sheet.y, sprite->frame)) {
            draw_other_avx512(run, sprite, op, bytes);
        } else {
            break;
        }
    }
    return sprite;
}

INKI_AVX512 static const ink_sprite *
byte_sprites_avx512(const inki_sprite_run *run, const ink_sprite *sprite, const ink_sprite *end)
{
    return walk_avx512(run, sprite, end, 1);
}

INKI_AVX512 static const ink_sprite *
word_sprites_avx512(const inki_sprite_run *run, const ink_sprite *sprite, const ink_sprite *end)
{
    return walk_avx512(run, sprite, end, 4);
}

INKI_AVX512 static void lone_sprite_avx512(uint8_t *dst, ptrdiff_t dst_stride, const uint8_t *src,
                                           ptrdiff_t src_stride, inki_copying how,
                                           inki_blit_kernel *copy)
{
    if (how.key == INKI_NO_KEY || how.width > 16) {
        inki_lone_sprite_portable(dst, dst_stride, src, src_stride, how, copy);
    } else if (how.width == 16 && how.height == 16) {
        how.width = how.height = 16; /* spelt out, so that the rows are unrolled */
        copy_narrow_rows(inki_lone_blit(dst, dst_stride, src, src_stride, how));
    } else {
        copy_narrow_rows(inki_lone_blit(dst, dst_stride, src, src_stride, how));
    }
}

void inki_avx512_sprites(inki_kernels *kernels)
{
    kernels->lone_sprite = lone_sprite_avx512;
    kernels->byte_sprites = byte_sprites_avx512;
    kernels->word_sprites = word_sprites_avx512;
}

#endif
