/* Which frame of a sprite shows when. */
#include "io/aseprite/sprite.h"

/* Frames that are played one after another, from `last` down where it is in reverse. */
typedef struct run {
    const inki_aseprite_frame *frames;
    size_t first, last;
    bool reverse;
} run;

static run run_of(const ink_aseprite *sprite, const ink_aseprite_tag *tag, bool turned)
{
    return (run){sprite->frames, (size_t)tag->first, (size_t)tag->last,
                 (tag->reverse != 0) != turned};
}

static uint64_t length_of(run way)
{
    return way.frames[way.last].end - way.frames[way.first].start;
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
    time = way.frames[way.first].start + (way.reverse ? length_of(way) - 1 - time : time);
    while (way.first < way.last) {
        size_t middle = (way.first + way.last) / 2;
        if (way.frames[middle].end <= time) {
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

uint64_t inki_aseprite_tag_duration(const ink_aseprite *sprite, const ink_aseprite_tag *tag)
{
    uint64_t once = length_of(run_of(sprite, tag, false));
    if (!bounces(tag)) {
        return once * INKI_MAX(tag->repeats, 1);
    }
    uint64_t back = length_of(after_turning(run_of(sprite, tag, true)));
    uint64_t forth = length_of(after_turning(run_of(sprite, tag, false)));
    return tag->repeats ? once + tag->repeats / 2 * back + (tag->repeats - 1) / 2 * forth
                        : back + forth;
}

static size_t frame_of_tag(const ink_aseprite *sprite, const ink_aseprite_tag *tag, uint64_t time)
{
    time = tag->repeats ? INKI_MIN(time, tag->duration - 1) : time;
    run once = run_of(sprite, tag, false);
    if (!bounces(tag) || time < length_of(once)) {
        return frame_in(once, time % length_of(once));
    }
    run back = after_turning(run_of(sprite, tag, true));
    run forth = after_turning(once);
    time = (time - length_of(once)) % (length_of(back) + length_of(forth));
    return time < length_of(back) ? frame_in(back, time) : frame_in(forth, time - length_of(back));
}

size_t ink_aseprite_index_at(const ink_aseprite *sprite, const char *tag, uint64_t time)
{
    if (!sprite) {
        return SIZE_MAX;
    }
    if (!tag) {
        return frame_of_tag(sprite, &(ink_aseprite_tag){.last = sprite->info.frame_count - 1},
                            time);
    }
    const ink_aseprite_tag *found = ink_aseprite_find_tag(sprite, tag);
    return found ? frame_of_tag(sprite, found, time) : SIZE_MAX;
}

const ink_surface *ink_aseprite_frame_at(const ink_aseprite *sprite, const char *tag, uint64_t time)
{
    return ink_aseprite_frame(sprite, ink_aseprite_index_at(sprite, tag, time));
}
