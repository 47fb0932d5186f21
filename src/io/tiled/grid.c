/* Between cells and pixels, in each of Tiled's orientations. A staggered grid is a hexagonal one
 * whose straight sides have no length, and an orthogonal grid is an oblique one with no skew. */
#include "io/tiled/map.h"

/* A staggered grid, seen as shifted rows. Where columns are shifted, x and y trade places. */
typedef struct honeycomb {
    int64_t width, height; /* of a cell, which Tiled rounds down to make them fit together */
    int64_t slope;         /* the height of the pointed part at its top, and at its bottom */
    int64_t pitch;         /* from one row to the next */
} honeycomb;

static bool is_staggered(const ink_tiled *map)
{
    return map->info.orientation == INK_TILED_STAGGERED ||
           map->info.orientation == INK_TILED_HEXAGONAL;
}

static honeycomb honeycomb_of(const ink_tiled *map)
{
    const ink_tiled_info *info = &map->info;
    int64_t across = info->stagger_columns ? info->tile_height : info->tile_width;
    int64_t down = info->stagger_columns ? info->tile_width : info->tile_height;
    int64_t slope = (down - info->hex_side) / 2;
    return (honeycomb){across / 2 * 2, 2 * slope + info->hex_side, slope, slope + info->hex_side};
}

static inki_tiled_range as_rows(const ink_tiled *map, inki_tiled_range range)
{
    return map->info.stagger_columns
               ? (inki_tiled_range){range.top, range.left, range.bottom, range.right}
               : range;
}

static inki_tiled_range one_at(int64_t x, int64_t y)
{
    return (inki_tiled_range){x, y, x + 1, y + 1};
}

static int64_t whole(double value)
{
    return (int64_t)floor(fmin(fmax(value, -0x1p30), 0x1p30));
}

ink_tiled_vertex inki_tiled_project(const ink_tiled *map, ink_tiled_vertex point)
{
    double width = map->info.tile_width;
    double height = map->info.tile_height;
    if (map->info.orientation == INK_TILED_ISOMETRIC) {
        return (ink_tiled_vertex){(point.x - point.y) * width / (2 * height) +
                                      (double)map->top_corner,
                                  (point.x + point.y) / 2};
    }
    return (ink_tiled_vertex){point.x + point.y * map->skew.x / height,
                              point.y + point.x * map->skew.y / width};
}

ink_tiled_vertex inki_tiled_unproject(const ink_tiled *map, ink_tiled_vertex pixel)
{
    double width = map->info.tile_width;
    double height = map->info.tile_height;
    if (map->info.orientation == INK_TILED_ISOMETRIC) {
        double across = (pixel.x - (double)map->top_corner) * height / width;
        return (ink_tiled_vertex){pixel.y + across, pixel.y - across};
    }
    double scale = 1 - map->skew.x * map->skew.y / (width * height);
    return (ink_tiled_vertex){(pixel.x - pixel.y * map->skew.x / height) / scale,
                              (pixel.y - pixel.x * map->skew.y / width) / scale};
}

inki_tiled_range inki_tiled_cell_range(const ink_tiled *map, int64_t column, int64_t row)
{
    int64_t width = map->info.tile_width;
    int64_t height = map->info.tile_height;
    if (is_staggered(map)) {
        honeycomb comb = honeycomb_of(map);
        inki_tiled_range cell = as_rows(map, one_at(column, row));
        int64_t x = cell.left * comb.width + (inki_is_shifted(map, cell.top) ? comb.width / 2 : 0);
        return as_rows(map, inki_shift((inki_tiled_range){0, 0, comb.width, comb.height}, x,
                                       cell.top * comb.pitch));
    }
    inki_tiled_range box = {0, 0, width, height};
    if (map->info.orientation == INK_TILED_ISOMETRIC) {
        return inki_shift(box,
                          inki_floor_div((column - row) * width, 2) + map->top_corner - width / 2,
                          inki_floor_div((column + row) * height + 1, 2));
    }
    return inki_shift(box, column * width + (row + 1) * map->skew.x,
                      row * height + column * map->skew.y);
}

inki_tiled_range inki_tiled_pixels_of(const ink_tiled *map, ink_rect cells)
{
    inki_tiled_range range = inki_range_of(cells);
    int64_t width = map->info.tile_width;
    int64_t height = map->info.tile_height;
    if (inki_range_is_empty(range)) {
        return (inki_tiled_range){0};
    }
    if (is_staggered(map)) {
        honeycomb comb = honeycomb_of(map);
        range = as_rows(map, range);
        bool first = inki_is_shifted(map, range.top);
        bool several = range.bottom - range.top > 1;
        return as_rows(map, (inki_tiled_range){
                                range.left * comb.width + (first && !several ? comb.width / 2 : 0),
                                range.top * comb.pitch,
                                range.right * comb.width + (first || several ? comb.width / 2 : 0),
                                range.bottom * comb.pitch + comb.slope});
    }
    if (map->info.orientation == INK_TILED_ISOMETRIC) {
        int64_t side = (int64_t)cells.width + cells.height;
        return inki_shift((inki_tiled_range){0, 0, side * width / 2, side * height / 2},
                          (range.left - range.bottom) * width / 2 + map->top_corner,
                          (range.left + range.top) * height / 2);
    }
    int64_t across[] = {range.top * map->skew.x, range.bottom * map->skew.x};
    int64_t down[] = {range.left * map->skew.y, range.right * map->skew.y};
    return (inki_tiled_range){range.left * width + INKI_MIN(across[0], across[1]),
                              range.top * height + INKI_MIN(down[0], down[1]),
                              range.right * width + INKI_MAX(across[0], across[1]),
                              range.bottom * height + INKI_MAX(down[0], down[1])};
}

/* A pixel under the top edge of a row's cells is in that row. One above it is in the row before. */
static inki_tiled_range staggered_cell_at(const ink_tiled *map, inki_tiled_range pixel)
{
    honeycomb comb = honeycomb_of(map);
    int64_t row = inki_floor_div(pixel.top, comb.pitch);
    int64_t x =
        inki_floor_mod(pixel.left - (inki_is_shifted(map, row) ? comb.width / 2 : 0), comb.width);
    int64_t from_middle = llabs(2 * x + 1 - comb.width); /* in halves of a pixel, like the next */
    int64_t from_top = 2 * (pixel.top - row * comb.pitch) + 1;
    row -= from_top * comb.width < 2 * from_middle * comb.slope;
    return one_at(
        inki_floor_div(pixel.left - (inki_is_shifted(map, row) ? comb.width / 2 : 0), comb.width),
        row);
}

static inki_tiled_range cell_at(const ink_tiled *map, int64_t x, int64_t y)
{
    const ink_tiled_info *info = &map->info;
    if (is_staggered(map)) {
        return as_rows(map, staggered_cell_at(map, as_rows(map, one_at(x, y))));
    }
    if (info->orientation == INK_TILED_ORTHOGONAL) {
        return one_at(inki_floor_div(x, info->tile_width), inki_floor_div(y, info->tile_height));
    }
    ink_tiled_vertex point =
        inki_tiled_unproject(map, (ink_tiled_vertex){(double)x + 0.5, (double)y + 0.5});
    double width = info->orientation == INK_TILED_ISOMETRIC ? info->tile_height : info->tile_width;
    return one_at(whole(point.x / width), whole(point.y / info->tile_height));
}

inki_tiled_range inki_tiled_cells_near(const ink_tiled *map, inki_tiled_range pixels)
{
    /* A cell whose rectangle meets the pixels lies wholly within this margin of them. */
    if (map->info.orientation != INK_TILED_ORTHOGONAL) {
        int64_t across = map->info.tile_width + abs(map->skew.x);
        int64_t down = map->info.tile_height + abs(map->skew.y);
        pixels = (inki_tiled_range){pixels.left - across, pixels.top - down, pixels.right + across,
                                    pixels.bottom + down};
    }
    inki_tiled_range cells = {0};
    for (int corner = 0; corner < 4; corner++) {
        cells = inki_unite(cells, cell_at(map, corner & 1 ? pixels.right - 1 : pixels.left,
                                          corner & 2 ? pixels.bottom - 1 : pixels.top));
    }
    return cells;
}

ink_point ink_tiled_cell_at(const ink_tiled *map, int32_t x, int32_t y)
{
    inki_tiled_range cell = map ? cell_at(map, x, y) : (inki_tiled_range){0};
    return (ink_point){(int32_t)cell.left, (int32_t)cell.top};
}

ink_rect ink_tiled_cell_bounds(const ink_tiled *map, int32_t column, int32_t row)
{
    if (map && map->info.orientation == INK_TILED_OBLIQUE) {
        return inki_rect_of(inki_tiled_pixels_of(map, (ink_rect){column, row, 1, 1}));
    }
    return map ? inki_rect_of(inki_tiled_cell_range(map, column, row)) : (ink_rect){0};
}

/* Whether any pixel of a box is in a cell. Cells are convex, and all but oblique ones are
 * symmetric, so the pixel that is nearest to the middle decides. */
static bool touches(const ink_tiled *map, inki_tiled_range box, int32_t column, int32_t row)
{
    inki_tiled_range around = inki_range_of(ink_tiled_cell_bounds(map, column, row));
    if (map->info.orientation == INK_TILED_OBLIQUE) {
        return !inki_range_is_empty(inki_overlap(box, around));
    }
    int64_t x =
        INKI_MIN(INKI_MAX(inki_floor_div(around.left + around.right, 2), box.left), box.right - 1);
    int64_t y =
        INKI_MIN(INKI_MAX(inki_floor_div(around.top + around.bottom, 2), box.top), box.bottom - 1);
    inki_tiled_range cell = cell_at(map, x, y);
    return cell.left == column && cell.top == row;
}

const ink_tiled_tile *ink_tiled_touch(const ink_tiled_layer *layer, ink_rect box,
                                      const char *property, ink_point *cell)
{
    if (!layer || box.width <= 0 || box.height <= 0) {
        return NULL;
    }
    const ink_tiled *map = ((const inki_tiled_layer *)layer)->map;
    inki_tiled_range pixels = inki_shift(inki_range_of(box), -layer->offset.x, -layer->offset.y);
    ink_rect near =
        inki_rect_of(inki_overlap(inki_tiled_cells_near(map, pixels), inki_range_of(layer->area)));
    for (int32_t row = near.y; row < near.y + near.height; row++) {
        for (int32_t column = near.x; column < near.x + near.width; column++) {
            const ink_tiled_tile *tile = ink_tiled_get_tile(layer, column, row, NULL);
            if (tile && (!property || ink_tiled_number(tile->properties, property, 0) != 0) &&
                touches(map, pixels, column, row)) {
                if (cell) {
                    *cell = (ink_point){column, row};
                }
                return tile;
            }
        }
    }
    return NULL;
}
