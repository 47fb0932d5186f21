/* Tiled maps as an input: the whole map, as the editor exports it. */
#include "source.h"

#include <stdlib.h>

static const cli_option options[] = {
    {"hide-objects", NULL, "Leave out tile objects. Other objects are never drawn."},
    {"map-background", NULL, "Start from the map's background colour, not from transparency."},
    {"time", "MS", "Show animated tiles as they are after this many milliseconds."},
    {0}};
const cli_group cli_tiled_options = {"Tiled maps", options};

typedef struct state {
    ink_tiled *map;
    ink_tiled_view view;
} state;

/* A game's map may be far larger or costlier than any picture, and `info` must still describe
 * it. */
static void note_large_size(cli_source *source, const state *self)
{
    ink_rect area;
    if (ink_tiled_measure(&area, self->map, &self->view) == INK_ERROR_LIMIT ||
        (int64_t)area.width * area.height > 16 << 20) {
        source->width = area.width;
        source->height = area.height;
    }
}

static bool open_source(cli_source *source, cli_args *args)
{
    state *self = source->state = calloc(1, sizeof *self);
    if (!self) {
        return cli_fail("out of memory");
    }
    int32_t time = 0;
    if (!cli_number(args, "time", 0, INT32_MAX, &time) ||
        !cli_ok(ink_tiled_load(&self->map, source->path, &source->load), &source->error)) {
        return false;
    }

    const char *layer = cli_text(args, "layer");
    const ink_tiled_layer *found = ink_tiled_find_layer(self->map, layer); /* never, in a world */
    self->view =
        *INK_TILED_VIEW(.layer = found, .layer_name = found ? NULL : layer, .error = &source->error,
                        .time = (uint64_t)time, .background = cli_has(args, "map-background"),
                        .hide_objects = cli_has(args, "hide-objects"));
    if (ink_tiled_measure(NULL, self->map, &self->view) == INK_ERROR_ARGUMENT && layer) {
        return cli_fail("%s: there is no layer \"%s\": `inkblit info` lists them", source->path,
                        layer);
    }
    note_large_size(source, self);
    return true;
}

/* Tiled's own export has them. */
static void warn_of_text(const cli_source *source, const ink_tiled *map)
{
    for (const ink_tiled_layer *layer = ink_tiled_describe(map)->layers; layer;
         layer = layer->next) {
        for (const ink_tiled_object *object = layer->objects; object; object = object->next) {
            if (layer->visible && object->visible && object->shape == INK_TILED_TEXT) {
                cli_warn("%s: text objects are not drawn", source->path);
                return;
            }
        }
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is cli_reader's */
static bool get_frame(cli_source *source, int32_t frame, ink_surface **picture,
                      uint32_t *milliseconds)
{
    (void)frame, (void)milliseconds;
    const state *self = source->state;
    if (!self->view.hide_objects && !self->view.layer) {
        warn_of_text(source, self->map);
    }
    return ink_tiled_render(picture, self->map, &self->view) == INK_OK ||
           cli_fail("%s: %s", source->path, source->error.message);
}

static void describe_properties(cli_report *report, const ink_tiled_properties *properties);

static void describe_property(cli_report *report, const ink_tiled_property *property)
{
    cli_report_object(report, NULL);
    cli_report_text(report, "name", property->name);
    cli_report_text(report, "type", property->type);
    cli_report_text(report, "value", property->text);
    if (property->path[0]) {
        cli_report_text(report, "path", property->path);
    }
    describe_properties(report, property->members);
    if (property->items) {
        cli_report_list(report, "items");
        for (const ink_tiled_property *item = property->items; item; item = item->next_item) {
            describe_property(report, item);
        }
        cli_report_end(report);
    }
    cli_report_end(report);
}

static void describe_properties(cli_report *report, const ink_tiled_properties *properties)
{
    const ink_tiled_property *property = ink_tiled_next_property(properties, NULL);
    if (!property) {
        return;
    }
    cli_report_list(report, "properties");
    for (; property; property = ink_tiled_next_property(properties, property)) {
        describe_property(report, property);
    }
    cli_report_end(report);
}

static void describe_tileset(cli_report *report, const ink_tiled_tileset *tileset)
{
    cli_report_object(report, NULL);
    cli_report_text(report, "name", tileset->name);
    cli_report_number(report, "first_gid", tileset->first_gid);
    cli_report_number(report, "tiles", tileset->tile_count);
    cli_report_number(report, "tile_width", tileset->tile_width);
    cli_report_number(report, "tile_height", tileset->tile_height);
    cli_report_end(report);
}

static void describe_layer(cli_report *report, const ink_tiled_layer *layer)
{
    static const char *const kinds[] = {"tiles", "objects", "image", "group"};
    cli_report_object(report, NULL);
    cli_report_text(report, "name", layer->name);
    cli_report_text(report, "kind", kinds[layer->kind]);
    if (layer->group) {
        cli_report_text(report, "group", layer->group->name);
    }
    cli_report_flag(report, "visible", layer->visible);
    cli_report_number(report, "opacity", layer->opacity);
    if (layer->kind == INK_TILED_OBJECT_LAYER) {
        cli_report_number(report, "objects", (int64_t)layer->object_count);
    }
    describe_properties(report, layer->properties);
    cli_report_end(report);
}

static void describe_world(cli_report *report, const ink_tiled_info *info)
{
    describe_properties(report, info->properties);
    cli_report_list(report, "maps");
    for (const ink_tiled_room *room = info->rooms; room; room = room->next) {
        cli_report_object(report, NULL);
        cli_report_text(report, "file", room->path);
        cli_report_number(report, "x", room->position.x);
        cli_report_number(report, "y", room->position.y);
        cli_report_number(report, "width", room->bounds.width);
        cli_report_number(report, "height", room->bounds.height);
        cli_report_end(report);
    }
    cli_report_end(report);
}

static void describe(cli_source *source, cli_report *report)
{
    const ink_tiled_info *info = ink_tiled_describe(((const state *)source->state)->map);
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               "oblique"};
    if (info->rooms) {
        describe_world(report, info);
        return;
    }
    cli_report_text(report, "orientation", orientations[info->orientation]);
    cli_report_number(report, "columns", info->area.width);
    cli_report_number(report, "rows", info->area.height);
    cli_report_number(report, "tile_width", info->tile_width);
    cli_report_number(report, "tile_height", info->tile_height);
    cli_report_flag(report, "infinite", info->infinite);
    describe_properties(report, info->properties);
    cli_report_list(report, "tilesets");
    for (const ink_tiled_tileset *tileset = info->tilesets; tileset; tileset = tileset->next) {
        describe_tileset(report, tileset);
    }
    cli_report_end(report);
    cli_report_list(report, "layers");
    for (const ink_tiled_layer *layer = info->layers; layer; layer = layer->next) {
        describe_layer(report, layer);
    }
    cli_report_end(report);
}

static void close_source(cli_source *source)
{
    state *self = source->state;
    ink_tiled_destroy(self ? self->map : NULL);
    free(self);
}

const cli_reader cli_tiled_reader = {
    .open = open_source, .frame = get_frame, .describe = describe, .close = close_source};
