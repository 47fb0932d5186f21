/* The Spectrum canvas: making one, drawing a screen on it, and taking a screen from it. */
#include "canvas/backend.h"
#include "machines/bits.h"
#include "machines/zx/screen.h"
#include "paint/shade.h"

/* A screen is drawn in bands of a third, to keep the stack small. The gap is no colour's index. */
enum { ZX_BAND_LINES = 64, ZX_GAP = 255 };

static ink_status zx_make_cells(ink_cells **cells, const ink_zx_canvas_options *options)
{
    bool ulaplus = ink_zx_has_ulaplus(options->screen);
    ink_color black = INK_INDEX(ulaplus ? 8 : INK_ZX_BLACK);
    return ink_cells_create(
        cells,
        INK_CELLS(.width = INK_ZX_WIDTH, .height = INK_ZX_HEIGHT, .cell_width = 8,
                  .cell_height = ink_zx_cell_height(options->screen),
                  .ink = options->ink ? options->ink : INK_INDEX(INK_ZX_WHITE),
                  .paper = options->paper ? options->paper : black, .shared_bright = !ulaplus,
                  .allocator = options->allocator, .error = options->error));
}

static ink_status zx_make_canvas(ink_canvas **canvas, const ink_zx_canvas_options *options,
                                 ink_palette *palette)
{
    size_t needed = ink_zx_has_ulaplus(options->screen) ? INKI_ZX_ULAPLUS_BYTES : 16;
    if (ink_palette_count(palette) < needed) {
        return INKI_FAIL(options->error, INK_ERROR_PALETTE,
                         "the palette has %zu colours, but the screen needs %zu",
                         ink_palette_count(palette), needed);
    }
    ink_cells *cells = NULL;
    ink_status status = zx_make_cells(&cells, options);
    if (status) {
        return status;
    }
    status = ink_canvas_create(canvas, INK_CANVAS(.width = INK_ZX_WIDTH, .height = INK_ZX_HEIGHT,
                                                  .format = options->format, .palette = palette,
                                                  .cells = cells, .allocator = options->allocator,
                                                  .error = options->error, .cpu = options->cpu,
                                                  .fill = cells->first_state.paper));
    if (status) {
        ink_cells_destroy(cells);
        return status;
    }
    (*canvas)->owns_cells = true;
    if (options->screen) {
        ink_draw_zx(*canvas, options->screen);
    }
    return ink_canvas_take_error(*canvas, options->error);
}

ink_status ink_zx_canvas_create(ink_canvas **canvas, const ink_zx_canvas_options *given)
{
    ink_zx_canvas_options options;
    ink_status status = INKI_IMPORT(ink_zx_canvas_options, error, &options, given);
    if (!canvas) {
        return INKI_FAIL(options.error, INK_ERROR_ARGUMENT, "the canvas's address is NULL");
    }
    *canvas = NULL;
    ink_palette *own = NULL;
    if (!status && !options.palette) {
        status = ink_zx_palette_create(
            &own, INK_ZX_PALETTE(.level = options.level, .bright_level = options.bright_level,
                                 .screen = options.screen, .allocator = options.allocator,
                                 .error = options.error));
    }
    status = status ? status : zx_make_canvas(canvas, &options, own ? own : options.palette);
    ink_palette_destroy(own);
    if (status) {
        ink_canvas_destroy(*canvas);
        *canvas = NULL;
    }
    return status;
}

/* Draws the ink or the paper of a band. Only a draw's role can write the mask on every back end. */
static void zx_draw_band(ink_canvas *canvas, const inki_zx_picture *picture, int32_t top,
                         ink_role role)
{
    uint8_t pixels[ZX_BAND_LINES][INK_ZX_WIDTH];
    bool inks = role == INK_ROLE_INK;
    for (int32_t line = 0; line < ZX_BAND_LINES; line++) {
        for (int32_t x = 0; x < INK_ZX_WIDTH; x += 8) {
            uint8_t attribute = inki_zx_attribute(picture, x / 8, top + line);
            uint8_t color = inks ? inki_zx_ink(attribute, picture->ulaplus)
                                 : inki_zx_paper(attribute, picture->ulaplus);
            uint8_t bits = inks ? picture->bytes[INK_ZX_PIXEL_OFFSET(x, top + line)] : 0xFF;
            uint64_t drawn = inki_spread_bits(bits) * 0xFF;
            uint64_t eight =
                (inki_repeat_byte(color) & drawn) | (inki_repeat_byte(ZX_GAP) & ~drawn);
            memcpy(&pixels[line][x], &eight, sizeof eight);
        }
    }
    ink_surface band = {.pixels = pixels[0],
                        .stride = INK_ZX_WIDTH,
                        .width = INK_ZX_WIDTH,
                        .height = ZX_BAND_LINES};
    ink_draw(canvas, &band, NULL, 0, top, INK_PAINT(.key = INK_INDEX(ZX_GAP), .role = role));
}

/* Where the camera is between cells, each takes the attribute that is under its middle. */
static void zx_stamp_cells(ink_canvas *canvas, const inki_zx_picture *picture)
{
    ink_cells *cells = canvas->cells;
    int64_t left = -(int64_t)canvas->camera.x;
    int64_t top = -(int64_t)canvas->camera.y;
    ink_rect area =
        inki_clip_edges(canvas->clip, left, top, left + INK_ZX_WIDTH, top + INK_ZX_HEIGHT);
    for (int32_t row = area.y / cells->cell_height; row * cells->cell_height < area.y + area.height;
         row++) {
        for (int32_t column = area.x / 8; column * 8 < area.x + area.width; column++) {
            ink_rect part = inki_intersect(area, ink_cells_area(cells, column, row));
            uint8_t attribute =
                inki_zx_attribute(picture, (part.x + part.width / 2 + canvas->camera.x) / 8,
                                  part.y + part.height / 2 + canvas->camera.y);
            cells->grid[row * cells->columns + column] =
                (ink_cell){INK_INDEX(inki_zx_ink(attribute, picture->ulaplus)),
                           INK_INDEX(inki_zx_paper(attribute, picture->ulaplus)),
                           !picture->ulaplus && (attribute & INKI_ZX_FLASH)};
        }
    }
}

void ink_draw_zx(ink_canvas *canvas, const ink_zx_screen *screen)
{
    if (!canvas) {
        return;
    }
    const ink_cells *cells = canvas->cells;
    if (!screen) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT, "the screen is NULL");
        return;
    }
    if (cells && (cells->cell_width != 8 || ink_zx_cell_height(screen) % cells->cell_height)) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT,
                         "the screen has cells of 8x%d, which the canvas's %dx%d cannot show",
                         (int)ink_zx_cell_height(screen), (int)cells->cell_width,
                         (int)cells->cell_height);
        return;
    }
    if (cells && cells->shared_bright && screen->picture.ulaplus) {
        INKI_CANVAS_FAIL(canvas, INK_ERROR_ARGUMENT,
                         "a ULAplus screen needs cells without shared_bright");
        return;
    }
    for (int32_t top = 0; top < INK_ZX_HEIGHT; top += ZX_BAND_LINES) {
        zx_draw_band(canvas, &screen->picture, top, INK_ROLE_PAPER);
        zx_draw_band(canvas, &screen->picture, top, INK_ROLE_INK);
    }
    if (cells) {
        zx_stamp_cells(canvas, &screen->picture);
    }
}

static ink_cell zx_cell_at(const ink_cells *cells, int32_t x, int32_t y)
{
    return cells->grid[y / cells->cell_height * cells->columns + x / cells->cell_width];
}

/* The attribute that shows a cell, or -1. */
static int32_t zx_attribute_of(ink_cell cell, bool ulaplus)
{
    uint32_t ink = INK_COLOR_VALUE(cell.ink);
    uint32_t paper = INK_COLOR_VALUE(cell.paper);
    uint32_t attribute = (ink & 7) | (paper & 7) << 3;
    if (ulaplus) {
        attribute |= (ink & 0x30) << 2;
    } else {
        attribute |= (ink & INK_ZX_BRIGHT) << 3 | (cell.blink ? INKI_ZX_FLASH : 0);
    }
    bool shown = cell.ink == INK_INDEX(inki_zx_ink(attribute, ulaplus)) &&
                 cell.paper == INK_INDEX(inki_zx_paper(attribute, ulaplus)) &&
                 !(ulaplus && cell.blink);
    return shown ? (int32_t)attribute : -1;
}

static ink_status zx_capture_attributes(uint8_t *bytes, const inki_zx_picture *picture,
                                        const ink_cells *cells, ink_error *error)
{
    int32_t height = inki_zx_cell_height(picture->layout);
    for (int32_t y = 0; y < INK_ZX_HEIGHT; y += height) {
        for (int32_t x = 0; x < INK_ZX_WIDTH; x += 8) {
            int32_t attribute = zx_attribute_of(zx_cell_at(cells, x, y), picture->ulaplus);
            if (attribute < 0) {
                return INKI_FAIL(
                    error, INK_ERROR_UNSUPPORTED, "the cell at %d,%d needs %s", (int)x, (int)y,
                    picture->ulaplus ? "an ink and a paper of one ULAplus group, and no FLASH"
                                     : "two indices from 0 to 7, or two from 8 to 15");
            }
            bytes[inki_zx_attribute_line(picture->layout, y) + x / 8] = (uint8_t)attribute;
        }
    }
    return INK_OK;
}

static bool zx_is_ink(const ink_canvas *canvas, int32_t x, int32_t y)
{
    uint8_t mask = *inki_pixel_at(canvas->cells->mask, x, y);
    const ink_palette *palette = canvas->target->palette;
    if (!(mask & INK_MASK_EXEMPT) || !palette) {
        return mask & INK_MASK_INK;
    }
    ink_cell cell = zx_cell_at(canvas->cells, x, y);
    ink_rgba color = ink_surface_color_at(canvas->target, x, y);
    return inki_distance(color, inki_resolve(cell.ink, palette, INKI_WHITE)) <
           inki_distance(color, inki_resolve(cell.paper, palette, INKI_BLACK));
}

static ink_status zx_check_capture(const ink_zx_screen *screen, const ink_canvas *canvas,
                                   ink_error *error)
{
    if (!screen || !canvas) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "screen or canvas is NULL");
    }
    const ink_cells *cells = canvas->cells;
    if (!cells || cells->mask->width != INK_ZX_WIDTH || cells->mask->height != INK_ZX_HEIGHT) {
        return INKI_FAIL(error, INK_ERROR_ARGUMENT, "the canvas must be 256x192 and have cells");
    }
    bool has_attributes = screen->picture.layout != INK_ZX_LAYOUT_BITMAP;
    if (has_attributes &&
        (cells->cell_width % 8 || cells->cell_height % ink_zx_cell_height(screen))) {
        return INKI_FAIL(error, INK_ERROR_UNSUPPORTED,
                         "the canvas has cells of %dx%d, which the screen's 8x%d cannot show",
                         (int)cells->cell_width, (int)cells->cell_height,
                         (int)ink_zx_cell_height(screen));
    }
    return INK_OK;
}

ink_status ink_zx_capture(ink_zx_screen *screen, const ink_canvas *canvas, ink_error *error)
{
    uint8_t bytes[INKI_ZX_MAX_BYTES] = {0};
    ink_status status = zx_check_capture(screen, canvas, error);
    if (!status && screen->picture.layout != INK_ZX_LAYOUT_BITMAP) {
        status = zx_capture_attributes(bytes, &screen->picture, canvas->cells, error);
    }
    if (status) {
        return status;
    }
    for (int32_t y = 0; y < INK_ZX_HEIGHT; y++) {
        for (int32_t x = 0; x < INK_ZX_WIDTH; x++) {
            bytes[INK_ZX_PIXEL_OFFSET(x, y)] |= (uint8_t)(zx_is_ink(canvas, x, y) << (~x & 7));
        }
    }
    memcpy(ink_zx_bytes(screen, NULL), bytes, inki_zx_length(screen->picture.layout, false));
    return INK_OK;
}
