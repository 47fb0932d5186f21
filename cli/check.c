#include "source.h"

static int run(cli_args *args)
{
    (void)args;
    cli_say("check is not written yet");
    return CLI_FAILURE;
}

static const cli_option options[] = {{"output", "FILE", "Where to write the result."}, {0}};
static const cli_group group = {"Options", options};
static const cli_group *const groups[] = {&group, NULL};

const cli_command cli_check = {
    .name = "check",
    .usage = "IN --for zx|nes [OPTION]...",
    .summary = "List where a picture breaks a machine's limits",
    .description = "List where a picture breaks a machine's limits.\n",
    .groups = groups,
    .examples = "inkblit check --help\n",
    .reads_pictures = true,
    .run = run,
};
