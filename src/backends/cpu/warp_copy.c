#include "backends/cpu/warp_copy.h"
#include "kernels/warps.h"

_Static_assert((int)INKI_WARP_BITS == (int)INKI_PLACE_BITS,
               "a warp's places go to the kernels as they are");

/* Describes a texture to its kernel, or gives NULL if it has none. */
INKI_INLINE inki_warp_kernel *describe_texture(inki_warp_run *run, const inki_blitter *blitter,
                                               const inki_texture *texture)
{
    const ink_surface *surface = texture->surface;
    const inki_paint *paint = blitter->paint;
    const ink_tilemap *map = texture->map;
    ink_rect frame = texture->frame;
    /* Field by field, since zeroing the whole costs as much as some rows of a sprite. */
    run->src = surface->pixels;
    run->src_stride = surface->stride;
    run->bytes = (uint8_t)inki_pixel_bytes(surface->format);
    run->u = (inki_grid_axis){.side = frame.width, .wraps = texture->wrap_x};
    run->v = (inki_grid_axis){.side = frame.height, .wraps = texture->wrap_y};
    run->key = INKI_NO_KEY;
    run->bank = run->tile_bits = 0;
    run->banks = run->cover = NULL;
    run->cells = map ? map->cells : NULL;
    run->tile_count = map ? (uint32_t)map->tileset->count : 0;
    if (texture->column_count ||
        (!map && !inki_holds_frame(surface->width, surface->height, frame))) {
        return NULL;
    }
    if (!map) {
        run->src = inki_pixel_at(surface, frame.x, frame.y);
        return blitter->cpu->kernels.warp;
    }
    while (run->tile_bits < 6 && 1 << run->tile_bits < surface->width) {
        run->tile_bits++;
    }
    bool suits = 1 << run->tile_bits == surface->width &&
                 surface->width == map->tileset->tile_height && !paint->flip &&
                 !(paint->features & INKI_PICKS_TILES);
    return suits ? blitter->cpu->kernels.warp_map : NULL;
}

/* Sends the part of a warp that is under `area` to `dst`. */
INKI_INLINE void aim_run(inki_warp_run *run, const inki_warp *warp, ink_rect area, uint8_t *dst,
                         ptrdiff_t stride)
{
    int64_t x = area.x - warp->area.x;
    int64_t y = area.y - warp->area.y;
    run->dst = dst;
    run->dst_stride = stride;
    run->width = area.width;
    run->height = area.height;
    run->u.place = warp->u + x * warp->du_dx + y * warp->du_dy;
    run->v.place = warp->v + x * warp->dv_dx + y * warp->dv_dy;
    run->u.across = warp->du_dx;
    run->v.across = warp->dv_dx;
    run->u.down = warp->du_dy;
    run->v.down = warp->dv_dy;
}

bool inki_copy_warp(const inki_blitter *blitter, const inki_texture *texture, const inki_warp *warp,
                    int16_t key)
{
    const ink_surface *target = blitter->canvas->target;
    inki_warp_run run;
    inki_warp_kernel *kernel =
        blitter->paint->mosaic > 1 ? NULL : describe_texture(&run, blitter, texture);
    if (kernel) {
        aim_run(&run, warp, warp->area, inki_pixel_at(target, warp->area.x, warp->area.y),
                target->stride);
        run.key = key;
        run.bank = (uint8_t)(blitter->paint->bank + texture->bank);
        kernel(&run);
    }
    return kernel;
}

/* A frame of indices is quickest copied, and its gaps then hold the paint's key. Without one, they
 * are the pixels that come out differently over 0 and over 255. */
bool inki_fetch_warp(const inki_blitter *blitter, const inki_texture *texture,
                     const inki_warp *warp, inki_chunk *chunk)
{
    inki_warp_run run;
    inki_warp_kernel *kernel = describe_texture(&run, blitter, texture);
    if (!kernel) {
        return false;
    }
    size_t count = (size_t)chunk->area.width * (size_t)chunk->area.height;
    bool copies = !texture->map && run.bytes == 1;
    bool keyed = copies && INK_IS_INDEX(blitter->paint->key);
    aim_run(&run, warp, chunk->area, chunk->texels, chunk->area.width);
    if (copies) {
        memset(chunk->texels, keyed ? (uint8_t)blitter->paint->key : 0, count);
    } else {
        run.banks = chunk->banks;
        run.cover = chunk->cover;
    }
    kernel(&run);
    if (copies && !keyed) {
        run.dst = memset(chunk->cover, 255, count);
        kernel(&run);
        uint8_t *restrict cover = chunk->cover;
        const uint8_t *restrict texels = chunk->texels;
        for (size_t n = 0; n < count; n++) {
            cover[n] = cover[n] == texels[n] ? 255 : 0;
        }
    }
    chunk->has_gaps =
        !keyed && !inki_zeros_are_clear(texture->surface->format) && memchr(chunk->cover, 0, count);
    return true;
}

/* Up to this many pixels, across as many, a warp can follow the rule of placing exactly. Each
 * rounds up by less than 2^-24 of a texel, and no centre is nearer than 2^-12 to the next texel. */
enum { LONGEST_STRETCH = 2048 };

/* The place under pixel `at` of those that `texels` are stretched over, and the step to the
 * next. */
typedef struct stretch_axis {
    int64_t place, step;
} stretch_axis;

static stretch_axis stretch_of(int64_t at, int32_t pixels, int32_t texels, bool mirrored)
{
    int64_t step = (texels * INKI_WARP_ONE + pixels - 1) / pixels;
    int64_t place = at * step + (step + 1) / 2;
    return mirrored ? (stretch_axis){texels * INKI_WARP_ONE - 1 - place, -step}
                    : (stretch_axis){place, step};
}

bool inki_draw_stretched(const inki_blitter *blitter, const inki_placement *place, uint8_t bank)
{
    inki_texture texture = {blitter->source, .frame = place->frame, .bank = bank};
    inki_warp_run run;
    if (INKI_MAX(place->width, place->height) > LONGEST_STRETCH ||
        !describe_texture(&run, blitter, &texture) || run.bytes > 1) {
        return false;
    }
    bool transposed = place->flip & INK_FLIP_DIAGONAL;
    ink_rect area = place->visible;
    stretch_axis across =
        stretch_of(area.x - place->x, place->width, transposed ? run.v.side : run.u.side,
                   place->flip & INK_FLIP_X);
    stretch_axis down = stretch_of(area.y - place->y, place->height,
                                   transposed ? run.u.side : run.v.side, place->flip & INK_FLIP_Y);
    inki_warp warp =
        transposed
            ? (inki_warp){area, down.place, across.place, .dv_dx = across.step, .du_dy = down.step}
            : (inki_warp){area, across.place, down.place, .du_dx = across.step, .dv_dy = down.step};
    if (inki_takes_path(blitter, INKI_PATH_COPY)) {
        return inki_copy_warp(blitter, &texture, &warp, inki_raw_key(blitter->paint->key));
    }
    for (ink_rect part = {0}; inki_next_chunk(area, &part);) {
        aim_run(&run, &warp, part, (uint8_t *)blitter->cpu->gathered, part.width);
        blitter->cpu->kernels.warp(&run);
        blitter->path->draw(blitter, &(inki_region){run.dst, part.width, part, false}, bank);
    }
    return true;
}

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
    stretch_axis stretch = stretch_of(pixel - tile * pitch, pitch, side, false);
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
        HEIGHT = sizeof blitter->cpu->gathered / WIDTH,
        LONGEST = LONGEST_STRETCH / 2
    };
    ink_canvas *canvas = blitter->canvas;
    ink_surface *target = canvas->target;
    ink_rect clip = canvas->clip;
    ink_point pitch = inki_map_pitch(map, blitter->paint);
    int32_t side = map->tileset->tile_height;
    inki_warp_run run = {.src = (uint8_t *)blitter->cpu->gathered,
                         .src_stride = WIDTH,
                         .dst_stride = target->stride,
                         .bytes = 1,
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
            blitter->cpu->kernels.warp(&run);
        }
    }
    canvas->target = target;
    canvas->clip = clip;
    return true;
}
