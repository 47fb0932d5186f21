/* JSON, parsed by Jansson into a document.
 *
 * Jansson takes no comments, spends 40 bytes on each cell of a map, and keeps no lines. So it is
 * given a copy without comments or arrays of numbers, and a cursor follows its tree through the
 * text. */
#include "io/document/document.h"

#include <jansson.h>

typedef struct cursor {
    const char *at; /* terminated */
    size_t line;
} cursor;

/* The length of the comment, string, whole array of numbers, bracket or literal at `at`. */
static size_t token_length(const char *at)
{
    size_t length = 1;
    if (at[0] == '/' && at[1] == '*') {
        for (length = 2; at[length] && !(at[length] == '*' && at[length + 1] == '/');) {
            length++;
        }
        length += at[length] ? 2 : 0;
    } else if (at[0] == '/' && at[1] == '/') {
        length = strcspn(at, "\r\n");
    } else if (at[0] == '"') {
        while (at[length] && at[length] != '"') {
            length += at[length] == '\\' && at[length + 1] ? 2 : 1;
        }
        length += at[length] != 0;
    } else if (at[0] == '[') {
        size_t plain = 1 + strcspn(at + 1, "[]{}\":/");
        length = at[plain] == ']' && at[1 + strspn(at + 1, " \t\r\n")] != ']' ? plain + 1 : 1;
    } else if (at[0] != '{') {
        length = at[0] ? 1 + strcspn(at + 1, " \t\r\n,:[]{}/\"") : 0;
    }
    return length;
}

/* Moves past `previous`, to the start of the next key, value or comment. Empty at the end. */
static inki_text next_token(cursor *place, inki_text previous)
{
    const char *at = place->at + previous.length;
    at += strspn(at, " \t\r\n,:]}");
    *place = (cursor){at, place->line + inki_count_lines(place->at, at)};
    return (inki_text){at, token_length(at)};
}

/* Blanks each token that starts with `mark`, but for `kept` characters at either end. */
static void blank_tokens(char *text, char mark, size_t kept)
{
    cursor place = {text, 0};
    for (inki_text token = {0}; (token = next_token(&place, token)).length;) {
        bool chosen = token.at[0] == mark && (kept || strchr("/*", token.at[1]));
        for (size_t n = kept; chosen && n + kept < token.length; n++) {
            char *character = text + (token.at - text) + n;
            *character = (char)(inki_is_space(*character) ? *character : ' ');
        }
    }
}

typedef struct json_reader {
    inki_document *document;
    cursor place;
    inki_text token;
} json_reader;

static void add_value(json_reader *reader, inki_node *parent, const char *name, json_t *value,
                      int depth)
{
    inki_text text = reader->token = next_token(&reader->place, reader->token);
    inki_node_kind kind = INKI_LITERAL;
    if (json_is_string(value)) {
        kind = INKI_STRING;
        text = inki_whole_text(json_string_value(value));
    } else if (json_is_object(value) || (json_is_array(value) && text.length == 1)) {
        kind = json_is_object(value) ? INKI_ELEMENT : INKI_LIST;
        text = (inki_text){0};
    } else if (json_is_array(value)) {
        text = (inki_text){text.at + 1, text.length - 2};
    }
    if (!text.at && depth == INKI_MAX_NESTING) {
        inki_refuse_nesting(reader->document, reader->place.line);
    }
    inki_node *node = json_is_null(value)
                          ? NULL
                          : inki_add_node(reader->document, parent, name, text, reader->place.line);
    if (!node) {
        return;
    }
    node->kind = kind;
    for (void *member = json_object_iter(value); member;
         member = json_object_iter_next(value, member)) {
        reader->token = next_token(&reader->place, reader->token);
        add_value(reader, node, json_object_iter_key(member), json_object_iter_value(member),
                  depth + 1);
    }
    for (size_t n = 0; n < json_array_size(value); n++) {
        add_value(reader, node, "", json_array_get(value, n), depth + 1);
    }
}

/* So that too many are refused before any has taken memory. */
static bool count_values(inki_document *document, cursor place)
{
    size_t count = document->progress->node_count;
    for (inki_text token = {0}; (token = next_token(&place, token)).length;) {
        bool is_key = token.at[token.length + strspn(token.at + token.length, " \t\r\n")] == ':';
        if (!is_key && ++count > INKI_MAX_NODES) {
            inki_refuse_nodes(document, place.line);
            return false;
        }
    }
    return true;
}

static void parse(inki_document *document, cursor start, const char *bare)
{
    json_error_t fault = {0};
    json_t *root = json_loads(bare, JSON_REJECT_DUPLICATES, &fault);
    size_t line =
        start.line + inki_count_lines(bare, bare + (root ? 0 : INKI_MAX(fault.position, 0)));
    if (json_is_object(root)) {
        add_value(&(json_reader){.document = document, .place = start}, NULL, "", root, 0);
    } else if (!root && json_error_code(&fault) == json_error_stack_overflow) {
        inki_refuse_nesting(document, line);
    } else {
        inki_fail_at(document, line, INK_ERROR_DATA, "the JSON is damaged: %s",
                     root ? "it is not an object" : fault.text);
    }
    json_decref(root);
}

void inki_read_json(inki_document *document, inki_text text, size_t first_line)
{
    inki_pool copies = {document->pool.allocator, NULL};
    char *clean = inki_pool_copy(&copies, text.at, text.length);
    char *bare = NULL;
    if (clean) {
        blank_tokens(clean, '/', 0);
        bare = inki_pool_copy(&copies, clean, text.length);
    }
    cursor start = {clean, first_line};
    if (inki_proceed(document, bare ? INK_OK : INK_ERROR_MEMORY) && bare &&
        count_values(document, start)) {
        blank_tokens(bare, '[', 1);
        parse(document, start, bare);
    }
    inki_pool_release(&copies);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it forgets that a pool keeps its allocator */
}
