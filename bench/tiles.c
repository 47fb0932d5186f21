#include "art.h"
#include "workloads.h"

#include <math.h>

static ink_surface *make_tile_sheet(race *contest, layer_recipe recipe)
{
    int32_t side = recipe.side;
    ink_surface *sheet =
        race_surface(contest, INK_SURFACE(.width = 16 * side, .height = 16 * side,
                                          .palette = recipe.own_palette ? contest->palette : NULL));
    for (int32_t at = 0; at < 256 * side * side; at++) {
        ink_surface_row(sheet, 0)[at] = (uint8_t)art_random(recipe.one_bit ? 2 : 4);
    }
    for (int32_t tile = 0; tile < 256 && recipe.percent_empty; tile++) {
        art_blob(sheet, (ink_rect){tile % 16 * side, tile / 16 * side, side, side}, 3);
    }
    return sheet;
}

static void list_tiles(const race *contest, replay *scene, const layer *tiles,
                       const ink_surface *sheet, const ink_point *scroll, int32_t side)
{
    for (int32_t y = scroll ? 0 : tiles->at.y % side; y < contest->height; y += scroll ? 1 : side) {
        int32_t left = tiles->at.x - (scroll ? scroll[y].x : 0);
        int32_t down = y - tiles->at.y;
        for (int32_t x = left % side; x < contest->width; x += side) {
            ink_map_cell cell = ink_tilemap_get(tiles->map, (x - left) / side, down / side);
            baking picture = {sheet,
                              {cell.tile % 16 * side, cell.tile / 16 * side, side, side},
                              cell.flip,
                              cell.bank,
                              .keyed = tiles->paint.key};
            if (cell.tile != INK_NO_TILE) {
                replay_add(scene, picture, x, y, down % side, scroll ? 1 : side);
            }
        }
    }
}

layer *make_layer(race *contest, replay *scene, layer_recipe recipe)
{
    recipe.side = recipe.side ? recipe.side : 8;
    bool wraps = recipe.columns != 0;
    int32_t columns = wraps ? recipe.columns : contest->width / recipe.side + 32;
    int32_t rows = wraps ? recipe.rows : contest->height / recipe.side + 32;
    ink_surface *sheet = make_tile_sheet(contest, recipe);
    ink_tileset *tileset =
        race_tileset(contest, INK_TILESET(.sheet = sheet, .tile_width = recipe.side));
    layer *made = race_allocate(contest, sizeof *made);
    made->map = race_tilemap(contest, INK_TILEMAP(.tileset = tileset, .columns = columns,
                                                  .rows = rows, .wrap_x = wraps, .wrap_y = wraps));
    for (int32_t at = 0; at < columns * rows; at++) {
        ink_map_cell cell = {.tile = (uint16_t)art_random(256)};
        cell.bank = recipe.one_bit ? 0 : (uint8_t)(4 * art_random(8));
        cell.flip = (uint8_t)art_random(4);
        if ((int32_t)art_random(100) >= recipe.percent_empty) {
            must(ink_tilemap_set(made->map, at % columns, at / columns, cell));
        }
    }
    made->at = (ink_point){-83 - recipe.percent_empty, -45};
    made->paint = *INK_PAINT(.key = recipe.percent_empty ? INK_INDEX(0) : INK_UNSET);

    ink_point *scroll = NULL;
    if (recipe.line_scroll) {
        scroll = race_allocate(contest, (size_t)contest->height * sizeof *scroll);
        for (int32_t y = 0; y < contest->height; y++) {
            scroll[y].x = (int32_t)(40 + 40 * sin(y / 9.0));
        }
        ink_tilemap_set_line_scroll(made->map, scroll, (size_t)contest->height);
    }
    if (scene) {
        list_tiles(contest, scene, made, sheet, scroll, recipe.side);
    }
    return made;
}

void draw_layer(ink_canvas *canvas, const layer *tiles)
{
    ink_draw_tilemap(canvas, tiles->map, tiles->at.x, tiles->at.y, &tiles->paint);
}

static void run_layer(void *state)
{
    const lane *ours = state;
    draw_layer(ours->canvas, ours->work);
}

static void race_layer(race *contest, layer_recipe recipe)
{
    replay *scene = replay_create(contest);
    race_enter_ours(contest, run_layer, make_layer(contest, scene, recipe));
    replay_enter(scene, NULL, NULL, NULL);
}

void tiles_small(race *contest)
{
    race_output(contest, 256, 240, 0, INK_FORMAT_INDEX8, 32);
    race_layer(contest, (layer_recipe){0});
}

void tiles_1080p(race *contest)
{
    race_output(contest, 1920, 1080, 0, INK_FORMAT_INDEX8, 32);
    race_layer(contest, (layer_recipe){0});
}

void tiles_16x16(race *contest)
{
    race_output(contest, 640, 360, 0, INK_FORMAT_INDEX8, 32);
    race_layer(contest, (layer_recipe){.side = 16});
}

void tiles_wrapped(race *contest)
{
    race_output(contest, 640, 360, 0, INK_FORMAT_INDEX8, 32);
    race_layer(contest, (layer_recipe){.columns = 32, .rows = 30});
}

void tiles_line_scroll(race *contest)
{
    race_output(contest, 256, 240, 0, INK_FORMAT_INDEX8, 32);
    race_layer(contest, (layer_recipe){.line_scroll = true});
}

void tiles_own_palette(race *contest)
{
    race_output(contest, 256, 240, 0, INK_FORMAT_INDEX8, 32);
    race_layer(contest, (layer_recipe){.own_palette = true});
}

void tiles_bgra(race *contest)
{
    race_output(contest, 256, 240, 0, INK_FORMAT_BGRA32, 32);
    race_layer(contest, (layer_recipe){0});
}

void tiles_odd(race *contest)
{
    race_output(contest, 333, 201, 347, INK_FORMAT_INDEX8, 32);
    race_layer(contest, (layer_recipe){0});
}
