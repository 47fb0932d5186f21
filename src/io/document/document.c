#include "io/document/document.h"

enum { MAX_WARNINGS = 16 };

void inki_fail_at(inki_document *document, size_t line, ink_status status, const char *format, ...)
{
    if (document->progress->status == INK_OK) {
        ink_error cause;
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
        va_end(arguments);
        document->progress->status =
            INKI_REFUSE_AT(&document->file, status, "line", line, "%s", cause.message);
    }
}

void inki_node_warn(const inki_node *node, const char *format, ...)
{
    inki_progress *progress = node->document->progress;
    if (progress->status == INK_OK && ++progress->warning_count <= MAX_WARNINGS) {
        ink_error cause;
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
        va_end(arguments);
        bool last = progress->warning_count == MAX_WARNINGS;
        inki_input_warn(&node->document->file, "line %u: %s%s", node->line, cause.message,
                        last ? " (no more warnings follow)" : "");
    }
}

bool inki_proceed(inki_document *document, ink_status status)
{
    inki_progress *progress = document->progress;
    if (status != INK_OK && progress->status == INK_OK) {
        progress->status = INKI_REFUSE(&document->file, status, "%s", ink_status_text(status));
    }
    return progress->status == INK_OK;
}

void inki_refuse_nesting(inki_document *document, size_t line)
{
    inki_fail_at(document, line, INK_ERROR_LIMIT, "the nesting is deeper than the limit of %d",
                 INKI_MAX_NESTING);
}

void inki_refuse_nodes(inki_document *document, size_t line)
{
    inki_fail_at(document, line, INK_ERROR_LIMIT,
                 "there are more elements and values than the limit of %d", INKI_MAX_NODES);
}

inki_node *inki_add_node(inki_document *document, inki_node *parent, const char *name,
                         inki_text text, size_t line)
{
    if (++document->progress->node_count > INKI_MAX_NODES) {
        inki_refuse_nodes(document, line);
    }
    size_t name_bytes = strlen(name) + 1;
    inki_node *node =
        inki_pool_take(&document->pool, 1, sizeof *node + name_bytes + text.length + 1);
    if (!inki_proceed(document, node ? INK_OK : INK_ERROR_MEMORY) || !node) {
        return NULL;
    }
    char *strings = memcpy(node + 1, name, name_bytes);
    *node = (inki_node){.name = strings, .document = document, .line = (uint32_t)line};
    if (text.at) {
        node->text = memcpy(strings + name_bytes, text.at, text.length);
        node->kind = INKI_STRING;
    }
    if (parent) {
        inki_append_node(parent, node);
    } else {
        document->root = node;
    }
    return node;
}

inki_node *inki_read_document(inki_document *document, const inki_input *input,
                              inki_progress *progress, const char *what)
{
    *document = (inki_document){.file = {.options = input->options},
                                .progress = progress,
                                .pool = {inki_allocator(input->options.allocator), NULL}};
    document->file.path = inki_pool_copy(&document->pool, input->path, strlen(input->path));
    inki_lines lines;
    progress->status = document->file.path ? inki_lines_open(&lines, input) : INKI_NO_MEMORY(input);
    if (progress->status != INK_OK) {
        return NULL;
    }
    inki_text first = {0};
    inki_text text = inki_trim(lines.rest);
    if (!inki_next_line(&lines, &first)) {
        progress->status = INKI_BAD(input, "the file is empty");
    } else if (first.at[0] == '<') {
        inki_read_xml(document, text, lines.number);
    } else if (first.at[0] == '{' || first.at[0] == '/') {
        inki_read_json(document, text, lines.number);
    } else {
        inki_fail_at(document, lines.number, INK_ERROR_DATA, "this is neither %s XML nor its JSON",
                     what);
    }
    return progress->status == INK_OK ? document->root : NULL;
}
