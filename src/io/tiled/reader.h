/* Turning documents into a map.
 *
 * The first failure stays in `status`, and later reads give harmless defaults, so a function reads
 * all its attributes and checks once. */
#ifndef INKI_TILED_READER_H
#define INKI_TILED_READER_H

#include "io/tiled/document.h"
#include "io/tiled/map.h"

enum { INKI_KNOWN_BUCKETS = 1024 };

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
    ink_status status;
    ink_error error;
    inki_pool scratch;
    inki_known *known[INKI_KNOWN_BUCKETS];
    inki_link *links;
    bool in_tileset; /* where object ids are not the map's */

    inki_tiled_layer *last_layer;
    inki_tiled_image **image_end;
    size_t tileset_room;
    size_t node_count, file_count, tile_count, object_count, warning_count;
    uint64_t file_bytes, pixel_count, vertex_count, block_count;
} inki_tiled_reader;

/* values.c */

/* Keeps a failure at a node's line, unless there is one already. */
INKI_PRINTF(4, 5)
void inki_tiled_fail(inki_tiled_reader *reader, const inki_node *node, ink_status status,
                     const char *format, ...);
INKI_PRINTF(3, 4)
void inki_tiled_warn(inki_tiled_reader *reader, const inki_node *node, const char *format, ...);

/* Keeps the status of a call that can only lack memory, and says whether all is still well. */
bool inki_tiled_check(inki_tiled_reader *reader, const inki_node *node, ink_status status);

/* Zeroed room in the map or in the scratch pool. NULL after any failure. */
void *inki_tiled_keep(inki_tiled_reader *reader, const inki_node *node, size_t count, size_t bytes);
void *inki_tiled_borrow(inki_tiled_reader *reader, const inki_node *node, size_t count,
                        size_t bytes);

/* An attribute of `node`, which may be NULL, or `otherwise` where there is none. */
const char *inki_get_text(const inki_node *node, const char *name, const char *otherwise);
const char *inki_keep_text(inki_tiled_reader *reader, const inki_node *node, const char *name,
                           const char *otherwise);
double inki_get_number(inki_tiled_reader *reader, const inki_node *node, const char *name,
                       double otherwise);
bool inki_get_flag(inki_tiled_reader *reader, const inki_node *node, const char *name,
                   bool otherwise);
uint32_t inki_get_id(inki_tiled_reader *reader, const inki_node *node, const char *name);

/* Where `otherwise` is below `low`, the attribute is required. */
int32_t inki_get_integer(inki_tiled_reader *reader, const inki_node *node, const char *name,
                         int32_t low, int32_t high, int32_t otherwise);

/* The place of the value among `choices`, which are separated by spaces. The default is 0. */
int inki_get_choice(inki_tiled_reader *reader, const inki_node *node, const char *name,
                    const char *choices);

/* RGB or unset. `alpha` may be NULL. */
ink_color inki_get_color(inki_tiled_reader *reader, const inki_node *node, const char *name,
                         int32_t *alpha);

/* The class of an object or a tile, which all versions but 1.9 call its type. */
const char *inki_keep_class(inki_tiled_reader *reader, const inki_node *node,
                            const char *otherwise);

/* Reads all of `word` as a decimal number, whatever the locale. */
bool inki_parse_decimal(inki_text word, double *value);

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
uint8_t *inki_read_base64(inki_tiled_reader *reader, inki_pool *pool, const inki_node *attribute,
                          size_t *length);

#endif
