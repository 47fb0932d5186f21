/* AVX2 walks over a batch of sprites. They draw rows of exactly 16 texels by themselves. */
#include "kernels/sprites.h"
#include "kernels/x86/avx2_pieces.h"

#if defined(INKI_X86)

INKI_AVX2_STEP __m128i sixteen_texels(inki_blit blit, ptrdiff_t y)
{
    return _mm_shuffle_epi8(
        inki_load16(blit.src + y * blit.src_stride),
        _mm_xor_si128(inki_count16(), _mm_set1_epi8((char)(15 & -(int)blit.mirror))));
}

INKI_AVX2_STEP void copy_rows_of_sixteen(inki_blit blit)
{
    __m128i key = _mm_set1_epi8((char)blit.key);
    __m128i bank = _mm_set1_epi8((char)blit.bank);
    INKI_EACH_ROW (y, blit.height) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        __m128i texels = sixteen_texels(blit, y);
        inki_store16(dst, _mm_blendv_epi8(_mm_add_epi8(texels, bank), inki_load16(dst),
                                          _mm_cmpeq_epi8(texels, key)));
    }
}

INKI_AVX2_STEP void edit_rows_of_sixteen(inki_blit blit)
{
    const inki_edits *edits = blit.table;
    __m128i keep = inki_load16(edits->keep);
    __m128i put = inki_load16(edits->put);
    INKI_EACH_ROW (y, blit.height) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        __m128i texels = sixteen_texels(blit, y);
        inki_store16(dst,
                     _mm_xor_si128(_mm_and_si128(_mm_shuffle_epi8(keep, texels), inki_load16(dst)),
                                   _mm_shuffle_epi8(put, texels)));
    }
}

INKI_AVX2_STEP bool narrow_bytes_avx2(inki_blit blit, uint8_t kind)
{
    if (blit.width != 16 || kind == INKI_OP_OTHER) {
        return false;
    }
    kind == INKI_OP_KEYED_COPY ? copy_rows_of_sixteen(blit) : edit_rows_of_sixteen(blit);
    return true;
}

/* `order` mirrors the row's texels, and puts each of one half at the bottom of a word. */
INKI_AVX2_STEP void expand_half_row(uint8_t *dst, __m256i texels, __m256i order,
                                    const __m256i colors[2])
{
    __m256i words = pick_of_sixteen(colors[0], colors[1], _mm256_shuffle_epi8(texels, order));
    inki_store32(dst, words_over(dst, words, true));
}

INKI_AVX2_STEP bool narrow_words_avx2(inki_blit blit, uint8_t kind)
{
    if (blit.width != 16 || kind == INKI_OP_OTHER) {
        return false;
    }
    const inki_colors *table = blit.table;
    const __m256i colors[2] = {inki_load32(table->words), inki_load32(table->words + 8)};
    __m256i left = _mm256_xor_si256(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                                    _mm256_set1_epi32(15 & -(int32_t)blit.mirror));
    __m256i right = _mm256_xor_si256(left, _mm256_set1_epi32(8));
    INKI_EACH_ROW (y, blit.height) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        __m256i texels = _mm256_broadcastsi128_si256(inki_load16(blit.src + y * blit.src_stride));
        expand_half_row(dst, texels, left, colors);
        expand_half_row(dst + 32, texels, right, colors);
    }
    return true;
}

INKI_DEFINE_SPRITE_WALK(INKI_AVX2, byte_sprites_avx2, 1, narrow_bytes_avx2)
INKI_DEFINE_SPRITE_WALK(INKI_AVX2, word_sprites_avx2, 4, narrow_words_avx2)
INKI_DEFINE_LONE_SPRITE(INKI_AVX2, lone_sprite_avx2, narrow_bytes_avx2)

void inki_avx2_sprites(inki_kernels *kernels)
{
    kernels->lone_sprite = lone_sprite_avx2;
    kernels->byte_sprites = byte_sprites_avx2;
    kernels->word_sprites = word_sprites_avx2;
}

#endif
