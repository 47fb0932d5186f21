/* XML, parsed by expat into a document. An element's own characters become one more attribute. */
#include "io/document/document.h"

#include <expat.h>

typedef struct xml_reader {
    inki_document *document;
    XML_Parser parser;
    size_t first_line;
    inki_node *open[INKI_MAX_NESTING]; /* NULL for a cell, which gets no node */
    size_t depth;
    char *characters; /* of the innermost element that keeps them */
    size_t length, room;
} xml_reader;

static size_t current_line(const xml_reader *reader)
{
    return reader->first_line - 1 + (size_t)XML_GetCurrentLineNumber(reader->parser);
}

/* Whether all is still well. If not, it stops the parser. */
static bool proceed(const xml_reader *reader)
{
    if (reader->document->progress->status != INK_OK) {
        XML_StopParser(reader->parser, XML_FALSE);
    }
    return reader->document->progress->status == INK_OK;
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
            inki_proceed(reader->document, INK_ERROR_MEMORY);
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
    if (proceed(reader) && characters_name(innermost(reader))) {
        append(reader, characters, (size_t)length);
    }
}

/* Tiled's oldest encoding has an element for each cell. As CSV it needs a tenth of the memory. */
static void append_cell(xml_reader *reader, const XML_Char **attributes)
{
    while (attributes[0] && !inki_same_word(attributes[0], "gid")) {
        attributes += 2;
    }
    const char *gid = attributes[0] ? attributes[1] : "0";
    append(reader, gid, strlen(gid));
    append(reader, ",", 1);
}

static inki_node *add_element(xml_reader *reader, const XML_Char *name, const XML_Char **attributes)
{
    inki_document *document = reader->document;
    size_t line = current_line(reader);
    if (reader->depth && !innermost(reader)) {
        inki_fail_at(document, line, INK_ERROR_DATA, "a cell's <tile> cannot hold <%.40s>", name);
        return NULL;
    }
    inki_node *element = inki_add_node(document, innermost(reader), name, (inki_text){0}, line);
    for (; element && attributes[0]; attributes += 2) {
        inki_add_node(document, element, attributes[0], inki_whole_text(attributes[1]), line);
    }
    reader->length = 0;
    return element;
}

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes)
{
    xml_reader *reader = user;
    if (reader->depth == INKI_MAX_NESTING) {
        inki_refuse_nesting(reader->document, current_line(reader));
    }
    if (!proceed(reader)) {
        return;
    }
    inki_node *element = NULL;
    if (characters_name(innermost(reader)) && inki_same_word(name, "tile")) {
        append_cell(reader, attributes);
    } else {
        element = add_element(reader, name, attributes);
    }
    reader->open[reader->depth++] = element;
}

static void XMLCALL on_end(void *user, const XML_Char *name)
{
    (void)name;
    xml_reader *reader = user;
    if (!proceed(reader)) {
        return;
    }
    inki_node *element = reader->open[--reader->depth];
    const char *attribute = characters_name(element);
    if (attribute && reader->length) {
        inki_text text = {reader->characters, reader->length};
        inki_add_node(reader->document, element, attribute, text, element->line);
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
        inki_fail_at(reader->document, current_line(reader), INK_ERROR_UNSUPPORTED,
                     "a DOCTYPE that declares entities or anything else is not read");
        proceed(reader);
    }
}

static void parse(xml_reader *reader, inki_text text)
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
    if (fault == XML_ERROR_NO_MEMORY) {
        inki_proceed(reader->document, INK_ERROR_MEMORY);
    } else if (fault != XML_ERROR_NONE) {
        inki_fail_at(reader->document, current_line(reader), INK_ERROR_DATA,
                     "the XML is damaged: %s",
                     fault == XML_ERROR_NO_ELEMENTS ? "it is cut short" : XML_ErrorString(fault));
    }
}

static bool opens(inki_text text, const char *tag)
{
    return inki_take_prefix(&text, tag) && text.length &&
           (inki_is_space(*text.at) || *text.at == '/' || *text.at == '>');
}

/* Counts tags and attributes, so that too many are refused before any has taken memory. A <tile>
 * may be a cell, which is no node, so those are left for the parse to count. */
static void count_nodes(inki_document *document, inki_text text, size_t line)
{
    size_t nodes = document->progress->node_count;
    bool counted = false;
    for (const char *start = text.at; text.length > 1; text.at++, text.length--) {
        if (*text.at == '<') {
            counted = !strchr("/!?", text.at[1]) && !opens(text, "<tile");
        }
        nodes += counted && (*text.at == '<' || *text.at == '=');
        counted = counted && *text.at != '>';
        if (nodes > INKI_MAX_NODES) {
            inki_refuse_nodes(document, line + inki_count_lines(start, text.at));
            return;
        }
    }
}

void inki_read_xml(inki_document *document, inki_text text, size_t first_line)
{
    count_nodes(document, text, first_line);
    xml_reader reader = {
        .document = document, .parser = XML_ParserCreate(NULL), .first_line = first_line};
    if (inki_proceed(document, reader.parser ? INK_OK : INK_ERROR_MEMORY)) {
        XML_SetUserData(reader.parser, &reader);
        XML_SetElementHandler(reader.parser, on_start, on_end);
        XML_SetCharacterDataHandler(reader.parser, on_characters);
        XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
        parse(&reader, text);
    }
    XML_ParserFree(reader.parser);
    inki_release(&document->pool.allocator, reader.characters);
}
