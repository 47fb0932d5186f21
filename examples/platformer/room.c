/* Reading a room from Tiled. What the map must hold is listed in docs/examples.md. */
#include "platformer/room.h"
#include "shell/host.h"

#include <inkblit/io/tiled.h>

#include <SDL_stdinc.h>
#include <stdio.h>
#include <string.h>

typedef struct reader {
    room *room;
    const char *path;
    ink_error *error;
    const ink_surface *sheet;
} reader;

static bool refuse(const reader *from, const char *cause)
{
    from->error->status = INK_ERROR_DATA;
    snprintf(from->error->message, sizeof from->error->message, "%s: %s", from->path, cause);
    return false;
}

static uint8_t kind_of(const char *class_name)
{
    static const char *const names[KINDS] = {"",     "solid", "ledge", "spikes",
                                             "hero", "enemy", "gem",   "door"};
    uint8_t found = KINDS - 1;
    while (found > SCENERY && SDL_strcasecmp(class_name, names[found]) != 0) {
        found--;
    }
    return found;
}

static uint8_t clamp(double value, double low, double high)
{
    return (uint8_t)(value > high ? high : value > low ? value : low);
}

static bool has_same_pixels(const room *loaded, const ink_surface *image)
{
    bool same = ink_surface_format(image) == INK_FORMAT_INDEX8 &&
                ink_surface_width(image) == SHEET_SIDE && ink_surface_height(image) <= SHEET_SIDE;
    for (int32_t y = 0; same && y < ink_surface_height(image); y++) {
        same = memcmp(loaded->sheet[y], ink_surface_row(image, y), SHEET_SIDE) == 0;
    }
    return same;
}

/* Tiles of any size may be used, so long as all are cut from one picture. */
static bool read_sheet(reader *from, const ink_surface *image)
{
    if (!from->sheet && image && ink_surface_palette(image) &&
        ink_surface_width(image) == SHEET_SIDE) {
        for (int32_t y = 0; y < ink_surface_height(image) && y < SHEET_SIDE; y++) {
            memcpy(from->room->sheet[y], ink_surface_row(image, y), SHEET_SIDE);
        }
        memcpy(from->room->colors, ink_palette_colors(ink_surface_palette(image)),
               sizeof from->room->colors);
    }
    bool well = image && (image == from->sheet || has_same_pixels(from->room, image));
    from->sheet = image;
    return well || refuse(from, "tiles must come from one indexed picture, 128 by up to 128");
}

static thing thing_of(const ink_tiled_tile *tile, const ink_tiled_properties *properties, int32_t x,
                      int32_t y)
{
    int32_t right = ROOM_COLUMNS * TILE - tile->frame.width;
    int32_t bottom = ROOM_ROWS * TILE - tile->frame.width;
    return (thing){.x = clamp(x, 0, right),
                   .y = clamp(y, 0, bottom),
                   .to_x = clamp(x + ink_tiled_number(properties, "across", 0), 0, right),
                   .to_y = clamp(y + ink_tiled_number(properties, "down", 0), 0, bottom),
                   .sheet_x = (uint8_t)tile->frame.x,
                   .sheet_y = (uint8_t)tile->frame.y,
                   .size = (uint8_t)tile->frame.width,
                   .frames = clamp(ink_tiled_number(properties, "frames", 1), 1, 16),
                   .ink = clamp(ink_tiled_number(properties, "ink", 7), 0, 15),
                   .paper = clamp(ink_tiled_number(properties, "paper", 0), 0, 15)};
}

static bool read_cells(reader *from, const ink_tiled_layer *layer, thing (*cells)[ROOM_COLUMNS])
{
    for (int32_t row = 0; row < ROOM_ROWS; row++) {
        for (int32_t column = 0; column < ROOM_COLUMNS; column++) {
            uint32_t flip;
            const ink_tiled_tile *tile = ink_tiled_get_tile(layer, column, row, &flip);
            if (tile && !read_sheet(from, tile->image)) {
                return false;
            }
            if (tile) {
                cells[row][column] = thing_of(tile, tile->properties, column * TILE, row * TILE);
                cells[row][column].kind = kind_of(tile->class_name);
                cells[row][column].flip = (uint8_t)flip;
            }
        }
    }
    return true;
}

static bool read_things(reader *from, const ink_tiled_layer *layer)
{
    room *loaded = from->room;
    for (const ink_tiled_object *object = layer->objects; object; object = object->next) {
        if (!object->tile) {
            continue;
        }
        if (loaded->thing_count == MOST_THINGS) {
            return refuse(from, "a room holds no more than 64 things");
        }
        if (!read_sheet(from, object->tile->image)) {
            return false;
        }
        thing made = thing_of(object->tile, object->properties, object->bounds.x, object->bounds.y);
        made.kind = kind_of(object->class_name);
        loaded->hero = made.kind == HERO ? loaded->thing_count : loaded->hero;
        loaded->things[loaded->thing_count++] = made;
    }
    return loaded->things[loaded->hero].kind == HERO ||
           refuse(from, "no object has class \"hero\"");
}

static bool read_room(reader *from, const ink_tiled *map)
{
    const ink_tiled_info *info = ink_tiled_describe(map);
    const ink_tiled_layer *ground = ink_tiled_find_layer(map, "ground");
    const ink_tiled_layer *things = ink_tiled_find_layer(map, "things");
    if (info->area.width != ROOM_COLUMNS || info->area.height != ROOM_ROWS ||
        info->tile_width != TILE || info->tile_height != TILE) {
        return refuse(from, "a room must be 32x21 tiles of 8x8 pixels");
    }
    if (!ground || !things) {
        return refuse(from, "a room needs layers named \"ground\" and \"things\"");
    }
    return read_cells(from, ink_tiled_find_layer(map, "backdrop"), from->room->backdrop) &&
           read_cells(from, ground, from->room->ground) && read_things(from, things);
}

bool room_load(room *loaded, const char *path, ink_error *error)
{
    reader from = {loaded, path ? path : host_data("room.tmx"), error, NULL};
    ink_tiled *map;
    memset(loaded, 0, sizeof *loaded);
    bool well = ink_tiled_load(&map, from.path, INK_LOAD(.error = error)) == INK_OK &&
                read_room(&from, map);
    ink_tiled_destroy(map);
    return well;
}
