/* A first program: a black-and-white ball in three lights, drawn into a buffer of our own. */
#include <inkblit/inkblit.h>

#include <stdio.h>

int main(void)
{
    static uint8_t pixels[16][60][4];
    const uint32_t lights[] = {0xffb080, 0x80e0ff, 0xc0ff70};
    ink_surface *screen = NULL;
    ink_canvas *canvas = NULL;
    if (ink_surface_create(&screen, INK_SURFACE(.width = 60, .height = 16, .pixels = pixels,
                                                .format = INK_FORMAT_RGBA32)) != INK_OK ||
        ink_canvas_create(&canvas, INK_CANVAS(.target = screen)) != INK_OK) {
        return 1;
    }
    for (int i = 0; i < 3; i++) {
        const ink_paint *paint = INK_PAINT(.ramp = {INK_RGB(0x201060), INK_RGB(lights[i])});
        ink_fill_ellipse(canvas, 20 * i + 2, 0, 16, 16, INK_RGB(0x808080), paint);
        ink_fill_ellipse(canvas, 20 * i + 5, 2, 8, 8, INK_RGB(0xffffff), paint);
    }
    for (int i = 0; i < 16 * 60; i++) { /* show it as coloured spaces */
        const uint8_t *rgb = pixels[i / 60][i % 60];
        printf("\033[48;2;%d;%d;%dm \033[m%s", rgb[0], rgb[1], rgb[2], i % 60 == 59 ? "\n" : "");
    }
    ink_canvas_destroy(canvas);
    ink_surface_destroy(screen);
    return 0;
}
