/* Scaled and turned pictures. */
#include "art.h"
#include "peers.h"
#include "workloads.h"

enum { WIDTH = 640, HEIGHT = 360, CROWD = 2000, SCALED = 27 };

typedef struct troupe {
    batch *crowd;
    BITMAP *stage, **bitmaps; /* the peer's, with banks and flips baked in */
} troupe;

static troupe *make_troupe(race *contest, bool turned)
{
    race_output(contest, WIDTH, HEIGHT, 0, INK_FORMAT_INDEX8, 256);
    replay *scene = replay_create(contest);
    troupe *work = race_allocate(contest, sizeof *work);
    work->crowd = make_batch(contest, scene, (batch_recipe){.count = CROWD, .turned = turned});
    work->stage = allegro_wrap(contest, contest->target);
    work->bitmaps = replay_bitmaps(scene);
    return work;
}

static void run_troupe(void *state)
{
    const lane *ours = state;
    draw_batch(ours->canvas, ((const troupe *)ours->work)->crowd);
}

static void run_allegro_scaled(void *state)
{
    const troupe *work = state;
    for (size_t n = 0; n < CROWD; n++) {
        const ink_sprite *sprite = &work->crowd->sprites[n];
        stretch_sprite(work->stage, work->bitmaps[n], sprite->x, sprite->y, SCALED, SCALED);
    }
}

void sprites_scaled(race *contest)
{
    troupe *work = make_troupe(contest, false);
    work->crowd->paints[0].width = work->crowd->paints[0].height = SCALED;
    race_enter_ours(contest, run_troupe, work);
    /* It samples each pixel's corner and not its centre, and the art is all speckle. */
    race_enter_peer(contest, "Allegro", "", run_allegro_scaled, work)->tolerance = 50;
}

static void run_allegro_turned(void *state)
{
    const troupe *work = state;
    for (size_t n = 0; n < CROWD; n++) {
        const ink_sprite *sprite = &work->crowd->sprites[n];
        /* A whole turn is 256, in 16.16 bits. */
        fixed angle = (fixed)(work->crowd->paints[n].angle * (0x1000000 / 360.0));
        rotate_sprite(work->stage, work->bitmaps[n], sprite->x, sprite->y, angle);
    }
}

void sprites_turned(race *contest)
{
    troupe *work = make_troupe(contest, true);
    race_enter_ours(contest, run_troupe, work);
    race_enter_peer(contest, "Allegro", "", run_allegro_turned, work)->tolerance = 5;
}

enum { ROAD_WIDTH = 400, ROAD_HEIGHT = 240, FLOOR_SIDE = 1024 };

typedef struct road {
    layer *floor;
    ink_line lines[ROAD_HEIGHT];
    pixman_image_t *picture, *window;
} road;

static void run_mode_7(void *state)
{
    const lane *ours = state;
    const road *work = ours->work;
    ink_draw_tilemap(ours->own, work->floor->map, 0, 0,
                     INK_PAINT(.effects = INK_EFFECTS(.line_transforms = work->lines,
                                                      .line_count = ROAD_HEIGHT)));
    must(ink_present(ours->own, ours->race->target, NULL));
}

static void run_pixman_mode_7(void *state)
{
    const road *work = state;
    for (int32_t y = 0; y < ROAD_HEIGHT; y++) {
        ink_line line = work->lines[y];
        pixman_transform_t transform = {
            {{pixman_double_to_fixed(line.du), 0, pixman_double_to_fixed(line.u)},
             {pixman_double_to_fixed(line.dv), 0, pixman_double_to_fixed(line.v)},
             {0, 0, pixman_fixed_1}}};
        pixman_image_set_transform(work->picture, &transform);
        pixman_image_composite32(PIXMAN_OP_SRC, work->picture, NULL, work->window, 0, 0, 0, 0, 0, y,
                                 ROAD_WIDTH, 1);
    }
}

/* The horizon is above the screen, so that every line shows the floor. */
void mode_7(race *contest)
{
    race_output(contest, ROAD_WIDTH, ROAD_HEIGHT, 0, INK_FORMAT_BGRX32, 32);
    road *work = race_allocate(contest, sizeof *work);
    work->floor = make_layer(contest, NULL,
                             (layer_recipe){.columns = FLOOR_SIDE / 8, .rows = FLOOR_SIDE / 8});
    must(ink_floor_lines(INK_FLOOR(.width = ROAD_WIDTH, .horizon = -10, .x = 300, .y = 700,
                                   .altitude = 40, .angle = 33),
                         work->lines, ROAD_HEIGHT));
    race_enter_ours(contest, run_mode_7, work);
    for (size_t n = 0; n < contest->count; n++) {
        lane *ours = contest->runners[n].state;
        ours->own =
            race_canvas(contest, INK_CANVAS(.width = ROAD_WIDTH, .height = ROAD_HEIGHT,
                                            .palette = contest->palette, .cpu = ours->tier));
    }
    ink_canvas *whole =
        race_canvas(contest, INK_CANVAS(.width = FLOOR_SIDE, .height = FLOOR_SIDE,
                                        .format = contest->format, .palette = contest->palette));
    ink_draw_tilemap(whole, work->floor->map, 0, 0, NULL);
    work->picture = pixman_wrap(contest, PIXMAN_a8r8g8b8, ink_canvas_target(whole));
    work->window = pixman_wrap(contest, PIXMAN_a8r8g8b8, contest->target);
    pixman_image_set_repeat(work->picture, PIXMAN_REPEAT_NORMAL);
    race_enter_peer(contest, "pixman", "pre-rendered", run_pixman_mode_7, work)->tolerance = 1;
}
