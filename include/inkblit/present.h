/* Presenting: turning the canvas into a window's 32-bit pixels. */
#ifndef INKBLIT_PRESENT_H
#define INKBLIT_PRESENT_H

#include <inkblit/canvas.h>

INK_BEGIN_DECLS

/* How the picture is shown. None of it needs a redraw. Palettes and their cycles act on indices, so
 * they do nothing to the pixels of a 32-bit canvas: give those to the paint, as `palette` and
 * `tick`. */
typedef struct ink_view {
    size_t size;
    const ink_palette *palette;              /* in place of the target's */
    const ink_palette *const *line_palettes; /* one for each line of the target, from the top. A
                                                NULL entry, or a line past them, uses `palette` */
    size_t line_palette_count;
    ink_bool clash;           /* show each cell's ink and paper, if the canvas has cells */
    uint32_t tick;            /* the frame number: it drives palette cycling and blinking cells */
    int32_t scale;            /* whole-number enlargement. Default: 1 */
    int32_t scale_x, scale_y; /* in place of `scale` for one axis */
    int32_t x, y;             /* where the picture's top left corner goes in the window */
    ink_color border;         /* fills the rest of the window. Default: leave it as it is */
    ink_color fade;           /* what the whole window fades to. Default: black */
    int32_t fade_amount;      /* 0 (none) to 255 */
    int32_t scanlines;        /* how far the lower half of each line is darkened, 0 to 255. It needs
                                 two rows of the window for each line */
    int32_t width, height;    /* the picture's size in the window, in place of a scale. A window
                                 pixel that two of the canvas's share is mixed from both */
    int32_t reserved;         /* leave it 0 */
} ink_view;
#define INK_VIEW(...) INK_OPTIONS(ink_view, __VA_ARGS__)

/* Writes the whole target, whatever the clip, to a 32-bit surface of any size that shares no
 * memory with it. Pixels are replaced, alpha included, and the picture on the canvas is unchanged.
 * A failure is returned, and also kept on the canvas with its message. */
INK_API ink_status ink_present(ink_canvas *canvas, ink_surface *window, const ink_view *view);

/* The largest whole scale, at least 1, at which the canvas fits a window of this size. `area`
 * receives the picture's place when centred there: pass its x and y, with the scale, in the
 * view. */
INK_API int32_t ink_fit_window(const ink_canvas *canvas, int32_t window_width,
                               int32_t window_height, ink_rect *area);

/* The largest area of a window that shows the whole canvas, centred, with pixels that are
 * `pixel_aspect` times as wide as high: 8.0 / 7 for the NES, and 1 or 0 for square ones. Pass it as
 * the view's x, y, width and height. */
INK_API ink_rect ink_fit_area(const ink_canvas *canvas, int32_t window_width, int32_t window_height,
                              double pixel_aspect);

/* Turns a pixel of the window, such as the pointer's, into the one of the target that the view
 * shows there, and says whether that is on the target. Add the camera for a place in the world. */
INK_API bool ink_view_to_canvas(const ink_canvas *canvas, const ink_view *view, ink_point *point);

INK_END_DECLS

#endif
