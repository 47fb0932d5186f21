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
    static const char *const types[] = {"string", "int",  "float",  "bool",
                                        "color",  "file", "object", "class"};
    const char *type = inki_get_text(node, "type", "string");
    for (size_t n = 0; n < INKI_COUNT(types); n++) {
        if (inki_same_word(type, types[n])) {
            return types[n];
        }
    }
    return inki_keep_text(reader, node, "type", "");
}

static void read_property(inki_tiled_reader *reader, const inki_node *node,
                          ink_tiled_property *property)
{
    property->name = inki_keep_text(reader, node, "name", "");
    property->custom_type = inki_keep_text(reader, node, "propertytype", "");
    const char *type = property->type = read_type(reader, node);
    if (strcmp(type, "class") == 0) {
        property->text = "";
        property->members = inki_read_properties(reader, node);
        return;
    }
    property->text = inki_keep_text(reader, node, "value", "");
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

static int by_name(const void *a, const void *b)
{
    return strcmp(((const ink_tiled_property *)a)->name, ((const ink_tiled_property *)b)->name);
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

ink_tiled_properties *inki_read_properties(inki_tiled_reader *reader, const inki_node *owner)
{
    const inki_node *list = inki_child(owner, "properties");
    size_t count = inki_count_children(list, "property");
    ink_tiled_properties *set = count ? inki_tiled_keep(reader, list, 1, sizeof *set) : NULL;
    ink_tiled_property *own = set ? inki_tiled_keep(reader, list, count, sizeof *own) : NULL;
    if (!own) {
        return NULL;
    }
    set->own = own;
    for (const inki_node *node = inki_child(list, "property"); node; node = inki_next_alike(node)) {
        read_property(reader, node, &own[set->count++]);
    }
    qsort(own, count, sizeof *own, by_name);
    for (size_t n = 0; n < count; n++) {
        if (n > 0 && by_name(&own[n - 1], &own[n]) == 0) {
            INKI_NODE_FAIL(list, INK_ERROR_DATA, "there are two properties \"%.40s\"", own[n].name);
        }
        if (!reader->in_tileset && strcmp(own[n].type, "object") == 0) {
            link_later(reader, list, &own[n]);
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
