/* What each format gives ink_surface_load, ink_animation_load and ink_palette_load.
 *
 * A surface reader gives frame input->options.frame, and an animation reader appends every frame.
 * On failure either may leave a half-made object for its caller to destroy. */
#ifndef INKI_IO_READERS_H
#define INKI_IO_READERS_H

#include "io/input.h"

#include <inkblit/io/animation.h>

/* Any format, for a picture that another file refers to. */
ink_status inki_read_surface(ink_surface **surface, const inki_input *input);
ink_status inki_read_palette(ink_palette **palette, const inki_input *input);

ink_status inki_read_frames(ink_animation *animation, const inki_input *input);

/* Appends a frame without copying it. The animation takes it over, even on failure. */
ink_status inki_animation_adopt(ink_animation *animation, ink_surface *frame, uint32_t milliseconds,
                                ink_error *error);
void inki_animation_set_plays(ink_animation *animation, size_t plays);

/* Checks the length of an animation against the limits, before any frame is made. */
ink_status inki_check_animation(uint64_t frame_count, uint64_t frame_pixels, ink_error *error);

/* Whether the format is PNG, GIF, BMP, PCX or JPEG, none of which refers to another file. */
bool inki_is_plain_picture(ink_file_format format);

ink_status inki_png_surface(ink_surface **surface, const inki_input *input);
ink_status inki_bmp_surface(ink_surface **surface, const inki_input *input);
ink_status inki_pcx_surface(ink_surface **surface, const inki_input *input);
ink_status inki_jpeg_surface(ink_surface **surface, const inki_input *input);

ink_status inki_gif_surface(ink_surface **surface, const inki_input *input);
ink_status inki_gif_animation(ink_animation *animation, const inki_input *input);
ink_status inki_gif_length(ink_animation_length *length, const inki_input *input);

ink_status inki_aseprite_surface(ink_surface **surface, const inki_input *input);
ink_status inki_aseprite_animation(ink_animation *animation, const inki_input *input);
ink_status inki_aseprite_palette(ink_palette **palette, const inki_input *input);

ink_status inki_tiled_surface(ink_surface **surface, const inki_input *input);

ink_status inki_zx_surface(ink_surface **surface, const inki_input *input);
ink_status inki_zx_animation(ink_animation *animation, const inki_input *input);

ink_status inki_nes_surface(ink_surface **surface, const inki_input *input);

#endif
