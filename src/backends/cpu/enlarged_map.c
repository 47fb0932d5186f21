/* Enlarged maps that are only copies, by the tile kernels and then the warp kernel. */
#include "backends/cpu/warp_copy.h"
#include "kernels/warps.h"

/* An index that copying the map never stores, or INKI_NO_KEY. */
static int16_t unused_index(const ink_tilemap *map, uint8_t paint_bank, int16_t key)
{
    bool used[256] = {false};
    for (unsigned bank = inki_next_bank(map, 0); bank < 256; bank = inki_next_bank(map, bank + 1)) {
        for (int32_t index = 0; index <= map->tileset->last_index; index++) {
            used[(bank + paint_bank + (unsigned)index) % 256] |= index != key;
        }
    }
    const bool *first = memchr(used, false, sizeof used);
    return (int16_t)(first ? first - used : INKI_NO_KEY);
}

/* One axis of a part of an enlarged map: the first texel that shows, counted from the map's edge,
 * and the way on from it. */
static int32_t start_enlarging(inki_grid_axis *axis, int64_t pixel, int32_t pitch, int32_t side)
{
    int64_t tile = inki_floor_div(pixel, pitch);
    inki_stretch stretch = inki_stretch_of(pixel - tile * pitch, pitch, side, false);
    axis->place = stretch.place & INKI_FRACTION;
    axis->across = axis->down = stretch.step;
    return (int32_t)(tile * side + (stretch.place >> INKI_WARP_BITS));
}

/* Part by part, the map is drawn at its own size over an index that it does not use, and that is
 * then stretched with the index as its key. Other ways to draw a map than by the tile kernels would
 * want the same memory. */
bool inki_copy_enlarged_map(const inki_blitter *blitter, const ink_tilemap *map, ink_point origin,
                            int16_t key)
{
    enum {
        WIDTH = 256,
        HEIGHT = sizeof *blitter->cpu->gathered * INKI_CHUNK / WIDTH,
        LONGEST = INKI_LONGEST_STRETCH / 2
    };
    ink_canvas *canvas = blitter->canvas;
    ink_surface *target = canvas->target;
    ink_rect clip = canvas->clip;
    ink_point pitch = inki_map_pitch(map, blitter->paint);
    int32_t side = map->tileset->tile_height;
    inki_warp_run run = {.src = (uint8_t *)blitter->cpu->gathered,
                         .src_stride = WIDTH,
                         .dst_stride = target->stride,
                         .u.side = WIDTH,
                         .v.side = HEIGHT,
                         .key = unused_index(map, blitter->paint->bank, key)};
    if (run.key == INKI_NO_KEY || (side != 8 && side != 16) || blitter->paint->flip ||
        map->line_scroll_count || INKI_MIN(pitch.x, pitch.y) < side ||
        INKI_MAX(pitch.x, pitch.y) > LONGEST ||
        INKI_MAX(llabs(origin.x), llabs(origin.y)) > INT32_MAX / 2) {
        return false;
    }
    inki_paint unscaled = *blitter->paint;
    unscaled.width = unscaled.height = 0;
    unscaled.features &= ~(uint32_t)INKI_RESIZES;
    ink_surface scratch = *target;
    scratch.pixels = (uint8_t *)blitter->cpu->gathered;
    scratch.stride = scratch.width = WIDTH;
    scratch.height = HEIGHT;
    canvas->target = &scratch;
    ink_point most = {INKI_MIN((WIDTH - 2) * pitch.x / side, LONGEST),
                      INKI_MIN((HEIGHT - 2) * pitch.y / side, LONGEST)};
    for (int32_t y = clip.y; y < clip.y + clip.height; y += most.y) {
        for (int32_t x = clip.x; x < clip.x + clip.width; x += most.x) {
            run.dst = inki_pixel_at(target, x, y);
            run.width = INKI_MIN(clip.x + clip.width - x, most.x);
            run.height = INKI_MIN(clip.y + clip.height - y, most.y);
            int32_t left = start_enlarging(&run.u, (int64_t)x - origin.x, pitch.x, side);
            int32_t top = start_enlarging(&run.v, (int64_t)y - origin.y, pitch.y, side);
            run.u.down = run.v.across = 0;
            canvas->clip =
                (ink_rect){0, 0, run.width * side / pitch.x + 2, run.height * side / pitch.y + 2};
            memset(scratch.pixels, run.key, (size_t)canvas->clip.height * WIDTH);
            inki_cpu_tilemap(canvas, map, -left, -top, &unscaled);
            (void)blitter->cpu->kernels.warp(&run);
        }
    }
    canvas->target = target;
    canvas->clip = clip;
    return true;
}
