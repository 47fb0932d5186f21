/* Errors and warnings, on standard error. */
#include "cli.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

static bool output_lost;

CLI_PRINTF(2, 0) static void print_line(const char *prefix, const char *format, va_list arguments)
{
    fputs(prefix, stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void cli_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("inkblit: ", format, arguments);
    va_end(arguments);
}

void cli_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("inkblit: warning: ", format, arguments);
    va_end(arguments);
}

bool cli_ok(ink_status status, const ink_error *error)
{
    return !status || cli_fail("%s", error ? error->message : ink_status_text(status));
}

void cli_pass_warning(void *user, const char *message)
{
    (void)user;
    cli_warn("%s", message);
}

void cli_lose_output(void)
{
    output_lost = true;
}

bool cli_flush_output(void)
{
    return !(fflush(stdout) || ferror(stdout) || output_lost) ||
           cli_fail("cannot write to standard output: %s", strerror(output_lost ? ENOMEM : errno));
}
