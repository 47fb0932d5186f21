/* Working back from a NES picture to its sub-palettes and tiles. */
#ifndef INKI_NES_SOLVE_H
#define INKI_NES_SOLVE_H

#include "machines/nes/ppu.h"
#include "machines/report.h"

enum {
    INKI_NES_AREA_COLUMNS = 16,
    INKI_NES_AREAS = 240,
    INKI_NES_CELLS = 960,
    INKI_NES_MOST_COLORS = 13,
    INKI_NES_NO_COLOR = 0x2000000 /* a backdrop that the picture never shows */
};

/* The colours of an area or a sub-palette, in no order. */
typedef struct inki_nes_set {
    uint32_t colors[4];
    int32_t count;
    int32_t areas; /* that have exactly these colours */
} inki_nes_set;

/* Four sub-palettes that all start with the backdrop. */
typedef struct inki_nes_sharing {
    inki_nes_set subpalettes[4];
    int32_t missed; /* areas that none of them serves */
} inki_nes_sharing;

/* The different sets among a screen's areas, the largest first. */
typedef struct inki_nes_sets {
    inki_nes_set sets[INKI_NES_AREAS];
    int32_t count;
} inki_nes_sets;

void inki_nes_sets_add(inki_nes_sets *sets, const uint32_t *colors, int32_t count);

/* Whether four sub-palettes with this backdrop can serve every set. The search is complete. */
bool inki_nes_share(inki_nes_sharing *sharing, const inki_nes_sets *sets, uint32_t backdrop);

/* The backdrops worth trying, likeliest first: at most INKI_NES_MOST_COLORS. Returns how many. */
int32_t inki_nes_backdrops(uint32_t *backdrops, const inki_nes_sets *sets);

/* A sharing that misses no area if there is one, and otherwise few. */
inki_nes_sharing inki_nes_share_best(const inki_nes_sets *sets);

/* How many of `colors` a sub-palette lacks. */
int32_t inki_nes_lacking(const inki_nes_set *subpalette, const uint32_t *colors, int32_t count);

/* A screen of at most 13 colours, by cells of 8x8 pixels. */
typedef struct inki_nes_cell {
    uint64_t shape[4];  /* the pixels of each colour, a byte a row from the low end, as in CHR */
    uint32_t colors[4]; /* in the order in which they first appear */
    int32_t count;      /* 0 where the picture does not reach */
} inki_nes_cell;

/* Reads 8x8 pixels of the art, which must have at most four colours there. */
inki_nes_cell inki_nes_read_cell(const inki_art *art, ink_rect area);

/* Gives each of 16 slots' colours a colour number. `master` may be NULL. */
void inki_nes_name_colors(uint8_t *palette, const uint32_t *colors, const ink_palette *master);

typedef struct inki_nes_solution {
    uint32_t subpalettes[16]; /* INKI_NES_NO_COLOR in a slot that nothing needs */
    uint8_t attributes[INKI_NES_AREAS];
    uint16_t names[INKI_NES_CELLS];
    uint64_t planes[INKI_NES_CELLS][2];
    int32_t tiles;
} inki_nes_solution;

/* Chooses the backdrop, the order of each sub-palette and each area's attribute for the fewest
 * tiles, trying hardest while there are more than `limit`. The sets must be shareable. */
ink_status inki_nes_solve(inki_nes_solution *solution, const inki_nes_cell *cells,
                          const inki_nes_sets *sets, int32_t limit, const ink_allocator *allocator);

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
