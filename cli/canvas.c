/* A canvas on the back end that the options choose. */
#include "render.h"

enum { BACKEND_CPU, BACKEND_GL };

static bool read_backend(cli_args *args, int32_t *backend)
{
    *backend = BACKEND_CPU;
    return cli_choice(args, "backend", "cpu|gl", backend);
}

static bool uses_gl(cli_args *args)
{
    int32_t backend;
    return read_backend(args, &backend) && backend == BACKEND_GL;
}

bool cli_canvas_check_options(cli_args *args)
{
    int32_t value;
    return read_backend(args, &value) && cli_table_bits(args, &value);
}

bool cli_canvas_create(cli_args *args, ink_canvas **canvas, const ink_canvas_options *options)
{
    *canvas = NULL;
    ink_error error;
    ink_canvas_options chosen = *options;
    chosen.error = &error;
    if (!cli_table_bits(args, &chosen.table_bits)) {
        return false;
    }
    return uses_gl(args) ? cli_gl_canvas_create(canvas, &chosen)
                         : cli_ok(ink_canvas_create(canvas, &chosen), &error);
}

bool cli_canvas_finish(cli_args *args, ink_canvas *canvas)
{
    ink_error error;
    ink_status status = ink_canvas_take_error(canvas, &error);
    if (status == INK_ERROR_PALETTE && !ink_surface_palette(ink_canvas_target(canvas))) {
        return cli_fail("%s: there is no palette to give an index its colour: use six hex digits, "
                        "or add --palette",
                        cli_input(args, 0));
    }
    if (status != INK_OK) {
        return cli_fail("%s: cannot draw it: %s", cli_input(args, 0), error.message);
    }
    return !uses_gl(args) || cli_gl_canvas_finish(canvas);
}

void cli_canvas_destroy(cli_args *args, ink_canvas *canvas)
{
    if (canvas && uses_gl(args)) {
        cli_gl_canvas_destroy(canvas);
    } else {
        ink_canvas_destroy(canvas);
    }
}
