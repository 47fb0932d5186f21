/* The verbs that draw tiles. */
#include "canvas/verbs.h"
#include "raster/strips.h"

static void stamp_tiles(ink_canvas *canvas, const ink_tilemap *map, int32_t x, int32_t y,
                        const inki_paint *paint)
{
    inki_strip strip = inki_start_strips(map, x, y, paint, canvas->clip);
    while (inki_next_strip(&strip)) {
        for (inki_strip_tile tile = {0}; inki_next_tile(&strip, &tile);) {
            inki_stamp_area(canvas->cells, tile.area, paint->stamp);
        }
    }
}

void ink_draw_tilemap(ink_canvas *canvas, const ink_tilemap *map, int32_t x, int32_t y,
                      const ink_paint *paint)
{
    inki_paint resolved;
    if (!inki_accept_object(canvas, map, "tilemap") ||
        !inki_accept_paint(canvas, &resolved, paint, &map->tileset->tiles) ||
        canvas->clip.width == 0) {
        return;
    }
    canvas->backend->tilemap(canvas, map, x, y, &resolved);
    if (inki_stamps(resolved.stamp)) {
        stamp_tiles(canvas, map, x, y, &resolved);
    }
}

void ink_draw_tile(ink_canvas *canvas, const ink_tileset *tileset, size_t tile, int32_t x,
                   int32_t y, const ink_paint *paint)
{
    if (inki_accept_object(canvas, tileset, "tileset")) {
        ink_map_cell cell = {.tile = (uint16_t)INKI_MIN(tile, INK_NO_TILE)};
        ink_tilemap map = {tileset, &cell, .columns = 1, .rows = 1, .banks = {1}};
        ink_draw_tilemap(canvas, &map, x, y, paint);
    }
}
