/* PNG, through libpng. Samples are taken as stored: gamma and colour profiles are ignored. */
#include "io/bytes.h"
#include "io/colors.h"
#include "io/inflate.h"
#include "io/readers.h"
#include "io/writers.h"

#include <png.h>

/* What libpng's callbacks share with the function that called setjmp. */
typedef struct session {
    const ink_allocator *allocator;
    const inki_input *input; /* NULL when writing */
    inki_reader reader;
    bool out_of_memory;
    char complaint[200];
} session;

static void *on_allocate(png_structp png, png_alloc_size_t bytes)
{
    session *state = png_get_mem_ptr(png);
    void *block = inki_allocate(state->allocator, bytes, 1);
    state->out_of_memory |= !block;
    return block;
}

static void on_release(png_structp png, void *block)
{
    inki_release(((session *)png_get_mem_ptr(png))->allocator, block);
}

static void on_error(png_structp png, const char *message)
{
    session *state = png_get_error_ptr(png);
    (void)snprintf(state->complaint, sizeof state->complaint, "%s", message);
    png_longjmp(png, 1);
}

/* Warnings wait for success, so that a failure is one message. */
static void on_warning(png_structp png, const char *message)
{
    session *state = png_get_error_ptr(png);
    (void)snprintf(state->complaint, sizeof state->complaint, "%s", message);
}

static void on_read(png_structp png, png_bytep into, size_t count)
{
    session *state = png_get_io_ptr(png);
    const uint8_t *bytes = inki_read_bytes(&state->reader, count);
    if (!bytes) {
        png_error(png, "the file is cut short");
    }
    memcpy(into, bytes, count);
}

static ink_status create_surface(png_structp png, png_infop info, ink_surface **surface,
                                 const inki_input *input)
{
    png_colorp table = NULL;
    png_bytep alphas = NULL;
    int count = 0;
    int alpha_count = 0;
    ink_format format = INK_FORMAT_INDEX8;
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
        png_get_PLTE(png, info, &table, &count);
        png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    } else {
        bool colored = png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR;
        format = colored ? INK_FORMAT_RGBA32 : INK_FORMAT_GREY_ALPHA;
    }
    ink_rgba colors[INK_MAX_COLORS];
    for (int n = 0; n < count; n++) {
        colors[n] = (ink_rgba){table[n].red, table[n].green, table[n].blue,
                               n < alpha_count ? alphas[n] : 255};
    }
    return inki_input_surface(input, surface, png_get_image_width(png, info),
                              png_get_image_height(png, info), format, colors, (size_t)count);
}

static ink_status check_claims(png_structp png, png_infop info, const inki_input *input)
{
    uint32_t width = png_get_image_width(png, info);
    uint32_t height = png_get_image_height(png, info);
    ink_status status = inki_input_check_extent(input, width, height);
    if (!status && (uint64_t)png_get_rowbytes(png, info) * height >
                       (uint64_t)input->length * INKI_DEFLATE_MAX_RATIO) {
        return INKI_BAD(input, "the file is cut short: %zu bytes cannot hold %ux%u pixels",
                        input->length, width, height);
    }
    return status;
}

static ink_status decode(png_structp png, png_infop info, ink_surface **surface,
                         const inki_input *input)
{
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Skips every chunk but IHDR, PLTE, tRNS and IDAT, so that none can be a bomb. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(png, PNG_CRC_DEFAULT, PNG_CRC_WARN_DISCARD);
    png_read_info(png, info);
    ink_status status = check_claims(png, info, input);
    status = status ? status : create_surface(png, info, surface, input);
    if (status) {
        return status;
    }
    if (ink_surface_format(*surface) == INK_FORMAT_INDEX8) {
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int32_t y = 0; y < ink_surface_height(*surface); y++) {
            png_read_row(png, ink_surface_row(*surface, y), NULL);
        }
    }
    return INK_OK;
}

static ink_status decode_or_recover(png_structp png, png_infop info, ink_surface **surface,
                                    session *state)
{
    if (setjmp(png_jmpbuf(png))) {
        return state->out_of_memory
                   ? INKI_NO_MEMORY(state->input)
                   : INKI_BAD_BYTE(state->input, state->reader.at, "%s", state->complaint);
    }
    png_set_read_fn(png, state, on_read);
    return decode(png, info, surface, state->input);
}

ink_status inki_png_surface(ink_surface **surface, const inki_input *input)
{
    session state = {
        .allocator = input->options.allocator, .input = input, .reader = inki_reader_of(input)};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &state, on_error, on_warning,
                                               &state, on_allocate, on_release);
    png_infop info = png_create_info_struct(png);
    ink_status status =
        info ? decode_or_recover(png, info, surface, &state) : INKI_NO_MEMORY(input);
    png_destroy_read_struct(&png, &info, NULL);
    /* libpng carries on without a chunk that it has no memory for, and that might be tRNS. */
    if (!status && state.out_of_memory) {
        return INKI_NO_MEMORY(input);
    }
    if (!status && state.complaint[0]) {
        inki_input_warn(input, "%s", state.complaint);
    }
    return status;
}

static void on_write(png_structp png, png_bytep bytes, size_t count)
{
    inki_write(png_get_io_ptr(png), bytes, count);
}

static void on_flush(png_structp png)
{
    (void)png;
}

static void set_palette(png_structp png, png_infop info, const ink_surface *surface)
{
    inki_colors colors = inki_colors_of(surface);
    png_color table[INK_MAX_COLORS];
    png_byte alphas[INK_MAX_COLORS];
    int alpha_count = 0;
    for (int n = 0; n < (int)colors.count; n++) {
        table[n] = (png_color){colors.entries[n].r, colors.entries[n].g, colors.entries[n].b};
        alphas[n] = colors.entries[n].a;
        alpha_count = alphas[n] < 255 ? n + 1 : alpha_count;
    }
    png_set_PLTE(png, info, table, (int)colors.count);
    if (alpha_count) {
        png_set_tRNS(png, info, alphas, alpha_count, NULL);
    }
}

static void encode(png_structp png, png_infop info, const ink_surface *surface, bool fast)
{
    static const int color_types[] = {[INK_FORMAT_INDEX8] = PNG_COLOR_TYPE_PALETTE,
                                      [INK_FORMAT_GREY_ALPHA] = PNG_COLOR_TYPE_GRAY_ALPHA,
                                      [INK_FORMAT_RGBA32] = PNG_COLOR_TYPE_RGBA,
                                      [INK_FORMAT_BGRA32] = PNG_COLOR_TYPE_RGBA,
                                      [INK_FORMAT_RGBX32] = PNG_COLOR_TYPE_RGB,
                                      [INK_FORMAT_BGRX32] = PNG_COLOR_TYPE_RGB};
    ink_format format = ink_surface_format(surface);
    png_set_IHDR(png, info, (png_uint_32)ink_surface_width(surface),
                 (png_uint_32)ink_surface_height(surface), 8, color_types[format],
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (format == INK_FORMAT_INDEX8) {
        set_palette(png, info, surface);
    }
    if (fast) {
        png_set_compression_level(png, 1);
        png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    }
    png_write_info(png, info);
    if (inki_is_blue_first(format)) {
        png_set_bgr(png);
    }
    if (inki_ignores_alpha(format)) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    for (int32_t y = 0; y < ink_surface_height(surface); y++) {
        png_write_row(png, ink_surface_row(surface, y));
    }
    png_write_end(png, NULL);
}

/* With a valid surface, and a writer that never fails, only memory can run out. */
static bool encode_or_recover(png_structp png, png_infop info, inki_output *output,
                              const ink_surface *surface)
{
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_write_fn(png, output, on_write, on_flush);
    encode(png, info, surface, output->options.fast);
    return true;
}

ink_status inki_write_png(inki_output *output, const ink_surface *surface)
{
    session state = {.allocator = output->options.allocator};
    png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &state, on_error, on_warning,
                                                &state, on_allocate, on_release);
    png_infop info = png_create_info_struct(png);
    bool written = info && encode_or_recover(png, info, output, surface);
    png_destroy_write_struct(&png, &info);
    return written && !state.out_of_memory ? INK_OK : INK_ERROR_MEMORY;
}
