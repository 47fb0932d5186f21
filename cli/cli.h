/* What the commands share: their tables of options, reading those options, and messages.
 *
 * A function here that returns false has already printed why, so its caller only passes that on. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "base/compiler.h"

#include <inkblit/io.h>

#include <stdio.h>

#define CLI_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define CLI_PRINTF INKI_PRINTF

enum { CLI_SUCCESS, CLI_VIOLATIONS, CLI_FAILURE };

/* Two values are special: FILE is read, and OUT is written, as "output" always is. See files.h.
 * In a help or a description, {palettes} stands for the names of the built-in palettes, and
 * {formats} and {palette-formats} for those of the formats that can be loaded. */
typedef struct cli_option {
    const char *name;  /* without the dashes */
    const char *value; /* such as "FILE", "N" or "on|off"; NULL for a switch */
    const char *help;  /* wrapped when printed */
} cli_option;

/* Options under a heading of --help, ended by {0}. Where two groups of one command have the same
 * option, the first describes it. "output" is also -o. */
typedef struct cli_group {
    const char *title;
    const cli_option *options;
} cli_group;

typedef struct cli_args cli_args;

typedef struct cli_command {
    const char *name;
    const char *usage;              /* what follows the name: "IN -o OUT [OPTION]..." */
    const char *summary;            /* one line, for the list of commands */
    const char *description;        /* paragraphs, each ended by "\n", wrapped when printed */
    const cli_group *const *groups; /* ended by NULL */
    const char *examples;           /* lines, each ended by "\n" */
    bool reads_pictures;            /* it also takes --from and the options of every input format */
    bool many_inputs;               /* otherwise it takes exactly one */
    bool needs_output;              /* -o, which one of the groups describes, must be given */
    int (*run)(cli_args *args);     /* gives the exit status */
} cli_command;

/* Each command, from 0, then NULL. */
const cli_command *cli_command_at(size_t index);

/* Prints "inkblit: ..." on standard error. cli_fail gives false. */
CLI_PRINTF(1, 2) void cli_say(const char *format, ...);
#define cli_fail(...) (cli_say(__VA_ARGS__), false)
CLI_PRINTF(1, 2) void cli_warn(const char *format, ...);

/* Prints the library's message if the call failed. */
bool cli_ok(ink_status status, const ink_error *error);

/* For the `warn` field of INK_LOAD and INK_SAVE. */
void cli_pass_warning(void *user, const char *message);

/* Fails if anything meant for standard output has not reached it, or was lost for lack of
 * memory. */
bool cli_flush_output(void);
void cli_lose_output(void);

size_t cli_input_count(const cli_args *args);
const char *cli_input(const cli_args *args, size_t index);

/* Whether an option was given, and its last value or NULL. A run that succeeds warns of each
 * option that nothing asked about. */
bool cli_has(cli_args *args, const char *name);
const char *cli_text(cli_args *args, const char *name);

/* Each value of a repeatable option, from 0, then NULL. */
const char *cli_text_at(cli_args *args, const char *name, size_t index);

/* Hides an option from now on, because an input format has given it a meaning of its own. */
void cli_claim(cli_args *args, const char *name);

/* These leave the result alone where the option was not given, and fail on a bad value. */
bool cli_number(cli_args *args, const char *name, int32_t low, int32_t high, int32_t *value);
bool cli_color(cli_args *args, const char *name, ink_color *color);

/* Exactly `count` numbers that may have fractions, as in "1.5" or "1,0,-0.25". */
bool cli_fractions(cli_args *args, const char *name, size_t count, double *values);

/* Two numbers, as in "X,Y" or "WxH". */
bool cli_pair(cli_args *args, const char *name, char separator, int32_t low, int32_t high,
              ink_point *pair);

/* Two colours, as in "C,C" or "C=C", from one value of the option `name`. */
bool cli_color_pair(const char *name, const char *text, char separator, ink_color *first,
                    ink_color *second);

/* The place of the value among `choices`, such as "on|off", in any letter case. */
bool cli_choice(cli_args *args, const char *name, const char *choices, int32_t *place);

/* --bits: 4, 5, 6 or 8. */
bool cli_table_bits(cli_args *args, int32_t *bits);

/* A format's name, for --from and --to. */
bool cli_format(cli_args *args, const char *name, ink_file_format *format);

/* Loads a palette from a file or, if there is no such file, by its built-in name. */
bool cli_load_palette(const char *name, ink_file_format format, ink_palette **palette);

/* For main: runs a command on its own words, of which the first is its name. */
int cli_run(const cli_command *command, int word_count, char **words);

/* Each group of a command's options, from 0, then NULL. */
const cli_group *cli_group_at(const cli_command *command, size_t index);

/* The first option of that name, or NULL. */
const cli_option *cli_find_option(const cli_command *command, const char *name);

void cli_print_help(const cli_command *command);

#endif
