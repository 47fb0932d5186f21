/* Converting to a Spectrum screen. */
#include "convert/look.h"
#include "convert/retouch.h"
#include "convert/screen.h"
#include "convert/zx_cells.h"

/* Of the two colours in a cell, the one that the screen has more of becomes the paper. So a pair is
 * the same way round everywhere, and a blank area has no bit set. ULAplus leaves no choice. */
static void put_common_colors_first(inki_shortlist *pairs, const inki_draft *draft)
{
    size_t counts[8] = {0};
    for (size_t at = 0; at < inki_picture_area(draft->picture); at++) {
        counts[draft->indices[at] & 7]++;
    }
    for (int n = 0; n < INKI_ZX_PAIRS; n++) {
        const uint8_t *pair = draft->sets[n].index;
        bool swap = counts[pair[1] & 7] > counts[pair[0] & 7];
        inki_shortlist_fill(&pairs[n], draft->swatches, (uint8_t[]){pair[swap], pair[!swap]}, 2);
    }
}

static void write_spectrum_bytes(uint8_t *bytes, const inki_draft *draft, ink_zx_layout layout,
                                 bool ulaplus)
{
    for (int32_t y = 0; y < INK_ZX_HEIGHT; y++) {
        for (int32_t x = 0; x < INK_ZX_WIDTH; x++) {
            const inki_shortlist *set = inki_draft_choices(draft, x, y);
            const uint8_t *pair = set->index;
            bool ink = draft->indices[inki_draft_at(draft, x, y)] != pair[0];
            bytes[INK_ZX_PIXEL_OFFSET(x, y)] |= (uint8_t)(ink << (7 - x % 8));
            /* The paper's BRIGHT bit lands on bit 6. ULAplus's sets go by their attributes. */
            bytes[inki_zx_attribute_line(layout, y) + x / 8] =
                (uint8_t)(ulaplus ? set - draft->sets : pair[0] << 3 | (pair[1] & 7));
        }
    }
}

static bool dither_in_usual_colors(inki_job *job, inki_draft *draft, inki_swatches *swatches)
{
    bool is_art = inki_screen_adopt_levels(job, draft->picture, swatches);
    if (!inki_swatches_restrict(job, swatches)) {
        return false;
    }
    swatches->usable[INK_ZX_BLACK] = swatches->usable[INK_ZX_BRIGHT] =
        swatches->usable[INK_ZX_BLACK] || swatches->usable[INK_ZX_BRIGHT];
    inki_swatches_link(swatches);
    ink_look look = job->options.look;
    if (!is_art && (look == INK_LOOK_AUTO || look == INK_LOOK_FLAT)) {
        is_art = inki_zx_restore(job, draft);
    }
    inki_target target = {swatches, .per_cell = 2, .in_all = 15, .shared_bright = true};
    inki_shortlist *pairs = inki_job_take(job, INKI_ZX_PAIRS, sizeof *pairs);
    if (!pairs || (!is_art && !inki_apply_look(job, draft->picture, target)) ||
        !inki_zx_choose(job, draft)) {
        return false;
    }
    put_common_colors_first(pairs, draft);
    draft->sets = pairs;
    return true;
}

/* An entry is GGGRRRBB, and blue gets a third bit from the other two. */
static ink_rgba ulaplus_color(int entry)
{
    static const uint8_t levels[8] = {0x00, 0x24, 0x49, 0x6D, 0x92, 0xB6, 0xDB, 0xFF};
    return (ink_rgba){levels[entry >> 2 & 7], levels[entry >> 5],
                      levels[(entry & 3) << 1 | ((entry & 3) != 0)], 255};
}

/* A picture of a ULAplus screen, with its 64 entries, keeps them. */
static bool adopt_ulaplus_palette(const ink_surface *source, const inki_swatches *all,
                                  uint8_t *palette)
{
    bool fits = source->format == INK_FORMAT_INDEX8 &&
                ink_palette_count(source->palette) == INKI_ZX_ULAPLUS_BYTES;
    for (int n = 0; fits && n < INKI_ZX_ULAPLUS_BYTES; n++) {
        fits = false;
        for (int entry = 0; !fits && entry < all->count; entry++) {
            palette[n] = (uint8_t)entry;
            fits = all->usable[entry] &&
                   inki_color_key(all->colors[entry]) == inki_color_key(source->palette->colors[n]);
        }
    }
    return fits;
}

static bool dither_for_ulaplus(inki_job *job, inki_draft *draft, inki_swatches *swatches,
                               const ink_surface *source, uint8_t *palette)
{
    inki_swatches *all = inki_job_take(job, 1, sizeof *all);
    for (int entry = 0; all && entry < INK_MAX_COLORS; entry++) {
        inki_swatches_set(all, &job->gamma, entry, ulaplus_color(entry), true);
    }
    if (!all || !inki_swatches_restrict(job, all)) {
        return false;
    }
    inki_swatches_link(all);
    inki_target target = {all, .per_cell = 2, .in_all = INKI_ZX_ULAPLUS_BYTES};
    if (!adopt_ulaplus_palette(source, all, palette) &&
        (!inki_apply_look(job, draft->picture, target) ||
         !inki_zx_make_ulaplus(job, draft, all, palette))) {
        return false;
    }
    for (int n = 0; n < INKI_ZX_ULAPLUS_BYTES; n++) {
        inki_swatches_set(swatches, &job->gamma, n, all->colors[palette[n]], true);
    }
    inki_swatches_link(swatches);
    return inki_zx_choose(job, draft);
}

static const uint8_t *dither_for_spectrum(inki_job *job, inki_picture picture,
                                          const ink_surface *source)
{
    const ink_convert_options *options = &job->options;
    ink_palette *usual = NULL;
    if (inki_job_ok(job)) {
        job->status = ink_zx_palette_create(
            &usual, INK_ZX_PALETTE(.allocator = options->allocator, .error = options->error));
    }
    inki_draft draft;
    inki_swatches *swatches = inki_screen_swatches(job, picture, usual);
    uint8_t *bytes = inki_job_take(job, INKI_ZX_MAX_BYTES, 1);
    if (!swatches || !bytes || !inki_draft_begin(job, &draft, picture, swatches)) {
        return NULL;
    }
    swatches->count = 16;
    while (1 << draft.cell_height_log2 > inki_zx_cell_height(options->zx_layout)) {
        draft.cell_height_log2--;
    }
    uint8_t *palette = bytes + inki_zx_length(options->zx_layout, false);
    if (options->ulaplus ? !dither_for_ulaplus(job, &draft, swatches, source, palette)
                         : !dither_in_usual_colors(job, &draft, swatches)) {
        return NULL;
    }
    write_spectrum_bytes(bytes, &draft, options->zx_layout, options->ulaplus);
    return bytes;
}

static void make_spectrum_screen(inki_job *job, ink_zx_screen **screen, const ink_surface *source)
{
    const ink_convert_options *options = &job->options;
    ink_zx_layout layout = options->zx_layout;
    if (layout == INK_ZX_LAYOUT_BITMAP) {
        (void)INKI_JOB_FAIL(job, INK_ERROR_ARGUMENT,
                            "ink_convert_options.zx_layout must have attributes");
        return;
    }
    inki_picture fitted;
    if (!inki_screen_check_options(job, INK_MACHINE_ZX)) {
        return;
    }
    inki_screen_unframe(job, &source, INK_MACHINE_ZX);
    inki_job_pick_background(job, source);
    if (!inki_screen_fit(job, &fitted, source, INK_MACHINE_ZX, true)) {
        return;
    }
    ink_report *legal = options->ulaplus || inki_job_retouches(job)
                            ? NULL
                            : inki_screen_if_legal(job, source, fitted);
    const uint8_t *bytes =
        legal ? ink_zx_bytes(ink_report_zx(legal), NULL) : dither_for_spectrum(job, fitted, source);
    ink_zx_format format = layout == INK_ZX_LAYOUT_8X1   ? INK_ZX_FORMAT_MLT
                           : layout == INK_ZX_LAYOUT_8X2 ? INK_ZX_FORMAT_IFL
                                                         : INK_ZX_FORMAT_SCR;
    if (bytes) {
        job->status = ink_zx_create(
            screen,
            INK_ZX(.bytes = bytes, .length = inki_zx_length(layout, options->ulaplus),
                   .format = format, .allocator = options->allocator, .error = options->error));
    }
    ink_report_destroy(legal);
}

ink_status ink_convert_zx(ink_zx_screen **screen, const ink_surface *picture,
                          const ink_convert_options *options)
{
    inki_job job;
    ink_zx_screen *made = NULL;
    if (inki_job_begin(&job, options) && inki_job_check_call(&job, screen, picture)) {
        const ink_surface *source = inki_job_source(&job, picture);
        if (source) {
            make_spectrum_screen(&job, &made, source);
        }
    }
    if (inki_job_end(&job) != INK_OK) {
        ink_zx_destroy(made);
        made = NULL;
    }
    if (screen) {
        *screen = made;
    }
    return job.status;
}
