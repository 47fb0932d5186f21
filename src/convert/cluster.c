/* k-means in Oklab, grown by splitting the groups with the most error. */
#include "convert/histogram.h"

enum { CLUSTER_CHUNK = 4096 };

typedef struct cluster_group {
    double weight, sum[3], squares[3]; /* of the members' offsets from the entry */
    double pixels;
    float error;
    float worst_error;
    int32_t worst;    /* the member with the most error */
    int32_t heaviest; /* and the one with the most pixels */
} cluster_group;

typedef struct cluster_run {
    inki_swatches *swatches;
    const inki_histogram *histogram;
    int32_t fixed; /* entries below this do not move */
    inki_vec *points;
    uint8_t *owners;
    cluster_group groups[INK_MAX_COLORS];
} cluster_run;

INKI_INLINE void assign_chunk(cluster_run *run, int32_t chunk)
{
    int32_t end = INKI_MIN((chunk + 1) * CLUSTER_CHUNK, run->histogram->count);
    for (int32_t n = chunk * CLUSTER_CHUNK; n < end; n++) {
        run->owners[n] = inki_nearest_swatch(run->swatches, run->points[n], run->owners[n]);
    }
}
INKI_TASK(assign_task, assign_chunk);

static void add_member(cluster_run *run, int32_t n)
{
    const inki_bin *bins = run->histogram->bins;
    cluster_group *group = &run->groups[run->owners[n]];
    inki_vec offset = inki_vec_sub(run->points[n], run->swatches->oklab[run->owners[n]]);
    /* In drawn art a small bright detail matters nearly as much as the ground that it stands on. */
    float pixels = (float)bins[n].count;
    float weight = run->histogram->count <= INKI_FEW_COLORS ? sqrtf(pixels) : pixels;
    float error = weight * inki_vec_dot(offset, offset);
    if (group->weight == 0 || bins[n].count > bins[group->heaviest].count) {
        group->heaviest = n;
    }
    if (error >= group->worst_error) {
        group->worst_error = error;
        group->worst = n;
    }
    group->pixels += pixels;
    group->weight += weight;
    group->error += error;
    for (int axis = 0; axis < 3; axis++) {
        group->sum[axis] += weight * offset.lane[axis];
        group->squares[axis] += weight * offset.lane[axis] * offset.lane[axis];
    }
}

/* One round of Lloyd's method: each colour joins its nearest entry, which moves to their mean. */
static void regroup(inki_job *job, cluster_run *run)
{
    inki_swatches_link(run->swatches);
    inki_job_run(job, assign_task, run,
                 (run->histogram->count + CLUSTER_CHUNK - 1) / CLUSTER_CHUNK);
    memset(run->groups, 0, sizeof run->groups);
    for (int32_t n = 0; n < run->histogram->count; n++) {
        add_member(run, n);
    }
    for (int32_t index = run->fixed; index < run->swatches->count; index++) {
        cluster_group *group = &run->groups[index];
        for (int axis = 0; axis < 3 && group->weight > 0; axis++) {
            double mean = group->sum[axis] / group->weight;
            run->swatches->oklab[index].lane[axis] += (float)mean;
            group->squares[axis] -= mean * group->sum[axis];
            group->error -= (float)(mean * group->sum[axis]);
        }
    }
}

/* Gives part of the group with the most error to the entry `spare`. False if none has any. */
static bool split_worst_group(cluster_run *run, int32_t spare)
{
    int32_t worst = 0;
    for (int32_t index = 1; index < run->swatches->count; index++) {
        worst = run->groups[index].error > run->groups[worst].error ? index : worst;
    }
    cluster_group *group = &run->groups[worst];
    if (group->error < 1e-9F) {
        return false;
    }
    group->error = 0;
    inki_vec *oklab = run->swatches->oklab;
    if (worst < run->fixed) {
        oklab[spare] = run->points[group->worst];
    } else {
        int axis = group->squares[1] > group->squares[0];
        axis = group->squares[2] > group->squares[axis] ? 2 : axis;
        float shift = 0.7F * sqrtf((float)(INKI_MAX(group->squares[axis], 0) / group->weight));
        oklab[spare] = oklab[worst];
        oklab[spare].lane[axis] += shift;
        oklab[worst].lane[axis] -= shift;
    }
    run->swatches->usable[spare] = true;
    run->swatches->count = INKI_MAX(run->swatches->count, spare + 1);
    return true;
}

/* Finds work for entries that have lost their members, and adds a third as many again. */
static void grow_groups(cluster_run *run, int32_t count)
{
    int32_t held = run->swatches->count;
    int32_t end = INKI_MIN(held + (held - run->fixed) / 3 + 1, count);
    for (int32_t index = run->fixed; index < end; index++) {
        if (run->groups[index].weight == 0 && !split_worst_group(run, index)) {
            return;
        }
    }
}

static void settle_entries(const inki_job *job, cluster_run *run, bool *exact)
{
    inki_swatches *swatches = run->swatches;
    int32_t end = swatches->count;
    swatches->count = run->fixed;
    for (int32_t index = run->fixed; index < end; index++) {
        const cluster_group *group = &run->groups[index];
        inki_bin heaviest = run->histogram->bins[group->heaviest];
        inki_vec rgb = inki_rgb_of_lms(inki_lms_of_oklab(swatches->oklab[index]));
        if (group->weight > 0) {
            bool flat = 2.0 * heaviest.count > group->pixels;
            exact[swatches->count] = flat;
            inki_swatches_set(swatches, &job->gamma, swatches->count,
                              flat ? heaviest.color : inki_encode_rgb(&job->gamma, rgb), true);
        }
    }
    inki_swatches_link(swatches);
}

bool inki_cluster(inki_job *job, inki_swatches *swatches, int32_t count,
                  const inki_histogram *histogram, bool exact[INK_MAX_COLORS])
{
    enum { MOST_ROUNDS = 32, SETTLING_ROUNDS = 4 };
    const inki_allocation *mark = job->allocations;
    cluster_run *run = inki_job_take(job, 1, sizeof *run);
    inki_vec *points = inki_job_take(job, (size_t)histogram->count, sizeof *points);
    uint8_t *owners = inki_job_take(job, (size_t)histogram->count, 1);
    if (!run || !points || !owners) {
        return false;
    }
    run->swatches = swatches;
    run->histogram = histogram;
    run->fixed = swatches->count;
    run->points = points;
    run->owners = memset(owners, run->fixed, (size_t)histogram->count);
    for (int32_t n = 0; n < histogram->count; n++) {
        points[n] = inki_oklab_of_lms(inki_lms_of(&job->gamma, histogram->bins[n].color));
    }
    inki_swatches_set(swatches, &job->gamma, run->fixed, histogram->bins[0].color, true);
    regroup(job, run);
    for (int round = 0, settled = 0; round < MOST_ROUNDS && settled < SETTLING_ROUNDS; round++) {
        settled += swatches->count == count;
        grow_groups(run, count);
        regroup(job, run);
        inki_job_report(job, round, MOST_ROUNDS);
    }
    settle_entries(job, run, exact);
    inki_job_rewind(job, mark);
    return inki_job_ok(job);
}
