/* A tile layer as one tilemap for each tileset, beside its blocks. Those are faster to scroll, but
 * a floor that wraps out to the horizon has to be one piece. */
#include "io/tiled/map.h"

enum { MAX_CELLS = 1 << 20 };

void inki_tiled_release_whole(inki_tiled_layer *layer)
{
    for (size_t n = 0; n < INKI_BLOCK_TILEMAPS; n++) {
        ink_tilemap_destroy(layer->whole[n].tilemap);
        layer->whole[n] = (inki_tiled_whole){0};
    }
    layer->keeps_whole = false;
}

/* The tilemap that can hold a cell, which may have yet to be made; NULL if none can. */
static inki_tiled_whole *holder_of(inki_tiled_layer *layer, inki_tiled_cell cell)
{
    const ink_tiled_info *info = &layer->map->info;
    const inki_tiled_tile *tile = inki_cell_tile(layer->map, cell);
    ink_rect box = inki_cell_box(layer->map, cell);
    if (tile->slot == INK_NO_TILE || (tile->step_count && !tile->animates_in_tilemaps) ||
        box.x != layer->shift.x || box.y != layer->shift.y || box.width != info->tile_width ||
        box.height != info->tile_height) {
        return NULL;
    }
    for (inki_tiled_whole *whole = layer->whole; whole < layer->whole + INKI_BLOCK_TILEMAPS;
         whole++) {
        if (!whole->tilemap || whole->tileset == inki_cell_tileset(layer->map, cell)) {
            return whole;
        }
    }
    return NULL;
}

static ink_status make_tilemap(const inki_tiled_layer *layer, inki_tiled_whole *whole,
                               inki_tiled_tileset *tileset)
{
    whole->tileset = tileset;
    ink_status status = inki_tiled_pack(layer->map, tileset);
    return status ? status
                  : ink_tilemap_create(&whole->tilemap,
                                       INK_TILEMAP(.tileset = tileset->packed,
                                                   .columns = layer->open.area.width,
                                                   .rows = layer->open.area.height,
                                                   .allocator = &layer->map->pool.allocator));
}

ink_status inki_tiled_set_whole(inki_tiled_layer *layer, int32_t column, int32_t row,
                                inki_tiled_cell cell)
{
    inki_tiled_whole *holder = cell && layer->keeps_whole ? holder_of(layer, cell) : NULL;
    ink_status status = holder && !holder->tilemap
                            ? make_tilemap(layer, holder, inki_cell_tileset(layer->map, cell))
                            : INK_OK;
    if (status != INK_OK || (cell && !holder)) {
        inki_tiled_release_whole(layer);
    }
    for (inki_tiled_whole *whole = layer->whole;
         whole < layer->whole + INKI_BLOCK_TILEMAPS && whole->tilemap; whole++) {
        ink_map_cell held = {.tile = INK_NO_TILE};
        if (whole == holder) {
            held = (ink_map_cell){.tile = inki_cell_tile(layer->map, cell)->slot,
                                  .flip = (uint8_t)inki_cell_flip(cell)};
        }
        ink_tilemap_set(whole->tilemap, column, row, held);
    }
    return status;
}

ink_status inki_tiled_make_whole(inki_tiled_layer *layer)
{
    const ink_tiled_info *info = &layer->map->info;
    ink_rect area = layer->open.area;
    layer->keeps_whole = !info->infinite && memcmp(&area, &info->area, sizeof area) == 0 &&
                         INKI_MAX(area.width, area.height) <= INK_MAX_SIDE &&
                         area.width * area.height <= MAX_CELLS;
    ink_status status = INK_OK;
    for (size_t n = 0; n < layer->block_count && layer->keeps_whole; n++) {
        const inki_tiled_block *block = layer->blocks[n];
        for (int32_t at = 0; at < INKI_BLOCK_SIDE * INKI_BLOCK_SIDE && status == INK_OK; at++) {
            if (block->cells[at]) {
                status = inki_tiled_set_whole(
                    layer, block->place.x * INKI_BLOCK_SIDE + at % INKI_BLOCK_SIDE,
                    block->place.y * INKI_BLOCK_SIDE + at / INKI_BLOCK_SIDE, block->cells[at]);
            }
        }
    }
    return status;
}
