#include "objects/objects.h"

enum { SHARED_BRIGHT_BIT = 8, SHARED_BRIGHT_COLORS = 16 };

static bool cells_can_hold(bool shared_bright, ink_color color)
{
    if (!shared_bright || color == INK_UNSET) {
        return inki_color_is_valid(color);
    }
    return INK_IS_INDEX(color) && INK_COLOR_VALUE(color) < SHARED_BRIGHT_COLORS;
}

static void stamp_cell(ink_cell *cell, inki_stamp stamp, bool shared_bright)
{
    cell->ink = stamp.ink ? stamp.ink : cell->ink;
    cell->paper = stamp.paper ? stamp.paper : cell->paper;
    if (shared_bright && (stamp.ink || stamp.paper)) {
        ink_color bright = (stamp.ink ? stamp.ink : stamp.paper) & SHARED_BRIGHT_BIT;
        cell->ink = (cell->ink & ~(ink_color)SHARED_BRIGHT_BIT) | bright;
        cell->paper = (cell->paper & ~(ink_color)SHARED_BRIGHT_BIT) | bright;
    }
    if (stamp.blink != INK_BLINK_KEEP) {
        cell->blink = stamp.blink == INK_BLINK_ON;
    }
}

static ink_status check_cells_options(const ink_cells_options *options)
{
    if (options->cell_width < 0 || options->cell_height < 0 || options->cell_width > INK_MAX_SIDE ||
        options->cell_height > INK_MAX_SIDE) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT,
                         "cell_width and cell_height must be from 1 to 32768");
    }
    if (!cells_can_hold(options->shared_bright, options->ink) ||
        !cells_can_hold(options->shared_bright, options->paper)) {
        return INKI_FAIL(options->error, INK_ERROR_ARGUMENT, "the cells' ink and paper must be %s",
                         options->shared_bright ? "INK_INDEX(0) to INK_INDEX(15)"
                                                : "made by INK_RGB or INK_INDEX");
    }
    return inki_check_extent(options->width, options->height, "the cells' picture", options->error);
}

static ink_cell first_cell_state(const ink_cells_options *options)
{
    ink_cell cell = {INK_RGB(0xFFFFFF), INK_RGB(0), options->blink != 0};
    if (options->shared_bright) {
        cell = (ink_cell){INK_INDEX(7), INK_INDEX(0), cell.blink};
    }
    stamp_cell(&cell, (inki_stamp){options->ink, options->paper, INK_BLINK_KEEP},
               options->shared_bright);
    return cell;
}

ink_status ink_cells_create(ink_cells **cells, const ink_cells_options *options)
{
    if (!cells) {
        return INK_ERROR_ARGUMENT;
    }
    *cells = NULL;
    ink_cells_options full;
    ink_status status = INKI_IMPORT(ink_cells_options, error, &full, options);
    options = &full;
    status = status ? status : check_cells_options(options);
    if (status != INK_OK) {
        return status;
    }
    ink_cells *made = inki_allocate(options->allocator, 1, sizeof *made);
    if (!made) {
        return inki_out_of_memory(options->error);
    }
    *made = (ink_cells){.cell_width = options->cell_width ? options->cell_width : 8,
                        .cell_height = options->cell_height ? options->cell_height : 8,
                        .first_state = first_cell_state(options),
                        .shared_bright = options->shared_bright,
                        .allocator = inki_allocator(options->allocator)};
    made->columns = (options->width + made->cell_width - 1) / made->cell_width;
    made->rows = (options->height + made->cell_height - 1) / made->cell_height;
    size_t count = (size_t)made->columns * (size_t)made->rows;
    made->grid = inki_allocate(options->allocator, count, sizeof *made->grid);
    status = ink_surface_create(&made->mask,
                                INK_SURFACE(.width = options->width, .height = options->height,
                                            .allocator = options->allocator));
    if (!made->grid || status != INK_OK) {
        ink_cells_destroy(made);
        return inki_out_of_memory(options->error);
    }
    for (size_t n = 0; n < count; n++) {
        made->grid[n] = made->first_state;
    }
    *cells = made;
    return INK_OK;
}

void ink_cells_destroy(ink_cells *cells)
{
    if (cells) {
        ink_surface_destroy(cells->mask);
        inki_release(&cells->allocator, cells->grid);
        inki_release(&cells->allocator, cells);
    }
}

int32_t ink_cells_columns(const ink_cells *cells)
{
    return cells ? cells->columns : 0;
}

int32_t ink_cells_rows(const ink_cells *cells)
{
    return cells ? cells->rows : 0;
}

static bool is_in_grid(const ink_cells *cells, int32_t column, int32_t row)
{
    return cells && column >= 0 && row >= 0 && column < cells->columns && row < cells->rows;
}

ink_rect ink_cells_area(const ink_cells *cells, int32_t column, int32_t row)
{
    if (!is_in_grid(cells, column, row)) {
        return (ink_rect){0};
    }
    return (ink_rect){column * cells->cell_width, row * cells->cell_height, cells->cell_width,
                      cells->cell_height};
}

ink_cell ink_cells_get(const ink_cells *cells, int32_t column, int32_t row)
{
    return is_in_grid(cells, column, row) ? cells->grid[row * cells->columns + column]
                                          : (ink_cell){0};
}

ink_status ink_cells_set(ink_cells *cells, int32_t column, int32_t row, ink_cell cell)
{
    if (!is_in_grid(cells, column, row) || !cells_can_hold(cells->shared_bright, cell.ink) ||
        !cells_can_hold(cells->shared_bright, cell.paper)) {
        return INK_ERROR_ARGUMENT;
    }
    inki_stamp stamp = {cell.ink, cell.paper, cell.blink ? INK_BLINK_ON : INK_BLINK_OFF};
    stamp_cell(&cells->grid[row * cells->columns + column], stamp, cells->shared_bright);
    return INK_OK;
}

ink_surface *ink_cells_mask(const ink_cells *cells)
{
    return cells ? cells->mask : NULL;
}

ink_color inki_cell_color(const ink_cells *cells, const ink_palette *palette, ink_color color)
{
    if (cells_can_hold(cells->shared_bright, color)) {
        return color;
    }
    size_t count = INK_IS_RGB(color) ? ink_palette_count(palette) : 0;
    ink_color nearest = INK_UNSET;
    int32_t least = INT32_MAX;
    for (size_t index = 0; index < INKI_MIN(count, SHARED_BRIGHT_COLORS); index++) {
        int32_t distance = inki_distance(palette->colors[index], inki_opaque(color));
        if (distance < least) {
            least = distance;
            nearest = INK_INDEX(index);
        }
    }
    return nearest;
}

void inki_stamp_area(ink_cells *cells, ink_rect area, inki_stamp stamp)
{
    if (area.width == 0) {
        return;
    }
    int32_t first_column = area.x / cells->cell_width;
    int32_t last_column = (area.x + area.width - 1) / cells->cell_width;
    int32_t last_row = (area.y + area.height - 1) / cells->cell_height;
    for (int32_t row = area.y / cells->cell_height; row <= last_row; row++) {
        for (int32_t column = first_column; column <= last_column; column++) {
            stamp_cell(&cells->grid[row * cells->columns + column], stamp, cells->shared_bright);
        }
    }
}
