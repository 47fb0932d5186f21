/* The cells of a tile layer, kept in sparse blocks, each with its batches for drawing. */
#include "io/tiled/map.h"

enum { SIDE = INKI_BLOCK_SIDE };

/* The cells of one tileset within a block. */
typedef struct extent {
    inki_tiled_tileset *tileset;
    int32_t left, top, right, bottom; /* inclusive */
} extent;

static ink_point block_under(int64_t column, int64_t row)
{
    return (ink_point){(int32_t)inki_floor_div(column, SIDE), (int32_t)inki_floor_div(row, SIDE)};
}

size_t inki_tiled_seek_block(const inki_tiled_layer *layer, ink_point place)
{
    size_t low = 0;
    size_t high = layer->block_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        ink_point there = layer->blocks[middle]->place;
        if (there.y < place.y || (there.y == place.y && there.x < place.x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static inki_tiled_block *find_block(const inki_tiled_layer *layer, ink_point place)
{
    size_t at = inki_tiled_seek_block(layer, place);
    inki_tiled_block *block = at < layer->block_count ? layer->blocks[at] : NULL;
    return block && block->place.x == place.x && block->place.y == place.y ? block : NULL;
}

inki_tiled_block *inki_tiled_block_under(const inki_tiled_layer *layer, int64_t column, int64_t row)
{
    return find_block(layer, block_under(column, row));
}

static bool make_room(inki_tiled_layer *layer)
{
    if (layer->block_count < layer->block_room) {
        return true;
    }
    size_t room = layer->block_room * 2 + 4;
    const ink_allocator *allocator = &layer->map->pool.allocator;
    inki_tiled_block **blocks = inki_allocate(allocator, room, sizeof(inki_tiled_block *));
    if (!blocks) {
        return false;
    }
    if (layer->blocks) {
        memcpy(blocks, layer->blocks, layer->block_count * sizeof(inki_tiled_block *));
    }
    inki_release(allocator, layer->blocks);
    layer->blocks = blocks;
    layer->block_room = room;
    return true;
}

/* NULL means out of memory. */
static inki_tiled_block *find_or_add_block(inki_tiled_layer *layer, ink_point place)
{
    inki_tiled_block *block = find_block(layer, place);
    if (block || !make_room(layer)) {
        return block;
    }
    block = inki_pool_take(&layer->map->pool, 1, sizeof *block);
    if (block) {
        size_t at = inki_tiled_seek_block(layer, place);
        memmove(layer->blocks + at + 1, layer->blocks + at,
                (layer->block_count++ - at) * sizeof(inki_tiled_block *));
        layer->blocks[at] = block;
        block->place = place;
    }
    return block;
}

static ink_rect unite(ink_rect a, ink_rect b)
{
    return inki_rect_of(inki_unite(inki_range_of(a), inki_range_of(b)));
}

/* An infinite map grows to hold each tile that is put in it. */
static void grow_to_hold(inki_tiled_layer *layer, int32_t column, int32_t row)
{
    ink_tiled_info *info = &layer->map->info;
    if (info->infinite) {
        ink_rect step = {column - (int32_t)inki_floor_mod(column, INKI_INFINITE_STEP),
                         row - (int32_t)inki_floor_mod(row, INKI_INFINITE_STEP), INKI_INFINITE_STEP,
                         INKI_INFINITE_STEP};
        layer->open.area = unite(layer->open.area, step);
        info->area = unite(info->area, step);
        info->bounds = inki_rect_of(inki_tiled_pixels_of(layer->map, info->area));
    }
}

ink_status inki_tiled_write_row(inki_tiled_layer *layer, ink_point start,
                                const inki_tiled_cell *cells, int32_t count)
{
    inki_tiled_block *block = NULL;
    for (int32_t n = 0; n < count; n++) {
        int32_t column = start.x + n;
        if (column % INKI_INFINITE_STEP == 0) {
            block = NULL;
        }
        if (!cells[n]) {
            continue;
        }
        if (!block) {
            block = find_or_add_block(layer, block_under(column, start.y));
            if (!block) {
                return INK_ERROR_MEMORY;
            }
            grow_to_hold(layer, column, start.y);
        }
        block->cells[inki_cell_within(column, start.y)] = cells[n];
    }
    return INK_OK;
}

/* Notes how far a tile reaches, and says whether it leaves its cell. */
static bool note_reach(inki_tiled_layer *layer, ink_rect box)
{
    layer->reach_min.x = INKI_MIN(layer->reach_min.x, box.x);
    layer->reach_min.y = INKI_MIN(layer->reach_min.y, box.y);
    layer->reach_max.x = INKI_MAX(layer->reach_max.x, box.x + box.width);
    layer->reach_max.y = INKI_MAX(layer->reach_max.y, box.y + box.height);
    return box.x < layer->shift.x || box.y < layer->shift.y ||
           box.x + box.width > layer->shift.x + layer->map->info.tile_width ||
           box.y + box.height > layer->shift.y + layer->map->info.tile_height;
}

/* Adds a cell to its tileset's extent, unless all the extents belong to others. */
static bool extend(extent *extents, inki_tiled_tileset *tileset, int32_t x, int32_t y)
{
    for (extent *own = extents; own < extents + INKI_BLOCK_TILEMAPS; own++) {
        if (!own->tileset) {
            *own = (extent){tileset, x, y, x, y};
        }
        if (own->tileset == tileset) {
            own->left = INKI_MIN(own->left, x);
            own->right = INKI_MAX(own->right, x);
            own->bottom = y;
            return true;
        }
    }
    return false;
}

static void sort_cells(inki_tiled_layer *layer, const inki_tiled_block *block,
                       inki_tiled_batches *batches, extent *extents)
{
    const ink_tiled *map = layer->map;
    for (int32_t at = 0; at < SIDE * SIDE; at++) {
        inki_tiled_cell cell = block->cells[at];
        if (!cell) {
            continue;
        }
        inki_tiled_tileset *tileset = inki_cell_tileset(map, cell);
        if (!layer->has_shift) {
            layer->shift = tileset->offset;
            layer->has_shift = true;
        }
        ink_rect box = inki_cell_box(map, cell);
        if (inki_hex_turn(map, inki_cell_flip(cell))) {
            int32_t room = INKI_MAX(box.width, box.height) / 2 + 1;
            note_reach(layer, (ink_rect){box.x - room, box.y - room, box.width + 2 * room,
                                         box.height + 2 * room});
        }
        bool overhangs = note_reach(layer, box);
        const inki_tiled_tile *tile = inki_cell_tile(map, cell);
        if (overhangs || tile->slot == INK_NO_TILE || tile->step_count ||
            !extend(extents, tileset, at % SIDE, at / SIDE)) {
            batches->loose[at / SIDE] |= 1U << at % SIDE;
        }
        batches->overhangs |= overhangs;
        batches->painted += (double)box.width * box.height;
        batches->occupied++;
    }
}

static ink_status make_tilemap(ink_tilemap **tilemap, const ink_tiled *map,
                               const inki_tiled_block *block, const uint32_t *loose, extent own)
{
    ink_map_cell cells[SIDE * SIDE];
    ink_map_cell *next = cells;
    for (int32_t y = own.top; y <= own.bottom; y++) {
        for (int32_t x = own.left; x <= own.right; x++) {
            inki_tiled_cell cell = block->cells[y * SIDE + x];
            bool held = cell && !(loose[y] >> x & 1) && inki_cell_tileset(map, cell) == own.tileset;
            *next++ = held ? (ink_map_cell){.tile = inki_cell_tile(map, cell)->slot,
                                            .flip = (uint8_t)inki_cell_flip(cell)}
                           : (ink_map_cell){.tile = INK_NO_TILE};
        }
    }
    ink_status status = inki_tiled_pack(map, own.tileset);
    if (status != INK_OK) {
        return status;
    }
    return ink_tilemap_create(tilemap, INK_TILEMAP(.tileset = own.tileset->packed,
                                                   .columns = own.right - own.left + 1,
                                                   .rows = own.bottom - own.top + 1, .cells = cells,
                                                   .allocator = &map->pool.allocator));
}

static void release_batches(const inki_tiled_batches *batches)
{
    for (size_t n = 0; n < INKI_BLOCK_TILEMAPS; n++) {
        ink_tilemap_destroy(batches->tilemaps[n]);
    }
}

ink_status inki_tiled_batch_block(inki_tiled_layer *layer, inki_tiled_block *block)
{
    inki_tiled_batches batches = {0};
    extent extents[INKI_BLOCK_TILEMAPS] = {0};
    sort_cells(layer, block, &batches, extents);
    for (size_t n = 0; n < INKI_BLOCK_TILEMAPS && extents[n].tileset; n++) {
        batches.corners[n] = (ink_point){extents[n].left, extents[n].top};
        ink_status status =
            make_tilemap(&batches.tilemaps[n], layer->map, block, batches.loose, extents[n]);
        if (status != INK_OK) {
            release_batches(&batches);
            return status;
        }
    }
    release_batches(&block->batches);
    block->batches = batches;
    return INK_OK;
}

void inki_tiled_release_blocks(inki_tiled_layer *layer)
{
    for (size_t n = 0; n < layer->block_count; n++) {
        release_batches(&layer->blocks[n]->batches);
    }
    inki_release(&layer->map->pool.allocator, layer->blocks);
}

const ink_tiled_tile *ink_tiled_get_tile(const ink_tiled_layer *layer, int32_t column, int32_t row,
                                         uint32_t *flip)
{
    const inki_tiled_layer *inside = (const inki_tiled_layer *)layer;
    const inki_tiled_block *block = layer ? find_block(inside, block_under(column, row)) : NULL;
    inki_tiled_cell cell = block ? block->cells[inki_cell_within(column, row)] : 0;
    if (flip) {
        *flip = inki_cell_flip(cell);
    }
    return cell ? &inki_cell_tile(inside->map, cell)->open : NULL;
}

static bool can_hold(const inki_tiled_layer *layer, int64_t column, int64_t row)
{
    if (layer->map->info.infinite) {
        return llabs(column) <= INKI_TILED_MAX_COLUMN && llabs(row) <= INKI_TILED_MAX_COLUMN;
    }
    ink_rect area = layer->open.area;
    return column >= area.x && row >= area.y && column - area.x < area.width &&
           row - area.y < area.height;
}

ink_status ink_tiled_set_tile(ink_tiled *map, const ink_tiled_layer *layer, int32_t column,
                              int32_t row, const ink_tiled_tile *tile, uint32_t flip)
{
    inki_tiled_layer *inside = inki_tiled_own_layer(map, layer);
    if (!inside || layer->kind != INK_TILED_TILE_LAYER || !can_hold(inside, column, row) ||
        flip > (map->info.orientation == INK_TILED_HEXAGONAL ? 15U : 7U) ||
        (tile && inki_tileset_of(tile)->map != map)) {
        return INK_ERROR_ARGUMENT;
    }
    ink_point place = block_under(column, row);
    inki_tiled_block *block = tile ? find_or_add_block(inside, place) : find_block(inside, place);
    if (!block) {
        return tile ? INK_ERROR_MEMORY : INK_OK;
    }
    inki_tiled_cell *cell = &block->cells[inki_cell_within(column, row)];
    inki_tiled_cell before = *cell;
    *cell = tile ? inki_make_cell(map, tile, flip) : 0;
    ink_status status = inki_tiled_batch_block(inside, block);
    if (status != INK_OK) {
        *cell = before;
        return status;
    }
    if (tile) {
        grow_to_hold(inside, column, row);
    }
    (void)inki_tiled_set_whole(inside, column, row, *cell);
    return INK_OK;
}
