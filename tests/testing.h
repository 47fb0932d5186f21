/* What every test program shares: cmocka, seeded random numbers and a watchful allocator. */
#ifndef TESTS_TESTING_H
#define TESTS_TESTING_H

#include <inkblit/inkblit.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define assert_ok(status) assert_int_equal(status, INK_OK)

#define assert_mentions(text, words)                                                               \
    do {                                                                                           \
        if (!strstr(text, words)) {                                                                \
            fail_msg("\"%s\" does not mention \"%s\"", text, words);                               \
        }                                                                                          \
    } while (0)

/* The state is any seed. */
static inline uint32_t random_next(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (*state ^ *state >> 32) * 0xD6E8FEB86659FD93U;
    return (uint32_t)(mixed >> 32);
}

/* From `low` to `high`, both included. */
static inline int32_t random_between(uint64_t *state, int32_t low, int32_t high)
{
    return (int32_t)(low + (int64_t)(random_next(state) % (uint64_t)((int64_t)high - low + 1)));
}

static inline bool random_chance(uint64_t *state, int32_t percent)
{
    return random_between(state, 0, 99) < percent;
}

static inline void random_fill(uint64_t *state, void *bytes, size_t count)
{
    for (size_t at = 0; at < count; at++) {
        ((uint8_t *)bytes)[at] = (uint8_t)random_next(state);
    }
}

/* Counts allocations, and can refuse one. */
typedef struct memory_watch {
    size_t calls;   /* allocations asked for */
    size_t live;    /* blocks not yet released */
    size_t bytes;   /* asked for, in all */
    size_t fail_at; /* refuse this call, counting from 1 */
} memory_watch;

static inline void *watch_allocate(void *user, size_t bytes)
{
    memory_watch *watch = user;
    if (++watch->calls == watch->fail_at) {
        return NULL;
    }
    watch->live++;
    watch->bytes += bytes;
    return malloc(bytes);
}

static inline void watch_release(void *user, void *block)
{
    ((memory_watch *)user)->live--;
    free(block);
}

static inline ink_allocator watched_allocator(memory_watch *watch)
{
    return (ink_allocator){watch_allocate, watch_release, watch};
}

#endif
