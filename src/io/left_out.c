/* What stands in for a codec that the build has left out. inflate.c has those for zlib and zstd. */
#include "io/format.h"

#define CANNOT_READ(input, library)                                                                \
    INKI_REFUSE(input, INK_ERROR_UNSUPPORTED, "it is %s, and " INKI_BUILT_WITHOUT library,         \
                inki_format_title((input)->format))
#define CANNOT_WRITE(output, library)                                                              \
    INKI_FAIL((output)->options.error, INK_ERROR_UNSUPPORTED,                                      \
              "%s: cannot save %s: " INKI_BUILT_WITHOUT library, (output)->path,                   \
              inki_format_title((output)->format))

#ifdef INKI_WITHOUT_PNG
ink_status inki_png_surface(ink_surface **surface, const inki_input *input)
{
    (void)surface;
    return CANNOT_READ(input, "libpng");
}

ink_status inki_write_png(inki_output *output, const ink_surface *surface)
{
    (void)surface;
    return CANNOT_WRITE(output, "libpng");
}
#endif

#ifdef INKI_WITHOUT_JPEG
ink_status inki_jpeg_surface(ink_surface **surface, const inki_input *input)
{
    (void)surface;
    return CANNOT_READ(input, "libjpeg");
}
#endif

#ifdef INKI_WITHOUT_GIF
ink_status inki_gif_surface(ink_surface **surface, const inki_input *input)
{
    (void)surface;
    return CANNOT_READ(input, "giflib");
}

ink_status inki_gif_animation(ink_animation *animation, const inki_input *input)
{
    (void)animation;
    return CANNOT_READ(input, "giflib");
}

ink_status inki_gif_length(ink_animation_length *length, const inki_input *input)
{
    (void)length;
    return CANNOT_READ(input, "giflib");
}

ink_status inki_write_gif(inki_output *output, const inki_frame *frames, size_t count, size_t plays)
{
    (void)frames, (void)count, (void)plays;
    return CANNOT_WRITE(output, "giflib");
}

ink_status inki_write_gif_still(inki_output *output, const ink_surface *surface)
{
    (void)surface;
    return CANNOT_WRITE(output, "giflib");
}
#endif
