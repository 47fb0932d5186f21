/* Per-sprite effects: 50,000 astronauts, each with a paint of their own, in one batch. */
#include "shell/host.h"
#include "swarm/art.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CROWD = 50000, BLAST_TICKS = 150 };

typedef struct astronaut {
    float radius, angle, bob; /* a place in the galaxy, and a small orbit about that */
    ink_swap suit[3];
    ink_paint paint;
} astronaut;

static struct swarm {
    ink_surface *sheet, *space;
    ink_canvas *canvas;
    astronaut *crowd;
    ink_sprite *sprites;
    const ink_paint **paints;
    ink_point blast; /* where the shock wave began */
    uint32_t blast_age, tick, hit, draw_calls;
    uint64_t calls_before;
    double began, frame_ms;
    bool on_gpu;
    ink_error trouble;
} swarm;

/* Two spiral arms, filled from the rim inwards. Most keep close to theirs, and a few stray far. */
static void enlist(astronaut *one, int32_t number)
{
    float rank = ((float)number + 1) / (CROWD + 1);
    float radius = 4 - 74 * logf(rank);
    float angle = TAU / 2 * (float)(number % 2) + 3.6F * logf(radius + 30);
    float stray = (number % 100 ? -10.5F : -200) * logf(1 - art_random(number, 1));
    float heading = TAU * art_random(number, 2);
    float x = radius * cosf(angle) + stray * cosf(heading);
    float y = radius * sinf(angle) + stray * sinf(heading);
    *one = (astronaut){.radius = hypotf(x, y), .angle = atan2f(y, x), .bob = heading * 16};
    swarm_suit(one->suit, number, one->radius / 500);
    one->paint =
        INK_PAINT_VALUE(.key = MAGENTA, .swaps = one->suit, .swap_count = COUNT(one->suit));
}

static bool start(const char *const *files, ink_error *error)
{
    (void)files;
    swarm = (struct swarm){.sheet = swarm_sheet(),
                           .space = swarm_space(),
                           .crowd = calloc(CROWD, sizeof(astronaut)),
                           .sprites = calloc(CROWD, sizeof(ink_sprite)),
                           .paints = calloc(CROWD, sizeof(const ink_paint *)),
                           .blast_age = BLAST_TICKS};
    must(swarm.crowd && swarm.sprites && swarm.paints ? INK_OK : INK_ERROR_MEMORY);
    for (int32_t at = 0; at < CROWD; at++) {
        enlist(&swarm.crowd[at], at);
        swarm.paints[at] = &swarm.crowd[at].paint;
    }
    return ink_canvas_create(&swarm.canvas,
                             INK_CANVAS(.width = SWARM_WIDTH, .height = SWARM_HEIGHT,
                                        .format = INK_FORMAT_RGBX32, .error = error)) == INK_OK;
}

/* The window makes its own context current between frames, and a browser may take ours away. */
static void take_the_context(void)
{
    if (swarm.on_gpu && !host_opengl()) {
        ink_gl_abandon(swarm.canvas);
        swarm.on_gpu = false;
        swarm.trouble = (ink_error){INK_ERROR_DRIVER, "the OpenGL context was lost"};
    }
}

/* The canvas stays the same, and so does everything that draws on it. */
static void switch_back_end(void)
{
    ink_gl_loader load = host_opengl();
    swarm.trouble = (ink_error){INK_OK, ""};
    swarm.frame_ms = 0;
    if (!load) {
        swarm.trouble = (ink_error){INK_ERROR_DRIVER, "there is no OpenGL here"};
    } else if (swarm.on_gpu) {
        ink_gl_detach(swarm.canvas);
        swarm.on_gpu = false;
    } else {
        swarm.on_gpu =
            ink_gl_attach(swarm.canvas, INK_GL(.load = load, .error = &swarm.trouble)) == INK_OK;
    }
}

static void update(const input *in)
{
    swarm.tick = in->tick;
    swarm.blast_age += swarm.blast_age < BLAST_TICKS;
    if (in->pressed[KEY_CLICK] || in->pressed[' ']) {
        ink_point middle = {SWARM_WIDTH / 2, SWARM_HEIGHT / 2};
        swarm.blast = in->pressed[KEY_CLICK] ? in->pointer : middle;
        swarm.blast_age = 0;
    }
    if (in->pressed['g']) {
        switch_back_end();
    }
}

static bool is_hit(const ink_sprite *sprite)
{
    int32_t across = sprite->x + ASTRONAUT_SIZE / 2 - swarm.blast.x;
    int32_t down = sprite->y + ASTRONAUT_SIZE / 2 - swarm.blast.y;
    float distance = sqrtf((float)(across * across + down * down));
    return swarm.blast_age < BLAST_TICKS && fabsf(distance - (float)swarm.blast_age * 6) < 9;
}

static void move_crowd(void)
{
    float turn = (float)(swarm.tick % 3600) * TAU / 3600;
    swarm.hit = 0;
    for (uint32_t at = 0; at < CROWD; at++) {
        astronaut *one = &swarm.crowd[at];
        float angle = one->angle - turn;
        float radius = one->radius + 9 * sinf(one->bob + turn * 20);
        float x = radius * cosf(angle);
        float y = radius * sinf(angle) * 0.7F - x * 0.16F;
        int32_t frame = (int32_t)((swarm.tick / 8 + at / 2) % ASTRONAUT_FRAMES);
        swarm.sprites[at] =
            (ink_sprite){.x = (int32_t)(x + (SWARM_WIDTH - ASTRONAUT_SIZE) / 2.0F),
                         .y = (int32_t)(y + (SWARM_HEIGHT - ASTRONAUT_SIZE) / 2.0F),
                         .frame = {frame * ASTRONAUT_SIZE, 0, ASTRONAUT_SIZE, ASTRONAUT_SIZE},
                         .paint = at,
                         .flip = (uint16_t)(at % 3 ? 0 : INK_FLIP_X)};
        bool hit = is_hit(&swarm.sprites[at]);
        one->paint.flash = hit ? INK_RGB(0xffffff) : INK_UNSET;
        swarm.hit += hit;
    }
}

static void draw_figures(void)
{
    char lines[4][32];
    snprintf(lines[0], sizeof lines[0], "%d sprites", CROWD);
    snprintf(lines[1], sizeof lines[1], "%s%s",
             swarm.on_gpu ? "OpenGL" : "CPU: ", swarm.on_gpu ? "" : ink_cpu_name(INK_CPU_BEST));
    snprintf(lines[2], sizeof lines[2], "%.1f ms", swarm.frame_ms);
    snprintf(lines[3], sizeof lines[3], "%u draw calls", swarm.draw_calls);
    ink_fill_rect(swarm.canvas, 12, 12, 236, 104, INK_RGB(0),
                  INK_PAINT(.opacity = INK_OPACITY(190)));
    for (int32_t line = 0; line < 4; line++) {
        ink_draw_text(swarm.canvas, NULL, lines[line], 24, 24 + 22 * line, INK_RGB(0xffffff),
                      INK_PAINT(.width = 16, .height = 16));
    }
}

static ink_canvas *draw(ink_view *view)
{
    (void)view;
    take_the_context();
    swarm.began = host_seconds();
    swarm.calls_before = ink_gl_draw_calls(swarm.canvas);
    move_crowd();
    ink_draw(swarm.canvas, swarm.space, NULL, 0, 0, NULL);
    ink_draw_sprites(swarm.canvas, swarm.sheet, swarm.sprites, CROWD, swarm.paints, CROWD);
    draw_figures();
    return swarm.canvas;
}

/* A GPU has finished only once the picture has been read back, so the clock stops here. */
static void shown(void)
{
    swarm.draw_calls = (uint32_t)(ink_gl_draw_calls(swarm.canvas) - swarm.calls_before);
    double ms = (host_seconds() - swarm.began) * 1000;
    swarm.frame_ms = swarm.frame_ms > 0 ? swarm.frame_ms + (ms - swarm.frame_ms) / 8 : ms;
}

static void describe(char *status)
{
    snprintf(status, STATUS_LENGTH, "on %s, %u draw calls, %u hit%s%.120s",
             swarm.on_gpu ? "OpenGL" : "the CPU", swarm.draw_calls, swarm.hit,
             swarm.trouble.status ? "; " : "", swarm.trouble.message);
}

static void stop(void)
{
    take_the_context();
    ink_canvas_destroy(swarm.canvas);
    ink_surface_destroy(swarm.sheet);
    ink_surface_destroy(swarm.space);
    free(swarm.crowd);
    free(swarm.sprites);
    free((void *)swarm.paints);
}

const program swarm_program = {
    .name = "swarm",
    .title = "50,000 suits from one sheet",
    .keys = "G: CPU or OpenGL   Click, Space: shock wave",
    .width = SWARM_WIDTH,
    .height = SWARM_HEIGHT,
    .start = start,
    .update = update,
    .draw = draw,
    .shown = shown,
    .describe = describe,
    .stop = stop,
};
