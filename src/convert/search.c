/* Direct binary search, in colour: flip and swap pixels while the cost falls. */
#include "convert/field.h"

/* Bands that run together are a band apart, and a swap reaches one row out of its own. */
_Static_assert(2 * (INKI_REACH + 1) <= INKI_BAND,
               "bands that run together must not share gradients");

typedef struct sweep_run {
    inki_field *field;
    int32_t first_band;
    float heat;
    uint32_t seed;
} sweep_run;

/* The best move found for a pixel: it takes `index` and, if dx or dy is set, gives its own away. */
typedef struct sweep_choice {
    float cost;
    int32_t dx, dy;
    uint8_t index;
} sweep_choice;

INKI_INLINE sweep_choice best_flip(const inki_field *field, const inki_shortlist *choices,
                                   int32_t x, int32_t y)
{
    const inki_goal *goal = inki_goal_at(field, x, y);
    uint8_t own = field->draft.indices[inki_draft_at(&field->draft, x, y)];
    inki_cost_terms terms = {.from = field->draft.swatches->lms[own],
                             .slope = goal->slope,
                             .gradient = inki_vec_scale(*inki_gradient_at(field, x, y), 2),
                             .stiffness = *inki_coupling(field, 0, 0),
                             .oklab = goal->oklab,
                             .grain = field->weights.grain};
    uint8_t index = inki_cheapest_entry(choices, terms);
    float cost = index == own ? INFINITY : inki_vec_sum(inki_field_try(field, x, y, index).cost);
    return (sweep_choice){cost, 0, 0, index};
}

INKI_INLINE void consider_swap(const inki_field *field, const inki_shortlist *choices, int32_t x,
                               int32_t y, ink_point step, sweep_choice *best)
{
    const inki_draft *draft = &field->draft;
    int32_t u = x + step.x;
    int32_t v = y + step.y;
    if (u < 0 || u >= draft->picture.width || v >= draft->picture.height) {
        return;
    }
    uint8_t own = draft->indices[inki_draft_at(draft, x, y)];
    uint8_t other = draft->indices[inki_draft_at(draft, u, v)];
    if (other == own || draft->pinned[inki_draft_at(draft, u, v)] ||
        ((draft->sets || choices == draft->greys ||
          inki_draft_keeps_grey(draft, inki_draft_at(draft, u, v))) &&
         inki_draft_choices(draft, u, v) != choices)) {
        return;
    }
    float cost = inki_joint_cost(field, inki_field_try(field, x, y, other),
                                 inki_field_try(field, u, v, own), step.x, step.y);
    if (cost < best->cost) {
        *best = (sweep_choice){cost, step.x, step.y, other};
    }
}

/* How much worse a move may make things: a random share of the heat, scaled to the contrast
 * between the two entries so that fine and coarse palettes are shaken alike. */
INKI_INLINE float tolerated_rise(const sweep_run *run, size_t at, uint8_t from, uint8_t to)
{
    const inki_vec *oklab = run->field->draft.swatches->oklab;
    float chance = (float)(inki_scramble((uint64_t)run->seed << 32 | at) & 0xFFFF) / 0x10000;
    return run->heat * chance * inki_vec_distance2(oklab[from], oklab[to]);
}

INKI_INLINE void improve_pixel(const sweep_run *run, int32_t x, int32_t y)
{
    inki_field *field = run->field;
    size_t at = inki_draft_at(&field->draft, x, y);
    uint8_t own = field->draft.indices[at];
    const inki_shortlist *choices = inki_draft_choices(&field->draft, x, y);
    sweep_choice best = best_flip(field, choices, x, y);
    for (size_t n = 0; n < INKI_COUNT(inki_later_neighbors); n++) {
        consider_swap(field, choices, x, y, inki_later_neighbors[n], &best);
    }
    if (best.cost < tolerated_rise(run, at, own, best.index)) {
        inki_field_set(field, x + best.dx, y + best.dy, own);
        inki_field_set(field, x, y, best.index);
    }
}

INKI_INLINE void sweep_band(const sweep_run *run, int32_t band)
{
    const inki_draft *draft = &run->field->draft;
    band += run->first_band;
    for (int32_t y = band * INKI_BAND; y < inki_band_end(band, draft->picture.height); y++) {
        for (int32_t x = 0; x < draft->picture.width; x++) {
            if (!draft->pinned[inki_draft_at(draft, x, y)]) {
                improve_pixel(run, x, y);
            }
        }
    }
}
INKI_TASK(sweep_task, sweep_band);

void inki_field_sweep(inki_job *job, inki_field *field, int32_t first_band, int32_t band_count,
                      float heat, uint32_t seed)
{
    sweep_run run = {field, first_band, heat, seed};
    inki_job_run_alternately(job, sweep_task, &run, band_count);
}

/* A large picture is searched a strip at a time, so that the field's size has a bound. The field
 * takes in one more band above and below, so no seam shows. */
void inki_search(inki_job *job, inki_draft *draft, inki_weights weights)
{
    enum { STRIP_PIXELS = 1 << 19, LEAST_STRIP_BANDS = 4, PASSES = 8 };
    const inki_allocation *mark = job->allocations;
    int32_t height = draft->picture.height;
    int32_t bands = inki_band_count(height);
    int32_t strip = INKI_MAX(STRIP_PIXELS / INKI_BAND / draft->picture.width, LEAST_STRIP_BANDS);
    int32_t most_rows = INKI_MIN((strip + 2) * INKI_BAND, height);
    inki_field *field = inki_field_create(job, weights, draft->picture.width, most_rows);
    for (int32_t first = 0; field && first < bands && inki_job_ok(job); first += strip) {
        int32_t count = INKI_MIN(strip, bands - first);
        int32_t above = first > 0;
        int32_t top = (first - above) * INKI_BAND;
        inki_field_aim(job, field, draft, top, inki_band_end(first + count, height) - top);
        inki_field_measure(job, field);
        for (int pass = 0; pass < PASSES; pass++) {
            inki_field_sweep(job, field, above, count, inki_cooling(pass, PASSES), (uint32_t)pass);
            inki_job_report(job, first * PASSES + count * (pass + 1), bands * PASSES);
        }
    }
    inki_job_rewind(job, mark);
}
