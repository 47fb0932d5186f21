#include "threads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct shared_work {
    ink_task *task;
    void *context;
    size_t count;
    atomic_size_t next;
} shared_work;

int32_t cli_usual_threads(void)
{
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    return processors < 1                  ? 1
           : processors > CLI_MOST_THREADS ? CLI_MOST_THREADS
                                           : (int32_t)processors;
}

static void *take_tasks(void *shared)
{
    shared_work *work = shared;
    for (size_t index = work->next++; index < work->count; index = work->next++) {
        work->task(work->context, index);
    }
    return NULL;
}

/* The calling thread works too, so a thread that cannot be started only costs time. */
void cli_run_in_parallel(int32_t threads, ink_task *task, void *context, size_t count)
{
    shared_work work = {.task = task, .context = context, .count = count};
    pthread_t helpers[CLI_MOST_THREADS];
    int32_t started = 0;
    while (started + 1 < threads && (size_t)started + 1 < count &&
           pthread_create(&helpers[started], NULL, take_tasks, &work) == 0) {
        started++;
    }
    take_tasks(&work);
    while (started > 0) {
        pthread_join(helpers[--started], NULL);
    }
}
