/* Attributes as numbers, flags and colours, with messages that give their lines. */
#include "io/document/document.h"

#include <math.h>

#define MAX_MAGNITUDE 1e9 /* of a position, a size or a factor */

const char *inki_get_text(const inki_node *node, const char *name, const char *otherwise)
{
    const inki_node *attribute = inki_child(node, name);
    return attribute && attribute->text ? attribute->text : otherwise;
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

static void refuse(const inki_node *attribute, const char *wanted)
{
    INKI_NODE_FAIL(attribute, INK_ERROR_DATA, "%s is \"%.*s\", not %s", attribute->name,
                   INKI_QUOTE(text_of(attribute)), wanted);
}

static double number_between(const inki_node *attribute, double low, double high, bool whole)
{
    double value = 0;
    if (!inki_parse_decimal(text_of(attribute), &value) || (whole && value != floor(value))) {
        refuse(attribute, whole ? "a whole number" : "a number such as 12 or -0.5");
    } else if (value < low || value > high) {
        INKI_NODE_FAIL(attribute, value > high ? INK_ERROR_LIMIT : INK_ERROR_DATA,
                       "%s is %.*s: the limits are %.0f and %.0f", attribute->name,
                       INKI_QUOTE(text_of(attribute)), low, high);
    } else {
        return value;
    }
    return fmax(low, 1);
}

double inki_get_number(const inki_node *node, const char *name, double otherwise)
{
    const inki_node *attribute = given(node, name);
    return attribute ? number_between(attribute, -MAX_MAGNITUDE, MAX_MAGNITUDE, false) : otherwise;
}

int32_t inki_get_integer(const inki_node *node, const char *name, int32_t low, int32_t high,
                         int32_t otherwise)
{
    const inki_node *attribute = given(node, name);
    if (attribute) {
        return (int32_t)number_between(attribute, low, high, true);
    }
    if (node && otherwise < low) {
        INKI_NODE_FAIL(node, INK_ERROR_DATA, "the %s has no %s",
                       node->name[0] ? node->name : "file", name);
    }
    return INKI_MAX(otherwise, low);
}

uint32_t inki_get_id(const inki_node *node, const char *name)
{
    const inki_node *attribute = given(node, name);
    return attribute ? (uint32_t)number_between(attribute, 0, UINT32_MAX, true) : 0;
}

int inki_place_among(inki_text word, const char *choices)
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

int inki_get_choice(const inki_node *node, const char *name, const char *choices)
{
    const inki_node *attribute = given(node, name);
    int place = attribute ? inki_place_among(text_of(attribute), choices) : 0;
    if (place < 0) {
        INKI_NODE_FAIL(attribute, INK_ERROR_DATA, "%s is \"%.*s\", not one of: %s", name,
                       INKI_QUOTE(text_of(attribute)), choices);
    }
    return INKI_MAX(place, 0);
}

bool inki_get_flag(const inki_node *node, const char *name, bool otherwise)
{
    return given(node, name) ? inki_get_choice(node, name, "0 1 false true") % 2 == 1 : otherwise;
}

ink_color inki_get_color(const inki_node *node, const char *name, int32_t *alpha)
{
    const inki_node *attribute = given(node, name);
    if (!attribute) {
        return INK_UNSET;
    }
    inki_text digits = text_of(attribute);
    inki_take_prefix(&digits, "#");
    uint32_t value = 0;
    if ((digits.length != 6 && digits.length != 8) || !inki_parse_number(digits, 16, &value)) {
        refuse(attribute, "a colour such as #rrggbb or #aarrggbb");
    }
    if (alpha) {
        *alpha = digits.length == 8 ? (int32_t)(value >> 24) : 255;
    }
    return INK_RGB(value);
}
