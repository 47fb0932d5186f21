/* Threads for the converter. */
#ifndef CLI_THREADS_H
#define CLI_THREADS_H

#include <inkblit/convert.h>

enum { CLI_MOST_THREADS = 64 };

/* One for each processor. */
int32_t cli_usual_threads(void);

/* Calls task(context, index) for each index below `count`, on up to `threads` threads. */
void cli_run_in_parallel(int32_t threads, ink_task *task, void *context, size_t count);

#endif
