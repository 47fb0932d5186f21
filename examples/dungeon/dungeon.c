/* Virtual 18-bit colour: true-colour art, bitmaps with their own palettes, light and glass all
 * meet on a screen of 256 colours, whose water moves by palette cycling. */
#include "dungeon/art.h"

#include <stdio.h>
#include <stdlib.h>

static struct dungeon {
    dungeon_art art;
    ink_canvas *screen; /* indexed */
    ink_canvas *light;  /* true colour: what reaches each pixel */
    prop hero;
    bool facing_left, walking, unlit;
    uint32_t tick;
} game;

static bool start(const char *const *files, ink_error *error)
{
    (void)files, (void)error;
    game = (struct dungeon){.art = dungeon_art_create(), .hero = {HERO, 74, 160, .frames = 2}};
    must(
        ink_canvas_create(&game.screen, INK_CANVAS(.width = DUNGEON_WIDTH, .height = DUNGEON_HEIGHT,
                                                   .palette = game.art.palette)));
    must(ink_canvas_create(&game.light, INK_CANVAS(.width = DUNGEON_WIDTH, .height = DUNGEON_HEIGHT,
                                                   .format = INK_FORMAT_RGBX32)));
    return true;
}

static void step(int32_t dx, int32_t dy)
{
    int32_t x = game.hero.x + dx;
    int32_t y = game.hero.y + dy;
    bool clear = dungeon_has_floor(x, y);
    for (size_t at = 0; at < prop_count; at++) {
        clear &= abs(props[at].x - x) >= props[at].solid || abs(props[at].y - y) > 3;
    }
    if (clear) {
        game.hero.x = x;
        game.hero.y = y;
    }
}

static void update(const input *in)
{
    int32_t dx = input_axis(in, KEY_LEFT, KEY_RIGHT);
    int32_t dy = input_axis(in, KEY_UP, KEY_DOWN);
    step(dx, 0);
    step(0, dy);
    game.facing_left = dx ? dx < 0 : game.facing_left;
    game.walking = dx || dy;
    game.unlit ^= in->pressed['l'];
    game.tick = in->tick;
}

static void draw_prop(const prop *thing, uint32_t beat, uint32_t flip)
{
    const ink_surface *image = game.art.pictures[thing->picture];
    int32_t width = ink_surface_width(image) / thing->frames;
    int32_t height = ink_surface_height(image);
    ink_rect frame = {(int32_t)(beat % (uint32_t)thing->frames) * width, 0, width, height};
    ink_fill_ellipse(game.screen, thing->x - width / 2 - 1, thing->y - 4, width + 2, 7, INK_RGB(0),
                     INK_PAINT(.opacity = INK_OPACITY(thing->y > FLOOR_TOP ? 90 : 0)));
    ink_draw(game.screen, image, &frame, thing->x - width / 2, thing->y - height,
             INK_PAINT(.light = thing->tint, .flip = flip));
}

/* Those of the props whose feet are from `back` to just short of `front`. */
static void draw_props(int32_t back, int32_t front)
{
    for (uint32_t at = 0; at < prop_count; at++) {
        if (props[at].y >= back && props[at].y < front) {
            draw_prop(&props[at], game.tick / (props[at].picture == FLAME ? 6 : 24) + at, 0);
        }
    }
}

static void shine(int32_t x, int32_t y, int32_t radius, ink_color color)
{
    ink_draw(game.light, game.art.pictures[GLOW], NULL, x - radius, y - radius,
             INK_PAINT(.light = color, .blend = INK_BLEND_ADD, .width = radius * 2,
                       .height = radius * 2));
}

/* Lights add up in true colour, and then multiply the screen in one draw. */
static void draw_light(void)
{
    int32_t flicker = (int32_t)(art_random((int32_t)game.tick / 6, 0) * 4);
    int32_t lantern = game.hero.x + (game.facing_left ? -6 : 6);
    ink_clear(game.light, INK_RGB(0x30324c));
    shine(DUNGEON_WIDTH / 2, 84, 96, INK_RGB(0x2078a0));
    shine(lantern, game.hero.y - 8, 96 + flicker, INK_RGB(0xf88828));
    shine(lantern, game.hero.y - 8, 52 + flicker, INK_RGB(0x805030));
    for (size_t at = 0; at < prop_count; at++) {
        if (props[at].glow) {
            shine(props[at].x, props[at].y - 10, 50 - flicker / 2, props[at].glow);
        }
    }
    for (size_t at = 0; at < COUNT(window_places); at++) {
        ink_draw(game.light, game.art.pictures[WINDOW], NULL, window_places[at] - 3, FLOOR_TOP + 8,
                 INK_PAINT(.opacity = INK_OPACITY(150), .blend = INK_BLEND_ADD, .flip = INK_FLIP_Y,
                           .width = 36, .height = 44));
    }
    ink_draw(game.screen, ink_canvas_target(game.light), NULL, 0, 0,
             INK_PAINT(.blend = INK_BLEND_MULTIPLY));
}

static ink_canvas *draw(ink_view *view)
{
    (void)view;
    ink_draw(game.screen, game.art.pictures[ROOM], NULL, 0, 0, NULL);
    draw_props(FLOOR_TOP, game.hero.y);
    draw_prop(&game.hero, game.walking ? game.tick / 8 : 0, game.facing_left ? INK_FLIP_X : 0);
    draw_props(game.hero.y, DUNGEON_HEIGHT);
    if (!game.unlit) {
        draw_light();
    }

    /* What shines by itself comes after the light. The water keeps its indices, and so cycles. */
    draw_props(0, FLOOR_TOP);
    for (size_t at = 0; at < COUNT(window_places); at++) {
        ink_draw(game.screen, game.art.pictures[WINDOW], NULL, window_places[at], WINDOW_TOP, NULL);
    }
    ink_draw(game.screen, game.art.pictures[WATER], NULL, 0, 0, INK_PAINT(.key = INK_INDEX(0)));
    return game.screen;
}

static void describe(char *status)
{
    snprintf(status, STATUS_LENGTH, "lantern at %d,%d, lighting %s", game.hero.x, game.hero.y,
             game.unlit ? "off" : "on");
}

static void stop(void)
{
    ink_canvas_destroy(game.light);
    ink_canvas_destroy(game.screen);
    dungeon_art_destroy(&game.art);
}

const program dungeon_program = {
    .name = "dungeon",
    .title = "A dungeon in 256 colours",
    .keys = "Arrows: carry the lantern   L: lighting",
    .width = DUNGEON_WIDTH,
    .height = DUNGEON_HEIGHT,
    .start = start,
    .update = update,
    .draw = draw,
    .describe = describe,
    .stop = stop,
};
