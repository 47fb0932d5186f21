/* Presenting, in bands of lines that share a palette and a row of cells. */
#include "backends/cpu/present.h"

/* Kernels keep a palette of up to this many entries in registers. */
enum { SMALL_PALETTE = 32 };

static uint32_t faded_word(const inki_presenter *state, uint32_t word)
{
    uint32_t faded = inki_mix_words(word, state->fade, (uint32_t)state->view->fade_amount);
    return (faded & ~INKI_ALPHA) | (word & INKI_ALPHA);
}

static uint32_t shown_word(const inki_presenter *state, ink_rgba color)
{
    uint32_t word = inki_word_of(color, state->window->format);
    return state->view->fade_amount ? faded_word(state, word) : word;
}

static void load_colors(inki_presenter *state, const ink_palette *palette, size_t count)
{
    if (!palette || (palette == state->palette && count <= state->filled)) {
        return;
    }
    /* A whole palette that neither cycles nor fades is kept from one frame to the next. */
    bool lasts = count == INK_MAX_COLORS && !palette->cycle_count && !state->view->fade_amount;
    uint64_t hash = lasts ? palette->hash + state->window->format : 0;
    state->palette = palette;
    state->filled = count;
    if (hash && hash == state->cpu->colors_hash) {
        return;
    }
    state->cpu->colors_hash = hash;
    inki_colors *colors = &state->cpu->colors;
    ink_rgba rotated[INK_MAX_COLORS];
    const ink_rgba *entries = palette->colors;
    if (palette->cycle_count) {
        inki_palette_at(palette, state->view->tick, rotated);
        entries = rotated;
    }
    ink_format format = state->window->format;
    inki_shading order = {inki_ignores_alpha(format) ? INK_FORMAT_RGBX32 : INK_FORMAT_RGBA32,
                          inki_is_blue_first(format), .opacity = 255, .key = INKI_ALPHA};
    state->cpu->kernels.shade((uint8_t *)colors->words, &entries->r, (int32_t)count, &order);
    if (state->view->fade_amount) {
        inki_fade_words(state->cpu, (uint8_t *)colors->words, count, state->fade,
                        (uint8_t)state->view->fade_amount);
    }
    for (size_t index = 0; index < count; index++) {
        inki_set_color(colors, index, inki_load_word(&colors->words[index]));
    }
}

static void show_indices(inki_presenter *state, uint8_t *dst, ptrdiff_t stride, ink_rect band)
{
    const ink_surface *target = state->canvas->target;
    const ink_palette *palette = inki_line_palette(state->view, band.y);
    inki_blit blit = {dst,
                      inki_pixel_at(target, band.x, band.y),
                      stride,
                      target->stride,
                      &state->cpu->colors,
                      band.width,
                      band.height,
                      .last_index = 255};
    if (target->stride == band.width && stride == 4 * band.width) {
        blit.width *= blit.height;
        blit.height = 1;
    }
    /* Reading one line costs less than loading all of its palette. */
    if (state->view->line_palette_count) {
        blit.last_index =
            state->cpu->kernels.highest(blit.src, blit.src_stride, blit.width, blit.height);
    } else if (palette->count <= SMALL_PALETTE) {
        blit.guess = (uint8_t)((palette->count - 1) | 15);
    }
    load_colors(state, palette, (size_t)(blit.last_index | (SMALL_PALETTE - 1)) + 1);
    state->cpu->kernels.lookup(&blit);
}

static void show_true_colors(inki_presenter *state, uint8_t *dst, ptrdiff_t stride, ink_rect band)
{
    const ink_surface *target = state->canvas->target;
    ink_format format = state->window->format;
    if (target->format == INK_FORMAT_INDEX8) {
        show_indices(state, dst, stride, band);
        return;
    }
    inki_shading order = {target->format, inki_is_blue_first(format), .opacity = 255,
                          .key = INKI_ALPHA};
    if (inki_ignores_alpha(format)) {
        order.format = inki_is_blue_first(target->format) ? INK_FORMAT_BGRX32 : INK_FORMAT_RGBX32;
    }
    for (int32_t y = 0; y < band.height; y++) {
        uint8_t *row = dst + y * stride;
        state->cpu->kernels.shade(row, inki_pixel_at(target, band.x, band.y + y), band.width,
                                  &order);
        if (state->view->fade_amount) {
            inki_fade_words(state->cpu, row, (size_t)band.width, state->fade,
                            (uint8_t)state->view->fade_amount);
        }
    }
}

static uint32_t cell_word(const inki_presenter *state, ink_color color)
{
    return INK_IS_INDEX(color) ? state->cpu->colors.words[color & 255]
                               : shown_word(state, inki_opaque(color));
}

/* The ink and paper at every `step`th pixel of the band, from its left. */
static void list_cell_words(const inki_presenter *state, uint32_t *ink, uint32_t *paper,
                            ink_rect band, int32_t step)
{
    const ink_cells *cells = state->canvas->cells;
    const ink_cell *cell =
        cells->grid + band.y / cells->cell_height * cells->columns + band.x / cells->cell_width;
    int32_t within = band.x % cells->cell_width;
    for (int32_t x = 0; x < band.width; x += step, within += step) {
        if (within >= cells->cell_width) {
            within = 0;
            cell++;
        }
        bool blinked = inki_is_blinked(*cell, state->view->tick);
        *ink++ = cell_word(state, blinked ? cell->paper : cell->ink);
        *paper++ = cell_word(state, blinked ? cell->ink : cell->paper);
    }
}

/* For cells of any width, pixel by pixel. Says whether any pixel is exempt. */
static bool show_any_cells(inki_presenter *state, uint8_t *dst, ptrdiff_t stride, ink_rect band)
{
    uint32_t *ink = state->cpu->gathered;
    uint32_t *paper = state->cpu->blended;
    unsigned seen = 0;
    if (band.width > 0) {
        list_cell_words(state, ink, paper, band, 1);
    }
    for (int32_t y = 0; y < band.height; y++) {
        const uint8_t *mask = inki_pixel_at(state->canvas->cells->mask, band.x, band.y + y);
        for (ptrdiff_t x = 0; x < band.width; x++) {
            uint32_t is_ink = 0 - (uint32_t)(mask[x] & INK_MASK_INK);
            inki_store_word(dst + y * stride + 4 * x, (ink[x] & is_ink) | (paper[x] & ~is_ink));
            seen |= mask[x];
        }
    }
    return seen & INK_MASK_EXEMPT;
}

/* For a band whose edges, and whose cells' edges, are multiples of 8. */
static bool show_byte_cells(inki_presenter *state, uint8_t *dst, ptrdiff_t stride, ink_rect band)
{
    inki_cpu *cpu = state->cpu;
    uint32_t ink[INKI_CHUNK / 8];
    uint32_t paper[INKI_CHUNK / 8];
    uint8_t *bits = (uint8_t *)cpu->gathered;
    int32_t count = band.width / 8;
    bool exempt = false;
    list_cell_words(state, ink, paper, band, 8);
    for (int32_t y = 0; y < band.height; y++) {
        exempt |= cpu->kernels.pack_mask(
            bits + y * count, inki_pixel_at(state->canvas->cells->mask, band.x, band.y + y), count);
    }
    cpu->kernels.paint_bits(
        &(inki_bit_run){dst, bits, stride, count, ink, paper, count, band.height});
    return exempt;
}

static void show_exempt_pixels(inki_presenter *state, uint8_t *dst, ptrdiff_t stride, ink_rect band)
{
    uint8_t *colors = (uint8_t *)state->cpu->blended;
    for (int32_t y = 0; y < band.height; y++) {
        const uint8_t *mask = inki_pixel_at(state->canvas->cells->mask, band.x, band.y + y);
        uint8_t *row = dst + y * stride;
        show_true_colors(state, colors, 0, (ink_rect){band.x, band.y + y, band.width, 1});
        for (ptrdiff_t x = 0; x < band.width; x++) {
            uint32_t exempt = 0 - (uint32_t)(mask[x] / INK_MASK_EXEMPT & 1);
            inki_store_word(row + 4 * x, (inki_load_word(colors + 4 * x) & exempt) |
                                             (inki_load_word(row + 4 * x) & ~exempt));
        }
    }
}

static void show_clash(inki_presenter *state, uint8_t *dst, ptrdiff_t stride, ink_rect band)
{
    load_colors(state, inki_line_palette(state->view, band.y), INK_MAX_COLORS);
    /* The whole bytes of the band, and what is left on each side of them. */
    int32_t before = INKI_MIN(-band.x & 7, band.width);
    int32_t whole = state->canvas->cells->cell_width % 8 ? 0 : (band.width - before) & ~7;
    int32_t done = whole ? before + whole : 0;
    bool exempt = false;
    if (whole) {
        exempt |=
            show_any_cells(state, dst, stride, (ink_rect){band.x, band.y, before, band.height});
        exempt |= show_byte_cells(state, dst + 4 * before, stride,
                                  (ink_rect){band.x + before, band.y, whole, band.height});
    }
    exempt |= show_any_cells(state, dst + 4 * done, stride,
                             (ink_rect){band.x + done, band.y, band.width - done, band.height});
    if (exempt) {
        show_exempt_pixels(state, dst, stride, band);
    }
}

void inki_show_band(inki_presenter *state, uint8_t *dst, ptrdiff_t stride, ink_rect band)
{
    (state->view->clash ? show_clash : show_true_colors)(state, dst, stride, band);
}

/* Enlarges one line of `band` into the window. The first and last pixels may be cut. */
static void enlarge_line(const inki_presenter *state, const uint32_t *words, ink_rect band,
                         int32_t line)
{
    const ink_view *view = state->view;
    const inki_kernels *kernels = &state->cpu->kernels;
    int32_t scale = view->scale_x;
    int64_t left = view->x + (int64_t)band.x * scale;
    int64_t top = view->y + (int64_t)line * view->scale_y;
    ink_rect area = inki_clip_edges(state->shown, left, top, left + (int64_t)band.width * scale,
                                    top + view->scale_y);
    uint8_t *row = inki_pixel_at(state->window, area.x, area.y);
    int32_t x = 0;
    if (area.x > left) {
        x = INKI_MIN((int32_t)(left + scale - area.x), area.width);
        kernels->fill(row, inki_load_word(words++), x);
    }
    int32_t whole = (area.width - x) / scale;
    kernels->widen(row + 4 * x, (const uint8_t *)words, whole, scale);
    x += whole * scale;
    if (x < area.width) {
        kernels->fill(row + 4 * x, inki_load_word(words + whole), area.width - x);
    }
    for (ptrdiff_t y = 1; y < area.height; y++) {
        memcpy(row + y * state->window->stride, row, 4 * (size_t)area.width);
    }
}

static void place_band(inki_presenter *state, ink_rect band, bool enlarged)
{
    const ink_view *view = state->view;
    uint32_t *words = state->cpu->shaded;
    uint8_t *dst = enlarged ? (uint8_t *)words
                            : inki_pixel_at(state->window, view->x + band.x, view->y + band.y);
    ptrdiff_t stride = enlarged ? 4 * band.width : state->window->stride;
    inki_show_band(state, dst, stride, band);
    for (int32_t y = 0; enlarged && y < band.height; y++) {
        enlarge_line(state, words + y * band.width, band, band.y + y);
    }
}

static int32_t lines_in_band(const inki_presenter *state, int32_t line, int32_t most)
{
    const ink_view *view = state->view;
    if (view->clash) {
        int32_t cell_height = state->canvas->cells->cell_height;
        most = INKI_MIN(most, cell_height - line % cell_height);
    }
    int32_t lines = (size_t)line < view->line_palette_count ? 1 : most;
    while (lines < most && inki_line_palette(view, line + lines) == inki_line_palette(view, line)) {
        lines++;
    }
    return lines;
}

static void show_enlarged(inki_presenter *state)
{
    const ink_view *view = state->view;
    int64_t across = (int64_t)state->shown.x - view->x;
    int64_t down = (int64_t)state->shown.y - view->y;
    int32_t left = (int32_t)(across / view->scale_x);
    int32_t right = (int32_t)((across + state->shown.width - 1) / view->scale_x) + 1;
    int32_t bottom = (int32_t)((down + state->shown.height - 1) / view->scale_y) + 1;
    bool enlarged = view->scale_x > 1 || view->scale_y > 1;
    /* An enlarged band goes through a chunk; any other should only stay in cache. */
    int32_t most = INKI_MAX((enlarged ? 1 : 32) * INKI_CHUNK / (right - left), 1);
    ink_rect band = {.y = (int32_t)(down / view->scale_y)};
    for (; band.y < bottom; band.y += band.height) {
        band.height = lines_in_band(state, band.y, INKI_MIN(most, bottom - band.y));
        for (band.x = left; band.x < right; band.x += band.width) {
            band.width = INKI_MIN(right - band.x, INKI_CHUNK);
            place_band(state, band, enlarged);
        }
    }
}

static void show_border(const inki_presenter *state)
{
    const ink_surface *window = state->window;
    uint32_t word = shown_word(state, inki_view_color(state->view, state->view->border));
    ink_rect shown = state->shown;
    for (int32_t y = 0; y < window->height; y++) {
        bool beside = y >= shown.y && y < shown.y + shown.height;
        int32_t resume = beside ? shown.x + shown.width : 0;
        state->cpu->kernels.fill(inki_pixel_at(window, 0, y), word, beside ? shown.x : 0);
        state->cpu->kernels.fill(inki_pixel_at(window, resume, y), word, window->width - resume);
    }
}

ink_status inki_cpu_present(ink_canvas *canvas, ink_surface *window, const ink_view *view)
{
    if (!window) {
        return INKI_FAIL(inki_canvas_error(canvas), INK_ERROR_ARGUMENT,
                         "the window is NULL: only an OpenGL canvas presents without a surface");
    }
    if (canvas->cpu->plain_only) {
        inki_plain_present(canvas, window, view);
        return INK_OK;
    }
    inki_presenter state = {
        canvas,
        canvas->cpu,
        view,
        window,
        inki_clip_edges((ink_rect){0, 0, window->width, window->height}, view->x, view->y,
                        view->x + (int64_t)view->width, view->y + (int64_t)view->height),
        .fade = inki_word_of(inki_view_color(view, view->fade), window->format)};
    if (view->border) {
        show_border(&state);
    }
    if (state.shown.width > 0) {
        view->scale_x && view->scale_y && !view->scanlines ? show_enlarged(&state)
                                                           : inki_show_resampled(&state);
    }
    return INK_OK;
}
