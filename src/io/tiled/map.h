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
    INKI_TILED_MAX_COLUMN = 1 << 24, /* and row, either side of 0 */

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
} inki_tiled_image;

typedef struct inki_tiled_step {
    const struct inki_tiled_tile *tile;
    uint64_t end; /* the time at which the next step starts */
} inki_tiled_step;

typedef struct inki_tiled_tile {
    ink_tiled_tile open;
    const inki_tiled_step *steps;
    uint32_t step_count;
    uint16_t slot;   /* in its tileset's `packed`, or INK_NO_TILE */
    ink_rect box[2]; /* where it is drawn from its cell's corner: upright, then transposed */
} inki_tiled_tile;

typedef struct inki_tiled_tileset {
    ink_tiled_tileset open;
    const ink_tiled *map;
    inki_tiled_tile *tiles; /* by id */
    ink_tileset *packed;    /* the tiles that fill a cell exactly; made when a layer first asks */
    int32_t slot_count;
    ink_point offset;
    ink_point anchor; /* of tile objects, in halves of their size from the top left */
    bool fits_grid, keeps_aspect;
} inki_tiled_tileset;

/* A rectangle that need not lie on whole pixels. */
typedef struct inki_tiled_box {
    double x, y, width, height;
} inki_tiled_box;

typedef struct inki_tiled_object {
    ink_tiled_object open;
    ink_tiled_vertex pivot;     /* x and y, with the offset of its layer */
    ink_tiled_vertex direction; /* the cosine and sine of its rotation */
    inki_tiled_box sprite;      /* where its tile is drawn from the pivot, before rotating */
    ink_rect cover;             /* the map pixels that this reaches */
} inki_tiled_object;

/* A cell is 0 when empty. Otherwise it holds, from the top: a flip in 3 bits, its tileset's place
 * plus 1 in 11, and the tile's place there in 18. */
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

typedef struct inki_tiled_layer {
    ink_tiled_layer open;
    ink_tiled *map;
    struct inki_tiled_layer *next;
    ink_tiled_vertex offset; /* before rounding */
    double opacity;          /* likewise */
    bool hidden;             /* by its own switch */

    inki_tiled_block **blocks; /* by row, then column */
    size_t block_count, block_room;
    ink_point shift; /* of its cells: the drawing offset of the first tileset that it used */
    bool has_shift;
    ink_point reach_min, reach_max; /* the edges of any tile, from its cell's corner */

    const inki_tiled_object **sprites; /* its visible tile objects, back to front */
    size_t sprite_count;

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
    bool leftwards, upwards; /* the order in which overhanging tiles are drawn */
};

/* The nearest whole pixel, held well inside the range of int32_t. */
static inline int32_t inki_tiled_pixel(double value)
{
    return (int32_t)floor(fmin(fmax(value, -0x1p29), 0x1p29) + 0.5);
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
    return flip << 29 | (uint32_t)(tileset - map->tilesets + 1) << 18 |
           (uint32_t)((const inki_tiled_tile *)tile - tileset->tiles);
}

static inline inki_tiled_tileset *inki_cell_tileset(const ink_tiled *map, inki_tiled_cell cell)
{
    return &map->tilesets[(cell >> 18 & 0x7FF) - 1];
}

static inline const inki_tiled_tile *inki_cell_tile(const ink_tiled *map, inki_tiled_cell cell)
{
    return &inki_cell_tileset(map, cell)->tiles[cell & 0x3FFFF];
}

static inline uint32_t inki_cell_flip(inki_tiled_cell cell)
{
    return cell >> 29;
}

static inline ink_rect inki_cell_box(const ink_tiled *map, inki_tiled_cell cell)
{
    return inki_cell_tile(map, cell)->box[inki_cell_flip(cell) & INK_FLIP_DIAGONAL ? 1 : 0];
}

/* tiles.c */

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

/* Writes a row of cells, leaving the blocks' batches out of date. Zeros change nothing. */
ink_status inki_tiled_write_row(inki_tiled_layer *layer, ink_point start,
                                const inki_tiled_cell *cells, int32_t count);
ink_status inki_tiled_batch_block(inki_tiled_layer *layer, inki_tiled_block *block);
void inki_tiled_release_blocks(inki_tiled_layer *layer);

/* objects.c */

/* Works out `bounds` and the fields from `pivot` on, for an object in a layer with this offset. */
void inki_tiled_place_object(inki_tiled_object *object, ink_tiled_vertex offset);

/* palette.c */

/* Sets `used`, of 256, for each index that a surface holds. */
void inki_tiled_mark_indices(const ink_surface *surface, bool *used);

/* Works out the map's `info.palette` and `translucent`. */
ink_status inki_tiled_merge_palettes(ink_tiled *map);

/* draw.c */

/* Imports and checks a view. Its `paint`, where it has one, is imported into `paint`. */
ink_status inki_tiled_import_view(ink_tiled_view *view, ink_paint *paint, const ink_tiled *map,
                                  const ink_tiled_view *given, ink_error *error);
bool inki_tiled_shows(const inki_tiled_layer *layer, const ink_tiled_view *view);

/* ink_draw_tiled for an imported view, at a position that may be beyond int32_t. */
void inki_tiled_draw(ink_canvas *canvas, const ink_tiled *map, int64_t x, int64_t y,
                     const ink_tiled_view *view);

#endif
