/* inkblit table: writes a palette's inverse table. */
#include "files.h"

#include <stdlib.h>

static bool write_table(const ink_palette *palette, const char *name, int32_t bits,
                        const char *path)
{
    uint8_t *table = malloc(INK_INVERSE_TABLE_BYTES(bits));
    if (!table) {
        return cli_fail("out of memory");
    }
    bool written = ink_palette_inverse_table(palette, bits, table)
                       ? cli_fail("%s: the palette has no opaque entry to match colours to", name)
                       : cli_saved(ink_file_save(table, INK_INVERSE_TABLE_BYTES(bits), path,
                                                 cli_saving(INK_FILE_UNKNOWN)));
    free(table);
    return written;
}

static int run(cli_args *args)
{
    int32_t bits = 6;
    ink_file_format format = INK_FILE_UNKNOWN;
    ink_palette *palette = NULL;
    const char *name = cli_input(args, 0);
    bool good = cli_table_bits(args, &bits) && cli_format(args, "from", &format) &&
                cli_load_palette(name, format, &palette) &&
                write_table(palette, name, bits, cli_text(args, "output"));
    ink_palette_destroy(palette);
    return good ? CLI_SUCCESS : CLI_FAILURE;
}

static const cli_option options[] = {
    {"output", "OUT", "Where to write: C source for .h or .c, and otherwise raw bytes."},
    {"bits", "4|5|6|8",
     "Bits a channel, for 4 KiB, 32 KiB, 256 KiB or 16 MiB. 8 is exact. Default: 6."},
    {"from", "FORMAT", "Read PALETTE as this format, whatever it looks like."},
    {0}};
static const cli_group group = {"Options", options};
static const cli_group *const groups[] = {&group, NULL};

const cli_command cli_table = {
    .name = "table",
    .usage = "PALETTE -o OUT [OPTION]...",
    .summary = "Write the table that maps any RGB to a palette's nearest entry",
    .description =
        "Writes the inverse table of PALETTE: one index for each colour, laid out [r][g][b]. A "
        "canvas can take it instead of building its own.\n"
        "PALETTE is a palette file, an indexed picture, or one of {palettes}.\n",
    .groups = groups,
    .examples = "inkblit table game.gpl -o game.table\n"
                "inkblit table vga --bits 5 -o vga_table.h\n",
    .needs_output = true,
    .run = run,
};
