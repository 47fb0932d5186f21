/* Choosing the Spectrum's attributes. */
#ifndef INKI_CONVERT_ZX_CELLS_H
#define INKI_CONVERT_ZX_CELLS_H

#include "convert/field.h"
#include "machines/zx/screen.h"

enum {
    INKI_ZX_PAIRS = 2 * 28,     /* of different colours, normal and bright */
    INKI_ULAPLUS_PAIRS = 4 * 64 /* of an ink and a paper from one group */
};

static inline int32_t inki_zx_cell_count(const inki_draft *draft)
{
    return INKI_ZX_COLUMNS * (INK_ZX_HEIGHT >> draft->cell_height_log2);
}

static inline int32_t inki_zx_cell_area(const inki_draft *draft)
{
    return 8 << draft->cell_height_log2;
}

/* Where a pixel of a cell is in the draft. Both count row by row. */
INKI_INLINE size_t inki_zx_cell_at(const inki_draft *draft, int32_t cell, int32_t pixel)
{
    return inki_draft_at(draft, cell % INKI_ZX_COLUMNS * 8 + pixel % 8,
                         (cell / INKI_ZX_COLUMNS << draft->cell_height_log2) + pixel / 8);
}

/* Gives each cell of a 256x192 draft a pair of its 16 colours, or of ULAplus's 64, and dithers it.
 * Each of the draft's sets then holds a paper and an ink. */
bool inki_zx_choose(inki_job *job, inki_draft *draft);

/* What it costs for each cell to take each pair, and for neighbours to differ. */
typedef struct inki_zx_costs {
    int32_t cell_count;
    float (*own)[INKI_ZX_PAIRS];
    inki_vec *means; /* of each cell, in Oklab: a clash counts for less where the picture changes */
    float clash[INKI_ZX_PAIRS][INKI_ZX_PAIRS]; /* between two pairs side by side */
    float seam_weight;                         /* of a clash where the picture is smooth */
} inki_zx_costs;

/* Finds pairs for all the cells together that keep the sum of those costs low. */
bool inki_zx_settle(inki_job *job, const inki_zx_costs *costs, uint8_t *chosen);

/* If the draft's picture is a Spectrum screen that has been through JPEG, puts its pixels back as
 * they were, in the draft's 16 colours, and gives true. */
bool inki_zx_restore(inki_job *job, const inki_draft *draft);

/* Makes a ULAplus palette for the draft's cells, of usable entries of `all`: its 256 colours. */
bool inki_zx_make_ulaplus(inki_job *job, const inki_draft *draft, const inki_swatches *all,
                          uint8_t palette[INKI_ZX_ULAPLUS_BYTES]);

#endif
