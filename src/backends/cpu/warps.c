/* Fetching the texels of warps. */
#include "backends/cpu/warp_copy.h"
#include "raster/mapping.h"

/* The copies are ones that the stores cannot alias. A pixel with no texel gets zeros. */
INKI_INLINE void fetch_warp_texels(inki_chunk *chunk, const inki_texture texture,
                                   const inki_paint *restrict paint, const inki_warp warp,
                                   size_t bytes)
{
    static const uint8_t nothing[4] = {0};
    const ink_surface source = *texture.surface;
    const ink_rect area = chunk->area;
    uint8_t *restrict texels = chunk->texels;
    uint8_t *restrict banks = chunk->banks;
    uint8_t *restrict cover = chunk->cover;
    bool all = true;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++, texels += bytes) {
            inki_sampled sampled = {{0, 0}, 0};
            bool shows = inki_sample_warp(&texture, paint, &warp, x, y, &sampled);
            memcpy(texels,
                   shows
                       ? source.pixels + sampled.at.y * source.stride + (size_t)sampled.at.x * bytes
                       : nothing,
                   bytes);
            *banks++ = sampled.bank;
            *cover++ = shows ? 0xFF : 0;
            all &= shows;
        }
    }
    chunk->has_gaps = !all;
}

static void fetch_warp(inki_chunk *chunk, const inki_texture *texture, const inki_paint *paint,
                       const inki_warp *warp)
{
    int32_t bytes = inki_pixel_bytes(texture->surface->format);
    if (bytes == 1) {
        fetch_warp_texels(chunk, *texture, paint, *warp, 1);
    } else {
        bytes == 2 ? fetch_warp_texels(chunk, *texture, paint, *warp, 2)
                   : fetch_warp_texels(chunk, *texture, paint, *warp, 4);
    }
}

/* Where banks cannot be folded, the chunk is drawn once for each. */
static void draw_bank_by_bank(const inki_blitter *blitter, const inki_chunk *chunk, size_t count)
{
    bool present[256] = {false};
    for (size_t n = 0; n < count; n++) {
        present[chunk->banks[n]] = true;
    }
    uint8_t cover[INKI_CHUNK + 8];
    for (size_t bank = 0; bank < 256; bank++) {
        for (size_t n = 0; present[bank] && n < count; n++) {
            cover[n] = chunk->banks[n] == bank && (!chunk->has_gaps || chunk->cover[n]) ? 0xFF : 0;
        }
        if (present[bank]) {
            inki_draw_chunk(blitter, &(inki_chunk){chunk->area, chunk->texels, NULL, cover, true,
                                                   (uint8_t)bank});
        }
    }
}

/* In place, from the last pixel. The plane starts as one texel for each of `blocks`. */
INKI_INLINE void enlarge_blocks(uint8_t *plane, ink_rect area, ink_rect blocks, int32_t side,
                                size_t bytes)
{
    size_t row_bytes = (size_t)area.width * bytes;
    for (int32_t y = area.height - 1; y >= 0; y--) {
        uint8_t *row = plane + (size_t)y * row_bytes;
        if (y < area.height - 1 && (area.y + y + 1) % side) {
            memcpy(row, row + row_bytes, row_bytes);
            continue;
        }
        const uint8_t *block =
            plane + (size_t)(((area.y + y) / side - blocks.y + 1) * blocks.width) * bytes;
        for (int32_t x = area.width, left = (area.x + x - 1) % side + 1; x > 0; left = side) {
            uint8_t texel[4];
            memcpy(texel, block -= bytes, bytes);
            for (int32_t end = INKI_MAX(x - left, 0); x > end; x--) {
                memcpy(row + (size_t)(x - 1) * bytes, texel, bytes);
            }
        }
    }
}

/* One texel is fetched for each block, on a coarser grid, and then spread over the block. */
static bool fetch_mosaic(const inki_blitter *blitter, const inki_texture *texture,
                         const inki_warp *warp, inki_chunk *chunk)
{
    int32_t side = INKI_MIN(blitter->paint->mosaic, INK_MAX_SIDE);
    ink_rect area = chunk->area;
    inki_warp coarse =
        inki_move_warp(*warp, (ink_rect){area.x - area.x % side, area.y - area.y % side, 1, 1});
    inki_chunk blocks = *chunk;
    blocks.area =
        (ink_rect){area.x / side, area.y / side, (area.x % side + area.width - 1) / side + 1,
                   (area.y % side + area.height - 1) / side + 1};
    coarse =
        (inki_warp){blocks.area,        coarse.u,           coarse.v,          side * warp->du_dx,
                    side * warp->dv_dx, side * warp->du_dy, side * warp->dv_dy};
    if (!inki_fetch_warp(blitter, texture, &coarse, &blocks)) {
        return false;
    }
    int32_t bytes = inki_pixel_bytes(texture->surface->format);
    uint8_t *const planes[3] = {bytes == 1 ? chunk->texels : NULL,
                                texture->map ? chunk->banks : NULL,
                                blocks.has_gaps ? chunk->cover : NULL};
    for (int n = 0; n < 3; n++) {
        if (planes[n]) {
            enlarge_blocks(planes[n], area, blocks.area, side, 1);
        }
    }
    if (bytes > 1) {
        bytes == 2 ? enlarge_blocks(chunk->texels, area, blocks.area, side, 2)
                   : enlarge_blocks(chunk->texels, area, blocks.area, side, 4);
    }
    chunk->has_gaps = blocks.has_gaps;
    return true;
}

/* Warps on one grid, each right below the last, as the spans of a triangle are. Drawn as one chunk,
 * they share the cost of starting. */
typedef struct warp_stack {
    const inki_warp *first, *end;
    ink_rect bounds;
} warp_stack;

static warp_stack stack_warps(const inki_warp *first, const inki_warp *end)
{
    enum { LOW = 4 };
    warp_stack stack = {first, first + 1, first->area};
    for (; stack.end < end && stack.end->area.height < LOW; stack.end++) {
        ink_rect area = stack.end->area;
        ink_rect bounds = stack.bounds;
        inki_warp moved = inki_move_warp(*first, area);
        int32_t left = INKI_MIN(bounds.x, area.x);
        int32_t width = INKI_MAX(bounds.x + bounds.width, area.x + area.width) - left;
        if (area.y != bounds.y + bounds.height ||
            width * (bounds.height + area.height) > INKI_CHUNK ||
            memcmp(&moved, stack.end, sizeof moved) != 0) {
            break;
        }
        stack.bounds = (ink_rect){left, bounds.y, width, bounds.height + area.height};
    }
    return stack;
}

/* Takes out of a chunk the pixels that are in none of its warps. */
static void cover_only_stack(inki_chunk *chunk, const warp_stack *stack)
{
    size_t width = (size_t)chunk->area.width;
    if (!chunk->has_gaps) {
        memset(chunk->cover, 0xFF, width * (size_t)chunk->area.height);
    }
    uint8_t *cover = chunk->cover;
    for (const inki_warp *warp = stack->first; warp < stack->end; warp++) {
        size_t left = (size_t)(warp->area.x - chunk->area.x);
        size_t right = left + (size_t)warp->area.width;
        for (int32_t y = 0; y < warp->area.height; y++, cover += width) {
            memset(cover, 0, left);
            memset(cover + right, 0, width - right);
        }
    }
    chunk->has_gaps = true;
}

static void draw_stack(const inki_blitter *blitter, const inki_folding *folding,
                       const inki_texture *texture, const warp_stack *stack)
{
    inki_cpu *cpu = blitter->cpu;
    for (ink_rect area = {0}; inki_next_chunk(stack->bounds, &area);) {
        size_t count = (size_t)area.width * (size_t)area.height;
        inki_chunk chunk = {area, (uint8_t *)cpu->gathered, cpu->banks, cpu->cover,
                            .bank = folding->bank};
        if (!(blitter->paint->mosaic > 1 ? fetch_mosaic : inki_fetch_warp)(blitter, texture,
                                                                           stack->first, &chunk)) {
            fetch_warp(&chunk, texture, blitter->paint, stack->first);
        }
        if (stack->end > stack->first + 1) {
            cover_only_stack(&chunk, stack);
        }
        if (!folding->is_needed) {
            inki_draw_chunk(blitter, &chunk);
        } else if (folding->is_possible) {
            inki_fold_banks(folding, &chunk, count);
            inki_draw_chunk(&folding->blitter, &chunk);
        } else {
            draw_bank_by_bank(blitter, &chunk, count);
        }
    }
}

void inki_cpu_warps(ink_canvas *canvas, const inki_texture *texture, const inki_warp *warps,
                    size_t count, const inki_paint *paint)
{
    const ink_tilemap *map = texture->map;
    inki_blitter blitter;
    inki_start_blits(
        &blitter, canvas, texture->surface,
        map ? inki_round_last_index(map->tileset->last_index, texture->surface->palette)
            : INKI_SCAN_EACH);
    inki_use_paint(&blitter, paint, 0);
    if (inki_must_be_plain(&blitter)) {
        for (size_t n = 0; n < count; n++) {
            inki_plain_warp(canvas, texture, &warps[n], paint);
        }
        return;
    }
    int16_t key = inki_raw_key(paint->key);
    bool copies =
        inki_takes_path(&blitter, INKI_PATH_COPY) ||
        (map && !(paint->features & INKI_RECOLORS) && inki_map_only_copies(&blitter, map, &key));
    inki_folding folding;
    folding.is_needed = false;
    folding.bank = texture->bank;
    if (map) {
        inki_start_folding(&folding, &blitter, map);
    }
    for (warp_stack stack = {.end = warps}; stack.end < warps + count;) {
        stack = stack_warps(stack.end, warps + count);
        if (!copies || stack.end > stack.first + 1 ||
            !inki_copy_warp(&blitter, texture, stack.first, key)) {
            draw_stack(&blitter, &folding, texture, &stack);
        }
    }
}
