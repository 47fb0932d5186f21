/* Cells: the one-bit picture and the coarse grid of colours that make colour clash. */
#ifndef INKBLIT_CELLS_H
#define INKBLIT_CELLS_H

#include <inkblit/surface.h>

INK_BEGIN_DECLS

typedef struct ink_cells ink_cells;

/* An index here is looked up when presenting. */
typedef struct ink_cell {
    ink_color ink, paper;
    ink_bool blink; /* the Spectrum's FLASH: the two trade places every 16 ticks */
} ink_cell;

/* The bits of a pixel in the mask. */
enum { INK_MASK_INK = 1, INK_MASK_EXEMPT = 2 };

typedef struct ink_cells_options {
    size_t size;
    int32_t width, height;           /* in pixels: those of the canvas's target */
    int32_t cell_width, cell_height; /* default: 8 */
    ink_color ink, paper;            /* what every cell starts as. Default: white on black */
    ink_bool shared_bright; /* The Spectrum's rule: colours are indices 0 to 15, and a cell's two
                               share the BRIGHT bit, 8. The stamped ink sets it, else the paper.
                               A stamped RGB value becomes the nearest of the target's first 16 */
    ink_bool blink;         /* whether every cell starts blinking */
    const ink_allocator *allocator;
    ink_error *error;
} ink_cells_options;
#define INK_CELLS(...) INK_OPTIONS(ink_cells_options, __VA_ARGS__)

/* The mask starts as all paper. */
INK_API ink_status ink_cells_create(ink_cells **cells, const ink_cells_options *options);
INK_API void ink_cells_destroy(ink_cells *cells);

INK_API int32_t ink_cells_columns(const ink_cells *cells);
INK_API int32_t ink_cells_rows(const ink_cells *cells);

/* The pixels of one cell, which may reach past the edge of the picture. */
INK_API ink_rect ink_cells_area(const ink_cells *cells, int32_t column, int32_t row);

/* A cell's colours; all zero outside the grid. */
INK_API ink_cell ink_cells_get(const ink_cells *cells, int32_t column, int32_t row);

/* Sets a cell. An unset colour keeps the cell's own. With `shared_bright`, colours must be
 * indices 0 to 15. */
INK_API ink_status ink_cells_set(ink_cells *cells, int32_t column, int32_t row, ink_cell cell);

/* An indexed surface of INK_MASK_ bits, owned by the cells. Read or write its pixels freely. */
INK_API ink_surface *ink_cells_mask(const ink_cells *cells);

INK_END_DECLS

#endif
