/* `pack --for zx`: fonts, UDGs and sprites as one-bit data. */
#ifndef CLI_PACK_ZX_H
#define CLI_PACK_ZX_H

#include "cli.h"

extern const cli_group cli_pack_zx_options;

bool cli_pack_zx(cli_args *args, const ink_surface *const *pictures, size_t count);

#endif
