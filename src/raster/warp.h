/* Warps: areas of the target whose texels lie on a grid of any size and slant. Transforms, per-line
 * transforms, wrapping, mosaic and textured triangles all reach a back end as warps. */
#ifndef INKI_WARP_H
#define INKI_WARP_H

#include "raster/placement.h"

/* Places in a texture have this many bits after the point. */
enum { INKI_WARP_BITS = 24 };
#define INKI_WARP_ONE ((int64_t)1 << INKI_WARP_BITS)

/* The longest step, in texels to a pixel, and the longest side of a texture. Together they keep the
 * whole part of any place in a warp within 32 bits. */
enum { INKI_MAX_STEP = 4096, INKI_MAX_TEXTURE_SIDE = 1 << 30 };

/* What warps read: a frame of a surface, or a whole tilemap. */
typedef struct inki_texture {
    const ink_surface *surface; /* for a map, its tileset's column */
    const ink_tilemap *map;     /* or NULL */
    ink_rect frame; /* not empty; it may reach outside the surface. A map's is at 0, 0 */
    bool wrap_x, wrap_y;
    uint8_t bank; /* the sprite's */

    const int32_t *column_scroll;
    int32_t column_count, column_width; /* no count, no scroll */
} inki_texture;

typedef struct inki_warp {
    ink_rect area; /* inside the clip, and not empty */
    int64_t u, v;  /* the place under its top left pixel */
    int64_t du_dx, dv_dx, du_dy, dv_dy;
} inki_warp;

/* A texel in the texture's surface, and the bank that goes with it. */
typedef struct inki_sampled {
    ink_point at;
    uint8_t bank;
} inki_sampled;

/* Where a texel of a map is in its tileset's column, for a place `within` a cell of this `size`.
 * False in an empty cell. */
INKI_INLINE bool inki_sample_cell(const ink_tilemap *map, const inki_paint *paint, size_t number,
                                  ink_point size, ink_point within, inki_sampled *sampled)
{
    ink_point side = {map->tileset->tiles.width, map->tileset->tile_height};
    ink_map_cell cell = inki_shown_cell(map, paint, number);
    if (cell.tile >= map->tileset->count) {
        return false;
    }
    inki_placement tile = {.frame = {0, cell.tile * side.y, side.x, side.y},
                           .width = size.x,
                           .height = size.y,
                           .flip = cell.flip};
    *sampled = (inki_sampled){inki_texel_under(&tile, within.x, within.y), cell.bank};
    return true;
}

INKI_INLINE bool inki_sample_map(const ink_tilemap *map, const inki_paint *paint, int32_t u,
                                 int32_t v, inki_sampled *sampled)
{
    ink_point side = {map->tileset->tiles.width, map->tileset->tile_height};
    return inki_sample_cell(map, paint,
                            (size_t)(v / side.y) * (size_t)map->columns + (size_t)(u / side.x),
                            side, (ink_point){u % side.x, v % side.y}, sampled);
}

/* Brings one coordinate into a texture's side, or says that it is outside. */
INKI_INLINE bool inki_reach(int64_t *place, int32_t side, bool wraps)
{
    bool inside = (uint64_t)*place < (uint64_t)side;
    if (!inside && wraps) {
        *place = side & (side - 1) ? inki_floor_mod(*place, side) : *place & (side - 1);
    }
    return inside || wraps;
}

/* The texel that holds the place u, v of a texture. False where there is none. */
INKI_INLINE bool inki_sample_texture(const inki_texture *texture, const inki_paint *paint,
                                     int64_t u, int64_t v, inki_sampled *sampled)
{
    u >>= INKI_WARP_BITS;
    v >>= INKI_WARP_BITS;
    if (!inki_reach(&u, texture->frame.width, texture->wrap_x)) {
        return false;
    }
    if (texture->column_count) {
        v += texture->column_scroll[(int32_t)u / texture->column_width % texture->column_count];
    }
    if (!inki_reach(&v, texture->frame.height, texture->wrap_y)) {
        return false;
    }
    if (texture->map) {
        return inki_sample_map(texture->map, paint, (int32_t)u, (int32_t)v, sampled);
    }
    u += texture->frame.x;
    v += texture->frame.y;
    *sampled = (inki_sampled){{(int32_t)u, (int32_t)v}, texture->bank};
    return (uint64_t)u < (uint64_t)texture->surface->width &&
           (uint64_t)v < (uint64_t)texture->surface->height;
}

/* The texel that a warp shows at a pixel of the target. This is the rule that back ends follow. */
INKI_INLINE bool inki_sample_warp(const inki_texture *texture, const inki_paint *paint,
                                  const inki_warp *warp, int32_t x, int32_t y,
                                  inki_sampled *sampled)
{
    int64_t across = (paint->mosaic > 1 ? x - x % paint->mosaic : x) - warp->area.x;
    int64_t down = (paint->mosaic > 1 ? y - y % paint->mosaic : y) - warp->area.y;
    return inki_sample_texture(texture, paint, warp->u + across * warp->du_dx + down * warp->du_dy,
                               warp->v + across * warp->dv_dx + down * warp->dv_dy, sampled);
}

#endif
