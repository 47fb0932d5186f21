#include "convert/console_colors.h"

static ink_rgba rgb_at_levels(const inki_console *console, const int32_t levels[3])
{
    const int32_t *shifts = console->color.shifts;
    return inki_color_decode(
        console, NULL,
        (uint32_t)(levels[0] << shifts[0] | levels[1] << shifts[1] | levels[2] << shifts[2]));
}

static bool rgb_is_taken(const inki_rgb_search *search, int32_t entry, ink_rgba color)
{
    const inki_console_draft *target = search->target;
    int32_t first = entry - entry % target->colors;
    for (int32_t other = first + target->has_holes; other < first + target->colors; other++) {
        int32_t held = inki_rgb_is_backdrop(target, other) ? 0 : other;
        if (search->fixed[held] &&
            inki_rgb_of(target->swatches.colors[held]) == inki_rgb_of(color)) {
            return true;
        }
    }
    return false;
}

void inki_rgb_round_entry(inki_rgb_search *search, int32_t entry)
{
    const inki_console *console = search->target->console;
    inki_swatches *swatches = &search->target->swatches;
    ink_rgba exact = inki_encode_rgb(search->gamma, inki_rgb_of_lms(swatches->lms[entry]));
    int32_t top = (1 << console->color.bits) - 1;
    const int32_t nearest[3] = {(exact.r * top + 127) / 255, (exact.g * top + 127) / 255,
                                (exact.b * top + 127) / 255};
    bool grey = search->grey || inki_is_neutral(exact);
    ink_rgba best = exact;
    float least = INFINITY;
    for (int32_t n = 0; n < 27; n++) {
        int32_t levels[3] = {nearest[0] + n % 3 - 1, nearest[1] + n / 3 % 3 - 1,
                             nearest[2] + n / 9 - 1};
        for (int32_t axis = 0; axis < 3; axis++) {
            levels[axis] = INKI_MIN(INKI_MAX(levels[grey ? 0 : axis], 0), top);
        }
        ink_rgba color = rgb_at_levels(console, levels);
        float cost =
            inki_vec_distance2(inki_oklab_of(search->gamma, color), swatches->oklab[entry]) +
            (rgb_is_taken(search, entry, color) ? 1.0F : 0);
        best = cost < least ? color : best;
        least = INKI_MIN(least, cost);
    }
    inki_swatches_set(swatches, search->gamma, entry, best, true);
    search->fixed[entry] = true;
}

void inki_rgb_round_entries(inki_rgb_search *search, float share)
{
    const inki_console_draft *target = search->target;
    if (target->console->info.shares_backdrop && !search->fixed[0]) {
        inki_rgb_round_entry(search, 0);
    }
    for (int32_t first = 0; first < target->swatches.count; first += target->colors) {
        for (;;) {
            int32_t next = -1;
            int32_t done = 0;
            for (int32_t entry = first; entry < first + target->colors; entry++) {
                done += search->fixed[entry];
                if (!search->fixed[entry] &&
                    (next < 0 || search->sums[entry].pixels > search->sums[next].pixels)) {
                    next = entry;
                }
            }
            if (next < 0 || (float)done >= share * (float)target->colors) {
                break;
            }
            inki_rgb_round_entry(search, next);
        }
    }
}
