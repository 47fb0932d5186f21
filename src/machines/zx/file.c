/* The files that Spectrum screens come in: bare, behind a +3DOS header, or on a tape. */
#include "machines/zx/screen.h"

enum { ZX_DOS_HEADER_BYTES = 128 };

static const struct {
    const char *extension, *sizes;
    ink_zx_layout layouts[3]; /* the coarsest first */
    size_t layout_count;
} zx_formats[] = {
    [INK_ZX_FORMAT_SCR] = {".scr",
                           "6912, 6144 (bitmap), 6976 (ULAplus), 12288 (Timex) or 12352 (both), "
                           "or 128 more with a +3DOS header",
                           {INK_ZX_LAYOUT_STANDARD, INK_ZX_LAYOUT_TIMEX, INK_ZX_LAYOUT_BITMAP},
                           3},
    [INK_ZX_FORMAT_MLT] = {".mlt", "12288, or 12352 with ULAplus", {INK_ZX_LAYOUT_8X1}, 1},
    [INK_ZX_FORMAT_IFL] = {".ifl", "9216, or 9280 with ULAplus", {INK_ZX_LAYOUT_8X2}, 1},
    [INK_ZX_FORMAT_TAP] = {".tap", NULL, {INK_ZX_LAYOUT_STANDARD}, 1},
};

static ink_status zx_check_format(ink_zx_format format, ink_error *error)
{
    if ((size_t)format >= INKI_COUNT(zx_formats)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "format is %d, which is no INK_ZX_FORMAT_",
                         (int)format);
    }
    return INK_OK;
}

static bool zx_match_size(inki_zx_picture *picture, const uint8_t *bytes, size_t length,
                          ink_zx_format format)
{
    for (size_t n = 0; n < zx_formats[format].layout_count; n++) {
        ink_zx_layout layout = zx_formats[format].layouts[n];
        bool ulaplus = layout != INK_ZX_LAYOUT_BITMAP && length == inki_zx_length(layout, true);
        if (length == inki_zx_length(layout, ulaplus)) {
            *picture = (inki_zx_picture){bytes, layout, ulaplus};
            return true;
        }
    }
    return false;
}

/* A file copied from a disk may be padded to whole records, so the header's own length counts
 * where the file's does not fit. */
static bool zx_match_dos(inki_zx_picture *picture, const uint8_t *file, size_t length,
                         ink_zx_format format)
{
    if (length < ZX_DOS_HEADER_BYTES || memcmp(file, "PLUS3DOS\x1A", 9) != 0) {
        return false;
    }
    const uint8_t *body = file + ZX_DOS_HEADER_BYTES;
    size_t present = length - ZX_DOS_HEADER_BYTES;
    size_t stated = inki_zx_word(file + 16);
    return zx_match_size(picture, body, present, format) ||
           (stated <= present && zx_match_size(picture, body, stated, format));
}

ink_status inki_zx_find(inki_zx_picture *picture, const uint8_t *file, size_t length,
                        ink_zx_format format, ink_error *error)
{
    ink_status status = zx_check_format(format, error);
    if (status) {
        return status;
    }
    if (format == INK_ZX_FORMAT_TAP) {
        return inki_zx_find_on_tape(picture, file, length, error);
    }
    if (zx_match_size(picture, file, length, format) ||
        zx_match_dos(picture, file, length, format)) {
        return INK_OK;
    }
    return INKI_FAIL(error, INK_ERROR_DATA, "the screen is %zu bytes, but a %s is %s", length,
                     zx_formats[format].extension, zx_formats[format].sizes);
}

/* Copies a picture into another layout. False, with the place, if its cells are too coarse. */
static bool zx_rearrange(uint8_t *bytes, ink_zx_layout layout, const inki_zx_picture *picture,
                         ink_point *clash)
{
    memcpy(bytes, picture->bytes, INK_ZX_BITMAP_BYTES);
    for (int32_t y = 0; y < INK_ZX_HEIGHT; y++) {
        uint8_t *line = bytes + inki_zx_attribute_line(layout, y);
        for (int32_t column = 0; column < INKI_ZX_COLUMNS; column++) {
            uint8_t attribute = inki_zx_attribute(picture, column, y);
            if (y % inki_zx_cell_height(layout) && line[column] != attribute) {
                *clash = (ink_point){column * 8, y};
                return false;
            }
            line[column] = attribute;
        }
    }
    if (picture->ulaplus) {
        memcpy(bytes + inki_zx_length(layout, false),
               picture->bytes + inki_zx_length(picture->layout, false), INKI_ZX_ULAPLUS_BYTES);
    }
    return true;
}

ink_status inki_zx_translate(uint8_t *file, size_t *length, const inki_zx_picture *picture,
                             ink_zx_format format, ink_error *error)
{
    if (format == INK_ZX_FORMAT_TAP && picture->ulaplus) {
        return INKI_FAIL(error, INK_ERROR_UNSUPPORTED, "a .tap screen has no ULAplus palette");
    }
    ink_point clash = {0};
    for (size_t n = 0; n < zx_formats[format].layout_count; n++) {
        ink_zx_layout layout = zx_formats[format].layouts[n];
        if (zx_rearrange(file, layout, picture, &clash)) {
            *length = inki_zx_length(layout, picture->ulaplus);
            return INK_OK;
        }
    }
    return INKI_FAIL(error, INK_ERROR_UNSUPPORTED,
                     "a %s has cells of 8x%d, but the attribute changes inside one at %d,%d",
                     zx_formats[format].extension,
                     (int)inki_zx_cell_height(zx_formats[format].layouts[0]), (int)clash.x,
                     (int)clash.y);
}

static void zx_write_own(uint8_t *file, const ink_zx_screen *screen)
{
    memcpy(file, screen->file, screen->file_length);
    if (screen->format == INK_ZX_FORMAT_TAP) {
        uint8_t *body = file + (screen->picture.bytes - screen->file);
        body[INK_ZX_SCREEN_BYTES] ^= inki_zx_checksum_fault(body) ^ screen->checksum_fault;
    }
}

ink_status ink_zx_encode(const ink_zx_screen *screen, ink_zx_format format, void *buffer,
                         size_t capacity, size_t *length, ink_error *error)
{
    if (!screen || !length) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "screen or length is NULL");
    }
    uint8_t other[INKI_ZX_MAX_BYTES];
    size_t needed = screen->file_length;
    ink_status status = zx_check_format(format, error);
    if (!status && format != screen->format) {
        status = inki_zx_translate(other, &needed, &screen->picture, format, error);
        needed = format == INK_ZX_FORMAT_TAP ? INKI_ZX_TAPE_BYTES : needed;
    }
    *length = status ? 0 : needed;
    status = status ? status : inki_zx_check_capacity(buffer, capacity, needed, error);
    if (status || !buffer) {
        return status;
    }
    if (format == screen->format) {
        zx_write_own(buffer, screen);
    } else if (format == INK_ZX_FORMAT_TAP) {
        inki_zx_write_tape(buffer, other);
    } else {
        memcpy(buffer, other, needed);
    }
    return INK_OK;
}
