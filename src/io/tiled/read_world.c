/* A world: a list of maps, each at its place. */
#include "io/tiled/reader.h"

enum { MAX_ROOMS = 4096, MAX_POSITION = 1 << 29 };

static void read_room(inki_tiled_reader *reader, const inki_node *node, ink_tiled_room *room)
{
    room->position.x = inki_get_integer(node, "x", -MAX_POSITION, MAX_POSITION, 0);
    room->position.y = inki_get_integer(node, "y", -MAX_POSITION, MAX_POSITION, 0);
    if (!inki_get_text(node, "fileName", "")[0]) {
        INKI_NODE_FAIL(node, INK_ERROR_DATA, "a map of the world has no fileName");
    }
    if (reader->progress.status != INK_OK) {
        return;
    }
    const inki_node *name = inki_child(node, "fileName");
    inki_input input;
    if (inki_open_linked(reader, &input, name, "map")) {
        room->map = inki_read_inner_map(reader, &input, true);
        inki_blame(reader, name, "map");
        room->path = inki_pool_copy(&reader->map->pool, input.path, strlen(input.path));
        inki_proceed(node->document, room->path ? INK_OK : INK_ERROR_MEMORY);
    }
    inki_input_close(&input);
}

void inki_read_world(inki_tiled_reader *reader, const inki_node *root)
{
    ink_tiled_info *info = &reader->map->info;
    info->class_name = "";
    info->tile_width = info->tile_height = 1;
    info->properties = inki_read_properties(reader, root);
    size_t count = inki_count_children(root, "maps");
    const inki_node *pattern = inki_child(root, "patterns");
    if (count > MAX_ROOMS) {
        INKI_NODE_FAIL(root, INK_ERROR_LIMIT, "the world has %zu maps: the limit is %d", count,
                       MAX_ROOMS);
    } else if (count == 0) {
        INKI_NODE_FAIL(root, pattern ? INK_ERROR_UNSUPPORTED : INK_ERROR_DATA,
                       "the world lists no maps%s",
                       pattern ? ", and patterns of file names are not read" : "");
    } else if (pattern) {
        inki_node_warn(pattern, "the maps that match patterns of file names are left out");
    }
    ink_tiled_room *room = inki_tiled_keep(reader, root, count, sizeof *room);
    info->rooms = room;
    for (const inki_node *node = inki_child(root, "maps"); room && node;
         node = inki_next_alike(node), room++) {
        room->next = --count ? room + 1 : NULL;
        read_room(reader, node, room);
        if (room->map) {
            inki_tiled_range bounds = inki_shift(inki_range_of(room->map->info.bounds),
                                                 room->position.x, room->position.y);
            room->bounds = inki_rect_of(bounds);
            info->bounds = inki_rect_of(inki_unite(inki_range_of(info->bounds), bounds));
        }
    }
}
