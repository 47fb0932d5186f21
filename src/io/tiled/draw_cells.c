/* Drawing a tile layer: as one tilemap, block by block, or tile by tile in the map's order. */
#include "io/tiled/draw.h"

enum { SIDE = INKI_BLOCK_SIDE, MAX_WRAPPED_PIECES = 1 << 22 };

inki_tiled_range inki_copies_over(const inki_tiled_drawing *draw, inki_tiled_range cells,
                                  double cost)
{
    ink_rect area = draw->map->info.area;
    inki_tiled_range copies = {0, 0, 1, 1};
    if (draw->view->paint.wrap_x && area.width) {
        copies.left = inki_floor_div(cells.left - area.x, area.width);
        copies.right = inki_floor_div(cells.right - 1 - area.x, area.width) + 1;
    }
    if (draw->view->paint.wrap_y && area.height) {
        copies.top = inki_floor_div(cells.top - area.y, area.height);
        copies.bottom = inki_floor_div(cells.bottom - 1 - area.y, area.height) + 1;
    }
    double count = (double)(copies.right - copies.left) * (double)(copies.bottom - copies.top);
    if (count > 16 && count * cost > MAX_WRAPPED_PIECES) {
        inki_draw_fail(draw, INK_ERROR_LIMIT,
                       "too many copies of the wrapped map are in "
                       "sight: zoom in, or limit the distance");
        return (inki_tiled_range){0};
    }
    return copies;
}

inki_tiled_range inki_copy_offset(const ink_tiled *map, int64_t across, int64_t down)
{
    inki_tiled_range first = inki_tiled_cell_range(map, 0, 0);
    return inki_shift(
        inki_tiled_cell_range(map, across * map->info.area.width, down * map->info.area.height),
        -first.left, -first.top);
}

/* The cells whose tiles may be in sight. */
static inki_tiled_range cells_in_sight(const inki_tiled_drawing *draw)
{
    const inki_tiled_layer *layer = draw->layer;
    const ink_tiled_info *info = &draw->map->info;
    inki_tiled_range pixels = inki_shift(draw->sight, -layer->open.offset.x, -layer->open.offset.y);
    pixels.left -= INKI_MAX(layer->reach_max.x - info->tile_width, 0);
    pixels.top -= INKI_MAX(layer->reach_max.y - info->tile_height, 0);
    pixels.right -= layer->reach_min.x;
    pixels.bottom -= layer->reach_min.y;
    return inki_tiled_cells_near(draw->map, pixels);
}

static void put_tile(const inki_tiled_drawing *draw, inki_tiled_cell cell, int64_t column,
                     int64_t row)
{
    const ink_tiled *map = draw->map;
    inki_tiled_range place = inki_shift(inki_tiled_cell_range(map, column, row),
                                        draw->layer->open.offset.x, draw->layer->open.offset.y);
    if (draw->actors) {
        bool flat = map->info.orientation == INK_TILED_ORTHOGONAL ||
                    map->info.orientation == INK_TILED_OBLIQUE;
        inki_draw_actors(draw, flat ? place.bottom : inki_floor_div(place.top + place.bottom, 2));
    }
    const ink_tiled_tile *tile =
        ink_tiled_animate(&inki_cell_tile(map, cell)->open, draw->view->open.time);
    uint32_t flip = inki_cell_flip(cell);
    ink_rect box = inki_cell_box(map, cell);
    inki_tiled_range edges =
        inki_shift(inki_range_of(box), place.left, place.bottom - map->info.tile_height);
    if (inki_hex_turn(map, flip)) {
        ink_paint paint = draw->paint;
        paint.flip = flip & INK_ROTATE_180;
        inki_tiled_box exact = {(double)edges.left, (double)edges.top, box.width, box.height};
        inki_put_turned(draw, tile->image, tile->frame, paint,
                        inki_tile_matrix(map, tile->frame, flip, exact));
    } else {
        inki_put_sprite(draw, tile->image, tile->frame, flip, edges);
    }
}

/* Tile by tile */

/* How many steps stay among the `side` cells that a cell is counted into. */
static int64_t steps_within(int64_t cell, int64_t side, int32_t step)
{
    int64_t within = inki_floor_mod(cell, side);
    return step > 0 ? (side - 1 - within) / step + 1 : step < 0 ? within / -step + 1 : INT64_MAX;
}

/* Draws `count` cells along one line of the screen, a block at a time. */
static void draw_line(const inki_tiled_drawing *draw, int64_t column, int64_t row, ink_point step,
                      int64_t count)
{
    ink_rect area = draw->map->info.area;
    while (count > 0) {
        int64_t x = column;
        int64_t y = row;
        int64_t run = count;
        if (draw->view->paint.wrap_x) {
            x = area.x + inki_floor_mod(column - area.x, area.width);
            run = INKI_MIN(run, steps_within(x - area.x, area.width, step.x));
        }
        if (draw->view->paint.wrap_y) {
            y = area.y + inki_floor_mod(row - area.y, area.height);
            run = INKI_MIN(run, steps_within(y - area.y, area.height, step.y));
        }
        run = INKI_MIN(run, INKI_MIN(steps_within(x, SIDE, step.x), steps_within(y, SIDE, step.y)));
        const inki_tiled_block *block = inki_tiled_block_under(draw->layer, x, y);
        for (int64_t n = 0; block && n < run; n++) {
            inki_tiled_cell cell = block->cells[inki_cell_within(x + n * step.x, y + n * step.y)];
            if (cell) {
                put_tile(draw, cell, column + n * step.x, row + n * step.y);
            }
        }
        column += run * step.x;
        row += run * step.y;
        count -= run;
    }
}

/* A line of an isometric screen holds the cells whose column and row have one sum. */
static void draw_diagonals(const inki_tiled_drawing *draw, inki_tiled_range cells)
{
    for (int64_t sum = cells.left + cells.top; sum < cells.right + cells.bottom - 1; sum++) {
        int64_t first = INKI_MAX(cells.left, sum - cells.bottom + 1);
        int64_t end = INKI_MIN(cells.right, sum - cells.top + 1);
        draw_line(draw, first, sum - first, (ink_point){1, -1}, end - first);
    }
}

static void draw_rows(const inki_tiled_drawing *draw, inki_tiled_range cells)
{
    const ink_tiled *map = draw->map;
    for (int64_t n = 0; n < cells.bottom - cells.top; n++) {
        int64_t row = map->upwards && !draw->actors ? cells.bottom - 1 - n : cells.top + n;
        if (!map->info.stagger_columns) {
            draw_line(draw, map->leftwards ? cells.right - 1 : cells.left, row,
                      (ink_point){map->leftwards ? -1 : 1, 0}, cells.right - cells.left);
            continue;
        }
        /* The shifted columns are lower, and so in front. */
        for (int lower = 0; lower < 2; lower++) {
            int64_t first = cells.left + (inki_is_shifted(map, cells.left) != lower);
            draw_line(draw, first, row, (ink_point){2, 0}, (cells.right - first + 1) / 2);
        }
    }
}

static void draw_in_order(const inki_tiled_drawing *draw, inki_tiled_range cells)
{
    inki_tiled_range held = inki_range_of(draw->layer->open.area);
    if (draw->view->paint.wrap_x) {
        held.left = cells.left, held.right = cells.right;
    }
    if (draw->view->paint.wrap_y) {
        held.top = cells.top, held.bottom = cells.bottom;
    }
    cells = inki_overlap(cells, held);
    if (inki_range_is_empty(cells)) {
        return;
    }
    if ((double)(cells.right - cells.left) * (double)(cells.bottom - cells.top) > INT32_MAX) {
        inki_draw_fail(draw, INK_ERROR_LIMIT, "too many cells of the map are in sight");
    } else if (draw->map->info.orientation == INK_TILED_ISOMETRIC) {
        draw_diagonals(draw, cells);
    } else {
        draw_rows(draw, cells);
    }
}

/* Block by block */

/* The place in the layer's `blocks` of the next one, from `at` on, that holds any of some cells. */
static size_t next_block(const inki_tiled_layer *layer, ink_rect cells, size_t at)
{
    ink_point first = {(int32_t)inki_floor_div(cells.x, SIDE),
                       (int32_t)inki_floor_div(cells.y, SIDE)};
    while (at < layer->block_count && layer->blocks[at]->place.y * SIDE < cells.y + cells.height) {
        ink_point place = layer->blocks[at]->place;
        if (place.y < first.y || place.x < first.x) {
            at = inki_tiled_seek_block(layer, (ink_point){first.x, INKI_MAX(place.y, first.y)});
        } else if (place.x * SIDE >= cells.x + cells.width) {
            at = inki_tiled_seek_block(layer, (ink_point){first.x, place.y + 1});
        } else {
            return at;
        }
    }
    return SIZE_MAX;
}

static bool any_overhang(const inki_tiled_layer *layer, ink_rect cells)
{
    size_t at = next_block(layer, cells, 0);
    while (at != SIZE_MAX && !layer->blocks[at]->batches.overhangs) {
        at = next_block(layer, cells, at + 1);
    }
    return at != SIZE_MAX;
}

static void put_tilemap(const inki_tiled_drawing *draw, const ink_tilemap *tilemap, int64_t column,
                        int64_t row, ink_paint paint)
{
    const inki_tiled_layer *layer = draw->layer;
    int64_t width = draw->map->info.tile_width;
    inki_put_sheet(draw, tilemap, NULL, column * width + layer->open.offset.x + layer->shift.x,
                   row * draw->map->info.tile_height + layer->open.offset.y + layer->shift.y,
                   ink_tilemap_columns(tilemap) * width, paint);
}

/* The fast way, for tiles that stay in their cells and so can be drawn in any order. The block is
 * drawn `away` cells from its own place. */
static void draw_block(const inki_tiled_drawing *draw, const inki_tiled_block *block,
                       inki_tiled_range away)
{
    const inki_tiled_batches *batches = &block->batches;
    int64_t left = away.left + (int64_t)block->place.x * SIDE;
    int64_t top = away.top + (int64_t)block->place.y * SIDE;
    for (size_t n = 0; n < INKI_BLOCK_TILEMAPS && batches->tilemaps[n]; n++) {
        put_tilemap(draw, batches->tilemaps[n], left + batches->corners[n].x,
                    top + batches->corners[n].y, draw->paint);
    }
    for (int32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0, rest = batches->loose[y]; rest; x++, rest >>= 1) {
            if (rest & 1) {
                put_tile(draw, block->cells[y * SIDE + (int32_t)x], left + x, top + y);
            }
        }
    }
}

static void draw_blocks(const inki_tiled_drawing *draw, inki_tiled_range cells,
                        inki_tiled_range copies)
{
    const inki_tiled_layer *layer = draw->layer;
    ink_rect area = draw->map->info.area;
    for (int64_t down = copies.top; down < copies.bottom; down++) {
        for (int64_t across = copies.left; across < copies.right; across++) {
            inki_tiled_range away = {.left = across * area.width, .top = down * area.height};
            ink_rect part = inki_rect_of(inki_shift(cells, -away.left, -away.top));
            for (size_t at = next_block(layer, part, 0); at != SIZE_MAX;
                 at = next_block(layer, part, at + 1)) {
                draw_block(draw, layer->blocks[at], away);
            }
        }
    }
}

/* As one tilemap for each tileset, which the canvas itself wraps, warps and animates. */
static void draw_whole(const inki_tiled_drawing *draw)
{
    uint16_t shown[INKI_TILED_MAX_ANIMATED];
    ink_effects effects = draw->view->effects;
    effects.tiles = shown;
    ink_paint paint = draw->paint;
    paint.wrap_x = draw->view->paint.wrap_x;
    paint.wrap_y = draw->view->paint.wrap_y;
    for (const inki_tiled_whole *whole = draw->layer->whole;
         whole < draw->layer->whole + INKI_BLOCK_TILEMAPS && whole->tilemap; whole++) {
        effects.tile_count = 0;
        for (const inki_tiled_tile *tile = whole->tileset->animated; tile;
             tile = tile->next_animated) {
            shown[effects.tile_count++] =
                ((const inki_tiled_tile *)ink_tiled_animate(&tile->open, draw->view->open.time))
                    ->slot;
        }
        paint.effects = effects.tile_count || draw->paint.effects ? &effects : NULL;
        put_tilemap(draw, whole->tilemap, 0, 0, paint);
    }
}

void inki_draw_cells(const inki_tiled_drawing *draw)
{
    const inki_tiled_layer *layer = draw->layer;
    bool wraps = draw->view->paint.wrap_x || draw->view->paint.wrap_y;
    if (layer->too_deep) {
        inki_draw_fail(draw, INK_ERROR_LIMIT,
                       "the large tiles of a layer overlap deeper than the limit of 256");
        return;
    }
    if ((wraps || draw->warped) && layer->whole[0].tilemap && !draw->actors) {
        draw_whole(draw);
        return;
    }
    inki_tiled_range cells = cells_in_sight(draw);
    bool ordered = draw->actors || draw->map->info.orientation != INK_TILED_ORTHOGONAL ||
                   any_overhang(layer, wraps ? layer->open.area : inki_rect_of(cells));
    ink_rect area = draw->map->info.area;
    inki_tiled_range copies = inki_copies_over(draw, cells, (double)area.width * area.height);
    if (!ordered) {
        draw_blocks(draw, cells, copies);
    } else if (!inki_range_is_empty(copies) && (!wraps || area.width)) {
        draw_in_order(draw, cells);
    }
}
