/* Making graphics from a console's bytes, and working out the shape of their map. */
#include "machines/console/graphics.h"

enum { GRAPHICS_SHEET_COLUMNS = 16, GRAPHICS_MOST_METATILE_SIDE = 32 };

static ink_status graphics_check_number(const char *name, int32_t value, int32_t end,
                                        const inki_console *console, ink_error *error)
{
    return value >= 0 && value < end
               ? INK_OK
               : INKI_FAIL(error, INK_ERROR_ARGUMENT, "%s is %ld, but on the %s must be 0 to %ld",
                           name, (long)value, console->info.title, (long)end - 1);
}

ink_status inki_graphics_check_layout(const inki_console *console,
                                      const ink_graphics_options *options)
{
    ink_error *error = options->error;
    int32_t columns = options->metatile_columns;
    int32_t rows = options->metatile_rows ? options->metatile_rows : columns;
    if ((columns || rows) &&
        (columns < 1 || rows < 1 || columns % console->area || rows % console->area ||
         INKI_MAX(columns, rows) > GRAPHICS_MOST_METATILE_SIDE)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "a metatile cannot be %ldx%ld cells: each side must be %s", (long)columns,
                         (long)rows, console->area > 1 ? "even, from 2 to 32" : "1 to 32");
    }
    if (columns && options->screen_blocks) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "a map is in screen blocks or in metatiles, not both");
    }
    const inki_tile_format *format =
        options->sprites ? &console->sprites->format : &console->background;
    /* A sprite's tiles may reach further than its own field can count: the packer knows how far. */
    int32_t tiles = options->sprites ? INK_MAX_TILES : inki_field_range(format->tile);
    ink_status status =
        graphics_check_number("the first tile", options->first_tile, tiles, console, error);
    return status ? status
                  : graphics_check_number("the first sub-palette", options->first_subpalette,
                                          inki_field_range(format->subpalette), console, error);
}

ink_status inki_graphics_keep(ink_graphics *graphics, ink_part part, const uint8_t *bytes,
                              size_t length, ink_error *error)
{
    if (!length) {
        return INK_OK;
    }
    graphics->parts[part] = inki_allocate_zeroed(&graphics->allocator, length, 1);
    if (!graphics->parts[part]) {
        return inki_out_of_memory(error);
    }
    graphics->lengths[part] = length;
    if (bytes) {
        memcpy(graphics->parts[part], bytes, length);
    }
    return INK_OK;
}

/* Counts the items in a part, which must hold whole ones and no more than `most`. */
static ink_status graphics_count(int32_t *count, size_t length, size_t item_bytes, size_t most,
                                 const char *items, ink_error *error)
{
    if (length % item_bytes) {
        return INKI_FAIL(error, INK_ERROR_DATA,
                         "%zu bytes are not a whole number of %s, which have %zu each", length,
                         items, item_bytes);
    }
    if (length / item_bytes > most) {
        return INKI_FAIL(error, INK_ERROR_LIMIT, "there are %zu %s, but the limit is %zu",
                         length / item_bytes, items, most);
    }
    *count = (int32_t)(length / item_bytes);
    return INK_OK;
}

static ink_status graphics_take_tiles(ink_graphics *graphics, const ink_graphics_options *options)
{
    int32_t group = graphics->format->layout == INKI_PLANES_16X16 ? 4 : 1;
    int32_t *count = &graphics->info.tile_count;
    ink_status status = graphics_count(count, options->tiles_length,
                                       inki_tile_bytes(graphics->format) * (size_t)group,
                                       INK_MAX_TILES / (size_t)group, "tiles", options->error);
    *count *= group;
    return status ? status
                  : inki_graphics_keep(graphics, INK_PART_TILES, options->tiles,
                                       options->tiles_length, options->error);
}

/* A last sub-palette that is cut short is filled up with colour 0. */
static ink_status graphics_take_palette(ink_graphics *graphics, const ink_graphics_options *options)
{
    const inki_console *console = graphics->console;
    size_t whole = inki_palette_bytes(console, (size_t)graphics->info.colors);
    size_t word = (size_t)INKI_MAX(console->color.bytes, 1);
    int32_t words = 0;
    ink_status status = graphics_count(&words, options->palette_length, word,
                                       inki_palette_bytes(console, INK_MAX_COLORS) / word,
                                       "colours", options->error);
    size_t count = ((size_t)words * word + whole - 1) / whole;
    graphics->info.subpalette_count = (int32_t)count;
    status = status ? status
                    : inki_graphics_keep(graphics, INK_PART_PALETTE, NULL, count * whole,
                                         options->error);
    if (!status && count && options->palette) {
        memcpy(graphics->parts[INK_PART_PALETTE], options->palette, options->palette_length);
    }
    return status;
}

static void graphics_set_block(ink_graphics *graphics, ink_point block)
{
    const inki_console *console = graphics->console;
    size_t cells = (size_t)block.x * (size_t)block.y;
    graphics->block = block;
    graphics->attribute_bytes =
        console->area > 1 ? (size_t)inki_parts_in(block.x, 4) * (size_t)inki_parts_in(block.y, 4)
        : console->info.has_attributes ? cells
                                       : 0;
    graphics->block_bytes = cells * (size_t)graphics->format->cell_bytes +
                            (graphics->nametables ? graphics->attribute_bytes : 0);
}

/* Finds the rows, and gives the length that the map must have. A plain map is measured as if each
 * row were a block. */
static ink_status graphics_measure_map(ink_graphics *graphics, const ink_graphics_options *options,
                                       size_t *length)
{
    ink_graphics_info *info = &graphics->info;
    size_t place_bytes = info->metatile_count
                             ? (size_t)inki_metatile_number_bytes(info->metatile_count)
                             : graphics->block_bytes;
    size_t row_bytes = (size_t)inki_parts_in(info->columns, graphics->block.x) * place_bytes;
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a row has at least one place */
    size_t found = INKI_MIN(options->map_length / row_bytes, INK_MAX_SIDE);
    info->rows = options->rows ? options->rows : (int32_t)found * graphics->block.y;
    *length = (size_t)inki_parts_in(info->rows, graphics->block.y) * row_bytes;
    if (options->map_length && options->map_length != *length && found < INK_MAX_SIDE) {
        return INKI_FAIL(options->error, INK_ERROR_DATA,
                         "the map is %zu bytes, but with %ld columns it must be %s%zu",
                         options->map_length, (long)info->columns,
                         options->rows ? "" : "a multiple of ",
                         options->rows ? *length : row_bytes);
    }
    return inki_check_extent(info->columns * INT64_C(8), info->rows * INT64_C(8), "the map",
                             options->error);
}

static ink_status graphics_take_attributes(ink_graphics *graphics,
                                           const ink_graphics_options *options, size_t blocks)
{
    size_t length = graphics->nametables ? 0 : blocks * graphics->attribute_bytes;
    if (options->attributes_length && options->attributes_length != length) {
        return INKI_FAIL(options->error, INK_ERROR_DATA,
                         "the attributes are %zu bytes, but this map has %zu apart from its cells",
                         options->attributes_length, length);
    }
    return inki_graphics_keep(graphics, INK_PART_ATTRIBUTES,
                              options->attributes_length ? options->attributes : NULL, length,
                              options->error);
}

static ink_status graphics_take_metatiles(ink_graphics *graphics,
                                          const ink_graphics_options *options)
{
    int32_t columns = options->metatile_columns;
    graphics_set_block(
        graphics, (ink_point){columns, options->metatile_rows ? options->metatile_rows : columns});
    graphics->info.metatile_columns = graphics->block.x;
    graphics->info.metatile_rows = graphics->block.y;
    if (!options->metatiles_length) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT, "a map of metatiles needs them too");
    }
    ink_status status =
        graphics_count(&graphics->info.metatile_count, options->metatiles_length,
                       graphics->block_bytes, INKI_MOST_METATILES, "metatiles", options->error);
    return status ? status
                  : inki_graphics_keep(graphics, INK_PART_METATILES, options->metatiles,
                                       options->metatiles_length, options->error);
}

static void graphics_fill_map(ink_graphics *graphics, size_t blocks)
{
    for (size_t block = 0; block < blocks; block++) {
        for (int32_t cell = 0; cell < graphics->block.x * graphics->block.y; cell++) {
            ink_point at = {cell % graphics->block.x, cell / graphics->block.x};
            inki_graphics_put_cell(graphics, (int32_t)block, at, (ink_graphics_cell){0});
        }
    }
}

static ink_status graphics_take_map(ink_graphics *graphics, const ink_graphics_options *options)
{
    const inki_console *console = graphics->console;
    ink_graphics_info *info = &graphics->info;
    bool plain = !options->screen_blocks && !options->metatile_columns;
    int32_t usual = options->screen_blocks ? console->screen_block.x : console->info.width / 8;
    info->columns = options->columns ? options->columns : usual;
    graphics->nametables = options->screen_blocks && console->area > 1;
    graphics_set_block(graphics, plain ? (ink_point){info->columns, 1} : console->screen_block);
    size_t length = 0;
    ink_status status =
        options->metatile_columns ? graphics_take_metatiles(graphics, options) : INK_OK;
    status = status ? status : graphics_measure_map(graphics, options, &length);
    if (status) {
        return status;
    }
    if (plain) {
        graphics_set_block(graphics, (ink_point){info->columns, info->rows});
    }
    size_t blocks =
        info->metatile_count ? (size_t)info->metatile_count : length / graphics->block_bytes;
    status = inki_graphics_keep(graphics, INK_PART_MAP, options->map_length ? options->map : NULL,
                                length, options->error);
    status = status ? status : graphics_take_attributes(graphics, options, blocks);
    if (!status && !options->map_length && !options->attributes_length && !info->metatile_count) {
        graphics_fill_map(graphics, blocks);
    }
    return status;
}

static ink_status graphics_take_parts(ink_graphics *graphics, const ink_graphics_options *options)
{
    ink_graphics_info *info = &graphics->info;
    ink_error *error = options->error;
    if ((uint32_t)options->columns > INK_MAX_SIDE || (uint32_t)options->rows > INK_MAX_SIDE) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "columns and rows must be 0 to 32768");
    }
    if (info->has_map ? options->sprites
                      : options->attributes_length || options->metatiles_length) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "%s",
                         info->has_map ? "sprites have no map"
                                       : "attributes and metatiles need a map");
    }
    ink_status status =
        inki_master_fill(graphics->master, graphics->console, options->master, error);
    status = status ? status : graphics_take_tiles(graphics, options);
    status = status ? status : graphics_take_palette(graphics, options);
    if (status || info->has_map) {
        return status ? status : graphics_take_map(graphics, options);
    }
    info->columns = options->columns ? options->columns : GRAPHICS_SHEET_COLUMNS;
    info->rows = INKI_MAX(inki_parts_in(info->tile_count, info->columns), 1);
    return INK_OK;
}

ink_status ink_graphics_create(ink_graphics **graphics, const ink_graphics_options *options)
{
    if (!graphics) {
        return INK_ERROR_ARGUMENT;
    }
    *graphics = NULL;
    ink_graphics_options full;
    const inki_console *console = NULL;
    ink_status status = INKI_IMPORT(ink_graphics_options, reserved, &full, options);
    status =
        status ? status : inki_refuse_reserved(full.reserved, "ink_graphics_options", full.error);
    status = status ? status : inki_console_find(&console, full.machine, full.error);
    status = status ? status : inki_graphics_check_layout(console, &full);
    if (status) {
        return status;
    }
    ink_graphics *made = inki_allocate_zeroed(full.allocator, 1, sizeof *made);
    if (!made) {
        return inki_out_of_memory(full.error);
    }
    made->allocator = inki_allocator(full.allocator);
    made->console = console;
    made->sprites = full.sprites;
    made->format = full.sprites ? &console->sprites->format : &console->background;
    made->info = (ink_graphics_info){.machine = full.machine,
                                     .has_map = full.map_length || full.rows,
                                     .first_tile = full.first_tile,
                                     .first_subpalette = full.first_subpalette,
                                     .colors = 1 << made->format->depth};
    status = graphics_take_parts(made, &full);
    if (status) {
        ink_graphics_destroy(made);
        return status;
    }
    *graphics = made;
    return INK_OK;
}

void ink_graphics_destroy(ink_graphics *graphics)
{
    if (graphics) {
        ink_tilemap_destroy(graphics->tilemap);
        ink_tileset_destroy(graphics->tileset);
        ink_palette_destroy(graphics->palette);
        for (size_t part = 0; part < INKI_PARTS; part++) {
            inki_release(&graphics->allocator, graphics->parts[part]);
        }
        inki_release(&graphics->allocator, graphics);
    }
}

const ink_graphics_info *ink_graphics_describe(const ink_graphics *graphics)
{
    return graphics ? &graphics->info : NULL;
}

uint8_t *ink_graphics_bytes(const ink_graphics *graphics, ink_part part, size_t *length)
{
    bool known = graphics && (unsigned)part < INKI_PARTS;
    if (length) {
        *length = known ? graphics->lengths[part] : 0;
    }
    return known ? graphics->parts[part] : NULL;
}
