/* Adobe's Glyph Bitmap Distribution Format: lines of a keyword and its values, and rows of hex. */
#include "base/color.h"
#include "io/font/parts.h"

/* A box stands on the baseline, with y upwards. */
typedef struct bdf_box {
    int32_t width, height, x, y;
} bdf_box;

enum { UNSET = INT32_MIN };

typedef struct bdf_metrics {
    bdf_box box;
    int32_t advance, encoding;
} bdf_metrics;

typedef struct bdf_reader {
    inki_font_parts *parts;
    inki_lines lines;
    ink_status status;
    bdf_metrics font, glyph; /* the first gives the second its defaults */
    int32_t ascent, descent;
    inki_lines *bitmaps; /* where each glyph's rows start */
    size_t unnamed;      /* glyphs with no character */
    bool in_glyph, is_latin, is_first_part;
} bdf_reader;

static bool is_word(inki_text word, const char *wanted)
{
    return inki_take_prefix(&word, wanted) && word.length == 0;
}

static int32_t take_integer(bdf_reader *reader, inki_text *line, int32_t low, int32_t high)
{
    inki_text word = inki_take_word(line, "\"");
    inki_text digits = word;
    int64_t sign = !inki_take_prefix(&digits, "+") && inki_take_prefix(&digits, "-") ? -1 : 1;
    uint32_t value = 0;
    if (inki_parse_number(digits, 10, &value) && sign * value >= low && sign * value <= high) {
        return (int32_t)(sign * value);
    }
    if (reader->status == INK_OK) {
        reader->status = INKI_BAD_LINE(reader->parts->input, reader->lines.number,
                                       "\"%.*s\" is not a whole number from %d to %d",
                                       INKI_QUOTE(word), low, high);
    }
    return 0;
}

static int32_t take_distance(bdf_reader *reader, inki_text *line)
{
    return take_integer(reader, line, -INKI_MAX_GLYPH_SIDE, INKI_MAX_GLYPH_SIDE);
}

static bdf_box take_box(bdf_reader *reader, inki_text *line)
{
    bdf_box box = {0};
    box.width = take_integer(reader, line, 0, INKI_MAX_GLYPH_SIDE);
    box.height = take_integer(reader, line, 0, INKI_MAX_GLYPH_SIDE);
    box.x = take_distance(reader, line);
    box.y = take_distance(reader, line);
    return box;
}

/* Until the ascent is known for certain, offsets are from the baseline. */
static void list_glyph(bdf_reader *reader)
{
    inki_font_parts *parts = reader->parts;
    bdf_metrics glyph = reader->glyph;
    reader->in_glyph = false;
    if (glyph.encoding < 0) {
        reader->unnamed++;
        return;
    }
    reader->bitmaps[parts->glyph_count] = reader->lines;
    parts->glyphs[parts->glyph_count++] =
        (ink_glyph){.character = (uint32_t)glyph.encoding,
                    .frame = {0, 0, glyph.box.width, glyph.box.height},
                    .offset = {glyph.box.x, -glyph.box.y - glyph.box.height},
                    .advance = glyph.advance == UNSET ? glyph.box.width : glyph.advance};
}

static void read_line(bdf_reader *reader, inki_text keyword, inki_text line)
{
    bdf_metrics *metrics = reader->in_glyph ? &reader->glyph : &reader->font;
    if (is_word(keyword, "STARTCHAR")) {
        reader->glyph = reader->font;
        reader->glyph.encoding = -1;
        reader->in_glyph = true;
    } else if (is_word(keyword, "ENCODING")) {
        metrics->encoding = take_integer(reader, &line, -1, INT32_MAX);
    } else if (is_word(keyword, "DWIDTH")) {
        metrics->advance = take_distance(reader, &line);
    } else if (is_word(keyword, "BBX") || is_word(keyword, "FONTBOUNDINGBOX")) {
        metrics->box = take_box(reader, &line);
    } else if (reader->in_glyph && (is_word(keyword, "BITMAP") || is_word(keyword, "ENDCHAR"))) {
        list_glyph(reader);
    } else if (is_word(keyword, "FONT_ASCENT")) {
        reader->ascent = take_distance(reader, &line);
    } else if (is_word(keyword, "FONT_DESCENT")) {
        reader->descent = take_distance(reader, &line);
    } else if (is_word(keyword, "CHARSET_REGISTRY")) {
        inki_text name = inki_take_word(&line, "\"");
        reader->is_latin = inki_take_prefix(&name, "ISO10646") || is_word(name, "ISO8859");
    } else if (is_word(keyword, "CHARSET_ENCODING")) {
        reader->is_first_part = is_word(inki_take_word(&line, "\""), "1");
    } else if (is_word(keyword, "BITS_PER_PIXEL") && take_distance(reader, &line) != 1 &&
               !reader->status) {
        reader->status = INKI_REFUSE_AT(reader->parts->input, INK_ERROR_UNSUPPORTED, "line",
                                        reader->lines.number, "only one bit a pixel is read");
    }
}

static ink_status draw_glyph(const inki_font_parts *parts, const ink_glyph *glyph, inki_lines lines)
{
    size_t digit_count = ((size_t)glyph->frame.width + 3) / 4;
    for (int32_t y = 0; y < glyph->frame.height && digit_count; y++) {
        inki_text row = {"", 0};
        bool valid =
            inki_next_line(&lines, &row) && row.length >= digit_count && !is_word(row, "ENDCHAR");
        ink_rgba *pixels = inki_glyph_row(parts, glyph, y);
        uint32_t digit = 0;
        for (int32_t x = 0; x < glyph->frame.width && valid; x++) {
            valid = x % 4 || inki_parse_number((inki_text){row.at + x / 4, 1}, 16, &digit);
            pixels[x] = digit & 8U >> x % 4 ? INKI_WHITE : (ink_rgba){0};
        }
        if (!valid) {
            return INKI_BAD_LINE(parts->input, lines.number,
                                 "\"%.*s\" is not row %d of a glyph of %dx%d, in hexadecimal",
                                 INKI_QUOTE(row), y + 1, glyph->frame.width, glyph->frame.height);
        }
    }
    return INK_OK;
}

static ink_status draw_glyphs(const bdf_reader *reader)
{
    inki_font_parts *parts = reader->parts;
    bdf_box all = reader->font.box;
    int32_t ascent = reader->ascent == UNSET ? all.height + all.y : reader->ascent;
    parts->line_height = ascent + (reader->descent == UNSET ? -all.y : reader->descent);
    if (parts->line_height < 1) {
        return INKI_BAD(parts->input, "neither FONTBOUNDINGBOX nor FONT_ASCENT gives it a height");
    }
    ink_status status = inki_pack_glyphs(parts);
    bool beyond_ascii = false;
    for (size_t n = 0; n < parts->glyph_count && status == INK_OK; n++) {
        parts->glyphs[n].offset.y += ascent;
        beyond_ascii |= parts->glyphs[n].character > 127;
        status = draw_glyph(parts, &parts->glyphs[n], reader->bitmaps[n]);
    }
    if (status == INK_OK && reader->unnamed) {
        inki_input_warn(parts->input, "%zu glyphs have no ENCODING, and are left out",
                        reader->unnamed);
    }
    if (status == INK_OK && beyond_ascii && !(reader->is_latin && reader->is_first_part)) {
        inki_input_warn(parts->input, "its character set is neither Unicode nor Latin-1, but its "
                                      "numbers are taken as Unicode");
    }
    return status;
}

/* Counts the glyphs, and says whether the file has its end. */
static bool survey(inki_lines lines, size_t *count)
{
    bool ends = false;
    for (inki_text line; inki_next_line(&lines, &line);) {
        inki_text keyword = inki_take_word(&line, "");
        *count += is_word(keyword, "STARTCHAR");
        ends |= is_word(keyword, "ENDFONT");
    }
    return ends;
}

ink_status inki_read_bdf(inki_font_parts *parts)
{
    bdf_reader reader = {.parts = parts,
                         .lines = {inki_text_of(parts->input->data, parts->input->length), 0},
                         .font = {.advance = UNSET},
                         .ascent = UNSET,
                         .descent = UNSET,
                         .is_latin = true,
                         .is_first_part = true};
    size_t count = 0;
    if (!survey(reader.lines, &count)) {
        return INKI_BAD(parts->input, "the file is cut short: it has no ENDFONT");
    }
    reader.status = inki_reserve_glyphs(parts, count, 0);
    if (reader.status == INK_OK) {
        reader.bitmaps = inki_pool_take(&parts->pool, count, sizeof *reader.bitmaps);
        reader.status = reader.bitmaps ? INK_OK : INKI_NO_MEMORY(parts->input);
    }
    for (inki_text line; reader.status == INK_OK && inki_next_line(&reader.lines, &line);) {
        inki_text keyword = inki_take_word(&line, "");
        read_line(&reader, keyword, line);
    }
    return reader.status ? reader.status : draw_glyphs(&reader);
}
