/* Whether a NES can show a picture as its background, and whether a state has too many sprites. */
#include "machines/nes/solve.h"
#include "raster/placement.h"

/* A television hides eight lines at the top, and so do many screenshots. */
enum { NES_HIDDEN_LINES = 8 };

typedef struct nes_inquiry {
    ink_report *report;
    int32_t hidden; /* lines of the screen above the art */
    int32_t limit;  /* of tiles */
    inki_nes_sets sets;
    inki_nes_cell cells[INKI_NES_CELLS];
    inki_nes_solution solution;
} nes_inquiry;

static int32_t nes_tile_limit(const ink_check_options *options)
{
    return options->max_tiles ? options->max_tiles : 256;
}

static bool nes_is_on_screen(const nes_inquiry *inquiry, int32_t x, int32_t y)
{
    return x < INK_NES_WIDTH && y + inquiry->hidden < INK_NES_HEIGHT;
}

static void nes_gather_sets(nes_inquiry *inquiry)
{
    const inki_art *art = &inquiry->report->art;
    inquiry->sets.count = 0;
    for (int32_t area = 0; area < INKI_NES_AREAS; area++) {
        inki_patch patch;
        inki_art_patch(art, (ink_rect){area % 16 * 16, area / 16 * 16 - inquiry->hidden, 16, 16},
                       &patch);
        if (patch.count && patch.count <= 4) {
            inki_nes_sets_add(&inquiry->sets, patch.colors, patch.count);
        }
    }
}

static const inki_nes_set *nes_closest_subpalette(const inki_nes_sharing *sharing,
                                                  const inki_patch *patch)
{
    const inki_nes_set *closest = NULL;
    int32_t most = -1;
    for (const inki_nes_set *set = sharing->subpalettes; set < sharing->subpalettes + 4; set++) {
        int32_t pixels = 0;
        for (int32_t n = 0; n < patch->count; n++) {
            pixels +=
                inki_has_color(set->colors, set->count, patch->colors[n]) ? patch->uses[n] : 0;
        }
        closest = pixels > most ? set : closest;
        most = INKI_MAX(most, pixels);
    }
    return closest;
}

/* Returns whether every area on the screen has a sub-palette. */
static bool nes_judge_areas(nes_inquiry *inquiry)
{
    ink_report *report = inquiry->report;
    inki_nes_sharing sharing = inki_nes_share_best(&inquiry->sets);
    bool served = true;
    for (int32_t y = -inquiry->hidden; y < report->art.height; y += 16) {
        for (int32_t x = 0; x < report->art.width; x += 16) {
            inki_patch patch;
            inki_art_patch(&report->art, (ink_rect){x, y, 16, 16}, &patch);
            const inki_nes_set *closest = nes_closest_subpalette(&sharing, &patch);
            bool on_screen = nes_is_on_screen(inquiry, x, y);
            if (patch.count > 4) {
                inki_report_add(report, INK_OFFENCE_AREA_COLORS, patch.area, patch.count,
                                patch.colors, patch.count,
                                "%d colours in an area, which can have 4", (int)patch.count);
                inki_report_mark_patch(report, &patch, patch.colors, 4);
                served = served && !on_screen;
            } else if (on_screen && inki_nes_lacking(closest, patch.colors, patch.count)) {
                inki_report_add(report, INK_OFFENCE_SUBPALETTES, patch.area, patch.count,
                                patch.colors, patch.count,
                                "no way to share four sub-palettes and a backdrop serves this area "
                                "as well as the others");
                inki_report_mark_patch(report, &patch, closest->colors, closest->count);
                served = false;
            }
        }
    }
    return served;
}

static ink_rect nes_cell_area(const nes_inquiry *inquiry, int32_t cell)
{
    return (ink_rect){cell % INKI_NES_COLUMNS * 8, cell / INKI_NES_COLUMNS * 8 - inquiry->hidden, 8,
                      8};
}

/* Where the art ends inside a cell, its last pixels run on to the cell's edge. */
inki_nes_cell inki_nes_read_cell(const inki_art *art, ink_rect area)
{
    inki_nes_cell cell = {0};
    area = inki_clip_edges(area, 0, 0, art->width, art->height);
    for (int32_t pixel = 0; pixel < 64 && area.width; pixel++) {
        uint32_t color = inki_art_color(art, area.x + INKI_MIN(pixel & 7, area.width - 1),
                                        area.y + INKI_MIN(pixel >> 3, area.height - 1));
        int32_t part = 0;
        while (part < INKI_MIN(cell.count, 3) && cell.colors[part] != color) {
            part++;
        }
        cell.count += part == cell.count;
        cell.colors[part] = color;
        cell.shape[part] |= UINT64_C(1) << (pixel ^ 7);
    }
    return cell;
}

static void nes_report_tiles(ink_report *report, int32_t limit)
{
    ink_rect screen = inki_clip_edges(report->screen, 0, 0, report->art.width, report->art.height);
    inki_report_add(report, INK_OFFENCE_TILES, screen, report->tiles, NULL, 0,
                    "%d different tiles, which is %d more than %d", (int)report->tiles,
                    (int)(report->tiles - limit), (int)limit);
}

/* Marks as many tiles as must go: the rarest, since they are the least work to redraw. */
static void nes_mark_rare_tiles(nes_inquiry *inquiry)
{
    const inki_nes_solution *solution = &inquiry->solution;
    int32_t uses[INKI_NES_CELLS] = {0};
    bool rare[INKI_NES_CELLS] = {0};
    for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
        uses[solution->names[cell]] += inquiry->cells[cell].count > 0;
    }
    for (int32_t rarity = 1, surplus = solution->tiles - inquiry->limit; surplus > 0; rarity++) {
        for (int32_t tile = solution->tiles - 1; tile >= 0 && surplus > 0; tile--) {
            rare[tile] = uses[tile] <= rarity;
            surplus -= uses[tile] == rarity;
        }
    }
    for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
        if (rare[solution->names[cell]]) {
            inki_report_mark(inquiry->report, nes_cell_area(inquiry, cell), INKI_MARK_TILE);
        }
    }
}

static ink_status nes_judge(nes_inquiry *inquiry)
{
    ink_report *report = inquiry->report;
    nes_gather_sets(inquiry);
    if (!nes_judge_areas(inquiry)) {
        return INK_OK;
    }
    for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
        inquiry->cells[cell] = inki_nes_read_cell(&report->art, nes_cell_area(inquiry, cell));
    }
    ink_status status = inki_nes_solve(&inquiry->solution, inquiry->cells, &inquiry->sets,
                                       inquiry->limit, &report->allocator);
    report->tiles = status ? 0 : inquiry->solution.tiles;
    if (report->tiles > inquiry->limit) {
        nes_report_tiles(report, inquiry->limit);
        nes_mark_rare_tiles(inquiry);
    }
    return status;
}

static ink_status nes_judge_afresh(nes_inquiry *inquiry, int32_t hidden)
{
    ink_report *report = inquiry->report;
    inki_report_mark(report, report->screen, INKI_MARK_LEGAL);
    report->count = 0;
    report->tiles = 0;
    inquiry->hidden = hidden;
    return nes_judge(inquiry);
}

/* A picture of 224 lines may have lost 16 from the bottom, or 8 from each end. */
static ink_status nes_judge_either_way(nes_inquiry *inquiry)
{
    ink_report *report = inquiry->report;
    ink_status status = nes_judge(inquiry);
    size_t offences = report->count;
    if (status || !offences || report->art.width != INK_NES_WIDTH ||
        report->art.height != INK_NES_HEIGHT - 2 * NES_HIDDEN_LINES) {
        return status;
    }
    status = nes_judge_afresh(inquiry, NES_HIDDEN_LINES);
    return status || report->count < offences ? status : nes_judge_afresh(inquiry, 0);
}

/* The colour numbers in the order in which they win a tie: games use 0x0F for black and 0x30 for
 * white. 0x0D upsets televisions, and the last two columns only repeat black. */
static int32_t nes_usable_numbers(uint8_t *numbers)
{
    int32_t count = 0;
    numbers[count++] = INKI_NES_BLACK;
    numbers[count++] = 0x30;
    for (int32_t number = 0; number < INKI_NES_COLORS; number++) {
        if ((number & 15) < 14 && number != 0x0D && number != 0x30) {
            numbers[count++] = (uint8_t)number;
        }
    }
    return count;
}

static ink_rgba nes_master_color(const ink_palette *master, unsigned number)
{
    return master ? master->colors[number] : inki_nes_rgb(NULL, 0, number, 0);
}

/* Names the 16 slots' colours, the closest match first. An RGB value that has been given to one
 * colour counts as far away from the rest, so that different colours stay different. */
void inki_nes_name_colors(uint8_t *palette, const uint32_t *colors, const ink_palette *master)
{
    uint8_t numbers[INKI_NES_COLORS];
    int32_t count = nes_usable_numbers(numbers);
    uint32_t given[16];
    bool named[16];
    for (int32_t slot = 0; slot < 16; slot++) {
        named[slot] = colors[slot] == INKI_ART_CLEAR || colors[slot] == INKI_NES_NO_COLOR;
        palette[slot] = INKI_NES_BLACK;
    }
    for (int32_t turn = 0; memchr(named, false, sizeof named); turn++) {
        int32_t least = INT32_MAX;
        uint32_t color = 0;
        uint8_t number = 0;
        for (int32_t n = 0; n < count; n++) {
            ink_rgba rgb = nes_master_color(master, numbers[n]);
            int32_t penalty = inki_has_color(given, turn, inki_rgb_of(rgb)) ? 1 << 20 : 0;
            for (int32_t slot = 0; slot < 16; slot++) {
                int32_t distance = inki_distance(rgb, inki_opaque(colors[slot])) + penalty;
                if (!named[slot] && distance < least) {
                    least = distance;
                    color = colors[slot];
                    number = numbers[n];
                }
            }
        }
        given[turn] = inki_rgb_of(nes_master_color(master, number));
        for (int32_t slot = 0; slot < 16; slot++) {
            palette[slot] = colors[slot] == color ? number : palette[slot];
            named[slot] = named[slot] || colors[slot] == color;
        }
    }
}

/* Beyond a small picture goes a blank tile, if there is one or there is room for one. */
static int32_t nes_filler_tile(const nes_inquiry *inquiry)
{
    const inki_nes_solution *solution = &inquiry->solution;
    int32_t tile = 0;
    while (tile < solution->tiles && (solution->planes[tile][0] | solution->planes[tile][1])) {
        tile++;
    }
    return tile < inquiry->limit ? tile : 0;
}

static ink_status nes_make_screen(const nes_inquiry *inquiry, const ink_check_options *options)
{
    const inki_nes_solution *solution = &inquiry->solution;
    uint8_t chr[256 * INK_NES_TILE_BYTES] = {0};
    for (int32_t at = 0; at < solution->tiles * INK_NES_TILE_BYTES; at++) {
        chr[at] = (uint8_t)(solution->planes[at / 16][at / 8 % 2] >> at % 8 * 8);
    }
    uint8_t nametable[INK_NES_NAMETABLE_BYTES] = {0};
    int32_t filler = nes_filler_tile(inquiry);
    for (int32_t cell = 0; cell < INKI_NES_CELLS; cell++) {
        nametable[cell] = (uint8_t)(inquiry->cells[cell].count ? solution->names[cell] : filler);
        ink_nes_set_attribute(nametable, cell % INKI_NES_COLUMNS, cell / INKI_NES_COLUMNS,
                              solution->attributes[inki_nes_area_of(cell)]);
    }
    uint8_t palette[16];
    inki_nes_name_colors(palette, solution->subpalettes, options->palette);
    const ink_nes_state *state =
        INK_NES_STATE(.chr = chr, .chr_length = sizeof chr, .nametables = nametable,
                      .nametables_length = sizeof nametable, .palette = palette,
                      .palette_length = sizeof palette);
    return ink_nes_create(&inquiry->report->nes,
                          INK_NES(.state = state, .allocator = options->allocator));
}

ink_status inki_check_nes(ink_report *report, const ink_check_options *options)
{
    nes_inquiry *inquiry = inki_allocate_zeroed(&report->allocator, 1, sizeof *inquiry);
    if (!inquiry) {
        return inki_out_of_memory(options->error);
    }
    inquiry->report = report;
    inquiry->limit = nes_tile_limit(options);
    ink_status status = nes_judge_either_way(inquiry);
    if (!status && !report->count && !report->out_of_memory) {
        status = nes_make_screen(inquiry, options);
    }
    inki_release(&report->allocator, inquiry);
    return status ? inki_out_of_memory(options->error) : INK_OK;
}

static int32_t nes_count_names(const ink_nes_state *state)
{
    bool used[256] = {[0] = state->nametables_length == 0};
    for (size_t at = 0; at < state->nametables_length; at++) {
        used[state->nametables[at]] |= at % INK_NES_NAMETABLE_BYTES < INKI_NES_ATTRIBUTES_AT;
    }
    int32_t count = 0;
    for (size_t tile = 0; tile < INKI_COUNT(used); tile++) {
        count += used[tile];
    }
    return count;
}

/* Adds the run of lines from `top` that lose the same sprites, and returns its length. */
static int32_t nes_judge_lines(ink_report *report, const ink_nes_state *state, int32_t top)
{
    inki_nes_sliver slivers[INKI_NES_SPRITES];
    int32_t count = inki_nes_slivers(state, top, slivers, INKI_NES_SPRITES);
    if (count <= INKI_NES_SPRITES_A_LINE) {
        return 1;
    }
    int32_t dropped = slivers[INKI_NES_SPRITES_A_LINE].sprite;
    int32_t y = top;
    do {
        inki_report_mark(report, (ink_rect){0, y, INK_NES_WIDTH, 1}, INKI_MARK_OFFENCE);
        for (int32_t n = INKI_NES_SPRITES_A_LINE; n < count; n++) {
            inki_report_mark(report, (ink_rect){slivers[n].x, y, 8, 1}, INKI_MARK_SURPLUS);
        }
    } while (++y < INK_NES_HEIGHT &&
             inki_nes_slivers(state, y, slivers, INKI_NES_SPRITES) == count &&
             slivers[INKI_NES_SPRITES_A_LINE].sprite == dropped);
    inki_report_add(report, INK_OFFENCE_SPRITES, (ink_rect){0, top, INK_NES_WIDTH, y - top}, count,
                    NULL, 0,
                    "%d sprites on a line, which can show 8: the first to vanish is sprite %d",
                    (int)count, (int)dropped);
    return y - top;
}

void inki_check_nes_state(ink_report *report, const ink_check_options *options)
{
    report->tiles = nes_count_names(options->state);
    if (report->tiles > nes_tile_limit(options)) {
        nes_report_tiles(report, nes_tile_limit(options));
    }
    for (int32_t y = 0; y < INK_NES_HEIGHT;) {
        y += nes_judge_lines(report, options->state, y);
    }
}
