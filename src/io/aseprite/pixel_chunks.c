/* The chunks of an Aseprite file that make its pictures: layers, cels, tilesets and palettes. */
#include "io/aseprite/parser.h"
#include "io/inflate.h"

enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { IMAGE_LAYER, GROUP_LAYER, TILEMAP_LAYER };
enum { RAW_CEL, LINKED_CEL, PACKED_CEL, TILEMAP_CEL };
enum { TILES_ELSEWHERE = 1, TILES_INSIDE = 2, TILE_ZERO_IS_EMPTY = 4, MAX_TILESETS = 1024 };

/* A layer's level says how far back up from the one before it its group is. */
static ink_status join_group(inki_aseprite_parser *parser, inki_aseprite_layer *layer)
{
    inki_aseprite_layer *previous = layer->index ? parser->sprite->layers[layer->index - 1] : NULL;
    inki_aseprite_layer *group = previous;
    while (group && group->depth >= layer->depth) {
        layer->place = group->depth == layer->depth ? group->place + 1 : 0;
        group = group->group;
    }
    if (layer->depth > INKI_ASEPRITE_MAX_DEPTH) {
        return INKI_REFUSE_CHUNK(parser, INK_ERROR_LIMIT,
                                 "groups are nested deeper than the limit of %d",
                                 INKI_ASEPRITE_MAX_DEPTH);
    }
    if (layer->depth && (!group || !group->open.is_group || group->depth != layer->depth - 1)) {
        return INKI_BAD_CHUNK(parser, "layer \"%.40s\" is at level %d with no group to be in",
                              layer->open.name, layer->depth);
    }
    layer->group = group;
    layer->open.group = group ? &group->open : NULL;
    layer->open.visible = inki_aseprite_shows(layer, NULL);
    *(previous ? &previous->open.next : &parser->sprite->info.layers) = &layer->open;
    return INK_OK;
}

static void set_blending(const inki_aseprite_parser *parser, inki_aseprite_layer *layer,
                         inki_blend_mode mode, uint8_t opacity)
{
    bool groups_blend = parser->sprite->composes_groups;
    bool blends = layer->open.is_group ? groups_blend : !layer->is_background;
    layer->open.opacity = blends && parser->flags & INKI_ASEPRITE_LAYER_OPACITY ? opacity : 255;
    layer->open.blend = inki_blend_mode_name(blends ? mode : INKI_MODE_NORMAL);
    bool needs_color = mode >= INKI_MODE_HUE && mode <= INKI_MODE_LUMINOSITY;
    if (blends && !(needs_color && parser->sprite->info.format == INK_FORMAT_GREY_ALPHA)) {
        layer->mode = mode;
    }
    /* Flattening a group by itself changes nothing while it and all in it are plain. */
    layer->isolated = layer->open.is_group && (layer->mode || layer->open.opacity < 255);
    for (inki_aseprite_layer *group = layer->group; group; group = group->group) {
        group->isolated |= groups_blend && layer->mode;
    }
}

ink_status inki_read_layer_chunk(inki_aseprite_parser *parser, inki_reader *chunk)
{
    ink_aseprite *sprite = parser->sprite;
    if (sprite->info.layer_count == INKI_ASEPRITE_MAX_LAYERS) {
        return INKI_REFUSE_CHUNK(parser, INK_ERROR_LIMIT,
                                 "there are more layers than the limit of %d",
                                 INKI_ASEPRITE_MAX_LAYERS);
    }
    inki_aseprite_layer *layer = inki_aseprite_keep(parser, 1, sizeof *layer);
    if (!layer) {
        return INK_OK;
    }
    unsigned flags = inki_read_u16(chunk);
    unsigned type = inki_read_u16(chunk);
    layer->depth = inki_read_u16(chunk);
    inki_read_bytes(chunk, 4);
    unsigned mode = inki_read_u16(chunk);
    uint8_t opacity = inki_read_u8(chunk);
    inki_read_bytes(chunk, 3);
    layer->open.name = inki_read_aseprite_string(parser, chunk);
    layer->open.text = "";
    if (type > TILEMAP_LAYER || mode >= INKI_MODE_COUNT) {
        return INKI_REFUSE_CHUNK(parser, INK_ERROR_UNSUPPORTED,
                                 "layer \"%.40s\" has the unknown %s %u", layer->open.name,
                                 type > TILEMAP_LAYER ? "type" : "blend mode",
                                 type > TILEMAP_LAYER ? type : mode);
    }
    layer->open.is_group = type == GROUP_LAYER;
    layer->is_tilemap = type == TILEMAP_LAYER;
    layer->tileset_id = layer->is_tilemap ? inki_read_u32(chunk) : 0;
    layer->hidden = !(flags & LAYER_VISIBLE) || flags & LAYER_REFERENCE;
    layer->is_background = flags & LAYER_BACKGROUND && !layer->open.is_group;
    layer->index = sprite->info.layer_count++;
    sprite->layers[layer->index] = layer;
    parser->noted_layer = &layer->open;
    ink_status status = join_group(parser, layer);
    set_blending(parser, layer, (inki_blend_mode)mode, opacity);
    return status;
}

static ink_status link_cel(const inki_aseprite_parser *parser, inki_cel *cel, size_t index)
{
    /* Only a frame that is already read will do, so links cannot loop. */
    const inki_aseprite_frame *frame =
        index < parser->frame ? &parser->sprite->frames[index] : NULL;
    for (size_t n = 0; frame && n < frame->cel_count; n++) {
        if (frame->cels[n].layer == cel->layer) {
            cel->content = frame->cels[n].content;
            return INK_OK;
        }
    }
    return INKI_BAD_CHUNK(parser,
                          "a cel of layer \"%.40s\" in frame %zu links to frame %zu, where no "
                          "earlier cel is",
                          cel->layer->open.name, parser->frame, index);
}

/* Checks a picture that the file claims to hold in `length` bytes, before it is unpacked. */
static ink_status check_claim(const inki_aseprite_parser *parser, const char *what, uint64_t items,
                              uint64_t item_bytes, uint64_t length, bool packed)
{
    if (items > INK_MAX_PIXELS) {
        return INKI_REFUSE_CHUNK(parser, INK_ERROR_LIMIT, "a %s has %llu pixels: the limit is %d",
                                 what, (unsigned long long)items, INK_MAX_PIXELS);
    }
    if (items * item_bytes > length * (packed ? INKI_DEFLATE_MAX_RATIO : 1)) {
        return INKI_BAD_CHUNK(parser, "a %s claims %llu bytes, more than its %llu can hold", what,
                              (unsigned long long)(items * item_bytes), (unsigned long long)length);
    }
    return INK_OK;
}

static ink_status read_content(const inki_aseprite_parser *parser, inki_reader *chunk,
                               unsigned type, inki_cel_content *content)
{
    content->width = inki_read_u16(chunk);
    content->height = inki_read_u16(chunk);
    content->item_bytes = inki_pixel_bytes(parser->sprite->info.format);
    if (type == TILEMAP_CEL) {
        unsigned bits = inki_read_u16(chunk);
        if (bits != 8 && bits != 16 && bits != 32) {
            return INKI_BAD_CHUNK(parser, "a tilemap has %u bits a tile, not 8, 16 or 32", bits);
        }
        content->item_bytes = (int32_t)bits / 8;
        content->id_mask = inki_read_u32(chunk);
        content->x_mask = inki_read_u32(chunk);
        content->y_mask = inki_read_u32(chunk);
        content->diagonal_mask = inki_read_u32(chunk);
        inki_read_bytes(chunk, 10);
    }
    content->packed = type != RAW_CEL;
    content->offset = chunk->at;
    content->length = inki_bytes_left(chunk);
    return check_claim(parser, "cel", (uint64_t)content->width * (uint64_t)content->height,
                       (uint64_t)content->item_bytes, content->length, content->packed);
}

ink_status inki_read_cel_chunk(inki_aseprite_parser *parser, inki_reader *chunk)
{
    int32_t index = inki_read_u16(chunk);
    inki_cel cel = {0};
    cel.x = inki_read_i16(chunk);
    cel.y = inki_read_i16(chunk);
    cel.opacity = inki_read_u8(chunk);
    unsigned type = inki_read_u16(chunk);
    cel.z = inki_read_i16(chunk);
    inki_read_bytes(chunk, 5);
    cel.layer = index < parser->sprite->info.layer_count ? parser->sprite->layers[index] : NULL;
    if (!cel.layer || cel.layer->open.is_group || parser->has_cel[index]) {
        return INKI_BAD_CHUNK(parser, "a cel of frame %zu is for layer %d, which %s", parser->frame,
                              index,
                              !cel.layer                 ? "does not exist"
                              : cel.layer->open.is_group ? "is a group"
                                                         : "has one already");
    }
    if (type > TILEMAP_CEL ||
        (type != LINKED_CEL && (type == TILEMAP_CEL) != cel.layer->is_tilemap)) {
        return INKI_BAD_CHUNK(parser, "a cel of type %u cannot be in layer \"%.40s\"", type,
                              cel.layer->open.name);
    }
    ink_status status = type == LINKED_CEL ? link_cel(parser, &cel, inki_read_u16(chunk))
                                           : read_content(parser, chunk, type, &cel.content);
    inki_aseprite_frame *frame = &parser->sprite->frames[parser->frame];
    frame->cels[frame->cel_count++] = cel;
    parser->has_cel[index] = true;
    return status;
}

static ink_status unpack_tiles(inki_aseprite_parser *parser, inki_reader *chunk,
                               inki_aseprite_tileset *tileset)
{
    size_t length = inki_read_u32(chunk);
    const uint8_t *packed = inki_read_bytes(chunk, length);
    uint64_t pixels = (uint64_t)tileset->width * (uint64_t)tileset->height * tileset->count;
    size_t pixel_bytes = (size_t)inki_pixel_bytes(parser->sprite->info.format);
    ink_status status = check_claim(parser, "tileset", pixels, pixel_bytes, length, true);
    if (status != INK_OK || !packed) {
        return status;
    }
    parser->tileset_pixels += pixels;
    status = inki_input_check_budget(parser->input, parser->tileset_pixels);
    uint8_t *tiles = status ? NULL : inki_aseprite_keep(parser, (size_t)pixels, pixel_bytes);
    tileset->pixels = tiles;
    if (!tiles || pixels == 0) {
        return status;
    }
    char what[48];
    (void)snprintf(what, sizeof what, "byte %zu: a tileset", parser->chunk_start);
    return inki_inflate(parser->input, what, INKI_DEFLATE, packed, length, tiles,
                        (size_t)pixels * pixel_bytes);
}

ink_status inki_read_tileset_chunk(inki_aseprite_parser *parser, inki_reader *chunk)
{
    if (++parser->tileset_count > MAX_TILESETS) {
        return INKI_REFUSE_CHUNK(parser, INK_ERROR_LIMIT,
                                 "there are more tilesets than the limit of %d", MAX_TILESETS);
    }
    inki_aseprite_tileset *tileset = inki_aseprite_keep(parser, 1, sizeof *tileset);
    if (!tileset) {
        return INK_OK;
    }
    tileset->next = parser->sprite->tilesets;
    parser->sprite->tilesets = tileset;
    tileset->id = inki_read_u32(chunk);
    uint32_t flags = inki_read_u32(chunk);
    tileset->zero_is_empty = flags & TILE_ZERO_IS_EMPTY;
    tileset->count = inki_read_u32(chunk);
    tileset->width = inki_read_u16(chunk);
    tileset->height = inki_read_u16(chunk);
    inki_read_bytes(chunk, 16);
    inki_read_bytes(chunk, inki_read_u16(chunk)); /* its name */
    tileset->has_file = flags & TILES_ELSEWHERE;
    if (tileset->has_file) {
        tileset->file_id = inki_read_u32(chunk);
        tileset->id_in_file = inki_read_u32(chunk);
    }
    if (tileset->width == 0 || tileset->height == 0) {
        return INKI_BAD_CHUNK(parser, "a tileset's tiles are %dx%d", tileset->width,
                              tileset->height);
    }
    return flags & TILES_INSIDE ? unpack_tiles(parser, chunk, tileset) : INK_OK;
}

/* The palette of this frame, which starts as a copy of the one before. */
static inki_aseprite_colors *own_colors(inki_aseprite_parser *parser)
{
    ink_aseprite *sprite = parser->sprite;
    if (!parser->has_own_colors) {
        inki_aseprite_colors *colors = inki_aseprite_keep(parser, 1, sizeof *colors);
        if (!colors) {
            return NULL;
        }
        *colors = *sprite->newest_colors;
        colors->previous = sprite->newest_colors;
        sprite->newest_colors = colors;
        parser->has_own_colors = true;
    }
    return sprite->newest_colors;
}

ink_status inki_read_palette_chunk(inki_aseprite_parser *parser, inki_reader *chunk)
{
    uint32_t count = inki_read_u32(chunk);
    uint64_t index = inki_read_u32(chunk);
    uint64_t last = inki_read_u32(chunk);
    inki_read_bytes(chunk, 8);
    inki_aseprite_colors *colors = own_colors(parser);
    if (!colors) {
        return INK_OK;
    }
    parser->has_new_palette = true;
    parser->sprite->skipped |= count > INK_MAX_COLORS ? INKI_SKIPPED_COLORS : 0;
    colors->count = count ? INKI_MIN(count, INK_MAX_COLORS) : colors->count;
    for (; index <= last && !chunk->overrun; index++) {
        bool has_name = inki_read_u16(chunk) & 1;
        const uint8_t *entry = inki_read_bytes(chunk, 4);
        inki_read_bytes(chunk, has_name ? inki_read_u16(chunk) : 0);
        if (entry && index < INK_MAX_COLORS) {
            colors->entries[index] = inki_load_pixel(entry, INK_FORMAT_RGBA32);
        }
    }
    return INK_OK;
}

ink_status inki_read_old_palette_chunk(inki_aseprite_parser *parser, inki_reader *chunk,
                                       bool six_bits)
{
    inki_aseprite_colors *colors = parser->has_new_palette ? NULL : own_colors(parser);
    size_t index = 0;
    for (size_t packets = inki_read_u16(chunk); colors && packets && !chunk->overrun; packets--) {
        index += inki_read_u8(chunk);
        size_t count = inki_read_u8(chunk);
        for (count = count ? count : 256; count && index < INK_MAX_COLORS; count--, index++) {
            uint8_t rgb[3];
            for (size_t channel = 0; channel < 3; channel++) {
                unsigned level = inki_read_u8(chunk);
                rgb[channel] = (uint8_t)(six_bits ? level << 2 | level >> 4 : level);
            }
            colors->entries[index] = (ink_rgba){rgb[0], rgb[1], rgb[2], 255};
            colors->count = INKI_MAX(colors->count, index + 1);
        }
    }
    return INK_OK;
}
