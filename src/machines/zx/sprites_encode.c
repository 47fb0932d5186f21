/* Spectrum sprites as the bytes that a game draws from. */
#include "machines/zx/sprites.h"

/* The bytes of one copy of a frame. */
typedef struct zx_grid {
    int32_t columns, rows;
    int32_t run; /* how many follow one another down a column, before the next column's */
} zx_grid;

static zx_grid zx_grid_of(const ink_zx_sprites *sprites, const ink_zx_packing *packing)
{
    bool is_attributes = packing->part == INK_ZX_PART_ATTRIBUTES;
    int32_t last_shift = 8 - 8 / packing->shifts;
    int32_t cell_rows = (sprites->height + 7) / 8;
    zx_grid grid = {(sprites->width + last_shift + 7) / 8,
                    is_attributes ? cell_rows : sprites->height, 1};
    if (packing->order == INK_ZX_ORDER_COLUMNS) {
        grid.run = grid.rows;
    } else if (packing->order == INK_ZX_ORDER_CELLS && !is_attributes) {
        grid.rows = cell_rows * 8;
        grid.run = 8;
    }
    return grid;
}

/* The column and row of a frame's byte. */
static ink_point zx_place_of(zx_grid grid, int32_t byte)
{
    return (ink_point){byte / grid.run % grid.columns,
                       byte / grid.run / grid.columns * grid.run + byte % grid.run};
}

/* Which of the eight pixels from x, y in a frame are in a layer. */
static uint8_t zx_layer_bits(const ink_zx_sprites *sprites, int32_t layer, ink_rect frame,
                             int32_t x, int32_t y)
{
    unsigned bits = 0;
    for (int32_t at = x; at < x + 8; at++) {
        bool is_set = at >= 0 && at < frame.width && y < frame.height &&
                      *inki_zx_layer_at(sprites, layer, frame.x + at, frame.y + y) != INKI_ZX_CLEAR;
        bits = bits << 1 | is_set;
    }
    return (uint8_t)bits;
}

static uint8_t *zx_write_bits(uint8_t *out, const ink_zx_sprites *sprites, ink_rect frame,
                              int32_t shift, const ink_zx_packing *packing)
{
    zx_grid grid = zx_grid_of(sprites, packing);
    for (int32_t byte = 0; byte < grid.columns * grid.rows; byte++) {
        ink_point at = zx_place_of(grid, byte);
        int32_t x = at.x * 8 - shift;
        uint8_t ink = zx_layer_bits(sprites, INKI_ZX_INK, frame, x, at.y);
        if (packing->part != INK_ZX_PART_BITS) {
            int covered = ink | zx_layer_bits(sprites, INKI_ZX_PAPER, frame, x, at.y) |
                          zx_layer_bits(sprites, INKI_ZX_OUTLINE, frame, x, at.y);
            *out++ = (uint8_t)(packing->invert_mask ? covered : ~covered);
        }
        if (packing->part != INK_ZX_PART_MASK) {
            *out++ = ink;
        }
    }
    return out;
}

/* A cell with no ink of its own takes the frame's, so that an even area has one attribute. */
static uint8_t *zx_write_attributes(uint8_t *out, const ink_zx_sprites *sprites, ink_rect frame,
                                    zx_grid grid)
{
    uint8_t usual_ink = inki_zx_colors_in(sprites, frame).ink;
    if (usual_ink == INKI_ZX_CLEAR) {
        usual_ink = sprites->paper == INK_ZX_BLACK ? INK_ZX_WHITE : INK_ZX_BLACK;
    }
    for (int32_t byte = 0; byte < grid.columns * grid.rows; byte++) {
        ink_point at = zx_place_of(grid, byte);
        inki_zx_colors own = inki_zx_colors_in(sprites, inki_zx_frame_cell(frame, at.x, at.y));
        unsigned ink = own.ink == INKI_ZX_CLEAR ? usual_ink : own.ink;
        unsigned paper = own.paper == INKI_ZX_CLEAR ? sprites->paper : own.paper;
        /* BRIGHT follows a colour that shows, and black has no say. */
        bool paper_decides = ink == INK_ZX_BLACK || (own.ink == INKI_ZX_CLEAR && paper % 8);
        unsigned bright = (paper_decides ? paper : ink) & INK_ZX_BRIGHT;
        *out++ = (uint8_t)(bright << 3 | paper % 8 << 3 | ink % 8);
    }
    return out;
}

static ink_status zx_check_packing(const ink_zx_sprites *sprites, const ink_zx_packing *packing)
{
    int32_t shifts = packing->shifts;
    if ((unsigned)packing->part > INK_ZX_PART_ATTRIBUTES ||
        (unsigned)packing->order > INK_ZX_ORDER_CELLS) {
        return INKI_FAIL(packing->error, INK_ERROR_ARGUMENT,
                         "part must be an INK_ZX_PART_, and order an INK_ZX_ORDER_");
    }
    if (shifts < 0 || shifts > 8 || shifts & (shifts - 1)) {
        return INKI_FAIL(packing->error, INK_ERROR_ARGUMENT,
                         "shifts is %d, but must be 1, 2, 4 or 8", (int)shifts);
    }
    if (packing->part == INK_ZX_PART_ATTRIBUTES && sprites->inexact.status) {
        return INKI_FAIL(packing->error, sprites->inexact.status, "%s", sprites->inexact.message);
    }
    return INK_OK;
}

ink_status ink_zx_sprites_encode(const ink_zx_sprites *sprites, void *buffer, size_t capacity,
                                 size_t *length, const ink_zx_packing *given)
{
    ink_zx_packing packing;
    ink_status status = INKI_IMPORT(ink_zx_packing, invert_mask, &packing, given);
    if (!sprites || !length) {
        return INKI_FAIL(packing.error, INK_ERROR_ARGUMENT, "sprites or length is NULL");
    }
    *length = 0;
    status = status ? status : zx_check_packing(sprites, &packing);
    if (status) {
        return status;
    }
    bool is_attributes = packing.part == INK_ZX_PART_ATTRIBUTES;
    packing.shifts = packing.shifts && !is_attributes ? packing.shifts : 1;
    zx_grid grid = zx_grid_of(sprites, &packing);
    uint64_t needed = (uint64_t)sprites->count * (uint64_t)(grid.columns * grid.rows) *
                      (uint64_t)packing.shifts * (packing.part == INK_ZX_PART_MASKED ? 2 : 1);
    if (needed > INT32_MAX) {
        return INKI_FAIL(packing.error, INK_ERROR_LIMIT, "the sprites would take over 2 GiB");
    }
    *length = (size_t)needed;
    status = inki_zx_check_capacity(buffer, capacity, *length, packing.error);
    for (size_t frame = 0; !status && buffer && frame < sprites->count; frame++) {
        ink_rect source = inki_zx_frame(sprites, frame);
        for (int32_t shift = 0; shift < 8; shift += 8 / packing.shifts) {
            buffer = is_attributes ? zx_write_attributes(buffer, sprites, source, grid)
                                   : zx_write_bits(buffer, sprites, source, shift, &packing);
        }
    }
    return status;
}
