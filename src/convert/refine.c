#include "convert/refine.h"

/* The transpose of inki_as_seen: from a gradient in Oklab to one in LMS. */
static inki_vec gradient_in_lms(inki_vec slope, inki_vec gradient)
{
    return inki_vec_mul(slope, inki_vec_of(inki_vec_dot(inki_oklab_columns[0], gradient),
                                           inki_vec_dot(inki_oklab_columns[1], gradient),
                                           inki_vec_dot(inki_oklab_columns[2], gradient)));
}

static void gather_forces(const inki_field *field, inki_entry_forces *all)
{
    const inki_draft *draft = &field->draft;
    memset(all, 0, INK_MAX_COLORS * sizeof *all);
    for (int32_t y = 0; y < draft->picture.height; y++) {
        for (int32_t x = 0; x < draft->picture.width; x++) {
            size_t at = inki_draft_at(draft, x, y);
            if (!inki_is_solid(draft->picture.pixels[at])) {
                continue;
            }
            const inki_goal *goal = &field->goals[at];
            inki_entry_forces *forces = &all[draft->indices[at]];
            inki_vec offset = inki_vec_sub(draft->swatches->oklab[draft->indices[at]], goal->oklab);
            inki_vec gradient = gradient_in_lms(goal->slope, *inki_gradient_at(field, x, y));
            forces->gradient = inki_vec_add(forces->gradient, gradient);
            forces->oklab_offset = inki_vec_add(forces->oklab_offset, offset);
            forces->pixels++;
            for (int n = 0; n < 3; n++) {
                forces->slopes[n] =
                    inki_vec_step(forces->slopes[n], goal->slope, goal->slope.lane[n]);
            }
        }
    }
}

/* Solves a positive definite system of three rows, each with its right-hand side last. */
static inki_vec solve_three(double rows[3][4])
{
    for (int pivot = 0; pivot < 3; pivot++) {
        for (int row = 0; row < 3; row++) {
            double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            for (int column = 0; column < 4; column++) {
                rows[row][column] -= factor * rows[pivot][column];
            }
        }
    }
    return inki_vec_of((float)(rows[0][3] / rows[0][0]), (float)(rows[1][3] / rows[1][1]),
                       (float)(rows[2][3] / rows[2][2]));
}

/* A step of Newton's method. The curvature is that of an entry which fills whole areas: an upper
 * bound, so that all entries can move at once. A few imaginary pixels hold a rare entry still. */
static inki_vec newton_step(const inki_entry_forces *forces, inki_vec lms, inki_weights weights)
{
    const float steadying = 4;
    inki_vec slope = inki_slope_at(lms);
    inki_vec grain = gradient_in_lms(slope, inki_vec_mul(weights.grain, forces->oklab_offset));
    inki_vec blur_weight = inki_vec_add(weights.fine, weights.broad);
    inki_vec own_weight = inki_vec_step(inki_vec_all(steadying), weights.grain, forces->pixels);
    double rows[3][4];
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            inki_vec axes = inki_vec_mul(inki_oklab_columns[row], inki_oklab_columns[column]);
            rows[row][column] =
                (double)inki_vec_dot(axes, blur_weight) * forces->slopes[row].lane[column] +
                (double)inki_vec_dot(axes, own_weight) * slope.lane[row] * slope.lane[column];
        }
        rows[row][3] = -(forces->gradient.lane[row] + grain.lane[row]);
    }
    return solve_three(rows);
}

/* That bound makes the steps short, so they overshoot and keep some momentum. */
void inki_move_entries(inki_entry_mover *mover, const inki_field *field, inki_swatches *swatches,
                       const bool *fixed, float inertia)
{
    const float overshoot = 1.5F;
    gather_forces(field, mover->forces);
    for (int32_t index = 0; index < swatches->count; index++) {
        if (swatches->usable[index] && !fixed[index]) {
            inki_vec old = swatches->lms[index];
            inki_vec step =
                inki_vec_scale(newton_step(&mover->forces[index], old, field->weights), overshoot);
            step = inki_vec_step(step, mover->momentum[index], inertia);
            swatches->lms[index] = inki_clip_to_gamut(inki_vec_add(old, step));
            swatches->oklab[index] = inki_oklab_of_lms(swatches->lms[index]);
            mover->momentum[index] = inki_vec_sub(swatches->lms[index], old);
        }
    }
    inki_swatches_link(swatches);
}

/* A pixel that happens to equal an entry is not pinned to it if the entry is about to move. */
static void unpin_from_moving_entries(inki_draft *draft, const bool *fixed)
{
    for (size_t at = 0; at < inki_picture_area(draft->picture); at++) {
        if (inki_is_solid(draft->picture.pixels[at]) && !fixed[draft->indices[at]]) {
            draft->pinned[at] = false;
        }
    }
}

bool inki_refine_palette(inki_job *job, inki_swatches *swatches, const bool fixed[INK_MAX_COLORS],
                         inki_picture sample, inki_weights weights, int rounds)
{
    const inki_allocation *mark = job->allocations;
    inki_draft draft;
    inki_entry_mover *mover = inki_job_take(job, 1, sizeof *mover);
    inki_draft_begin(job, &draft, sample, swatches);
    inki_field *field = inki_field_create(job, weights, sample.width, sample.height);
    if (!mover || !field) {
        return false;
    }
    inki_dither_nearest(job, &draft);
    unpin_from_moving_entries(&draft, fixed);
    inki_field_aim(job, field, &draft, 0, sample.height);
    for (int round = 0; round < rounds && inki_job_report(job, round, rounds); round++) {
        inki_field_measure(job, field);
        inki_field_sweep(job, field, 0, inki_band_count(sample.height), INKI_HEAT, (uint32_t)round);
        inki_move_entries(mover, field, swatches, fixed, round < rounds - 2 ? 0.7F : 0);
    }
    for (int32_t index = 0; index < swatches->count; index++) {
        if (swatches->usable[index] && !fixed[index]) {
            ink_rgba color = inki_encode_rgb(&job->gamma, inki_rgb_of_lms(swatches->lms[index]));
            inki_swatches_set(swatches, &job->gamma, index, color, true);
        }
    }
    inki_swatches_link(swatches);
    inki_job_rewind(job, mark);
    return inki_job_ok(job);
}
