/* Editing a document, undoing that, and saving it. */
#include "editor/document.h"

#include <inkblit/io/nes.h>

#include <stdlib.h>
#include <string.h>

bool document_is_paged(const document *doc)
{
    return doc->layout.machine == INK_MACHINE_NES || doc->layout.machine == INK_MACHINE_GB;
}

static uint8_t *bytes_in_use(const document *doc, ink_part part, int32_t page, size_t *length)
{
    const document_file *file = &doc->files[part];
    *length = file->length;
    if (part != INK_PART_TILES || !document_is_paged(doc)) {
        return file->bytes;
    }
    size_t start = (size_t)page * PAGED_BYTES;
    *length = file->length - start < PAGED_BYTES ? file->length - start : PAGED_BYTES;
    return file->bytes + start;
}

ink_status document_copy(ink_graphics **copy, const document *doc, int32_t page, ink_error *error)
{
    ink_graphics_options all = doc->layout;
    all.tiles = bytes_in_use(doc, INK_PART_TILES, page, &all.tiles_length);
    all.map = bytes_in_use(doc, INK_PART_MAP, page, &all.map_length);
    all.attributes = bytes_in_use(doc, INK_PART_ATTRIBUTES, page, &all.attributes_length);
    all.palette = bytes_in_use(doc, INK_PART_PALETTE, page, &all.palette_length);
    all.error = error;
    return ink_graphics_create(copy, &all);
}

/* Doing and undoing are the same exchange. */
static void exchange(change *step)
{
    uint8_t held = *step->byte;
    *step->byte = step->other;
    step->other = held;
}

static void take_bytes(document *doc, uint8_t *bytes, const uint8_t *edited, size_t length)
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

void document_edit(document *doc, const ink_graphics *copy, int32_t page)
{
    for (ink_part part = 0; part <= INK_PART_PALETTE; part++) {
        size_t length;
        uint8_t *bytes = bytes_in_use(doc, part, page, &length);
        take_bytes(doc, bytes, ink_graphics_bytes(copy, part, NULL), length);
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

static bool is_changed(const document_file *file)
{
    return file->length && memcmp(file->bytes, file->saved, file->length) != 0;
}

bool document_is_changed(const document *doc)
{
    bool changed = false;
    for (size_t part = 0; part < PARTS; part++) {
        changed |= is_changed(&doc->files[part]);
    }
    return changed;
}

static ink_status save_part(document *doc, size_t part, const ink_save_options *saving)
{
    const document_file *file = &doc->files[part];
    if (part != INK_PART_TILES || !doc->cartridge) {
        return ink_file_save(file->bytes, file->length, file->path, saving);
    }
    memcpy(ink_nes_bytes(doc->cartridge, INK_NES_PART_CHR, NULL), file->bytes, file->length);
    return ink_nes_save_part(doc->cartridge, INK_NES_PART_CHR, file->path, saving);
}

bool document_save(document *doc, ink_error *error)
{
    ink_transaction *together;
    must(ink_transaction_create(&together, NULL));
    bool well = true;
    for (size_t part = 0; well && part < PARTS; part++) {
        well = !is_changed(&doc->files[part]) ||
               save_part(doc, part, INK_SAVE(.transaction = together, .error = error)) == INK_OK;
    }
    well = well && ink_transaction_commit(together, error) == INK_OK;
    ink_transaction_destroy(together);
    for (document_file *file = doc->files; well && file < doc->files + PARTS; file++) {
        if (file->length) {
            memcpy(file->saved, file->bytes, file->length);
        }
    }
    return well;
}
