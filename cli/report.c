#include "report.h"

#include <inttypes.h>

/* The bytes in the UTF-8 character at `text`, or 0 if it is not one. */
static int character_length(const uint8_t *text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0xC0 || text[0] > 0xF4) {
        return text[0] < 0x80;
    }
    int length = text[0] >= 0xF0 ? 4 : text[0] >= 0xE0 ? 3 : 2;
    uint32_t code = text[0] & (0x7FU >> length);
    for (int at = 1; at < length; at++) {
        if (text[at] >> 6 != 2) {
            return 0;
        }
        code = code << 6 | (text[at] & 0x3FU);
    }
    return code >= least[length] && code <= 0x10FFFF && code >> 11 != 0x1B ? length : 0;
}

/* Names come from files, so control characters are spelled out in either kind of report. */
static void print_escaped(FILE *stream, const char *text, bool json)
{
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        int length = character_length(at);
        if (!length || *at < ' ' || *at == 0x7F) {
            fprintf(stream, "\\u%04x", length ? *at : 0xFFFDU);
        } else {
            fputs(json && (*at == '"' || *at == '\\') ? "\\" : "", stream);
            fwrite(at, 1, (size_t)length, stream);
        }
        at += length ? length : 1;
    }
}

void cli_print_json_string(FILE *stream, const char *text)
{
    fputc('"', stream);
    print_escaped(stream, text, true);
    fputc('"', stream);
}

static bool in_list(const cli_report *report)
{
    return report->lists >> (report->depth & 63) & 1;
}

/* Plain text puts an object that is an item of a list on one line. */
static bool in_item(const cli_report *report)
{
    return report->depth && !in_list(report) && report->lists >> ((report->depth - 1) & 63) & 1;
}

static void start_value(cli_report *report, const char *key)
{
    if (report->json) {
        printf("%s\n%*s", report->empty ? "" : ",", 2 * report->depth + 2, "");
        if (key) {
            cli_print_json_string(stdout, key);
            fputs(": ", stdout);
        }
    } else {
        if (in_item(report)) {
            fputs(report->empty ? "" : ",", stdout);
        } else if (report->depth || !report->empty) {
            printf("\n%*s", 2 * report->depth, "");
        }
        fputs(in_item(report) ? " " : "", stdout);
        print_escaped(stdout, key ? key : "-", false);
        fputs(key ? ":" : "", stdout);
    }
    report->empty = false;
}

cli_report cli_report_begin(bool json)
{
    fputs(json ? "{" : "", stdout);
    return (cli_report){.json = json, .empty = true};
}

void cli_report_text(cli_report *report, const char *key, const char *value)
{
    start_value(report, key);
    if (report->json) {
        cli_print_json_string(stdout, value);
    } else {
        putchar(' ');
        print_escaped(stdout, value, false);
    }
}

void cli_report_number(cli_report *report, const char *key, int64_t value)
{
    start_value(report, key);
    printf("%s%" PRId64, report->json ? "" : " ", value);
}

void cli_report_flag(cli_report *report, const char *key, bool value)
{
    static const char *const words[2][2] = {{" no", " yes"}, {"false", "true"}};
    start_value(report, key);
    fputs(words[report->json][value], stdout);
}

static void nest(cli_report *report, const char *key, bool list)
{
    start_value(report, key);
    if (report->json) {
        putchar(list ? '[' : '{');
    }
    uint64_t bit = (uint64_t)1 << (++report->depth & 63);
    report->lists = list ? report->lists | bit : report->lists & ~bit;
    report->empty = true;
}

void cli_report_list(cli_report *report, const char *key)
{
    nest(report, key, true);
}

void cli_report_object(cli_report *report, const char *key)
{
    nest(report, key, false);
}

void cli_report_end(cli_report *report)
{
    if (report->json) {
        if (!report->empty) {
            printf("\n%*s", 2 * report->depth, "");
        }
        putchar(in_list(report) ? ']' : '}');
    } else if (report->empty && in_list(report)) {
        fputs(" none", stdout);
    }
    report->empty = false;
    if (report->depth-- == 0) {
        putchar('\n');
    }
}
