/* Warps, through the general pipeline. */
#include "backends/cpu/warp_copy.h"
#include "raster/mapping.h"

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

/* Each of `blocks` is written 16 bytes at a time, and the next then writes over the excess. */
INKI_INLINE void enlarge_blocks(uint8_t *row, const uint8_t *blocks, ink_rect area, int32_t side,
                                int32_t bytes)
{
    ptrdiff_t row_bytes = area.width * bytes;
    for (int32_t y = 0, below = 0; y < area.height; y++, row += row_bytes) {
        if (y < below) {
            memcpy(row, row - row_bytes, (size_t)row_bytes);
            continue;
        }
        below = y ? below + side : side - area.y % side;
        for (ptrdiff_t at = 0, end = (side - area.x % side) * bytes; at < row_bytes;
             at = end, end += side * bytes, blocks += bytes) {
            uint32_t texel = bytes == 4   ? inki_load_word(blocks)
                             : bytes == 2 ? (blocks[0] | (uint32_t)blocks[1] << 8) * 0x10001U
                                          : *blocks * 0x01010101U;
            do {
                inki_fill_loop(row + at, texel, 4);
                at += 16;
            } while (at < INKI_MIN(end, row_bytes));
        }
    }
}

/* One texel is fetched for each block, on a coarser grid, and then spread over the block. */
static void fetch_mosaic(const inki_blitter *blitter, const inki_texture *texture,
                         const inki_warp *warp, inki_chunk *chunk)
{
    int32_t side = INKI_MIN(blitter->paint->mosaic, INK_MAX_SIDE);
    ink_rect area = chunk->area;
    inki_warp coarse =
        inki_move_warp(*warp, (ink_rect){area.x - area.x % side, area.y - area.y % side, 1, 1});
    uint8_t planes[2][INKI_CHUNK + INKI_SLACK];
    inki_chunk blocks = {{area.x / side, area.y / side, (area.x % side + area.width - 1) / side + 1,
                          (area.y % side + area.height - 1) / side + 1},
                         (uint8_t *)blitter->cpu->shaded,
                         planes[0],
                         .cover = planes[1]};
    coarse =
        (inki_warp){blocks.area,        coarse.u,           coarse.v,          side * warp->du_dx,
                    side * warp->dv_dx, side * warp->du_dy, side * warp->dv_dy};
    inki_fetch_warp(blitter, texture, &coarse, &blocks);
    int32_t bytes = inki_pixel_bytes(texture->surface->format);
    uint8_t *const pairs[3][2] = {{bytes == 1 ? chunk->texels : NULL, blocks.texels},
                                  {texture->map ? chunk->banks : NULL, blocks.banks},
                                  {blocks.has_gaps ? chunk->cover : NULL, blocks.cover}};
    for (int n = 0; n < 3; n++) {
        if (pairs[n][0]) {
            enlarge_blocks(pairs[n][0], pairs[n][1], area, side, 1);
        }
    }
    if (bytes > 1) {
        bytes == 2 ? enlarge_blocks(chunk->texels, blocks.texels, area, side, 2)
                   : enlarge_blocks(chunk->texels, blocks.texels, area, side, 4);
    }
    chunk->has_gaps = blocks.has_gaps;
}

/* A stack of warps that are on one grid. */
typedef struct warp_stack {
    const inki_warp *first, *end;
    inki_stack areas;
} warp_stack;

INKI_INLINE bool share_grid(const inki_warp *first, const inki_warp *other)
{
    inki_warp moved = inki_move_warp(*first, other->area);
    return !((moved.u ^ other->u) | (moved.v ^ other->v) | (moved.du_dx ^ other->du_dx) |
             (moved.dv_dx ^ other->dv_dx) | (moved.du_dy ^ other->du_dy) |
             (moved.dv_dy ^ other->dv_dy));
}

static warp_stack stack_warps(const inki_warp *first, const inki_warp *end)
{
    enum { LOW = 4 };
    warp_stack stack = {first, first + 1, inki_stack_of(first->area)};
    while (stack.end < end && stack.end->area.height < LOW && share_grid(first, stack.end) &&
           inki_add_to_stack(&stack.areas, stack.end->area)) {
        stack.end++;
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

/* `copy_key` is set for a map that is only a copy. */
static void draw_stack(const inki_blitter *blitter, const inki_folding *folding,
                       const inki_texture *texture, const warp_stack *stack,
                       const int16_t *copy_key)
{
    inki_cpu *cpu = blitter->cpu;
    for (ink_rect area = {0}; inki_next_chunk(stack->areas.bounds, &area);) {
        size_t count = (size_t)area.width * (size_t)area.height;
        inki_chunk chunk = {area, (uint8_t *)cpu->gathered, cpu->banks, cpu->cover,
                            .bank = folding->bank};
        (blitter->paint->mosaic > 1 ? fetch_mosaic : inki_fetch_warp)(blitter, texture,
                                                                      stack->first, &chunk);
        if (stack->end > stack->first + 1) {
            cover_only_stack(&chunk, stack);
        }
        if (copy_key) {
            inki_copy_banked_chunk(blitter, &chunk, *copy_key);
        } else if (!folding->is_needed) {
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
    int16_t key = INKI_NO_KEY;
    bool copies =
        map ? !(paint->features & INKI_RECOLORS) && inki_map_only_copies(&blitter, map, &key)
            : inki_takes_path(&blitter, INKI_PATH_COPY);
    inki_folding folding;
    folding.is_needed = false;
    folding.bank = texture->bank;
    if (map && !copies) {
        inki_start_folding(&folding, &blitter, map);
    }
    for (warp_stack stack = {.end = warps}; stack.end < warps + count;) {
        stack = stack_warps(stack.end, warps + count);
        if (!copies || stack.end > stack.first + 1 ||
            !inki_copy_warp(&blitter, texture, stack.first)) {
            draw_stack(&blitter, &folding, texture, &stack, map && copies ? &key : NULL);
        }
    }
}
