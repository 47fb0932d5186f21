#include "convert/swatches.h"

void inki_swatches_set(inki_swatches *swatches, const inki_gamma *gamma, int32_t index,
                       ink_rgba color, bool usable)
{
    swatches->count = INKI_MAX(swatches->count, index + 1);
    swatches->colors[index] = color;
    swatches->usable[index] = usable;
    swatches->lms[index] = inki_lms_of(gamma, color);
    swatches->oklab[index] = inki_oklab_of_lms(swatches->lms[index]);
}

bool inki_swatches_restrict(inki_job *job, inki_swatches *swatches)
{
    bool allowed[INK_MAX_COLORS] = {false};
    for (size_t n = 0; n < job->options.allowed_count; n++) {
        uint8_t index = job->options.allowed[n];
        if (index >= swatches->count) {
            return INKI_JOB_FAIL(job, INK_ERROR_PALETTE,
                                 "colour %d is allowed, but the last is %ld", index,
                                 (long)swatches->count - 1);
        }
        allowed[index] = true;
    }
    bool any = false;
    for (int32_t index = 0; index < swatches->count; index++) {
        swatches->usable[index] &= allowed[index] || !job->options.allowed_count;
        any = any || swatches->usable[index];
    }
    return any || INKI_JOB_FAIL(job, INK_ERROR_PALETTE, "none of the allowed colours can be used");
}

void inki_shortlist_fill(inki_shortlist *list, const inki_swatches *swatches,
                         const uint8_t *indices, int32_t count)
{
    list->count = count;
    list->darkest = list->lightest = swatches->lms[indices[0]];
    for (int32_t n = 0; n < INKI_SHORTLIST; n++) {
        uint8_t index = indices[INKI_MIN(n, count - 1)];
        list->index[n] = index;
        for (int axis = 0; axis < 3; axis++) {
            float light = list->lms[axis][n] = swatches->lms[index].lane[axis];
            list->darkest.lane[axis] = INKI_MIN(list->darkest.lane[axis], light);
            list->lightest.lane[axis] = INKI_MAX(list->lightest.lane[axis], light);
            list->oklab[axis][n] = swatches->oklab[index].lane[axis];
        }
    }
}

/* Measures from an entry to each place of the groups. Gives a distance within which there are
 * enough for a shortlist: the furthest of the nearest in each lane. */
static float measure_to_groups(const inki_swatches *swatches, inki_vec oklab, int32_t count,
                               float *distances)
{
    float nearest[INKI_SHORTLIST];
    for (int32_t group = 0; group < swatches->group_count; group++) {
        const inki_shortlist *list = &swatches->groups[group];
        float *row = distances + group * INKI_SHORTLIST;
        for (int n = 0; n < INKI_SHORTLIST; n++) {
            float l = list->oklab[0][n] - oklab.lane[0];
            float a = list->oklab[1][n] - oklab.lane[1];
            float b = list->oklab[2][n] - oklab.lane[2];
            row[n] = l * l + a * a + b * b;
        }
    }
    for (int n = 0; n < INKI_SHORTLIST; n++) {
        nearest[n] = INFINITY;
    }
    /* The odd step spreads an entry's neighbours over the lanes, in a palette that is a colour
     * cube. */
    for (int32_t first = 0; first + INKI_SHORTLIST <= count; first += INKI_SHORTLIST + 3) {
        for (int n = 0; n < INKI_SHORTLIST; n++) {
            nearest[n] = INKI_MIN(nearest[n], distances[first + n]);
        }
    }
    float bound = 0;
    for (int n = 0; n < INKI_SHORTLIST; n++) {
        bound = INKI_MAX(bound, nearest[n]);
    }
    return bound;
}

/* Ranks the entries within that bound by counting, which has no branch to mispredict: every frame
 * of an animation pays for this. The one after the shortlist gives the reach. */
static void link_swatch(inki_swatches *swatches, uint8_t index, const uint8_t *usable,
                        int32_t count)
{
    float distances[INK_MAX_COLORS] = {0};
    float bound = measure_to_groups(swatches, swatches->oklab[index], count, distances);
    int32_t keys[INK_MAX_COLORS]; /* a distance's bits, with its place in the last eight */
    memcpy(keys, distances, sizeof keys);
    int32_t held = 0;
    for (int32_t n = 0; n < count; n++) {
        keys[held] = (keys[n] & ~0xFF) | n;
        held += distances[n] <= bound;
    }
    uint8_t ranked[INK_MAX_COLORS] = {0};
    swatches->reach[index] = count > INKI_SHORTLIST ? bound : INFINITY;
    for (int32_t n = 0; n < held; n++) {
        int32_t rank = 0;
        for (int32_t other = 0; other < held; other++) {
            rank += keys[other] < keys[n];
        }
        ranked[rank] = usable[keys[n] & 0xFF];
        swatches->reach[index] =
            rank == INKI_SHORTLIST ? distances[keys[n] & 0xFF] : swatches->reach[index];
    }
    inki_shortlist_fill(&swatches->around[index], swatches, ranked, INKI_MIN(held, INKI_SHORTLIST));
}

/* Of equal entries only the first is ever chosen. */
static bool repeats_a_swatch(const inki_swatches *swatches, int32_t index, const uint8_t *earlier,
                             int32_t count)
{
    for (int32_t n = 0; n < count; n++) {
        inki_vec own = swatches->oklab[index];
        inki_vec other = swatches->oklab[earlier[n]];
        if (own.lane[0] == other.lane[0] && inki_vec_distance2(own, other) == 0) {
            return true;
        }
    }
    return false;
}

static bool list_greys(inki_swatches *swatches, float most_chroma)
{
    float darkest[2] = {1, 1}; /* of all the usable entries, and of the greys */
    float lightest[2] = {0, 0};
    int32_t count = 0;
    for (int32_t index = 0; index < swatches->count; index++) {
        inki_vec oklab = swatches->oklab[index];
        bool grey = swatches->usable[index] && inki_chroma_of(oklab) < most_chroma;
        for (int n = 0; n < swatches->usable[index] + grey; n++) {
            darkest[n] = INKI_MIN(darkest[n], oklab.lane[0]);
            lightest[n] = INKI_MAX(lightest[n], oklab.lane[0]);
        }
        if (grey) {
            swatches->greys[count++] = (uint8_t)index;
        }
    }
    bool enough = count > 1 && lightest[1] - darkest[1] > 0.9F * (lightest[0] - darkest[0]);
    swatches->grey_count = enough ? count : 0;
    return enough;
}

void inki_swatches_link(inki_swatches *swatches)
{
    uint8_t usable[INK_MAX_COLORS] = {0};
    int32_t count = 0;
    for (int32_t index = 0; index < swatches->count; index++) {
        if (swatches->usable[index] && !repeats_a_swatch(swatches, index, usable, count)) {
            usable[count++] = (uint8_t)index;
        }
    }
    /* Artists tint their greys, so a tint is tolerated where the true greys do not do. */
    if (!list_greys(swatches, 0.012F)) {
        list_greys(swatches, 0.04F);
    }
    swatches->group_count = 0;
    for (int32_t first = 0; first < count; first += INKI_SHORTLIST) {
        inki_shortlist_fill(&swatches->groups[swatches->group_count++], swatches, usable + first,
                            INKI_MIN(count - first, INKI_SHORTLIST));
    }
    for (int32_t index = 0; index < swatches->count; index++) {
        if (swatches->usable[index]) {
            link_swatch(swatches, (uint8_t)index, usable, count);
        }
    }
}
