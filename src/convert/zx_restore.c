/* Undoing JPEG on a Spectrum screen. It keeps each pixel's luma fairly well, but shares colour over
 * 2x2 blocks. So luma tells ink from paper, and a pair is judged by the colour that its blocks
 * would have. */
#include "convert/flat.h"
#include "convert/zx_cells.h"

typedef struct cell_fit {
    float error;  /* the mean, squared */
    uint64_t ink; /* a bit for each pixel */
    uint8_t pair[2];
} cell_fit;

static cell_fit fit_pair(const inki_vec *pixels, int32_t area, const inki_vec *colors, int paper,
                         int ink)
{
    cell_fit fit = {.pair = {(uint8_t)paper, (uint8_t)ink}};
    inki_vec way =
        inki_vec_mul(inki_vec_sub(colors[ink], colors[paper]), inki_vec_of(1, 0.1F, 0.1F));
    inki_vec middle = inki_vec_scale(inki_vec_add(colors[ink], colors[paper]), 0.5F);
    inki_vec blocks[INKI_CELL_AREA / 4] = {0};
    for (int32_t n = 0; n < area; n++) {
        bool is_ink = inki_vec_dot(inki_vec_sub(pixels[n], middle), way) > 0;
        inki_vec off = inki_vec_sub(pixels[n], colors[is_ink ? ink : paper]);
        inki_vec *block = &blocks[n / 16 * 4 + n % 8 / 2];
        *block = inki_vec_add(*block, off);
        fit.ink |= (uint64_t)is_ink << n;
        fit.error += off.lane[0] * off.lane[0];
    }
    for (size_t n = 0; n < INKI_COUNT(blocks); n++) {
        fit.error +=
            (blocks[n].lane[1] * blocks[n].lane[1] + blocks[n].lane[2] * blocks[n].lane[2]) / 10;
    }
    fit.error /= (float)area;
    return fit;
}

static cell_fit fit_cell(const inki_draft *draft, int32_t cell, const inki_vec *colors)
{
    inki_vec pixels[INKI_CELL_AREA];
    int32_t area = inki_zx_cell_area(draft);
    for (int32_t n = 0; n < area; n++) {
        pixels[n] = inki_ycc_of(draft->picture.pixels[inki_zx_cell_at(draft, cell, n)]);
    }
    cell_fit best = {.error = INFINITY};
    for (int ink = 0; ink < 16; ink++) {
        for (int paper = ink & INK_ZX_BRIGHT; paper <= ink; paper++) {
            cell_fit fit = fit_pair(pixels, area, colors, paper, ink);
            /* A few stray pixels are more likely noise than a second colour. */
            fit.error *= paper == ink ? 0.8F : 1;
            best = fit.error < best.error ? fit : best;
        }
    }
    return best;
}

/* Gives the total error, or infinity unless nearly all of the cells that show anything fit well. */
static float fit_screen(const inki_draft *draft, int level, cell_fit *fits)
{
    const float most_error = 28 * 28;
    inki_vec colors[16];
    for (int n = 0; n < 16; n++) {
        uint8_t lit = (uint8_t)(n & INK_ZX_BRIGHT ? 255 : level);
        colors[n] = inki_ycc_of((ink_rgba){n & INK_ZX_RED ? lit : 0, n & INK_ZX_GREEN ? lit : 0,
                                           n & INK_ZX_BLUE ? lit : 0, 255});
    }
    float total = 0;
    int32_t good = 0;
    int32_t bad = 0;
    int32_t most_bad = inki_zx_cell_count(draft) / 12;
    for (int32_t cell = 0; cell < inki_zx_cell_count(draft) && bad < most_bad; cell++) {
        cell_fit fit = fits[cell] = fit_cell(draft, cell, colors);
        bool plain = fit.ink == 0 || fit.ink == UINT64_MAX >> (64 - inki_zx_cell_area(draft));
        total += fit.error;
        bad += fit.error > (plain ? most_error / 5 : most_error);
        good += !plain && fit.error <= most_error;
    }
    return bad < most_bad && good > 12 * bad ? total : INFINITY;
}

bool inki_zx_restore(inki_job *job, const inki_draft *draft)
{
    static const int levels[] = {0xD7, 0xCD, 0xC0}; /* those in common use */
    cell_fit *fits = inki_job_take(job, (size_t)inki_zx_cell_count(draft), sizeof *fits);
    int best = 0;
    float least = INFINITY;
    for (size_t n = 0; fits && n < INKI_COUNT(levels); n++) {
        float error = fit_screen(draft, levels[n], fits);
        best = error < least ? levels[n] : best;
        least = INKI_MIN(error, least);
    }
    if (!best) {
        return false;
    }
    fit_screen(draft, best, fits);
    for (int32_t cell = 0; cell < inki_zx_cell_count(draft); cell++) {
        for (int32_t n = 0; n < inki_zx_cell_area(draft); n++) {
            draft->picture.pixels[inki_zx_cell_at(draft, cell, n)] =
                draft->swatches->colors[fits[cell].pair[fits[cell].ink >> n & 1]];
        }
    }
    return true;
}
