/* Inputs with no options of their own: PNG, GIF, BMP, PCX, JPEG, and palettes as swatches. */
#include "source.h"

static bool open_source(cli_source *source, cli_args *args)
{
    (void)args;
    if (source->format != INK_FILE_GIF) {
        return true;
    }
    ink_animation_length length;
    ink_status status = ink_animation_measure(&length, source->path, &source->load);
    source->frame_count = (int32_t)length.frames;
    source->plays = length.plays;
    return cli_ok(status, &source->error);
}

/* An animation is decoded whole only once it is played, which is when durations are asked for. */
static bool make_frame(cli_source *source, int32_t frame, ink_surface **picture,
                       uint32_t *milliseconds)
{
    ink_animation *animation = source->state;
    ink_status status = INK_OK;
    source->load.frame = frame;
    if (!animation) {
        status = source->playing && source->format == INK_FILE_GIF
                     ? ink_animation_load(&animation, source->path, &source->load)
                     : ink_surface_load(picture, source->path, &source->load);
        source->state = animation;
        source->load.warn = NULL; /* once is enough */
    }
    *milliseconds = ink_animation_duration(animation, (size_t)frame);
    return animation ? cli_enlarge(ink_animation_frame(animation, (size_t)frame), 1, picture)
                     : cli_ok(status, &source->error);
}

static void describe(cli_source *source, cli_report *report)
{
    ink_animation_length length;
    if (source->frame_count > 1 && !ink_animation_measure(&length, source->path, &source->load)) {
        cli_report_number(report, "milliseconds", (int64_t)length.milliseconds);
        cli_report_flag(report, "loops", !length.plays);
        if (length.plays) {
            cli_report_number(report, "plays", length.plays);
        }
    }
}

static void close_source(cli_source *source)
{
    ink_animation_destroy(source->state);
}

const cli_reader cli_picture_reader = {open_source, make_frame, describe, close_source};
