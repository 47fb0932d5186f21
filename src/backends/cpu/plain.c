/* The plain path: the pixel rules, one pixel at a time. It defines every result, and the fast paths
 * are tested against it. */
#include "backends/cpu/cpu.h"
#include "raster/resample.h"

/* Each of these gives -1 after putting an error on the canvas. */
static int32_t index_by_table(ink_canvas *canvas, ink_rgba color)
{
    inki_matching *matching = inki_inverse_table(canvas);
    return matching ? inki_match_word(matching, inki_load_word(&color)) : -1;
}

int32_t inki_opaque_index(ink_canvas *canvas, const inki_paint *paint, inki_texel texel)
{
    int32_t index = inki_kept_index(paint, texel, canvas->target->palette);
    if (index < 0 && paint->features & INKI_FROM_INDICES) {
        uint32_t word = inki_load_word(&texel.color);
        index = inki_find_nearest(canvas, &word, 1) ? (int32_t)(word >> 24) : -1;
    }
    return index < 0 ? index_by_table(canvas, texel.color) : index;
}

static int32_t index_after_draw(ink_canvas *canvas, const inki_paint *paint, inki_texel texel,
                                uint8_t under)
{
    const uint8_t *blend_table = paint->blend_table;
    if (blend_table || (paint->replaces && texel.color.a == 255)) {
        int32_t index = inki_opaque_index(canvas, paint, texel);
        return blend_table && index >= 0 ? blend_table[index * 256 + under] : index;
    }
    ink_rgba d = inki_entry(canvas->target->palette, under);
    d.a = 255;
    return index_by_table(canvas, inki_blend(d, texel.color, paint->blend));
}

static void put_plainly(ink_canvas *canvas, const inki_paint *paint, inki_texel texel, int32_t x,
                        int32_t y)
{
    ink_format format = canvas->target->format;
    uint8_t *pixel = inki_pixel_at(canvas->target, x, y);
    if (texel.color.a == 0 || !inki_passes_masks(paint, x, y)) {
        return;
    }
    if (paint->features & INKI_TO_SILHOUETTE) {
        *pixel = 1;
    } else if (format == INK_FORMAT_INDEX8) {
        int32_t index = index_after_draw(canvas, paint, texel, *pixel);
        if (index < 0) {
            return;
        }
        *pixel = (uint8_t)index;
    } else {
        ink_rgba d = inki_load_pixel(pixel, format);
        inki_store_pixel(pixel, format, inki_blend(d, texel.color, paint->blend));
    }
    if (canvas->cells) {
        uint8_t *mask = inki_pixel_at(canvas->cells->mask, x, y);
        inki_edit edit = inki_mask_edit(paint->role, texel);
        *mask = (*mask & edit.keep) ^ edit.put;
    }
}

void inki_plain_blit(ink_canvas *canvas, const ink_surface *source, const inki_placement *place,
                     const inki_paint *paint, uint8_t bank)
{
    ink_rect area = place->visible;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            ink_point at = inki_texel_under(place, x, y);
            const uint8_t *pixel = inki_pixel_at(source, at.x, at.y);
            inki_texel texel = inki_shade_pixel(paint, bank, pixel, source->format);
            put_plainly(canvas, paint, texel, x, y);
        }
    }
}

void inki_plain_warp(ink_canvas *canvas, const inki_texture *texture, const inki_warp *warp,
                     const inki_paint *paint)
{
    const ink_surface *source = texture->surface;
    ink_rect area = warp->area;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            inki_sampled sampled;
            if (inki_sample_warp(texture, paint, warp, x, y, &sampled)) {
                const uint8_t *pixel = inki_pixel_at(source, sampled.at.x, sampled.at.y);
                put_plainly(canvas, paint,
                            inki_shade_pixel(paint, sampled.bank, pixel, source->format), x, y);
            }
        }
    }
}

void inki_plain_fill(ink_canvas *canvas, ink_rect area, ink_color color, const inki_paint *paint)
{
    inki_texel texel = inki_shade_color(paint, color);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            put_plainly(canvas, paint, texel, x, y);
        }
    }
}

static ink_rgba color_at_tick(ink_color color, const ink_palette *palette, uint32_t tick)
{
    ink_rgba colors[INK_MAX_COLORS];
    if (!INK_IS_INDEX(color) || !palette || palette->cycle_count == 0) {
        return inki_resolve(color, palette, INKI_BLACK);
    }
    inki_palette_at(palette, tick, colors);
    return colors[color & 255];
}

ink_rgba inki_view_color(const ink_view *view, ink_color color)
{
    return color_at_tick(color, view->palette, view->tick);
}

static ink_rgba presented_color(const ink_canvas *canvas, const ink_view *view, int32_t x,
                                int32_t y)
{
    const ink_palette *palette = inki_line_palette(view, y);
    const ink_cells *cells = canvas->cells;
    uint8_t mask = view->clash ? *inki_pixel_at(cells->mask, x, y) : INK_MASK_EXEMPT;
    if (!(mask & INK_MASK_EXEMPT)) {
        ink_cell cell = ink_cells_get(cells, x / cells->cell_width, y / cells->cell_height);
        bool is_ink = (mask & INK_MASK_INK) != inki_is_blinked(cell, view->tick);
        return color_at_tick(is_ink ? cell.ink : cell.paper, palette, view->tick);
    }
    const uint8_t *pixel = inki_pixel_at(canvas->target, x, y);
    return canvas->target->format == INK_FORMAT_INDEX8
               ? color_at_tick(INK_INDEX(*pixel), palette, view->tick)
               : inki_load_pixel(pixel, canvas->target->format);
}

static ink_rgba faded_color(const ink_view *view, ink_rgba color)
{
    return view->fade_amount
               ? inki_mix_rgb(color, inki_view_color(view, view->fade), (unsigned)view->fade_amount)
               : color;
}

static ink_rgba mix_with_alpha(ink_rgba a, ink_rgba b, unsigned t)
{
    a.a = inki_mix(a.a, b.a, t);
    return inki_mix_rgb(a, b, t);
}

static ink_rgba widened_color(const ink_canvas *canvas, const ink_view *view, inki_taps across,
                              int32_t y)
{
    ink_rgba first = faded_color(view, presented_color(canvas, view, across.first, y));
    return across.weight
               ? mix_with_alpha(first,
                                faded_color(view, presented_color(canvas, view, across.second, y)),
                                across.weight)
               : first;
}

/* For a pixel counted from the picture's corner in the window. */
static ink_rgba resampled_color(const ink_canvas *canvas, const ink_view *view, int64_t x,
                                int64_t y)
{
    inki_taps across = inki_taps_at(x, view->width, canvas->target->width);
    inki_taps down = inki_taps_at(y, view->height, canvas->target->height);
    ink_rgba color = widened_color(canvas, view, across, down.first);
    if (down.weight) {
        color =
            mix_with_alpha(color, widened_color(canvas, view, across, down.second), down.weight);
    }
    return inki_mix_rgb(
        color, INKI_BLACK,
        inki_scanline_shade(y, view->height, canvas->target->height, view->scanlines));
}

void inki_plain_present(const ink_canvas *canvas, ink_surface *window, const ink_view *view)
{
    for (int32_t y = 0; y < window->height; y++) {
        for (int32_t x = 0; x < window->width; x++) {
            int64_t across = (int64_t)x - view->x;
            int64_t down = (int64_t)y - view->y;
            bool inside = across >= 0 && down >= 0 && across < view->width && down < view->height;
            if (inside || view->border) {
                inki_store_pixel(inki_pixel_at(window, x, y), window->format,
                                 inside ? resampled_color(canvas, view, across, down)
                                        : faded_color(view, inki_view_color(view, view->border)));
            }
        }
    }
}
