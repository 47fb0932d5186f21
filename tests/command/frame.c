/* What is the same for every command: help, usage, values and failure. */
#include "suite.h"

#ifndef _WIN32
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#endif

static void every_command_has_help_with_examples(void **state)
{
    (void)state;
    static const char *const names[] = {"render", "convert", "check", "palette",
                                        "table",  "info",    "view"};
    outcome overview;
    run("--help", &overview);
    for (size_t n = 0; n < COUNT(names); n++) {
        char line[64];
        snprintf(line, sizeof line, "%s --help", names[n]);
        outcome help;
        run(line, &help);
        assert_int_equal(help.status, 0);
        assert_mentions(overview.out.text, names[n]);
        assert_mentions(help.out.text, "Examples:\n  inkblit ");
    }
}

static void the_version_names_the_instruction_set(void **state)
{
    (void)state;
    outcome result;
    run("--version", &result);
    assert_mentions(result.out.text, INK_VERSION);
    assert_mentions(result.out.text, ink_cpu_name(INK_CPU_BEST));
}

static void a_mistake_is_one_line_and_costs_no_file(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"draw hero.png", "draw is not a command"},
        {"render -o a.png", "no input"},
        {"render hero.png", "no output"},
        {"render hero.png b.png -o a.png", "one input"},
        {"render hero.png -o", "-o needs a value"},
        {"render hero.png -o a.png --colour 3", "no option --colour"},
        {"render hero.png -o a.png -q", "no option -q"},
        {"info hero.png --json=1", "takes no value"},
        {"render gone.png -o a.png", "gone.png: cannot read it"},
        {"render a.png -o a.png", "a.png: byte "},
        {"render hero.png -o a.jpg", "a.jpg: render writes"},
        {"render hero.png -o nowhere/a.png", "nowhere/a.png: cannot write it"},
        {"render hero.png -o a.png --from tiff", "expected one of png gif"},
        {"render hero.png -o a.png --frame 1", "no frame 1"},
        {"render hero.png -o a.png --key 256", "--key 256"},
        {"render hero.png -o a.png --key #123", "--key #123"},
        {"render hero.png -o a.png --key 00010", "--key 00010"},
        {"render hero.png -o a.png --swap 1", "expected C=C"},
        {"render hero.png -o a.png --opacity 0.5", "from 0 to 255"},
        {"render hero.png -o a.png --at 1", "--at 1"},
        {"render hero.png -o a.png --at 1,99999999999999999999", "two whole numbers"},
        {"render hero.png -o a.png --blend screen", "over|add"},
        {"render hero.png -o a.png --flip h", "d, x and y"},
        {"render hero.png -o a.png --bits 7", "4, 5, 6 or 8"},
        {"render hero.png -o a.png --flash 1 --ramp 1,2", "only one"},
        {"render hero.png -o a.png --scale 20000", "limits"},
        {"render hero.png -o a.png --palette amiga", "not a built-in palette"},
    };
    save_hero();
    write_text("a.png", "precious");
    for (size_t n = 0; n < COUNT(cases); n++) {
        assert_fails(cases[n][0], cases[n][1]);
    }
    assert_file_holds("a.png", "precious");
    assert_int_equal(count_entries(), 2);
}

static void an_option_that_does_nothing_is_pointed_out(void **state)
{
    (void)state;
    save_hero();
    outcome result;
    run("render hero.png -o a.png --ink 2 --ink 3", &result);
    assert_int_equal(result.status, 0);
    assert_string_equal(result.err.text, "inkblit: warning: --ink has no effect here\n");
}

static void no_output_lands_on_another_or_on_an_input(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"convert hero.png -o a.png --save-palette ./a.png", "two outputs"},
        {"convert hero.png -o new.png --save-palette new.png", "two outputs"},
        {"convert hero.png --to png -o - --save-palette -", "a stream holds one file"},
        {"convert hero.png --fit stretch --background 000000 --to nam -o -",
         "a stream holds one file"},
        {"convert hero.png -o new.png --save-palette hero.png", "hero.png: this input"},
        {"convert hero.png --fit stretch --background 000000 --chr a.chr -o a.nam",
         "a.chr: this input"},
        {"render hero.png --palette a.png -o a.png", "a.png: this input"},
        {"render map.tmx -o hero.png", "hero.png: this input"},
        {"check hero.png --for zx -o hero.png", "hero.png: this input"},
        {"palette hero.png -o hero.png", "hero.png: this input"},
        {"table hero.png -o hero.png", "hero.png: this input"},
        {"render /dev/stderr --over /dev/stderr -o new.png", "only once"},
    };
    save_hero();
    write_text("a.png", "precious");
    write_text("a.chr", "precious");
    write_text("map.tmx",
               "<map orientation='orthogonal' width='1' height='1' tilewidth='3' "
               "tileheight='2'><imagelayer><image source='hero.png'/></imagelayer></map>");
    for (size_t n = 0; n < COUNT(cases); n++) {
        assert_fails(cases[n][0], cases[n][1]);
    }
    assert_file_holds("a.png", "precious");
    assert_file_holds("a.chr", "precious");
    assert_int_equal(count_entries(), 4);
}

static void an_output_may_be_the_new_version_of_an_input(void **state)
{
    (void)state;
    save_hero();
    run_quietly("render hero.png --palette hero.png --flip x -o hero.png");
    run_quietly("render hero.png -o back.png");
    run_quietly("render hero.png --over back.png --at 1,0 -o back.png");
    run_quietly("palette gameboy -o a.gpl");
    run_quietly("palette a.gpl -o a.gpl");
    run_quietly("convert hero.png --lock a.gpl --colors 8 --save-palette a.gpl -o hero.png");
    assert_int_equal(count_entries(), 3);
}

static void a_second_output_that_fails_spares_the_first(void **state)
{
    (void)state;
    save_hero();
    write_text("a.png", "precious");
    assert_fails("convert hero.png -o a.png --save-palette nowhere/a.gpl", "cannot write it");
    assert_fails("convert hero.png -o new/ --save-palette nowhere/a.gpl", "cannot write it");
    assert_file_holds("a.png", "precious");
    assert_int_equal(count_entries(), 2);
}

#ifndef _WIN32
/* Nothing reads the pipe, so the command waits there with its picture staged. */
static void a_signal_leaves_nothing_behind(void **state)
{
    (void)state;
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    save_hero();
    write_text("a.png", "precious");
    assert_int_equal(mkfifo("a.gpl", 0600), 0);
    for (size_t n = 0; n < COUNT(signals); n++) {
        pid_t child = fork();
        if (!child) {
            signal(signals[n], SIG_DFL);
            execl(INKBLIT_COMMAND, "inkblit", "convert", "hero.png", "-o", "a.png",
                  "--save-palette", "a.gpl", NULL);
            _exit(1);
        }
        int status;
        while (count_entries() == 3) {
            assert_int_equal(waitpid(child, &status, WNOHANG), 0);
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        }
        assert_int_equal(kill(child, signals[n]), 0);
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == signals[n]);
        assert_file_holds("a.png", "precious");
        assert_int_equal(count_entries(), 3);
    }
}
#endif

int test_frame(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(every_command_has_help_with_examples),
        scratch_test(the_version_names_the_instruction_set),
        scratch_test(a_mistake_is_one_line_and_costs_no_file),
        scratch_test(an_option_that_does_nothing_is_pointed_out),
        scratch_test(no_output_lands_on_another_or_on_an_input),
        scratch_test(an_output_may_be_the_new_version_of_an_input),
        scratch_test(a_second_output_that_fails_spares_the_first),
#ifndef _WIN32
        scratch_test(a_signal_leaves_nothing_behind),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
