/* Choosing a picture's reader or writer by its format. */
#include "io/format.h"
#include "io/palette.h"

#include <inkblit/io/picture.h>

bool inki_is_plain_picture(ink_file_format format)
{
    return ink_file_format_kind(format) == INK_FILE_KIND_PICTURE;
}

static ink_status read_frame(ink_surface **surface, const inki_input *input)
{
    const inki_codec *codec = inki_codec_of(input->format);
    if (!input->length || !(codec->read_surface || codec->read_colors)) {
        return inki_wrong_format(input, "a picture");
    }
    ink_status status = codec->read_animation ? INK_OK : inki_input_check_frame(input, 1);
    return status
               ? status
               : (codec->read_colors ? inki_swatch_surface : codec->read_surface)(surface, input);
}

ink_status inki_read_surface(ink_surface **surface, const inki_input *input)
{
    *surface = NULL;
    ink_status status = read_frame(surface, input);
    if (status) {
        ink_surface_destroy(*surface);
        *surface = NULL;
    }
    return status;
}

ink_status inki_read_frames(ink_animation *animation, const inki_input *input)
{
    const inki_codec *codec = inki_codec_of(input->format);
    if (codec->read_animation && input->length) {
        return codec->read_animation(animation, input);
    }
    ink_surface *still;
    ink_status status = inki_read_surface(&still, input);
    return status ? status
                  : inki_input_blame(
                        input, inki_animation_adopt(animation, still, 0, input->options.error));
}

ink_status ink_surface_load(ink_surface **surface, const char *path,
                            const ink_load_options *options)
{
    if (!surface) {
        return INK_ERROR_ARGUMENT;
    }
    *surface = NULL;
    inki_input input;
    ink_status status = inki_input_open(&input, path, options);
    status = status ? status : inki_read_surface(surface, &input);
    inki_input_close(&input);
    return status;
}

ink_status inki_write_surface(inki_output *output, const ink_surface *surface)
{
    const inki_codec *codec = inki_codec_of(output->format);
    return codec->write_surface ? codec->write_surface(output, surface)
                                : inki_cannot_save(output, "a picture", ".png, .gif or .bmp");
}

ink_status ink_surface_save(const ink_surface *surface, const char *path,
                            const ink_save_options *options)
{
    inki_output output;
    ink_status status = inki_output_open(&output, path, options);
    if (!status) {
        status = surface ? inki_write_surface(&output, surface)
                         : inki_nothing_to_save(&output, "surface");
    }
    return inki_output_close(&output, status);
}
