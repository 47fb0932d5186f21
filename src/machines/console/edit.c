/* Reading and changing texels, cells and colours where they lie in the console's bytes. */
#include "machines/console/graphics.h"

static bool graphics_has_texel(const ink_graphics *graphics, int32_t tile, int32_t x, int32_t y)
{
    return graphics && tile >= 0 && tile < graphics->info.tile_count &&
           (uint32_t)x < INKI_TILE_SIDE && (uint32_t)y < INKI_TILE_SIDE;
}

int32_t ink_graphics_texel(const ink_graphics *graphics, int32_t tile, int32_t x, int32_t y)
{
    if (!graphics_has_texel(graphics, tile, x, y)) {
        return 0;
    }
    uint8_t values[INKI_TILE_AREA];
    inki_tile_decode(graphics->format, graphics->parts[INK_PART_TILES], tile, values);
    return values[y * INKI_TILE_SIDE + x];
}

ink_status ink_graphics_set_texel(ink_graphics *graphics, int32_t tile, int32_t x, int32_t y,
                                  int32_t value)
{
    if (!graphics_has_texel(graphics, tile, x, y) || value < 0 || value >= graphics->info.colors) {
        return INK_ERROR_ARGUMENT;
    }
    uint8_t values[INKI_TILE_AREA];
    inki_tile_decode(graphics->format, graphics->parts[INK_PART_TILES], tile, values);
    values[y * INKI_TILE_SIDE + x] = (uint8_t)value;
    inki_tile_encode(graphics->format, graphics->parts[INK_PART_TILES], tile, values);
    return INK_OK;
}

/* Where a cell is stored. */
typedef struct cell_address {
    uint8_t *cell;
    uint8_t *attribute; /* NULL if the console keeps none apart */
    int32_t shift;      /* of the cell's bits in that byte */
    uint32_t mask;
} cell_address;

static cell_address cell_address_in(const ink_graphics *graphics, int32_t block, ink_point at)
{
    ink_part part = graphics->info.metatile_count ? INK_PART_METATILES : INK_PART_MAP;
    uint8_t *cells = graphics->parts[part] + (size_t)block * graphics->block_bytes;
    int32_t place = at.y * graphics->block.x + at.x;
    cell_address address = {.cell = cells + place * graphics->format->cell_bytes, .mask = 0xFF};
    if (!graphics->attribute_bytes) {
        return address;
    }
    if (graphics->console->area > 1) {
        /* A byte covers 4x4 cells, with two bits for each quarter. */
        place = at.y / 4 * inki_parts_in(graphics->block.x, 4) + at.x / 4;
        address.shift = (at.y & 2) << 1 | (at.x & 2);
        address.mask = 3;
    }
    uint8_t *attributes =
        graphics->nametables
            ? cells + graphics->block_bytes - graphics->attribute_bytes
            : graphics->parts[INK_PART_ATTRIBUTES] + (size_t)block * graphics->attribute_bytes;
    address.attribute = attributes + place;
    return address;
}

/* The block that holds a cell of the map, or -1 where the map names a metatile that is missing. */
static int32_t cell_block(const ink_graphics *graphics, int32_t column, int32_t row)
{
    int32_t across = inki_parts_in(graphics->info.columns, graphics->block.x);
    int32_t place = row / graphics->block.y * across + column / graphics->block.x;
    int32_t count = graphics->info.metatile_count;
    if (!count) {
        return place;
    }
    int32_t bytes = inki_metatile_number_bytes(count);
    int32_t number = (int32_t)inki_word_read(graphics->console,
                                             graphics->parts[INK_PART_MAP] + place * bytes, bytes);
    return number < count ? number : -1;
}

static bool graphics_has_cell(const ink_graphics *graphics, int32_t column, int32_t row)
{
    return graphics && column >= 0 && column < graphics->info.columns && row >= 0 &&
           row < graphics->info.rows;
}

static ink_point cell_within_block(const ink_graphics *graphics, int32_t column, int32_t row)
{
    return (ink_point){column % graphics->block.x, row % graphics->block.y};
}

ink_graphics_cell ink_graphics_cell_at(const ink_graphics *graphics, int32_t column, int32_t row)
{
    if (!graphics_has_cell(graphics, column, row)) {
        return (ink_graphics_cell){0};
    }
    const ink_graphics_info *info = &graphics->info;
    int32_t block = info->has_map ? cell_block(graphics, column, row) : -1;
    if (block < 0) {
        return (ink_graphics_cell){.tile = info->has_map ? -1 : row * info->columns + column};
    }
    cell_address address =
        cell_address_in(graphics, block, cell_within_block(graphics, column, row));
    uint32_t word = inki_word_read(graphics->console, address.cell, graphics->format->cell_bytes);
    word |=
        address.attribute ? ((uint32_t)*address.attribute >> address.shift & address.mask) << 8 : 0;
    ink_graphics_cell cell = inki_cell_decode(graphics->format, word);
    cell.tile -= info->first_tile;
    cell.subpalette -= info->first_subpalette;
    return cell;
}

void inki_graphics_put_cell(ink_graphics *graphics, int32_t block, ink_point at,
                            ink_graphics_cell cell)
{
    const inki_tile_format *format = graphics->format;
    cell_address address = cell_address_in(graphics, block, at);
    cell.tile += graphics->info.first_tile;
    cell.subpalette += graphics->info.first_subpalette;
    /* Games keep flags of their own in the bits that the console ignores. */
    uint32_t fields =
        format->tile | format->subpalette | format->flip_x | format->flip_y | format->priority;
    uint32_t spare = inki_word_read(graphics->console, address.cell, format->cell_bytes) & ~fields;
    uint32_t word = inki_cell_encode(format, cell) | spare;
    inki_word_write(graphics->console, address.cell, format->cell_bytes, word);
    if (address.attribute) {
        uint32_t others = *address.attribute & ~(fields >> 8 << address.shift);
        *address.attribute = (uint8_t)(others | word >> 8 << address.shift);
    }
}

static bool cell_field_holds(uint32_t mask, int32_t value, int32_t first)
{
    return value >= -first && value < inki_field_range(mask) - first;
}

ink_status ink_graphics_set_cell(ink_graphics *graphics, int32_t column, int32_t row,
                                 ink_graphics_cell cell)
{
    if (!graphics_has_cell(graphics, column, row) || !graphics->info.has_map) {
        return INK_ERROR_ARGUMENT;
    }
    const inki_tile_format *format = graphics->format;
    int32_t block = cell_block(graphics, column, row);
    if (block < 0 || !cell_field_holds(format->tile, cell.tile, graphics->info.first_tile) ||
        !cell_field_holds(format->subpalette, cell.subpalette, graphics->info.first_subpalette) ||
        cell.flip > (format->flip_x ? INK_FLIP_X | INK_FLIP_Y : 0) ||
        (cell.priority && !format->priority)) {
        return INK_ERROR_ARGUMENT;
    }
    inki_graphics_put_cell(graphics, block, cell_within_block(graphics, column, row), cell);
    return INK_OK;
}

uint32_t inki_graphics_color_word(const ink_graphics *graphics, int32_t entry)
{
    const uint8_t *palette = graphics->parts[INK_PART_PALETTE];
    int32_t bytes = graphics->console->color.bytes;
    return bytes ? inki_word_read(graphics->console, palette + entry * bytes, bytes)
                 : (uint32_t)palette[entry / 4] >> entry % 4 * 2 & 3;
}

void inki_graphics_put_color(ink_graphics *graphics, int32_t entry, uint32_t word)
{
    uint8_t *palette = graphics->parts[INK_PART_PALETTE];
    int32_t bytes = graphics->console->color.bytes;
    if (bytes) {
        inki_word_write(graphics->console, palette + entry * bytes, bytes, word);
    } else {
        int32_t shift = entry % 4 * 2;
        palette[entry / 4] = (uint8_t)((palette[entry / 4] & ~(3U << shift)) | word << shift);
    }
}

static bool entry_is_backdrop(const ink_graphics *graphics, int32_t entry)
{
    return graphics->console->info.shares_backdrop && entry % graphics->info.colors == 0;
}

static int32_t graphics_entry_count(const ink_graphics *graphics)
{
    return graphics->info.subpalette_count * graphics->info.colors;
}

ink_rgba ink_graphics_color(const ink_graphics *graphics, int32_t entry)
{
    if (!graphics || entry < 0 || entry >= INK_MAX_COLORS) {
        return (ink_rgba){0};
    }
    int32_t last = graphics->info.colors - 1;
    int32_t value = entry & last;
    /* The NES keeps entry 16 in the same place as entry 0, and a game sends it later. */
    bool mirrored =
        graphics->info.machine == INK_MACHINE_NES && graphics_entry_count(graphics) > 16;
    entry = !entry_is_backdrop(graphics, entry) ? entry : mirrored ? 16 : 0;
    ink_rgba color = inki_opaque((uint32_t)(value * 255 / last) * 0x010101);
    if (entry < graphics_entry_count(graphics)) {
        color = inki_color_decode(graphics->console, graphics->master,
                                  inki_graphics_color_word(graphics, entry));
    } else if (graphics->info.machine == INK_MACHINE_GB) {
        color = graphics->master[value];
    }
    color.a = graphics->sprites && !value ? 0 : 255;
    return color;
}

ink_status ink_graphics_set_color(ink_graphics *graphics, int32_t entry, ink_color color)
{
    if (!graphics || entry < 0 || entry >= graphics_entry_count(graphics)) {
        return INK_ERROR_ARGUMENT;
    }
    const inki_console *console = graphics->console;
    uint32_t word = INK_COLOR_VALUE(color);
    if (INK_IS_RGB(color)) {
        word = inki_color_encode(console, graphics->master, inki_opaque(color));
    } else if (!INK_IS_INDEX(color) || word >= (uint32_t)console->info.master_colors) {
        return INK_ERROR_ARGUMENT;
    }
    for (int32_t other = 0; other < graphics_entry_count(graphics); other++) {
        if (other == entry ||
            (entry_is_backdrop(graphics, entry) && entry_is_backdrop(graphics, other))) {
            inki_graphics_put_color(graphics, other, word);
        }
    }
    return INK_OK;
}
