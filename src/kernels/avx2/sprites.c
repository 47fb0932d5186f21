/* AVX2 walks over a batch of sprites. A row of bytes is no wider than 128 bits. */
#include "kernels/v128/sprites.h"
#include "kernels/avx2/pieces.h"

#if defined(INKI_X86)

/* A column's `order` or `outside`, for two rows. Its fours are dealt out so that interleaving the
 * planes, which works within 16 bytes, leaves the pixels in order. */
INKI_AVX2_STEP __m256i deal_fours(__m128i bytes)
{
    return inki_join16(_mm_shuffle_epi32(bytes, 0x88), _mm_shuffle_epi32(bytes, 0xDD));
}

/* Two rows at a time, plane by plane. An odd one out is drawn twice. Meanwhile the rows that are
 * `ahead` bytes further on are fetched. */
INKI_AVX2_STEP void expand_column_by_pairs(inki_column column, ptrdiff_t ahead)
{
    inki_blit blit = column.blit;
    const inki_colors *colors = blit.table;
    __m256i order = deal_fours(column.order);
    __m256i outside = deal_fours(column.outside);
    __m256i planes[4];
    for (int n = 0; n < 4; n++) {
        planes[n] = inki_load_twice(colors->planes[n]);
    }
    INKI_ROLLED
    for (ptrdiff_t y = 0; y < blit.height; y += 2) {
        ptrdiff_t next = blit.height % 2 ? INKI_MIN(y + 1, blit.height - 1) : y + 1;
        uint8_t *first = blit.dst + y * blit.dst_stride;
        uint8_t *second = blit.dst + next * blit.dst_stride;
        __m256i texels = _mm256_or_si256(
            outside,
            _mm256_blend_epi32(
                _mm256_shuffle_epi8(inki_load_twice(blit.src + y * blit.src_stride), order),
                _mm256_shuffle_epi8(inki_load_twice(blit.src + next * blit.src_stride), order),
                0xCC));
        __m256i bytes[4];
        for (int n = 0; n < 4; n++) {
            bytes[n] = _mm256_shuffle_epi8(planes[n], texels);
        }
        for (ptrdiff_t end = 0; end < 64; end += 63) {
            inki_prefetch(first, ahead + end);
            inki_prefetch(second, ahead + end);
        }
        store_piece_words(first, second, words_of_plane_bytes(bytes, first, second, true));
    }
}

INKI_AVX2_STEP void draw_column_avx2(inki_column column, uint8_t kind, ptrdiff_t bytes,
                                     ptrdiff_t ahead)
{
    bytes == 4 ? expand_column_by_pairs(column, ahead) : inki_draw_byte_column(column, kind);
}

/* Kept apart, so that whole squares have the loop's registers to themselves. */
INKI_AVX2 INKI_APART static void draw_other_avx2(const inki_sprite_run *run,
                                                 const ink_sprite *sprite, const inki_op *op,
                                                 ptrdiff_t bytes)
{
    ink_rect area = inki_sprite_area(run, sprite);
    if (!inki_suits_columns(run, op, area)) {
        inki_run_op(run, sprite, op, area, bytes);
        return;
    }
    for (int32_t x = 0; x < area.width; x += 16) {
        draw_column_avx2(inki_cut_column(run, sprite, op, inki_column_area(area, x), bytes),
                         op->kind, bytes, 0);
    }
}

INKI_AVX2_STEP const ink_sprite *walk_avx2(const inki_sprite_run *run, const ink_sprite *sprite,
                                           const ink_sprite *end, ptrdiff_t bytes)
{
    for (const inki_op *op; sprite < end && (op = inki_op_of(run, sprite)); sprite++) {
        if (inki_is_whole_square(run, sprite) && op->kind) {
            const ink_sprite *next = sprite + (sprite + 1 < end);
            int64_t ahead = ((int64_t)next->y - sprite->y) * run->dst_stride +
                            ((int64_t)next->x - sprite->x) * bytes;
            draw_column_avx2(inki_whole_column(inki_square_blit(run, sprite, op, bytes)), op->kind,
                             bytes, ahead);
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
    inki_copy_lone_sprite(dst, dst_stride, src, src_stride, how, copy);
}

void inki_avx2_sprites(inki_kernels *kernels)
{
    kernels->lone_sprite = lone_sprite_avx2;
    kernels->byte_sprites = byte_sprites_avx2;
    kernels->word_sprites = word_sprites_avx2;
}

#endif
