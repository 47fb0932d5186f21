#include "io/lines.h"

#include "io/format.h"

static bool is_among(char character, const char *characters)
{
    return character && strchr(characters, character);
}

/* DOS editors end a file with Ctrl-Z. */
static bool is_blank(char character)
{
    return is_among(character, " \t\r\n\f\v\x1A");
}

static int lower_case(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static inki_text take(inki_text *text, size_t count)
{
    inki_text taken = {text->at, count};
    text->at += count;
    text->length -= count;
    return taken;
}

inki_text inki_text_of(const uint8_t *data, size_t length)
{
    inki_text text = {(const char *)data, length};
    inki_take_prefix(&text, "\xEF\xBB\xBF");
    return text;
}

ink_status inki_lines_open(inki_lines *lines, const inki_input *input)
{
    *lines = (inki_lines){inki_text_of(input->data, input->length), 0};
    if (inki_take_prefix(&lines->rest, "\xFF\xFE") || inki_take_prefix(&lines->rest, "\xFE\xFF")) {
        return INKI_BAD_LINE(input, 1, "the text is UTF-16: save it as UTF-8");
    }
    return INK_OK;
}

bool inki_next_line(inki_lines *lines, inki_text *line)
{
    inki_text *rest = &lines->rest;
    while (rest->length) {
        size_t length = 0;
        while (length < rest->length && rest->at[length] != '\n' && rest->at[length] != '\r') {
            length++;
        }
        *line = inki_trim(take(rest, length));
        inki_take_prefix(rest, "\r");
        inki_take_prefix(rest, "\n");
        lines->number++;
        if (line->length) {
            return true;
        }
    }
    return false;
}

inki_text inki_trim(inki_text text)
{
    while (text.length && is_blank(text.at[0])) {
        take(&text, 1);
    }
    while (text.length && is_blank(text.at[text.length - 1])) {
        text.length--;
    }
    return text;
}

bool inki_take_prefix(inki_text *text, const char *prefix)
{
    size_t length = 0;
    for (; prefix[length]; length++) {
        if (length == text->length || lower_case(text->at[length]) != lower_case(prefix[length])) {
            return false;
        }
    }
    take(text, length);
    return true;
}

bool inki_same_word(const char *a, const char *b)
{
    inki_text text = {a, strlen(a)};
    return inki_take_prefix(&text, b) && !text.length;
}

inki_text inki_take_word(inki_text *text, const char *separators)
{
    while (text->length && (is_blank(text->at[0]) || is_among(text->at[0], separators))) {
        take(text, 1);
    }
    size_t length = 0;
    while (length < text->length && !is_blank(text->at[length]) &&
           !is_among(text->at[length], separators)) {
        length++;
    }
    return take(text, length);
}

bool inki_parse_number(inki_text word, uint32_t base, uint32_t *value)
{
    static const char digits[] = "0123456789abcdef";
    uint64_t total = 0;
    for (size_t at = 0; at < word.length; at++) {
        const char *digit = memchr(digits, lower_case(word.at[at]), base);
        if (!digit) {
            return false;
        }
        total = total * base + (uint64_t)(digit - digits);
        if (total > UINT32_MAX) {
            return false;
        }
    }
    *value = (uint32_t)total;
    return word.length > 0;
}
