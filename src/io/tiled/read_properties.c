/* Custom properties. */
#include "io/tiled/reader.h"

static void read_number(const inki_node *node, ink_tiled_property *property)
{
    if (property->text[0] &&
        !inki_parse_decimal(inki_whole_text(property->text), &property->number)) {
        INKI_NODE_FAIL(node, INK_ERROR_DATA, "the property \"%.40s\" is \"%.40s\", not a number",
                       property->name, property->text);
    }
}

/* A type that a later Tiled adds keeps its name, and its text. */
static const char *read_type(inki_tiled_reader *reader, const inki_node *node)
{
    static const char *const types[] = {"string", "int",    "float", "bool", "color",
                                        "file",   "object", "class", "list"};
    const char *type = inki_get_text(node, "type", "string");
    for (size_t n = 0; n < INKI_COUNT(types); n++) {
        if (inki_same_word(type, types[n])) {
            return types[n];
        }
    }
    return inki_keep_text(reader, node, "type", "");
}

static void read_path(inki_tiled_reader *reader, const inki_node *node,
                      ink_tiled_property *property)
{
    char *path = inki_reference_path(&node->document->file, property->text);
    const char *kept = path ? inki_pool_copy(&reader->map->pool, path, strlen(path)) : NULL;
    inki_proceed(node->document, kept ? INK_OK : INK_ERROR_MEMORY);
    property->path = kept ? kept : "";
    inki_release(node->document->file.options.allocator, path);
}

static void link_later(inki_tiled_reader *reader, const inki_node *node,
                       ink_tiled_property *property)
{
    inki_link *link = inki_tiled_borrow(reader, node, 1, sizeof *link);
    if (link) {
        *link = (inki_link){reader->links, property};
        reader->links = link;
    }
}

static void read_property(inki_tiled_reader *reader, const inki_node *node,
                          ink_tiled_property *property);

static void read_items(inki_tiled_reader *reader, const inki_node *node, ink_tiled_property *list)
{
    size_t count = inki_count_children(node, "item");
    ink_tiled_property *items = count ? inki_tiled_keep(reader, node, count, sizeof *items) : NULL;
    list->items = items;
    list->number = (double)count;
    for (const inki_node *item = inki_child(node, "item"); items && item;
         item = inki_next_alike(item)) {
        read_property(reader, item, items);
        items->next_item = --count ? items + 1 : NULL;
        items++;
    }
}

static void read_property(inki_tiled_reader *reader, const inki_node *node,
                          ink_tiled_property *property)
{
    property->name = inki_keep_text(reader, node, "name", "");
    property->custom_type = inki_keep_text(reader, node, "propertytype", "");
    const char *type = property->type = read_type(reader, node);
    property->text = property->path = "";
    if (strcmp(type, "class") == 0) {
        property->members = inki_read_properties(reader, node);
        return;
    }
    if (strcmp(type, "list") == 0) {
        read_items(reader, node, property);
        return;
    }
    property->text = inki_keep_text(reader, node, "value", "");
    if (strcmp(type, "file") == 0 && property->text[0]) {
        read_path(reader, node, property);
    } else if (strcmp(type, "object") == 0 && !reader->tileset) {
        link_later(reader, node, property);
    }
    if (strcmp(type, "int") == 0 || strcmp(type, "float") == 0 || strcmp(type, "object") == 0) {
        read_number(node, property);
    } else if (strcmp(type, "bool") == 0) {
        property->number = inki_get_flag(node, "value", false);
    } else if (strcmp(type, "color") == 0) {
        property->color = inki_get_color(node, "value", &property->alpha);
    } else if (!inki_parse_decimal(inki_whole_text(property->text), &property->number)) {
        /* Old maps have nothing but strings, and a designer may leave the type at its default. */
        property->number = inki_same_word(property->text, "true");
    }
}

/* A <property>, in the order in which Tiled would meet it: a later one replaces an earlier. */
typedef struct entry {
    const char *name;
    const inki_node *node, *owner;
    size_t order;
} entry;

static int by_name(const void *a, const void *b)
{
    const entry *first = a;
    const entry *second = b;
    int order = strcmp(first->name, second->name);
    return order ? order : (first->order > second->order) - (first->order < second->order);
}

/* Appends an owner's properties to `count` entries. With `entries` NULL, it only counts them. */
static size_t gather(entry *entries, size_t count, const inki_node *owner)
{
    for (const inki_node *list = inki_child(owner, "properties"); list;
         list = inki_next_alike(list)) {
        for (const inki_node *node = inki_child(list, "property"); node;
             node = inki_next_alike(node), count++) {
            if (entries) {
                entries[count] = (entry){inki_get_text(node, "name", ""), node, owner, count};
            }
        }
    }
    return count;
}

ink_tiled_properties *inki_read_properties(inki_tiled_reader *reader, const inki_node *owner)
{
    /* Before Tiled 1.1, a tile's collision shapes had properties. They are now the tile's. */
    const inki_node *shapes =
        inki_is_named(owner, "tile") ? inki_child(owner, "objectgroup") : NULL;
    size_t count = gather(NULL, gather(NULL, 0, shapes), owner);
    entry *entries = count ? inki_tiled_borrow(reader, owner, count, sizeof *entries) : NULL;
    ink_tiled_properties *set = entries ? inki_tiled_keep(reader, owner, 1, sizeof *set) : NULL;
    ink_tiled_property *own = set ? inki_tiled_keep(reader, owner, count, sizeof *own) : NULL;
    if (!own) {
        return NULL;
    }
    set->own = own;
    qsort(entries, gather(entries, gather(entries, 0, shapes), owner), sizeof *entries, by_name);
    for (const entry *at = entries; at < entries + count; at++) {
        if (at + 1 == entries + count || strcmp(at->name, at[1].name) != 0) {
            read_property(reader, at->node, &own[set->count++]);
        } else if (at->owner == at[1].owner) {
            inki_node_warn(at->node, "the property \"%.40s\" is replaced by a later one", at->name);
        }
    }
    return set;
}

static int by_id(const void *a, const void *b)
{
    uint32_t first = (*(const ink_tiled_object *const *)a)->id;
    uint32_t second = (*(const ink_tiled_object *const *)b)->id;
    return (first > second) - (first < second);
}

void inki_link_properties(inki_tiled_reader *reader, const inki_node *root)
{
    size_t bytes = sizeof(const ink_tiled_object *);
    const ink_tiled_object **objects =
        reader->links ? inki_tiled_borrow(reader, root, reader->object_count, bytes) : NULL;
    if (!objects) {
        return;
    }
    size_t count = 0;
    for (const ink_tiled_layer *layer = reader->map->info.layers; layer; layer = layer->next) {
        for (const ink_tiled_object *object = layer->objects; object; object = object->next) {
            objects[count++] = object;
        }
    }
    qsort(objects, count, bytes, by_id);
    for (const inki_link *link = reader->links; link; link = link->next) {
        double id = link->property->number;
        if (id >= 1 && id <= UINT32_MAX) {
            const ink_tiled_object *wanted = &(ink_tiled_object){.id = (uint32_t)id};
            const ink_tiled_object **found = bsearch(&wanted, objects, count, bytes, by_id);
            link->property->object = found ? *found : NULL;
        }
    }
}
