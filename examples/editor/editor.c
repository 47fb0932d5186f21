/* Tile blitting: a map and tile editor for any console, which works on the files' own bytes. */
#include "editor/editor.h"

#include "shell/host.h"

#include <stdio.h>
#include <stdlib.h>

static editor app;

static const ink_graphics_info *facts(void)
{
    return ink_graphics_describe(app.graphics);
}

static void copy_document(void)
{
    ink_graphics_destroy(app.graphics);
    must(document_copy(&app.graphics, &app.doc, app.page, NULL));
}

static bool start(const char *const *words, ink_error *error)
{
    const char *const sample[] = {host_data("castle.nam"), NULL};
    app = (editor){.brush.tile = 1, .value = 3};
    must(ink_canvas_create(&app.canvas, INK_CANVAS(.width = EDITOR_WIDTH, .height = EDITOR_HEIGHT,
                                                   .format = INK_FORMAT_RGBX32)));
    if (!document_open(&app.doc, words[0] ? words : sample, error)) {
        return false;
    }
    int32_t few = ink_machine_describe(app.doc.layout.machine)->master_colors;
    app.color_panel = few > 16 ? (panel){272, 178, 16, few / 16, 12, 12}
                      : few    ? (panel){272, 178, few, 1, 192 / few, 48}
                               : (panel){272, 178, 32, 3, 6, 16};
    copy_document();
    return true;
}

/* What is under a point of the screen panel. */
typedef struct hit {
    ink_point place, texel;
    ink_graphics_cell cell;
} hit;

static bool pick(hit *found, ink_point point)
{
    if (!editor_place_at(&app, point, &found->place)) {
        return false;
    }
    found->cell = ink_graphics_cell_at(app.graphics, found->place.x, found->place.y);
    int32_t x = (point.x - screen_panel.x) % 8;
    int32_t y = (point.y - screen_panel.y) % 8;
    found->texel = (ink_point){found->cell.flip & INK_FLIP_X ? 7 - x : x,
                               found->cell.flip & INK_FLIP_Y ? 7 - y : y};
    return true;
}

static void use_tool(hit at)
{
    if (app.tool == PIXELS) {
        ink_graphics_set_texel(app.graphics, at.cell.tile, at.texel.x, at.texel.y, app.value);
        return;
    }
    if (app.tool == TILES) {
        at.cell.tile = app.brush.tile;
        at.cell.flip = app.brush.flip;
    } else {
        at.cell.subpalette = app.brush.subpalette;
        at.cell.priority = app.brush.priority;
    }
    ink_graphics_set_cell(app.graphics, at.place.x, at.place.y, at.cell);
}

/* A stroke marks every point on its way, but only in the panel where it began. */
static void drag(ink_point from, ink_point to)
{
    int32_t steps = abs(to.x - from.x) + abs(to.y - from.y) + 1;
    for (int32_t step = 1; step <= steps; step++) {
        ink_point point = {from.x + (to.x - from.x) * step / steps,
                           from.y + (to.y - from.y) * step / steps};
        int32_t texel = panel_cell_at(&zoom_panel, point);
        hit found;
        if (panel_cell_at(&screen_panel, app.stroke_start) >= 0 && pick(&found, point)) {
            use_tool(found);
        } else if (panel_cell_at(&zoom_panel, app.stroke_start) >= 0 && texel >= 0) {
            ink_graphics_set_texel(app.graphics, app.brush.tile, texel % 8, texel / 8, app.value);
        }
    }
}

static void choose_entry(int32_t entry)
{
    if (entry >= 0 && entry < facts()->subpalette_count * facts()->colors) {
        app.brush.subpalette = entry / facts()->colors;
        app.value = entry % facts()->colors;
    }
}

static void click_panels(ink_point pointer)
{
    int32_t chosen = panel_cell_at(&tool_panel, pointer);
    int32_t tile = panel_cell_at(&sheet_panel, pointer);
    int32_t swatch = panel_cell_at(&palette_panel, pointer);
    int32_t color = panel_cell_at(&app.color_panel, pointer);
    if (chosen >= 0) {
        app.tool = (tool)chosen;
    } else if (tile >= 0) {
        app.brush.tile = editor_first_shown(&app) + tile;
    } else if (swatch >= 0) {
        choose_entry(editor_entry(&app) / SWATCHES * SWATCHES + swatch);
    } else if (color >= 0) {
        ink_graphics_set_color(app.graphics, editor_entry(&app), editor_color_choice(&app, color));
    }
}

/* Screens follow one another in reading order. */
static void show_next_screen(void)
{
    app.view.x += screen_panel.columns;
    if (app.view.x >= facts()->columns) {
        app.view.x = 0;
        app.view.y += screen_panel.rows;
        app.view.y = app.view.y < facts()->rows ? app.view.y : 0;
    }
}

static void choose_by_keys(const input *in)
{
    const ink_machine_info *console = ink_machine_describe(app.doc.layout.machine);
    for (int32_t at = 0; at < TOOLS; at++) {
        app.tool = in->pressed[(size_t) "tap"[at]] ? (tool)at : app.tool;
    }
    for (int32_t at = 0; at < 9; at++) {
        choose_entry(in->pressed['1' + at] ? at * facts()->colors + app.value : -1);
    }
    choose_entry(editor_entry(&app) + (in->pressed[KEY_RIGHT] - in->pressed[KEY_LEFT]) * SWATCHES);
    app.brush.flip ^= in->pressed['h'] && console->has_flips ? INK_FLIP_X : 0;
    app.brush.flip ^= in->pressed['v'] && console->has_flips ? INK_FLIP_Y : 0;
    app.brush.priority ^= in->pressed['f'] && console->has_priority;
    app.page += in->pressed[KEY_DOWN] && app.page + 1 < editor_page_count(&app);
    app.page -= in->pressed[KEY_UP] && app.page > 0;
}

static void press_keys(const input *in)
{
    choose_by_keys(in);
    if (in->pressed['n']) {
        show_next_screen();
    }
    if (in->pressed['z']) {
        document_undo(&app.doc);
    }
    if (in->pressed['y']) {
        document_redo(&app.doc);
    }
    if (in->pressed['s']) {
        app.note.status = INK_OK;
        document_save(&app.doc, &app.note);
    }
}

/* The tools edit a copy, and the document takes over the bytes that differ. */
static void update(const input *in)
{
    press_keys(in);
    copy_document();
    if (in->pressed[KEY_CLICK]) {
        app.doc.stroke++;
        app.stroke_start = app.pointer = in->pointer;
        click_panels(in->pointer);
    }
    hit found;
    if (in->held[KEY_CLICK]) {
        drag(app.pointer, in->pointer);
    } else if (in->held[KEY_RIGHT_CLICK] && pick(&found, in->pointer) && found.cell.tile >= 0 &&
               found.cell.subpalette >= 0) {
        app.brush = found.cell;
        app.value = ink_graphics_texel(app.graphics, found.cell.tile, found.texel.x, found.texel.y);
        app.page = document_is_paged(&app.doc) || found.cell.tile >= facts()->tile_count
                       ? app.page
                       : found.cell.tile / PAGE_TILES;
    }
    app.pointer = in->pointer;
    document_edit(&app.doc, app.graphics, app.page);
}

static ink_canvas *draw(ink_view *view)
{
    (void)view;
    editor_draw(&app);
    return app.canvas;
}

static bool has_unsaved_work(void)
{
    return document_is_changed(&app.doc);
}

static void describe(char *status)
{
    snprintf(status, STATUS_LENGTH, "tile $%02X, sub-palette %d, value %d, %.140s",
             (unsigned)app.brush.tile, app.brush.subpalette, app.value,
             app.note.status      ? app.note.message
             : has_unsaved_work() ? "changed"
                                  : "saved");
}

static void stop(void)
{
    ink_canvas_destroy(app.canvas);
    ink_graphics_destroy(app.graphics);
    document_close(&app.doc);
}

const program editor_program = {
    .name = "editor",
    .title = "A tile editor for any console",
    .keys = "Click: use the tool   Right click: pick up   Z: undo   Y: redo   S: save",
    .width = EDITOR_WIDTH,
    .height = EDITOR_HEIGHT,
    .start = start,
    .update = update,
    .draw = draw,
    .describe = describe,
    .stop = stop,
    .has_unsaved_work = has_unsaved_work,
};
