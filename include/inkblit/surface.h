/* Surfaces: pixels, with a size, a stride, a format and perhaps a palette. */
#ifndef INKBLIT_SURFACE_H
#define INKBLIT_SURFACE_H

#include <inkblit/palette.h>

INK_BEGIN_DECLS

/* Formats are named by the order of their bytes in memory. Alpha is straight. */
typedef enum ink_format {
    INK_FORMAT_INDEX8,
    INK_FORMAT_GREY_ALPHA, /* can be drawn, but not drawn on */
    INK_FORMAT_RGBA32,
    INK_FORMAT_BGRA32,
    INK_FORMAT_RGBX32, /* the X formats read as opaque and are written with 255 */
    INK_FORMAT_BGRX32
} ink_format;

typedef struct ink_surface ink_surface;

/* A surface owns its pixels, zeroed or copied, unless it wraps `pixels` or is a part of
 * `parent`. */
typedef struct ink_surface_options {
    size_t size;
    int32_t width, height; /* 1 to INK_MAX_SIDE */
    ink_format format;     /* default: INK_FORMAT_INDEX8 */
    int32_t stride;        /* bytes from one row of `pixels` to the next, negative for bottom-up
                              rows. Default: no gap */
    void *pixels;          /* the top left pixel of the caller's memory, which must outlive the
                              surface. Any alignment will do */
    const void *copy; /* pixels for the surface to start with a copy of, laid out like `pixels` */
    ink_palette *palette; /* shared. On a 32-bit target it gives indices their colours */
    ink_surface *parent;  /* share the pixels in `area` of this surface, which must outlive the new
                             one. The format, and by default the palette, are the parent's */
    ink_rect area;
    const ink_allocator *allocator;
    ink_error *error;
} ink_surface_options;
#define INK_SURFACE(...) INK_OPTIONS(ink_surface_options, __VA_ARGS__)

INK_API ink_status ink_surface_create(ink_surface **surface, const ink_surface_options *options);
INK_API void ink_surface_destroy(ink_surface *surface);

INK_API int32_t ink_surface_width(const ink_surface *surface);
INK_API int32_t ink_surface_height(const ink_surface *surface);
INK_API int32_t ink_surface_stride(const ink_surface *surface);
INK_API ink_format ink_surface_format(const ink_surface *surface);

/* The first byte of row `y`, or NULL if there is no such row. Pixels may be changed between
 * draws without telling the library. */
INK_API uint8_t *ink_surface_row(const ink_surface *surface, int32_t y);

/* The colour of a pixel in any format. It is all zero outside the surface, and a grey of the
 * index's value for an indexed surface with no palette. */
INK_API ink_rgba ink_surface_color_at(const ink_surface *surface, int32_t x, int32_t y);

/* The palette, or NULL. It is the surface's share: edit it freely, but do not destroy it. */
INK_API ink_palette *ink_surface_palette(const ink_surface *surface);

/* Shares another palette, or none. The pixels stay as they are. */
INK_API void ink_surface_set_palette(ink_surface *surface, ink_palette *palette);

/* Points a wrapping surface at other memory, such as a window's next buffer. Its parts stay
 * where they were. */
INK_API ink_status ink_surface_set_pixels(ink_surface *surface, void *pixels, int32_t stride);

INK_END_DECLS

#endif
