/* inkblit-bench-gl: one batch with a paint for each sprite, beside a draw call for each. */
#include "crowd.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 7, COLORS = 15, MAGENTA = 0xFF00FF };

typedef struct method {
    const char *name;
    bool is_translucent, is_usual, is_single, is_turned;
    ink_gl_blending blending;

    ink_canvas *canvas;
    uint64_t calls;
    double verbs_ms, submit_ms, frame_ms, all_cpu_ms; /* each the best of the rounds */
} method;

static method methods[] = {
    {.name = "opaque, a draw for each", .is_usual = true},
    {.name = "opaque, ink_draw_sprites"},
    {.name = "opaque, ink_draw for each", .is_single = true},
    {.name = "opaque, each at its own angle", .is_turned = true},
    {.name = "translucent, a draw for each", .is_translucent = true, .is_usual = true},
    {.name = "translucent, EXACT", .is_translucent = true},
    {.name = "translucent, SPLIT", .is_translucent = true, .blending = INK_GL_BLENDING_SPLIT},
    {.name = "translucent, FIXED", .is_translucent = true, .blending = INK_GL_BLENDING_FIXED},
};
#define METHODS_END (methods + sizeof methods / sizeof *methods)

static crowd work;

static void require(bool holds, const char *failure)
{
    if (!holds) {
        fprintf(stderr, "inkblit-bench-gl: %s\n", failure);
        exit(EXIT_FAILURE);
    }
}

static uint32_t next_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 33);
}

static uint32_t sheet_color(uint32_t number)
{
    return 0x102030 + number % COLORS * 0x0E0B07;
}

/* Three texels in five are opaque, and about one sprite in eight is clipped. */
static void make_work(void)
{
    require(ink_surface_create(&work.sheet, INK_SURFACE(.width = SHEET_SIDE, .height = SHEET_SIDE,
                                                        .format = INK_FORMAT_RGBA32)) == INK_OK,
            "out of memory");
    for (int32_t at = 0; at < SHEET_SIDE * SHEET_SIDE; at++) {
        uint32_t rgb = next_random() % 5 < 3 ? sheet_color(next_random()) : MAGENTA;
        ((ink_rgba *)ink_surface_row(work.sheet, at / SHEET_SIDE))[at % SHEET_SIDE] =
            (ink_rgba){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    }
    for (uint32_t n = 0; n < SPRITES; n++) {
        for (uint32_t swap = 0; swap < SWAPS; swap++) {
            work.swaps[n][swap] = (ink_swap){INK_RGB(sheet_color(swap)), INK_RGB(next_random())};
        }
        work.paints[n] =
            INK_PAINT_VALUE(.key = INK_RGB(MAGENTA), .swaps = work.swaps[n], .swap_count = SWAPS,
                            .flash = n % 16 ? 0 : INK_RGB(0xFFFFFF));
        work.pointers[n] = &work.paints[n];
        work.sprites[n] = (ink_sprite){
            .frame = {(int32_t)(n % 8) * SIDE, (int32_t)(n / 8 % 8) * SIDE, SIDE, SIDE},
            .paint = n};
        work.sprites[n].x = (int32_t)(next_random() % (WIDTH + SIDE)) - SIDE;
        work.sprites[n].y = (int32_t)(next_random() % (HEIGHT + SIDE)) - SIDE;
    }
}

static ink_canvas *make_canvas(const ink_gl_options *gl)
{
    ink_canvas *canvas = NULL;
    require(ink_canvas_create(&canvas, INK_CANVAS(.width = WIDTH, .height = HEIGHT,
                                                  .format = INK_FORMAT_RGBA32)) == INK_OK,
            "out of memory");
    if (gl) {
        require(ink_gl_attach(canvas, gl) == INK_OK, gl->error->message);
    }
    return canvas;
}

static void draw_with_inkblit(ink_canvas *canvas, bool is_single)
{
    ink_clear(canvas, INK_RGB(0));
    if (!is_single) {
        ink_draw_sprites(canvas, work.sheet, work.sprites, SPRITES, work.pointers, SPRITES);
    }
    for (const ink_sprite *one = work.sprites; is_single && one < work.sprites + SPRITES; one++) {
        ink_draw(canvas, work.sheet, &one->frame, one->x, one->y, &work.paints[one->paint]);
    }
}

static double milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void keep_best(double *best, double time)
{
    *best = *best > 0 && *best < time ? *best : time;
}

static void run_frame(method *way)
{
    for (size_t n = 0; n < SPRITES; n++) {
        work.paints[n].opacity = way->is_translucent ? INK_OPACITY(128) : 0;
        work.paints[n].angle = way->is_turned ? (float)n : 0;
    }
    uint64_t calls = ink_gl_draw_calls(way->canvas);
    double start = milliseconds(CLOCK_MONOTONIC);
    double all_start = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    double cpu_start = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    if (way->is_usual) {
        usual_draw(&work);
    } else {
        draw_with_inkblit(way->canvas, way->is_single);
        keep_best(&way->verbs_ms, milliseconds(CLOCK_THREAD_CPUTIME_ID) - cpu_start);
        (void)ink_gl_flush(way->canvas);
    }
    keep_best(&way->submit_ms, milliseconds(CLOCK_THREAD_CPUTIME_ID) - cpu_start);
    glFinish();
    keep_best(&way->frame_ms, milliseconds(CLOCK_MONOTONIC) - start);
    keep_best(&way->all_cpu_ms, milliseconds(CLOCK_PROCESS_CPUTIME_ID) - all_start);
    way->calls = way->is_usual ? SPRITES : ink_gl_draw_calls(way->canvas) - calls;
}

/* The largest difference in a channel between the frame just drawn and the CPU's. */
static int error_of_frame(const method *way, ink_canvas *cpu)
{
    ink_error error;
    if (way->is_usual) {
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE,
                     ink_surface_row(ink_canvas_target(way->canvas), 0));
    } else {
        (void)ink_gl_download(way->canvas);
        require(ink_canvas_take_error(way->canvas, &error) == INK_OK, error.message);
    }
    draw_with_inkblit(cpu, false);
    const uint8_t *got = ink_surface_row(ink_canvas_target(way->canvas), 0);
    const uint8_t *wanted = ink_surface_row(ink_canvas_target(cpu), 0);
    int worst = 0;
    for (size_t at = 0; at < (size_t)4 * WIDTH * HEIGHT; at++) {
        worst = abs(got[at] - wanted[at]) > worst ? abs(got[at] - wanted[at]) : worst;
    }
    return worst;
}

int main(void)
{
    require(headless_start(HEADLESS_ES), "EGL has no driver for a context without a window");
    ink_error error;
    make_work();
    usual_start(&work);
    for (method *way = methods; way < METHODS_END; way++) {
        const ink_gl_options *gl =
            INK_GL(.load = headless_load, .blending = way->blending, .error = &error);
        way->canvas = make_canvas(way->is_usual ? NULL : gl);
    }
    printf("%s, %s\n%d sprites of %dx%d on %dx%d; the best of %d rounds, in milliseconds\n\n",
           glGetString(GL_RENDERER), glGetString(GL_VERSION), SPRITES, SIDE, SIDE, WIDTH, HEIGHT,
           ROUNDS);
    for (int round = 1; round < ROUNDS; round++) {
        for (method *way = methods; way < METHODS_END; way++) {
            run_frame(way);
        }
    }
    ink_canvas *cpu = make_canvas(NULL);
    printf("%-30s %10s %9s %9s %9s %9s %6s\n", "", "draw calls", "in verbs", "submit", "frame",
           "all CPU", "error");
    for (method *way = methods; way < METHODS_END; way++) {
        run_frame(way);
        int worst = error_of_frame(way, cpu);
        bool is_exact =
            !way->is_translucent || (!way->is_usual && way->blending != INK_GL_BLENDING_FIXED);
        printf("%-30s %10lu %9.2f %9.2f %9.2f %9.2f %6d\n", way->name, (unsigned long)way->calls,
               way->verbs_ms, way->submit_ms, way->frame_ms, way->all_cpu_ms, worst);
        require(worst == 0 || !is_exact, "that picture should have equalled the CPU's");
        ink_canvas_destroy(way->canvas);
    }
    ink_canvas_destroy(cpu);
    ink_surface_destroy(work.sheet);
    headless_stop();
    return EXIT_SUCCESS;
}
