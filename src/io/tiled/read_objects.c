/* Objects, and the templates that they start from. */
#include "io/tiled/reader.h"

enum { MAX_VERTICES = 1 << 24 };

static const inki_tiled_object plain_object = {
    .open = {.name = "", .class_name = "", .text = "", .visible = true}, .opacity = 1};

/* XML: "0,0 16,0 8,-12". With `vertices` NULL, it only counts them. */
static size_t read_points(const inki_node *shape, ink_tiled_vertex *vertices)
{
    inki_text rest = inki_trim(inki_whole_text(inki_get_text(shape, "points", "")));
    size_t count = 0;
    for (; rest.length; count++) {
        inki_text x = inki_take_word(&rest, ",");
        inki_text y = inki_take_word(&rest, ",");
        ink_tiled_vertex vertex = {0};
        if (!inki_parse_decimal(x, &vertex.x) || !inki_parse_decimal(y, &vertex.y) ||
            fabs(vertex.x) + fabs(vertex.y) > 0x1p31) {
            INKI_NODE_FAIL(shape, INK_ERROR_DATA, "\"%.*s,%.*s\" is not a point", INKI_QUOTE(x),
                           INKI_QUOTE(y));
            break;
        }
        if (vertices) {
            vertices[count] = vertex;
        }
    }
    return count;
}

static void read_vertices(inki_tiled_reader *reader, const inki_node *node, const inki_node *shape,
                          ink_tiled_object *object)
{
    bool xml = inki_child(shape, "points");
    size_t count = xml ? read_points(shape, NULL) : inki_count_children(node, shape->name);
    ink_tiled_vertex *vertices = inki_tiled_keep(reader, shape, count, sizeof *vertices);
    if (!vertices) {
        return;
    }
    object->vertices = vertices;
    object->vertex_count = count;
    if (xml) {
        read_points(shape, vertices);
        return;
    }
    for (; shape; shape = inki_next_alike(shape), vertices++) {
        vertices->x = inki_get_number(shape, "x", 0);
        vertices->y = inki_get_number(shape, "y", 0);
    }
}

static void read_shape(inki_tiled_reader *reader, const inki_node *node, ink_tiled_object *object)
{
    static const char *const names[] = {
        [INK_TILED_ELLIPSE] = "ellipse",   [INK_TILED_POINT] = "point",
        [INK_TILED_POLYGON] = "polygon",   [INK_TILED_TEXT] = "text",
        [INK_TILED_POLYLINE] = "polyline", [INK_TILED_CAPSULE] = "capsule"};
    for (size_t shape = 0; shape < INKI_COUNT(names); shape++) {
        const inki_node *child = names[shape] ? inki_child(node, names[shape]) : NULL;
        if (!child || (child->text && !inki_get_flag(node, names[shape], false))) {
            continue;
        }
        object->shape = (ink_tiled_shape)shape;
        object->vertices = NULL;
        object->vertex_count = 0;
        object->text = inki_keep_text(reader, child, "text", "");
        if (shape == INK_TILED_POLYGON || shape == INK_TILED_POLYLINE) {
            read_vertices(reader, node, child, object);
        }
    }
}

static double read_side(const inki_node *node, const char *name, double otherwise)
{
    double side = inki_get_number(node, name, 0);
    return side != 0 ? side : otherwise;
}

/* Replaces what the node gives, other than the tile and the properties. To Tiled, an empty name and
 * a size of 0 are not given. */
static void read_fields(inki_tiled_reader *reader, const inki_node *node, inki_tiled_object *object)
{
    ink_tiled_object *open = &object->open;
    const char *name = inki_keep_text(reader, node, "name", "");
    open->id = inki_get_id(node, "id");
    open->name = name[0] ? name : open->name;
    open->class_name = inki_keep_class(reader, node, open->class_name);
    open->x = inki_get_number(node, "x", 0);
    open->y = inki_get_number(node, "y", 0);
    open->width = read_side(node, "width", open->width);
    open->height = read_side(node, "height", open->height);
    open->rotation = inki_get_number(node, "rotation", open->rotation);
    open->visible = inki_get_flag(node, "visible", open->visible);
    object->opacity = fmin(fmax(inki_get_number(node, "opacity", object->opacity), 0), 1);
    open->opacity = inki_tiled_pixel(object->opacity * 255);
    read_shape(reader, node, open);
    inki_warn_of_unknown(node, "properties ellipse point polygon polyline text capsule");
}

static void give_tile(const ink_tiled *map, const inki_node *node, ink_tiled_object *object,
                      const ink_tiled_tile *tile, uint32_t gid)
{
    object->tile = tile;
    object->flip = tile ? inki_gid_flip(map, gid) : 0;
    if (!tile) {
        inki_node_warn(node, "an object is left without its tile: no tileset has gid %u",
                       gid & INKI_GID_BITS);
    }
}

/* A template numbers its tile by a tileset of its own, which the map usually lists too. */
static const ink_tiled_tile *template_tile(inki_tiled_reader *reader, const inki_node *root,
                                           uint32_t gid)
{
    const inki_node *node = inki_child(root, "tileset");
    if (!inki_get_text(node, "source", NULL)) {
        return NULL;
    }
    const inki_known *known = inki_know_file(reader, inki_child(node, "source"), 's', INK_UNSET);
    const inki_tiled_tileset *tileset = known ? known->thing : NULL;
    if (known && !tileset) {
        /* It has no global ids in the map, so it gets some past any that a file can spell. */
        uint32_t place = (uint32_t)(reader->tileset_room - reader->map->tileset_count);
        tileset = inki_read_tileset(reader, node, UINT32_MAX - (place << 24));
    }
    uint32_t first_gid = (uint32_t)inki_get_integer(node, "firstgid", 1, INKI_GID_BITS, 1);
    const inki_tiled_tile *tile = tileset ? inki_tiled_tile_by_id(tileset, gid - first_gid) : NULL;
    inki_refuse_lost_tile(reader, tile ? NULL : tileset, gid - first_gid);
    return (const ink_tiled_tile *)tile;
}

static inki_tiled_object *load_template(inki_tiled_reader *reader, const inki_node *source)
{
    inki_document document;
    const inki_node *root = inki_open_document(reader, &document, source, "template");
    const inki_node *node = inki_child(root, "object");
    if (root && (!node || inki_child(node, "template"))) {
        INKI_NODE_FAIL(node ? node : root, INK_ERROR_DATA,
                       node ? "a template cannot refer to another" : "the template has no object");
    }
    inki_tiled_object *object = node ? inki_tiled_borrow(reader, source, 1, sizeof *object) : NULL;
    if (object) {
        *object = plain_object;
        read_fields(reader, node, object);
        object->open.properties = inki_read_properties(reader, node);
        uint32_t gid = inki_get_id(node, "gid");
        if (gid) {
            give_tile(reader->map, node, &object->open,
                      template_tile(reader, root, gid & INKI_GID_BITS), gid);
        }
    }
    inki_pool_release(&document.pool);
    return object;
}

static const inki_tiled_object *starting_point(inki_tiled_reader *reader, const inki_node *node)
{
    if (!inki_get_text(node, "template", "")[0]) {
        return &plain_object;
    }
    if (reader->tileset) {
        inki_node_warn(node, "the template of a collision shape is not read");
        return &plain_object;
    }
    inki_known *known = inki_know_file(reader, inki_child(node, "template"), 't', INK_UNSET);
    if (known && !known->thing) {
        known->thing = load_template(reader, inki_child(node, "template"));
    }
    return known && known->thing ? known->thing : &plain_object;
}

static void inherit(inki_tiled_reader *reader, const inki_node *node, ink_tiled_object *object)
{
    const ink_tiled_tile *tile = object->tile;
    const ink_tiled_properties *of_template = object->properties;
    const ink_tiled_properties *of_tile = tile ? tile->properties : NULL;
    ink_tiled_properties *own = inki_read_properties(reader, node);
    if (!own && of_template && of_tile) {
        own = inki_tiled_keep(reader, node, 1, sizeof *own);
    }
    if (own) {
        own->inherited[0] = of_template;
        own->inherited[1] = of_tile;
    }
    object->properties = own ? own : of_template ? of_template : of_tile;
    if (tile) {
        object->shape = INK_TILED_TILE;
        object->class_name = object->class_name[0] ? object->class_name : tile->class_name;
        object->width = object->width > 0 ? object->width : tile->frame.width;
        object->height = object->height > 0 ? object->height : tile->frame.height;
    }
}

static void read_object(inki_tiled_reader *reader, const inki_node *node, inki_tiled_object *object)
{
    *object = *starting_point(reader, node);
    read_fields(reader, node, object);
    uint32_t gid = inki_get_id(node, "gid");
    if (gid && !reader->tileset) {
        give_tile(reader->map, node, &object->open, inki_use_tile(reader, gid), gid);
    }
    inherit(reader, node, &object->open);
    reader->totals.vertices += object->open.vertex_count;
    if (reader->totals.vertices > MAX_VERTICES) {
        INKI_NODE_FAIL(node, INK_ERROR_LIMIT,
                       "the map's objects have more points than the limit of %d", MAX_VERTICES);
    }
}

static void list_sprites(inki_tiled_reader *reader, const inki_node *group,
                         const inki_tiled_object *objects, inki_tiled_layer *layer)
{
    size_t count = layer->open.object_count;
    layer->by_index = inki_get_choice(group, "draworder", "topdown index");
    layer->sprites = inki_tiled_keep(reader, group, 2 * count, sizeof(const inki_tiled_object *));
    if (!layer->sprites) {
        return;
    }
    layer->by_depth = layer->sprites + count;
    for (size_t n = 0; n < count; n++) {
        if (objects[n].open.tile) {
            layer->by_depth[layer->sprite_count] = &objects[n];
            layer->sprites[layer->sprite_count++] = &objects[n];
        }
    }
    inki_tiled_sort_objects(layer);
}

const ink_tiled_object *inki_read_objects(inki_tiled_reader *reader, const inki_node *group,
                                          inki_tiled_layer *layer)
{
    size_t count = inki_count_children(group, "object");
    reader->object_count += count;
    if (reader->object_count > INKI_TILED_MAX_OBJECTS) {
        INKI_NODE_FAIL(group, INK_ERROR_LIMIT, "the map has more objects than the limit of %d",
                       INKI_TILED_MAX_OBJECTS);
    }
    inki_tiled_object *objects =
        count ? inki_tiled_keep(reader, group, count, sizeof *objects) : NULL;
    if (!objects) {
        return NULL;
    }
    const inki_node *node = inki_child(group, "object");
    for (size_t n = 0; n < count && reader->progress.status == INK_OK;
         n++, node = inki_next_alike(node)) {
        read_object(reader, node, &objects[n]);
        objects[n].layer = layer;
        objects[n].open.next = n + 1 < count ? &objects[n + 1].open : NULL;
        inki_tiled_place_object(&objects[n]);
    }
    if (layer) {
        layer->open.object_count = count;
        list_sprites(reader, group, objects, layer);
    }
    return &objects->open;
}
