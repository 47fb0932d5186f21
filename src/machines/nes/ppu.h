/* How the NES picture processor finds its tiles, sprites and colours. Rendering, picking and
 * checking all go through here. */
#ifndef INKI_NES_PPU_H
#define INKI_NES_PPU_H

#include <inkblit/nes.h>

#include "machines/bits.h"
#include "objects/objects.h"

enum {
    INKI_NES_COLUMNS = 32,
    INKI_NES_ROWS = 30,
    INKI_NES_ATTRIBUTES_AT = INKI_NES_COLUMNS * INKI_NES_ROWS,
    INKI_NES_SPRITES = 64,
    INKI_NES_SPRITES_A_LINE = 8,
    INKI_NES_PALETTE_BYTES = 32,
    INKI_NES_COLORS = 64,
    INKI_NES_BLACK = 0x0F
};

/* The row of the background that a line shows. */
typedef struct inki_nes_row {
    int32_t below; /* 1 in the lower two of the four nametables */
    int32_t row, fine_y;
} inki_nes_row;

/* The row of a sprite that a line shows. */
typedef struct inki_nes_sliver {
    int32_t sprite, x, tile, texel_y;
    uint8_t attributes;
} inki_nes_sliver;

/* Checks everything that the functions below rely on. */
ink_status inki_nes_check_state(const ink_nes_state *state, ink_error *error);
ink_status inki_nes_check_mask(uint32_t mask, ink_error *error);
ink_status inki_nes_check_bytes(ink_nes_part part, const uint8_t *bytes, size_t length,
                                const char *name, ink_error *error);
ink_status inki_nes_check_length(ink_nes_part part, size_t length, ink_status failure,
                                 ink_error *error);

/* The colour number that each of the 32 palette addresses shows. */
void inki_nes_colors(const ink_nes_state *state, uint8_t *colors);

/* The RGB of a colour number under the emphasis of a PPUMASK. `master` may be NULL. */
ink_rgba inki_nes_rgb(const uint8_t *master, size_t master_length, unsigned color, unsigned mask);

/* The first `most` sprites on line `y`, in OAM order. Returns their number. */
int32_t inki_nes_slivers(const ink_nes_state *state, int32_t y, inki_nes_sliver *slivers,
                         int32_t most);

static inline unsigned inki_nes_mask(uint32_t mask)
{
    return mask ? mask & 0xFF : INK_NES_MASK_ALL;
}

static inline int32_t inki_nes_sprite_limit(const ink_nes_state *state)
{
    return state->unlimited_sprites ? INKI_NES_SPRITES : INKI_NES_SPRITES_A_LINE;
}

/* The row counter carries into the next nametable only when it passes row 29. Started beyond
 * that, it runs through the attribute bytes and wraps within its own table. */
static inline inki_nes_row inki_nes_row_at(const ink_nes_state *state, int32_t y)
{
    int32_t below = (state->ctrl & INK_NES_CTRL_BELOW) != 0;
    int32_t line = state->scroll_y + y;
    if (state->scroll_y < INK_NES_HEIGHT && line >= INK_NES_HEIGHT) {
        line -= INK_NES_HEIGHT;
        below ^= 1;
    }
    return (inki_nes_row){below, line >> 3 & 31, line & 7};
}

/* Where a pixel of the picture is across the two nametables: 0 to 511. */
static inline int32_t inki_nes_across(const ink_nes_state *state, int32_t x)
{
    uint32_t start =
        (uint32_t)state->scroll_x + (state->ctrl & INK_NES_CTRL_RIGHT ? INK_NES_WIDTH : 0);
    return (int32_t)((start + (uint32_t)x) & 511);
}

/* Which of the state's nametables fills one of the four places. */
static inline int32_t inki_nes_table_number(const ink_nes_state *state, int32_t right,
                                            int32_t below)
{
    switch (state->nametables_length / INK_NES_NAMETABLE_BYTES) {
    case 4:
        return below * 2 + right;
    case 2:
        return state->mirroring == INK_NES_MIRROR_VERTICAL ? right : below;
    default:
        return 0;
    }
}

static inline const uint8_t *inki_nes_table(const ink_nes_state *state, int32_t number)
{
    static const uint8_t blank[INK_NES_NAMETABLE_BYTES] = {0};
    return state->nametables_length ? state->nametables + number * INK_NES_NAMETABLE_BYTES : blank;
}

static inline int32_t inki_nes_background_tile(const ink_nes_state *state, const uint8_t *table,
                                               int32_t column, int32_t row)
{
    return (state->ctrl & INK_NES_CTRL_BACKGROUND_HIGH ? 256 : 0) +
           table[row * INKI_NES_COLUMNS + column];
}

/* An attribute byte covers 4x4 tiles, with two bits for each quarter. */
static inline int32_t inki_nes_attribute_at(int32_t column, int32_t row)
{
    return INKI_NES_ATTRIBUTES_AT + (row >> 2) * 8 + (column >> 2);
}

static inline int32_t inki_nes_attribute_shift(int32_t column, int32_t row)
{
    return (row & 2) << 1 | (column & 2);
}

static inline int32_t inki_nes_subpalette(const uint8_t *table, int32_t column, int32_t row)
{
    return table[inki_nes_attribute_at(column, row)] >> inki_nes_attribute_shift(column, row) & 3;
}

static inline const uint8_t *inki_nes_pattern(const ink_nes_state *state, int32_t tile)
{
    static const uint8_t blank[INK_NES_TILE_BYTES] = {0};
    return (size_t)tile < state->chr_length / INK_NES_TILE_BYTES
               ? state->chr + tile * INK_NES_TILE_BYTES
               : blank;
}

/* The eight values in a row of a pattern, as bytes in memory order. */
static inline uint64_t inki_nes_pattern_row(const uint8_t *pattern, int32_t y)
{
    return inki_spread_bits(pattern[y]) + 2 * inki_spread_bits(pattern[y + 8]);
}

#endif
