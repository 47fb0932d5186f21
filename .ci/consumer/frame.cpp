// Draws from C++, with the form of options that its version allows.
#include <inkblit/inkblit.h>

int main()
{
    auto options = ink_defaults<ink_canvas_options>();
    options.width = options.height = 8;
    options.format = INK_FORMAT_RGBA32;
    options.fill = INK_RGB(0x000000);
    ink_canvas *canvas = nullptr;
    if (ink_canvas_create(&canvas, &options) != INK_OK) {
        return 1;
    }
#if __cplusplus >= 202002L
    ink_fill_rect(canvas, 2, 2, 4, 4, INK_RGB(0xFFFFFF), INK_PAINT(.light = INK_RGB(0x804020)));
#else
    auto paint = ink_defaults<ink_paint>();
    paint.light = INK_RGB(0x804020);
    ink_fill_rect(canvas, 2, 2, 4, 4, INK_RGB(0xFFFFFF), &paint);
#endif
    const ink_rgba drawn = ink_surface_color_at(ink_canvas_target(canvas), 3, 3);
    ink_canvas_destroy(canvas);
    return drawn.r == 0x80 && drawn.g == 0x40 && drawn.b == 0x20 ? 0 : 1;
}
