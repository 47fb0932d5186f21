/* Facts on standard output, as indented "key: value" lines or as JSON. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli.h"

typedef struct cli_report {
    bool json;
    bool failed; /* for lack of memory */
    int depth;
    struct json_t *open[64]; /* the report, then each list or object that has not been ended */
} cli_report;

cli_report cli_report_begin(bool json);

/* Keys are lower case with underscores. Inside a list the key is NULL. */
void cli_report_text(cli_report *report, const char *key, const char *value);
void cli_report_number(cli_report *report, const char *key, int64_t value);
void cli_report_flag(cli_report *report, const char *key, bool value);
void cli_report_list(cli_report *report, const char *key);
void cli_report_object(cli_report *report, const char *key);

/* Ends the innermost list or object, and at last the report, which is then printed. */
void cli_report_end(cli_report *report);

#endif
