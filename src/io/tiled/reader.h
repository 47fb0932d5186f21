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

/* A file of a tileset that could not be read. That is only fatal if the map uses its tiles. */
typedef struct inki_loss {
    struct inki_loss *next;
    const inki_tiled_tileset *tileset;
    uint32_t id; /* of the tile, in a collection */
    ink_status status;
    char message[];
} inki_loss;

/* What counts against the limits in all the maps of one load. */
typedef struct inki_tiled_totals {
    uint64_t files, file_bytes, pixels, tiles, vertices, blocks;
} inki_tiled_totals;

typedef struct inki_tiled_reader {
    ink_tiled *map;
    const char *path;
    struct inki_tiled_reader *outer; /* of the map whose image this one is, or of its world */
    bool is_room;
    inki_progress progress;
    inki_tiled_totals totals;
    ink_error error;
    ink_error cause; /* `error` as it was before the last inki_blame */
    inki_pool scratch;
    inki_known *known[INKI_KNOWN_BUCKETS];
    inki_link *links;
    inki_loss *losses;
    inki_tiled_tileset *tileset; /* while one is being read. Its objects' ids are not the map's */

    inki_tiled_layer *last_layer;
    inki_tiled_image **image_end;
    size_t tileset_room, file_count, tile_count, object_count;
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

/* Warns of each element in `node` whose name is not among `names`, which spaces separate. */
void inki_warn_of_unknown(const inki_node *node, const char *names);

/* load.c */

/* Loads a room of the world that `outer` is reading, or a map that it uses as an image. NULL after
 * a failure, which `outer` then has. */
ink_tiled *inki_read_inner_map(inki_tiled_reader *outer, const inki_input *input, bool is_room);

/* read_map.c and read_world.c */

void inki_read_map(inki_tiled_reader *reader, const inki_node *root);
void inki_read_world(inki_tiled_reader *reader, const inki_node *root);

/* read_properties.c */

/* NULL where there are none. */
ink_tiled_properties *inki_read_properties(inki_tiled_reader *reader, const inki_node *owner);
void inki_link_properties(inki_tiled_reader *reader, const inki_node *root);

/* read_files.c */

/* The record of the file that an attribute names, made on first need; NULL after a failure. */
inki_known *inki_know_file(inki_tiled_reader *reader, const inki_node *attribute, char kind,
                           ink_color trans);

/* Opens the file that an attribute names, as the `what`. Close it in any case. */
bool inki_open_linked(inki_tiled_reader *reader, inki_input *input, const inki_node *attribute,
                      const char *what);

/* Puts the place that refers to a file in front of the failure, if any, that is about the file. */
void inki_blame(inki_tiled_reader *reader, const inki_node *attribute, const char *what);

/* Turns the failure to read a file of the current tileset into a warning and a loss. */
void inki_defer_failure(inki_tiled_reader *reader, const inki_node *node, uint32_t id);

/* For a tile that was not found: fails if that may be due to a loss. `tileset` may be NULL. */
void inki_refuse_lost_tile(inki_tiled_reader *reader, const inki_tiled_tileset *tileset,
                           uint32_t id);

/* ink_tiled_find_tile for a global id that the map uses, flips and all. */
const ink_tiled_tile *inki_use_tile(inki_tiled_reader *reader, uint32_t gid);

/* Reads the "tileset" or "template" that an attribute names. Release the pool in any case. */
const inki_node *inki_open_document(inki_tiled_reader *reader, inki_document *document,
                                    const inki_node *attribute, const char *kind);

/* The image of a tileset, a tile or an image layer, or NULL. */
ink_surface *inki_read_image(inki_tiled_reader *reader, const inki_node *owner);

/* Counts pixels that the map will hold against the limit. */
bool inki_charge_pixels(inki_tiled_reader *reader, const inki_node *node, int64_t pixels);

/* read_tilesets.c */

/* Appends the tileset that a <tileset> is or refers to; NULL after a failure. */
inki_tiled_tileset *inki_read_tileset(inki_tiled_reader *reader, const inki_node *node,
                                      uint32_t first_gid);

/* Tiled keeps a tile's flips in the top bits of its global id. */
#define INKI_GID_BITS 0x0FFFFFFFU

static inline uint32_t inki_gid_flip(const ink_tiled *map, uint32_t gid)
{
    bool hexagonal = map->info.orientation == INK_TILED_HEXAGONAL;
    return (gid >> 31 & 1) * INK_FLIP_X | (gid >> 30 & 1) * INK_FLIP_Y |
           (gid >> 29 & 1) * INK_FLIP_DIAGONAL | (gid >> 28 & hexagonal) * INK_TILED_TURN_120;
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
