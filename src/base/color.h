/* The arithmetic of the pixel rules, on one colour at a time. */
#ifndef INKI_COLOR_H
#define INKI_COLOR_H

#include <inkblit/paint.h>
#include <inkblit/surface.h>

#include "base/memory.h"

#define INKI_BLACK ((ink_rgba){0, 0, 0, 255})
#define INKI_WHITE ((ink_rgba){255, 255, 255, 255})

static inline uint8_t inki_mix(unsigned a, unsigned b, unsigned t)
{
    return (uint8_t)((a * (255 - t) + b * t + 127) / 255);
}

static inline uint8_t inki_mul(unsigned a, unsigned b)
{
    return inki_mix(0, a, b);
}

static inline uint8_t inki_luma(ink_rgba color)
{
    return (uint8_t)((77 * color.r + 150 * color.g + 29 * color.b + 128) >> 8);
}

/* Mixes the three channels, and keeps the alpha of `a`. */
static inline ink_rgba inki_mix_rgb(ink_rgba a, ink_rgba b, unsigned t)
{
    return (ink_rgba){inki_mix(a.r, b.r, t), inki_mix(a.g, b.g, t), inki_mix(a.b, b.b, t), a.a};
}

/* To and from 0xRRGGBB. Higher bits are ignored, so an RGB ink_color will do. */
static inline uint32_t inki_rgb_of(ink_rgba color)
{
    return (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

static inline ink_rgba inki_opaque(uint32_t rgb)
{
    return (ink_rgba){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

static inline int32_t inki_distance(ink_rgba a, ink_rgba b)
{
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

/* Whether a colour argument is unset or properly tagged. */
static inline bool inki_color_is_valid(ink_color color)
{
    return color == INK_UNSET || INK_IS_INDEX(color) || INK_IS_RGB(color);
}

static inline bool inki_opacity_is_valid(uint32_t opacity)
{
    return !opacity || opacity - INK_OPACITY(0) <= 255;
}

static inline ink_status inki_check_color(ink_color color, const char *name, ink_error *error)
{
    if (inki_color_is_valid(color)) {
        return INK_OK;
    }
    return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                     "%s is the bare number 0x%lx: wrap it in INK_RGB or INK_INDEX", name,
                     (unsigned long)color);
}

static inline uint8_t inki_blend_channel(unsigned d, unsigned s, ink_blend blend)
{
    switch (blend) {
    case INK_BLEND_ADD:
        return (uint8_t)INKI_MIN(d + s, 255);
    case INK_BLEND_SUBTRACT:
        return (uint8_t)(d > s ? d - s : 0);
    case INK_BLEND_MULTIPLY:
        return inki_mul(d, s);
    default:
        return (uint8_t)s;
    }
}

/* Step 8: `s`, whose alpha is its coverage, onto `d`. */
static inline ink_rgba inki_blend(ink_rgba d, ink_rgba s, ink_blend blend)
{
    ink_rgba b = {inki_blend_channel(d.r, s.r, blend), inki_blend_channel(d.g, s.g, blend),
                  inki_blend_channel(d.b, s.b, blend), 255};
    if (d.a == 255 || s.a == 0) {
        return inki_mix_rgb(d, b, s.a);
    }
    b = inki_mix_rgb(s, b, d.a);
    unsigned ws = s.a * 255U;
    unsigned wd = d.a * (255U - s.a);
    unsigned sum = ws + wd;
    return (ink_rgba){(uint8_t)((b.r * ws + d.r * wd + sum / 2) / sum),
                      (uint8_t)((b.g * ws + d.g * wd + sum / 2) / sum),
                      (uint8_t)((b.b * ws + d.b * wd + sum / 2) / sum),
                      (uint8_t)(s.a + inki_mul(d.a, 255U - s.a))};
}

static inline int32_t inki_pixel_bytes(ink_format format)
{
    if (format == INK_FORMAT_INDEX8) {
        return 1;
    }
    return format == INK_FORMAT_GREY_ALPHA ? 2 : 4;
}

static inline bool inki_is_blue_first(ink_format format)
{
    return format == INK_FORMAT_BGRA32 || format == INK_FORMAT_BGRX32;
}

static inline bool inki_ignores_alpha(ink_format format)
{
    return format == INK_FORMAT_RGBX32 || format == INK_FORMAT_BGRX32;
}

/* Reads a pixel of any format but INDEX8. */
static inline ink_rgba inki_load_pixel(const uint8_t *pixel, ink_format format)
{
    if (format == INK_FORMAT_GREY_ALPHA) {
        return (ink_rgba){pixel[0], pixel[0], pixel[0], pixel[1]};
    }
    int red = inki_is_blue_first(format) ? 2 : 0;
    return (ink_rgba){pixel[red], pixel[1], pixel[2 - red],
                      inki_ignores_alpha(format) ? 255 : pixel[3]};
}

/* Writes a pixel of a 32-bit format. */
static inline void inki_store_pixel(uint8_t *pixel, ink_format format, ink_rgba color)
{
    int red = inki_is_blue_first(format) ? 2 : 0;
    pixel[red] = color.r;
    pixel[1] = color.g;
    pixel[2 - red] = color.b;
    pixel[3] = inki_ignores_alpha(format) ? 255 : color.a;
}

#endif
