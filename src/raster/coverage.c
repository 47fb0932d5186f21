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

/* The rule of placing, as a place in a warp. */
static int64_t placed_texel(int64_t pixel, int32_t pixels, int32_t texels, int32_t side,
                            bool mirrored)
{
    int64_t repeats = inki_floor_div(pixel, pixels);
    int64_t texel = repeats * texels + inki_sample(pixel - repeats * pixels, pixels, texels);
    return INKI_MIN(INKI_MAX(mirrored ? side - 1 - texel : texel, -(1LL << 38)), 1LL << 38) *
           INKI_WARP_ONE;
}

/* A resized picture follows that rule exactly, which steps in fixed point cannot at every size. */
static bool cover_resized(uint8_t *cover, const inki_mapping *mapping, const inki_paint *paint,
                          int32_t x, int32_t y, int32_t count)
{
    const inki_texture *texture = &mapping->texture;
    bool scrolls = mapping->line_scroll && (size_t)y < mapping->line_count;
    ink_point scroll = scrolls ? mapping->line_scroll[y] : (ink_point){0, 0};
    bool transposed = mapping->flip & INK_FLIP_DIAGONAL;
    int64_t down = placed_texel(y - mapping->box_y + scroll.y, mapping->pixels.y, mapping->texels.y,
                                mapping->sides.y, mapping->flip & INK_FLIP_Y);
    bool any = false;
    for (int32_t n = 0; n < count; n++) {
        int64_t across =
            placed_texel(x + n - mapping->box_x + scroll.x, mapping->pixels.x, mapping->texels.x,
                         mapping->sides.x, mapping->flip & INK_FLIP_X);
        inki_sampled sampled;
        cover[n] = inki_sample_texture(texture, paint, transposed ? down : across,
                                       transposed ? across : down, &sampled) &&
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
