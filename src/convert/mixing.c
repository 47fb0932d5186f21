#include "convert/mixing.h"

#include "convert/cell.h"

typedef struct relax_run {
    inki_field *field;
    float amount;
} relax_run;

INKI_INLINE void relax_cell(const relax_run *run, int32_t cell)
{
    inki_field *field = run->field;
    const inki_swatches *swatches = field->draft.swatches;
    const inki_shortlist *set = &field->draft.sets[field->draft.cell_sets[cell]];
    inki_weights weights = {.fine = field->weights.fine, .broad = field->weights.broad};
    inki_ingredient colors[4];
    for (int part = 0; part < 4; part++) {
        for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
            inki_ingredient_set(&colors[part], pixel,
                                &field->goals[inki_cell_at(&field->draft, cell, pixel)], swatches,
                                set->index[part], weights, 0);
        }
    }
    inki_mixture mixture;
    inki_mix_ingredients(
        &mixture, (const inki_ingredient *[]){colors, colors + 1, colors + 2, colors + 3}, 4);
    for (int pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
        inki_goal *goal = &field->goals[inki_cell_at(&field->draft, cell, pixel)];
        goal->lms = inki_vec_scale(goal->lms, 1 - run->amount);
        for (int part = 0; part < 4; part++) {
            goal->lms = inki_vec_step(goal->lms, swatches->lms[set->index[part]],
                                      run->amount * mixture.shares[part][pixel]);
        }
    }
}

INKI_INLINE void relax_band(const relax_run *run, int32_t band)
{
    const inki_draft *draft = &run->field->draft;
    for (int32_t cell = inki_band_cell(draft, band); cell < inki_band_cell(draft, band + 1);
         cell++) {
        relax_cell(run, cell);
    }
}
INKI_TASK(relax_task, relax_band);

void inki_field_relax_goals(inki_job *job, inki_field *field, float amount)
{
    relax_run run = {field, amount};
    inki_job_run(job, relax_task, &run, inki_band_count(field->draft.picture.height));
}
