/* Memory that is released all at once, and a table that numbers different keys as they come. */
#ifndef INKI_MACHINES_TABLE_H
#define INKI_MACHINES_TABLE_H

#include "base/memory.h"

typedef struct inki_arena {
    const ink_allocator *allocator;
    struct inki_arena_link *newest;
    bool failed; /* once the allocator has said no, nothing more is given */
} inki_arena;

/* Zeroed memory, or NULL. Of several calls in a row, only the last needs checking. */
void *inki_arena_take(inki_arena *arena, size_t count, size_t item_bytes);
void inki_arena_empty(inki_arena *arena);

/* Each entry starts with its key. Set the first three fields, and leave the rest 0. */
typedef struct inki_table {
    inki_arena *arena;
    size_t key_bytes, entry_bytes;
    uint8_t *entries;
    int32_t count, capacity;
    int32_t *slots; /* twice `capacity`: 1 + the number of an entry, or 0 */
} inki_table;

/* The number of the entry with this key, or -1. */
int32_t inki_table_find(const inki_table *table, const void *key);

/* The same, but a new key gets an entry whose other bytes are 0. That may move all the entries.
 * -1 is for lack of memory. */
int32_t inki_table_add(inki_table *table, const void *key);

static inline void *inki_table_at(const inki_table *table, int32_t number)
{
    return table->entries + (size_t)number * table->entry_bytes;
}

#endif
