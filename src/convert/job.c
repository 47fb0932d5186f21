#include "convert/job.h"

#include "base/color.h"

/* The header of an allocation. Its size keeps what follows aligned for any type. */
struct inki_allocation {
    _Alignas(max_align_t) inki_allocation *older;
};

static bool check_convert_ranges(inki_job *job)
{
    const ink_convert_options *options = &job->options;
    const struct {
        const char *name;
        double value, least, most;
    } ranges[] = {{"colors", options->colors, 0, INK_MAX_COLORS},
                  {"dither", options->dither, 0, INK_DITHER_DIFFUSION},
                  {"fit", options->fit, 0, INK_FIT_NONE},
                  {"width", options->width, 0, INK_MAX_SIDE},
                  {"height", options->height, 0, INK_MAX_SIDE},
                  {"max_tiles", options->max_tiles, 0, INK_MAX_TILES},
                  {"brightness", options->brightness, -100, 100},
                  {"contrast", options->contrast, -100, 100},
                  {"saturation", options->saturation, -100, 100},
                  {"sharpen", options->sharpen, -100, 100},
                  {"gamma", options->gamma != 0 ? options->gamma : 1, 0.1F, 10},
                  {"look", options->look, 0, INK_LOOK_FLAT},
                  {"dither_strength", options->dither_strength, 0, 100},
                  {"pattern", options->pattern, 0, INK_DITHER_NOISE},
                  {"zx_layout", options->zx_layout, 0, INK_ZX_LAYOUT_8X2}};
    for (size_t n = 0; n < INKI_COUNT(ranges); n++) {
        if (!(ranges[n].value >= ranges[n].least && ranges[n].value <= ranges[n].most)) {
            return INKI_JOB_FAIL(job, INK_ERROR_ARGUMENT,
                                 "ink_convert_options.%s is %g: it must be from %g to %g",
                                 ranges[n].name, ranges[n].value, ranges[n].least, ranges[n].most);
        }
    }
    return true;
}

static bool check_convert_options(inki_job *job)
{
    const ink_convert_options *options = &job->options;
    if (options->background != INK_UNSET && !INK_IS_RGB(options->background)) {
        return INKI_JOB_FAIL(job, INK_ERROR_ARGUMENT,
                             "ink_convert_options.background must be made with INK_RGB");
    }
    if (options->palette && (options->colors || options->locked)) {
        return INKI_JOB_FAIL(job, INK_ERROR_ARGUMENT,
                             "ink_convert_options.palette is used as it is: leave out colors and "
                             "locked, which describe a palette to be made");
    }
    if (options->allowed_count && !options->allowed) {
        return INKI_JOB_FAIL(job, INK_ERROR_ARGUMENT, "ink_convert_options.allowed is NULL");
    }
    job->status = inki_check_color(options->key, "ink_convert_options.key", options->error);
    return inki_job_ok(job) && check_convert_ranges(job);
}

bool inki_job_begin(inki_job *job, const ink_convert_options *options)
{
    *job = (inki_job){.status = INK_OK};
    job->status = INKI_IMPORT(ink_convert_options, error, &job->options, options);
    if (!inki_job_ok(job) || !check_convert_options(job)) {
        return false;
    }
    job->options.colors = job->options.colors ? job->options.colors : INK_MAX_COLORS;
    job->options.dither_strength =
        job->options.dither_strength ? job->options.dither_strength : 100;
    job->options.gamma = job->options.gamma != 0 ? job->options.gamma : 1;
    job->avx2 = inki_cpu_allows(job->options.cpu, INK_CPU_AVX2);
    inki_gamma_fill(&job->gamma);
    return true;
}

bool inki_job_check_call(inki_job *job, const void *result, const ink_surface *picture)
{
    return (result && picture) ||
           INKI_JOB_FAIL(job, INK_ERROR_ARGUMENT, "%s is NULL",
                         result ? "the picture to convert" : "the address for the result");
}

ink_status inki_job_end(inki_job *job)
{
    job->stage_end = 1;
    inki_job_report(job, 1, 1);
    inki_job_rewind(job, NULL);
    return job->status;
}

void inki_job_warn(const inki_job *job, ink_change change, const char *format, ...)
{
    if (job->options.warn && inki_job_ok(job)) {
        ink_error note;
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(note.message, sizeof note.message, format, arguments);
        va_end(arguments);
        job->options.warn(job->options.user, change, note.message);
    }
}

void *inki_job_take(inki_job *job, size_t count, size_t item_bytes)
{
    if (!inki_job_ok(job)) {
        return NULL;
    }
    inki_allocation *allocation = NULL;
    if (count <= (PTRDIFF_MAX - sizeof *allocation) / item_bytes) {
        allocation = inki_allocate_zeroed(job->options.allocator, 1,
                                          sizeof *allocation + count * item_bytes);
    }
    if (!allocation) {
        job->status = inki_out_of_memory(job->options.error);
        return NULL;
    }
    allocation->older = job->allocations;
    job->allocations = allocation;
    return allocation + 1;
}

void inki_job_rewind(inki_job *job, const inki_allocation *mark)
{
    while (job->allocations != mark) {
        inki_allocation *allocation = job->allocations;
        job->allocations = allocation->older;
        inki_release(job->options.allocator, allocation);
    }
}

void inki_job_stage(inki_job *job, float share)
{
    job->stage_start = job->stage_end;
    job->stage_end = 1 - (1 - job->stage_start) * (1 - share);
    job->stage_end = INKI_MAX(job->stage_start, job->stage_end);
}

bool inki_job_report(inki_job *job, int done, int total)
{
    if (!inki_job_ok(job) || !job->options.progress) {
        return inki_job_ok(job);
    }
    float left = (job->stage_end - job->stage_start) * (float)(total - done) / (float)total;
    float fraction = INKI_MAX(job->stage_end - left, job->stage_start);
    return job->options.progress(job->options.user, fraction) ||
           INKI_JOB_FAIL(job, INK_ERROR_CANCELLED, "the conversion was cancelled");
}

static void run_each_index(const inki_job *job, ink_task *task, void *context, int32_t count)
{
    if (!inki_job_ok(job)) {
        return;
    }
    if (job->options.parallel && count > 1) {
        job->options.parallel(job->options.user, task, context, (size_t)count);
        return;
    }
    for (int32_t index = 0; index < count; index++) {
        task(context, (size_t)index);
    }
}

void inki_job_run(const inki_job *job, inki_task task, void *context, int32_t count)
{
    run_each_index(job, job->avx2 ? task.avx2 : task.portable, context, count);
}

typedef struct alternate_run {
    ink_task *task;
    void *context;
    size_t parity;
} alternate_run;

static void run_alternate_index(void *context, size_t index)
{
    const alternate_run *run = context;
    run->task(run->context, 2 * index + run->parity);
}

void inki_job_run_alternately(const inki_job *job, inki_task task, void *context, int32_t count)
{
    alternate_run run = {job->avx2 ? task.avx2 : task.portable, context, 0};
    run_each_index(job, run_alternate_index, &run, (count + 1) / 2);
    run.parity = 1;
    run_each_index(job, run_alternate_index, &run, count / 2);
}
