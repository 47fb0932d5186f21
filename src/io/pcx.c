/* Reading PCX: packed or planar indices of up to 8 bits, and 24- or 32-bit colour. */
#include "io/bytes.h"
#include "io/colors.h"
#include "io/readers.h"

enum {
    HEADER_BYTES = 128,
    HEADER_COLORS_AT = 16,
    TRAILER_BYTES = 1 + 3 * INK_MAX_COLORS,
    TRAILER_MARK = 12,
    RUN_MARK = 0xC0,
    LONGEST_RUN = 63
};

typedef struct picture {
    uint32_t version, bits, planes;
    bool packed_in_runs;
    int32_t width, height;
    size_t plane_bytes; /* of one plane of one row */
    inki_reader pixels;
    size_t run; /* what is left of the current run, which may carry on into the next row */
    uint8_t value;
} picture;

static ink_status read_header(picture *pcx, const inki_input *input)
{
    const uint8_t *header = inki_read_bytes(&pcx->pixels, HEADER_BYTES);
    if (!header) {
        return INKI_BAD_BYTE(input, input->length, "the file ends inside its header");
    }
    if (header[0] != 10 || header[2] > 1) {
        return INKI_BAD_BYTE(input, 0, "not a PCX file: it lacks the signature");
    }
    pcx->version = header[1];
    pcx->packed_in_runs = header[2];
    pcx->bits = header[3];
    pcx->width =
        (int32_t)inki_little_endian(header + 8, 2) - (int32_t)inki_little_endian(header + 4, 2) + 1;
    pcx->height = (int32_t)inki_little_endian(header + 10, 2) -
                  (int32_t)inki_little_endian(header + 6, 2) + 1;
    pcx->planes = header[65];
    pcx->plane_bytes = inki_little_endian(header + 66, 2);
    return INK_OK;
}

static bool is_indexed(const picture *pcx)
{
    return pcx->bits < 8 || pcx->planes == 1;
}

static ink_status check_layout(const picture *pcx, const inki_input *input)
{
    bool known_bits = pcx->bits == 1 || pcx->bits == 2 || pcx->bits == 4 || pcx->bits == 8;
    bool known_planes =
        pcx->bits == 8 ? pcx->planes != 2 && pcx->planes <= 4 : pcx->bits * pcx->planes <= 4;
    if (!known_bits || !known_planes || !pcx->planes) {
        return INKI_REFUSE(input, INK_ERROR_UNSUPPORTED,
                           "%u planes of %u bits a pixel are not supported", pcx->planes,
                           pcx->bits);
    }
    ink_status status = inki_input_check_extent(input, pcx->width, pcx->height);
    if (status) {
        return status;
    }
    if (pcx->plane_bytes * 8 < (size_t)pcx->width * pcx->bits) {
        return INKI_BAD_BYTE(input, 66, "rows of %zu bytes cannot hold %d pixels", pcx->plane_bytes,
                             (int)pcx->width);
    }
    uint64_t needed = (uint64_t)pcx->plane_bytes * pcx->planes * (uint64_t)pcx->height;
    if (needed * 2 > (uint64_t)inki_bytes_left(&pcx->pixels) * LONGEST_RUN) {
        return INKI_BAD(input, "the file is cut short: %zu bytes cannot hold %dx%d pixels",
                        input->length, (int)pcx->width, (int)pcx->height);
    }
    return INK_OK;
}

/* A CGA picture's header holds no colours, but the background and the choice of palette. */
static void take_cga_colors(ink_rgba colors[4], const uint8_t *settings)
{
    bool cyan = settings[3] & 0x40;
    bool intense = settings[3] & 0x20;
    colors[0] = inki_cga_color(settings[0] >> 4);
    for (size_t n = 1; n < 4; n++) {
        colors[n] = inki_cga_color(2 * n + cyan + (intense ? 8 : 0));
    }
}

/* Up to 16 colours are in the header, unless the version, or their being blank, says not. */
static void take_header_colors(const picture *pcx, const uint8_t *triples, inki_colors *colors)
{
    static const uint8_t zeros[3 * 16];
    inki_take_colors(colors, triples, colors->count, 3);
    bool absent = pcx->version == 0 || pcx->version == 3;
    if (colors->count == 2) {
        if (absent || inki_same_color(colors->entries[0], colors->entries[1])) {
            colors->entries[0] = INKI_BLACK;
            colors->entries[1] = INKI_WHITE;
        }
    } else if (colors->count == 4 && pcx->planes == 1 && pcx->version < 5 &&
               !memcmp(triples + 4, zeros, 8)) {
        take_cga_colors(colors->entries, triples);
    } else if (absent || !memcmp(triples, zeros, 3 * colors->count)) {
        for (size_t n = 0; n < colors->count; n++) {
            colors->entries[n] = inki_cga_color(n);
        }
    }
}

/* 256 colours end the file. Only a picture marked as grey may do without them. */
static ink_status take_trailer_colors(const picture *pcx, inki_colors *colors,
                                      const inki_input *input)
{
    enum { PALETTE_KIND_AT = 68, GREY = 2 };
    size_t left = inki_bytes_left(&pcx->pixels);
    const uint8_t *next = input->data + pcx->pixels.at;
    if (left >= TRAILER_BYTES) {
        const uint8_t *last = next + left - TRAILER_BYTES;
        const uint8_t *trailer = *next == TRAILER_MARK ? next : last;
        if (*trailer == TRAILER_MARK) {
            inki_take_colors(colors, trailer + 1, INK_MAX_COLORS, 3);
            return INK_OK;
        }
    }
    if (left || input->data[PALETTE_KIND_AT] != GREY) {
        return INKI_BAD_BYTE(input, pcx->pixels.at, "the palette of 256 colours is %s",
                             left && *next == TRAILER_MARK ? "cut short" : "missing");
    }
    for (uint32_t n = 0; n < INK_MAX_COLORS; n++) {
        colors->entries[n] = inki_opaque(n * 0x010101U);
    }
    return INK_OK;
}

static void unpack(picture *pcx, uint8_t *out, size_t count)
{
    for (size_t at = 0; at < count && !pcx->pixels.overrun;) {
        if (pcx->run) {
            out[at++] = pcx->value;
            pcx->run--;
            continue;
        }
        pcx->run = 1;
        pcx->value = inki_read_u8(&pcx->pixels);
        if (pcx->packed_in_runs && pcx->value >= RUN_MARK) {
            pcx->run = pcx->value - RUN_MARK;
            pcx->value = inki_read_u8(&pcx->pixels);
        }
    }
}

static void merge_planes(const picture *pcx, const uint8_t *planes, uint8_t *row)
{
    size_t width = (size_t)pcx->width;
    if (!is_indexed(pcx)) {
        memset(row, 255, 4 * width);
    }
    for (uint32_t plane = 0; plane < pcx->planes; plane++, planes += pcx->plane_bytes) {
        for (size_t x = 0; x < width; x++) {
            if (is_indexed(pcx)) {
                row[x] |= (uint8_t)(inki_packed_sample(planes, x, pcx->bits) << plane * pcx->bits);
            } else {
                row[4 * x + plane] = planes[x];
            }
        }
    }
}

static ink_status read_rows(picture *pcx, ink_surface *surface, const inki_input *input)
{
    uint8_t *planes = inki_allocate_zeroed(input->options.allocator, pcx->planes, pcx->plane_bytes);
    if (!planes) {
        return INKI_NO_MEMORY(input);
    }
    ink_status status = INK_OK;
    for (int32_t y = 0; y < pcx->height && !status; y++) {
        unpack(pcx, planes, pcx->planes * pcx->plane_bytes);
        if (pcx->pixels.overrun) {
            status = INKI_BAD_BYTE(input, input->length, "the file is cut short, in row %d of %d",
                                   (int)y, (int)pcx->height);
        } else {
            merge_planes(pcx, planes, ink_surface_row(surface, y));
        }
    }
    inki_release(input->options.allocator, planes);
    return status;
}

static ink_status read_colors(const picture *pcx, ink_palette *palette, const inki_input *input)
{
    inki_colors colors = {.count = (size_t)1 << pcx->bits * pcx->planes};
    ink_status status = INK_OK;
    if (pcx->bits == 8) {
        status = take_trailer_colors(pcx, &colors, input);
    } else {
        take_header_colors(pcx, input->data + HEADER_COLORS_AT, &colors);
    }
    return status ? status : ink_palette_set(palette, 0, colors.entries, colors.count);
}

ink_status inki_pcx_surface(ink_surface **surface, const inki_input *input)
{
    picture pcx = {.pixels = inki_reader_of(input)};
    ink_status status = read_header(&pcx, input);
    status = status ? status : check_layout(&pcx, input);
    if (status) {
        return status;
    }
    bool indexed = is_indexed(&pcx);
    status = inki_input_surface(input, surface, pcx.width, pcx.height,
                                indexed ? INK_FORMAT_INDEX8 : INK_FORMAT_RGBA32, NULL, indexed);
    status = status ? status : read_rows(&pcx, *surface, input);
    return status || !indexed ? status : read_colors(&pcx, ink_surface_palette(*surface), input);
}
