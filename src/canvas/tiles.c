/* The verbs that draw tiles. */
#include "canvas/verbs.h"
#include "raster/strips.h"

/* The nearest place with 32 bits that shows the same. */
static int32_t narrow_place(int64_t place, bool wraps, int64_t period)
{
    return inki_saturate(wraps && place != (int32_t)place ? place % period : place);
}

void inki_put_tilemap(ink_canvas *canvas, const ink_tilemap *map, int64_t x, int64_t y,
                      const inki_paint *paint)
{
    if (canvas->clip.width == 0) {
        return;
    }
    ink_point pitch = inki_map_pitch(map, paint);
    ink_point at = {narrow_place(x, map->wrap_x, (int64_t)pitch.x * map->columns),
                    narrow_place(y, map->wrap_y, (int64_t)pitch.y * map->rows)};
    canvas->backend->tilemap(canvas, map, at.x, at.y, paint);
    inki_strip strip = inki_start_strips(map, at.x, at.y, paint, canvas->clip);
    while (inki_stamps(paint->stamp) && inki_next_strip(&strip)) {
        for (inki_strip_tile tile = {0}; inki_next_tile(&strip, &tile);) {
            inki_stamp_area(canvas->cells, tile.area, paint->stamp);
        }
    }
}

void ink_draw_tilemap(ink_canvas *canvas, const ink_tilemap *map, int32_t x, int32_t y,
                      const ink_paint *paint)
{
    ink_paint spare;
    paint = inki_accept_object(canvas, map, "tilemap")
                ? inki_accept_paint(canvas, &spare, paint, &map->tileset->tiles)
                : NULL;
    if (!paint) {
        return;
    }
    inki_subject subject = {&map->tileset->tiles, map, .x = (int64_t)x - canvas->camera.x,
                            .y = (int64_t)y - canvas->camera.y};
    if (inki_is_elaborate(paint)) {
        inki_draw_subject(canvas, &subject, paint);
    } else {
        inki_paint resolved;
        inki_resolve_paint(&resolved, paint, inki_use_on(canvas, subject.source));
        inki_put_tilemap(canvas, map, subject.x, subject.y, &resolved);
    }
}

void ink_draw_tile(ink_canvas *canvas, const ink_tileset *tileset, size_t tile, int32_t x,
                   int32_t y, const ink_paint *paint)
{
    if (!inki_accept_object(canvas, tileset, "tileset")) {
        return;
    }
    /* In memory, one tile is quicker as a sprite. The two differ only for a tile that is transposed
     * and not square, and in what later fields do. */
    const ink_surface *tiles = &tileset->tiles;
    if (!canvas->backend->download && tile < tileset->count &&
        (!paint || (inki_has_only_first_fields(paint) && (tiles->width == tileset->tile_height ||
                                                          !(paint->flip & INK_FLIP_DIAGONAL))))) {
        ink_draw(canvas, tiles,
                 &(ink_rect){0, (int32_t)tile * tileset->tile_height, tiles->width,
                             tileset->tile_height},
                 x, y, paint);
        return;
    }
    ink_map_cell cell = {.tile = (uint16_t)INKI_MIN(tile, INK_NO_TILE)};
    ink_tilemap map = {tileset,   &cell,        .columns = 1,
                       .rows = 1, .banks = {1}, .hash = inki_scramble(tile + 1)};
    ink_draw_tilemap(canvas, &map, x, y, paint);
}
