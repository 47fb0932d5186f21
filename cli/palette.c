/* inkblit palette: converts between palette formats. */
#include "cli.h"

static bool print_file(void *user, const char *path, const void *data, size_t length)
{
    (void)path;
    return fwrite(data, 1, length, user) == length;
}

static int run(cli_args *args)
{
    const char *path = cli_text(args, "output");
    ink_error error;
    ink_save_options saving = *INK_SAVE(.warn = cli_pass_warning, .error = &error);
    if (!path) {
        saving.format = INK_FILE_HEX;
        saving.store = print_file;
        saving.user = stdout;
    }
    ink_file_format format = INK_FILE_UNKNOWN;
    ink_palette *palette = NULL;
    bool good = cli_format(args, "from", &format) && cli_format(args, "to", &saving.format) &&
                cli_load_palette(cli_input(args, 0), format, &palette) &&
                cli_ok(ink_palette_save(palette, path ? path : "palette", &saving), &error);
    ink_palette_destroy(palette);
    return good ? CLI_SUCCESS : CLI_FAILURE;
}

static const cli_option options[] = {
    {"output", "FILE",
     "Where to write: .gpl, .pal (JASC), .act, .hex, .txt (Paint.NET), .png (a swatch), or .h or "
     ".c (C source). Default: standard output, as hex."},
    {"from", "FORMAT",
     "Read IN as this format, whatever it looks like: gpl, jasc, riff, rgb (raw 8-bit), vga (raw "
     "6-bit), nespal, act, hex, paintnet, or that of a picture."},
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
        "IN is a palette file, a picture, or one of zx, nes, gameboy, cga, ega and vga. An indexed "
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
