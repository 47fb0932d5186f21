/* Choosing a NES background: first its colours, then its tiles. */
#ifndef INKI_CONVERT_NES_PLAN_H
#define INKI_CONVERT_NES_PLAN_H

#include "convert/cell.h"
#include "machines/pack/search.h"

enum { INKI_NES_BANDS = INK_NES_HEIGHT / INKI_BAND };

typedef struct inki_nes_coloring {
    uint8_t numbers[4][4];         /* each sub-palette starts with the backdrop */
    uint8_t areas[INKI_NES_AREAS]; /* the sub-palette of each 16x16 area, row by row */
} inki_nes_coloring;

/* If most of a 256x240 picture is legal already, takes the artist's choices, moves the picture's
 * colours to those of `master`, and gives true. */
bool inki_nes_adopt_colors(inki_job *job, inki_nes_coloring *coloring, inki_picture picture,
                           const inki_swatches *master);

/* Chooses among the usable entries of `master`, for a 256x240 picture. Within a sub-palette the
 * colours after the backdrop go from dark to light, so that areas can share tiles. */
bool inki_nes_choose_colors(inki_job *job, inki_nes_coloring *colors, inki_picture picture,
                            const inki_swatches *master, inki_weights weights);

typedef struct inki_nes_tiles {
    uint8_t values[INKI_NES_CELLS][INKI_CELL_AREA]; /* 0 to 3 */
    int32_t count;
    int32_t of_cell[INKI_NES_CELLS];
} inki_nes_tiles;

/* Cuts the field's draft, whose indices are 4 * sub-palette + value, into tiles, and brings them
 * down to the options' limit. They are numbered in the order in which they first appear. */
bool inki_nes_choose_tiles(inki_job *job, inki_nes_tiles *tiles, inki_field *field);

/* The CHR for a sheet, in the job's memory, or NULL. */
const uint8_t *inki_nes_cut_sheet(inki_job *job, const ink_surface *sheet, size_t *length);

/* Writes the 16 bytes of CHR for 64 values. */
static inline void inki_nes_pack_tile(uint8_t *chr, const uint8_t *values)
{
    for (int32_t pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
        (void)ink_nes_set_texel(chr, INK_NES_TILE_BYTES, 0, pixel % INKI_CELL_SIDE,
                                pixel / INKI_CELL_SIDE, values[pixel]);
    }
}

#endif
