/* The picture of examples/csharp, drawn in C. Run it beside that example's files. */
#include <inkblit/inkblit.h>
#include <inkblit/io.h>

#include <stdio.h>

static ink_error error;

static bool draw_ghosts(ink_canvas *canvas, const ink_nes_state *state)
{
    ink_file *chr = NULL;
    ink_palette *colors = NULL;
    ink_canvas *sheet = NULL;
    if (ink_file_load(&chr, "ghost.chr", INK_LOAD(.error = &error)) ||
        ink_nes_palette_create(&colors, INK_NES_PALETTE(.colors = state->palette, .color_count = 16,
                                                        .error = &error)) ||
        ink_canvas_create(
            &sheet, INK_CANVAS(.width = 16, .height = 16, .palette = colors, .error = &error))) {
        return false;
    }
    ink_draw_chr(sheet, ink_file_data(chr), ink_file_length(chr), 2, 0, 0, NULL);
    const ink_surface *ghost = ink_canvas_target(sheet);
    ink_color key = INK_INDEX(0);
    ink_draw(canvas, ghost, NULL, 96, 140, INK_PAINT(.key = key, .bank = 12));
    ink_draw(canvas, ghost, NULL, 120, 132, INK_PAINT(.key = key, .flash = INK_RGB(0xffffff)));
    ink_draw(canvas, ghost, NULL, 144, 140, INK_PAINT(.key = key, .bank = 8, .flip = INK_FLIP_X));
    ink_draw(canvas, ghost, NULL, 168, 100,
             INK_PAINT(.key = key, .flash = INK_RGB(0xff4020), .flip = INK_FLIP_X));
    ink_draw(canvas, ghost, NULL, 224, 124, INK_PAINT(.key = key, .bank = 4, .flip = INK_FLIP_X));
    ink_canvas_destroy(sheet);
    ink_palette_destroy(colors);
    ink_file_destroy(chr);
    return true;
}

static bool draw_background(ink_canvas *canvas, const ink_nes_state *state)
{
    ink_palette *colors = NULL;
    ink_surface *numbers = NULL;
    if (ink_nes_palette_create(&colors, INK_NES_PALETTE(.error = &error)) ||
        ink_surface_create(&numbers, INK_SURFACE(.width = 256, .height = 240, .palette = colors,
                                                 .error = &error)) ||
        ink_nes_render(numbers, state, INK_NES_VIEW(.error = &error))) {
        return false;
    }
    ink_draw(canvas, numbers, NULL, 0, 0, NULL);
    ink_palette_brighten(colors, colors, 96);
    ink_draw(canvas, numbers, &(ink_rect){32, 96, 32, 32}, 32, 96, NULL);
    ink_draw_rect(canvas, 32, 96, 32, 32, INK_RGB(0xffd060), NULL);
    ink_surface_destroy(numbers);
    ink_palette_destroy(colors);
    return true;
}

static bool draw_screen(ink_canvas *canvas, const ink_nes_state *state)
{
    ink_nes_hit hit;
    if (!draw_background(canvas, state) || !draw_ghosts(canvas, state) ||
        !ink_nes_pick(&hit, state, 52, 122, INK_NES_LAYER_VISIBLE)) {
        return false;
    }
    char label[48];
    snprintf(label, sizeof label, "Tile $%02X, palette %d", (unsigned)hit.tile, hit.subpalette);
    ink_draw_styled_text(canvas, label, 8, 224, INK_TEXT_STYLE(.outline = INK_RGB(0)), NULL);
    return ink_canvas_take_error(canvas, &error) == INK_OK;
}

int main(int argc, char **argv)
{
    ink_nes_screen *screen = NULL;
    ink_canvas *canvas = NULL;
    ink_surface *window = NULL;
    bool failed =
        argc != 2 || ink_nes_load(&screen, "castle.nam", INK_LOAD(.error = &error)) ||
        ink_canvas_create(&canvas, INK_CANVAS(.width = 256, .height = 240,
                                              .format = INK_FORMAT_BGRX32, .error = &error)) ||
        ink_surface_create(&window, INK_SURFACE(.width = 512, .height = 480,
                                                .format = INK_FORMAT_BGRX32, .error = &error)) ||
        !draw_screen(canvas, ink_nes_state_of(screen)) ||
        ink_present(canvas, window, INK_VIEW(.scale = 2)) ||
        ink_surface_save(window, argv[1], INK_SAVE(.error = &error));
    if (failed) {
        fprintf(stderr, "Could not draw the screen: %s\n", error.message);
    }
    ink_surface_destroy(window);
    ink_canvas_destroy(canvas);
    ink_nes_destroy(screen);
    return failed;
}
