/* Memory for what is read from a map, and warnings of what is not. */
#include "io/tiled/reader.h"

static void *take(inki_tiled_reader *reader, inki_pool *pool, const inki_node *node, size_t count,
                  size_t bytes)
{
    void *room = reader->progress.status == INK_OK ? inki_pool_take(pool, count, bytes) : NULL;
    if (!room && reader->progress.status == INK_OK) {
        inki_proceed(node->document, INK_ERROR_MEMORY);
    }
    return room;
}

void *inki_tiled_keep(inki_tiled_reader *reader, const inki_node *node, size_t count, size_t bytes)
{
    return take(reader, &reader->map->pool, node, count, bytes);
}

void *inki_tiled_borrow(inki_tiled_reader *reader, const inki_node *node, size_t count,
                        size_t bytes)
{
    return take(reader, &reader->scratch, node, count, bytes);
}

const char *inki_keep_text(inki_tiled_reader *reader, const inki_node *node, const char *name,
                           const char *otherwise)
{
    const char *text = inki_get_text(node, name, NULL);
    if (!text || !text[0]) {
        return text ? "" : otherwise;
    }
    size_t bytes = strlen(text) + 1;
    char *copy = inki_tiled_keep(reader, node, bytes, 1);
    return copy ? memcpy(copy, text, bytes) : "";
}

const char *inki_keep_class(inki_tiled_reader *reader, const inki_node *node, const char *otherwise)
{
    const char *name = inki_get_text(node, "class", "")[0] ? "class" : "type";
    return inki_get_text(node, name, "")[0] ? inki_keep_text(reader, node, name, "") : otherwise;
}

void inki_warn_of_unknown(const inki_node *node, const char *names)
{
    for (const inki_node *child = node->first; child; child = child->next) {
        if (!child->text && inki_place_among(inki_whole_text(child->name), names) < 0) {
            inki_node_warn(child, "the unknown element \"%.40s\" is left out", child->name);
        }
    }
}
