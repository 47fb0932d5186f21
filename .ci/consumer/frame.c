/* Draws a frame with the core alone, and checks it. */
#include <inkblit/inkblit.h>

#include <stdio.h>

int main(void)
{
    static const uint32_t colors[] = {0x000040, 0xFFC000};
    ink_palette *palette = NULL;
    ink_canvas *canvas = NULL;
    ink_surface *window = NULL;
    bool right = false;
    if (!ink_palette_create(&palette, INK_PALETTE(.rgb = colors, .count = 2)) &&
        !ink_canvas_create(&canvas, INK_CANVAS(.width = 64, .height = 48, .palette = palette)) &&
        !ink_surface_create(&window,
                            INK_SURFACE(.width = 128, .height = 96, .format = INK_FORMAT_RGBA32))) {
        ink_fill_ellipse(canvas, 16, 8, 32, 32, INK_RGB(0xF0B010), NULL);
        right = !ink_present(canvas, window, INK_VIEW(.scale = 2)) &&
                ink_surface_color_at(window, 64, 48).g == 0xC0 &&
                ink_surface_color_at(window, 0, 0).b == 0x40;
    }
    ink_surface_destroy(window);
    ink_canvas_destroy(canvas);
    ink_palette_destroy(palette);
    printf("inkblit %s (%s) drew the frame %s\n", ink_version(), ink_cpu_name(INK_CPU_BEST),
           right ? "correctly" : "wrongly");
    return !right;
}
