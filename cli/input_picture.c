/* Inputs with no options of their own: PNG, GIF, BMP, PCX, JPEG, and palettes as swatches. */
#include "source.h"

static bool open_source(cli_source *source, cli_args *args)
{
    (void)args;
    if (source->still) {
        /* Loading will tell whether the frame is there. */
        source->frame_count = source->load.frame + 1;
    }
    if (source->still || source->format != INK_FILE_GIF) {
        return true;
    }
    ink_animation *animation;
    ink_status status = ink_animation_load(&animation, source->path, &source->load);
    source->state = animation;
    source->frame_count = (int32_t)ink_animation_count(animation);
    source->plays = ink_animation_plays(animation);
    return cli_ok(status, &source->error);
}

static bool make_frame(cli_source *source, int32_t frame, ink_surface **picture,
                       uint32_t *milliseconds)
{
    const ink_animation *animation = source->state;
    if (animation) {
        *milliseconds = ink_animation_duration(animation, (size_t)frame);
        return cli_enlarge(ink_animation_frame(animation, (size_t)frame), 1, picture);
    }
    return cli_ok(ink_surface_load(picture, source->path, &source->load), &source->error);
}

static void describe(cli_source *source, cli_report *report)
{
    const ink_animation *animation = source->state;
    if (ink_animation_count(animation) > 1) {
        int64_t milliseconds = 0;
        for (size_t n = 0; n < ink_animation_count(animation); n++) {
            milliseconds += ink_animation_duration(animation, n);
        }
        cli_report_number(report, "milliseconds", milliseconds);
        cli_report_flag(report, "loops", !source->plays);
        if (source->plays) {
            cli_report_number(report, "plays", (int64_t)source->plays);
        }
    }
}

static void close_source(cli_source *source)
{
    ink_animation_destroy(source->state);
}

const cli_reader cli_picture_reader = {open_source, make_frame, describe, close_source};
