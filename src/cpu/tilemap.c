#include "core/strips.h"
#include "cpu/blit.h"

/* Whether drawing the map only copies indices and adds banks, dropping the same key in each. */
static bool only_copies(const inki_blitter *blitter, const ink_tilemap *map, int16_t *key)
{
    if (blitter->raw) {
        *key = inki_raw_key(blitter->paint);
        return true;
    }
    const ink_canvas *canvas = blitter->canvas;
    if (canvas->cells || canvas->target->format != INK_FORMAT_INDEX8) {
        return false;
    }
    bool first = true;
    for (unsigned bank = 0; bank < 256; bank++) {
        uint64_t later = map->banks[bank / 64] >> bank % 64;
        if (!(later & 1)) {
            bank |= later ? 0 : 63;
            continue;
        }
        const inki_plan *plan = inki_plan_for(blitter, (uint8_t)bank, (uint8_t)blitter->last_index);
        if (!plan || plan->kernel != blitter->cpu->kernels.copy || (!first && plan->key != *key) ||
            plan->bank != (uint8_t)((uint32_t)blitter->paint->bank + bank)) {
            return false;
        }
        *key = plan->key;
        first = false;
    }
    return true;
}

/* One run for each time that the strip passes over the map. */
static void copy_strip(const inki_blitter *blitter, const inki_strip *strip, int16_t key)
{
    const ink_tileset *tileset = strip->map->tileset;
    const ink_surface *target = blitter->canvas->target;
    inki_tile_run run = {.dst = inki_pixel_at(target, strip->area.x, strip->area.y),
                         .stride = target->stride,
                         .cells = strip->row + strip->column,
                         .tiles = tileset->tiles.pixels,
                         .tile_count = (uint32_t)tileset->count,
                         .skipped_x = strip->skipped.x,
                         .skipped_y = strip->skipped.y,
                         .height = strip->area.height,
                         .key = key,
                         .bank = (uint8_t)blitter->paint->bank};
    int32_t to_edge = (strip->map->columns - strip->column) * 8 - strip->skipped.x;
    for (int32_t left = strip->area.width; left > 0; left -= run.width) {
        run.width = INKI_MIN(left, to_edge);
        blitter->cpu->kernels.tiles(&run);
        run.dst += run.width;
        run.cells = strip->row;
        run.skipped_x = 0;
        to_edge = strip->map->columns * 8;
    }
}

INKI_INLINE void draw_strip(const inki_blitter *blitter, const inki_strip *strip, bool indexed,
                            unsigned flips_to_gather)
{
    const ink_tileset *tileset = strip->map->tileset;
    ptrdiff_t stride = tileset->tiles.stride;
    inki_strip_tile tile = {0};
    while (inki_next_tile(strip, &tile)) {
        unsigned flip = inki_compose_flips(tile.cell.flip, blitter->paint->flip);
        if ((flip | 8) & flips_to_gather) {
            inki_placement place = inki_place_tile(strip, &tile, blitter->paint);
            blitter->cpu->plain_only ? inki_plain_blit(blitter->canvas, blitter->source, &place,
                                                       blitter->paint, tile.cell.bank)
                                     : inki_blit_gathered(blitter, &place, tile.cell.bank);
            continue;
        }
        const uint8_t *column =
            flip & INK_FLIP_DIAGONAL ? tileset->transposed : tileset->tiles.pixels;
        ink_rect box = {tile.area.x - tile.skipped, tile.area.y - strip->skipped.y, strip->pitch.x,
                        strip->pitch.y};
        inki_patch patch = inki_patch_of(column + tile.cell.tile * stride * box.height, stride,
                                         indexed ? 1 : inki_pixel_bytes(tileset->tiles.format), box,
                                         tile.area, flip);
        if (indexed) {
            inki_blit_indices(blitter, &patch, tile.cell.bank);
        } else {
            inki_blit_colors(blitter, &patch, tile.cell.bank);
        }
    }
}

void inki_cpu_tilemap(ink_canvas *canvas, const ink_tilemap *map, int32_t x, int32_t y,
                      const ink_paint *paint)
{
    const ink_tileset *tileset = map->tileset;
    const ink_surface *tiles = &tileset->tiles;
    inki_blitter blitter =
        inki_start_blits(canvas, tiles, inki_round_last_index(tileset->last_index, tiles->palette));
    inki_use_paint(&blitter, paint, 0);
    inki_strip strip = inki_start_strips(map, x, y, paint, canvas->clip);

    bool indexed = tiles->format == INK_FORMAT_INDEX8;
    bool direct = strip.pitch.x == tiles->width && strip.pitch.y == tileset->tile_height &&
                  !canvas->cpu->plain_only;
    int16_t key = INKI_NO_KEY;
    bool copies = direct && tileset->transposed && tiles->width == 8 && !paint->flip &&
                  only_copies(&blitter, map, &key);
    /* The bit above the flips stands for every tile. */
    unsigned flips_to_gather = (direct ? 0U : 8U) | (tileset->transposed ? 0U : INK_FLIP_DIAGONAL) |
                               (indexed ? 0U : INK_FLIP_X);
    while (inki_next_strip(&strip)) {
        if (copies) {
            copy_strip(&blitter, &strip, key);
        } else if (indexed) {
            draw_strip(&blitter, &strip, true, flips_to_gather);
        } else {
            draw_strip(&blitter, &strip, false, flips_to_gather);
        }
    }
    inki_flush(canvas->cpu);
}
