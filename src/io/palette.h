/* Palette files. */
#ifndef INKI_IO_PALETTE_H
#define INKI_IO_PALETTE_H

#include "io/colors.h"
#include "io/input.h"

bool inki_is_palette_file(ink_file_format format);

/* Each appends the file's entries to an empty list. */
ink_status inki_read_gpl(inki_colors *colors, const inki_input *input);
ink_status inki_read_jasc(inki_colors *colors, const inki_input *input);
ink_status inki_read_hex(inki_colors *colors, const inki_input *input); /* and Paint.NET */

/* Makes an indexed picture with a square for each entry. */
ink_status inki_swatch_create(ink_surface **surface, const ink_palette *palette,
                              const ink_allocator *allocator, ink_error *error);

/* The same, of a palette file. */
ink_status inki_swatch_surface(ink_surface **surface, const inki_input *input);

#endif
