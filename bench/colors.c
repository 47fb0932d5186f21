/* Workloads that match and shade colours. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's own switch, for setenv */

#include "art.h"
#include "peers.h"
#include "workloads.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <libimagequant.h>

enum { WIDTH = 1920, HEIGHT = 1080 };

static ink_surface *make_photograph(race *contest, ink_format format)
{
    race_output(contest, WIDTH, HEIGHT, 0, INK_FORMAT_INDEX8, 256);
    ink_surface *photograph = race_surface(
        contest, INK_SURFACE(.width = WIDTH, .height = HEIGHT, .format = format,
                             .pixels = race_allocate(contest, 4 * (size_t)WIDTH * HEIGHT)));
    art_photograph(photograph);
    return photograph;
}

static void run_lookup(void *state)
{
    const lane *ours = state;
    ink_draw(ours->canvas, ours->work, NULL, 0, 0, NULL);
}

typedef struct composite {
    pixman_op_t operation;
    pixman_image_t *source, *mask, *target;
    pixman_indexed_t palette;
} composite;

static void run_composite(void *state)
{
    const composite *peer = state;
    pixman_image_composite32(peer->operation, peer->source, peer->mask, peer->target, 0, 0, 0, 0, 0,
                             0, WIDTH, HEIGHT);
}

void table_lookup(race *contest)
{
    ink_surface *photograph = make_photograph(contest, INK_FORMAT_BGRX32);
    race_enter_ours(contest, run_lookup, photograph);
    composite *peer = race_allocate(contest, sizeof *peer);
    *peer = (composite){PIXMAN_OP_SRC,
                        pixman_wrap(contest, PIXMAN_a8r8g8b8, photograph),
                        NULL,
                        pixman_wrap(contest, PIXMAN_c8, contest->target),
                        {.color = true}};
    must(ink_palette_inverse_table(contest->palette, 5, peer->palette.ent));
    pixman_image_set_indexed(peer->target, &peer->palette);
    race_enter_peer(contest, "pixman", "5 bits", run_composite, peer)->tolerance = 4;
}

/* A new canvas each time, so that the table is built each time. */
static void run_exact(void *state)
{
    const lane *ours = state;
    ink_canvas *canvas;
    must(ink_canvas_create(
        &canvas, INK_CANVAS(.target = ours->race->target, .table_bits = 8, .cpu = ours->tier)));
    ink_draw(canvas, ours->work, NULL, 0, 0, NULL);
    ink_canvas_destroy(canvas);
}

typedef struct remapping {
    liq_attr *settings;
    liq_result *result;
    const uint8_t *photograph;
    uint8_t *output;
    ink_rgba colors[256]; /* it reorders the palette */
} remapping;

static void run_remap(void *state)
{
    remapping *peer = state;
    liq_image *image = liq_image_create_rgba(peer->settings, peer->photograph, WIDTH, HEIGHT, 0);
    liq_write_remapped_image(peer->result, image, peer->output, (size_t)WIDTH * HEIGHT);
    memcpy(peer->colors, liq_get_palette(peer->result)->entries, sizeof peer->colors);
    liq_image_destroy(image);
}

static void release_remapping(void *state)
{
    remapping *peer = state;
    liq_result_destroy(peer->result);
    liq_attr_destroy(peer->settings);
}

/* libimagequant may be built with OpenMP. */
static void keep_to_one_thread(void)
{
    void (*set_threads)(int);
    void *address = dlsym(dlopen(NULL, RTLD_NOW), "omp_set_num_threads");
    memcpy(&set_threads, &address, sizeof address);
    if (set_threads) {
        set_threads(1);
    }
}

void exact_nearest(race *contest)
{
    ink_surface *photograph = make_photograph(contest, INK_FORMAT_RGBX32);
    race_enter_ours(contest, run_exact, photograph);
    keep_to_one_thread();
    remapping *peer = race_allocate(contest, sizeof *peer);
    *peer = (remapping){liq_attr_create(), NULL, ink_surface_row(photograph, 0),
                        .output = contest->pixels};
    liq_image *image = liq_image_create_rgba(peer->settings, peer->photograph, 16, 16, 0);
    for (size_t n = 0; n < 256; n++) {
        ink_rgba color = ink_palette_colors(contest->palette)[n];
        liq_image_add_fixed_color(image, (liq_color){color.r, color.g, color.b, 255});
    }
    must(liq_image_quantize(image, peer->settings, &peer->result) == LIQ_OK ? INK_OK
                                                                            : INK_ERROR_DATA);
    liq_image_destroy(image);
    liq_set_dithering_level(peer->result, 0);
    race_defer(contest, release_remapping, peer);
    runner *entry = race_enter_peer(contest, "libimagequant", "", run_remap, peer);
    entry->tolerance = 8; /* it weighs the channels its own way */
    entry->colors = peer->colors;
}

/* With no canvas to carry a cap, the tier is chosen through the environment. */
static void run_build(void *state)
{
    const lane *ours = state;
    const char *best = ink_cpu_name(INK_CPU_BEST);
    setenv("INKBLIT_CPU", ink_cpu_name(ours->tier), 1);
    must(ink_palette_inverse_table(ours->race->palette, 6, ours->race->pixels));
    setenv("INKBLIT_CPU", best, 1);
}

typedef struct allegro_table {
    race *race;
    PALETTE palette;
    RGB_MAP table;
    bool shown;
} allegro_table;

/* Only the first run, which is checked and not timed, spreads its 5 bits over the output. */
static void run_allegro_build(void *state)
{
    allegro_table *peer = state;
    create_rgb_table(&peer->table, peer->palette, NULL);
    for (size_t at = 0; !peer->shown && at < INK_INVERSE_TABLE_BYTES(6); at++) {
        peer->race->pixels[at] = peer->table.data[at >> 13][at >> 7 & 31][at >> 1 & 31];
    }
    peer->shown = true;
}

void table_build(race *contest)
{
    race_output(contest, 4096, 64, 0, INK_FORMAT_INDEX8, 256);
    race_enter_ours(contest, run_build, NULL);
    allegro_table *peer = race_allocate(contest, sizeof *peer);
    peer->race = contest;
    for (size_t n = 0; n < 256; n++) {
        ink_rgba color = ink_palette_colors(contest->palette)[n];
        peer->palette[n] = (RGB){color.r / 4, color.g / 4, color.b / 4, 0};
    }
    race_enter_peer(contest, "Allegro", "5 bits", run_allegro_build, peer)->tolerance =
        20; /* it floods, roughly */
}

#define DUSK INK_RGB(0x1B1033)
#define GLOW INK_RGB(0xFFB070)

static void run_ramp(void *state)
{
    const lane *ours = state;
    ink_draw(ours->canvas, ours->work, NULL, 0, 0, INK_PAINT(.ramp = {DUSK, GLOW}));
}

/* Clouds: about a quarter clear, a quarter solid, and half translucent. */
void two_colour(race *contest)
{
    race_output(contest, WIDTH, HEIGHT, 0, INK_FORMAT_BGRX32, 1);
    ink_surface *art = race_surface(
        contest, INK_SURFACE(.width = WIDTH, .height = HEIGHT, .format = INK_FORMAT_GREY_ALPHA));
    ink_surface *greys = race_surface(contest, INK_SURFACE(.width = WIDTH, .height = HEIGHT));
    ink_surface *alphas = race_surface(contest, INK_SURFACE(.width = WIDTH, .height = HEIGHT));
    for (int32_t at = 0; at < WIDTH * HEIGHT; at++) {
        double cover = 3 * art_noise(at % WIDTH, at / WIDTH, 150, 1) - 1;
        uint8_t *texel = ink_surface_row(art, 0) + 2 * at;
        ink_surface_row(greys, 0)[at] = texel[0] =
            (uint8_t)(255 * art_noise(at % WIDTH, at / WIDTH, 20, 2));
        ink_surface_row(alphas, 0)[at] = texel[1] = (uint8_t)(255 * fmax(0, fmin(cover, 1)));
    }
    race_enter_ours(contest, run_ramp, art);
    composite *peer = race_allocate(contest, sizeof *peer);
    *peer = (composite){PIXMAN_OP_OVER,
                        pixman_wrap(contest, PIXMAN_c8, greys),
                        pixman_wrap(contest, PIXMAN_a8, alphas),
                        pixman_wrap(contest, PIXMAN_a8r8g8b8, contest->target),
                        {.color = true}};
    for (size_t grey = 0; grey < 256; grey++) {
        peer->palette.rgba[grey] = 0xFF000000 | ink_color_mix(DUSK, GLOW, (uint8_t)grey);
    }
    pixman_image_set_indexed(peer->source, &peer->palette);
    race_enter_peer(contest, "pixman", "c8 ramp, a8 mask", run_composite, peer)->tolerance = 0.5;
}
