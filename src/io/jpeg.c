/* Reading JPEG, through libjpeg, turned upright by its EXIF orientation. */
#include "io/bytes.h"
#include "io/colors.h"
#include "io/readers.h"

#include <setjmp.h>

#include <jpeglib.h>

#include <jerror.h>

/* Real progressive files have about ten. Each costs a pass over the picture, and only a few
 * bytes. */
enum { MOST_SCANS = 100 };

typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    const inki_input *input;
    ink_status status;
    bool ran_out; /* libjpeg has reached the end of the bytes, and made up an end marker */
} decoder;

static _Noreturn void give_up(decoder *state, ink_status status)
{
    state->status = status;
    longjmp(state->escape, 1);
}

static void on_error(j_common_ptr jpeg)
{
    decoder *state = jpeg->client_data;
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) {
        give_up(state, INKI_NO_MEMORY(state->input));
    }
    char message[JMSG_LENGTH_MAX];
    jpeg->err->msg_code = state->ran_out ? JWRN_JPEG_EOF : jpeg->err->msg_code;
    jpeg->err->format_message(jpeg, message);
    size_t left = state->jpeg.src && !state->ran_out
                      ? INKI_MIN(state->jpeg.src->bytes_in_buffer, state->input->length)
                      : 0;
    give_up(state, INKI_BAD_BYTE(state->input, state->input->length - left, "%s", message));
}

/* libjpeg only warns where it has to make pixels up. Those warnings are errors here. */
static void on_message(j_common_ptr jpeg, int level)
{
    decoder *state = jpeg->client_data;
    int code = jpeg->err->msg_code;
    state->ran_out |= code == JWRN_JPEG_EOF;
    bool harmless = code == JWRN_JPEG_EOF || code == JWRN_EXTRANEOUS_DATA ||
                    code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                    code == JWRN_NOT_SEQUENTIAL || code == JWRN_BOGUS_PROGRESSION;
    if (level < 0 && !harmless) {
        on_error(jpeg);
    }
}

static void on_progress(j_common_ptr jpeg)
{
    decoder *state = jpeg->client_data;
    if (state->jpeg.input_scan_number > MOST_SCANS) {
        give_up(state, INKI_REFUSE(state->input, INK_ERROR_LIMIT,
                                   "it has more than the limit of %d scans", MOST_SCANS));
    }
}

static uint32_t read_tiff_number(inki_reader *tiff, size_t bytes, bool big_endian)
{
    uint32_t value = 0;
    for (size_t n = 0; n < bytes; n++) {
        value |= (uint32_t)inki_read_u8(tiff) << 8 * (big_endian ? bytes - 1 - n : n);
    }
    return value;
}

/* EXIF is a small TIFF file, whose first directory may have the orientation, 1 to 8. */
static uint32_t find_orientation(inki_reader tiff)
{
    enum { ORIENTATION = 0x112, SHORT = 3 };
    bool big_endian = inki_read_u8(&tiff) == 'M';
    inki_read_bytes(&tiff, 3);
    uint32_t directory = read_tiff_number(&tiff, 4, big_endian);
    tiff.at = 0;
    inki_read_bytes(&tiff, directory);
    for (uint32_t left = read_tiff_number(&tiff, 2, big_endian); left && !tiff.overrun; left--) {
        inki_reader entry = inki_read_part(&tiff, 12);
        if (read_tiff_number(&entry, 2, big_endian) == ORIENTATION) {
            uint32_t type = read_tiff_number(&entry, 2, big_endian);
            inki_read_bytes(&entry, 4);
            return read_tiff_number(&entry, type == SHORT ? 2 : 4, big_endian);
        }
    }
    return 1;
}

static uint32_t upright_flip(const struct jpeg_decompress_struct *jpeg)
{
    static const uint32_t flips[] = {
        [2] = INK_FLIP_X,        [3] = INK_ROTATE_180, [4] = INK_FLIP_Y,
        [5] = INK_FLIP_DIAGONAL, [6] = INK_ROTATE_90,  [7] = INK_FLIP_DIAGONAL | INK_ROTATE_180,
        [8] = INK_ROTATE_270};
    static const char signature[] = "Exif\0";
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (marker->data_length > sizeof signature &&
            !memcmp(marker->data, signature, sizeof signature)) {
            uint32_t orientation =
                find_orientation((inki_reader){.data = marker->data + sizeof signature,
                                               .end = marker->data_length - sizeof signature});
            return orientation < INKI_COUNT(flips) ? flips[orientation] : 0;
        }
    }
    return 0;
}

/* Adobe's files, which nearly all CMYK ones are, store each ink inverted. */
static ink_rgba color_of_inks(const uint8_t *inks, bool inverted)
{
    unsigned flip = inverted ? 0 : 255;
    unsigned white = inks[3] ^ flip;
    return (ink_rgba){inki_mul(inks[0] ^ flip, white), inki_mul(inks[1] ^ flip, white),
                      inki_mul(inks[2] ^ flip, white), 255};
}

/* Line `line` of the file becomes a row or a column of the surface, in either direction. */
static void place_line(const struct jpeg_decompress_struct *jpeg, const uint8_t *in, int32_t line,
                       uint32_t flip, ink_surface *surface)
{
    bool column = flip & INK_FLIP_DIAGONAL;
    ptrdiff_t bytes = inki_pixel_bytes(ink_surface_format(surface));
    ptrdiff_t right = flip & INK_FLIP_X ? -bytes : bytes;
    ptrdiff_t down = ink_surface_stride(surface) * (flip & INK_FLIP_Y ? -1 : 1);
    uint8_t *start = ink_surface_row(surface, down < 0 ? ink_surface_height(surface) - 1 : 0) +
                     (right < 0 ? (ink_surface_width(surface) - 1) * bytes : 0) +
                     line * (column ? right : down);
    for (ptrdiff_t x = 0; x < (ptrdiff_t)jpeg->output_width; x++, in += jpeg->output_components) {
        uint8_t *out = start + x * (column ? down : right);
        if (jpeg->out_color_space == JCS_CMYK) {
            inki_store_pixel(out, INK_FORMAT_RGBA32, color_of_inks(in, jpeg->saw_Adobe_marker));
        } else if (bytes == 4) {
            inki_store_pixel(out, INK_FORMAT_RGBA32, (ink_rgba){in[0], in[1], in[2], 255});
        } else {
            out[0] = in[0];
            out[1] = 255;
        }
    }
}

/* Whether a file with no end marker had all its scans. One that stops inside a scan has been
 * refused already, unless it is arithmetically coded, where that cannot be told. */
static bool has_every_scan(const struct jpeg_decompress_struct *jpeg)
{
    bool whole = !jpeg->arith_code;
    for (int component = 0; component < jpeg->num_components; component++) {
        whole = whole && jpeg->comp_info[component].quant_table;
        for (int n = 0; jpeg->progressive_mode && n < DCTSIZE2; n++) {
            whole = whole && jpeg->coef_bits[component][n] == 0;
        }
    }
    return whole;
}

static ink_status decode(decoder *state, ink_surface **surface)
{
    struct jpeg_decompress_struct *jpeg = &state->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &state->progress;
    jpeg_mem_src(jpeg, state->input->data, (unsigned long)state->input->length);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(jpeg, TRUE);
    uint32_t flip = state->input->as_stored ? 0 : upright_flip(jpeg);
    bool turned = flip & INK_FLIP_DIAGONAL;
    bool grey = jpeg->num_components == 1;
    jpeg->out_color_space = grey ? JCS_GRAYSCALE : jpeg->num_components == 4 ? JCS_CMYK : JCS_RGB;
    ink_status status =
        inki_input_surface(state->input, surface, turned ? jpeg->image_height : jpeg->image_width,
                           turned ? jpeg->image_width : jpeg->image_height,
                           grey ? INK_FORMAT_GREY_ALPHA : INK_FORMAT_RGBA32, NULL, 0);
    if (status) {
        return status;
    }
    jpeg_start_decompress(jpeg);
    JSAMPARRAY samples =
        jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, 4 * jpeg->output_width, 1);
    for (int32_t line = 0; line < (int32_t)jpeg->output_height; line++) {
        jpeg_read_scanlines(jpeg, samples, 1);
        place_line(jpeg, samples[0], line, flip, *surface);
    }
    if (state->ran_out && !has_every_scan(jpeg)) {
        on_error((j_common_ptr)jpeg);
    }
    return INK_OK;
}

static void decode_or_recover(decoder *state, ink_surface **surface)
{
    if (!setjmp(state->escape)) {
        state->status = decode(state, surface);
    }
}

ink_status inki_jpeg_surface(ink_surface **surface, const inki_input *input)
{
    decoder state = {.input = input, .progress.progress_monitor = on_progress};
    state.jpeg.err = jpeg_std_error(&state.errors);
    state.jpeg.client_data = &state;
    state.errors.error_exit = on_error;
    state.errors.emit_message = on_message;
    decode_or_recover(&state, surface);
    jpeg_destroy_decompress(&state.jpeg);
    return state.status;
}
