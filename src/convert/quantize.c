#include "convert/quantize.h"

#include "convert/look.h"
#include "convert/refine.h"
#include "convert/translucent.h"

enum {
    SURVEY_COLORS = 1 << 16, /* the most that are grouped */
    SURVEY_TRANSLUCENT = 1 << 13,
    PATCH_SIDE = 16,
    PATCH_AREA = PATCH_SIDE * PATCH_SIDE,
    PATCHES_ACROSS = 16
};

/* What is kept of the pictures: it is the same size however many there are, and however large. */
typedef struct picture_survey {
    inki_histogram all;     /* every colour, if they are few */
    bool few;               /* whether they are */
    inki_histogram sampled; /* solid pixels, spread evenly */
    inki_histogram translucent;
    uint64_t translucent_pixels;
    bool has_clear;
    inki_picture mosaic; /* patches, spread evenly, to try dithers on */
    int32_t patches, most_patches;
    uint64_t pixels_seen, pixel_step, patches_seen, patch_step;
} picture_survey;

/* How much dithering is tried while the palette is refined. */
typedef struct refining_effort {
    int32_t patches, rounds;
} refining_effort;

static refining_effort effort_for(const inki_job *job)
{
    return job->options.dither == INK_DITHER_BEST ? (refining_effort){384, 24}
                                                  : (refining_effort){96, 4};
}

inki_weights inki_palette_weights(bool coarse)
{
    return (inki_weights){.fine = inki_vec_of(1, 1, 1),
                          .broad = inki_vec_of(0.2F, 0.6F, 0.6F),
                          .grain = coarse ? inki_vec_of(0.1F, 0.07F, 0.07F)
                                          : inki_vec_of(0.18F, 0.14F, 0.14F)};
}

bool inki_swatches_from(inki_swatches *swatches, const inki_gamma *gamma,
                        const ink_palette *palette)
{
    bool any = false;
    for (size_t index = 0; index < ink_palette_count(palette); index++) {
        bool usable = inki_is_matchable(palette, index);
        inki_swatches_set(swatches, gamma, (int32_t)index, palette->colors[index], usable);
        any = any || usable;
    }
    return any;
}

int32_t inki_clear_entry(const ink_palette *palette)
{
    for (size_t index = 0; index < ink_palette_count(palette); index++) {
        if (palette->colors[index].a == 0) {
            return (int32_t)index;
        }
    }
    return -1;
}

static int32_t patches_along(int32_t side)
{
    return (side + PATCH_SIDE - 1) / PATCH_SIDE;
}

/* Of each `step` things in turn one is taken, at random so as not to fall in step with a pattern.
 * This gives the first that is taken at or after `from`. */
static uint64_t next_sampled(uint64_t from, uint64_t step)
{
    uint64_t run = from / step;
    uint64_t taken = run * step + inki_scramble(run + 1) % step;
    return taken >= from ? taken : (run + 1) * step + inki_scramble(run + 2) % step;
}

static bool begin_survey(inki_job *job, picture_survey *survey, const ink_surface *const *sources,
                         size_t count, int32_t most_patches)
{
    uint64_t pixels = 0;
    uint64_t patches = 0;
    for (size_t n = 0; n < count && inki_job_ok(job); n++) {
        ink_point own = {sources[n]->width, sources[n]->height};
        ink_point size = inki_wanted_size(job, sources[n], own);
        job->status = inki_check_extent(size.x, size.y, "the result", job->options.error);
        pixels += (uint64_t)size.x * (uint64_t)size.y;
        patches += (uint64_t)patches_along(size.x) * (uint64_t)patches_along(size.y);
    }
    *survey = (picture_survey){.few = true,
                               .most_patches = (int32_t)INKI_MIN(patches, (uint64_t)most_patches),
                               .pixel_step = pixels / SURVEY_COLORS + 1,
                               .patch_step = patches / (uint64_t)most_patches + 1};
    int32_t capacity = (int32_t)INKI_MIN(pixels, SURVEY_COLORS);
    int32_t rows = (survey->most_patches + PATCHES_ACROSS - 1) / PATCHES_ACROSS;
    return inki_histogram_begin(job, &survey->all, capacity) &&
           inki_histogram_begin(job, &survey->sampled, capacity) &&
           inki_histogram_begin(job, &survey->translucent,
                                INKI_MIN(capacity, SURVEY_TRANSLUCENT)) &&
           inki_picture_create(job, &survey->mosaic,
                               (ink_point){PATCHES_ACROSS * PATCH_SIDE, rows * PATCH_SIDE});
}

static void survey_colors(picture_survey *survey, inki_picture picture)
{
    size_t area = inki_picture_area(picture);
    for (size_t at = 0; at < area && survey->few; at++) {
        survey->few = inki_histogram_add(&survey->all, picture.pixels[at]) >= 0;
    }
    for (size_t at = 0; at < area; at++) {
        survey->has_clear |= !inki_is_solid(picture.pixels[at]);
        survey->translucent_pixels += inki_is_translucent(picture.pixels[at]);
    }
    /* These are visited in a scattered order, as the histogram may fill before the end. */
    for (uint64_t n = 0; n < area && survey->translucent_pixels > 0; n++) {
        ink_rgba color = picture.pixels[n * 2654435761U % area];
        if (inki_is_translucent(color)) {
            inki_histogram_add(&survey->translucent, color);
        }
    }
    uint64_t start = survey->pixels_seen;
    survey->pixels_seen += area;
    for (uint64_t n = next_sampled(start, survey->pixel_step); n < survey->pixels_seen;
         n = next_sampled(n + 1, survey->pixel_step)) {
        if (inki_is_solid(picture.pixels[n - start])) {
            inki_histogram_add(&survey->sampled, inki_with_alpha(picture.pixels[n - start], 255));
        }
    }
}

static void survey_patches(picture_survey *survey, inki_picture picture)
{
    int32_t columns = patches_along(picture.width);
    uint64_t start = survey->patches_seen;
    survey->patches_seen += (uint64_t)columns * (uint64_t)patches_along(picture.height);
    for (uint64_t n = next_sampled(start, survey->patch_step);
         n < survey->patches_seen && survey->patches < survey->most_patches;
         n = next_sampled(n + 1, survey->patch_step), survey->patches++) {
        int32_t left = (int32_t)(n - start) % columns * PATCH_SIDE;
        int32_t top = (int32_t)(n - start) / columns * PATCH_SIDE;
        ink_rgba *to = survey->mosaic.pixels + survey->patches % PATCHES_ACROSS * PATCH_SIDE +
                       survey->patches / PATCHES_ACROSS * PATCHES_ACROSS * PATCH_AREA;
        for (int32_t y = top; y < INKI_MIN(top + PATCH_SIDE, picture.height); y++) {
            memcpy(to + (y - top) * survey->mosaic.width, picture.pixels + y * picture.width + left,
                   (size_t)INKI_MIN(PATCH_SIDE, picture.width - left) * sizeof *to);
        }
    }
}

/* Whether a picture's colour can be shown by an entry that is there already. */
static bool holds_color(const inki_swatches *swatches, ink_rgba color)
{
    for (int32_t index = 0; index < swatches->count; index++) {
        ink_rgba entry = swatches->colors[index];
        bool same = inki_color_key(entry) == inki_color_key(color) || (!entry.a && !color.a);
        if (same && (swatches->usable[index] || entry.a < 255)) {
            return true;
        }
    }
    return false;
}

static void append_entry(const inki_job *job, inki_swatches *swatches, ink_rgba color)
{
    inki_swatches_set(swatches, &job->gamma, swatches->count, color, color.a == 255);
}

/* Adds the pictures' own colours, if there is room for all of them. */
static bool add_exact_colors(const inki_job *job, inki_swatches *swatches,
                             const inki_histogram *all)
{
    int32_t start = swatches->count;
    for (int32_t n = 0; n < all->count; n++) {
        if (!holds_color(swatches, all->bins[n].color)) {
            if (swatches->count == job->options.colors) {
                swatches->count = start;
                return false;
            }
            append_entry(job, swatches, all->bins[n].color);
        }
    }
    return true;
}

/* Sampling misses small details, so it is used only where the colours are too many to count. */
static void count_every_color(picture_survey *survey)
{
    inki_histogram *all = &survey->all;
    int32_t solid = 0;
    for (int32_t n = 0; n < all->count; n++) {
        if (inki_is_solid(all->bins[n].color)) {
            inki_bin bin = {inki_with_alpha(all->bins[n].color, 255), all->bins[n].count};
            all->bins[solid++] = bin;
        }
    }
    survey->sampled = (inki_histogram){.bins = all->bins, .count = solid};
}

/* Translucent pixels get from an eighth to a half of the room, by how many they are. */
static void add_translucent_colors(const inki_job *job, inki_swatches *swatches,
                                   const picture_survey *survey)
{
    ink_rgba colors[INK_MAX_COLORS];
    int32_t room = job->options.colors - swatches->count;
    float share = inki_clamp_float((float)survey->translucent_pixels / (float)survey->pixels_seen,
                                   0.125F, 0.5F);
    int32_t most = INKI_MIN((int32_t)(share * (float)room) + 1, room / 2);
    int32_t count = inki_cluster_translucent(&survey->translucent, colors, most);
    for (int32_t n = 0; n < count; n++) {
        append_entry(job, swatches, colors[n]);
    }
}

static bool add_fitted_colors(inki_job *job, inki_swatches *swatches, picture_survey *survey,
                              float share)
{
    bool fixed[INK_MAX_COLORS] = {false};
    memset(fixed, true, (size_t)swatches->count);
    if (survey->few) {
        count_every_color(survey);
    }
    if (swatches->count == job->options.colors) {
        return true;
    }
    if (survey->sampled.count == 0) {
        append_entry(job, swatches, INKI_BLACK);
        return true;
    }
    ink_dither dither = job->options.dither;
    inki_job_stage(job, dither == INK_DITHER_BEST ? share / 8 : share / 2);
    if (!inki_cluster(job, swatches, job->options.colors, &survey->sampled, fixed)) {
        return false;
    }
    if (dither == INK_DITHER_NONE) {
        return true;
    }
    inki_job_stage(job, share);
    return inki_refine_palette(job, swatches, fixed, survey->mosaic, inki_palette_weights(false),
                               effort_for(job).rounds);
}

static bool sorts_before(ink_rgba color, ink_rgba other)
{
    return other.a && (!color.a || inki_luma(color) < inki_luma(other));
}

/* Transparent, then dark to light, which is how an artist would rather find them. Only the colours
 * move: the swatches are no good for searching afterwards. */
static void sort_made_entries(inki_swatches *swatches, int32_t first)
{
    for (int32_t next = first + 1; next < swatches->count; next++) {
        ink_rgba color = swatches->colors[next];
        int32_t at = next;
        for (; at > first && sorts_before(color, swatches->colors[at - 1]); at--) {
            swatches->colors[at] = swatches->colors[at - 1];
        }
        swatches->colors[at] = color;
    }
}

static bool choose_entries(inki_job *job, inki_swatches *swatches, picture_survey *survey,
                           float share)
{
    const ink_palette *locked = job->options.locked;
    bool has_usable = inki_swatches_from(swatches, &job->gamma, locked);
    bool add_clear = survey->has_clear && inki_clear_entry(locked) < 0;
    int32_t first_made = swatches->count;
    if (first_made <= job->options.colors && survey->few &&
        add_exact_colors(job, swatches, &survey->all)) {
        sort_made_entries(swatches, first_made);
        return true;
    }
    int32_t least = swatches->count + add_clear + !has_usable;
    if (least > job->options.colors) {
        return INKI_JOB_FAIL(job, INK_ERROR_PALETTE,
                             "a palette of %ld is too small: with %ld locked and %d for "
                             "transparency, it needs at least %ld entries",
                             (long)job->options.colors, (long)swatches->count, add_clear,
                             (long)least);
    }
    if (add_clear) {
        append_entry(job, swatches, (ink_rgba){0});
    }
    if (job->options.keep_alpha) {
        add_translucent_colors(job, swatches, survey);
    }
    if (!add_fitted_colors(job, swatches, survey, share)) {
        return false;
    }
    sort_made_entries(swatches, first_made);
    return true;
}

static bool make_palette_of(inki_job *job, ink_palette **palette, const inki_swatches *swatches)
{
    job->status = ink_palette_create(
        palette, INK_PALETTE(.copy = job->options.locked, .count = (size_t)swatches->count,
                             .allocator = job->options.allocator, .error = job->options.error));
    if (inki_job_ok(job)) {
        job->status = ink_palette_set(*palette, 0, swatches->colors, (size_t)swatches->count);
    }
    return inki_job_ok(job);
}

bool inki_load_for_quantizing(inki_job *job, inki_picture *picture, const ink_surface *source)
{
    inki_target target = {.per_cell = job->options.colors, .in_all = job->options.colors};
    /* A palette that is made for the picture suits it as it is. */
    job->options.look = job->options.look == INK_LOOK_AUTO ? INK_LOOK_FAITHFUL : job->options.look;
    return inki_picture_load(job, picture, source) && inki_apply_look(job, *picture, target);
}

bool inki_quantize(inki_job *job, ink_palette **palette, const ink_surface *const *sources,
                   size_t count, const inki_picture *loaded, float share)
{
    const inki_allocation *mark = job->allocations;
    picture_survey survey;
    inki_swatches *swatches = inki_job_take(job, 1, sizeof *swatches);
    if (!swatches || !begin_survey(job, &survey, sources, count, effort_for(job).patches)) {
        return false;
    }
    for (size_t n = 0; n < count; n++) {
        const inki_allocation *before = job->allocations;
        inki_picture picture = loaded ? *loaded : (inki_picture){0};
        if (!inki_job_report(job, 0, 1) ||
            (!loaded && !inki_load_for_quantizing(job, &picture, sources[n]))) {
            return false;
        }
        survey_colors(&survey, picture);
        survey_patches(&survey, picture);
        inki_job_rewind(job, before);
    }
    if (choose_entries(job, swatches, &survey, share)) {
        make_palette_of(job, palette, swatches);
    }
    inki_job_rewind(job, mark);
    return inki_job_ok(job);
}
