/* Scoring a conversion, in plain double precision and with none of the converter's own code. */
#ifndef TESTS_CONVERT_JUDGE_H
#define TESTS_CONVERT_JUDGE_H

#include <inkblit/convert.h>

/* Mean Oklab distances, times 100. */
typedef struct judge_score {
    double blurred; /* after a Gaussian blur of one pixel, in linear light */
    double raw;
} judge_score;

/* Both pictures are the same size, and taken as opaque. Infinite if memory runs out. */
judge_score judge_compare(const ink_surface *original, const ink_surface *converted);

/* The Oklab distance between two colours. */
double judge_distance(ink_rgba first, ink_rgba second);

/* The indexed picture that a screen shows, for the caller to destroy; NULL if memory runs out. */
ink_surface *judge_show_zx(const ink_zx_screen *screen);
ink_surface *judge_show_nes(const ink_nes_screen *screen);

#endif
