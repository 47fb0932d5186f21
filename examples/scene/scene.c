/* All five techniques in one scene, on a screen of 256 colours. */
#include "scene/art.h"

#include <stdio.h>

enum { WIZARDS = 6, CLASH_PERIOD = 480 };

static struct scene {
    scene_art art;
    ink_palette *bright;
    ink_cells *cells;
    ink_canvas *canvas;
    uint32_t tick;
    ink_point pointer;
    bool clash, chosen;
} scene;

static bool start(const char *const *files, ink_error *error)
{
    (void)files, (void)error;
    scene = (struct scene){.art = scene_art_create(), .pointer = {-1, -1}};
    must(ink_palette_create(&scene.bright, NULL));
    must(ink_palette_brighten(scene.bright, scene.art.palette, 96));
    must(ink_cells_create(&scene.cells, INK_CELLS(.width = SCENE_WIDTH, .height = SCENE_HEIGHT)));
    must(ink_canvas_create(&scene.canvas,
                           INK_CANVAS(.width = SCENE_WIDTH, .height = SCENE_HEIGHT,
                                      .palette = scene.art.palette, .cells = scene.cells)));
    return true;
}

/* Clash comes and goes by itself, until the player takes over. */
static void update(const input *in)
{
    scene.tick = in->tick;
    scene.pointer = in->pointer;
    scene.chosen |= in->pressed['c'];
    scene.clash = scene.chosen ? scene.clash != in->pressed['c']
                               : in->tick % CLASH_PERIOD >= CLASH_PERIOD * 2 / 3;
}

/* Two-colour shading: the sky and the land are black and white, and a ramp colours each.
 * Virtual 18-bit colour: the planet is true colour with soft edges, and finds its own entries.
 * Colour clash: `role`, `ink` and `paper` say how each would look with two colours to a cell. */
static void draw_distance(ink_canvas *canvas, const scene_art *art, uint32_t camera)
{
    ink_draw(canvas, art->sky, NULL, 0, 0,
             INK_PAINT(.ramp = SKY_RAMP, .role = INK_ROLE_PAPER, .ink = INK_RGB(0xd700d7),
                       .paper = INK_RGB(0x000048)));
    ink_draw(canvas, art->planet, NULL, 176, 0,
             INK_PAINT(.role = INK_ROLE_TONE, .ink = INK_RGB(0x00ffff)));
    landscape_draw(canvas, art->peaks, camera / 4, 40,
                   INK_PAINT(.ramp = PEAK_RAMP, .role = INK_ROLE_TONE));
    landscape_draw(canvas, art->woods, camera / 2, 90,
                   INK_PAINT(.ramp = WOOD_RAMP, .role = INK_ROLE_PAPER));
}

/* Tile blitting: each cell's bank turns colours 0 to 3 into stone, slate, ivy or water. The tile
 * under the pointer is drawn again through a brightened palette. */
static void draw_bridge(ink_canvas *canvas, const scene_art *art, int32_t left)
{
    ink_paint paint =
        INK_PAINT_VALUE(.key = INK_INDEX(0), .role = INK_ROLE_TONE, .ink = INK_RGB(0xd7d700));
    ink_draw_tilemap(canvas, art->bridge, left, BRIDGE_TOP, &paint);

    ink_rect tile = {scene.pointer.x - (scene.pointer.x - left) % SCENE_TILE,
                     scene.pointer.y - (scene.pointer.y - BRIDGE_TOP) % SCENE_TILE, SCENE_TILE,
                     SCENE_TILE};
    paint.palette = scene.bright;
    paint.ink = INK_RGB(0xffffff);
    ink_canvas_set_clip(canvas, &tile);
    ink_draw_tilemap(canvas, art->bridge, left, BRIDGE_TOP, &paint);
    ink_canvas_set_clip(canvas, NULL);
}

/* Per-sprite effects: one picture and one batch, yet each wizard has a robe of his own, and a
 * flash passes down the line. */
static void draw_wizards(ink_canvas *canvas, const scene_art *art, uint32_t tick)
{
    ink_sprite sprites[WIZARDS];
    ink_paint looks[WIZARDS];
    const ink_paint *paints[WIZARDS];
    for (uint32_t at = 0; at < WIZARDS; at++) {
        int32_t step = (int32_t)((tick / 10 + at) % WIZARD_FRAMES);
        sprites[at] = (ink_sprite){.x = 86 + 33 * (int32_t)at,
                                   .y = ROAD - WIZARD_HEIGHT,
                                   .frame = {step * WIZARD_WIDTH, 0, WIZARD_WIDTH, WIZARD_HEIGHT},
                                   .paint = at};
        looks[at] =
            INK_PAINT_VALUE(.key = MAGENTA, .swaps = robes[at], .swap_count = 2,
                            .flash = tick / 6 % 20 == at + 8 ? INK_RGB(0xffffff) : INK_UNSET,
                            .role = INK_ROLE_TONE, .ink = robes[at][0].to);
        paints[at] = &looks[at];
    }
    ink_draw_sprites(canvas, art->wizard, sprites, WIZARDS, paints, WIZARDS);

    for (size_t at = 0; at < WIZARDS; at++) {
        ink_draw(canvas, art->glow, NULL, sprites[at].x, sprites[at].y - 10,
                 INK_PAINT(.blend = INK_BLEND_ADD));
    }
}

static ink_canvas *draw(ink_view *view)
{
    uint32_t camera = scene.tick / 2;
    draw_distance(scene.canvas, &scene.art, camera);
    draw_bridge(scene.canvas, &scene.art, -(int32_t)camera);
    draw_wizards(scene.canvas, &scene.art, scene.tick);
    view->clash = scene.clash;
    return scene.canvas;
}

static void describe(char *status)
{
    snprintf(status, STATUS_LENGTH, "clash %s", scene.clash ? "on" : "off");
}

static void stop(void)
{
    ink_canvas_destroy(scene.canvas);
    ink_cells_destroy(scene.cells);
    ink_palette_destroy(scene.bright);
    scene_art_destroy(&scene.art);
}

const program scene_program = {
    .name = "scene",
    .title = "Five techniques in one scene",
    .keys = "C: colour clash   Pointer: highlight a tile",
    .width = SCENE_WIDTH,
    .height = SCENE_HEIGHT,
    .start = start,
    .update = update,
    .draw = draw,
    .describe = describe,
    .stop = stop,
};
