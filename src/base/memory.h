/* Allocating through the caller's allocator. */
#ifndef INKI_MEMORY_H
#define INKI_MEMORY_H

#include "base/errors.h"

#include <stdlib.h>
#include <string.h>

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

#endif
