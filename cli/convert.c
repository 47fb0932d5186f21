/* inkblit convert: finds the best picture that a palette or a machine allows. */
#include "convert.h"

#include "machines.h"
#include "process.h"
#include "source.h"
#include "threads.h"

#include <stdlib.h>

/* A run that is over in a moment shows nothing. */
static bool show_progress(void *user, float done)
{
    convert_job *job = user;
    int percent = (int)(100 * ((double)job->step + done) / (double)job->steps);
    if (job->shows_progress && percent != job->shown_percent &&
        cli_seconds() - job->start_seconds > 0.25) {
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

/* Each kind of change is told once for an input, however many frames it has. */
static void tell_change(void *user, ink_change change, const char *message)
{
    convert_job *job = user;
    bool asked =
        change == INK_CHANGE_FIT && cli_has(job->args, "fit") && job->options.fit == INK_FIT_COVER;
    const char *advice = change == INK_CHANGE_ALPHA ? "; --background blends them with a colour"
                         : change == INK_CHANGE_FIT && !cli_has(job->args, "fit")
                             ? "; choose with --fit or --crop"
                             : "";
    if (!asked && (change == INK_CHANGE_OTHER || !(job->changes_told >> change & 1))) {
        clear_progress(job);
        cli_warn("%s: %s%s", job->input, message, advice);
    }
    job->changes_told |= 1U << change;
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
    if (job->format != INK_FILE_GIF || job->machine || cli_has(job->args, "frame")) {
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
    /* A look that is chosen frame by frame would flicker, and a made palette needs none. */
    ink_convert_options options = job->options;
    if (options.look == INK_LOOK_AUTO &&
        (job->makes_palette || ink_animation_count(item->frames) > 1)) {
        options.look = INK_LOOK_FAITHFUL;
    }
    bool good = begin_animation(job, &item->indexed, ink_animation_plays(item->frames));
    for (size_t n = 0; good && n < ink_animation_count(item->frames); n++) {
        ink_surface *frame;
        ink_status status = ink_convert(&frame, ink_animation_frame(item->frames, n), &options);
        good = finish_step(job, status, item->input) &&
               add_frame(job, item->indexed, frame, ink_animation_duration(item->frames, n),
                         item->input);
    }
    return good;
}

/* Takes over the picture that is to be an item's output. */
static bool keep_picture(convert_job *job, convert_item *item, ink_surface *picture)
{
    if (!begin_animation(job, &item->indexed, 0)) {
        ink_surface_destroy(picture);
        return false;
    }
    return add_frame(job, item->indexed, picture, 0, item->input);
}

/* For an output that is a picture, and not the Spectrum's own bytes. */
static bool show_screen(convert_job *job, convert_item *item)
{
    ink_palette *own = NULL;
    ink_surface *shown = NULL;
    ink_status status =
        ink_zx_palette_create(&own, INK_ZX_PALETTE(.screen = item->zx, .error = &job->error));
    if (status == INK_OK) {
        status =
            ink_surface_create(&shown, INK_SURFACE(.width = INK_ZX_WIDTH, .height = INK_ZX_HEIGHT,
                                                   .palette = job->palette ? job->palette : own,
                                                   .error = &job->error));
    }
    ink_palette_destroy(own);
    if (status == INK_OK) {
        status = ink_zx_render(shown, INK_ZX_VIEW(.screen = item->zx, .error = &job->error));
    }
    if (!cli_ok(status, &job->error)) {
        ink_surface_destroy(shown);
        return false;
    }
    return keep_picture(job, item, shown);
}

static bool convert_item_now(convert_job *job, convert_item *item)
{
    const ink_surface *picture = ink_animation_frame(item->frames, 0);
    bool to_picture = ink_file_format_kind(job->format) == INK_FILE_KIND_PICTURE;
    job->input = item->input;
    job->changes_told = 0;
    if (!job->machine) {
        return convert_frames(job, item);
    }
    if (job->machine == INK_MACHINE_ZX) {
        return finish_step(job, ink_convert_zx(&item->zx, picture, &job->options), item->input) &&
               (!to_picture || show_screen(job, item));
    }
    ink_surface *legal = NULL;
    ink_status status =
        to_picture ? ink_convert_console(&legal, picture, job->machine, &job->options)
        : job->format == INK_FILE_CHR ? ink_convert_chr(&item->nes, picture, &job->options)
                                      : ink_convert_nes(&item->nes, picture, &job->options);
    return finish_step(job, status, item->input) && (!legal || keep_picture(job, item, legal));
}

/* Everything is converted before anything is written, so an interrupted run leaves no trace. */
static bool convert_all(convert_job *job)
{
    bool good = convert_name_outputs(job) && convert_read_options(job);
    for (size_t n = 0; good && n < job->item_count; n++) {
        good = load_item(job, &job->items[n]);
        job->steps += good ? ink_animation_count(job->items[n].frames) : 0;
    }
    good = good && (!job->makes_palette || make_shared_palette(job));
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
                       .start_seconds = cli_seconds()};
    job.options = *INK_CONVERT(.progress = show_progress, .parallel = lend_threads,
                               .warn = tell_change, .user = &job, .error = &job.error);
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

const cli_command cli_convert = {
    .name = "convert",
    .usage = "IN... -o OUT [OPTION]...",
    .summary = "Find the best picture that a palette or a machine allows",
    .description =
        "Converts any picture to a palette, a Spectrum screen or a console's background. Art that "
        "is "
        "already legal keeps every pixel. For a console the picture is indexed, in banks, and "
        "--tiles "
        "writes its parts too, as inkblit pack would.\n"
        "Transparent pixels get an index of their own. A GIF gets every frame "
        "of an animation, on one palette. A .chr is cut from a sheet whose tiles have four colours "
        "at most, and is never dithered.\n",
    .groups = convert_groups,
    .examples =
        "inkblit convert photo.jpg --colors 16 -o photo.png\n"
        "inkblit convert scan.png --palette db16.gpl --size 320x0 -o title.png\n"
        "inkblit convert art/*.png --colors 64 --lock ui.gpl -o game/\n"
        "inkblit convert painting.png -o loading.scr\n"
        "inkblit convert logo.jpg --look flat --bright on --loader -o logo.tap\n"
        "inkblit convert photo.jpg --for md -o t.png --tiles t.til --map t.map --pal t.pal\n"
        "inkblit convert painting.png --max-tiles 192 -o title.nam\n",
    .reads_pictures = true,
    .many_inputs = true,
    .needs_output = true,
    .run = run,
};
