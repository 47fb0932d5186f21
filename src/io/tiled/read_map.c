/* Loading a Tiled map: its own attributes, then its tilesets, then its layers. */
#include "io/readers.h"
#include "io/tiled/reader.h"

enum { MAX_GROUP_DEPTH = 32, UNLISTED_TILESETS = 32 };

static void survey_layers(inki_tiled_reader *reader, const inki_node *parent, int depth)
{
    for (const inki_node *node = parent->first; node; node = node->next) {
        if (!inki_is_layer(node)) {
            continue;
        }
        if (++reader->map->info.layer_count > INKI_TILED_MAX_LAYERS) {
            INKI_NODE_FAIL(node, INK_ERROR_LIMIT, "there are more layers than the limit of %d",
                           INKI_TILED_MAX_LAYERS);
        } else if (inki_is_named(node, "layer")) {
            inki_survey_cells(reader, node);
        } else if (inki_is_named(node, "group") && depth == MAX_GROUP_DEPTH) {
            INKI_NODE_FAIL(node, INK_ERROR_LIMIT, "groups are nested deeper than the limit of %d",
                           MAX_GROUP_DEPTH);
        } else if (inki_is_named(node, "group")) {
            survey_layers(reader, node, depth + 1);
        }
    }
}

static void read_looks(const inki_node *node, inki_tiled_layer *layer,
                       const inki_tiled_layer *group)
{
    ink_tiled_layer *open = &layer->open;
    /* Before Tiled 0.15, an image layer's x and y were its offset. */
    bool old = inki_is_named(node, "imagelayer") && !inki_child(node, "offsetx") &&
               !inki_child(node, "offsety");
    layer->offset.x = group->offset.x + inki_get_number(node, old ? "x" : "offsetx", 0);
    layer->offset.y = group->offset.y + inki_get_number(node, old ? "y" : "offsety", 0);
    open->offset =
        (ink_point){inki_tiled_pixel(layer->offset.x), inki_tiled_pixel(layer->offset.y)};
    open->parallax_x = group->open.parallax_x * inki_get_number(node, "parallaxx", 1);
    open->parallax_y = group->open.parallax_y * inki_get_number(node, "parallaxy", 1);

    int32_t alpha = 255;
    ink_color tint = inki_get_color(node, "tintcolor", &alpha);
    open->tint =
        inki_tiled_multiply(group->open.tint, tint == INK_RGB(0xFFFFFF) ? INK_UNSET : tint);
    double opacity = fmin(fmax(inki_get_number(node, "opacity", 1), 0), 1);
    layer->opacity = group->opacity * opacity * alpha / 255;
    open->opacity = inki_tiled_pixel(layer->opacity * 255);
    layer->hidden = !inki_get_flag(node, "visible", true);
    open->visible = group->open.visible && !layer->hidden;

    const char *mode = inki_get_text(node, "mode", "normal");
    if (!inki_same_word(mode, "normal")) {
        inki_node_warn(node, "layer \"%.40s\" is drawn without its blend mode, %.40s", open->name,
                       mode);
    }
}

static void read_image_layer(inki_tiled_reader *reader, const inki_node *node,
                             inki_tiled_layer *layer)
{
    const ink_surface *image = layer->open.image = inki_read_image(reader, node);
    layer->repeats_x = inki_get_flag(node, "repeatx", false);
    layer->repeats_y = inki_get_flag(node, "repeaty", false);
    if (!image || !(layer->repeats_x || layer->repeats_y)) {
        return;
    }
    const ink_allocator *allocator = &reader->map->pool.allocator;
    int32_t width = ink_surface_width(image);
    int32_t height = ink_surface_height(image);
    if (!inki_charge_pixels(reader, node, (int64_t)width * height)) {
        return;
    }
    ink_status status = ink_tileset_create(
        &layer->repeated_image, INK_TILESET(.sheet = image, .tile_width = width,
                                            .tile_height = height, .allocator = allocator));
    if (status == INK_OK) {
        status = ink_tilemap_create(
            &layer->repeater, INK_TILEMAP(.tileset = layer->repeated_image, .columns = 1, .rows = 1,
                                          .cells = &(ink_map_cell){0}, .wrap_x = layer->repeats_x,
                                          .wrap_y = layer->repeats_y, .allocator = allocator));
    }
    inki_proceed(node->document, status);
}

static inki_tiled_layer *add_layer(inki_tiled_reader *reader, const inki_node *node)
{
    inki_tiled_layer *layer = inki_tiled_keep(reader, node, 1, sizeof *layer);
    if (layer) {
        inki_tiled_layer *last = reader->last_layer;
        *(last ? &last->next : &reader->map->layers) = layer;
        *(last ? &last->open.next : &reader->map->info.layers) = &layer->open;
        reader->last_layer = layer;
        layer->map = reader->map;
    }
    return layer;
}

static void read_layers(inki_tiled_reader *reader, const inki_node *parent,
                        const inki_tiled_layer *group)
{
    static const inki_tiled_layer no_group = {
        .open = {.parallax_x = 1, .parallax_y = 1, .visible = true}, .opacity = 1};
    for (const inki_node *node = parent->first; node; node = node->next) {
        inki_tiled_layer *layer = inki_is_layer(node) ? add_layer(reader, node) : NULL;
        if (!layer) {
            continue;
        }
        ink_tiled_layer *open = &layer->open;
        open->group = group ? &group->open : NULL;
        open->depth = group ? group->open.depth + 1 : 0;
        open->id = inki_get_id(node, "id");
        open->name = inki_keep_text(reader, node, "name", "");
        open->class_name = inki_keep_text(reader, node, "class", "");
        open->properties = inki_read_properties(reader, node);
        read_looks(node, layer, group ? group : &no_group);
        if (inki_is_named(node, "layer")) {
            open->kind = INK_TILED_TILE_LAYER;
            inki_read_cells(reader, node, layer);
        } else if (inki_is_named(node, "objectgroup")) {
            open->kind = INK_TILED_OBJECT_LAYER;
            open->objects = inki_read_objects(reader, node, layer);
        } else if (inki_is_named(node, "imagelayer")) {
            open->kind = INK_TILED_IMAGE_LAYER;
            read_image_layer(reader, node, layer);
        } else {
            open->kind = INK_TILED_GROUP;
            read_layers(reader, node, layer);
        }
    }
}

static void read_tilesets(inki_tiled_reader *reader, const inki_node *root)
{
    size_t count = inki_count_children(root, "tileset");
    if (count > INKI_TILED_MAX_TILESETS) {
        INKI_NODE_FAIL(inki_child(root, "tileset"), INK_ERROR_LIMIT,
                       "there are %zu tilesets: the limit is %d", count, INKI_TILED_MAX_TILESETS);
    }
    reader->tileset_room = count + UNLISTED_TILESETS;
    reader->map->tilesets =
        inki_tiled_keep(reader, root, reader->tileset_room, sizeof *reader->map->tilesets);
    int32_t previous = 0;
    for (const inki_node *node = inki_child(root, "tileset"); node; node = inki_next_alike(node)) {
        int32_t first_gid = inki_get_integer(node, "firstgid", 1, INKI_GID_BITS, !previous);
        if (first_gid < previous) {
            INKI_NODE_FAIL(node, INK_ERROR_DATA,
                           "firstgid is %d after %d: list the tilesets in its order", first_gid,
                           previous);
        }
        previous = first_gid;
        inki_read_tileset(reader, node, (uint32_t)first_gid);
    }
}

static void check_kind(const inki_node *root)
{
    const char *orientation = inki_get_text(root, "orientation", "orthogonal");
    if (root->name[0] && !inki_is_named(root, "map")) {
        INKI_NODE_FAIL(root, INK_ERROR_DATA, "this is a %.40s, not a Tiled map", root->name);
    } else if (!root->name[0] && !inki_child(root, "tilewidth")) {
        INKI_NODE_FAIL(root, INK_ERROR_DATA, "this JSON is not a Tiled map");
    } else if (!inki_same_word(orientation, "orthogonal")) {
        INKI_NODE_FAIL(inki_child(root, "orientation"), INK_ERROR_UNSUPPORTED,
                       "the map is %.40s, and only orthogonal maps can be read", orientation);
    }
}

static void read_map(inki_tiled_reader *reader, const inki_node *root)
{
    ink_tiled *map = reader->map;
    ink_tiled_info *info = &map->info;
    check_kind(root);
    info->infinite = inki_get_flag(root, "infinite", false);
    if (!info->infinite) {
        info->area.width = inki_get_integer(root, "width", 1, INKI_TILED_MAX_COLUMN, 0);
        info->area.height = inki_get_integer(root, "height", 1, INKI_TILED_MAX_COLUMN, 0);
    }
    info->tile_width = inki_get_integer(root, "tilewidth", 1, INK_MAX_SIDE, 0);
    info->tile_height = inki_get_integer(root, "tileheight", 1, INK_MAX_SIDE, 0);
    info->background = inki_get_color(root, "backgroundcolor", &info->background_alpha);
    int order = inki_get_choice(root, "renderorder", "right-down right-up left-down left-up");
    map->upwards = order % 2;
    map->leftwards = order / 2;
    map->parallax_origin.x = inki_get_number(root, "parallaxoriginx", 0);
    map->parallax_origin.y = inki_get_number(root, "parallaxoriginy", 0);
    survey_layers(reader, root, 0);

    info->class_name = inki_keep_text(reader, root, "class", "");
    info->properties = inki_read_properties(reader, root);
    read_tilesets(reader, root);
    read_layers(reader, root, NULL);
    inki_link_properties(reader, root);
    if (reader->progress.status == INK_OK) {
        inki_proceed(root->document, inki_tiled_merge_palettes(map));
    }
}

/* What one picture of the map may cost follows the size of its files, so a few lines stay cheap. */
static void set_picture_limits(ink_tiled *map, uint64_t file_bytes)
{
    enum { FREE_PIXELS = 64 << 20, PIXELS_PER_BYTE = 16384 };
    int64_t budget = FREE_PIXELS + PIXELS_PER_BYTE * (int64_t)file_bytes;
    map->max_picture = INKI_MIN(budget, map->max_pixels);
    map->max_painted = INKI_MIN(2 * budget, 16 * map->max_pixels);
}

static ink_status load(ink_tiled **loaded, const inki_input *given)
{
    if (given->format && given->format != INK_FILE_TMX && given->format != INK_FILE_TMJ) {
        return inki_wrong_format(given, "a Tiled map");
    }
    inki_pool pool = {inki_allocator(given->options.allocator), NULL};
    inki_tiled_reader reader = {.scratch = pool};
    ink_tiled *map = reader.map = inki_pool_take(&pool, 1, sizeof *map);
    if (!map) {
        return INKI_NO_MEMORY(given);
    }
    map->pool = pool;
    size_t most = given->options.max_pixels;
    map->max_pixels = most && most < INK_MAX_PIXELS ? (int64_t)most : INK_MAX_PIXELS;
    reader.image_end = &map->images;

    /* The reader needs the messages itself: one about a missing image may become a warning. */
    inki_input input = *given;
    input.options.error = &reader.error;
    inki_document document;
    const inki_node *root = inki_read_tiled_document(&reader, &document, &input);
    if (root) {
        read_map(&reader, root);
    }
    inki_pool_release(&document.pool);
    inki_pool_release(&reader.scratch);
    if (reader.progress.status != INK_OK) {
        ink_tiled_destroy(map);
        return INKI_FAIL(given->options.error, reader.progress.status, "%s", reader.error.message);
    }
    set_picture_limits(map, given->length + reader.file_bytes);
    *loaded = map;
    return INK_OK;
}

ink_status ink_tiled_load(ink_tiled **map, const char *path, const ink_load_options *options)
{
    if (!map) {
        return INK_ERROR_ARGUMENT;
    }
    *map = NULL;
    inki_input input;
    ink_status status = inki_input_open(&input, path, options);
    status = status ? status : load(map, &input);
    inki_input_close(&input);
    return status;
}

ink_status inki_tiled_surface(ink_surface **surface, const inki_input *input)
{
    ink_tiled *map = NULL;
    ink_status status = inki_input_check_frame(input, 1);
    status = status ? status : load(&map, input);
    if (status == INK_OK) {
        status = inki_input_blame(
            input, ink_tiled_render(surface, map, INK_TILED_VIEW(.error = input->options.error)));
    }
    ink_tiled_destroy(map);
    return status;
}
