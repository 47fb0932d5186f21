/* Showing a Spectrum screen as the hardware does, and its colours. */
#include "kernels/kernels.h"
#include "machines/bits.h"
#include "machines/zx/screen.h"

enum { ZX_LEVEL = 0xD7, ZX_BRIGHT_LEVEL = 0xFF, ZX_FLASH_TICKS = 16 };

/* Attributes become colours this many rows of cells at a time. */
enum { ZX_BATCH_ROWS = 8 };

static ink_rgba zx_color(int32_t index, int32_t level, int32_t bright_level)
{
    uint8_t lit = (uint8_t)(index & INK_ZX_BRIGHT ? bright_level : level);
    return (ink_rgba){index & INK_ZX_RED ? lit : 0, index & INK_ZX_GREEN ? lit : 0,
                      index & INK_ZX_BLUE ? lit : 0, 255};
}

static uint8_t zx_widen(unsigned three_bits)
{
    return (uint8_t)(three_bits << 5 | three_bits << 2 | three_bits >> 1);
}

/* An entry is GGGRRRBB, and blue's missing bit is the OR of the other two. */
static ink_rgba zx_ulaplus_color(const inki_zx_picture *picture, int32_t index)
{
    unsigned entry = picture->bytes[inki_zx_length(picture->layout, false) + (size_t)index];
    unsigned blue = (entry & 3) << 1 | ((entry & 3) != 0);
    return (ink_rgba){zx_widen(entry >> 2 & 7), zx_widen(entry >> 5), zx_widen(blue), 255};
}

ink_status ink_zx_palette_create(ink_palette **palette, const ink_zx_palette_options *given)
{
    ink_zx_palette_options options;
    ink_status status = INKI_IMPORT(ink_zx_palette_options, error, &options, given);
    if (palette) {
        *palette = NULL;
    }
    if (status) {
        return status;
    }
    if ((uint32_t)options.level > 255 || (uint32_t)options.bright_level > 255) {
        return INKI_FAIL(options.error, INK_ERROR_ARGUMENT,
                         "level and bright_level must be 1 to 255");
    }
    bool ulaplus = options.screen && options.screen->picture.ulaplus;
    int32_t count = ulaplus ? INKI_ZX_ULAPLUS_BYTES : 16;
    ink_rgba colors[INKI_ZX_ULAPLUS_BYTES];
    for (int32_t index = 0; index < count; index++) {
        colors[index] =
            ulaplus ? zx_ulaplus_color(&options.screen->picture, index)
                    : zx_color(index, options.level ? options.level : ZX_LEVEL,
                               options.bright_level ? options.bright_level : ZX_BRIGHT_LEVEL);
    }
    return ink_palette_create(palette,
                              INK_PALETTE(.colors = colors, .count = (size_t)count,
                                          .allocator = options.allocator, .error = options.error));
}

/* What the target stores for a colour. */
static uint32_t zx_stored(const ink_surface *target, const inki_zx_picture *picture,
                          const ink_palette *palette, int32_t index)
{
    if (target->format == INK_FORMAT_INDEX8) {
        return (uint32_t)index;
    }
    ink_rgba color = picture->ulaplus ? zx_ulaplus_color(picture, index)
                     : palette        ? palette->colors[index]
                                      : zx_color(index, ZX_LEVEL, ZX_BRIGHT_LEVEL);
    return inki_word_of(color, target->format);
}

/* The index of each cell's ink, and then of each cell's paper. */
INKI_INLINE void zx_split_attributes(uint8_t *restrict indices, const uint8_t *restrict attributes,
                                     bool ulaplus, uint8_t flashing)
{
    for (size_t column = 0; column < INKI_ZX_COLUMNS; column++) {
        uint8_t ink = inki_zx_ink(attributes[column], ulaplus);
        uint8_t paper = inki_zx_paper(attributes[column], ulaplus);
        bool swapped = attributes[column] & flashing;
        indices[column] = swapped ? paper : ink;
        indices[INKI_ZX_COLUMNS + column] = swapped ? ink : paper;
    }
}

static void zx_list_indices(uint8_t indices[ZX_BATCH_ROWS][2 * INKI_ZX_COLUMNS],
                            const inki_zx_picture *picture, int32_t y, uint32_t tick)
{
    uint8_t plain[INKI_ZX_COLUMNS];
    memset(plain, INKI_ZX_BLACK_ON_WHITE, sizeof plain);
    for (int32_t row = 0; row < ZX_BATCH_ROWS; row++, y += inki_zx_cell_height(picture->layout)) {
        const uint8_t *attributes =
            picture->layout == INK_ZX_LAYOUT_BITMAP
                ? plain
                : picture->bytes + inki_zx_attribute_line(picture->layout, y);
        picture->ulaplus
            ? zx_split_attributes(indices[row], attributes, true, 0)
            : zx_split_attributes(indices[row], attributes, false,
                                  (uint8_t)(tick / ZX_FLASH_TICKS % 2 * INKI_ZX_FLASH));
    }
}

/* The same job as the paint_bits kernel, to an indexed target. */
static void zx_paint_indices(const inki_bit_run *run)
{
    for (ptrdiff_t cell = 0; cell < run->cells; cell++) {
        uint64_t paper = inki_repeat_byte((uint8_t)run->paper[cell]);
        uint64_t change = run->ink[cell] ^ run->paper[cell];
        for (ptrdiff_t y = 0; y < run->height; y++) {
            uint64_t eight =
                paper ^ inki_spread_bits(run->bits[y * run->bits_stride + cell]) * change;
            memcpy(run->dst + y * run->dst_stride + 8 * cell, &eight, sizeof eight);
        }
    }
}

static void zx_paint_screen(const ink_surface *target, ink_point at, const inki_zx_picture *picture,
                            uint32_t tick, const inki_colors *colors, const inki_kernels *kernels)
{
    uint8_t indices[ZX_BATCH_ROWS][2 * INKI_ZX_COLUMNS];
    _Alignas(INKI_LINE) uint32_t words[ZX_BATCH_ROWS][2 * INKI_ZX_COLUMNS];
    inki_blit cells = {
        (uint8_t *)words, (const uint8_t *)indices,
        .table = colors,  .width = sizeof indices,
        .height = 1,      .last_index = picture->ulaplus ? INKI_ZX_ULAPLUS_BYTES - 1 : 15};
    /* The lines of a cell lie 256 bytes apart. */
    inki_bit_run run = {.dst_stride = target->stride,
                        .bits_stride = INK_ZX_PIXEL_OFFSET(0, 1),
                        .cells = INKI_ZX_COLUMNS,
                        .height = inki_zx_cell_height(picture->layout)};
    for (int32_t y = 0; y < INK_ZX_HEIGHT;) {
        zx_list_indices(indices, picture, y, tick);
        kernels->lookup(&cells);
        for (int32_t row = 0; row < ZX_BATCH_ROWS; row++, y += run.height) {
            run.dst = inki_pixel_at(target, at.x, at.y + y);
            run.bits = picture->bytes + INK_ZX_PIXEL_OFFSET(0, y);
            run.ink = words[row];
            run.paper = words[row] + INKI_ZX_COLUMNS;
            (target->format == INK_FORMAT_INDEX8 ? zx_paint_indices : kernels->paint_bits)(&run);
        }
    }
}

static void zx_fill(const ink_surface *target, const inki_kernels *kernels, ink_rect area,
                    uint32_t stored)
{
    for (int32_t y = area.y; y < area.y + area.height && area.width; y++) {
        if (target->format == INK_FORMAT_INDEX8) {
            memset(inki_pixel_at(target, area.x, y), (int)stored, (size_t)area.width);
        } else {
            kernels->fill(inki_pixel_at(target, area.x, y), stored, area.width);
        }
    }
}

static void zx_paint_border(const ink_surface *target, ink_point at, const inki_kernels *kernels,
                            uint32_t stored)
{
    int32_t right = at.x + INK_ZX_WIDTH;
    int32_t bottom = at.y + INK_ZX_HEIGHT;
    zx_fill(target, kernels, (ink_rect){0, 0, target->width, at.y}, stored);
    zx_fill(target, kernels, (ink_rect){0, at.y, at.x, INK_ZX_HEIGHT}, stored);
    zx_fill(target, kernels, (ink_rect){right, at.y, target->width - right, INK_ZX_HEIGHT}, stored);
    zx_fill(target, kernels, (ink_rect){0, bottom, target->width, target->height - bottom}, stored);
}

static ink_status zx_check_view(const ink_surface *target, const ink_zx_view *view)
{
    if (!view->screen == !view->bytes) {
        return INKI_FAIL(view->error, INK_ERROR_ARGUMENT, "give either screen or bytes");
    }
    if (!target || target->format == INK_FORMAT_GREY_ALPHA || target->width < INK_ZX_WIDTH ||
        target->height < INK_ZX_HEIGHT) {
        return INKI_FAIL(view->error, INK_ERROR_ARGUMENT,
                         "the target must be indexed or 32-bit, and at least 256x192");
    }
    return inki_zx_check_border(view->border, view->error);
}

ink_status ink_zx_render(ink_surface *target, const ink_zx_view *given)
{
    ink_zx_view view;
    ink_status status = INKI_IMPORT(ink_zx_view, reserved, &view, given);
    status = status ? status : inki_refuse_reserved(view.reserved, "ink_zx_view", view.error);
    status = status ? status : zx_check_view(target, &view);
    if (status) {
        return status;
    }
    inki_zx_picture picture =
        view.screen ? view.screen->picture : (inki_zx_picture){.bytes = view.bytes};
    inki_kernels kernels;
    inki_kernels_select(&kernels, view.cpu);
    inki_colors colors;
    for (int32_t index = 0; index < (picture.ulaplus ? INKI_ZX_ULAPLUS_BYTES : 16); index++) {
        inki_set_color(
            &colors, (size_t)index,
            zx_stored(target, &picture, view.palette ? view.palette : target->palette, index));
    }
    ink_point at = {(target->width - INK_ZX_WIDTH) / 2, (target->height - INK_ZX_HEIGHT) / 2};
    zx_paint_screen(target, at, &picture, view.tick, &colors, &kernels);
    /* The border is the paper of that number, never bright. */
    zx_paint_border(target, at, &kernels,
                    colors.words[inki_zx_paper((view.border & 7) << 3, picture.ulaplus)]);
    return INK_OK;
}
