/* Explaining a failure, and the checks that every library makes. */
#ifndef INKI_ERRORS_H
#define INKI_ERRORS_H

#include <inkblit/base.h>

#include "base/compiler.h"

#include <stdarg.h>

INKI_PRINTF(3, 4)
static inline void inki_explain(ink_error *error, ink_status status, const char *format, ...)
{
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        error->status = status;
        (void)vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
}

/* Fills in `error`, which may be NULL, and gives `status`: return INKI_FAIL(error, status, ...). */
#define INKI_FAIL(error, status, ...) (inki_explain(error, status, __VA_ARGS__), (status))

static inline ink_status inki_out_of_memory(ink_error *error)
{
    return INKI_FAIL(error, INK_ERROR_MEMORY, "out of memory");
}

/* Checks the size of a picture against the limits, before anything is allocated for it. */
static inline ink_status inki_check_extent(int64_t width, int64_t height, const char *name,
                                           ink_error *error)
{
    if (width < 1 || height < 1) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "%s is %lldx%lld: each side must be at least 1",
                         name, (long long)width, (long long)height);
    }
    if (width > INK_MAX_SIDE || height > INK_MAX_SIDE || width * height > INK_MAX_PIXELS) {
        return INKI_FAIL(error, INK_ERROR_LIMIT,
                         "%s is %lldx%lld: the limits are 32768 a side and 256 Mi in all", name,
                         (long long)width, (long long)height);
    }
    return INK_OK;
}

#endif
