/* What is inside a loaded Tiled map. Each private struct starts with the public one. */
#ifndef INKI_TILED_MAP_H
#define INKI_TILED_MAP_H

#include <inkblit/io/tiled.h>
#include <inkblit/tilemap.h>

#include "base/color.h"
#include "base/rect.h"
#include "io/pool.h"

#include <math.h>

enum {
    INKI_TILED_MAX_TILESETS = 1024,
    INKI_TILED_MAX_TILES = 1 << 18,
    INKI_TILED_MAX_LAYER_CELLS = 1 << 24,
    INKI_TILED_MAX_ANIMATED = 1024,  /* of a tileset, in tilemaps */
    INKI_TILED_MAX_OVERLAP = 256,    /* on average, beyond a first picture's worth */
    INKI_TILED_MAX_COLUMN = 1 << 24, /* and row, either side of 0 */

    INKI_CELL_FLIPS = 12, /* of a hexagon */
    INKI_BLOCK_SIDE = 32,
    INKI_BLOCK_TILEMAPS = 4,
    INKI_INFINITE_STEP = 16 /* Tiled's own unit for the area of an infinite layer */
};

struct ink_tiled_properties {
    ink_tiled_property *own; /* by name */
    size_t count;
    const ink_tiled_properties *inherited[2]; /* a template's, then a tile's: only their own */
};

typedef struct inki_tiled_image {
    struct inki_tiled_image *next;
    ink_surface *surface;
    bool borrowed; /* from the world that the map is in */
} inki_tiled_image;

typedef struct inki_tiled_step {
    const struct inki_tiled_tile *tile;
    uint64_t end; /* the time at which the next step starts */
} inki_tiled_step;

typedef struct inki_tiled_tile {
    ink_tiled_tile open;
    const inki_tiled_step *steps;
    uint32_t step_count;
    const struct inki_tiled_tile *next_animated;
    bool animates_in_tilemaps; /* it is in that list, and all its frames have slots */
    uint16_t slot;             /* in its tileset's `packed`, or INK_NO_TILE */
    ink_rect box[2]; /* where it is drawn from its cell's corner: upright, then transposed */
} inki_tiled_tile;

typedef struct inki_tiled_tileset {
    ink_tiled_tileset open;
    const ink_tiled *map;
    inki_tiled_tile *tiles; /* by id */
    ink_tileset *packed;    /* the tiles that fill a cell exactly; made when a layer first asks */
    int32_t slot_count;
    const inki_tiled_tile *animated; /* those that have the first slots, in their order */
    ink_point offset;
    ink_point anchor; /* of tile objects, in halves of their size from the top left */
    bool fits_grid, keeps_aspect;
    bool incomplete; /* a file of it could not be read */
} inki_tiled_tileset;

/* A rectangle that need not lie on whole pixels. */
typedef struct inki_tiled_box {
    double x, y, width, height;
} inki_tiled_box;

typedef struct inki_tiled_object {
    ink_tiled_object open;
    const struct inki_tiled_layer *layer; /* NULL for a collision shape */
    double opacity;                       /* before rounding */
    ink_tiled_vertex direction;           /* the cosine and sine of its rotation */
    inki_tiled_box sprite; /* where its tile is drawn from its position, before rotating */
    ink_rect cover;        /* the map pixels that this reaches */
} inki_tiled_object;

/* A cell is 0 when empty. Otherwise its low 18 bits are the tile's place in its tileset, and the
 * rest count the tileset's place plus 1, times INKI_CELL_FLIPS, plus a flip. */
typedef uint32_t inki_tiled_cell;

/* How to draw a block. Tiles that fill their cells go in a tilemap for each tileset. The rest
 * (animated, of another size, or of one tileset too many) are loose, and drawn as sprites. */
typedef struct inki_tiled_batches {
    ink_tilemap *tilemaps[INKI_BLOCK_TILEMAPS];
    ink_point corners[INKI_BLOCK_TILEMAPS]; /* in cells, within the block */
    uint32_t loose[INKI_BLOCK_SIDE];        /* a bit for each column of each row */
    bool overhangs;                         /* a tile leaves its cell, so order matters */
    double painted;                         /* the pixels of all its tiles */
    int32_t occupied;
} inki_tiled_batches;

/* A square of a tile layer. Those that never held a tile do not exist. */
typedef struct inki_tiled_block {
    ink_point place; /* in blocks */
    inki_tiled_batches batches;
    inki_tiled_cell cells[INKI_BLOCK_SIDE * INKI_BLOCK_SIDE];
} inki_tiled_block;

typedef struct inki_tiled_whole {
    const inki_tiled_tileset *tileset;
    ink_tilemap *tilemap;
} inki_tiled_whole;

typedef struct inki_tiled_layer {
    ink_tiled_layer open;
    ink_tiled *map;
    struct inki_tiled_layer *next;
    ink_tiled_vertex offset; /* before rounding */
    double opacity;          /* likewise */
    bool hidden;             /* by its own switch */
    ink_blend blend;

    inki_tiled_block **blocks; /* by row, then column */
    size_t block_count, block_room;
    ink_point shift; /* of its cells: the drawing offset of the first tileset that it used */
    bool has_shift;
    ink_point reach_min, reach_max; /* the edges of any tile, from its cell's corner */
    bool too_deep;                  /* its large tiles overlap past INKI_TILED_MAX_OVERLAP */
    bool keeps_whole;               /* every tile is also in `whole` */
    inki_tiled_whole whole[INKI_BLOCK_TILEMAPS];

    /* Its tile objects, back to front: as Tiled orders them, and by `depth`. */
    const inki_tiled_object **sprites, **by_depth;
    size_t sprite_count;
    bool by_index; /* Tiled's order is the file's, and not by y */

    ink_tileset *repeated_image; /* as the one tile of `repeater`, which wraps */
    ink_tilemap *repeater;
    bool repeats_x, repeats_y;
} inki_tiled_layer;

struct ink_tiled {
    ink_tiled_info info;
    inki_pool pool;
    int64_t max_pixels;  /* in all its images. The limit on cells follows it */
    int64_t max_picture; /* the pixels that ink_tiled_render may make */
    int64_t max_painted; /* and those that it may draw, layer upon layer */
    inki_tiled_layer *layers;
    inki_tiled_tileset *tilesets; /* by first_gid */
    size_t tileset_count;
    inki_tiled_image *images;
    ink_palette *merged_palette; /* where no image's own will do for `info` */
    bool translucent;            /* an indexed image uses an entry that is partly transparent */
    ink_tiled_vertex parallax_origin;
    int64_t top_corner; /* the x at which an isometric map starts */
    ink_point
        skew; /* of an oblique map: the pixels across for each row, and down for each column */
    bool leftwards, upwards; /* the order in which overhanging tiles are drawn */
};

/* The nearest whole pixel, held well inside the range of int32_t. */
static inline int32_t inki_tiled_pixel(double value)
{
    return (int32_t)floor(fmin(fmax(value, -0x1p29), 0x1p29) + 0.5);
}

/* A rectangle of cells or of pixels, which may be beyond int32_t. Right and bottom are
 * exclusive. */
typedef struct inki_tiled_range {
    int64_t left, top, right, bottom;
} inki_tiled_range;

static inline inki_tiled_range inki_range_of(ink_rect rect)
{
    return (inki_tiled_range){rect.x, rect.y, (int64_t)rect.x + rect.width,
                              (int64_t)rect.y + rect.height};
}

static inline bool inki_range_is_empty(inki_tiled_range range)
{
    return range.left >= range.right || range.top >= range.bottom;
}

static inline inki_tiled_range inki_overlap(inki_tiled_range a, inki_tiled_range b)
{
    return (inki_tiled_range){INKI_MAX(a.left, b.left), INKI_MAX(a.top, b.top),
                              INKI_MIN(a.right, b.right), INKI_MIN(a.bottom, b.bottom)};
}

static inline inki_tiled_range inki_unite(inki_tiled_range a, inki_tiled_range b)
{
    if (inki_range_is_empty(a) || inki_range_is_empty(b)) {
        return inki_range_is_empty(a) ? b : a;
    }
    return (inki_tiled_range){INKI_MIN(a.left, b.left), INKI_MIN(a.top, b.top),
                              INKI_MAX(a.right, b.right), INKI_MAX(a.bottom, b.bottom)};
}

static inline inki_tiled_range inki_shift(inki_tiled_range range, int64_t x, int64_t y)
{
    return (inki_tiled_range){range.left + x, range.top + y, range.right + x, range.bottom + y};
}

/* Held like inki_tiled_pixel. */
static inline ink_rect inki_rect_of(inki_tiled_range range)
{
    int32_t x = inki_tiled_pixel((double)range.left);
    int32_t y = inki_tiled_pixel((double)range.top);
    return (ink_rect){x, y, inki_tiled_pixel((double)range.right) - x,
                      inki_tiled_pixel((double)range.bottom) - y};
}

/* The product of two tints, each RGB or unset. */
static inline ink_color inki_tiled_multiply(ink_color a, ink_color b)
{
    if (a == INK_UNSET || b == INK_UNSET) {
        return a | b;
    }
    ink_rgba x = inki_opaque(a);
    ink_rgba y = inki_opaque(b);
    return INK_RGB(
        inki_rgb_of((ink_rgba){inki_mul(x.r, y.r), inki_mul(x.g, y.g), inki_mul(x.b, y.b), 255}));
}

static inline const inki_tiled_tileset *inki_tileset_of(const ink_tiled_tile *tile)
{
    return (const inki_tiled_tileset *)tile->tileset;
}

/* Whether an object is rotated by other than quarter turns. */
static inline bool inki_is_slanted(const inki_tiled_object *object)
{
    return object->direction.x != 0 && object->direction.y != 0;
}

static inline inki_tiled_cell inki_make_cell(const ink_tiled *map, const ink_tiled_tile *tile,
                                             uint32_t flip)
{
    const inki_tiled_tileset *tileset = inki_tileset_of(tile);
    /* Turning by both 60 and 120 degrees is mirroring both ways. */
    flip = flip < INKI_CELL_FLIPS ? flip : ~flip & INK_ROTATE_180;
    return ((uint32_t)(tileset - map->tilesets + 1) * INKI_CELL_FLIPS + flip) << 18 |
           (uint32_t)((const inki_tiled_tile *)tile - tileset->tiles);
}

static inline inki_tiled_tileset *inki_cell_tileset(const ink_tiled *map, inki_tiled_cell cell)
{
    return &map->tilesets[(cell >> 18) / INKI_CELL_FLIPS - 1];
}

static inline const inki_tiled_tile *inki_cell_tile(const ink_tiled *map, inki_tiled_cell cell)
{
    return &inki_cell_tileset(map, cell)->tiles[cell & 0x3FFFF];
}

static inline uint32_t inki_cell_flip(inki_tiled_cell cell)
{
    return (cell >> 18) % INKI_CELL_FLIPS;
}

/* The degrees by which a hexagonal map turns a tile with this flip. */
static inline int32_t inki_hex_turn(const ink_tiled *map, uint32_t flip)
{
    return map->info.orientation == INK_TILED_HEXAGONAL ? (int32_t)(flip >> 2) * 60 : 0;
}

static inline bool inki_is_transposed(const ink_tiled *map, uint32_t flip)
{
    return map->info.orientation != INK_TILED_HEXAGONAL && flip & INK_FLIP_DIAGONAL;
}

/* Where a tile is drawn from its cell's corner, before any hexagonal turn. */
static inline ink_rect inki_cell_box(const ink_tiled *map, inki_tiled_cell cell)
{
    return inki_cell_tile(map, cell)->box[inki_is_transposed(map, inki_cell_flip(cell))];
}

/* grid.c */

/* The pixels round a cell. Its tile stands on the bottom left corner. */
inki_tiled_range inki_tiled_cell_range(const ink_tiled *map, int64_t column, int64_t row);

/* The pixels of a rectangle of cells, as Tiled bounds them. */
inki_tiled_range inki_tiled_pixels_of(const ink_tiled *map, ink_rect cells);

/* At least the cells whose rectangles meet some pixels. */
inki_tiled_range inki_tiled_cells_near(const ink_tiled *map, inki_tiled_range pixels);

/* Whether this row or column of a staggered or hexagonal map is one of the shifted ones. */
static inline bool inki_is_shifted(const ink_tiled *map, int64_t line)
{
    return (line & 1) != (map->info.stagger_even != 0);
}

/* From the coordinates of objects to the map's pixels, and back. */
ink_tiled_vertex inki_tiled_project(const ink_tiled *map, ink_tiled_vertex point);
ink_tiled_vertex inki_tiled_unproject(const ink_tiled *map, ink_tiled_vertex pixel);

/* tiles.c */

/* The tileset that a global id falls in, or NULL. */
const inki_tiled_tileset *inki_tiled_tileset_of_gid(const ink_tiled *map, uint32_t gid);

/* The tile of a tileset with this id, or NULL. */
inki_tiled_tile *inki_tiled_tile_by_id(const inki_tiled_tileset *tileset, uint32_t id);

/* Where Tiled draws a tile that it is asked to put in `box`. */
inki_tiled_box inki_tiled_fit(const ink_tiled_tile *tile, inki_tiled_box box, bool transposed);

/* Works out the `box` and `slot` of each tile. */
void inki_tiled_measure_tiles(const ink_tiled *map, inki_tiled_tileset *tileset);

/* Makes `packed`, unless that is done. */
ink_status inki_tiled_pack(const ink_tiled *map, inki_tiled_tileset *tileset);

/* blocks.c */

/* The place in `blocks` of the first one that is at or after this one. */
size_t inki_tiled_seek_block(const inki_tiled_layer *layer, ink_point place);

/* The block that holds a cell, or NULL, and the cell's place in it. */
inki_tiled_block *inki_tiled_block_under(const inki_tiled_layer *layer, int64_t column,
                                         int64_t row);

static inline size_t inki_cell_within(int64_t column, int64_t row)
{
    return (size_t)((uint64_t)row % INKI_BLOCK_SIDE * INKI_BLOCK_SIDE +
                    (uint64_t)column % INKI_BLOCK_SIDE);
}

/* Writes a row of cells, leaving the blocks' batches out of date. Zeros change nothing. */
ink_status inki_tiled_write_row(inki_tiled_layer *layer, ink_point start,
                                const inki_tiled_cell *cells, int32_t count);
ink_status inki_tiled_batch_block(inki_tiled_layer *layer, inki_tiled_block *block);
void inki_tiled_release_blocks(inki_tiled_layer *layer);

/* whole.c */

/* Fills `whole`, if the layer is not too large and all its tiles fill their cells. */
ink_status inki_tiled_make_whole(inki_tiled_layer *layer);

/* Follows a change to a cell. If that cannot be done, the layer does without `whole`. */
ink_status inki_tiled_set_whole(inki_tiled_layer *layer, int32_t column, int32_t row,
                                inki_tiled_cell cell);
void inki_tiled_release_whole(inki_tiled_layer *layer);

/* objects.c */

/* Works out where an object lies, from its x, y, size and rotation. */
void inki_tiled_place_object(inki_tiled_object *object);

/* Puts a layer's `sprites` and `by_depth` in order. */
void inki_tiled_sort_objects(inki_tiled_layer *layer);

/* map.c */

/* The map's own, writable, layer, or NULL if it has no such one. */
inki_tiled_layer *inki_tiled_own_layer(ink_tiled *map, const ink_tiled_layer *wanted);

/* palette.c */

/* Sets `used`, of 256, for each index that a surface holds. */
void inki_tiled_mark_indices(const ink_surface *surface, bool *used);

/* Works out the map's `info.palette` and `translucent`. */
ink_status inki_tiled_merge_palettes(ink_tiled *map);

#endif
