/* Converting to a tile console. Every route ends in the packer, which writes the bytes. */
#include "convert/console.h"
#include "convert/look.h"
#include "convert/quantize.h"
#include "convert/retouch.h"
#include "convert/screen.h"

typedef struct console_run {
    inki_job *job;
    const inki_console *console;
    bool one_screen; /* the result must be the screen's size, and is a nametable */
    inki_packer *packer;
    inki_pack_picture picture; /* the packer's */
} console_run;

static bool console_solve(console_run *run, const ink_surface *picture, bool screen)
{
    inki_job *job = run->job;
    run->picture = (inki_pack_picture){.art = inki_art_whole(picture)};
    run->packer->pictures = &run->picture;
    run->packer->picture_count = 1;
    if (inki_job_ok(job)) {
        job->status = screen ? inki_packer_solve_screen(run->packer, &run->picture)
                             : inki_packer_solve(run->packer);
    }
    return inki_job_ok(job);
}

static bool console_try_art(console_run *run, const ink_surface *picture, bool screen)
{
    return inki_may_be_console_art(run->console, picture) && console_solve(run, picture, screen) &&
           inki_is_console_art(run->packer);
}

static inki_console_draft *console_begin_draft(console_run *run, inki_picture picture)
{
    inki_job *job = run->job;
    inki_console_draft *target = inki_job_take(job, 1, sizeof *target);
    if (!target || !inki_draft_begin(job, &target->draft, picture, &target->swatches)) {
        return NULL;
    }
    target->console = run->console;
    target->colors = run->console->info.colors;
    target->max_tiles = run->packer->most_tiles;
    target->subpalettes = inki_job_take(job, (size_t)inki_cell_count(&target->draft), 1);
    return target->subpalettes ? target : NULL;
}

/* Without a dither there is no mixing, so only each pixel's own distance matters. With one on the
 * NES, chroma counts most over whole areas, where a wrong sub-palette shows. */
static inki_weights console_weights(const console_run *run)
{
    if (run->job->options.dither == INK_DITHER_NONE) {
        return (inki_weights){.grain = inki_vec_of(1, 1, 1)};
    }
    if (run->console->area > 1) {
        return (inki_weights){.fine = inki_vec_of(1, 1, 1),
                              .broad = inki_vec_of(0.3F, 1.5F, 1.5F),
                              .grain = inki_vec_of(0.15F, 0.15F, 0.15F)};
    }
    return inki_palette_weights(run->console->color.bits <= 3 || run->console->info.colors == 4);
}

/* Every colour that the console has, if they are few enough to list. Otherwise NULL. */
static inki_swatches *console_swatches(console_run *run)
{
    const inki_console *console = run->console;
    int32_t count =
        console->color.bits ? 1 << 3 * console->color.bits : console->info.master_colors;
    inki_swatches *all = count <= INKI_MASTER ? inki_job_take(run->job, 1, sizeof *all) : NULL;
    for (uint32_t word = 0; all && word < (uint32_t)count; word++) {
        ink_rgba color = inki_color_decode(console, run->packer->master, word);
        const ink_palette *given = console->color.bits ? NULL : run->job->options.palette;
        bool usable = console->color.bits ||
                      (inki_master_cost(run->packer->master, word, color) < INKI_UNUSABLE &&
                       (!given || word == 0x0F || inki_is_matchable(given, word)));
        inki_swatches_set(all, &run->job->gamma, (int32_t)word, color, usable);
    }
    if (!all || !inki_swatches_restrict(run->job, all)) {
        return NULL;
    }
    inki_swatches_link(all);
    return all;
}

/* The Game Boy's greys stand for any tint, so only lightness can be shown. */
static void console_take_shades(console_run *run, inki_console_draft *target,
                                const inki_swatches *shades)
{
    target->subpalette_count = 1;
    for (int32_t shade = 0; shade < target->colors; shade++) {
        inki_swatches_set(&target->swatches, &run->job->gamma, shade, shades->colors[shade],
                          shades->usable[shade]);
    }
}

static void console_drop_chroma(const inki_job *job, inki_picture picture)
{
    for (ink_rgba *pixel = picture.pixels; pixel < picture.pixels + inki_picture_area(picture);
         pixel++) {
        float light = inki_vec_dot(inki_decode_rgb(&job->gamma, *pixel),
                                   inki_vec_of(0.2126F, 0.7152F, 0.0722F));
        *pixel = inki_encode_rgb(&job->gamma, inki_vec_of(light, light, light));
    }
}

static bool console_choose_colors(console_run *run, inki_console_draft *target)
{
    inki_job *job = run->job;
    const ink_machine_info *info = &run->console->info;
    inki_picture picture = target->draft.picture;
    for (size_t at = 0;
         at < inki_picture_area(picture) && info->shares_backdrop && !info->master_colors; at++) {
        target->has_holes = target->has_holes || !inki_is_solid(picture.pixels[at]);
    }
    if (!target->has_holes) {
        inki_picture_flatten(picture, INK_RGB(0x000000));
    }
    if (info->master_colors == target->colors && !job->options.palette) {
        console_drop_chroma(job, picture);
    }
    inki_swatches *all = console_swatches(run);
    int32_t in_all =
        info->subpalettes * (info->colors - info->shares_backdrop) + info->shares_backdrop;
    if (!inki_job_ok(job) ||
        !inki_apply_look(job, picture, (inki_target){all, info->colors, in_all, false})) {
        return false;
    }
    target->weights = console_weights(run);
    if (info->master_colors == target->colors) {
        console_take_shades(run, target, all);
        return true;
    }
    return info->master_colors ? inki_choose_nes_subpalettes(job, target, all)
                               : inki_choose_rgb_subpalettes(job, target);
}

/* Hands the finished draft to the packer as an indexed picture in banks, which it keeps. */
static bool console_pack_draft(console_run *run, const inki_console_draft *target)
{
    ink_palette *palette = inki_job_take(run->job, 1, sizeof *palette);
    ink_surface *surface = inki_job_take(run->job, 1, sizeof *surface);
    if (!palette || !surface) {
        return false;
    }
    palette->count = (size_t)target->swatches.count;
    for (int32_t entry = 0; entry < INK_MAX_COLORS; entry++) {
        bool hole = target->has_holes && entry % target->colors == 0;
        palette->colors[entry] = inki_with_alpha(target->swatches.colors[entry], hole ? 0 : 255);
    }
    inki_picture picture = target->draft.picture;
    *surface = (ink_surface){.pixels = target->draft.indices,
                             .stride = picture.width,
                             .width = picture.width,
                             .height = picture.height,
                             .palette = palette};
    return console_solve(run, surface, false);
}

/* Takes a packer that has solved art, legal or nearly so. */
static bool console_mend_art(console_run *run)
{
    inki_job *job = run->job;
    inki_picture picture;
    if (run->packer->now.merged_colors) {
        inki_job_warn(job, INK_CHANGE_OTHER,
                      "the art lost %ld of its colours to the %s's %ld bits a channel",
                      (long)run->packer->now.merged_colors, run->console->info.title,
                      (long)run->console->color.bits);
    }
    if (inki_packing_is_legal(run->packer)) {
        return true;
    }
    if (run->packer->now.missed) {
        inki_job_warn(job, INK_CHANGE_OTHER,
                      "%lld %s had colours that the %s cannot show there, and changed",
                      (long long)run->packer->now.missed,
                      run->console->area > 1 ? "areas" : "tiles", run->console->info.title);
    } else {
        inki_job_warn(job, INK_CHANGE_OTHER,
                      "the art has %ld different tiles, and some were merged to leave %ld",
                      (long)run->packer->now.tile_count, (long)run->packer->most_tiles);
    }
    ink_point size = {run->picture.columns * INKI_CELL_SIDE, run->picture.rows * INKI_CELL_SIDE};
    if (!inki_screen_check_size(job, size) || !inki_picture_create(job, &picture, size)) {
        return false;
    }
    inki_console_draft *target = console_begin_draft(run, picture);
    if (target) {
        target->weights = console_weights(run);
        inki_adopt_console_art(job, target, run->packer);
    }
    return target && inki_dither_for_console(job, target) && console_pack_draft(run, target);
}

/* Whether the source itself is art, which the packer has then solved. Art is a map of its own size,
 * unless it is a screenshot or the result must be one screen. */
static bool console_takes_source(console_run *run, const ink_surface *source, bool is_screen)
{
    const ink_convert_options *options = &run->job->options;
    const ink_machine_info *info = &run->console->info;
    bool fits = source->width <= info->width && source->height <= info->height;
    bool as_it_is = options->fit == INK_FIT_NONE ||
                    (options->fit == INK_FIT_COVER && (is_screen || !run->one_screen));
    return as_it_is && !options->width && !options->height && !options->background &&
           !inki_job_retouches(run->job) && (fits || !run->one_screen) &&
           console_try_art(run, source, is_screen || run->one_screen);
}

static bool console_convert(console_run *run, const ink_surface *source)
{
    inki_job *job = run->job;
    ink_machine machine = run->packer->options.machine;
    bool is_screen = inki_screen_unframe(job, &source, machine);
    if (console_takes_source(run, source, is_screen)) {
        return console_mend_art(run);
    }
    if (!run->console->info.shares_backdrop || run->console->info.master_colors) {
        inki_job_pick_background(job, source);
    }
    inki_picture picture;
    if (!inki_screen_fit(job, &picture, source, machine, run->one_screen)) {
        return false;
    }
    const ink_surface *fitted = inki_screen_reindex(job, picture, source);
    if (fitted && !job->options.allowed_count && console_try_art(run, fitted, false)) {
        return console_mend_art(run);
    }
    inki_console_draft *target = console_begin_draft(run, picture);
    return target && console_choose_colors(run, target) && inki_dither_for_console(job, target) &&
           console_pack_draft(run, target);
}

/* Gives the graphics, or NULL. `has_holes` says whether their value 0 stands for transparency. */
static ink_graphics *console_make(inki_job *job, const ink_surface *picture, ink_machine machine,
                                  bool one_screen, bool *has_holes)
{
    const ink_convert_options *options = &job->options;
    console_run run = {.job = job, .one_screen = one_screen};
    ink_graphics *graphics = NULL;
    job->status = inki_packer_create(
        &run.packer, INK_PACK(.machine = machine, .master = options->palette,
                              .max_tiles = options->max_tiles, .screen_blocks = one_screen,
                              .allocator = options->allocator, .error = options->error));
    const ink_surface *source = inki_job_ok(job) && inki_screen_check_options(job, machine)
                                    ? inki_job_source(job, picture)
                                    : NULL;
    run.console = source ? run.packer->console : NULL;
    if (source && console_convert(&run, source)) {
        *has_holes = run.packer->shares_backdrop && run.packer->now.entries[0] == INKI_ART_CLEAR;
        job->status = inki_packer_write(run.packer, &graphics);
    }
    inki_packer_destroy(run.packer);
    return graphics;
}

ink_status ink_convert_console(ink_surface **result, const ink_surface *picture,
                               ink_machine machine, const ink_convert_options *options)
{
    inki_job job;
    ink_surface *made = NULL;
    bool has_holes = false;
    if (inki_job_begin(&job, options) && inki_job_check_call(&job, result, picture)) {
        ink_graphics *graphics = console_make(&job, picture, machine, false, &has_holes);
        job.status =
            job.status ? job.status : ink_graphics_render(&made, graphics, job.options.error);
        for (size_t entry = 0; made && has_holes && entry < made->palette->count;
             entry += (size_t)graphics->info.colors) {
            (void)ink_palette_set(made->palette, entry, &(ink_rgba){0}, 1);
        }
        ink_graphics_destroy(graphics);
    }
    if (inki_job_end(&job) != INK_OK) {
        ink_surface_destroy(made);
        made = NULL;
    }
    if (result) {
        *result = made;
    }
    return job.status;
}

static void make_nes_background(inki_job *job, ink_nes_screen **screen, const ink_surface *picture)
{
    bool has_holes;
    ink_graphics *graphics = console_make(job, picture, INK_MACHINE_NES, true, &has_holes);
    job->status =
        job->status ? job->status : inki_nes_screen_of(screen, graphics, job->options.error);
    ink_graphics_destroy(graphics);
}

static void make_nes_sheet(inki_job *job, ink_nes_screen **screen, const ink_surface *picture)
{
    size_t length = 0;
    const ink_surface *sheet = inki_job_source(job, picture);
    const uint8_t *chr = sheet ? inki_nes_cut_sheet(job, sheet, &length) : NULL;
    if (chr) {
        job->status = ink_nes_create(
            screen, INK_NES(.state = INK_NES_STATE(.chr = chr, .chr_length = length),
                            .allocator = job->options.allocator, .error = job->options.error));
    }
}

static ink_status run_nes_job(ink_nes_screen **screen, const ink_surface *picture,
                              const ink_convert_options *options,
                              void (*make)(inki_job *, ink_nes_screen **, const ink_surface *))
{
    inki_job job;
    ink_nes_screen *made = NULL;
    if (inki_job_begin(&job, options) && inki_job_check_call(&job, screen, picture)) {
        make(&job, &made, picture);
    }
    if (inki_job_end(&job) != INK_OK) {
        ink_nes_destroy(made);
        made = NULL;
    }
    if (screen) {
        *screen = made;
    }
    return job.status;
}

ink_status ink_convert_nes(ink_nes_screen **screen, const ink_surface *picture,
                           const ink_convert_options *options)
{
    return run_nes_job(screen, picture, options, make_nes_background);
}

ink_status ink_convert_chr(ink_nes_screen **screen, const ink_surface *sheet,
                           const ink_convert_options *options)
{
    return run_nes_job(screen, sheet, options, make_nes_sheet);
}
