/* The examples' art materials: pictures typed as text, and pictures computed from noise. */
#ifndef EXAMPLES_ART_KIT_H
#define EXAMPLES_ART_KIT_H

#include "shell/program.h"

#define TAU 6.2831853F

/* An indexed picture from rows of text that end with NULL. A pixel's index is the place of its
 * character in `symbols`. With `rgb`, the picture has its own palette, a colour for each symbol. */
ink_surface *art_from_text(const char *const *rows, const char *symbols, const uint32_t *rgb);

/* Fills `count` entries from `first` with a gradient through evenly spaced colours. */
void art_gradient(ink_palette *palette, size_t first, size_t count, const uint32_t *stops,
                  size_t stop_count);

/* Each channel runs from 0 to 1. */
typedef struct art_color {
    float r, g, b, a;
} art_color;

/* A picture that asks `shader` for the middle of each pixel. A grey picture takes the green. */
ink_surface *art_from_shader(int32_t width, int32_t height, ink_format format,
                             art_color (*shader)(float x, float y));

art_color art_rgb(uint32_t rgb, float alpha);
art_color art_blend(art_color from, art_color to, float amount);
art_color art_lit(art_color color, float light);
uint8_t art_byte(float channel);

/* From 0 to 1, and always the same for the same two numbers. */
float art_random(int32_t a, int32_t b);

/* Smooth noise from about -1 to 1, which repeats every `period` along x. Each further octave adds
 * detail of half the size. */
float art_noise(float x, float y, int32_t period, int32_t octaves);

static inline float art_mix(float from, float to, float amount)
{
    return from + (to - from) * amount;
}

static inline float art_clamp(float value)
{
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

/* Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller. */
static inline float art_edge(float from, float to, float value)
{
    float along = art_clamp((value - from) / (to - from));
    return along * along * (3 - 2 * along);
}

#endif
