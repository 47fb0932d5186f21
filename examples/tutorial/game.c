/* The game that docs/tutorial.md builds. Arrows run, Space jumps, and holding G records a GIF. */
#include <inkblit/inkblit.h>
#include <inkblit/io.h>

#include <SDL.h>
#include <stdio.h>

enum { WIDTH = 256, HEIGHT = 144, FRAME_MS = 20 };

typedef struct game {
    ink_tiled *level;
    ink_aseprite *sprite;
    ink_font *font;
    ink_palette *palette;
    ink_canvas *canvas;
    ink_animation *film;

    ink_rect hero;
    int fall; /* in quarters of a pixel for each frame */
    uint32_t flip;
    const char *pose;
    int coins;
    uint32_t time, won_at;
} game;

static bool load_files(game *g, ink_error *error)
{
    const ink_load_options *options = INK_LOAD(.error = error);
    ink_palette_builder *colors = NULL;
    if (ink_tiled_load(&g->level, "level.tmx", options) ||
        ink_aseprite_load(&g->sprite, "hero.aseprite", options) ||
        ink_font_load(&g->font, "font.png", INK_FONT(.proportional = true), options) ||
        ink_animation_create(&g->film, INK_ANIMATION(.error = error)) ||
        ink_palette_builder_create(&colors, INK_PALETTE_BUILDER(.error = error))) {
        return false;
    }
    ink_palette_builder_add_tiled(colors, g->level);
    ink_palette_builder_add_aseprite(colors, g->sprite);
    ink_palette_builder_add_font(colors, g->font);
    ink_status status = ink_palette_build(&g->palette, colors, error);
    ink_palette_builder_destroy(colors);
    return status == INK_OK &&
           ink_canvas_create(&g->canvas, INK_CANVAS(.width = WIDTH, .height = HEIGHT,
                                                    .palette = g->palette, .error = error)) ==
               INK_OK;
}

static void run_and_jump(game *g, int way, bool jump)
{
    const ink_tiled_layer *ground = ink_tiled_find_layer(g->level, "ground");
    ink_rect level = ink_tiled_describe(g->level)->bounds;
    ink_rect next = g->hero;
    next.x = SDL_clamp(next.x + 2 * way, 0, level.width - next.width);
    if (!ink_tiled_touch(ground, next, "solid", NULL)) {
        g->hero = next;
    }
    bool landed = false;
    g->fall += 2;
    for (int step = 0; step < SDL_max(abs(g->fall) / 4, 1); step++) {
        next = g->hero;
        next.y += g->fall < 0 ? -1 : 1;
        if (ink_tiled_touch(ground, next, "solid", NULL)) {
            landed = g->fall >= 0;
            g->fall = landed && jump ? -26 : 0;
            break;
        }
        g->hero = next;
    }
    g->flip = way < 0 ? INK_FLIP_X : way > 0 ? 0 : g->flip;
    g->pose = !landed ? "jump" : way ? "run" : "idle";
}

static void keep_score(game *g)
{
    const ink_tiled_layer *coins = ink_tiled_find_layer(g->level, "coins");
    ink_point cell;
    if (ink_tiled_touch(coins, g->hero, NULL, &cell)) {
        ink_tiled_set_tile(g->level, coins, cell.x, cell.y, NULL, 0);
        g->coins++;
    }
    const ink_tiled_object *start = ink_tiled_find_object(g->level, "start");
    if (start && (g->time == 0 || g->hero.y > HEIGHT)) {
        g->hero = (ink_rect){start->bounds.x, start->bounds.y, 12, 16};
        g->fall = 0;
    }
    const ink_tiled_object *flag = ink_tiled_find_object(g->level, "flag");
    if (flag && g->hero.x >= flag->bounds.x && !g->won_at) {
        g->won_at = g->time;
    }
}

static void draw_level(const game *g)
{
    int32_t last = ink_tiled_describe(g->level)->bounds.width - WIDTH;
    ink_canvas_set_camera(g->canvas, SDL_clamp(g->hero.x - WIDTH / 2, 0, last), 0);
    ink_tiled_actor hero = {.image = ink_aseprite_frame_at(g->sprite, g->pose, g->time),
                            .x = g->hero.x,
                            .y = g->hero.y,
                            .flip = g->flip};
    ink_draw_tiled(g->canvas, g->level, 0, 0,
                   INK_TILED_VIEW(.time = g->time, .actors = &hero, .actor_count = 1,
                                  .actor_layer = "things"));
}

static void draw_hud(const game *g)
{
    char score[32];
    (void)snprintf(score, sizeof score, "COINS [#ffd23f]%d", g->coins);
    ink_text_style style =
        *INK_TEXT_STYLE(.font = g->font, .outline = INK_RGB(0x221a33), .markup = true);
    ink_canvas_set_camera(g->canvas, 0, 0);
    ink_draw_styled_text(g->canvas, score, 6, 6, &style, NULL);
    if (g->won_at) {
        style.align = INK_ALIGN_CENTER;
        style.reveal = INK_REVEAL((g->time - g->won_at) / 60);
        ink_draw_styled_text(g->canvas, "YOU MADE IT!", WIDTH / 2, 36, &style, NULL);
    }
}

static void show(ink_canvas *canvas, SDL_Window *window)
{
    SDL_Surface *frame = SDL_GetWindowSurface(window);
    ink_surface *screen = NULL;
    if (frame) {
        ink_surface_create(&screen, INK_SURFACE(.width = frame->w, .height = frame->h,
                                                .pixels = frame->pixels, .stride = frame->pitch,
                                                .format = INK_FORMAT_BGRX32));
        ink_rect fit = ink_fit_area(canvas, frame->w, frame->h, 1);
        ink_present(canvas, screen,
                    INK_VIEW(.x = fit.x, .y = fit.y, .width = fit.width, .height = fit.height,
                             .border = INK_RGB(0)));
    }
    ink_surface_destroy(screen);
    SDL_UpdateWindowSurface(window);
}

static bool play(game *g, SDL_Window *window, ink_error *error)
{
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    for (; !SDL_QuitRequested(); g->time += FRAME_MS) {
        Uint32 began = SDL_GetTicks();
        keep_score(g);
        run_and_jump(g, keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT],
                     keys[SDL_SCANCODE_SPACE]);
        draw_level(g);
        draw_hud(g);
        show(g->canvas, window);
        if (ink_canvas_take_error(g->canvas, error) ||
            (keys[SDL_SCANCODE_G] &&
             ink_animation_record(g->film, g->canvas, NULL, FRAME_MS, error))) {
            return false;
        }
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        Uint32 spent = SDL_GetTicks() - began;
        SDL_Delay(FRAME_MS - SDL_min(spent, FRAME_MS));
    }
    return ink_animation_count(g->film) == 0 ||
           ink_animation_save(g->film, "game.gif", INK_SAVE(.error = error)) == INK_OK;
}

int main(int argc, char **argv)
{
    (void)argc, (void)argv;
    game g = {0};
    ink_error error;
    SDL_Window *window =
        SDL_CreateWindow("Coin run", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 3 * WIDTH,
                         3 * HEIGHT, SDL_WINDOW_RESIZABLE);
    bool good = window && load_files(&g, &error) && play(&g, window, &error);
    if (!good) {
        (void)fprintf(stderr, "%s\n", window ? error.message : SDL_GetError());
    }
    ink_animation_destroy(g.film);
    ink_canvas_destroy(g.canvas);
    ink_palette_destroy(g.palette);
    ink_font_destroy(g.font);
    ink_aseprite_destroy(g.sprite);
    ink_tiled_destroy(g.level);
    SDL_Quit();
    return !good;
}
