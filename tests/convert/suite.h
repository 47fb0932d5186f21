/* What the converter's tests share. */
#ifndef TESTS_CONVERT_SUITE_H
#define TESTS_CONVERT_SUITE_H

#include "judge.h"
#include "scene.h"
#include "testing.h"

#include "base/color.h"

/* These fail the test rather than give NULL. */
ink_palette *palette_of(const uint32_t *rgb, size_t count);
ink_surface *filled(int32_t width, int32_t height, ink_rgba color);
ink_surface *converted(const ink_surface *picture, const ink_convert_options *options);
ink_surface *as_zx(const ink_surface *picture, const ink_convert_options *options);

/* Black, blue, red, magenta, green, cyan, yellow and white. */
ink_palette *primaries(void);

/* For RGBA32. */
void fill_area(ink_surface *picture, ink_rect area, ink_rgba color);

/* An RGBA32 copy. */
ink_surface *true_color_of(const ink_surface *picture);

uint8_t index_at(const ink_surface *picture, int32_t x, int32_t y);
void assert_color_at(const ink_surface *picture, int32_t x, int32_t y, ink_rgba color);
void assert_same_colors(const ink_surface *got, const ink_surface *wanted);

int test_controls(void);
int test_dithers(void);
int test_jobs(void);
int test_looks(void);
int test_palettes(void);
int test_screens(void);
int test_sheets(void);
int test_sizes(void);

#endif
