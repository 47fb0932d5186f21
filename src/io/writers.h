/* What each format gives ink_surface_save, ink_animation_save and ink_palette_save. */
#ifndef INKI_IO_WRITERS_H
#define INKI_IO_WRITERS_H

#include "io/output.h"

#include <inkblit/io/animation.h>

/* Any of the picture formats. */
ink_status inki_write_surface(inki_output *output, const ink_surface *surface);

ink_status inki_write_png(inki_output *output, const ink_surface *surface);
ink_status inki_write_bmp(inki_output *output, const ink_surface *surface);
ink_status inki_write_gif_still(inki_output *output, const ink_surface *surface);

typedef struct inki_frame {
    const ink_surface *picture;
    uint64_t end; /* milliseconds from the start of the animation to the end of this frame */
} inki_frame;

/* The frames have one size. A single one with no duration makes a still picture. */
ink_status inki_write_gif(inki_output *output, const inki_frame *frames, size_t count,
                          size_t plays);

#endif
