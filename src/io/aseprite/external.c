/* Tilesets that a sprite keeps in another Aseprite file. */
#include "io/aseprite/parser.h"

enum { EXTERNAL_FILE_BYTES = 14, MOST_EXTERNAL_TILESETS = 64 };

ink_status inki_read_external_files_chunk(inki_aseprite_parser *parser, inki_reader *chunk)
{
    size_t count = inki_read_u32(chunk);
    inki_read_bytes(chunk, 8);
    chunk->overrun |= count > inki_bytes_left(chunk) / EXTERNAL_FILE_BYTES;
    parser->files =
        chunk->overrun ? NULL : inki_aseprite_keep(parser, count, sizeof *parser->files);
    parser->file_count = parser->files ? count : 0;
    for (size_t n = 0; n < parser->file_count; n++) {
        parser->files[n].id = inki_read_u32(chunk);
        inki_read_bytes(chunk, 8); /* what kind of thing it is */
        parser->files[n].name = inki_read_aseprite_string(parser, chunk);
    }
    return INK_OK;
}

static ink_status copy_tiles(inki_aseprite_parser *parser, inki_aseprite_tileset *tileset,
                             const ink_aseprite *other, const inki_input *input)
{
    const inki_aseprite_tileset *found = inki_aseprite_find_tileset(other, tileset->id_in_file);
    if (!found || !found->pixels) {
        return INKI_BAD(input, "it does not hold the tiles of tileset %u", tileset->id_in_file);
    }
    if (other->info.format != parser->sprite->info.format || found->width != tileset->width ||
        found->height != tileset->height) {
        return INKI_BAD(input, "its tiles have another colour mode or size");
    }
    size_t pixels = (size_t)found->width * (size_t)found->height * found->count;
    size_t pixel_bytes = (size_t)inki_pixel_bytes(other->info.format);
    parser->external_pixels += pixels;
    size_t limit = input->options.max_pixels ? input->options.max_pixels : INK_MAX_PIXELS;
    if (parser->external_pixels > limit) {
        return INKI_REFUSE(input, INK_ERROR_LIMIT, "the tilesets pass the limit of %zu pixels",
                           limit);
    }
    tileset->count = found->count;
    tileset->pixels =
        (const uint8_t *)inki_pool_copy(&parser->sprite->pool, found->pixels, pixels * pixel_bytes);
    return tileset->pixels ? INK_OK : INKI_NO_MEMORY(input);
}

/* The other file's own links are not followed, so they cannot loop. */
static ink_status read_tiles(inki_aseprite_parser *parser, inki_aseprite_tileset *tileset,
                             const inki_input *parent)
{
    if (++parser->external_count > MOST_EXTERNAL_TILESETS) {
        return INKI_FAIL(parent->options.error, INK_ERROR_LIMIT,
                         "only %d tilesets are read from other files", MOST_EXTERNAL_TILESETS);
    }
    const char *name = "";
    for (size_t n = 0; n < parser->file_count && tileset->has_file; n++) {
        name = parser->files[n].id == tileset->file_id ? parser->files[n].name : name;
    }
    if (!name[0]) {
        return INKI_FAIL(parent->options.error, INK_ERROR_UNSUPPORTED, "it is not named");
    }
    inki_input input;
    ink_aseprite *other = NULL;
    ink_status status = inki_input_open_reference(&input, parent, name);
    status = status ? status : inki_aseprite_parse(&other, &input, false);
    status = status ? status : copy_tiles(parser, tileset, other, &input);
    ink_aseprite_destroy(other);
    inki_input_close(&input);
    return status;
}

ink_status inki_read_external_tileset(inki_aseprite_parser *parser, inki_aseprite_tileset *tileset)
{
    tileset->failure = inki_aseprite_keep(parser, 1, sizeof *tileset->failure);
    inki_input parent = *parser->input;
    parent.options.error = tileset->failure;
    ink_status status = tileset->failure ? read_tiles(parser, tileset, &parent) : INK_ERROR_MEMORY;
    return status == INK_ERROR_MEMORY ? INKI_NO_MEMORY(parser->input) : INK_OK;
}
