/* What the commands share about machines. */
#ifndef CLI_MACHINES_H
#define CLI_MACHINES_H

#include "source.h"

/* The `state` of a source that cli_zx_reader has opened. */
typedef struct cli_zx {
    ink_zx_screen *screen;
    ink_palette *palette;
    int32_t border; /* -1 for none */
} cli_zx;

/* Loads the palette that --master names, which must have `count` colours; NULL without it. */
bool cli_master_palette(cli_args *args, size_t count, ink_palette **palette);

/* The same for the NES's 64. */
bool cli_nes_master(cli_args *args, ink_palette **palette);

/* Makes the caller a blank surface the size of the screen, with its border if it has one. */
bool cli_zx_surface(const cli_zx *zx, ink_format format, ink_surface **surface);

/* Makes the caller an indexed picture of `screen`, in the colours and the border of `zx`. */
bool cli_zx_picture(const cli_zx *zx, const ink_zx_screen *screen, int32_t phase,
                    ink_surface **picture);

/* The state that a .nam or .nss source shows; NULL for any other. */
const ink_nes_state *cli_nes_state(const cli_source *source);

#define CLI_CONSOLES "nes, gb, gbc, sms, gg, md, snes, gba or pce; snes-2bpp, snes-8bpp or gba-8bpp"

/* Reads --for, leaving 0 without it. Inputs are then pictures, and no longer that machine's
 * tiles. */
bool cli_machine(cli_args *args, ink_machine *machine);

/* Loads --master for any machine; NULL without it, or where the machine's colours are RGB. */
bool cli_machine_master(cli_args *args, ink_machine machine, ink_palette **palette);

/* A console's raw tiles as an input, with its map and palette. It is chosen by --for. */
extern const cli_reader cli_console_reader;
extern const cli_group cli_console_options;
bool cli_is_console_input(cli_args *args, ink_file_format format);

/* Reads --first-tile, --first-subpalette, --blocks and --metatile-size. */
bool cli_map_layout(cli_args *args, ink_graphics_options *layout);

/* Loads a file of raw bytes; `file` is NULL where the option was not given. */
bool cli_raw_file(cli_args *args, const char *name, ink_file **file);

/* The options that say how to pack, and what they load. Free it even after a failure. */
typedef struct cli_packing {
    ink_pack_options options;
    ink_palette *palette, *master;
    ink_graphics *base;
    ink_graphics *bare_base; /* its tiles alone, where its sub-palettes were only worked out */
    ink_error error;
} cli_packing;
extern const cli_group cli_packing_options, cli_sprite_options;
bool cli_read_packing(cli_args *args, ink_machine machine, ink_pack_kind kind,
                      cli_packing *packing);

/* For a second try after a refusal: frees the sub-palettes that were worked out for a picture of
 * tiles, such as a font. False if there are none. */
bool cli_loosen_packing(cli_packing *packing);
void cli_free_packing(cli_packing *packing);

/* Reads --dialect, --name and --rle. */
bool cli_data_options(cli_args *args, ink_data_options *options);

/* Whether the options name any part to write. */
extern const cli_group cli_part_options;
bool cli_wants_parts(cli_args *args);

/* Packs pictures and saves those parts. `inputs` has the file of each picture. */
bool cli_pack_parts(cli_args *args, ink_machine machine, const ink_surface *const *pictures,
                    const char *const *inputs, size_t count);

#endif
