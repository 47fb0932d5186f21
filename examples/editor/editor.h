/* The editor's state and layout, shared by what changes it and what draws it. */
#ifndef EXAMPLES_EDITOR_EDITOR_H
#define EXAMPLES_EDITOR_EDITOR_H

#include "editor/document.h"

enum { EDITOR_WIDTH = 480, EDITOR_HEIGHT = 300, PAGE_BYTES = 256 * INK_NES_TILE_BYTES };

typedef enum tool { TILES, ATTRIBUTES, PIXELS, TOOLS } tool;

/* A part of the window that is a grid of things to click. */
typedef struct panel {
    int32_t x, y, columns, rows, cell_width, cell_height;
} panel;

static const panel tool_panel = {8, 6, TOOLS, 1, 86, 14};
static const panel screen_panel = {8, 26, 32, 30, 8, 8};
static const panel sheet_panel = {272, 26, 16, 16, 8, 8};
static const panel zoom_panel = {408, 26, 8, 8, 8, 8};
static const panel palette_panel = {408, 98, 4, 4, 16, 14};
static const panel master_panel = {272, 178, 16, 4, 12, 12};

typedef struct editor {
    document doc;
    ink_canvas *canvas;
    ink_surface *picture; /* the screen, in NES colour numbers */
    ink_palette *master, *bright;
    tool tool;
    int32_t tile, subpalette, value; /* what the tools put down */
    size_t page;                     /* which 256 tiles of CHR are in use */
    ink_point pointer, stroke_start;
    ink_error note;
} editor;

/* The cell of a panel that a point is in, counted row by row; -1 outside it. */
int32_t panel_cell_at(const panel *grid, ink_point point);

/* The processor's state, with the chosen page of tiles. */
ink_nes_state editor_state(const editor *edit);

/* The byte of the palette that gives a value its colour. */
uint8_t *editor_color(const editor *edit, int32_t subpalette, int32_t value);

void editor_draw(editor *edit);

#endif
