#include "convert/field.h"

/* A Gaussian blur coupled with itself is a Gaussian of twice the variance. These are exp(-d*d/4)
 * and exp(-d*d/13), the second tapered so that cutting it off makes no pattern look free. */
static const float fine_coupling[INKI_SPAN + 1] = {1, 0.7788F, 0.3679F, 0.1054F, 0.0183F, 0.0019F};
static const float broad_coupling[INKI_SPAN + 1] = {1,       0.9155F, 0.7000F, 0.4420F,
                                                    0.2240F, 0.0860F, 0.0210F};

static float coupling_share(const float *curve, int dx, int dy)
{
    float total = -curve[0];
    for (int n = 0; n <= INKI_SPAN; n++) {
        total += 2 * curve[n];
    }
    return curve[abs(dx)] * curve[abs(dy)] / (total * total);
}

inki_field *inki_field_create(inki_job *job, inki_weights weights, int32_t width, int32_t rows)
{
    size_t stride = (size_t)width + 2 * INKI_REACH;
    inki_field *field = inki_job_take(job, 1, sizeof *field);
    inki_goal *goals = inki_job_take(job, (size_t)width * (size_t)rows, sizeof *goals);
    inki_vec *gradients =
        inki_job_take(job, stride * ((size_t)rows + 2 * INKI_REACH), sizeof *gradients);
    if (!field || !gradients) {
        return NULL;
    }
    /* A weaker dither minds each pixel's own error more. */
    float weakness = 100 / (float)job->options.dither_strength - 1;
    weights.grain = inki_vec_step(weights.grain, inki_vec_of(1, 1, 1), 0.4F * weakness);
    *field = (inki_field){.gamma = &job->gamma,
                          .weights = weights,
                          .goals = goals,
                          .gradients = gradients,
                          .gradient_stride = (ptrdiff_t)stride};
    for (int dy = -INKI_SPAN; dy <= INKI_SPAN; dy++) {
        for (int dx = -INKI_SPAN; dx <= INKI_SPAN; dx++) {
            field->coupling[INKI_SPAN + dy][INKI_SPAN + dx] =
                inki_vec_step(inki_vec_scale(weights.fine, coupling_share(fine_coupling, dx, dy)),
                              weights.broad, coupling_share(broad_coupling, dx, dy));
        }
    }
    return field;
}

INKI_INLINE void aim_band(inki_field *field, int32_t band)
{
    inki_picture picture = field->draft.picture;
    size_t end = inki_draft_at(&field->draft, 0, inki_band_end(band, picture.height));
    for (size_t at = inki_draft_at(&field->draft, 0, band * INKI_BAND); at < end; at++) {
        inki_vec lms = inki_lms_of(field->gamma, picture.pixels[at]);
        field->goals[at] = (inki_goal){lms, inki_oklab_of_lms(lms), inki_vec_all(0)};
    }
}
INKI_TASK(aim_task, aim_band);

/* The light of the solid pixels around one, under a binomial blur. */
INKI_INLINE inki_vec surrounding_light(const inki_field *field, int32_t x, int32_t y)
{
    static const float taps[5] = {1, 4, 6, 4, 1};
    inki_picture picture = field->draft.picture;
    inki_vec sum = inki_vec_all(0);
    float total = 0;
    for (int32_t v = INKI_MAX(y - 2, 0); v <= INKI_MIN(y + 2, picture.height - 1); v++) {
        for (int32_t u = INKI_MAX(x - 2, 0); u <= INKI_MIN(x + 2, picture.width - 1); u++) {
            size_t at = inki_draft_at(&field->draft, u, v);
            float weight =
                inki_is_solid(picture.pixels[at]) ? taps[v - y + 2] * taps[u - x + 2] : 0;
            sum = inki_vec_step(sum, field->goals[at].lms, weight);
            total += weight;
        }
    }
    return inki_vec_scale(sum, 1 / total);
}

INKI_INLINE void slope_band(inki_field *field, int32_t band)
{
    inki_picture picture = field->draft.picture;
    for (int32_t y = band * INKI_BAND; y < inki_band_end(band, picture.height); y++) {
        for (int32_t x = 0; x < picture.width; x++) {
            size_t at = inki_draft_at(&field->draft, x, y);
            if (inki_is_solid(picture.pixels[at])) {
                field->goals[at].slope = inki_slope_at(surrounding_light(field, x, y));
            }
        }
    }
}
INKI_TASK(slope_task, slope_band);

void inki_field_aim(inki_job *job, inki_field *field, const inki_draft *draft, int32_t top,
                    int32_t rows)
{
    size_t skipped = inki_draft_at(draft, 0, top);
    field->draft = *draft;
    field->draft.picture.pixels += skipped;
    field->draft.picture.height = rows;
    field->draft.indices += skipped;
    field->draft.pinned += skipped;
    inki_job_run(job, aim_task, field, inki_band_count(rows));
    inki_job_run(job, slope_task, field, inki_band_count(rows));
}

INKI_INLINE void measure_band(inki_field *field, int32_t band)
{
    inki_picture picture = field->draft.picture;
    for (int32_t y = band * INKI_BAND; y < inki_band_end(band, picture.height); y++) {
        for (int32_t x = 0; x < picture.width; x++) {
            size_t at = inki_draft_at(&field->draft, x, y);
            inki_field_push(field, x, y,
                            inki_error_of(field, &field->goals[at], field->draft.indices[at]));
        }
    }
}
INKI_TASK(measure_task, measure_band);

void inki_field_measure(inki_job *job, inki_field *field)
{
    int32_t rows = field->draft.picture.height;
    memset(field->gradients, 0,
           (size_t)field->gradient_stride * ((size_t)rows + 2 * INKI_REACH) * sizeof(inki_vec));
    inki_job_run_alternately(job, measure_task, field, inki_band_count(rows));
}
