/* A running program, with its input and the picture that its window shows. */
#ifndef EXAMPLES_SESSION_H
#define EXAMPLES_SESSION_H

#include "shell/program.h"

/* Every program is enlarged to fill as much of this as it can. */
enum { STAGE_WIDTH = 960, STAGE_HEIGHT = 600 };

typedef struct session {
    const program *program; /* NULL while none is running */
    input input;
    ink_rect area; /* where in the window the last frame went */
    ink_error error;
} session;

/* The programs in the order of the tour, ending with NULL. */
extern const program *const programs[];

const program *session_find(const char *name);

/* Stops what is running, and starts another. `files` may be NULL. */
bool session_start(session *run, const program *next, const char *const *files);
void session_stop(session *run);

/* Keys that no program can ask for are ignored. */
void session_key(session *run, int32_t key, bool down);

/* Moves the pointer to a place in the window. */
void session_point(session *run, int32_t x, int32_t y);

void session_tick(session *run);

/* Draws a frame in the middle of `window`, as large as fits. */
bool session_show(session *run, ink_surface *window);

#endif
