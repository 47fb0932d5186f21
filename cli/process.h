/* All that the command asks of the operating system, besides files and threads. os/posix.c and
 * os/windows.c each provide it. */
#ifndef CLI_PROCESS_H
#define CLI_PROCESS_H

#include <stdbool.h>

/* What the system's own main() calls, with UTF-8 arguments and binary standard streams. */
int cli_main(int argc, char **argv);

/* Has `clean_up` called before Ctrl-C or a like signal ends the process. It may do only what a
 * signal handler may. */
void cli_on_interrupt(void (*clean_up)(void));

/* Between these two, an interrupt waits. */
void cli_defer_interrupts(void);
void cli_allow_interrupts(void);

/* Since some moment in the past. */
double cli_seconds(void);

/* Whether standard error is a terminal. */
bool cli_has_terminal(void);

#endif
