/* Handing warps to their kernels. */
#include "backends/cpu/warp_copy.h"
#include "kernels/fetch.h"
#include "raster/mapping.h"

_Static_assert((int)INKI_WARP_BITS == (int)INKI_PLACE_BITS,
               "a warp's places go to the kernels as they are");
_Static_assert((int)INKI_FETCH_OVERRUN <= (int)INKI_SLACK, "a fetch stays in its chunk");

/* Describes a texture to the kernel, or says false unless it is a frame of indices. */
INKI_INLINE bool describe_frame(inki_warp_run *run, const inki_texture *texture)
{
    const ink_surface *surface = texture->surface;
    ink_rect frame = texture->frame;
    if (surface->format != INK_FORMAT_INDEX8 || texture->map || texture->column_count ||
        !inki_holds_frame(surface->width, surface->height, frame)) {
        return false;
    }
    /* Field by field, since zeroing the whole costs as much as some rows of a sprite. */
    run->src = inki_pixel_at(surface, frame.x, frame.y);
    run->src_stride = surface->stride;
    run->u = (inki_grid_axis){.side = frame.width, .wraps = texture->wrap_x};
    run->v = (inki_grid_axis){.side = frame.height, .wraps = texture->wrap_y};
    run->key = INKI_NO_KEY;
    run->bank = 0;
    return true;
}

INKI_INLINE void aim_axes(inki_grid_axis *u, inki_grid_axis *v, const inki_warp *whole,
                          ink_rect area)
{
    inki_warp warp = inki_move_warp(*whole, area);
    *u = (inki_grid_axis){warp.u, warp.du_dx, warp.du_dy, u->side, u->wraps};
    *v = (inki_grid_axis){warp.v, warp.dv_dx, warp.dv_dy, v->side, v->wraps};
}

/* Sends the part of a warp that is under `area` to `dst`. */
INKI_INLINE bool run_warp(const inki_cpu *cpu, inki_warp_run *run, const inki_warp *warp,
                          ink_rect area, uint8_t *dst, ptrdiff_t stride)
{
    run->dst = dst;
    run->dst_stride = stride;
    run->width = area.width;
    run->height = area.height;
    aim_axes(&run->u, &run->v, warp, area);
    return cpu->kernels.warp(run);
}

bool inki_copy_warp(const inki_blitter *blitter, const inki_texture *texture, const inki_warp *warp)
{
    const ink_surface *target = blitter->canvas->target;
    inki_warp_run run;
    if (blitter->paint->mosaic > 1 || !describe_frame(&run, texture)) {
        return false;
    }
    run.key = inki_raw_key(blitter->paint->key);
    run.bank = (uint8_t)(blitter->paint->bank + texture->bank);
    return run_warp(blitter->cpu, &run, warp, warp->area,
                    inki_pixel_at(target, warp->area.x, warp->area.y), target->stride);
}

/* A frame of indices is quickest copied, over an index that the paint drops. */
static bool fetch_by_copying(const inki_blitter *blitter, const inki_texture *texture,
                             const inki_warp *warp, const inki_chunk *chunk)
{
    const inki_paint *paint = blitter->paint;
    uint8_t clear = INK_IS_INDEX(paint->key) ? (uint8_t)paint->key : 0;
    inki_warp_run run;
    if (!describe_frame(&run, texture) ||
        !inki_is_dropped(paint, clear, inki_own_color(paint, clear))) {
        return false;
    }
    memset(chunk->texels, clear, (size_t)chunk->area.width * (size_t)chunk->area.height);
    return run_warp(blitter->cpu, &run, warp, chunk->area, chunk->texels, chunk->area.width);
}

typedef struct painted_map {
    const ink_tilemap *map;
    const inki_paint *paint;
} painted_map;

static ink_map_cell show_painted_cell(const void *context, size_t number)
{
    const painted_map *painted = context;
    return inki_shown_cell(painted->map, painted->paint, number);
}

static void fetch_by_kernel(const inki_blitter *blitter, const inki_texture *texture,
                            const inki_warp *warp, inki_chunk *chunk)
{
    const ink_surface *surface = texture->surface;
    const inki_paint *paint = blitter->paint;
    const ink_tilemap *map = texture->map;
    ink_rect frame = texture->frame;
    ink_rect held = map ? (ink_rect){0, 0, surface->width, map->tileset->tile_height}
                        : inki_intersect((ink_rect){0, 0, surface->width, surface->height}, frame);
    inki_fetch_run run = {
        .texels = chunk->texels,
        .banks = chunk->banks,
        .cover = chunk->cover,
        .width = chunk->area.width,
        .height = chunk->area.height,
        .u = {.side = frame.width, .wraps = texture->wrap_x},
        .v = {.side = frame.height, .wraps = texture->wrap_y},
        .column_scroll = texture->column_scroll,
        .column_count = texture->column_count,
        .column_width = texture->column_width,
        .src = inki_pixel_at(surface, held.x, held.y),
        .src_stride = (int32_t)surface->stride,
        .bytes = inki_pixel_bytes(surface->format),
        .held = {inki_saturate((int64_t)held.x - frame.x), inki_saturate((int64_t)held.y - frame.y),
                 held.width, held.height},
        .cells = map ? map->cells : NULL,
        .tile_count = map ? (uint32_t)map->tileset->count : 0,
        .has_transposed = map && map->tileset->transposed,
        .show_cell = paint->flip || paint->features & INKI_PICKS_TILES ? show_painted_cell : NULL,
        .context = &(painted_map){map, paint}};
    aim_axes(&run.u, &run.v, warp, chunk->area);
    chunk->has_gaps = !blitter->cpu->kernels.fetch(&run) && !inki_zeros_are_clear(surface->format);
}

void inki_fetch_warp(const inki_blitter *blitter, const inki_texture *texture,
                     const inki_warp *warp, inki_chunk *chunk)
{
    chunk->has_gaps = false;
    if (!fetch_by_copying(blitter, texture, warp, chunk)) {
        fetch_by_kernel(blitter, texture, warp, chunk);
    }
}

bool inki_draw_stretched(const inki_blitter *blitter, const inki_placement *place, uint8_t bank)
{
    inki_texture texture = {blitter->source, .frame = place->frame, .bank = bank};
    inki_warp_run run;
    if (INKI_MAX(place->width, place->height) > INKI_LONGEST_STRETCH ||
        inki_is_vast(blitter->source) || !describe_frame(&run, &texture)) {
        return false;
    }
    bool transposed = place->flip & INK_FLIP_DIAGONAL;
    ink_rect area = place->visible;
    inki_stretch across =
        inki_stretch_of(area.x - place->x, place->width, transposed ? run.v.side : run.u.side,
                        place->flip & INK_FLIP_X);
    inki_stretch down =
        inki_stretch_of(area.y - place->y, place->height, transposed ? run.u.side : run.v.side,
                        place->flip & INK_FLIP_Y);
    inki_warp warp =
        transposed
            ? (inki_warp){area, down.place, across.place, .dv_dx = across.step, .du_dy = down.step}
            : (inki_warp){area, across.place, down.place, .du_dx = across.step, .dv_dy = down.step};
    if (inki_takes_path(blitter, INKI_PATH_COPY)) {
        return inki_copy_warp(blitter, &texture, &warp);
    }
    inki_cpu *cpu = blitter->cpu;
    for (ink_rect part = {0}; inki_next_chunk(area, &part);) {
        inki_chunk chunk = {part, (uint8_t *)cpu->gathered, cpu->banks, cpu->cover, .bank = bank};
        if (!run_warp(cpu, &run, &warp, part, chunk.texels, part.width)) {
            fetch_by_kernel(blitter, &texture, &warp, &chunk);
        }
        blitter->path->draw(blitter, &(inki_region){chunk.texels, part.width, part, false}, bank);
    }
    return true;
}
