/* inkblit convert: finds the best picture that a palette or a machine allows. */
#include "convert.h"

#include "machines.h"
#include "source.h"
#include "threads.h"

#include <inkblit/check.h>

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A run that is over in a moment shows nothing. */
static bool show_progress(void *user, float done)
{
    convert_job *job = user;
    int percent = (int)(100 * ((double)job->step + done) / (double)job->steps);
    if (job->shows_progress && percent != job->shown_percent &&
        seconds_now() - job->start_seconds > 0.25) {
        fprintf(stderr, "\rconverting: %3d%%", percent);
        job->shown_percent = percent;
    }
    return true;
}

static void clear_progress(convert_job *job)
{
    if (job->shown_percent >= 0) {
        fprintf(stderr, "\r%*s\r", (int)sizeof "converting: 100%", "");
        job->shown_percent = -1;
    }
}

static void lend_threads(void *user, ink_task *task, void *context, size_t count)
{
    cli_run_in_parallel(((const convert_job *)user)->threads, task, context, count);
}

/* Ends one call of the library. Its messages do not know the file. */
static bool finish_step(convert_job *job, ink_status status, const char *path)
{
    job->step++;
    if (status != INK_OK) {
        clear_progress(job);
    }
    return status == INK_OK || cli_fail("%s: %s", path, job->error.message);
}

static bool is_for_machine(const convert_job *job)
{
    return job->format == INK_FILE_SCR || job->format == INK_FILE_NAM ||
           job->format == INK_FILE_CHR;
}

static bool load_palette_option(cli_args *args, const char *name, ink_palette **palette)
{
    const char *path = cli_text(args, name);
    return !path || cli_load_palette(path, INK_FILE_UNKNOWN, palette);
}

static bool read_color_options(convert_job *job)
{
    cli_args *args = job->args;
    bool makes = cli_has(args, "colors") || cli_has(args, "lock");
    if (is_for_machine(job) && (makes || cli_has(args, "palette"))) {
        return cli_fail(
            "%s: a machine has its own colours, so --palette, --colors and --lock do not "
            "apply; --master gives their RGB",
            cli_text(args, "output"));
    }
    if (makes && cli_has(args, "palette")) {
        return cli_fail(
            "--palette is used as it is, so it cannot go with --colors or --lock; to add "
            "to a palette, give it to --lock");
    }
    if (job->format == INK_FILE_NAM) {
        return cli_number(args, "max-tiles", 1, 256, &job->options.max_tiles) &&
               cli_master_palette(args, 64, &job->palette);
    }
    if (job->format == INK_FILE_SCR) {
        return cli_master_palette(args, 16, &job->palette);
    }
    return cli_number(args, "colors", 1, INK_MAX_COLORS, &job->options.colors) &&
           load_palette_option(args, "palette", &job->palette) &&
           load_palette_option(args, "lock", &job->locked);
}

static bool read_picture_options(convert_job *job)
{
    cli_args *args = job->args;
    ink_convert_options *options = &job->options;
    int32_t dither = INK_DITHER_BEST;
    int32_t fit = INK_FIT_COVER;
    ink_point size = {0, 0};
    if (!cli_choice(args, "dither", "best|none|ordered|diffusion", &dither) ||
        !cli_choice(args, "fit", "cover|contain|stretch|none", &fit) ||
        !cli_pair(args, "size", 'x', 0, INK_MAX_SIDE, &size) ||
        !cli_color(args, "background", &options->background) ||
        !cli_number(args, "threads", 1, CLI_MOST_THREADS, &job->threads)) {
        return false;
    }
    if (cli_has(args, "size") && !size.x && !size.y) {
        return cli_fail("--size %s: only one side may be 0", cli_text(args, "size"));
    }
    options->dither = (ink_dither)dither;
    options->fit = (ink_fit)fit;
    options->width = size.x;
    options->height = size.y;
    return !INK_IS_INDEX(options->background) ||
           cli_fail("--background %s: give six hex digits, since there is no palette yet",
                    cli_text(args, "background"));
}

static bool read_options(convert_job *job)
{
    job->shows_progress = !cli_has(job->args, "quiet") && isatty(STDERR_FILENO);
    if (!read_color_options(job) || (job->format != INK_FILE_CHR && !read_picture_options(job))) {
        return false;
    }
    job->options.palette = job->palette;
    job->options.locked = job->locked;
    return true;
}

static bool add_frame(convert_job *job, ink_animation *animation, ink_surface *frame,
                      uint32_t milliseconds, const char *path)
{
    ink_status status = ink_animation_add(animation, frame, milliseconds, &job->error);
    ink_surface_destroy(frame);
    return status == INK_OK || finish_step(job, status, path);
}

static bool begin_animation(convert_job *job, ink_animation **animation, size_t plays)
{
    return cli_ok(
        ink_animation_create(animation, INK_ANIMATION(.plays = plays, .error = &job->error)),
        &job->error);
}

static bool load_one_frame(convert_job *job, convert_item *item)
{
    ink_surface *frame;
    int32_t count;
    if (!begin_animation(job, &item->frames, 0) ||
        !cli_load_picture(job->args, item->input, &frame, &count)) {
        return false;
    }
    if (count > 1 && !cli_has(job->args, "frame")) {
        cli_warn("%s: only the first of its %d frames is converted: choose with --frame, or write "
                 "a .gif",
                 item->input, count);
    }
    return add_frame(job, item->frames, frame, 0, item->input);
}

static bool load_item(convert_job *job, convert_item *item)
{
    if (job->format != INK_FILE_GIF || cli_has(job->args, "frame")) {
        return load_one_frame(job, item);
    }
    ink_file_format format = INK_FILE_UNKNOWN;
    cli_source source = {0};
    bool good = cli_format(job->args, "from", &format) &&
                cli_source_open(&source, job->args, item->input, format) &&
                begin_animation(job, &item->frames, source.plays);
    for (int32_t n = 0; good && n < source.frame_count; n++) {
        ink_surface *frame;
        uint32_t milliseconds;
        good = cli_source_frame(&source, n, &frame, &milliseconds) &&
               add_frame(job, item->frames, frame, milliseconds, item->input);
    }
    cli_source_close(&source);
    return good;
}

/* Makes the palette for every frame of every input, and has it used from now on. */
static bool make_shared_palette(convert_job *job)
{
    const ink_surface **pictures = calloc(job->steps++, sizeof(const ink_surface *));
    if (!pictures) {
        return cli_fail("out of memory");
    }
    size_t count = 0;
    for (size_t n = 0; n < job->item_count; n++) {
        for (size_t frame = 0; frame < ink_animation_count(job->items[n].frames); frame++) {
            pictures[count++] = ink_animation_frame(job->items[n].frames, frame);
        }
    }
    ink_status status = ink_convert_palette(&job->palette, pictures, count, &job->options);
    free(pictures);
    job->options.palette = job->palette;
    job->options.locked = NULL;
    job->options.colors = 0;
    return finish_step(job, status, job->item_count > 1 ? job->folder : job->items[0].input);
}

static bool convert_frames(convert_job *job, convert_item *item)
{
    bool good = begin_animation(job, &item->indexed, ink_animation_plays(item->frames));
    for (size_t n = 0; good && n < ink_animation_count(item->frames); n++) {
        ink_surface *frame;
        ink_status status =
            ink_convert(&frame, ink_animation_frame(item->frames, n), &job->options);
        good = finish_step(job, status, item->input) &&
               add_frame(job, item->indexed, frame, ink_animation_duration(item->frames, n),
                         item->input);
    }
    return good;
}

/* Small art that the machine could show as it is gets enlarged like any other picture. That is
 * seldom what its artist wants. */
static void warn_of_resampled_art(convert_job *job, const convert_item *item)
{
    const ink_surface *picture = ink_animation_frame(item->frames, 0);
    bool zx = job->format == INK_FILE_SCR;
    int32_t width = ink_surface_width(picture);
    int32_t height = ink_surface_height(picture);
    bool fills = width >= INK_ZX_WIDTH && height >= (zx ? INK_ZX_HEIGHT : INK_NES_HEIGHT - 16);
    ink_report *report = NULL;
    if (!fills && !cli_has(job->args, "fit") && !cli_has(job->args, "size") &&
        ink_check(&report, INK_CHECK(.picture = picture,
                                     .machine = zx ? INK_MACHINE_ZX : INK_MACHINE_NES)) == INK_OK &&
        ink_report_count(report) == 0) {
        clear_progress(job);
        cli_warn("%s: this is legal art of %dx%d, and was enlarged to cover the screen; --fit none "
                 "keeps its pixels",
                 item->input, width, height);
    }
    ink_report_destroy(report);
}

static bool convert_item_now(convert_job *job, convert_item *item)
{
    const ink_surface *picture = ink_animation_frame(item->frames, 0);
    if (!is_for_machine(job)) {
        return convert_frames(job, item);
    }
    if (job->format == INK_FILE_CHR) {
        return finish_step(job, ink_convert_chr(&item->nes, picture, &job->options), item->input);
    }
    ink_status status = job->format == INK_FILE_SCR
                            ? ink_convert_zx(&item->zx, picture, &job->options)
                            : ink_convert_nes(&item->nes, picture, &job->options);
    if (status == INK_OK) {
        warn_of_resampled_art(job, item);
    }
    return finish_step(job, status, item->input);
}

/* Everything is converted before anything is written, so an interrupted run leaves no trace. */
static bool convert_all(convert_job *job)
{
    bool good = convert_name_outputs(job) && read_options(job);
    for (size_t n = 0; good && n < job->item_count; n++) {
        good = load_item(job, &job->items[n]);
        job->steps += good ? ink_animation_count(job->items[n].frames) : 0;
    }
    good = good && (job->palette || is_for_machine(job) || make_shared_palette(job));
    for (size_t n = 0; good && n < job->item_count; n++) {
        good = convert_item_now(job, &job->items[n]);
        ink_animation_destroy(job->items[n].frames);
        job->items[n].frames = NULL;
    }
    clear_progress(job);
    return good && convert_save_outputs(job);
}

static int run(cli_args *args)
{
    convert_job job = {.args = args,
                       .item_count = cli_input_count(args),
                       .threads = cli_usual_threads(),
                       .shown_percent = -1,
                       .start_seconds = seconds_now()};
    job.options = *INK_CONVERT(.progress = show_progress, .parallel = lend_threads, .user = &job,
                               .error = &job.error);
    job.items = calloc(job.item_count, sizeof *job.items);
    if (!job.items) {
        cli_say("out of memory");
        return CLI_FAILURE;
    }
    for (size_t n = 0; n < job.item_count; n++) {
        job.items[n].input = cli_input(args, n);
    }
    bool good = convert_all(&job);
    for (convert_item *item = job.items; item < job.items + job.item_count; item++) {
        free(item->output);
        ink_animation_destroy(item->frames);
        ink_animation_destroy(item->indexed);
        ink_zx_destroy(item->zx);
        ink_nes_destroy(item->nes);
    }
    free(job.items);
    ink_palette_destroy(job.palette);
    ink_palette_destroy(job.locked);
    return good ? CLI_SUCCESS : CLI_FAILURE;
}

static const cli_option output_options[] = {
    {"output", "FILE",
     "Where to write: an indexed .png, .gif or .bmp; a Spectrum .scr; a NES .nam, with .chr and "
     ".pal beside it; or NES tiles, .chr. With several inputs, a folder."},
    {"to", "FORMAT",
     "Write this format, whatever the extension: png, gif, bmp, scr, nam or chr. "
     "Default in a folder: png."},
    {"dither", "none|ordered|diffusion|best",
     "none takes the nearest colour, ordered holds still from frame to frame, diffusion is quick, "
     "and best searches. Default: best."},
    {"size", "WxH", "Resample to this size. A side of 0 keeps the picture's shape."},
    {"fit", "cover|contain|stretch|none",
     "How a picture fills another size: cropped, with margins, distorted, or as it is at the top "
     "left. Default: cover."},
    {"background", "C", "Lay the picture over this RGB colour, so that nothing is transparent."},
    {"threads", "N", "Default: one for each processor. The result is the same with any number."},
    {"quiet", NULL, "Show no progress."},
    {0}};
static const cli_option palette_options[] = {
    {"palette", "FILE", "Use this palette, whole and in its order: a file or a built-in name."},
    {"colors", "N", "Make a palette of up to N entries, shared by all the inputs. Default: 256."},
    {"lock", "FILE", "Start the made palette with these entries, as they are."},
    {"save-palette", "FILE", "Write the palette too, in any palette format."},
    {0}};
static const cli_option machine_options[] = {
    {"master", "FILE", "The RGB of the machine's colours: 16 for the Spectrum, 64 for the NES."},
    {"max-tiles", "N", "How many tiles a NES background may use. Default: 256."},
    {0}};
static const cli_group output_group = {"Options", output_options};
static const cli_group palette_group = {"Indexed pictures", palette_options};
static const cli_group machine_group = {"Machines", machine_options};
static const cli_group *const groups[] = {&output_group, &palette_group, &machine_group, NULL};

const cli_command cli_convert = {
    .name = "convert",
    .usage = "IN... -o OUT [OPTION]...",
    .summary = "Find the best picture that a palette or a machine allows",
    .description =
        "Converts any picture to a palette, a Spectrum screen or a NES background. Art that is "
        "already legal keeps every pixel.\n"
        "Pixels that are less than half opaque get an index of their own. A GIF gets every frame "
        "of an animation, on one palette. A .chr is cut from a sheet whose tiles have four colours "
        "at most, and is never dithered.\n",
    .groups = groups,
    .examples = "inkblit convert photo.jpg --colors 16 -o photo.png\n"
                "inkblit convert scan.png --palette db16.gpl --size 320x0 -o title.png\n"
                "inkblit convert art/*.png --colors 64 --lock ui.gpl -o game/\n"
                "inkblit convert painting.png -o loading.scr\n"
                "inkblit convert painting.png --max-tiles 192 -o title.nam\n",
    .reads_pictures = true,
    .many_inputs = true,
    .needs_output = true,
    .run = run,
};
