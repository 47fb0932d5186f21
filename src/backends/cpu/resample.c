/* Presenting at any size. Each line of the canvas is widened once, and rows are mixed from
 * those. */
#include "raster/resample.h"
#include "backends/cpu/present.h"

enum { RESAMPLED_COLUMNS = 1024 };

typedef struct resampler {
    inki_presenter *state;
    size_t width;                       /* of the part of the window in hand */
    int32_t left, right;                /* the canvas's columns that it shows */
    uint16_t firsts[RESAMPLED_COLUMNS]; /* counted from `left` */
    uint16_t mixed[RESAMPLED_COLUMNS];  /* the window's columns that have two taps, */
    uint8_t weights[RESAMPLED_COLUMNS]; /* and their weights */
    size_t mixed_count;
    uint32_t lines[2][RESAMPLED_COLUMNS];
    int32_t held[2]; /* which line each of those is */
} resampler;

/* Takes as many of the window's columns from `x` on as there is room for. */
static void list_taps(resampler *work, int32_t x)
{
    const inki_presenter *state = work->state;
    size_t most = (size_t)INKI_MIN(state->shown.x + state->shown.width - x, RESAMPLED_COLUMNS);
    work->mixed_count = 0;
    work->left = work->right = 0;
    for (work->width = 0; work->width < most; work->width++) {
        inki_taps taps = inki_taps_at((int64_t)x + (int64_t)work->width - state->view->x,
                                      state->view->width, state->canvas->target->width);
        work->left = work->width ? work->left : taps.first;
        if (taps.second - work->left >= INKI_CHUNK) {
            break;
        }
        work->right = taps.second + 1;
        work->firsts[work->width] = (uint16_t)(taps.first - work->left);
        work->mixed[work->mixed_count] = (uint16_t)work->width;
        work->weights[work->mixed_count] = taps.weight;
        work->mixed_count += taps.weight > 0;
    }
    work->held[0] = work->held[1] = -1;
}

static const uint8_t *widened_line(resampler *work, int32_t line)
{
    uint32_t *words = work->state->cpu->shaded;
    uint32_t *wide = work->lines[line % 2];
    if (work->held[line % 2] != line) {
        inki_show_band(work->state, (uint8_t *)words, 0,
                       (ink_rect){work->left, line, work->right - work->left, 1});
        for (size_t x = 0; x < work->width; x++) {
            wide[x] = words[work->firsts[x]];
        }
        for (size_t n = 0; n < work->mixed_count; n++) {
            size_t x = work->mixed[n];
            wide[x] = inki_mix_words(wide[x], words[work->firsts[x] + 1], work->weights[n]);
        }
        work->held[line % 2] = line;
    }
    return (const uint8_t *)wide;
}

static void resample_row(resampler *work, int32_t x, int32_t y)
{
    const ink_view *view = work->state->view;
    int32_t lines = work->state->canvas->target->height;
    uint8_t *dst = inki_pixel_at(work->state->window, x, y);
    inki_taps taps = inki_taps_at((int64_t)y - view->y, view->height, lines);
    const uint8_t *first = widened_line(work, taps.first);
    if (taps.weight) {
        work->state->cpu->kernels.mix(dst, first, widened_line(work, taps.second),
                                      (int32_t)work->width,
                                      (inki_mix_weights){.weights = taps.weight * 0x01010101U});
    } else {
        memcpy(dst, first, 4 * work->width);
    }
    uint8_t shade = inki_scanline_shade((int64_t)y - view->y, view->height, lines, view->scanlines);
    if (shade) {
        inki_fade_words(work->state->cpu, dst, work->width, 0, shade);
    }
}

void inki_show_resampled(inki_presenter *state)
{
    resampler work;
    work.state = state;
    ink_rect shown = state->shown;
    for (int32_t x = shown.x; x < shown.x + shown.width; x += (int32_t)work.width) {
        list_taps(&work, x);
        for (int32_t y = shown.y; y < shown.y + shown.height; y++) {
            resample_row(&work, x, y);
        }
    }
}
