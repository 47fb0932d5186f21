/* Counting the tiles that a NES picture needs, as sub-palettes and attributes change.
 *
 * Two cells can share a tile only if their colours divide the pixels in the same way: they have
 * the same shape. A tile is then a shape and a code, which gives each of its parts a value. */
#ifndef INKI_PACK_TALLY_H
#define INKI_PACK_TALLY_H

#include "machines/pack/search.h"

/* Here a colour is its place in the tally's `colors`, and this is an empty slot. */
enum { INKI_NES_EMPTY = INKI_NES_MOST_COLORS };

typedef struct inki_nes_piece {
    uint16_t shape;
    uint8_t count; /* of colours; 0 where the picture does not reach */
    uint8_t colors[4];
    uint8_t unused;
} inki_nes_piece;

/* Areas that look alike always take the same attribute, so one block stands for them all. */
typedef struct inki_nes_block {
    inki_nes_piece pieces[4];
    uint32_t colors; /* a bit for each */
} inki_nes_block;

/* Everything that the search chooses. */
typedef struct inki_nes_choice {
    uint8_t slots[4][4]; /* of each sub-palette; the first is the backdrop in all of them */
    uint8_t attributes[INKI_NES_AREAS]; /* of each block */
    int32_t tiles;
} inki_nes_choice;

typedef struct inki_nes_tally {
    uint32_t colors[INKI_NES_EMPTY + 1];
    int32_t color_count;
    const inki_nes_cell *shapes[INKI_NES_CELLS]; /* a cell that has each */
    int32_t shape_count;
    inki_nes_block
        blocks[INKI_NES_AREAS]; /* each shares as many shapes as it can with earlier ones */
    int32_t block_count;
    uint8_t area_blocks[INKI_NES_AREAS];

    inki_nes_choice choice;
    uint32_t holds[4];                     /* a bit for each colour in a sub-palette */
    uint8_t values[4][INKI_NES_EMPTY + 1]; /* the first slot of each colour in it */
    bool repeats[4];                       /* whether it has a colour twice */
    bool may_hide[4];                      /* whether it may then show a pattern as a flat colour */
    uint32_t placed[INKI_NES_AREAS][4];    /* each piece's tile: shape * 256 + code */
    uint16_t uses[INKI_NES_CELLS * 256];   /* the pieces on each tile */
    uint32_t live[INKI_NES_CELLS];         /* the tiles with any: choice.tiles of them */
    uint16_t live_at[INKI_NES_CELLS * 256];

    uint64_t seed;
    int64_t work; /* done so far, in tiles looked at */
} inki_nes_tally;

/* Fills in a zeroed tally. The cells are borrowed. */
void inki_nes_tally_start(inki_nes_tally *tally, const inki_nes_cell *cells);

uint8_t inki_nes_tally_color(const inki_nes_tally *tally, uint32_t color);

/* Counts afresh with these sub-palettes, which must serve every block. Each block takes its
 * attribute from `choice` if `keep` is set, and otherwise the one that adds the fewest tiles. */
void inki_nes_tally_count(inki_nes_tally *tally, const inki_nes_choice *choice, bool keep);

/* Chooses again for all the blocks that have a shape, and keeps the result unless it is worse. */
void inki_nes_tally_rethink(inki_nes_tally *tally, int32_t shape);

/* Writes all of a solution but its planes. */
void inki_nes_tally_finish(const inki_nes_tally *tally, inki_nes_solution *solution);

static inline int32_t inki_nes_random(inki_nes_tally *tally, int32_t count)
{
    return inki_pack_random(&tally->seed, count);
}

#endif
