/* Reading a sheet as Spectrum sprites: which pixels are ink, which paper, and of what colours. */
#include "machines/zx/sprites.h"

/* A channel may be this far from the palette's, which admits every customary level. */
enum { ZX_MOST_DEVIATION = 0x40 };

/* The opaque colours of a sheet. Until its cells are sorted, the ink layer holds places here. */
typedef struct zx_census {
    ink_rgba colors[INKI_ZX_CLEAR];
    size_t uses[INKI_ZX_CLEAR];
    uint8_t nearest[INKI_ZX_CLEAR]; /* the Spectrum's index for each */
    int32_t count;
    int32_t paper; /* or -1 */
    bool has_clear;
} zx_census;

static unsigned zx_rgb(ink_rgba color)
{
    return (unsigned)(color.r << 16 | color.g << 8 | color.b);
}

static int32_t zx_lightness(ink_rgba color)
{
    return 3 * color.r + 6 * color.g + color.b;
}

static bool zx_pixel_is(const ink_surface *sheet, int32_t x, int32_t y, ink_color color)
{
    return INK_IS_INDEX(color) ? color == INK_INDEX(*inki_pixel_at(sheet, x, y))
                               : color == INK_RGB(zx_rgb(ink_surface_color_at(sheet, x, y)));
}

/* A colour's place, which is new if need be; INKI_ZX_CLEAR once there is no room. */
static int32_t zx_count_color(zx_census *census, ink_rgba color)
{
    int32_t place = 0;
    while (place < census->count && zx_rgb(census->colors[place]) != zx_rgb(color)) {
        place++;
    }
    if (place < INKI_ZX_CLEAR) {
        census->count += place == census->count;
        census->colors[place] = color;
        census->uses[place]++;
    }
    return place;
}

static ink_status zx_take_census(zx_census *census, ink_zx_sprites *sprites,
                                 const ink_zx_sprites_options *options)
{
    const ink_surface *sheet = options->sheet;
    for (int32_t y = 0; y < sheet->height; y++) {
        for (int32_t x = 0; x < sheet->width; x++) {
            ink_rgba color = ink_surface_color_at(sheet, x, y);
            if (color.a < 128 || zx_pixel_is(sheet, x, y, options->key)) {
                census->has_clear = true;
                continue;
            }
            int32_t place = zx_count_color(census, color);
            if (place == INKI_ZX_CLEAR) {
                return INKI_FAIL(options->error, INK_ERROR_DATA,
                                 "the sheet has over 255 colours, and the Spectrum has 15");
            }
            census->paper = zx_pixel_is(sheet, x, y, options->paper) ? place : census->paper;
            *inki_zx_layer_at(sprites, INKI_ZX_INK, x, y) = (uint8_t)place;
        }
    }
    if (options->paper && census->paper < 0) {
        return INKI_FAIL(options->error, INK_ERROR_DATA,
                         "no opaque pixel of the sheet has the colour given as its paper");
    }
    return INK_OK;
}

static void zx_match_colors(zx_census *census, ink_zx_sprites *sprites, const ink_rgba *spectrum)
{
    for (int32_t place = 0; place < census->count; place++) {
        ink_rgba color = census->colors[place];
        uint8_t best = 0;
        for (uint8_t index = 1; index < 16; index++) {
            bool nearer =
                inki_distance(color, spectrum[index]) < inki_distance(color, spectrum[best]);
            best = nearer ? index : best;
        }
        census->nearest[place] = best;
        ink_rgba found = spectrum[best];
        if (abs(color.r - found.r) > ZX_MOST_DEVIATION ||
            abs(color.g - found.g) > ZX_MOST_DEVIATION ||
            abs(color.b - found.b) > ZX_MOST_DEVIATION) {
            inki_explain(&sprites->inexact, INK_ERROR_DATA,
                         "the sheet has the colour %06x, which the Spectrum does not",
                         zx_rgb(color));
        }
    }
}

static size_t zx_cell_count(const ink_zx_sprites *sprites)
{
    return sprites->count * (size_t)((sprites->width + 7) / 8 * ((sprites->height + 7) / 8));
}

/* Cells are numbered through one frame, and then through the next. */
static ink_rect zx_sheet_cell(const ink_zx_sprites *sprites, size_t number)
{
    int32_t columns = (sprites->width + 7) / 8;
    size_t in_frame = zx_cell_count(sprites) / sprites->count;
    int32_t cell = (int32_t)(number % in_frame);
    return inki_zx_frame_cell(inki_zx_frame(sprites, number / in_frame), cell % columns,
                              cell / columns);
}

/* Finds the places of a cell's ink and paper; INKI_ZX_CLEAR stands for none. */
static ink_status zx_pair_colors(inki_zx_colors *pair, const ink_zx_sprites *sprites,
                                 const zx_census *census, ink_rect cell, ink_error *error)
{
    uint8_t first = INKI_ZX_CLEAR;
    uint8_t second = INKI_ZX_CLEAR;
    for (int32_t y = cell.y; y < cell.y + cell.height; y++) {
        for (int32_t x = cell.x; x < cell.x + cell.width; x++) {
            uint8_t place = *inki_zx_layer_at(sprites, INKI_ZX_INK, x, y);
            if (place == INKI_ZX_CLEAR || place == first || place == second) {
                continue;
            }
            if (second != INKI_ZX_CLEAR) {
                return INKI_FAIL(error, INK_ERROR_DATA,
                                 "the pixel at %d,%d gives its cell a third colour: %06x, after "
                                 "%06x and %06x",
                                 (int)x, (int)y, zx_rgb(census->colors[place]),
                                 zx_rgb(census->colors[second]), zx_rgb(census->colors[first]));
            }
            second = first;
            first = place;
        }
    }
    bool first_is_paper =
        first == census->paper ||
        (second != INKI_ZX_CLEAR && second != census->paper &&
         zx_lightness(census->colors[first]) < zx_lightness(census->colors[second]));
    *pair = first_is_paper ? (inki_zx_colors){second, first} : (inki_zx_colors){first, second};
    return INK_OK;
}

static bool zx_has_mixed_cell(const ink_zx_sprites *sprites, const zx_census *census)
{
    for (size_t number = 0; number < zx_cell_count(sprites); number++) {
        inki_zx_colors pair = {INKI_ZX_CLEAR, INKI_ZX_CLEAR};
        zx_pair_colors(&pair, sprites, census, zx_sheet_cell(sprites, number), NULL);
        if (pair.ink != INKI_ZX_CLEAR && pair.paper != INKI_ZX_CLEAR) {
            return true;
        }
    }
    return false;
}

static int32_t zx_default_paper(const zx_census *census, const ink_zx_sprites *sprites)
{
    int32_t commonest = 0;
    int32_t darkest = 0;
    for (int32_t place = 1; place < census->count; place++) {
        bool darker = zx_lightness(census->colors[place]) < zx_lightness(census->colors[darkest]);
        darkest = darker ? place : darkest;
        commonest = census->uses[place] > census->uses[commonest] ? place : commonest;
    }
    if (!census->has_clear) {
        return commonest;
    }
    bool has_black = census->count > 1 && census->nearest[darkest] == INK_ZX_BLACK;
    return has_black || (census->count == 2 && zx_has_mixed_cell(sprites, census)) ? darkest : -1;
}

static void zx_judge_pair(ink_zx_sprites *sprites, unsigned ink, unsigned paper, ink_rect cell)
{
    bool mixed = ink % INK_ZX_BRIGHT && paper % INK_ZX_BRIGHT && (ink ^ paper) & INK_ZX_BRIGHT;
    if (!sprites->inexact.status && (mixed || ink == paper)) {
        inki_explain(&sprites->inexact, INK_ERROR_DATA, "the cell at %d,%d has %s", (int)cell.x,
                     (int)cell.y,
                     mixed ? "one bright colour and one normal"
                           : "two colours that are the same on the Spectrum");
    }
}

/* Gives each pixel of a cell its layer and its index. */
static ink_status zx_sort_cell(ink_zx_sprites *sprites, const zx_census *census, ink_rect cell,
                               ink_error *error)
{
    inki_zx_colors pair;
    ink_status status = zx_pair_colors(&pair, sprites, census, cell, error);
    if (status) {
        return status;
    }
    if (pair.ink != INKI_ZX_CLEAR && pair.paper != INKI_ZX_CLEAR) {
        zx_judge_pair(sprites, census->nearest[pair.ink], census->nearest[pair.paper], cell);
    }
    for (int32_t y = cell.y; y < cell.y + cell.height; y++) {
        for (int32_t x = cell.x; x < cell.x + cell.width; x++) {
            uint8_t place = *inki_zx_layer_at(sprites, INKI_ZX_INK, x, y);
            if (place != INKI_ZX_CLEAR) {
                *inki_zx_layer_at(sprites, INKI_ZX_INK, x, y) = INKI_ZX_CLEAR;
                *inki_zx_layer_at(sprites, place == pair.ink ? INKI_ZX_INK : INKI_ZX_PAPER, x, y) =
                    census->nearest[place];
            }
        }
    }
    return INK_OK;
}

static bool zx_has_opaque(const ink_zx_sprites *sprites, ink_rect area)
{
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            if (*inki_zx_layer_at(sprites, INKI_ZX_INK, x, y) != INKI_ZX_CLEAR ||
                *inki_zx_layer_at(sprites, INKI_ZX_PAPER, x, y) != INKI_ZX_CLEAR) {
                return true;
            }
        }
    }
    return false;
}

static void zx_add_outline(ink_zx_sprites *sprites, ink_rect frame)
{
    for (int32_t y = frame.y; y < frame.y + frame.height; y++) {
        for (int32_t x = frame.x; x < frame.x + frame.width; x++) {
            if (!zx_has_opaque(sprites, (ink_rect){x, y, 1, 1}) &&
                zx_has_opaque(sprites, inki_intersect(frame, (ink_rect){x - 1, y - 1, 3, 3}))) {
                *inki_zx_layer_at(sprites, INKI_ZX_OUTLINE, x, y) = sprites->paper;
            }
        }
    }
}

static ink_status zx_read_sheet(ink_zx_sprites *sprites, const ink_zx_sprites_options *options)
{
    zx_census census = {.paper = -1};
    ink_palette *own = NULL;
    ink_status status = zx_take_census(&census, sprites, options);
    if (!status && !options->palette) {
        status = ink_zx_palette_create(
            &own, INK_ZX_PALETTE(.allocator = options->allocator, .error = options->error));
    }
    if (status) {
        return status;
    }
    zx_match_colors(&census, sprites, ink_palette_colors(own ? own : options->palette));
    ink_palette_destroy(own);
    census.paper = options->paper ? census.paper : zx_default_paper(&census, sprites);
    sprites->paper = census.paper < 0 ? INK_ZX_BLACK : census.nearest[census.paper];
    if (census.paper < 0 && census.count == 1 && census.nearest[0] == INK_ZX_BLACK) {
        sprites->paper = INK_ZX_WHITE;
    }
    for (size_t number = 0; !status && number < zx_cell_count(sprites); number++) {
        status = zx_sort_cell(sprites, &census, zx_sheet_cell(sprites, number), options->error);
    }
    for (size_t frame = 0; !status && options->outline && frame < sprites->count; frame++) {
        zx_add_outline(sprites, inki_zx_frame(sprites, frame));
    }
    return status;
}

static ink_status zx_make_layers(ink_zx_sprites *sprites, const ink_zx_sprites_options *options)
{
    for (int32_t layer = 0; layer < INKI_ZX_LAYERS; layer++) {
        ink_surface **made = &sprites->layers[layer];
        ink_status status = ink_surface_create(
            made, INK_SURFACE(.width = options->sheet->width, .height = options->sheet->height,
                              .allocator = options->allocator, .error = options->error));
        if (status) {
            return status;
        }
        for (int32_t y = 0; y < (*made)->height; y++) {
            memset(inki_pixel_at(*made, 0, y), INKI_ZX_CLEAR, (size_t)(*made)->width);
        }
    }
    return INK_OK;
}

static bool zx_can_match(const ink_surface *sheet, ink_color color)
{
    return !color || INK_IS_RGB(color) ||
           (INK_IS_INDEX(color) && sheet->format == INK_FORMAT_INDEX8);
}

static ink_status zx_check_sheet(ink_zx_sprites_options *options)
{
    const ink_surface *sheet = options->sheet;
    if (!sheet) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT, "the sheet is NULL");
    }
    options->width = options->width ? options->width : sheet->width;
    options->height = options->height ? options->height : sheet->height;
    if (options->width < 0 || options->height < 0 || sheet->width % options->width ||
        sheet->height % options->height) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "the sheet is %dx%d, which does not divide into frames of %dx%d",
                         (int)sheet->width, (int)sheet->height, (int)options->width,
                         (int)options->height);
    }
    if (!zx_can_match(sheet, options->key) || !zx_can_match(sheet, options->paper)) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "key and paper must be RGB, or indices where the sheet is indexed");
    }
    if (options->palette && ink_palette_count(options->palette) < 16) {
        return INKI_FAIL(options->error, INK_ERROR_PALETTE,
                         "the palette has %zu colours, but the Spectrum has 16",
                         ink_palette_count(options->palette));
    }
    return inki_refuse_reserved(options->reserved, "ink_zx_sprites_options", options->error);
}

ink_status ink_zx_sprites_create(ink_zx_sprites **sprites, const ink_zx_sprites_options *given)
{
    ink_zx_sprites_options options;
    ink_status status = INKI_IMPORT(ink_zx_sprites_options, reserved, &options, given);
    if (!sprites) {
        return INKI_FAIL(options.error, INK_ERROR_ARGUMENT, "the sprites' address is NULL");
    }
    *sprites = NULL;
    status = status ? status : zx_check_sheet(&options);
    if (status) {
        return status;
    }
    ink_zx_sprites *made = inki_allocate(options.allocator, 1, sizeof *made);
    if (!made) {
        return inki_out_of_memory(options.error);
    }
    int32_t columns = options.sheet->width / options.width;
    *made = (ink_zx_sprites){.width = options.width,
                             .height = options.height,
                             .columns = columns,
                             .count =
                                 (size_t)columns * (size_t)(options.sheet->height / options.height),
                             .has_outline = options.outline,
                             .allocator = inki_allocator(options.allocator)};
    status = zx_make_layers(made, &options);
    status = status ? status : zx_read_sheet(made, &options);
    if (status) {
        ink_zx_sprites_destroy(made);
        return status;
    }
    *sprites = made;
    return INK_OK;
}

void ink_zx_sprites_destroy(ink_zx_sprites *sprites)
{
    if (sprites) {
        for (int32_t layer = 0; layer < INKI_ZX_LAYERS; layer++) {
            ink_surface_destroy(sprites->layers[layer]);
        }
        inki_release(&sprites->allocator, sprites);
    }
}

size_t ink_zx_sprites_count(const ink_zx_sprites *sprites)
{
    return sprites ? sprites->count : 0;
}
