/* inkblit render: draws a file by the pixel rules. */
#include "render.h"

#include "files.h"
#include "machines.h"

#include <string.h>

typedef struct job {
    cli_args *args;
    const char *output;
    ink_file_format format; /* of the output */
    cli_source source;
    cli_source over;
    ink_surface *backdrop; /* the picture of --over, unless that is a screen that clashes */
    ink_palette *palette;
    cli_paint paint;
    ink_point at;
    int32_t frame, scale;
    bool animates; /* every frame is wanted */
    bool draws;    /* otherwise the picture is written as the file means it */
} job;

static bool is_for_spectrum(const job *work)
{
    return cli_reader_for(work->format) == &cli_zx_reader;
}

static bool read_output_options(job *work)
{
    work->output = cli_text(work->args, "output");
    const char *extension = strrchr(work->output, '.');
    work->format = ink_file_format_named(extension);
    if (!cli_format(work->args, "to", &work->format) ||
        !cli_number(work->args, "scale", 1, INK_MAX_SIDE, &work->scale)) {
        return false;
    }
    if (is_for_spectrum(work)) {
        return work->scale == 1 || cli_fail("%s: a Spectrum screen cannot be scaled", work->output);
    }
    return (ink_file_format_kind(work->format) == INK_FILE_KIND_PICTURE &&
            ink_file_format_writable(work->format)) ||
           cli_fail("%s: render writes .png, .gif, .bmp or .scr%s", work->output,
                    cli_reader_for(work->format) == &cli_nes_reader ? ": try inkblit convert" : "");
}

static bool open_input(job *work)
{
    cli_args *args = work->args;
    ink_file_format format = INK_FILE_UNKNOWN;
    if (!cli_format(args, "from", &format) ||
        !cli_number(args, "frame", 0, INK_MAX_FRAMES, &work->frame)) {
        return false;
    }
    work->animates = work->format == INK_FILE_GIF && !cli_has(args, "frame");
    const char *path = cli_input(args, 0);
    return work->animates ? cli_source_open(&work->source, args, path, format)
                          : cli_source_open_still(&work->source, args, path, format, work->frame);
}

static bool open_target(job *work)
{
    const char *palette = cli_text(work->args, "palette");
    const char *over = cli_text(work->args, "over");
    work->draws = palette || over || work->paint.given || cli_has(work->args, "at");
    if ((palette && !cli_load_palette(palette, INK_FILE_UNKNOWN, &work->palette)) ||
        (over && !cli_source_open_still(&work->over, work->args, over, INK_FILE_UNKNOWN, 0))) {
        return false;
    }
    bool clashes = work->over.reader == &cli_zx_reader && !palette;
    return !over || clashes || cli_source_frame(&work->over, 0, &work->backdrop, NULL);
}

/* Where nothing is drawn, success must still mean that the chosen back end works. */
static bool try_backend(cli_args *args)
{
    ink_canvas *canvas;
    bool works = cli_canvas_create(
        args, &canvas, INK_CANVAS(.width = 1, .height = 1, .format = INK_FORMAT_RGBA32));
    cli_canvas_destroy(args, canvas);
    return works;
}

/* The input's own options come before the paint's, because a format may claim one of those. */
static bool prepare(job *work)
{
    return read_output_options(work) && cli_canvas_check_options(work->args) &&
           cli_pair(work->args, "at", ',', INT32_MIN, INT32_MAX, &work->at) && open_input(work) &&
           cli_read_paint(work->args, &work->paint) &&
           cli_read_transform(work->args, &work->paint) && open_target(work) &&
           (work->draws || try_backend(work->args));
}

static uint8_t first_transparent_entry(const ink_palette *palette)
{
    for (size_t index = 0; index < ink_palette_count(palette); index++) {
        if (!ink_palette_colors(palette)[index].a) {
            return (uint8_t)index;
        }
    }
    return 0;
}

/* Grey cannot be drawn on, so it is drawn onto a blank target, as anything is with --palette. */
static bool starts_as_backdrop(const job *work)
{
    return work->backdrop && !work->palette &&
           ink_surface_format(work->backdrop) != INK_FORMAT_GREY_ALPHA;
}

static bool create_target(const job *work, ink_rect area, ink_surface **target)
{
    if (starts_as_backdrop(work)) {
        return cli_enlarge(work->backdrop, 1, target);
    }
    int32_t width = area.width;
    int32_t height = area.height;
    ink_error error;
    ink_status status = ink_surface_create(
        target, INK_SURFACE(.width = width, .height = height, .palette = work->palette,
                            .format = work->palette ? INK_FORMAT_INDEX8 : INK_FORMAT_RGBA32,
                            .error = &error));
    for (int32_t y = 0; !status && work->palette && y < height; y++) {
        memset(ink_surface_row(*target, y), first_transparent_entry(work->palette), (size_t)width);
    }
    return cli_ok(status, &error);
}

/* `result` stays NULL where the drawing was saved as a Spectrum screen. */
static bool draw(job *work, const ink_surface *picture, ink_surface **result)
{
    const ink_paint *paint = &work->paint.paint;
    if (work->over.reader && !work->backdrop) {
        return cli_draw_over_zx(work->args, &work->over, &(cli_drawing){picture, work->at, paint},
                                work->output, work->format, result);
    }
    ink_canvas *canvas = NULL;
    ink_rect area = work->backdrop ? cli_drawn_area(work->backdrop, INK_PAINT(.flip = 0))
                                   : cli_drawn_area(picture, paint);
    bool drawn = create_target(work, area, result) &&
                 cli_canvas_create(work->args, &canvas, INK_CANVAS(.target = *result));
    if (drawn) {
        if (work->backdrop && !starts_as_backdrop(work)) {
            ink_draw(canvas, work->backdrop, NULL, 0, 0, NULL);
        }
        ink_canvas_set_camera(canvas, area.x, area.y);
        ink_draw(canvas, picture, NULL, work->at.x, work->at.y, paint);
        drawn = cli_canvas_finish(work->args, canvas);
    }
    cli_canvas_destroy(work->args, canvas);
    return drawn;
}

static void warn_of_idle_options(const job *work, const ink_surface *picture)
{
    const char *option = cli_option_for_indices(&work->paint.paint);
    if (option && ink_surface_format(picture) != INK_FORMAT_INDEX8) {
        cli_warn("%s: this picture has no indices for --%s to act on", work->source.path, option);
    }
    bool matches = work->palette ||
                   (work->backdrop && ink_surface_format(work->backdrop) == INK_FORMAT_INDEX8);
    if (!matches && cli_has(work->args, "bits")) {
        cli_warn("--bits does nothing without an indexed target: add --palette");
    }
}

/* The caller destroys `picture`, even after a failure. */
static bool draw_frame(job *work, int32_t frame, ink_surface **picture, uint32_t *milliseconds)
{
    bool good = cli_source_frame(&work->source, frame, picture, milliseconds);
    if (good && !milliseconds) {
        warn_of_idle_options(work, *picture);
    }
    if (good && work->draws) {
        ink_surface *plain = *picture;
        *picture = NULL;
        good = draw(work, plain, picture);
        ink_surface_destroy(plain);
    }
    return good;
}

static bool render_frame(job *work, int32_t frame, ink_surface **picture, uint32_t *milliseconds)
{
    bool good = draw_frame(work, frame, picture, milliseconds);
    if (good && work->scale > 1) {
        ink_surface *small = *picture;
        good = cli_enlarge(small, work->scale, picture);
        ink_surface_destroy(small);
    }
    return good;
}

static bool render_still(job *work)
{
    ink_surface *picture;
    bool good = render_frame(work, work->frame, &picture, NULL);
    if (good && picture) {
        good = is_for_spectrum(work)
                   ? cli_save_zx(work->draws ? NULL : &work->source, picture, work->output,
                                 work->format)
                   : cli_saved(ink_surface_save(picture, work->output, cli_saving(work->format)));
    }
    ink_surface_destroy(picture);
    return good;
}

/* One frame, before it is enlarged, tells what all of them would cost. */
static bool check_length(job *work)
{
    ink_surface *first;
    bool good = draw_frame(work, 0, &first, NULL);
    double width = (double)ink_surface_width(first) * work->scale;
    double height = (double)ink_surface_height(first) * work->scale;
    int32_t count = work->source.frame_count;
    ink_surface_destroy(first);
    return good &&
           (width * height * count <= INK_MAX_ANIMATION_PIXELS ||
            cli_fail(
                "%s: %d frames of %.0fx%.0f pass the limit of 1 Gi pixels: pick one with --frame",
                work->output, count, width, height));
}

static bool render_animation(job *work)
{
    ink_error error;
    ink_animation *animation = NULL;
    bool good = check_length(work) &&
                cli_ok(ink_animation_create(
                           &animation, INK_ANIMATION(.plays = work->source.plays, .error = &error)),
                       &error);
    for (int32_t frame = 0; good && frame < work->source.frame_count; frame++) {
        ink_surface *picture;
        uint32_t milliseconds = 0;
        good = render_frame(work, frame, &picture, &milliseconds) &&
               (!ink_animation_add(animation, picture, milliseconds, &error) ||
                cli_fail("%s: %s", work->output, error.message));
        ink_surface_destroy(picture);
    }
    good = good && cli_saved(ink_animation_save(animation, work->output, cli_saving(work->format)));
    ink_animation_destroy(animation);
    return good;
}

static int run(cli_args *args)
{
    job work = {.args = args, .scale = 1};
    bool good =
        prepare(&work) && (work.animates && work.source.frame_count > 1 ? render_animation(&work)
                                                                        : render_still(&work));
    ink_surface_destroy(work.paint.stencil);
    ink_palette_destroy(work.palette);
    ink_surface_destroy(work.backdrop);
    cli_source_close(&work.over);
    cli_source_close(&work.source);
    return good ? CLI_SUCCESS : CLI_FAILURE;
}

static const cli_option output_options[] = {
    {"output", "OUT", "Where to write: .png, .gif, .bmp or, for a Spectrum screen, .scr."},
    {"to", "FORMAT", "Write this format, whatever the extension: png, gif, bmp or scr."},
    {"scale", "N", "Enlarge the finished picture N times."},
    {"backend", "cpu|gl", "What draws. gl uses OpenGL, with no window. Default: cpu."},
    {0}};

static const cli_option target_options[] = {
    {"over", "FILE",
     "Start the target as this picture, indexed if it is. Default: transparent, and just large "
     "enough for IN."},
    {"at", "X,Y", "Where the top left corner of IN goes. It may be off the target. Default: 0,0."},
    {"palette", "FILE", "Make the target indexed, with this palette: a file, or {palettes}."},
    {"bits", "4|5|6|8", "The precision of colour matching on an indexed target. Default: 6."},
    {0}};

static const cli_group output_group = {"Options", output_options};
static const cli_group target_group = {"Target", target_options};
static const cli_group *const groups[] = {&output_group,
                                          &target_group,
                                          &cli_paint_options,
                                          &cli_transform_options,
                                          &cli_clash_options,
                                          &cli_console_options,
                                          NULL};

const cli_command cli_render = {
    .name = "render",
    .usage = "IN -o OUT [OPTION]...",
    .summary = "Draw a picture, sprite, map or screen to PNG, GIF or BMP",
    .description =
        "Draws IN and writes the result. With no other option that is the picture as the file "
        "means it: an indexed one keeps its indices, palette and transparency. Paint options "
        "without --over or --palette give RGBA. A GIF gets every frame of an animation, and the "
        "other formats the first.\n"
        "A colour C is an index from 0 to 255, or six hex digits with or without #. Other numbers "
        "are decimal or 0x hex.\n",
    .groups = groups,
    .examples = "inkblit render title.scr -o title.png --scale 3\n"
                "inkblit render hero.aseprite -o hero.gif\n"
                "inkblit render hero.png --key ff00ff --swap 3=9 --flip x -o rival.png\n"
                "inkblit render hills.png --ramp 201040,ffb080 -o dusk.png\n"
                "inkblit render kart.png --rotate 30 --zoom 1.5 --outline 000000 -o turned.png\n"
                "inkblit render l.tiles --for snes --map l.map --pal l.pal --columns 116 -o l.png\n"
                "inkblit render photo.jpg --palette vga -o photo.bmp\n"
                "inkblit render hero.png --over castle.scr --at 96,64 --ink 6 -o scene.scr\n",
    .reads_pictures = true,
    .needs_output = true,
    .run = run,
};
