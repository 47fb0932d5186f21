#include "source.h"

#include "files.h"
#include "machines.h"

#include <string.h>

static const cli_option options[] = {
    {"from", "FORMAT",
     "Read IN as this format, whatever it looks like: {formats}, or that of a palette."},
    {"frame", "N", "One frame of an animation, from 0."},
    {0}};
const cli_group cli_input_options = {"Input", options};

/* The file is read once, here, so that it may be a pipe. */
static bool open_file(cli_source *source, cli_args *args, const char *path, ink_file_format format)
{
    source->path = path;
    source->frame_count = 1;
    source->load =
        *INK_LOAD(.format = format, .frame = source->load.frame, .warn = cli_pass_warning,
                  .error = &source->error, .on_read = cli_note_input);
    if (!cli_ok(ink_file_load(&source->file, path, &source->load), &source->error)) {
        return false;
    }
    source->format = ink_file_detected_format(source->file);
    source->load.data = ink_file_data(source->file);
    source->load.length = ink_file_length(source->file);
    source->reader = cli_is_console_input(args, source->format) ? &cli_console_reader
                                                                : cli_reader_for(source->format);
    if (source->reader != &cli_picture_reader) {
        source->load.frame = 0;
    }
    return source->reader->open(source, args);
}

bool cli_source_open(cli_source *source, cli_args *args, const char *path, ink_file_format format)
{
    *source = (cli_source){0};
    return open_file(source, args, path, format);
}

bool cli_source_open_still(cli_source *source, cli_args *args, const char *path,
                           ink_file_format format, int32_t frame)
{
    *source = (cli_source){.still = true, .load.frame = frame};
    return open_file(source, args, path, format);
}

void cli_source_close(cli_source *source)
{
    if (source->reader) {
        source->reader->close(source);
    }
    ink_file_destroy(source->file);
    *source = (cli_source){0};
}

bool cli_source_frame(cli_source *source, int32_t frame, ink_surface **picture,
                      uint32_t *milliseconds)
{
    *picture = NULL;
    if (frame < 0 || frame >= source->frame_count) {
        return cli_fail("%s: there is no frame %d: it has %d, numbered from 0", source->path, frame,
                        source->frame_count);
    }
    uint32_t duration = 0;
    source->playing = milliseconds && !source->still;
    bool made = source->reader->frame(source, frame, picture, &duration);
    if (!made) {
        ink_surface_destroy(*picture);
        *picture = NULL;
    }
    if (milliseconds) {
        *milliseconds = duration;
    }
    return made;
}

bool cli_load_picture(cli_args *args, const char *path, ink_surface **picture, int32_t *frame_count)
{
    *picture = NULL;
    ink_file_format format = INK_FILE_UNKNOWN;
    int32_t frame = 0;
    cli_source source = {0};
    bool loaded = cli_format(args, "from", &format) &&
                  cli_number(args, "frame", 0, INK_MAX_FRAMES, &frame) &&
                  cli_source_open_still(&source, args, path, format, frame) &&
                  cli_source_frame(&source, frame, picture, NULL);
    *frame_count = source.frame_count;
    cli_source_close(&source);
    return loaded;
}

bool cli_load_palette(const char *name, ink_file_format format, ink_palette **palette)
{
    ink_error error;
    if (!cli_is_file(name) && !strpbrk(name, "./\\")) {
        return !ink_palette_builtin(palette, name, INK_LOAD(.error = &error)) ||
               cli_fail("%s: there is no such file, and %s", name, error.message);
    }
    return cli_ok(ink_palette_load(palette, name,
                                   INK_LOAD(.format = format, .warn = cli_pass_warning,
                                            .error = &error, .on_read = cli_note_input)),
                  &error);
}

bool cli_enlarge(const ink_surface *picture, int32_t scale, ink_surface **result)
{
    ink_format format = ink_surface_format(picture);
    size_t bytes = format == INK_FORMAT_INDEX8 ? 1 : format == INK_FORMAT_GREY_ALPHA ? 2 : 4;
    int32_t width = ink_surface_width(picture) * scale;
    int32_t height = ink_surface_height(picture) * scale;
    ink_error error;
    if (ink_surface_create(result,
                           INK_SURFACE(.width = width, .height = height, .format = format,
                                       .palette = ink_surface_palette(picture), .error = &error))) {
        return cli_fail("--scale %d: %s", scale, error.message);
    }
    for (int32_t y = 0; y < height; y++) {
        const uint8_t *in = ink_surface_row(picture, y / scale);
        uint8_t *out = ink_surface_row(*result, y);
        if (scale == 1 || y % scale) {
            memcpy(out, scale == 1 ? in : ink_surface_row(*result, y - 1), (size_t)width * bytes);
            continue;
        }
        for (int32_t x = 0; x < width; x++) {
            memcpy(out + (size_t)x * bytes, in + (size_t)(x / scale) * bytes, bytes);
        }
    }
    return true;
}
