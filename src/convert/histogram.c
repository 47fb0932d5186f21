#include "convert/histogram.h"

bool inki_histogram_begin(inki_job *job, inki_histogram *histogram, int32_t capacity)
{
    uint32_t slots = 16;
    while (slots < 2 * (uint32_t)capacity) {
        slots *= 2;
    }
    *histogram = (inki_histogram){.capacity = capacity, .slot_mask = slots - 1};
    histogram->bins = inki_job_take(job, (size_t)capacity, sizeof *histogram->bins);
    histogram->slots = inki_job_take(job, slots, sizeof *histogram->slots);
    return histogram->slots != NULL;
}

/* The slot that holds a colour, or the empty one that would. */
static int32_t *histogram_slot(const inki_histogram *histogram, ink_rgba color)
{
    uint32_t key = inki_color_key(color);
    for (uint64_t at = inki_scramble(key);; at++) {
        int32_t *slot = &histogram->slots[at & histogram->slot_mask];
        if (!*slot || inki_color_key(histogram->bins[*slot - 1].color) == key) {
            return slot;
        }
    }
}

int32_t inki_histogram_add(inki_histogram *histogram, ink_rgba color)
{
    int32_t *slot = histogram_slot(histogram, color);
    if (!*slot) {
        if (histogram->count == histogram->capacity) {
            return -1;
        }
        histogram->bins[histogram->count++].color = color;
        *slot = histogram->count;
    }
    histogram->bins[*slot - 1].count++;
    return *slot - 1;
}

int32_t inki_histogram_find(const inki_histogram *histogram, ink_rgba color)
{
    return *histogram_slot(histogram, color) - 1;
}
