/* Choosing the Spectrum's attributes. */
#ifndef INKI_CONVERT_ZX_CELLS_H
#define INKI_CONVERT_ZX_CELLS_H

#include "convert/cell.h"

enum {
    INKI_ZX_ROWS = 24,
    INKI_ZX_CELLS = INKI_CELL_COLUMNS * INKI_ZX_ROWS,
    INKI_ZX_PAIRS = 2 * 28 /* of different colours, normal and bright */
};

/* Gives each cell of a 256x192 draft of the 16 colours a pair of them, and dithers it. Each of the
 * draft's sets then holds the paper and the ink. */
bool inki_zx_choose(inki_job *job, inki_draft *draft);

/* What it costs for each cell to take each pair, and for neighbours to differ. */
typedef struct inki_zx_costs {
    float own[INKI_ZX_CELLS][INKI_ZX_PAIRS];
    float clash[INKI_ZX_PAIRS][INKI_ZX_PAIRS]; /* between two pairs side by side */
    inki_vec looks[INKI_ZX_CELLS];             /* each cell's mean Oklab: a clash counts for less
                                                  where the picture itself changes */
} inki_zx_costs;

/* Finds pairs for all the cells together that keep the sum of those costs low. */
bool inki_zx_settle(inki_job *job, const inki_zx_costs *costs, uint8_t chosen[INKI_ZX_CELLS]);

#endif
