/* What reading and writing files needs from POSIX. Include this before any other header. */
#ifndef INKI_IO_SYSTEM_H
#define INKI_IO_SYSTEM_H

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX's own switch */
#define _XOPEN_SOURCE 700

#include <string.h>

typedef struct inki_errno_text {
    char text[128];
} inki_errno_text;

/* strerror, but safe across threads. */
static inline inki_errno_text inki_reason(int code)
{
    inki_errno_text reason = {"unknown error"};
    (void)strerror_r(code, reason.text, sizeof reason.text);
    return reason;
}

#endif
