/* Counting the colours of pictures, and grouping them. */
#ifndef INKI_CONVERT_HISTOGRAM_H
#define INKI_CONVERT_HISTOGRAM_H

#include "convert/picture.h"
#include "convert/swatches.h"

/* A picture with no more colours than this is taken to be drawn, not photographed. */
enum { INKI_FEW_COLORS = 4096 };

typedef struct inki_bin {
    ink_rgba color;
    uint32_t count;
} inki_bin;

/* Different colours, in the order in which they were first seen. */
typedef struct inki_histogram {
    inki_bin *bins;
    int32_t count, capacity;
    int32_t *slots; /* a hash table of 1 + the place of each bin */
    uint32_t slot_mask;
} inki_histogram;

bool inki_histogram_begin(inki_job *job, inki_histogram *histogram, int32_t capacity);

/* Counts a colour and gives the place of its bin; -1 if it is new and the histogram is full. */
int32_t inki_histogram_add(inki_histogram *histogram, ink_rgba color);

/* The place of a colour's bin, or -1. */
int32_t inki_histogram_find(const inki_histogram *histogram, ink_rgba color);

/* Adds entries to `swatches`, up to `count` in all, that stand for the histogram with the least
 * squared Oklab distance. The entries that it has already stay as they are, and usable ones take
 * part. A colour that makes up most of its group becomes an entry exactly, and is marked in
 * `exact`. The histogram must not be empty. The swatches come back linked. */
bool inki_cluster(inki_job *job, inki_swatches *swatches, int32_t count,
                  const inki_histogram *histogram, bool exact[INK_MAX_COLORS]);

#endif
