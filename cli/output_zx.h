/* Spectrum screens as output. */
#ifndef CLI_OUTPUT_ZX_H
#define CLI_OUTPUT_ZX_H

#include "cli.h"

extern const cli_group cli_tape_options;

/* Given the `args` of a command that has cli_tape_options, a .tap is a new tape as they describe
 * it. With NULL, a screen that came from a tape keeps the rest of that tape. */
bool cli_save_zx_screen(cli_args *args, const ink_zx_screen *screen, const char *path,
                        ink_file_format format);

#endif
