/* What the parts of the CPU back end share. */
#ifndef INKI_CPU_H
#define INKI_CPU_H

#include "core/shade.h"
#include "cpu/backend.h"
#include "cpu/inverse.h"
#include "kernels/loops.h"

typedef struct inki_cpu {
    inki_kernels kernels;
    inki_inverse inverse;
    bool plain_only;
} inki_cpu;

/* plain.c */
void inki_plain_blit(ink_canvas *canvas, const ink_surface *source, const inki_placement *place,
                     const ink_paint *paint, int32_t bank);
void inki_plain_fill(ink_canvas *canvas, ink_rect area, ink_color color, const ink_paint *paint);
void inki_plain_present(const ink_canvas *canvas, ink_surface *window, const ink_view *view);

/* What a texel stores on an indexed target when drawn over and opaque, or -1 with an error on the
 * canvas. */
int32_t inki_opaque_index(ink_canvas *canvas, const inki_shader *shader, inki_texel texel,
                          bool indexed);

/* The colour of a view's border or fade. */
ink_rgba inki_view_color(const ink_view *view, ink_color color);

static inline const ink_palette *inki_line_palette(const ink_view *view, int32_t line)
{
    bool has_own = (size_t)line < view->line_palette_count && view->line_palettes[line];
    return has_own ? view->line_palettes[line] : view->palette;
}

/* Whether a cell's ink and paper have traded places. */
static inline bool inki_is_blinked(ink_cell cell, uint32_t tick)
{
    return cell.blink && tick & 16;
}

#endif
