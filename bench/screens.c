/* Workloads that end in a window's pixels. */
#include "art.h"
#include "sdl.h"
#include "workloads.h"

#include <string.h>

/* An indexed screen on its way to the window. */
typedef struct screen {
    ink_surface *stage;
    int32_t scale;
    layer *layers[3];
    batch *crowd;
    bool clash;
    uint8_t zx[6912];
    uint8_t attributes[24][32];
    uint64_t ink_bytes[256]; /* for each byte of a bitmap, 255 in the bytes that are ink */
} screen;

static screen *make_screen(race *contest, int32_t width, int32_t height, size_t colors,
                           int32_t scale)
{
    race_output(contest, width * scale, height * scale, 0, INK_FORMAT_BGRX32, colors);
    screen *made = race_allocate(contest, sizeof *made);
    made->scale = scale;
    made->stage = race_surface(
        contest, INK_SURFACE(.width = width, .height = height, .palette = contest->palette,
                             .pixels = race_allocate(contest, (size_t)width * (size_t)height)));
    for (int32_t at = 0; at < width * height; at++) {
        ink_surface_row(made->stage, 0)[at] = (uint8_t)art_random((uint32_t)colors);
    }
    return made;
}

static void run_screen(void *state)
{
    const lane *ours = state;
    const screen *work = ours->work;
    for (size_t n = 0; n < 3 && work->layers[n]; n++) {
        draw_layer(ours->own, work->layers[n]);
    }
    if (work->crowd) {
        draw_batch(ours->own, work->crowd);
    }
    ink_present(ours->own, ours->race->target,
                INK_VIEW(.clash = work->clash, .scale = work->scale));
}

static void enter_screen(race *contest, screen *work, ink_cells *cells)
{
    race_enter_ours(contest, run_screen, work);
    for (size_t n = 0; n < contest->count; n++) {
        lane *ours = contest->runners[n].state;
        ours->own = race_canvas(
            contest, INK_CANVAS(.target = work->stage, .cells = cells, .cpu = ours->tier));
    }
}

typedef struct sdl_screen {
    const sdl *library;
    void *stage, *unscaled, *window;
    runner_function *prepare;
    screen *work;
} sdl_screen;

static void run_sdl_screen(void *state)
{
    const sdl_screen *peer = state;
    if (peer->prepare) {
        peer->prepare(peer->work);
    }
    sdl_blit(peer->library, peer->stage, NULL, peer->unscaled ? peer->unscaled : peer->window, 0,
             0);
    if (peer->unscaled) {
        sdl_stretch(peer->library, peer->unscaled, peer->window);
    }
}

static void enter_sdl_screen(race *contest, screen *work, runner_function *prepare)
{
    for (const sdl *const *library = sdl_libraries; *library; library++) {
        sdl_screen *peer = race_allocate(contest, sizeof *peer);
        *peer = (sdl_screen){*library, sdl_wrap(*library, contest, work->stage, (sdl_style){0}),
                             NULL,     sdl_wrap(*library, contest, contest->target, (sdl_style){0}),
                             prepare,  work};
        if (work->scale > 1) {
            ink_surface *unscaled =
                race_surface(contest, INK_SURFACE(.width = ink_surface_width(work->stage),
                                                  .height = ink_surface_height(work->stage),
                                                  .format = contest->format));
            peer->unscaled = sdl_wrap(*library, contest, unscaled, (sdl_style){0});
        }
        race_enter_peer(contest, sdl_name(*library), prepare ? "after a table" : "", run_sdl_screen,
                        peer);
    }
}

static void race_present(race *contest, size_t colors, int32_t scale)
{
    screen *work = make_screen(contest, 256, 240, colors, scale);
    enter_screen(contest, work, NULL);
    enter_sdl_screen(contest, work, NULL);
}

void present_32(race *contest)
{
    race_present(contest, 32, 1);
}

void present_256(race *contest)
{
    race_present(contest, 256, 1);
}

void present_scaled(race *contest)
{
    race_present(contest, 32, 4);
}

/* Eight pixels from a mask of the ink among them, and an attribute. */
static void store_cell_line(uint8_t *pixels, uint64_t is_ink, unsigned attribute)
{
    uint64_t ink = ((attribute & 7) | (attribute >> 3 & 8)) * 0x0101010101010101U;
    uint64_t paper = (attribute >> 3 & 15) * 0x0101010101010101U;
    uint64_t eight = (ink & is_ink) | (paper & ~is_ink);
    memcpy(pixels, &eight, sizeof eight);
}

static void decode_zx(void *state)
{
    const screen *work = state;
    for (int32_t y = 0; y < 192; y++) {
        const uint8_t *bits = work->zx + ((y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2);
        const uint8_t *attributes = work->zx + 6144 + y / 8 * 32;
        uint8_t *pixels = ink_surface_row(work->stage, y);
        for (ptrdiff_t x = 0; x < 32; x++) {
            store_cell_line(pixels + 8 * x, work->ink_bytes[bits[x]], attributes[x]);
        }
    }
}

static void run_zx(void *state)
{
    const lane *ours = state;
    const screen *work = ours->work;
    must(ink_zx_render(
        ours->race->target,
        INK_ZX_VIEW(.bytes = work->zx, .palette = ours->race->palette, .cpu = ours->tier)));
}

void zx_screen(race *contest)
{
    screen *work = make_screen(contest, 256, 192, 16, 1);
    for (size_t at = 0; at < sizeof work->zx; at++) {
        work->zx[at] = (uint8_t)art_random(256);
    }
    for (size_t at = 0; at < sizeof work->ink_bytes; at++) {
        ((uint8_t *)work->ink_bytes)[at] = at / 8 << at % 8 & 128 ? 255 : 0;
    }
    race_enter_ours(contest, run_zx, work);
    enter_sdl_screen(contest, work, decode_zx);
}

void frame(race *contest)
{
    screen *work = make_screen(contest, 400, 240, 256, 1);
    replay *scene = replay_create(contest);
    work->layers[0] = make_layer(contest, scene, (layer_recipe){0});
    work->layers[1] = make_layer(contest, scene, (layer_recipe){.percent_empty = 50});
    work->layers[2] = make_layer(contest, scene, (layer_recipe){.percent_empty = 70});
    work->crowd = make_batch(contest, scene, (batch_recipe){.count = 128});
    enter_screen(contest, work, NULL);
    replay_enter(scene, work->stage, NULL, NULL);
}

/* The peer draws only the one-bit picture, and then colours it by the cells. */
static void color_by_cells(void *state)
{
    const screen *work = state;
    for (int32_t y = 0; y < 192; y++) {
        uint8_t *pixels = ink_surface_row(work->stage, y);
        for (ptrdiff_t x = 0; x < 32; x++) {
            uint64_t ones;
            memcpy(&ones, pixels + 8 * x, sizeof ones);
            store_cell_line(pixels + 8 * x, ones * 255, work->attributes[y / 8][x]);
        }
    }
}

void frame_clash(race *contest)
{
    screen *work = make_screen(contest, 256, 192, 16, 1);
    must(ink_palette_set(contest->palette, 0,
                         (const ink_rgba[]){{0, 0, 0, 255}, {255, 255, 255, 255}}, 2));
    replay *scene = replay_create(contest);
    work->clash = true;
    work->layers[0] = make_layer(contest, scene, (layer_recipe){.one_bit = true});
    work->layers[0]->paint.role = INK_ROLE_TONE;
    work->crowd = make_batch(contest, scene, (batch_recipe){.count = 128, .one_bit = true});
    ink_cells *cells =
        race_cells(contest, INK_CELLS(.width = 256, .height = 192, .shared_bright = true));
    for (int32_t at = 0; at < 24 * 32; at++) {
        unsigned attribute = work->attributes[at / 32][at % 32] = (uint8_t)art_random(128);
        must(ink_cells_set(cells, at % 32, at / 32,
                           (ink_cell){INK_INDEX((attribute & 7) | (attribute >> 3 & 8)),
                                      INK_INDEX(attribute >> 3), false}));
    }
    enter_screen(contest, work, cells);
    replay_enter(scene, work->stage, color_by_cells, work);
}
