/* Plays the tutorial's game to its end. It is the example's own source, with a player in place of
 * the keyboard and the clock. */
#define SDL_MAIN_HANDLED
#include <SDL.h>

static Uint8 held[SDL_NUM_SCANCODES];
static void between_frames(void);
int game_main(int argc, char **argv);

#define SDL_GetKeyboardState(count) held
#define SDL_Delay(milliseconds) ((void)(milliseconds), between_frames())
#define main game_main
#include "../../examples/tutorial/game.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

#include "loading.h"

static game played;
static int swims, frames;

static bool near(const char *layer, const char *property, int32_t across, int32_t down)
{
    ink_rect box = {played.hero.x + across, played.hero.y + down, 4, 8};
    return ink_tiled_touch(ink_tiled_find_layer(played.level, layer), box, property, NULL);
}

/* Runs into the first pond once, and from then on jumps at ponds, walls and coins. */
static void between_frames(void)
{
    swims += played.hero.y > HEIGHT;
    held[SDL_SCANCODE_RIGHT] = !played.won_at;
    held[SDL_SCANCODE_G] = swims > 0;
    held[SDL_SCANCODE_SPACE] =
        swims && (!near("ground", "solid", 4, 16) || near("ground", "solid", 20, 4) ||
                  near("coins", NULL, 20, -12));
    if (++frames == 2000 || (played.won_at && played.time > played.won_at + 1200)) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    }
}

static int count_color(const ink_surface *picture, ink_rect area, uint32_t rgb)
{
    int count = 0;
    for (int32_t at = 0; at < area.width * area.height; at++) {
        ink_rgba color =
            ink_surface_color_at(picture, area.x + at % area.width, area.y + at / area.width);
        count += (uint32_t)(color.r << 16 | color.g << 8 | color.b) == rgb;
    }
    return count;
}

static void the_hero_reaches_the_flag(void **state)
{
    (void)state;
    (void)remove("game.gif");
    ink_error error;
    SDL_Window *window = SDL_CreateWindow("test", 0, 0, 2 * WIDTH, 2 * HEIGHT + 20, 0);
    if (!load_files(&played, &error) || !play(&played, window, &error)) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(swims, 1);
    assert_true(played.won_at > 0);
    assert_int_equal(played.coins, 12);

    /* The window has a black bar above the sky. */
    const SDL_Surface *frame = SDL_GetWindowSurface(window);
    const uint32_t *pixels = frame->pixels;
    assert_int_equal(pixels[9 * frame->pitch / 4] & 0xFFFFFF, 0);
    assert_int_equal(pixels[10 * frame->pitch / 4] & 0xFFFFFF, 0x4b9be0);

    ink_animation *film;
    assert_ok(ink_animation_load(&film, "game.gif", NULL));
    const ink_surface *last = ink_animation_frame(film, ink_animation_count(film) - 1);
    assert_true(ink_animation_count(film) > 300);
    assert_true(count_color(last, (ink_rect){0, 0, 60, 16}, 0xffd23f) > 10);    /* the score */
    assert_true(count_color(last, (ink_rect){90, 34, 76, 12}, 0x221a33) > 100); /* the message */
    assert_true(count_color(last, (ink_rect){200, 96, 24, 16}, 0xf5bf94) >
                10); /* the hero's face */
    ink_animation_destroy(film);
}

static void the_game_starts_and_quits(void **state)
{
    (void)state;
    assert_int_equal(game_main(0, NULL), 0); /* the request to quit is still waiting */
}

/* Its blocks are marked "C", and not "c", since they are parts of programs and not whole files. */
static void the_page_quotes_the_programs(void **state)
{
    (void)state;
    char *page = SDL_LoadFile(ROOT "/docs/tutorial.md", NULL);
    char *window = SDL_LoadFile(ROOT "/examples/tutorial/window.c", NULL);
    char *whole = SDL_LoadFile(ROOT "/examples/tutorial/game.c", NULL);
    size_t quoted = 0;
    for (char *at = strstr(page, "```C\n"); at; at = strstr(at + strlen(at) + 1, "```C\n")) {
        at += strlen("```C\n");
        at[strcspn(at, "`")] = 0;
        assert_mentions(strstr(window, at) ? window : whole, at);
        quoted += strlen(at);
    }
    assert_true(quoted > strlen(whole));
    SDL_free(page);
    SDL_free(window);
    SDL_free(whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_hero_reaches_the_flag),
                                       cmocka_unit_test(the_game_starts_and_quits),
                                       cmocka_unit_test(the_page_quotes_the_programs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
