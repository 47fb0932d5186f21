/* XML and JSON as one kind of tree, so that a single reader serves both.
 *
 * An element or an object is a node with children. An attribute or a plain member is a child with
 * text. Names keep their letter case, and are compared without it.
 *
 * The first failure stays in the progress, and later reads give harmless defaults, so a function
 * reads all its attributes and checks once. */
#ifndef INKI_IO_DOCUMENT_H
#define INKI_IO_DOCUMENT_H

#include "io/format.h"
#include "io/lines.h"
#include "io/pool.h"

enum { INKI_MAX_NODES = 1 << 22, INKI_MAX_NESTING = 128 };

/* What all the documents of one load share. Start it zeroed. */
typedef struct inki_progress {
    ink_status status;
    size_t node_count, warning_count;
} inki_progress;

typedef enum inki_node_kind {
    INKI_ELEMENT, /* or a JSON object */
    INKI_LIST,    /* a JSON array. Its items have no names */
    INKI_STRING,  /* or an XML attribute */
    INKI_LITERAL  /* a number, true or false, as spelt; or a whole array of those, as CSV */
} inki_node_kind;

typedef struct inki_node {
    const char *name;
    const char *text; /* NULL for an element or a list */
    struct inki_node *first, *last, *next;
    struct inki_document *document;
    uint32_t line;
    inki_node_kind kind;
} inki_node;

/* It must stay where it is for as long as its nodes are used. */
typedef struct inki_document {
    inki_node *root; /* JSON's has no name */
    inki_input file; /* only its path and options */
    inki_progress *progress;
    inki_pool pool;
} inki_document;

/* Parses either syntax, and gives the root, or NULL after a failure. Release the pool in any case.
 * `what` is for the message about other files: "this is neither %s XML nor its JSON". */
inki_node *inki_read_document(inki_document *document, const inki_input *input,
                              inki_progress *progress, const char *what);

/* Appends a child, copying its name and any text. `parent` is NULL for the root. */
inki_node *inki_add_node(inki_document *document, inki_node *parent, const char *name,
                         inki_text text, size_t line);

/* For the two parsers. */
void inki_read_xml(inki_document *document, inki_text text, size_t first_line);
void inki_read_json(inki_document *document, inki_text text, size_t first_line);
void inki_refuse_nesting(inki_document *document, size_t line);
void inki_refuse_nodes(inki_document *document, size_t line);

/* Keeps a failure at a line, unless there is one already. */
INKI_PRINTF(4, 5)
void inki_fail_at(inki_document *document, size_t line, ink_status status, const char *format, ...);
#define INKI_NODE_FAIL(node, ...) inki_fail_at((node)->document, (node)->line, __VA_ARGS__)

/* Keeps the status of a call that can only lack memory, and says whether all is still well. */
bool inki_proceed(inki_document *document, ink_status status);

/* Only the first few warnings of a load are passed on. */
INKI_PRINTF(2, 3) void inki_node_warn(const inki_node *node, const char *format, ...);

/* An attribute of `node`, which may be NULL, or `otherwise` where there is none. */
const char *inki_get_text(const inki_node *node, const char *name, const char *otherwise);
double inki_get_number(const inki_node *node, const char *name, double otherwise);
bool inki_get_flag(const inki_node *node, const char *name, bool otherwise);
uint32_t inki_get_id(const inki_node *node, const char *name);

/* Where `otherwise` is below `low`, the attribute is required. */
int32_t inki_get_integer(const inki_node *node, const char *name, int32_t low, int32_t high,
                         int32_t otherwise);

/* The place of the value among `choices`, which are separated by spaces. The default is 0. */
int inki_get_choice(const inki_node *node, const char *name, const char *choices);

/* #rrggbb or #aarrggbb, as RGB or unset. `alpha` may be NULL. */
ink_color inki_get_color(const inki_node *node, const char *name, int32_t *alpha);

/* The place of a word among lower-case `choices`, or -1. */
int inki_place_among(inki_text word, const char *choices);

/* Reads all of `word` as a decimal number, whatever the locale. */
bool inki_parse_decimal(inki_text word, double *value);

static inline inki_text inki_whole_text(const char *text)
{
    return (inki_text){text, strlen(text)};
}

static inline bool inki_is_named(const inki_node *node, const char *name)
{
    return (node->name[0] | 0x20) == (name[0] | 0x20) && inki_same_word(node->name, name);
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

static inline void inki_append_node(inki_node *parent, inki_node *child)
{
    *(parent->first ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    child->next = NULL;
}

static inline bool inki_is_space(char character)
{
    return character == ' ' || character == '\n' || character == '\r' || character == '\t';
}

/* The lines that end, with LF, CRLF or CR, from `at` up to `end`, which must be readable. */
static inline uint32_t inki_count_lines(const char *at, const char *end)
{
    uint32_t count = 0;
    for (; at < end; at++) {
        count += at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
    }
    return count;
}

#endif
