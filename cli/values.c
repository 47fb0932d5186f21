/* Numbers, colours, choices and palettes, as they are typed. */
#include "cli.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char decimal_digits[] = "0123456789";
static const char hex_digits[] = "0123456789abcdefABCDEF";

/* Characters of an option's value, up to but not including `end`. */
typedef struct span {
    const char *at, *end;
} span;

static span trimmed(const char *at, const char *end)
{
    at += strspn(at, " ");
    while (end > at && end[-1] == ' ') {
        end--;
    }
    return (span){at, end};
}

static span whole(const char *text)
{
    return trimmed(text, text + strlen(text));
}

static bool consists_of(span text, const char *characters)
{
    return text.at < text.end && text.at + strspn(text.at, characters) >= text.end;
}

static bool starts_with(const char *text, const char *start, size_t length)
{
    size_t at = 0;
    while (at < length && tolower((uint8_t)text[at]) == tolower((uint8_t)start[at])) {
        at++;
    }
    return at == length;
}

static bool take_hex_prefix(span *text)
{
    size_t length = *text->at == '$' ? 1 : starts_with(text->at, "0x", 2) ? 2 : 0;
    bool found = length && text->at + length < text->end;
    text->at += found ? length : 0;
    return found;
}

/* Decimal, or hex after 0x or $. A leading zero does not mean octal. */
static bool parse_number(span text, int32_t low, int32_t high, int32_t *value)
{
    bool negative = *text.at == '-';
    text.at += negative || *text.at == '+';
    bool hex = take_hex_prefix(&text);
    if (!consists_of(text, hex ? hex_digits : decimal_digits)) {
        return false;
    }
    long long number = strtoll(text.at, NULL, hex ? 16 : 10) * (negative ? -1 : 1);
    *value = number >= low && number <= high ? (int32_t)number : *value;
    return number >= low && number <= high;
}

/* Six digits are always RGB, so 000010 is a dark blue and 10 is an index. */
static bool parse_color(span text, ink_color *color)
{
    span digits = {text.at + (*text.at == '#'), text.end};
    if (digits.at == text.at) {
        take_hex_prefix(&digits);
    }
    if (digits.end - digits.at == 6 && consists_of(digits, hex_digits)) {
        *color = INK_RGB(strtoul(digits.at, NULL, 16));
        return true;
    }
    int32_t index = 0;
    bool valid = text.end - text.at <= 4 && parse_number(text, 0, 255, &index);
    *color = INK_INDEX(index);
    return valid;
}

bool cli_number(cli_args *args, const char *name, int32_t low, int32_t high, int32_t *value)
{
    const char *text = cli_text(args, name);
    return !text || parse_number(whole(text), low, high, value) ||
           cli_fail("--%s %s: expected a whole number from %d to %d", name, text, low, high);
}

bool cli_color(cli_args *args, const char *name, ink_color *color)
{
    const char *text = cli_text(args, name);
    return !text || parse_color(whole(text), color) ||
           cli_fail("--%s %s: a colour is an index from 0 to 255, or six hex digits", name, text);
}

bool cli_fractions(cli_args *args, const char *name, size_t count, double *values)
{
    const char *text = cli_text(args, name);
    const char *at = text;
    for (size_t n = 0; text && n < count; n++) {
        char *end;
        values[n] = strtod(at, &end);
        bool found = end > at && isfinite(values[n]);
        at = end + strspn(end, " ");
        if (!found || *at++ != (n + 1 < count ? ',' : '\0')) {
            return count == 1 ? cli_fail("--%s %s: expected a number, such as 1.5", name, text)
                              : cli_fail("--%s %s: expected %zu numbers with commas between them",
                                         name, text, count);
        }
    }
    return true;
}

bool cli_pair(cli_args *args, const char *name, char separator, int32_t low, int32_t high,
              ink_point *pair)
{
    const char *text = cli_text(args, name);
    if (!text) {
        return true;
    }
    /* Every separator is tried, because in 0x20x0x18 the first is not the one. */
    for (const char *at = text; *at; at++) {
        ink_point found = {0};
        if (starts_with(at, &separator, 1) &&
            parse_number(trimmed(text, at), low, high, &found.x) &&
            parse_number(whole(at + 1), low, high, &found.y)) {
            *pair = found;
            return true;
        }
    }
    return cli_fail("--%s %s: expected two whole numbers from %d to %d, as in 32%c24", name, text,
                    low, high, separator);
}

bool cli_color_pair(const char *name, const char *text, char separator, ink_color *first,
                    ink_color *second)
{
    const char *at = strchr(text, separator);
    return (at && parse_color(trimmed(text, at), first) && parse_color(whole(at + 1), second)) ||
           cli_fail("--%s %s: expected C%cC, where a colour is an index from 0 to 255, or six hex "
                    "digits",
                    name, text, separator);
}

bool cli_choice(cli_args *args, const char *name, const char *choices, int32_t *place)
{
    const char *text = cli_text(args, name);
    if (!text) {
        return true;
    }
    const char *choice = choices;
    for (int32_t n = 0; *choice; n++) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(text) && starts_with(text, choice, length)) {
            *place = n;
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    return cli_fail("--%s %s: expected one of %s", name, text, choices);
}

bool cli_table_bits(cli_args *args, int32_t *bits)
{
    const char *text = cli_text(args, "bits");
    return !text || (parse_number(whole(text), 4, 8, bits) && *bits != 7) ||
           cli_fail("--bits %s: expected 4, 5, 6 or 8", text);
}

bool cli_format(cli_args *args, const char *name, ink_file_format *format)
{
    const char *text = cli_text(args, name);
    if (!text) {
        return true;
    }
    *format = ink_file_format_named(text);
    if (*format) {
        return true;
    }
    fprintf(stderr, "inkblit: --%s %s: expected one of", name, text);
    for (ink_file_format n = INK_FILE_PNG; ink_file_format_name(n); n++) {
        fprintf(stderr, " %s", ink_file_format_name(n));
    }
    fputc('\n', stderr);
    return false;
}
