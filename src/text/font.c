/* Making a font. */
#include "text/font.h"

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

/* False if there are too many true colours to swap one by one, as in a smooth font. */
static bool list_glyph_shades(ink_font *font, ink_rect frame)
{
    enum { MOST_TRUE_COLORS = 32 };
    const ink_surface *sheet = font->sheet;
    bool indexed = sheet->format == INK_FORMAT_INDEX8;
    ink_color previous = INK_UNSET;
    for (int32_t y = frame.y; y < frame.y + frame.height; y++) {
        for (int32_t x = frame.x; x < frame.x + frame.width; x++) {
            const uint8_t *pixel = inki_pixel_at(sheet, x, y);
            ink_rgba color = indexed ? INKI_BLACK : inki_load_pixel(pixel, sheet->format);
            ink_color shade = indexed ? INK_INDEX(*pixel) : INK_RGB(inki_rgb_of(color));
            if (shade == previous || color.a == 0) {
                continue;
            }
            size_t place = 0;
            while (place < font->shade_count && font->shades[place] != shade) {
                place++;
            }
            if (!indexed && place == MOST_TRUE_COLORS) {
                return false;
            }
            font->shades[place] = previous = shade;
            font->shade_count = INKI_MAX(font->shade_count, place + 1);
        }
    }
    return true;
}

static void find_ascii_rows(ink_font *font)
{
    font->ascii_rows = 1;
    for (size_t n = 0; n < font->count && font->glyphs[n].character < 128; n++) {
        ink_rect frame = font->glyphs[n].frame;
        font->ascii_rows = INKI_MAX(font->ascii_rows, frame.y + frame.height);
    }
}

static void list_font_shades(ink_font *font)
{
    for (size_t n = 0; n < font->count; n++) {
        if (!list_glyph_shades(font, font->glyphs[n].frame)) {
            font->shade_count = 0;
            return;
        }
    }
}

static int compare_kerned_pairs(const void *first, const void *second)
{
    const ink_kerning *a = first;
    const ink_kerning *b = second;
    uint64_t pair_a = (uint64_t)a->first << 32 | a->second;
    uint64_t pair_b = (uint64_t)b->first << 32 | b->second;
    return (pair_a > pair_b) - (pair_a < pair_b);
}

/* Of a pair that is given twice, the lesser amount comes first. */
static int compare_kernings(const void *first, const void *second)
{
    int32_t a = ((const ink_kerning *)first)->amount;
    int32_t b = ((const ink_kerning *)second)->amount;
    int order = compare_kerned_pairs(first, second);
    return order ? order : (a > b) - (a < b);
}

static ink_status copy_kernings(ink_font *font, const ink_font_options *options)
{
    size_t count = options->kerning_count;
    if (count == 0) {
        return INK_OK;
    }
    ink_kerning *sorted = font->kernings = inki_allocate(options->allocator, count, sizeof *sorted);
    if (!sorted) {
        return inki_out_of_memory(options->error);
    }
    memcpy(sorted, options->kernings, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_kernings);
    font->kerning_count = 1;
    for (size_t n = 1; n < count; n++) {
        if (compare_kerned_pairs(&sorted[n], &sorted[font->kerning_count - 1])) {
            sorted[font->kerning_count++] = sorted[n];
        }
    }
    return INK_OK;
}

int32_t inki_find_kerning(const ink_font *font, uint32_t first, uint32_t second)
{
    const ink_kerning *found = bsearch(&(ink_kerning){first, second, 0}, font->kernings,
                                       font->kerning_count, sizeof *found, compare_kerned_pairs);
    return found ? found->amount : 0;
}

static const char *wrong_font_option(const ink_font_options *options)
{
    if (!options->sheet == !options->bits) {
        return "a font takes one of sheet and bits";
    }
    if (!options->advances != !options->advance_count) {
        return "advances and advance_count go together";
    }
    if ((options->glyph_count && !options->glyphs) ||
        (options->kerning_count && !options->kernings)) {
        return "glyph_count or kerning_count is set, but not its array";
    }
    if (options->glyph_count && (options->bits || options->characters || options->advances ||
                                 options->skip || options->proportional)) {
        return "glyphs go with a sheet, in place of characters, advances, skip and proportional";
    }
    if (options->advances && options->proportional) {
        return "a font takes only one of advances and proportional";
    }
    if (!inki_color_is_valid(options->key)) {
        return "key is a bare number: wrap it in INK_RGB or INK_INDEX";
    }
    return options->skip < 0 ? "skip is negative" : NULL;
}

static ink_status fill_font(ink_font *font, const ink_font_options *options)
{
    font->allocator = inki_allocator(options->allocator);
    font->glyph_width = font->gap = options->glyph_width ? options->glyph_width : 8;
    font->glyph_height = font->bottom = options->glyph_height ? options->glyph_height : 8;
    font->key = options->bits ? INK_INDEX(0) : options->key;
    font->one_bit = options->bits != NULL;
    font->keeps_shading = options->keep_shading;
    ink_status status =
        inki_check_extent(font->glyph_width, font->glyph_height, "a glyph", options->error);
    if (status == INK_OK) {
        status = options->bits ? unpack_font_bits(font, options) : copy_font_sheet(font, options);
    }
    if (status == INK_OK) {
        status = options->glyph_count ? inki_copy_given_glyphs(font, options)
                                      : inki_list_grid_glyphs(font, options);
    }
    if (status == INK_OK) {
        list_font_shades(font);
        find_ascii_rows(font);
    }
    return status ? status : copy_kernings(font, options);
}

ink_status ink_font_create(ink_font **font, const ink_font_options *options)
{
    if (!font) {
        return INK_ERROR_ARGUMENT;
    }
    *font = NULL;
    ink_font_options full;
    ink_status status = INKI_IMPORT(ink_font_options, error, &full, options);
    if (status != INK_OK) {
        return status;
    }
    const char *wrong = wrong_font_option(&full);
    if (wrong) {
        return INKI_FAIL(full.error, INK_ERROR_ARGUMENT, "%s", wrong);
    }
    ink_font *made = inki_allocate_zeroed(full.allocator, 1, sizeof *made);
    status = made ? fill_font(made, &full) : inki_out_of_memory(full.error);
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
        inki_release(&font->allocator, font->kernings);
        inki_release(&font->allocator, font);
    }
}
