/* A Tiled map as the game sees it: finding its layers, objects and properties. */
#include "io/tiled/map.h"

void ink_tiled_destroy(ink_tiled *map)
{
    if (!map) {
        return;
    }
    for (inki_tiled_layer *layer = map->layers; layer; layer = layer->next) {
        inki_tiled_release_blocks(layer);
        inki_tiled_release_whole(layer);
        ink_tilemap_destroy(layer->repeater);
        ink_tileset_destroy(layer->repeated_image);
    }
    for (size_t n = 0; n < map->tileset_count; n++) {
        ink_tileset_destroy(map->tilesets[n].packed);
    }
    for (const inki_tiled_image *image = map->images; image; image = image->next) {
        ink_surface_destroy(image->borrowed ? NULL : image->surface);
    }
    for (const ink_tiled_room *room = map->info.rooms; room; room = room->next) {
        ink_tiled_destroy(room->map);
    }
    ink_palette_destroy(map->merged_palette);
    inki_pool_release(&map->pool);
}

const ink_tiled_info *ink_tiled_describe(const ink_tiled *map)
{
    return map ? &map->info : NULL;
}

const ink_tiled_layer *ink_tiled_find_layer(const ink_tiled *map, const char *name)
{
    const ink_tiled_layer *layer = map && name ? map->info.layers : NULL;
    while (layer && strcmp(layer->name, name) != 0) {
        layer = layer->next;
    }
    return layer;
}

inki_tiled_layer *inki_tiled_own_layer(ink_tiled *map, const ink_tiled_layer *wanted)
{
    inki_tiled_layer *layer = map ? map->layers : NULL;
    while (layer && &layer->open != wanted) {
        layer = layer->next;
    }
    return layer;
}

ink_status ink_tiled_show_layer(ink_tiled *map, const ink_tiled_layer *layer, bool visible)
{
    inki_tiled_layer *own = inki_tiled_own_layer(map, layer);
    if (!own) {
        return INK_ERROR_ARGUMENT;
    }
    own->hidden = !visible;
    for (; own; own = own->next) {
        own->open.visible = !own->hidden && (!own->open.group || own->open.group->visible);
    }
    return INK_OK;
}

const ink_tiled_room *ink_tiled_find_room(const ink_tiled *world, int32_t x, int32_t y)
{
    const ink_tiled_room *found = NULL;
    for (const ink_tiled_room *room = world ? world->info.rooms : NULL; room; room = room->next) {
        found = inki_intersect(room->bounds, (ink_rect){x, y, 1, 1}).width ? room : found;
    }
    return found;
}

const ink_tiled_object *ink_tiled_find_object(const ink_tiled *map, const char *name)
{
    const ink_tiled_layer *layer = map && name ? map->info.layers : NULL;
    for (; layer; layer = layer->next) {
        for (const ink_tiled_object *object = layer->objects; object; object = object->next) {
            if (strcmp(object->name, name) == 0) {
                return object;
            }
        }
    }
    return NULL;
}

/* The first of a set's own properties whose name comes after `name`, or is `name` if `or_equal`. */
static const ink_tiled_property *seek_own(const ink_tiled_properties *set, const char *name,
                                          bool or_equal)
{
    if (!set) {
        return NULL;
    }
    size_t low = 0;
    size_t high = set->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = strcmp(set->own[middle].name, name);
        if (order < 0 || (order == 0 && !or_equal)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < set->count ? &set->own[low] : NULL;
}

/* The same, with the inherited ones that the set does not override. */
static const ink_tiled_property *seek(const ink_tiled_properties *set, const char *name,
                                      bool or_equal)
{
    const ink_tiled_property *best = seek_own(set, name, or_equal);
    for (size_t n = 0; set && n < INKI_COUNT(set->inherited); n++) {
        const ink_tiled_property *other = seek_own(set->inherited[n], name, or_equal);
        if (other && (!best || strcmp(other->name, best->name) < 0)) {
            best = other;
        }
    }
    return best;
}

const ink_tiled_property *ink_tiled_find_property(const ink_tiled_properties *properties,
                                                  const char *name)
{
    const ink_tiled_property *found = name ? seek(properties, name, true) : NULL;
    return found && strcmp(found->name, name) == 0 ? found : NULL;
}

const ink_tiled_property *ink_tiled_next_property(const ink_tiled_properties *properties,
                                                  const ink_tiled_property *previous)
{
    return seek(properties, previous ? previous->name : "", !previous);
}

double ink_tiled_number(const ink_tiled_properties *properties, const char *name, double otherwise)
{
    const ink_tiled_property *property = ink_tiled_find_property(properties, name);
    return property ? property->number : otherwise;
}

const char *ink_tiled_text(const ink_tiled_properties *properties, const char *name,
                           const char *otherwise)
{
    const ink_tiled_property *property = ink_tiled_find_property(properties, name);
    return property ? property->text : otherwise;
}
