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
} inki_inverse;

/* The exact nearest entry of the target's palette, or -1 if none can be matched. */
int32_t inki_nearest_entry(ink_canvas *canvas, ink_rgba color);

/* Whether the target has any entry that can be matched. */
bool inki_can_match(ink_canvas *canvas);

/* The table for the target's palette as it is now, or NULL with an error on the canvas. */
inki_matching *inki_inverse_table(ink_canvas *canvas);

#endif
