/* What the readers of Spectrum and NES files share with `render` and `check`. */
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

#endif
