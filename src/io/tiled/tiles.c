/* The tiles of a Tiled map: finding them, animating them, and where they are drawn. */
#include "io/tiled/map.h"

inki_tiled_tile *inki_tiled_tile_by_id(const inki_tiled_tileset *tileset, uint32_t id)
{
    size_t count = (size_t)tileset->open.tile_count;
    if (id < count && tileset->tiles[id].open.id == id) {
        return &tileset->tiles[id];
    }
    /* A collection has gaps where tiles were removed. */
    size_t low = 0;
    size_t high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (tileset->tiles[middle].open.id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < count && tileset->tiles[low].open.id == id ? &tileset->tiles[low] : NULL;
}

const inki_tiled_tileset *inki_tiled_tileset_of_gid(const ink_tiled *map, uint32_t gid)
{
    size_t low = 0;
    size_t high = map ? map->tileset_count : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (map->tilesets[middle].open.first_gid <= gid) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? &map->tilesets[low - 1] : NULL;
}

const ink_tiled_tile *ink_tiled_find_tile(const ink_tiled *map, uint32_t gid)
{
    const inki_tiled_tileset *tileset = inki_tiled_tileset_of_gid(map, gid);
    return tileset ? (const ink_tiled_tile *)inki_tiled_tile_by_id(tileset,
                                                                   gid - tileset->open.first_gid)
                   : NULL;
}

const ink_tiled_tile *ink_tiled_animate(const ink_tiled_tile *tile, uint64_t time)
{
    const inki_tiled_tile *inside = (const inki_tiled_tile *)tile;
    if (!tile || inside->step_count == 0) {
        return tile;
    }
    size_t low = 0;
    size_t high = inside->step_count - 1;
    uint64_t moment = time % inside->steps[high].end;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (inside->steps[middle].end <= moment) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &inside->steps[low].tile->open;
}

inki_tiled_box inki_tiled_fit(const ink_tiled_tile *tile, inki_tiled_box box, bool transposed)
{
    const inki_tiled_tileset *tileset = inki_tileset_of(tile);
    double scale_x = box.width / tile->frame.width;
    double scale_y = box.height / tile->frame.height;
    if (tileset->keeps_aspect) {
        scale_x = scale_y = fmin(scale_x, scale_y);
    }
    /* A transposed tile keeps the bottom left corner of its box. */
    double swing = transposed ? (box.height - box.width) / 2 : 0;
    double center_x = box.x + box.width / 2 + tileset->offset.x * scale_x + swing;
    double center_y = box.y + box.height / 2 + tileset->offset.y * scale_y + swing;
    double width = transposed ? tile->frame.height * scale_y : tile->frame.width * scale_x;
    double height = transposed ? tile->frame.width * scale_x : tile->frame.height * scale_y;
    return (inki_tiled_box){center_x - width / 2, center_y - height / 2, width, height};
}

static ink_rect box_in_cell(const ink_tiled *map, const ink_tiled_tile *tile, bool transposed)
{
    bool fits_grid = inki_tileset_of(tile)->fits_grid;
    double width = fits_grid ? map->info.tile_width : tile->frame.width;
    double height = fits_grid ? map->info.tile_height : tile->frame.height;
    inki_tiled_box box = {0, map->info.tile_height - height, width, height};
    box = inki_tiled_fit(tile, box, transposed);
    return (ink_rect){inki_tiled_pixel(box.x), inki_tiled_pixel(box.y),
                      INKI_MAX(inki_tiled_pixel(box.width), 1),
                      INKI_MAX(inki_tiled_pixel(box.height), 1)};
}

static bool same_kind_of_pixels(const ink_surface *a, const ink_surface *b)
{
    const ink_palette *a_palette = ink_surface_palette(a);
    const ink_palette *b_palette = ink_surface_palette(b);
    if (ink_surface_format(a) != ink_surface_format(b) || !a_palette != !b_palette) {
        return false;
    }
    return a_palette == b_palette ||
           memcmp(ink_palette_colors(a_palette), ink_palette_colors(b_palette),
                  INK_MAX_COLORS * sizeof(ink_rgba)) == 0;
}

/* How many tiles go across the sheet from which a tileset is packed. */
static int32_t sheet_columns(const ink_tiled *map, int32_t slot_count)
{
    int32_t most_rows = INK_MAX_SIDE / map->info.tile_height;
    return (slot_count + most_rows - 1) / most_rows;
}

static int32_t most_slots(const ink_tiled *map)
{
    /* Whole columns of the sheet, so that it stays within the limits of pictures and tilesets. */
    int32_t most_rows = INK_MAX_SIDE / map->info.tile_height;
    return most_rows * INKI_MIN(INK_MAX_PIXELS / INK_MAX_SIDE / map->info.tile_width,
                                INK_MAX_TILES / most_rows);
}

/* Gives slots to the animated tiles, or to the others. `model` is the image of the first. */
static void give_slots(const ink_tiled *map, inki_tiled_tileset *tileset, bool animated,
                       const ink_surface **model)
{
    int32_t most = INKI_MIN(most_slots(map), animated ? INKI_TILED_MAX_ANIMATED : INK_MAX_TILES);
    const inki_tiled_tile **end = &tileset->animated;
    for (int32_t n = 0; n < tileset->open.tile_count && tileset->slot_count < most; n++) {
        inki_tiled_tile *tile = &tileset->tiles[n];
        if ((tile->step_count > 0) != animated || tile->open.frame.width != map->info.tile_width ||
            tile->open.frame.height != map->info.tile_height ||
            (*model && !same_kind_of_pixels(*model, tile->open.image))) {
            continue;
        }
        *model = *model ? *model : tile->open.image;
        tile->slot = (uint16_t)tileset->slot_count++;
        if (animated) {
            *end = tile;
            end = &tile->next_animated;
        }
    }
}

void inki_tiled_measure_tiles(const ink_tiled *map, inki_tiled_tileset *tileset)
{
    inki_tiled_tile *end = tileset->tiles + tileset->open.tile_count;
    for (inki_tiled_tile *tile = tileset->tiles; tile < end; tile++) {
        tile->box[0] = box_in_cell(map, &tile->open, false);
        tile->box[1] = box_in_cell(map, &tile->open, true);
        tile->slot = INK_NO_TILE;
    }
    const ink_surface *model = NULL;
    if (map->info.orientation == INK_TILED_ORTHOGONAL) {
        give_slots(map, tileset, true, &model);
        give_slots(map, tileset, false, &model);
    }
    for (inki_tiled_tile *tile = tileset->tiles; tile < end; tile++) {
        tile->animates_in_tilemaps = tile->slot != INK_NO_TILE;
        for (uint32_t n = 0; n < tile->step_count; n++) {
            tile->animates_in_tilemaps &= tile->steps[n].tile->slot != INK_NO_TILE;
        }
    }
}

static void copy_tile(ink_surface *sheet, int32_t columns, const inki_tiled_tile *tile)
{
    ink_rect frame = tile->open.frame;
    size_t pixel_bytes = (size_t)inki_pixel_bytes(ink_surface_format(sheet));
    size_t row_bytes = (size_t)frame.width * pixel_bytes;
    for (int32_t y = 0; y < frame.height; y++) {
        memcpy(ink_surface_row(sheet, tile->slot / columns * frame.height + y) +
                   (size_t)(tile->slot % columns) * row_bytes,
               ink_surface_row(tile->open.image, frame.y + y) + (size_t)frame.x * pixel_bytes,
               row_bytes);
    }
}

ink_status inki_tiled_pack(const ink_tiled *map, inki_tiled_tileset *tileset)
{
    if (tileset->packed) {
        return INK_OK;
    }
    const inki_tiled_tile *model = tileset->tiles;
    while (model->slot == INK_NO_TILE) {
        model++;
    }
    const ink_allocator *allocator = &map->pool.allocator;
    int32_t width = map->info.tile_width;
    int32_t height = map->info.tile_height;
    int32_t columns = sheet_columns(map, tileset->slot_count);
    int32_t rows = (tileset->slot_count + columns - 1) / columns;
    ink_surface *sheet = NULL;
    ink_status status =
        ink_surface_create(&sheet, INK_SURFACE(.width = columns * width, .height = rows * height,
                                               .format = ink_surface_format(model->open.image),
                                               .palette = ink_surface_palette(model->open.image),
                                               .allocator = allocator));
    if (status != INK_OK) {
        return status;
    }
    for (int32_t n = 0; n < tileset->open.tile_count; n++) {
        if (tileset->tiles[n].slot != INK_NO_TILE) {
            copy_tile(sheet, columns, &tileset->tiles[n]);
        }
    }
    status = ink_tileset_create(&tileset->packed,
                                INK_TILESET(.sheet = sheet, .tile_width = width,
                                            .tile_height = height, .allocator = allocator));
    ink_surface_destroy(sheet);
    return status;
}
