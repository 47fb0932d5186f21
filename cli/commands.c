/* The commands, and the readers of their inputs. A new one of either is a row here. */
#include "source.h"

extern const cli_command cli_render, cli_convert, cli_check, cli_pack, cli_palette, cli_table,
    cli_info, cli_view;

static const cli_command *const commands[] = {
    &cli_render,  &cli_convert, &cli_check, &cli_pack,
    &cli_palette, &cli_table,   &cli_info,  &cli_view,
};

/* The first also takes every kind that has no row. */
static const struct {
    ink_file_kind kind;
    const cli_reader *reader;
    const cli_group *options;
} inputs[] = {
    {INK_FILE_KIND_PICTURE, &cli_picture_reader, &cli_input_options},
    {INK_FILE_KIND_ZX, &cli_zx_reader, &cli_zx_options},
    {INK_FILE_KIND_NES, &cli_nes_reader, &cli_nes_options},
    {INK_FILE_KIND_ASEPRITE, &cli_aseprite_reader, &cli_aseprite_options},
    {INK_FILE_KIND_TILED, &cli_tiled_reader, &cli_tiled_options},
};

const cli_command *cli_command_at(size_t index)
{
    return index < CLI_COUNT(commands) ? commands[index] : NULL;
}

const cli_reader *cli_reader_for(ink_file_format format)
{
    for (size_t n = 0; n < CLI_COUNT(inputs); n++) {
        if (inputs[n].kind == ink_file_format_kind(format)) {
            return inputs[n].reader;
        }
    }
    return inputs[0].reader;
}

const cli_group *cli_group_at(const cli_command *command, size_t index)
{
    for (const cli_group *const *group = command->groups; group && *group; group++, index--) {
        if (!index) {
            return *group;
        }
    }
    return command->reads_pictures && index < CLI_COUNT(inputs) ? inputs[index].options : NULL;
}
