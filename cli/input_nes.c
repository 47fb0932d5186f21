#include "source.h"

static const cli_option options[] = {{0}};
const cli_group cli_nes_options = {"NES tiles and screens", options};

static bool open_source(cli_source *source, cli_args *args)
{
    (void)args;
    return cli_fail("%s: this format cannot be read yet", source->path);
}

static void close_source(cli_source *source)
{
    (void)source;
}

const cli_reader cli_nes_reader = {.open = open_source, .close = close_source};
