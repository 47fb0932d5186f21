/* The inverse map of a draw: from the target's pixels to places in a texture. */
#ifndef INKI_MAPPING_H
#define INKI_MAPPING_H

#include "raster/warp.h"

/* A frame or a tilemap, with its top left corner at x, y before any transform. */
typedef struct inki_subject {
    const ink_surface *source; /* for a map, its tileset's column */
    const ink_tilemap *map;
    ink_rect frame;
    int64_t x, y;
    uint8_t bank, flip; /* the sprite's */
} inki_subject;

typedef struct inki_mapping {
    inki_texture texture;
    unsigned flip;   /* of the whole texture */
    ink_point sides; /* of the texture, once flipped */
    int32_t mosaic;

    /* The point `anchor` of the target shows `pivot`, in the flipped texture's texels. */
    double anchor[2], pivot[2];
    double inverse[2][2];             /* texels for each pixel */
    int64_t left, top, right, bottom; /* no pixel outside these shows a texel */

    const ink_line *line_transforms;
    const ink_point *line_scroll;
    size_t line_count;

    /* With no warp, the picture only fills this box by the rule of placing. */
    bool is_plain;
    int64_t box_x, box_y;
    ink_point texels, pixels; /* so many are drawn across so many */
} inki_mapping;

/* For options that take a frame of a surface or a tilemap. Its place is left as 0, 0. */
ink_status inki_choose_subject(inki_subject *subject, const ink_surface *source,
                               const ink_rect *frame, const ink_tilemap *map, ink_error *error);

/* Says false where nothing can show. `paint` has been imported. */
bool inki_map_subject(inki_mapping *mapping, const inki_subject *subject, const ink_paint *paint);

/* The part of `clip` where something may show. */
static inline ink_rect inki_mapped_area(const inki_mapping *mapping, ink_rect clip)
{
    return inki_clip_edges(clip, mapping->left, mapping->top, mapping->right, mapping->bottom);
}

/* Whether a mapping's warps must each be one line high. */
static inline bool inki_varies_by_line(const inki_mapping *mapping)
{
    return mapping->line_transforms || mapping->line_scroll;
}

/* The warp for an area. Says false where none of it can show. */
bool inki_warp_area(inki_warp *warp, const inki_mapping *mapping, ink_rect area);

/* Narrows a warp to the columns that may show a texel, and says whether there are any. */
bool inki_trim_warp(inki_warp *warp, const inki_mapping *mapping);

/* The same grid, under another area. */
static inline inki_warp inki_move_warp(inki_warp warp, ink_rect area)
{
    int64_t across = (int64_t)area.x - warp.area.x;
    int64_t down = (int64_t)area.y - warp.area.y;
    warp.u += across * warp.du_dx + down * warp.du_dy;
    warp.v += across * warp.dv_dx + down * warp.dv_dy;
    warp.area = area;
    return warp;
}

/* coverage.c: sets a byte to 1 for each of `count` pixels from x, y that a paint would draw, and to
 * 0 for each other. Says whether any is 1. */
bool inki_cover_line(uint8_t *cover, const inki_mapping *mapping, const inki_paint *paint,
                     int32_t x, int32_t y, int32_t count);

#endif
