/* Palette files. */
#ifndef INKI_IO_PALETTE_H
#define INKI_IO_PALETTE_H

#include "io/colors.h"
#include "io/input.h"
#include "io/output.h"

/* Each appends the file's entries to an empty list. */
ink_status inki_read_gpl(inki_colors *colors, const inki_input *input);
ink_status inki_read_jasc(inki_colors *colors, const inki_input *input);
ink_status inki_read_hex(inki_colors *colors, const inki_input *input); /* and Paint.NET */
ink_status inki_read_pal(inki_colors *colors, const inki_input *input); /* JASC, or why it is not */
ink_status inki_read_riff(inki_colors *colors, const inki_input *input);
ink_status inki_read_rgb(inki_colors *colors, const inki_input *input);
ink_status inki_read_vga(inki_colors *colors, const inki_input *input);
ink_status inki_read_nes_numbers(inki_colors *colors, const inki_input *input);
ink_status inki_read_act(inki_colors *colors, const inki_input *input);

/* A palette that is being saved. */
typedef struct inki_entries {
    const ink_rgba *colors; /* 256, opaque black past the count */
    size_t count;
    size_t see_through; /* how many are not opaque */
} inki_entries;

void inki_write_gpl(inki_output *output, inki_entries list);
void inki_write_jasc(inki_output *output, inki_entries list);
void inki_write_hex(inki_output *output, inki_entries list);
void inki_write_paint_net(inki_output *output, inki_entries list);
void inki_write_c(inki_output *output, inki_entries list);
void inki_write_riff(inki_output *output, inki_entries list);
void inki_write_raw(inki_output *output, inki_entries list);
void inki_write_act(inki_output *output, inki_entries list);

/* Makes an indexed picture with a square for each entry. */
ink_status inki_swatch_create(ink_surface **surface, const ink_palette *palette,
                              const ink_allocator *allocator, ink_error *error);

/* The same, of a palette file. */
ink_status inki_swatch_surface(ink_surface **surface, const inki_input *input);

#endif
