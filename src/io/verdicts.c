/* Judging a file that is being loaded: its errors, its warnings, and the limits on its claims. */
#include "io/format.h"
#include "io/input.h"

/* Any file may have this many pixels, and then this many more for each of its bytes: twice what
 * the densest format, a one-bit PNG, can pack. */
#define FREE_PIXELS ((uint64_t)16 << 20)
#define PIXELS_PER_BYTE 16384

/* A long path gives up its start, so that the cause always fits. What a file says of itself may
 * hold anything, so control characters are kept away from the user's terminal. */
INKI_PRINTF(5, 0)
static void compose(ink_error *into, const char *path, const char *unit, size_t place,
                    const char *format, va_list arguments)
{
    enum { LONGEST_PATH = 400 };
    char cause[sizeof into->message - LONGEST_PATH - 64];
    char where[48] = "";
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    if (unit) {
        (void)snprintf(where, sizeof where, "%s %zu: ", unit, place);
    }
    size_t excess = strlen(path) - INKI_MIN(strlen(path), LONGEST_PATH);
    (void)snprintf(into->message, sizeof into->message, "%s%.*s: %s%s", excess ? "..." : "",
                   LONGEST_PATH, path + excess, where, cause);
    for (char *at = into->message; *at; at++) {
        if ((uint8_t)*at < ' ' || *at == 0x7F) {
            *at = *at == '\t' ? ' ' : '?';
        }
    }
}

void inki_input_explain(const inki_input *input, ink_status status, const char *unit, size_t place,
                        const char *format, ...)
{
    ink_error *error = input->options.error;
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        compose(error, input->path, unit, place, format, arguments);
        va_end(arguments);
        error->status = status;
    }
}

void inki_input_warn(const inki_input *input, const char *format, ...)
{
    if (input->options.warn) {
        ink_error warning;
        va_list arguments;
        va_start(arguments, format);
        compose(&warning, input->path, NULL, 0, format, arguments);
        va_end(arguments);
        input->options.warn(input->options.user, warning.message);
    }
}

ink_status inki_input_blame(const inki_input *input, ink_status status)
{
    if (status && input->options.error) {
        inki_input_explain(input, status, NULL, 0, "%s", input->options.error->message);
    }
    return status;
}

ink_status inki_wrong_format(const inki_input *input, const char *wanted)
{
    if (!input->length) {
        return INKI_BAD(input, "the file is empty");
    }
    if (!input->format) {
        return INKI_BAD(input,
                        "not %s: neither its content, its extension nor its size (%zu bytes) is "
                        "that of a format that inkblit reads",
                        wanted, input->length);
    }
    return INKI_BAD(input, "it is %s, not %s", inki_format_title(input->format), wanted);
}

ink_status inki_input_check_extent(const inki_input *input, int64_t width, int64_t height)
{
    ink_status status = inki_check_extent(width, height, "the picture", input->options.error);
    if (status) {
        return inki_input_blame(input, status == INK_ERROR_LIMIT ? status : INK_ERROR_DATA);
    }
    size_t most = input->options.max_pixels;
    if (most && (uint64_t)(width * height) > most) {
        return INKI_REFUSE(input, INK_ERROR_LIMIT, "the picture is %lldx%lld: max_pixels is %zu",
                           (long long)width, (long long)height, most);
    }
    return INK_OK;
}

ink_status inki_input_check_budget(const inki_input *input, uint64_t pixels)
{
    uint64_t budget = FREE_PIXELS + (uint64_t)input->length * PIXELS_PER_BYTE;
    if (input->options.max_pixels && input->options.max_pixels < budget) {
        budget = input->options.max_pixels;
    }
    if (pixels > budget) {
        return INKI_REFUSE(input, INK_ERROR_LIMIT,
                           "it claims %llu pixels: the limit for this file of %zu bytes is %llu",
                           (unsigned long long)pixels, input->length, (unsigned long long)budget);
    }
    return INK_OK;
}

ink_status inki_input_check_frame(const inki_input *input, size_t count)
{
    int32_t frame = input->options.frame;
    if (frame < 0 || (size_t)frame >= count) {
        return INKI_REFUSE(input, INK_ERROR_ARGUMENT,
                           "there is no frame %d: it has %zu, numbered from 0", (int)frame, count);
    }
    return INK_OK;
}

ink_status inki_input_surface(const inki_input *input, ink_surface **surface, int64_t width,
                              int64_t height, ink_format format, const ink_rgba *colors,
                              size_t color_count)
{
    const ink_load_options *options = &input->options;
    *surface = NULL;
    ink_status status = inki_input_check_extent(input, width, height);
    status = status ? status : inki_input_check_budget(input, (uint64_t)(width * height));
    if (status) {
        return status;
    }
    ink_palette *palette = NULL;
    if (color_count) {
        status = ink_palette_create(&palette, INK_PALETTE(.colors = colors, .count = color_count,
                                                          .allocator = options->allocator,
                                                          .error = options->error));
    }
    if (!status) {
        status = ink_surface_create(
            surface, INK_SURFACE(.width = (int32_t)width, .height = (int32_t)height,
                                 .format = format, .palette = palette,
                                 .allocator = options->allocator, .error = options->error));
    }
    ink_palette_destroy(palette);
    return inki_input_blame(input, status);
}
