#include "threads.h"

#include <stdatomic.h>

typedef struct shared_work {
    ink_task *task;
    void *context;
    size_t count;
    atomic_size_t next;
} shared_work;

static void take_tasks(shared_work *work)
{
    for (size_t index = work->next++; index < work->count; index = work->next++) {
        work->task(work->context, index);
    }
}

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE thread;

static DWORD WINAPI thread_main(void *work)
{
    take_tasks(work);
    return 0;
}

static bool start_thread(thread *helper, shared_work *work)
{
    *helper = CreateThread(NULL, 0, thread_main, work, 0, NULL);
    return *helper != NULL;
}

static void join_thread(thread helper)
{
    WaitForSingleObject(helper, INFINITE);
    CloseHandle(helper);
}

static long count_processors(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (long)system.dwNumberOfProcessors;
}
#else
#include <pthread.h>
#include <unistd.h>

typedef pthread_t thread;

static void *thread_main(void *work)
{
    take_tasks(work);
    return NULL;
}

static bool start_thread(thread *helper, shared_work *work)
{
    return pthread_create(helper, NULL, thread_main, work) == 0;
}

static void join_thread(thread helper)
{
    pthread_join(helper, NULL);
}

static long count_processors(void)
{
    return sysconf(_SC_NPROCESSORS_ONLN);
}
#endif

int32_t cli_usual_threads(void)
{
    long processors = count_processors();
    return processors < 1                  ? 1
           : processors > CLI_MOST_THREADS ? CLI_MOST_THREADS
                                           : (int32_t)processors;
}

/* The calling thread works too, so a thread that cannot be started only costs time. */
void cli_run_in_parallel(int32_t threads, ink_task *task, void *context, size_t count)
{
    shared_work work = {.task = task, .context = context, .count = count};
    thread helpers[CLI_MOST_THREADS];
    int32_t started = 0;
    while (started + 1 < threads && (size_t)started + 1 < count &&
           start_thread(&helpers[started], &work)) {
        started++;
    }
    take_tasks(&work);
    while (started > 0) {
        join_thread(helpers[--started]);
    }
}
