#include "machines/pack/tally.h"

uint8_t inki_nes_tally_color(const inki_nes_tally *tally, uint32_t color)
{
    for (int32_t n = 0; n < tally->color_count; n++) {
        if (tally->colors[n] == color) {
            return (uint8_t)n;
        }
    }
    return INKI_NES_EMPTY;
}

static inki_nes_piece tally_piece(inki_nes_tally *tally, const inki_nes_cell *cell)
{
    inki_nes_piece piece = {.count = (uint8_t)cell->count};
    if (!cell->count) {
        return piece;
    }
    for (int32_t n = 0; n < cell->count; n++) {
        if (!inki_has_color(tally->colors, tally->color_count, cell->colors[n])) {
            tally->colors[tally->color_count++] = cell->colors[n];
        }
        piece.colors[n] = inki_nes_tally_color(tally, cell->colors[n]);
    }
    while (piece.shape < tally->shape_count &&
           memcmp(tally->shapes[piece.shape]->shape, cell->shape, sizeof cell->shape) != 0) {
        piece.shape++;
    }
    tally->shapes[piece.shape] = cell;
    tally->shape_count += piece.shape == tally->shape_count;
    return piece;
}

static int32_t tally_cell_at(int32_t area, int32_t corner)
{
    return (area / INKI_NES_AREA_COLUMNS * 2 + corner / 2) * INKI_NES_COLUMNS +
           area % INKI_NES_AREA_COLUMNS * 2 + corner % 2;
}

/* How much the blocks so far say about this one's attribute. A flat cell says next to nothing. */
static int32_t tally_evidence(const inki_nes_block *block, const bool *seen)
{
    int32_t evidence = 0;
    for (const inki_nes_piece *piece = block->pieces; piece < block->pieces + 4; piece++) {
        evidence += piece->count && seen[piece->shape] ? piece->count * piece->count : 0;
    }
    return evidence;
}

static int32_t tally_block_number(const inki_nes_tally *tally, const inki_nes_block *block)
{
    int32_t number = 0;
    while (number < tally->block_count &&
           memcmp(tally->blocks[number].pieces, block->pieces, sizeof block->pieces) != 0) {
        number++;
    }
    return number;
}

void inki_nes_tally_start(inki_nes_tally *tally, const inki_nes_cell *cells)
{
    inki_nes_block areas[INKI_NES_AREAS] = {0};
    for (int32_t area = 0; area < INKI_NES_AREAS; area++) {
        for (int32_t corner = 0; corner < 4; corner++) {
            inki_nes_piece piece = tally_piece(tally, &cells[tally_cell_at(area, corner)]);
            areas[area].pieces[corner] = piece;
            for (int32_t n = 0; n < piece.count; n++) {
                areas[area].colors |= 1U << piece.colors[n];
            }
        }
    }
    tally->colors[INKI_NES_EMPTY] = INKI_NO_COLOR;
    bool seen[INKI_NES_CELLS] = {0};
    bool taken[INKI_NES_AREAS] = {0};
    for (int32_t done = 0; done < INKI_NES_AREAS; done++) {
        int32_t best = 0;
        int32_t most = -1;
        for (int32_t area = 0; area < INKI_NES_AREAS; area++) {
            int32_t evidence = taken[area] ? -1 : tally_evidence(&areas[area], seen);
            best = evidence > most ? area : best;
            most = INKI_MAX(most, evidence);
        }
        taken[best] = true;
        int32_t number = tally_block_number(tally, &areas[best]);
        tally->blocks[number] = areas[best];
        tally->block_count += number == tally->block_count;
        tally->area_blocks[best] = (uint8_t)number;
        for (int32_t corner = 0; corner < 4; corner++) {
            seen[areas[best].pieces[corner].shape] |= areas[best].pieces[corner].count > 0;
        }
    }
}

/* Whether a tile, through a sub-palette, looks like a piece. */
static bool tally_shows(const inki_nes_tally *tally, uint32_t tile, int32_t subpalette,
                        const inki_nes_piece *piece)
{
    const uint8_t *slots = tally->choice.slots[subpalette];
    const inki_nes_cell *stored = tally->shapes[tile >> 8];
    const uint64_t *wanted = tally->shapes[piece->shape]->shape;
    if (piece->count == 1 && stored->count > 1 && !tally->may_hide[subpalette]) {
        return false;
    }
    for (int32_t part = 0; part < stored->count; part++) {
        const uint8_t *color = memchr(piece->colors, slots[tile >> 2 * part & 3], piece->count);
        if (!color || stored->shape[part] & ~wanted[color - piece->colors]) {
            return false;
        }
    }
    return true;
}

/* The tile that shows a piece through a sub-palette: one already in use, if any will do. */
static uint32_t tally_tile(inki_nes_tally *tally, const inki_nes_piece *piece, int32_t subpalette)
{
    uint32_t tile = (uint32_t)piece->shape << 8;
    for (int32_t part = 0; part < piece->count; part++) {
        tile |= (uint32_t)tally->values[subpalette][piece->colors[part]] << 2 * part;
    }
    tally->work++;
    /* A repeated colour makes two values look alike, so a tile of another shape may serve. */
    if (tally->repeats[subpalette] && !tally->uses[tile]) {
        tally->work += tally->choice.tiles / 2;
        for (int32_t n = 0; n < tally->choice.tiles; n++) {
            if (tally_shows(tally, tally->live[n], subpalette, piece)) {
                return tally->live[n];
            }
        }
    }
    return tile;
}

static void tally_use(inki_nes_tally *tally, uint32_t tile)
{
    if (tally->uses[tile]++ == 0) {
        tally->live_at[tile] = (uint16_t)tally->choice.tiles;
        tally->live[tally->choice.tiles++] = tile;
    }
}

static void tally_place(inki_nes_tally *tally, int32_t block, int32_t subpalette)
{
    tally->choice.attributes[block] = (uint8_t)subpalette;
    for (int32_t corner = 0; corner < 4; corner++) {
        const inki_nes_piece *piece = &tally->blocks[block].pieces[corner];
        if (piece->count) {
            tally->placed[block][corner] = tally_tile(tally, piece, subpalette);
            tally_use(tally, tally->placed[block][corner]);
        }
    }
}

static void tally_lift(inki_nes_tally *tally, int32_t block)
{
    for (int32_t corner = 0; corner < 4; corner++) {
        uint32_t tile = tally->placed[block][corner];
        if (tally->blocks[block].pieces[corner].count && --tally->uses[tile] == 0) {
            uint32_t last = tally->live[--tally->choice.tiles];
            tally->live_at[last] = tally->live_at[tile];
            tally->live[tally->live_at[tile]] = last;
        }
    }
}

/* A bit for each sub-palette that has all of a block's colours. */
static unsigned tally_options(const inki_nes_tally *tally, int32_t block)
{
    unsigned options = 0;
    for (int32_t n = 0; n < 4; n++) {
        options |= (unsigned)!(tally->blocks[block].colors & ~tally->holds[n]) << n;
    }
    return options;
}

/* Places a block through the sub-palette that adds the fewest tiles; chance breaks a tie. */
static void tally_place_best(inki_nes_tally *tally, int32_t block)
{
    unsigned options = tally_options(tally, block);
    bool choosing = options & (options - 1);
    int32_t best = 0;
    int32_t fewest = INT32_MAX;
    int32_t first = choosing ? inki_nes_random(tally, 4) : 0;
    for (int32_t turn = 0; turn < 4; turn++) {
        int32_t subpalette = (first + turn) & 3;
        if (!(options >> subpalette & 1)) {
            continue;
        }
        int32_t added = 0;
        for (int32_t corner = 0; corner < 4 && choosing; corner++) {
            const inki_nes_piece *piece = &tally->blocks[block].pieces[corner];
            added += piece->count && !tally->uses[tally_tile(tally, piece, subpalette)];
        }
        best = added < fewest ? subpalette : best;
        fewest = INKI_MIN(fewest, added);
    }
    tally_place(tally, block, best);
}

/* A sub-palette made for the purpose could pass off any tile as a blank, which an artist counts as
 * a tile. An area with just its three colours shows that it has another purpose. */
static bool tally_may_hide(const inki_nes_tally *tally, uint32_t holds)
{
    uint32_t others = holds & (holds - 1);
    for (int32_t block = 0; block < tally->block_count && others & (others - 1); block++) {
        if (tally->blocks[block].colors == holds) {
            return true;
        }
    }
    return false;
}

static void tally_reset(inki_nes_tally *tally, const inki_nes_choice *choice)
{
    for (int32_t n = 0; n < tally->choice.tiles; n++) {
        tally->uses[tally->live[n]] = 0;
    }
    tally->choice = *choice;
    tally->choice.tiles = 0;
    for (int32_t n = 0; n < 4; n++) {
        tally->holds[n] = 0;
        tally->repeats[n] = false;
        for (int32_t slot = 3; slot >= 0; slot--) {
            uint8_t color = choice->slots[n][slot];
            tally->repeats[n] |= color != INKI_NES_EMPTY && (tally->holds[n] >> color & 1);
            tally->holds[n] |= 1U << color;
            tally->values[n][color] = (uint8_t)slot;
        }
        tally->may_hide[n] = tally->repeats[n] && tally_may_hide(tally, tally->holds[n]);
    }
}

/* Blocks with no choice go first, as evidence for the others. Those that fit a sub-palette with
 * a repeated colour go last, when the tiles that they might borrow are there. */
static int32_t tally_turn(const inki_nes_tally *tally, unsigned options)
{
    bool borrows = false;
    for (int32_t n = 0; n < 4; n++) {
        borrows = borrows || (tally->repeats[n] && (options >> n & 1));
    }
    return borrows ? 2 : (options & (options - 1)) != 0;
}

void inki_nes_tally_count(inki_nes_tally *tally, const inki_nes_choice *choice, bool keep)
{
    tally_reset(tally, choice);
    uint8_t turns[INKI_NES_AREAS] = {0};
    for (int32_t block = 0; block < tally->block_count; block++) {
        unsigned options = keep ? 1U << choice->attributes[block] : tally_options(tally, block);
        turns[block] = (uint8_t)tally_turn(tally, options);
    }
    for (int32_t turn = 0; turn < 3; turn++) {
        for (int32_t block = 0; block < tally->block_count; block++) {
            if (turns[block] == turn && keep) {
                tally_place(tally, block, choice->attributes[block]);
            } else if (turns[block] == turn) {
                tally_place_best(tally, block);
            }
        }
    }
}

static bool tally_has_shape(const inki_nes_block *block, int32_t shape)
{
    for (const inki_nes_piece *piece = block->pieces; piece < block->pieces + 4; piece++) {
        if (piece->count && piece->shape == shape) {
            return true;
        }
    }
    return false;
}

void inki_nes_tally_rethink(inki_nes_tally *tally, int32_t shape)
{
    struct {
        int32_t block;
        uint8_t attribute;
        uint32_t tiles[4];
    } lifted[INKI_NES_AREAS];
    int32_t count = 0;
    int32_t before = tally->choice.tiles;
    for (int32_t block = 0; block < tally->block_count; block++) {
        if (tally_has_shape(&tally->blocks[block], shape)) {
            int32_t at = inki_nes_random(tally, ++count);
            memmove(&lifted[at + 1], &lifted[at], (size_t)(count - 1 - at) * sizeof *lifted);
            lifted[at].block = block;
            lifted[at].attribute = tally->choice.attributes[block];
            memcpy(lifted[at].tiles, tally->placed[block], sizeof lifted[at].tiles);
            tally_lift(tally, block);
        }
    }
    tally->work += tally->block_count / 2;
    for (int32_t n = 0; n < count; n++) {
        tally_place_best(tally, lifted[n].block);
    }
    bool worse = tally->choice.tiles > before;
    for (int32_t n = 0; n < count && worse; n++) {
        int32_t block = lifted[n].block;
        tally_lift(tally, block);
        tally->choice.attributes[block] = lifted[n].attribute;
        memcpy(tally->placed[block], lifted[n].tiles, sizeof lifted[n].tiles);
        for (int32_t corner = 0; corner < 4; corner++) {
            if (tally->blocks[block].pieces[corner].count) {
                tally_use(tally, lifted[n].tiles[corner]);
            }
        }
    }
}

void inki_nes_tally_finish(const inki_nes_tally *tally, inki_nes_solution *solution)
{
    for (int32_t slot = 0; slot < 16; slot++) {
        solution->subpalettes[slot] = tally->colors[tally->choice.slots[slot / 4][slot % 4]];
    }
    /* Tiles are numbered in reading order. */
    uint16_t numbers[INKI_NES_CELLS] = {0};
    solution->tiles = 0;
    for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
        int32_t block = tally->area_blocks[inki_nes_area_of(cell)];
        int32_t corner = (cell / INKI_NES_COLUMNS & 1) * 2 + (cell & 1);
        solution->attributes[inki_nes_area_of(cell)] = tally->choice.attributes[block];
        solution->names[cell] = 0;
        if (tally->blocks[block].pieces[corner].count) {
            uint32_t tile = tally->placed[block][corner];
            uint16_t *number = &numbers[tally->live_at[tile]];
            if (!*number) {
                *number = (uint16_t)++solution->tiles;
            }
            solution->names[cell] = (uint16_t)(*number - 1);
        }
    }
}
