/* A Tiled map: its own attributes, then its tilesets, then its layers. */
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

static void read_blend(const inki_node *node, inki_tiled_layer *layer)
{
    static const ink_blend blends[] = {INK_BLEND_OVER, INK_BLEND_ADD, INK_BLEND_MULTIPLY};
    const char *mode = inki_get_text(node, "mode", "");
    int place = mode[0] ? inki_place_among(inki_whole_text(mode), "normal add multiply") : 0;
    if (place < 0 || (place > 0 && inki_is_named(node, "group"))) {
        inki_node_warn(node, "layer \"%.40s\" is drawn without its blend mode, %.40s",
                       layer->open.name, mode);
    } else {
        layer->blend = blends[place];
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

    read_blend(node, layer);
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
    inki_warn_of_unknown(parent,
                         "layer objectgroup imagelayer group properties tileset editorsettings");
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

typedef struct listed_tileset {
    const inki_node *node;
    int32_t first_gid, order;
} listed_tileset;

static int by_first_gid(const void *a, const void *b)
{
    const listed_tileset *first = a;
    const listed_tileset *second = b;
    return first->first_gid != second->first_gid ? first->first_gid - second->first_gid
                                                 : first->order - second->order;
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
    listed_tileset *list = inki_tiled_borrow(reader, root, count, sizeof *list);
    if (!list) {
        return;
    }
    int32_t order = 0;
    for (const inki_node *node = inki_child(root, "tileset"); node;
         node = inki_next_alike(node), order++) {
        list[order] = (listed_tileset){
            node, inki_get_integer(node, "firstgid", 1, INKI_GID_BITS, !order), order};
    }
    qsort(list, count, sizeof *list, by_first_gid);
    for (size_t n = 0; n < count; n++) {
        inki_read_tileset(reader, list[n].node, (uint32_t)list[n].first_gid);
    }
}

static void check_kind(const inki_node *root)
{
    if (root->name[0] && !inki_is_named(root, "map")) {
        INKI_NODE_FAIL(root, INK_ERROR_DATA, "this is a %.40s, not a Tiled map", root->name);
    } else if (!root->name[0] && !inki_child(root, "tilewidth")) {
        INKI_NODE_FAIL(root, INK_ERROR_DATA, "this JSON is not a Tiled map");
    }
}

static void read_grid(ink_tiled *map, const inki_node *root)
{
    ink_tiled_info *info = &map->info;
    info->orientation = (ink_tiled_orientation)inki_get_choice(
        root, "orientation", "orthogonal isometric staggered hexagonal oblique");
    info->infinite = inki_get_flag(root, "infinite", false);
    if (!info->infinite) {
        info->area.width = inki_get_integer(root, "width", 1, INKI_TILED_MAX_COLUMN, 0);
        info->area.height = inki_get_integer(root, "height", 1, INKI_TILED_MAX_COLUMN, 0);
    }
    bool staggered =
        info->orientation == INK_TILED_STAGGERED || info->orientation == INK_TILED_HEXAGONAL;
    info->tile_width = inki_get_integer(root, "tilewidth", 1 + staggered, INK_MAX_SIDE, 0);
    info->tile_height = inki_get_integer(root, "tileheight", 1 + staggered, INK_MAX_SIDE, 0);
    if (staggered) {
        info->stagger_columns = inki_get_choice(root, "staggeraxis", "y x");
        info->stagger_even = inki_get_choice(root, "staggerindex", "odd even");
    }
    if (info->orientation == INK_TILED_HEXAGONAL) {
        info->hex_side = inki_get_integer(root, "hexsidelength", 0, INK_MAX_SIDE, 0);
    } else if (info->orientation == INK_TILED_ISOMETRIC) {
        /* An infinite map has a height too, which still places it. */
        map->top_corner = (int64_t)inki_get_integer(root, "height", 0, INKI_TILED_MAX_COLUMN, 0) *
                          info->tile_width / 2;
    } else if (info->orientation == INK_TILED_OBLIQUE) {
        map->skew.x = inki_get_integer(root, "skewx", -INK_MAX_SIDE, INK_MAX_SIDE, 0);
        map->skew.y = inki_get_integer(root, "skewy", -INK_MAX_SIDE, INK_MAX_SIDE, 0);
    }
    if (map->skew.x * map->skew.y == info->tile_width * info->tile_height) {
        INKI_NODE_FAIL(root, INK_ERROR_DATA, "the skew flattens the map to a line");
        map->skew.x = 0;
    }
    info->bounds = inki_rect_of(inki_tiled_pixels_of(map, info->area));
    int order = inki_get_choice(root, "renderorder", "right-down right-up left-down left-up");
    bool ordered =
        info->orientation == INK_TILED_ORTHOGONAL || info->orientation == INK_TILED_OBLIQUE;
    map->upwards = ordered && order % 2;
    map->leftwards = ordered && order / 2;
}

void inki_read_map(inki_tiled_reader *reader, const inki_node *root)
{
    ink_tiled *map = reader->map;
    ink_tiled_info *info = &map->info;
    check_kind(root);
    read_grid(map, root);
    info->background = inki_get_color(root, "backgroundcolor", &info->background_alpha);
    map->parallax_origin.x = inki_get_number(root, "parallaxoriginx", 0);
    map->parallax_origin.y = inki_get_number(root, "parallaxoriginy", 0);
    survey_layers(reader, root, 0);

    info->class_name = inki_keep_text(reader, root, "class", "");
    info->properties = inki_read_properties(reader, root);
    read_tilesets(reader, root);
    read_layers(reader, root, NULL);
    inki_link_properties(reader, root);
}
