/* The options that move IN, and that choose which pixels it is drawn on. */
#include "render.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const cli_option options[] = {
    {"rotate", "DEGREES", "Turn IN clockwise about its centre."},
    {"zoom", "FACTOR", "Enlarge or shrink IN about its centre: 1.5, or 2,1 for each axis."},
    {"matrix", "A,B,C,D,E,F", "Send the point u,v of IN to A u + B v + C, D u + E v + F."},
    {"wrap", NULL, "Repeat IN without end."},
    {"mosaic", "N", "Draw in blocks of NxN pixels."},
    {"outline", "C", "Draw a line of this colour round what shows."},
    {"pattern", "HEX",
     "Draw only where an 8x8 pattern has a 1. Sixteen digits: eight rows from the top, with the "
     "leftmost pixel in the top bit."},
    {"pattern-color", "C", "Draw the pattern's other pixels in this colour."},
    {"stencil", "FILE", "Draw only where this indexed picture, laid over the target, is not 0."},
    {0}};
const cli_group cli_transform_options = {"Transform and masks", options};

static bool read_turn(cli_args *args, cli_paint *result)
{
    const char *zoom_text = cli_text(args, "zoom");
    bool has_two = zoom_text && strchr(zoom_text, ',');
    double angle = 0;
    double zoom[2] = {1, 1};
    double m[6] = {1, 0, 0, 0, 1, 0};
    if (!cli_fractions(args, "rotate", 1, &angle) ||
        !cli_fractions(args, "zoom", has_two ? 2 : 1, zoom) ||
        !cli_fractions(args, "matrix", 6, m)) {
        return false;
    }
    if (cli_has(args, "matrix") && (zoom_text || cli_has(args, "rotate"))) {
        return cli_fail("--matrix does the work of --rotate and --zoom: give one or the other");
    }
    if (fabs(zoom[0]) > INK_MAX_SIDE || fabs(zoom[1]) > INK_MAX_SIDE) {
        return cli_fail("--zoom %s: the limit is %d", zoom_text, INK_MAX_SIDE);
    }
    result->paint.angle = (float)fmod(angle, 360);
    result->paint.zoom = INK_PAIR(zoom[0], zoom[has_two]);
    result->matrix = (ink_matrix){m[0], m[1], m[2], m[3], m[4], m[5]};
    result->paint.matrix = cli_has(args, "matrix") ? &result->matrix : NULL;
    return true;
}

static bool read_pattern(cli_args *args, cli_paint *result)
{
    const char *text = cli_text(args, "pattern");
    if (!text) {
        return !cli_has(args, "pattern-color") || cli_fail("--pattern-color needs --pattern");
    }
    const char *digits = text + (text[0] == '0' && tolower((unsigned char)text[1]) == 'x' ? 2 : 0);
    if (strlen(digits) != 16 || strspn(digits, "0123456789abcdefABCDEF") != 16) {
        return cli_fail("--pattern %s: expected sixteen hex digits, such as aa55aa55aa55aa55",
                        text);
    }
    unsigned long long bits = strtoull(digits, NULL, 16);
    for (size_t row = 0; row < sizeof result->pattern; row++) {
        result->pattern[row] = (uint8_t)(bits >> (56 - 8 * row));
    }
    result->paint.pattern = result->pattern;
    return cli_color(args, "pattern-color", &result->paint.pattern_color);
}

static bool read_stencil(cli_args *args, cli_paint *result)
{
    const char *path = cli_text(args, "stencil");
    cli_source source = {0};
    bool good = !path || (cli_source_open_still(&source, args, path, INK_FILE_UNKNOWN, 0) &&
                          cli_source_frame(&source, 0, &result->stencil, NULL));
    cli_source_close(&source);
    result->paint.stencil = result->stencil;
    return good && (!path || ink_surface_format(result->stencil) == INK_FORMAT_INDEX8 ||
                    cli_fail("%s: a stencil must be an indexed picture", path));
}

bool cli_read_transform(cli_args *args, cli_paint *result)
{
    for (const cli_option *option = options; option->name; option++) {
        result->given |= cli_has(args, option->name);
    }
    ink_paint *paint = &result->paint;
    paint->wrap_x = paint->wrap_y = cli_text(args, "wrap") != NULL;
    return read_turn(args, result) && cli_number(args, "mosaic", 1, INK_MAX_SIDE, &paint->mosaic) &&
           cli_color(args, "outline", &paint->outline) && read_pattern(args, result) &&
           read_stencil(args, result);
}

/* The pixels along one axis whose centres can be in the picture: `first`, and how many. A matrix
 * places the picture itself, so what lies between it and 0 is kept. */
static int32_t extent_of_axis(const double row[3], ink_point size, const ink_paint *paint,
                              int32_t *first)
{
    double margin = paint->outline ? 1 : 0;
    double across = row[0] * size.x;
    double down = row[1] * size.y;
    double low = ceil(row[2] + fmin(across, 0) + fmin(down, 0) - 0.5) - margin;
    double high = ceil(row[2] + fmax(across, 0) + fmax(down, 0) - 0.5) + margin;
    low = paint->matrix ? fmin(low, 0) : low;
    *first = (int32_t)fmin(fmax(low, -INT32_MAX), INT32_MAX);
    return (int32_t)fmin(fmax(high - low, 1), INT32_MAX);
}

ink_rect cli_drawn_area(const ink_surface *picture, const ink_paint *paint)
{
    ink_point size = {ink_surface_width(picture), ink_surface_height(picture)};
    size = paint->flip & INK_FLIP_DIAGONAL ? (ink_point){size.y, size.x} : size;
    ink_matrix m = ink_paint_matrix(paint, size.x, size.y);
    ink_rect area;
    area.width = extent_of_axis((const double[]){m.a, m.b, m.c}, size, paint, &area.x);
    area.height = extent_of_axis((const double[]){m.d, m.e, m.f}, size, paint, &area.y);
    return area;
}
