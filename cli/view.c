/* `inkblit view`: the viewer in an SDL window. */
#include "viewer.h"

#ifdef CLI_HAS_SDL2
#include <SDL.h>
#include <string.h>

enum { POLL_MILLISECONDS = 200, SHORTEST_FRAME = 20, PAN_STEP = 32 };

static void press(cli_viewer *viewer, SDL_Keycode key)
{
    int32_t across = (key == SDLK_LEFT) - (key == SDLK_RIGHT);
    int32_t down = (key == SDLK_UP) - (key == SDLK_DOWN);
    if (across || down) {
        cli_viewer_pan(viewer, across * PAN_STEP, down * PAN_STEP);
    }
}

static void type(cli_viewer *viewer, int character)
{
    if (character == '+' || character == '=' || character == '-') {
        cli_viewer_zoom(viewer, character != '-');
    } else if (character == ',' || character == '.') {
        viewer->playing = false;
        cli_viewer_step(viewer, character == ',' ? -1 : 1);
    } else if (character == 'r') {
        cli_viewer_load(viewer);
    }
    viewer->fitted |= character == '0';
    viewer->show_grid ^= character == 'g';
    viewer->playing ^= character == ' ';
}

/* False when it is time to leave. */
static bool handle(cli_viewer *viewer, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
        press(viewer, event->key.keysym.sym);
        return event->key.keysym.sym != SDLK_ESCAPE && event->key.keysym.sym != SDLK_q;
    case SDL_TEXTINPUT:
        type(viewer, SDL_tolower(event->text.text[0]));
        return true;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y) {
            cli_viewer_zoom(viewer, event->wheel.y > 0);
        }
        return true;
    case SDL_MOUSEMOTION:
        viewer->pointer = (ink_point){event->motion.x, event->motion.y};
        if (event->motion.state) {
            cli_viewer_pan(viewer, event->motion.xrel, event->motion.yrel);
        }
        return true;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) {
            viewer->pointer = (ink_point){-1, -1};
        }
        return true;
    default:
        return event->type != SDL_QUIT;
    }
}

static bool draw_on(cli_viewer *viewer, SDL_Surface *pixels)
{
    ink_error error;
    ink_surface *target = NULL;
    ink_canvas *canvas = NULL;
    ink_status status = ink_surface_create(
        &target, INK_SURFACE(.width = pixels->w, .height = pixels->h, .format = INK_FORMAT_BGRX32,
                             .stride = pixels->pitch, .pixels = pixels->pixels, .error = &error));
    if (status == INK_OK) {
        status = ink_canvas_create(&canvas, INK_CANVAS(.target = target, .error = &error));
    }
    if (status == INK_OK) {
        cli_viewer_draw(viewer, canvas);
        status = ink_canvas_take_error(canvas, &error);
    }
    ink_canvas_destroy(canvas);
    ink_surface_destroy(target);
    return cli_ok(status, &error);
}

static bool show(cli_viewer *viewer, SDL_Window *window)
{
    SDL_Surface *screen = SDL_GetWindowSurface(window);
    SDL_Surface *pixels =
        screen ? SDL_CreateRGBSurfaceWithFormat(0, screen->w, screen->h, 32, SDL_PIXELFORMAT_RGB888)
               : NULL;
    if (!pixels) {
        return cli_fail("cannot draw in the window: %s", SDL_GetError());
    }
    viewer->window = (ink_point){screen->w, screen->h - CLI_VIEWER_BAR};
    if (viewer->fitted) {
        cli_viewer_centre(viewer, 0);
    }
    bool drawn = draw_on(viewer, pixels);
    SDL_BlitSurface(pixels, NULL, screen, NULL);
    SDL_FreeSurface(pixels);
    SDL_UpdateWindowSurface(window);

    char status[CLI_VIEWER_TEXT];
    char title[2 * CLI_VIEWER_TEXT];
    cli_viewer_describe(viewer, status);
    snprintf(title, sizeof title, "%.200s  %s", cli_input(viewer->args, 0), status);
    SDL_SetWindowTitle(window, title);
    return drawn;
}

/* Sleeps until there is input, a frame is due or the file has changed. */
static bool watch(cli_viewer *viewer, SDL_Window *window)
{
    Uint32 frame_began = SDL_GetTicks();
    for (bool changed = true;;) {
        if (changed && !show(viewer, window)) {
            return false;
        }
        bool moving = viewer->playing && viewer->source->frame_count > 1;
        Uint32 duration = SDL_max(viewer->milliseconds, SHORTEST_FRAME);
        Uint32 left = duration - SDL_min(SDL_GetTicks() - frame_began, duration);
        SDL_Event event;
        changed = SDL_WaitEventTimeout(&event, moving ? (int)SDL_min(left, POLL_MILLISECONDS)
                                                      : POLL_MILLISECONDS);
        for (bool more = changed; more; more = SDL_PollEvent(&event)) {
            if (!handle(viewer, &event)) {
                return true;
            }
        }
        if (moving && viewer->playing && SDL_GetTicks() - frame_began >= duration) {
            frame_began = SDL_GetTicks();
            cli_viewer_step(viewer, 1);
            changed = true;
        }
        changed |= cli_viewer_refresh(viewer);
    }
}

/* The window starts as large as the picture at a whole zoom, within most of the desktop. */
static SDL_Window *open_window(cli_viewer *viewer, int32_t zoom)
{
    SDL_Rect desktop = {0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &desktop);
    viewer->window = (ink_point){desktop.w * 3 / 4, desktop.h * 3 / 4};
    cli_viewer_centre(viewer, zoom);
    ink_rect area = cli_viewer_area(viewer);
    viewer->window = (ink_point){SDL_max(SDL_min(area.width, viewer->window.x), 560),
                                 SDL_max(SDL_min(area.height, viewer->window.y), 200)};
    cli_viewer_centre(viewer, zoom);
    return SDL_CreateWindow("inkblit", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                            viewer->window.x, viewer->window.y + CLI_VIEWER_BAR,
                            SDL_WINDOW_RESIZABLE);
}

/* Left to itself with no display, SDL makes a window that nobody can see or close. */
static bool find_display(void)
{
#ifdef __linux__
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") &&
        !SDL_getenv("SDL_VIDEODRIVER")) {
        return false;
    }
#endif
    return SDL_Init(SDL_INIT_VIDEO) == 0 && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0 &&
           strcmp(SDL_GetCurrentVideoDriver(), "dummy") != 0;
}

static bool view_in_window(cli_viewer *viewer, int32_t zoom)
{
    bool shown = find_display();
    SDL_Window *window = shown ? open_window(viewer, zoom) : NULL;
    if (!shown) {
        cli_say("there is no display to open a window on; `inkblit render` writes a file instead");
    } else if (!window) {
        shown = cli_fail("cannot open a window: %s", SDL_GetError());
    } else {
        shown = watch(viewer, window);
        SDL_DestroyWindow(window);
    }
    SDL_Quit();
    return shown;
}
#else
static bool view_in_window(cli_viewer *viewer, int32_t zoom)
{
    (void)viewer, (void)zoom;
    return cli_fail("view needs SDL2, and this inkblit was built without it");
}
#endif

static int run(cli_args *args)
{
    cli_viewer viewer = {.args = args,
                         .playing = !cli_has(args, "frame"),
                         .pointer = {-1, -1},
                         .grid = {8, 8},
                         .show_grid = cli_has(args, "grid")};
    int32_t zoom = 0;
    bool shown = cli_format(args, "from", &viewer.format) &&
                 cli_number(args, "frame", 0, INK_MAX_FRAMES - 1, &viewer.frame) &&
                 cli_number(args, "zoom", 1, CLI_VIEWER_MOST_ZOOM, &zoom) &&
                 cli_pair(args, "grid", 'x', 1, INK_MAX_SIDE, &viewer.grid) &&
                 cli_viewer_load(&viewer) && view_in_window(&viewer, zoom);
    cli_viewer_close(&viewer);
    return shown ? CLI_SUCCESS : CLI_FAILURE;
}

static const cli_option options[] = {
    {"zoom", "N", "Start at this zoom, from 1 to 64. Default: the largest that fits."},
    {"grid", "WxH", "Start with a grid of this size showing. Default: 8x8, hidden."},
    {0}};
static const cli_group group = {"Options", options};
static const cli_group *const groups[] = {&group, NULL};

const cli_command cli_view = {
    .name = "view",
    .usage = "IN [OPTION]...",
    .summary = "Show a file in a window, and follow its changes",
    .description =
        "Shows any file that render reads, with the position, index and colour of the pixel under "
        "the pointer. It is read again whenever it changes, or a file that it refers to does.\n"
        "The wheel, + and - zoom, and 0 fits the window. Dragging and the arrows move the picture. "
        "G shows the grid. Space pauses an animation, and comma and full stop step through it. R "
        "reads the file again. Q or Escape quits.\n",
    .groups = groups,
    .examples = "inkblit view sheet.png --grid 16x16\n"
                "inkblit view loading.scr --border 1\n"
                "inkblit view title.nam --chr game.chr --zoom 3\n",
    .reads_pictures = true,
    .run = run,
};
