/* inkblit-demo: runs the examples in a window, or from a script. */
#include "shell/desktop.h"

#include <inkblit/io.h>

#include <SDL.h> /* on Windows it renames main, to give it UTF-8 arguments */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_help(void)
{
    puts("Usage: inkblit-demo [PROGRAM [FILE]...] [--script FILE | --do COMMANDS]\n\n"
         "Tours inkblit's examples in a window, from PROGRAM on. With no display, it records\n"
         "PROGRAM to demo.gif instead. A script runs with no window.\n\nPrograms:");
    for (const program *const *at = programs; *at; at++) {
        printf("  %-12s%s\n", (*at)->name, (*at)->title);
    }
    puts("\nExamples:\n"
         "  inkblit-demo platformer my-room.tmx\n"
         "  inkblit-demo editor title.nam tiles.chr colours.pal\n"
         "  inkblit-demo dungeon --do 'press right 40; scale 2; save dungeon.png'");
}

static bool run_file(session *run, const char *path)
{
    ink_file *file;
    if (ink_file_load(&file, path, INK_LOAD(.error = &run->error)) != INK_OK) {
        return false;
    }
    size_t length = ink_file_length(file);
    char *text = calloc(length + 1, 1);
    must(text ? INK_OK : INK_ERROR_MEMORY);
    memcpy(text, ink_file_data(file), length);
    ink_file_destroy(file);
    bool well = strlen(text) == length ? script_run(run, path, text)
                                       : desktop_fail(run, "%s: a script must be UTF-8 text", path);
    free(text);
    return well;
}

static bool record_demo(session *run)
{
    bool small = run->program->width * 2 <= STAGE_WIDTH;
    bool well = script_run(run, "demo",
                           small ? "scale 2; record 3; wait 480; save demo.gif"
                                 : "record 12; wait 480; save demo.gif");
    if (well) {
        printf("There is no display, so \"%s\" is in demo.gif.\n", run->program->title);
    }
    return well;
}

static bool run_program(session *run, char **words, const char *script, const char *commands)
{
    const program *chosen = *words ? session_find(*words) : programs[0];
    if (!chosen) {
        return desktop_fail(run, "there is no program \"%s\": see --help", *words);
    }
    bool has_display = desktop_open(script || commands);
    if (!session_start(run, chosen, *words ? (const char *const *)words + 1 : NULL)) {
        return false;
    }
    if (script || commands) {
        return (!script || run_file(run, script)) &&
               (!commands || script_run(run, "--do", commands));
    }
    return has_display ? window_run(run) : record_demo(run);
}

int main(int count, char **words)
{
    static const struct option options[] = {{"script", required_argument, NULL, 's'},
                                            {"do", required_argument, NULL, 'd'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    const char *script = NULL;
    const char *commands = NULL;
    for (int option; (option = getopt_long(count, words, "h", options, NULL)) != -1;) {
        if (option == 's') {
            script = optarg;
        } else if (option == 'd') {
            commands = optarg;
        } else {
            print_help();
            return option == 'h' ? 0 : 2;
        }
    }
    session run = {0};
    bool well = run_program(&run, words + optind, script, commands);
    if (!well) {
        fprintf(stderr, "inkblit-demo: %s\n", run.error.message);
    }
    session_stop(&run);
    desktop_close();
    return well ? 0 : 2;
}
