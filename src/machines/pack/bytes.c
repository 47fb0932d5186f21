/* Writing a legal packing in the console's bytes. */
#include "machines/pack/packer.h"

static void bytes_put_piece(const inki_packer *packer, ink_graphics *graphics, int32_t number,
                            int32_t tile)
{
    const uint8_t *values = inki_table_at(&packer->now.tiles, tile);
    for (int32_t y = 0; y < packer->piece.y; y += INKI_TILE_SIDE) {
        for (int32_t x = 0; x < packer->piece.x; x += INKI_TILE_SIDE) {
            uint8_t part[INKI_TILE_AREA];
            for (int32_t row = 0; row < INKI_TILE_SIDE; row++) {
                memcpy(part + row * 8, values + (y + row) * packer->piece.x + x, INKI_TILE_SIDE);
            }
            inki_tile_encode(packer->format, graphics->parts[INK_PART_TILES],
                             inki_pack_tile_at(packer, number, x / 8, y / 8), part);
        }
    }
}

static void bytes_put_tiles(const inki_packer *packer, ink_graphics *graphics)
{
    const inki_packing *now = &packer->now;
    const ink_graphics *base = packer->options.base;
    if (base && base->info.tile_count) {
        memcpy(graphics->parts[INK_PART_TILES], base->parts[INK_PART_TILES],
               base->lengths[INK_PART_TILES]);
    }
    if (packer->options.kind == INK_PACK_SHEET) {
        for (size_t n = 0; n < now->place_count; n++) {
            bytes_put_piece(packer, graphics, now->kept + (int32_t)n,
                            inki_pack_area(packer, now->places[n].area)->tiles[0]);
        }
        return;
    }
    for (int32_t tile = 0; tile < now->tiles.count; tile++) {
        if (now->numbers[tile] >= now->kept) {
            bytes_put_piece(packer, graphics, now->numbers[tile], tile);
        }
    }
}

/* Makes graphics with the tiles and the palette, and room for the map that `shape` describes. */
static ink_status bytes_create(const inki_packer *packer, ink_graphics **graphics,
                               ink_graphics_options shape)
{
    const ink_pack_options *options = &packer->options;
    int32_t entries = packer->now.subpalette_count * packer->colors;
    shape.size = sizeof shape;
    shape.machine = options->machine;
    shape.sprites = packer->sprites;
    shape.tiles_length = (size_t)packer->now.tile_count * inki_tile_bytes(packer->format);
    shape.palette_length = inki_palette_bytes(packer->console, (size_t)entries);
    shape.first_tile = options->first_tile;
    shape.first_subpalette = options->first_subpalette;
    shape.master = options->master;
    shape.allocator = options->allocator;
    shape.error = options->error;
    ink_status status = ink_graphics_create(graphics, &shape);
    if (!status) {
        uint32_t words[INK_MAX_COLORS];
        inki_pack_encode_palette(packer, words);
        for (int32_t entry = 0; entry < entries; entry++) {
            inki_graphics_put_color(*graphics, entry, words[entry]);
        }
        bytes_put_tiles(packer, *graphics);
    }
    return status;
}

/* One picture's map. */
typedef struct bytes_map {
    const inki_packer *packer;
    const inki_pack_picture *picture;
    const ink_surface *mask;
    bool mask_has_holes;
    ink_point block;  /* its size in cells */
    ink_point blocks; /* how many there are, across and down */
} bytes_map;

static bytes_map bytes_map_of(const inki_packer *packer, size_t number)
{
    const ink_pack_options *options = &packer->options;
    const inki_pack_picture *picture = &packer->pictures[number];
    bytes_map map = {.packer = packer,
                     .picture = picture,
                     .mask = options->priority ? options->priority[number] : NULL,
                     .block = {picture->columns, picture->rows}};
    if (options->screen_blocks || options->metatile_columns) {
        map.block = options->screen_blocks
                        ? packer->console->screen_block
                        : (ink_point){options->metatile_columns, options->metatile_rows};
    }
    map.blocks = (ink_point){inki_parts_in(picture->columns, map.block.x),
                             inki_parts_in(picture->rows, map.block.y)};
    for (int32_t y = 0; map.mask && y < map.mask->height && !map.mask_has_holes; y++) {
        for (int32_t x = 0; x < map.mask->width; x++) {
            map.mask_has_holes = map.mask_has_holes || ink_surface_color_at(map.mask, x, y).a < 128;
        }
    }
    return map;
}

static bool bytes_has_priority(const bytes_map *map, int32_t column, int32_t row)
{
    for (int32_t pixel = 0; map->mask && pixel < INKI_TILE_AREA; pixel++) {
        ink_rgba color =
            ink_surface_color_at(map->mask, column * 8 + pixel % 8, row * 8 + pixel / 8);
        if (color.a >= 128 && (map->mask_has_holes || inki_rgb_of(color))) {
            return true;
        }
    }
    return false;
}

/* Cell `at` of block number `block`. It may lie beyond the map. */
static ink_graphics_cell bytes_cell(const bytes_map *map, int32_t block, int32_t at)
{
    const inki_packer *packer = map->packer;
    const inki_packing *now = &packer->now;
    int32_t side = packer->area_side;
    int32_t column = block % map->blocks.x * map->block.x + at % map->block.x;
    int32_t row = block / map->blocks.x * map->block.y + at / map->block.x;
    int32_t across = inki_parts_in(map->picture->columns, side);
    ink_graphics_cell cell = {.tile = now->filler};
    if (column / side >= across || row / side >= inki_parts_in(map->picture->rows, side)) {
        return cell;
    }
    size_t place = map->picture->first_place + (size_t)(row / side * across + column / side);
    const inki_area *area = inki_pack_area(packer, now->places[place].area);
    int32_t corner = row % side * 2 + column % side;
    cell.subpalette = area->subpalette;
    if (area->pieces[corner] != INKI_NO_PIECE) {
        cell.tile = now->numbers[area->tiles[corner]];
        cell.flip = area->flips[corner];
        cell.priority = bytes_has_priority(map, column, row);
    }
    return cell;
}

static ink_status bytes_write_map(const inki_packer *packer, ink_graphics **graphics, size_t number)
{
    bytes_map map = bytes_map_of(packer, number);
    ink_status status =
        bytes_create(packer, graphics,
                     (ink_graphics_options){.columns = map.picture->columns,
                                            .rows = map.picture->rows,
                                            .screen_blocks = packer->options.screen_blocks});
    for (int32_t block = 0; !status && block < map.blocks.x * map.blocks.y; block++) {
        for (int32_t at = 0; at < map.block.x * map.block.y; at++) {
            inki_graphics_put_cell(*graphics, block,
                                   (ink_point){at % map.block.x, at / map.block.x},
                                   bytes_cell(&map, block, at));
        }
    }
    return status;
}

/* Adds a map's blocks to the metatiles, and gives the number of each. NULL for lack of memory. */
static int32_t *bytes_gather_metatiles(inki_packer *packer, inki_table *metatiles, size_t number)
{
    bytes_map map = bytes_map_of(packer, number);
    int32_t count = map.blocks.x * map.blocks.y;
    ink_graphics_cell *cells = inki_arena_take(&packer->arena, 1, metatiles->key_bytes);
    int32_t *numbers = inki_arena_take(&packer->arena, (size_t)count, sizeof *numbers);
    for (int32_t block = 0; cells && numbers && block < count; block++) {
        for (int32_t at = 0; at < map.block.x * map.block.y; at++) {
            cells[at] = bytes_cell(&map, block, at);
        }
        numbers[block] = inki_table_add(metatiles, cells);
    }
    return numbers;
}

static ink_status bytes_write_metatile_map(const inki_packer *packer, ink_graphics **graphics,
                                           size_t number, const inki_table *metatiles,
                                           const int32_t *numbers)
{
    bytes_map map = bytes_map_of(packer, number);
    int32_t area = map.block.x * map.block.y;
    ink_status status = bytes_create(
        packer, graphics,
        (ink_graphics_options){.columns = map.picture->columns,
                               .rows = map.picture->rows,
                               .metatile_columns = map.block.x,
                               .metatile_rows = map.block.y,
                               .metatiles_length = (size_t)metatiles->count *
                                                   (size_t)(area * packer->format->cell_bytes)});
    for (int32_t block = 0; !status && block < metatiles->count; block++) {
        const ink_graphics_cell *cells = inki_table_at(metatiles, block);
        for (int32_t at = 0; at < area; at++) {
            inki_graphics_put_cell(*graphics, block,
                                   (ink_point){at % map.block.x, at / map.block.x}, cells[at]);
        }
    }
    int32_t bytes = inki_metatile_number_bytes(metatiles->count);
    for (int32_t at = 0; !status && at < map.blocks.x * map.blocks.y; at++) {
        inki_word_write(packer->console, (*graphics)->parts[INK_PART_MAP] + at * bytes, bytes,
                        (uint32_t)numbers[at]);
    }
    return status;
}

/* All the pictures share one set of metatiles. */
static ink_status bytes_write_metatiles(inki_packer *packer, ink_graphics **graphics)
{
    const ink_pack_options *options = &packer->options;
    size_t bytes =
        (size_t)(options->metatile_columns * options->metatile_rows) * sizeof(ink_graphics_cell);
    inki_table metatiles = {.arena = &packer->arena, .key_bytes = bytes, .entry_bytes = bytes};
    int32_t **numbers = inki_arena_take(&packer->arena, packer->picture_count, sizeof(int32_t *));
    for (size_t n = 0; numbers && n < packer->picture_count; n++) {
        numbers[n] = bytes_gather_metatiles(packer, &metatiles, n);
    }
    if (!numbers || packer->arena.failed) {
        return inki_out_of_memory(options->error);
    }
    ink_status status = INK_OK;
    for (size_t n = 0; !status && n < packer->picture_count; n++) {
        status = bytes_write_metatile_map(packer, &graphics[n], n, &metatiles, numbers[n]);
    }
    return status;
}

ink_status inki_packer_write(inki_packer *packer, ink_graphics **graphics)
{
    ink_status status = INK_OK;
    if (packer->options.kind != INK_PACK_MAP) {
        status = bytes_create(packer, graphics, (ink_graphics_options){0});
        return status || packer->options.kind == INK_PACK_SHEET
                   ? status
                   : inki_pack_write_metasprites(packer, *graphics);
    }
    if (packer->options.metatile_columns) {
        return bytes_write_metatiles(packer, graphics);
    }
    for (size_t n = 0; !status && n < packer->picture_count; n++) {
        status = bytes_write_map(packer, &graphics[n], n);
    }
    return status;
}

ink_status inki_nes_screen_of(ink_nes_screen **screen, const ink_graphics *graphics,
                              ink_error *error)
{
    uint8_t chr[256 * INK_NES_TILE_BYTES] = {0};
    uint8_t palette[16];
    memcpy(chr, graphics->parts[INK_PART_TILES], graphics->lengths[INK_PART_TILES]);
    for (size_t entry = 0; entry < sizeof palette; entry++) {
        size_t from = entry % 4 ? entry : 0;
        palette[entry] = from < graphics->lengths[INK_PART_PALETTE]
                             ? graphics->parts[INK_PART_PALETTE][from]
                             : 0x0F;
    }
    const ink_nes_state *state =
        INK_NES_STATE(.chr = chr, .chr_length = sizeof chr,
                      .nametables = graphics->parts[INK_PART_MAP],
                      .nametables_length = INK_NES_NAMETABLE_BYTES, .palette = palette,
                      .palette_length = sizeof palette);
    return ink_nes_create(
        screen, INK_NES(.state = state, .allocator = &graphics->allocator, .error = error));
}
