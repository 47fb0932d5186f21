/* Loading a palette: from the binary formats, from the text ones, or from a picture. */
#include "io/bytes.h"
#include "io/format.h"
#include "io/palette.h"

#include <inkblit/io/picture.h>
#include <inkblit/nes.h>

enum { TRIPLE_BYTES = 3 * INK_MAX_COLORS, NES_MASTER_BYTES = 192, NES_EMPHASES = 8 };

/* A NES master with its emphasis sets gives the plain set, which comes first. */
ink_status inki_read_rgb(inki_colors *colors, const inki_input *input)
{
    bool emphases = input->length == NES_EMPHASES * NES_MASTER_BYTES;
    size_t length = emphases ? NES_MASTER_BYTES : input->length;
    if (length % 3 || length > TRIPLE_BYTES) {
        return INKI_BAD(input, "a raw palette has 3 bytes for each of up to 256 colours, not %zu",
                        length);
    }
    inki_take_colors(colors, input->data, length / 3, 3);
    return INK_OK;
}

ink_status inki_read_vga(inki_colors *colors, const inki_input *input)
{
    ink_status status = inki_read_rgb(colors, input);
    for (size_t n = 0; !status && n < colors->count; n++) {
        uint32_t rgb = inki_rgb_of(colors->entries[n]);
        if (rgb & 0xC0C0C0U) {
            return INKI_BAD_BYTE(input, 3 * n, "a 6-bit colour has a channel above 63");
        }
        colors->entries[n] = inki_vga_color(rgb);
    }
    return status;
}

/* The triples may be followed by their number and the transparent one, both big-endian. */
ink_status inki_read_act(inki_colors *colors, const inki_input *input)
{
    if (input->length != TRIPLE_BYTES && input->length != TRIPLE_BYTES + 4) {
        return INKI_BAD(input, "an Adobe colour table has 768 or 772 bytes, not %zu",
                        input->length);
    }
    inki_take_colors(colors, input->data, INK_MAX_COLORS, 3);
    if (input->length > TRIPLE_BYTES) {
        const uint8_t *extra = input->data + TRIPLE_BYTES;
        size_t count = (size_t)extra[0] << 8 | extra[1];
        size_t transparent = (size_t)extra[2] << 8 | extra[3];
        if (count > INK_MAX_COLORS) {
            return INKI_BAD_BYTE(input, TRIPLE_BYTES, "it announces %zu colours, but has 256",
                                 count);
        }
        colors->count = count ? count : INK_MAX_COLORS;
        if (transparent < colors->count) {
            colors->entries[transparent].a = 0;
        }
    }
    return INK_OK;
}

ink_status inki_read_riff(inki_colors *colors, const inki_input *input)
{
    inki_reader file = inki_reader_of(input);
    const uint8_t *header = inki_read_bytes(&file, 12);
    if (!header || memcmp(header, "RIFF", 4) != 0 || memcmp(header + 8, "PAL ", 4) != 0) {
        return INKI_BAD_BYTE(input, 0, "not a RIFF palette: it lacks the signature");
    }
    const uint8_t *chunk;
    while ((chunk = inki_read_bytes(&file, 8)) && memcmp(chunk, "data", 4) != 0) {
        uint32_t length = inki_little_endian(chunk + 4, 4);
        inki_read_bytes(&file, length);
        inki_read_bytes(&file, length % 2);
    }
    inki_read_u16(&file); /* the version */
    size_t count = inki_read_u16(&file);
    if (count > INK_MAX_COLORS) {
        return INKI_REFUSE(input, INK_ERROR_LIMIT, "it has %zu colours: the limit is 256", count);
    }
    const uint8_t *entries = inki_read_bytes(&file, 4 * count);
    if (file.overrun) {
        return INKI_BAD_BYTE(input, input->length, "the file ends before its colours do");
    }
    inki_take_colors(colors, entries, count, 4);
    return INK_OK;
}

static void copy_entries(inki_colors *colors, const ink_palette *palette)
{
    colors->count = ink_palette_count(palette);
    memcpy(colors->entries, ink_palette_colors(palette), sizeof colors->entries);
}

ink_status inki_read_nes_numbers(inki_colors *colors, const inki_input *input)
{
    for (size_t at = 0; at < input->length; at++) {
        if (input->data[at] > 63 || at == INK_MAX_COLORS) {
            return INKI_BAD_BYTE(input, at, "expected up to 256 NES colour numbers, 0 to 63");
        }
    }
    ink_palette *master;
    ink_status status =
        ink_nes_palette_create(&master, INK_NES_PALETTE(.allocator = input->options.allocator,
                                                        .error = input->options.error));
    for (; !status && colors->count < input->length; colors->count++) {
        colors->entries[colors->count] = ink_palette_colors(master)[input->data[colors->count]];
    }
    ink_palette_destroy(master);
    return inki_input_blame(input, status);
}

/* Detection leaves any .pal that it cannot place as JASC, though it may not even be text. */
ink_status inki_read_pal(inki_colors *colors, const inki_input *input)
{
    bool binary = false;
    for (size_t at = 0; at < input->length; at++) {
        binary |= input->data[at] < '\t';
    }
    bool utf16 = input->length > 2 && input->data[0] + input->data[1] == 0xFF + 0xFE;
    if (binary && !utf16 && !input->options.format) {
        return INKI_BAD(
            input,
            "no kind of .pal has %zu bytes: raw ones have 768, and NES ones 16, 32, 64, "
            "192 or 1536. For fewer raw colours, give the format as rgb or vga",
            input->length);
    }
    return inki_read_jasc(colors, input);
}

static ink_status read_picture(inki_colors *colors, const inki_input *input)
{
    ink_surface *picture;
    ink_status status = inki_read_surface(&picture, input);
    if (status) {
        return status;
    }
    if (ink_surface_format(picture) == INK_FORMAT_INDEX8 && ink_surface_palette(picture)) {
        copy_entries(colors, ink_surface_palette(picture));
    } else if (!inki_list_colors(picture, colors)) {
        status = INKI_REFUSE(input, INK_ERROR_PALETTE,
                             "it has no palette, and more than 256 colours: convert it first");
    }
    ink_surface_destroy(picture);
    return status;
}

static ink_status read_any(ink_palette **palette, const inki_input *input)
{
    const inki_codec *codec = inki_codec_of(input->format);
    if (!input->length || !(codec->read_surface || codec->read_colors)) {
        return inki_wrong_format(input, "a palette");
    }
    if (codec->read_palette) {
        return codec->read_palette(palette, input);
    }
    inki_colors colors = {.count = 0};
    ink_status status = (codec->read_colors ? codec->read_colors : read_picture)(&colors, input);
    if (status || !colors.count) {
        return status ? status : INKI_BAD(input, "it has no colours");
    }
    status = ink_palette_create(
        palette, INK_PALETTE(.colors = colors.entries, .count = colors.count,
                             .allocator = input->options.allocator, .error = input->options.error));
    return inki_input_blame(input, status);
}

ink_status inki_read_palette(ink_palette **palette, const inki_input *input)
{
    *palette = NULL;
    ink_status status = read_any(palette, input);
    if (status) {
        ink_palette_destroy(*palette);
        *palette = NULL;
    }
    return status;
}

ink_status ink_palette_load(ink_palette **palette, const char *path,
                            const ink_load_options *options)
{
    if (!palette) {
        return INK_ERROR_ARGUMENT;
    }
    *palette = NULL;
    inki_input input;
    ink_status status = inki_input_open(&input, path, options);
    status = status ? status : inki_read_palette(palette, &input);
    inki_input_close(&input);
    return status;
}

ink_status inki_swatch_surface(ink_surface **surface, const inki_input *input)
{
    ink_palette *palette;
    ink_status status = inki_read_palette(&palette, input);
    if (!status) {
        status =
            inki_swatch_create(surface, palette, input->options.allocator, input->options.error);
        inki_input_blame(input, status);
    }
    ink_palette_destroy(palette);
    return status;
}
