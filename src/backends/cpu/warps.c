/* Fetching the texels of warps. */
#include "backends/cpu/warp_copy.h"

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

static void draw_warp(const inki_blitter *blitter, const inki_folding *folding,
                      const inki_texture *texture, const inki_warp *warp)
{
    inki_cpu *cpu = blitter->cpu;
    for (ink_rect area = {0}; inki_next_chunk(warp->area, &area);) {
        size_t count = (size_t)area.width * (size_t)area.height;
        inki_chunk chunk = {area, (uint8_t *)cpu->gathered, cpu->banks, cpu->cover,
                            .bank = folding->bank};
        if (!inki_fetch_warp(blitter, texture, warp, &chunk)) {
            fetch_warp(&chunk, texture, blitter->paint, warp);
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
    inki_folding folding;
    folding.is_needed = false;
    folding.bank = texture->bank;
    if (map) {
        inki_start_folding(&folding, &blitter, map);
    }
    bool is_plain = inki_must_be_plain(&blitter);
    for (const inki_warp *warp = warps; warp < warps + count; warp++) {
        if (is_plain) {
            inki_plain_warp(canvas, texture, warp, paint);
        } else if (!inki_takes_path(&blitter, INKI_PATH_COPY) ||
                   !inki_copy_warp(&blitter, texture, warp, inki_raw_key(paint->key))) {
            draw_warp(&blitter, &folding, texture, warp);
        }
    }
}
