/* Choosing a picture's reader or writer by its format. */
#include "io/palette.h"
#include "io/readers.h"
#include "io/writers.h"

#include <inkblit/io/picture.h>

typedef ink_status surface_reader(ink_surface **surface, const inki_input *input);

static surface_reader *still_reader(ink_file_format format)
{
    switch (format) {
    case INK_FILE_PNG:
        return inki_png_surface;
    case INK_FILE_BMP:
        return inki_bmp_surface;
    case INK_FILE_PCX:
        return inki_pcx_surface;
    case INK_FILE_JPEG:
        return inki_jpeg_surface;
    default:
        return NULL;
    }
}

bool inki_is_plain_picture(ink_file_format format)
{
    return format == INK_FILE_GIF || still_reader(format);
}

static ink_status read_still(ink_surface **surface, const inki_input *input)
{
    surface_reader *read =
        inki_is_palette_file(input->format) ? inki_swatch_surface : still_reader(input->format);
    if (!read) {
        return inki_wrong_format(input, "a picture");
    }
    ink_status status = inki_input_check_frame(input, 1);
    return status ? status : read(surface, input);
}

static surface_reader *reader_for(ink_file_format format)
{
    switch (format) {
    case INK_FILE_GIF:
        return inki_gif_surface;
    case INK_FILE_ASEPRITE:
        return inki_aseprite_surface;
    case INK_FILE_TMX:
    case INK_FILE_TMJ:
        return inki_tiled_surface;
    case INK_FILE_SCR:
    case INK_FILE_MLT:
    case INK_FILE_IFL:
    case INK_FILE_TAP:
        return inki_zx_surface;
    case INK_FILE_CHR:
    case INK_FILE_NES:
    case INK_FILE_NAM:
    case INK_FILE_NSS:
        return inki_nes_surface;
    default:
        return read_still;
    }
}

ink_status inki_read_surface(ink_surface **surface, const inki_input *input)
{
    *surface = NULL;
    ink_status status = input->length ? reader_for(input->format)(surface, input)
                                      : inki_wrong_format(input, "a picture");
    if (status) {
        ink_surface_destroy(*surface);
        *surface = NULL;
    }
    return status;
}

ink_status inki_read_frames(ink_animation *animation, const inki_input *input)
{
    surface_reader *read = input->length ? reader_for(input->format) : read_still;
    if (read == inki_gif_surface) {
        return inki_gif_animation(animation, input);
    }
    if (read == inki_aseprite_surface) {
        return inki_aseprite_animation(animation, input);
    }
    if (read == inki_zx_surface) {
        return inki_zx_animation(animation, input);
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
    switch (output->format) {
    case INK_FILE_PNG:
        return inki_write_png(output, surface);
    case INK_FILE_BMP:
        return inki_write_bmp(output, surface);
    case INK_FILE_GIF:
        return inki_write_gif(output, &(inki_frame){surface, 0}, 1, 1);
    default:
        return inki_cannot_save(output, "a picture", ".png, .gif or .bmp");
    }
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
