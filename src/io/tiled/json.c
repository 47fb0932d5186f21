/* Tiled's JSON, parsed by cJSON into a document with the XML's names.
 *
 * cJSON knows nothing of comments, lines or limits, and takes 64 bytes for each number. So a survey
 * first blanks the comments, checks the limits, and hides each layer's cells, which are read later
 * as CSV. A cursor then follows the tree through the text, for its lines and its exact numbers. */
#include "io/tiled/document.h"

#include <cJSON.h>

#define NOT_CELLS "[]{}\":"

typedef struct json_reader {
    inki_document *document;
    const char *text; /* terminated, and without comments */
    const char *at;   /* the cursor */
    size_t line;
    ink_status status;
} json_reader;

/* Steps over one character, or a whole string. */
static void step(json_reader *reader)
{
    bool quoted = false;
    do {
        if (quoted && reader->at[0] == '\\' && reader->at[1]) {
            reader->at++;
        } else if (reader->at[0] == '"') {
            quoted = !quoted;
        }
        reader->line += inki_ends_line(reader->at++);
    } while (quoted && *reader->at);
}

static void step_past(json_reader *reader, char mark)
{
    while (*reader->at && *reader->at != mark) {
        step(reader);
    }
    if (*reader->at) {
        step(reader);
    }
}

static void blank(char *text, size_t from, size_t to)
{
    for (; from < to; from++) {
        text[from] = (char)(inki_is_space(text[from]) ? text[from] : ' ');
    }
}

static void blank_comments(char *text)
{
    for (json_reader reader = {.at = text}; *reader.at; step(&reader)) {
        size_t at = (size_t)(reader.at - text);
        if (text[at] == '/' && text[at + 1] == '/') {
            blank(text, at, at + strcspn(text + at, "\r\n"));
        } else if (text[at] == '/' && text[at + 1] == '*') {
            size_t end = at + 2;
            while (text[end] && !(text[end] == '*' && text[end + 1] == '/')) {
                end++;
            }
            blank(text, at, text[end] ? end + 2 : end);
        }
    }
}

/* The length of the list of cells that starts at `text`, or 0 if it is some other array. */
static size_t cells_length(const char *text)
{
    size_t length = strcspn(text, NOT_CELLS);
    return text[length] == ']' ? length : 0;
}

static bool is_key(const char *quote, const char *word)
{
    inki_text text = {quote, SIZE_MAX}; /* the terminator ends any comparison */
    return quote && inki_take_prefix(&text, word);
}

/* Checks the limits, and blanks the cells in `bare`, a copy of the text. */
static ink_status survey(json_reader reader, char *bare)
{
    bool holds_layers[INKI_TILED_MAX_DEPTH + 1] = {false};
    bool holds_objects[INKI_TILED_MAX_DEPTH + 1] = {false};
    size_t depth = 0;
    size_t layers = 0;
    size_t objects = 0;
    size_t values = reader.document->node_count;
    size_t cells_end = 0;
    for (const char *key = NULL; *reader.at; step(&reader)) {
        size_t at = (size_t)(reader.at - reader.text);
        char mark = *reader.at;
        if (mark == '[' && is_key(key, "\"data\"")) {
            cells_end = at + 1 + cells_length(reader.at + 1);
            blank(bare, at + 1, cells_end);
        }
        if (mark == '{' && holds_layers[depth] && ++layers > INKI_TILED_MAX_LAYERS) {
            return inki_too_many_layers(reader.document, reader.line);
        }
        if (mark == '{' && holds_objects[depth] && ++objects > INKI_TILED_MAX_OBJECTS) {
            return inki_too_many_objects(reader.document, reader.line);
        }
        if (mark == '[' || mark == '{') {
            if (depth == INKI_TILED_MAX_DEPTH) {
                return inki_too_deep(reader.document, reader.line);
            }
            holds_layers[++depth] = mark == '[' && is_key(key, "\"layers\"");
            holds_objects[depth] = mark == '[' && is_key(key, "\"objects\"");
        } else if (mark == ']' || mark == '}') {
            depth -= depth > 0;
        }
        if ((mark == ',' || mark == '[' || mark == '{') && at >= cells_end &&
            ++values > INKI_TILED_MAX_NODES) {
            return inki_too_many_nodes(reader.document, reader.line);
        }
        key = mark == '"' ? reader.at : mark == ':' || inki_is_space(mark) ? key : NULL;
    }
    return INK_OK;
}

/* NULL if there has been a failure. */
static inki_node *add(json_reader *reader, inki_node *parent, const char *name, inki_text text)
{
    inki_node *node = NULL;
    if (reader->status == INK_OK) {
        reader->status = inki_add_node(reader->document, &node, parent, name, text, reader->line);
    }
    return node;
}

/* Moves the cursor to the value of the next member. */
static void enter_member(json_reader *reader)
{
    step_past(reader, ':');
    while (inki_is_space(*reader->at)) {
        step(reader);
    }
}

/* The text of the plain value under the cursor. */
static inki_text plain_text(const json_reader *reader, const cJSON *value)
{
    if (cJSON_IsString(value)) {
        return inki_whole_text(value->valuestring);
    }
    return (inki_text){reader->at, strcspn(reader->at, ",}] \t\r\n")};
}

static void add_value(json_reader *reader, inki_node *parent, const char *name, const cJSON *value);
static void add_dictionary(json_reader *reader, inki_node *parent, const cJSON *dictionary);

/* The value of a class, and the properties of a file from before Tiled 1.2, are dictionaries, with
 * no types but JSON's own. */
static void add_entry(json_reader *reader, inki_node *properties, const cJSON *entry)
{
    inki_node *property = add(reader, properties, "property", (inki_text){0});
    add(reader, property, "name", inki_whole_text(entry->string));
    const char *type = cJSON_IsObject(entry) ? "class" : cJSON_IsBool(entry) ? "bool" : "string";
    if (cJSON_IsNumber(entry)) {
        type = entry->valuedouble == entry->valueint ? "int" : "float";
    }
    add(reader, property, "type", inki_whole_text(type));
    add_value(reader, property, "value", entry);
}

static void add_dictionary(json_reader *reader, inki_node *parent, const cJSON *dictionary)
{
    step_past(reader, '{');
    inki_node *properties = add(reader, parent, "properties", (inki_text){0});
    for (const cJSON *entry = dictionary->child; entry; entry = entry->next) {
        enter_member(reader);
        add_entry(reader, properties, entry);
    }
}

static void add_members(json_reader *reader, inki_node *element, const cJSON *object)
{
    for (const cJSON *member = object->child; member; member = member->next) {
        enter_member(reader);
        add_value(reader, element, member->string, member);
    }
}

/* Before Tiled 1.2, "tiles" and "tileproperties" were dictionaries by id. */
static void add_old_tiles(json_reader *reader, inki_node *tileset, const cJSON *tiles,
                          bool properties)
{
    step_past(reader, '{');
    for (const cJSON *entry = tiles->child; entry; entry = entry->next) {
        enter_member(reader);
        inki_node *tile = add(reader, tileset, "tile", (inki_text){0});
        add(reader, tile, "id", inki_whole_text(entry->string));
        if (cJSON_IsObject(entry) && !properties) {
            step_past(reader, '{');
            add_members(reader, tile, entry);
        } else {
            add_value(reader, tile, "properties", entry);
        }
    }
}

static const char *type_of(const cJSON *object, const char *otherwise)
{
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItem(object, "type"));
    return !type ? otherwise : inki_same_word(type, "tilelayer") ? "layer" : type;
}

static void add_object(json_reader *reader, inki_node *parent, const char *name,
                       const cJSON *object)
{
    if (inki_same_word(name, "properties") || inki_same_word(name, "value")) {
        add_dictionary(reader, parent, object);
    } else if (inki_same_word(name, "tiles") || inki_same_word(name, "tileproperties")) {
        add_old_tiles(reader, parent, object, !inki_same_word(name, "tiles"));
    } else {
        step_past(reader, '{');
        bool is_layer = inki_same_word(name, "layers");
        inki_node *element =
            add(reader, parent, is_layer ? type_of(object, "layer") : name, (inki_text){0});
        if (element && is_layer && !inki_is_layer(element)) {
            reader->status = INKI_BAD_LINE(element->file, element->line,
                                           "a layer has the unknown type \"%.40s\"", element->name);
        }
        add_members(reader, element, object);
    }
}

static void add_array(json_reader *reader, inki_node *parent, const char *name, const cJSON *array)
{
    static const struct {
        const char *list, *item;
        bool wrapped; /* the XML has an element round the items */
    } lists[] = {{"tilesets", "tileset", false},   {"tiles", "tile", false},
                 {"objects", "object", false},     {"chunks", "chunk", false},
                 {"properties", "property", true}, {"animation", "frame", true}};
    const char *item_name = name;
    for (size_t n = 0; n < INKI_COUNT(lists); n++) {
        if (inki_same_word(name, lists[n].list)) {
            item_name = lists[n].item;
            parent = lists[n].wrapped ? add(reader, parent, name, (inki_text){0}) : parent;
        }
    }
    for (const cJSON *item = array->child; item; item = item->next) {
        if (cJSON_IsObject(item) || cJSON_IsArray(item)) {
            add_value(reader, parent, item_name, item);
        }
    }
}

/* Where the array holds more than numbers, this takes in the first stray mark, to be refused. */
static void add_cells(json_reader *reader, inki_node *parent)
{
    const char *cells = reader->at + 1;
    size_t length = strcspn(cells, NOT_CELLS);
    add(reader, parent, "data",
        (inki_text){cells, length + (cells[length] && cells[length] != ']')});
}

static void add_value(json_reader *reader, inki_node *parent, const char *name, const cJSON *value)
{
    if (cJSON_IsObject(value)) {
        add_object(reader, parent, name, value);
    } else if (!cJSON_IsArray(value)) {
        if (!cJSON_IsNull(value)) {
            add(reader, parent, name, plain_text(reader, value));
        }
    } else {
        if (value->string && inki_same_word(name, "data") && *reader->at == '[') {
            add_cells(reader, parent);
        }
        add_array(reader, parent, name, value);
    }
}

static ink_status parse(json_reader reader, const char *bare, size_t length)
{
    const char *stop = bare;
    cJSON *root = cJSON_ParseWithLengthOpts(bare, length + 1, &stop, true);
    if (cJSON_IsObject(root)) {
        step_past(&reader, '{');
        add_members(&reader, add(&reader, NULL, type_of(root, ""), (inki_text){0}), root);
    } else {
        for (const char *at = bare; at < stop; at++) {
            reader.line += inki_ends_line(at);
        }
        inki_text rest = inki_trim((inki_text){stop, strcspn(stop, "\r\n")});
        reader.status = *stop ? INKI_BAD_LINE(reader.document->file, reader.line,
                                              "the JSON is damaged near '%.*s'", INKI_QUOTE(rest))
                              : INKI_BAD_LINE(reader.document->file, reader.line,
                                              "the JSON is cut short, or damaged at its end");
    }
    cJSON_Delete(root);
    return reader.status;
}

ink_status inki_read_json(inki_document *document, inki_text text, size_t first_line)
{
    inki_pool copies = {document->pool.allocator, NULL};
    char *clean = inki_pool_copy(&copies, text.at, text.length);
    char *bare = NULL;
    if (clean) {
        blank_comments(clean);
        bare = inki_pool_copy(&copies, clean, text.length);
    }
    json_reader reader = {.document = document, .text = clean, .at = clean, .line = first_line};
    ink_status status = bare ? survey(reader, bare) : INKI_NO_MEMORY(document->file);
    if (status == INK_OK) {
        status = parse(reader, bare, strlen(bare));
    }
    inki_pool_release(&copies);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it forgets that a pool keeps its allocator */
    return status;
}
