#include "pngquant.h"

#include <libimagequant.h>

static ink_surface *remap(liq_result *result, liq_image *image, int32_t width, int32_t height)
{
    ink_surface *surface;
    if (ink_surface_create(&surface, INK_SURFACE(.width = width, .height = height)) != INK_OK) {
        return NULL;
    }
    liq_set_dithering_level(result, 1);
    liq_write_remapped_image(result, image, ink_surface_row(surface, 0),
                             (size_t)width * (size_t)height);
    const liq_palette *colors = liq_get_palette(result);
    ink_palette *palette;
    ink_palette_create(
        &palette, INK_PALETTE(.colors = (const ink_rgba *)colors->entries, .count = colors->count));
    ink_surface_set_palette(surface, palette);
    ink_palette_destroy(palette);
    return surface;
}

ink_surface *pngquant_convert(const ink_surface *picture, int32_t colors)
{
    int32_t width = ink_surface_width(picture);
    int32_t height = ink_surface_height(picture);
    liq_attr *settings = liq_attr_create();
    liq_set_max_colors(settings, colors);
    liq_image *image =
        liq_image_create_rgba(settings, ink_surface_row(picture, 0), width, height, 0);
    liq_result *result = NULL;
    ink_surface *surface = liq_image_quantize(image, settings, &result) == LIQ_OK
                               ? remap(result, image, width, height)
                               : NULL;
    liq_result_destroy(result);
    liq_image_destroy(image);
    liq_attr_destroy(settings);
    return surface;
}
