/* Drawing the editor. Whatever is selected is drawn again through a brightened palette. */
#include "editor/editor.h"

#include <stdio.h>
#include <string.h>

#define DESK INK_RGB(0x24223a)
#define BUTTON INK_RGB(0x3c3a5c)
#define LABEL INK_RGB(0xa8a4c8)
#define CHOSEN INK_RGB(0xffd070)

int32_t panel_cell_at(const panel *grid, ink_point point)
{
    int32_t column = (point.x - grid->x) / grid->cell_width;
    int32_t row = (point.y - grid->y) / grid->cell_height;
    bool inside =
        point.x >= grid->x && point.y >= grid->y && column < grid->columns && row < grid->rows;
    return inside ? row * grid->columns + column : -1;
}

static ink_rect cell_area(const panel *grid, int32_t cell)
{
    return (ink_rect){grid->x + cell % grid->columns * grid->cell_width,
                      grid->y + cell / grid->columns * grid->cell_height, grid->cell_width,
                      grid->cell_height};
}

static void outline(const editor *edit, ink_rect area, ink_color color)
{
    ink_draw_rect(edit->canvas, area.x - 1, area.y - 1, area.width + 2, area.height + 2, color,
                  NULL);
}

static void highlight(const editor *edit, ink_rect area)
{
    ink_rect frame = {area.x - screen_panel.x, area.y - screen_panel.y, area.width, area.height};
    ink_draw(edit->canvas, edit->picture, &frame, area.x, area.y,
             INK_PAINT(.palette = edit->bright));
}

/* Lights up what the tool would change: a tile, the area of an attribute, or every use of the
 * tile whose pixels are under the pointer. */
static void draw_screen(const editor *edit, const ink_nes_state *state)
{
    ink_nes_render(edit->picture, state, NULL);
    ink_draw(edit->canvas, edit->picture, NULL, screen_panel.x, screen_panel.y, NULL);

    int32_t under = panel_cell_at(&screen_panel, edit->pointer);
    const uint8_t *tiles = state->nametables +
                           (size_t)state->ctrl * INK_NES_NAMETABLE_BYTES % state->nametables_length;
    for (int32_t cell = 0; cell < screen_panel.columns * screen_panel.rows; cell++) {
        bool same_area = (cell | 33) == (under | 33); /* but for the low bit of row and column */
        if (under < 0                  ? tiles[cell] == edit->tile
            : edit->tool == PIXELS     ? tiles[cell] == tiles[under]
            : edit->tool == ATTRIBUTES ? same_area
                                       : cell == under) {
            highlight(edit, cell_area(&screen_panel, cell));
        }
    }
}

/* The tiles hold 0 to 3, and the bank says which four of the game's sixteen colours those are. */
static void draw_tiles(const editor *edit, const ink_nes_state *state, ink_palette *colors)
{
    ink_paint paint = *INK_PAINT(.palette = colors, .bank = edit->subpalette * 4);
    ink_draw_chr(edit->canvas, state->chr, state->chr_length, sheet_panel.columns, sheet_panel.x,
                 sheet_panel.y, &paint);
    ink_rect chosen = cell_area(&sheet_panel, edit->tile);
    size_t offset = (size_t)edit->tile * INK_NES_TILE_BYTES;
    if (offset < state->chr_length) {
        ink_draw_chr(edit->canvas, state->chr + offset, INK_NES_TILE_BYTES, 1, zoom_panel.x,
                     zoom_panel.y,
                     INK_PAINT(.palette = colors, .bank = paint.bank, .width = 64, .height = 64));
        ink_palette_brighten(colors, colors, 96);
        ink_draw_chr(edit->canvas, state->chr + offset, INK_NES_TILE_BYTES, 1, chosen.x, chosen.y,
                     &paint);
    }
    outline(edit, chosen, CHOSEN);
}

static void draw_swatches(const editor *edit, const panel *grid, const ink_palette *colors,
                          int32_t chosen)
{
    for (int32_t cell = 0; cell < grid->columns * grid->rows; cell++) {
        ink_rect area = cell_area(grid, cell);
        ink_fill_rect(edit->canvas, area.x, area.y, area.width, area.height, INK_INDEX(cell),
                      INK_PAINT(.palette = colors));
    }
    outline(edit, cell_area(grid, chosen), CHOSEN);
}

static void draw_labels(const editor *edit, size_t chr_length)
{
    static const char *const tools[] = {"T tiles", "A attribs", "P pixels"};
    for (int32_t at = 0; at < TOOLS; at++) {
        ink_rect area = cell_area(&tool_panel, at);
        bool chosen = at == (int32_t)edit->tool;
        ink_fill_rect(edit->canvas, area.x, area.y, area.width - 2, area.height,
                      chosen ? CHOSEN : BUTTON, NULL);
        ink_draw_text(edit->canvas, NULL, tools[at], area.x + 6, area.y + 3, chosen ? DESK : LABEL,
                      NULL);
    }
    char text[STATUS_LENGTH];
    snprintf(text, sizeof text, "Page %zu of %zu", edit->page + 1,
             (chr_length + PAGE_BYTES - 1) / PAGE_BYTES);
    ink_draw_text(edit->canvas, NULL, text, sheet_panel.x, 11, LABEL, NULL);
    snprintf(text, sizeof text, "Tile $%02X", edit->tile);
    ink_draw_text(edit->canvas, NULL, text, zoom_panel.x, 11, LABEL, NULL);
    snprintf(text, sizeof text, "Colour $%02X", *editor_color(edit, edit->subpalette, edit->value));
    ink_draw_text(edit->canvas, NULL, text, master_panel.x, 165, LABEL, NULL);
    ink_draw_text(edit->canvas, NULL, "Up, Down: page of tiles", master_panel.x, 234, LABEL, NULL);
    ink_draw_text(edit->canvas, NULL, "1 to 4: sub-palette", master_panel.x, 246, LABEL, NULL);
    ink_draw_text(edit->canvas, NULL, "N: next nametable", master_panel.x, 258, LABEL, NULL);

    const char *path = edit->doc.files[NAM].path;
    snprintf(text, sizeof text, "%.50s%s", strrchr(path, '/') ? strrchr(path, '/') + 1 : path,
             document_is_changed(&edit->doc) ? " *" : "");
    ink_draw_text(edit->canvas, NULL, text, screen_panel.x, 279, CHOSEN, NULL);
}

void editor_draw(editor *edit)
{
    uint8_t numbers[16];
    for (int32_t entry = 0; entry < 16; entry++) {
        numbers[entry] = *editor_color(edit, entry / 4, entry % 4) & 63;
    }
    ink_palette *colors;
    must(ink_nes_palette_create(&colors, INK_NES_PALETTE(.colors = numbers, .color_count = 16)));

    ink_clear(edit->canvas, DESK);
    const panel *framed[] = {&screen_panel, &sheet_panel, &zoom_panel, &palette_panel,
                             &master_panel};
    for (size_t at = 0; at < COUNT(framed); at++) {
        const panel *grid = framed[at];
        outline(edit,
                (ink_rect){grid->x, grid->y, grid->columns * grid->cell_width,
                           grid->rows * grid->cell_height},
                BUTTON);
    }
    ink_nes_state state = editor_state(edit);
    int32_t entry = edit->subpalette * 4 + edit->value;
    draw_screen(edit, &state);
    draw_swatches(edit, &palette_panel, colors, entry);
    draw_swatches(edit, &master_panel, edit->master, numbers[entry]);
    draw_tiles(edit, &state, colors);
    draw_labels(edit, ink_nes_state_of(edit->doc.screen)->chr_length);
    ink_palette_destroy(colors);
}
