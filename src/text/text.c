/* Text, laid out as a batch of sprites. */
#include "base/rect.h"
#include "canvas/backend.h"
#include "text/font.h"

/* Walks a text glyph by glyph. */
typedef struct text_cursor {
    const ink_font *font;
    const char *text;
    int32_t width, height; /* of a whole glyph on the target */
    int64_t x, y;          /* where the current glyph goes */
    int64_t advance;       /* its width there */
    inki_glyph glyph;      /* all zero for a gap */
} text_cursor;

static text_cursor start_text(const ink_font *font, const char *text, const ink_paint *paint)
{
    return (text_cursor){.font = font,
                         .text = text,
                         .width = paint->width > 0 ? paint->width : font->glyph_width,
                         .height = paint->height > 0 ? paint->height : font->glyph_height};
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
    cursor->glyph = inki_find_glyph(font, character == '\t' ? ' ' : character);
    if (character <= ' ' && cursor->glyph.character == '?') {
        cursor->glyph = (inki_glyph){0};
    }
    int64_t width = cursor->glyph.frame.height ? cursor->glyph.frame.width : font->glyph_width;
    cursor->advance = width * cursor->width / font->glyph_width;
    return true;
}

ink_rect ink_measure_text(const ink_font *font, const char *text, const ink_paint *paint)
{
    int64_t right = 0;
    int64_t bottom = 0;
    ink_paint full;
    (void)INKI_IMPORT_WITH(ink_paint, blink, &full, paint, NULL);
    text_cursor cursor = start_text(font ? font : &inki_builtin_font, text ? text : "", &full);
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
    ink_rect clip = ink_canvas_clip(canvas);
    paint.height = cursor.height;
    while (next_glyph(&cursor)) {
        int64_t left = x + cursor.x;
        int64_t top = y + cursor.y;
        if (!cursor.glyph.frame.height ||
            !inki_clip_edges(clip, left, top, left + cursor.advance, top + cursor.height).width) {
            continue;
        }
        if (paint_count == 0 || paint.width != cursor.advance) {
            paint.width = (int32_t)cursor.advance;
            paints[paint_count] = paint;
            pointers[paint_count] = &paints[paint_count];
            paint_count++;
        }
        sprites[count++] =
            (ink_sprite){(int32_t)left, (int32_t)top, cursor.glyph.frame, .paint = paint_count - 1};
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
    ink_error *error = inki_canvas_error(canvas);
    ink_paint colored;
    if (INKI_IMPORT_WITH(ink_paint, blink, &colored, paint, error) != INK_OK ||
        inki_check_color(color, "the colour", error) != INK_OK) {
        return;
    }
    font = font ? font : &inki_builtin_font;
    const ink_surface *target = ink_canvas_target(canvas);
    if (INK_IS_INDEX(color) && target->format != INK_FORMAT_INDEX8 && !target->palette &&
        !colored.palette) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_PALETTE,
                         "an index has no colour on a 32-bit target: give the paint or the target "
                         "a palette");
        return;
    }
    ink_swap ink = {font->ink, color ? color : INK_RGB(0xFFFFFF)};
    if (font->ink) {
        colored.key = font->paper;
        colored.swaps = &ink;
        colored.swap_count = 1;
        colored.palette = colored.palette ? colored.palette : target->palette;
    } else if (!colored.flash) {
        colored.flash = color;
    }
    /* Even a text with nothing to show reports a bad paint. */
    ink_draw_sprites(canvas, font->sheet, NULL, 0, &(const ink_paint *){&colored}, 1);
    if (colored.width >= 0 && colored.height >= 0) {
        draw_glyphs(canvas, start_text(font, text, &colored), x, y, colored);
    }
}
