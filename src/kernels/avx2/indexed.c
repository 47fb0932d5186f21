/* AVX2 kernels that read indices and write bytes. */
#include "kernels/avx2/pieces.h"

#if defined(INKI_X86)

/* A table of `sixteens` * 16 bytes. The shuffle gives 0 for an index with its top bit set, which
 * the saturating add arranges for all but the sixteen in hand. */
INKI_AVX2_STEP __m256i shuffle_table(const uint8_t *table, __m256i indices, ptrdiff_t sixteens)
{
    if (sixteens == 1) {
        return _mm256_shuffle_epi8(inki_load_twice(table), indices);
    }
    __m256i result = _mm256_setzero_si256();
    for (ptrdiff_t n = 0; n < sixteens; n++) {
        __m256i part = inki_load_twice(table + 16 * n);
        result = _mm256_or_si256(
            result, _mm256_shuffle_epi8(part, _mm256_adds_epu8(indices, _mm256_set1_epi8(0x70))));
        indices = _mm256_sub_epi8(indices, _mm256_set1_epi8(16));
    }
    return result;
}

typedef enum piece_job { PIECE_COPY, PIECE_KEYED, PIECE_EDIT, PIECE_TABLE_BLEND } piece_job;

/* rows[put][under] for the first `size` bytes of each half. */
INKI_AVX2_STEP __m256i table_blend_pieces(const uint8_t *rows, __m256i put, __m256i under, int size)
{
    uint16_t offsets[2][16];
    inki_store32(offsets[0], _mm256_unpacklo_epi8(under, put));
    inki_store32(offsets[1], _mm256_unpackhi_epi8(under, put));
    INKI_KEEP_IN_MEMORY(offsets);
    __m128i halves[2] = {_mm_setzero_si128(), _mm_setzero_si128()};
    for (int half = 0; half < 2; half++) {
#define INSERT(at)                                                                                 \
    halves[half] = (at) < size                                                                     \
                       ? _mm_insert_epi8(halves[half],                                             \
                                         (char)rows[offsets[(at) / 8][8 * half + (at) % 8]], at)   \
                       : halves[half]
#define INSERT_FOUR(at) INSERT(at), INSERT((at) + 1), INSERT((at) + 2), INSERT((at) + 3)
        INSERT_FOUR(0), INSERT_FOUR(4), INSERT_FOUR(8), INSERT_FOUR(12);
#undef INSERT_FOUR
#undef INSERT
    }
    return inki_join16(halves[0], halves[1]);
}

INKI_AVX2_STEP __m256i do_pieces(piece_job job, const inki_blit *blit, __m256i texels,
                                 __m256i under, int size, ptrdiff_t sixteens)
{
    if (job == PIECE_COPY || job == PIECE_KEYED) {
        __m256i banked = _mm256_add_epi8(texels, _mm256_set1_epi8((char)blit->bank));
        __m256i dropped = _mm256_cmpeq_epi8(texels, _mm256_set1_epi8((char)blit->key));
        return job == PIECE_COPY ? banked : _mm256_blendv_epi8(banked, under, dropped);
    }
    const inki_table_blend *table_blend = blit->table;
    const inki_edits *edits = job == PIECE_TABLE_BLEND ? table_blend->edits : blit->table;
    __m256i keep = shuffle_table(edits->keep, texels, sixteens);
    __m256i put = shuffle_table(edits->put, texels, sixteens);
    if (job == PIECE_EDIT) {
        return _mm256_xor_si256(_mm256_and_si256(under, keep), put);
    }
    __m256i shown = _mm256_cmpeq_epi8(keep, _mm256_setzero_si256());
    return _mm256_blendv_epi8(
        under, table_blend_pieces(table_blend->rows, _mm256_and_si256(put, shown), under, size),
        shown);
}

INKI_AVX2_STEP __m256i draw_pieces(piece_job job, const inki_blit *blit, piece_at first,
                                   piece_at second, int size, ptrdiff_t sixteens)
{
    __m256i under =
        inki_load_pieces(piece_target(blit, first, 1), piece_target(blit, second, 1), size);
    return do_pieces(job, blit, fetch_texels(blit, first, second, size), under, size, sixteens);
}

INKI_AVX2_STEP void store_pieces(const inki_blit *blit, piece_at first, piece_at second,
                                 __m256i pieces, int size)
{
    v_store_piece(piece_target(blit, first, 1), _mm256_castsi256_si128(pieces), size);
    v_store_piece(piece_target(blit, second, 1), _mm256_extracti128_si256(pieces, 1), size);
}

/* A blit exactly one piece wide goes two rows at a time. */
INKI_AVX2_STEP void walk_column(piece_job job, inki_blit blit, int size, ptrdiff_t sixteens)
{
    blit.width = size;
    ptrdiff_t y = 0;
    for (; y + 2 <= blit.height; y += 2) {
        piece_at first = {0, y};
        piece_at second = {0, y + 1};
        store_pieces(&blit, first, second, draw_pieces(job, &blit, first, second, size, sixteens),
                     size);
    }
    if (y < blit.height) {
        piece_at only = {0, y};
        store_pieces(&blit, only, only, draw_pieces(job, &blit, only, only, size, sixteens), size);
    }
}

/* The end of each row is worked out before anything that it overlaps is changed. */
INKI_AVX2_STEP void walk_pieces(piece_job job, inki_blit blit, int size, ptrdiff_t sixteens)
{
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        piece_at last = {blit.width - size, y};
        piece_at before = {INKI_MAX(last.x - size, 0), y};
        __m256i end = draw_pieces(job, &blit, before, last, size, sixteens);
        for (ptrdiff_t x = 0; size == 16 && x < before.x; x += 32) {
            piece_at first = {x, y};
            __m256i texels = fetch_texels(&blit, first, (piece_at){x + 16, y}, 16);
            uint8_t *dst = piece_target(&blit, first, 1);
            inki_store32(dst, do_pieces(job, &blit, texels, inki_load32(dst), 16, sixteens));
        }
        store_pieces(&blit, before, last, end, size);
    }
}

INKI_AVX2_STEP void walk_any_width(piece_job job, const inki_blit *blit, ptrdiff_t sixteens,
                                   inki_blit_kernel *portable)
{
    if (blit->width == 16) {
        walk_column(job, *blit, 16, sixteens);
    } else if (blit->width > 16) {
        walk_pieces(job, *blit, 16, sixteens);
    } else if (blit->width == 8) {
        walk_column(job, *blit, 8, sixteens);
    } else if (blit->width > 8) {
        walk_pieces(job, *blit, 8, sixteens);
    } else if (blit->width >= 4) {
        walk_pieces(job, *blit, 4, sixteens);
    } else {
        portable(blit);
    }
}

INKI_AVX2 INKI_APART static void copy_any_avx2(const inki_blit *blit)
{
    blit->key == INKI_NO_KEY ? walk_any_width(PIECE_COPY, blit, 0, inki_copy_portable)
                             : walk_any_width(PIECE_KEYED, blit, 0, inki_copy_portable);
}

INKI_AVX2 static void copy_avx2(const inki_blit *blit)
{
    if (blit->width == 16 && blit->height == 16 && blit->key != INKI_NO_KEY) {
        inki_blit square = *blit;
        square.height = 16;
        walk_column(PIECE_KEYED, square, 16, 0);
    } else if (blit->width == 16 && blit->key != INKI_NO_KEY) {
        walk_column(PIECE_KEYED, *blit, 16, 0);
    } else {
        copy_any_avx2(blit);
    }
}

INKI_AVX2 static void edit_avx2(const inki_blit *blit)
{
    blit->last_index < 16
        ? walk_any_width(PIECE_EDIT, blit, 1, inki_edit_portable)
        : walk_any_width(PIECE_EDIT, blit, blit->last_index / 16 + 1, inki_edit_portable);
}

INKI_AVX2 static void table_blend_avx2(const inki_blit *blit)
{
    blit->last_index < 16 ? walk_any_width(PIECE_TABLE_BLEND, blit, 1, inki_table_blend_portable)
                          : inki_table_blend_portable(blit);
}

INKI_AVX2 static uint8_t highest_avx2(const uint8_t *src, ptrdiff_t stride, int32_t width,
                                      int32_t height)
{
    if (width < 8) {
        return inki_highest_portable(src, stride, width, height);
    }
    __m256i highest = _mm256_setzero_si256();
    for (ptrdiff_t y = 0; y < height; y++) {
        const uint8_t *row = src + y * stride;
        for (ptrdiff_t x = 0; x + 32 < width; x += 32) {
            highest = _mm256_max_epu8(highest, inki_load32(row + x));
        }
        highest =
            _mm256_max_epu8(highest, width < 16 ? inki_load_pieces(row, row + width - 8, 8)
                                                : inki_load_pieces(row + INKI_MAX(width - 32, 0),
                                                                   row + width - 16, 16));
    }
    return inki_highest_of16(
        _mm_max_epu8(_mm256_castsi256_si128(highest), _mm256_extracti128_si256(highest, 1)));
}

void inki_avx2_indexed(inki_kernels *kernels)
{
    kernels->copy = copy_avx2;
    kernels->edit = edit_avx2;
    kernels->table_blend = table_blend_avx2;
    kernels->highest = highest_avx2;
}

#endif
