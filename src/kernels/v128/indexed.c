/* 128-bit kernels that read indices and write bytes. The last piece of a row overlaps the one
 * before it. */
#include "kernels/v128/v128.h"

#if defined(INKI_V128)

typedef enum byte_job { BYTES_COPY, BYTES_KEYED, BYTES_EDIT, BYTES_TABLE_BLEND } byte_job;

/* rows[put][under] for the first `size` bytes. */
INKI_V128_STEP inki_v128 blend_by_rows(const uint8_t *rows, inki_v128 put, inki_v128 under,
                                       int size)
{
    uint16_t offsets[16];
    v_store(offsets, v_zip_low8(under, put));
    v_store(offsets + 8, v_zip_high8(under, put));
    INKI_KEEP_IN_MEMORY(offsets);
    uint32_t fours[4] = {0};
    for (int n = 0; n < size; n++) {
        fours[n / 4] |= (uint32_t)rows[offsets[n]] << n % 4 * 8;
    }
    return v_of_words(fours[0], fours[1], fours[2], fours[3]);
}

/* What one piece of the target becomes. Tables have 16 * `sixteens` entries. */
INKI_V128_STEP inki_v128 bytes_of_piece(byte_job job, const inki_blit *blit, ptrdiff_t x,
                                        ptrdiff_t y, int size, ptrdiff_t sixteens)
{
    inki_v128 texels = v_texels(blit, x, y, size);
    inki_v128 under = v_load_piece(blit->dst + y * blit->dst_stride + x, size);
    if (job == BYTES_COPY || job == BYTES_KEYED) {
        inki_v128 banked = v_add8(texels, v_all8(blit->bank));
        return job == BYTES_COPY ? banked
                                 : v_select(v_equal8(texels, v_all8(blit->key)), under, banked);
    }
    const inki_table_blend *table_blend = blit->table;
    const inki_edits *edits = job == BYTES_TABLE_BLEND ? table_blend->edits : blit->table;
    inki_v128 keep = v_look_up(edits->keep, texels, sixteens);
    inki_v128 put = v_look_up(edits->put, texels, sixteens);
    if (job == BYTES_EDIT) {
        return v_xor(v_and(under, keep), put);
    }
    inki_v128 shown = v_equal8(keep, v_all8(0));
    return v_select(shown, blend_by_rows(table_blend->rows, v_and(put, shown), under, size), under);
}

/* The end of each row is worked out before anything that it overlaps is changed. */
INKI_V128_STEP void walk_byte_rows(byte_job job, inki_blit blit, int size, ptrdiff_t sixteens)
{
    ptrdiff_t last = blit.width - size;
    for (ptrdiff_t y = 0; y < blit.height; y++) {
        uint8_t *dst = blit.dst + y * blit.dst_stride;
        inki_v128 end = bytes_of_piece(job, &blit, last, y, size, sixteens);
        for (ptrdiff_t x = 0; x < last; x += size) {
            v_store_piece(dst + x, bytes_of_piece(job, &blit, x, y, size, sixteens), size);
        }
        v_store_piece(dst + last, end, size);
    }
}

INKI_V128_STEP void walk_byte_blit(byte_job job, const inki_blit *blit, ptrdiff_t sixteens,
                                   inki_blit_kernel *portable)
{
    if (blit->width >= 16) {
        walk_byte_rows(job, *blit, 16, sixteens);
    } else if (blit->width >= 8) {
        walk_byte_rows(job, *blit, 8, sixteens);
    } else if (blit->width >= 4) {
        walk_byte_rows(job, *blit, 4, sixteens);
    } else {
        portable(blit);
    }
}

INKI_V128 static void copy_v128(const inki_blit *blit)
{
    blit->key == INKI_NO_KEY ? walk_byte_blit(BYTES_COPY, blit, 0, inki_copy_portable)
                             : walk_byte_blit(BYTES_KEYED, blit, 0, inki_copy_portable);
}

INKI_V128 static void edit_v128(const inki_blit *blit)
{
    ptrdiff_t sixteens = blit->last_index / 16 + 1;
    if (sixteens == 1) {
        walk_byte_blit(BYTES_EDIT, blit, 1, inki_edit_portable);
    } else if (sixteens <= V_LOOK_UP_MOST / 4) {
        walk_byte_blit(BYTES_EDIT, blit, sixteens, inki_edit_portable);
    } else {
        inki_edit_portable(blit);
    }
}

INKI_V128 static void table_blend_v128(const inki_blit *blit)
{
    blit->last_index < 16 ? walk_byte_blit(BYTES_TABLE_BLEND, blit, 1, inki_table_blend_portable)
                          : inki_table_blend_portable(blit);
}

INKI_V128 static uint8_t highest_v128(const uint8_t *src, ptrdiff_t stride, int32_t width,
                                      int32_t height)
{
    if (width < 8) {
        return inki_highest_portable(src, stride, width, height);
    }
    inki_v128 highest = v_all8(0);
    for (ptrdiff_t y = 0; y < height; y++) {
        const uint8_t *row = src + y * stride;
        for (ptrdiff_t x = 0; x + 16 < width; x += 16) {
            highest = v_max8(highest, v_load(row + x));
        }
        highest =
            v_max8(highest, width < 16 ? v_zip_low64(v_load_half(row), v_load_half(row + width - 8))
                                       : v_load(row + width - 16));
    }
    for (int apart = 8; apart > 0; apart /= 2) {
        highest = v_max8(highest, v_shuffle(highest, v_xor(v_count(), v_all8(apart))));
    }
    return (uint8_t)v_first32(highest);
}

/* Interleaving bytes, then pairs, then fours leaves two columns in each register. */
INKI_V128_STEP void transpose_eight(inki_blit square)
{
    inki_v128 pairs[4];
    for (ptrdiff_t n = 0; n < 4; n++) {
        const uint8_t *src = square.src + 2 * n * square.src_stride;
        pairs[n] = v_zip_low8(v_load_half(src), v_load_half(src + square.src_stride));
    }
    const inki_v128 fours[4] = {v_zip_low16(pairs[0], pairs[1]), v_zip_low16(pairs[2], pairs[3]),
                                v_zip_high16(pairs[0], pairs[1]), v_zip_high16(pairs[2], pairs[3])};
    for (ptrdiff_t n = 0; n < 4; n++) {
        inki_v128 columns =
            n % 2 ? v_zip_high32(fours[n - 1], fours[n]) : v_zip_low32(fours[n], fours[n + 1]);
        uint8_t *dst = square.dst + 2 * n * square.dst_stride;
        v_store_piece(dst, columns, 8);
        v_store_piece(dst + square.dst_stride, v_zip_high64(columns, columns), 8);
    }
}

INKI_V128 static void transpose_v128(const inki_blit *given)
{
    inki_blit blit = *given;
    for (ptrdiff_t y = 0; y < blit.height; y += 8) {
        for (ptrdiff_t x = 0; x < blit.width; x += 8) {
            transpose_eight(inki_square_to_transpose(blit, x, y));
        }
    }
}

void inki_v128_indexed(inki_kernels *kernels)
{
    kernels->copy = copy_v128;
    kernels->edit = edit_v128;
    kernels->table_blend = table_blend_v128;
    kernels->transpose = transpose_v128;
    kernels->highest = highest_v128;
}

#endif
