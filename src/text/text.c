/* Drawing text, as batches of sprites. */
#include "canvas/backend.h"
#include "text/drawing.h"

/* Glyphs of one colour. Each has a paint of its own only where that differs from the last. */
typedef struct glyph_batch {
    ink_sprite sprites[64];
    ink_paint paints[16];
    const ink_paint *pointers[16];
    size_t count, paint_count;
} glyph_batch;

/* A batch's source is scanned for its highest index, so most text gets only the top of the
 * sheet. */
static void flush_glyphs(const inki_text_draw *draw, glyph_batch *batch)
{
    const ink_font *font = draw->layout.style.font;
    bool is_ascii = true;
    for (size_t n = 0; n < batch->count; n++) {
        is_ascii &= batch->sprites[n].frame.y + batch->sprites[n].frame.height <= font->ascii_rows;
    }
    ink_surface sheet = *font->sheet;
    sheet.height = is_ascii ? font->ascii_rows : sheet.height;
    if (batch->count) {
        ink_draw_sprites(draw->canvas, &sheet, batch->sprites, batch->count, batch->pointers,
                         batch->paint_count);
    }
    batch->count = batch->paint_count = 0;
}

static void batch_glyph(const inki_text_draw *draw, glyph_batch *batch, ink_paint *paint,
                        ink_rect frame, inki_text_box box)
{
    /* A paint without a size takes the fastest paths. */
    if (draw->paint.width || draw->paint.height || paint->flip & INK_FLIP_DIAGONAL) {
        paint->width = (int32_t)(box.right - box.left);
        paint->height = (int32_t)(box.bottom - box.top);
    }
    ink_sprite sprite = inki_place_text_piece(draw, paint, frame, box.left, box.top);
    const ink_paint *last = batch->paint_count ? &batch->paints[batch->paint_count - 1] : NULL;
    if (!last || last->width != paint->width || last->height != paint->height ||
        paint->pivot.is_set) {
        batch->paints[batch->paint_count] = *paint;
        batch->pointers[batch->paint_count] = &batch->paints[batch->paint_count];
        batch->paint_count++;
    }
    sprite.paint = (uint32_t)batch->paint_count - 1;
    batch->sprites[batch->count++] = sprite;
    if (batch->count == INKI_COUNT(batch->sprites) ||
        batch->paint_count == INKI_COUNT(batch->paints)) {
        flush_glyphs(draw, batch);
    }
}

static void draw_glyphs(const inki_text_draw *draw)
{
    const inki_layout *layout = &draw->layout;
    int64_t last_line = draw->visible.bottom - inki_text_down(layout, layout->style.font->top);
    ink_color color = layout->style.color;
    inki_text_paint colored;
    inki_color_text(&colored, draw, color);
    glyph_batch batch;
    batch.count = batch.paint_count = 0;
    inki_text_cursor cursor = inki_layout_cursor(layout);
    while (inki_next_glyph(layout, &cursor) && cursor.y < last_line) {
        inki_text_box box = inki_glyph_box(&cursor);
        if (!inki_text_boxes_meet(box, draw->visible)) {
            continue;
        }
        if (cursor.pen.color != color) {
            flush_glyphs(draw, &batch);
            color = cursor.pen.color;
            if (!inki_accept_text_color(draw, color)) {
                return;
            }
            inki_color_text(&colored, draw, color);
        }
        batch_glyph(draw, &batch, &colored.paint, cursor.pen.frame, box);
    }
    flush_glyphs(draw, &batch);
}

void inki_draw_text_pieces(const inki_text_draw *draw)
{
    if (draw->layout.style.outline || draw->layout.style.shadow) {
        inki_draw_text_backing(draw);
    }
    draw_glyphs(draw);
}

/* An empty batch has the canvas check the paint, even for a text with nothing to show. What this
 * file reads of the paint itself must then be sound. */
static bool accept_text_paint(const inki_text_draw *draw)
{
    const ink_text_style *style = &draw->layout.style;
    const ink_paint *paint = &draw->paint;
    ink_draw_sprites(draw->canvas, inki_builtin_font.sheet, NULL, 0, &paint, 1);
    return paint->width >= 0 && paint->height >= 0 && paint->swap_count <= INK_MAX_SWAPS &&
           (paint->swaps || !paint->swap_count) && paint->key_count <= INK_MAX_COLORS &&
           (paint->keys || !paint->key_count) && inki_accept_text_color(draw, style->color) &&
           inki_accept_text_color(draw, style->outline) &&
           inki_accept_text_color(draw, style->shadow);
}

static void draw_any_text(ink_canvas *canvas, const char *text, int32_t x, int32_t y,
                          const ink_text_style *style, const ink_paint *paint, bool keeps_shading)
{
    if (!canvas) {
        return;
    }
    inki_text_draw draw = {.canvas = canvas, .x = x, .y = y, .keeps_shading = keeps_shading};
    ink_error *error = inki_canvas_error(canvas);
    if (INKI_IMPORT_WITH(ink_paint, blink, &draw.paint, paint, error) != INK_OK ||
        inki_layout_start(&draw.layout, text, style, &draw.paint, error) != INK_OK ||
        !accept_text_paint(&draw)) {
        return;
    }
    style = &draw.layout.style;
    draw.paint.key = style->font->one_bit || !draw.paint.key ? style->font->key : draw.paint.key;
    draw.paint.key_count = style->font->one_bit ? 0 : draw.paint.key_count;
    inki_place_text(&draw);
    if (inki_needs_text_picture(&draw.paint)) {
        inki_draw_text_picture(&draw);
        return;
    }
    inki_draw_text_pieces(&draw);
}

void ink_draw_styled_text(ink_canvas *canvas, const char *text, int32_t x, int32_t y,
                          const ink_text_style *style, const ink_paint *paint)
{
    draw_any_text(canvas, text, x, y, style, paint, true);
}

void ink_draw_text(ink_canvas *canvas, const ink_font *font, const char *text, int32_t x, int32_t y,
                   ink_color color, const ink_paint *paint)
{
    draw_any_text(canvas, text, x, y, INK_TEXT_STYLE(.font = font, .color = color), paint,
                  font && font->keeps_shading);
}
