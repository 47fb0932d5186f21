/* An atlas's sheets, and the frames on them. */
#include "base/color.h"
#include "io/atlas/atlas.h"
#include "io/sheet.h"

#include <math.h>

enum { DEFAULT_DURATION = 100, FARTHEST_PIVOT = 256 };

typedef struct frame_reader {
    ink_atlas *atlas;
    const inki_input *input;
    ink_surface *sheet;
    size_t sheet_pixels;    /* of all the sheets so far */
    uint64_t turned_pixels; /* of all the copies */
} frame_reader;

/* A turned frame lies on the sheet a quarter turn clockwise. Its upright copy draws faster. */
static void copy_upright(frame_reader *reader, const inki_node *node, ink_surface **copy,
                         ink_rect packed)
{
    const ink_surface *sheet = reader->sheet;
    reader->turned_pixels += (uint64_t)packed.width * (uint64_t)packed.height;
    if (reader->turned_pixels > 4 * (uint64_t)reader->sheet_pixels + (1 << 20)) {
        INKI_NODE_FAIL(node, INK_ERROR_LIMIT,
                       "the rotated frames cover the sheets more than the limit of 4 times");
        return;
    }
    ink_format format = ink_surface_format(sheet);
    ink_status status = ink_surface_create(
        copy, INK_SURFACE(.width = packed.height, .height = packed.width, .format = format,
                          .palette = ink_surface_palette(sheet),
                          .allocator = &reader->atlas->pool.allocator));
    size_t bytes = (size_t)inki_pixel_bytes(format);
    for (int32_t x = 0; x < packed.height && inki_proceed(node->document, status); x++) {
        const uint8_t *from = ink_surface_row(sheet, packed.y + x) + (size_t)packed.x * bytes;
        for (int32_t y = packed.width - 1; y >= 0; y--, from += bytes) {
            memcpy(ink_surface_row(*copy, y) + (size_t)x * bytes, from, bytes);
        }
    }
}

/* What lies outside a source is transparent. So a trimmed frame gets a surface of just its pixels,
 * and a frame rectangle that reaches beyond it, which every paint then treats as untrimmed. */
static void place_frame(frame_reader *reader, const inki_node *node, ink_atlas_frame *frame)
{
    ink_surface **own = &reader->atlas->own_pictures[frame->index];
    ink_rect upright = inki_get_atlas_rect(node, "frame", (ink_rect){0});
    ink_rect kept = inki_get_atlas_rect(node, "spriteSourceSize", (ink_rect){0});
    ink_rect whole = inki_get_atlas_rect(node, "sourceSize", upright);
    bool turned = inki_get_flag(node, "rotated", false);
    ink_rect packed =
        turned ? (ink_rect){upright.x, upright.y, upright.height, upright.width} : upright;
    int32_t width = ink_surface_width(reader->sheet);
    int32_t height = ink_surface_height(reader->sheet);
    if (!inki_child(node, "frame")) {
        INKI_NODE_FAIL(node, INK_ERROR_DATA, "\"%.60s\" has no \"frame\"", frame->name);
    } else if (packed.x < 0 || packed.y < 0 || packed.x + packed.width > width ||
               packed.y + packed.height > height) {
        INKI_NODE_FAIL(node, INK_ERROR_DATA, "\"%.60s\" is %dx%d at %d,%d, outside its %dx%d sheet",
                       frame->name, packed.width, packed.height, packed.x, packed.y, width, height);
    }
    if (!inki_atlas_is_sound(node)) {
        return;
    }
    /* Aseprite's inner padding makes a frame larger than its source. */
    frame->frame =
        (ink_rect){-kept.x, -kept.y, INKI_MAX(INKI_MAX(whole.width, kept.x + upright.width), 1),
                   INKI_MAX(INKI_MAX(whole.height, kept.y + upright.height), 1)};
    if (!packed.width || !packed.height) {
        frame->frame.x = width; /* nothing is there */
    } else if (turned) {
        copy_upright(reader, node, own, packed);
    } else if (kept.x || kept.y || frame->frame.width != packed.width ||
               frame->frame.height != packed.height) {
        inki_proceed(
            node->document,
            ink_surface_create(own, INK_SURFACE(.parent = reader->sheet, .area = packed,
                                                .allocator = &reader->atlas->pool.allocator)));
    } else {
        frame->frame = packed;
    }
    frame->picture = *own ? *own : reader->sheet;
}

static float pivot_along(const inki_node *pivot, const char *axis, int32_t side)
{
    double fraction = inki_get_number(pivot, axis, 0);
    if (!(fabs(fraction) <= FARTHEST_PIVOT)) {
        INKI_NODE_FAIL(pivot, INK_ERROR_DATA,
                       "a pivot is a fraction of the frame, and cannot be %g", fraction);
        return 0;
    }
    return (float)(round(2 * fraction * side) / 2);
}

/* In a hash its name is its key, and in an array its "filename". */
static void read_frame(frame_reader *reader, const inki_node *node)
{
    ink_atlas *atlas = reader->atlas;
    size_t index = atlas->frame_count++;
    ink_atlas_frame *frame = &atlas->frames[index];
    *(index ? &frame[-1].next : &atlas->info.frames) = frame;
    frame->index = (int32_t)index;
    frame->name = inki_atlas_copy(
        atlas, node,
        inki_whole_text(node->name[0] ? node->name : inki_get_text(node, "filename", "")));
    frame->duration = (uint32_t)inki_get_integer(node, "duration", 0, INT32_MAX, 0);
    frame->duration = frame->duration ? frame->duration : DEFAULT_DURATION;
    atlas->frame_names.names[atlas->frame_names.count++] =
        (inki_atlas_name){frame->name, frame, index};
    place_frame(reader, node, frame);
    const inki_node *pivot = inki_child(node, inki_child(node, "pivot") ? "pivot" : "anchor");
    if (pivot) {
        frame->pivot.x = pivot_along(pivot, "x", frame->frame.width);
        frame->pivot.y = pivot_along(pivot, "y", frame->frame.height);
        frame->pivot.is_set = true;
    }
    if (inki_child(node, "vertices")) {
        inki_node_warn(node,
                       "\"%.60s\" is packed as a polygon, but drawn as a rectangle: parts of its "
                       "neighbours may show",
                       frame->name);
    }
    if (inki_child(node, "borders") || inki_child(node, "scale9Borders")) {
        inki_node_warn(node, "the nine-slice borders of \"%.60s\" are not read", frame->name);
    }
}

/* `facts` is the node that names the picture. */
static void read_sheet(frame_reader *reader, ink_surface **sheet, const inki_node *facts,
                       const inki_node *frames)
{
    const char *name = inki_get_text(facts, "image", "");
    if (!name[0]) {
        INKI_NODE_FAIL(facts, INK_ERROR_DATA, "no \"image\" names the atlas's picture");
        return;
    }
    facts->document->progress->status =
        inki_read_sheet(sheet, reader->input, name, &reader->sheet_pixels);
    reader->sheet = *sheet;
    ink_rect size = {0, 0, ink_surface_width(*sheet), ink_surface_height(*sheet)};
    ink_rect said = inki_get_atlas_rect(facts, "size", size);
    if (said.width != size.width || said.height != size.height) {
        inki_node_warn(facts, "%.200s is %dx%d, but was %dx%d when it was packed", name, size.width,
                       size.height, said.width, said.height);
    }
    if (inki_get_number(facts, "scale", 1) != 1) {
        inki_node_warn(facts,
                       "the scale is not applied: frames are drawn at their size on the sheet");
    }
    if (inki_first_item(facts, "related_multi_packs")) {
        inki_node_warn(facts, "the related packs are not read: load each as an atlas");
    }
    for (; frames && inki_atlas_is_sound(frames); frames = frames->next) {
        read_frame(reader, frames);
    }
}

/* Phaser's form has a list of "textures", each with its frames. The others have only one. */
void inki_read_atlas_frames(ink_atlas *atlas, const inki_node *root, const inki_input *input)
{
    const inki_node *textures = inki_first_item(root, "textures");
    const inki_node *first = textures ? textures : root;
    size_t count = 0;
    for (const inki_node *holder = first; holder; holder = holder->next) {
        count += inki_count_items(inki_first_item(holder, "frames"));
    }
    if (count == 0) {
        INKI_NODE_FAIL(root, INK_ERROR_DATA,
                       "it has no \"frames\", as the JSON of TexturePacker or Aseprite does");
    } else if (count > INKI_MAX_ATLAS_FRAMES || inki_count_items(first) > INKI_MAX_ATLAS_SHEETS) {
        INKI_NODE_FAIL(root, INK_ERROR_LIMIT,
                       "it has %zu frames on %zu sheets: the limits are %d and %d", count,
                       inki_count_items(first), INKI_MAX_ATLAS_FRAMES, INKI_MAX_ATLAS_SHEETS);
    }
    atlas->frames = inki_atlas_keep(atlas, root, count, sizeof *atlas->frames);
    atlas->own_pictures = inki_atlas_keep(atlas, root, count, sizeof(ink_surface *));
    atlas->frame_names.names = inki_atlas_keep(atlas, root, count, sizeof(inki_atlas_name));
    frame_reader reader = {.atlas = atlas, .input = input};
    ink_surface **sheet = atlas->sheets;
    for (const inki_node *holder = first; holder && inki_atlas_is_sound(root);
         holder = holder->next) {
        const inki_node *meta = inki_child(holder, "meta");
        read_sheet(&reader, sheet++, meta ? meta : holder, inki_first_item(holder, "frames"));
    }
    if (inki_atlas_is_sound(root)) {
        inki_atlas_sort(&atlas->frame_names);
    }
}
