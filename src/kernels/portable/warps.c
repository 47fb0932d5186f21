/* Portable kernels for warps. */
#include "kernels/warps.h"
#include "kernels/loops.h"

/* A texel, or NULL in an empty cell. */
INKI_INLINE const uint8_t *texel_in_map(const inki_warp_run *run, size_t u, size_t v, size_t bytes,
                                        uint8_t *bank)
{
    unsigned bits = run->tile_bits;
    size_t last = ((size_t)1 << bits) - 1;
    ink_map_cell cell = run->cells[(v >> bits) * ((size_t)run->u.side >> bits) + (u >> bits)];
    size_t column = (u ^ (0 - (size_t)(cell.flip & INK_FLIP_X))) & last;
    size_t line = (v ^ (0 - (size_t)(cell.flip / INK_FLIP_Y & 1))) & last;
    size_t within = cell.flip & INK_FLIP_DIAGONAL ? column << bits | line : line << bits | column;
    *bank = cell.bank;
    return cell.tile < run->tile_count ? run->src + ((size_t)cell.tile << 2 * bits | within) * bytes
                                       : NULL;
}

INKI_INLINE void put_warped_texel(const inki_warp_run *run, ptrdiff_t at, const uint8_t *texel,
                                  uint8_t bank, size_t bytes)
{
    static const uint8_t nothing[4] = {0};
    if (run->cover) {
        memcpy(run->dst + at * (ptrdiff_t)bytes, texel ? texel : nothing, bytes);
        run->banks[at] = texel ? bank : 0;
        run->cover[at] = texel ? 255 : 0;
    } else if (texel) {
        int dropped = -(*texel == run->key);
        run->dst[at] =
            (uint8_t)((run->dst[at] & dropped) | ((*texel + bank + run->bank) & ~dropped));
    }
}

INKI_INLINE void warp_pixels(inki_warp_run run, bool of_map, size_t bytes)
{
    for (ptrdiff_t y = 0; y < run.height; y++) {
        inki_stepper across = inki_stepper_of(&run.u, y);
        inki_stepper down = inki_stepper_of(&run.v, y);
        for (ptrdiff_t x = 0; x < run.width; x++) {
            uint64_t u = (uint64_t)inki_next_place(&across) >> INKI_PLACE_BITS;
            uint64_t v = (uint64_t)inki_next_place(&down) >> INKI_PLACE_BITS;
            const uint8_t *texel = NULL;
            uint8_t bank = 0;
            if (u < (uint64_t)run.u.side && v < (uint64_t)run.v.side) {
                texel = of_map ? texel_in_map(&run, (size_t)u, (size_t)v, bytes, &bank)
                               : run.src + (ptrdiff_t)v * run.src_stride + (size_t)u * bytes;
            }
            put_warped_texel(&run, y * run.dst_stride + x, texel, bank, bytes);
        }
    }
}

INKI_INLINE void warp_any_pixels(const inki_warp_run *run, bool of_map)
{
    if (run->bytes == 1) {
        warp_pixels(*run, of_map, 1);
    } else {
        run->bytes == 2 ? warp_pixels(*run, of_map, 2) : warp_pixels(*run, of_map, 4);
    }
}

enum { STRETCH_BAND = 256 };

/* Some columns of an upright picture. Each row is gathered once, and copied to every line that
 * shows it. */
static void stretch_band(const inki_warp_run *run, uint8_t *dst, const int32_t *columns,
                         int32_t count)
{
    uint8_t texels[STRETCH_BAND];
    inki_blit lines = {.src = texels,
                       .dst_stride = run->dst_stride,
                       .width = count,
                       .key = run->key,
                       .bank = run->bank};
    for (int32_t y = 0; y < run->height; y += lines.height) {
        int64_t place = run->v.place + y * run->v.down;
        int64_t v = place >> INKI_PLACE_BITS;
        lines.height = 1;
        while (y + lines.height < run->height && (place += run->v.down) >> INKI_PLACE_BITS == v) {
            lines.height++;
        }
        if ((uint64_t)v < (uint64_t)run->v.side) {
            const uint8_t *row = run->src + v * run->src_stride;
            for (ptrdiff_t x = 0; x < count; x++) {
                ((volatile uint8_t *)texels)[x] =
                    row[columns[x]]; /* or the compiler builds vectors, slowly */
            }
            lines.dst = dst + y * run->dst_stride;
            inki_copy_portable(&lines);
        }
    }
}

void inki_warp_portable(const inki_warp_run *run)
{
    if (!inki_is_upright(run) || run->u.wraps || run->cover) {
        warp_any_pixels(run, false);
        return;
    }
    int32_t columns[STRETCH_BAND];
    int32_t count = 0;
    for (int32_t x = 0; x <= run->width; x++) {
        int64_t u = (run->u.place + x * run->u.across) >> INKI_PLACE_BITS;
        bool shows = x < run->width && (uint64_t)u < (uint64_t)run->u.side;
        if (count == STRETCH_BAND || (count > 0 && !shows)) {
            stretch_band(run, run->dst + x - count, columns, count);
            count = 0;
        }
        columns[count] = (int32_t)u;
        count += shows;
    }
}

void inki_warp_map_portable(const inki_warp_run *run)
{
    warp_any_pixels(run, true);
}

void inki_portable_warps(inki_kernels *kernels)
{
    kernels->warp = inki_warp_portable;
    kernels->warp_map = inki_warp_map_portable;
}
