#include "report.h"

#include <jansson.h>
#include <string.h>

/* A name may come from a file, and hold any bytes. Those that are not UTF-8 become U+FFFD. */
static json_t *string_of(const char *text)
{
    json_t *string = json_string(text);
    char *valid = string ? NULL : calloc(strlen(text) + 1, 3);
    for (char *out = valid; valid && *text;) {
        size_t length = 0;
        json_t *character = NULL;
        while (!character && length < 4 && text[length]) {
            character = json_stringn(text, ++length);
        }
        out += sprintf(out, "%s", character ? json_string_value(character) : "\xEF\xBF\xBD");
        text += character ? length : 1;
        json_decref(character);
    }
    string = valid ? json_string(valid) : string;
    free(valid);
    return string;
}

static void add(cli_report *report, const char *key, json_t *value)
{
    json_t *parent = report->open[report->depth];
    report->failed |=
        (key ? json_object_set_new(parent, key, value) : json_array_append_new(parent, value)) != 0;
}

static void nest(cli_report *report, const char *key, json_t *value)
{
    add(report, key, json_incref(value));
    report->open[++report->depth] = value;
}

cli_report cli_report_begin(bool json)
{
    return (cli_report){.json = json, .open = {json_object()}};
}

void cli_report_text(cli_report *report, const char *key, const char *value)
{
    add(report, key, string_of(value));
}

void cli_report_number(cli_report *report, const char *key, int64_t value)
{
    add(report, key, json_integer(value));
}

void cli_report_flag(cli_report *report, const char *key, bool value)
{
    add(report, key, json_boolean(value));
}

void cli_report_list(cli_report *report, const char *key)
{
    nest(report, key, json_array());
}

void cli_report_object(cli_report *report, const char *key)
{
    nest(report, key, json_object());
}

static void print_plain(json_t *value, int depth, bool is_item);

/* An object that is an item of a list takes one line. */
static void print_members(json_t *object, int depth, bool is_item)
{
    void *first = json_object_iter(object);
    for (void *at = first; at; at = json_object_iter_next(object, at)) {
        if (is_item) {
            fputs(at == first ? " " : ", ", stdout);
        } else if (depth || at != first) {
            printf("\n%*s", 2 * depth, "");
        }
        printf("%s:", json_object_iter_key(at));
        print_plain(json_object_iter_value(at), depth + 1, false);
    }
}

static void print_plain(json_t *value, int depth, bool is_item)
{
    if (json_is_object(value)) {
        print_members(value, depth, is_item);
    } else if (json_is_array(value)) {
        fputs(json_array_size(value) ? "" : " none", stdout);
        for (size_t n = 0; n < json_array_size(value); n++) {
            printf("\n%*s-", 2 * depth, "");
            print_plain(json_array_get(value, n), depth + 1, true);
        }
    } else if (json_is_string(value)) {
        putchar(' ');
        for (const uint8_t *at = (const uint8_t *)json_string_value(value); *at; at++) {
            printf(*at < ' ' || *at == 0x7F ? "\\u%04x" : "%c", *at);
        }
    } else if (json_is_integer(value)) {
        printf(" %lld", (long long)json_integer_value(value));
    } else {
        fputs(json_is_true(value) ? " yes" : " no", stdout);
    }
}

void cli_report_end(cli_report *report)
{
    json_t *value = report->open[report->depth];
    if (report->depth-- == 0) {
        if (report->failed) {
            cli_lose_output();
        } else if (report->json) {
            json_dumpf(value, stdout, JSON_INDENT(2));
        } else {
            print_plain(value, 0, false);
        }
        putchar('\n');
    }
    json_decref(value);
}
