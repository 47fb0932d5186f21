/* The plain path: the pixel rules, one pixel at a time. It defines every result, and the fast paths
 * are tested against it. */
#include "backends/cpu/cpu.h"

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
        index = inki_nearest_entry(canvas, texel.color);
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

static void put_texel(ink_canvas *canvas, const inki_paint *paint, inki_texel texel, int32_t x,
                      int32_t y)
{
    ink_format format = canvas->target->format;
    uint8_t *pixel = inki_pixel_at(canvas->target, x, y);
    if (texel.color.a == 0) {
        return;
    }
    if (format == INK_FORMAT_INDEX8) {
        int32_t index = index_after_draw(canvas, paint, texel, *pixel);
        *pixel = index < 0 ? *pixel : (uint8_t)index;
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
            put_texel(canvas, paint, texel, x, y);
        }
    }
}

void inki_plain_fill(ink_canvas *canvas, ink_rect area, ink_color color, const inki_paint *paint)
{
    inki_texel texel = inki_shade_color(paint, color);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            put_texel(canvas, paint, texel, x, y);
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

void inki_plain_present(const ink_canvas *canvas, ink_surface *window, const ink_view *view)
{
    ink_rgba fade = inki_view_color(view, view->fade);
    for (int32_t y = 0; y < window->height; y++) {
        for (int32_t x = 0; x < window->width; x++) {
            int64_t column = inki_floor_div((int64_t)x - view->x, view->scale_x);
            int64_t line = inki_floor_div((int64_t)y - view->y, view->scale_y);
            bool inside = column >= 0 && line >= 0 && column < canvas->target->width &&
                          line < canvas->target->height;
            if (inside || view->border) {
                ink_rgba color = inside
                                     ? presented_color(canvas, view, (int32_t)column, (int32_t)line)
                                     : inki_view_color(view, view->border);
                inki_store_pixel(inki_pixel_at(window, x, y), window->format,
                                 inki_mix_rgb(color, fade, (unsigned)view->fade_amount));
            }
        }
    }
}
