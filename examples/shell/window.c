/* A session in an SDL window: the stage, and under it a caption with the program's keys. */
#include "shell/desktop.h"
#include "shell/host.h"

#include <SDL.h>
#include <stdio.h>

enum { HEIGHT = STAGE_HEIGHT + 40, MOST_TICKS_A_FRAME = 6 };

typedef struct window {
    session *run;
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    ink_canvas *canvas;
    ink_surface *stage; /* the canvas above the caption */
    double next_tick;
    bool warned, closed;
} window;

static bool open_window(window *shown)
{
    must(ink_canvas_create(&shown->canvas, INK_CANVAS(.width = STAGE_WIDTH, .height = HEIGHT,
                                                      .format = INK_FORMAT_BGRX32)));
    must(ink_surface_create(&shown->stage, INK_SURFACE(.parent = ink_canvas_target(shown->canvas),
                                                       .area = {0, 0, STAGE_WIDTH, STAGE_HEIGHT})));
    shown->frame = SDL_CreateWindow("inkblit", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    STAGE_WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE);
    shown->renderer = SDL_CreateRenderer(shown->frame, -1, SDL_RENDERER_PRESENTVSYNC);
    shown->texture = SDL_CreateTexture(shown->renderer, SDL_PIXELFORMAT_BGRA32,
                                       SDL_TEXTUREACCESS_STREAMING, STAGE_WIDTH, HEIGHT);
    return (shown->texture &&
            SDL_RenderSetLogicalSize(shown->renderer, STAGE_WIDTH, HEIGHT) == 0) ||
           desktop_fail(shown->run, "cannot open a window: %s", SDL_GetError());
}

static void close_window(window *shown)
{
    SDL_DestroyRenderer(shown->renderer);
    SDL_DestroyWindow(shown->frame);
    ink_surface_destroy(shown->stage);
    ink_canvas_destroy(shown->canvas);
}

/* Work that is not saved is given up only at the second asking. */
static bool may_leave(window *shown)
{
    const program *running = shown->run->program;
    shown->warned = !shown->warned && running->has_unsaved_work && running->has_unsaved_work();
    return !shown->warned;
}

static bool start_next(session *run)
{
    const program *const *at = programs;
    while (*at != run->program) {
        at++;
    }
    return session_start(run, at[1] ? at[1] : programs[0], NULL);
}

static int32_t key_of(SDL_Keycode code)
{
    switch (code) {
    case SDLK_LEFT:
        return KEY_LEFT;
    case SDLK_RIGHT:
        return KEY_RIGHT;
    case SDLK_UP:
        return KEY_UP;
    case SDLK_DOWN:
        return KEY_DOWN;
    default:
        return code;
    }
}

static bool handle(window *shown, const SDL_Event *event)
{
    bool key_down = event->type == SDL_KEYDOWN && !event->key.repeat;
    if (event->type == SDL_WINDOWEVENT ? event->window.event == SDL_WINDOWEVENT_CLOSE
                                       : key_down && event->key.keysym.sym == SDLK_ESCAPE) {
        shown->closed = may_leave(shown);
    } else if (key_down && event->key.keysym.sym == SDLK_TAB) {
        return !may_leave(shown) || start_next(shown->run);
    } else if (key_down || event->type == SDL_KEYUP) {
        shown->warned &= !key_down;
        session_key(shown->run, key_of(event->key.keysym.sym), key_down);
    } else if (event->type == SDL_MOUSEMOTION) {
        session_point(shown->run, event->motion.x, event->motion.y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        shown->warned = false;
        session_point(shown->run, event->button.x, event->button.y);
        session_key(shown->run,
                    event->button.button == SDL_BUTTON_LEFT ? KEY_CLICK : KEY_RIGHT_CLICK,
                    event->type == SDL_MOUSEBUTTONDOWN);
        session_tick(shown->run); /* before the pointer moves on */
    }
    return true;
}

/* Programs advance 60 times a second, whatever the display does. */
static void keep_time(window *shown)
{
    double now = host_seconds();
    if (now < shown->next_tick) {
        SDL_Delay((Uint32)((shown->next_tick - now) * 1000));
    }
    shown->next_tick =
        SDL_max(shown->next_tick, now - (double)MOST_TICKS_A_FRAME / TICKS_PER_SECOND);
    do {
        session_tick(shown->run);
        shown->next_tick += 1.0 / TICKS_PER_SECOND;
    } while (shown->next_tick < now);
}

static void draw_caption(const window *shown)
{
    const program *running = shown->run->program;
    const char *ways_out = "Tab: next   Esc: quit";
    char status[STATUS_LENGTH] = "Not saved: S saves, or ask again to leave anyway";
    if (!shown->warned) {
        running->describe(status);
    }
    char title[2 * STATUS_LENGTH];
    snprintf(title, sizeof title, "%s: %s", running->title, status);
    SDL_SetWindowTitle(shown->frame, title);

    int32_t top = STAGE_HEIGHT + 8;
    ink_canvas *canvas = shown->canvas;
    ink_fill_rect(canvas, 0, STAGE_HEIGHT, STAGE_WIDTH, HEIGHT, INK_RGB(0x14121f), NULL);
    ink_draw_text(canvas, NULL, running->title, 12, top, INK_RGB(0xffd070), NULL);
    ink_draw_text(canvas, NULL, status, 36 + ink_measure_text(NULL, running->title, NULL).width,
                  top, INK_RGB(shown->warned ? 0xff6060 : 0xffffff), NULL);
    ink_draw_text(canvas, NULL, running->keys, 12, top + 16, INK_RGB(0xa8a4c8), NULL);
    ink_draw_text(canvas, NULL, ways_out,
                  STAGE_WIDTH - 12 - ink_measure_text(NULL, ways_out, NULL).width, top + 16,
                  INK_RGB(0x70d0c0), NULL);
}

static bool run_frame(window *shown)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (!handle(shown, &event)) {
            return false;
        }
    }
    keep_time(shown);
    if (!session_show(shown->run, shown->stage)) {
        return false;
    }
    draw_caption(shown);
    const ink_surface *pixels = ink_canvas_target(shown->canvas);
    SDL_UpdateTexture(shown->texture, NULL, ink_surface_row(pixels, 0), ink_surface_stride(pixels));
    SDL_RenderClear(shown->renderer);
    SDL_RenderCopy(shown->renderer, shown->texture, NULL, NULL);
    SDL_RenderPresent(shown->renderer);
    return true;
}

bool window_run(session *run)
{
    window shown = {.run = run, .next_tick = host_seconds()};
    bool well = open_window(&shown);
    while (well && !shown.closed) {
        well = run_frame(&shown);
    }
    close_window(&shown);
    return well;
}
