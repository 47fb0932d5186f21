/* Clearing, and filling with one colour. */
#include "backends/cpu/blit.h"

/* Below this many pixels, a row of 256 results is not worth making. */
enum { FEWEST_FOR_A_ROW = 32 };

static void set_bytes(const ink_surface *surface, ink_rect area, uint8_t value)
{
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        memset(inki_pixel_at(surface, area.x, y), value, (size_t)area.width);
    }
}

static void set_words(const ink_canvas *canvas, ink_rect area, ink_rgba color)
{
    uint32_t word = inki_word_of(color, canvas->target->format);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        canvas->cpu->kernels.fill(inki_pixel_at(canvas->target, area.x, y), word, area.width);
    }
}

void inki_cpu_clear(ink_canvas *canvas, uint8_t index, ink_rgba color)
{
    if (canvas->target->format == INK_FORMAT_INDEX8) {
        set_bytes(canvas->target, canvas->clip, index);
    } else {
        set_words(canvas, canvas->clip, color);
    }
    if (canvas->cells) {
        set_bytes(canvas->cells->mask, canvas->clip, 0);
    }
}

static void edit_mask(const ink_surface *mask, ink_rect area, inki_edit edit)
{
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        uint8_t *row = inki_pixel_at(mask, area.x, y);
        for (ptrdiff_t x = 0; x < area.width; x++) {
            row[x] = (row[x] & edit.keep) ^ edit.put;
        }
    }
}

static void blend_words(ink_canvas *canvas, ink_rect whole, ink_rgba color, ink_blend blend)
{
    inki_cpu *cpu = canvas->cpu;
    ink_format format = canvas->target->format;
    inki_blending how = {blend, inki_is_blue_first(format), false, inki_ignores_alpha(format)};
    cpu->kernels.fill((uint8_t *)cpu->shaded, inki_load_word(&color),
                      INKI_MIN(whole.width, INKI_CHUNK));
    for (ink_rect area = {0}; inki_next_chunk(whole, &area);) {
        inki_region region = {(const uint8_t *)cpu->shaded, 0, area, false};
        inki_blit blit = inki_blit_of(&region, canvas->target, 4);
        blit.table = &how;
        cpu->kernels.blend(&blit);
    }
}

static void fill_words(ink_canvas *canvas, const ink_rect *rects, size_t count,
                       const inki_paint *paint, ink_rgba color)
{
    for (size_t n = 0; n < count; n++) {
        if (paint->replaces && color.a == 255) {
            set_words(canvas, rects[n], color);
        } else {
            blend_words(canvas, rects[n], color, paint->blend);
        }
    }
}

/* Sends each byte of the rectangles through a row of 256 results. */
static void remap_bytes(ink_canvas *canvas, const ink_rect *rects, size_t count,
                        const inki_edits *edits)
{
    for (size_t n = 0; n < count; n++) {
        const ink_surface *target = canvas->target;
        inki_region region = {inki_pixel_at(target, rects[n].x, rects[n].y), target->stride,
                              rects[n], false};
        inki_blit blit = inki_blit_of(&region, target, 1);
        blit.table = edits;
        blit.last_index = 255;
        canvas->cpu->kernels.edit(&blit);
    }
}

/* False means that the plain path should do it. */
static bool fill_bytes(ink_canvas *canvas, const ink_rect *rects, size_t count,
                       const inki_paint *paint, inki_texel texel)
{
    const uint8_t *blend_table = paint->blend_table;
    inki_edits edits;
    if (blend_table || (paint->replaces && texel.color.a == 255)) {
        int32_t index = inki_opaque_index(canvas, paint, texel);
        for (size_t n = 0; n < count && index >= 0 && !blend_table; n++) {
            set_bytes(canvas->target, rects[n], (uint8_t)index);
        }
        if (index < 0 || !blend_table) {
            return true;
        }
        memcpy(edits.put, blend_table + index * 256, sizeof edits.put);
    } else if ((count == 1 && rects->width * rects->height < FEWEST_FOR_A_ROW) ||
               !inki_inverse_table(canvas)) {
        return false;
    } else {
        inki_blend_row(canvas, edits.put, inki_load_word(&texel.color), paint->blend);
    }
    memset(edits.keep, 0, sizeof edits.keep);
    remap_bytes(canvas, rects, count, &edits);
    return true;
}

void inki_cpu_fill(ink_canvas *canvas, const ink_rect *rects, size_t count, ink_color color,
                   const inki_paint *paint)
{
    inki_texel texel = inki_shade_color(paint, color);
    if (texel.color.a == 0) {
        return;
    }
    bool done = !canvas->cpu->plain_only;
    if (done && canvas->target->format == INK_FORMAT_INDEX8) {
        done = fill_bytes(canvas, rects, count, paint, texel);
    } else if (done) {
        fill_words(canvas, rects, count, paint, texel.color);
    }
    for (size_t n = 0; n < count; n++) {
        if (!done) {
            inki_plain_fill(canvas, rects[n], color, paint);
        } else if (canvas->cells) {
            edit_mask(canvas->cells->mask, rects[n], inki_mask_edit(paint->role, texel));
        }
    }
}
