/* Reading the palette formats that are text: GIMP, JASC, hex and Paint.NET. */
#include "io/lines.h"
#include "io/palette.h"

#define SEPARATORS ",;"

typedef struct parser {
    const inki_input *input;
    inki_lines lines;
    inki_text line;
    inki_colors *colors;
} parser;

#define BAD_HERE(text, ...) INKI_BAD_LINE((text)->input, (text)->lines.number, __VA_ARGS__)

static ink_status open_parser(parser *text, inki_colors *colors, const inki_input *input)
{
    *text = (parser){.input = input, .colors = colors};
    return inki_lines_open(&text->lines, input);
}

static bool starts_with(inki_text text, const char *prefix)
{
    return inki_take_prefix(&text, prefix);
}

static bool is_comment(inki_text line)
{
    return starts_with(line, "#") || starts_with(line, ";") || starts_with(line, "//");
}

static bool next_statement(parser *text)
{
    while (inki_next_line(&text->lines, &text->line)) {
        if (!is_comment(text->line)) {
            return true;
        }
    }
    return false;
}

static ink_status expect_signature(parser *text, const char *signature)
{
    if (!next_statement(text) || !starts_with(text->line, signature)) {
        return INKI_BAD_LINE(text->input, INKI_MAX(text->lines.number, 1),
                             "expected the heading \"%s\"", signature);
    }
    return INK_OK;
}

static ink_status append(parser *text, ink_rgba color)
{
    if (text->colors->count == INK_MAX_COLORS) {
        return INKI_REFUSE_AT(text->input, INK_ERROR_LIMIT, "line", text->lines.number,
                              "there are more than the limit of 256 colours");
    }
    text->colors->entries[text->colors->count++] = color;
    return INK_OK;
}

/* Appends the colour that starts the line, as three or four decimal numbers. */
static ink_status read_channels(parser *text, size_t count)
{
    static const char *const names[] = {"red", "green", "blue", "alpha"};
    uint32_t values[] = {0, 0, 0, 255};
    for (size_t n = 0; n < count; n++) {
        inki_text word = inki_take_word(&text->line, SEPARATORS);
        if (!word.length) {
            return BAD_HERE(text, "the colour has no %s", names[n]);
        }
        if (!inki_parse_number(word, 10, &values[n]) || values[n] > 255) {
            return BAD_HERE(text, "%s is \"%.*s\", not a whole number from 0 to 255", names[n],
                            INKI_QUOTE(word));
        }
    }
    return append(text, (ink_rgba){(uint8_t)values[0], (uint8_t)values[1], (uint8_t)values[2],
                                   (uint8_t)values[3]});
}

/* Aseprite announces a fourth number with "Channels: RGBA". What follows a colour is its name. */
ink_status inki_read_gpl(inki_colors *colors, const inki_input *input)
{
    parser text;
    size_t channels = 3;
    ink_status status = open_parser(&text, colors, input);
    status = status ? status : expect_signature(&text, "GIMP");
    while (!status && next_statement(&text)) {
        if (inki_take_prefix(&text.line, "Channels")) {
            channels = starts_with(inki_take_word(&text.line, ":"), "RGBA") ? 4 : 3;
        } else if (!starts_with(text.line, "Name") && !starts_with(text.line, "Columns")) {
            status = read_channels(&text, channels);
        }
    }
    return status;
}

static ink_status read_jasc_number(parser *text, const char *what, uint32_t *value)
{
    if (!next_statement(text)) {
        return BAD_HERE(text, "the file ends before its %s", what);
    }
    inki_text rest = text->line;
    bool valid = inki_parse_number(inki_take_word(&rest, SEPARATORS), 10, value);
    inki_text extra = inki_take_word(&rest, ",");
    if (!valid || (extra.length && !is_comment(extra))) {
        return BAD_HERE(text, "expected the %s, not \"%.*s\"", what, INKI_QUOTE(text->line));
    }
    return INK_OK;
}

/* Aseprite adds alpha as a fourth number. */
static size_t jasc_channels(inki_text line)
{
    inki_text word = {0};
    for (int n = 0; n < 4; n++) {
        word = inki_take_word(&line, SEPARATORS);
    }
    return word.length && word.at[0] >= '0' && word.at[0] <= '9' ? 4 : 3;
}

ink_status inki_read_jasc(inki_colors *colors, const inki_input *input)
{
    parser text;
    uint32_t version;
    uint32_t count = 0;
    ink_status status = open_parser(&text, colors, input);
    status = status ? status : expect_signature(&text, "JASC-PAL");
    status = status ? status : read_jasc_number(&text, "version, 0100", &version);
    status = status ? status : read_jasc_number(&text, "number of colours", &count);
    size_t count_line = text.lines.number;
    while (!status && next_statement(&text)) {
        status = read_channels(&text, jasc_channels(text.line));
    }
    if (!status && colors->count != count) {
        return INKI_BAD_LINE(input, count_line, "it announces %u colours, but has %zu", count,
                             colors->count);
    }
    return status;
}

/* Whether a word is a colour or a slip of the finger from one, rather than a name or a remark. */
static bool is_meant_as_hex(inki_text word)
{
    inki_take_prefix(&word, "#");
    size_t strays = 0;
    for (size_t at = 0; at < word.length; at++) {
        uint32_t digit;
        strays += !inki_parse_number((inki_text){word.at + at, 1}, 16, &digit);
    }
    return word.length >= 5 ? strays <= 1 : word.length == 3 && !strays;
}

static ink_status read_hex_color(parser *text, inki_text word)
{
    bool alpha_first = text->input->format == INK_FILE_PAINT_NET;
    inki_text digits = word;
    if (!inki_take_prefix(&digits, "#") && !inki_take_prefix(&digits, "0x")) {
        inki_take_prefix(&digits, "$");
    }
    uint32_t value;
    if ((digits.length != 6 && digits.length != 8) || !inki_parse_number(digits, 16, &value)) {
        return BAD_HERE(text, "\"%.*s\" is not a colour: expected RRGGBB or %s", INKI_QUOTE(word),
                        alpha_first ? "AARRGGBB" : "RRGGBBAA");
    }
    ink_rgba color = inki_opaque(digits.length == 8 && !alpha_first ? value >> 8 : value);
    if (digits.length == 8) {
        color.a = (uint8_t)(alpha_first ? value >> 24 : value);
    }
    return append(text, color);
}

static bool is_another_color(inki_text word)
{
    return word.length >= 6 && is_meant_as_hex(word);
}

/* "#" starts a colour or a comment. Colours may share a line, and the last may have a name. */
static ink_status read_hex_line(parser *text)
{
    const char *semicolon = memchr(text->line.at, ';', text->line.length);
    inki_text rest = {text->line.at,
                      semicolon ? (size_t)(semicolon - text->line.at) : text->line.length};
    inki_text remark = {rest.at + rest.length, text->line.length - rest.length};
    inki_text word = inki_take_word(&rest, ",");
    if (!word.length || (is_comment(word) && !is_meant_as_hex(word))) {
        return INK_OK;
    }
    ink_status status;
    do {
        status = read_hex_color(text, word);
        word = inki_take_word(&rest, ",");
    } while (!status && is_another_color(word));
    word = inki_take_word(&remark, SEPARATORS);
    if (!status && is_another_color(word)) {
        return BAD_HERE(text,
                        "\";\" starts a comment, but \"%.*s\" looks like a colour: put it on a "
                        "line of its own",
                        INKI_QUOTE(word));
    }
    return status;
}

ink_status inki_read_hex(inki_colors *colors, const inki_input *input)
{
    parser text;
    ink_status status = open_parser(&text, colors, input);
    while (!status && inki_next_line(&text.lines, &text.line)) {
        status = read_hex_line(&text);
    }
    return status;
}
