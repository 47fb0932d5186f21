/* Splitting a command line by a command's tables, and looking options up in it. */
#include "files.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPTIONS = 256, FIRST_CODE = 256 };

typedef struct given_option {
    const char *name; /* empty once claimed */
    const char *value;
    bool used;
} given_option;

struct cli_args {
    given_option *options;
    size_t option_count;
    const char **inputs;
    size_t input_count;
};

const cli_option *cli_find_option(const cli_command *command, const char *name)
{
    for (size_t n = 0; cli_group_at(command, n); n++) {
        for (const cli_option *option = cli_group_at(command, n)->options; option->name; option++) {
            if (!strcmp(option->name, name)) {
                return option;
            }
        }
    }
    return NULL;
}

/* Each option has a code of its own, or getopt_long would take an ambiguous prefix as the first. */
static void list_options(const cli_command *command, struct option list[MOST_OPTIONS])
{
    int count = 0;
    list[count++] = (struct option){"help", no_argument, NULL, 'h'};
    for (size_t n = 0; cli_group_at(command, n); n++) {
        for (const cli_option *option = cli_group_at(command, n)->options; option->name; option++) {
            if (cli_find_option(command, option->name) == option && count < MOST_OPTIONS - 1) {
                int kind = option->value ? required_argument : no_argument;
                list[count] = (struct option){option->name, kind, NULL, FIRST_CODE + count};
                count++;
            }
        }
    }
    list[count] = (struct option){0};
}

static bool refuse_option(const cli_command *command, int code, const char *word)
{
    char letter[] = {'-', (char)optopt, '\0'};
    /* The C libraries differ in what they return for --switch=value. */
    if (code == ':' && !strchr(word, '=')) {
        return cli_fail("%s needs a value: try inkblit %s --help", word, command->name);
    }
    if (optopt >= FIRST_CODE) {
        return cli_fail("%s: that option takes no value", word);
    }
    return cli_fail("%s has no option %s: try inkblit %s --help", command->name,
                    word[1] != '-' && optopt ? letter : word, command->name);
}

/* A lone dash stands for standard input or output. */
static const char *or_stream(const char *path, const char *stream)
{
    return !strcmp(path, "-") ? stream : path;
}

static bool is_output(const cli_option *option)
{
    return option && option->value &&
           (!strcmp(option->name, "output") || !strcmp(option->value, "OUT"));
}

static bool is_input(const cli_option *option)
{
    return option && option->value && !strcmp(option->value, "FILE") && !is_output(option);
}

static bool split(cli_args *args, const cli_command *command, int word_count, char **words)
{
    struct option list[MOST_OPTIONS];
    list_options(command, list);
    const char *letters = cli_find_option(command, "output") ? "-:ho:" : "-:h";
    for (int code; (code = getopt_long(word_count, words, letters, list, NULL)) != -1;) {
        if (code == '?' || code == ':') {
            return refuse_option(command, code, words[optind - 1]);
        }
        const char *value = optarg ? optarg : "";
        if (code == 1) {
            args->inputs[args->input_count++] = or_stream(value, "/dev/stdin");
            continue;
        }
        const char *name = code == 'h'   ? "help"
                           : code == 'o' ? "output"
                                         : list[code - FIRST_CODE].name;
        const cli_option *option = cli_find_option(command, name);
        value = is_output(option)  ? or_stream(value, "/dev/stdout")
                : is_input(option) ? or_stream(value, "/dev/stdin")
                                   : value;
        args->options[args->option_count++] = (given_option){name, value, false};
        if (code == 'h') {
            return true;
        }
    }
    while (optind < word_count) {
        args->inputs[args->input_count++] = words[optind++];
    }
    return true;
}

static bool check_usage(cli_args *args, const cli_command *command)
{
    if (args->input_count > 1 && !command->many_inputs) {
        return cli_fail("%s takes one input, but was given both %s and %s", command->name,
                        args->inputs[0], args->inputs[1]);
    }
    if (!args->input_count || (command->needs_output && !cli_has(args, "output"))) {
        return cli_fail("no %s was given. Usage: inkblit %s %s",
                        args->input_count ? "output" : "input", command->name, command->usage);
    }
    return true;
}

static bool is_overridden(const cli_args *args, const given_option *given)
{
    for (const given_option *later = given + 1; later < args->options + args->option_count;
         later++) {
        if (!strcmp(later->name, given->name)) {
            return true;
        }
    }
    return false;
}

static bool name_files(const cli_args *args, const cli_command *command)
{
    const given_option *end = args->options + args->option_count;
    bool good = true;
    for (size_t n = 0; good && n < args->input_count; n++) {
        good = cli_name_input("", args->inputs[n]);
    }
    for (const given_option *given = args->options; good && given < end; given++) {
        good = !is_input(cli_find_option(command, given->name)) ||
               cli_name_input(given->name, given->value);
    }
    for (const given_option *given = args->options; good && given < end; given++) {
        good = !is_output(cli_find_option(command, given->name)) || is_overridden(args, given) ||
               cli_name_output(given->name, given->value);
    }
    return good;
}

static int run_split(cli_args *args, const cli_command *command)
{
    if (cli_has(args, "help")) {
        cli_print_help(command);
        return CLI_SUCCESS;
    }
    bool ready =
        cli_start_files(command->name) && check_usage(args, command) && name_files(args, command);
    int status = ready ? command->run(args) : CLI_FAILURE;
    status = cli_finish_files(status != CLI_FAILURE) ? status : CLI_FAILURE;
    for (size_t n = 0; n < args->option_count && status != CLI_FAILURE; n++) {
        if (!args->options[n].used && cli_has(args, args->options[n].name)) {
            cli_warn("--%s has no effect here", args->options[n].name);
        }
    }
    return status;
}

int cli_run(const cli_command *command, int word_count, char **words)
{
    cli_args args = {.options = calloc((size_t)word_count, sizeof *args.options),
                     .inputs = calloc((size_t)word_count, sizeof *args.inputs)};
    bool ready = args.options && args.inputs ? split(&args, command, word_count, words)
                                             : cli_fail("out of memory");
    int status = ready ? run_split(&args, command) : CLI_FAILURE;
    free(args.options);
    free(args.inputs);
    return status;
}

size_t cli_input_count(const cli_args *args)
{
    return args->input_count;
}

const char *cli_input(const cli_args *args, size_t index)
{
    return args->inputs[index];
}

const char *cli_text_at(cli_args *args, const char *name, size_t index)
{
    const char *value = NULL;
    size_t seen = 0;
    for (size_t n = 0; n < args->option_count; n++) {
        if (!strcmp(args->options[n].name, name)) {
            args->options[n].used = true;
            if (seen++ == index || index == SIZE_MAX) {
                value = args->options[n].value;
            }
        }
    }
    return value;
}

const char *cli_text(cli_args *args, const char *name)
{
    return cli_text_at(args, name, SIZE_MAX);
}

bool cli_has(cli_args *args, const char *name)
{
    return cli_text(args, name) != NULL;
}

void cli_claim(cli_args *args, const char *name)
{
    for (size_t n = 0; n < args->option_count; n++) {
        if (!strcmp(args->options[n].name, name)) {
            args->options[n] = (given_option){"", NULL, true};
        }
    }
}
