/* Sub-palettes for a console whose colours are RGB.
 *
 * First comes k-means twice over: each cell takes the sub-palette that suits it, and each entry
 * moves to the mean of its pixels. Then, for a dither, the entries are refined together with the
 * pixels, and a few at a time are rounded to the console's levels while the rest make up for it. */
#include "convert/console_colors.h"

#include "convert/histogram.h"

enum {
    RGB_SAMPLE_CELLS = 1280, /* a larger picture is judged by this many, from all over it */
    RGB_SAMPLE_COLUMNS = 32,
    RGB_GROUPING_ROUNDS = 8,
    RGB_MEANS_ROUNDS = 20
};

/* While the search runs, entry 0 stands for the backdrop in every sub-palette. */
static void rgb_link_sets(inki_rgb_search *search)
{
    inki_console_draft *target = search->target;
    for (int32_t n = 0; n < target->subpalette_count; n++) {
        uint8_t indices[INKI_SHORTLIST];
        int32_t count = 0;
        for (int32_t value = target->has_holes; value < target->colors; value++) {
            int32_t entry = n * target->colors + value;
            indices[count++] = (uint8_t)(inki_rgb_is_backdrop(target, entry) ? 0 : entry);
        }
        inki_shortlist_fill(&search->sets[n], &target->swatches, indices, count);
    }
}

/* What a cell would cost with a sub-palette, by a rough dither along a snaking path. */
INKI_INLINE float rgb_cell_cost(const inki_rgb_search *search, const inki_shortlist *set,
                                const inki_vec *oklab, int32_t count, float enough)
{
    const inki_vec *entries = search->target->swatches.oklab;
    inki_vec owed = inki_vec_all(0);
    float cost = 0;
    for (int32_t n = 0; n < count && cost < enough; n++) {
        inki_vec shown = entries[inki_nearest_listed(set, inki_vec_step(oklab[n], owed, 0.6F))];
        inki_vec off = inki_vec_sub(oklab[n], shown);
        owed = inki_vec_scale(inki_vec_add(owed, off), search->carry);
        cost += inki_vec_dot(off, off) + 0.6F * inki_vec_dot(owed, owed);
    }
    return cost;
}

INKI_INLINE void rgb_assign_cell(inki_rgb_search *search, int32_t cell)
{
    inki_draft *draft = search->draft;
    inki_vec oklab[INKI_CELL_AREA];
    size_t places[INKI_CELL_AREA];
    int32_t count = 0;
    for (int32_t n = 0; n < INKI_CELL_AREA; n++) {
        places[count] = inki_cell_at(draft, cell, n & 8 ? n ^ 7 : n);
        oklab[count] = inki_oklab_of(search->gamma, draft->picture.pixels[places[count]]);
        count += inki_is_solid(draft->picture.pixels[places[count]]);
    }
    int32_t own = draft->cell_sets[cell];
    int32_t best = own;
    /* A cell that moves loses the dither that it had, so it needs a good reason to. */
    float least = rgb_cell_cost(search, &search->sets[own], oklab, count, INFINITY) *
                  (search->carry > 0 ? 0.9F : 1);
    for (int32_t n = 0; n < search->target->subpalette_count; n++) {
        float cost =
            n == own ? least : rgb_cell_cost(search, &search->sets[n], oklab, count, least);
        best = cost < least ? n : best;
        least = INKI_MIN(least, cost);
    }
    draft->cell_sets[cell] = (uint8_t)best;
    for (int32_t n = 0; n < count && (best != own || search->carry == 0); n++) {
        draft->indices[places[n]] = inki_nearest_listed(&search->sets[best], oklab[n]);
    }
}

INKI_INLINE void rgb_assign_row(inki_rgb_search *search, int32_t row)
{
    int32_t columns = inki_cell_columns(search->draft);
    for (int32_t column = 0; column < columns; column++) {
        rgb_assign_cell(search, row * columns + column);
    }
}
INKI_TASK(rgb_assign_task, rgb_assign_row);

static void rgb_assign(const inki_job *job, inki_rgb_search *search, inki_draft *draft)
{
    search->draft = draft;
    rgb_link_sets(search);
    inki_job_run(job, rgb_assign_task, search, draft->picture.height / INKI_CELL_SIDE);
}

static void rgb_place_entry(inki_swatches *swatches, int32_t entry, inki_vec oklab)
{
    swatches->lms[entry] = inki_clip_to_gamut(inki_lms_of_oklab(oklab));
    swatches->oklab[entry] = inki_oklab_of_lms(swatches->lms[entry]);
}

/* Groups the cells by their mean colours, each group starting at the cell furthest from the rest,
 * and spreads each sub-palette over the pixels of its group. */
static bool rgb_group_cells(inki_job *job, inki_rgb_search *search, inki_draft *sample)
{
    inki_console_draft *target = search->target;
    int32_t cells = inki_cell_count(sample);
    inki_vec *means = inki_job_take(job, (size_t)cells, sizeof *means);
    for (int32_t at = 0; means && at < cells * INKI_CELL_AREA; at++) {
        ink_rgba color = sample->picture.pixels[inki_cell_at(sample, at / 64, at % 64)];
        means[at / 64] =
            inki_vec_step(means[at / 64], inki_oklab_of(&job->gamma, color), 1.0F / 64);
    }
    const inki_vec stretch =
        inki_vec_of(1, 2.5F, 2.5F); /* a ramp copes better with light than hue */
    inki_vec centers[INKI_MOST_SUBPALETTES] = {0};
    for (int32_t round = 0; means && round < target->subpalette_count + RGB_GROUPING_ROUNDS;
         round++) {
        int32_t groups = INKI_MIN(round + 1, target->subpalette_count);
        inki_rgb_entry_sums sums[INKI_MOST_SUBPALETTES] = {0};
        float furthest = 0;
        inki_vec outlier = means[0];
        for (int32_t cell = 0; cell < cells; cell++) {
            inki_finalists nearest = {.most = 1};
            for (int32_t n = 0; n < groups; n++) {
                inki_vec off = inki_vec_mul(inki_vec_sub(means[cell], centers[n]), stretch);
                inki_finalists_offer(&nearest, n, inki_vec_dot(off, off));
            }
            sample->cell_sets[cell] = (uint8_t)nearest.ids[0];
            sums[nearest.ids[0]].sum = inki_vec_add(sums[nearest.ids[0]].sum, means[cell]);
            sums[nearest.ids[0]].pixels++;
            outlier = nearest.costs[0] > furthest ? means[cell] : outlier;
            furthest = INKI_MAX(furthest, nearest.costs[0]);
        }
        for (int32_t n = 0; n < target->subpalette_count; n++) {
            centers[n] =
                sums[n].pixels > 0 ? inki_vec_scale(sums[n].sum, 1 / sums[n].pixels) : outlier;
        }
    }
    for (int32_t entry = 0; entry < target->swatches.count; entry++) {
        inki_vec start = centers[entry / target->colors];
        start.lane[0] += 0.2F * ((float)(entry % target->colors) / (float)target->colors - 0.5F);
        rgb_place_entry(&target->swatches, entry, start);
    }
    return means != NULL;
}

/* The entry of a sub-palette that would be missed least: one that is near another, or little
 * used. */
static int32_t rgb_least_missed(const inki_rgb_search *search, int32_t subpalette, float *loss)
{
    const inki_shortlist *set = &search->sets[subpalette];
    const inki_vec *oklab = search->target->swatches.oklab;
    inki_finalists least = {.most = 1};
    for (int32_t n = 0; n < set->count; n++) {
        float gap = 4;
        for (int32_t other = 0; other < set->count; other++) {
            float distance = inki_vec_distance2(oklab[set->index[n]], oklab[set->index[other]]);
            gap = other == n ? gap : INKI_MIN(gap, distance);
        }
        if (!inki_rgb_is_backdrop(search->target, set->index[n])) {
            inki_finalists_offer(&least, set->index[n], gap * search->sums[set->index[n]].pixels);
        }
    }
    *loss = least.costs[0];
    return least.ids[0];
}

/* Moves each entry to the mean of its pixels. If it may `jump`, one entry of each sub-palette goes
 * instead to the pixel that is served worst, where that looks like a gain. */
static void rgb_move_to_means(inki_rgb_search *search, const inki_draft *sample, bool jump)
{
    inki_swatches *swatches = &search->target->swatches;
    float errors[INK_MAX_COLORS] = {0};
    float worst_errors[INK_MAX_COLORS] = {0};
    inki_vec worst[INK_MAX_COLORS] = {0};
    memset(search->sums, 0, sizeof search->sums);
    for (size_t at = 0; at < inki_picture_area(sample->picture); at++) {
        if (inki_is_solid(sample->picture.pixels[at])) {
            uint8_t entry = sample->indices[at];
            inki_vec oklab = inki_oklab_of(search->gamma, sample->picture.pixels[at]);
            float error = inki_vec_distance2(oklab, swatches->oklab[entry]);
            search->sums[entry].sum = inki_vec_add(search->sums[entry].sum, oklab);
            search->sums[entry].pixels++;
            errors[entry] += error;
            worst[entry] = error >= worst_errors[entry] ? oklab : worst[entry];
            worst_errors[entry] = INKI_MAX(worst_errors[entry], error);
        }
    }
    for (int32_t entry = 0; entry < swatches->count; entry++) {
        const inki_rgb_entry_sums *sums = &search->sums[entry];
        if (sums->pixels > 0) {
            rgb_place_entry(swatches, entry, inki_vec_scale(sums->sum, 1 / sums->pixels));
        }
    }
    for (int32_t n = 0; jump && n < search->target->subpalette_count; n++) {
        const inki_shortlist *set = &search->sets[n];
        uint8_t neediest = set->index[set->count - 1];
        for (int32_t at = 0; at < set->count; at++) {
            neediest = errors[set->index[at]] > errors[neediest] ? set->index[at] : neediest;
        }
        float loss;
        int32_t spare = rgb_least_missed(search, n, &loss);
        if (loss < 0.6F * errors[neediest] && spare != neediest) {
            rgb_place_entry(swatches, spare, worst[neediest]);
        }
    }
}

static bool rgb_refine(inki_job *job, inki_rgb_search *search, inki_draft *sample, int32_t rounds)
{
    inki_console_draft *target = search->target;
    inki_field *field =
        inki_field_create(job, target->weights, sample->picture.width, sample->picture.height);
    if (!field) {
        return false;
    }
    inki_field_aim(job, field, sample, 0, sample->picture.height);
    search->carry = 0.8F;
    int32_t free_rounds = rounds * 2 / 3;
    for (int32_t round = 0; round < rounds && inki_job_report(job, round, rounds); round++) {
        inki_field_measure(job, field);
        inki_field_sweep(job, field, 0, inki_band_count(sample->picture.height), INKI_HEAT,
                         (uint32_t)round);
        inki_move_entries(&search->mover, field, &target->swatches, search->fixed,
                          round < free_rounds ? 0.6F : 0);
        if (round >= free_rounds) {
            inki_rgb_round_entries(search, (float)(round + 1 - free_rounds) /
                                               (float)(rounds - free_rounds));
        }
        rgb_link_sets(search);
        if (round % 3 == 2) {
            rgb_assign(job, search, sample);
        }
    }
    return inki_job_ok(job);
}

/* Makes `sample` a draft of the picture or, if that is large, of cells from all over it. */
static bool rgb_begin_sample(inki_job *job, inki_rgb_search *search, inki_draft *sample)
{
    const inki_draft *whole = &search->target->draft;
    inki_picture picture = whole->picture;
    int32_t cells = inki_cell_count(whole);
    if (cells > RGB_SAMPLE_CELLS) {
        inki_picture_create(
            job, &picture,
            (ink_point){RGB_SAMPLE_COLUMNS * 8, RGB_SAMPLE_CELLS / RGB_SAMPLE_COLUMNS * 8});
    }
    inki_draft_begin(job, sample, picture, &search->target->swatches);
    sample->sets = search->sets;
    sample->cell_sets = inki_job_take(job, (size_t)inki_cell_count(sample), 1);
    for (int32_t cell = 0; sample->cell_sets && cell < inki_cell_count(sample); cell++) {
        int64_t from = (int64_t)cell * cells / inki_cell_count(sample);
        for (int32_t pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
            size_t at = inki_cell_at(sample, cell, pixel);
            picture.pixels[at] = whole->picture.pixels[inki_cell_at(whole, (int32_t)from, pixel)];
            sample->pinned[at] = !inki_is_solid(picture.pixels[at]);
        }
    }
    return sample->cell_sets != NULL;
}

static bool rgb_find_subpalettes(inki_job *job, inki_rgb_search *search)
{
    inki_draft sample;
    if (!rgb_begin_sample(job, search, &sample) || !rgb_group_cells(job, search, &sample)) {
        return false;
    }
    inki_job_stage(job, 0.2F);
    for (int round = 0; round < RGB_MEANS_ROUNDS && inki_job_report(job, round, RGB_MEANS_ROUNDS);
         round++) {
        rgb_assign(job, search, &sample);
        rgb_move_to_means(search, &sample, round < RGB_MEANS_ROUNDS - 4);
    }
    rgb_assign(job, search, &sample);
    inki_job_stage(job, 0.6F);
    if (job->options.dither != INK_DITHER_NONE) {
        rgb_refine(job, search, &sample, job->options.dither == INK_DITHER_BEST ? 18 : 6);
    }
    inki_rgb_round_entries(search, 1);
    inki_draft *whole = &search->target->draft;
    if (inki_job_ok(job) && sample.picture.pixels == whole->picture.pixels) {
        memcpy(search->target->subpalettes, sample.cell_sets, (size_t)inki_cell_count(whole));
    }
    whole->cell_sets = search->target->subpalettes;
    rgb_assign(job, search, whole);
    return inki_job_ok(job);
}

/* With one sub-palette of 256, this is the palette of any indexed picture. */
static bool rgb_find_one_palette(inki_job *job, inki_rgb_search *search)
{
    inki_console_draft *target = search->target;
    inki_swatches *swatches = &target->swatches;
    inki_draft sample;
    inki_histogram histogram;
    bool exact[INK_MAX_COLORS] = {false};
    if (!rgb_begin_sample(job, search, &sample) ||
        !inki_histogram_begin(job, &histogram, (int32_t)inki_picture_area(sample.picture))) {
        return false;
    }
    for (size_t at = 0; at < inki_picture_area(sample.picture); at++) {
        inki_histogram_add(&histogram, inki_with_alpha(sample.picture.pixels[at], 255));
    }
    swatches->count = target->has_holes;
    inki_job_stage(job, 0.2F);
    inki_cluster(job, swatches, INK_MAX_COLORS, &histogram, exact);
    inki_job_stage(job, 0.5F);
    if (inki_job_ok(job) && job->options.dither == INK_DITHER_BEST) {
        inki_refine_palette(job, swatches, exact, sample.picture, target->weights, 6);
    }
    for (int32_t entry = target->has_holes; entry < swatches->count; entry++) {
        inki_rgb_round_entry(search, entry);
    }
    return inki_job_ok(job);
}

static void rgb_sort_subpalettes(const inki_job *job, inki_console_draft *target)
{
    inki_swatches *swatches = &target->swatches;
    ink_rgba colors[INK_MAX_COLORS];
    for (int32_t entry = 0; entry < swatches->count; entry++) {
        ink_rgba color = swatches->colors[inki_rgb_is_backdrop(target, entry) ? 0 : entry];
        int32_t first = entry - entry % target->colors + target->console->info.shares_backdrop;
        int32_t at = entry;
        for (; at > first && inki_luma(colors[at - 1]) > inki_luma(color); at--) {
            colors[at] = colors[at - 1];
        }
        colors[at] = color;
    }
    for (int32_t entry = 0; entry < swatches->count; entry++) {
        inki_swatches_set(swatches, &job->gamma, entry, colors[entry], true);
    }
}

bool inki_choose_rgb_subpalettes(inki_job *job, inki_console_draft *target)
{
    const inki_allocation *mark = job->allocations;
    inki_rgb_search *search = inki_job_take(job, 1, sizeof *search);
    if (!search) {
        return false;
    }
    search->gamma = &job->gamma;
    search->target = target;
    search->grey = true;
    for (size_t at = 0; at < inki_picture_area(target->draft.picture); at++) {
        search->grey = search->grey && inki_is_neutral(target->draft.picture.pixels[at]);
    }
    target->subpalette_count = target->console->info.subpalettes;
    for (int32_t entry = 0; entry < target->subpalette_count * target->colors; entry++) {
        search->fixed[entry] = inki_rgb_is_backdrop(target, entry) && (entry || target->has_holes);
        inki_swatches_set(&target->swatches, &job->gamma, entry, INKI_BLACK, !search->fixed[entry]);
    }
    if ((target->colors > INKI_SHORTLIST ? rgb_find_one_palette : rgb_find_subpalettes)(job,
                                                                                        search)) {
        rgb_sort_subpalettes(job, target);
    }
    inki_job_rewind(job, mark);
    return inki_job_ok(job);
}
