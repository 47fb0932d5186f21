/* Attributes as numbers, flags and colours, with messages that give their lines. */
#include "io/tiled/reader.h"

#define MAX_MAGNITUDE 1e9 /* of a position, a size or a factor */
enum { MAX_WARNINGS = 16 };

void inki_tiled_fail(inki_tiled_reader *reader, const inki_node *node, ink_status status,
                     const char *format, ...)
{
    if (reader->status == INK_OK) {
        ink_error cause;
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
        va_end(arguments);
        reader->status =
            INKI_REFUSE_AT(node->file, status, "line", node->line, "%s", cause.message);
    }
}

void inki_tiled_warn(inki_tiled_reader *reader, const inki_node *node, const char *format, ...)
{
    if (reader->status == INK_OK && ++reader->warning_count <= MAX_WARNINGS) {
        ink_error cause;
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
        va_end(arguments);
        inki_input_warn(node->file, "line %zu: %s%s", node->line, cause.message,
                        reader->warning_count == MAX_WARNINGS ? " (no more warnings follow)" : "");
    }
}

bool inki_tiled_check(inki_tiled_reader *reader, const inki_node *node, ink_status status)
{
    if (status != INK_OK && reader->status == INK_OK) {
        reader->status = INKI_REFUSE(node->file, status, "%s", ink_status_text(status));
    }
    return reader->status == INK_OK;
}

static void *take(inki_tiled_reader *reader, inki_pool *pool, const inki_node *node, size_t count,
                  size_t bytes)
{
    void *room = reader->status == INK_OK ? inki_pool_take(pool, count, bytes) : NULL;
    inki_tiled_check(reader, node, room ? INK_OK : INK_ERROR_MEMORY);
    return room;
}

void *inki_tiled_keep(inki_tiled_reader *reader, const inki_node *node, size_t count, size_t bytes)
{
    return take(reader, &reader->map->pool, node, count, bytes);
}

void *inki_tiled_borrow(inki_tiled_reader *reader, const inki_node *node, size_t count,
                        size_t bytes)
{
    return take(reader, &reader->scratch, node, count, bytes);
}

const char *inki_get_text(const inki_node *node, const char *name, const char *otherwise)
{
    const inki_node *attribute = inki_child(node, name);
    return attribute && attribute->text ? attribute->text : otherwise;
}

const char *inki_keep_text(inki_tiled_reader *reader, const inki_node *node, const char *name,
                           const char *otherwise)
{
    const char *text = inki_get_text(node, name, NULL);
    if (!text || !text[0]) {
        return text ? "" : otherwise;
    }
    size_t bytes = strlen(text) + 1;
    char *copy = inki_tiled_keep(reader, node, bytes, 1);
    return copy ? memcpy(copy, text, bytes) : "";
}

const char *inki_keep_class(inki_tiled_reader *reader, const inki_node *node, const char *otherwise)
{
    const char *name = inki_get_text(node, "class", "")[0] ? "class" : "type";
    return inki_get_text(node, name, "")[0] ? inki_keep_text(reader, node, name, "") : otherwise;
}

/* Appends the digits at the start of `word` to `value`, and counts them. */
static int take_digits(inki_text *word, double *value)
{
    int count = 0;
    for (; word->length && word->at[0] >= '0' && word->at[0] <= '9' && count < 400; count++) {
        *value = *value * 10 + (word->at[0] - '0');
        *word = (inki_text){word->at + 1, word->length - 1};
    }
    return count;
}

static int take_sign(inki_text *word)
{
    return !inki_take_prefix(word, "+") && inki_take_prefix(word, "-") ? -1 : 1;
}

bool inki_parse_decimal(inki_text word, double *value)
{
    word = inki_trim(word);
    double sign = take_sign(&word);
    double digits = 0;
    int whole = take_digits(&word, &digits);
    int places = inki_take_prefix(&word, ".") ? take_digits(&word, &digits) : 0;
    double power = 0;
    if (inki_take_prefix(&word, "e")) {
        int power_sign = take_sign(&word);
        if (take_digits(&word, &power) == 0) {
            return false;
        }
        power *= power_sign;
    }
    /* Dividing by an exact power of ten rounds correctly for up to 15 digits. */
    power -= places;
    *value = sign * (power < 0 ? digits / pow(10, -power) : digits * pow(10, power));
    return whole + places > 0 && word.length == 0 && isfinite(*value);
}

/* The attribute, if it is there and is not empty. */
static const inki_node *given(const inki_node *node, const char *name)
{
    const inki_node *attribute = inki_child(node, name);
    return attribute && (!attribute->text || attribute->text[0]) ? attribute : NULL;
}

static inki_text text_of(const inki_node *attribute)
{
    return inki_trim(inki_whole_text(attribute->text ? attribute->text : "{...}"));
}

static void refuse(inki_tiled_reader *reader, const inki_node *attribute, const char *wanted)
{
    inki_tiled_fail(reader, attribute, INK_ERROR_DATA, "%s is \"%.*s\", not %s", attribute->name,
                    INKI_QUOTE(text_of(attribute)), wanted);
}

static double number_between(inki_tiled_reader *reader, const inki_node *attribute, double low,
                             double high, bool whole)
{
    double value = 0;
    if (!inki_parse_decimal(text_of(attribute), &value) || (whole && value != floor(value))) {
        refuse(reader, attribute, whole ? "a whole number" : "a number such as 12 or -0.5");
    } else if (value < low || value > high) {
        inki_tiled_fail(reader, attribute, value > high ? INK_ERROR_LIMIT : INK_ERROR_DATA,
                        "%s is %.*s: the limits are %.0f and %.0f", attribute->name,
                        INKI_QUOTE(text_of(attribute)), low, high);
    } else {
        return value;
    }
    return fmax(low, 1);
}

double inki_get_number(inki_tiled_reader *reader, const inki_node *node, const char *name,
                       double otherwise)
{
    const inki_node *attribute = given(node, name);
    return attribute ? number_between(reader, attribute, -MAX_MAGNITUDE, MAX_MAGNITUDE, false)
                     : otherwise;
}

int32_t inki_get_integer(inki_tiled_reader *reader, const inki_node *node, const char *name,
                         int32_t low, int32_t high, int32_t otherwise)
{
    const inki_node *attribute = given(node, name);
    if (attribute) {
        return (int32_t)number_between(reader, attribute, low, high, true);
    }
    if (otherwise < low) {
        inki_tiled_fail(reader, node, INK_ERROR_DATA, "the %s has no %s",
                        node->name[0] ? node->name : "file", name);
    }
    return INKI_MAX(otherwise, low);
}

uint32_t inki_get_id(inki_tiled_reader *reader, const inki_node *node, const char *name)
{
    const inki_node *attribute = given(node, name);
    return attribute ? (uint32_t)number_between(reader, attribute, 0, UINT32_MAX, true) : 0;
}

static int place_among(inki_text word, const char *choices)
{
    inki_text rest = inki_whole_text(choices);
    for (int place = 0; rest.length; place++) {
        inki_text choice = inki_take_word(&rest, "");
        size_t at = 0;
        while (at < choice.length && at < word.length && (word.at[at] | 0x20) == choice.at[at]) {
            at++;
        }
        if (at == choice.length && at == word.length) {
            return place;
        }
    }
    return -1;
}

int inki_get_choice(inki_tiled_reader *reader, const inki_node *node, const char *name,
                    const char *choices)
{
    const inki_node *attribute = given(node, name);
    int place = attribute ? place_among(text_of(attribute), choices) : 0;
    if (place < 0) {
        inki_tiled_fail(reader, attribute, INK_ERROR_DATA, "%s is \"%.*s\", not one of: %s", name,
                        INKI_QUOTE(text_of(attribute)), choices);
    }
    return INKI_MAX(place, 0);
}

bool inki_get_flag(inki_tiled_reader *reader, const inki_node *node, const char *name,
                   bool otherwise)
{
    return given(node, name) ? inki_get_choice(reader, node, name, "0 1 false true") % 2 == 1
                             : otherwise;
}

ink_color inki_get_color(inki_tiled_reader *reader, const inki_node *node, const char *name,
                         int32_t *alpha)
{
    const inki_node *attribute = given(node, name);
    if (!attribute) {
        return INK_UNSET;
    }
    inki_text digits = text_of(attribute);
    inki_take_prefix(&digits, "#");
    uint32_t value = 0;
    if ((digits.length != 6 && digits.length != 8) || !inki_parse_number(digits, 16, &value)) {
        refuse(reader, attribute, "a colour such as #rrggbb or #aarrggbb");
    }
    if (alpha) {
        *alpha = digits.length == 8 ? (int32_t)(value >> 24) : 255;
    }
    return INK_RGB(value);
}
