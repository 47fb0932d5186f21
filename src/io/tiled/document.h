/* Tiled's XML and JSON as one kind of tree, so that a single reader serves both.
 *
 * An element or an object is a node with children. An attribute or a plain member is a child with
 * text. The tree uses the XML's names, and an element's own characters are one more attribute. */
#ifndef INKI_TILED_DOCUMENT_H
#define INKI_TILED_DOCUMENT_H

#include "io/format.h"
#include "io/lines.h"
#include "io/pool.h"

enum {
    INKI_TILED_MAX_LAYERS = 1024,
    INKI_TILED_MAX_OBJECTS = 1 << 18,
    INKI_TILED_MAX_NODES = 1 << 22, /* in all of a map's files */
    INKI_TILED_MAX_DEPTH = 128
};

typedef struct inki_node {
    const char *name; /* in lower case */
    const char *text; /* NULL for an element */
    struct inki_node *first, *last, *next;
    const inki_input *file; /* only its path and options are still valid */
    size_t line;
} inki_node;

typedef struct inki_document {
    const inki_node *root; /* JSON gives it the name of its "type" */
    inki_pool pool;
    inki_input *file;
    size_t node_count; /* with those of the documents read before */
} inki_document;

/* Parses either syntax. Release the pool whatever this returns. */
ink_status inki_read_document(inki_document *document, const inki_input *input,
                              size_t earlier_nodes);
ink_status inki_read_xml(inki_document *document, inki_text text, size_t first_line);
ink_status inki_read_json(inki_document *document, inki_text text, size_t first_line);

/* Appends a child, copying its name and any text. `parent` is NULL for the root. */
ink_status inki_add_node(inki_document *document, inki_node **node, inki_node *parent,
                         const char *name, inki_text text, size_t line);

/* Each explains that a limit was passed on that line. */
ink_status inki_too_deep(const inki_document *document, size_t line);
ink_status inki_too_many_layers(const inki_document *document, size_t line);
ink_status inki_too_many_objects(const inki_document *document, size_t line);
ink_status inki_too_many_nodes(const inki_document *document, size_t line);

static inline inki_text inki_whole_text(const char *text)
{
    return (inki_text){text, strlen(text)};
}

static inline bool inki_is_named(const inki_node *node, const char *name)
{
    return strcmp(node->name, name) == 0;
}

/* This node or the first later sibling of that name; NULL if there is none. */
static inline const inki_node *inki_seek_node(const inki_node *node, const char *name)
{
    while (node && !inki_is_named(node, name)) {
        node = node->next;
    }
    return node;
}

/* `parent` may be NULL. */
static inline const inki_node *inki_child(const inki_node *parent, const char *name)
{
    return inki_seek_node(parent ? parent->first : NULL, name);
}

static inline const inki_node *inki_next_alike(const inki_node *node)
{
    return inki_seek_node(node->next, node->name);
}

static inline size_t inki_count_children(const inki_node *parent, const char *name)
{
    size_t count = 0;
    for (const inki_node *child = inki_child(parent, name); child; child = inki_next_alike(child)) {
        count++;
    }
    return count;
}

static inline bool inki_is_layer(const inki_node *node)
{
    return !node->text && (inki_is_named(node, "layer") || inki_is_named(node, "objectgroup") ||
                           inki_is_named(node, "imagelayer") || inki_is_named(node, "group"));
}

static inline bool inki_is_space(char character)
{
    return character == ' ' || character == '\n' || character == '\r' || character == '\t';
}

/* Whether a line ends at text[at], with LF, CRLF or CR. Something must follow it. */
static inline bool inki_ends_line(const char *at)
{
    return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}

#endif
