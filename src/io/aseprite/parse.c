/* The frame of an Aseprite file: a header, then frames, each a run of chunks. */
#include "io/aseprite/parser.h"

enum { FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA };
enum { HEADER_BYTES = 128, FRAME_HEADER_BYTES = 16, CHUNK_HEADER_BYTES = 6, CEL_BYTES = 24 };

enum {
    OLD_PALETTE_CHUNK = 0x0004,
    OLD_SIX_BIT_PALETTE_CHUNK = 0x0011,
    LAYER_CHUNK = 0x2004,
    CEL_CHUNK = 0x2005,
    PRECISE_BOUNDS_CHUNK = 0x2006,
    PROFILE_CHUNK = 0x2007,
    EXTERNAL_FILES_CHUNK = 0x2008,
    SELECTION_CHUNK = 0x2016,
    TAGS_CHUNK = 0x2018,
    PALETTE_CHUNK = 0x2019,
    USER_DATA_CHUNK = 0x2020,
    SLICE_CHUNK = 0x2022,
    TILESET_CHUNK = 0x2023
};

static bool is_srgb(inki_reader profile)
{
    enum { SRGB = 1, HAS_GAMMA = 1 };
    unsigned type = inki_read_u16(&profile);
    return !(inki_read_u16(&profile) & HAS_GAMMA) && type <= SRGB;
}

static ink_status read_body(inki_aseprite_parser *parser, inki_reader *chunk, unsigned type)
{
    if (type == USER_DATA_CHUNK) {
        return inki_read_user_data_chunk(parser, chunk);
    }
    parser->noted_layer = NULL;
    parser->noted_tags = NULL;
    parser->noted_slices = NULL;
    switch (type) {
    case OLD_PALETTE_CHUNK:
    case OLD_SIX_BIT_PALETTE_CHUNK:
        return inki_read_old_palette_chunk(parser, chunk, type == OLD_SIX_BIT_PALETTE_CHUNK);
    case LAYER_CHUNK:
        return inki_read_layer_chunk(parser, chunk);
    case CEL_CHUNK:
        return inki_read_cel_chunk(parser, chunk);
    case TAGS_CHUNK:
        return inki_read_tags_chunk(parser, chunk);
    case PALETTE_CHUNK:
        return inki_read_palette_chunk(parser, chunk);
    case SLICE_CHUNK:
        return inki_read_slice_chunk(parser, chunk);
    case TILESET_CHUNK:
        return inki_read_tileset_chunk(parser, chunk);
    case EXTERNAL_FILES_CHUNK:
        return inki_read_external_files_chunk(parser, chunk);
    case PROFILE_CHUNK:
        parser->sprite->skipped |= is_srgb(*chunk) ? 0 : INKI_SKIPPED_PROFILE;
        return INK_OK;
    case PRECISE_BOUNDS_CHUNK:
    case SELECTION_CHUNK:
        return INK_OK; /* these are only for the editor */
    default:
        parser->sprite->skipped |= INKI_SKIPPED_CHUNK;
        return INK_OK;
    }
}

static ink_status read_chunk(inki_aseprite_parser *parser, inki_reader *frame)
{
    parser->chunk_start = frame->at;
    size_t length = inki_read_u32(frame);
    unsigned type = inki_read_u16(frame);
    if (frame->overrun || length < CHUNK_HEADER_BYTES ||
        length - CHUNK_HEADER_BYTES > inki_bytes_left(frame)) {
        return INKI_BAD_CHUNK(parser, "a chunk of %zu bytes does not fit in frame %zu", length,
                              parser->frame);
    }
    inki_reader chunk = inki_read_part(frame, length - CHUNK_HEADER_BYTES);
    ink_status status = read_body(parser, &chunk, type);
    if (parser->out_of_memory) {
        return INKI_NO_MEMORY(parser->input);
    }
    return chunk.overrun ? INKI_BAD_CHUNK(parser, "a chunk of type 0x%04x is cut short", type)
                         : status;
}

/* Steps over a frame, and gives a reader of what follows its length and magic number. */
static ink_status next_frame(const inki_aseprite_parser *parser, inki_reader *file,
                             inki_reader *frame)
{
    size_t start = file->at;
    size_t length = inki_read_u32(file);
    unsigned magic = inki_read_u16(file);
    if (!file->overrun && (magic != FRAME_MAGIC || length < FRAME_HEADER_BYTES)) {
        return INKI_BAD_BYTE(parser->input, start, "frame %zu does not start here, as it should",
                             parser->frame);
    }
    *frame = inki_read_part(file, length - 6);
    if (file->overrun) {
        return INKI_BAD_BYTE(parser->input, start, "the file is cut short in frame %zu of %d",
                             parser->frame, parser->sprite->info.frame_count);
    }
    return INK_OK;
}

/* A first pass, so that a short file is refused at once and tags know their lengths. */
static ink_status time_frames(inki_aseprite_parser *parser, inki_reader file, unsigned speed)
{
    uint64_t time = 0;
    for (parser->frame = 0; parser->frame < (size_t)parser->sprite->info.frame_count;
         parser->frame++) {
        inki_reader frame;
        ink_status status = next_frame(parser, &file, &frame);
        if (status != INK_OK) {
            return status;
        }
        inki_read_bytes(&frame, 2);
        unsigned duration = inki_read_u16(&frame);
        time += duration ? duration : INKI_MAX(speed, 1);
        parser->sprite->starts[parser->frame + 1] = time;
    }
    return INK_OK;
}

static ink_status read_frame(inki_aseprite_parser *parser, inki_reader *file)
{
    inki_reader bytes;
    ink_status status = next_frame(parser, file, &bytes);
    if (status != INK_OK) {
        return status;
    }
    size_t old_count = inki_read_u16(&bytes);
    inki_read_bytes(&bytes, 4);
    size_t count = inki_read_u32(&bytes);
    count = count ? count : old_count;

    /* One more than the bytes can hold: a cel is stored before it is found to be cut short. */
    size_t room = INKI_MIN(inki_bytes_left(&bytes) / CEL_BYTES + 1, INKI_ASEPRITE_MAX_LAYERS);
    inki_aseprite_frame *frame = &parser->sprite->frames[parser->frame];
    frame->cels = inki_aseprite_keep(parser, INKI_MIN(room, count), sizeof *frame->cels);
    if (!frame->cels) {
        return INKI_NO_MEMORY(parser->input);
    }
    memset(parser->has_cel, 0, sizeof parser->has_cel);
    parser->has_own_colors = parser->frame == 0;
    for (; count && status == INK_OK; count--) {
        status = read_chunk(parser, &bytes);
    }
    frame->colors = parser->sprite->newest_colors;
    return status;
}

static ink_status read_header(inki_aseprite_parser *parser, inki_reader *file, unsigned *speed)
{
    const inki_input *input = parser->input;
    ink_aseprite_info *info = &parser->sprite->info;
    inki_reader header = inki_read_part(file, HEADER_BYTES);
    inki_read_bytes(&header, 4);
    if (inki_read_u16(&header) != FILE_MAGIC) {
        return INKI_BAD_BYTE(input, 4, "this is not an Aseprite file%s",
                             input->length >= 4 && memcmp(input->data, "ASEF", 4) == 0
                                 ? ", but Adobe swatches, which are not read"
                                 : ": its magic number is missing");
    }
    info->frame_count = inki_read_u16(&header);
    info->width = inki_read_u16(&header);
    info->height = inki_read_u16(&header);
    unsigned depth = inki_read_u16(&header);
    parser->flags = inki_read_u32(&header);
    parser->sprite->composes_groups = parser->flags & INKI_ASEPRITE_GROUP_BLENDING;
    *speed = inki_read_u16(&header);
    inki_read_bytes(&header, 8);
    info->transparent_index = (int32_t)(inki_read_u32(&header) & 255);
    size_t color_count = inki_read_u16(&header);
    info->pixel_width = inki_read_u8(&header);
    info->pixel_height = inki_read_u8(&header);
    if (header.overrun) {
        return INKI_BAD_BYTE(input, input->length, "the file is cut short in its header");
    }
    if (depth != 8 && depth != 16 && depth != 32) {
        return INKI_BAD_BYTE(input, 12, "a pixel has %u bits, not 8, 16 or 32", depth);
    }
    if (info->frame_count == 0) {
        return INKI_BAD_BYTE(input, 6, "there are no frames");
    }
    if (!info->pixel_width || !info->pixel_height) {
        info->pixel_width = info->pixel_height = 1;
    }
    if (depth != 8) {
        info->format = depth == 16 ? INK_FORMAT_GREY_ALPHA : INK_FORMAT_RGBA32;
        info->transparent_index = -1;
    }
    inki_aseprite_colors *colors = parser->sprite->newest_colors;
    colors->count = color_count ? INKI_MIN(color_count, INK_MAX_COLORS) : INK_MAX_COLORS;
    for (size_t index = 0; index < INK_MAX_COLORS; index++) {
        colors->entries[index] = INKI_BLACK;
    }
    return inki_input_check_extent(input, info->width, info->height);
}

static ink_status find_tilesets(inki_aseprite_parser *parser)
{
    for (int32_t n = 0; n < parser->sprite->info.layer_count; n++) {
        inki_aseprite_layer *layer = parser->sprite->layers[n];
        if (!layer->is_tilemap) {
            continue;
        }
        inki_aseprite_tileset *tileset =
            inki_aseprite_find_tileset(parser->sprite, layer->tileset_id);
        layer->tileset = tileset;
        if (!tileset) {
            return INKI_BAD(parser->input, "layer \"%.40s\" uses tileset %u, which is not there",
                            layer->open.name, layer->tileset_id);
        }
        if (!tileset->pixels && !tileset->failure && parser->follows_links &&
            inki_read_external_tileset(parser, tileset) != INK_OK) {
            return INK_ERROR_MEMORY;
        }
    }
    return INK_OK;
}

static ink_status make_palettes(const ink_aseprite *sprite, inki_aseprite_colors *colors,
                                bool has_background)
{
    int32_t transparent = sprite->info.transparent_index;
    const ink_allocator *allocator = &sprite->pool.allocator;
    memset(colors->entries + colors->count, 0, (INK_MAX_COLORS - colors->count) * sizeof(ink_rgba));
    ink_rgba entries[INK_MAX_COLORS];
    memcpy(entries, colors->entries, sizeof entries);
    ink_palette_options options =
        *INK_PALETTE(.colors = entries, .count = INKI_MAX(colors->count, (size_t)(transparent + 1)),
                     .allocator = allocator);
    ink_status status = has_background ? ink_palette_create(&colors->solid, &options) : INK_OK;
    if (transparent >= 0) {
        entries[transparent].a = 0;
    }
    return status ? status : ink_palette_create(&colors->clear, &options);
}

static ink_status finish_palettes(const inki_aseprite_parser *parser)
{
    ink_aseprite *sprite = parser->sprite;
    bool has_background = sprite->info.layer_count && sprite->layers[0]->is_background;
    for (inki_aseprite_colors *colors = sprite->newest_colors; colors; colors = colors->previous) {
        if (make_palettes(sprite, colors, has_background) != INK_OK) {
            return INKI_NO_MEMORY(parser->input);
        }
    }
    sprite->info.palette = inki_aseprite_palette_of(sprite, 0, NULL);
    return INK_OK;
}

static ink_status read_file(inki_aseprite_parser *parser)
{
    ink_aseprite *sprite = parser->sprite;
    sprite->newest_colors = inki_aseprite_keep(parser, 1, sizeof *sprite->newest_colors);
    if (!sprite->newest_colors) {
        return INKI_NO_MEMORY(parser->input);
    }
    inki_reader file = inki_reader_of(parser->input);
    unsigned speed = 0;
    ink_status status = read_header(parser, &file, &speed);
    if (status != INK_OK) {
        return status;
    }
    size_t count = (size_t)sprite->info.frame_count;
    sprite->frames = inki_aseprite_keep(parser, count, sizeof *sprite->frames);
    sprite->starts = inki_aseprite_keep(parser, count + 1, sizeof *sprite->starts);
    status = sprite->frames && sprite->starts ? time_frames(parser, file, speed)
                                              : INKI_NO_MEMORY(parser->input);
    for (parser->frame = 0; status == INK_OK && parser->frame < count; parser->frame++) {
        status = read_frame(parser, &file);
    }
    status = status ? status : find_tilesets(parser);
    return status ? status : finish_palettes(parser);
}

ink_status inki_aseprite_parse(ink_aseprite **sprite, const inki_input *input, bool follows_links)
{
    *sprite = NULL;
    if (input->format && input->format != INK_FILE_ASEPRITE) {
        return inki_wrong_format(input, "an Aseprite sprite");
    }
    inki_pool pool = {inki_allocator(input->options.allocator), NULL};
    *sprite = inki_pool_take(&pool, 1, sizeof **sprite);
    if (!*sprite) {
        return INKI_NO_MEMORY(input);
    }
    (*sprite)->pool = pool;
    return read_file(
        &(inki_aseprite_parser){.sprite = *sprite, .input = input, .follows_links = follows_links});
}
