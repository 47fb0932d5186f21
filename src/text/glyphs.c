/* Listing a font's glyphs, and finding them again. */
#include "base/rect.h"
#include "base/utf8.h"
#include "text/font.h"

/* By character, then by place in the sheet, so that the order is the same with any qsort. */
static int compare_glyphs(const void *first, const void *second)
{
    const ink_glyph *a = first;
    const ink_glyph *b = second;
    if (a->character != b->character) {
        return a->character < b->character ? -1 : 1;
    }
    if (a->frame.y != b->frame.y) {
        return a->frame.y - b->frame.y;
    }
    return a->frame.x != b->frame.x ? a->frame.x - b->frame.x : memcmp(a, b, sizeof *a);
}

static bool find_listed_glyph(const ink_font *font, uint32_t character, ink_glyph *glyph)
{
    if (font == &inki_builtin_font) {
        return inki_find_builtin_glyph(character, glyph);
    }
    size_t low = 0;
    for (size_t high = font->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (font->glyphs[middle].character < character) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < font->count && font->glyphs[low].character == character;
    if (found) {
        *glyph = font->glyphs[low];
    }
    return found;
}

void inki_find_glyph(const ink_font *font, uint32_t character, ink_glyph *glyph)
{
    enum { NO_BREAK_SPACE = 0xA0 };
    if (character != '\t' && find_listed_glyph(font, character, glyph)) {
        return;
    }
    *glyph = (ink_glyph){.character = character, .advance = font->gap};
    if (character == '\t' || character == NO_BREAK_SPACE) {
        find_listed_glyph(font, ' ', glyph);
    } else if (character > ' ') {
        find_listed_glyph(font, '?', glyph);
    }
}

/* Finds the columns of a cell that show, and puts them at the pen. Gives their number. */
static int32_t trim_glyph(const ink_font *font, ink_glyph *glyph)
{
    ink_rect *frame = &glyph->frame;
    int32_t left = frame->width;
    int32_t right = 0;
    for (int32_t y = 0; y < frame->height; y++) {
        for (int32_t x = 0; x < frame->width; x++) {
            if (inki_font_alpha(font->sheet, font->key, frame->x + x, frame->y + y)) {
                left = INKI_MIN(left, x);
                right = INKI_MAX(right, x + 1);
            }
        }
    }
    frame->x += left;
    frame->width = INKI_MAX(right - left, 0);
    glyph->advance = frame->width + 1;
    return frame->width;
}

/* An empty glyph is a space, which gets half the width of the others and its pixel. */
static void measure_glyphs(ink_font *font)
{
    int64_t total = 0;
    int64_t count = 0;
    for (size_t n = 0; n < font->count; n++) {
        int32_t width = trim_glyph(font, &font->glyphs[n]);
        total += width;
        count += width > 0;
    }
    font->gap = count ? (int32_t)((total + count) / (2 * count)) + 1 : font->gap;
    for (size_t n = 0; n < font->count; n++) {
        font->glyphs[n].advance = font->glyphs[n].frame.width ? font->glyphs[n].advance : font->gap;
    }
}

ink_status inki_list_grid_glyphs(ink_font *font, const ink_font_options *options)
{
    size_t named = 0;
    for (const char *text = options->characters; text && *text; named++) {
        inki_next_character(&text);
    }
    font->count -= INKI_MIN(font->count, (size_t)options->skip);
    if (font->count == 0 || named > font->count) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "the font has %zu glyphs of %ldx%ld, for %zu characters", font->count,
                         (long)font->glyph_width, (long)font->glyph_height, INKI_MAX(named, 1));
    }
    font->count = named ? named : font->count;
    font->glyphs = inki_allocate(options->allocator, font->count, sizeof *font->glyphs);
    if (!font->glyphs) {
        return inki_out_of_memory(options->error);
    }
    const char *text = options->characters;
    int32_t columns = font->sheet->width / font->glyph_width;
    for (int32_t n = 0; (size_t)n < font->count; n++) {
        int32_t advance =
            (size_t)n < options->advance_count ? options->advances[n] : font->glyph_width;
        if (advance > font->glyph_width) {
            return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                             "advances[%ld] is more than glyph_width", (long)n);
        }
        int32_t cell = n + options->skip;
        font->glyphs[n] =
            (ink_glyph){.character = named ? inki_next_character(&text) : ' ' + (uint32_t)n,
                        .frame = {cell % columns * font->glyph_width,
                                  cell / columns * font->glyph_height, advance, font->glyph_height},
                        .advance = advance};
    }
    qsort(font->glyphs, font->count, sizeof *font->glyphs, compare_glyphs);
    if (options->proportional) {
        measure_glyphs(font);
    }
    return INK_OK;
}

static bool is_glyph_distance(int32_t value)
{
    return value >= -INK_MAX_SIDE && value <= INK_MAX_SIDE;
}

ink_status inki_copy_given_glyphs(ink_font *font, const ink_font_options *options)
{
    font->count = options->glyph_count;
    font->glyphs = inki_allocate(options->allocator, font->count, sizeof *font->glyphs);
    if (!font->glyphs) {
        return inki_out_of_memory(options->error);
    }
    ink_rect sheet = {0, 0, font->sheet->width, font->sheet->height};
    for (size_t n = 0; n < font->count; n++) {
        ink_glyph glyph = options->glyphs[n];
        ink_rect held = inki_intersect(sheet, glyph.frame);
        bool is_empty = glyph.frame.width <= 0 || glyph.frame.height <= 0;
        bool is_inside = held.width == glyph.frame.width && held.height == glyph.frame.height;
        if (!(is_empty || is_inside) || !is_glyph_distance(glyph.advance) ||
            !is_glyph_distance(glyph.offset.x) || !is_glyph_distance(glyph.offset.y)) {
            return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                             "glyphs[%zu] is outside the sheet, or too far from the pen", n);
        }
        glyph.frame = held;
        font->glyphs[n] = glyph;
        font->top = INKI_MIN(font->top, glyph.offset.y);
        font->bottom = INKI_MAX(font->bottom, glyph.offset.y + held.height);
    }
    font->gap = (font->glyph_height + 2) / 3;
    qsort(font->glyphs, font->count, sizeof *font->glyphs, compare_glyphs);
    return INK_OK;
}
