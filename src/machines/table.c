#include "machines/table.h"

#include "base/integers.h"

/* Its size keeps what follows it aligned for any type. */
struct inki_arena_link {
    _Alignas(max_align_t) struct inki_arena_link *older;
};

void *inki_arena_take(inki_arena *arena, size_t count, size_t item_bytes)
{
    struct inki_arena_link *link = NULL;
    if (!arena->failed && count <= (PTRDIFF_MAX - sizeof *link) / item_bytes) {
        link = inki_allocate_zeroed(arena->allocator, 1, sizeof *link + count * item_bytes);
    }
    arena->failed = !link;
    if (!link) {
        return NULL;
    }
    link->older = arena->newest;
    arena->newest = link;
    return link + 1;
}

void inki_arena_empty(inki_arena *arena)
{
    while (arena->newest) {
        struct inki_arena_link *link = arena->newest;
        arena->newest = link->older;
        inki_release(arena->allocator, link);
    }
}

static uint64_t table_hash(const uint8_t *key, size_t length)
{
    uint64_t hash = 0;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, key + at, sizeof word);
        hash = (hash ^ word ^ hash >> 29) * 0x9E3779B97F4A7C15U;
    }
    for (; at < length; at++) {
        hash = hash * 257 + key[at];
    }
    return inki_scramble(hash);
}

/* The slot that holds a key, or the empty one where it would go. */
static int32_t *table_slot(const inki_table *table, const void *key)
{
    size_t mask = 2 * (size_t)table->capacity - 1;
    size_t at = (size_t)table_hash(key, table->key_bytes) & mask;
    while (table->slots[at] &&
           memcmp(inki_table_at(table, table->slots[at] - 1), key, table->key_bytes) != 0) {
        at = (at + 1) & mask;
    }
    return &table->slots[at];
}

int32_t inki_table_find(const inki_table *table, const void *key)
{
    return table->count ? *table_slot(table, key) - 1 : -1;
}

static bool table_grow(inki_table *table)
{
    int32_t capacity = table->capacity ? 2 * table->capacity : 64;
    uint8_t *entries = inki_arena_take(table->arena, (size_t)capacity, table->entry_bytes);
    int32_t *slots = inki_arena_take(table->arena, 2 * (size_t)capacity, sizeof *slots);
    if (!entries || !slots) {
        return false;
    }
    if (table->count) {
        memcpy(entries, table->entries, (size_t)table->count * table->entry_bytes);
    }
    table->entries = entries;
    table->slots = slots;
    table->capacity = capacity;
    for (int32_t number = 0; number < table->count; number++) {
        *table_slot(table, inki_table_at(table, number)) = number + 1;
    }
    return true;
}

int32_t inki_table_add(inki_table *table, const void *key)
{
    if (table->count == table->capacity && !table_grow(table)) {
        return -1;
    }
    int32_t *slot = table_slot(table, key);
    if (!*slot) {
        memcpy(inki_table_at(table, table->count), key, table->key_bytes);
        *slot = ++table->count;
    }
    return *slot - 1;
}
