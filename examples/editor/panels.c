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

static ink_rect panel_area(const panel *grid)
{
    return (ink_rect){grid->x, grid->y, grid->columns * grid->cell_width,
                      grid->rows * grid->cell_height};
}

static void outline(const editor *edit, ink_rect area, ink_color color)
{
    ink_draw_rect(edit->canvas, area.x - 1, area.y - 1, area.width + 2, area.height + 2, color,
                  NULL);
}

bool editor_place_at(const editor *edit, ink_point point, ink_point *place)
{
    const ink_graphics_info *info = ink_graphics_describe(edit->graphics);
    int32_t cell = panel_cell_at(&screen_panel, point);
    *place = (ink_point){edit->view.x + cell % screen_panel.columns,
                         edit->view.y + cell / screen_panel.columns};
    return cell >= 0 && place->x < info->columns && place->y < info->rows;
}

int32_t editor_first_shown(const editor *edit)
{
    return document_is_paged(&edit->doc) ? 0 : edit->page * PAGE_TILES;
}

static size_t tile_bytes(const editor *edit)
{
    size_t length;
    ink_graphics_bytes(edit->graphics, INK_PART_TILES, &length);
    return length / (size_t)ink_graphics_describe(edit->graphics)->tile_count;
}

int32_t editor_page_count(const editor *edit)
{
    return (int32_t)((edit->doc.files[INK_PART_TILES].length - 1) / tile_bytes(edit) / PAGE_TILES) +
           1;
}

int32_t editor_entry(const editor *edit)
{
    return edit->brush.subpalette * ink_graphics_describe(edit->graphics)->colors + edit->value;
}

ink_color editor_color_choice(const editor *edit, int32_t cell)
{
    if (ink_machine_describe(edit->doc.layout.machine)->master_colors) {
        return INK_INDEX(cell);
    }
    int32_t columns = edit->color_panel.columns;
    ink_rgba now = ink_graphics_color(edit->graphics, editor_entry(edit));
    int32_t channels[3] = {now.r, now.g, now.b};
    channels[cell / columns] = cell % columns * 255 / (columns - 1);
    return INK_RGB3(channels[0], channels[1], channels[2]);
}

/* Whether the tool would change a cell: that under the pointer, those that share its attribute, or
 * every use of its tile. With the pointer elsewhere, the chosen tile's uses are lit. */
static bool is_lit(const editor *edit, ink_point place)
{
    int32_t tile = ink_graphics_cell_at(edit->graphics, place.x, place.y).tile;
    ink_point under;
    if (!editor_place_at(edit, edit->pointer, &under)) {
        return tile == edit->brush.tile;
    }
    if (edit->tool == PIXELS) {
        return tile == ink_graphics_cell_at(edit->graphics, under.x, under.y).tile;
    }
    int32_t side = edit->tool == ATTRIBUTES && edit->doc.layout.machine == INK_MACHINE_NES ? 2 : 1;
    return place.x / side == under.x / side && place.y / side == under.y / side;
}

static void draw_map_in(const editor *edit, const ink_tilemap *map, ink_rect area,
                        const ink_paint *paint)
{
    ink_canvas_set_clip(edit->canvas, &area);
    ink_draw_tilemap(edit->canvas, map, screen_panel.x - edit->view.x * 8,
                     screen_panel.y - edit->view.y * 8, paint);
    ink_canvas_set_clip(edit->canvas, NULL);
}

static void draw_screen(const editor *edit, const ink_palette *bright)
{
    const ink_tilemap *map = ink_graphics_tilemap(edit->graphics);
    must(map ? INK_OK : INK_ERROR_MEMORY);
    draw_map_in(edit, map, panel_area(&screen_panel), NULL);
    for (int32_t cell = 0; cell < screen_panel.columns * screen_panel.rows; cell++) {
        ink_rect area = cell_area(&screen_panel, cell);
        ink_point place;
        if (editor_place_at(edit, (ink_point){area.x, area.y}, &place) && is_lit(edit, place)) {
            draw_map_in(edit, map, area, INK_PAINT(.palette = bright));
        }
    }
}

/* Graphics with no map show as a sheet. The caller destroys the picture. */
static ink_surface *render_page(const editor *edit)
{
    size_t length;
    const uint8_t *tiles = ink_graphics_bytes(edit->graphics, INK_PART_TILES, &length);
    size_t start = (size_t)editor_first_shown(edit) * tile_bytes(edit);
    size_t most = PAGE_TILES * tile_bytes(edit);
    ink_graphics *page;
    ink_surface *sheet;
    must(ink_graphics_create(
        &page, INK_GRAPHICS(.machine = edit->doc.layout.machine, .tiles = tiles + start,
                            .tiles_length = length - start < most ? length - start : most)));
    must(ink_graphics_render(&sheet, page, NULL));
    ink_graphics_destroy(page);
    return sheet;
}

/* The tiles hold small values, and the bank says which of the game's colours those are. */
static void draw_tiles(const editor *edit, const ink_palette *colors, const ink_palette *bright)
{
    int32_t bank = editor_entry(edit) - edit->value;
    ink_surface *sheet = render_page(edit);
    ink_draw(edit->canvas, sheet, NULL, sheet_panel.x, sheet_panel.y,
             INK_PAINT(.palette = colors, .bank = bank));
    int32_t chosen = edit->brush.tile - editor_first_shown(edit);
    if (chosen >= 0 && chosen < PAGE_TILES) {
        ink_rect area = cell_area(&sheet_panel, chosen);
        ink_rect frame = {area.x - sheet_panel.x, area.y - sheet_panel.y, 8, 8};
        ink_draw(edit->canvas, sheet, &frame, zoom_panel.x, zoom_panel.y,
                 INK_PAINT(.palette = colors, .bank = bank, .width = 64, .height = 64));
        ink_draw(edit->canvas, sheet, &frame, area.x, area.y,
                 INK_PAINT(.palette = bright, .bank = bank));
        outline(edit, area, CHOSEN);
    }
    ink_surface_destroy(sheet);
}

static void fill_cell(const editor *edit, const panel *grid, int32_t cell, ink_rgba color)
{
    ink_rect area = cell_area(grid, cell);
    ink_fill_rect(edit->canvas, area.x, area.y, area.width, area.height,
                  INK_RGB3(color.r, color.g, color.b), NULL);
}

static void draw_swatches(const editor *edit)
{
    const ink_graphics_info *info = ink_graphics_describe(edit->graphics);
    int32_t first = editor_entry(edit) / SWATCHES * SWATCHES;
    for (int32_t at = 0; at < SWATCHES && first + at < info->subpalette_count * info->colors;
         at++) {
        fill_cell(edit, &palette_panel, at, ink_graphics_color(edit->graphics, first + at));
    }
    outline(edit, cell_area(&palette_panel, editor_entry(edit) - first), CHOSEN);
}

/* Each choice is tried on a spare palette, and so shows as the console would have it. */
static void draw_color_choices(const editor *edit)
{
    const panel *grid = &edit->color_panel;
    ink_rgba now = ink_graphics_color(edit->graphics, editor_entry(edit));
    ink_graphics *spare;
    must(ink_graphics_create(
        &spare, INK_GRAPHICS(.machine = edit->doc.layout.machine, .palette_length = 2)));
    for (int32_t cell = 0; cell < grid->columns * grid->rows; cell++) {
        ink_graphics_set_color(spare, 1, editor_color_choice(edit, cell));
        ink_rgba color = ink_graphics_color(spare, 1);
        fill_cell(edit, grid, cell, color);
        if (memcmp(&color, &now, sizeof now) == 0) {
            ink_rect area = cell_area(grid, cell);
            ink_fill_rect(edit->canvas, area.x + 1, area.y + 1, 4, 4, DESK, NULL);
            ink_fill_rect(edit->canvas, area.x + 2, area.y + 2, 2, 2, CHOSEN, NULL);
        }
    }
    ink_graphics_destroy(spare);
}

static void draw_help(const editor *edit)
{
    static const char *const flips[] = {"H, V: flip", "H, V: flip (H)", "H, V: flip (V)",
                                        "H, V: flip (both)"};
    const ink_machine_info *console = ink_machine_describe(edit->doc.layout.machine);
    const char *priority = edit->brush.priority ? "F: in front (on)" : "F: in front";
    const char *lines[] = {"Up, Down: page of tiles", "Left, Right, 1-9: colours", "N: next screen",
                           console->has_flips ? flips[edit->brush.flip] : "",
                           console->has_priority ? priority : ""};
    for (int32_t at = 0; at < (int32_t)COUNT(lines); at++) {
        ink_draw_text(edit->canvas, NULL, lines[at], edit->color_panel.x, 234 + 12 * at, LABEL,
                      NULL);
    }
}

/* NES programmers know a colour by its number. A palette of 32 bytes has its backdrop at 16. */
static void name_color(char text[STATUS_LENGTH], const editor *edit)
{
    size_t length;
    const uint8_t *bytes = ink_graphics_bytes(edit->graphics, INK_PART_PALETTE, &length);
    size_t at = edit->value ? (size_t)editor_entry(edit) : length > 16 ? 16 : 0;
    ink_rgba color = ink_graphics_color(edit->graphics, editor_entry(edit));
    if (edit->doc.layout.machine == INK_MACHINE_NES && at < length) {
        snprintf(text, STATUS_LENGTH, "Entry %d: $%02X", editor_entry(edit), bytes[at]);
    } else {
        snprintf(text, STATUS_LENGTH, "Entry %d: #%02X%02X%02X", editor_entry(edit), color.r,
                 color.g, color.b);
    }
}

static void draw_labels(const editor *edit)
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
    snprintf(text, sizeof text, "Page %d of %d", edit->page + 1, editor_page_count(edit));
    ink_draw_text(edit->canvas, NULL, text, sheet_panel.x, 11, LABEL, NULL);
    snprintf(text, sizeof text, "Tile $%02X", (unsigned)edit->brush.tile);
    ink_draw_text(edit->canvas, NULL, text, zoom_panel.x - 4, 11, LABEL, NULL);
    name_color(text, edit);
    ink_draw_text(edit->canvas, NULL, text, edit->color_panel.x, 165, LABEL, NULL);

    const char *path = edit->doc.files[INK_PART_MAP].path;
    snprintf(text, sizeof text, "%.30s%s", strrchr(path, '/') ? strrchr(path, '/') + 1 : path,
             document_is_changed(&edit->doc) ? " *" : "");
    ink_draw_text(edit->canvas, NULL, text, screen_panel.x, 274, CHOSEN, NULL);
    ink_draw_text(edit->canvas, NULL, ink_machine_describe(edit->doc.layout.machine)->title,
                  screen_panel.x, 286, LABEL, NULL);
}

void editor_draw(editor *edit)
{
    ink_rgba entries[INK_MAX_COLORS];
    for (int32_t entry = 0; entry < INK_MAX_COLORS; entry++) {
        entries[entry] = ink_graphics_color(edit->graphics, entry);
    }
    ink_palette *colors;
    ink_palette *bright;
    must(ink_palette_create(&colors, INK_PALETTE(.colors = entries, .count = INK_MAX_COLORS)));
    must(ink_palette_create(&bright, NULL));
    must(ink_palette_brighten(bright, colors, 96));

    ink_clear(edit->canvas, DESK);
    const panel *framed[] = {&screen_panel, &sheet_panel, &zoom_panel, &palette_panel,
                             &edit->color_panel};
    for (size_t at = 0; at < COUNT(framed); at++) {
        outline(edit, panel_area(framed[at]), BUTTON);
    }
    draw_screen(edit, bright);
    draw_tiles(edit, colors, bright);
    draw_swatches(edit);
    draw_color_choices(edit);
    draw_labels(edit);
    draw_help(edit);
    ink_palette_destroy(bright);
    ink_palette_destroy(colors);
}
