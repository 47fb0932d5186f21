/* What the editor edits: a NES screen, the files that it came from, and its history. */
#ifndef EXAMPLES_EDITOR_DOCUMENT_H
#define EXAMPLES_EDITOR_DOCUMENT_H

#include "shell/program.h"

#include <inkblit/nes.h>

enum { NAM, ATR, CHR, PAL, FILES };

typedef struct document_file {
    char path[4096]; /* empty where there is no such file */
    ink_nes_part part;
} document_file;

/* One byte of the screen, and what it holds on the other side of the change. */
typedef struct change {
    uint8_t *byte;
    uint8_t other;
    uint32_t stroke;
} change;

typedef struct document {
    ink_nes_screen *screen;
    ink_nes_screen *saved; /* as the files have it */
    document_file files[FILES];
    change *changes;
    size_t done, count, capacity; /* those from `done` to `count` have been undone */
    uint32_t stroke;              /* changes made under one number are undone together */
} document;

/* Takes a .nam and perhaps a .chr or .nes, a .pal and an .atr, in any order. Those that are not
 * given are looked for beside the .nam. Close the document whatever this returns. */
bool document_open(document *doc, const char *const *files, ink_error *error);
void document_close(document *doc);

/* Makes some of the screen's bytes equal to `edited`. */
void document_edit(document *doc, uint8_t *bytes, const uint8_t *edited, size_t length);
void document_undo(document *doc);
void document_redo(document *doc);

bool document_is_changed(const document *doc);

/* Writes the files that have changed: all of them, or none. */
bool document_save(document *doc, ink_error *error);

#endif
