/* The state that reading an Aseprite file's frames and reading its chunks share. */
#ifndef INKI_ASEPRITE_PARSER_H
#define INKI_ASEPRITE_PARSER_H

#include "io/aseprite/sprite.h"
#include "io/bytes.h"

enum { INKI_ASEPRITE_LAYER_OPACITY = 1, INKI_ASEPRITE_GROUP_BLENDING = 2 };

typedef struct inki_external_file {
    uint32_t id;
    const char *name;
} inki_external_file;

typedef struct inki_aseprite_parser {
    ink_aseprite *sprite;
    const inki_input *input;
    uint32_t flags;     /* the header's */
    size_t frame;       /* being read */
    size_t chunk_start; /* for messages */
    bool out_of_memory;
    bool has_new_palette, has_own_colors; /* the second: this frame has changed the palette */
    bool follows_links;
    uint64_t tileset_pixels, external_pixels;
    size_t tileset_count, external_count;
    inki_external_file *files;
    size_t file_count;
    ink_aseprite_tag *last_tag;
    ink_aseprite_slice *last_slice;
    bool has_cel[INKI_ASEPRITE_MAX_LAYERS]; /* in this frame */

    /* What the next chunk of user data describes: a layer, the next of some tags, or all of a
     * slice's rectangles. */
    ink_aseprite_layer *noted_layer;
    ink_aseprite_tag *noted_tags;
    ink_aseprite_slice *noted_slices;
    size_t noted_count;
} inki_aseprite_parser;

/* Zeroed room in the sprite, or NULL with `out_of_memory` set. */
static inline void *inki_aseprite_keep(inki_aseprite_parser *parser, size_t count, size_t bytes)
{
    void *room = inki_pool_take(&parser->sprite->pool, count, bytes);
    parser->out_of_memory |= !room;
    return room;
}

#define INKI_BAD_CHUNK(parser, ...)                                                                \
    INKI_BAD_BYTE((parser)->input, (parser)->chunk_start, __VA_ARGS__)
#define INKI_REFUSE_CHUNK(parser, status, ...)                                                     \
    INKI_REFUSE_AT((parser)->input, status, "byte", (parser)->chunk_start, __VA_ARGS__)

/* Each reads one kind of chunk. One that runs out of bytes or memory may just return INK_OK: the
 * caller looks at `overrun` and `out_of_memory`. */
ink_status inki_read_layer_chunk(inki_aseprite_parser *parser, inki_reader *chunk);
ink_status inki_read_cel_chunk(inki_aseprite_parser *parser, inki_reader *chunk);
ink_status inki_read_tileset_chunk(inki_aseprite_parser *parser, inki_reader *chunk);
ink_status inki_read_palette_chunk(inki_aseprite_parser *parser, inki_reader *chunk);
ink_status inki_read_old_palette_chunk(inki_aseprite_parser *parser, inki_reader *chunk,
                                       bool six_bits);
ink_status inki_read_tags_chunk(inki_aseprite_parser *parser, inki_reader *chunk);
ink_status inki_read_slice_chunk(inki_aseprite_parser *parser, inki_reader *chunk);
ink_status inki_read_user_data_chunk(inki_aseprite_parser *parser, inki_reader *chunk);
ink_status inki_read_external_files_chunk(inki_aseprite_parser *parser, inki_reader *chunk);

/* Fails only for lack of memory. Any other failure stays in the tileset, until a layer shows it. */
ink_status inki_read_external_tileset(inki_aseprite_parser *parser, inki_aseprite_tileset *tileset);

/* A copy that the sprite keeps. It is empty if bytes or memory run out. */
const char *inki_read_aseprite_string(inki_aseprite_parser *parser, inki_reader *chunk);

#endif
