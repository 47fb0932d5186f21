/* Cutting a sheet that already fits into NES tiles. */
#include "convert/console.h"

/* Different colours, as inki_color_key gives them. A fifth is noted but not kept. */
typedef struct sheet_colors {
    uint32_t keys[5];
    int count;
} sheet_colors;

static int32_t tiles_along(int32_t side)
{
    return (side + INKI_CELL_SIDE - 1) / INKI_CELL_SIDE;
}

/* The part of a tile that is on the sheet. */
static ink_rect tile_area(const ink_surface *sheet, int32_t tile)
{
    int32_t x = tile % tiles_along(sheet->width) * INKI_CELL_SIDE;
    int32_t y = tile / tiles_along(sheet->width) * INKI_CELL_SIDE;
    return (ink_rect){x, y, INKI_MIN(sheet->width - x, INKI_CELL_SIDE),
                      INKI_MIN(sheet->height - y, INKI_CELL_SIDE)};
}

/* 0 for a transparent pixel. */
static uint32_t sheet_key(const ink_surface *sheet, int32_t x, int32_t y)
{
    ink_rgba color = ink_surface_color_at(sheet, x, y);
    return inki_is_solid(color) ? inki_color_key(color) | 0xFF000000U : 0;
}

/* Whether a tile's indices are those of one sub-palette. The first of any bank goes with the rest
 * of it, and with every other bank too if it looks like entry 0. Only those can be transparent. */
static bool keeps_to_a_bank(const ink_surface *sheet, ink_rect area)
{
    const ink_rgba *colors = sheet->palette ? sheet->palette->colors : NULL;
    int bank = -1;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            uint8_t index = *inki_pixel_at(sheet, x, y);
            if (index % 4 == 0 && (!colors || !colors[index].a ||
                                   inki_color_key(colors[index]) == inki_color_key(colors[0]))) {
                continue;
            }
            bool is_hole = !sheet_key(sheet, x, y);
            bool becomes_hole = index % 4 == 0 && colors && !colors[0].a;
            if ((bank >= 0 && index / 4 != bank) || is_hole || becomes_hole) {
                return false;
            }
            bank = index / 4;
        }
    }
    return true;
}

static int place_of_key(const sheet_colors *colors, uint32_t key)
{
    int place = 0;
    while (place < colors->count && colors->keys[place] != key) {
        place++;
    }
    return place;
}

/* Transparency sorts before every colour. */
static int key_lightness(uint32_t key)
{
    return key ? inki_luma(inki_opaque(key)) : -1;
}

/* The colours of an area, from dark to light. */
static sheet_colors colors_in(const ink_surface *sheet, ink_rect area)
{
    sheet_colors colors = {.count = 0};
    for (int32_t y = area.y; y < area.y + area.height && colors.count < 5; y++) {
        for (int32_t x = area.x; x < area.x + area.width && colors.count < 5; x++) {
            uint32_t key = sheet_key(sheet, x, y);
            if (place_of_key(&colors, key) == colors.count) {
                int at = colors.count++;
                for (; at > 0 && key_lightness(colors.keys[at - 1]) > key_lightness(key); at--) {
                    colors.keys[at] = colors.keys[at - 1];
                }
                colors.keys[at] = key;
            }
        }
    }
    return colors;
}

/* The greys that tiles are rendered in stand for their own values, even where some are unused. */
static sheet_colors with_usual_greys(sheet_colors colors)
{
    sheet_colors greys = {{0xFF000000U, 0xFF555555U, 0xFFAAAAAAU, 0xFFFFFFFFU}, 4};
    greys.keys[0] = colors.keys[0] ? greys.keys[0] : 0;
    for (int n = 0; n < colors.count; n++) {
        if (place_of_key(&greys, colors.keys[n]) == greys.count) {
            return colors;
        }
    }
    return greys;
}

/* Transparency, if there is any. */
static uint32_t darkest_key(const ink_surface *sheet)
{
    uint32_t darkest = sheet_key(sheet, 0, 0);
    for (int32_t y = 0; y < sheet->height; y++) {
        for (int32_t x = 0; x < sheet->width; x++) {
            uint32_t key = sheet_key(sheet, x, y);
            darkest = key_lightness(key) < key_lightness(darkest) ? key : darkest;
        }
    }
    return darkest;
}

/* A tile's own colours. Value 0 is kept for the sheet's backdrop where there is room, and always if
 * that is transparency. */
static sheet_colors colors_of_tile(const ink_surface *sheet, ink_rect area, uint32_t backdrop)
{
    sheet_colors colors = colors_in(sheet, area);
    if (colors.count < (backdrop ? 4 : 5) && place_of_key(&colors, backdrop) == colors.count) {
        memmove(colors.keys + 1, colors.keys, 4 * sizeof *colors.keys);
        colors.keys[0] = backdrop;
        colors.count++;
    }
    return colors;
}

/* With no `colors`, the indices give the values. */
static void cut_tile(uint8_t *chr, const ink_surface *sheet, ink_rect area,
                     const sheet_colors *colors)
{
    uint8_t values[INKI_CELL_AREA] = {0};
    for (int32_t y = 0; y < area.height; y++) {
        for (int32_t x = 0; x < area.width; x++) {
            int value = colors ? place_of_key(colors, sheet_key(sheet, area.x + x, area.y + y))
                               : *inki_pixel_at(sheet, area.x + x, area.y + y) % 4;
            values[y * INKI_CELL_SIDE + x] = (uint8_t)value;
        }
    }
    inki_tile_encode(&(inki_tile_format){.depth = 2, .layout = INKI_PLANES_APART}, chr, 0, values);
}

const uint8_t *inki_nes_cut_sheet(inki_job *job, const ink_surface *sheet, size_t *length)
{
    int32_t count = tiles_along(sheet->width) * tiles_along(sheet->height);
    bool by_index = sheet->format == INK_FORMAT_INDEX8;
    for (int32_t tile = 0; tile < count && by_index; tile++) {
        by_index = keeps_to_a_bank(sheet, tile_area(sheet, tile));
    }
    sheet_colors all =
        with_usual_greys(colors_in(sheet, (ink_rect){0, 0, sheet->width, sheet->height}));
    uint32_t backdrop = darkest_key(sheet);
    uint8_t *chr = inki_job_take(job, (size_t)count, INK_NES_TILE_BYTES);
    for (int32_t tile = 0; chr && tile < count; tile++) {
        ink_rect area = tile_area(sheet, tile);
        sheet_colors colors = all.count <= 4 ? all : colors_of_tile(sheet, area, backdrop);
        if (colors.count > 4 && !by_index) {
            job->status =
                INKI_FAIL(job->options.error, INK_ERROR_DATA,
                          "the tile at %ld,%ld has more than %s", (long)area.x, (long)area.y,
                          backdrop ? "four colours"
                                   : "three colours, and value 0 is for the sheet's transparency");
            return NULL;
        }
        cut_tile(chr + (size_t)tile * INK_NES_TILE_BYTES, sheet, area, by_index ? NULL : &colors);
    }
    *length = (size_t)count * INK_NES_TILE_BYTES;
    return chr;
}
