/* Walking the visible part of a tilemap: strips of lines that show one row of tiles at one
 * scroll, and the tiles along each. */
#ifndef INKI_STRIPS_H
#define INKI_STRIPS_H

#include "raster/placement.h"

typedef struct inki_strip {
    const ink_tilemap *map;
    const inki_paint *paint;
    ink_rect clip;
    ink_point origin, pitch;

    ink_rect area;           /* the strip's pixels on the target */
    const ink_map_cell *row; /* its row of the map */
    int32_t rows_left;       /* from that one to the bottom of the map */
    int32_t column;          /* the cell at its left edge */
    ink_point skipped;       /* the pixels of that cell that are left of the strip and above it */
} inki_strip;

/* Start with this, then call inki_next_strip until it says no. */
static inline inki_strip inki_start_strips(const ink_tilemap *map, int32_t x, int32_t y,
                                           const inki_paint *paint, ink_rect clip)
{
    return (inki_strip){.map = map,
                        .paint = paint,
                        .clip = clip,
                        .origin = {x, y},
                        .pitch = inki_map_pitch(map, paint),
                        .area = {.y = clip.y}};
}

/* Rounds down. The usual tile sizes skip the division, which costs as much as eight tiles do. */
static inline int64_t inki_cell_under(int64_t pixel, int32_t pitch)
{
    if (pitch == 8 || pitch == 16) {
        return pitch == 8 ? inki_floor_div(pixel, 8) : inki_floor_div(pixel, 16);
    }
    return inki_floor_div(pixel, pitch);
}

/* How many lines from `y` on, up to `most`, have the same scroll. */
static inline int32_t inki_lines_alike(const ink_tilemap *map, int32_t y, int32_t most)
{
    if ((size_t)y >= map->line_scroll_count) {
        return most;
    }
    int32_t lines = 1;
    for (ink_point first = map->line_scroll[y]; lines < most; lines++) {
        ink_point next = inki_line_scroll(map, y + lines);
        if (next.x != first.x || next.y != first.y) {
            break;
        }
    }
    return lines;
}

INKI_INLINE bool inki_next_strip(inki_strip *strip)
{
    const ink_tilemap *map = strip->map;
    ink_rect clip = strip->clip;
    int32_t y = strip->area.y + strip->area.height;
    for (int32_t lines = 0; y < clip.y + clip.height; y += lines) {
        ink_point scroll = inki_line_scroll(map, y);
        int64_t down = (int64_t)y - strip->origin.y + scroll.y;
        int64_t row = inki_cell_under(down, strip->pitch.y);
        int32_t above = (int32_t)(down - row * strip->pitch.y);
        lines =
            inki_lines_alike(map, y, INKI_MIN(strip->pitch.y - above, clip.y + clip.height - y));
        if (row < 0 || row >= map->rows) {
            if (!map->wrap_y) {
                continue;
            }
            row = inki_floor_mod(row, map->rows);
        }
        int64_t left = (int64_t)strip->origin.x - scroll.x;
        int64_t span = (int64_t)map->columns * strip->pitch.x;
        strip->area = map->wrap_x ? (ink_rect){clip.x, y, clip.width, lines}
                                  : inki_clip_edges(clip, left, y, left + span, y + lines);
        if (strip->area.width > 0) {
            int64_t across = strip->area.x - left;
            across = across < 0 || across >= span ? inki_floor_mod(across, span) : across;
            strip->row = map->cells + row * map->columns;
            strip->rows_left = map->rows - (int32_t)row;
            strip->column = (int32_t)inki_cell_under(across, strip->pitch.x);
            strip->skipped =
                (ink_point){(int32_t)(across - (int64_t)strip->column * strip->pitch.x), above};
            return true;
        }
    }
    return false;
}

INKI_INLINE ink_map_cell inki_strip_cell(const inki_strip *strip, int32_t column)
{
    return inki_shown_cell(strip->map, strip->paint,
                           (size_t)(strip->row + column - strip->map->cells));
}

/* One cell of a strip. Start with all zero, then call inki_next_tile until it says no. */
typedef struct inki_strip_tile {
    ink_map_cell cell;
    ink_rect area;   /* its pixels on the target */
    int32_t skipped; /* those of its pixels that are left of that */
    int32_t column;
} inki_strip_tile;

/* Moves to the strip's next cell that is not empty. */
static inline bool inki_next_tile(const inki_strip *strip, inki_strip_tile *tile)
{
    int32_t right = strip->area.x + strip->area.width;
    do {
        if (tile->area.width == 0) {
            tile->area = strip->area;
            tile->skipped = strip->skipped.x;
            tile->column = strip->column;
        } else {
            tile->area.x += tile->area.width;
            tile->skipped = 0;
            tile->column = tile->column + 1 == strip->map->columns ? 0 : tile->column + 1;
        }
        if (tile->area.x >= right) {
            return false;
        }
        tile->area.width = INKI_MIN(strip->pitch.x - tile->skipped, right - tile->area.x);
        tile->cell = inki_strip_cell(strip, tile->column);
    } while (tile->cell.tile >= strip->map->tileset->count);
    return true;
}

/* A tile as a sprite whose source is the tileset's column. */
static inline inki_placement inki_place_tile(const inki_strip *strip, const inki_strip_tile *tile)
{
    const ink_tileset *tileset = strip->map->tileset;
    return (inki_placement){.visible = tile->area,
                            .frame = {0, tile->cell.tile * tileset->tile_height,
                                      tileset->tiles.width, tileset->tile_height},
                            .x = (int64_t)tile->area.x - tile->skipped,
                            .y = (int64_t)tile->area.y - strip->skipped.y,
                            .width = strip->pitch.x,
                            .height = strip->pitch.y,
                            .flip = tile->cell.flip};
}

#endif
