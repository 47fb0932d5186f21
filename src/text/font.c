#include "text/font.h"

/* By character, then by place in the sheet, so that the order is the same with any qsort. */
static int compare_glyphs(const void *first, const void *second)
{
    const inki_glyph *a = first;
    const inki_glyph *b = second;
    if (a->character != b->character) {
        return a->character < b->character ? -1 : 1;
    }
    return a->frame.y != b->frame.y ? a->frame.y - b->frame.y : a->frame.x - b->frame.x;
}

inki_glyph inki_find_glyph(const ink_font *font, uint32_t character)
{
    if (font == &inki_builtin_font) {
        return inki_builtin_glyph(character);
    }
    size_t low = 0;
    size_t high = font->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (font->glyphs[middle].character < character) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low < font->count && font->glyphs[low].character == character) {
        return font->glyphs[low];
    }
    return character == '?' ? (inki_glyph){0} : inki_find_glyph(font, '?');
}

static ink_status copy_font_sheet(ink_font *font, const ink_font_options *options)
{
    const ink_surface *sheet = options->sheet;
    font->count =
        (size_t)(sheet->width / font->glyph_width) * (size_t)(sheet->height / font->glyph_height);
    return ink_surface_create(
        &font->sheet, INK_SURFACE(.width = sheet->width, .height = sheet->height,
                                  .format = sheet->format, .stride = (int32_t)sheet->stride,
                                  .copy = sheet->pixels, .palette = sheet->palette,
                                  .allocator = options->allocator, .error = options->error));
}

static ink_status unpack_font_bits(ink_font *font, const ink_font_options *options)
{
    static const uint32_t paper_and_ink[] = {0x000000, 0xFFFFFF};
    size_t width = (size_t)font->glyph_width;
    size_t height = (size_t)font->glyph_height;
    size_t row_bytes = (width + 7) / 8;
    font->count = options->bits_length / (row_bytes * height);
    if (font->count == 0 || options->bits_length % (row_bytes * height)) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "bits_length is %zu, but each glyph takes %zu bytes", options->bits_length,
                         row_bytes * height);
    }
    size_t columns = INKI_MIN(font->count, font->count > 1024 ? 256 : 16);
    size_t rows = INKI_MIN((font->count + columns - 1) / columns, INK_MAX_SIDE + 1);
    ink_palette *palette = NULL;
    ink_status status = ink_palette_create(&palette, INK_PALETTE(.rgb = paper_and_ink, .count = 2,
                                                                 .allocator = options->allocator,
                                                                 .error = options->error));
    if (status == INK_OK) {
        status = ink_surface_create(
            &font->sheet, INK_SURFACE(.width = (int32_t)(columns * width),
                                      .height = (int32_t)(rows * height), .palette = palette,
                                      .allocator = options->allocator, .error = options->error));
    }
    ink_palette_destroy(palette);
    for (size_t line = 0; status == INK_OK && line < font->count * height; line++) {
        size_t glyph = line / height;
        uint8_t *pixels = inki_pixel_at(font->sheet, (int32_t)(glyph % columns * width),
                                        (int32_t)(glyph / columns * height + line % height));
        for (size_t x = 0; x < width; x++) {
            pixels[x] = options->bits[line * row_bytes + x / 8] >> (7 - x % 8) & 1;
        }
    }
    return status;
}

static ink_status list_glyphs(ink_font *font, const ink_font_options *options)
{
    size_t named = 0;
    for (const char *text = options->characters; text && *text; named++) {
        inki_next_character(&text);
    }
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
        font->glyphs[n] =
            (inki_glyph){named ? inki_next_character(&text) : ' ' + (uint32_t)n,
                         {n % columns * font->glyph_width, n / columns * font->glyph_height,
                          advance, font->glyph_height}};
    }
    qsort(font->glyphs, font->count, sizeof *font->glyphs, compare_glyphs);
    return INK_OK;
}

ink_status ink_font_create(ink_font **font, const ink_font_options *options)
{
    if (!font) {
        return INK_ERROR_ARGUMENT;
    }
    *font = NULL;
    ink_font_options full;
    ink_status status = INKI_IMPORT(ink_font_options, error, &full, options);
    options = &full;
    if (status != INK_OK) {
        return status;
    }
    if (!options->sheet == !options->bits) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT, "a font takes one of sheet and bits");
    }
    if (!options->advances != !options->advance_count) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "advances and advance_count go together");
    }
    ink_font described = {.glyph_width = options->glyph_width ? options->glyph_width : 8,
                          .glyph_height = options->glyph_height ? options->glyph_height : 8,
                          .paper = options->bits ? INK_INDEX(0) : INK_UNSET,
                          .ink = options->bits ? INK_INDEX(1) : INK_UNSET,
                          .allocator = inki_allocator(options->allocator)};
    status =
        inki_check_extent(described.glyph_width, described.glyph_height, "a glyph", options->error);
    if (status != INK_OK) {
        return status;
    }
    ink_font *made = inki_allocate(options->allocator, 1, sizeof *made);
    if (!made) {
        return inki_out_of_memory(options->error);
    }
    *made = described;
    status = options->bits ? unpack_font_bits(made, options) : copy_font_sheet(made, options);
    status = status == INK_OK ? list_glyphs(made, options) : status;
    if (status != INK_OK) {
        ink_font_destroy(made);
        return status;
    }
    *font = made;
    return INK_OK;
}

void ink_font_destroy(ink_font *font)
{
    if (font) {
        ink_surface_destroy(font->sheet);
        inki_release(&font->allocator, font->glyphs);
        inki_release(&font->allocator, font);
    }
}
