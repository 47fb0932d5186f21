/* Whether a Spectrum can show a picture.
 *
 * No two emulators or paint programs agree on its RGB values, so the picture itself says what they
 * are: of the colours near each of the eight hues, the commonest two are its normal and bright. */
#include "machines/report.h"
#include "machines/zx/screen.h"

enum {
    ZX_FOREIGN = -1,
    ZX_MOST_UNLIT = 0x30,  /* a channel that is off */
    ZX_LEAST_LIT = 0x80,   /* a channel that is on */
    ZX_MOST_SPREAD = 0x40, /* between the channels that are on */
    ZX_LEAST_STEP = 12,    /* from normal to bright */
    ZX_USUAL_DIVIDE = 0xF0,
    ZX_TALLY_SLOTS = 32
};

/* The colours near one hue. Legal art has two, so a full tally can drop the rest. */
typedef struct zx_tally {
    uint32_t colors[ZX_TALLY_SLOTS];
    int32_t uses[ZX_TALLY_SLOTS];
    int32_t count;
} zx_tally;

typedef struct zx_levels {
    const ink_palette *palette;
    uint32_t colors[16]; /* what the picture has for each index, or INKI_ART_CLEAR */
} zx_levels;

static int32_t zx_level_of(uint32_t rgb)
{
    ink_rgba color = inki_opaque(rgb);
    return INKI_MAX(color.r, INKI_MAX(color.g, color.b));
}

static int32_t zx_hue_of(uint32_t rgb)
{
    ink_rgba color = inki_opaque(rgb);
    const int32_t channels[3] = {color.b, color.r, color.g};
    int32_t least_lit = INKI_MAX(zx_level_of(rgb) - ZX_MOST_SPREAD, ZX_LEAST_LIT);
    int32_t hue = 0;
    for (int32_t bit = 0; bit < 3; bit++) {
        if (channels[bit] >= least_lit) {
            hue |= 1 << bit;
        } else if (channels[bit] > ZX_MOST_UNLIT) {
            return ZX_FOREIGN;
        }
    }
    return hue;
}

static uint32_t zx_pure(int32_t hue, int32_t level)
{
    return (uint32_t)(level * ((hue & 2) << 15 | (hue & 4) << 6 | (hue & 1)));
}

/* Art pasted together from several tools can mix the customary levels. */
static int32_t zx_customary_index(uint32_t rgb)
{
    int32_t hue = zx_hue_of(rgb);
    int32_t level = zx_level_of(rgb);
    if (hue == ZX_FOREIGN || rgb != zx_pure(hue, level)) {
        return ZX_FOREIGN;
    }
    if (level == 255) {
        return hue | INK_ZX_BRIGHT;
    }
    return !level || level == 192 || level == 200 || level == 205 || level == 215 ? hue
                                                                                  : ZX_FOREIGN;
}

static void zx_tally_add(zx_tally *tally, uint32_t color)
{
    int32_t at = 0;
    while (at < tally->count && tally->colors[at] != color) {
        at++;
    }
    if (at < ZX_TALLY_SLOTS) {
        tally->count += at == tally->count;
        tally->colors[at] = color;
        tally->uses[at]++;
    }
}

/* The commonest colour whose level is at least `step` from `other`'s, or INKI_ART_CLEAR. */
static uint32_t zx_commonest(const zx_tally *tally, uint32_t other, int32_t step)
{
    uint32_t best = INKI_ART_CLEAR;
    int32_t most = 0;
    for (int32_t at = 0; at < tally->count; at++) {
        uint32_t color = tally->colors[at];
        bool both_normal =
            zx_customary_index(color) > 0 && zx_customary_index(color) == zx_customary_index(other);
        if (color != other && !both_normal && tally->uses[at] > most &&
            abs(zx_level_of(color) - zx_level_of(other)) >= step) {
            best = color;
            most = tally->uses[at];
        }
    }
    return best;
}

static void zx_learn_levels(zx_levels *levels, const inki_art *art)
{
    zx_tally tallies[8] = {0};
    for (int32_t y = 0; y < art->height; y++) {
        for (int32_t x = 0; x < art->width; x++) {
            uint32_t color = inki_art_color(art, x, y);
            int32_t hue = color == INKI_ART_CLEAR ? ZX_FOREIGN : zx_hue_of(color);
            if (hue != ZX_FOREIGN) {
                zx_tally_add(&tallies[hue], color);
            }
        }
    }
    /* A hue that comes in both strengths shows where the line between them is. */
    int32_t divide = ZX_USUAL_DIVIDE;
    for (int32_t hue = 0; hue < 8; hue++) {
        uint32_t first = zx_commonest(&tallies[hue], INKI_ART_CLEAR, 0);
        uint32_t second = zx_commonest(&tallies[hue], first, hue ? ZX_LEAST_STEP : 0);
        bool paired = second != INKI_ART_CLEAR;
        bool swapped = paired && zx_level_of(first) > zx_level_of(second);
        levels->colors[hue] = swapped ? second : first;
        levels->colors[hue | INK_ZX_BRIGHT] = swapped ? first : second;
        divide = paired && hue ? (zx_level_of(first) + zx_level_of(second) + 1) / 2 : divide;
    }
    for (uint32_t *normal = levels->colors + 1; normal < levels->colors + 8; normal++) {
        if (normal[8] == INKI_ART_CLEAR && zx_level_of(*normal) >= divide) {
            normal[8] = *normal;
            *normal = INKI_ART_CLEAR;
        }
    }
}

/* Black is the same at either strength, and is always index 0. */
static int32_t zx_index_of(const zx_levels *levels, uint32_t color)
{
    if (color == INKI_ART_CLEAR) {
        return INK_ZX_BLACK;
    }
    for (int32_t index = 0; levels->palette && index < 16; index++) {
        if (inki_rgb_of(levels->palette->colors[index]) == color) {
            return index & 7 ? index : INK_ZX_BLACK;
        }
    }
    for (int32_t index = 0; index < 16; index++) {
        if (levels->colors[index] == color) {
            return index & 7 ? index : INK_ZX_BLACK;
        }
    }
    return zx_customary_index(color);
}

/* A cell's colours, sorted by whether the machine could keep them. */
typedef struct zx_cell_colors {
    int32_t indices[2]; /* of the commonest two that it has */
    int32_t index_count;
    int32_t count; /* of different colours, taking those with one index as one */
    uint32_t kept[INKI_PATCH_PIXELS], foreign[INKI_PATCH_PIXELS];
    int32_t kept_count, foreign_count;
} zx_cell_colors;

static void zx_sort_colors(zx_cell_colors *cell, const inki_patch *patch, const zx_levels *levels)
{
    cell->index_count = cell->count = cell->kept_count = cell->foreign_count = 0;
    cell->indices[0] = cell->indices[1] = INK_ZX_BLACK;
    uint32_t seen = 0;
    for (int32_t n = 0; n < patch->count; n++) {
        int32_t index = zx_index_of(levels, patch->colors[n]);
        if (index == ZX_FOREIGN) {
            cell->foreign[cell->foreign_count++] = patch->colors[n];
            cell->count++;
            continue;
        }
        if (!(seen >> index & 1)) {
            seen |= 1U << index;
            cell->count++;
            if (cell->index_count < 2) {
                cell->indices[cell->index_count++] = index;
            }
        }
        if (index == cell->indices[0] || index == cell->indices[cell->index_count - 1]) {
            cell->kept[cell->kept_count++] = patch->colors[n];
        }
    }
}

static bool zx_judge_cell(ink_report *report, const inki_patch *patch, const zx_cell_colors *cell)
{
    if (cell->count > 2) {
        inki_report_add(report, INK_OFFENCE_CELL_COLORS, patch->area, cell->count, patch->colors,
                        patch->count, "%d colours in a cell, which can have 2", (int)cell->count);
        bool mostly_foreign = cell->index_count < 2;
        inki_report_mark_patch(report, patch, mostly_foreign ? patch->colors : cell->kept,
                               mostly_foreign ? 2 : cell->kept_count);
    } else if (cell->foreign_count) {
        inki_report_add(report, INK_OFFENCE_COLOR, patch->area, cell->foreign_count, cell->foreign,
                        cell->foreign_count, "%s that the Spectrum does not have",
                        cell->foreign_count == 1 ? "a colour" : "two colours");
        inki_report_mark_patch(report, patch, cell->kept, cell->kept_count);
    } else if (cell->index_count == 2 && cell->indices[0] && cell->indices[1] &&
               (cell->indices[0] ^ cell->indices[1]) & INK_ZX_BRIGHT) {
        inki_report_add(report, INK_OFFENCE_BRIGHT, patch->area, 2, patch->colors, patch->count,
                        "a bright and a normal colour in a cell, which has one BRIGHT bit");
        inki_report_mark_patch(report, patch, patch->colors, 1);
    } else {
        return true;
    }
    return false;
}

/* The commoner colour becomes the paper. */
static void zx_write_cell(ink_report *report, const zx_levels *levels, ink_rect area,
                          const zx_cell_colors *cell)
{
    uint8_t *bytes = ink_zx_bytes(report->zx, NULL);
    int32_t paper = cell->indices[0];
    int32_t contrast = paper & INK_ZX_GREEN ? INK_ZX_BLACK : INK_ZX_WHITE;
    int32_t ink = cell->index_count == 2 ? cell->indices[1] : contrast;
    bytes[inki_zx_attribute_line(ink_zx_layout_of(report->zx), area.y) + area.x / 8] =
        (uint8_t)((ink & 7) | (paper | (ink & INK_ZX_BRIGHT)) << 3);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            bool is_ink = zx_index_of(levels, inki_art_color(&report->art, x, y)) != paper;
            bytes[INK_ZX_PIXEL_OFFSET(x, y)] |= (uint8_t)(is_ink << (~x & 7));
        }
    }
}

ink_status inki_check_zx(ink_report *report, const ink_check_options *options)
{
    ink_zx_layout layout =
        options->layout == INK_ZX_LAYOUT_BITMAP ? INK_ZX_LAYOUT_STANDARD : options->layout;
    ink_status status =
        ink_zx_create(&report->zx, INK_ZX(.layout = layout, .allocator = options->allocator,
                                          .error = options->error));
    if (status) {
        return status;
    }
    /* What a small picture leaves uncovered is black. */
    memset(ink_zx_bytes(report->zx, NULL) + INK_ZX_BITMAP_BYTES, INK_ZX_WHITE,
           inki_zx_length(layout, false) - INK_ZX_BITMAP_BYTES);
    zx_levels levels = {.palette = options->palette};
    zx_learn_levels(&levels, &report->art);
    int32_t height = inki_zx_cell_height(layout);
    for (int32_t y = 0; y < report->art.height; y += height) {
        for (int32_t x = 0; x < report->art.width; x += 8) {
            inki_patch patch;
            zx_cell_colors cell;
            inki_art_patch(&report->art, (ink_rect){x, y, 8, height}, &patch);
            zx_sort_colors(&cell, &patch, &levels);
            if (zx_judge_cell(report, &patch, &cell) && x < INK_ZX_WIDTH && y < INK_ZX_HEIGHT) {
                zx_write_cell(report, &levels, patch.area, &cell);
            }
        }
    }
    if (report->count) {
        ink_zx_destroy(report->zx);
        report->zx = NULL;
    }
    return INK_OK;
}
