/* The picture processor, line by line.
 *
 * As in the hardware, a line is first worked out as palette addresses, 0 to 31, eight pixels to a
 * word. The core's kernels then look those up, for several lines at once. */
#include "kernels/kernels.h"
#include "machines/nes/ppu.h"

enum {
    PPU_TILES_A_LINE = INKI_NES_COLUMNS + 1, /* the fine scroll shows part of one more */
    PPU_LINE_BYTES = INK_NES_WIDTH + 64,     /* with room for that, and for a sprite at 255 */
    PPU_SPRITE_ADDRESS = 16
};

/* The lines that one row of background tiles covers. */
typedef struct ppu_band {
    _Alignas(64) uint8_t addresses[8][PPU_LINE_BYTES];
    int32_t top, height;
    int32_t fine_x; /* where pixel 0 is in each line */
} ppu_band;

/* Where addresses go, and what they become there. */
typedef struct ppu_output {
    const ink_surface *target;
    inki_blit_kernel *kernel;
    union {
        inki_edits edits;
        inki_colors colors;
    } table;
} ppu_output;

static uint64_t ppu_load(const uint8_t *bytes)
{
    uint64_t eight;
    memcpy(&eight, bytes, sizeof eight);
    return eight;
}

static void ppu_store(uint8_t *bytes, uint64_t eight)
{
    memcpy(bytes, &eight, sizeof eight);
}

/* All ones in each byte whose value, its low two bits, is not 0. */
static uint64_t ppu_opaque(uint64_t addresses)
{
    return ((addresses | addresses >> 1) & inki_repeat_byte(1)) * 0xFF;
}

static void ppu_draw_background(ppu_band *band, const ink_nes_state *state, inki_nes_row row)
{
    const uint8_t *tables[2] = {inki_nes_table(state, inki_nes_table_number(state, 0, row.below)),
                                inki_nes_table(state, inki_nes_table_number(state, 1, row.below))};
    int32_t first = inki_nes_across(state, 0) >> 3;
    int32_t height = band->height;
    for (int32_t n = 0; n < PPU_TILES_A_LINE; n++) {
        const uint8_t *table = tables[(first + n) >> 5 & 1];
        int32_t column = (first + n) & 31;
        const uint8_t *pattern =
            inki_nes_pattern(state, inki_nes_background_tile(state, table, column, row.row));
        uint64_t bank =
            inki_repeat_byte((uint8_t)(inki_nes_subpalette(table, column, row.row) * 4));
        for (int32_t line = 0; line < height; line++) {
            ppu_store(&band->addresses[line][n * 8],
                      inki_nes_pattern_row(pattern, row.fine_y + line) | bank);
        }
    }
}

/* The first opaque sprite claims a pixel even if it then hides behind the background, and so
 * hides the later sprites that would have been in front. */
static void ppu_draw_sprites(uint8_t *line, const ink_nes_state *state, int32_t y, bool left_shows)
{
    inki_nes_sliver slivers[INKI_NES_SPRITES];
    int32_t count = inki_nes_slivers(state, y, slivers, inki_nes_sprite_limit(state));
    if (!count) {
        return;
    }
    uint8_t claimed[INK_NES_WIDTH + 8] = {0};
    ppu_store(claimed, left_shows ? 0 : UINT64_MAX);
    for (const inki_nes_sliver *sliver = slivers; sliver < slivers + count; sliver++) {
        uint64_t values =
            inki_nes_pattern_row(inki_nes_pattern(state, sliver->tile), sliver->texel_y);
        values = sliver->attributes & INK_NES_SPRITE_FLIP_X ? inki_reverse64(values) : values;
        uint64_t under = ppu_load(line + sliver->x);
        uint64_t taken = ppu_load(claimed + sliver->x);
        uint64_t shown = ppu_opaque(values) & ~taken;
        ppu_store(claimed + sliver->x, taken | shown);
        shown &= sliver->attributes & INK_NES_SPRITE_BEHIND ? ~ppu_opaque(under) : UINT64_MAX;
        values |= inki_repeat_byte((uint8_t)(PPU_SPRITE_ADDRESS + (sliver->attributes & 3) * 4));
        ppu_store(line + sliver->x, (under & ~shown) | (values & shown));
    }
}

static void ppu_draw_band(ppu_band *band, const ink_nes_state *state, inki_nes_row row)
{
    unsigned mask = inki_nes_mask(state->mask);
    if (mask & INK_NES_MASK_BACKGROUND) {
        ppu_draw_background(band, state, row);
    } else {
        memset(band->addresses, 0, sizeof band->addresses);
    }
    for (int32_t n = 0; n < band->height; n++) {
        uint8_t *line = band->addresses[n] + band->fine_x;
        if (!(mask & INK_NES_MASK_BACKGROUND_LEFT)) {
            ppu_store(line, 0);
        }
        if (mask & INK_NES_MASK_SPRITES) {
            ppu_draw_sprites(line, state, band->top + n, mask & INK_NES_MASK_SPRITES_LEFT);
        }
    }
}

static void ppu_prepare_output(ppu_output *output, const ink_nes_state *state,
                               const ink_nes_view *view)
{
    inki_kernels kernels;
    inki_kernels_select(&kernels, view->cpu);
    uint8_t colors[INKI_NES_PALETTE_BYTES];
    inki_nes_colors(state, colors);
    memset(&output->table, 0, sizeof output->table);
    if (output->target->format == INK_FORMAT_INDEX8) {
        output->kernel = kernels.edit;
        memcpy(output->table.edits.put, colors, sizeof colors);
        return;
    }
    output->kernel = kernels.lookup;
    for (size_t address = 0; address < INKI_NES_PALETTE_BYTES; address++) {
        ink_rgba rgb = inki_nes_rgb(view->master, view->master_length, colors[address],
                                    inki_nes_mask(state->mask));
        inki_set_color(&output->table.colors, address, inki_word_of(rgb, output->target->format));
    }
}

static void ppu_write_band(const ppu_output *output, const ppu_band *band)
{
    inki_blit block = {.dst = inki_pixel_at(output->target, 0, band->top),
                       .src = band->addresses[0] + band->fine_x,
                       .dst_stride = output->target->stride,
                       .src_stride = PPU_LINE_BYTES,
                       .table = &output->table,
                       .width = INKI_MIN(output->target->width, INK_NES_WIDTH),
                       .height = band->height,
                       .key = INKI_NO_KEY,
                       .last_index = INKI_NES_PALETTE_BYTES - 1};
    output->kernel(&block);
}

static ink_status ppu_check_view(const ink_surface *target, const ink_nes_view *view)
{
    if (!target || target->format == INK_FORMAT_GREY_ALPHA) {
        return INKI_FAIL(view->error, INK_ERROR_ARGUMENT, "the target must be indexed or 32-bit");
    }
    if (view->first_line < 0 || view->line_count < 0) {
        return INKI_FAIL(view->error, INK_ERROR_ARGUMENT,
                         "first_line and line_count must not be negative");
    }
    return inki_nes_check_bytes(INK_NES_PART_MASTER, view->master, view->master_length, "master",
                                view->error);
}

ink_status ink_nes_render(ink_surface *target, const ink_nes_state *state, const ink_nes_view *view)
{
    ink_nes_view full;
    ink_status status = INKI_IMPORT(ink_nes_view, reserved, &full, view);
    view = &full;
    status = status ? status : inki_refuse_reserved(view->reserved, "ink_nes_view", view->error);
    status = status ? status : ppu_check_view(target, view);
    status = status ? status : inki_nes_check_state(state, view->error);
    if (status) {
        return status;
    }
    ppu_output output;
    output.target = target;
    ppu_prepare_output(&output, state, view);
    int32_t end = INKI_MIN(target->height, INK_NES_HEIGHT);
    if (view->line_count && view->line_count < end - view->first_line) {
        end = view->first_line + view->line_count;
    }
    ppu_band band;
    band.fine_x = inki_nes_across(state, 0) & 7;
    for (band.top = view->first_line; band.top < end; band.top += band.height) {
        inki_nes_row row = inki_nes_row_at(state, band.top);
        band.height = INKI_MIN(8 - row.fine_y, end - band.top);
        ppu_draw_band(&band, state, row);
        ppu_write_band(&output, &band);
    }
    return INK_OK;
}
