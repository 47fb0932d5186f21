#include "source.h"

static int run(cli_args *args)
{
    (void)args;
    cli_say("convert is not written yet");
    return CLI_FAILURE;
}

static const cli_option options[] = {{"output", "FILE", "Where to write the result."}, {0}};
static const cli_group group = {"Options", options};
static const cli_group *const groups[] = {&group, NULL};

const cli_command cli_convert = {
    .name = "convert",
    .usage = "IN... -o OUT [OPTION]...",
    .summary = "Find the best picture that a palette or a machine allows",
    .description = "Find the best picture that a palette or a machine allows.\n",
    .groups = groups,
    .examples = "inkblit convert --help\n",
    .reads_pictures = true,
    .run = run,
};
