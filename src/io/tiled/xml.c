/* Tiled's XML, parsed by expat into a document. */
#include "io/tiled/document.h"

#include <expat.h>

typedef struct xml_reader {
    inki_document *document;
    XML_Parser parser;
    size_t first_line;
    ink_status status;
    inki_node *open[INKI_TILED_MAX_DEPTH]; /* NULL for a cell, which gets no node */
    size_t depth, layer_count;
    char *characters; /* of the innermost element that keeps them */
    size_t length, room;
} xml_reader;

static size_t current_line(const xml_reader *reader)
{
    return reader->first_line - 1 + (size_t)XML_GetCurrentLineNumber(reader->parser);
}

static bool proceed(xml_reader *reader, ink_status status)
{
    if (status != INK_OK && reader->status == INK_OK) {
        reader->status = status;
        XML_StopParser(reader->parser, XML_FALSE);
    }
    return reader->status == INK_OK;
}

static inki_node *innermost(const xml_reader *reader)
{
    return reader->depth ? reader->open[reader->depth - 1] : NULL;
}

/* The attribute that an element's characters become, or NULL where they mean nothing. */
static const char *characters_name(const inki_node *element)
{
    static const char *const names[][2] = {
        {"data", "data"}, {"chunk", "data"}, {"property", "value"}, {"text", "text"}};
    for (size_t n = 0; element && n < INKI_COUNT(names); n++) {
        if (inki_is_named(element, names[n][0])) {
            return names[n][1];
        }
    }
    return NULL;
}

static void append(xml_reader *reader, const char *characters, size_t length)
{
    const ink_allocator *allocator = &reader->document->pool.allocator;
    if (reader->length + length >= reader->room) {
        size_t room = (reader->length + length) * 2 + 64;
        char *larger = inki_allocate(allocator, room, 1);
        if (!larger) {
            proceed(reader, INKI_NO_MEMORY(reader->document->file));
            return;
        }
        if (reader->characters) {
            memcpy(larger, reader->characters, reader->length);
        }
        inki_release(allocator, reader->characters);
        reader->characters = larger;
        reader->room = room;
    }
    memcpy(reader->characters + reader->length, characters, length);
    reader->length += length;
}

static void XMLCALL on_characters(void *user, const XML_Char *characters, int length)
{
    xml_reader *reader = user;
    if (reader->status == INK_OK && characters_name(innermost(reader))) {
        append(reader, characters, (size_t)length);
    }
}

/* The oldest encoding has an element for each cell. As CSV it needs a tenth of the memory. */
static void append_cell(xml_reader *reader, const XML_Char **attributes)
{
    while (attributes[0] && !inki_same_word(attributes[0], "gid")) {
        attributes += 2;
    }
    const char *gid = attributes[0] ? attributes[1] : "0";
    append(reader, gid, strlen(gid));
    append(reader, ",", 1);
}

static ink_status add_element(xml_reader *reader, inki_node **element, const XML_Char *name,
                              const XML_Char **attributes)
{
    inki_document *document = reader->document;
    inki_node *parent = innermost(reader);
    size_t line = current_line(reader);
    if (reader->depth && !parent) {
        return INKI_BAD_LINE(document->file, line, "a cell's <tile> cannot hold <%.40s>", name);
    }
    ink_status status = inki_add_node(document, element, parent, name, (inki_text){0}, line);
    for (; status == INK_OK && attributes[0]; attributes += 2) {
        status = inki_add_node(document, NULL, *element, attributes[0],
                               inki_whole_text(attributes[1]), line);
    }
    if (status == INK_OK && parent && !inki_is_named(parent, "tile") && inki_is_layer(*element) &&
        ++reader->layer_count > INKI_TILED_MAX_LAYERS) {
        return inki_too_many_layers(document, line);
    }
    reader->length = 0;
    return status;
}

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes)
{
    xml_reader *reader = user;
    if (reader->status != INK_OK) {
        return;
    }
    if (reader->depth == INKI_TILED_MAX_DEPTH) {
        proceed(reader, inki_too_deep(reader->document, current_line(reader)));
        return;
    }
    inki_node *element = NULL;
    if (characters_name(innermost(reader)) && inki_same_word(name, "tile")) {
        append_cell(reader, attributes);
    } else {
        proceed(reader, add_element(reader, &element, name, attributes));
    }
    reader->open[reader->depth++] = element;
}

static void XMLCALL on_end(void *user, const XML_Char *name)
{
    (void)name;
    xml_reader *reader = user;
    if (reader->status != INK_OK) {
        return;
    }
    inki_node *element = reader->open[--reader->depth];
    const char *attribute = characters_name(element);
    if (attribute && reader->length) {
        inki_text text = {reader->characters, reader->length};
        proceed(reader,
                inki_add_node(reader->document, NULL, element, attribute, text, element->line));
    }
    reader->length = element ? 0 : reader->length;
}

/* Old maps name a DTD, which is harmless. Declarations of the file's own are what make bombs. */
static void XMLCALL on_doctype(void *user, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    xml_reader *reader = user;
    if (has_declarations) {
        proceed(reader,
                INKI_REFUSE_AT(reader->document->file, INK_ERROR_UNSUPPORTED, "line",
                               current_line(reader),
                               "a DOCTYPE that declares entities or anything else is not read"));
    }
}

static ink_status parse(xml_reader *reader, inki_text text)
{
    enum { PIECE = 1 << 24 }; /* expat copies what it is given */
    do {
        size_t length = INKI_MIN(text.length, PIECE);
        text.length -= length;
        if (XML_Parse(reader->parser, text.at, (int)length, text.length == 0) != XML_STATUS_OK) {
            break;
        }
        text.at += length;
    } while (text.length);
    enum XML_Error fault = XML_GetErrorCode(reader->parser);
    if (reader->status != INK_OK || fault == XML_ERROR_NONE) {
        return reader->status;
    }
    const inki_input *file = reader->document->file;
    if (fault == XML_ERROR_NO_MEMORY) {
        return INKI_NO_MEMORY(file);
    }
    return INKI_BAD_LINE(file, current_line(reader), "the XML is damaged: %s",
                         fault == XML_ERROR_NO_ELEMENTS ? "it is cut short"
                                                        : XML_ErrorString(fault));
}

static bool opens(inki_text text, const char *tag)
{
    return inki_take_prefix(&text, tag) && text.length &&
           (inki_is_space(*text.at) || *text.at == '/' || *text.at == '>');
}

/* Counts tags and attributes, so that too many are refused before any has taken memory. A <tile>
 * may be a cell, which is no node, so those are left for the parse to count. */
static ink_status survey(const inki_document *document, inki_text text, size_t line)
{
    size_t nodes = document->node_count;
    size_t objects = 0;
    bool counted = false;
    for (; text.length > 1; text.at++, text.length--) {
        if (*text.at == '<') {
            counted = !strchr("/!?", text.at[1]) && !opens(text, "<tile");
            objects += opens(text, "<object");
        }
        nodes += counted && (*text.at == '<' || *text.at == '=');
        counted = counted && *text.at != '>';
        line += inki_ends_line(text.at);
        if (objects > INKI_TILED_MAX_OBJECTS) {
            return inki_too_many_objects(document, line);
        }
        if (nodes > INKI_TILED_MAX_NODES) {
            return inki_too_many_nodes(document, line);
        }
    }
    return INK_OK;
}

ink_status inki_read_xml(inki_document *document, inki_text text, size_t first_line)
{
    ink_status status = survey(document, text, first_line);
    if (status != INK_OK) {
        return status;
    }
    xml_reader reader = {
        .document = document, .parser = XML_ParserCreate(NULL), .first_line = first_line};
    if (!reader.parser) {
        return INKI_NO_MEMORY(document->file);
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_characters);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    status = parse(&reader, text);
    XML_ParserFree(reader.parser);
    inki_release(&document->pool.allocator, reader.characters);
    return status;
}
