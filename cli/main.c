#include "cli.h"
#include "process.h"

#include <string.h>

static void print_overview(FILE *stream)
{
    fputs("Usage: inkblit COMMAND [OPTION]...\n\n"
          "Draws, converts and checks pictures in which a pixel is a small number.\n\n"
          "Commands:\n",
          stream);
    for (size_t n = 0; cli_command_at(n); n++) {
        fprintf(stream, "  %-9s %s\n", cli_command_at(n)->name, cli_command_at(n)->summary);
    }
    fputs("\nOptions:\n"
          "  -h, --help     Show this, or after a command its own options and examples.\n"
          "      --version  Show the version and the instruction set in use.\n\n"
          "Environment:\n"
          "  INKBLIT_CPU    Caps the instruction set: portable, sse4, avx2, avx512 or neon.\n\n"
          "Exit status:\n"
          "  0 for success, 1 when check finds violations, 2 for any error.\n\n"
          "Examples:\n"
          "  inkblit render hero.png --over castle.scr --at 96,64 -o scene.png\n"
          "  inkblit convert photo.jpg -o photo.scr\n"
          "  inkblit render --help\n",
          stream);
}

static const cli_command *find_command(const char *name)
{
    for (size_t n = 0; cli_command_at(n); n++) {
        if (!strcmp(name, cli_command_at(n)->name)) {
            return cli_command_at(n);
        }
    }
    cli_say("%s is not a command: try inkblit --help", name);
    return NULL;
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return CLI_FAILURE;
    }
    if (!strcmp(argv[1], "--version")) {
        printf("inkblit %s (%s)\n", ink_version(), ink_cpu_name(INK_CPU_BEST));
        return CLI_SUCCESS;
    }
    bool help = !strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help");
    if (help && argc == 2) {
        print_overview(stdout);
        return CLI_SUCCESS;
    }
    const cli_command *command = find_command(argv[help ? 2 : 1]);
    if (command && help) {
        cli_print_help(command);
        return CLI_SUCCESS;
    }
    return command ? cli_run(command, argc - 1, argv + 1) : CLI_FAILURE;
}

int cli_main(int argc, char **argv)
{
    int status = dispatch(argc, argv);
    return status == CLI_FAILURE || cli_flush_output() ? status : CLI_FAILURE;
}
