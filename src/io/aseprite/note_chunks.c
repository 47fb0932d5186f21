/* The chunks in which an artist annotates a sprite: tags, slices and user data. */
#include "io/aseprite/parser.h"
#include "io/timeline.h"

enum { TAG_BYTES = 19, SLICE_KEY_BYTES = 20 }; /* at the least */
enum { NINE_SLICE = 1, HAS_PIVOT = 2 };
enum { HAS_TEXT = 1, HAS_COLOR = 2, HAS_PROPERTIES = 4 };

const char *inki_read_aseprite_string(inki_aseprite_parser *parser, inki_reader *chunk)
{
    size_t length = inki_read_u16(chunk);
    const uint8_t *bytes = inki_read_bytes(chunk, length);
    char *copy = bytes && length ? inki_aseprite_keep(parser, length + 1, 1) : NULL;
    return copy ? memcpy(copy, bytes, length) : "";
}

static ink_color read_color(inki_reader *chunk)
{
    const uint8_t *bytes = inki_read_bytes(chunk, 4);
    return bytes ? INK_RGB(inki_rgb_of(inki_load_pixel(bytes, INK_FORMAT_RGBA32))) : INK_UNSET;
}

/* Room for `count` records, unless the chunk is too short to hold them. */
static void *keep_records(inki_aseprite_parser *parser, inki_reader *chunk, size_t count,
                          size_t bytes_in_file, size_t bytes)
{
    chunk->overrun |= count > inki_bytes_left(chunk) / bytes_in_file;
    return chunk->overrun ? NULL : inki_aseprite_keep(parser, count, bytes);
}

static void read_tag(inki_aseprite_parser *parser, inki_reader *chunk, ink_aseprite_tag *tag)
{
    /* Deleting frames in old versions could leave a tag past the end. */
    int32_t last_frame = parser->sprite->info.frame_count - 1;
    int32_t first = inki_read_u16(chunk);
    int32_t last = inki_read_u16(chunk);
    tag->first = INKI_MIN(first, last_frame);
    tag->last = INKI_MAX(tag->first, INKI_MIN(last, last_frame));
    parser->sprite->skipped |= last > last_frame ? INKI_SKIPPED_TAG_FRAMES : 0;
    tag->frame_count = tag->last - tag->first + 1;
    unsigned direction = inki_read_u8(chunk);
    tag->reverse = direction == 1 || direction == 3;
    tag->ping_pong = direction == 2 || direction == 3;
    inki_repeat_tag(parser->sprite->starts, tag, inki_read_u16(chunk));
    inki_read_bytes(chunk, 6);
    tag->color = read_color(chunk);
    tag->name = inki_read_aseprite_string(parser, chunk);
    tag->text = "";
}

ink_status inki_read_tags_chunk(inki_aseprite_parser *parser, inki_reader *chunk)
{
    size_t count = inki_read_u16(chunk);
    inki_read_bytes(chunk, 8);
    ink_aseprite_tag *tags = keep_records(parser, chunk, count, TAG_BYTES, sizeof *tags);
    for (size_t n = 0; tags && n < count; n++) {
        read_tag(parser, chunk, &tags[n]);
        *(parser->last_tag ? &parser->last_tag->next : &parser->sprite->info.tags) = &tags[n];
        parser->last_tag = &tags[n];
    }
    parser->noted_tags = tags;
    parser->noted_count = count;
    return INK_OK;
}

static ink_rect read_rect(inki_reader *chunk)
{
    ink_rect rect = {0};
    rect.x = inki_read_i32(chunk);
    rect.y = inki_read_i32(chunk);
    rect.width = inki_read_i32(chunk);
    rect.height = inki_read_i32(chunk);
    return rect;
}

ink_status inki_read_slice_chunk(inki_aseprite_parser *parser, inki_reader *chunk)
{
    size_t count = inki_read_u32(chunk);
    uint32_t flags = inki_read_u32(chunk);
    inki_read_bytes(chunk, 4);
    ink_aseprite_slice key = {.name = inki_read_aseprite_string(parser, chunk),
                              .text = "",
                              .has_pivot = (flags & HAS_PIVOT) != 0,
                              .index = parser->last_slice ? parser->last_slice->index + 1 : 0};
    ink_aseprite_slice *keys = keep_records(parser, chunk, count, SLICE_KEY_BYTES, sizeof *keys);
    for (size_t n = 0; keys && n < count; n++) {
        uint32_t frame = inki_read_u32(chunk);
        key.frame = (int32_t)INKI_MIN(frame, INT32_MAX);
        key.bounds = read_rect(chunk);
        if (flags & NINE_SLICE) {
            key.center = read_rect(chunk);
        }
        if (key.has_pivot) {
            key.pivot.x = inki_read_i32(chunk);
            key.pivot.y = inki_read_i32(chunk);
        }
        keys[n] = key;
        *(parser->last_slice ? &parser->last_slice->next : &parser->sprite->info.slices) = &keys[n];
        parser->last_slice = &keys[n];
    }
    parser->noted_slices = keys;
    parser->noted_count = count;
    return INK_OK;
}

ink_status inki_read_user_data_chunk(inki_aseprite_parser *parser, inki_reader *chunk)
{
    uint32_t flags = inki_read_u32(chunk);
    const char *text = flags & HAS_TEXT ? inki_read_aseprite_string(parser, chunk) : "";
    ink_color color = flags & HAS_COLOR ? read_color(chunk) : INK_UNSET;
    parser->sprite->skipped |= flags & HAS_PROPERTIES ? INKI_SKIPPED_PROPERTIES : 0;
    if (parser->noted_layer) {
        parser->noted_layer->text = text;
        parser->noted_layer->color = color;
    } else if (parser->noted_tags && parser->noted_count) {
        ink_aseprite_tag *tag = parser->noted_tags++;
        parser->noted_count--;
        tag->text = text;
        tag->color = color ? color : tag->color;
    } else if (!parser->noted_slices && (text[0] || color)) {
        parser->sprite->skipped |= INKI_SKIPPED_USER_DATA;
    }
    for (; parser->noted_slices && parser->noted_count; parser->noted_count--) {
        parser->noted_slices->text = text;
        parser->noted_slices++->color = color;
    }
    return INK_OK;
}
