/* What `render` shares with the targets and back ends that plug into it. */
#ifndef CLI_RENDER_H
#define CLI_RENDER_H

#include "source.h"

/* One draw, as the options describe it. */
typedef struct cli_drawing {
    const ink_surface *picture;
    ink_point at;
    const ink_paint *paint;
} cli_drawing;

/* A paint, with all that it points to. */
typedef struct cli_paint {
    ink_paint paint;
    ink_swap swaps[INK_MAX_SWAPS];
    ink_matrix matrix;
    uint8_t pattern[8];
    ink_surface *stencil; /* the caller destroys it */
    bool given;           /* some paint option was */
} cli_paint;

extern const cli_group cli_paint_options;
bool cli_read_paint(cli_args *args, cli_paint *paint);

/* Adds to a paint that cli_read_paint has started. */
extern const cli_group cli_transform_options;
bool cli_read_transform(cli_args *args, cli_paint *result);

/* The pixels that a picture drawn at 0, 0 can cover, leaving aside any wrapping. */
ink_rect cli_drawn_area(const ink_surface *picture, const ink_paint *paint);

/* The name of an option in the paint that does nothing to a picture without indices, or NULL. */
const char *cli_option_for_indices(const ink_paint *paint);

/* Checks --backend and --bits, which count as used even if nothing is drawn. */
bool cli_canvas_check_options(cli_args *args);

/* Makes a canvas on the back end that --backend names, with the precision of --bits. */
bool cli_canvas_create(cli_args *args, ink_canvas **canvas, const ink_canvas_options *options);

/* Reports any error of the draws so far, and brings the canvas's target and cells up to date. */
bool cli_canvas_finish(cli_args *args, ink_canvas *canvas);
void cli_canvas_destroy(cli_args *args, ink_canvas *canvas);

/* The same three for --backend gl, on a headless context. */
bool cli_gl_canvas_create(ink_canvas **canvas, const ink_canvas_options *options);
bool cli_gl_canvas_finish(ink_canvas *canvas);
void cli_gl_canvas_destroy(ink_canvas *canvas);

/* --ink, --paper, --role and --clash. */
extern const cli_group cli_clash_options;

/* Draws over a Spectrum screen, which cli_zx_reader has opened. Where `format` is a Spectrum one,
 * saves the screen to `path` and leaves `result` NULL. Otherwise makes the caller a picture. */
bool cli_draw_over_zx(cli_args *args, cli_source *screen, const cli_drawing *drawing,
                      const char *path, ink_file_format format, ink_surface **result);

/* Saves to a Spectrum format what was not drawn over a screen. `unchanged` is the input where no
 * option has altered its picture, and otherwise NULL. */
bool cli_save_zx(cli_source *unchanged, const ink_surface *picture, const char *path,
                 ink_file_format format);

#endif
