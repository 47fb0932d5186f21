/* Tilesets and tilemaps. */
#ifndef INKBLIT_TILEMAP_H
#define INKBLIT_TILEMAP_H

#include <inkblit/canvas.h>

INK_BEGIN_DECLS

/* The tile of an empty map cell. Any tile past the end of the tileset is empty too. */
#define INK_NO_TILE 0xFFFF
#define INK_MAX_TILES 65535

typedef struct ink_tileset ink_tileset;
typedef struct ink_tilemap ink_tilemap;

/* Give `sheet` or `chr`. Either is copied. Tiles are numbered from 0, row by row. */
typedef struct ink_tileset_options {
    size_t size;
    const ink_surface *sheet;        /* in any format; a partial tile at an edge is left out */
    int32_t tile_width, tile_height; /* default: 8, and the width */
    int32_t margin, spacing;         /* pixels before the first tile, and between tiles */
    const uint8_t *chr;              /* NES pattern bytes: 16 for each 8x8 tile of indices 0 to 3 */
    size_t chr_length;
    ink_palette *palette; /* shared. Default: the sheet's */
    const ink_allocator *allocator;
    ink_error *error;
} ink_tileset_options;
#define INK_TILESET(...) INK_OPTIONS(ink_tileset_options, __VA_ARGS__)

typedef struct ink_map_cell {
    uint16_t tile;
    uint8_t bank; /* added to the paint's */
    uint8_t flip; /* a transposed tile that is not square is stretched to fill its cell */
} ink_map_cell;

typedef struct ink_tilemap_options {
    size_t size;
    const ink_tileset *tileset; /* borrowed: it must outlive the map */
    int32_t columns, rows;      /* at most INK_MAX_SIDE each, and INK_MAX_PIXELS cells in all */
    const ink_map_cell *cells;  /* row by row, copied. Default: all empty */
    ink_bool wrap_x, wrap_y;    /* repeat the map without end */
    const ink_allocator *allocator;
    ink_error *error;
} ink_tilemap_options;
#define INK_TILEMAP(...) INK_OPTIONS(ink_tilemap_options, __VA_ARGS__)

INK_API ink_status ink_tileset_create(ink_tileset **tileset, const ink_tileset_options *options);
INK_API void ink_tileset_destroy(ink_tileset *tileset);

INK_API size_t ink_tileset_count(const ink_tileset *tileset);
INK_API int32_t ink_tileset_tile_width(const ink_tileset *tileset);
INK_API int32_t ink_tileset_tile_height(const ink_tileset *tileset);

/* Replaces the tiles from `first` on with those of a sheet or of CHR bytes, in the tileset's own
 * format. The tile size defaults to the tileset's; `palette` and `allocator` are not used. */
INK_API ink_status ink_tileset_replace(ink_tileset *tileset, size_t first,
                                       const ink_tileset_options *tiles);

INK_API ink_status ink_tilemap_create(ink_tilemap **map, const ink_tilemap_options *options);
INK_API void ink_tilemap_destroy(ink_tilemap *map);

INK_API int32_t ink_tilemap_columns(const ink_tilemap *map);
INK_API int32_t ink_tilemap_rows(const ink_tilemap *map);

/* A cell of the map. Outside it, the cell is empty, or the repeated one where the map wraps. */
INK_API ink_map_cell ink_tilemap_get(const ink_tilemap *map, int32_t column, int32_t row);

/* Sets a cell, which must be inside the map unless it wraps that way. */
INK_API ink_status ink_tilemap_set(ink_tilemap *map, int32_t column, int32_t row,
                                   ink_map_cell cell);

/* Eight bits of your own for each tile and for each cell, such as "solid" or "in front". All start
 * as 0. A cell has its own and its tile's, and a paint's effects can choose cells by them. The
 * first cell to get any costs the map a byte for each of its cells. */
INK_API ink_status ink_tileset_set_flags(ink_tileset *tileset, size_t tile, uint8_t flags);
INK_API ink_status ink_tilemap_set_flags(ink_tilemap *map, int32_t column, int32_t row,
                                         uint8_t flags);
INK_API uint8_t ink_tilemap_flags(const ink_tilemap *map, int32_t column, int32_t row);

/* Per-line scroll: line `y` of the target looks offsets[y] further right and down in the map.
 * Lines from `count` on are not moved. The array is borrowed and read at each draw, until NULL
 * ends the effect. */
INK_API void ink_tilemap_set_line_scroll(ink_tilemap *map, const ink_point *offsets, size_t count);

/* Draws the map with its top left corner at x, y: scroll by passing minus the camera's position.
 * The cost follows the clip, not the map. Tiles are opaque unless their palette or the paint's key
 * says otherwise. */
INK_API void ink_draw_tilemap(ink_canvas *canvas, const ink_tilemap *map, int32_t x, int32_t y,
                              const ink_paint *paint);

/* Draws one tile, as a map of one cell would. */
INK_API void ink_draw_tile(ink_canvas *canvas, const ink_tileset *tileset, size_t tile, int32_t x,
                           int32_t y, const ink_paint *paint);

INK_END_DECLS

#endif
