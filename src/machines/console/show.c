/* Showing graphics, as a tilemap or as a picture. */
#include "machines/console/graphics.h"
#include "objects/objects.h"

/* The values of every tile, one below another, and then a blank one. The caller releases them. */
static uint8_t *show_decode_tiles(const ink_graphics *graphics, const ink_allocator *allocator)
{
    int32_t count = graphics->info.tile_count;
    uint8_t *values = inki_allocate_zeroed(allocator, (size_t)count + 1, INKI_TILE_AREA);
    for (int32_t tile = 0; values && tile < count; tile++) {
        inki_tile_decode(graphics->format, graphics->parts[INK_PART_TILES], tile,
                         values + tile * INKI_TILE_AREA);
    }
    return values;
}

/* A sub-palette before the first that the graphics hold comes round to the end. */
static ink_map_cell show_cell(const ink_graphics *graphics, int32_t column, int32_t row)
{
    const ink_graphics_info *info = &graphics->info;
    ink_graphics_cell cell = ink_graphics_cell_at(graphics, column, row);
    bool held = cell.tile >= 0 && cell.tile < info->tile_count;
    int64_t subpalette =
        inki_floor_mod(cell.subpalette, inki_field_range(graphics->format->subpalette));
    return (ink_map_cell){.tile = (uint16_t)(held ? cell.tile : info->tile_count),
                          .bank = (uint8_t)(subpalette * info->colors),
                          .flip = (uint8_t)cell.flip};
}

/* Sets the entries of the graphics' sub-palettes, and of any more up to `last_bank`. */
static void show_colors(ink_palette *palette, const ink_graphics *graphics, int32_t last_bank)
{
    const ink_graphics_info *info = &graphics->info;
    int32_t count = INKI_MAX(info->subpalette_count * info->colors, last_bank + info->colors);
    ink_rgba colors[INK_MAX_COLORS];
    for (int32_t entry = 0; entry < count; entry++) {
        colors[entry] = ink_graphics_color(graphics, entry);
    }
    (void)ink_palette_set(palette, 0, colors, (size_t)count);
}

static ink_status show_update_tileset(ink_graphics *graphics, uint8_t *values)
{
    int32_t count = INKI_MIN(graphics->info.tile_count + 1, INK_MAX_TILES);
    ink_surface column = {
        .pixels = values, .stride = 8, .width = INKI_TILE_SIDE, .height = count * INKI_TILE_SIDE};
    if (graphics->tileset) {
        return ink_tileset_replace(graphics->tileset, 0, INK_TILESET(.sheet = &column));
    }
    return ink_tileset_create(&graphics->tileset,
                              INK_TILESET(.sheet = &column, .palette = graphics->palette,
                                          .allocator = &graphics->allocator));
}

static bool show_prepare_tilemap(ink_graphics *graphics)
{
    const ink_allocator *allocator = &graphics->allocator;
    if (!graphics->palette &&
        ink_palette_create(&graphics->palette, INK_PALETTE(.count = 1, .allocator = allocator))) {
        return false;
    }
    uint8_t *values = show_decode_tiles(graphics, allocator);
    bool has_tiles = values && !show_update_tileset(graphics, values);
    inki_release(allocator, values);
    return has_tiles &&
           (graphics->tilemap ||
            !ink_tilemap_create(&graphics->tilemap,
                                INK_TILEMAP(.tileset = graphics->tileset,
                                            .columns = graphics->info.columns,
                                            .rows = graphics->info.rows, .allocator = allocator)));
}

const ink_tilemap *ink_graphics_tilemap(ink_graphics *graphics)
{
    if (!graphics || !show_prepare_tilemap(graphics)) {
        return NULL;
    }
    int32_t last_bank = 0;
    for (int32_t row = 0; row < graphics->info.rows; row++) {
        for (int32_t column = 0; column < graphics->info.columns; column++) {
            ink_map_cell cell = show_cell(graphics, column, row);
            last_bank = INKI_MAX(last_bank, cell.bank);
            (void)ink_tilemap_set(graphics->tilemap, column, row, cell);
        }
    }
    show_colors(graphics->palette, graphics, last_bank);
    return graphics->tilemap;
}

/* False for lack of memory. */
static bool show_picture(ink_surface *picture, const ink_graphics *graphics)
{
    const ink_allocator allocator = graphics->allocator;
    uint8_t *values = show_decode_tiles(graphics, &allocator);
    if (!values) {
        return false;
    }
    int32_t last_bank = 0;
    for (int32_t row = 0; row < graphics->info.rows; row++) {
        for (int32_t column = 0; column < graphics->info.columns; column++) {
            ink_map_cell cell = show_cell(graphics, column, row);
            const uint8_t *tile = values + cell.tile * INKI_TILE_AREA;
            int32_t mirror = (cell.flip & INK_FLIP_X ? 7 : 0) | (cell.flip & INK_FLIP_Y ? 56 : 0);
            for (int32_t pixel = 0; pixel < INKI_TILE_AREA; pixel++) {
                *inki_pixel_at(picture, column * 8 + pixel % 8, row * 8 + pixel / 8) =
                    (uint8_t)(cell.bank + tile[pixel ^ mirror]);
            }
            last_bank = INKI_MAX(last_bank, cell.bank);
        }
    }
    inki_release(&allocator, values);
    show_colors(picture->palette, graphics, last_bank);
    return true;
}

ink_status ink_graphics_render(ink_surface **picture, const ink_graphics *graphics,
                               ink_error *error)
{
    if (picture) {
        *picture = NULL;
    }
    if (!picture || !graphics) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "give graphics, and an address for the picture");
    }
    const ink_allocator *allocator = &graphics->allocator;
    ink_palette *palette;
    ink_status status = ink_palette_create(
        &palette, INK_PALETTE(.count = 1, .allocator = allocator, .error = error));
    if (!status) {
        status = ink_surface_create(
            picture, INK_SURFACE(.width = graphics->info.columns * INKI_TILE_SIDE,
                                 .height = graphics->info.rows * INKI_TILE_SIDE, .palette = palette,
                                 .allocator = allocator, .error = error));
    }
    ink_palette_destroy(palette);
    if (!status && !show_picture(*picture, graphics)) {
        ink_surface_destroy(*picture);
        *picture = NULL;
        return inki_out_of_memory(error);
    }
    return status;
}
