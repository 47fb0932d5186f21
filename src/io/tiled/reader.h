/* Turning documents into a map. */
#ifndef INKI_TILED_READER_H
#define INKI_TILED_READER_H

#include "io/document/document.h"
#include "io/tiled/map.h"

enum { INKI_TILED_MAX_LAYERS = 1024, INKI_TILED_MAX_OBJECTS = 1 << 18, INKI_KNOWN_BUCKETS = 1024 };

/* A file that has been read already: a tileset, a template, or an image with one `trans`. */
typedef struct inki_known {
    struct inki_known *next;
    char kind;
    ink_color trans;
    const char *path;
    void *thing; /* NULL until it is loaded */
} inki_known;

/* A property that names an object, which may come later in the map. */
typedef struct inki_link {
    struct inki_link *next;
    ink_tiled_property *property;
} inki_link;

typedef struct inki_tiled_reader {
    ink_tiled *map;
    inki_progress progress;
    ink_error error;
    inki_pool scratch;
    inki_known *known[INKI_KNOWN_BUCKETS];
    inki_link *links;
    bool in_tileset; /* where object ids are not the map's */

    inki_tiled_layer *last_layer;
    inki_tiled_image **image_end;
    size_t tileset_room;
    size_t file_count, tile_count, object_count;
    uint64_t file_bytes, pixel_count, vertex_count, block_count;
} inki_tiled_reader;

static inline bool inki_is_layer(const inki_node *node)
{
    return !node->text && (inki_is_named(node, "layer") || inki_is_named(node, "objectgroup") ||
                           inki_is_named(node, "imagelayer") || inki_is_named(node, "group"));
}

/* json_names.c */

/* inki_read_document, with the XML's names. The root of JSON is named by its "type". */
const inki_node *inki_read_tiled_document(inki_tiled_reader *reader, inki_document *document,
                                          const inki_input *input);

/* reader.c */

/* Zeroed room in the map or in the scratch pool. NULL after any failure. */
void *inki_tiled_keep(inki_tiled_reader *reader, const inki_node *node, size_t count, size_t bytes);
void *inki_tiled_borrow(inki_tiled_reader *reader, const inki_node *node, size_t count,
                        size_t bytes);

/* inki_get_text, copied into the map. */
const char *inki_keep_text(inki_tiled_reader *reader, const inki_node *node, const char *name,
                           const char *otherwise);

/* The class of an object or a tile, which all versions but 1.9 call its type. */
const char *inki_keep_class(inki_tiled_reader *reader, const inki_node *node,
                            const char *otherwise);

/* read_properties.c */

/* NULL where there are none. */
ink_tiled_properties *inki_read_properties(inki_tiled_reader *reader, const inki_node *owner);
void inki_link_properties(inki_tiled_reader *reader, const inki_node *root);

/* read_files.c */

/* The record of the file that an attribute names, made on first need; NULL after a failure. */
inki_known *inki_know_file(inki_tiled_reader *reader, const inki_node *attribute, char kind,
                           ink_color trans);

/* Reads the "tileset" or "template" that an attribute names. Release the pool in any case. */
const inki_node *inki_open_document(inki_tiled_reader *reader, inki_document *document,
                                    const inki_node *attribute, const char *kind);

/* The image of a tileset, a tile or an image layer, or NULL. Only a layer's may be missing. */
ink_surface *inki_read_image(inki_tiled_reader *reader, const inki_node *owner);

/* Counts pixels that the map will hold against the limit. */
bool inki_charge_pixels(inki_tiled_reader *reader, const inki_node *node, int64_t pixels);

/* read_tilesets.c */

/* Appends the tileset that a <tileset> is or refers to; NULL after a failure. */
inki_tiled_tileset *inki_read_tileset(inki_tiled_reader *reader, const inki_node *node,
                                      uint32_t first_gid);

/* Tiled keeps a tile's flips in the top bits of its global id. */
#define INKI_GID_BITS 0x0FFFFFFFU

static inline uint32_t inki_gid_flip(uint32_t gid)
{
    return (gid >> 31 & 1) * INK_FLIP_X | (gid >> 30 & 1) * INK_FLIP_Y |
           (gid >> 29 & 1) * INK_FLIP_DIAGONAL;
}

/* read_objects.c */

/* The objects of a group: those of `layer`, or a tile's collision shapes where that is NULL. */
const ink_tiled_object *inki_read_objects(inki_tiled_reader *reader, const inki_node *group,
                                          inki_tiled_layer *layer);

/* read_cells.c */

/* Counts a tile layer's cells against the limits, before anything is unpacked. */
void inki_survey_cells(inki_tiled_reader *reader, const inki_node *node);
void inki_read_cells(inki_tiled_reader *reader, const inki_node *node, inki_tiled_layer *layer);

/* Decodes an attribute into `pool`, or gives NULL. */
uint8_t *inki_read_base64(inki_pool *pool, const inki_node *attribute, size_t *length);

#endif
