/* The converter's own copy of a picture, at its final size. */
#ifndef INKI_CONVERT_PICTURE_H
#define INKI_CONVERT_PICTURE_H

#include "convert/job.h"
#include "objects/objects.h"

typedef struct inki_picture {
    ink_rgba *pixels; /* row by row, with no gaps. A wholly transparent one is all zero */
    int32_t width, height;
} inki_picture;

static inline size_t inki_picture_area(inki_picture picture)
{
    return (size_t)picture.width * (size_t)picture.height;
}

/* A view of the same pixels, which needs no destroying. */
static inline ink_surface inki_picture_as_surface(inki_picture picture)
{
    return (ink_surface){.pixels = (uint8_t *)picture.pixels,
                         .stride = picture.width * (ptrdiff_t)sizeof *picture.pixels,
                         .width = picture.width,
                         .height = picture.height,
                         .format = INK_FORMAT_RGBA32};
}

/* Whether a pixel is matched by its colour, rather than left transparent. */
static inline bool inki_is_solid(ink_rgba color)
{
    return color.a >= 128;
}

static inline ink_rgba inki_with_alpha(ink_rgba color, uint8_t alpha)
{
    return (ink_rgba){color.r, color.g, color.b, alpha};
}

INKI_INLINE float inki_exact_luma(ink_rgba color)
{
    return 0.299F * (float)color.r + 0.587F * (float)color.g + 0.114F * (float)color.b;
}

/* All four channels as one number, for comparing and hashing. */
static inline uint32_t inki_color_key(ink_rgba color)
{
    return (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

/* A pixel of a caller's surface, as a picture would hold it. */
static inline ink_rgba inki_source_color(const ink_surface *source, int32_t x, int32_t y)
{
    ink_rgba color = source->format == INK_FORMAT_INDEX8
                         ? ink_surface_color_at(source, x, y)
                         : inki_load_pixel(inki_pixel_at(source, x, y), source->format);
    return color.a ? color : (ink_rgba){0};
}

/* The size that the options ask for; `usual` if they give neither side. */
ink_point inki_wanted_size(const inki_job *job, const ink_surface *source, ink_point usual);

/* A wholly transparent picture. */
bool inki_picture_create(inki_job *job, inki_picture *picture, ink_point size);

/* Puts `source` in an area of the picture, by the options' fit, and retouches it. The margins of
 * INK_FIT_CONTAIN are rounded down to a multiple of `grid` above and on the left. */
bool inki_picture_place(inki_job *job, inki_picture picture, ink_rect area,
                        const ink_surface *source, int32_t grid);

/* Lays the picture over an RGB colour. */
void inki_picture_flatten(inki_picture picture, ink_color background);

/* All of the above, as the options say, for a result with a palette. */
bool inki_picture_load(inki_job *job, inki_picture *picture, const ink_surface *source);

#endif
