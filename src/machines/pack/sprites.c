/* What is particular to sprites: where their tiles lie, their limits, and metasprites. */
#include "machines/pack/packer.h"

enum { SPRITES_END = 0x80, SPRITES_REACH = 127, SPRITES_MOST_BYTES = 65535 };

int32_t inki_pack_tile_at(const inki_packer *packer, int32_t number, int32_t column, int32_t row)
{
    int32_t width = packer->piece.x / INKI_TILE_SIDE;
    int32_t height = packer->piece.y / INKI_TILE_SIDE;
    switch (packer->sprites ? packer->console->sprites->order : INKI_SPRITE_BY_ROWS) {
    case INKI_SPRITE_BY_COLUMNS:
        return (number * width + column) * height + row;
    case INKI_SPRITE_GRID_16:
        return (number * width / 16 * height + row) * 16 + number * width % 16 + column;
    case INKI_SPRITE_GRID_2:
        row += number * width / 4 * height;
        column += number * width % 4;
        return (row / 2 * 2 + column / 2) * 4 + row % 2 * 2 + column % 2;
    default:
        return (number * height + row) * width + column;
    }
}

/* The hardware finds a sprite's other tiles by setting bits in the number of its first. */
static int32_t sprites_alignment(const inki_packer *packer)
{
    ink_point size = packer->piece;
    switch (packer->console->sprites->order) {
    case INKI_SPRITE_PAIRS:
    case INKI_SPRITE_TABLE_PAIRS:
        return size.y / 8;
    case INKI_SPRITE_GRID_16:
        return size.x > 8 ? 2 * size.y : 1;
    case INKI_SPRITE_GRID_2:
        return size.x * size.y > 256 ? size.y / 2 : 4;
    default:
        return 1;
    }
}

static bool sprites_pick_table(const inki_packer *packer)
{
    return packer->console->sprites->order == INKI_SPRITE_TABLE_PAIRS && packer->piece.y == 16;
}

ink_status inki_pack_check_sprites(const inki_packer *packer, int32_t *reach)
{
    const inki_sprite_rules *rules = packer->console->sprites;
    const char *title = packer->console->info.title;
    char size[32];
    (void)snprintf(size, sizeof size, "%ldx%ld ", (long)packer->piece.x, (long)packer->piece.y);
    const char *found = rules->sizes;
    while (*found && strncmp(found, size, strlen(size)) != 0) {
        found += strcspn(found, " ") + 1;
    }
    if (!*found) {
        return INKI_FAIL(packer->options.error, INK_ERROR_ARGUMENT,
                         "the %s has no sprites of %sbut only of %.*s", title, size,
                         (int)strlen(rules->sizes) - 1, rules->sizes);
    }
    if (packer->options.first_tile % sprites_alignment(packer)) {
        return INKI_FAIL(packer->options.error, INK_ERROR_ARGUMENT,
                         "for sprites of %son the %s, the first tile must be a multiple of %ld",
                         size, title, (long)sprites_alignment(packer));
    }
    /* The PC Engine's numbers go further than its 64 KiB. */
    bool twice = sprites_pick_table(packer) || rules->order == INKI_SPRITE_GRID_2;
    *reach = inki_field_range(rules->format.tile) * (twice ? 2 : 1);
    return INK_OK;
}

static bool sprites_is_in_reach(ink_point offset)
{
    return abs(offset.x) <= SPRITES_REACH && abs(offset.y) <= SPRITES_REACH;
}

/* Judges the sprites of one frame, which come row by row. */
static void sprites_blame_frame(const inki_packer *packer, ink_report *report,
                                const inki_place *first, const inki_place *end)
{
    const inki_sprite_rules *rules = packer->console->sprites;
    int32_t most = INKI_MIN(rules->on_a_line, rules->pixels_on_a_line / packer->piece.x);
    for (const inki_place *row = first, *next = first; row < end; row = next) {
        while (next < end && next->at.y == row->at.y) {
            next++;
        }
        ink_rect area = {row->at.x, row->at.y, next[-1].at.x + packer->piece.x - row->at.x,
                         packer->piece.y};
        inki_fault fault = {INK_OFFENCE_SPRITES, area, (int32_t)(next - row), .cause = 0};
        if (fault.count > most) {
            inki_report_add(report, fault,
                            "frame %ld has %ld sprites on a line, which can show %ld",
                            (long)row->frame, (long)fault.count, (long)most);
        } else if (next - first > rules->on_screen && row - first <= rules->on_screen) {
            fault.count = (int32_t)(end - first);
            fault.cause = 1;
            inki_report_add(report, fault, "frame %ld has %ld sprites, and the screen can show %ld",
                            (long)row->frame, (long)fault.count, (long)rules->on_screen);
        } else if (!sprites_is_in_reach(row->offset) || !sprites_is_in_reach(next[-1].offset)) {
            fault.cause = 2;
            inki_report_add(report, fault,
                            "frame %ld has a sprite more than 127 pixels from its pivot: cut the "
                            "picture into frames, or move the pivot",
                            (long)row->frame);
        } else {
            continue;
        }
        inki_report_mark(report, area, INKI_MARK_OFFENCE);
    }
}

void inki_pack_blame_sprites(const inki_packer *packer, ink_report *report)
{
    const inki_place *end = packer->now.places + packer->now.place_count;
    for (const inki_place *first = packer->now.places, *next = first; first < end; first = next) {
        while (next < end && next->frame == first->frame) {
            next++;
        }
        sprites_blame_frame(packer, report, first, next);
    }
}

static uint32_t sprites_word(const inki_packer *packer, const inki_area *area)
{
    const ink_pack_options *options = &packer->options;
    int32_t tile =
        options->first_tile + inki_pack_tile_at(packer, packer->now.numbers[area->tiles[0]], 0, 0);
    if (sprites_pick_table(packer)) {
        tile = (tile & 0xFE) | tile >> 8;
    } else if (packer->console->sprites->order == INKI_SPRITE_GRID_2) {
        tile /= 4;
    }
    return inki_cell_encode(packer->format,
                            (ink_graphics_cell){tile, options->first_subpalette + area->subpalette,
                                                area->flips[0], false});
}

ink_status inki_pack_write_metasprites(const inki_packer *packer, ink_graphics *graphics)
{
    const inki_packing *now = &packer->now;
    ink_error *error = packer->options.error;
    size_t word_bytes = (size_t)packer->format->cell_bytes;
    /* Where the processor reads whole words, each frame starts on one. */
    size_t end_bytes = packer->console->big_endian || word_bytes > 2 ? 2 : 1;
    size_t length = now->place_count * (2 + word_bytes) + (size_t)now->frame_count * end_bytes;
    if (length > SPRITES_MOST_BYTES) {
        return INKI_FAIL(error, INK_ERROR_LIMIT,
                         "the metasprites are %zu bytes: the limit is 65535", length);
    }
    ink_status status = inki_graphics_keep(graphics, INK_PART_METASPRITES, NULL, length, error);
    status = status ? status
                    : inki_graphics_keep(graphics, INK_PART_FRAMES, NULL,
                                         2 * (size_t)now->frame_count, error);
    uint8_t *bytes = graphics->parts[INK_PART_METASPRITES];
    const inki_place *place = now->places;
    size_t at = 0;
    for (int32_t frame = 0; frame < now->frame_count && !status; frame++, at += end_bytes) {
        inki_word_write(packer->console, graphics->parts[INK_PART_FRAMES] + 2 * frame, 2,
                        (uint32_t)at);
        for (; place < now->places + now->place_count && place->frame == frame; place++) {
            bytes[at] = (uint8_t)place->offset.x;
            bytes[at + 1] = (uint8_t)place->offset.y;
            inki_word_write(packer->console, bytes + at + 2, (int32_t)word_bytes,
                            sprites_word(packer, inki_pack_area(packer, place->area)));
            at += 2 + word_bytes;
        }
        bytes[at] = SPRITES_END;
    }
    graphics->info.frame_count = now->frame_count;
    return status;
}
