/* Dithering a picture whose cells have their sub-palettes. */
#include "convert/console.h"
#include "convert/mixing.h"

static int32_t console_list_entries(const inki_console_draft *target, int32_t subpalette,
                                    bool greys, uint8_t *indices)
{
    int32_t count = 0;
    for (int32_t value = target->has_holes; value < target->colors; value++) {
        int32_t entry = subpalette * target->colors + value;
        if (target->swatches.usable[entry] &&
            (!greys || inki_is_neutral(target->swatches.colors[entry]))) {
            indices[count++] = (uint8_t)entry;
        }
    }
    return count;
}

/* Whether a cell is all grey, and within or near the range of some greys. */
static bool console_suits_greys(const inki_job *job, const inki_draft *draft, int32_t cell,
                                const inki_shortlist *greys)
{
    float light = 0;
    for (int32_t pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
        ink_rgba color = draft->picture.pixels[inki_cell_at(draft, cell, pixel)];
        if (!inki_is_neutral(color)) {
            return false;
        }
        light += job->gamma.linear[color.g] / INKI_CELL_AREA;
    }
    return light + 0.01F >= 0.8F * greys->darkest.lane[1] &&
           0.8F * light <= greys->lightest.lane[1];
}

/* Limits each cell to its sub-palette, and a grey one to the greys in that. */
static bool console_limit_draft(inki_job *job, inki_console_draft *target)
{
    inki_draft *draft = &target->draft;
    int32_t count = target->subpalette_count;
    inki_shortlist *sets = inki_job_take(job, 2 * (size_t)count, sizeof *sets);
    uint8_t *cell_sets = inki_job_take(job, (size_t)inki_cell_count(draft), 1);
    if (!sets || !cell_sets) {
        return false;
    }
    if (target->colors > INKI_SHORTLIST) {
        target->swatches.usable[0] = target->swatches.usable[0] && !target->has_holes;
        inki_swatches_link(&target->swatches);
        return true;
    }
    for (int32_t n = 0; n < 2 * count; n++) {
        uint8_t indices[INKI_SHORTLIST] = {(uint8_t)(n % count * target->colors)};
        int32_t listed = console_list_entries(target, n % count, n >= count, indices);
        listed = listed ? listed : console_list_entries(target, n % count, false, indices);
        inki_shortlist_fill(&sets[n], &target->swatches, indices, INKI_MAX(listed, 1));
    }
    for (int32_t cell = 0; cell < inki_cell_count(draft); cell++) {
        int32_t own = target->subpalettes[cell];
        cell_sets[cell] =
            (uint8_t)(console_suits_greys(job, draft, cell, &sets[count + own]) ? count + own
                                                                                : own);
        for (int32_t pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
            size_t at = inki_cell_at(draft, cell, pixel);
            draft->indices[at] =
                draft->pinned[at] ? draft->indices[at] : (uint8_t)(own * target->colors);
        }
    }
    draft->sets = sets;
    draft->cell_sets = cell_sets;
    return true;
}

bool inki_dither_for_console(inki_job *job, inki_console_draft *target)
{
    inki_picture picture = target->draft.picture;
    int passes = target->console->area > 1 ? 6 : 8;
    inki_field *field = inki_field_create(job, target->weights, picture.width, picture.height);
    if (!field || !console_limit_draft(job, target)) {
        return false;
    }
    inki_job_stage(job, 0.02F);
    inki_dither(job, &target->draft, job->options.dither);
    inki_field_aim(job, field, &target->draft, 0, picture.height);
    if (target->console->area > 1) {
        inki_field_relax_goals(job, field, 0.6F);
    }
    inki_field_measure(job, field);
    inki_job_stage(job, 0.1F);
    for (int pass = 0; pass < passes && job->options.dither == INK_DITHER_BEST &&
                       inki_job_report(job, pass, passes);
         pass++) {
        inki_field_sweep(job, field, 0, inki_band_count(picture.height), inki_cooling(pass, passes),
                         (uint32_t)pass);
    }
    inki_job_stage(job, 1);
    return inki_job_ok(job) && inki_reduce_tiles(job, target, field);
}
