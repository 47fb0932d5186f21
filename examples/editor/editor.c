/* Tile blitting: a NES screen and tile editor that works on the files' own bytes. */
#include "editor/editor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static editor app;

ink_nes_state editor_state(const editor *edit)
{
    ink_nes_state state = *ink_nes_state_of(edit->doc.screen);
    state.chr += edit->page * PAGE_BYTES;
    state.chr_length -= edit->page * PAGE_BYTES;
    state.chr_length = state.chr_length < PAGE_BYTES ? state.chr_length : PAGE_BYTES;
    return state;
}

/* Value 0 is always the backdrop, which a file of 32 bytes holds at 16. */
uint8_t *editor_color(const editor *edit, int32_t subpalette, int32_t value)
{
    size_t length;
    uint8_t *colors = ink_nes_bytes(edit->doc.screen, INK_NES_PART_PALETTE, &length);
    return value ? &colors[subpalette * 4 + value] : &colors[length - 16];
}

static bool start(const char *const *files, ink_error *error)
{
    static const char *const sample[] = {SAMPLE_FOLDER "/castle.nam", NULL};
    app = (editor){.tile = 1, .value = 3};
    must(ink_nes_palette_create(&app.master, NULL));
    must(ink_palette_create(&app.bright, NULL));
    must(ink_palette_brighten(app.bright, app.master, 96));
    must(ink_surface_create(
        &app.picture,
        INK_SURFACE(.width = INK_NES_WIDTH, .height = INK_NES_HEIGHT, .palette = app.master)));
    must(ink_canvas_create(&app.canvas, INK_CANVAS(.width = EDITOR_WIDTH, .height = EDITOR_HEIGHT,
                                                   .format = INK_FORMAT_RGBX32)));
    return document_open(&app.doc, files[0] ? files : sample, error);
}

/* Each tool edits a copy, and the document takes over the bytes that differ. */
static void paint_texel(int32_t tile, int32_t x, int32_t y)
{
    size_t length;
    uint8_t *chr = ink_nes_bytes(app.doc.screen, INK_NES_PART_CHR, &length);
    size_t offset = app.page * PAGE_BYTES + (size_t)tile * INK_NES_TILE_BYTES;
    if (offset < length) {
        uint8_t copy[INK_NES_TILE_BYTES];
        memcpy(copy, chr + offset, sizeof copy);
        ink_nes_set_texel(copy, sizeof copy, 0, x, y, app.value);
        document_edit(&app.doc, chr + offset, copy, sizeof copy);
    }
}

static void use_tool(const ink_nes_hit *hit)
{
    uint8_t *nametable = ink_nes_bytes(app.doc.screen, INK_NES_PART_NAMETABLES, NULL) +
                         hit->nametable * INK_NES_NAMETABLE_BYTES;
    uint8_t copy[INK_NES_NAMETABLE_BYTES];
    memcpy(copy, nametable, sizeof copy);
    if (app.tool == TILES) {
        ink_nes_set_tile(copy, hit->column, hit->row, app.tile);
    } else if (app.tool == ATTRIBUTES) {
        ink_nes_set_attribute(copy, hit->column, hit->row, app.subpalette);
    } else {
        paint_texel(hit->tile, hit->texel_x, hit->texel_y);
    }
    document_edit(&app.doc, nametable, copy, sizeof copy);
}

static bool pick(ink_nes_hit *hit, ink_point point)
{
    ink_nes_state state = editor_state(&app);
    return ink_nes_pick(hit, &state, point.x - screen_panel.x, point.y - screen_panel.y,
                        INK_NES_LAYER_BACKGROUND);
}

/* A stroke marks every point on its way, but only in the panel where it began. */
static void drag(ink_point from, ink_point to)
{
    int32_t steps = abs(to.x - from.x) + abs(to.y - from.y) + 1;
    for (int32_t step = 1; step <= steps; step++) {
        ink_point point = {from.x + (to.x - from.x) * step / steps,
                           from.y + (to.y - from.y) * step / steps};
        int32_t texel = panel_cell_at(&zoom_panel, point);
        ink_nes_hit hit;
        if (panel_cell_at(&screen_panel, app.stroke_start) >= 0 && pick(&hit, point)) {
            use_tool(&hit);
        } else if (panel_cell_at(&zoom_panel, app.stroke_start) >= 0 && texel >= 0) {
            paint_texel(app.tile, texel % 8, texel / 8);
        }
    }
}

static void click_panels(ink_point pointer)
{
    int32_t chosen = panel_cell_at(&tool_panel, pointer);
    int32_t tile = panel_cell_at(&sheet_panel, pointer);
    int32_t entry = panel_cell_at(&palette_panel, pointer);
    int32_t color = panel_cell_at(&master_panel, pointer);
    if (chosen >= 0) {
        app.tool = (tool)chosen;
    } else if (tile >= 0) {
        app.tile = tile;
    } else if (entry >= 0) {
        app.subpalette = entry / 4;
        app.value = entry % 4;
    } else if (color >= 0) {
        document_edit(&app.doc, editor_color(&app, app.subpalette, app.value),
                      &(uint8_t){(uint8_t)color}, 1);
    }
}

static void press_keys(const input *in)
{
    ink_nes_state *state = ink_nes_state_of(app.doc.screen);
    for (int32_t at = 0; at < TOOLS; at++) {
        app.tool = in->pressed[(size_t) "tap"[at]] ? (tool)at : app.tool;
    }
    for (int32_t at = 0; at < 4; at++) {
        app.subpalette = in->pressed['1' + at] ? at : app.subpalette;
    }
    app.page += in->pressed[KEY_DOWN] && (app.page + 1) * PAGE_BYTES < state->chr_length;
    app.page -= in->pressed[KEY_UP] && app.page > 0;
    state->ctrl = (state->ctrl + in->pressed['n']) % (state->nametables_length > 2048 ? 4 : 2);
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

static void update(const input *in)
{
    press_keys(in);
    if (in->pressed[KEY_CLICK]) {
        app.doc.stroke++;
        app.stroke_start = app.pointer = in->pointer;
        click_panels(in->pointer);
    }
    ink_nes_hit hit;
    if (in->held[KEY_CLICK]) {
        drag(app.pointer, in->pointer);
    } else if (in->held[KEY_RIGHT_CLICK] && pick(&hit, in->pointer)) {
        app.tile = hit.tile;
        app.subpalette = hit.subpalette;
        app.value = hit.value;
    }
    app.pointer = in->pointer;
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
    snprintf(status, STATUS_LENGTH, "tile $%02X, sub-palette %d, value %d, %.140s", app.tile,
             app.subpalette, app.value,
             app.note.status      ? app.note.message
             : has_unsaved_work() ? "changed"
                                  : "saved");
}

static void stop(void)
{
    ink_canvas_destroy(app.canvas);
    ink_surface_destroy(app.picture);
    ink_palette_destroy(app.master);
    ink_palette_destroy(app.bright);
    document_close(&app.doc);
}

const program editor_program = {
    .name = "editor",
    .title = "A NES screen editor",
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
