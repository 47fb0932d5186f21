#include "convert/census.h"

bool inki_census_begin(inki_job *job, inki_census *census, int32_t capacity)
{
    uint32_t slots = 16;
    while (slots < 2 * (uint32_t)capacity) {
        slots *= 2;
    }
    *census = (inki_census){.capacity = capacity, .slot_mask = slots - 1};
    census->tallies = inki_job_take(job, (size_t)capacity, sizeof *census->tallies);
    census->slots = inki_job_take(job, slots, sizeof *census->slots);
    return census->slots != NULL;
}

/* The slot that holds a colour, or the empty one that would. */
static int32_t *census_slot(const inki_census *census, ink_rgba color)
{
    uint32_t key = inki_color_key(color);
    for (uint64_t at = inki_scramble(key);; at++) {
        int32_t *slot = &census->slots[at & census->slot_mask];
        if (!*slot || inki_color_key(census->tallies[*slot - 1].color) == key) {
            return slot;
        }
    }
}

int32_t inki_census_add(inki_census *census, ink_rgba color)
{
    int32_t *slot = census_slot(census, color);
    if (!*slot) {
        if (census->count == census->capacity) {
            return -1;
        }
        census->tallies[census->count++].color = color;
        *slot = census->count;
    }
    census->tallies[*slot - 1].count++;
    return *slot - 1;
}

int32_t inki_census_find(const inki_census *census, ink_rgba color)
{
    return *census_slot(census, color) - 1;
}
