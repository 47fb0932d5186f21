/* Ordinary draws that no other library has. Their peer is inkblit 1.0.0, so each runner makes its
 * own objects, through its own release, over the same bytes. */
#include "art.h"
#include "baseline.h"
#include "workloads.h"

#include <math.h>

enum { WIDTH = 640, HEIGHT = 360, SHEET = 128, MAP = 96, PALETTES = 300 };

typedef struct cliff_recipe {
    runner_function *run;
    ink_format target;
    uint32_t colors; /* of the art */
    bool presents;   /* draws nothing, but presents a true-colour canvas */
} cliff_recipe;

typedef struct cliff {
    const release *ink;
    ink_canvas *canvas;
    ink_surface *sheet, *output;
    ink_tileset *tileset;
    ink_tilemap *map;
    ink_palette *palettes[PALETTES];
    ink_map_cell cells[MAP * MAP];
    ink_point scroll[HEIGHT];
    ink_paint paint;
    uint32_t draws;
} cliff;

static ink_surface *wrap_bytes(race *contest, const release *ink,
                               const ink_surface_options *options)
{
    ink_surface *surface;
    must(ink->surface_create(&surface, options));
    race_defer(contest, (runner_function *)ink->surface_destroy, surface);
    return surface;
}

static void make_palettes(race *contest, cliff *scene)
{
    for (size_t n = 0; n < PALETTES; n++) {
        uint32_t rgb[256];
        for (size_t index = 0; index < 256; index++) {
            rgb[index] = art_random(1 << 24);
        }
        must(
            scene->ink->palette_create(&scene->palettes[n], INK_PALETTE(.rgb = rgb, .count = 256)));
        race_defer(contest, (runner_function *)scene->ink->palette_destroy, scene->palettes[n]);
    }
}

static void make_map(race *contest, cliff *scene)
{
    const release *ink = scene->ink;
    for (size_t at = 0; at < MAP * MAP; at++) {
        scene->cells[at].tile = (uint16_t)art_random(256);
        scene->cells[at].bank = (uint8_t)(4 * art_random(8));
        scene->cells[at].flip = (uint8_t)art_random(4);
    }
    for (int32_t y = 0; y < HEIGHT; y++) {
        scene->scroll[y].x = (int32_t)(20 + 20 * sin(y / 9.0));
    }
    must(ink->tileset_create(&scene->tileset, INK_TILESET(.sheet = scene->sheet)));
    race_defer(contest, (runner_function *)ink->tileset_destroy, scene->tileset);
    must(ink->tilemap_create(&scene->map, INK_TILEMAP(.tileset = scene->tileset, .columns = MAP,
                                                      .rows = MAP, .cells = scene->cells)));
    race_defer(contest, (runner_function *)ink->tilemap_destroy, scene->map);
}

static cliff *make_cliff(race *contest, const release *ink, ink_cpu tier, cliff_recipe recipe)
{
    cliff *scene = race_allocate(contest, sizeof *scene);
    scene->ink = ink;
    scene->paint.size = ink->paint_size;
    art_seed(2);
    make_palettes(contest, scene);
    scene->sheet =
        wrap_bytes(contest, ink,
                   INK_SURFACE(.width = SHEET, .height = SHEET,
                               .pixels = race_random_bytes(contest, SHEET * SHEET, recipe.colors)));
    make_map(contest, scene);
    ink_surface_options whole =
        *INK_SURFACE(.width = WIDTH, .height = HEIGHT, .format = recipe.target,
                     .pixels = contest->pixels, .palette = scene->palettes[0]);
    scene->output = wrap_bytes(contest, ink, &whole);
    if (recipe.presents) {
        whole.pixels = race_random_bytes(contest, 4 * WIDTH * HEIGHT, 256);
    }
    must(ink->canvas_create(&scene->canvas,
                            INK_CANVAS(.target = wrap_bytes(contest, ink, &whole), .cpu = tier)));
    race_defer(contest, (runner_function *)ink->canvas_destroy, scene->canvas);
    return scene;
}

static void race_cliff(race *contest, cliff_recipe recipe)
{
    race_output(contest, WIDTH, HEIGHT, 0, recipe.target, 256);
    race_enter_ours(contest, recipe.run, NULL);
    for (runner *ours = contest->runners; ours < contest->runners + contest->count; ours++) {
        ours->state = make_cliff(contest, &this_release, ours->tier, recipe);
    }
    if (baseline) {
        race_enter_peer(contest, "inkblit 1.0.0", "", recipe.run,
                        make_cliff(contest, baseline, INK_CPU_BEST, recipe));
    }
}

static void run_tile_by_tile(void *state)
{
    cliff *scene = state;
    for (int32_t row = 0; row < HEIGHT / 8; row++) {
        for (int32_t column = 0; column < WIDTH / 8; column++) {
            ink_map_cell cell = scene->cells[row * MAP + column];
            scene->paint.bank = cell.bank;
            scene->paint.flip = cell.flip;
            scene->ink->draw_tile(scene->canvas, scene->tileset, cell.tile, 8 * column, 8 * row,
                                  &scene->paint);
        }
    }
}

void tile_by_tile(race *contest)
{
    race_cliff(contest, (cliff_recipe){run_tile_by_tile, .colors = 4});
}

/* Covers the screen in 16x16 pictures. No light comes round again. */
static void draw_squares(cliff *scene, bool lit)
{
    for (int32_t y = 0; y < HEIGHT; y += 16) {
        for (int32_t x = 0; x < WIDTH; x += 16) {
            uint32_t number = scene->draws++;
            scene->paint.light = lit ? INK_RGB(number * 0x3779B1) : INK_UNSET;
            scene->paint.palette = lit ? NULL : scene->palettes[number % PALETTES];
            scene->ink->draw(scene->canvas, scene->sheet, &(ink_rect){x % SHEET, y % SHEET, 16, 16},
                             x, y, &scene->paint);
        }
    }
}

static void run_many_lights(void *state)
{
    draw_squares(state, true);
}

void many_lights(race *contest)
{
    race_cliff(contest, (cliff_recipe){run_many_lights, .colors = 256});
}

static void run_many_palettes(void *state)
{
    draw_squares(state, false);
}

void many_palettes(race *contest)
{
    race_cliff(contest, (cliff_recipe){run_many_palettes, .colors = 256});
}

static void run_map_zoomed(void *state)
{
    cliff *scene = state;
    for (int32_t half = 0; half < 2; half++) {
        scene->paint.width = scene->paint.height = 8 * (2 + half);
        scene->ink->canvas_set_clip(scene->canvas,
                                    &(ink_rect){0, half * HEIGHT / 2, WIDTH, HEIGHT / 2});
        scene->ink->draw_tilemap(scene->canvas, scene->map, -83, -45, &scene->paint);
    }
}

void map_zoomed(race *contest)
{
    race_cliff(contest, (cliff_recipe){run_map_zoomed, .colors = 4});
}

static void run_present_fade(void *state)
{
    const cliff *scene = state;
    must(scene->ink->present(scene->canvas, scene->output,
                             INK_VIEW(.fade = INK_RGB(0x102040), .fade_amount = 100)));
}

void present_fade(race *contest)
{
    race_cliff(contest, (cliff_recipe){run_present_fade, INK_FORMAT_BGRX32, 4, .presents = true});
}

static void run_water(void *state)
{
    cliff *scene = state;
    scene->paint.opacity = INK_OPACITY(128);
    scene->ink->tilemap_set_line_scroll(scene->map, scene->scroll, HEIGHT);
    scene->ink->draw_tilemap(scene->canvas, scene->map, -83, -45, &scene->paint);
}

void water(race *contest)
{
    race_cliff(contest, (cliff_recipe){run_water, INK_FORMAT_BGRX32, .colors = 4});
}
