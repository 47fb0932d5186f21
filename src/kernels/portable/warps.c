/* Portable kernels for warps. */
#include "kernels/fetch.h"
#include "kernels/loops.h"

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

bool inki_warp_portable(const inki_warp_run *run)
{
    if (!inki_is_upright(run)) {
        return false;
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
    return true;
}

static bool fetch_portable(const inki_fetch_run *run)
{
    return inki_fetch_grid(run, inki_fetch_places);
}

void inki_portable_warps(inki_kernels *kernels)
{
    kernels->warp = inki_warp_portable;
    kernels->fetch = fetch_portable;
}
