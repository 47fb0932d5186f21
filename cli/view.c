#include "source.h"

static int run(cli_args *args)
{
    (void)args;
    cli_say("view is not written yet");
    return CLI_FAILURE;
}

static const cli_option options[] = {{"output", "FILE", "Where to write the result."}, {0}};
static const cli_group group = {"Options", options};
static const cli_group *const groups[] = {&group, NULL};

const cli_command cli_view = {
    .name = "view",
    .usage = "IN [OPTION]...",
    .summary = "Show a file in a window",
    .description = "Show a file in a window.\n",
    .groups = groups,
    .examples = "inkblit view --help\n",
    .reads_pictures = true,
    .run = run,
};
