/* What the editor edits: the files of a console's tiles, map and palette, and their history. */
#ifndef EXAMPLES_EDITOR_DOCUMENT_H
#define EXAMPLES_EDITOR_DOCUMENT_H

#include "shell/program.h"

#include <inkblit/console.h>
#include <inkblit/nes.h>

/* The first four of ink_part: tiles, map, attributes and palette. */
enum { PARTS = INK_PART_PALETTE + 1 };

/* The tiles that the editor shows at once, and all that a map of one byte a cell can reach. */
enum { PAGE_TILES = 256, PAGED_BYTES = PAGE_TILES * INK_NES_TILE_BYTES };

typedef struct document_file {
    char path[4096]; /* empty where there is no such file */
    uint8_t *bytes, *saved;
    size_t length;
} document_file;

/* One byte of a file, and what it holds on the other side of the change. */
typedef struct change {
    uint8_t *byte;
    uint8_t other;
    uint32_t stroke;
} change;

typedef struct document {
    document_file files[PARTS];
    ink_nes_screen *cartridge;   /* the .nes that the tiles came in, if they did */
    ink_graphics_options layout; /* what the bytes do not say: the console, the map's width... */
    change *changes;
    size_t done, count, capacity; /* those from `done` to `count` have been undone */
    uint32_t stroke;              /* changes made under one number are undone together */
} document;

/* Takes the files, which their extensions tell apart, and settings such as for=snes, in any order.
 * Files that are not given are looked for beside the map. Close the document whatever happens. */
bool document_open(document *doc, const char *const *words, ink_error *error);
void document_close(document *doc);

/* Whether the map reaches only one page of tiles, so that turning the page changes the picture. */
bool document_is_paged(const document *doc);

/* Makes the caller a copy of the bytes, to draw and to edit. */
ink_status document_copy(ink_graphics **copy, const document *doc, int32_t page, ink_error *error);

/* Takes over the bytes that differ in such a copy. */
void document_edit(document *doc, const ink_graphics *copy, int32_t page);
void document_undo(document *doc);
void document_redo(document *doc);

bool document_is_changed(const document *doc);

/* Writes the files that have changed: all of them, or none. */
bool document_save(document *doc, ink_error *error);

#endif
