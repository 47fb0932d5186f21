/* The steps of a warp that AVX2 shares. */
#ifndef INKI_V128_WARPS_H
#define INKI_V128_WARPS_H

#include "kernels/v128/v128.h"
#include "kernels/warps.h"

#if defined(INKI_V128)

inki_warp_kernel inki_warp_v128, inki_warp_map_v128;

/* A row of 8 to 16 texels. */
INKI_V128_STEP inki_v128 inki_load_short_row(const uint8_t *row, int32_t width)
{
    inki_v128 end = v_shuffle(v_load_half(row + width - 8), v_add8(v_count(), v_all8(16 - width)));
    return v_zip_low64(v_load_half(row), end);
}

/* `shown`, less the lanes that hold the key. */
INKI_V128_STEP inki_v128 inki_unkeyed(const inki_warp_run *run, inki_v128 texels, inki_v128 shown)
{
    return v_and_not(shown, v_and(v_equal8(texels, v_all8(run->key)),
                                  v_all8(run->key == INKI_NO_KEY ? 0 : 255)));
}

/* Stores the first `count` bytes, or all sixteen. Two pieces that overlap cover any part. */
INKI_V128_STEP void inki_store_first(uint8_t *dst, inki_v128 bytes, ptrdiff_t count)
{
    if (count >= 16) {
        v_store(dst, bytes);
    } else if (count >= 4) {
        int size = count >= 8 ? 8 : 4;
        inki_v128 end = v_shuffle(bytes, v_add8(v_count(), v_all8(count - size)));
        size == 8 ? v_store_piece(dst, bytes, 8) : v_store_piece(dst, bytes, 4);
        size == 8 ? v_store_piece(dst + count - 8, end, 8) : v_store_piece(dst + count - 4, end, 4);
    } else {
        for (ptrdiff_t x = 0; x < count; x++) {
            dst[x] = (uint8_t)(v_first32(bytes) >> 8 * x);
        }
    }
}

INKI_V128_STEP inki_v128 inki_load_first(const uint8_t *src, ptrdiff_t count)
{
    uint8_t part[16] = {0};
    return v_load(count >= 16 ? src : memcpy(part, src, (size_t)count));
}

/* Finishes up to sixteen gathered pixels, `at` bytes into the target. */
INKI_V128_STEP void inki_put_gathered(const inki_warp_run *run, ptrdiff_t at, inki_v128 texels,
                                      inki_v128 banks, inki_v128 shown, ptrdiff_t count)
{
    if (run->cover) {
        inki_store_first(run->dst + at, v_and(texels, shown), count);
        inki_store_first(run->banks + at, banks, count);
        inki_store_first(run->cover + at, shown, count);
    } else {
        inki_v128 banked = v_add8(texels, v_add8(banks, v_all8(run->bank)));
        inki_store_first(run->dst + at,
                         v_select(inki_unkeyed(run, texels, shown), banked,
                                  inki_load_first(run->dst + at, count)),
                         count);
    }
}

/* Four bytes of a table, as a word. */
INKI_INLINE uint32_t inki_gather_four(const uint8_t *table, const int32_t offsets[4])
{
    return table[offsets[0]] | (uint32_t)table[offsets[1]] << 8 |
           (uint32_t)table[offsets[2]] << 16 | (uint32_t)table[offsets[3]] << 24;
}

INKI_V128_STEP inki_v128 inki_gather_sixteen(const uint8_t *table, const int32_t offsets[16])
{
    return v_of_words(inki_gather_four(table, offsets), inki_gather_four(table, offsets + 4),
                      inki_gather_four(table, offsets + 8), inki_gather_four(table, offsets + 12));
}

#endif

#endif
