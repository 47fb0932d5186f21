/* Text, laid out as a batch of sprites. */
#include "canvas/verbs.h"
#include "text/font.h"

/* Walks a text glyph by glyph. Without a font it measures the built-in one. */
typedef struct text_cursor {
    const ink_font *font;
    const char *text;
    int32_t width, height; /* of a whole glyph on the target */
    int64_t x, y;          /* where the current glyph goes */
    int64_t advance;       /* its width there */
    const inki_glyph *glyph;
} text_cursor;

static text_cursor start_text(const ink_font *font, const char *text, const ink_paint *paint)
{
    int32_t width = font ? font->glyph_width : INKI_BUILTIN_GLYPH_SIDE;
    int32_t height = font ? font->glyph_height : INKI_BUILTIN_GLYPH_SIDE;
    return (text_cursor){.font = font,
                         .text = text,
                         .width = paint->width > 0 ? paint->width : width,
                         .height = paint->height > 0 ? paint->height : height};
}

static bool next_glyph(text_cursor *cursor)
{
    cursor->x += cursor->advance;
    for (; *cursor->text == '\n' || *cursor->text == '\r'; cursor->text++) {
        cursor->x = 0;
        cursor->y += *cursor->text == '\n' ? cursor->height : 0;
    }
    if (*cursor->text == '\0') {
        return false;
    }
    uint32_t character = inki_next_character(&cursor->text);
    const ink_font *font = cursor->font;
    cursor->glyph = font ? inki_find_glyph(font, character == '\t' ? ' ' : character) : NULL;
    if (cursor->glyph && cursor->glyph->character != character && character <= ' ') {
        cursor->glyph = cursor->glyph->character == ' ' ? cursor->glyph : NULL;
    }
    cursor->advance = cursor->glyph
                          ? (int64_t)cursor->glyph->frame.width * cursor->width / font->glyph_width
                          : cursor->width;
    return true;
}

ink_rect ink_measure_text(const ink_font *font, const char *text, const ink_paint *paint)
{
    int64_t right = 0;
    int64_t bottom = 0;
    text_cursor cursor = start_text(font, text ? text : "", inki_paint_or_plain(paint));
    while (next_glyph(&cursor)) {
        right = INKI_MAX(right, cursor.x + cursor.advance);
        bottom = cursor.y + cursor.height;
    }
    return (ink_rect){0, 0, (int32_t)INKI_MIN(right, INT32_MAX),
                      (int32_t)INKI_MIN(bottom, INT32_MAX)};
}

/* Glyphs go in batches. Each has a paint of its own only where its width differs from the last. */
static void draw_glyphs(ink_canvas *canvas, text_cursor cursor, int64_t x, int64_t y,
                        ink_paint paint)
{
    ink_sprite sprites[64];
    ink_paint paints[16];
    const ink_paint *pointers[INKI_COUNT(paints)];
    size_t count = 0;
    uint32_t paint_count = 0;
    paint.height = cursor.height;
    while (next_glyph(&cursor)) {
        int64_t left = x + cursor.x;
        int64_t top = y + cursor.y;
        if (!cursor.glyph ||
            !inki_clip_edges(canvas->clip, left, top, left + cursor.advance, top + cursor.height)
                 .width) {
            continue;
        }
        if (paint_count == 0 || paint.width != cursor.advance) {
            paint.width = (int32_t)cursor.advance;
            paints[paint_count] = paint;
            pointers[paint_count] = &paints[paint_count];
            paint_count++;
        }
        sprites[count++] = (ink_sprite){(int32_t)left, (int32_t)top, cursor.glyph->frame,
                                        .paint = paint_count - 1};
        if (count == INKI_COUNT(sprites) || paint_count == INKI_COUNT(paints)) {
            ink_draw_sprites(canvas, cursor.font->sheet, sprites, count, pointers, paint_count);
            count = paint_count = 0;
        }
    }
    if (count) {
        ink_draw_sprites(canvas, cursor.font->sheet, sprites, count, pointers, paint_count);
    }
}

void ink_draw_text(ink_canvas *canvas, const ink_font *font, const char *text, int32_t x, int32_t y,
                   ink_color color, const ink_paint *paint)
{
    if (!canvas) {
        return;
    }
    if (!text) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT, "the text is NULL");
        return;
    }
    if (!font && !canvas->builtin_font &&
        inki_builtin_font_create(&canvas->builtin_font, &canvas->allocator,
                                 inki_canvas_error(canvas)) != INK_OK) {
        return;
    }
    font = font ? font : canvas->builtin_font;
    paint = inki_paint_or_plain(paint);
    if (color ? !inki_accept_color(canvas, color, paint)
              : !inki_accept_paint(canvas, paint, font->sheet)) {
        return;
    }
    ink_paint colored = *paint;
    ink_swap ink = {INK_INDEX(1), color ? color : INK_RGB(0xFFFFFF)};
    colored.size = sizeof colored;
    if (font->one_bit) {
        colored.key = INK_INDEX(0);
        colored.swaps = &ink;
        colored.swap_count = 1;
        colored.palette = paint->palette ? paint->palette : canvas->target->palette;
    } else if (!paint->flash) {
        colored.flash = color;
    }
    draw_glyphs(canvas, start_text(font, text, paint), x, y, colored);
}
