/* Loading and saving NES tiles, screens and their parts. */
#include "io/nss.h"
#include "io/output.h"
#include "io/readers.h"

enum { NAMES_BYTES = 960, SHEET_COLUMNS = 16 };

static ink_status keep_bytes(ink_nes_screen *screen, ink_nes_part part, const inki_input *input)
{
    return inki_input_blame(
        input, ink_nes_set_bytes(screen, part, input->data, input->length, input->options.error));
}

static ink_status keep_sibling(ink_nes_screen *screen, ink_nes_part part, const inki_input *input,
                               const char *extension)
{
    inki_input sibling;
    ink_status status = inki_input_open_sibling(&sibling, input, extension);
    status = status ? status : keep_bytes(screen, part, &sibling);
    inki_input_close(&sibling);
    return status;
}

static ink_status create_screen(ink_nes_screen **screen, const inki_input *input)
{
    return ink_nes_create(screen, INK_NES(.allocator = input->options.allocator))
               ? INKI_NO_MEMORY(input)
               : INK_OK;
}

/* Takes one part of a file that holds several. */
static ink_status keep_from_whole(ink_nes_screen *screen, ink_nes_part part,
                                  const inki_input *input)
{
    ink_nes_screen *whole;
    ink_status status = create_screen(&whole, input);
    if (!status) {
        status = input->format == INK_FILE_NSS ? inki_nss_read(whole, input)
                                               : keep_bytes(whole, INK_NES_PART_NAMETABLES, input);
    }
    if (!status) {
        inki_input inside = *input;
        inside.data = ink_nes_bytes(whole, part, &inside.length);
        status = keep_bytes(screen, part, &inside);
    }
    ink_nes_destroy(whole);
    return status;
}

static ink_status keep_from_nam(ink_nes_screen *screen, ink_nes_part part, const inki_input *input)
{
    if (part == INK_NES_PART_CHR || part == INK_NES_PART_PALETTE) {
        return keep_sibling(screen, part, input, part == INK_NES_PART_CHR ? "chr" : "pal");
    }
    if (part == INK_NES_PART_ATTRIBUTES && input->length == NAMES_BYTES) {
        return keep_sibling(screen, part, input, "atr");
    }
    return part == INK_NES_PART_NAMETABLES ? keep_bytes(screen, part, input)
                                           : keep_from_whole(screen, part, input);
}

/* Raw bytes can look like anything, so only formats with a sure signature are turned away. */
static ink_status keep_part(ink_nes_screen *screen, ink_nes_part part, const inki_input *input)
{
    bool in_screens = part <= INK_NES_PART_PALETTE;
    if (input->format == INK_FILE_NAM && in_screens) {
        return keep_from_nam(screen, part, input);
    }
    if (input->format == INK_FILE_NSS && in_screens) {
        return keep_from_whole(screen, part, input);
    }
    if (input->format == INK_FILE_PNG || input->format == INK_FILE_GIF ||
        input->format == INK_FILE_ASEPRITE || input->format == INK_FILE_GPL) {
        return inki_wrong_format(input, "raw NES data");
    }
    return keep_bytes(screen, part, input);
}

/* A screen can be shown without this part, so a file that is not there only earns a warning. */
static ink_status keep_if_present(ink_nes_screen *screen, ink_nes_part part,
                                  const inki_input *input, const char *instead)
{
    ink_error cause;
    inki_input asking = *input;
    asking.options.error = &cause;
    ink_status status = keep_from_nam(screen, part, &asking);
    if (status == INK_ERROR_FILE) {
        inki_input_warn(input, "%s (%s)", instead, cause.message);
        return INK_OK;
    }
    return status ? INKI_FAIL(input->options.error, status, "%s", cause.message) : INK_OK;
}

static ink_status read_nam(ink_nes_screen *screen, const inki_input *input)
{
    ink_status status = keep_from_nam(screen, INK_NES_PART_NAMETABLES, input);
    status = status ? status : keep_from_nam(screen, INK_NES_PART_CHR, input);
    if (!status) {
        status = keep_if_present(screen, INK_NES_PART_ATTRIBUTES, input, "using sub-palette 0");
    }
    return status ? status : keep_if_present(screen, INK_NES_PART_PALETTE, input, "using greys");
}

static ink_status read_screen(ink_nes_screen **screen, const inki_input *input)
{
    ink_status status = create_screen(screen, input);
    if (status) {
        return status;
    }
    switch (input->format) {
    case INK_FILE_NAM:
        return read_nam(*screen, input);
    case INK_FILE_NSS:
        return inki_nss_read(*screen, input);
    case INK_FILE_NES:
        return keep_bytes(*screen, INK_NES_PART_CARTRIDGE, input);
    case INK_FILE_CHR:
        return keep_bytes(*screen, INK_NES_PART_CHR, input);
    default:
        return inki_wrong_format(input, "a NES screen or set of tiles");
    }
}

ink_status ink_nes_load(ink_nes_screen **screen, const char *path, const ink_load_options *options)
{
    if (!screen) {
        return INK_ERROR_ARGUMENT;
    }
    *screen = NULL;
    inki_input input;
    ink_status status = inki_input_open(&input, path, options);
    status = status ? status : read_screen(screen, &input);
    inki_input_close(&input);
    if (status) {
        ink_nes_destroy(*screen);
        *screen = NULL;
    }
    return status;
}

ink_status ink_nes_load_part(ink_nes_screen *screen, ink_nes_part part, const char *path,
                             const ink_load_options *options)
{
    inki_input input;
    ink_status status = inki_input_open(&input, path, options);
    status = status ? status : keep_part(screen, part, &input);
    inki_input_close(&input);
    return status;
}

/* Raw bytes saved as anything else would be misread, or would wipe out a cartridge or a session. */
static bool format_holds(ink_file_format format, ink_nes_part part)
{
    switch (format) {
    case INK_FILE_UNKNOWN:
    case INK_FILE_C:
        return true;
    case INK_FILE_CHR:
        return part == INK_NES_PART_CHR;
    case INK_FILE_NES:
        return part == INK_NES_PART_CARTRIDGE;
    case INK_FILE_NAM:
        return part == INK_NES_PART_NAMETABLES || part == INK_NES_PART_NAMES;
    case INK_FILE_JASC: /* what the extension .pal stands for */
    case INK_FILE_NES_PAL:
    case INK_FILE_RGB:
        return part == INK_NES_PART_PALETTE || part == INK_NES_PART_MASTER;
    default:
        return false;
    }
}

static ink_status choose_part(const inki_output *output, const ink_nes_screen *screen,
                              ink_nes_part *part)
{
    ink_error *error = output->options.error;
    if (output->format == INK_FILE_NES && *part == INK_NES_PART_CHR) {
        *part = INK_NES_PART_CARTRIDGE;
    }
    if (!format_holds(output->format, *part)) {
        return inki_cannot_save(output, "this part of a NES screen",
                                "the part's own extension, such as .chr, .nam, .atr or .pal");
    }
    if (!ink_nes_bytes(screen, *part, NULL)) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "%s: the screen has no %s to save",
                         output->path, *part == INK_NES_PART_CARTRIDGE ? "cartridge" : "such part");
    }
    return INK_OK;
}

ink_status ink_nes_save_part(const ink_nes_screen *screen, ink_nes_part part, const char *path,
                             const ink_save_options *options)
{
    inki_output output;
    ink_status status = inki_output_open(&output, path, options);
    status = status ? status : choose_part(&output, screen, &part);
    size_t length;
    const uint8_t *bytes = ink_nes_bytes(screen, part, &length);
    return status ? status : ink_file_save(bytes, length, path, options);
}

static ink_status add_companion(inki_output *output, const ink_nes_screen *screen,
                                ink_nes_part part, const char *extension)
{
    size_t length;
    const uint8_t *bytes = ink_nes_bytes(screen, part, &length);
    return bytes ? inki_output_companion(output, extension, bytes, length) : INK_OK;
}

ink_status ink_nes_save(const ink_nes_screen *screen, const char *path,
                        const ink_save_options *options)
{
    inki_output output;
    ink_status status = inki_output_open(&output, path, options);
    if (status || !screen) {
        return status ? status : inki_nothing_to_save(&output, "screen");
    }
    if (output.format != INK_FILE_NAM) {
        return output.format == INK_FILE_CHR || output.format == INK_FILE_NES
                   ? ink_nes_save_part(screen, INK_NES_PART_CHR, path, options)
                   : inki_cannot_save(&output, "a NES screen", ".nam, .chr or .nes");
    }
    const ink_nes_state *state = ink_nes_state_of(screen);
    inki_write(&output, state->nametables, state->nametables_length);
    status = add_companion(&output, screen, INK_NES_PART_CHR, "chr");
    status = status ? status : add_companion(&output, screen, INK_NES_PART_PALETTE, "pal");
    return inki_output_close(&output, status);
}

static ink_status show_tiles(ink_surface **surface, const inki_input *input,
                             const ink_nes_state *state)
{
    static const ink_rgba greys[] = {
        {0, 0, 0, 255}, {85, 85, 85, 255}, {170, 170, 170, 255}, {255, 255, 255, 255}};
    int64_t tiles = (int64_t)(state->chr_length / INK_NES_TILE_BYTES);
    ink_status status = inki_input_surface(input, surface, SHEET_COLUMNS * 8,
                                           (tiles + SHEET_COLUMNS - 1) / SHEET_COLUMNS * 8,
                                           INK_FORMAT_INDEX8, greys, INKI_COUNT(greys));
    if (status) {
        return status;
    }
    ink_canvas *canvas;
    status = ink_canvas_create(
        &canvas, INK_CANVAS(.target = *surface, .allocator = input->options.allocator));
    if (!status) {
        ink_draw_chr(canvas, state->chr, state->chr_length, SHEET_COLUMNS, 0, 0, NULL);
        status = ink_canvas_take_error(canvas, NULL);
    }
    ink_canvas_destroy(canvas);
    return status ? INKI_NO_MEMORY(input) : INK_OK;
}

static ink_status show_screen(ink_surface **surface, const inki_input *input,
                              const ink_nes_state *state)
{
    ink_status status = inki_input_surface(input, surface, INK_NES_WIDTH, INK_NES_HEIGHT,
                                           INK_FORMAT_INDEX8, NULL, 0);
    if (status) {
        return status;
    }
    ink_palette *palette;
    if (ink_nes_palette_create(&palette, INK_NES_PALETTE(.allocator = input->options.allocator))) {
        return INKI_NO_MEMORY(input);
    }
    ink_surface_set_palette(*surface, palette);
    ink_palette_destroy(palette);
    return ink_nes_render(*surface, state, NULL);
}

ink_status inki_nes_surface(ink_surface **surface, const inki_input *input)
{
    ink_nes_screen *screen = NULL;
    ink_status status = inki_input_check_frame(input, 1);
    status = status ? status : read_screen(&screen, input);
    if (!status) {
        bool only_tiles = input->format == INK_FILE_CHR || input->format == INK_FILE_NES;
        status = (only_tiles ? show_tiles : show_screen)(surface, input, ink_nes_state_of(screen));
    }
    ink_nes_destroy(screen);
    return status;
}
