/* 128-bit kernels for rows of tiles. */
#include "kernels/v128/tiles.h"

#if defined(INKI_V128)

/* One last tile is drawn with the tile before it, which a second copy does no harm. */
INKI_V128_STEP void copy_tile_pairs(inki_tile_run run, ptrdiff_t height, bool keyed)
{
    ptrdiff_t first = -run.skipped_x & 15;
    ptrdiff_t end = first + ((run.width - first) & ~15);
    do {
        if (first > 0) {
            inki_copy_two_tiles(&run, first - 16, height, keyed, true);
        }
        if (end < run.width) {
            inki_copy_two_tiles(&run, end + 8 < run.width ? end : end - 8, height, keyed, true);
        }
        for (ptrdiff_t x = first; x < end; x += 16) {
            inki_copy_two_tiles(&run, x, height, keyed, false);
        }
    } while (inki_next_tile_row(&run));
}

INKI_V128 void inki_tiles_v128(const inki_tile_run *run)
{
    bool keyed = run->key != INKI_NO_KEY;
    if (run->width < 16) {
        inki_tiles_portable(run);
    } else if (run->height == 8) {
        keyed ? copy_tile_pairs(*run, 8, true) : copy_tile_pairs(*run, 8, false);
    } else if (run->height == 1) {
        keyed ? copy_tile_pairs(*run, 1, true) : copy_tile_pairs(*run, 1, false);
    } else {
        keyed ? copy_tile_pairs(*run, run->height, true)
              : copy_tile_pairs(*run, run->height, false);
    }
}

INKI_V128_STEP void copy_large_tile(inki_blit tile, bool keyed)
{
    tile.width = 16;
    for (ptrdiff_t y = 0; y < tile.height; y++) {
        uint8_t *dst = tile.dst + y * tile.dst_stride;
        inki_v128 texels = v_texels(&tile, 0, y, 16);
        inki_v128 banked = v_add8(texels, v_all8(tile.bank));
        v_store(dst,
                keyed ? v_select(v_equal8(texels, v_all8(tile.key)), v_load(dst), banked) : banked);
    }
}

INKI_V128 static void large_tiles_v128(const inki_tile_run *given, inki_blit_kernel *copy)
{
    inki_tile_run run = *given;
    do {
        const ink_map_cell *cell = run.cells;
        for (int32_t x = -run.skipped_x; x < run.width; x += 16, cell++) {
            if (cell->tile >= run.tile_count) {
                continue;
            }
            if (x >= 0 && x + 16 <= run.width) {
                inki_blit tile = inki_large_tile(&run, *cell, x);
                run.key == INKI_NO_KEY ? copy_large_tile(tile, false) : copy_large_tile(tile, true);
            } else {
                inki_blit part = inki_large_tile(&run, *cell, x);
                copy(&part);
            }
        }
    } while (inki_next_tile_row(&run));
}

void inki_v128_tiles(inki_kernels *kernels)
{
    kernels->tiles = inki_tiles_v128;
    kernels->large_tiles = large_tiles_v128;
}

#endif
