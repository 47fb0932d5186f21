/* 128-bit kernels for covers: planes with a byte for each pixel. */
#include "kernels/v128/v128.h"

#if defined(INKI_V128)

/* What `size` bytes of the target become, from pixel `x` of a row. */
INKI_V128_STEP inki_v128 select_piece(const inki_blit *row, ptrdiff_t x, int size, int bytes)
{
    inki_v128 cover = v_load_piece((const uint8_t *)row->table + x, size / bytes);
    cover =
        bytes == 1 ? cover : v_shuffle(cover, v_of_words(0, 0x01010101, 0x02020202, 0x03030303));
    return v_select(v_equal8(cover, v_all8(row->key)), v_load_piece(row->src + x * bytes, size),
                    v_load_piece(row->dst + x * bytes, size));
}

/* The end of each row is worked out before anything that it overlaps is changed. */
INKI_V128_STEP void select_rows(const inki_blit *blit, int size, int bytes)
{
    const inki_blit whole = *blit;
    ptrdiff_t last = whole.width - size / bytes;
    for (ptrdiff_t y = 0; y < whole.height; y++) {
        inki_blit row = {whole.dst + y * whole.dst_stride, whole.src + y * whole.src_stride,
                         .table = (const uint8_t *)whole.table + y * whole.width, .key = whole.key};
        inki_v128 end = select_piece(&row, last, size, bytes);
        for (ptrdiff_t x = 0; x < last; x += size / bytes) {
            v_store_piece(row.dst + x * bytes, select_piece(&row, x, size, bytes), size);
        }
        v_store_piece(row.dst + last * bytes, end, size);
    }
}

INKI_V128 static void select_bytes_v128(const inki_blit *blit)
{
    if (blit->width >= 8) {
        blit->width >= 16 ? select_rows(blit, 16, 1) : select_rows(blit, 8, 1);
    } else {
        blit->width >= 4 ? select_rows(blit, 4, 1) : inki_select_loop(*blit, 1);
    }
}

INKI_V128 static void select_words_v128(const inki_blit *blit)
{
    blit->width >= 4 ? select_rows(blit, 16, 4) : inki_select_loop(*blit, 4);
}

INKI_V128 static void alphas_v128(uint8_t *dst, const uint32_t *words, int32_t count)
{
    for (ptrdiff_t x = 0; x < count; x += 16) {
        inki_v128x4 alphas;
        for (ptrdiff_t n = 0; n < 4; n++) {
            alphas.part[n] = v_right32(v_load(words + x + 4 * n), 24);
        }
        v_store(dst + x, v_bytes_of_words(alphas));
    }
}

void inki_v128_select(inki_kernels *kernels)
{
    kernels->select_bytes = select_bytes_v128;
    kernels->select_words = select_words_v128;
    kernels->alphas = alphas_v128;
}

#endif
