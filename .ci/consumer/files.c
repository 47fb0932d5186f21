/* Uses all three libraries: a picture goes through a PNG file and back. */
#include <inkblit/gl.h>
#include <inkblit/io.h>

#include <stdio.h>

int main(void)
{
    ink_error error = {0};
    ink_palette *palette = NULL;
    ink_canvas *canvas = NULL;
    ink_surface *loaded = NULL;
    bool right = false;
    if (!ink_palette_builtin(&palette, "zx", INK_LOAD(.error = &error)) &&
        !ink_canvas_create(
            &canvas, INK_CANVAS(.width = 16, .height = 16, .palette = palette, .error = &error))) {
        ink_fill_rect(canvas, 4, 4, 8, 8, INK_INDEX(14), NULL);
        right =
            !ink_surface_save(ink_canvas_target(canvas), "frame.png", INK_SAVE(.error = &error)) &&
            !ink_surface_load(&loaded, "frame.png", INK_LOAD(.error = &error)) &&
            ink_surface_row(loaded, 8)[8] == 14 && ink_gl_draw_calls(canvas) == 0;
    }
    ink_surface_destroy(loaded);
    ink_canvas_destroy(canvas);
    ink_palette_destroy(palette);
    printf("the picture came back %s%s\n", right ? "whole" : "wrong: ", error.message);
    return !right;
}
