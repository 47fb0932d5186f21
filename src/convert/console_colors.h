/* The search for sub-palettes of RGB, and rounding them to a console's levels. */
#ifndef INKI_CONVERT_CONSOLE_COLORS_H
#define INKI_CONVERT_CONSOLE_COLORS_H

#include "convert/console.h"
#include "convert/refine.h"

typedef struct inki_rgb_entry_sums {
    inki_vec sum;
    float pixels;
} inki_rgb_entry_sums;

typedef struct inki_rgb_search {
    const inki_gamma *gamma;
    inki_console_draft *target;
    inki_draft *draft; /* the one whose cells are being given sub-palettes */
    inki_shortlist sets[INKI_MOST_SUBPALETTES];
    float carry; /* how much of a pixel's error a dither would hand on; 0 for none */
    bool grey;   /* the whole picture is */
    bool fixed[INK_MAX_COLORS];
    inki_rgb_entry_sums sums[INK_MAX_COLORS];
    inki_entry_mover mover;
} inki_rgb_search;

static inline bool inki_rgb_is_backdrop(const inki_console_draft *target, int32_t entry)
{
    return target->console->info.shares_backdrop && entry % target->colors == 0;
}

/* Rounds an entry to the nearest of the console's colours that its sub-palette lacks. A grey stays
 * grey, even if it is then there twice. */
void inki_rgb_round_entry(inki_rgb_search *search, int32_t entry);

/* Rounds this share of each sub-palette, the backdrop and then the most used first. */
void inki_rgb_round_entries(inki_rgb_search *search, float share);

#endif
