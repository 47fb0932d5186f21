/* Tilemaps. */
#include "backends/cpu/general.h"
#include "raster/strips.h"

bool inki_map_only_copies(const inki_blitter *blitter, const ink_tilemap *map, int16_t *key)
{
    if (inki_takes_path(blitter, INKI_PATH_COPY)) {
        *key = inki_raw_key(blitter->paint->key);
        return true;
    }
    if (!inki_serves(INKI_FROM_INDICES | INKI_TO_INDICES | INKI_SHADES | INKI_RESIZES |
                         INKI_PICKS_TILES,
                     blitter->paint)) {
        return false;
    }
    bool first = true;
    for (unsigned bank = inki_next_bank(map, 0); bank < 256; bank = inki_next_bank(map, bank + 1)) {
        const inki_lut *lut =
            inki_lut_for(blitter, (uint8_t)bank, (uint8_t)blitter->last_index, NULL);
        if (!lut || lut->kernel != blitter->cpu->kernels.copy || (!first && lut->key != *key) ||
            lut->bank != (uint8_t)(blitter->paint->bank + bank)) {
            return false;
        }
        *key = lut->key;
        first = false;
    }
    return true;
}

/* One run for each time that the strip passes over the map. A whole strip first grows to take in
 * the like ones below it. */
static void copy_strip(const inki_blitter *blitter, inki_strip *strip, int16_t key)
{
    int32_t height = strip->area.height;
    int32_t rows = 1;
    bool picks = blitter->paint->features & INKI_PICKS_TILES;
    if (!picks && height == strip->pitch.y &&
        (size_t)strip->area.y >= strip->map->line_scroll_count) {
        rows = INKI_MIN((strip->clip.y + strip->clip.height - strip->area.y) / height,
                        strip->rows_left);
        strip->area.height *= rows;
    }
    const ink_tileset *tileset = strip->map->tileset;
    const ink_surface *target = blitter->canvas->target;
    inki_tile_run run = {.dst = inki_pixel_at(target, strip->area.x, strip->area.y),
                         .stride = target->stride,
                         .tiles = tileset->tiles.pixels,
                         .tile_count = (uint32_t)tileset->count,
                         .skipped_x = strip->skipped.x,
                         .skipped_y = strip->skipped.y,
                         .height = height,
                         .rows = rows,
                         .columns = strip->map->columns,
                         .key = key,
                         .bank = blitter->paint->bank};
    ink_map_cell picked[128];
    int32_t column = strip->column;
    for (int32_t left = strip->area.width; left > 0; left -= run.width) {
        int32_t count = strip->map->columns - column;
        run.cells = strip->row + column;
        if (picks) {
            count =
                INKI_MIN(INKI_MIN(count, left / strip->pitch.x + 2), (int32_t)INKI_COUNT(picked));
            for (int32_t n = 0; n < count; n++) {
                picked[n] = inki_strip_cell(strip, column + n);
            }
            run.cells = picked;
        }
        run.width = INKI_MIN(left, count * strip->pitch.x - run.skipped_x);
        strip->pitch.x == 8 ? blitter->cpu->kernels.tiles(&run)
                            : blitter->cpu->kernels.large_tiles(&run, blitter->cpu->kernels.copy);
        run.dst += run.width;
        run.skipped_x = 0;
        column = column + count == strip->map->columns ? 0 : column + count;
    }
}

static void draw_awkward_tile(const inki_blitter *blitter, const inki_strip *strip,
                              inki_strip_tile tile)
{
    inki_placement place = inki_place_tile(strip, &tile);
    if (blitter->cpu->plain_only) {
        inki_plain_blit(blitter->canvas, blitter->source, &place, blitter->paint, tile.cell.bank);
    } else {
        inki_blit_gathered(blitter, &place, tile.cell.bank);
    }
}

/* Draws square indexed tiles from `tile` on, for as long as they are whole and their LUTs have
 * kernels, and leaves `tile` on the last; false means that it drew none. Most tiles of most maps go
 * this way, so only what differs from one to the next is worked out. */
INKI_APART static bool draw_whole_tiles(const inki_blitter *blitter, const inki_strip *strip,
                                        inki_strip_tile *tile)
{
    const ink_tileset *tileset = strip->map->tileset;
    const ink_surface *target = blitter->canvas->target;
    const ink_cells *cells = blitter->canvas->cells;
    int32_t side = tileset->tile_height;
    int32_t count = INKI_MIN((strip->area.x + strip->area.width - tile->area.x) / side,
                             strip->map->columns - tile->column);
    inki_region region = {.area = tile->area};
    ptrdiff_t bytes = inki_pixel_bytes(target->format);
    inki_blit blit = inki_blit_of(&region, target, bytes);
    inki_blit mask = cells ? inki_blit_of(&region, cells->mask, 1) : blit;
    blit.last_index = mask.last_index = (uint8_t)blitter->last_index;
    const ptrdiff_t tops[2] = {strip->skipped.y * side, (side - 1 - strip->skipped.y) * side};
    const ptrdiff_t strides[2] = {side, -side};
    const uint8_t *const columns[2] = {tileset->tiles.pixels, tileset->transposed};
    int32_t done = 0;
    for (; done < count; done++) {
        const ink_map_cell cell = inki_strip_cell(strip, tile->column + done);
        if (cell.tile < tileset->count) {
            const inki_lut *lut = inki_lut_for(blitter, cell.bank, blit.last_index, NULL);
            if (!lut || !lut->kernel) {
                break;
            }
            unsigned upended = cell.flip / INK_FLIP_Y & 1;
            blit.src = columns[cell.flip / INK_FLIP_DIAGONAL] + (ptrdiff_t)cell.tile * side * side +
                       tops[upended];
            blit.src_stride = strides[upended];
            blit.mirror = cell.flip & INK_FLIP_X;
            blit.table = lut->table;
            blit.key = lut->key;
            blit.bank = lut->bank;
            lut->kernel(&blit);
            if (cells) {
                mask.src = blit.src;
                mask.src_stride = blit.src_stride;
                mask.mirror = blit.mirror;
                mask.table = &lut->mask;
                blitter->cpu->kernels.edit(&mask);
            }
        }
        blit.dst += side * bytes;
        mask.dst += side;
    }
    if (done > 0) {
        tile->area.x += (done - 1) * side;
        tile->column += done - 1;
    }
    return done > 0;
}

/* Tile by tile, each read straight from the tileset unless its flip is awkward. */
static void draw_strip(const inki_blitter *blitter, const inki_strip *given)
{
    const inki_strip strip = *given;
    const ink_tileset *tileset = strip.map->tileset;
    const uint8_t *const columns[2] = {tileset->tiles.pixels, tileset->transposed};
    unsigned awkward = tileset->transposed ? 0 : inki_awkward_flips(blitter);
    bool in_runs =
        tileset->transposed && !blitter->paint->flip && inki_takes_path(blitter, INKI_PATH_LUT);
    ptrdiff_t stride = tileset->tiles.stride;
    ptrdiff_t bytes = inki_pixel_bytes(tileset->tiles.format);
    for (inki_strip_tile tile = {0}; inki_next_tile(&strip, &tile);) {
        if (in_runs && tile.area.width == strip.pitch.x &&
            draw_whole_tiles(blitter, given, &tile)) {
            continue;
        }
        unsigned flip = tile.cell.flip;
        if (flip & awkward) {
            draw_awkward_tile(blitter, given, tile);
            continue;
        }
        ink_rect box = {tile.area.x - tile.skipped, tile.area.y - strip.skipped.y, strip.pitch.x,
                        strip.pitch.y};
        inki_region region =
            inki_region_of(columns[flip / INK_FLIP_DIAGONAL] + tile.cell.tile * stride * box.height,
                           stride, bytes, box, tile.area, flip);
        blitter->path->draw(blitter, &region, tile.cell.bank);
    }
}

/* Whether each tile can be one call of one kernel, with enough pixels to be worth it. */
static bool suits_whole_tiles(const inki_blitter *blitter, const ink_tilemap *map)
{
    enum { LARGE_TILE = 256, FEW_COLORS = 64 };
    const ink_tileset *tileset = map->tileset;
    uint32_t in_one_pass = INKI_FROM_INDICES | INKI_TO_ANY | INKI_RESIZES | INKI_PICKS_TILES |
                           (INKI_SHADES & ~(INKI_FADES | INKI_BLENDS));
    bool edits_slowly = blitter->last_index >= FEW_COLORS &&
                        blitter->paint->features & (INKI_TO_INDICES | INKI_TO_CELLS);
    return !map->line_scroll_count &&
           ((inki_serves(in_one_pass, blitter->paint) && !edits_slowly) ||
            tileset->tiles.width * tileset->tile_height >= LARGE_TILE);
}

void inki_cpu_tilemap(ink_canvas *canvas, const ink_tilemap *map, int32_t x, int32_t y,
                      const inki_paint *paint)
{
    const ink_tileset *tileset = map->tileset;
    const ink_surface *tiles = &tileset->tiles;
    inki_blitter blitter;
    inki_start_blits(&blitter, canvas, tiles,
                     inki_round_last_index(tileset->last_index, tiles->palette));
    inki_use_paint(&blitter, paint, 0);
    inki_strip strip = inki_start_strips(map, x, y, paint, canvas->clip);

    bool direct = strip.pitch.x == tiles->width && strip.pitch.y == tileset->tile_height &&
                  !canvas->cpu->plain_only;
    int16_t key = INKI_NO_KEY;
    bool copies = direct && tileset->transposed && (tiles->width == 8 || tiles->width == 16) &&
                  !paint->flip && inki_map_only_copies(&blitter, map, &key);
    if (!copies && !(direct && suits_whole_tiles(&blitter, map)) &&
        inki_draw_map_by_lines(&blitter, map, (ink_point){x, y})) {
        return;
    }
    while (inki_next_strip(&strip)) {
        if (copies) {
            copy_strip(&blitter, &strip, key);
        } else if (direct) {
            draw_strip(&blitter, &strip);
        } else {
            for (inki_strip_tile tile = {0}; inki_next_tile(&strip, &tile);) {
                draw_awkward_tile(&blitter, &strip, tile);
            }
        }
    }
}
