#include "convert/look.h"

#include "convert/flat.h"
#include "convert/hue.h"

typedef struct snap_run {
    const inki_gamma *gamma;
    inki_picture picture;
    const inki_swatches *colors;
} snap_run;

INKI_INLINE void snap_band(const snap_run *run, int32_t band)
{
    size_t width = (size_t)run->picture.width;
    size_t end = (size_t)inki_band_end(band, run->picture.height) * width;
    uint8_t index = run->colors->groups[0].index[0];
    for (size_t at = (size_t)band * INKI_BAND * width; at < end; at++) {
        ink_rgba *pixel = &run->picture.pixels[at];
        if (inki_is_solid(*pixel)) {
            index = inki_nearest_in_hue(run->colors, inki_oklab_of(run->gamma, *pixel), index);
            *pixel = inki_with_alpha(run->colors->colors[index], pixel->a);
        }
    }
}
INKI_TASK(snap_task, snap_band);

static void narrow_to_greys(inki_picture picture, inki_swatches *colors)
{
    for (size_t at = 0; at < inki_picture_area(picture); at++) {
        if (!inki_is_neutral(picture.pixels[at])) {
            return;
        }
    }
    if (colors->grey_count > 0) {
        memset(colors->usable, false, sizeof colors->usable);
        for (int32_t n = 0; n < colors->grey_count; n++) {
            colors->usable[colors->greys[n]] = true;
        }
        inki_swatches_link(colors);
    }
}

float inki_coarseness(const inki_job *job, inki_picture picture, inki_target target)
{
    enum { SAMPLES = 1024 };
    float total = 0;
    float count = 0;
    size_t area = inki_picture_area(picture);
    for (uint64_t n = 0; target.colors && area && n < INKI_MIN(SAMPLES, area / 4 + 4); n++) {
        ink_rgba color = picture.pixels[inki_scramble(n + 1) % area];
        if (inki_is_solid(color)) {
            inki_vec oklab = inki_oklab_of(&job->gamma, color);
            uint8_t index =
                inki_nearest_swatch(target.colors, oklab, target.colors->groups[0].index[0]);
            total += sqrtf(inki_vec_distance2(oklab, target.colors->oklab[index]));
            count += (float)(inki_rgb_of(color) != inki_rgb_of(target.colors->colors[index]));
        }
    }
    float gap = count > 0 ? total / count : 0;
    gap *= target.per_cell <= 4 ? 1.4F : 1;
    return inki_clamp_float((gap - 0.045F) / 0.14F, 0, 1);
}

bool inki_apply_look(inki_job *job, inki_picture picture, inki_target target)
{
    ink_convert_options *options = &job->options;
    const inki_allocation *mark = job->allocations;
    if (target.colors) {
        narrow_to_greys(picture, target.colors);
    }
    bool chooses = options->look == INK_LOOK_AUTO;
    float amount = options->look == INK_LOOK_FAITHFUL ? 0 : inki_coarseness(job, picture, target);
    bool wants_dither = options->dither > INK_DITHER_NONE || options->dither_strength < 100;
    inki_areas *areas = (chooses && !wants_dither) || options->look == INK_LOOK_FLAT
                            ? inki_find_areas(job, picture, chooses)
                            : NULL;
    /* Two flat colours to a cell would lose the shading of art that has many. */
    areas = chooses && areas && target.per_cell <= 2 && areas->count > 32 ? NULL : areas;
    if (chooses) {
        options->look = areas ? INK_LOOK_FLAT : amount > 0.1F ? INK_LOOK_VIVID : INK_LOOK_FAITHFUL;
    }
    if (areas) {
        /* Where the colours are fine enough to show them, smooth edges are not lost unasked. */
        bool hard = !chooses || amount > 0.1F;
        options->dither = INK_DITHER_NONE;
        inki_fill_areas(job, areas, target, hard);
    } else if (options->look == INK_LOOK_VIVID) {
        inki_make_vivid(job, picture, target, chooses ? amount : INKI_MAX(amount, 0.35F));
    }
    /* The Spectrum's solver weighs hues itself, as it must do for each pair. */
    if (options->dither == INK_DITHER_NONE && target.colors && target.per_cell > 2) {
        snap_run run = {&job->gamma, picture, target.colors};
        inki_job_run(job, snap_task, &run, inki_band_count(picture.height));
    }
    inki_job_rewind(job, mark);
    return inki_job_ok(job);
}
