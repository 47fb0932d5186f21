/* Where a draw lands: clipping, orientation and scaling, the same for every back end. */
#ifndef INKI_PLACEMENT_H
#define INKI_PLACEMENT_H

#include "base/rect.h"
#include "paint/paint.h"

/* A frame of a source, oriented, then stretched over a box on the target. */
typedef struct inki_placement {
    ink_rect visible;      /* the target pixels to draw: in the clip, and backed by the source */
    ink_rect frame;        /* before orienting; it may reach outside the source */
    int64_t x, y;          /* the box's corner */
    int32_t width, height; /* the box's size */
    unsigned flip;
} inki_placement;

/* Nearest neighbour: which of `texels` lies under the centre of pixel `at` of `pixels`. */
static inline int32_t inki_sample(int64_t at, int32_t pixels, int32_t texels)
{
    if (pixels == texels) {
        return (int32_t)at;
    }
    return (int32_t)((2 * (uint64_t)at + 1) * (uint64_t)texels / (2 * (uint64_t)pixels));
}

/* The first of `pixels` that samples `texel` or a later one. */
static inline int64_t inki_first_pixel(int64_t texel, int32_t pixels, int32_t texels)
{
    if (pixels == texels) {
        return texel;
    }
    return (int64_t)((2 * (uint64_t)pixels * (uint64_t)texel + (uint64_t)texels - 1) /
                     (2 * (uint64_t)texels));
}

/* Works out `visible` from the other fields, and says whether there is anything to draw. */
static inline bool inki_clip_placement(inki_placement *place, const ink_surface *source,
                                       ink_rect clip)
{
    ink_rect frame = place->frame;
    ink_rect held = inki_intersect((ink_rect){0, 0, source->width, source->height}, frame);
    if (held.width == 0) {
        return false;
    }
    /* For the source's x and y: the run of the frame that the source holds. */
    int64_t first[2] = {(int64_t)held.x - frame.x, (int64_t)held.y - frame.y};
    const int32_t length[2] = {held.width, held.height};
    const int32_t texels[2] = {frame.width, frame.height};
    int across = place->flip & INK_FLIP_DIAGONAL ? 1 : 0;
    int down = 1 - across;
    if (place->flip & INK_FLIP_X) {
        first[across] = texels[across] - first[across] - length[across];
    }
    if (place->flip & INK_FLIP_Y) {
        first[down] = texels[down] - first[down] - length[down];
    }
    place->visible = inki_clip_edges(
        clip, place->x + inki_first_pixel(first[across], place->width, texels[across]),
        place->y + inki_first_pixel(first[down], place->height, texels[down]),
        place->x + inki_first_pixel(first[across] + length[across], place->width, texels[across]),
        place->y + inki_first_pixel(first[down] + length[down], place->height, texels[down]));
    return place->visible.width > 0;
}

/* Places a sprite, and says whether any of it shows. */
static inline bool inki_place_sprite(inki_placement *place, const ink_surface *source,
                                     const ink_sprite *sprite, const inki_paint *paint,
                                     ink_rect clip)
{
    unsigned flip = inki_compose_flips(sprite->flip, paint->flip);
    int32_t width = flip & INK_FLIP_DIAGONAL ? sprite->frame.height : sprite->frame.width;
    int32_t height = flip & INK_FLIP_DIAGONAL ? sprite->frame.width : sprite->frame.height;
    *place = (inki_placement){.frame = sprite->frame,
                              .x = sprite->x,
                              .y = sprite->y,
                              .width = paint->width ? paint->width : width,
                              .height = paint->height ? paint->height : height,
                              .flip = flip};
    return inki_clip_placement(place, source, clip);
}

/* The source texel that shows at a visible pixel of the target. */
static inline ink_point inki_texel_under(const inki_placement *place, int32_t x, int32_t y)
{
    bool transposed = place->flip & INK_FLIP_DIAGONAL;
    int32_t columns = transposed ? place->frame.height : place->frame.width;
    int32_t rows = transposed ? place->frame.width : place->frame.height;
    int32_t u = inki_sample(x - place->x, place->width, columns);
    int32_t v = inki_sample(y - place->y, place->height, rows);
    u = place->flip & INK_FLIP_X ? columns - 1 - u : u;
    v = place->flip & INK_FLIP_Y ? rows - 1 - v : v;
    return (ink_point){place->frame.x + (transposed ? v : u),
                       place->frame.y + (transposed ? u : v)};
}

/* A cell of a map, by its place in the array, as a paint shows it: with the paint's flip after
 * its own. */
INKI_INLINE ink_map_cell inki_shown_cell(const ink_tilemap *map, const inki_paint *paint, size_t at)
{
    ink_map_cell cell = map->cells[at];
    if (paint->features & INKI_PICKS_TILES) {
        uint8_t flags = inki_cell_flags(map, at);
        bool is_picked =
            (flags & paint->with_flags) == paint->with_flags && !(flags & paint->without_flags);
        cell.tile = cell.tile < paint->tile_count ? paint->tiles[cell.tile] : cell.tile;
        cell.tile = is_picked ? cell.tile : INK_NO_TILE;
    }
    cell.flip = paint->flip ? (uint8_t)inki_compose_flips(cell.flip, paint->flip) : cell.flip;
    return cell;
}

/* The size of a map's cells on the target. */
static inline ink_point inki_map_pitch(const ink_tilemap *map, const inki_paint *paint)
{
    return (ink_point){paint->width ? paint->width : map->tileset->tiles.width,
                       paint->height ? paint->height : map->tileset->tile_height};
}

static inline ink_point inki_line_scroll(const ink_tilemap *map, int32_t line)
{
    return (size_t)line < map->line_scroll_count ? map->line_scroll[line] : (ink_point){0, 0};
}

#endif
