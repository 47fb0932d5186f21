#include "io/tiled/document.h"

ink_status inki_too_deep(const inki_document *document, size_t line)
{
    return INKI_REFUSE_AT(document->file, INK_ERROR_LIMIT, "line", line,
                          "the nesting is deeper than the limit of %d", INKI_TILED_MAX_DEPTH);
}

ink_status inki_too_many_layers(const inki_document *document, size_t line)
{
    return INKI_REFUSE_AT(document->file, INK_ERROR_LIMIT, "line", line,
                          "there are more layers than the limit of %d", INKI_TILED_MAX_LAYERS);
}

ink_status inki_too_many_objects(const inki_document *document, size_t line)
{
    return INKI_REFUSE_AT(document->file, INK_ERROR_LIMIT, "line", line,
                          "there are more objects than the limit of %d", INKI_TILED_MAX_OBJECTS);
}

ink_status inki_too_many_nodes(const inki_document *document, size_t line)
{
    return INKI_REFUSE_AT(document->file, INK_ERROR_LIMIT, "line", line,
                          "the map's files hold more elements and values than the limit of %d",
                          INKI_TILED_MAX_NODES);
}

ink_status inki_add_node(inki_document *document, inki_node **node, inki_node *parent,
                         const char *name, inki_text text, size_t line)
{
    if (++document->node_count > INKI_TILED_MAX_NODES) {
        return inki_too_many_nodes(document, line);
    }
    size_t name_bytes = strlen(name) + 1;
    inki_node *added =
        inki_pool_take(&document->pool, 1, sizeof *added + name_bytes + text.length + 1);
    if (!added) {
        return INKI_NO_MEMORY(document->file);
    }
    char *strings = (char *)(added + 1);
    for (size_t at = 0; name[at]; at++) {
        strings[at] = (char)(name[at] >= 'A' && name[at] <= 'Z' ? name[at] - 'A' + 'a' : name[at]);
    }
    *added = (inki_node){.name = strings, .file = document->file, .line = line};
    if (text.at) {
        added->text = memcpy(strings + name_bytes, text.at, text.length);
    }
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = added;
        parent->last = added;
    } else {
        document->root = added;
    }
    if (node) {
        *node = added;
    }
    return INK_OK;
}

ink_status inki_read_document(inki_document *document, const inki_input *input,
                              size_t earlier_nodes)
{
    *document = (inki_document){.pool = {inki_allocator(input->options.allocator), NULL},
                                .node_count = earlier_nodes};
    document->file = inki_pool_take(&document->pool, 1, sizeof *document->file);
    const char *path = inki_pool_copy(&document->pool, input->path, strlen(input->path));
    if (!document->file || !path) {
        return INKI_NO_MEMORY(input);
    }
    *document->file = (inki_input){.path = path, .options = input->options};

    inki_lines lines;
    ink_status status = inki_lines_open(&lines, input);
    if (status != INK_OK) {
        return status;
    }
    inki_text first = {0};
    inki_text text = inki_trim(lines.rest);
    if (!inki_next_line(&lines, &first)) {
        return INKI_BAD(input, "the file is empty");
    }
    if (first.at[0] == '<') {
        return inki_read_xml(document, text, lines.number);
    }
    if (first.at[0] == '{' || first.at[0] == '/') {
        return inki_read_json(document, text, lines.number);
    }
    return INKI_BAD_LINE(input, lines.number, "this is neither Tiled's XML nor its JSON");
}
