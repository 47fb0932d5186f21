/* What is inside an atlas. */
#ifndef INKI_IO_ATLAS_H
#define INKI_IO_ATLAS_H

#include <inkblit/io/atlas.h>

#include "io/document/document.h"
#include "io/timeline.h"

enum { INKI_MAX_ATLAS_FRAMES = 65535, INKI_MAX_ATLAS_SHEETS = 256 };

/* A name and what has it. A list of them is sorted by name, then by place in the file. */
typedef struct inki_atlas_name {
    const char *name;
    void *item;
    size_t place;
} inki_atlas_name;

typedef struct inki_atlas_names {
    inki_atlas_name *names;
    size_t count;
} inki_atlas_names;

struct ink_atlas {
    ink_atlas_info info;
    inki_pool pool;
    const char *path;
    ink_surface *sheets[INKI_MAX_ATLAS_SHEETS];
    ink_atlas_frame *frames;
    ink_surface **own_pictures; /* for each frame, NULL if it is drawn straight from a sheet */
    size_t frame_count;

    /* The steps that tags run over: every frame in turn, then those of each listed animation. */
    uint32_t *steps;
    uint64_t *starts; /* see io/timeline.h */
    size_t step_count;

    inki_atlas_names frame_names, tag_names;
};

/* The item that is first in the file with this name, or NULL. */
void *inki_atlas_find(const inki_atlas_names *list, const char *name);
void inki_atlas_sort(inki_atlas_names *list);

/* Each keeps any failure in the progress of the root's document. */
void inki_read_atlas_frames(ink_atlas *atlas, const inki_node *root, const inki_input *input);
void inki_read_atlas_tags(ink_atlas *atlas, const inki_node *root);
void inki_read_atlas_slices(ink_atlas *atlas, const inki_node *root);

static inline bool inki_atlas_is_sound(const inki_node *node)
{
    return node->document->progress->status == INK_OK;
}

/* Zeroed room in the atlas, or NULL after any failure. */
static inline void *inki_atlas_keep(ink_atlas *atlas, const inki_node *node, size_t count,
                                    size_t bytes)
{
    void *room = inki_atlas_is_sound(node) ? inki_pool_take(&atlas->pool, count, bytes) : NULL;
    inki_proceed(node->document, room ? INK_OK : INK_ERROR_MEMORY);
    return room;
}

/* It is empty after any failure. */
static inline const char *inki_atlas_copy(ink_atlas *atlas, const inki_node *node, inki_text text)
{
    char *copy = text.length ? inki_atlas_keep(atlas, node, text.length + 1, 1) : NULL;
    return copy ? memcpy(copy, text.at, text.length) : "";
}

static inline const inki_node *inki_first_item(const inki_node *parent, const char *name)
{
    const inki_node *list = inki_child(parent, name);
    return list ? list->first : NULL;
}

static inline size_t inki_count_items(const inki_node *first)
{
    size_t count = 0;
    for (; first; first = first->next) {
        count++;
    }
    return count;
}

/* The "x", "y", "w" and "h" of a member, or `otherwise` where there is none. */
static inline ink_rect inki_get_atlas_rect(const inki_node *parent, const char *name,
                                           ink_rect otherwise)
{
    const inki_node *node = inki_child(parent, name);
    if (node) {
        otherwise.x = inki_get_integer(node, "x", -INK_MAX_SIDE, INK_MAX_SIDE, 0);
        otherwise.y = inki_get_integer(node, "y", -INK_MAX_SIDE, INK_MAX_SIDE, 0);
        otherwise.width = inki_get_integer(node, "w", 0, INK_MAX_SIDE, -1);
        otherwise.height = inki_get_integer(node, "h", 0, INK_MAX_SIDE, -1);
    }
    return otherwise;
}

#endif
