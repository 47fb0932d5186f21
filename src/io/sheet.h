/* Reading the picture that a font or an atlas refers to. */
#ifndef INKI_IO_SHEET_H
#define INKI_IO_SHEET_H

#include "io/readers.h"

/* `pixels` counts those of all the sheets of one load, which share its limit. */
static inline ink_status inki_read_sheet(ink_surface **sheet, const inki_input *parent,
                                         const char *reference, size_t *pixels)
{
    *sheet = NULL;
    size_t limit = parent->options.max_pixels ? parent->options.max_pixels : INK_MAX_PIXELS;
    inki_input input;
    ink_status status = inki_input_open_reference(&input, parent, reference);
    if (status == INK_OK) {
        input.options.max_pixels = limit > *pixels ? limit - *pixels : 1;
        status = inki_is_plain_picture(input.format) || input.format == INK_FILE_ASEPRITE
                     ? inki_read_surface(sheet, &input)
                     : inki_wrong_format(&input, "a PNG, GIF, BMP, PCX, JPEG or Aseprite picture");
    }
    inki_input_close(&input);
    *pixels += (size_t)ink_surface_width(*sheet) * (size_t)ink_surface_height(*sheet);
    return inki_input_blame(parent, status);
}

#endif
