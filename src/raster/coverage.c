/* Which pixels a draw would touch, for outlines and for collision. */
#include "paint/shade.h"
#include "raster/mapping.h"

INKI_INLINE bool shows_sample(const inki_texture *texture, const inki_paint *paint,
                              inki_sampled sampled, ink_format format)
{
    const ink_surface *surface = texture->surface;
    const uint8_t *pixel = surface->pixels + sampled.at.y * surface->stride +
                           (ptrdiff_t)sampled.at.x * inki_pixel_bytes(format);
    return inki_shade_pixel(paint, sampled.bank, pixel, format).color.a != 0;
}

/* A resized picture follows the rule of placing, which steps in fixed point cannot at every size.
 * `at` counts from the corner of its box. */
static bool sample_resized(const inki_mapping *mapping, const inki_paint *paint,
                           const int64_t at[2], inki_sampled *sampled)
{
    const inki_texture *texture = &mapping->texture;
    const ink_tilemap *map = texture->map;
    ink_point pitch = mapping->pixels;
    int64_t column = inki_floor_div(at[0], pitch.x);
    int64_t row = inki_floor_div(at[1], pitch.y);
    ink_point within = {(int32_t)(at[0] - column * pitch.x), (int32_t)(at[1] - row * pitch.y)};
    if (!inki_reach(&column, map ? map->columns : 1, texture->wrap_x) ||
        !inki_reach(&row, map ? map->rows : 1, texture->wrap_y)) {
        return false;
    }
    if (map) {
        return inki_sample_cell(map, paint, (size_t)(row * map->columns + column), pitch, within,
                                sampled);
    }
    inki_placement place = {.frame = {0, 0, texture->frame.width, texture->frame.height},
                            .width = pitch.x,
                            .height = pitch.y,
                            .flip = mapping->flip};
    ink_point texel = inki_texel_under(&place, within.x, within.y);
    return inki_sample_texture(texture, paint, texel.x * INKI_WARP_ONE, texel.y * INKI_WARP_ONE,
                               sampled);
}

static bool cover_resized(uint8_t *cover, const inki_mapping *mapping, const inki_paint *paint,
                          int32_t x, int32_t y, int32_t count)
{
    const inki_texture *texture = &mapping->texture;
    bool scrolls = mapping->line_scroll && (size_t)y < mapping->line_count;
    ink_point scroll = scrolls ? mapping->line_scroll[y] : (ink_point){0, 0};
    bool any = false;
    for (int32_t n = 0; n < count; n++) {
        int64_t at[2] = {x + n - mapping->box_x + scroll.x, y - mapping->box_y + scroll.y};
        inki_sampled sampled;
        cover[n] = sample_resized(mapping, paint, at, &sampled) &&
                   shows_sample(texture, paint, sampled, texture->surface->format);
        any |= cover[n];
    }
    return any;
}

/* The copies are ones that the stores cannot alias. */
INKI_INLINE bool cover_warp(uint8_t *restrict cover, const inki_texture texture,
                            const inki_paint *restrict paint, const inki_warp warp,
                            ink_format format)
{
    bool any = false;
    for (int32_t n = 0; n < warp.area.width; n++) {
        inki_sampled sampled;
        bool shows =
            inki_sample_warp(&texture, paint, &warp, warp.area.x + n, warp.area.y, &sampled) &&
            shows_sample(&texture, paint, sampled, format);
        cover[n] = shows;
        any |= shows;
    }
    return any;
}

bool inki_cover_line(uint8_t *cover, const inki_mapping *mapping, const inki_paint *paint,
                     int32_t x, int32_t y, int32_t count)
{
    inki_warp warp;
    if (mapping->is_plain && paint->features & INKI_RESIZES) {
        return cover_resized(cover, mapping, paint, x, y, count);
    }
    if (y < mapping->top || y >= mapping->bottom ||
        !inki_warp_area(&warp, mapping, (ink_rect){x, y, count, 1})) {
        memset(cover, 0, (size_t)count);
        return false;
    }
    ink_format format = mapping->texture.surface->format;
    return format == INK_FORMAT_INDEX8
               ? cover_warp(cover, mapping->texture, paint, warp, INK_FORMAT_INDEX8)
               : cover_warp(cover, mapping->texture, paint, warp, format);
}
