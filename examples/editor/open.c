/* Opening a document: which file is which part, and how its bytes are laid out. */
#include "editor/document.h"

#include <inkblit/io/nes.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The NES's own extensions, and those for any console. */
static const char *const extensions[2][PARTS] = {{".chr", ".nam", ".atr", ".pal"},
                                                 {".tiles", ".map", ".attrs", ".pal"}};

static bool refuse(ink_error *error, const char *word, const char *cause)
{
    error->status = INK_ERROR_ARGUMENT;
    snprintf(error->message, sizeof error->message, "%.700s: %.300s", word, cause);
    return false;
}

static bool has_extension(const char *path, const char *extension)
{
    const char *at = strrchr(path, '.');
    while (at && *at && tolower((unsigned char)*at) == *extension) {
        at++;
        extension++;
    }
    return at && !*at && !*extension;
}

static bool name_file(document *doc, const char *path, ink_error *error)
{
    for (size_t part = 0; part < PARTS; part++) {
        document_file *file = &doc->files[part];
        if (has_extension(path, extensions[0][part]) || has_extension(path, extensions[1][part]) ||
            (part == INK_PART_TILES && has_extension(path, ".nes"))) {
            return (!*file->path || refuse(error, path, "a file of this kind is already named")) &&
                   ((size_t)snprintf(file->path, sizeof file->path, "%s", path) <
                        sizeof file->path - strlen(".attrs") ||
                    refuse(error, path, "the name is too long"));
        }
    }
    return refuse(error, path,
                  "the editor opens .tiles, .map, .attrs and .pal files, and the NES's .chr, .nes, "
                  ".nam and .atr. Its settings are for=CONSOLE, columns=N, first-tile=N, "
                  "first-subpalette=N and blocks=1");
}

static bool take_word(document *doc, const char *word, ink_error *error)
{
    ink_graphics_options *layout = &doc->layout;
    if (strncmp(word, "for=", 4) == 0) {
        layout->machine = ink_machine_named(word + 4);
        return layout->machine || refuse(error, word, "there is no such console");
    }
    const struct {
        const char *start;
        int32_t *value;
    } numbers[] = {{"columns=", &layout->columns},
                   {"first-tile=", &layout->first_tile},
                   {"first-subpalette=", &layout->first_subpalette},
                   {"blocks=", &layout->screen_blocks}};
    for (size_t at = 0; at < COUNT(numbers); at++) {
        size_t length = strlen(numbers[at].start);
        if (strncmp(word, numbers[at].start, length) == 0) {
            char *end;
            long value = strtol(word + length, &end, 10);
            *numbers[at].value = (int32_t)value;
            return (end > word + length && !*end && value >= 0 && value <= INK_MAX_TILES) ||
                   refuse(error, word, "that needs a number from 0 to 65535");
        }
    }
    return name_file(doc, word, error);
}

/* TITLE.NAM has TITLE.CHR beside it, and level.map has level.tiles. */
static void name_sibling(document *doc, size_t part)
{
    const char *map = doc->files[INK_PART_MAP].path;
    const char *extension = extensions[!has_extension(map, ".nam")][part];
    char *at = strrchr(memcpy(doc->files[part].path, map, sizeof doc->files[part].path), '.');
    bool is_upper = isupper((unsigned char)at[1]);
    do {
        *at++ = (char)(is_upper ? toupper(*extension) : *extension);
    } while (*extension++);
}

static void keep_bytes(document_file *file, const uint8_t *bytes, size_t length)
{
    file->bytes = malloc(2 * length + 1);
    must(file->bytes ? INK_OK : INK_ERROR_MEMORY);
    file->saved = file->bytes + length;
    file->length = length;
    memcpy(file->bytes, bytes, length);
    memcpy(file->saved, bytes, length);
}

static bool load_part(document *doc, size_t part, ink_error *error)
{
    document_file *file = &doc->files[part];
    if (!*file->path) {
        name_sibling(doc, part);
    }
    ink_file *raw = NULL;
    bool in_cartridge = has_extension(file->path, ".nes");
    if (in_cartridge ? ink_nes_load(&doc->cartridge, file->path, INK_LOAD(.error = error))
                     : ink_file_load(&raw, file->path, INK_LOAD(.error = error))) {
        return false;
    }
    size_t length = ink_file_length(raw);
    const uint8_t *bytes = in_cartridge ? ink_nes_bytes(doc->cartridge, INK_NES_PART_CHR, &length)
                                        : ink_file_data(raw);
    if (length) {
        keep_bytes(file, bytes, length);
    }
    ink_file_destroy(raw);
    return length || refuse(error, file->path, "it is empty");
}

/* A NES map is whole nametables, unless its attributes are in a file of their own. */
static bool load_attributes(document *doc, ink_error *error)
{
    bool is_named = *doc->files[INK_PART_ATTRIBUTES].path;
    size_t map_length = doc->files[INK_PART_MAP].length;
    if (doc->layout.machine == INK_MACHINE_NES && map_length % INK_NES_NAMETABLE_BYTES == 0 &&
        !is_named) {
        doc->layout.screen_blocks = true;
        return true;
    }
    return !(is_named || ink_machine_describe(doc->layout.machine)->has_attributes) ||
           load_part(doc, INK_PART_ATTRIBUTES, error);
}

bool document_open(document *doc, const char *const *words, ink_error *error)
{
    doc->layout = *INK_GRAPHICS(.machine = 0);
    for (const char *const *word = words; *word; word++) {
        if (!take_word(doc, *word, error)) {
            return false;
        }
    }
    const char *map = doc->files[INK_PART_MAP].path;
    if (!*map) {
        return refuse(error, words[0], "name a .nam or a .map file too");
    }
    if (!doc->layout.machine && !has_extension(map, ".nam")) {
        return refuse(error, map, "name its console too, as in for=snes");
    }
    doc->layout.machine = doc->layout.machine ? doc->layout.machine : INK_MACHINE_NES;
    if (!load_part(doc, INK_PART_MAP, error) || !load_attributes(doc, error) ||
        !load_part(doc, INK_PART_TILES, error) || !load_part(doc, INK_PART_PALETTE, error)) {
        return false;
    }
    /* If the last page of tiles is whole, they all are. */
    int32_t last_page = (int32_t)((doc->files[INK_PART_TILES].length - 1) / PAGED_BYTES);
    ink_graphics *trial;
    ink_error cause;
    ink_status status = document_copy(&trial, doc, last_page, &cause);
    ink_graphics_destroy(trial);
    return !status || refuse(error, map, cause.message);
}

void document_close(document *doc)
{
    for (size_t part = 0; part < PARTS; part++) {
        free(doc->files[part].bytes);
    }
    ink_nes_destroy(doc->cartridge);
    free(doc->changes);
}
