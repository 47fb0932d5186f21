#include "suite.h"

#include <fcntl.h>

#ifdef _WIN32
#include <process.h>

/* Runs the command with its output in .out and .err, and gives its status. */
static int spawn(char **words)
{
    fflush(NULL);
    int usual[3];
    for (int stream = 1; stream < 3; stream++) {
        int file = open(stream == 1 ? ".out" : ".err", O_WRONLY | O_CREAT, 0600);
        usual[stream] = dup(stream);
        dup2(file, stream);
        close(file);
    }
    intptr_t status = _spawnv(_P_WAIT, INKBLIT_COMMAND, (const char *const *)words);
    for (int stream = 1; stream < 3; stream++) {
        dup2(usual[stream], stream);
        close(usual[stream]);
    }
    return (int)status;
}
#else
#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

/* Runs the command with its output in .out and .err, and gives its status. */
static int spawn(char **words)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, ".out", O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, ".err", O_WRONLY | O_CREAT, 0600);
    pid_t child;
    int status;
    assert_int_equal(posix_spawn(&child, INKBLIT_COMMAND, &actions, NULL, words, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    posix_spawn_file_actions_destroy(&actions);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
#endif

void run(const char *line, outcome *result)
{
    char text[512];
    char *words[32] = {"inkblit"};
    snprintf(text, sizeof text, "%s", line);
    for (size_t n = 1; (words[n] = strtok(n == 1 ? text : NULL, " ")); n++) {
        assert_true(n + 1 < COUNT(words));
    }
    result->status = spawn(words);
    read_text(".out", &result->out);
    read_text(".err", &result->err);
    assert_int_equal(remove(".out") || remove(".err"), 0);
}

void run_quietly(const char *line)
{
    outcome result;
    run(line, &result);
    assert_string_equal(result.err.text, "");
    assert_int_equal(result.status, 0);
}

void assert_fails(const char *line, const char *words)
{
    outcome result;
    run(line, &result);
    assert_mentions(result.err.text, words);
    assert_string_equal(strchr(result.err.text, '\n'), "\n");
    assert_string_equal(result.out.text, "");
    assert_int_equal(result.status, 2);
}

void save_hero(void)
{
    const ink_rgba colors[] = {
        {1, 2, 3, 0}, {255, 0, 0, 255}, {255, 0, 0, 255}, {153, 153, 153, 255}};
    ink_palette *palette;
    ink_surface *hero;
    assert_ok(ink_palette_create(&palette, INK_PALETTE(.colors = colors, .count = 4)));
    assert_ok(ink_surface_create(
        &hero, INK_SURFACE(.width = 3, .height = 2, .copy = "\0\1\2\3\2\1", .palette = palette)));
    assert_ok(ink_surface_save(hero, "hero.png", NULL));
    ink_surface_destroy(hero);
    ink_palette_destroy(palette);
}

int main(void)
{
    return test_convert() | test_frame() | test_machines() | test_render() | test_spectrum() |
           test_tools();
}
