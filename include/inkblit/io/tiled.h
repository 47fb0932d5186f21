/* Maps from the Tiled editor, as XML (.tmx) or JSON (.tmj), and worlds of them (.world).
 *
 * The structs that describe a map are the map's own, and last as long as it does. Read them through
 * the pointers given: later releases may add fields at their ends. No string in them is NULL.
 * Positions are in the map's pixels, and times in milliseconds.
 *
 * Any number of threads may read and draw a map while none changes it. */
#ifndef INKBLIT_IO_TILED_H
#define INKBLIT_IO_TILED_H

#include <inkblit/canvas.h>
#include <inkblit/io/file.h>
#include <inkblit/palette_builder.h>

INK_BEGIN_DECLS

typedef struct ink_tiled ink_tiled;
typedef struct ink_tiled_layer ink_tiled_layer;
typedef struct ink_tiled_object ink_tiled_object;
typedef struct ink_tiled_tileset ink_tiled_tileset;

/* The custom properties of one thing. NULL is a set with none. */
typedef struct ink_tiled_properties ink_tiled_properties;

typedef struct ink_tiled_property {
    double number; /* an int, a float, a bool as 0 or 1, an object's id or a list's length */
    const char *name;
    const char *type;               /* one of: string int float bool color file object class list */
    const char *custom_type;        /* the name of the project's enum or class */
    const char *text;               /* the value as the file spells it */
    const ink_tiled_object *object; /* the one that an "object" names, or NULL */
    const ink_tiled_properties *members; /* of a "class" */
    ink_color color;                     /* of a "color", as RGB; otherwise unset */
    int32_t alpha;                       /* of that colour */
    const char *path;                    /* where a "file" leads, ready to load; otherwise empty */
    const struct ink_tiled_property *items; /* the first of a "list", or NULL. They have no names */
    const struct ink_tiled_property *next_item; /* in its list, or NULL */
    size_t reserved;
} ink_tiled_property;

typedef struct ink_tiled_tile {
    const ink_tiled_tileset *tileset;
    const char *class_name;
    const ink_tiled_properties *properties;
    const ink_tiled_object *shapes; /* the first collision shape, placed within the tile */
    const ink_surface *image;       /* draw the tile yourself with ink_draw, this and `frame` */
    ink_rect frame;
    uint32_t id;  /* within its tileset, from 0 */
    uint32_t gid; /* within the map, from 1 */
} ink_tiled_tile;

struct ink_tiled_tileset {
    const ink_tiled_tileset *next;
    const char *name, *class_name;
    const ink_tiled_properties *properties;
    ink_palette
        *palette; /* of an indexed sheet, else NULL. Edit it freely, but do not destroy it */
    uint32_t first_gid;
    int32_t tile_count, tile_width, tile_height;
};

/* Later releases may add shapes and kinds of layer. */
typedef enum ink_tiled_shape {
    INK_TILED_RECTANGLE,
    INK_TILED_ELLIPSE,
    INK_TILED_POINT,
    INK_TILED_POLYGON,
    INK_TILED_POLYLINE,
    INK_TILED_TEXT,
    INK_TILED_TILE,
    INK_TILED_CAPSULE
} ink_tiled_shape;

typedef struct ink_tiled_vertex {
    double x, y;
} ink_tiled_vertex;

struct ink_tiled_object {
    double x, y, width, height;   /* as in the editor: y is usually the bottom of a tile object */
    double rotation;              /* degrees clockwise about x, y */
    const ink_tiled_object *next; /* in its layer, in the file's order */
    const char *name;
    const char *class_name;                 /* its own, else its template's, else its tile's */
    const ink_tiled_properties *properties; /* likewise */
    const char *text;
    const ink_tiled_tile *tile;       /* or NULL */
    const ink_tiled_vertex *vertices; /* of a polygon or polyline, from x, y */
    size_t vertex_count;
    ink_rect bounds; /* the whole pixels that it covers, with its layer's offset, its alignment and
                        its rotation applied. For a point, just x and y */
    ink_tiled_shape shape;
    uint32_t id;
    uint32_t flip; /* of its tile */
    ink_bool visible;
    ink_tiled_vertex position; /* x and y on the map: with its layer's offset, and projected on an
                                  isometric or oblique map */
    int32_t opacity;           /* 0 to 255, without its layer's */
    int32_t depth;             /* the y at which it stands among actors: the bottom of `bounds` */
};

typedef enum ink_tiled_kind {
    INK_TILED_TILE_LAYER,
    INK_TILED_OBJECT_LAYER,
    INK_TILED_IMAGE_LAYER,
    INK_TILED_GROUP
} ink_tiled_kind;

/* Parallax, offset, tint, opacity and visibility include those of the groups round the layer. */
struct ink_tiled_layer {
    double parallax_x, parallax_y;
    const ink_tiled_layer *next;  /* in the whole map, back to front; a group precedes its layers */
    const ink_tiled_layer *group; /* or NULL */
    const char *name, *class_name;
    const ink_tiled_properties *properties;
    const ink_tiled_object *objects; /* the first, or NULL */
    size_t object_count;
    const ink_surface *image; /* or NULL */
    ink_rect area; /* the columns and rows that hold its tiles. In an infinite map they may be
                      negative, and are whole blocks of 16x16 */
    ink_point offset;
    ink_color tint;  /* RGB, or unset */
    int32_t opacity; /* 0 to 255, with the tint's alpha */
    ink_bool visible;
    ink_tiled_kind kind;
    int32_t depth; /* the number of groups round it */
    uint32_t id;
};

typedef enum ink_tiled_orientation {
    INK_TILED_ORTHOGONAL,
    INK_TILED_ISOMETRIC,
    INK_TILED_STAGGERED,
    INK_TILED_HEXAGONAL,
    INK_TILED_OBLIQUE
} ink_tiled_orientation;

/* On a hexagonal map, a tile is mirrored and then turned clockwise by these, in its `flip`. */
#define INK_TILED_TURN_60 4U
#define INK_TILED_TURN_120 8U

/* One map of a world. */
typedef struct ink_tiled_room {
    const struct ink_tiled_room *next;
    const char *path;
    ink_tiled *map;     /* the world's own: change it freely, but do not destroy it */
    ink_point position; /* of the map's origin in the world */
    ink_rect bounds;    /* the map's, in the world */
} ink_tiled_room;

typedef struct ink_tiled_info {
    const ink_tiled_layer *layers;     /* the first, or NULL */
    const ink_tiled_tileset *tilesets; /* likewise */
    const char *class_name;
    const ink_tiled_properties *properties;
    ink_palette *palette; /* for an indexed canvas: the first image's palette, then what the others
                             add to it. NULL unless all are indexed and fit. Do not destroy it */
    ink_rect area;        /* the map's columns and rows; if infinite, those of all its layers */
    int32_t tile_width, tile_height;
    ink_color background; /* RGB, or unset */
    int32_t background_alpha;
    ink_bool infinite;
    int32_t layer_count;
    const ink_tiled_room *rooms; /* the first of a world, which has no layers itself; else NULL */
    ink_rect bounds; /* the pixels of `area`, or of all the rooms: where a camera may go */
    ink_tiled_orientation orientation;
    ink_bool stagger_columns; /* on a staggered or hexagonal map, columns are shifted, not rows */
    ink_bool stagger_even;    /* and the even ones, not the odd */
    int32_t hex_side;
} ink_tiled_info;

/* One of the game's own sprites, to be sorted by depth with a layer's objects or tiles. It goes in
 * arrays, so it will never grow. */
typedef struct ink_tiled_actor {
    const ink_surface *image;
    const ink_paint *paint; /* or NULL. Neither the view's nor the layer's is used */
    ink_rect frame;         /* default: all of the image */
    int32_t x, y;           /* of its top left corner, on the map */
    int32_t lift; /* how far above the ground it is. Its depth is its bottom edge plus this */
    uint32_t flip;
} ink_tiled_actor;

/* What to draw of a map, and how. */
typedef struct ink_tiled_view {
    size_t size;
    const ink_tiled_layer *layer; /* like `layer_name`, for a layer that you have in hand */

    /* Each layer's tint and opacity multiply its light and opacity. It wraps, turns and scrolls the
     * map as one picture, by default about the middle of `viewport`. Its flip and size go
     * unused. */
    const ink_paint *paint;

    ink_error *error;      /* for ink_tiled_render */
    uint64_t time;         /* of animated tiles */
    ink_bool background;   /* first fill with the map's background colour, if it has one */
    ink_bool hide_objects; /* leave out tile objects. Other objects are never drawn */
    ink_bool no_parallax;  /* otherwise it follows the centre of `viewport`, as in Tiled */
    int32_t reserved;      /* leave it 0 */

    const char *layer_name; /* only the layers or groups of this name, even if hidden. A name that
                               the map lacks is an error. Default: all */
    ink_rect viewport;      /* the part of the target that this view fills. Default: all */
    const ink_tiled_actor *actors; /* in any order */
    size_t actor_count;
    const char *actor_layer; /* the object or tile layer that they stand in. Default: above all */
} ink_tiled_view;
#define INK_TILED_VIEW(...) INK_OPTIONS(ink_tiled_view, __VA_ARGS__)

/* Loads a map, or a world and all its maps, with the tilesets, templates and images, which are
 * found relative to `path`. */
INK_API ink_status ink_tiled_load(ink_tiled **map, const char *path,
                                  const ink_load_options *options);
INK_API void ink_tiled_destroy(ink_tiled *map);

INK_API const ink_tiled_info *ink_tiled_describe(const ink_tiled *map);

/* Adds the colours of a map's or a world's images, without tints, and its background colour. */
INK_API void ink_palette_builder_add_tiled(ink_palette_builder *builder, const ink_tiled *map);

/* Draws the visible layers with the map's origin at x, y: scroll by passing minus the camera's
 * position. It allocates nothing, and the cost of a tile layer follows the clip, not the map. */
INK_API void ink_draw_tiled(ink_canvas *canvas, const ink_tiled *map, int32_t x, int32_t y,
                            const ink_tiled_view *view);

/* Draws one of the map's tile objects as ink_draw_tiled would, even if it is hidden. */
INK_API void ink_draw_tiled_object(ink_canvas *canvas, const ink_tiled_object *object, int32_t x,
                                   int32_t y, const ink_tiled_view *view);

/* The whole map as Tiled exports it, without parallax, on a new surface that the caller destroys.
 * It is indexed if the map has a palette and nothing is tinted or translucent, else RGBA32. */
INK_API ink_status ink_tiled_render(ink_surface **picture, const ink_tiled *map,
                                    const ink_tiled_view *view);

/* The map's pixels that ink_tiled_render would show. It fails as that would if the picture is too
 * large or too costly, but still gives them. */
INK_API ink_status ink_tiled_measure(ink_rect *area, const ink_tiled *map,
                                     const ink_tiled_view *view);

/* The first of that name, or the tile of that global id; NULL if there is none. To draw a layer,
 * give the view its `layer_name`, since a NULL `layer` draws them all. */
INK_API const ink_tiled_layer *ink_tiled_find_layer(const ink_tiled *map, const char *name);
INK_API const ink_tiled_object *ink_tiled_find_object(const ink_tiled *map, const char *name);
INK_API const ink_tiled_tile *ink_tiled_find_tile(const ink_tiled *map, uint32_t gid);

/* The last room of a world whose bounds hold a pixel, or NULL. */
INK_API const ink_tiled_room *ink_tiled_find_room(const ink_tiled *world, int32_t x, int32_t y);

/* The column and row that a pixel is in, and the rectangle round a cell, on a grid of any
 * orientation that goes on for ever. A layer's `offset` is not included. */
INK_API ink_point ink_tiled_cell_at(const ink_tiled *map, int32_t x, int32_t y);
INK_API ink_rect ink_tiled_cell_bounds(const ink_tiled *map, int32_t column, int32_t row);

/* The first tile of a layer in the cells that a rectangle of pixels touches, or NULL: a wall, or a
 * coin. With a `property`, only tiles where that is not 0 count. `cell` may be NULL. */
INK_API const ink_tiled_tile *ink_tiled_touch(const ink_tiled_layer *layer, ink_rect box,
                                              const char *property, ink_point *cell);

/* The tile in a cell, or NULL for an empty one, anywhere outside the layer, or with no layer.
 * `flip` may be NULL. */
INK_API const ink_tiled_tile *ink_tiled_get_tile(const ink_tiled_layer *layer, int32_t column,
                                                 int32_t row, uint32_t *flip);

/* Puts one of the map's tiles in a cell of one of its tile layers, or empties it for NULL. Unless
 * the map is infinite, the cell must be in the layer's area. May allocate. */
INK_API ink_status ink_tiled_set_tile(ink_tiled *map, const ink_tiled_layer *layer, int32_t column,
                                      int32_t row, const ink_tiled_tile *tile, uint32_t flip);

/* Gives an object of one of the map's layers a new `position`. Its other fields follow. */
INK_API ink_status ink_tiled_move_object(ink_tiled *map, const ink_tiled_object *object, double x,
                                         double y);

/* Shows or hides one of the map's objects, or one of its layers or groups. */
INK_API ink_status ink_tiled_show_object(ink_tiled *map, const ink_tiled_object *object,
                                         bool visible);
INK_API ink_status ink_tiled_show_layer(ink_tiled *map, const ink_tiled_layer *layer, bool visible);

/* The tile that shows in place of `tile` at a time: itself, unless it is animated. */
INK_API const ink_tiled_tile *ink_tiled_animate(const ink_tiled_tile *tile, uint64_t time);

/* The property of that name, or NULL. */
INK_API const ink_tiled_property *ink_tiled_find_property(const ink_tiled_properties *properties,
                                                          const char *name);

/* The property after `previous` by name, or the first for NULL; NULL after the last. */
INK_API const ink_tiled_property *ink_tiled_next_property(const ink_tiled_properties *properties,
                                                          const ink_tiled_property *previous);

/* A property's number or text, or `otherwise` where there is no such property. */
INK_API double ink_tiled_number(const ink_tiled_properties *properties, const char *name,
                                double otherwise);
INK_API const char *ink_tiled_text(const ink_tiled_properties *properties, const char *name,
                                   const char *otherwise);

INK_END_DECLS

#endif
