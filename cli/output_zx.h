/* Spectrum screens as output. */
#ifndef CLI_OUTPUT_ZX_H
#define CLI_OUTPUT_ZX_H

#include "cli.h"

bool cli_is_zx_format(ink_file_format format);
bool cli_save_zx_screen(const ink_zx_screen *screen, const char *path, ink_file_format format);

#endif
