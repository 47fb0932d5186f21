/* AVX-512 walks over a batch of sprites. A row of up to 16 texels is one narrow register. */
#include "kernels/sprites.h"
#include "kernels/x86/x86.h"

#if defined(INKI_X86)

INKI_AVX512_STEP __m128i narrow_row(const uint8_t *bytes, int32_t width)
{
    return __builtin_constant_p(width) && width == 16
               ? inki_load16(bytes)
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
    __m128i keep = inki_load16(edits->keep);
    __m128i put = inki_load16(edits->put);
    INKI_EACH_ROW (y, blit.height) {
        __m128i texels =
            _mm_shuffle_epi8(narrow_row(blit.src + y * blit.src_stride, blit.width), order);
        __m128i kept = _mm_shuffle_epi8(keep, texels);
        _mm_mask_storeu_epi8(blit.dst + y * blit.dst_stride,
                             _mm_mask_testn_epi8_mask(lanes, kept, kept),
                             _mm_shuffle_epi8(put, texels));
    }
}

INKI_AVX512_STEP bool narrow_bytes_avx512(inki_blit blit, uint8_t kind)
{
    if (kind == INKI_OP_KEYED_COPY) {
        copy_narrow_rows(blit);
    } else if (kind == INKI_OP_SMALL_EDIT) {
        edit_narrow_rows(blit);
    }
    return kind != INKI_OP_OTHER;
}

/* One permute mirrors the texels and spreads them to words, and another looks them up. */
INKI_AVX512_STEP bool narrow_words_avx512(inki_blit blit, uint8_t kind)
{
    if (kind == INKI_OP_OTHER) {
        return false;
    }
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
    return true;
}

INKI_DEFINE_SPRITE_WALK(INKI_AVX512, byte_sprites_avx512, 1, narrow_bytes_avx512)
INKI_DEFINE_SPRITE_WALK(INKI_AVX512, word_sprites_avx512, 4, narrow_words_avx512)
INKI_DEFINE_LONE_SPRITE(INKI_AVX512, lone_sprite_avx512, narrow_bytes_avx512)

void inki_avx512_sprites(inki_kernels *kernels)
{
    kernels->lone_sprite = lone_sprite_avx512;
    kernels->byte_sprites = byte_sprites_avx512;
    kernels->word_sprites = word_sprites_avx512;
}

#endif
