#include "objects/objects.h"

#define EMPTY_MAP_CELL ((ink_map_cell){.tile = INK_NO_TILE})

/* The map's hash is a sum over its cells, so that setting one does not read the others. */
static uint64_t map_cell_hash(const ink_tilemap *map, size_t at)
{
    ink_map_cell cell = map->cells[at];
    uint64_t flags = map->flags ? map->flags[at] : 0;
    return inki_scramble((uint64_t)at << 35 | flags << 27 | (uint64_t)cell.flip << 24 |
                         (uint64_t)cell.bank << 16 | cell.tile);
}

static void store_map_cell(ink_tilemap *map, size_t at, ink_map_cell cell)
{
    map->cells[at] = cell;
    map->hash += map_cell_hash(map, at);
    /* A paint can make even a tile past the end show. */
    if (cell.tile != INK_NO_TILE) {
        map->banks[cell.bank / 64] |= (uint64_t)1 << cell.bank % 64;
    }
}

static ink_status check_tilemap_options(const ink_tilemap_options *options)
{
    if (!options->tileset) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT, "a tilemap needs a tileset");
    }
    ink_status status =
        inki_check_extent(options->columns, options->rows, "the tilemap", options->error);
    if (status != INK_OK || !options->cells) {
        return status;
    }
    for (size_t at = 0; at < (size_t)options->columns * (size_t)options->rows; at++) {
        if (options->cells[at].flip > 7) {
            return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                             "cells[%zu].flip is not made of INK_FLIP_ values", at);
        }
    }
    return INK_OK;
}

ink_status ink_tilemap_create(ink_tilemap **map, const ink_tilemap_options *options)
{
    if (!map) {
        return INK_ERROR_ARGUMENT;
    }
    *map = NULL;
    ink_tilemap_options full;
    ink_status status = INKI_IMPORT(ink_tilemap_options, error, &full, options);
    options = &full;
    status = status ? status : check_tilemap_options(options);
    if (status != INK_OK) {
        return status;
    }
    size_t count = (size_t)options->columns * (size_t)options->rows;
    ink_tilemap *made =
        inki_allocate(options->allocator, sizeof *made + count * sizeof(ink_map_cell), 1);
    if (!made) {
        return inki_out_of_memory(options->error);
    }
    *made = (ink_tilemap){.tileset = options->tileset,
                          .cells = (ink_map_cell *)(made + 1),
                          .columns = options->columns,
                          .rows = options->rows,
                          .wrap_x = options->wrap_x,
                          .wrap_y = options->wrap_y,
                          .hash = (uint64_t)options->columns,
                          .allocator = inki_allocator(options->allocator)};
    for (size_t at = 0; at < count; at++) {
        store_map_cell(made, at, options->cells ? options->cells[at] : EMPTY_MAP_CELL);
    }
    *map = made;
    return INK_OK;
}

void ink_tilemap_destroy(ink_tilemap *map)
{
    if (map) {
        inki_release(&map->allocator, map->flags);
        inki_release(&map->allocator, map);
    }
}

int32_t ink_tilemap_columns(const ink_tilemap *map)
{
    return map ? map->columns : 0;
}

int32_t ink_tilemap_rows(const ink_tilemap *map)
{
    return map ? map->rows : 0;
}

/* A cell's place in the array, or -1. */
static int64_t find_map_cell(const ink_tilemap *map, int64_t column, int64_t row)
{
    if (!map) {
        return -1;
    }
    column = map->wrap_x ? inki_floor_mod(column, map->columns) : column;
    row = map->wrap_y ? inki_floor_mod(row, map->rows) : row;
    bool inside = column >= 0 && row >= 0 && column < map->columns && row < map->rows;
    return inside ? row * map->columns + column : -1;
}

ink_map_cell ink_tilemap_get(const ink_tilemap *map, int32_t column, int32_t row)
{
    int64_t at = find_map_cell(map, column, row);
    return at < 0 ? EMPTY_MAP_CELL : map->cells[at];
}

ink_status ink_tilemap_set(ink_tilemap *map, int32_t column, int32_t row, ink_map_cell cell)
{
    int64_t at = find_map_cell(map, column, row);
    if (at < 0 || cell.flip > 7) {
        return INK_ERROR_ARGUMENT;
    }
    map->hash -= map_cell_hash(map, (size_t)at);
    store_map_cell(map, (size_t)at, cell);
    return INK_OK;
}

ink_status ink_tilemap_set_flags(ink_tilemap *map, int32_t column, int32_t row, uint8_t flags)
{
    int64_t at = find_map_cell(map, column, row);
    if (at < 0) {
        return INK_ERROR_ARGUMENT;
    }
    if (!map->flags && flags) {
        map->flags = inki_allocate_zeroed(&map->allocator, (size_t)map->columns, (size_t)map->rows);
    }
    if (!map->flags) {
        return flags ? INK_ERROR_MEMORY : INK_OK;
    }
    map->hash -= map_cell_hash(map, (size_t)at);
    map->flags[at] = flags;
    map->hash += map_cell_hash(map, (size_t)at);
    return INK_OK;
}

uint8_t ink_tilemap_flags(const ink_tilemap *map, int32_t column, int32_t row)
{
    int64_t at = find_map_cell(map, column, row);
    return at < 0 ? 0 : inki_cell_flags(map, (size_t)at);
}

void ink_tilemap_set_line_scroll(ink_tilemap *map, const ink_point *offsets, size_t count)
{
    if (map) {
        map->line_scroll = offsets;
        map->line_scroll_count = offsets ? count : 0;
    }
}
