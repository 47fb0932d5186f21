#include "editor/document.h"

#include <inkblit/io/nes.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { TILE_NUMBERS = 960 };

static const char *const extensions[FILES] = {".nam", ".atr", ".chr", ".pal"};

static bool refuse(ink_error *error, const char *path, const char *cause)
{
    error->status = INK_ERROR_ARGUMENT;
    snprintf(error->message, sizeof error->message, "%.800s: %s", path, cause);
    return false;
}

static bool name_file(document *doc, const char *path, ink_error *error)
{
    const char *dot = strrchr(path, '.');
    for (size_t at = 0; dot && at < FILES; at++) {
        document_file *file = &doc->files[at];
        if (strcasecmp(dot, extensions[at]) == 0 || (at == CHR && strcasecmp(dot, ".nes") == 0)) {
            return (!*file->path || refuse(error, path, "a file of this kind is already named")) &&
                   ((size_t)snprintf(file->path, sizeof file->path, "%s", path) <
                        sizeof file->path ||
                    refuse(error, path, "the name is too long"));
        }
    }
    return refuse(error, path, "the editor opens .nam, .chr, .nes, .pal and .atr files");
}

/* TITLE.NAM has TITLE.CHR beside it, and title.nam has title.chr. */
static void name_sibling(document *doc, size_t which)
{
    char *path = doc->files[which].path;
    memcpy(path, doc->files[NAM].path, sizeof doc->files[NAM].path);
    char *extension = path + strlen(path) - 3;
    for (size_t at = 0; at < 3; at++) {
        extension[at] = (char)(extensions[which][at + 1] - (extension[at] < 'a' ? 'a' - 'A' : 0));
    }
}

/* A nametable's attributes are in its own file or in an .atr, and go back where they were. */
static bool choose_parts(document *doc, ink_error *error)
{
    ink_file *nam;
    if (ink_file_load(&nam, doc->files[NAM].path, INK_LOAD(.error = error)) != INK_OK) {
        return false;
    }
    bool split = ink_file_length(nam) == TILE_NUMBERS;
    ink_file_destroy(nam);
    doc->files[NAM].part = split ? INK_NES_PART_NAMES : INK_NES_PART_NAMETABLES;
    doc->files[ATR].part = INK_NES_PART_ATTRIBUTES;
    doc->files[CHR].part = INK_NES_PART_CHR;
    doc->files[PAL].part = INK_NES_PART_PALETTE;
    for (size_t at = split ? ATR : CHR; at < FILES; at++) {
        if (!*doc->files[at].path) {
            name_sibling(doc, at);
        }
    }
    return split || !*doc->files[ATR].path ||
           refuse(error, doc->files[ATR].path, "the .nam already holds its attributes");
}

static void remember_saved(document *doc)
{
    ink_nes_destroy(doc->saved);
    must(ink_nes_create(&doc->saved, INK_NES(.state = ink_nes_state_of(doc->screen))));
}

bool document_open(document *doc, const char *const *files, ink_error *error)
{
    for (const char *const *file = files; *file; file++) {
        if (!name_file(doc, *file, error)) {
            return false;
        }
    }
    if (!*doc->files[NAM].path) {
        return refuse(error, files[0], "name a .nam file too");
    }
    if (!choose_parts(doc, error)) {
        return false;
    }
    must(ink_nes_create(&doc->screen, NULL));
    for (const document_file *file = doc->files; file < doc->files + FILES; file++) {
        if (*file->path && ink_nes_load_part(doc->screen, file->part, file->path,
                                             INK_LOAD(.error = error)) != INK_OK) {
            return false;
        }
    }
    remember_saved(doc);
    return true;
}

void document_close(document *doc)
{
    ink_nes_destroy(doc->screen);
    ink_nes_destroy(doc->saved);
    free(doc->changes);
}

/* Doing and undoing are the same exchange. */
static void exchange(change *step)
{
    uint8_t held = *step->byte;
    *step->byte = step->other;
    step->other = held;
}

void document_edit(document *doc, uint8_t *bytes, const uint8_t *edited, size_t length)
{
    for (size_t at = 0; at < length; at++) {
        if (bytes[at] == edited[at]) {
            continue;
        }
        if (doc->done == doc->capacity) {
            doc->capacity = doc->capacity * 2 + 256;
            change *grown = realloc(doc->changes, doc->capacity * sizeof *grown);
            must(grown ? INK_OK : INK_ERROR_MEMORY);
            doc->changes = grown;
        }
        doc->changes[doc->done] = (change){&bytes[at], edited[at], doc->stroke};
        exchange(&doc->changes[doc->done]);
        doc->count = ++doc->done;
    }
}

void document_undo(document *doc)
{
    uint32_t stroke = doc->done ? doc->changes[doc->done - 1].stroke : 0;
    while (doc->done > 0 && doc->changes[doc->done - 1].stroke == stroke) {
        exchange(&doc->changes[--doc->done]);
    }
}

void document_redo(document *doc)
{
    uint32_t stroke = doc->done < doc->count ? doc->changes[doc->done].stroke : 0;
    while (doc->done < doc->count && doc->changes[doc->done].stroke == stroke) {
        exchange(&doc->changes[doc->done++]);
    }
}

static bool is_changed(const document *doc, const document_file *file)
{
    size_t length;
    const uint8_t *now = ink_nes_bytes(doc->screen, file->part, &length);
    return *file->path && length &&
           memcmp(now, ink_nes_bytes(doc->saved, file->part, NULL), length) != 0;
}

bool document_is_changed(const document *doc)
{
    bool changed = false;
    for (size_t at = 0; at < FILES; at++) {
        changed |= is_changed(doc, &doc->files[at]);
    }
    return changed;
}

bool document_save(document *doc, ink_error *error)
{
    ink_transaction *together;
    must(ink_transaction_create(&together, NULL));
    bool well = true;
    for (const document_file *file = doc->files; well && file < doc->files + FILES; file++) {
        well = !is_changed(doc, file) ||
               ink_nes_save_part(doc->screen, file->part, file->path,
                                 INK_SAVE(.transaction = together, .error = error)) == INK_OK;
    }
    well = well && ink_transaction_commit(together, error) == INK_OK;
    ink_transaction_destroy(together);
    if (well) {
        remember_saved(doc);
    }
    return well;
}
