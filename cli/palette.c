#include "source.h"

static int run(cli_args *args)
{
    (void)args;
    cli_say("palette is not written yet");
    return CLI_FAILURE;
}

static const cli_option options[] = {{"output", "FILE", "Where to write the result."}, {0}};
static const cli_group group = {"Options", options};
static const cli_group *const groups[] = {&group, NULL};

const cli_command cli_palette = {
    .name = "palette",
    .usage = "IN",
    .summary = "palette",
    .description = "palette.\n",
    .groups = groups,
    .examples = "inkblit palette --help\n",
    .reads_pictures = true,
    .run = run,
};
