/* Loading and saving Spectrum screens. The core library knows what is in the files. */
#include <inkblit/io/zx.h>

#include "io/output.h"
#include "io/readers.h"

/* FLASH swaps every 16 frames, of which there are 50 a second. */
enum { FLASH_TICKS = 16, FLASH_MILLISECONDS = 320 };

static bool zx_format_of(ink_file_format format, ink_zx_format *found)
{
    static const ink_file_format formats[] = {[INK_ZX_FORMAT_SCR] = INK_FILE_SCR,
                                              [INK_ZX_FORMAT_MLT] = INK_FILE_MLT,
                                              [INK_ZX_FORMAT_IFL] = INK_FILE_IFL,
                                              [INK_ZX_FORMAT_TAP] = INK_FILE_TAP};
    for (size_t n = 0; n < INKI_COUNT(formats); n++) {
        if (formats[n] == format) {
            *found = (ink_zx_format)n;
            return true;
        }
    }
    return false;
}

static ink_status read_screen(ink_zx_screen **screen, const inki_input *input)
{
    ink_zx_format format = INK_ZX_FORMAT_SCR;
    if (input->format && !zx_format_of(input->format, &format)) {
        return inki_wrong_format(input, "a Spectrum screen");
    }
    return inki_input_blame(
        input, ink_zx_create(screen, INK_ZX(.bytes = input->data, .length = input->length,
                                            .format = format, .allocator = input->options.allocator,
                                            .error = input->options.error)));
}

ink_status ink_zx_load(ink_zx_screen **screen, const char *path, const ink_load_options *options)
{
    if (!screen) {
        return INK_ERROR_ARGUMENT;
    }
    *screen = NULL;
    inki_input input;
    ink_status status = inki_input_open(&input, path, options);
    status = status ? status : read_screen(screen, &input);
    inki_input_close(&input);
    return status;
}

static ink_status write_screen(inki_output *output, const ink_zx_screen *screen)
{
    ink_zx_format format;
    if (!zx_format_of(output->format, &format)) {
        return inki_cannot_save(output, "a Spectrum screen", ".scr, .mlt, .ifl or .tap");
    }
    size_t length;
    ink_error cause;
    ink_status status = ink_zx_encode(screen, format, NULL, 0, &length, &cause);
    if (status) {
        return INKI_FAIL(output->options.error, status, "%s: %.200s", output->path, cause.message);
    }
    uint8_t *room = inki_output_extend(output, length);
    return room ? ink_zx_encode(screen, format, room, length, &length, NULL) : INK_ERROR_MEMORY;
}

ink_status ink_zx_save(const ink_zx_screen *screen, const char *path,
                       const ink_save_options *options)
{
    inki_output output;
    ink_status status = inki_output_open(&output, path, options);
    status = status ? status : write_screen(&output, screen);
    return inki_output_close(&output, status);
}

static ink_status show_screen(ink_surface **surface, const inki_input *input,
                              const ink_zx_screen *screen, int32_t phase)
{
    ink_palette *palette;
    ink_status status = ink_zx_palette_create(
        &palette, INK_ZX_PALETTE(.screen = screen, .allocator = input->options.allocator));
    if (status) {
        return INKI_NO_MEMORY(input);
    }
    status = inki_input_surface(input, surface, INK_ZX_WIDTH, INK_ZX_HEIGHT, INK_FORMAT_INDEX8,
                                ink_palette_colors(palette), ink_palette_count(palette));
    ink_palette_destroy(palette);
    return status ? status
                  : ink_zx_render(*surface, INK_ZX_VIEW(.screen = screen,
                                                        .tick = (uint32_t)phase * FLASH_TICKS));
}

ink_status inki_zx_surface(ink_surface **surface, const inki_input *input)
{
    ink_zx_screen *screen = NULL;
    ink_status status = read_screen(&screen, input);
    status = status ? status : inki_input_check_frame(input, 2);
    status = status ? status : show_screen(surface, input, screen, input->options.frame);
    ink_zx_destroy(screen);
    return status;
}

ink_status inki_zx_animation(ink_animation *animation, const inki_input *input)
{
    ink_zx_screen *screen = NULL;
    ink_status status = read_screen(&screen, input);
    for (int32_t phase = 0; !status && phase < (ink_zx_flashes(screen) ? 2 : 1); phase++) {
        ink_surface *frame = NULL;
        status = show_screen(&frame, input, screen, phase);
        if (!status) {
            status = inki_input_blame(input, ink_animation_add(animation, frame, FLASH_MILLISECONDS,
                                                               input->options.error));
        }
        ink_surface_destroy(frame);
    }
    ink_zx_destroy(screen);
    return status;
}
