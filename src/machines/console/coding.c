/* Cells, tiles and colours, to and from any console's bits. */
#include "machines/console/model.h"
#include "machines/nes/ppu.h"

int32_t inki_field_range(uint32_t mask)
{
    int32_t range = 1;
    for (; mask; mask &= mask - 1) {
        range *= 2;
    }
    return range;
}

/* A field's bits need not be neighbours: the Game Boy Color keeps a tile's bank apart. */
static uint32_t field_scatter(uint32_t mask, uint32_t value)
{
    uint32_t word = 0;
    for (; mask; mask &= mask - 1, value >>= 1) {
        word |= value & 1 ? mask & (0U - mask) : 0;
    }
    return word;
}

static int32_t field_gather(uint32_t mask, uint32_t word)
{
    int32_t value = 0;
    for (int32_t bit = 1; mask; mask &= mask - 1, bit *= 2) {
        value |= word & mask & (0U - mask) ? bit : 0;
    }
    return value;
}

uint32_t inki_cell_encode(const inki_tile_format *format, ink_graphics_cell cell)
{
    return field_scatter(format->tile, (uint32_t)cell.tile) |
           field_scatter(format->subpalette, (uint32_t)cell.subpalette) |
           (cell.flip & INK_FLIP_X ? format->flip_x : 0) |
           (cell.flip & INK_FLIP_Y ? format->flip_y : 0) | (cell.priority ? format->priority : 0);
}

ink_graphics_cell inki_cell_decode(const inki_tile_format *format, uint32_t word)
{
    return (ink_graphics_cell){.tile = field_gather(format->tile, word),
                               .subpalette = field_gather(format->subpalette, word),
                               .flip = (word & format->flip_x ? INK_FLIP_X : 0) |
                                       (word & format->flip_y ? INK_FLIP_Y : 0),
                               .priority = (word & format->priority) != 0};
}

uint32_t inki_word_read(const inki_console *console, const uint8_t *bytes, int32_t count)
{
    uint32_t word = 0;
    for (int32_t n = 0; n < count; n++) {
        word |= (uint32_t)bytes[console->big_endian ? count - 1 - n : n] << 8 * n;
    }
    return word;
}

void inki_word_write(const inki_console *console, uint8_t *bytes, int32_t count, uint32_t word)
{
    for (int32_t n = 0; n < count; n++) {
        bytes[console->big_endian ? count - 1 - n : n] = (uint8_t)(word >> 8 * n);
    }
}

/* Where one bit of one pixel is, counted in bits from the lowest of the first byte. */
static size_t tile_bit_at(const inki_tile_format *format, int32_t tile, int32_t pixel,
                          int32_t plane)
{
    int32_t depth = format->depth;
    int32_t y = pixel / INKI_TILE_SIDE;
    int32_t bit = 7 - pixel % INKI_TILE_SIDE;
    size_t start = (size_t)tile * inki_tile_bytes(format) * 8;
    switch (format->layout) {
    case INKI_PLANES_APART:
        return start + (size_t)((plane * 8 + y) * 8 + bit);
    case INKI_PLANES_BY_ROW:
        return start + (size_t)((y * depth + plane) * 8 + bit);
    case INKI_PLANES_IN_PAIRS:
        return start + (size_t)((plane / 2 * 16 + y * 2 + plane % 2) * 8 + bit);
    case INKI_PLANES_16X16:
        start = (size_t)(tile & ~3) * inki_tile_bytes(format) * 8;
        return start + (size_t)((plane * 16 + (tile & 2) * 4 + y) * 16 + (~tile & 1) * 8 + bit);
    case INKI_PIXELS_HIGH_FIRST:
        return start + (size_t)((pixel ^ 1) * depth + plane);
    default:
        return start + (size_t)(pixel * depth + plane);
    }
}

void inki_tile_decode(const inki_tile_format *format, const uint8_t *tiles, int32_t tile,
                      uint8_t *values)
{
    for (int32_t pixel = 0; pixel < INKI_TILE_AREA; pixel++) {
        values[pixel] = 0;
        for (int32_t plane = 0; plane < format->depth; plane++) {
            size_t at = tile_bit_at(format, tile, pixel, plane);
            values[pixel] |= (uint8_t)((tiles[at / 8] >> at % 8 & 1) << plane);
        }
    }
}

void inki_tile_encode(const inki_tile_format *format, uint8_t *tiles, int32_t tile,
                      const uint8_t *values)
{
    for (int32_t pixel = 0; pixel < INKI_TILE_AREA; pixel++) {
        for (int32_t plane = 0; plane < format->depth; plane++) {
            size_t at = tile_bit_at(format, tile, pixel, plane);
            int32_t bit = values[pixel] >> plane & 1;
            tiles[at / 8] = (uint8_t)((tiles[at / 8] & ~(1 << at % 8)) | bit << at % 8);
        }
    }
}

ink_status inki_master_fill(ink_rgba master[INKI_MASTER], const inki_console *console,
                            const ink_palette *given, ink_error *error)
{
    size_t count = (size_t)console->info.master_colors;
    if (given && ink_palette_count(given) < count) {
        return INKI_FAIL(error, INK_ERROR_PALETTE,
                         "the palette has %zu entries, but the %s has %zu colours",
                         ink_palette_count(given), console->info.title, count);
    }
    for (unsigned n = 0; n < count; n++) {
        master[n] = given                      ? ink_palette_colors(given)[n]
                    : count == INKI_NES_COLORS ? inki_nes_rgb(NULL, 0, n, 0)
                                               : inki_opaque((3 - n) * 0x555555);
        master[n].a = 255;
    }
    return INK_OK;
}

/* On the NES, 0x0D upsets televisions, and the last two columns only repeat black. Of equal
 * colours, games use 0x0F for black and 0x30 for white. */
int32_t inki_master_cost(const ink_rgba *master, uint32_t number, ink_rgba color)
{
    bool customary = number == INKI_NES_BLACK || number == 0x30;
    bool usable = customary || (number != 0x0D && number % 16 < 0x0E);
    return usable ? 2 * inki_distance(master[number], color) + !customary : INKI_UNUSABLE;
}

static uint32_t master_nearest(const inki_console *console, const ink_rgba *master, ink_rgba color)
{
    uint32_t best = 0;
    for (uint32_t number = 1; number < (uint32_t)console->info.master_colors; number++) {
        if (inki_master_cost(master, number, color) < inki_master_cost(master, best, color)) {
            best = number;
        }
    }
    return best;
}

uint32_t inki_color_encode(const inki_console *console, const ink_rgba *master, ink_rgba color)
{
    const inki_color_format *format = &console->color;
    if (!format->bits) {
        return master_nearest(console, master, color);
    }
    int32_t dropped = 8 - format->bits;
    return (uint32_t)(color.r >> dropped << format->shifts[0] |
                      color.g >> dropped << format->shifts[1] |
                      color.b >> dropped << format->shifts[2]);
}

/* Repeating the bits takes the top level to 255. */
static uint8_t channel_decode(const inki_color_format *format, int channel, uint32_t word)
{
    uint32_t level = word >> format->shifts[channel] & ((1U << format->bits) - 1);
    uint32_t wide = 0;
    for (int32_t shift = format->bits; shift < 8 + format->bits; shift += format->bits) {
        wide |= level << 8 >> shift;
    }
    return (uint8_t)wide;
}

ink_rgba inki_color_decode(const inki_console *console, const ink_rgba *master, uint32_t word)
{
    const inki_color_format *format = &console->color;
    if (!format->bits) {
        return master[word % (uint32_t)console->info.master_colors];
    }
    return (ink_rgba){channel_decode(format, 0, word), channel_decode(format, 1, word),
                      channel_decode(format, 2, word), 255};
}
