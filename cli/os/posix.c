/* A process on Linux, macOS and the BSDs. */
#include "process.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};
static void (*clean_up_now)(void);
static sigset_t deferred, usual;

int main(int argc, char **argv)
{
    /* Passing the limit on a file's size is then a failed write, which is cleaned up. */
    signal(SIGXFSZ, SIG_IGN);
    return cli_main(argc, argv);
}

/* Dying of the same signal tells the shell what happened. */
static void on_signal(int number)
{
    clean_up_now();
    signal(number, SIG_DFL);
    raise(number);
}

void cli_on_interrupt(void (*clean_up)(void))
{
    clean_up_now = clean_up;
    sigfillset(&deferred);
    for (size_t n = 0; n < sizeof fatal_signals / sizeof *fatal_signals; n++) {
        struct sigaction action;
        /* What nohup or the shell has ignored stays ignored. */
        if (!sigaction(fatal_signals[n], NULL, &action) && action.sa_handler != SIG_IGN) {
            action = (struct sigaction){.sa_handler = on_signal, .sa_mask = deferred};
            sigaction(fatal_signals[n], &action, NULL);
        }
    }
}

void cli_defer_interrupts(void)
{
    pthread_sigmask(SIG_BLOCK, &deferred, &usual);
}

void cli_allow_interrupts(void)
{
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
}

double cli_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool cli_has_terminal(void)
{
    return isatty(STDERR_FILENO);
}
