/* Where `inkblit convert` writes, and the writing. */
#include "convert.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *name_in(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The path with another extension and, given a folder, in that. The caller frees it. */
static char *renamed(const char *folder, const char *path, const char *extension)
{
    const char *name = name_in(path);
    const char *start = folder ? name : path;
    const char *dot = strrchr(name, '.');
    const char *end = dot && dot != name ? dot : name + strlen(name);
    const char *slash = folder && *name_in(folder) ? "/" : "";
    folder = folder ? folder : "";
    size_t bytes = strlen(folder) + (size_t)(end - start) + strlen(extension) + sizeof "/.";
    char *result = malloc(bytes);
    if (!result) {
        cli_say("out of memory");
        return NULL;
    }
    snprintf(result, bytes, "%s%s%.*s.%s", folder, slash, (int)(end - start), start, extension);
    return result;
}

static bool is_folder(const char *path)
{
    struct stat facts;
    return !stat(path, &facts) && S_ISDIR(facts.st_mode);
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat first;
    struct stat second;
    return other && !stat(path, &first) && !stat(other, &second) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool can_write(ink_file_format format)
{
    return format == INK_FILE_PNG || format == INK_FILE_GIF || format == INK_FILE_BMP ||
           format == INK_FILE_SCR || format == INK_FILE_NAM || format == INK_FILE_CHR;
}

static bool choose_format(convert_job *job, const char *output)
{
    ink_file_format named = ink_file_format_named(strrchr(name_in(output), '.'));
    bool exists_as_folder = is_folder(output);
    if (job->item_count > 1 && can_write(named) && !exists_as_folder) {
        return cli_fail("%s: with several inputs the output is a folder; --to chooses their format",
                        output);
    }
    job->folder = job->item_count > 1 || exists_as_folder || !*name_in(output) ? output : NULL;
    job->format = job->folder ? INK_FILE_PNG : named;
    return cli_format(job->args, "to", &job->format) &&
           (can_write(job->format) ||
            cli_fail("%s: convert writes .png, .gif, .bmp, .scr, .nam or .chr", output));
}

/* A name that the user typed may replace anything. One that is made up must not replace what is
 * being read, as title.pal would for `--master title.pal -o title.nam`. */
static bool spares_inputs(convert_job *job, const convert_item *item, const char *path)
{
    static const char *const options[] = {"master", "palette", "lock"};
    bool clashes = is_same_file(path, item->input);
    for (size_t n = 0; n < CLI_COUNT(options); n++) {
        clashes = clashes || is_same_file(path, cli_text(job->args, options[n]));
    }
    return !clashes || cli_fail("%s: this input would be overwritten: choose another output", path);
}

static int compare_outputs(const void *first, const void *second)
{
    return strcmp(((const convert_item *)first)->output, ((const convert_item *)second)->output);
}

/* Sorting also makes a shared palette the same in whatever order the inputs are given. */
static bool outputs_differ(convert_job *job)
{
    qsort(job->items, job->item_count, sizeof *job->items, compare_outputs);
    for (size_t n = 1; n < job->item_count; n++) {
        if (compare_outputs(&job->items[n - 1], &job->items[n]) == 0) {
            return cli_fail("%s: both %s and %s would be written there", job->items[n].output,
                            job->items[n - 1].input, job->items[n].input);
        }
    }
    return true;
}

/* The files that go beside a .nam. */
static const struct {
    const char *extension;
    ink_nes_part part;
} nes_companions[] = {{"chr", INK_NES_PART_CHR}, {"pal", INK_NES_PART_PALETTE}};

static bool name_item(convert_job *job, convert_item *item, const char *output)
{
    item->output = job->folder
                       ? renamed(job->folder, item->input, ink_file_format_name(job->format))
                       : strdup(output);
    if (!item->output) {
        return !job->folder && cli_fail("out of memory");
    }
    bool good = !job->folder || spares_inputs(job, item, item->output);
    for (size_t n = 0; good && job->format == INK_FILE_NAM && n < CLI_COUNT(nes_companions); n++) {
        char *path = renamed(NULL, item->output, nes_companions[n].extension);
        good = path && spares_inputs(job, item, path) &&
               (strcmp(path, item->output) != 0 ||
                cli_fail("%s: that name is needed for a file beside the nametable", path));
        free(path);
    }
    return good;
}

bool convert_name_outputs(convert_job *job)
{
    const char *output = cli_text(job->args, "output");
    bool good = choose_format(job, output);
    for (size_t n = 0; good && n < job->item_count; n++) {
        good = name_item(job, &job->items[n], output);
    }
    return good && outputs_differ(job);
}

static bool save_nes(const convert_job *job, const convert_item *item, ink_save_options saving)
{
    bool screen = job->format == INK_FILE_NAM;
    ink_nes_part part = screen ? INK_NES_PART_NAMETABLES : INK_NES_PART_CHR;
    bool good = cli_ok(ink_nes_save_part(item->nes, part, item->output, &saving), saving.error);
    saving.format = INK_FILE_UNKNOWN;
    for (size_t n = 0; good && screen && n < CLI_COUNT(nes_companions); n++) {
        char *path = renamed(NULL, item->output, nes_companions[n].extension);
        good = path && cli_ok(ink_nes_save_part(item->nes, nes_companions[n].part, path, &saving),
                              saving.error);
        free(path);
    }
    return good;
}

static bool save_item(const convert_job *job, const convert_item *item, ink_save_options saving)
{
    saving.format = job->format;
    if (item->nes) {
        return save_nes(job, item, saving);
    }
    if (item->zx) {
        return cli_ok(ink_zx_save(item->zx, item->output, &saving), saving.error);
    }
    return cli_ok(
        ink_animation_count(item->indexed) > 1
            ? ink_animation_save(item->indexed, item->output, &saving)
            : ink_surface_save(ink_animation_frame(item->indexed, 0), item->output, &saving),
        saving.error);
}

static bool save_palette(convert_job *job, const ink_save_options *saving)
{
    const char *path = job->items[0].indexed ? cli_text(job->args, "save-palette") : NULL;
    return !path || cli_ok(ink_palette_save(job->palette, path, saving), saving->error);
}

bool convert_save_outputs(convert_job *job)
{
    bool makes_folder = job->folder && !is_folder(job->folder);
    if (makes_folder && mkdir(job->folder, 0777) != 0) {
        return cli_fail("%s: cannot make the folder: %s", job->folder, strerror(errno));
    }
    ink_save_options saving = *INK_SAVE(.warn = cli_pass_warning, .error = &job->error);
    ink_transaction *transaction;
    bool good = cli_ok(ink_transaction_create(&transaction, &saving), &job->error);
    saving.transaction = transaction;
    for (size_t n = 0; good && n < job->item_count; n++) {
        good = save_item(job, &job->items[n], saving);
    }
    good = good && save_palette(job, &saving) &&
           cli_ok(ink_transaction_commit(transaction, &job->error), &job->error);
    ink_transaction_destroy(transaction);
    if (!good && makes_folder) {
        rmdir(job->folder);
    }
    return good;
}
