/* A pool: many allocations that are released together. */
#ifndef INKI_POOL_H
#define INKI_POOL_H

#include "base/integers.h"
#include "base/memory.h"
#include "base/options.h"

typedef union inki_pool_link {
    union inki_pool_link *next;
    double aligns_doubles;
    uint64_t aligns_counts;
} inki_pool_link;

typedef struct inki_pool {
    ink_allocator allocator;
    inki_pool_link *newest;
} inki_pool;

/* Zeroed room for `count` items, or NULL. */
static inline void *inki_pool_take(inki_pool *pool, size_t count, size_t item_bytes)
{
    if (count > (size_t)PTRDIFF_MAX / item_bytes) {
        return NULL;
    }
    inki_pool_link *link =
        inki_allocate_zeroed(&pool->allocator, 1, sizeof *link + count * item_bytes);
    if (!link) {
        return NULL;
    }
    link->next = pool->newest;
    pool->newest = link;
    return link + 1;
}

/* A terminated copy of `length` bytes, or NULL. */
static inline char *inki_pool_copy(inki_pool *pool, const void *bytes, size_t length)
{
    char *copy = inki_pool_take(pool, length + 1, 1);
    return copy && length ? memcpy(copy, bytes, length) : copy;
}

/* The pool may live in one of its own blocks. */
static inline void inki_pool_release(const inki_pool *pool)
{
    ink_allocator allocator = pool->allocator;
    for (inki_pool_link *link = pool->newest, *next; link; link = next) {
        next = link->next;
        inki_release(&allocator, link);
    }
}

#endif
