#include "io/timeline.h"

#include "base/compiler.h"

#include <string.h>

/* Frames that are played one after another, from `last` down where it is in reverse. */
typedef struct run {
    const uint64_t *starts;
    size_t first, last;
    bool reverse;
} run;

static run run_of(const uint64_t *starts, const ink_aseprite_tag *tag, bool turned)
{
    return (run){starts, (size_t)tag->first, (size_t)tag->last, (tag->reverse != 0) != turned};
}

static uint64_t length_of(run way)
{
    return way.starts[way.last + 1] - way.starts[way.first];
}

/* A ping-pong does not show the frame at which it turns a second time. */
static run after_turning(run way)
{
    way.first += !way.reverse;
    way.last -= way.reverse;
    return way;
}

/* The frame at a time within the run. */
static size_t frame_in(run way, uint64_t time)
{
    time = way.starts[way.first] + (way.reverse ? length_of(way) - 1 - time : time);
    while (way.first < way.last) {
        size_t middle = (way.first + way.last) / 2;
        if (way.starts[middle + 1] <= time) {
            way.first = middle + 1;
        } else {
            way.last = middle;
        }
    }
    return way.first;
}

static bool bounces(const ink_aseprite_tag *tag)
{
    return tag->ping_pong && tag->first < tag->last;
}

static uint64_t duration_of(const uint64_t *starts, const ink_aseprite_tag *tag)
{
    uint64_t once = length_of(run_of(starts, tag, false));
    if (!bounces(tag)) {
        return once * INKI_MAX(tag->repeats, 1);
    }
    uint64_t back = length_of(after_turning(run_of(starts, tag, true)));
    uint64_t forth = length_of(after_turning(run_of(starts, tag, false)));
    return tag->repeats ? once + tag->repeats / 2 * back + (tag->repeats - 1) / 2 * forth
                        : back + forth;
}

ink_status inki_repeat_tag(const uint64_t *starts, ink_aseprite_tag *tag, size_t repeats)
{
    if (!tag || repeats > UINT16_MAX) {
        return INK_ERROR_ARGUMENT;
    }
    tag->repeats = repeats;
    tag->duration = duration_of(starts, tag);
    return INK_OK;
}

size_t inki_tag_frame(const uint64_t *starts, const ink_aseprite_tag *tag, uint64_t time)
{
    time = tag->repeats ? INKI_MIN(time, tag->duration - 1) : time;
    run once = run_of(starts, tag, false);
    if (!bounces(tag) || time < length_of(once)) {
        return frame_in(once, time % length_of(once));
    }
    run back = after_turning(run_of(starts, tag, true));
    run forth = after_turning(once);
    time = (time - length_of(once)) % (length_of(back) + length_of(forth));
    return time < length_of(back) ? frame_in(back, time) : frame_in(forth, time - length_of(back));
}

const ink_aseprite_slice *inki_find_slice(const ink_aseprite_slice *slices, const char *name,
                                          size_t frame)
{
    const ink_aseprite_slice *first = name ? slices : NULL;
    while (first && strcmp(first->name, name) != 0) {
        first = first->next;
    }
    const ink_aseprite_slice *latest = NULL;
    for (const ink_aseprite_slice *key = first; key && key->index == first->index;
         key = key->next) {
        if ((size_t)key->frame <= frame && (!latest || key->frame >= latest->frame)) {
            latest = key;
        }
    }
    return latest && latest->bounds.width > 0 && latest->bounds.height > 0 ? latest : NULL;
}
