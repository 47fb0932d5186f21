/* Spectrum screens as objects. */
#include "machines/zx/screen.h"

static ink_status zx_describe(inki_zx_picture *picture, const ink_zx_options *options)
{
    if (options->bytes) {
        return inki_zx_find(picture, options->bytes, options->length, options->format,
                            options->error);
    }
    if (options->length) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT, "length is set, but bytes is NULL");
    }
    *picture = (inki_zx_picture){.layout = options->layout};
    return inki_zx_check_layout(options->layout, options->error);
}

static void zx_make_blank(ink_zx_screen *screen)
{
    memset(screen->file, 0, INK_ZX_BITMAP_BYTES);
    memset(screen->file + INK_ZX_BITMAP_BYTES, INKI_ZX_BLACK_ON_WHITE,
           screen->file_length - INK_ZX_BITMAP_BYTES);
    screen->picture.bytes = screen->file;
    screen->format = screen->picture.layout == INK_ZX_LAYOUT_8X1   ? INK_ZX_FORMAT_MLT
                     : screen->picture.layout == INK_ZX_LAYOUT_8X2 ? INK_ZX_FORMAT_IFL
                                                                   : INK_ZX_FORMAT_SCR;
}

ink_status ink_zx_create(ink_zx_screen **screen, const ink_zx_options *given)
{
    ink_zx_options options;
    ink_status status = INKI_IMPORT(ink_zx_options, error, &options, given);
    if (!screen) {
        return INKI_FAIL(options.error, INK_ERROR_ARGUMENT, "the screen's address is NULL");
    }
    *screen = NULL;
    inki_zx_picture picture;
    status = status ? status : zx_describe(&picture, &options);
    if (status) {
        return status;
    }
    size_t length = options.bytes ? options.length : inki_zx_length(picture.layout, false);
    ink_zx_screen *made = inki_allocate(options.allocator, 1, sizeof *made + length);
    if (!made) {
        return inki_out_of_memory(options.error);
    }
    *made = (ink_zx_screen){.picture = picture,
                            .format = options.format,
                            .file = (uint8_t *)(made + 1),
                            .file_length = length,
                            .allocator = inki_allocator(options.allocator)};
    if (options.bytes) {
        memcpy(made->file, options.bytes, length);
        made->picture.bytes = made->file + (picture.bytes - (const uint8_t *)options.bytes);
        if (made->format == INK_ZX_FORMAT_TAP) {
            made->checksum_fault = inki_zx_checksum_fault(made->picture.bytes);
        }
    } else {
        zx_make_blank(made);
    }
    *screen = made;
    return INK_OK;
}

void ink_zx_destroy(ink_zx_screen *screen)
{
    if (screen) {
        inki_release(&screen->allocator, screen);
    }
}

uint8_t *ink_zx_bytes(const ink_zx_screen *screen, size_t *length)
{
    if (length) {
        *length = screen ? inki_zx_length(screen->picture.layout, screen->picture.ulaplus) : 0;
    }
    return screen ? screen->file + (screen->picture.bytes - screen->file) : NULL;
}

ink_zx_layout ink_zx_layout_of(const ink_zx_screen *screen)
{
    return screen ? screen->picture.layout : INK_ZX_LAYOUT_STANDARD;
}

int32_t ink_zx_cell_height(const ink_zx_screen *screen)
{
    return inki_zx_cell_height(ink_zx_layout_of(screen));
}

bool ink_zx_has_ulaplus(const ink_zx_screen *screen)
{
    return screen && screen->picture.ulaplus;
}

bool ink_zx_flashes(const ink_zx_screen *screen)
{
    size_t length;
    const uint8_t *bytes = ink_zx_bytes(screen, &length);
    unsigned bits = 0;
    for (size_t at = INK_ZX_BITMAP_BYTES; at < length; at++) {
        bits |= bytes[at];
    }
    return (bits & INKI_ZX_FLASH) && !ink_zx_has_ulaplus(screen);
}
