/* Scaled and turned pictures. */
#include "art.h"
#include "peers.h"
#include "workloads.h"

enum { WIDTH = 640, HEIGHT = 360, CROWD = 2000, SCALED = 27 };

typedef struct troupe {
    batch *crowd;
    BITMAP *stage, **bitmaps; /* the peer's, with banks and flips baked in */
} troupe;

static troupe *make_troupe(race *contest)
{
    race_output(contest, WIDTH, HEIGHT, 0, INK_FORMAT_INDEX8, 256);
    replay *scene = replay_create(contest);
    troupe *work = race_allocate(contest, sizeof *work);
    work->crowd = make_batch(contest, scene, (batch_recipe){.count = CROWD});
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
    troupe *work = make_troupe(contest);
    work->crowd->paints[0].width = work->crowd->paints[0].height = SCALED;
    race_enter_ours(contest, run_troupe, work);
    /* It samples each pixel's corner and not its centre, and the art is all speckle. */
    race_enter_peer(contest, "Allegro", "", run_allegro_scaled, work)->tolerance = 50;
}
