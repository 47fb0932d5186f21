/* Stencils, patterns, mosaic and collision: a submarine's lamp in a minefield, in 32 colours. */
#include "reef/art.h"

#include <math.h>
#include <stdio.h>

enum { FISH = 14, DAZE_TICKS = 48, LEG_TICKS = 440 };

static const ink_point moorings[] = {{60, 112}, {150, 30}, {222, 88}, {276, 22}};

typedef struct submarine {
    ink_point at;
    float tilt; /* in degrees, with the nose down */
    bool faces_left;
} submarine;

static struct reef {
    reef_art art;
    ink_cells *cells;
    ink_canvas *screen;
    ink_canvas *beam; /* a stencil: not 0 where the lamp shines */
    submarine sub;
    ink_point contact;
    int32_t daze, hits; /* the ticks of mosaic that are left, and the mines touched */
    uint32_t tick;
    bool clash, steered, aground, touching;
} game;

static bool start(const char *const *files, ink_error *error)
{
    (void)files, (void)error;
    game = (struct reef){.art = reef_art_create(), .sub = {.at = {40, 62}}};
    must(ink_cells_create(&game.cells, INK_CELLS(.width = REEF_WIDTH, .height = REEF_HEIGHT)));
    must(ink_canvas_create(&game.screen,
                           INK_CANVAS(.width = REEF_WIDTH, .height = REEF_HEIGHT,
                                      .palette = game.art.palette, .cells = game.cells)));
    must(ink_canvas_create(&game.beam, INK_CANVAS(.width = REEF_WIDTH, .height = REEF_HEIGHT)));
    return true;
}

/* One paint serves for both drawing and collision, so what is seen to touch is what touches. */
static ink_paint submarine_paint(submarine sub)
{
    return INK_PAINT_VALUE(.key = INK_INDEX(CLEAR), .flip = sub.faces_left ? INK_FLIP_X : 0,
                           .angle = sub.faces_left ? -sub.tilt : sub.tilt);
}

static ink_paint mine_paint(size_t number)
{
    float time = (float)game.tick + 40 * (float)number;
    return INK_PAINT_VALUE(.key = INK_INDEX(CLEAR), .angle = number % 2 ? time : -time,
                           .offset_y = 6 * sinf(time / 40));
}

static bool touches(submarine sub, const ink_body *other)
{
    ink_paint paint = submarine_paint(sub);
    return ink_collide(
        INK_BODY(.source = game.art.submarine, .x = sub.at.x, .y = sub.at.y, .paint = &paint),
        other, &game.contact);
}

static void move(int32_t dx, int32_t dy)
{
    submarine next = {{game.sub.at.x + dx, game.sub.at.y + dy},
                      game.sub.tilt + (20 * (float)dy - game.sub.tilt) / 16,
                      dx ? dx < 0 : game.sub.faces_left};
    const ink_body *rocks =
        INK_BODY(.map = game.art.rocks, .paint = INK_PAINT(.key = INK_INDEX(CLEAR)));
    game.aground = touches(next, rocks);
    if (!game.aground && next.at.x >= 0 && next.at.x < REEF_WIDTH - SUBMARINE_WIDTH &&
        next.at.y >= 0) {
        game.sub = next;
    }
}

static void touch_mines(void)
{
    bool touching = false;
    for (size_t n = 0; n < COUNT(moorings) && !touching; n++) {
        ink_paint paint = mine_paint(n);
        touching = touches(game.sub, INK_BODY(.source = game.art.mine, .x = moorings[n].x,
                                              .y = moorings[n].y, .paint = &paint));
    }
    game.daze -= game.daze > 0;
    if (touching && !game.touching && !game.daze) {
        game.daze = DAZE_TICKS;
        game.hits++;
    }
    game.touching = touching;
}

/* Until the first key, it cruises to and fro by itself. */
static void update(const input *in)
{
    int32_t dx = input_axis(in, KEY_LEFT, KEY_RIGHT);
    int32_t dy = input_axis(in, KEY_UP, KEY_DOWN);
    game.tick = in->tick;
    game.clash ^= in->pressed['c'];
    game.steered |= dx || dy;
    if (game.steered) {
        move(dx, dy);
    } else if (in->tick % 2) {
        int32_t way = in->tick / LEG_TICKS % 2 ? -1 : 1;
        bool dives = in->tick % LEG_TICKS > LEG_TICKS / 2 && in->tick % 4 == 1;
        move(way, dives ? way : 0);
    }
    touch_mines();
}

/* Wider and fainter cones, whose dithering gives the beam a soft edge. */
static void draw_beam(void)
{
    ink_paint paint = submarine_paint(game.sub);
    ink_matrix to = ink_paint_matrix(&paint, SUBMARINE_WIDTH, SUBMARINE_HEIGHT);
    float lamp = game.sub.faces_left ? 2 : SUBMARINE_WIDTH - 2;
    float x = (float)(game.sub.at.x + to.a * lamp + to.b * 11 + to.c);
    float y = (float)(game.sub.at.y + to.d * lamp + to.e * 11 + to.f);
    float aim = (game.sub.faces_left ? 168 - game.sub.tilt : 12 + game.sub.tilt) * TAU / 360;
    ink_clear(game.beam, INK_INDEX(0));
    for (int32_t cone = 0; cone < 4; cone++) {
        ink_vertex fan[10] = {{x, y}};
        for (int32_t n = 1; n < 10; n++) {
            float angle = aim + (float)(n - 5) * (0.06F + 0.014F * (float)cone);
            float reach = 120 + 14 * (float)cone;
            fan[n] = (ink_vertex){x + reach * cosf(angle), y + reach * sinf(angle)};
        }
        ink_fill_polygon(game.beam, fan, COUNT(fan), INK_INDEX(1),
                         INK_PAINT(.pattern = ink_pattern_level(64 >> cone)));
    }
}

/* Each band of water is a pattern of two of its four colours. `look` has the bank and stencil. */
static void draw_scenery(ink_paint look)
{
    ink_paint water = look;
    water.role = INK_ROLE_PAPER;
    for (int32_t band = 0; band < 8 * (DEPTHS - 1); band++) {
        water.pattern = ink_pattern_level(band % 8 * 8);
        water.pattern_color = INK_INDEX(look.bank + WATER + band / 8); /* the bank is not added */
        ink_fill_rect(game.screen, 0, band * 8, REEF_WIDTH, 16, INK_INDEX(WATER + band / 8 + 1),
                      &water);
    }
    ink_point sway[REEF_HEIGHT];
    for (int32_t y = 0; y < REEF_HEIGHT; y++) {
        float wave = sinf((float)y / 18 + (float)game.tick / 24);
        sway[y] = (ink_point){(int32_t)lrintf(wave * (float)(REEF_HEIGHT - y) / 28), 0};
    }
    look.key = INK_INDEX(CLEAR);
    look.role = INK_ROLE_TONE;
    look.mosaic = game.daze / 6;
    ink_paint kelp = look;
    kelp.effects = INK_EFFECTS(.line_scroll = sway, .line_count = REEF_HEIGHT);
    ink_draw(game.screen, game.art.kelp, NULL, 0, 0, &kelp);
    ink_draw_tilemap(game.screen, game.art.rocks, 0, 0, &look);
}

/* The screen is its own stencil: this draws only on the water of one bank, so it goes behind the
 * kelp and the rocks, and is lit where the water is. */
static void draw_in_water(const ink_surface *picture, ink_point at, ink_paint paint, ink_color ink)
{
    paint.mosaic = game.daze / 6;
    paint.role = INK_ROLE_TONE;
    paint.ink = ink;
    paint.stencil = ink_canvas_target(game.screen);
    paint.stencil_index_count = DEPTHS;
    uint8_t water[DEPTHS];
    paint.stencil_indices = water;
    for (paint.bank = 0; paint.bank <= LIT; paint.bank += LIT) {
        for (int32_t depth = 0; depth < DEPTHS; depth++) {
            water[depth] = (uint8_t)(paint.bank + WATER + depth);
        }
        ink_draw(game.screen, picture, NULL, at.x, at.y, &paint);
    }
}

static void draw_swimmers(void)
{
    for (size_t n = 0; n < COUNT(moorings); n++) {
        draw_in_water(game.art.mine, moorings[n], mine_paint(n), INK_INDEX(LIT + WHITE));
    }
    for (int32_t n = 0; n < FISH; n++) {
        float swum = (float)game.tick * (0.2F + art_random(n, 3) / 2) + 360 * art_random(n, 4);
        int32_t x = (int32_t)swum % 360 - 20;
        ink_point at = {n % 2 ? x : REEF_WIDTH - x, 16 + 11 * n};
        draw_in_water(game.art.fish, at,
                      INK_PAINT_VALUE(.key = INK_INDEX(CLEAR), .flip = n % 2 ? 0 : INK_FLIP_X),
                      INK_INDEX(LIT + CORAL));
    }
}

static ink_canvas *draw(ink_view *view)
{
    draw_beam();
    ink_clear(game.screen, INK_INDEX(WATER + DEPTHS - 1));
    draw_scenery(INK_PAINT_VALUE(.ink = INK_INDEX(LIT + KELP)));
    draw_scenery(INK_PAINT_VALUE(.bank = LIT, .stencil = ink_canvas_target(game.beam)));
    draw_swimmers();
    /* Specks in the beam, by which it shows even with clash. */
    static const uint8_t specks[8] = {0x80, 0, 0x04, 0, 0x20, 0, 0x01, 0};
    ink_fill_rect(game.screen, 0, 0, REEF_WIDTH, REEF_HEIGHT, INK_INDEX(LIT + GLASS),
                  INK_PAINT(.pattern = specks, .stencil = ink_canvas_target(game.beam)));

    ink_paint paint = submarine_paint(game.sub);
    paint.bank = LIT;
    paint.role = INK_ROLE_TONE;
    paint.ink = INK_INDEX(LIT + HULL);
    paint.outline = game.touching || game.aground ? INK_INDEX(LIT + CORAL) : INK_UNSET;
    ink_draw(game.screen, game.art.submarine, NULL, game.sub.at.x, game.sub.at.y, &paint);
    if (paint.outline) {
        ink_draw_circle(game.screen, game.contact.x, game.contact.y, 3 + (int32_t)game.tick / 2 % 5,
                        INK_INDEX(LIT + WHITE), NULL);
    }
    view->clash = game.clash;
    return game.screen;
}

static void describe(char *status)
{
    snprintf(status, STATUS_LENGTH, "at %d,%d, %s, mines touched: %d", game.sub.at.x, game.sub.at.y,
             game.aground ? "aground" : "afloat", game.hits);
}

static void stop(void)
{
    ink_canvas_destroy(game.beam);
    ink_canvas_destroy(game.screen);
    ink_cells_destroy(game.cells);
    reef_art_destroy(&game.art);
}

const program reef_program = {
    .name = "reef",
    .title = "A lamp in a minefield",
    .keys = "Arrows: steer   C: colour clash",
    .width = REEF_WIDTH,
    .height = REEF_HEIGHT,
    .start = start,
    .update = update,
    .draw = draw,
    .describe = describe,
    .stop = stop,
};
