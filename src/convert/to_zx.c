/* Converting to a Spectrum screen. */
#include "base/color.h"
#include "convert/screen.h"
#include "convert/zx_cells.h"

/* The Spectrum's colour that a pixel is at one of the levels in common use, or -1. */
static int spectrum_color_of(ink_rgba color)
{
    int level = INKI_MAX(color.r, INKI_MAX(color.g, color.b));
    bool pure = (!color.r || color.r == level) && (!color.g || color.g == level) &&
                (!color.b || color.b == level);
    if (!pure || (level != 0 && level != 255 && (level < 192 || level > 215))) {
        return -1;
    }
    return (color.b ? INK_ZX_BLUE : 0) | (color.r ? INK_ZX_RED : 0) | (color.g ? INK_ZX_GREEN : 0) |
           (level == 255 ? INK_ZX_BRIGHT : 0);
}

/* Art drawn for the Spectrum that breaks its rules here and there is moved to our levels, so that
 * its legal cells are recognised and come through as they are. */
static void adopt_spectrum_levels(inki_picture picture, const inki_swatches *swatches)
{
    size_t area = inki_picture_area(picture);
    size_t strangers = 0;
    for (size_t at = 0; at < area; at++) {
        strangers += spectrum_color_of(picture.pixels[at]) < 0;
    }
    for (size_t at = 0; at < area && strangers < area / 4; at++) {
        int index = spectrum_color_of(picture.pixels[at]);
        picture.pixels[at] = index < 0 ? picture.pixels[at] : swatches->colors[index];
    }
}

static void write_spectrum_bytes(uint8_t *bytes, const inki_draft *draft)
{
    for (int32_t y = 0; y < INK_ZX_HEIGHT; y++) {
        for (int32_t x = 0; x < INK_ZX_WIDTH; x++) {
            const uint8_t *pair = inki_draft_choices(draft, x, y)->index;
            bool ink = draft->indices[inki_draft_at(draft, x, y)] == pair[1];
            bytes[INK_ZX_PIXEL_OFFSET(x, y)] |= (uint8_t)(ink << (7 - x % 8));
            /* The paper's BRIGHT bit lands on bit 6. */
            bytes[INK_ZX_ATTRIBUTE_OFFSET(x, y)] = (uint8_t)(pair[0] << 3 | (pair[1] & 7));
        }
    }
}

static const uint8_t *dither_for_spectrum(inki_job *job, inki_picture picture)
{
    ink_palette *usual = NULL;
    if (inki_job_ok(job)) {
        job->status =
            ink_zx_palette_create(&usual, INK_ZX_PALETTE(.allocator = job->options.allocator,
                                                         .error = job->options.error));
    }
    inki_draft draft;
    inki_swatches *swatches = inki_screen_swatches(job, picture, usual);
    uint8_t *bytes = inki_job_take(job, INK_ZX_SCREEN_BYTES, 1);
    if (!swatches || !bytes || !inki_draft_begin(job, &draft, picture, swatches)) {
        return NULL;
    }
    adopt_spectrum_levels(picture, swatches);
    if (!inki_zx_choose(job, &draft)) {
        return NULL;
    }
    write_spectrum_bytes(bytes, &draft);
    return bytes;
}

ink_status ink_convert_zx(ink_zx_screen **screen, const ink_surface *picture,
                          const ink_convert_options *options)
{
    inki_job job;
    inki_picture fitted;
    ink_zx_screen *made = NULL;
    if (inki_job_begin(&job, options) && inki_job_check_call(&job, screen, picture) &&
        inki_screen_load(&job, &fitted, picture, INK_MACHINE_ZX)) {
        ink_report *legal = inki_screen_if_legal(&job, picture, fitted, INK_MACHINE_ZX);
        const uint8_t *bytes =
            legal ? ink_zx_bytes(ink_report_zx(legal), NULL) : dither_for_spectrum(&job, fitted);
        if (bytes) {
            job.status = ink_zx_create(&made, INK_ZX(.bytes = bytes, .length = INK_ZX_SCREEN_BYTES,
                                                     .allocator = job.options.allocator,
                                                     .error = job.options.error));
        }
        ink_report_destroy(legal);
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
