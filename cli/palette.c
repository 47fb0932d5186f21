/* inkblit palette: converts between palette formats. */
#include "files.h"

#include <string.h>

/* A palette may be rewritten in place, but a picture would be lost to its own swatch. */
static bool spares_picture(const char *input, const char *output, ink_file_format from)
{
    ink_file *file = NULL;
    if (cli_replaces_in()) {
        (void)ink_file_load(&file, input, INK_LOAD(.format = from));
    }
    bool spared =
        !file || ink_file_format_kind(ink_file_detected_format(file)) == INK_FILE_KIND_PALETTE;
    ink_file_destroy(file);
    return spared || cli_fail("%s: this input would be overwritten: choose another output", output);
}

static int run(cli_args *args)
{
    const char *input = cli_input(args, 0);
    const char *output = cli_has(args, "output") ? cli_text(args, "output") : "/dev/stdout";
    ink_file_format from = INK_FILE_UNKNOWN;
    ink_file_format to = strcmp(output, "/dev/stdout") ? INK_FILE_UNKNOWN : INK_FILE_HEX;
    ink_palette *palette = NULL;
    bool good = cli_format(args, "from", &from) && cli_format(args, "to", &to) &&
                spares_picture(input, output, from) && cli_load_palette(input, from, &palette) &&
                cli_saved(ink_palette_save(palette, output, cli_saving(to)));
    ink_palette_destroy(palette);
    return good ? CLI_SUCCESS : CLI_FAILURE;
}

static const cli_option options[] = {
    {"output", "OUT",
     "Where to write: .gpl, .pal (JASC), .act, .hex, .txt (Paint.NET), .png (a swatch), or .h or "
     ".c (C source). Default: standard output, as hex."},
    {"from", "FORMAT",
     "Read IN as this format, whatever it looks like: {palette-formats}, or that of a picture. rgb "
     "is raw 8-bit, and vga raw 6-bit."},
    {"to", "FORMAT",
     "Write this format, whatever the extension: gpl, jasc, riff, rgb, vga, act, hex, paintnet, "
     "png or c."},
    {0}};
static const cli_group group = {"Options", options};
static const cli_group *const groups[] = {&group, NULL};

const cli_command cli_palette = {
    .name = "palette",
    .usage = "IN [-o OUT] [OPTION]...",
    .summary = "Convert a palette, or take one from a picture",
    .description =
        "Converts a palette to another format, keeping its order and its duplicates.\n"
        "IN is a palette file, a picture, or one of {palettes}. An indexed "
        "picture gives its whole palette. Any other gives its colours in reading order, if it has "
        "no more than 256.\n"
        "The kinds of .pal are told apart by content and size. One of 768 bytes with no value "
        "above 63 is 6-bit VGA.\n",
    .groups = groups,
    .examples = "inkblit palette hero.png -o hero.gpl\n"
                "inkblit palette db16.gpl --to vga -o db16.pal\n"
                "inkblit palette nes -o swatch.png\n",
    .run = run,
};
