/* Fetching the texels of any frame or map along a grid.
 *
 * The work goes in short passes over a block of pixels: places, cells, addresses, and then the
 * texels. All but the loads are plain loops that compilers vectorise, and each instruction set
 * compiles its own copy. */
#ifndef INKI_KERNEL_FETCH_H
#define INKI_KERNEL_FETCH_H

#include "kernels/warps.h"

enum { INKI_FETCH_PIECE = 16, INKI_FETCH_BLOCK = 256, INKI_FETCH_OVERRUN = 32 };

/* Each plane has no gaps between rows, and room for INKI_FETCH_OVERRUN more pixels. A pixel with no
 * texel has 0 in `cover` and `banks`, and as its texel zeros or the source's first index. */
struct inki_fetch_run {
    uint8_t *texels, *banks, *cover; /* a frame's banks are all 0 */
    int32_t width, height;
    inki_grid_axis u, v;
    const int32_t *column_scroll;
    int32_t column_count, column_width;

    const uint8_t *src; /* the first texel of `held` or of the tiles. All are within 2^31 of it */
    int32_t src_stride, bytes;
    ink_rect held; /* the part of a frame that has texels; for a map, the size of a tile */

    const ink_map_cell *cells; /* NULL for a frame */
    uint32_t tile_count;
    bool has_transposed; /* as in inki_tile_run, which square tiles of indices do */
    /* Where set, this gives each cell in place of `cells`. */
    ink_map_cell (*show_cell)(const void *context, size_t number);
    const void *context;
};

typedef struct inki_fetch_block {
    /* Places in the texture, then in a tile. In the end `u` has offsets from the source. */
    _Alignas(32) int32_t u[INKI_FETCH_BLOCK + INKI_FETCH_OVERRUN];
    int32_t v[INKI_FETCH_BLOCK + INKI_FETCH_OVERRUN];
    uint32_t numbers[INKI_FETCH_BLOCK + INKI_FETCH_OVERRUN]; /* of cells */
    /* Each cell's tile, bank and flip. In the end, its bank below a byte of cover. */
    uint32_t cells[INKI_FETCH_BLOCK + INKI_FETCH_OVERRUN];
} inki_fetch_block;

/* One coordinate on its way through the pixels, a piece of a line at a time. */
typedef struct inki_tracer {
    _Alignas(32) uint32_t whole[INKI_FETCH_PIECE], fraction[INKI_FETCH_PIECE]; /* from the first */
    inki_stepper lines, pieces;
} inki_tracer;

INKI_INLINE void inki_start_tracer(inki_tracer *tracer, const inki_grid_axis *axis)
{
    inki_stepper pixels = inki_stepper_of(axis, 0, axis->across);
    for (size_t n = 0; n < INKI_FETCH_PIECE; n++) {
        int64_t place = inki_next_place(&pixels);
        tracer->whole[n] = (uint32_t)(place >> INKI_PLACE_BITS);
        tracer->fraction[n] = (uint32_t)(place & INKI_FRACTION);
    }
    tracer->pieces = inki_stepper_of(axis, 0, pixels.place);
    tracer->lines = inki_stepper_of(axis, axis->place, axis->down);
}

INKI_INLINE void inki_trace_piece(int32_t *restrict places, inki_tracer *restrict tracer)
{
    int64_t first = inki_next_place(&tracer->pieces);
    uint32_t whole = (uint32_t)(first >> INKI_PLACE_BITS);
    uint32_t fraction = (uint32_t)(first & INKI_FRACTION);
    uint32_t period = (uint32_t)(tracer->pieces.period >> INKI_PLACE_BITS);
    INKI_ROLLED for (size_t n = 0; n < INKI_FETCH_PIECE; n++)
    {
        uint32_t place =
            whole + tracer->whole[n] + ((fraction + tracer->fraction[n]) >> INKI_PLACE_BITS);
        uint32_t wrapped = place - period;
        places[n] = (int32_t)((int32_t)wrapped < 0 ? place : wrapped);
    }
}

static inline void inki_scroll_columns(inki_fetch_block *block, size_t count,
                                       const inki_fetch_run *run)
{
    for (size_t n = 0; n < count; n++) {
        uint32_t column = (uint32_t)block->u[n] / (uint32_t)run->column_width;
        int64_t v = (int64_t)block->v[n] + run->column_scroll[column % (uint32_t)run->column_count];
        bool is_outside = (uint64_t)v >= (uint64_t)run->v.side;
        block->v[n] = (int32_t)(!is_outside    ? v
                                : run->v.wraps ? inki_floor_mod(v, run->v.side)
                                               : -1);
    }
}

INKI_INLINE void inki_locate_in_frame(inki_fetch_block *restrict block, size_t count, ink_rect held,
                                      int32_t stride, int32_t bytes)
{
    for (size_t n = 0; n < count; n++) {
        uint32_t u = (uint32_t)block->u[n] - (uint32_t)held.x;
        uint32_t v = (uint32_t)block->v[n] - (uint32_t)held.y;
        uint32_t inside = 0 - (uint32_t)((u < (uint32_t)held.width) & (v < (uint32_t)held.height));
        block->u[n] = (int32_t)((v * (uint32_t)stride + u * (uint32_t)bytes) & inside);
        block->cells[n] = inside & 0xFF00;
    }
}

/* Division of a number below 2^30, by a multiplication and a shift. */
typedef struct inki_divisor {
    uint32_t side, bits, factor;
} inki_divisor;

INKI_INLINE inki_divisor inki_divisor_of(int32_t side)
{
    inki_divisor by = {.side = (uint32_t)INKI_MAX(side, 1)};
    while (1U << by.bits < by.side) {
        by.bits++;
    }
    by.factor = side & (side - 1) ? (uint32_t)((1ULL << (30 + by.bits)) / by.side + 1) : 1U << 30;
    return by;
}

INKI_INLINE uint32_t inki_divide(uint32_t number, inki_divisor by, bool is_power)
{
    return is_power ? number >> by.bits : (uint32_t)((uint64_t)number * by.factor >> 30) >> by.bits;
}

/* A pixel that is off the map gets the first cell, and a `u` below 0. The places in easy
 * tiles are left with their upper bits. */
INKI_INLINE void inki_locate_cells(inki_fetch_block *restrict block, size_t count, ink_point sides,
                                   inki_divisor across, inki_divisor down, bool is_easy)
{
    uint32_t columns = inki_divide((uint32_t)sides.x, across, is_easy);
    for (size_t n = 0; n < count; n++) {
        uint32_t u = (uint32_t)block->u[n];
        uint32_t v = (uint32_t)block->v[n];
        uint32_t inside = 0 - (uint32_t)((u < (uint32_t)sides.x) & (v < (uint32_t)sides.y));
        uint32_t column = inki_divide(u, across, is_easy);
        uint32_t row = inki_divide(v, down, is_easy);
        block->numbers[n] = (row * columns + column) & inside;
        block->u[n] = (int32_t)((is_easy ? u : u - column * across.side) | ~inside);
        block->v[n] = (int32_t)(is_easy ? v : v - row * down.side);
    }
}

INKI_INLINE uint32_t inki_word_of_cell(ink_map_cell cell)
{
    return cell.tile | (uint32_t)cell.bank << 16 | (uint32_t)cell.flip << 24;
}

/* Volatile stores keep the compiler from building vectors of scalar loads, slowly. */
INKI_INLINE void inki_load_cells(inki_fetch_block *block, size_t count, const inki_fetch_run *run)
{
    volatile uint32_t *cells = block->cells;
    const ink_map_cell *map = run->cells;
    if (!run->show_cell) {
        INKI_UNROLLED for (size_t n = 0; n < count; n++)
        {
            cells[n] = inki_word_of_cell(map[block->numbers[n]]);
        }
        return;
    }
    for (uint32_t n = 0, shown = 0; n < count; n++) {
        if (n == 0 || block->numbers[n] != block->numbers[n - 1]) {
            shown = inki_word_of_cell(run->show_cell(run->context, block->numbers[n]));
        }
        cells[n] = shown;
    }
}

/* A transposed tile that is not square is stretched, by the rule of placing. */
static inline void inki_stretch_transposed(inki_fetch_block *block, size_t count, ink_rect tile)
{
    for (size_t n = 0; n < count; n++) {
        if (block->cells[n] >> 24 & INK_FLIP_DIAGONAL && block->u[n] >= 0) {
            block->u[n] = (2 * block->u[n] + 1) * tile.height / (2 * tile.width);
            block->v[n] = (2 * block->v[n] + 1) * tile.width / (2 * tile.height);
        }
    }
}

/* All ones where a cell has bit 0, 1 or 2 of a flip: X, Y or the diagonal. */
INKI_INLINE uint32_t inki_flip_mask(uint32_t cell, int bit)
{
    return (uint32_t)((int32_t)(cell << (7 - bit)) >> 31);
}

INKI_INLINE uint32_t inki_filled_mask(uint32_t cell, int32_t u, int32_t tile_count)
{
    return (uint32_t)((((int32_t)(cell & 0xFFFF) - tile_count) & ~u) >> 31);
}

INKI_INLINE void inki_locate_in_tiles(inki_fetch_block *restrict block, size_t count,
                                      const inki_fetch_run *run)
{
    uint32_t width = (uint32_t)run->held.width;
    uint32_t height = (uint32_t)run->held.height;
    int32_t tile_count = (int32_t)run->tile_count;
    for (size_t n = 0; n < count; n++) {
        uint32_t cell = block->cells[n];
        uint32_t filled = inki_filled_mask(cell, block->u[n], tile_count);
        uint32_t mirrored = inki_flip_mask(cell, 0);
        uint32_t upended = inki_flip_mask(cell, 1);
        uint32_t transposed = inki_flip_mask(cell, 2);
        uint32_t sides = (width ^ height) & transposed;
        uint32_t u = ((uint32_t)block->u[n] ^ mirrored) + ((width ^ sides) & mirrored);
        uint32_t v = ((uint32_t)block->v[n] ^ upended) + ((height ^ sides) & upended);
        uint32_t swap = (u ^ v) & transposed;
        uint32_t texel = ((cell & 0xFFFF) * height + (v ^ swap)) * width + (u ^ swap);
        block->u[n] = (int32_t)(texel << run->bytes / 2 & filled);
        block->cells[n] = (cell >> 16 | 0xFF00) & filled;
    }
}

/* In a square whose side is a power of two, each mirror is an XOR. */
INKI_INLINE void inki_locate_in_squares(inki_fetch_block *restrict block, size_t count,
                                        const inki_fetch_run *run, uint32_t bits)
{
    uint32_t last = (1U << bits) - 1;
    int32_t tile_count = (int32_t)run->tile_count;
    for (size_t n = 0; n < count; n++) {
        uint32_t cell = block->cells[n];
        uint32_t filled = inki_filled_mask(cell, block->u[n], tile_count);
        uint32_t u = (uint32_t)block->u[n] ^ inki_flip_mask(cell, 0);
        uint32_t v = (uint32_t)block->v[n] ^ inki_flip_mask(cell, 1);
        uint32_t swap = (u ^ v) & inki_flip_mask(cell, 2);
        uint32_t texel =
            ((cell & 0xFFFF) << bits | ((v ^ swap) & last)) << bits | ((u ^ swap) & last);
        block->u[n] = (int32_t)(texel << run->bytes / 2 & filled);
        block->cells[n] = (cell >> 16 | 0xFF00) & filled;
    }
}

INKI_INLINE void inki_locate_in_map(inki_fetch_block *block, size_t count,
                                    const inki_fetch_run *run)
{
    ink_point sides = {run->u.side, run->v.side};
    inki_divisor across = inki_divisor_of(run->held.width);
    inki_divisor down = inki_divisor_of(run->held.height);
    bool is_easy = across.side == down.side && across.side == 1U << across.bits;
    is_easy ? inki_locate_cells(block, count, sides, across, across, true)
            : inki_locate_cells(block, count, sides, across, down, false);
    inki_load_cells(block, count, run);
    if (across.side != down.side) {
        inki_stretch_transposed(block, count, run->held);
    }
    is_easy ? inki_locate_in_squares(block, count, run, across.bits)
            : inki_locate_in_tiles(block, count, run);
}

/* Wider texels wait in `v`, to be cleared in vectors where they do not show. */
INKI_INLINE void inki_load_texels(uint8_t *restrict texels, inki_fetch_block *restrict block,
                                  size_t count, const uint8_t *src, size_t bytes)
{
    INKI_UNROLLED for (size_t n = 0; n < count; n++)
    {
        const uint8_t *texel = src + block->u[n];
        if (bytes == 1) {
            ((volatile uint8_t *)texels)[n] = *texel;
        } else {
            ((volatile int32_t *)block->v)[n] =
                (int32_t)(bytes == 2 ? texel[0] | (uint32_t)texel[1] << 8 : inki_load_word(texel));
        }
    }
    for (size_t n = 0; bytes > 1 && n < count; n++) {
        uint32_t word = (uint32_t)block->v[n] & (0 - (uint32_t)(block->cells[n] != 0));
        if (bytes == 2) {
            texels[2 * n] = (uint8_t)word;
            texels[2 * n + 1] = (uint8_t)(word >> 8);
        } else {
            inki_store_word(texels + 4 * n, word);
        }
    }
}

INKI_INLINE void inki_split_tags(uint8_t *restrict banks, uint8_t *restrict cover,
                                 const uint32_t *restrict tags, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        uint16_t tag = (uint16_t)tags[n];
        banks[n] = (uint8_t)tag;
        cover[n] = (uint8_t)(tag >> 8);
    }
}

/* Finishes `count` pixels whose places are known, `at` pixels into the planes. */
INKI_INLINE void inki_fetch_places(inki_fetch_block *block, size_t count, const inki_fetch_run *run,
                                   size_t at)
{
    if (run->column_count) {
        inki_scroll_columns(block, count, run);
    }
    if (run->cells) {
        inki_locate_in_map(block, count, run);
    } else {
        inki_locate_in_frame(block, count, run->held, run->src_stride, run->bytes);
    }
    uint8_t *texels = run->texels + at * (size_t)run->bytes;
    if (run->bytes == 1) {
        inki_load_texels(texels, block, count, run->src, 1);
    } else {
        run->bytes == 2 ? inki_load_texels(texels, block, count, run->src, 2)
                        : inki_load_texels(texels, block, count, run->src, 4);
    }
    inki_split_tags(run->banks + at, run->cover + at, block->cells, count);
}

typedef void inki_place_fetcher(inki_fetch_block *block, size_t count, const inki_fetch_run *run,
                                size_t at);

INKI_INLINE bool inki_fetch_grid(const inki_fetch_run *given, inki_place_fetcher *fetch_places)
{
    const inki_fetch_run run = *given; /* which no store can alias */
    inki_fetch_block block;
    inki_tracer across;
    inki_tracer down;
    inki_start_tracer(&across, &run.u);
    inki_start_tracer(&down, &run.v);
    size_t all = (size_t)run.width * (size_t)run.height;
    for (size_t at = 0, count = 0, left = 0; at < all; at += count) {
        for (count = 0; count + INKI_FETCH_PIECE <= INKI_FETCH_BLOCK && at + count < all;) {
            if (left == 0) {
                across.pieces.place = inki_next_place(&across.lines);
                down.pieces.place = inki_next_place(&down.lines);
                left = (size_t)run.width;
            }
            inki_trace_piece(block.u + count, &across);
            inki_trace_piece(block.v + count, &down);
            count += INKI_MIN(left, INKI_FETCH_PIECE);
            left -= INKI_MIN(left, INKI_FETCH_PIECE);
        }
        memset(block.u + count, 0, INKI_FETCH_OVERRUN * sizeof *block.u);
        memset(block.v + count, 0, INKI_FETCH_OVERRUN * sizeof *block.v);
        fetch_places(&block,
                     (count + INKI_FETCH_OVERRUN - 1) / INKI_FETCH_OVERRUN * INKI_FETCH_OVERRUN,
                     &run, at);
    }
    return !memchr(run.cover, 0, all);
}

#endif
