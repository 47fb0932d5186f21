/* Art that was drawn for a console but breaks a rule here and there, or has too many tiles. The
 * packer finds the artist's own sub-palettes, so whatever is legal stays as it is. */
#include "convert/console.h"

bool inki_may_be_console_art(const inki_console *console, const ink_surface *source)
{
    enum { SAMPLES = 64, MOST_COLORS = 48 };
    inki_art art = inki_art_whole(source);
    uint64_t seed = 0;
    int32_t crowded = 0;
    for (int32_t n = 0; n < SAMPLES && source->format != INK_FORMAT_INDEX8; n++) {
        int32_t x = inki_pack_random(&seed, source->width) & -INKI_CELL_SIDE;
        int32_t y = inki_pack_random(&seed, source->height) & -INKI_CELL_SIDE;
        inki_patch patch;
        inki_art_patch(&art, (ink_rect){x, y, INKI_CELL_SIDE, INKI_CELL_SIDE}, &patch);
        crowded += patch.count > INKI_MIN(2 * console->info.colors, MOST_COLORS);
    }
    return crowded <= SAMPLES / 2;
}

/* Three quarters of the areas that show anything must be legal. Cutting a smooth picture down to
 * the console's few bits could make it so, but that would not make it art. */
bool inki_is_console_art(const inki_packer *packer)
{
    const inki_packing *now = &packer->now;
    return 3 * now->missed <= inki_pack_count_legal(packer) &&
           now->merged_colors <= now->colors.count;
}

static void survey_area(const inki_packer *packer, const inki_area *area, inki_patch *patch)
{
    patch->count = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        int32_t piece = area->pieces[corner];
        const uint16_t *pixels = piece < 0 ? NULL : inki_table_at(&packer->now.pieces, piece);
        for (int32_t pixel = 0; pixels && pixel < INKI_CELL_AREA; pixel++) {
            inki_patch_add(patch, pixels[pixel]);
        }
    }
}

/* How many of an area's pixels a sub-palette shows, once its spare entries have taken the commonest
 * of the colours that it lacks. With `takes` set, they do so. */
static int32_t fill_spare_entries(inki_packer *packer, int32_t subpalette, const inki_patch *patch,
                                  bool takes)
{
    inki_packing *now = &packer->now;
    uint32_t *entries = now->entries + subpalette * packer->colors;
    int32_t shown = 0;
    for (int32_t n = 0, spare = packer->shares_backdrop; n < patch->count; n++) {
        int32_t number = (int32_t)patch->colors[n];
        uint32_t color = inki_pack_color_at(packer, number)->shown;
        while (spare < packer->colors && entries[spare] != INKI_NO_COLOR) {
            spare++;
        }
        bool has = inki_set_has(&now->serves[subpalette], number);
        bool gains =
            !has && spare < packer->colors && number < INK_MAX_COLORS && color < INKI_ART_CLEAR;
        if (gains && takes) {
            entries[spare] = color;
        }
        spare += gains;
        shown += has || gains ? patch->uses[n] : 0;
    }
    return shown;
}

/* Gives an area that is not legal the sub-palette that shows most of it, perhaps a new one. */
static void settle_faulty_area(inki_packer *packer, inki_area *area)
{
    inki_packing *now = &packer->now;
    inki_patch patch;
    survey_area(packer, area, &patch);
    int32_t count = now->subpalette_count;
    if (!now->by_index && count < packer->most_subpalettes) {
        now->entries[count * packer->colors] =
            packer->shares_backdrop ? now->entries[0] : INKI_NO_COLOR;
        inki_pack_link_subpalette(packer, count++);
    }
    int32_t most = -1;
    for (int32_t n = 0; n < count; n++) {
        int32_t shown = fill_spare_entries(packer, n, &patch, false);
        area->subpalette = shown > most ? n : area->subpalette;
        most = INKI_MAX(most, shown);
    }
    fill_spare_entries(packer, area->subpalette, &patch, true);
    inki_pack_link_subpalette(packer, area->subpalette);
    now->subpalette_count = INKI_MAX(now->subpalette_count, area->subpalette + 1);
}

/* A colour that some sub-palette has is taken as the console shows it there. */
static ink_rgba art_color(const inki_console_draft *target, const inki_packer *packer,
                          int32_t number)
{
    const inki_packing *now = &packer->now;
    for (int32_t n = 0; n < now->subpalette_count; n++) {
        if (inki_set_has(&now->serves[n], number)) {
            return target->swatches.colors[n * target->colors + now->values[n][number]];
        }
    }
    return inki_opaque(inki_pack_color_at(packer, number)->source);
}

/* Where there is no art, the cell is all value 0. */
static void adopt_cell(inki_console_draft *target, const inki_packer *packer, int32_t cell,
                       int32_t subpalette, int32_t piece)
{
    const inki_packing *now = &packer->now;
    const uint16_t *pixels = piece < 0 ? NULL : inki_table_at(&now->pieces, piece);
    inki_draft *draft = &target->draft;
    target->subpalettes[cell] = (uint8_t)subpalette;
    for (int32_t pixel = 0; pixel < INKI_CELL_AREA; pixel++) {
        size_t at = inki_cell_at(draft, cell, pixel);
        bool served = !pixels || inki_set_has(&now->serves[subpalette], pixels[pixel]);
        int32_t value = pixels && served ? now->values[subpalette][pixels[pixel]] : 0;
        bool hole = pixels && inki_pack_color_at(packer, pixels[pixel])->shown == INKI_ART_CLEAR;
        draft->indices[at] = (uint8_t)(subpalette * target->colors + value);
        draft->pinned[at] = served || hole;
        draft->picture.pixels[at] = draft->pinned[at] ? target->swatches.colors[draft->indices[at]]
                                                      : art_color(target, packer, pixels[pixel]);
    }
}

void inki_adopt_console_art(const inki_job *job, inki_console_draft *target, inki_packer *packer)
{
    inki_packing *now = &packer->now;
    for (int32_t n = 0; n < now->areas.count; n++) {
        if (inki_pack_area(packer, n)->subpalette < 0) {
            settle_faulty_area(packer, inki_pack_area(packer, n));
        }
    }
    uint32_t words[INK_MAX_COLORS];
    inki_pack_encode_palette(packer, words);
    target->subpalette_count = now->subpalette_count;
    target->has_holes = packer->shares_backdrop && now->entries[0] == INKI_ART_CLEAR;
    for (int32_t entry = 0; entry < now->subpalette_count * target->colors; entry++) {
        inki_swatches_set(&target->swatches, &job->gamma, entry,
                          inki_color_decode(packer->console, packer->master, words[entry]),
                          now->entries[entry] != INKI_NO_COLOR);
    }
    const inki_pack_picture *picture = packer->pictures;
    int32_t side = packer->area_side;
    for (int32_t cell = 0; cell < picture->columns * picture->rows; cell++) {
        int32_t column = cell % picture->columns;
        int32_t row = cell / picture->columns;
        int32_t place = row / side * inki_parts_in(picture->columns, side) + column / side;
        const inki_area *area = inki_pack_area(packer, now->places[place].area);
        adopt_cell(target, packer, cell, area->subpalette,
                   area->pieces[row % side * 2 + column % side]);
    }
}
