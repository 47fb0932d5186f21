/* The first step of docs/tutorial.md: a small canvas in a window of any size. */
#include <inkblit/inkblit.h>

#include <SDL.h>

int main(int argc, char **argv)
{
    (void)argc, (void)argv;
    ink_canvas *canvas = NULL;
    SDL_Window *window = SDL_CreateWindow("inkblit", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          768, 432, SDL_WINDOW_RESIZABLE);
    if (!window || ink_canvas_create(&canvas, INK_CANVAS(.width = 256, .height = 144,
                                                         .format = INK_FORMAT_RGBA32)) != INK_OK) {
        return 1;
    }
    for (int tick = 0; !SDL_QuitRequested(); tick++) {
        ink_clear(canvas, INK_RGB(0x4b9be0));
        ink_fill_ellipse(canvas, tick % 280 - 24, 30, 24, 24, INK_RGB(0xffd23f), NULL);
        ink_draw_text(canvas, NULL, "Resize me", 92, 100, INK_RGB(0xffffff), NULL);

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
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        SDL_Delay(16);
    }
    ink_canvas_destroy(canvas);
    SDL_Quit();
    return 0;
}
