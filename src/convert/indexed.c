/* Converting to an indexed surface. */
#include "convert/look.h"
#include "convert/quantize.h"
#include "convert/retouch.h"
#include "convert/translucent.h"

static bool check_pictures(inki_job *job, const void *result, const ink_surface *const *pictures,
                           size_t count)
{
    bool complete = pictures && count > 0;
    for (size_t n = 0; complete && n < count; n++) {
        complete = pictures[n] != NULL;
    }
    return inki_job_check_call(job, result, complete ? pictures[0] : NULL);
}

/* Whether the picture is the source, pixel for pixel, and has indices worth keeping. */
static bool is_plain_indexed(const inki_job *job, const ink_surface *source)
{
    ink_point size = inki_wanted_size(job, source, (ink_point){source->width, source->height});
    return source->format == INK_FORMAT_INDEX8 && source->palette && size.x == source->width &&
           size.y == source->height && !inki_job_retouches(job);
}

static bool stays_within_palette(const ink_surface *source)
{
    uint8_t highest = 0;
    for (int32_t y = 0; y < source->height; y++) {
        const uint8_t *row = inki_pixel_at(source, 0, y);
        for (int32_t x = 0; x < source->width; x++) {
            highest = INKI_MAX(highest, row[x]);
        }
    }
    return highest < source->palette->count;
}

/* The artist's own palette, with its order and duplicates, if all share one that is small
 * enough. */
static const ink_palette *palette_in_common(const inki_job *job, const ink_surface *const *sources,
                                            size_t count)
{
    const ink_palette *palette = sources[0]->palette;
    if (job->options.locked || job->options.background != INK_UNSET ||
        job->options.look > INK_LOOK_FAITHFUL) {
        return NULL;
    }
    for (size_t n = 0; n < count; n++) {
        if (!is_plain_indexed(job, sources[n]) || sources[n]->palette->hash != palette->hash ||
            palette->count > (size_t)job->options.colors || !stays_within_palette(sources[n])) {
            return NULL;
        }
    }
    return palette;
}

static bool copy_palette(inki_job *job, ink_palette **copy, const ink_palette *palette)
{
    job->status =
        ink_palette_create(copy, INK_PALETTE(.copy = palette, .allocator = job->options.allocator,
                                             .error = job->options.error));
    return inki_job_ok(job);
}

static bool find_palette(inki_job *job, ink_palette **palette, const ink_surface *const *sources,
                         size_t count, const inki_picture *loaded, float share)
{
    const ink_palette *common = palette_in_common(job, sources, count);
    return common ? copy_palette(job, palette, common)
                  : inki_quantize(job, palette, sources, count, loaded, share);
}

static void make_shared_palette(inki_job *job, ink_palette **palette,
                                const ink_surface *const *pictures, size_t count)
{
    const ink_surface **sources = inki_job_take(job, count, sizeof(const ink_surface *));
    for (size_t n = 0; sources && n < count; n++) {
        sources[n] = inki_job_source(job, pictures[n]);
    }
    job->options.warn = NULL; /* the conversions that follow will say it all */
    if (sources && inki_job_ok(job)) {
        find_palette(job, palette, sources, count, NULL, 1);
    }
}

ink_status ink_convert_palette(ink_palette **palette, const ink_surface *const *pictures,
                               size_t count, const ink_convert_options *options)
{
    inki_job job;
    ink_palette *made = NULL;
    if (inki_job_begin(&job, options) && check_pictures(&job, palette, pictures, count)) {
        if (job.options.palette) {
            job.status = INKI_FAIL(job.options.error, INK_ERROR_ARGUMENT,
                                   "ink_convert_palette makes a palette, so it takes none: to "
                                   "start from one, give it as ink_convert_options.locked");
        } else {
            make_shared_palette(&job, &made, pictures, count);
        }
    }
    if (inki_job_end(&job) != INK_OK) {
        ink_palette_destroy(made);
        made = NULL;
    }
    if (palette) {
        *palette = made;
    }
    return job.status;
}

/* Pixels that need no dither. An indexed source keeps each index that means the same in both
 * palettes, so duplicates never merge; and any other pixel takes the first entry that equals it. */
typedef struct direct_matches {
    const ink_surface *source; /* if it has indices to keep */
    const ink_palette *palette;
    bool keep_alpha;
    inki_histogram colors[2]; /* of the entries that are opaque, and of those that are not */
    uint8_t entries[2][INK_MAX_COLORS];
} direct_matches;

static bool begin_direct_matches(inki_job *job, direct_matches *matches, const ink_surface *source,
                                 const ink_palette *palette, const inki_swatches *swatches)
{
    *matches = (direct_matches){.source = is_plain_indexed(job, source) ? source : NULL,
                                .palette = palette,
                                .keep_alpha = job->options.keep_alpha};
    if (!inki_histogram_begin(job, &matches->colors[0], INK_MAX_COLORS) ||
        !inki_histogram_begin(job, &matches->colors[1], INK_MAX_COLORS)) {
        return false;
    }
    for (size_t index = palette->count; index-- > 0;) {
        ink_rgba entry = palette->colors[index].a ? palette->colors[index] : (ink_rgba){0};
        bool seen_through = entry.a < 255;
        if (seen_through || swatches->usable[index]) {
            int32_t place = inki_histogram_add(&matches->colors[seen_through], entry);
            matches->entries[seen_through][place] = (uint8_t)index;
        }
    }
    return true;
}

static int32_t direct_entry(const direct_matches *matches, ink_rgba color, int32_t x, int32_t y)
{
    if (matches->source) {
        uint8_t own = *inki_pixel_at(matches->source, x, y);
        ink_rgba entry = matches->palette->colors[own];
        if (own < matches->palette->count &&
            (entry.a ? inki_color_key(entry) : 0) == inki_color_key(color)) {
            return own;
        }
    }
    bool seen_through = color.a < 255;
    int32_t place = inki_histogram_find(&matches->colors[seen_through], color);
    if (place < 0 && seen_through && matches->keep_alpha) {
        place = inki_nearest_translucent(&matches->colors[1], color);
    }
    return place < 0 ? -1 : matches->entries[seen_through][place];
}

/* What the pixels without a direct match need. */
typedef struct unmatched_pixels {
    bool clear, solid;
    size_t translucent;
} unmatched_pixels;

/* Pins the direct matches, and points every other transparent pixel at `clear`. */
static unmatched_pixels pin_direct_matches(inki_draft *draft, const direct_matches *matches,
                                           uint8_t clear)
{
    unmatched_pixels left = {0};
    for (int32_t y = 0; y < draft->picture.height; y++) {
        for (int32_t x = 0; x < draft->picture.width; x++) {
            size_t at = inki_draft_at(draft, x, y);
            ink_rgba color = draft->picture.pixels[at];
            int32_t entry = direct_entry(matches, color, x, y);
            draft->indices[at] = entry < 0 ? clear : (uint8_t)entry;
            draft->pinned[at] = entry >= 0;
            left.solid |= entry < 0 && inki_is_solid(color);
            left.clear |= entry < 0 && !inki_is_solid(color);
            left.translucent += entry < 0 && inki_is_translucent(color);
        }
    }
    return left;
}

/* Replaces the share in `palette` with a copy that ends in a transparent entry. */
static bool add_clear_entry(inki_job *job, ink_palette **palette)
{
    size_t count = (*palette)->count;
    ink_palette *longer = NULL;
    if (count == INK_MAX_COLORS) {
        return INKI_JOB_FAIL(job, INK_ERROR_PALETTE,
                             "the picture has transparent pixels, but the palette has 256 entries "
                             "and none is transparent: make one so, or give a background colour");
    }
    if (!copy_palette(job, &longer, *palette)) {
        return false;
    }
    ink_palette_destroy(*palette);
    *palette = longer;
    job->status = ink_palette_set(longer, count, &(ink_rgba){0}, 1);
    return inki_job_ok(job);
}

static bool dither_to_palette(inki_job *job, inki_draft *draft, inki_swatches *swatches)
{
    ink_convert_options *options = &job->options;
    if (!memchr(swatches->usable, true, (size_t)swatches->count)) {
        return INKI_JOB_FAIL(job, INK_ERROR_PALETTE,
                             "the palette has no entry that is opaque and not reserved");
    }
    inki_swatches_link(swatches);
    /* A made palette has had its look already. An ordered dither must hold still in an
     * animation. */
    if (!options->palette ||
        (options->look == INK_LOOK_AUTO && options->dither == INK_DITHER_ORDERED)) {
        options->look = INK_LOOK_FAITHFUL;
    }
    inki_target target = {swatches, .per_cell = INK_MAX_COLORS, .in_all = INK_MAX_COLORS};
    if (!inki_apply_look(job, draft->picture, target)) {
        return false;
    }
    inki_shortlist greys;
    if (swatches->grey_count > 0 && swatches->grey_count <= INKI_SHORTLIST) {
        inki_shortlist_fill(&greys, swatches, swatches->greys, swatches->grey_count);
        draft->greys = &greys;
    }
    bool search = options->dither == INK_DITHER_BEST;
    inki_job_stage(job, search ? 0.05F : 1);
    inki_dither(job, draft, options->dither);
    if (search) {
        inki_job_stage(job, 1);
        inki_weights weights =
            inki_palette_weights(inki_coarseness(job, draft->picture, target) > 0);
        /* Green and brown mix to the colour of skin, but at a pixel's real size they stay green and
         * brown. Mixing light with dark does no such harm. */
        if (options->look == INK_LOOK_VIVID) {
            weights.grain = inki_vec_of(0.07F, 0.5F, 0.28F);
        }
        inki_search(job, draft, weights);
    }
    draft->greys = NULL;
    return inki_job_ok(job);
}

static bool remap_picture(inki_job *job, ink_surface **result, const ink_surface *source,
                          inki_picture picture, ink_palette **palette)
{
    inki_draft draft;
    direct_matches matches;
    inki_swatches *swatches = inki_job_take(job, 1, sizeof *swatches);
    if (!swatches || !inki_draft_begin(job, &draft, picture, swatches)) {
        return false;
    }
    inki_swatches_from(swatches, &job->gamma, *palette);
    if ((job->options.allowed_count && !inki_swatches_restrict(job, swatches)) ||
        !begin_direct_matches(job, &matches, source, *palette, swatches)) {
        return false;
    }
    int32_t clear = inki_clear_entry(*palette);
    unmatched_pixels left = pin_direct_matches(
        &draft, &matches, (uint8_t)(clear < 0 ? (int32_t)(*palette)->count : clear));
    if ((left.clear && clear < 0 && !add_clear_entry(job, palette)) ||
        (left.solid && !dither_to_palette(job, &draft, swatches))) {
        return false;
    }
    if (left.translucent > 0) {
        inki_job_warn(job, INK_CHANGE_ALPHA, "%zu translucent pixels became opaque or transparent",
                      left.translucent);
    }
    job->status = ink_surface_create(
        result, INK_SURFACE(.width = picture.width, .height = picture.height, .palette = *palette,
                            .allocator = job->options.allocator, .error = job->options.error));
    for (int32_t y = 0; inki_job_ok(job) && y < picture.height; y++) {
        memcpy(ink_surface_row(*result, y), draft.indices + inki_draft_at(&draft, 0, y),
               (size_t)picture.width);
    }
    return inki_job_ok(job);
}

static void make_indexed(inki_job *job, ink_surface **result, const ink_surface *picture)
{
    inki_picture loaded;
    const ink_surface *source = inki_job_source(job, picture);
    ink_palette *palette = inki_palette_share(job->options.palette);
    if (source && (palette ? inki_picture_load : inki_load_for_quantizing)(job, &loaded, source)) {
        /* Making a palette takes as long as dithering about this many pixels. */
        float share = 300000 / (300000 + (float)inki_picture_area(loaded));
        if (palette || find_palette(job, &palette, &source, 1, &loaded, share)) {
            remap_picture(job, result, source, loaded, &palette);
        }
    }
    ink_palette_destroy(palette);
}

ink_status ink_convert(ink_surface **result, const ink_surface *picture,
                       const ink_convert_options *options)
{
    inki_job job;
    ink_surface *made = NULL;
    if (inki_job_begin(&job, options) && inki_job_check_call(&job, result, picture)) {
        make_indexed(&job, &made, picture);
    }
    if (inki_job_end(&job) != INK_OK) {
        ink_surface_destroy(made);
        made = NULL;
    }
    if (result) {
        *result = made;
    }
    return job.status;
}
