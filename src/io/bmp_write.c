/* Writing BMP in its most widely read forms: 8-bit indexed, 24-bit, or 32-bit with alpha. */
#include "io/bmp.h"
#include "io/colors.h"
#include "io/writers.h"

static void write_words(inki_output *output, const uint32_t *words, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        inki_write_number(output, words[n], 4);
    }
}

static void write_headers(inki_output *output, const ink_surface *surface, uint32_t depth,
                          uint32_t color_count)
{
    enum { PIXELS_A_METRE = 2835, SRGB = 0x73524742 };
    uint32_t width = (uint32_t)ink_surface_width(surface);
    uint32_t height = (uint32_t)ink_surface_height(surface);
    uint32_t header_bytes = depth == 32 ? BMP_V4_HEADER : BMP_INFO_HEADER;
    uint32_t pixels_at = BMP_FILE_HEADER + header_bytes + 4 * color_count;
    uint32_t pixel_bytes = (uint32_t)inki_bmp_row_bytes(width, depth) * height;
    uint32_t file[] = {pixels_at + pixel_bytes, 0, pixels_at};
    uint32_t shape[] = {header_bytes, width, height, 1 | depth << 16,
                        depth == 32 ? BMP_BITFIELDS : BMP_PLAIN};
    uint32_t sizes[] = {pixel_bytes, PIXELS_A_METRE, PIXELS_A_METRE, color_count, 0};
    uint32_t v4[(BMP_V4_HEADER - BMP_INFO_HEADER) / 4] = {0xFF0000, 0xFF00, 0xFF, 0xFF000000, SRGB};
    inki_write_number(output, BMP_SIGNATURE, 2);
    write_words(output, file, INKI_COUNT(file));
    write_words(output, shape, INKI_COUNT(shape));
    write_words(output, sizes, INKI_COUNT(sizes));
    write_words(output, v4, depth == 32 ? INKI_COUNT(v4) : 0);
}

static void write_rows(inki_output *output, const ink_surface *surface, uint32_t depth)
{
    ink_format format = ink_surface_format(surface);
    size_t width = (size_t)ink_surface_width(surface);
    size_t stride = inki_bmp_row_bytes(width, depth);
    uint8_t *out = inki_output_extend(output, stride * (size_t)ink_surface_height(surface));
    for (int32_t y = ink_surface_height(surface) - 1; out && y >= 0; y--, out += stride) {
        const uint8_t *row = ink_surface_row(surface, y);
        if (depth == 8) {
            memcpy(out, row, width);
            continue;
        }
        for (size_t x = 0; x < width; x++, row += inki_pixel_bytes(format)) {
            uint8_t pixel[4];
            inki_store_pixel(pixel, INK_FORMAT_BGRA32, inki_load_pixel(row, format));
            memcpy(out + x * depth / 8, pixel, depth / 8);
        }
    }
}

ink_status inki_write_bmp(inki_output *output, const ink_surface *surface)
{
    bool indexed = ink_surface_format(surface) == INK_FORMAT_INDEX8;
    bool opaque = inki_alphas_of(surface).least == 255;
    uint32_t depth = indexed ? 8 : opaque ? 24 : 32;
    inki_colors colors = indexed ? inki_colors_of(surface) : (inki_colors){.count = 0};
    write_headers(output, surface, depth, (uint32_t)colors.count);
    for (size_t n = 0; n < colors.count; n++) {
        inki_write_number(output, inki_rgb_of(colors.entries[n]), 4);
    }
    write_rows(output, surface, depth);
    if (indexed && !opaque) {
        inki_output_warn(output, "an indexed BMP has no transparency: the indices are kept, and "
                                 "their colours are opaque");
    }
    return INK_OK;
}
