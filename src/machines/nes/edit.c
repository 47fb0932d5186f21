/* For NES editors: drawing tiles from CHR bytes, changing bytes in place, and picking. */
#include "canvas/backend.h"
#include "machines/nes/ppu.h"

/* Tiles are decoded this many at a time, side by side, and drawn as one batch. */
enum { CHR_BATCH = 64 };

typedef struct chr_batch {
    uint8_t pixels[8][CHR_BATCH * 8];
    ink_sprite sprites[CHR_BATCH];
    int32_t count;
} chr_batch;

static void chr_flush(ink_canvas *canvas, chr_batch *batch, const ink_paint *paint)
{
    ink_surface strip = {.pixels = batch->pixels[0],
                         .stride = sizeof batch->pixels[0],
                         .width = batch->count * 8,
                         .height = 8};
    if (batch->count) {
        ink_draw_sprites(canvas, &strip, batch->sprites, (size_t)batch->count, &paint, 1);
    }
    batch->count = 0;
}

static void chr_add(chr_batch *batch, const uint8_t *pattern, int32_t x, int32_t y)
{
    int32_t left = batch->count * 8;
    for (int32_t row = 0; row < 8; row++) {
        uint64_t values = inki_nes_pattern_row(pattern, row);
        memcpy(&batch->pixels[row][left], &values, sizeof values);
    }
    batch->sprites[batch->count++] = (ink_sprite){.x = x, .y = y, .frame = {left, 0, 8, 8}};
}

static ink_status chr_check_sheet(const uint8_t *chr, size_t length, int32_t columns,
                                  ink_error *error)
{
    if (columns < 1) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "columns is %ld, but must be at least 1",
                         (long)columns);
    }
    return length ? inki_nes_check_bytes(INK_NES_PART_CHR, chr, length, "chr", error) : INK_OK;
}

void ink_draw_chr(ink_canvas *canvas, const uint8_t *chr, size_t chr_length, int32_t columns,
                  int32_t x, int32_t y, const ink_paint *paint)
{
    ink_paint full;
    if (!canvas || chr_check_sheet(chr, chr_length, columns, inki_canvas_error(canvas)) ||
        INKI_IMPORT_WITH(ink_paint, blink, &full, paint, inki_canvas_error(canvas))) {
        return;
    }
    paint = &full;
    ink_rect clip = ink_canvas_clip(canvas);
    int64_t width = paint->width > 0 ? paint->width : 8;
    int64_t height = paint->height > 0 ? paint->height : 8;
    chr_batch batch;
    batch.count = 0;
    for (size_t tile = 0; tile < chr_length / INK_NES_TILE_BYTES; tile++) {
        int64_t left = x + (int64_t)(tile % (size_t)columns) * width;
        int64_t top = y + (int64_t)(tile / (size_t)columns) * height;
        if (top > INK_MAX_SIDE) {
            break;
        }
        if (inki_clip_edges(clip, left, top, left + width, top + height).width > 0) {
            chr_add(&batch, chr + tile * INK_NES_TILE_BYTES, (int32_t)left, (int32_t)top);
        }
        if (batch.count == CHR_BATCH) {
            chr_flush(canvas, &batch, paint);
        }
    }
    chr_flush(canvas, &batch, paint);
}

static bool chr_has_texel(const uint8_t *chr, size_t length, int32_t tile, int32_t x, int32_t y)
{
    return chr && tile >= 0 && (size_t)tile < length / INK_NES_TILE_BYTES && (uint32_t)x < 8 &&
           (uint32_t)y < 8;
}

int32_t ink_nes_texel(const uint8_t *chr, size_t chr_length, int32_t tile, int32_t x, int32_t y)
{
    if (!chr_has_texel(chr, chr_length, tile, x, y)) {
        return 0;
    }
    const uint8_t *low = chr + (size_t)tile * INK_NES_TILE_BYTES + y;
    return (low[0] >> (7 - x) & 1) | (low[8] >> (7 - x) & 1) << 1;
}

ink_status ink_nes_set_texel(uint8_t *chr, size_t chr_length, int32_t tile, int32_t x, int32_t y,
                             int32_t value)
{
    if (!chr_has_texel(chr, chr_length, tile, x, y) || (uint32_t)value > 3) {
        return INK_ERROR_ARGUMENT;
    }
    uint8_t *low = chr + (size_t)tile * INK_NES_TILE_BYTES + y;
    int32_t bit = 0x80 >> x;
    low[0] = (uint8_t)((low[0] & ~bit) | (value & 1 ? bit : 0));
    low[8] = (uint8_t)((low[8] & ~bit) | (value & 2 ? bit : 0));
    return INK_OK;
}

static bool nes_has_cell(const uint8_t *nametable, int32_t column, int32_t row)
{
    return nametable && (uint32_t)column < INKI_NES_COLUMNS && (uint32_t)row < INKI_NES_ROWS;
}

int32_t ink_nes_tile(const uint8_t *nametable, int32_t column, int32_t row)
{
    return nes_has_cell(nametable, column, row) ? nametable[row * INKI_NES_COLUMNS + column] : 0;
}

ink_status ink_nes_set_tile(uint8_t *nametable, int32_t column, int32_t row, int32_t tile)
{
    if (!nes_has_cell(nametable, column, row) || (uint32_t)tile > 511) {
        return INK_ERROR_ARGUMENT;
    }
    nametable[row * INKI_NES_COLUMNS + column] = (uint8_t)tile;
    return INK_OK;
}

int32_t ink_nes_attribute(const uint8_t *nametable, int32_t column, int32_t row)
{
    return nes_has_cell(nametable, column, row) ? inki_nes_subpalette(nametable, column, row) : 0;
}

ink_status ink_nes_set_attribute(uint8_t *nametable, int32_t column, int32_t row,
                                 int32_t subpalette)
{
    if (!nes_has_cell(nametable, column, row) || (uint32_t)subpalette > 3) {
        return INK_ERROR_ARGUMENT;
    }
    uint8_t *byte = nametable + inki_nes_attribute_at(column, row);
    int32_t shift = inki_nes_attribute_shift(column, row);
    *byte = (uint8_t)((*byte & ~(3 << shift)) | subpalette << shift);
    return INK_OK;
}

static void pick_value(ink_nes_hit *hit, const ink_nes_state *state)
{
    uint8_t colors[INKI_NES_PALETTE_BYTES];
    inki_nes_colors(state, colors);
    hit->value =
        ink_nes_texel(state->chr, state->chr_length, hit->tile, hit->texel_x, hit->texel_y);
    hit->color = colors[hit->subpalette * 4 + hit->value];
}

static ink_nes_hit pick_background(const ink_nes_state *state, int32_t x, int32_t y)
{
    inki_nes_row row = inki_nes_row_at(state, y);
    int32_t across = inki_nes_across(state, x);
    ink_nes_hit hit = {.sprite = -1,
                       .nametable = inki_nes_table_number(state, across >> 8, row.below),
                       .column = across >> 3 & 31,
                       .row = row.row,
                       .texel_x = across & 7,
                       .texel_y = row.fine_y};
    const uint8_t *table = inki_nes_table(state, hit.nametable);
    hit.tile = inki_nes_background_tile(state, table, hit.column, hit.row);
    hit.subpalette = inki_nes_subpalette(table, hit.column, hit.row);
    pick_value(&hit, state);
    return hit;
}

/* Among a line's first `most` sprites, the first that is opaque at x, else the first there. */
static bool pick_sprite(ink_nes_hit *hit, const ink_nes_state *state, int32_t x, int32_t y,
                        int32_t most)
{
    inki_nes_sliver slivers[INKI_NES_SPRITES];
    int32_t count = inki_nes_slivers(state, y, slivers, most);
    bool found = false;
    for (const inki_nes_sliver *sliver = slivers; sliver < slivers + count; sliver++) {
        int32_t inside = x - sliver->x;
        if ((uint32_t)inside >= 8) {
            continue;
        }
        ink_nes_hit candidate = {.sprite = sliver->sprite,
                                 .nametable = -1,
                                 .tile = sliver->tile,
                                 .texel_x = sliver->attributes & INK_NES_SPRITE_FLIP_X ? 7 - inside
                                                                                       : inside,
                                 .texel_y = sliver->texel_y,
                                 .subpalette = 4 + (sliver->attributes & 3)};
        pick_value(&candidate, state);
        if (!found || (candidate.value && !hit->value)) {
            *hit = candidate;
        }
        found = true;
    }
    return found;
}

static bool pick_is_shown(const ink_nes_state *state, int32_t x, unsigned layer, unsigned left)
{
    unsigned mask = inki_nes_mask(state->mask);
    return (mask & layer) && (x >= 8 || (mask & left));
}

static ink_nes_hit pick_visible(const ink_nes_state *state, int32_t x, int32_t y)
{
    ink_nes_hit background = pick_background(state, x, y);
    ink_nes_hit sprite;
    if (!pick_is_shown(state, x, INK_NES_MASK_SPRITES, INK_NES_MASK_SPRITES_LEFT) ||
        !pick_sprite(&sprite, state, x, y, inki_nes_sprite_limit(state)) || !sprite.value) {
        return background;
    }
    bool covered = (state->oam[sprite.sprite * 4 + 2] & INK_NES_SPRITE_BEHIND) &&
                   background.value &&
                   pick_is_shown(state, x, INK_NES_MASK_BACKGROUND, INK_NES_MASK_BACKGROUND_LEFT);
    return covered ? background : sprite;
}

bool ink_nes_pick(ink_nes_hit *hit, const ink_nes_state *state, int32_t x, int32_t y,
                  ink_nes_layer layer)
{
    if (!hit || inki_nes_check_state(state, NULL) || (uint32_t)x >= INK_NES_WIDTH ||
        (uint32_t)y >= INK_NES_HEIGHT) {
        return false;
    }
    switch (layer) {
    case INK_NES_LAYER_VISIBLE:
        *hit = pick_visible(state, x, y);
        return true;
    case INK_NES_LAYER_BACKGROUND:
        *hit = pick_background(state, x, y);
        return true;
    case INK_NES_LAYER_SPRITES:
        return pick_sprite(hit, state, x, y, INKI_NES_SPRITES);
    default:
        return false;
    }
}
