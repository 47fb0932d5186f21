/* Errors, memory and options, for all three libraries. Everything here is inline, so that the core
 * exports no private symbol. */
#ifndef INKI_SUPPORT_H
#define INKI_SUPPORT_H

#include <inkblit/base.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__MINGW32__)
#define INKI_PRINTF(format_at, first_at)                                                           \
    __attribute__((format(__MINGW_PRINTF_FORMAT, format_at, first_at)))
#elif defined(__GNUC__)
#define INKI_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define INKI_PRINTF(format_at, first_at)
#endif

/* INKI_INLINE is for the steps of an inner loop, whose constant arguments must fold away.
 * INKI_APART keeps a rare case out of one, so that the common case has the registers. */
#if defined(__GNUC__)
#define INKI_INLINE static inline __attribute__((always_inline))
#define INKI_APART __attribute__((noinline))
#else
#define INKI_INLINE static inline
#define INKI_APART
#endif

#define INKI_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define INKI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define INKI_MAX(a, b) ((a) > (b) ? (a) : (b))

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

/* The copy of the caller's allocator that an object keeps. All zero means malloc and free. */
static inline ink_allocator inki_allocator(const ink_allocator *given)
{
    return given && given->allocate ? *given : (ink_allocator){0};
}

/* Uninitialised room for `count` items, or NULL. `allocator` may be NULL. */
static inline void *inki_allocate(const ink_allocator *allocator, size_t count, size_t item_bytes)
{
    if (item_bytes && count > (size_t)PTRDIFF_MAX / item_bytes) {
        return NULL;
    }
    size_t bytes = INKI_MAX(count * item_bytes, 1);
    return allocator && allocator->allocate ? allocator->allocate(allocator->user, bytes)
                                            : malloc(bytes);
}

static inline void *inki_allocate_zeroed(const ink_allocator *allocator, size_t count,
                                         size_t item_bytes)
{
    if (!allocator || !allocator->allocate) {
        return calloc(INKI_MAX(count, 1), INKI_MAX(item_bytes, 1));
    }
    void *block = inki_allocate(allocator, count, item_bytes);
    return block ? memset(block, 0, count * item_bytes) : NULL;
}

/* `block` may be NULL, and may hold `allocator` itself. */
static inline void inki_release(const ink_allocator *allocator, void *block)
{
    if (!allocator || !allocator->allocate) {
        free(block);
    } else if (block && allocator->release) {
        allocator->release(allocator->user, block);
    }
}

/* The bytes in a cache line. Allocate this many more to be able to start on one. */
#define INKI_LINE 64

static inline void *inki_align(void *block)
{
    return block ? (uint8_t *)block + (-(uintptr_t)block & (INKI_LINE - 1)) : NULL;
}

/* Checks the `size` that starts an options struct. A program built against a later release may
 * pass a larger one, which is fine while the fields unknown here are zero. */
static inline ink_status inki_check_size(const void *options, size_t known, const char *name,
                                         ink_error *error)
{
    size_t size = *(const size_t *)options;
    if (size < known || size > 4096) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "%s.size is %zu: build the struct with its macro, or set size to %zu",
                         name, size, known);
    }
    for (size_t at = known; at < size; at++) {
        if (((const uint8_t *)options)[at]) {
            return INKI_FAIL(error, INK_ERROR_UNSUPPORTED,
                             "%s sets a field that inkblit " INK_VERSION " does not have", name);
        }
    }
    return INK_OK;
}

/* The same for options with an `error` field, which must not be NULL themselves. Every release's
 * struct has that field, so it is safe to read. */
#define INKI_CHECK_OPTIONS(options, name)                                                          \
    ((options) ? inki_check_size(options, sizeof *(options), name, (options)->error)               \
               : INK_ERROR_ARGUMENT)

/* A reserved field must be 0 today, so that a later release can give it a meaning. */
static inline ink_status inki_refuse_reserved(int32_t reserved, const char *name, ink_error *error)
{
    return reserved ? INKI_FAIL(error, INK_ERROR_UNSUPPORTED, "%s.reserved must be 0", name)
                    : INK_OK;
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

/* Division that rounds down, and its remainder, for a positive divisor. */
static inline int64_t inki_floor_div(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline int64_t inki_floor_mod(int64_t value, int64_t divisor)
{
    return value - inki_floor_div(value, divisor) * divisor;
}

/* Scatters the bits of a number, one to one. Content hashes are built from it. */
static inline uint64_t inki_scramble(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

#endif
