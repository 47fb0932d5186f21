/* Seeded pictures for the workloads. */
#ifndef BENCH_ART_H
#define BENCH_ART_H

#include <inkblit/inkblit.h>

void art_seed(uint64_t seed);

/* From 0 up to, but not including, `limit`. */
uint32_t art_random(uint32_t limit);

/* Smooth noise from 0 to 1, with features about `size` pixels across. */
double art_noise(int32_t x, int32_t y, double size, uint32_t layer);

/* A creature: a ragged blob with a hole or two, 60% opaque, in indices 1 to `colors`. */
void art_blob(ink_surface *sheet, ink_rect frame, uint32_t colors);

/* Broad areas of colour, with detail and grain, on a BGRX surface. */
void art_photograph(ink_surface *picture);

#endif
