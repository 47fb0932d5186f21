#include "viewer.h"

#include "files.h"

#include <stdlib.h>

static const double zooms[] = {1 / 64.0, 1 / 32.0, 1 / 16.0, 1 / 8.0, 1 / 4.0, 1 / 2.0, 1,  2,  3,
                               4,        5,        6,        8,       12,      16,      24, 32, 64};

enum { CHECKER = 12, KEPT_IN_SIGHT = 16, CLOSEST_GRID_LINES = 4 };

static void close_source(cli_source *source)
{
    if (source) {
        cli_source_close(source);
        free(source);
    }
}

static bool take_frame(cli_viewer *viewer, cli_source *source, int32_t frame)
{
    ink_surface *picture = NULL;
    if (!cli_source_frame(source, frame, &picture, &viewer->milliseconds)) {
        return false;
    }
    ink_surface_destroy(viewer->picture);
    viewer->picture = picture;
    viewer->frame = frame;
    return true;
}

bool cli_viewer_load(cli_viewer *viewer)
{
    const char *path = cli_input(viewer->args, 0);
    cli_source *source = calloc(1, sizeof *source);
    if (!source) {
        return cli_fail("%s: out of memory", path);
    }
    bool loaded = cli_source_open(source, viewer->args, path, viewer->format);
    bool frame_has_gone = viewer->source && viewer->frame >= source->frame_count;
    loaded = loaded && take_frame(viewer, source, frame_has_gone ? 0 : viewer->frame);
    close_source(loaded ? viewer->source : source);
    viewer->source = loaded ? source : viewer->source;
    viewer->stale = !loaded;
    return loaded;
}

void cli_viewer_close(cli_viewer *viewer)
{
    close_source(viewer->source);
    ink_surface_destroy(viewer->picture);
}

bool cli_viewer_refresh(cli_viewer *viewer)
{
    if (!cli_inputs_changed()) {
        return false;
    }
    cli_viewer_load(viewer);
    return true;
}

void cli_viewer_step(cli_viewer *viewer, int32_t frames)
{
    int32_t count = viewer->source->frame_count;
    viewer->playing &= take_frame(viewer, viewer->source, (viewer->frame + frames + count) % count);
}

ink_rect cli_viewer_area(const cli_viewer *viewer)
{
    int32_t width = (int32_t)(ink_surface_width(viewer->picture) * viewer->zoom);
    int32_t height = (int32_t)(ink_surface_height(viewer->picture) * viewer->zoom);
    return (ink_rect){viewer->origin.x, viewer->origin.y, width ? width : 1, height ? height : 1};
}

static bool fits(const cli_viewer *viewer)
{
    ink_rect area = cli_viewer_area(viewer);
    return area.width <= viewer->window.x && area.height <= viewer->window.y;
}

void cli_viewer_centre(cli_viewer *viewer, int32_t zoom)
{
    viewer->fitted = !zoom;
    viewer->zoom = zoom ? zoom : CLI_VIEWER_MOST_ZOOM;
    while (!zoom && !fits(viewer) && viewer->zoom > 1.0 / CLI_VIEWER_MOST_ZOOM) {
        viewer->zoom = viewer->zoom > 1 ? viewer->zoom - 1 : viewer->zoom / 2;
    }
    ink_rect area = cli_viewer_area(viewer);
    viewer->origin =
        (ink_point){(viewer->window.x - area.width) / 2, (viewer->window.y - area.height) / 2};
}

static int32_t clamp(int32_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : value;
}

void cli_viewer_pan(cli_viewer *viewer, int32_t dx, int32_t dy)
{
    ink_rect area = cli_viewer_area(viewer);
    viewer->origin.x =
        clamp(area.x + dx, KEPT_IN_SIGHT - area.width, viewer->window.x - KEPT_IN_SIGHT);
    viewer->origin.y =
        clamp(area.y + dy, KEPT_IN_SIGHT - area.height, viewer->window.y - KEPT_IN_SIGHT);
    viewer->fitted = false;
}

void cli_viewer_zoom(cli_viewer *viewer, bool inwards)
{
    ink_point middle = {viewer->window.x / 2, viewer->window.y / 2};
    ink_point pivot = viewer->pointer.x < 0 ? middle : viewer->pointer;
    double before = viewer->zoom;
    for (size_t at = 0; at < CLI_COUNT(zooms); at++) {
        double rung = zooms[inwards ? CLI_COUNT(zooms) - 1 - at : at];
        viewer->zoom = (inwards ? rung > before : rung < before) ? rung : viewer->zoom;
    }
    double growth = viewer->zoom / before - 1;
    cli_viewer_pan(viewer, (int32_t)((viewer->origin.x - pivot.x) * growth),
                   (int32_t)((viewer->origin.y - pivot.y) * growth));
}

static void describe_pixel(const cli_viewer *viewer, char *text, size_t capacity)
{
    const ink_surface *picture = viewer->picture;
    ink_rect area = cli_viewer_area(viewer);
    ink_point at = {viewer->pointer.x - area.x, viewer->pointer.y - area.y};
    *text = '\0';
    if (viewer->pointer.x < 0 || at.x < 0 || at.y < 0 || at.x >= area.width ||
        at.y >= area.height) {
        return;
    }
    int32_t x = (int32_t)(at.x / viewer->zoom);
    int32_t y = (int32_t)(at.y / viewer->zoom);
    ink_rgba color = ink_surface_color_at(picture, x, y);
    char index[16] = "";
    char alpha[16] = "";
    if (ink_surface_format(picture) == INK_FORMAT_INDEX8) {
        snprintf(index, sizeof index, " index %d", ink_surface_row(picture, y)[x]);
    }
    if (color.a < 255) {
        snprintf(alpha, sizeof alpha, " alpha %d", color.a);
    }
    snprintf(text, capacity, "  %d,%d%s #%02x%02x%02x%s", x, y, index, color.r, color.g, color.b,
             alpha);
}

void cli_viewer_describe(const cli_viewer *viewer, char *text)
{
    char frame[48] = "";
    char pixel[80];
    if (viewer->source->frame_count > 1) {
        snprintf(frame, sizeof frame, "  frame %d of %d", viewer->frame,
                 viewer->source->frame_count);
    }
    describe_pixel(viewer, pixel, sizeof pixel);
    snprintf(text, CLI_VIEWER_TEXT, "%s%dx%d  %.0f%%%s%s", viewer->stale ? "Cannot reload  " : "",
             ink_surface_width(viewer->picture), ink_surface_height(viewer->picture),
             viewer->zoom * 100, frame, pixel);
}

/* These two fill the clip, which is the visible part of the picture. */
static void draw_checker(ink_canvas *canvas, ink_point window)
{
    ink_clear(canvas, INK_RGB(0x808080));
    for (int32_t y = 0; y < window.y; y += CHECKER) {
        for (int32_t x = y % (2 * CHECKER); x < window.x; x += 2 * CHECKER) {
            ink_fill_rect(canvas, x, y, CHECKER, CHECKER, INK_RGB(0xa0a0a0), NULL);
        }
    }
}

static void draw_grid(const cli_viewer *viewer, ink_canvas *canvas)
{
    const ink_paint *faint = INK_PAINT(.opacity = INK_OPACITY(200));
    ink_color color = INK_RGB(0x1060ff);
    double across = viewer->grid.x * viewer->zoom;
    double down = viewer->grid.y * viewer->zoom;
    ink_rect area = cli_viewer_area(viewer);
    for (int32_t line = 1; across >= CLOSEST_GRID_LINES && line * across < area.width; line++) {
        ink_fill_rect(canvas, area.x + (int32_t)(line * across), area.y, 1, area.height, color,
                      faint);
    }
    for (int32_t line = 1; down >= CLOSEST_GRID_LINES && line * down < area.height; line++) {
        ink_fill_rect(canvas, area.x, area.y + (int32_t)(line * down), area.width, 1, color, faint);
    }
}

void cli_viewer_draw(const cli_viewer *viewer, ink_canvas *canvas)
{
    ink_rect area = cli_viewer_area(viewer);
    ink_clear(canvas, INK_RGB(0x28282c));
    ink_canvas_set_clip(canvas, &area);
    draw_checker(canvas, viewer->window);
    ink_draw(canvas, viewer->picture, NULL, area.x, area.y,
             INK_PAINT(.width = area.width, .height = area.height));
    if (viewer->show_grid) {
        draw_grid(viewer, canvas);
    }
    ink_canvas_set_clip(canvas, NULL);

    char text[CLI_VIEWER_TEXT];
    cli_viewer_describe(viewer, text);
    ink_fill_rect(canvas, 0, viewer->window.y, viewer->window.x, CLI_VIEWER_BAR,
                  INK_RGB(viewer->stale ? 0x801818 : 0x141418), NULL);
    ink_draw_text(canvas, NULL, text, 8, viewer->window.y + 8, INK_RGB(0xe8e8e8), NULL);
}
