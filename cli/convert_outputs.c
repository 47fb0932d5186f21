/* Where `inkblit convert` writes, and the writing. */
#include "convert.h"

#include "files.h"
#include "machines.h"
#include "output_zx.h"

#include <stdlib.h>
#include <string.h>

static bool can_write(ink_file_format format)
{
    return format == INK_FILE_PNG || format == INK_FILE_GIF || format == INK_FILE_BMP ||
           format == INK_FILE_NAM || format == INK_FILE_CHR ||
           ink_file_format_kind(format) == INK_FILE_KIND_ZX;
}

static bool choose_format(convert_job *job, const char *output)
{
    ink_file_format named = ink_file_format_named(strrchr(cli_file_name(output), '.'));
    bool exists_as_folder = cli_is_folder(output);
    if (job->item_count > 1 && can_write(named) && !exists_as_folder) {
        return cli_fail("%s: with several inputs the output is a folder; --to chooses their format",
                        output);
    }
    job->folder =
        job->item_count > 1 || exists_as_folder || !*cli_file_name(output) ? output : NULL;
    job->format = job->folder ? INK_FILE_PNG : named;
    return cli_format(job->args, "to", &job->format) &&
           (can_write(job->format) ||
            cli_fail("%s: convert writes .png, .gif, .bmp, .scr, .mlt, .ifl, .tap, .nam or .chr",
                     output));
}

static int compare_outputs(const void *first, const void *second)
{
    return strcmp(((const convert_item *)first)->output, ((const convert_item *)second)->output);
}

/* Sorting also makes a shared palette the same in whatever order the inputs are given. */
static bool name_outputs_in_folder(convert_job *job)
{
    for (convert_item *item = job->items; item < job->items + job->item_count; item++) {
        item->output = cli_renamed(job->folder, item->input, ink_file_format_name(job->format));
        if (!item->output) {
            return false;
        }
    }
    qsort(job->items, job->item_count, sizeof *job->items, compare_outputs);
    for (convert_item *item = job->items; item < job->items + job->item_count; item++) {
        if (item > job->items && compare_outputs(item - 1, item) == 0) {
            return cli_fail("%s: both %s and %s would be written there", item->output,
                            item[-1].input, item->input);
        }
        if (!cli_will_write(item->output)) {
            return false;
        }
    }
    return true;
}

bool convert_name_outputs(convert_job *job)
{
    return choose_format(job, cli_text(job->args, "output")) &&
           (!job->folder || name_outputs_in_folder(job));
}

static bool save_item(const convert_job *job, const convert_item *item)
{
    const char *path = job->folder ? item->output : cli_text(job->args, "output");
    if (item->zx && !item->indexed) {
        return cli_save_zx_screen(job->args, item->zx, path, job->format);
    }
    const ink_save_options *saving = cli_saving(job->format);
    if (!item->indexed) {
        return cli_saved(ink_nes_save(item->nes, path, saving));
    }
    return cli_saved(ink_animation_count(item->indexed) > 1
                         ? ink_animation_save(item->indexed, path, saving)
                         : ink_surface_save(ink_animation_frame(item->indexed, 0), path, saving));
}

/* Without --tiles, --pal is an input: the palette of a NES file that is being read. */
static bool save_parts(const convert_job *job)
{
    const convert_item *item = job->items;
    if (!cli_has(job->args, "tiles")) {
        return !cli_has(job->args, "map") || cli_fail("--map needs --tiles");
    }
    if (job->machine <= INK_MACHINE_ZX || job->item_count > 1 || !item->indexed) {
        return cli_fail("--tiles needs one input, a console after --for, and a picture after -o");
    }
    cli_claim(job->args, "key");
    const ink_surface *picture = ink_animation_frame(item->indexed, 0);
    return cli_pack_parts(job->args, job->machine, &picture, &item->input, 1);
}

bool convert_save_outputs(convert_job *job)
{
    bool good = !job->folder || cli_make_folder(job->folder);
    for (size_t n = 0; good && n < job->item_count; n++) {
        good = save_item(job, &job->items[n]);
    }
    const char *path = job->machine ? NULL : cli_text(job->args, "save-palette");
    return good && save_parts(job) &&
           (!path || cli_saved(ink_palette_save(job->palette, path, cli_saving(INK_FILE_UNKNOWN))));
}
