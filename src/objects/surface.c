#include "base/rect.h"
#include "objects/objects.h"

static ink_status check_stride(int32_t stride, int32_t width, ink_format format, ink_error *error)
{
    int32_t row_bytes = width * inki_pixel_bytes(format);
    if (stride != 0 && stride > -row_bytes && stride < row_bytes) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT,
                         "surface stride is %ld, but a row takes %ld bytes", (long)stride,
                         (long)row_bytes);
    }
    return INK_OK;
}

static ink_status describe_part(ink_surface *surface, const ink_surface_options *options)
{
    const ink_surface *parent = options->parent;
    ink_rect area = options->area;
    ink_rect held = inki_intersect((ink_rect){0, 0, parent->width, parent->height}, area);
    if (options->pixels || options->copy || options->width || options->height || options->stride) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "a surface with a parent takes its size from area, and no pixels");
    }
    if (held.width == 0 || held.width != area.width || held.height != area.height) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "surface area %ldx%ld at %ld,%ld is not a part of its %ldx%ld parent",
                         (long)area.width, (long)area.height, (long)area.x, (long)area.y,
                         (long)parent->width, (long)parent->height);
    }
    *surface = (ink_surface){.pixels = inki_pixel_at(parent, area.x, area.y),
                             .stride = parent->stride,
                             .width = area.width,
                             .height = area.height,
                             .format = parent->format,
                             .palette = options->palette ? options->palette : parent->palette};
    return INK_OK;
}

static ink_status describe_whole(ink_surface *surface, const ink_surface_options *options)
{
    if ((unsigned)options->format > INK_FORMAT_BGRX32) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT, "surface format %d is unknown",
                         (int)options->format);
    }
    if (options->pixels ? options->copy != NULL : options->stride && !options->copy) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "a surface takes only one of pixels and copy, and a stride only with one");
    }
    ink_status status =
        inki_check_extent(options->width, options->height, "the surface", options->error);
    if (status != INK_OK) {
        return status;
    }
    int32_t row_bytes = options->width * inki_pixel_bytes(options->format);
    *surface = (ink_surface){.pixels = options->pixels,
                             .stride = options->stride ? options->stride : row_bytes,
                             .width = options->width,
                             .height = options->height,
                             .format = options->format,
                             .palette = options->palette};
    return check_stride(options->stride, options->width, options->format, options->error);
}

static void note_extent(ink_surface *surface)
{
    int32_t last = surface->height - 1;
    surface->lowest = (uintptr_t)inki_pixel_at(surface, 0, surface->stride < 0 ? last : 0);
    surface->end =
        (uintptr_t)inki_pixel_at(surface, surface->width, surface->stride < 0 ? 0 : last);
}

/* The surface comes with the stride of `copy`, which may be NULL. */
static bool allocate_pixels(ink_surface *surface, const uint8_t *copy)
{
    ptrdiff_t copy_stride = surface->stride;
    surface->stride = surface->width * inki_pixel_bytes(surface->format);
    size_t bytes = (size_t)surface->stride * (size_t)surface->height;
    surface->owned_pixels = inki_allocate_zeroed(&surface->allocator, bytes + INKI_LINE, 1);
    surface->pixels = inki_align(surface->owned_pixels);
    for (int32_t y = 0; copy && surface->pixels && y < surface->height; y++) {
        memcpy(inki_pixel_at(surface, 0, y), copy + y * copy_stride, (size_t)surface->stride);
    }
    return surface->owned_pixels != NULL;
}

ink_status ink_surface_create(ink_surface **surface, const ink_surface_options *options)
{
    if (!surface) {
        return INK_ERROR_ARGUMENT;
    }
    *surface = NULL;
    ink_surface described;
    ink_surface_options full;
    ink_status status = INKI_IMPORT(ink_surface_options, error, &full, options);
    options = &full;
    if (status == INK_OK) {
        status = options->parent ? describe_part(&described, options)
                                 : describe_whole(&described, options);
    }
    if (status != INK_OK) {
        return status;
    }
    described.allocator = inki_allocator(options->allocator);
    if (!described.pixels && !allocate_pixels(&described, options->copy)) {
        return inki_out_of_memory(options->error);
    }
    ink_surface *made = inki_allocate(&described.allocator, 1, sizeof *made);
    if (!made) {
        inki_release(&described.allocator, described.owned_pixels);
        return inki_out_of_memory(options->error);
    }
    *made = described;
    note_extent(made);
    inki_palette_share(made->palette);
    *surface = made;
    return INK_OK;
}

void ink_surface_destroy(ink_surface *surface)
{
    if (surface) {
        ink_palette_destroy(surface->palette);
        inki_release(&surface->allocator, surface->owned_pixels);
        inki_release(&surface->allocator, surface);
    }
}

int32_t ink_surface_width(const ink_surface *surface)
{
    return surface ? surface->width : 0;
}

int32_t ink_surface_height(const ink_surface *surface)
{
    return surface ? surface->height : 0;
}

int32_t ink_surface_stride(const ink_surface *surface)
{
    return surface ? (int32_t)surface->stride : 0;
}

ink_format ink_surface_format(const ink_surface *surface)
{
    return surface ? surface->format : INK_FORMAT_INDEX8;
}

uint8_t *ink_surface_row(const ink_surface *surface, int32_t y)
{
    return surface && y >= 0 && y < surface->height ? inki_pixel_at(surface, 0, y) : NULL;
}

ink_rgba ink_surface_color_at(const ink_surface *surface, int32_t x, int32_t y)
{
    if (!surface || x < 0 || y < 0 || x >= surface->width || y >= surface->height) {
        return (ink_rgba){0};
    }
    const uint8_t *pixel = inki_pixel_at(surface, x, y);
    if (surface->format != INK_FORMAT_INDEX8) {
        return inki_load_pixel(pixel, surface->format);
    }
    return surface->palette ? surface->palette->colors[*pixel] : inki_opaque(*pixel * 0x010101U);
}

ink_palette *ink_surface_palette(const ink_surface *surface)
{
    return surface ? surface->palette : NULL;
}

void ink_surface_set_palette(ink_surface *surface, ink_palette *palette)
{
    if (surface) {
        ink_palette *before = surface->palette;
        surface->palette = inki_palette_share(palette);
        ink_palette_destroy(before);
    }
}

ink_status ink_surface_set_pixels(ink_surface *surface, void *pixels, int32_t stride)
{
    if (!surface || !pixels || surface->owned_pixels ||
        check_stride(stride, surface->width, surface->format, NULL) != INK_OK) {
        return INK_ERROR_ARGUMENT;
    }
    surface->pixels = pixels;
    surface->stride = stride ? stride : surface->width * inki_pixel_bytes(surface->format);
    note_extent(surface);
    return INK_OK;
}

void inki_copy_area(uint8_t *to, ptrdiff_t stride, const ink_surface *from, ink_rect area)
{
    size_t row_bytes = (size_t)area.width * (size_t)inki_pixel_bytes(from->format);
    for (int32_t y = 0; y < area.height; y++) {
        memcpy(to + y * stride, inki_pixel_at(from, area.x, area.y + y), row_bytes);
    }
}
