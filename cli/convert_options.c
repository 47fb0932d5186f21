/* The options of `inkblit convert`. */
#include "convert.h"

#include "machines.h"
#include "output_zx.h"
#include "process.h"
#include "threads.h"

#include <stdlib.h>
#include <string.h>

static bool load_palette_option(cli_args *args, const char *name, ink_palette **palette)
{
    const char *path = cli_text(args, name);
    return !path || cli_load_palette(path, INK_FILE_UNKNOWN, palette);
}

static bool read_palette_options(convert_job *job)
{
    cli_args *args = job->args;
    job->makes_palette = !cli_has(args, "palette");
    if (!job->makes_palette && (cli_has(args, "colors") || cli_has(args, "lock"))) {
        return cli_fail(
            "--palette is used as it is, so it cannot go with --colors or --lock; to add "
            "to a palette, give it to --lock");
    }
    if (job->makes_palette && cli_has(args, "allow")) {
        return cli_fail("--allow chooses among the colours of a machine, or of --palette");
    }
    job->options.keep_alpha = job->format == INK_FILE_PNG;
    return cli_number(args, "colors", 1, INK_MAX_COLORS, &job->options.colors) &&
           load_palette_option(args, "palette", &job->palette) &&
           load_palette_option(args, "lock", &job->locked);
}

static bool read_spectrum_options(convert_job *job)
{
    static const ink_zx_layout layouts[] = {INK_ZX_LAYOUT_STANDARD, INK_ZX_LAYOUT_8X2,
                                            INK_ZX_LAYOUT_8X1};
    int32_t cells = job->format == INK_FILE_MLT ? 2 : job->format == INK_FILE_IFL;
    if (!cli_choice(job->args, "cells", "8x8|8x2|8x1", &cells)) {
        return false;
    }
    job->options.zx_layout = layouts[cells];
    job->options.ulaplus = cli_has(job->args, "ulaplus");
    return job->options.ulaplus || cli_master_palette(job->args, 16, &job->palette);
}

static bool read_machine_options(convert_job *job)
{
    cli_args *args = job->args;
    if (cli_has(args, "colors") || cli_has(args, "lock") || cli_has(args, "palette")) {
        return cli_fail(
            "%s: a machine has its own colours, so --palette, --colors and --lock do not "
            "apply; --master gives their RGB",
            cli_text(args, "output"));
    }
    if (job->machine == INK_MACHINE_ZX) {
        return read_spectrum_options(job);
    }
    return job->format == INK_FILE_CHR ||
           (cli_number(args, "max-tiles", 1, job->machine == INK_MACHINE_NES ? 256 : INK_MAX_TILES,
                       &job->options.max_tiles) &&
            cli_machine_master(args, job->machine, &job->palette));
}

/* Decimal, or hex after 0x or $. Gives -1 for anything but an index. */
static long take_index(const char **text)
{
    const char *at = *text + strspn(*text, " ");
    size_t prefix = at[0] == '$' ? 1 : at[0] == '0' && (at[1] == 'x' || at[1] == 'X') ? 2 : 0;
    char *end;
    long index = strtol(at + prefix, &end, prefix ? 16 : 10);
    *text = end + strspn(end, " ");
    return end > at + prefix && index < INK_MAX_COLORS ? index : -1;
}

static bool read_index_list(const char *text, bool listed[INK_MAX_COLORS])
{
    for (const char *at = text;; at++) {
        long first = take_index(&at);
        long last = first;
        if (*at == '-') {
            at++;
            last = take_index(&at);
        }
        if (first < 0 || last < first || (*at && *at != ',')) {
            return cli_fail(
                "--allow %s: expected indices and ranges with commas between them, as in 0,2,8-15",
                text);
        }
        memset(listed + first, true, (size_t)(last - first + 1));
        if (!*at) {
            return true;
        }
    }
}

static bool read_allowed_colors(convert_job *job)
{
    enum { AUTO, ON, OFF };
    const char *list = cli_text(job->args, "allow");
    bool has_bright = job->machine == INK_MACHINE_ZX && !job->options.ulaplus;
    bool listed[INK_MAX_COLORS] = {false};
    int32_t bright = AUTO;
    if ((list && !read_index_list(list, listed)) ||
        (has_bright && !cli_choice(job->args, "bright", "auto|on|off", &bright))) {
        return false;
    }
    for (int color = 0; bright != AUTO && color < INK_ZX_BRIGHT; color++) {
        bool allowed = !list || listed[color] || listed[color | INK_ZX_BRIGHT];
        listed[color] = allowed && bright == OFF;
        listed[color | INK_ZX_BRIGHT] = allowed && bright == ON;
    }
    for (int index = 0; index < INK_MAX_COLORS; index++) {
        if (listed[index]) {
            job->allowed[job->options.allowed_count++] = (uint8_t)index;
        }
    }
    job->options.allowed = job->allowed;
    return true;
}

static bool read_crop(convert_job *job)
{
    double values[4] = {0};
    int32_t whole[4];
    if (!cli_fractions(job->args, "crop", 4, values)) {
        return false;
    }
    for (int n = 0; n < 4 && cli_has(job->args, "crop"); n++) {
        whole[n] = values[n] >= 0 && values[n] <= INK_MAX_SIDE ? (int32_t)values[n] : -1;
        if (whole[n] != values[n] || whole[n] < (n >= 2)) {
            return cli_fail("--crop %s: expected the left, top, width and height, in whole pixels",
                            cli_text(job->args, "crop"));
        }
    }
    job->options.crop =
        (ink_rect){(int32_t)values[0], (int32_t)values[1], (int32_t)values[2], (int32_t)values[3]};
    return cli_color(job->args, "key", &job->options.key);
}

static bool read_fit(convert_job *job)
{
    cli_args *args = job->args;
    ink_convert_options *options = &job->options;
    int32_t fit = INK_FIT_COVER;
    ink_point size = {0, 0};
    if (!cli_choice(args, "fit", "cover|contain|stretch|none", &fit) ||
        !cli_pair(args, "size", 'x', 0, INK_MAX_SIDE, &size) ||
        !cli_color(args, "background", &options->background)) {
        return false;
    }
    if (cli_has(args, "size") && !size.x && !size.y) {
        return cli_fail("--size %s: only one side may be 0", cli_text(args, "size"));
    }
    options->fit = (ink_fit)fit;
    options->width = size.x;
    options->height = size.y;
    return !INK_IS_INDEX(options->background) ||
           cli_fail("--background %s: give six hex digits, since there is no palette yet",
                    cli_text(args, "background"));
}

static bool read_retouching(cli_args *args, ink_convert_options *options)
{
    double gamma = 1;
    if (!cli_number(args, "sharpen", -100, 100, &options->sharpen) ||
        !cli_number(args, "saturation", -100, 100, &options->saturation) ||
        !cli_number(args, "brightness", -100, 100, &options->brightness) ||
        !cli_number(args, "contrast", -100, 100, &options->contrast) ||
        !cli_fractions(args, "gamma", 1, &gamma)) {
        return false;
    }
    if (gamma < 0.1 || gamma > 10) {
        return cli_fail("--gamma %s: expected a number from 0.1 to 10", cli_text(args, "gamma"));
    }
    options->gamma = (float)gamma;
    return true;
}

static bool read_look(cli_args *args, ink_convert_options *options)
{
    int32_t look = INK_LOOK_AUTO;
    int32_t pattern = INK_DITHER_BAYER8;
    int32_t strength = 100;
    if (!cli_choice(args, "look", "auto|faithful|vivid|flat", &look)) {
        return false;
    }
    options->look = (ink_look)look;
    /* What is left unread gets a warning that it did not apply. */
    if (look == INK_LOOK_FLAT) {
        return true;
    }
    int32_t dither = !cli_has(args, "dither") && cli_has(args, "dither-pattern")
                         ? INK_DITHER_ORDERED
                         : INK_DITHER_BEST;
    if (!cli_choice(args, "dither", "best|none|ordered|diffusion", &dither) ||
        (dither != INK_DITHER_NONE && !cli_number(args, "dither-strength", 0, 100, &strength)) ||
        (dither == INK_DITHER_ORDERED &&
         !cli_choice(args, "dither-pattern", "bayer8|bayer4|bayer2|lines|dots|noise", &pattern))) {
        return false;
    }
    options->dither = strength ? (ink_dither)dither : INK_DITHER_NONE;
    options->dither_strength = strength;
    options->pattern = (ink_dither_pattern)pattern;
    return true;
}

/* A machine's own format names it. A picture needs --for. */
static bool read_machine(convert_job *job)
{
    ink_file_kind kind = ink_file_format_kind(job->format);
    ink_machine own = kind == INK_FILE_KIND_ZX    ? INK_MACHINE_ZX
                      : kind == INK_FILE_KIND_NES ? INK_MACHINE_NES
                                                  : 0;
    const char *name = cli_text(job->args, "for");
    if (!cli_machine(job->args, &job->machine)) {
        return false;
    }
    job->machine = job->machine ? job->machine : own;
    return !own || job->machine == own ||
           cli_fail("--for %s: a .%s is for another machine", name,
                    ink_file_format_name(job->format));
}

bool convert_read_options(convert_job *job)
{
    job->shows_progress = !cli_has(job->args, "quiet") && cli_has_terminal();
    bool good = read_machine(job) &&
                (job->machine ? read_machine_options : read_palette_options)(job) && read_crop(job);
    job->options.palette = job->palette;
    job->options.locked = job->locked;
    return good &&
           (job->format == INK_FILE_CHR ||
            (read_allowed_colors(job) && read_fit(job) &&
             read_retouching(job->args, &job->options) && read_look(job->args, &job->options) &&
             cli_number(job->args, "threads", 1, CLI_MOST_THREADS, &job->threads)));
}

static const cli_option output_options[] = {
    {"output", "FILE",
     "Where to write: an indexed .png, .gif or .bmp; a Spectrum .scr, .mlt, .ifl or .tap; a NES "
     ".nam, with .chr and "
     ".pal beside it; or NES tiles, .chr. With several inputs, a folder."},
    {"to", "FORMAT", "Write this format, whatever the extension. Default in a folder: png."},
    {"threads", "N", "Default: one for each processor. The result is the same with any number."},
    {"quiet", NULL, "Show no progress."},
    {0}};
static const cli_option look_options[] = {
    {"look", "auto|faithful|vivid|flat",
     "faithful has the least colour error, vivid fits tones and colours to what can be shown, and "
     "flat gives each even area one colour. Default: auto, which chooses by the picture and the "
     "palette."},
    {"dither", "none|ordered|diffusion|best",
     "none takes the nearest colour, ordered holds still from frame to frame, diffusion is quick, "
     "and best searches. Default: best."},
    {"dither-strength", "N", "From 0 to 100, the default."},
    {"dither-pattern", "bayer8|bayer4|bayer2|lines|dots|noise",
     "An ordered dither in this pattern. Default: bayer8."},
    {"allow", "LIST",
     "Use only these entries of the palette, or colours of the machine: 0,2,8-15."},
    {0}};
static const cli_option picture_options[] = {
    {"crop", "X,Y,W,H", "Convert only this part of the picture."},
    {"key", "C", "This colour or index stands for transparency."},
    {"size", "WxH", "Resample to this size. A side of 0 keeps the picture's shape."},
    {"fit", "cover|contain|stretch|none",
     "How a picture fills another size: cropped, with margins, distorted, or as it is at the top "
     "left. Default: cover."},
    {"sharpen", "N", "From -100, which softens, to 100."},
    {"saturation", "N", "From -100, which leaves only greys, to 100."},
    {"brightness", "N", "From -100 to 100."},
    {"contrast", "N", "From -100 to 100."},
    {"gamma", "G", "From 0.1 to 10. Above 1, the middle tones are lighter."},
    {"background", "C", "Lay the picture over this RGB colour, so that nothing is transparent."},
    {0}};
static const cli_option palette_options[] = {
    {"palette", "FILE", "Use this palette, whole and in its order: a file or a built-in name."},
    {"colors", "N", "Make a palette of up to N entries, shared by all the inputs. Default: 256."},
    {"lock", "FILE", "Start the made palette with these entries, as they are."},
    {"save-palette", "OUT", "Write the palette too, in any palette format."},
    {0}};
static const cli_option machine_options[] = {
    {"for", "MACHINE",
     "Obey the rules of zx, " CLI_CONSOLES ". Default: those of the output's format."},
    {"master", "FILE",
     "The RGB of the machine's colours: 16 for the Spectrum, 64 for the NES, 4 for the Game Boy."},
    {"max-tiles", "N", "How many tiles a console may use. Default: what it has room for."},
    {"cells", "8x8|8x2|8x1",
     "The size of the Spectrum's cells. Default: 8x2 in a .ifl, 8x1 in a .mlt, otherwise 8x8."},
    {"bright", "auto|on|off",
     "Whether the Spectrum's cells are BRIGHT. Default: auto, cell by cell."},
    {"ulaplus", NULL, "Give the Spectrum screen a ULAplus palette, made for the picture."},
    {0}};
static const cli_group output_group = {"Options", output_options};
static const cli_group look_group = {"The look", look_options};
static const cli_group picture_group = {"Preparing the picture, in this order", picture_options};
static const cli_group palette_group = {"Indexed pictures", palette_options};
static const cli_group machine_group = {"Machines", machine_options};
const cli_group *const convert_groups[] = {
    &output_group,  &look_group,       &picture_group,    &palette_group,
    &machine_group, &cli_tape_options, &cli_part_options, NULL};
