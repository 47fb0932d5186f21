/* Telling the kinds of font apart, and making the font. */
#include "io/font/parts.h"
#include "io/format.h"

enum { SPECTRUM_FONT_BYTES = 768 };

ink_status inki_reserve_glyphs(inki_font_parts *parts, size_t glyphs, size_t kernings)
{
    if (glyphs > INKI_MAX_GLYPHS || kernings > INKI_MAX_KERNINGS) {
        return INKI_REFUSE(parts->input, INK_ERROR_LIMIT,
                           "it has %zu glyphs and %zu kerning pairs: the limits are %d and %d",
                           glyphs, kernings, INKI_MAX_GLYPHS, INKI_MAX_KERNINGS);
    }
    parts->glyphs = inki_pool_take(&parts->pool, glyphs, sizeof *parts->glyphs);
    parts->kernings = inki_pool_take(&parts->pool, kernings, sizeof *parts->kernings);
    return parts->glyphs && parts->kernings ? INK_OK : INKI_NO_MEMORY(parts->input);
}

/* In rows, in the order of the file, on a sheet that is roughly square. */
ink_status inki_pack_glyphs(inki_font_parts *parts)
{
    if (parts->glyph_count == 0) {
        return INKI_BAD(parts->input, "the font has no glyphs");
    }
    int64_t area = 0;
    int64_t width = 1;
    for (const ink_glyph *glyph = parts->glyphs; glyph < parts->glyphs + parts->glyph_count;
         glyph++) {
        area += glyph->frame.width * glyph->frame.height;
        width = INKI_MAX(width, glyph->frame.width);
    }
    while (width * width < area && 2 * width <= INK_MAX_SIDE) {
        width *= 2;
    }
    int32_t x = 0;
    int32_t y = 0;
    int32_t height = 1;
    for (ink_glyph *glyph = parts->glyphs; glyph < parts->glyphs + parts->glyph_count; glyph++) {
        if (x + glyph->frame.width > width) {
            x = 0;
            y = height;
        }
        glyph->frame.x = x;
        glyph->frame.y = y;
        x += glyph->frame.width;
        height = INKI_MAX(height, y + glyph->frame.height);
    }
    return inki_input_surface(parts->input, &parts->sheet, width, height, INK_FORMAT_RGBA32, NULL,
                              0);
}

static ink_status create(ink_font **font, const inki_input *input, ink_font_options *options)
{
    options->keep_shading = true;
    options->allocator = input->options.allocator;
    options->error = input->options.error;
    return inki_input_blame(input, ink_font_create(font, options));
}

/* An indexed sheet draws faster, and keeps its exact colours on an indexed canvas. */
static ink_status create_from_parts(ink_font **font, const inki_font_parts *parts)
{
    const inki_input *input = parts->input;
    int32_t widest = 1;
    for (size_t n = 0; n < parts->glyph_count; n++) {
        widest = INKI_MAX(widest, parts->glyphs[n].advance);
    }
    ink_surface *indexed;
    ink_status status =
        inki_input_blame(input, inki_index_exactly(&indexed, parts->sheet, NULL,
                                                   input->options.allocator, input->options.error));
    if (status == INK_OK) {
        status = create(font, input,
                        INK_FONT(.sheet = indexed ? indexed : parts->sheet, .glyph_width = widest,
                                 .glyph_height = parts->line_height, .glyphs = parts->glyphs,
                                 .glyph_count = parts->glyph_count, .kernings = parts->kernings,
                                 .kerning_count = parts->kerning_count));
    }
    ink_surface_destroy(indexed);
    return status;
}

typedef ink_status parts_reader(inki_font_parts *parts);

static ink_status read_parts(ink_font **font, const inki_input *input, parts_reader *read)
{
    inki_font_parts parts = {.input = input,
                             .pool = {inki_allocator(input->options.allocator), NULL}};
    ink_status status = read(&parts);
    status = status ? status : create_from_parts(font, &parts);
    ink_surface_destroy(parts.sheet);
    inki_pool_release(&parts.pool);
    return status;
}

/* The Spectrum has a pound sign in place of the grave accent, and ends with a copyright sign. */
static ink_status read_bits(ink_font **font, const inki_input *input, ink_font_options *grid)
{
    grid->sheet = NULL;
    grid->bits = input->data;
    grid->bits_length = input->length;
    if (input->length == SPECTRUM_FONT_BYTES && !grid->characters && !grid->skip &&
        !grid->glyph_width && !grid->glyph_height) {
        grid->characters = " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_"
                           "\xC2\xA3"
                           "abcdefghijklmnopqrstuvwxyz{|}~\xC2\xA9";
    }
    if (input->length == 0 || (!grid->glyph_height && input->length % 8)) {
        return INKI_BAD(input, "it has %zu bytes, but a Spectrum font has 768: 8 for each glyph",
                        input->length);
    }
    return create(font, input, grid);
}

static ink_status read_grid(ink_font **font, const inki_input *input, ink_font_options *grid)
{
    ink_surface *sheet;
    ink_status status = inki_read_surface(&sheet, input);
    if (status != INK_OK) {
        return status;
    }
    if (!grid->key && inki_alphas_of(sheet).least == 255) {
        grid->key = ink_surface_format(sheet) == INK_FORMAT_INDEX8
                        ? INK_INDEX(*ink_surface_row(sheet, 0))
                        : INK_RGB(inki_rgb_of(ink_surface_color_at(sheet, 0, 0)));
    }
    ink_point cell = {grid->glyph_width ? grid->glyph_width : 8,
                      grid->glyph_height ? grid->glyph_height : 8};
    grid->sheet = sheet;
    grid->bits = NULL;
    status = create(font, input, grid);
    if (status == INK_OK && !grid->glyph_count &&
        (ink_surface_width(sheet) % cell.x || ink_surface_height(sheet) % cell.y)) {
        inki_input_warn(input,
                        "its %dx%d pixels are not a whole number of %dx%d glyphs: check "
                        "glyph_width and glyph_height",
                        ink_surface_width(sheet), ink_surface_height(sheet), cell.x, cell.y);
    }
    ink_surface_destroy(sheet);
    return status;
}

/* By the first words of the first few lines, since a title or a comment may come first. */
static parts_reader *reader_for(const inki_input *input)
{
    if (input->length >= 4 && memcmp(input->data, "BMF", 3) == 0 && input->data[3] < '\t') {
        return inki_read_bmfont_binary;
    }
    inki_lines lines = {inki_text_of(input->data, INKI_MIN(input->length, 4096)), 0};
    for (inki_text line; inki_next_line(&lines, &line) && !memchr(line.at, 0, line.length);) {
        if (line.at[0] == '<') {
            return inki_read_bmfont_xml;
        }
        if (inki_take_prefix(&line, "STARTFONT")) {
            return inki_read_bdf;
        }
        if (inki_take_prefix(&line, "common") && memchr(line.at, '=', line.length)) {
            return inki_read_bmfont_text;
        }
    }
    return NULL;
}

static ink_status read_font(ink_font **font, const inki_input *input, ink_font_options *grid)
{
    if (inki_same_word(inki_extension(input->path), "ch8")) {
        return read_bits(font, input, grid);
    }
    if (inki_is_plain_picture(input->format) || input->format == INK_FILE_ASEPRITE ||
        input->format == INK_FILE_CHR) {
        return read_grid(font, input, grid);
    }
    parts_reader *read = reader_for(input);
    if (read) {
        return read_parts(font, input, read);
    }
    if (input->length == SPECTRUM_FONT_BYTES) {
        return read_bits(font, input, grid);
    }
    inki_lines lines;
    ink_status status = inki_lines_open(&lines, input); /* explains UTF-16 */
    return status ? status : inki_wrong_format(input, "a BMFont, a BDF, a .ch8 or a picture");
}

ink_status ink_font_load(ink_font **font, const char *path, const ink_font_options *grid,
                         const ink_load_options *options)
{
    if (!font) {
        return INK_ERROR_ARGUMENT;
    }
    *font = NULL;
    inki_input input;
    ink_font_options full;
    ink_status status = inki_input_open(&input, path, options);
    status = status ? status
                    : INKI_IMPORT_WITH(ink_font_options, error, &full, grid, input.options.error);
    status = status ? status : read_font(font, &input, &full);
    inki_input_close(&input);
    return status;
}
