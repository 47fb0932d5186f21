/* Gives a tree of Tiled's JSON the shape and the names of its XML. */
#include "io/tiled/reader.h"

static void place(inki_node *parent, inki_node *node, const char *name);

static inki_node *take_children(inki_node *node)
{
    inki_node *first = node->first;
    node->first = NULL;
    return first;
}

static void adopt(inki_node *parent, inki_node *node, const char *name)
{
    node->name = name;
    inki_append_node(parent, node);
}

/* A new element, with one attribute. NULL after a failure. */
static inki_node *add_element(inki_node *parent, const char *name, const char *attribute,
                              const inki_node *named)
{
    inki_node *element = inki_add_node(parent->document, parent, name, (inki_text){0}, named->line);
    if (element) {
        inki_add_node(parent->document, element, attribute, inki_whole_text(named->name),
                      named->line);
    }
    return element;
}

static const char *guess_type(const inki_node *value)
{
    double number = 0;
    if (!value->text || value->kind == INKI_STRING) {
        return value->kind == INKI_ELEMENT ? "class" : value->kind == INKI_LIST ? "list" : "string";
    }
    if (!inki_parse_decimal(inki_whole_text(value->text), &number)) {
        return strchr(value->text, ',') ? "string" : "bool";
    }
    return number == floor(number) && fabs(number) <= INT32_MAX ? "int" : "float";
}

/* Before Tiled 1.2, types were in a second dictionary with the same keys. This gives the one for
 * `entry`, or NULL, and moves `types` on. */
static const inki_node *next_type(const inki_node **types, const inki_node *entry)
{
    const inki_node *type = *types && strcmp((*types)->name, entry->name) == 0 ? *types : NULL;
    *types = type ? type->next : *types;
    return type;
}

/* Makes `value` that of a property or an item. `type` may be NULL. */
static void place_value(inki_node *property, inki_node *value, const inki_node *type)
{
    if (property) {
        const char *name = type && type->text ? type->text : guess_type(value);
        inki_add_node(value->document, property, "type", inki_whole_text(name), value->line);
        place(property, value, "value");
    }
}

/* The value of a class, and the properties of a file from before Tiled 1.2, are dictionaries. */
static void place_dictionary(inki_node *parent, inki_node *dictionary, const inki_node *types)
{
    adopt(parent, dictionary, "properties");
    types = types ? types->first : NULL;
    for (inki_node *entry = take_children(dictionary), *next; entry; entry = next) {
        next = entry->next;
        const inki_node *type = next_type(&types, entry);
        place_value(add_element(dictionary, "property", "name", entry), entry, type);
    }
}

static void place_members(inki_node *element, inki_node *first);

/* Before Tiled 1.2, "tiles" and "tileproperties" were dictionaries by id. */
static void place_old_tiles(inki_node *tileset, inki_node *tiles, const inki_node *types)
{
    types = types ? types->first : NULL;
    for (inki_node *entry = tiles->first, *next; entry; entry = next) {
        next = entry->next;
        inki_node *tile =
            entry->kind == INKI_ELEMENT ? add_element(tileset, "tile", "id", entry) : NULL;
        if (tile && inki_is_named(tiles, "tiles")) {
            place_members(tile, entry->first);
        } else if (tile) {
            place_dictionary(tile, entry, next_type(&types, entry));
        }
    }
}

static void place_members(inki_node *element, inki_node *first)
{
    const inki_node *types = inki_seek_node(first, "propertytypes");
    const inki_node *tile_types = inki_seek_node(first, "tilepropertytypes");
    for (inki_node *member = first, *next; member; member = next) {
        next = member->next;
        bool is_object = member->kind == INKI_ELEMENT;
        if (is_object &&
            (inki_is_named(member, "tiles") || inki_is_named(member, "tileproperties"))) {
            place_old_tiles(element, member, tile_types);
        } else if (is_object && inki_is_named(member, "properties")) {
            place_dictionary(element, member, types);
        } else if (member != types && member != tile_types) {
            place(element, member, member->name);
        }
    }
}

static void place_list(inki_node *parent, inki_node *list, const char *name)
{
    static const struct {
        const char *list, *item;
        bool wrapped; /* the XML has an element round the items */
    } lists[] = {{"tilesets", "tileset", false},   {"tiles", "tile", false},
                 {"objects", "object", false},     {"chunks", "chunk", false},
                 {"properties", "property", true}, {"animation", "frame", true},
                 {"value", "item", false}};
    inki_node *first = take_children(list);
    const char *item_name = name;
    for (size_t n = 0; n < INKI_COUNT(lists); n++) {
        item_name = inki_same_word(name, lists[n].list) ? lists[n].item : item_name;
        if (inki_same_word(name, lists[n].list) && lists[n].wrapped) {
            adopt(parent, list, name);
            parent = list;
        }
    }
    for (inki_node *item = first, *next; item; item = next) {
        next = item->next;
        if (item->kind != INKI_LITERAL && inki_same_word(name, "data")) {
            INKI_NODE_FAIL(item, INK_ERROR_DATA,
                           "a string, array or object is not a tile's number");
        } else if (item->kind != INKI_ELEMENT && inki_same_word(name, "value")) {
            place_value(inki_add_node(item->document, parent, "item", (inki_text){0}, item->line),
                        item, NULL);
        } else if (!item->text) {
            place(parent, item, item_name);
        }
    }
}

static const char *type_of(const inki_node *object, const char *otherwise)
{
    const char *type = inki_get_text(object, "type", otherwise);
    return inki_same_word(type, "tilelayer") ? "layer" : type;
}

static void place(inki_node *parent, inki_node *node, const char *name)
{
    if (node->text) {
        adopt(parent, node, name);
    } else if (node->kind == INKI_LIST) {
        place_list(parent, node, name);
    } else if (inki_same_word(name, "value")) {
        place_dictionary(parent, node, NULL);
    } else {
        bool in_layers = inki_same_word(name, "layers");
        adopt(parent, node, in_layers ? type_of(node, "layer") : name);
        if (in_layers && !inki_is_layer(node)) {
            INKI_NODE_FAIL(node, INK_ERROR_DATA, "a layer has the unknown type \"%.40s\"",
                           node->name);
        }
        place_members(node, take_children(node));
    }
}

const inki_node *inki_read_tiled_document(inki_tiled_reader *reader, inki_document *document,
                                          const inki_input *input)
{
    inki_node *root = inki_read_document(document, input, &reader->progress, "Tiled's");
    if (root && !root->name[0]) {
        root->name = type_of(root, "");
        place_members(root, take_children(root));
    }
    return reader->progress.status == INK_OK ? root : NULL;
}
