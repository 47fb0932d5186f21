/* A picture on its way to indices, and the dithers that need no search. */
#ifndef INKI_CONVERT_DRAFT_H
#define INKI_CONVERT_DRAFT_H

#include "convert/hue.h"
#include "convert/picture.h"

/* Machines limit colours by cells of this many pixels a side. */
enum { INKI_CELL_SIDE = 8, INKI_CELL_AREA = 64 };

typedef struct inki_draft {
    inki_picture picture;
    const inki_swatches *swatches;
    uint8_t *indices; /* row by row, with no gaps */
    bool *pinned;     /* these pixels are settled: transparent, or a palette colour already */

    /* On a machine each cell names one of `sets`, and may use only its entries. Else NULL. */
    const inki_shortlist *sets;
    uint8_t *cell_sets;
    int32_t cell_height_log2; /* 3, but for the Spectrum's shorter cells */

    const inki_shortlist *greys; /* without sets, the only entries for a grey pixel. May be NULL */
} inki_draft;

bool inki_draft_begin(inki_job *job, inki_draft *draft, inki_picture picture,
                      const inki_swatches *swatches);

INKI_INLINE size_t inki_draft_at(const inki_draft *draft, int32_t x, int32_t y)
{
    return (size_t)y * (size_t)draft->picture.width + (size_t)x;
}

INKI_INLINE bool inki_draft_keeps_grey(const inki_draft *draft, size_t at)
{
    return draft->greys && inki_is_neutral(draft->picture.pixels[at]);
}

/* The entries that a pixel may change to. */
INKI_INLINE const inki_shortlist *inki_draft_choices(const inki_draft *draft, int32_t x, int32_t y)
{
    if (!draft->sets) {
        size_t at = inki_draft_at(draft, x, y);
        return inki_draft_keeps_grey(draft, at) ? draft->greys
                                                : &draft->swatches->around[draft->indices[at]];
    }
    int32_t columns = draft->picture.width / INKI_CELL_SIDE;
    return &draft->sets[draft->cell_sets[(y >> draft->cell_height_log2) * columns +
                                         x / INKI_CELL_SIDE]];
}

/* Gives each pixel its nearest entry, and pins those that need nothing more. A pixel that is
 * transparent or already pinned keeps the index that it has. */
void inki_dither_nearest(inki_job *job, inki_draft *draft);

/* The same, and then the dither; `best` gets the error diffusion that its search starts from.
 * This reports its progress as one stage. */
void inki_dither(inki_job *job, inki_draft *draft, ink_dither dither);

#endif
