/* Whether a Spectrum can show a picture, and the screen that would. */
#include "machines/zx/check.h"

#include "machines/zx/levels.h"
#include "machines/zx/screen.h"

/* A cell's colours, sorted by whether the machine could keep them. */
typedef struct zx_cell_colors {
    int32_t indices[2]; /* of the commonest two that it has */
    int32_t index_count;
    int32_t count; /* of different colours, taking those with one index as one */
    uint32_t kept[INKI_PATCH_COLORS], foreign[INKI_PATCH_COLORS];
    int32_t kept_count, foreign_count;
} zx_cell_colors;

static void zx_sort_colors(zx_cell_colors *cell, const inki_patch *patch,
                           const inki_zx_levels *levels)
{
    cell->index_count = cell->count = cell->kept_count = cell->foreign_count = 0;
    cell->indices[0] = cell->indices[1] = INK_ZX_BLACK;
    uint32_t seen = 0;
    for (int32_t n = 0; n < patch->count; n++) {
        int32_t index = inki_zx_index_of(levels, patch->colors[n]);
        if (index == INKI_ZX_FOREIGN) {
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

static void zx_judge_cell(ink_report *report, const inki_patch *patch, const zx_cell_colors *cell)
{
    /* A foreign colour is the one to blame; otherwise the rarest is. */
    inki_fault fault = {INK_OFFENCE_CELL_COLORS,
                        patch->area,
                        cell->count,
                        patch->colors,
                        patch->count,
                        cell->foreign_count ? cell->foreign[0] : patch->colors[patch->count - 1]};
    if (cell->count > 2) {
        fault.cause = cell->count > 4 ? INKI_MANY_CAUSES : fault.cause;
        inki_report_add(report, fault, "%d colours in a cell, which can have 2", (int)cell->count);
        bool mostly_foreign = cell->index_count < 2;
        inki_report_mark_patch(report, patch, mostly_foreign ? patch->colors : cell->kept,
                               mostly_foreign ? 2 : cell->kept_count);
    } else if (cell->foreign_count) {
        fault = (inki_fault){INK_OFFENCE_COLOR, patch->area,         cell->foreign_count,
                             cell->foreign,     cell->foreign_count, fault.cause};
        inki_report_add(report, fault, "%s that the Spectrum does not have",
                        cell->foreign_count == 1 ? "a colour" : "two colours");
        inki_report_mark_patch(report, patch, cell->kept, cell->kept_count);
    } else if (cell->index_count == 2 && cell->indices[0] && cell->indices[1] &&
               (cell->indices[0] ^ cell->indices[1]) & INK_ZX_BRIGHT) {
        fault.kind = INK_OFFENCE_BRIGHT;
        fault.cause = 1U << cell->indices[0] | 1U << cell->indices[1];
        inki_report_add(report, fault,
                        "a bright and a normal colour in a cell, which has one BRIGHT bit");
        inki_report_mark_patch(report, patch, patch->colors, 1);
    }
}

/* How much a picture uses each colour, and each two in one cell. */
typedef struct zx_usage {
    int32_t pixels[8];     /* of either strength */
    int32_t cells[16][16]; /* by the lower index, then the higher */
} zx_usage;

typedef struct zx_pair {
    int32_t paper, ink;
} zx_pair;

/* The colour that the whole picture has more of is the paper, so a pair is the same way round in
 * every cell. */
static zx_pair zx_steady_pair(const zx_usage *usage, int32_t a, int32_t b)
{
    int32_t lead = usage->pixels[a & 7] - usage->pixels[b & 7];
    return lead > 0 || (lead == 0 && a < b) ? (zx_pair){a, b} : (zx_pair){b, a};
}

/* A cell of one colour takes the picture's commonest pair if that has the colour. Otherwise the
 * colour is the paper, under an ink that shows whatever a game draws there: the usual, if any. */
static zx_pair zx_flat_pair(const zx_usage *usage, int32_t color)
{
    zx_pair own = {color, color & INK_ZX_GREEN ? INK_ZX_BLACK : INK_ZX_WHITE};
    zx_pair commonest = own;
    int32_t most_own = 0;
    int32_t most = 0;
    for (int32_t n = 0; n < 16 * 16; n++) {
        int32_t cells = usage->cells[n / 16][n % 16];
        zx_pair pair = zx_steady_pair(usage, n / 16, n % 16);
        commonest = cells > most ? pair : commonest;
        most = INKI_MAX(most, cells);
        if (cells > most_own && pair.paper == color) {
            own = pair;
            most_own = cells;
        }
    }
    return commonest.ink == color ? commonest : own;
}

static void zx_write_cell(ink_report *report, const inki_zx_levels *levels, ink_rect area,
                          zx_pair pair)
{
    uint8_t *bytes = ink_zx_bytes(report->zx, NULL);
    bytes[inki_zx_attribute_line(ink_zx_layout_of(report->zx), area.y) + area.x / 8] =
        (uint8_t)((pair.ink & 7) | (pair.paper | (pair.ink & INK_ZX_BRIGHT)) << 3);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            bool is_ink =
                inki_zx_index_of(levels, inki_art_color(&report->art, x, y)) != pair.paper;
            bytes[INK_ZX_PIXEL_OFFSET(x, y)] |= (uint8_t)(is_ink << (~x & 7));
        }
    }
}

static void zx_count_cell(zx_usage *usage, const inki_patch *patch, const zx_cell_colors *cell,
                          const inki_zx_levels *levels)
{
    for (int32_t n = 0; n < patch->count; n++) {
        usage->pixels[inki_zx_index_of(levels, patch->colors[n]) & 7] += patch->uses[n];
    }
    usage->cells[INKI_MIN(cell->indices[0], cell->indices[1])]
                [INKI_MAX(cell->indices[0], cell->indices[1])] += cell->index_count == 2;
}

/* Goes over the cells twice: to judge and count them, and then, once there is a screen, to
 * write. */
static void zx_visit_cells(ink_report *report, const inki_zx_levels *levels, zx_usage *usage,
                           int32_t height)
{
    for (int32_t y = 0; y < report->art.height; y += height) {
        for (int32_t x = 0; x < report->art.width; x += 8) {
            inki_patch patch;
            zx_cell_colors cell;
            inki_art_patch(&report->art, (ink_rect){x, y, 8, height}, &patch);
            zx_sort_colors(&cell, &patch, levels);
            if (report->zx) {
                zx_write_cell(report, levels, patch.area,
                              cell.index_count == 2
                                  ? zx_steady_pair(usage, cell.indices[0], cell.indices[1])
                                  : zx_flat_pair(usage, cell.indices[0]));
            } else {
                zx_judge_cell(report, &patch, &cell);
                zx_count_cell(usage, &patch, &cell, levels);
            }
        }
    }
}

ink_status inki_check_zx(ink_report *report, const ink_check_options *options)
{
    ink_zx_layout layout =
        options->layout == INK_ZX_LAYOUT_BITMAP ? INK_ZX_LAYOUT_STANDARD : options->layout;
    inki_zx_levels levels = inki_zx_learn_levels(&report->art, options->palette);
    zx_usage usage = {.pixels = {0}};
    zx_visit_cells(report, &levels, &usage, inki_zx_cell_height(layout));
    if (report->count || report->art.width > INK_ZX_WIDTH || report->art.height > INK_ZX_HEIGHT) {
        return INK_OK;
    }
    ink_status status =
        ink_zx_create(&report->zx, INK_ZX(.layout = layout, .allocator = options->allocator,
                                          .error = options->error));
    if (!status) {
        /* What a small picture leaves uncovered is black. */
        memset(ink_zx_bytes(report->zx, NULL) + INK_ZX_BITMAP_BYTES, INK_ZX_WHITE,
               inki_zx_length(layout, false) - INK_ZX_BITMAP_BYTES);
        zx_visit_cells(report, &levels, &usage, inki_zx_cell_height(layout));
    }
    return status;
}
