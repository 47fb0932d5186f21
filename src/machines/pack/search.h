/* The search for the fewest tiles on one NES screen. With so few colours and only 256 tiles, real
 * screens lean on every trick of sharing a tile between sub-palettes. */
#ifndef INKI_PACK_SEARCH_H
#define INKI_PACK_SEARCH_H

#include "machines/nes/ppu.h"
#include "machines/pack/packer.h"

enum {
    INKI_NES_AREA_COLUMNS = 16,
    INKI_NES_AREAS = 240,
    INKI_NES_CELLS = 960,
    INKI_NES_MOST_COLORS = 13
};

/* A screen of at most 13 colours, by cells of 8x8 pixels. */
typedef struct inki_nes_cell {
    uint64_t shape[4];  /* the pixels of each colour, a byte a row from the low end, as in CHR */
    uint32_t colors[4]; /* their numbers, in the order in which they first appear */
    int32_t count;      /* 0 where the picture does not reach */
} inki_nes_cell;

typedef struct inki_nes_solution {
    uint32_t subpalettes[16]; /* INKI_NO_COLOR in a slot that nothing needs */
    uint8_t attributes[INKI_NES_AREAS];
    uint16_t names[INKI_NES_CELLS];
    uint64_t planes[INKI_NES_CELLS][2];
    int32_t tiles;
} inki_nes_solution;

/* The pixels of a tile that may hold each value, and its cell with the most colours. */
typedef struct inki_nes_freedom {
    uint64_t values[4];
    const inki_nes_cell *cell;
    bool was_loose; /* some pixel had a choice before any merging */
} inki_nes_freedom;

/* Joins the solution's tiles that can be one, and writes the planes of all. `tiles` is room to work
 * in, with an entry for each. */
void inki_nes_merge(inki_nes_solution *solution, const inki_nes_cell *cells,
                    inki_nes_freedom *tiles);

/* The area that holds a cell. */
static inline int32_t inki_nes_area_of(int32_t cell)
{
    return cell / (2 * INKI_NES_COLUMNS) * INKI_NES_AREA_COLUMNS + cell % INKI_NES_COLUMNS / 2;
}

#endif
