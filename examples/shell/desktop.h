/* The two ways to run a session on the desktop. On failure, the session holds the error. */
#ifndef EXAMPLES_DESKTOP_H
#define EXAMPLES_DESKTOP_H

#include "shell/session.h"

/* Starts SDL, and says whether there is a display. With `hidden`, none is looked for. */
bool desktop_open(bool hidden);
void desktop_close(void);

/* Runs in a window until the user leaves. Tab goes on to the next program. */
bool window_run(session *run);

/* Runs with no window, from the commands that docs/examples.md lists. `name` is for errors. */
bool script_run(session *run, const char *name, const char *script);

/* Sets the session's error, and returns false. */
__attribute__((format(printf, 2, 3))) bool desktop_fail(session *run, const char *format, ...);

#endif
