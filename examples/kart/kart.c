/* Mode 7: a tilemap as a floor in fog, with sprites that grow, lean and spin on it. */
#include "art/landscape.h"
#include "kart/art.h"
#include "kart/race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIGHT = 520, TREES = 4 * TRACK_PIECES, MOST_SPRITES = KARTS + COINS + TREES };

#define HAZE INK_RGB(0xffd8b8)

static struct {
    kart_art art;
    ink_cells *cells;
    ink_canvas *canvas;
    race race;
    uint32_t tick;
    bool clash;
} game;

/* What stands on the floor, in one batch. A sprite's paint has the sprite's own number. */
typedef struct crowd {
    ink_sprite sprites[MOST_SPRITES];
    ink_paint looks[MOST_SPRITES];
    const ink_paint *paints[MOST_SPRITES];
    uint32_t count;
} crowd;

static bool start(const char *const *files, ink_error *error)
{
    (void)files, (void)error;
    game.art = kart_art_create();
    game.race = race_start();
    game.clash = false;
    game.tick = 0;
    must(ink_cells_create(&game.cells, INK_CELLS(.width = KART_WIDTH, .height = KART_HEIGHT)));
    must(ink_canvas_create(&game.canvas,
                           INK_CANVAS(.width = KART_WIDTH, .height = KART_HEIGHT,
                                      .format = INK_FORMAT_RGBX32, .cells = game.cells)));
    return true;
}

static void update(const input *in)
{
    game.tick = in->tick;
    game.clash ^= in->pressed['c'];
    race_update(&game.race, in);
}

static ink_floor camera_behind(const kart *one)
{
    pose at = track_pose(one->progress, one->lane);
    return *INK_FLOOR(.width = KART_WIDTH, .horizon = HORIZON, .altitude = 25, .distance = SIGHT,
                      .x = at.x - 38 * sinf(radians(one->heading)),
                      .y = at.y + 38 * cosf(radians(one->heading)), .angle = one->heading);
}

/* Fog is the haze behind showing through, more and more towards the horizon. */
static uint32_t opacity_on(float line)
{
    return ink_opacity((int32_t)(255 * art_edge(5, 32, line - HORIZON)));
}

static void draw_sky(float heading)
{
    for (int32_t y = 0; y < HORIZON; y += 4) {
        ink_fill_rect(game.canvas, 0, y, KART_WIDTH, 4,
                      ink_color_mix(INK_RGB(0x3868d0), HAZE, (uint8_t)(y * 255 / HORIZON)),
                      INK_PAINT(.role = INK_ROLE_PAPER, .paper = INK_RGB(0x0000d7)));
    }
    ink_fill_rect(game.canvas, 0, HORIZON, KART_WIDTH, KART_HEIGHT, HAZE,
                  INK_PAINT(.role = INK_ROLE_PAPER, .paper = INK_RGB(0)));
    ink_draw(game.canvas, game.art.peaks, NULL, (int32_t)(-heading * PEAKS_WIDTH / 360),
             HORIZON - ink_surface_height(game.art.peaks),
             INK_PAINT(.wrap_x = true, .ramp = {INK_RGB(0x504898), HAZE}, .role = INK_ROLE_TONE,
                       .ink = INK_RGB(0x00d7d7)));
}

static void draw_floor(const ink_floor *camera)
{
    static ink_line lines[KART_HEIGHT];
    static ink_paint fog[KART_HEIGHT];
    static const ink_paint *paints[KART_HEIGHT];
    must(ink_floor_lines(camera, lines, KART_HEIGHT));
    for (int32_t y = 0; y < KART_HEIGHT; y++) {
        fog[y] = INK_PAINT_VALUE(.opacity = opacity_on((float)y));
        paints[y] = &fog[y];
    }
    ink_draw_tilemap(
        game.canvas, game.art.map, 0, 0,
        INK_PAINT(.wrap_x = true, .wrap_y = true, .role = INK_ROLE_TONE, .ink = INK_RGB(0x00d700),
                  .effects = INK_EFFECTS(.line_transforms = lines, .line_paints = paints,
                                         .line_count = KART_HEIGHT)));
}

/* Stands a frame on the floor. The zoom of `look` is its size there, in the floor's texels. */
static void stand(crowd *all, const ink_floor *camera, pose at, ink_rect frame, ink_paint look)
{
    ink_projection feet = ink_floor_project(camera, at.x, at.y);
    if (feet.zoom == 0 || feet.y > KART_HEIGHT + 40) {
        return;
    }
    ink_sprite sprite = {(int32_t)feet.x, (int32_t)feet.y, frame, .paint = all->count};
    look.pivot = INK_PAIR((float)frame.width / 2, frame.height);
    look.offset_x = feet.x - (float)sprite.x - look.pivot.x; /* puts the pivot at its feet */
    look.offset_y = feet.y - (float)sprite.y - look.pivot.y;
    look.zoom = INK_PAIR(look.zoom.x * feet.zoom, look.zoom.y * feet.zoom);
    look.opacity = opacity_on(feet.y);
    look.role = INK_ROLE_TONE;
    all->sprites[all->count] = sprite;
    all->looks[all->count] = look;
    all->paints[all->count] = &all->looks[all->count];
    all->count++;
}

static int farthest_first(const void *a, const void *b)
{
    const ink_sprite *one = a;
    const ink_sprite *other = b;
    return one->y != other->y ? one->y - other->y : (int)other->paint - (int)one->paint;
}

static void draw_crowd(const ink_floor *camera)
{
    static crowd all;
    all.count = 0;
    for (int32_t n = 0; n < KARTS; n++) {
        const kart *one = &game.race.karts[n];
        stand(&all, camera, track_pose(one->progress, one->lane), kart_frame,
              INK_PAINT_VALUE(.zoom = INK_ZOOM(0.475), .angle = 12 * one->steering,
                              .swaps = liveries[n], .swap_count = 2, .ink = liveries[n][0].to));
    }
    for (int32_t n = 0; n < COINS; n++) {
        float spin = cosf((float)game.tick / 8 + (float)n);
        stand(&all, camera, race_coin(n), coin_frame,
              INK_PAINT_VALUE(.zoom = INK_PAIR(game.race.taken[n] ? 0 : 0.55F * spin, 0.55),
                              .ink = INK_RGB(0xffff00)));
    }
    for (int32_t n = 0; n < TREES; n++) {
        stand(&all, camera, track_pose((float)n / 4, n % 2 ? 63 : -63), tree_frame,
              INK_PAINT_VALUE(.zoom = INK_ZOOM(0.6F + art_random(n, 0) / 4),
                              .ink = INK_RGB(0x00ff00)));
    }
    qsort(all.sprites, all.count, sizeof *all.sprites, farthest_first);
    ink_draw_sprites(game.canvas, game.art.sheet, all.sprites, all.count, all.paints, all.count);
}

static void describe(char *status)
{
    snprintf(status, STATUS_LENGTH, "lap %d, place %d, coins %d", race_lap(&game.race),
             race_place(&game.race), game.race.coins);
}

/* The same map again, small, and turned about the player so that ahead is up. */
static void draw_radar(const kart *player)
{
    enum { X = KART_WIDTH - 30, Y = 30, RADIUS = 24 };
    pose at = track_pose(player->progress, player->lane);
    ink_canvas_set_clip(game.canvas, &(ink_rect){X - RADIUS, Y - RADIUS, 2 * RADIUS, 2 * RADIUS});
    ink_draw_tilemap(game.canvas, game.art.map, X, Y,
                     INK_PAINT(.pivot = INK_PAIR(at.x, at.y), .offset_x = -at.x, .offset_y = -at.y,
                               .zoom = INK_ZOOM(1.0 / 12), .angle = -player->heading,
                               .wrap_x = true, .wrap_y = true, .role = INK_ROLE_EXEMPT));
    ink_canvas_set_clip(game.canvas, NULL);
    const ink_paint *hud = INK_PAINT(.role = INK_ROLE_EXEMPT);
    ink_fill_triangle(game.canvas, X, Y - 5, X + 4, Y + 3, X - 4, Y + 3, INK_RGB(0xffe070), hud);
    ink_draw_rounded_rect(game.canvas, X - RADIUS - 1, Y - RADIUS - 1, 2 * RADIUS + 2,
                          2 * RADIUS + 2, 2, INK_RGB(0xffffff), hud);
}

static ink_canvas *draw(ink_view *view)
{
    char status[STATUS_LENGTH];
    ink_floor camera = camera_behind(&game.race.karts[PLAYER]);
    draw_sky(camera.angle);
    draw_floor(&camera);
    draw_crowd(&camera);
    draw_radar(&game.race.karts[PLAYER]);
    describe(status);
    ink_draw_text(game.canvas, NULL, status, 6, 6, INK_RGB(0xffffff),
                  INK_PAINT(.outline = INK_RGB(0x140c24), .role = INK_ROLE_EXEMPT));
    view->clash = game.clash;
    return game.canvas;
}

static void stop(void)
{
    ink_canvas_destroy(game.canvas);
    ink_cells_destroy(game.cells);
    kart_art_destroy(&game.art);
}

const program kart_program = {
    .name = "kart",
    .title = "Karts on a Mode 7 floor",
    .keys = "Left, Right: steer   Down: brake   C: colour clash",
    .width = KART_WIDTH,
    .height = KART_HEIGHT,
    .start = start,
    .update = update,
    .draw = draw,
    .describe = describe,
    .stop = stop,
};
