/* Colour clash: a Spectrum platformer whose every frame is a legal screen, and which keeps its
 * true colours too. */
#include "platformer/game.h"
#include "shell/host.h"

#include <stdio.h>

#define BRIGHT(color) INK_INDEX((color) | INK_ZX_BRIGHT)

enum { PANEL_TOP = ROOM_ROWS * TILE };

static struct platformer {
    room room;
    game game;
    ink_surface *sheet;
    ink_canvas *canvas;
    bool clash;
    ink_error note; /* on the last save */
} app;

static bool start(const char *const *files, ink_error *error)
{
    app = (struct platformer){.clash = true};
    if (!room_load(&app.room, files[0], error)) {
        return false;
    }
    app.game = game_start(&app.room);
    ink_palette *colors;
    must(ink_palette_create(&colors,
                            INK_PALETTE(.colors = app.room.colors, .count = INK_MAX_COLORS)));
    must(ink_surface_create(&app.sheet, INK_SURFACE(.width = SHEET_SIDE, .height = SHEET_SIDE,
                                                    .pixels = app.room.sheet, .palette = colors)));
    ink_palette_destroy(colors);
    must(ink_zx_canvas_create(&app.canvas, INK_ZX_CANVAS(.format = INK_FORMAT_RGBX32)));
    return true;
}

static void draw_thing(const thing *what, ink_point at, uint32_t beat, const ink_paint *paint)
{
    int32_t frame = (int32_t)(beat % what->frames);
    ink_rect area = {what->sheet_x + frame * what->size, what->sheet_y, what->size, what->size};
    ink_draw(app.canvas, app.sheet, &area, at.x, at.y, paint);
}

static void draw_cells(thing (*cells)[ROOM_COLUMNS], ink_role role)
{
    for (int32_t at = 0; at < ROOM_ROWS * ROOM_COLUMNS; at++) {
        const thing *tile = &cells[at / ROOM_COLUMNS][at % ROOM_COLUMNS];
        if (tile->size) {
            draw_thing(tile, (ink_point){tile->x, tile->y}, app.game.tick / 16,
                       INK_PAINT(.flip = tile->flip, .role = role, .ink = INK_INDEX(tile->ink),
                                 .paper = INK_INDEX(tile->paper)));
        }
    }
}

/* A rim of paper keeps the hero apart from scenery that has taken his ink. */
static void draw_halo(const thing *hero, ink_point at, uint32_t beat, uint32_t flip)
{
    for (int32_t side = 0; side < 6; side++) {
        draw_thing(hero, (ink_point){at.x + side % 3 - 1, at.y - side / 3}, beat,
                   INK_PAINT(.flash = INK_RGB(0), .flip = flip, .role = INK_ROLE_PAPER));
    }
}

/* Each stamps its ink on the cells that it touches, and so recolours the scenery in them. By the
 * tone role, the light pixels of its picture are ink and the dark ones cut into the scenery. */
static void draw_things(const game *play)
{
    for (size_t at = 0; at < app.room.thing_count; at++) {
        const thing *what = &app.room.things[at];
        bool leftwards;
        ink_point place = game_place(play, what, &leftwards);
        bool open = what->kind == DOOR && play->gems == play->gems_in_room;
        ink_paint paint = INK_PAINT_VALUE(.role = INK_ROLE_TONE, .ink = INK_INDEX(what->ink),
                                          .blink = open ? INK_BLINK_ON : INK_BLINK_KEEP);
        uint32_t beat = what->kind == DOOR ? open : play->tick / 10;
        if (what->kind == HERO) {
            place = play->hero;
            leftwards = play->facing_left;
            beat = play->fall ? 1 : play->steps / 5;
            paint.flash = play->hurt & 4 ? BRIGHT(INK_ZX_RED) : INK_UNSET;
        }
        paint.flip = leftwards ? INK_FLIP_X : 0;
        if (what->kind == HERO) {
            draw_halo(what, place, beat, paint.flip);
        }
        if (!play->taken[at]) {
            draw_thing(what, place, beat, &paint);
        }
    }
}

static void print(const char *text, int32_t column, int32_t y, ink_color color)
{
    ink_draw_text(app.canvas, NULL, text, column * TILE, y, color, INK_PAINT(.ink = color));
}

static void draw_panel(const game *play)
{
    char gems[32];
    snprintf(gems, sizeof gems, "GEMS %d/%d", play->gems, play->gems_in_room);
    print(gems, 1, PANEL_TOP + 8, BRIGHT(INK_ZX_CYAN));
    print(play->won     ? "YOU ARE OUT!"
          : play->lives ? "MOONLIT KEEP"
                        : " GAME OVER",
          11, PANEL_TOP + 8, BRIGHT(INK_ZX_YELLOW));
    for (int32_t life = 0; life < play->lives; life++) {
        draw_thing(&app.room.things[app.room.hero], (ink_point){200 + 16 * life, PANEL_TOP + 4}, 0,
                   INK_PAINT(.role = INK_ROLE_TONE, .ink = BRIGHT(INK_ZX_MAGENTA + life)));
    }
}

static void draw_screen(void)
{
    ink_clear(app.canvas, INK_INDEX(INK_ZX_BLACK));
    draw_cells(app.room.backdrop, INK_ROLE_INK);
    draw_cells(app.room.ground, INK_ROLE_TONE);
    draw_things(&app.game);
    draw_panel(&app.game);
}

static void save_screen(void)
{
    ink_zx_screen *screen;
    must(ink_zx_create(&screen, NULL));
    draw_screen();
    app.note = (ink_error){INK_OK, "saved platformer.scr"};
    if (ink_zx_capture(screen, app.canvas, &app.note) == INK_OK) {
        host_save_screen(screen, "platformer.scr", &app.note);
    }
    ink_zx_destroy(screen);
}

static void update(const input *in)
{
    bool jump = in->held[' '] || in->held[KEY_UP] || in->pressed[' '] || in->pressed[KEY_UP];
    game_step(&app.game, input_axis(in, KEY_LEFT, KEY_RIGHT), jump);
    app.clash ^= in->pressed['c'];
    if (in->pressed['r']) {
        app.game = game_start(&app.room);
    }
    if (in->pressed['s']) {
        save_screen();
    }
}

static ink_canvas *draw(ink_view *view)
{
    draw_screen();
    view->clash = app.clash;
    view->border = INK_INDEX(app.game.hurt ? INK_ZX_RED : INK_ZX_BLACK);
    return app.canvas;
}

static void describe(char *status)
{
    const game *play = &app.game;
    snprintf(status, STATUS_LENGTH, "%s%d gems, %d lives, clash %s%s%.120s",
             play->won ? "won with " : "", play->gems, play->lives, app.clash ? "on" : "off",
             *app.note.message ? "; " : "", app.note.message);
}

static void stop(void)
{
    ink_canvas_destroy(app.canvas);
    ink_surface_destroy(app.sheet);
}

const program platformer_program = {
    .name = "platformer",
    .title = "A Spectrum platformer",
    .keys = "Left, Right: run   Space: jump   C: colour clash   S: save a .scr   R: restart",
    .width = INK_ZX_WIDTH,
    .height = INK_ZX_HEIGHT,
    .start = start,
    .update = update,
    .draw = draw,
    .describe = describe,
    .stop = stop,
};
