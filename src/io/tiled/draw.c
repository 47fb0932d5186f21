/* Drawing a Tiled map, with nothing but the canvas's own verbs. */
#include "io/tiled/map.h"

enum { SIDE = INKI_BLOCK_SIDE, BATCH = 256 };

/* Draws one layer. Sprites wait in it until the image or the size changes. */
typedef struct layer_drawing {
    ink_canvas *canvas;
    const inki_tiled_layer *layer;
    ink_paint paint;
    ink_rect clip;
    int64_t x, y; /* where the map's origin is on the target, for this layer */
    uint64_t time;

    const ink_surface *image;
    ink_point size; /* zero for each sprite's own */
    size_t count;
    ink_sprite *sprites; /* room for BATCH */
} layer_drawing;

/* Columns and rows, with both ends included. */
typedef struct range {
    int32_t left, top, right, bottom;
} range;

static void flush(layer_drawing *draw)
{
    if (draw->count) {
        ink_paint sized = draw->paint;
        sized.width = draw->size.x;
        sized.height = draw->size.y;
        const ink_paint *paint = &sized;
        ink_draw_sprites(draw->canvas, draw->image, draw->sprites, draw->count, &paint, 1);
        draw->count = 0;
    }
}

static ink_rect visible_part(const layer_drawing *draw, int64_t x, int64_t y, ink_rect box)
{
    return inki_clip_edges(draw->clip, x + box.x, y + box.y, x + box.x + box.width,
                           y + box.y + box.height);
}

/* Stretches a frame over `box`, which is given from x, y on the target. */
static void add_sprite(layer_drawing *draw, const ink_surface *image, ink_rect frame, uint32_t flip,
                       int64_t x, int64_t y, ink_rect box)
{
    if (visible_part(draw, x, y, box).width == 0) {
        return;
    }
    bool transposed = flip & INK_FLIP_DIAGONAL;
    bool own_size = box.width == (transposed ? frame.height : frame.width) &&
                    box.height == (transposed ? frame.width : frame.height);
    ink_point size = own_size ? (ink_point){0, 0} : (ink_point){box.width, box.height};
    if (draw->count == BATCH || image != draw->image || size.x != draw->size.x ||
        size.y != draw->size.y) {
        flush(draw);
        draw->image = image;
        draw->size = size;
    }
    draw->sprites[draw->count++] = (ink_sprite){.x = (int32_t)(x + box.x),
                                                .y = (int32_t)(y + box.y),
                                                .frame = frame,
                                                .flip = (uint16_t)flip};
}

/* Tile layers */

static int32_t cell_under(int64_t pixel, int32_t pitch)
{
    int64_t cell = inki_floor_div(pixel, pitch);
    return (int32_t)INKI_MIN(INKI_MAX(cell, -INKI_TILED_MAX_COLUMN * 4), INKI_TILED_MAX_COLUMN * 4);
}

/* The cells whose tiles may reach the clip. */
static range cells_in_sight(const layer_drawing *draw)
{
    const inki_tiled_layer *layer = draw->layer;
    const ink_tiled_info *info = &layer->map->info;
    int64_t left = draw->clip.x - draw->x - layer->open.offset.x;
    int64_t top = draw->clip.y - draw->y - layer->open.offset.y;
    return (range){cell_under(left - layer->reach_max.x, info->tile_width) + 1,
                   cell_under(top - layer->reach_max.y, info->tile_height) + 1,
                   cell_under(left + draw->clip.width - 1 - layer->reach_min.x, info->tile_width),
                   cell_under(top + draw->clip.height - 1 - layer->reach_min.y, info->tile_height)};
}

/* The part of a range that is in a block, counted from the block's corner. */
static range within_block(range cells, const inki_tiled_block *block)
{
    int32_t x = block->place.x * SIDE;
    int32_t y = block->place.y * SIDE;
    return (range){INKI_MAX(cells.left - x, 0), INKI_MAX(cells.top - y, 0),
                   INKI_MIN(cells.right - x, SIDE - 1), INKI_MIN(cells.bottom - y, SIDE - 1)};
}

/* Walks the rows of blocks that exist in a range of cells, upwards or downwards. */
typedef struct block_rows {
    range blocks;      /* what is left to visit */
    size_t first, end; /* the current row's places in the layer's `blocks` */
} block_rows;

static block_rows start_rows(range cells)
{
    return (block_rows){.blocks = {cell_under(cells.left, SIDE), cell_under(cells.top, SIDE),
                                   cell_under(cells.right, SIDE), cell_under(cells.bottom, SIDE)}};
}

static bool next_row(block_rows *rows, const inki_tiled_layer *layer)
{
    range *rest = &rows->blocks;
    bool upwards = layer->map->upwards;
    size_t at = upwards ? inki_tiled_seek_block(layer, (ink_point){INT32_MAX, rest->bottom}) - 1
                        : inki_tiled_seek_block(layer, (ink_point){INT32_MIN, rest->top});
    if (at >= layer->block_count) {
        return false;
    }
    int32_t row = layer->blocks[at]->place.y;
    if (row < rest->top || row > rest->bottom) {
        return false;
    }
    rows->first = inki_tiled_seek_block(layer, (ink_point){rest->left, row});
    rows->end = inki_tiled_seek_block(layer, (ink_point){rest->right + 1, row});
    if (upwards) {
        rest->bottom = row - 1;
    } else {
        rest->top = row + 1;
    }
    return true;
}

static int64_t column_x(const layer_drawing *draw, const inki_tiled_block *block, int32_t x)
{
    return draw->x + draw->layer->open.offset.x +
           (int64_t)(block->place.x * SIDE + x) * draw->layer->map->info.tile_width;
}

static int64_t row_y(const layer_drawing *draw, const inki_tiled_block *block, int32_t y)
{
    return draw->y + draw->layer->open.offset.y +
           (int64_t)(block->place.y * SIDE + y) * draw->layer->map->info.tile_height;
}

/* Adds the tiles in `chosen`, a bit for each column, of one row of a block. */
static void add_cells(layer_drawing *draw, const inki_tiled_block *block, range part, int32_t y,
                      uint32_t chosen)
{
    const ink_tiled *map = draw->layer->map;
    for (int32_t n = 0; chosen && n <= part.right - part.left; n++) {
        int32_t x = map->leftwards ? part.right - n : part.left + n;
        inki_tiled_cell cell = block->cells[y * SIDE + x];
        if (cell && chosen >> x & 1) {
            const ink_tiled_tile *tile =
                ink_tiled_animate(&inki_cell_tile(map, cell)->open, draw->time);
            add_sprite(draw, tile->image, tile->frame, inki_cell_flip(cell),
                       column_x(draw, block, x), row_y(draw, block, y), inki_cell_box(map, cell));
        }
    }
}

/* The fast way, for tiles that stay in their cells and so can be drawn in any order. */
static void draw_block(layer_drawing *draw, const inki_tiled_block *block, range cells)
{
    const inki_tiled_batches *batches = &block->batches;
    for (size_t n = 0; n < INKI_BLOCK_TILEMAPS && batches->tilemaps[n]; n++) {
        int64_t x = column_x(draw, block, batches->corners[n].x) + draw->layer->shift.x;
        int64_t y = row_y(draw, block, batches->corners[n].y) + draw->layer->shift.y;
        ink_draw_tilemap(draw->canvas, batches->tilemaps[n], (int32_t)x, (int32_t)y, &draw->paint);
    }
    range part = within_block(cells, block);
    for (int32_t y = part.top; y <= part.bottom; y++) {
        add_cells(draw, block, part, y, batches->loose[y]);
    }
}

/* Every tile of a row of blocks as a sprite, in the map's order. */
static void draw_in_order(layer_drawing *draw, const block_rows *rows, range cells)
{
    const ink_tiled *map = draw->layer->map;
    for (int32_t line = 0; line < SIDE; line++) {
        int32_t y = map->upwards ? SIDE - 1 - line : line;
        for (size_t n = 0; rows->first + n < rows->end; n++) {
            const inki_tiled_block *block =
                draw->layer->blocks[map->leftwards ? rows->end - 1 - n : rows->first + n];
            range part = within_block(cells, block);
            if (y >= part.top && y <= part.bottom) {
                add_cells(draw, block, part, y, UINT32_MAX);
            }
        }
    }
}

static bool any_overhang(const inki_tiled_layer *layer, range cells)
{
    for (block_rows rows = start_rows(cells); next_row(&rows, layer);) {
        for (size_t n = rows.first; n < rows.end; n++) {
            if (layer->blocks[n]->batches.overhangs) {
                return true;
            }
        }
    }
    return false;
}

static void draw_tiles(layer_drawing *draw)
{
    range cells = cells_in_sight(draw);
    bool ordered = any_overhang(draw->layer, cells);
    for (block_rows rows = start_rows(cells); next_row(&rows, draw->layer);) {
        if (ordered) {
            draw_in_order(draw, &rows, cells);
            continue;
        }
        for (size_t n = rows.first; n < rows.end; n++) {
            draw_block(draw, draw->layer->blocks[n], cells);
        }
    }
}

/* Object and image layers */

/* The canvas turns sprites only by quarters, so any other angle is drawn texel by texel. */
static void draw_slanted(layer_drawing *draw, const inki_tiled_object *object,
                         const ink_tiled_tile *tile, ink_rect area)
{
    inki_tiled_box box = object->sprite;
    ink_tiled_vertex turn = object->direction;
    uint32_t flip = object->open.flip;
    bool transposed = flip & INK_FLIP_DIAGONAL;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            double dx = (double)(x - draw->x) + 0.5 - object->pivot.x;
            double dy = (double)(y - draw->y) + 0.5 - object->pivot.y;
            double u = (dx * turn.x + dy * turn.y - box.x) / box.width;
            double v = (dy * turn.x - dx * turn.y - box.y) / box.height;
            u = flip & INK_FLIP_X ? 1 - u : u;
            v = flip & INK_FLIP_Y ? 1 - v : v;
            if (u >= 0 && u < 1 && v >= 0 && v < 1) {
                ink_rect frame = tile->frame;
                ink_rect texel = {frame.x + (int32_t)((transposed ? v : u) * frame.width),
                                  frame.y + (int32_t)((transposed ? u : v) * frame.height), 1, 1};
                add_sprite(draw, tile->image, texel, 0, x, y, (ink_rect){0, 0, 1, 1});
            }
        }
    }
}

static unsigned quarter_turns(ink_tiled_vertex direction)
{
    if (direction.y != 0) {
        return direction.y > 0 ? INK_ROTATE_90 : INK_ROTATE_270;
    }
    return direction.x < 0 ? INK_ROTATE_180 : 0;
}

static void draw_objects(layer_drawing *draw)
{
    for (size_t n = 0; n < draw->layer->sprite_count; n++) {
        const inki_tiled_object *object = draw->layer->sprites[n];
        const ink_tiled_tile *tile = ink_tiled_animate(object->open.tile, draw->time);
        if (inki_is_slanted(object)) {
            draw_slanted(draw, object, tile, visible_part(draw, draw->x, draw->y, object->cover));
        } else {
            unsigned flip = inki_compose_flips(object->open.flip, quarter_turns(object->direction));
            add_sprite(draw, tile->image, tile->frame, flip, draw->x, draw->y, object->cover);
        }
    }
}

static void draw_image(layer_drawing *draw)
{
    const inki_tiled_layer *layer = draw->layer;
    ink_rect whole = {0, 0, ink_surface_width(layer->open.image),
                      ink_surface_height(layer->open.image)};
    int64_t x = draw->x + layer->open.offset.x;
    int64_t y = draw->y + layer->open.offset.y;
    if (!layer->repeater) {
        add_sprite(draw, layer->open.image, whole, 0, x, y, whole);
        return;
    }
    x = layer->repeats_x ? x % whole.width : x;
    y = layer->repeats_y ? y % whole.height : y;
    if (llabs(x) <= INT32_MAX && llabs(y) <= INT32_MAX) {
        ink_draw_tilemap(draw->canvas, layer->repeater, (int32_t)x, (int32_t)y, &draw->paint);
    }
}

/* Whole maps */

static ink_color multiply_light(ink_color light, ink_color tint, const ink_surface *target)
{
    if (tint == INK_UNSET || !inki_color_is_valid(light)) {
        return light; /* the canvas explains a bad one */
    }
    const ink_palette *palette = ink_surface_palette(target);
    ink_rgba color = INK_IS_RGB(light) ? inki_opaque(light) : INKI_WHITE;
    if (INK_IS_INDEX(light) && palette) {
        color = ink_palette_colors(palette)[INK_COLOR_VALUE(light)];
    }
    return inki_tiled_multiply(INK_RGB(inki_rgb_of(color)), tint);
}

static ink_paint layer_paint(const ink_tiled_layer *layer, const ink_paint *given,
                             const ink_surface *target)
{
    ink_paint paint = given ? *given : (ink_paint){.size = sizeof paint};
    paint.flip = 0;
    paint.width = paint.height = 0;
    paint.light = multiply_light(paint.light, layer->tint, target);
    if (layer->opacity < 255 && inki_opacity_is_valid(paint.opacity)) {
        unsigned opacity = paint.opacity ? paint.opacity & 255 : 255;
        paint.opacity = INK_OPACITY(inki_mul(opacity, (unsigned)layer->opacity));
    }
    return paint;
}

/* How far parallax moves a layer: not at all when the parallax origin is in mid-target. */
static int32_t parallax_shift(double factor, int32_t target_side, int64_t at, double origin)
{
    return inki_tiled_pixel((1 - factor) * (target_side / 2.0 - (double)at - origin));
}

static void draw_layer(ink_canvas *canvas, const inki_tiled_layer *layer, int64_t x, int64_t y,
                       const ink_tiled_view *view)
{
    const ink_surface *target = ink_canvas_target(canvas);
    if (!view->no_parallax) {
        ink_tiled_vertex origin = layer->map->parallax_origin;
        x += parallax_shift(layer->open.parallax_x, ink_surface_width(target), x, origin.x);
        y += parallax_shift(layer->open.parallax_y, ink_surface_height(target), y, origin.y);
    }
    ink_sprite sprites[BATCH];
    layer_drawing draw = {.canvas = canvas,
                          .layer = layer,
                          .paint = layer_paint(&layer->open, view->paint, target),
                          .clip = ink_canvas_clip(canvas),
                          .x = x,
                          .y = y,
                          .time = view->time,
                          .sprites = sprites};
    if (layer->block_count) {
        draw_tiles(&draw);
    } else if (layer->open.image) {
        draw_image(&draw);
    } else {
        draw_objects(&draw);
    }
    flush(&draw);
}

bool inki_tiled_shows(const inki_tiled_layer *layer, const ink_tiled_view *view)
{
    if (view->hide_objects && layer->open.kind == INK_TILED_OBJECT_LAYER) {
        return false;
    }
    const ink_tiled_layer *at = &layer->open;
    while (at && at != view->layer && !((const inki_tiled_layer *)at)->hidden) {
        at = at->group;
    }
    return at == view->layer;
}

void inki_tiled_draw(ink_canvas *canvas, const ink_tiled *map, int64_t x, int64_t y,
                     const ink_tiled_view *view)
{
    if (view->background && map->info.background) {
        ink_rect clip = ink_canvas_clip(canvas);
        ink_fill_rect(
            canvas, clip.x, clip.y, clip.width, clip.height, map->info.background,
            INK_PAINT(.opacity = INK_OPACITY(map->info.background_alpha), .role = INK_ROLE_PAPER));
    }
    for (const inki_tiled_layer *layer = map->layers; layer; layer = layer->next) {
        if (inki_tiled_shows(layer, view)) {
            draw_layer(canvas, layer, x, y, view);
        }
    }
}

ink_status inki_tiled_import_view(ink_tiled_view *view, ink_paint *paint, const ink_tiled *map,
                                  const ink_tiled_view *given, ink_error *error)
{
    ink_status status = INKI_IMPORT_WITH(ink_tiled_view, reserved, view, given, error);
    status = status ? status : inki_refuse_reserved(view->reserved, "ink_tiled_view", error);
    status = status ? status : INKI_IMPORT_WITH(ink_paint, blink, paint, view->paint, error);
    view->paint = view->paint ? paint : NULL;
    if (status == INK_OK && !map) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "the Tiled map is NULL");
    }
    if (status == INK_OK && view->layer && ((const inki_tiled_layer *)view->layer)->map != map) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "ink_tiled_view.layer is of another map");
    }
    return status;
}

void ink_draw_tiled(ink_canvas *canvas, const ink_tiled *map, int32_t x, int32_t y,
                    const ink_tiled_view *view)
{
    ink_tiled_view full;
    ink_paint paint;
    ink_error error;
    if (inki_tiled_import_view(&full, &paint, map, view, &error) != INK_OK) {
        ink_canvas_report(canvas, &error);
    } else if (canvas) {
        inki_tiled_draw(canvas, map, x, y, &full);
    }
}
