#include "render.h"

bool cli_gl_canvas_create(ink_canvas **canvas, const ink_canvas_options *options)
{
    (void)options;
    *canvas = NULL;
    return cli_fail("--backend gl: this inkblit was built without OpenGL");
}

bool cli_gl_canvas_finish(ink_canvas *canvas)
{
    return canvas != NULL;
}

void cli_gl_canvas_destroy(ink_canvas *canvas)
{
    ink_canvas_destroy(canvas);
}
