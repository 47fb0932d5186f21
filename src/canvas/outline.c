/* Outlines: the pixels that a picture leaves alone, but that share a side with one that it
 * draws. */
#include "canvas/pen.h"

/* An outline goes in parts. Each has a silhouette that is a pixel larger all round, with room for
 * loops to run over. */
enum { WIDEST_PART = 256, PART_BYTES = 8192, PIECE = 16 };

typedef struct outline_draw {
    inki_pen pen;
    const inki_mapping *mapping;
    const inki_paint *paint;
    inki_picture_drawer *draw;
    void *context;
} outline_draw;

/* Only what bears on coverage. The role is no caller's, which keeps its caches apart. */
static inki_paint silhouette_paint(inki_paint paint)
{
    paint.features &= ~(uint32_t)(INKI_TO_ANY | INKI_MASKS | INKI_RAMPS | INKI_LIGHTS |
                                  INKI_BLENDS | INKI_BLENDS_BY_TABLE);
    paint.features |= INKI_TO_SILHOUETTE;
    paint.dark = paint.bright = paint.light = INKI_BLACK;
    paint.ramps = paint.lights = false;
    paint.blend = INK_BLEND_OVER;
    paint.blend_table = NULL;
    paint.role = UINT8_MAX;
    paint.stamp = (inki_stamp){0};
    return paint;
}

/* The picture is drawn again, on a plane that stands in for `area` of the target. No back end draws
 * left of a target or above it, so there the rule itself is followed. */
static void trace_silhouette(uint8_t *plane, ink_rect area, const outline_draw *outline)
{
    ink_canvas *canvas = outline->pen.canvas;
    ink_rect drawn = canvas->in_memory
                         ? inki_intersect(area, (ink_rect){0, 0, INT32_MAX, INT32_MAX})
                         : (ink_rect){.y = INT32_MAX};
    memset(plane, 0, (size_t)area.width * (size_t)area.height + PIECE);
    for (int32_t y = 0; (area.x < drawn.x || area.y + y < drawn.y) && y < area.height; y++) {
        (void)inki_cover_line(plane + y * area.width, outline->mapping, outline->paint, area.x,
                              area.y + y, area.y + y < drawn.y ? area.width : 1);
    }
    if (drawn.width == 0) {
        return;
    }
    uintptr_t corner = (uintptr_t)plane - (uintptr_t)((ptrdiff_t)area.y * area.width + area.x);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): that corner is outside the plane */
    ink_surface target = {.pixels = (uint8_t *)corner,
                          .stride = area.width,
                          .width = area.x + area.width,
                          .height = area.y + area.height};
    const struct {
        const inki_backend *backend;
        ink_surface *target;
        ink_cells *cells;
        ink_rect clip;
    } real = {canvas->backend, canvas->target, canvas->cells, canvas->clip};
    canvas->backend = canvas->in_memory;
    canvas->target = &target;
    canvas->cells = NULL;
    canvas->clip = drawn;
    inki_paint paint = silhouette_paint(*outline->paint);
    outline->draw(canvas, outline->context, &paint);
    canvas->backend = real.backend;
    canvas->target = real.target;
    canvas->cells = real.cells;
    canvas->clip = real.clip;
}

static void find_edges(uint8_t *restrict cover, const uint8_t *restrict plane, ink_rect part)
{
    ptrdiff_t stride = part.width + 2;
    for (ptrdiff_t y = 0; y < part.height; y++) {
        const uint8_t *row = plane + (y + 1) * stride + 1;
        for (ptrdiff_t x = 0; x < (part.width + PIECE - 1) / PIECE * PIECE; x++) {
            uint8_t around = row[x - stride] | row[x + stride] | row[x - 1] | row[x + 1];
            cover[y * part.width + x] = ((around != 0) & (row[x] == 0)) ? 255 : 0;
        }
    }
}

static void outline_part(outline_draw *outline, ink_rect part)
{
    uint8_t plane[PART_BYTES + PIECE];
    uint8_t cover[PART_BYTES];
    trace_silhouette(plane, (ink_rect){part.x - 1, part.y - 1, part.width + 2, part.height + 2},
                     outline);
    find_edges(cover, plane, part);
    inki_pen *pen = &outline->pen;
    if (pen->canvas->backend->fill_cover) {
        pen->canvas->backend->fill_cover(pen->canvas, part, cover, pen->color, pen->paint);
        return;
    }
    for (int32_t y = 0; y < part.height; y++) {
        ink_point points[WIDEST_PART];
        size_t count = 0;
        for (int32_t x = 0; x < part.width; x++) {
            points[count] = (ink_point){part.x + x, part.y + y};
            count += cover[y * part.width + x] & 1;
        }
        if (count) {
            inki_pen_points(pen, points, count);
        }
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
                       const inki_paint *paint, inki_picture_drawer *draw, void *context)
{
    outline_draw outline;
    ink_paint own = outline_paint(canvas, given, paint);
    if (!inki_pen_down(&outline.pen, canvas, given->outline, &own)) {
        return;
    }
    outline.mapping = mapping;
    outline.paint = paint;
    outline.draw = draw;
    outline.context = context;
    ink_rect area = inki_clip_edges(canvas->clip, mapping->left - 1, mapping->top - 1,
                                    mapping->right + 1, mapping->bottom + 1);
    for (int32_t x = area.x; x < area.x + area.width; x += WIDEST_PART) {
        int32_t width = INKI_MIN(area.x + area.width - x, WIDEST_PART);
        int32_t lines = PART_BYTES / (width + 2) - 2;
        for (int32_t y = area.y; y < area.y + area.height; y += lines) {
            outline_part(&outline,
                         (ink_rect){x, y, width, INKI_MIN(area.y + area.height - y, lines)});
        }
    }
    inki_pen_up(&outline.pen);
}
