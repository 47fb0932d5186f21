/* Saving a palette. */
#include "io/format.h"
#include "io/palette.h"

#include <inkblit/io/picture.h>

static void warn_of_alpha(const inki_output *output, size_t lost)
{
    if (lost) {
        inki_output_warn(output, "this format cannot hold the palette's alpha: .gpl, .hex, .txt "
                                 "and .png can");
    }
}

void inki_write_gpl(inki_output *output, inki_entries list)
{
    inki_print(output, "GIMP Palette\n");
    if (list.see_through) {
        inki_print(output, "Channels: RGBA\n");
    } else {
        inki_print(output, "Name: ");
        inki_print_identifier(output);
        inki_print(output, "\nColumns: 16\n");
    }
    inki_print(output, "#\n");
    for (size_t n = 0; n < list.count; n++) {
        inki_print(output, "%3d %3d %3d", list.colors[n].r, list.colors[n].g, list.colors[n].b);
        if (list.see_through) {
            inki_print(output, " %3d", list.colors[n].a);
        }
        inki_print(output, "\tIndex %zu\n", n);
    }
}

void inki_write_jasc(inki_output *output, inki_entries list)
{
    inki_print(output, "JASC-PAL\r\n0100\r\n%zu\r\n", list.count);
    for (size_t n = 0; n < list.count; n++) {
        inki_print(output, "%d %d %d\r\n", list.colors[n].r, list.colors[n].g, list.colors[n].b);
    }
    warn_of_alpha(output, list.see_through);
}

void inki_write_hex(inki_output *output, inki_entries list)
{
    for (size_t n = 0; n < list.count; n++) {
        inki_print(output, "%06x", (unsigned)inki_rgb_of(list.colors[n]));
        if (list.colors[n].a < 255) {
            inki_print(output, "%02x", list.colors[n].a);
        }
        inki_print(output, "\n");
    }
}

void inki_write_paint_net(inki_output *output, inki_entries list)
{
    inki_print(output, "; paint.net Palette File\r\n");
    for (size_t n = 0; n < list.count; n++) {
        inki_print(output, "%02X%06X\r\n", list.colors[n].a, (unsigned)inki_rgb_of(list.colors[n]));
    }
}

void inki_write_c(inki_output *output, inki_entries list)
{
    inki_print(output, "/* Written by inkblit. Red, green, blue and alpha, as in ink_rgba. */\n"
                       "static const unsigned char ");
    inki_print_identifier(output);
    inki_print(output, "_rgba[%zu][4] = {\n", list.count);
    for (const ink_rgba *color = list.colors; color < list.colors + list.count; color++) {
        inki_print(output, "    {0x%02x, 0x%02x, 0x%02x, 0x%02x},\n", color->r, color->g, color->b,
                   color->a);
    }
    inki_print(output, "};\n");
}

void inki_write_riff(inki_output *output, inki_entries list)
{
    enum { VERSION = 0x300 };
    uint32_t data_bytes = 4 + 4 * (uint32_t)list.count;
    inki_print(output, "RIFF");
    inki_write_number(output, 12 + data_bytes, 4);
    inki_print(output, "PAL data");
    inki_write_number(output, data_bytes, 4);
    inki_write_number(output, VERSION, 2);
    inki_write_number(output, (uint32_t)list.count, 2);
    for (const ink_rgba *color = list.colors; color < list.colors + list.count; color++) {
        inki_write(output, (uint8_t[]){color->r, color->g, color->b, 0}, 4);
    }
    warn_of_alpha(output, list.see_through);
}

/* Always 256 triples. */
static void write_triples(inki_output *output, inki_entries list, int dropped_bits)
{
    for (const ink_rgba *color = list.colors; color < list.colors + INK_MAX_COLORS; color++) {
        inki_write_number(output, (uint32_t)color->r >> dropped_bits, 1);
        inki_write_number(output, (uint32_t)color->g >> dropped_bits, 1);
        inki_write_number(output, (uint32_t)color->b >> dropped_bits, 1);
    }
}

void inki_write_raw(inki_output *output, inki_entries list)
{
    write_triples(output, list, output->format == INK_FILE_VGA ? 2 : 0);
    if (list.count < INK_MAX_COLORS) {
        inki_output_warn(output, "this format always has 256 entries, so black follows the last");
    }
    warn_of_alpha(output, list.see_through);
    if (!output->out_of_memory && output->format == INK_FILE_RGB &&
        inki_detect_format(output->path, output->data, output->length) == INK_FILE_VGA) {
        inki_output_warn(output, "no value is above 63, so the file will be taken for 6-bit VGA");
    }
}

void inki_write_act(inki_output *output, inki_entries list)
{
    size_t transparent = 0;
    while (transparent < list.count && list.colors[transparent].a) {
        transparent++;
    }
    bool found = transparent < list.count;
    write_triples(output, list, 0);
    uint8_t ending[] = {(uint8_t)(list.count >> 8), (uint8_t)list.count, found ? 0 : 0xFF,
                        found ? (uint8_t)transparent : 0xFF};
    inki_write(output, ending, sizeof ending);
    warn_of_alpha(output, list.see_through - found);
}

/* The last entry also fills what is left of the last row. */
ink_status inki_swatch_create(ink_surface **surface, const ink_palette *palette,
                              const ink_allocator *allocator, ink_error *error)
{
    enum { SIDE = 16, MOST_COLUMNS = 16 };
    int32_t count = (int32_t)ink_palette_count(palette);
    int32_t columns = INKI_MIN(count, MOST_COLUMNS);
    int32_t width = columns * SIDE;
    int32_t height = (count + MOST_COLUMNS - 1) / MOST_COLUMNS * SIDE;
    ink_palette *copy;
    ink_status status = ink_palette_create(
        &copy, INK_PALETTE(.copy = palette, .allocator = allocator, .error = error));
    if (!status) {
        status = ink_surface_create(surface,
                                    INK_SURFACE(.width = width, .height = height, .palette = copy,
                                                .allocator = allocator, .error = error));
    }
    ink_palette_destroy(copy);
    for (int32_t y = 0; !status && y < height; y++) {
        uint8_t *row = ink_surface_row(*surface, y);
        for (int32_t x = 0; x < width; x++) {
            row[x] = (uint8_t)INKI_MIN(y / SIDE * columns + x / SIDE, count - 1);
        }
    }
    return status;
}

static ink_status write_swatch(inki_output *output, const ink_palette *palette)
{
    ink_surface *swatch = NULL;
    ink_status status =
        inki_swatch_create(&swatch, palette, output->options.allocator, output->options.error);
    status = status ? status : inki_write_surface(output, swatch);
    ink_surface_destroy(swatch);
    return status;
}

static ink_status write_palette(inki_output *output, const ink_palette *palette)
{
    const inki_codec *codec = inki_codec_of(output->format);
    if (!palette) {
        return inki_nothing_to_save(output, "palette");
    }
    if (codec->write_surface) {
        return write_swatch(output, palette);
    }
    if (!codec->write_colors) {
        return inki_cannot_save(output, "a palette", ".gpl, .pal, .act, .hex, .txt, .png or .h");
    }
    inki_entries list = {ink_palette_colors(palette), ink_palette_count(palette), 0};
    for (size_t n = 0; n < list.count; n++) {
        list.see_through += list.colors[n].a < 255;
    }
    codec->write_colors(output, list);
    return INK_OK;
}

ink_status ink_palette_save(const ink_palette *palette, const char *path,
                            const ink_save_options *options)
{
    inki_output output;
    ink_status status = inki_output_open(&output, path, options);
    return inki_output_close(&output, status ? status : write_palette(&output, palette));
}
