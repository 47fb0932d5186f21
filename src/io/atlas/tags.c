/* An atlas's tags and slices. Tags come from Aseprite's ranges, from PixiJS's lists of names, or
 * else from frames whose names end in numbers. */
#include "io/atlas/atlas.h"

/* #rrggbb, with or without an alpha after it. */
static ink_color color_of(const inki_node *node)
{
    inki_text text = inki_whole_text(inki_get_text(node, "color", ""));
    uint32_t rgb = 0;
    return inki_take_prefix(&text, "#") && text.length >= 6 &&
                   inki_parse_number((inki_text){text.at, 6}, 16, &rgb)
               ? INK_RGB(rgb)
               : INK_UNSET;
}

static const char *copy_of(ink_atlas *atlas, const inki_node *node, const char *name)
{
    return inki_atlas_copy(atlas, node, inki_whole_text(inki_get_text(node, name, "")));
}

static void add_step(ink_atlas *atlas, const ink_atlas_frame *frame)
{
    size_t step = atlas->step_count++;
    atlas->steps[step] = (uint32_t)frame->index;
    atlas->starts[step + 1] = atlas->starts[step] + frame->duration;
}

static void add_tag(ink_atlas *atlas, const inki_node *node, ink_aseprite_tag facts)
{
    ink_aseprite_tag *tag = inki_atlas_keep(atlas, node, 1, sizeof *tag);
    if (tag) {
        size_t place = atlas->tag_names.count++;
        ink_aseprite_tag *previous = place ? atlas->tag_names.names[place - 1].item : NULL;
        *(previous ? &previous->next : &atlas->info.tags) = tag;
        atlas->tag_names.names[place] = (inki_atlas_name){facts.name, tag, place};
        *tag = facts;
        tag->frame_count = tag->last - tag->first + 1;
        inki_repeat_tag(atlas->starts, tag, facts.repeats);
    }
}

/* A tag of the steps from `first` on. Frames that are in order need no steps of their own. */
static void add_listed_tag(ink_atlas *atlas, const inki_node *node, inki_text name, size_t first)
{
    size_t count = atlas->step_count - first;
    size_t in_order = 1;
    while (in_order < count && atlas->steps[first + in_order] == atlas->steps[first] + in_order) {
        in_order++;
    }
    if (in_order == count) {
        atlas->step_count = first;
        first = atlas->steps[first];
    }
    add_tag(atlas, node,
            (ink_aseprite_tag){.name = inki_atlas_copy(atlas, node, name),
                               .text = "",
                               .first = (int32_t)first,
                               .last = (int32_t)(first + count) - 1});
}

static void read_range(ink_atlas *atlas, const inki_node *node)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    ink_aseprite_tag tag = {.name = copy_of(atlas, node, "name"), .color = color_of(node)};
    tag.text = copy_of(atlas, node, "data");
    tag.first = inki_get_integer(node, "from", 0, INT32_MAX, -1);
    tag.last = inki_get_integer(node, "to", tag.first, INT32_MAX, -1);
    tag.repeats = (size_t)inki_get_integer(node, "repeat", 0, UINT16_MAX, 0);
    const char *direction = inki_get_text(node, "direction", "forward");
    size_t way = 0;
    while (way < INKI_COUNT(directions) && !inki_same_word(direction, directions[way])) {
        way++;
    }
    if (way == INKI_COUNT(directions)) {
        INKI_NODE_FAIL(node, INK_ERROR_DATA,
                       "\"%.40s\" is not forward, reverse, pingpong or pingpong_reverse",
                       direction);
    }
    tag.reverse = way % 2 == 1;
    tag.ping_pong = way >= 2;
    int32_t last_frame = (int32_t)atlas->frame_count - 1;
    if (tag.last > last_frame) {
        inki_node_warn(
            node,
            "tag \"%.60s\" runs past the last frame, and is cut short: were empty frames left out?",
            tag.name);
        tag.first = INKI_MIN(tag.first, last_frame);
        tag.last = last_frame;
    }
    add_tag(atlas, node, tag);
}

static void read_list(ink_atlas *atlas, const inki_node *list)
{
    size_t first = atlas->step_count;
    for (const inki_node *item = list->first; item; item = item->next) {
        const char *name = item->text ? item->text : "";
        const ink_atlas_frame *frame = inki_atlas_find(&atlas->frame_names, name);
        if (frame) {
            add_step(atlas, frame);
        } else {
            inki_node_warn(item,
                           "animation \"%.60s\" is without \"%.60s\", which is not in this atlas",
                           list->name, name);
        }
    }
    if (atlas->step_count > first) {
        add_listed_tag(atlas, list, inki_whole_text(list->name), first);
    } else {
        inki_node_warn(list, "animation \"%.60s\" has no frames, and is left out", list->name);
    }
}

/* "hero/walk_07.png" is number 7 of "hero/walk". */
typedef struct numbered_frame {
    inki_text stem;
    uint32_t number;
    const ink_atlas_frame *frame;
} numbered_frame;

static bool split_number(numbered_frame *split, const ink_atlas_frame *frame)
{
    const char *name = frame->name;
    const char *extension = inki_extension(name);
    bool is_number = extension[strspn(extension, "0123456789")] == '\0';
    size_t end = is_number ? strlen(name) : inki_stem_length(name);
    size_t start = end;
    while (start && name[start - 1] >= '0' && name[start - 1] <= '9') {
        start--;
    }
    *split = (numbered_frame){{name, start}, 0, frame};
    while (split->stem.length && strchr(" _-./", name[split->stem.length - 1])) {
        split->stem.length--;
    }
    return split->stem.length &&
           inki_parse_number((inki_text){name + start, end - start}, 10, &split->number);
}

static int compare_stems(const numbered_frame *a, const numbered_frame *b)
{
    int order = memcmp(a->stem.at, b->stem.at, INKI_MIN(a->stem.length, b->stem.length));
    return order ? order : (a->stem.length > b->stem.length) - (a->stem.length < b->stem.length);
}

static int compare_numbered(const void *first, const void *second)
{
    const numbered_frame *a = first;
    const numbered_frame *b = second;
    int order = compare_stems(a, b);
    order = order ? order : (a->number > b->number) - (a->number < b->number);
    return order ? order : a->frame->index - b->frame->index;
}

/* A frame that is called "coin" keeps that name from "coin1" and "coin2". */
static void tag_numbered_frames(ink_atlas *atlas, const inki_node *root)
{
    inki_pool *scratch = &root->document->pool;
    numbered_frame *all = inki_pool_take(scratch, atlas->frame_count, sizeof *all);
    if (!inki_proceed(root->document, all ? INK_OK : INK_ERROR_MEMORY) || !all) {
        return;
    }
    size_t count = 0;
    for (size_t n = 0; n < atlas->frame_count; n++) {
        count += split_number(&all[count], &atlas->frames[n]);
    }
    qsort(all, count, sizeof *all, compare_numbered);
    for (size_t n = 0; n < count;) {
        const numbered_frame *head = &all[n];
        size_t first = atlas->step_count;
        for (; n < count && compare_stems(head, &all[n]) == 0; n++) {
            add_step(atlas, all[n].frame);
        }
        const char *stem = inki_pool_copy(scratch, head->stem.at, head->stem.length);
        if (inki_proceed(root->document, stem ? INK_OK : INK_ERROR_MEMORY) && stem &&
            !inki_atlas_find(&atlas->frame_names, stem)) {
            add_listed_tag(atlas, root, head->stem, first);
        }
    }
}

/* Ranges count the frames in the file's order, which a tool that sorts keys will have changed. */
static void check_order(const ink_atlas *atlas, const inki_node *ranges)
{
    for (size_t n = 1; n < atlas->frame_count; n++) {
        numbered_frame a;
        numbered_frame b;
        if (split_number(&a, &atlas->frames[n - 1]) && split_number(&b, &atlas->frames[n]) &&
            compare_stems(&a, &b) == 0 && a.number > b.number) {
            inki_node_warn(ranges,
                           "\"%.60s\" comes before \"%.60s\": if the frames were sorted by name, "
                           "the tags are wrong",
                           a.frame->name, b.frame->name);
            return;
        }
    }
}

void inki_read_atlas_tags(ink_atlas *atlas, const inki_node *root)
{
    const inki_node *ranges = inki_first_item(inki_child(root, "meta"), "frameTags");
    const inki_node *lists = inki_first_item(root, "animations");
    size_t steps = 2 * atlas->frame_count;
    for (const inki_node *list = lists; list; list = list->next) {
        steps += inki_count_items(list->first);
    }
    size_t tags = atlas->frame_count + inki_count_items(ranges) + inki_count_items(lists);
    atlas->steps = inki_atlas_keep(atlas, root, steps, sizeof *atlas->steps);
    atlas->starts = inki_atlas_keep(atlas, root, steps + 1, sizeof *atlas->starts);
    atlas->tag_names.names = inki_atlas_keep(atlas, root, tags, sizeof(inki_atlas_name));
    if (!inki_atlas_is_sound(root)) {
        return;
    }
    for (size_t n = 0; n < atlas->frame_count; n++) {
        add_step(atlas, &atlas->frames[n]);
    }
    for (const inki_node *range = ranges; range; range = range->next) {
        read_range(atlas, range);
    }
    for (const inki_node *list = lists; list; list = list->next) {
        read_list(atlas, list);
    }
    if (ranges) {
        check_order(atlas, ranges);
    } else if (!lists) {
        tag_numbered_frames(atlas, root);
    }
    inki_atlas_sort(&atlas->tag_names);
}

static void read_slice_key(ink_aseprite_slice *key, const inki_node *node)
{
    const inki_node *pivot = inki_child(node, "pivot");
    key->frame = inki_get_integer(node, "frame", 0, INT32_MAX, 0);
    key->bounds = inki_get_atlas_rect(node, "bounds", (ink_rect){0});
    key->center = inki_get_atlas_rect(node, "center", (ink_rect){0});
    key->has_pivot = pivot != NULL;
    key->pivot.x = inki_get_integer(pivot, "x", -INK_MAX_SIDE, INK_MAX_SIDE, 0);
    key->pivot.y = inki_get_integer(pivot, "y", -INK_MAX_SIDE, INK_MAX_SIDE, 0);
}

void inki_read_atlas_slices(ink_atlas *atlas, const inki_node *root)
{
    const ink_aseprite_slice **end = &atlas->info.slices;
    ink_aseprite_slice shared = {0};
    for (const inki_node *slice = inki_first_item(inki_child(root, "meta"), "slices"); slice;
         slice = slice->next, shared.index++) {
        shared.name = copy_of(atlas, slice, "name");
        shared.text = copy_of(atlas, slice, "data");
        shared.color = color_of(slice);
        for (const inki_node *node = inki_first_item(slice, "keys"); node; node = node->next) {
            ink_aseprite_slice *key = inki_atlas_keep(atlas, node, 1, sizeof *key);
            if (!key) {
                return;
            }
            *key = shared;
            read_slice_key(key, node);
            *end = key;
            end = &key->next;
        }
    }
}
