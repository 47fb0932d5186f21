/* Outlines: the pixels that a picture leaves alone, but that share a side with one that it
 * draws. */
#include "canvas/pen.h"

enum { OUTLINE_STRIP = 256 };

/* `lines` are the coverage above, on and below line `y`, from one pixel left of `x`. */
static void outline_line(inki_pen *pen, uint8_t *const lines[3], int32_t x, int32_t y,
                         int32_t width)
{
    ink_point points[OUTLINE_STRIP];
    size_t count = 0;
    for (int32_t n = 1; n <= width; n++) {
        points[count] = (ink_point){x + n - 1, y};
        count += (lines[0][n] | lines[2][n] | lines[1][n - 1] | lines[1][n + 1]) & !lines[1][n];
    }
    if (count) {
        inki_pen_points(pen, points, count);
    }
}

/* The colour is drawn as it is: only steps 7 and 8 and the masks are the picture's. */
static ink_paint outline_paint(const ink_canvas *canvas, const ink_paint *given,
                               const inki_paint *paint)
{
    return INK_PAINT_VALUE(.palette = canvas->target->palette || !INK_IS_INDEX(given->outline)
                                          ? NULL
                                          : paint->lookup,
                           .opacity = given->opacity, .blend = given->blend,
                           .blend_table = given->blend_table,
                           .role = inki_backing_role(given->role), .pattern = given->pattern,
                           .stencil = given->stencil, .stencil_indices = given->stencil_indices,
                           .stencil_index_count = given->stencil_index_count,
                           .stencil_inverted = given->stencil_inverted);
}

void inki_draw_outline(ink_canvas *canvas, const inki_mapping *mapping, const ink_paint *given,
                       const inki_paint *paint)
{
    inki_pen pen;
    ink_paint own = outline_paint(canvas, given, paint);
    if (!inki_pen_down(&pen, canvas, given->outline, &own)) {
        return;
    }
    ink_rect area = inki_clip_edges(canvas->clip, mapping->left - 1, mapping->top - 1,
                                    mapping->right + 1, mapping->bottom + 1);
    uint8_t covers[3][OUTLINE_STRIP + 2];
    for (int32_t x = area.x; x < area.x + area.width; x += OUTLINE_STRIP) {
        int32_t width = INKI_MIN(area.x + area.width - x, OUTLINE_STRIP);
        for (int32_t n = 0; n < area.height + 2; n++) {
            uint8_t *const lines[3] = {covers[(n + 1) % 3], covers[(n + 2) % 3], covers[n % 3]};
            (void)inki_cover_line(lines[2], mapping, paint, x - 1, area.y + n - 1, width + 2);
            if (n >= 2) {
                outline_line(&pen, lines, x, area.y + n - 2, width);
            }
        }
    }
    inki_pen_up(&pen);
}
