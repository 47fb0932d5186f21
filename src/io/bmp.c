/* Reading BMP: the OS/2 and Windows headers, at every depth, plain, run-length or bitfields. */
#include "io/bmp.h"

#include "io/bytes.h"
#include "io/colors.h"
#include "io/readers.h"

typedef struct bitmap {
    uint32_t header_bytes, pixels_at, compression, depth, color_count;
    int64_t width, height;
    bool top_down;
    bool as_stored;    /* the input's */
    uint32_t masks[4]; /* red, green, blue, alpha */
} bitmap;

/* OS/2 2.x may end its header after any field, and numbers its compressions its own way. */
static bool is_os2(const bitmap *bmp)
{
    uint32_t bytes = bmp->header_bytes;
    return bytes <= 64 && bytes != BMP_INFO_HEADER && bytes != 52 && bytes != 56;
}

static bool has_bitfields(const bitmap *bmp)
{
    return !is_os2(bmp) &&
           (bmp->compression == BMP_BITFIELDS || bmp->compression == BMP_ALPHA_BITFIELDS);
}

static bool is_run_length(const bitmap *bmp)
{
    return (bmp->compression == BMP_RLE8 && bmp->depth == 8) ||
           (bmp->compression == BMP_RLE4 && bmp->depth == 4) ||
           (bmp->compression == BMP_OS2_RLE24 && bmp->depth == 24 && is_os2(bmp));
}

/* The masks are in the later headers, and follow the 40-byte one. */
static void read_masks(bitmap *bmp, inki_reader *header, inki_reader *file)
{
    bool follow = bmp->header_bytes == BMP_INFO_HEADER && has_bitfields(bmp);
    size_t count = follow && bmp->compression == BMP_BITFIELDS ? 3 : 4;
    for (size_t n = 0; n < count && !is_os2(bmp); n++) {
        bmp->masks[n] = inki_read_u32(follow ? file : header);
    }
    if (!has_bitfields(bmp)) {
        uint32_t bits = bmp->depth == 16 ? 5 : 8;
        for (uint32_t n = 0; n < 3; n++) {
            bmp->masks[n] = ((1U << bits) - 1) << (2 - n) * bits;
        }
        bmp->masks[3] = 0;
    }
}

static ink_status read_header(bitmap *bmp, inki_reader *file, const inki_input *input)
{
    if (inki_read_u16(file) != BMP_SIGNATURE) {
        return INKI_BAD_BYTE(input, 0, "not a BMP file: it does not start with BM");
    }
    inki_read_bytes(file, 8);
    bmp->pixels_at = inki_read_u32(file);
    bmp->header_bytes = inki_read_u32(file);
    if (!file->overrun &&
        (bmp->header_bytes < BMP_CORE_HEADER || bmp->header_bytes > BMP_V5_HEADER)) {
        return INKI_BAD_BYTE(input, BMP_FILE_HEADER, "no BMP header is %u bytes long",
                             bmp->header_bytes);
    }
    inki_reader header = inki_read_part(file, bmp->header_bytes - 4);
    bool core = bmp->header_bytes == BMP_CORE_HEADER;
    bmp->width = core ? inki_read_u16(&header) : inki_read_i32(&header);
    bmp->height = core ? inki_read_u16(&header) : inki_read_i32(&header);
    bmp->top_down = bmp->height < 0;
    bmp->height = bmp->top_down ? -bmp->height : bmp->height;
    inki_read_u16(&header); /* planes */
    bmp->depth = inki_read_u16(&header);
    bmp->compression = inki_read_u32(&header);
    inki_read_bytes(&header, 12); /* the size of the pixels, and the resolution */
    bmp->color_count = inki_read_u32(&header);
    inki_read_u32(&header); /* important colours */
    read_masks(bmp, &header, file);
    if (file->overrun) {
        return INKI_BAD_BYTE(input, input->length, "the file ends inside its header");
    }
    if (bmp->pixels_at < file->at || bmp->pixels_at > input->length) {
        return INKI_BAD_BYTE(input, 10, "the pixels are said to start at byte %u, which is %s",
                             bmp->pixels_at,
                             bmp->pixels_at < file->at ? "inside the header" : "past the end");
    }
    return INK_OK;
}

static size_t row_bytes(const bitmap *bmp)
{
    return inki_bmp_row_bytes((size_t)bmp->width, bmp->depth);
}

static ink_status check_layout(const bitmap *bmp, const inki_input *input)
{
    uint32_t depth = bmp->depth;
    if (!depth || depth > 32 || (depth != 24 && depth & (depth - 1))) {
        return INKI_REFUSE(input, INK_ERROR_UNSUPPORTED,
                           "it has %u bits a pixel, not 1, 2, 4, 8, 16, 24 or 32", depth);
    }
    if (bmp->compression != BMP_PLAIN && !is_run_length(bmp) &&
        !(has_bitfields(bmp) && depth >= 16)) {
        return INKI_REFUSE(input, INK_ERROR_UNSUPPORTED,
                           "compression %u at %u bits a pixel is not supported", bmp->compression,
                           depth);
    }
    ink_status status = inki_input_check_extent(input, bmp->width, bmp->height);
    if (status || is_run_length(bmp)) {
        return status;
    }
    /* Some writers leave out the last row's padding. */
    uint64_t needed = bmp->pixels_at + (uint64_t)row_bytes(bmp) * (uint64_t)(bmp->height - 1) +
                      ((uint64_t)bmp->width * depth + 7) / 8;
    if (needed > input->length) {
        return INKI_BAD_BYTE(input, input->length,
                             "the file is cut short: its pixels need %llu bytes",
                             (unsigned long long)needed);
    }
    return INK_OK;
}

/* The table ends where the pixels start, if that is sooner than the header says. */
static ink_status read_colors(const bitmap *bmp, inki_reader *file, inki_colors *colors,
                              const inki_input *input)
{
    size_t entry_bytes = bmp->header_bytes == BMP_CORE_HEADER ? 3 : 4;
    size_t claimed = bmp->color_count ? bmp->color_count : 1U << bmp->depth;
    size_t room = (bmp->pixels_at - file->at) / entry_bytes;
    colors->count = INKI_MIN(INKI_MIN(claimed, room), INK_MAX_COLORS);
    for (size_t n = 0; n < colors->count; n++) {
        colors->entries[n] = inki_opaque(inki_read_number(file, entry_bytes));
    }
    if (!colors->count) {
        return INKI_BAD_BYTE(input, file->at, "the colour table is missing");
    }
    return INK_OK;
}

static uint8_t *row_of(const bitmap *bmp, const ink_surface *surface, int64_t line)
{
    return ink_surface_row(surface, (int32_t)(bmp->top_down ? line : bmp->height - 1 - line));
}

/* A channel's bits within a pixel. */
typedef struct field {
    uint32_t shift, top;
} field;

static field field_of(uint32_t mask)
{
    field result = {0, mask};
    for (; result.top && !(result.top & 1); result.top >>= 1) {
        result.shift++;
    }
    return result;
}

static uint8_t widen(field channel, uint32_t pixel, uint8_t absent)
{
    uint64_t value = pixel >> channel.shift & channel.top;
    if (channel.top == 255) {
        return (uint8_t)value;
    }
    return channel.top ? (uint8_t)((value * 255 + channel.top / 2) / channel.top) : absent;
}

/* The fourth byte of a plain 32-bit pixel is meant to be 0, but many programs put alpha there. */
static bool hides_alpha(const bitmap *bmp, const uint8_t *pixels)
{
    bool possible = !bmp->as_stored && bmp->depth == 32 && !has_bitfields(bmp);
    for (int64_t n = 0; possible && n < bmp->width * bmp->height; n++) {
        if (pixels[4 * n + 3]) {
            return true;
        }
    }
    return false;
}

static void read_rows(const bitmap *bmp, const uint8_t *pixels, ink_surface *surface)
{
    field fields[] = {field_of(bmp->masks[0]), field_of(bmp->masks[1]), field_of(bmp->masks[2]),
                      field_of(hides_alpha(bmp, pixels) ? 0xFF000000U : bmp->masks[3])};
    size_t bytes = bmp->depth / 8;
    for (int64_t line = 0; line < bmp->height; line++) {
        const uint8_t *in = pixels + (size_t)line * row_bytes(bmp);
        uint8_t *out = row_of(bmp, surface, line);
        for (size_t x = 0; x < (size_t)bmp->width; x++) {
            if (bmp->depth <= 8) {
                out[x] = inki_packed_sample(in, x, bmp->depth);
                continue;
            }
            uint32_t pixel = inki_little_endian(in + x * bytes, bytes);
            for (size_t n = 0; n < 4; n++) {
                out[4 * x + n] = widen(fields[n], pixel, n == 3 ? 255 : 0);
            }
        }
    }
}

/* Writes `count` pixels from column x, taking them round and round from the first `period` of
 * `in`. What passes the end of the row is dropped. */
static void put_run(const bitmap *bmp, uint8_t *row, int64_t x, const uint8_t *in, size_t count,
                    size_t period)
{
    for (size_t n = 0; n < count && x < bmp->width; n++, x++) {
        if (bmp->depth <= 8) {
            row[x] = inki_packed_sample(in, n % period, bmp->depth);
        } else {
            ink_rgba color = inki_opaque(inki_little_endian(in + n % period * 3, 3));
            inki_store_pixel(row + 4 * x, INK_FORMAT_RGBA32, color);
        }
    }
}

/* Pixels that the runs skip stay index 0, or transparent. */
static ink_status read_runs(const bitmap *bmp, inki_reader *file, ink_surface *surface,
                            const inki_input *input)
{
    enum { END_OF_LINE, END_OF_PICTURE, MOVE };
    int64_t x = 0;
    int64_t line = 0;
    while (line < bmp->height - 1 || (line == bmp->height - 1 && x < bmp->width)) {
        size_t count = inki_read_u8(file);
        size_t period = bmp->depth == 4 ? 2 : 1;
        size_t code = count ? 0 : inki_read_u8(file);
        const uint8_t *in = NULL;
        if (count) {
            in = inki_read_bytes(file, bmp->depth == 24 ? 3 : 1);
        } else if (code == END_OF_LINE) {
            x = 0;
            line++;
        } else if (code == END_OF_PICTURE) {
            line = bmp->height;
        } else if (code == MOVE) {
            x += inki_read_u8(file);
            line += inki_read_u8(file);
        } else {
            count = period = code;
            in = inki_read_bytes(file, (count * bmp->depth + 15) / 16 * 2);
        }
        if (file->overrun) {
            return INKI_BAD_BYTE(input, input->length, "the file is cut short, inside its pixels");
        }
        if (in) {
            put_run(bmp, row_of(bmp, surface, line), x, in, count, period);
            x += (int64_t)count;
        }
    }
    return INK_OK;
}

/* A printer's BMP is only a wrapper. */
static ink_status read_wrapped(const bitmap *bmp, ink_surface **surface, const inki_input *input)
{
    inki_input inner = *input;
    inner.data += bmp->pixels_at;
    inner.length -= bmp->pixels_at;
    return bmp->compression == BMP_PNG ? inki_png_surface(surface, &inner)
                                       : inki_jpeg_surface(surface, &inner);
}

ink_status inki_bmp_surface(ink_surface **surface, const inki_input *input)
{
    inki_reader file = inki_reader_of(input);
    bitmap bmp = {.as_stored = input->as_stored};
    ink_status status = read_header(&bmp, &file, input);
    if (!status && !is_os2(&bmp) && (bmp.compression == BMP_PNG || bmp.compression == BMP_JPEG)) {
        return read_wrapped(&bmp, surface, input);
    }
    status = status ? status : check_layout(&bmp, input);
    inki_colors colors = {.count = 0};
    if (!status && bmp.depth <= 8) {
        status = read_colors(&bmp, &file, &colors, input);
    }
    if (!status) {
        status = inki_input_surface(input, surface, bmp.width, bmp.height,
                                    colors.count ? INK_FORMAT_INDEX8 : INK_FORMAT_RGBA32,
                                    colors.entries, colors.count);
    }
    if (status) {
        return status;
    }
    file.at = bmp.pixels_at;
    if (is_run_length(&bmp)) {
        return read_runs(&bmp, &file, *surface, input);
    }
    read_rows(&bmp, input->data + bmp.pixels_at, *surface);
    return INK_OK;
}
