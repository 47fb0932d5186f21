/* One call of the converter: its memory, threads, progress and first failure. */
#ifndef INKI_CONVERT_JOB_H
#define INKI_CONVERT_JOB_H

#include <inkblit/convert.h>

#include "convert/light.h"
#include "kernels/tiers.h"

typedef struct inki_allocation inki_allocation;

typedef struct inki_job {
    ink_convert_options options; /* checked, with defaults filled in */
    ink_status status;           /* once it is a failure, every later step does nothing */
    inki_gamma gamma;
    bool avx2;
    inki_allocation *allocations; /* newest first */
    float stage_start, stage_end;
} inki_job;

/* Checks the options, which may be NULL. End the job whatever this returns. */
bool inki_job_begin(inki_job *job, const ink_convert_options *options);

/* Checks that there is a picture, and somewhere to put the result. */
bool inki_job_check_call(inki_job *job, const void *result, const ink_surface *picture);

/* Makes the last report, releases the job's memory and gives its status. */
ink_status inki_job_end(inki_job *job);

static inline bool inki_job_ok(const inki_job *job)
{
    return job->status == INK_OK;
}

/* Records a failure and gives false: return INKI_JOB_FAIL(job, status, ...). */
#define INKI_JOB_FAIL(job, failure, ...)                                                           \
    ((job)->status = INKI_FAIL((job)->options.error, failure, __VA_ARGS__), false)

/* Tells the caller of something that is lost unasked. */
INKI_PRINTF(3, 4)
void inki_job_warn(const inki_job *job, ink_change change, const char *format, ...);

/* Zeroed memory that lasts as long as the job; NULL once the job has failed. So of several calls
 * in a row, only the last needs checking. */
void *inki_job_take(inki_job *job, size_t count, size_t item_bytes);

/* Releases whatever was taken since job->allocations was `mark`. */
void inki_job_rewind(inki_job *job, const inki_allocation *mark);

/* Starts a stage that takes this share of the work that is left. */
void inki_job_stage(inki_job *job, float share);

/* Reports how far the stage is. False means stop. */
bool inki_job_report(inki_job *job, int done, int total);

/* A piece of work, compiled once for each instruction set. */
typedef struct inki_task {
    ink_task *portable, *avx2;
} inki_task;

/* Defines the inki_task `name`, which calls body(context, index). Everything that the body calls
 * in its own file is inlined, and so is compiled for each instruction set too. */
#if defined(INKI_X86) && defined(__GNUC__)
#define INKI_TASK(name, body)                                                                      \
    __attribute__((flatten)) static void name##_portable(void *context, size_t index)              \
    {                                                                                              \
        body(context, (int32_t)index);                                                             \
    }                                                                                              \
    __attribute__((flatten)) INKI_AVX2 static void name##_avx2(void *context, size_t index)        \
    {                                                                                              \
        body(context, (int32_t)index);                                                             \
    }                                                                                              \
    static const inki_task name = {name##_portable, name##_avx2}
#else
#define INKI_TASK(name, body)                                                                      \
    static void name##_portable(void *context, size_t index)                                       \
    {                                                                                              \
        body(context, (int32_t)index);                                                             \
    }                                                                                              \
    static const inki_task name = {name##_portable, name##_portable}
#endif

/* Runs a task for each index below `count`, in any order or at once. Tasks take no memory, and none
 * reads what another writes: that is why the number of threads cannot change the result. */
void inki_job_run(const inki_job *job, inki_task task, void *context, int32_t count);

/* The same for work that reaches into its neighbours': first the even indices, then the odd. */
void inki_job_run_alternately(const inki_job *job, inki_task task, void *context, int32_t count);

/* Rows are shared out in bands of this height. */
enum { INKI_BAND = 16 };

static inline int32_t inki_band_count(int32_t rows)
{
    return (rows + INKI_BAND - 1) / INKI_BAND;
}

static inline int32_t inki_band_end(int32_t band, int32_t rows)
{
    return INKI_MIN((band + 1) * INKI_BAND, rows);
}

#endif
