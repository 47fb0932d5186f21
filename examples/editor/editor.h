/* The editor's state and layout, shared by what changes it and what draws it. */
#ifndef EXAMPLES_EDITOR_EDITOR_H
#define EXAMPLES_EDITOR_EDITOR_H

#include "editor/document.h"

enum { EDITOR_WIDTH = 480, EDITOR_HEIGHT = 300, SWATCHES = 16 };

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

typedef struct editor {
    document doc;
    ink_graphics *graphics; /* a copy of the document, made anew for each tick */
    ink_canvas *canvas;
    panel color_panel; /* the console's colours: all of a few, or else red, green and blue */
    tool tool;
    ink_graphics_cell brush; /* what the tools put down */
    int32_t value;
    int32_t page;   /* which 256 tiles the sheet shows */
    ink_point view; /* the cell of the map at the top left of the screen */
    ink_point pointer, stroke_start;
    ink_error note;
} editor;

/* The cell of a panel that a point is in, counted row by row; -1 outside it. */
int32_t panel_cell_at(const panel *grid, ink_point point);

/* Finds the cell of the map under a point of the window. */
bool editor_place_at(const editor *edit, ink_point point, ink_point *place);

/* The number that the map has for the sheet's first tile. */
int32_t editor_first_shown(const editor *edit);
int32_t editor_page_count(const editor *edit);

/* The entry of the palette that the tools use. */
int32_t editor_entry(const editor *edit);

/* What a click on a cell of the colour panel would make of that entry. */
ink_color editor_color_choice(const editor *edit, int32_t cell);

void editor_draw(editor *edit);

#endif
