/* A command's --help, from its tables. */
#include "cli.h"

#include <string.h>

enum { PAGE_WIDTH = 80, HELP_COLUMN = 26 };

/* Prints up to the end of the line or of the text, from column `indent`, and gives the rest. */
static const char *print_wrapped(const char *text, int indent)
{
    int column = indent;
    while (*text && *text != '\n') {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > PAGE_WIDTH) {
            printf("\n%*s", indent, "");
            column = indent;
        }
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        text += strspn(text, " ");
    }
    putchar('\n');
    return text + strspn(text, "\n");
}

static void print_option(const char *letter, const cli_option *option)
{
    int column = printf("  %-4s--%s%s%s", letter, option->name, option->value ? " " : "",
                        option->value ? option->value : "");
    if (column > HELP_COLUMN - 2) {
        putchar('\n');
        column = 0;
    }
    printf("%*s", HELP_COLUMN - column, "");
    print_wrapped(option->help, HELP_COLUMN);
}

static void print_group(const cli_command *command, const cli_group *group)
{
    bool titled = false;
    for (const cli_option *option = group->options; option->name; option++) {
        if (cli_find_option(command, option->name) == option) {
            if (!titled) {
                printf("\n%s:\n", group->title);
                titled = true;
            }
            print_option(strcmp(option->name, "output") ? "" : "-o,", option);
        }
    }
}

void cli_print_help(const cli_command *command)
{
    printf("Usage: inkblit %s %s\n", command->name, command->usage);
    for (const char *text = command->description; *text;) {
        putchar('\n');
        text = print_wrapped(text, 0);
    }
    for (size_t n = 0; cli_group_at(command, n); n++) {
        print_group(command, cli_group_at(command, n));
        if (n == 0) {
            print_option("-h,", &(cli_option){"help", NULL, "Show this help."});
        }
    }
    puts("\nExamples:");
    for (const char *line = command->examples; *line;) {
        int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
}
