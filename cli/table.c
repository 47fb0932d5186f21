#include "source.h"

static int run(cli_args *args)
{
    (void)args;
    cli_say("table is not written yet");
    return CLI_FAILURE;
}

static const cli_option options[] = {{"output", "FILE", "Where to write the result."}, {0}};
static const cli_group group = {"Options", options};
static const cli_group *const groups[] = {&group, NULL};

const cli_command cli_table = {
    .name = "table",
    .usage = "IN",
    .summary = "table",
    .description = "table.\n",
    .groups = groups,
    .examples = "inkblit table --help\n",
    .reads_pictures = true,
    .run = run,
};
