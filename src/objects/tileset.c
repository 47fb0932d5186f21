#include "objects/objects.h"

enum { CHR_TILE_BYTES = 16, CHR_TILE_SIDE = 8 };

/* The tiles that a set of options describes. */
typedef struct tile_supply {
    ink_tileset_options options;
    int32_t width, height, columns;
    ink_format format;
    size_t count;
} tile_supply;

static ink_status count_chr_tiles(tile_supply *supply)
{
    const ink_tileset_options *options = &supply->options;
    if (supply->width != CHR_TILE_SIDE || supply->height != CHR_TILE_SIDE) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT, "CHR tiles are 8x8");
    }
    if (options->chr_length == 0 || options->chr_length % CHR_TILE_BYTES) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "chr_length is %zu: CHR data has 16 bytes for each tile",
                         options->chr_length);
    }
    supply->format = INK_FORMAT_INDEX8;
    supply->count = options->chr_length / CHR_TILE_BYTES;
    return INK_OK;
}

static ink_status count_sheet_tiles(tile_supply *supply)
{
    const ink_tileset_options *options = &supply->options;
    const ink_surface *sheet = options->sheet;
    int64_t slack = (int64_t)options->spacing - options->margin;
    int64_t columns = (sheet->width + slack) / ((int64_t)supply->width + options->spacing);
    int64_t rows = (sheet->height + slack) / ((int64_t)supply->height + options->spacing);
    if (columns < 1 || rows < 1) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "a %ldx%ld sheet holds no whole %ldx%ld tile", (long)sheet->width,
                         (long)sheet->height, (long)supply->width, (long)supply->height);
    }
    supply->format = sheet->format;
    supply->columns = (int32_t)columns;
    supply->count = (size_t)(columns * rows);
    return INK_OK;
}

/* `tileset` gives the default tile size, and may be NULL. */
static ink_status find_tiles(tile_supply *supply, const ink_tileset_options *given,
                             const ink_tileset *tileset)
{
    const ink_tileset_options *options = &supply->options;
    ink_status status = INKI_IMPORT(ink_tileset_options, error, &supply->options, given);
    if (status != INK_OK) {
        return status;
    }
    if (!options->sheet == !options->chr) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "a tileset takes one of sheet and chr");
    }
    if (options->tile_width < 0 || options->tile_height < 0 || options->margin < 0 ||
        options->spacing < 0) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "a tileset's tile size, margin and spacing cannot be negative");
    }
    *supply = (tile_supply){*options, .width = options->tile_width, .height = options->tile_height};
    if (supply->width == 0) {
        supply->width = tileset ? tileset->tiles.width : 8;
    }
    if (supply->height == 0) {
        supply->height = tileset ? tileset->tile_height : supply->width;
    }
    return options->chr ? count_chr_tiles(supply) : count_sheet_tiles(supply);
}

static void fetch_tile(uint8_t *pixels, const tile_supply *supply, size_t n)
{
    const ink_tileset_options *options = &supply->options;
    if (options->sheet) {
        int64_t column = (int64_t)n % supply->columns;
        int64_t row = (int64_t)n / supply->columns;
        ink_rect area = {
            (int32_t)(options->margin + column * ((int64_t)supply->width + options->spacing)),
            (int32_t)(options->margin + row * ((int64_t)supply->height + options->spacing)),
            supply->width, supply->height};
        inki_copy_area(pixels, supply->width * inki_pixel_bytes(supply->format), options->sheet,
                       area);
        return;
    }
    /* Eight rows of the low plane, then eight of the high; the top bit is leftmost. */
    const uint8_t *planes = options->chr + n * CHR_TILE_BYTES;
    for (int at = 0; at < CHR_TILE_SIDE * CHR_TILE_SIDE; at++) {
        int shift = 7 - at % 8;
        pixels[at] =
            (uint8_t)((planes[at / 8] >> shift & 1) | (planes[8 + at / 8] >> shift & 1) << 1);
    }
}

static size_t tileset_tile_bytes(const ink_tileset *tileset)
{
    return (size_t)tileset->tiles.stride * (size_t)tileset->tile_height;
}

/* The tileset's hash is a sum over its tiles, so that replacing one does not read the others. */
static uint64_t tile_hash(const ink_tileset *tileset, size_t tile)
{
    size_t bytes = tileset_tile_bytes(tileset);
    uint64_t hash =
        inki_scramble((uint64_t)tile << 40 | (uint64_t)tileset->tiles.format << 32 |
                      (uint64_t)tileset->tiles.width << 16 | (uint64_t)tileset->tile_height);
    for (size_t at = 0; at < bytes; at += 8) {
        uint64_t word = 0;
        memcpy(&word, tileset->tiles.pixels + tile * bytes + at, INKI_MIN(bytes - at, 8));
        hash = inki_scramble(hash + word);
    }
    return hash;
}

static void store_tile(ink_tileset *tileset, size_t tile, const tile_supply *supply, size_t n)
{
    size_t bytes = tileset_tile_bytes(tileset);
    uint8_t *pixels = tileset->tiles.pixels + tile * bytes;
    fetch_tile(pixels, supply, n);
    tileset->hash += tile_hash(tileset, tile);
    for (size_t at = 0; at < bytes && supply->format == INK_FORMAT_INDEX8; at++) {
        tileset->last_index = INKI_MAX(tileset->last_index, pixels[at]);
    }
    size_t side = tileset->transposed ? (size_t)tileset->tile_height : 0;
    for (size_t y = 0; y < side; y++) {
        for (size_t x = 0; x < side; x++) {
            tileset->transposed[tile * bytes + y * side + x] = pixels[x * side + y];
        }
    }
}

ink_status ink_tileset_create(ink_tileset **tileset, const ink_tileset_options *options)
{
    if (!tileset) {
        return INK_ERROR_ARGUMENT;
    }
    *tileset = NULL;
    tile_supply supply;
    ink_status status = find_tiles(&supply, options, NULL);
    options = &supply.options;
    if (status != INK_OK) {
        return status;
    }
    if (supply.count > INK_MAX_TILES) {
        return INKI_FAIL(options->error, INK_ERROR_LIMIT,
                         "the tileset would have %zu tiles: the limit is 65535", supply.count);
    }
    int32_t stride = supply.width * inki_pixel_bytes(supply.format);
    size_t bytes = (size_t)stride * (size_t)supply.height * supply.count;
    bool transposes = supply.format == INK_FORMAT_INDEX8 && supply.width == supply.height;
    size_t all_bytes = transposes ? 2 * bytes : bytes;
    ink_tileset *made =
        inki_allocate(options->allocator, sizeof *made + INKI_LINE + all_bytes + supply.count, 1);
    if (!made) {
        return inki_out_of_memory(options->error);
    }
    ink_palette *palette =
        options->palette ? options->palette : ink_surface_palette(options->sheet);
    *made = (ink_tileset){.tiles = {.pixels = inki_align(made + 1),
                                    .stride = stride,
                                    .width = supply.width,
                                    .height = supply.height * (int32_t)supply.count,
                                    .format = supply.format,
                                    .palette = inki_palette_share(palette),
                                    .allocator = inki_allocator(options->allocator)},
                          .tile_height = supply.height,
                          .count = supply.count};
    made->transposed = transposes ? made->tiles.pixels + bytes : NULL;
    made->flags = memset(made->tiles.pixels + all_bytes, 0, supply.count);
    for (size_t n = 0; n < supply.count; n++) {
        store_tile(made, n, &supply, n);
    }
    *tileset = made;
    return INK_OK;
}

void ink_tileset_destroy(ink_tileset *tileset)
{
    if (tileset) {
        ink_palette_destroy(tileset->tiles.palette);
        inki_release(&tileset->tiles.allocator, tileset);
    }
}

size_t ink_tileset_count(const ink_tileset *tileset)
{
    return tileset ? tileset->count : 0;
}

int32_t ink_tileset_tile_width(const ink_tileset *tileset)
{
    return tileset ? tileset->tiles.width : 0;
}

int32_t ink_tileset_tile_height(const ink_tileset *tileset)
{
    return tileset ? tileset->tile_height : 0;
}

ink_status ink_tileset_replace(ink_tileset *tileset, size_t first, const ink_tileset_options *tiles)
{
    tile_supply supply;
    ink_status status = tileset ? find_tiles(&supply, tiles, tileset) : INK_ERROR_ARGUMENT;
    if (status != INK_OK) {
        return status;
    }
    if (supply.format != tileset->tiles.format || supply.width != tileset->tiles.width ||
        supply.height != tileset->tile_height) {
        return INKI_FAIL(supply.options.error, INK_ERROR_ARGUMENT,
                         "new tiles must have the size and the format of the tileset's");
    }
    if (first > tileset->count || supply.count > tileset->count - first) {
        return INKI_FAIL(supply.options.error, INK_ERROR_ARGUMENT,
                         "%zu tiles from tile %zu do not fit in a tileset of %zu", supply.count,
                         first, tileset->count);
    }
    for (size_t n = 0; n < supply.count; n++) {
        tileset->hash -= tile_hash(tileset, first + n);
        store_tile(tileset, first + n, &supply, n);
    }
    return INK_OK;
}

ink_status ink_tileset_set_flags(ink_tileset *tileset, size_t tile, uint8_t flags)
{
    if (!tileset || tile >= tileset->count) {
        return INK_ERROR_ARGUMENT;
    }
    tileset->flags_hash += inki_scramble(tile + 1) * (uint64_t)(flags - tileset->flags[tile]);
    tileset->flags[tile] = flags;
    return INK_OK;
}
