/* A command's --help, from its tables. */
#include "cli.h"

#include <string.h>

enum { PAGE_WIDTH = 80, HELP_COLUMN = 26 };

typedef struct cursor {
    int indent, column;
} cursor;

static void print_word(cursor *at, const char *word, int length, const char *ending, int more)
{
    if (at->column > at->indent && at->column + 1 + length + more > PAGE_WIDTH) {
        printf("\n%*s", at->indent, "");
        at->column = at->indent;
    }
    at->column +=
        printf("%s%.*s%.*s", at->column > at->indent ? " " : "", length, word, more, ending);
}

/* Each name that a word such as {palettes} stands for, from 0, then NULL. */
static const char *name_in(const char *list, size_t index)
{
    if (!strncmp(list, "{palettes}", strlen("{palettes}"))) {
        return ink_palette_builtin_name(index);
    }
    for (ink_file_format format = INK_FILE_PNG; ink_file_format_name(format); format++) {
        ink_file_kind kind = ink_file_format_kind(format);
        if (kind && (kind == INK_FILE_KIND_PALETTE) == (list[1] == 'p') && !index--) {
            return ink_file_format_name(format);
        }
    }
    return NULL;
}

/* `ending` is the punctuation after the list. */
static void print_list(cursor *at, const char *list, const char *ending, int more)
{
    for (size_t n = 0; name_in(list, n); n++) {
        bool last = !name_in(list, n + 1);
        print_word(at, name_in(list, n), (int)strlen(name_in(list, n)), last ? ending : ",",
                   last ? more : 1);
    }
}

/* Prints up to the end of the line or of the text, from column `indent`, and gives the rest. */
static const char *print_wrapped(const char *text, int indent)
{
    cursor at = {indent, indent};
    while (*text && *text != '\n') {
        int length = (int)strcspn(text, " \n");
        if (*text == '{') {
            int list = (int)strcspn(text, "}") + 1;
            print_list(&at, text, text + list, length - list);
        } else {
            print_word(&at, text, length, "", 0);
        }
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
