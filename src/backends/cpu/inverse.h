/* A canvas's way from any colour to an entry of its target's palette. */
#ifndef INKI_INVERSE_H
#define INKI_INVERSE_H

#include "canvas/backend.h"
#include "kernels/kernels.h"

typedef struct inki_inverse {
    inki_matching matching; /* first, so that its `build` can find the rest */
    const inki_kernels *kernels;
    uint64_t palette_hash;                    /* of the palette last seen */
    uint32_t candidates[INKI_CANDIDATE_ROOM]; /* its matchable entries */
    size_t count;
    bool ready; /* `matching` is for those entries */
    void *memory;

    /* For the nearest entry: see inverse.c. */
    void *shortlists;
    size_t searches; /* since the entries changed, until there have been enough to use them */
} inki_inverse;

/* Puts the nearest index in the top byte of each of up to 256 words, whose lowest byte is red. Says
 * false if no entry of the target's palette can be matched. */
bool inki_find_nearest(ink_canvas *canvas, uint32_t *words, size_t count);

/* Takes the memory that makes that quick for a large palette.  */
void inki_reserve_shortlists(ink_canvas *canvas);

/* Whether the target has any entry that can be matched. */
bool inki_can_match(ink_canvas *canvas);

/* The table for the target's palette as it is now, or NULL with an error on the canvas. */
inki_matching *inki_inverse_table(ink_canvas *canvas);

#endif
