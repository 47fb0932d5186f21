/* AVX-512 kernels for rows of tiles. */
#include "kernels/avx512/avx512.h"

#if defined(INKI_X86)

/* Eight registers of one tile each become eight registers of one line each. */
INKI_AVX512_STEP void transpose_tiles(__m512i rows[8])
{
    __m512i pairs[8];
    __m512i fours[8];
    for (int n = 0; n < 8; n += 2) {
        pairs[n] = _mm512_unpacklo_epi64(rows[n], rows[n + 1]);     /* even lines of two tiles */
        pairs[n + 1] = _mm512_unpackhi_epi64(rows[n], rows[n + 1]); /* odd lines */
    }
    for (int n = 0; n < 4; n++) {
        int at = n / 2 * 4 + n % 2;
        fours[at] = _mm512_shuffle_i64x2(pairs[at], pairs[at + 2], 0x88);
        fours[at + 2] = _mm512_shuffle_i64x2(pairs[at], pairs[at + 2], 0xDD);
    }
    for (int n = 0; n < 4; n++) {
        rows[n] = _mm512_shuffle_i64x2(fours[n], fours[n + 4], 0x88);
        rows[n + 4] = _mm512_shuffle_i64x2(fours[n], fours[n + 4], 0xDD);
    }
}

/* Eight tiles, of which `lanes` says which pixels of a line are in the run. `orders` has, for each
 * flip, where each byte of a tile comes from. */
INKI_AVX512_STEP void copy_eight_tiles(const inki_tile_run *run, const __m512i orders[8],
                                       ptrdiff_t x, uint64_t lanes, ptrdiff_t count, bool keyed,
                                       bool whole)
{
    const ink_map_cell *first = run->cells + (size_t)(x + run->skipped_x) / 8;
    __mmask8 present = (__mmask8)inki_first_lanes(count);
    __m256i cells = _mm256_maskz_loadu_epi32(present, first);
    __mmask8 filled =
        _mm256_mask_cmplt_epu32_mask(present, _mm256_and_si256(cells, _mm256_set1_epi32(0xFFFF)),
                                     _mm256_set1_epi32((int32_t)run->tile_count));
    if (filled == 0) {
        return;
    }
    /* Addresses are worked out in scalars. In vectors they would wait behind the shuffles of the
     * eight before. */
    __m512i rows[8];
    for (ptrdiff_t n = 0; n < 8; n++) {
        const ink_map_cell *cell = first + INKI_MIN(n, count - 1);
        size_t tile = INKI_MIN(cell->tile, run->tile_count - 1);
        rows[n] =
            _mm512_permutexvar_epi8(orders[cell->flip], _mm512_load_si512(run->tiles + 64 * tile));
    }
    transpose_tiles(rows);

    /* Each cell's third byte, eight times. */
    __m512i bank_bytes = _mm512_ternarylogic_epi32(
        _mm512_srli_epi16(inki_count64(), 1), _mm512_set1_epi8(0x1C), _mm512_set1_epi8(2), 0xEA);
    __m512i banks =
        _mm512_add_epi8(_mm512_permutexvar_epi8(bank_bytes, _mm512_castsi256_si512(cells)),
                        _mm512_set1_epi8((char)run->bank));
    lanes &= _pdep_u64(filled, 0x0101010101010101) * 255;
    for (ptrdiff_t y = 0; y < 8; y++) {
        ptrdiff_t line = whole ? y : y - run->skipped_y;
        if (whole || (line >= 0 && line < run->height)) {
            uint64_t shown = keyed ? _mm512_mask_cmpneq_epi8_mask(lanes, rows[y],
                                                                  _mm512_set1_epi8((char)run->key))
                                   : lanes;
            /* NOLINTNEXTLINE(performance-no-int-to-ptr): masked lanes may be before the pixels */
            void *dst = (void *)((uintptr_t)(run->dst + line * run->stride) + (uintptr_t)x);
            inki_prefetch(dst, 8 * run->stride);
            _mm512_mask_storeu_epi8(dst, shown, _mm512_add_epi8(rows[y], banks));
        }
    }
}

/* A scroll leaves one tile over at the end of most screens. It needs no transposing. */
INKI_AVX512_STEP void copy_last_tile(const inki_tile_run *run, const __m512i orders[8], ptrdiff_t x,
                                     bool keyed)
{
    ink_map_cell cell = run->cells[(size_t)(x + run->skipped_x) / 8];
    if (cell.tile >= run->tile_count) {
        return;
    }
    uint8_t texels[64];
    _mm512_storeu_si512(
        texels,
        _mm512_permutexvar_epi8(orders[cell.flip], _mm512_load_si512(run->tiles + 64 * cell.tile)));
    __mmask16 lanes = (__mmask16)inki_first_lanes(run->width - x);
    for (ptrdiff_t y = 0; y < 8; y++) {
        __m128i line = _mm_loadl_epi64((const __m128i *)(texels + 8 * y));
        _mm_mask_storeu_epi8(
            run->dst + y * run->stride + x,
            keyed ? _mm_mask_cmpneq_epi8_mask(lanes, line, _mm_set1_epi8((char)run->key)) : lanes,
            _mm_add_epi8(line, _mm_set1_epi8((char)(cell.bank + run->bank))));
    }
}

INKI_AVX512_STEP void copy_tile_run(inki_tile_run run, bool keyed, bool whole)
{
    __m512i across = _mm512_and_si512(inki_count64(), _mm512_set1_epi8(7));
    __m512i down = _mm512_andnot_si512(_mm512_set1_epi8(7), inki_count64());
    __m512i transposed = _mm512_or_si512(_mm512_slli_epi16(across, 3), _mm512_srli_epi16(down, 3));
    __m512i orders[8];
    for (unsigned flip = 0; flip < 4; flip++) {
        int columns = flip & INK_FLIP_X ? 7 : 0;
        int lines = flip & INK_FLIP_Y ? 7 : 0;
        orders[flip] =
            _mm512_xor_si512(inki_count64(), _mm512_set1_epi8((char)(8 * lines + columns)));
        orders[flip | INK_FLIP_DIAGONAL] =
            _mm512_xor_si512(transposed, _mm512_set1_epi8((char)(8 * columns + lines)));
    }
    do {
        uint64_t lanes = UINT64_MAX << run.skipped_x;
        ptrdiff_t x = -run.skipped_x;
        for (; x + 64 <= run.width; x += 64, lanes = UINT64_MAX) {
            copy_eight_tiles(&run, orders, x, lanes, 8, keyed, whole);
        }
        ptrdiff_t count = (run.width - x + 7) / 8;
        if (count == 1 && whole && x > 0) {
            copy_last_tile(&run, orders, x, keyed);
        } else if (count > 0) {
            copy_eight_tiles(&run, orders, x, lanes & inki_first_lanes(run.width - x), count, keyed,
                             whole);
        }
    } while (inki_next_tile_row(&run));
}

INKI_AVX512 static void tiles_avx512(const inki_tile_run *run)
{
    if (run->key == INKI_NO_KEY) {
        run->height == 8 ? copy_tile_run(*run, false, true) : copy_tile_run(*run, false, false);
    } else {
        run->height == 8 ? copy_tile_run(*run, true, true) : copy_tile_run(*run, true, false);
    }
}

void inki_avx512_tiles(inki_kernels *kernels)
{
    kernels->tiles = tiles_avx512;
}

#endif
