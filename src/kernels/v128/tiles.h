/* Two 8x8 tiles side by side, one in each half of a register. AVX2 draws a run's ends with this. */
#ifndef INKI_V128_TILES_H
#define INKI_V128_TILES_H

#include "kernels/v128/v128.h"

#if defined(INKI_V128)

void inki_tiles_v128(const inki_tile_run *run);

/* A tile's first line in a run, and the step to its next. An empty cell reads tile 0. */
typedef struct inki_tile_lines {
    const uint8_t *first;
    ptrdiff_t step;
} inki_tile_lines;

INKI_INLINE inki_tile_lines inki_lines_of(const inki_tile_run *run, ink_map_cell cell)
{
    ptrdiff_t upended = -(ptrdiff_t)(cell.flip / INK_FLIP_Y & 1);
    size_t tile = cell.tile + (run->tile_count & -(uint32_t)(cell.flip / INK_FLIP_DIAGONAL));
    tile &= -(size_t)(cell.tile < run->tile_count);
    return (inki_tile_lines){run->tiles + 64 * tile + 8 * ((run->skipped_y ^ upended) & 7),
                             8 - (16 & upended)};
}

/* Draws the two that start `x` pixels from the run's left. If an end of the run has `cut` them,
 * the shuffle that mirrors them also slides them inside it. The run is at least 16 wide. */
INKI_V128_STEP void inki_copy_two_tiles(const inki_tile_run *run, ptrdiff_t x, ptrdiff_t height,
                                        bool keyed, bool cut)
{
    const ink_map_cell *two = run->cells + (size_t)(x + run->skipped_x) / 8;
    if (two[0].tile >= run->tile_count && two[1].tile >= run->tile_count) {
        return;
    }
    ptrdiff_t at = cut ? INKI_MAX(INKI_MIN(x, run->width - 16), 0) : x;
    inki_v128 columns = v_add8(v_count(), v_all8(at - x));
    /* Each lane finds its own cell's tile, bank and flip. */
    inki_v128 cells = v_load_half(two);
    inki_v128 starts = v_right16(v_and(columns, v_all8(8)), 1);
    inki_v128 banks = v_add8(v_shuffle(cells, v_or(starts, v_all8(2))), v_all8(run->bank));
    inki_v128 mirrored = v_and(v_shuffle(cells, v_or(starts, v_all8(3))), v_all8(INK_FLIP_X));
    inki_v128 order = v_xor(columns, v_and(v_sub8(v_all8(0), mirrored), v_all8(7)));
    inki_v128 filled =
        v_shuffle(v_greater32(v_all32(run->tile_count), v_and(cells, v_all32(0xFFFF))), starts);
    if (cut) {
        filled = v_and(filled, v_equal8(v_min8(columns, v_all8(15)), columns));
    }
    bool replaces =
        !keyed && !cut && two[0].tile < run->tile_count && two[1].tile < run->tile_count;
    inki_tile_lines left = inki_lines_of(run, two[0]);
    inki_tile_lines right = inki_lines_of(run, two[1]);
    for (ptrdiff_t y = 0; y < height; y++) {
        inki_v128 texels = v_shuffle(v_zip_low64(v_load_half(left.first + y * left.step),
                                                 v_load_half(right.first + y * right.step)),
                                     order);
        inki_v128 shown = keyed ? v_and_not(filled, v_equal8(texels, v_all8(run->key))) : filled;
        inki_v128 banked = v_add8(texels, banks);
        uint8_t *dst = run->dst + y * run->stride + at;
        v_store(dst, replaces ? banked : v_select(shown, banked, v_load(dst)));
    }
}

#endif

#endif
