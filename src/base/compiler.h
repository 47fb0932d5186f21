/* What we ask of the compiler beyond C11, and three everyday macros. */
#ifndef INKI_COMPILER_H
#define INKI_COMPILER_H

#include <stdio.h>

#if defined(__MINGW32__)
#define INKI_PRINTF(format_at, first_at)                                                           \
    __attribute__((format(__MINGW_PRINTF_FORMAT, format_at, first_at)))
#elif defined(__GNUC__)
#define INKI_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define INKI_PRINTF(format_at, first_at)
#endif

/* INKI_INLINE is for the steps of an inner loop, whose constant arguments must fold away.
 * INKI_APART keeps a rare case out of one, so that the common case has the registers. It also
 * starts on a cache line: a loop's time can vary by a quarter with where the linker puts it. */
#if defined(__GNUC__)
#define INKI_INLINE static inline __attribute__((always_inline))
#define INKI_APART __attribute__((noinline, aligned(64)))
#elif defined(_MSC_VER)
#define INKI_INLINE static __forceinline
#define INKI_APART __declspec(noinline)
#else
#define INKI_INLINE static inline
#define INKI_APART
#endif

#define INKI_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define INKI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define INKI_MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
