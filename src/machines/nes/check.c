/* Whether a NES state has too many tiles or sprites. */
#include "machines/nes/check.h"

#include "machines/nes/ppu.h"

static int32_t nes_count_names(const ink_nes_state *state)
{
    bool used[256] = {[0] = state->nametables_length == 0};
    for (size_t at = 0; at < state->nametables_length; at++) {
        used[state->nametables[at]] |= at % INK_NES_NAMETABLE_BYTES < INKI_NES_ATTRIBUTES_AT;
    }
    int32_t count = 0;
    for (size_t tile = 0; tile < INKI_COUNT(used); tile++) {
        count += used[tile];
    }
    return count;
}

/* Adds the run of lines from `top` that lose the same sprites, and returns its length. */
static int32_t nes_judge_lines(ink_report *report, const ink_nes_state *state, int32_t top)
{
    inki_nes_sliver slivers[INKI_NES_SPRITES];
    int32_t count = inki_nes_slivers(state, top, slivers, INKI_NES_SPRITES);
    if (count <= INKI_NES_SPRITES_A_LINE) {
        return 1;
    }
    int32_t dropped = slivers[INKI_NES_SPRITES_A_LINE].sprite;
    int32_t y = top;
    do {
        inki_report_mark(report, (ink_rect){0, y, INK_NES_WIDTH, 1}, INKI_MARK_OFFENCE);
        for (int32_t n = INKI_NES_SPRITES_A_LINE; n < count; n++) {
            inki_report_mark(report, (ink_rect){slivers[n].x, y, 8, 1}, INKI_MARK_SURPLUS);
        }
    } while (++y < INK_NES_HEIGHT &&
             inki_nes_slivers(state, y, slivers, INKI_NES_SPRITES) == count &&
             slivers[INKI_NES_SPRITES_A_LINE].sprite == dropped);
    inki_fault fault = {
        INK_OFFENCE_SPRITES, {0, top, INK_NES_WIDTH, y - top}, count, .cause = (uint32_t)top};
    inki_report_add(report, fault,
                    "%d sprites on a line, which can show 8: the first to vanish is sprite %d",
                    (int)count, (int)dropped);
    return y - top;
}

void inki_check_nes_state(ink_report *report, const ink_check_options *options)
{
    report->tiles = nes_count_names(options->state);
    if (options->max_tiles && report->tiles > options->max_tiles) {
        inki_report_add(report,
                        (inki_fault){INK_OFFENCE_TILES, report->screen, report->tiles, .cause = 0},
                        "%d different tiles, which is %d more than %d", (int)report->tiles,
                        (int)(report->tiles - options->max_tiles), (int)options->max_tiles);
    }
    for (int32_t y = 0; y < INK_NES_HEIGHT;) {
        y += nes_judge_lines(report, options->state, y);
    }
}
