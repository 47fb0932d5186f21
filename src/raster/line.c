/* Lines: one pixel for each step along the longer axis. */
#include "raster/spans.h"

#include <stdlib.h>

inki_line_walk inki_start_line_walk(const int64_t from[2], const int64_t to[2], ink_rect reach)
{
    int major = llabs(to[1] - from[1]) > llabs(to[0] - from[0]);
    const int64_t *first = from[major] <= to[major] ? from : to;
    const int64_t *last = first == from ? to : from;
    int64_t rise = last[!major] - first[!major];
    int64_t near_edge = major ? reach.y : reach.x;
    inki_line_walk line = {
        .at = INKI_MAX(first[major], near_edge),
        .end = INKI_MIN(last[major] + 1, near_edge + (major ? reach.height : reach.width)),
        .across = first[!major],
        .step = rise < 0 ? -1 : 1,
        .climb = (uint64_t)llabs(rise),
        .divisor = (uint64_t)INKI_MAX(last[major] - first[major], 1),
        .reach = reach,
        .steep = major};
    line.progress = line.divisor / 2;
    if (line.at > first[major] && line.at < line.end) {
        /* Each factor is below 2^32, so the jump to the clip is exact. */
        line.progress += (uint64_t)(line.at - first[major]) * line.climb;
        line.across += line.step * (int64_t)(line.progress / line.divisor);
        line.progress %= line.divisor;
    }
    return line;
}

/* A line is nearly always short, and all within reach. A multiplication can then stand for each
 * division exactly, and no pixel waits for the one before. */
INKI_INLINE size_t walk_short_line(inki_line_walk *line, ink_point *points, size_t count,
                                   bool steep)
{
    uint64_t reciprocal = ((uint64_t)1 << 40) / line->divisor + 1;
    uint64_t progress = line->progress * reciprocal;
    uint64_t climb = line->climb * reciprocal;
    int32_t at = (int32_t)line->at;
    int32_t first = (int32_t)line->across;
    int32_t step = (int32_t)line->step;
    for (size_t n = 0; n < count; n++, at++, progress += climb) {
        int32_t across = first + step * (int32_t)(progress >> 40);
        points[n] = steep ? (ink_point){across, at} : (ink_point){at, across};
    }
    line->at = line->end;
    return count;
}

/* When a line steps across is as good as random, so nothing here branches on it. */
INKI_INLINE size_t walk_line_along(inki_line_walk *given, ink_point *points, size_t room,
                                   bool steep)
{
    enum { SHORT_LINE = 1 << 15 };
    int64_t least = steep ? given->reach.x : given->reach.y;
    uint64_t breadth = (uint64_t)(steep ? given->reach.width : given->reach.height);
    size_t length = (size_t)(given->end - given->at);
    if (length <= room && given->divisor < SHORT_LINE &&
        (uint64_t)(given->across - least) < breadth &&
        (uint64_t)(given->across + given->step * (int64_t)given->climb - least) < breadth) {
        return walk_short_line(given, points, length, steep);
    }
    inki_line_walk line = *given;
    size_t count = 0;
    for (int64_t end = INKI_MIN(line.end, line.at + (int64_t)room); line.at < end; line.at++) {
        points[count] = steep ? (ink_point){(int32_t)line.across, (int32_t)line.at}
                              : (ink_point){(int32_t)line.at, (int32_t)line.across};
        count += (uint64_t)(line.across - least) < breadth;
        line.progress += line.climb;
        int64_t carries = -(int64_t)(line.progress >= line.divisor);
        line.progress -= line.divisor & (uint64_t)carries;
        line.across += line.step & carries;
    }
    *given = line;
    return count;
}

size_t inki_walk_line(inki_line_walk *line, ink_point *points, size_t room)
{
    return line->steep ? walk_line_along(line, points, room, true)
                       : walk_line_along(line, points, room, false);
}
