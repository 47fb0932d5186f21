/* Drawing a frame or a tilemap with any paint: as the back end's own sprite or map where that will
 * do, and otherwise as warps. */
#include "canvas/verbs.h"

typedef struct picture_draw {
    const inki_subject *subject;
    inki_mapping mapping;
} picture_draw;

static bool warp_shows_in(const inki_texture *texture, const inki_paint *paint,
                          const inki_warp *warp, ink_rect area)
{
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            inki_sampled sampled;
            if (inki_sample_warp(texture, paint, warp, x, y, &sampled)) {
                return true;
            }
        }
    }
    return false;
}

/* Stamps each cell in which the warp shows a texel, keyed or not. */
static void stamp_warp(ink_cells *cells, const inki_texture *texture, const inki_paint *paint,
                       const inki_warp *warp)
{
    ink_rect area = warp->area;
    ink_rect cell = {.width = cells->cell_width, .height = cells->cell_height};
    for (cell.y = area.y - area.y % cell.height; cell.y < area.y + area.height;
         cell.y += cell.height) {
        for (cell.x = area.x - area.x % cell.width; cell.x < area.x + area.width;
             cell.x += cell.width) {
            ink_rect part = inki_intersect(area, cell);
            if (warp_shows_in(texture, paint, warp, part)) {
                inki_stamp_area(cells, part, paint->stamp);
            }
        }
    }
}

void inki_put_warps(ink_canvas *canvas, const inki_texture *texture, const inki_warp *warps,
                    size_t count, const inki_paint *paint)
{
    if (count) {
        canvas->backend->warps(canvas, texture, warps, count, paint);
    }
    for (size_t n = 0; inki_stamps(paint->stamp) && n < count; n++) {
        stamp_warp(canvas->cells, texture, paint, &warps[n]);
    }
}

/* A large picture goes in bands, each cut to the columns that it can show in. */
static void draw_warped(ink_canvas *canvas, const inki_mapping *mapping, const inki_paint *paint)
{
    enum { SMALL_AREA = 2048, BAND_LINES = 16 };
    const inki_texture *texture = &mapping->texture;
    ink_rect area = inki_mapped_area(mapping, canvas->clip);
    bool in_bands = area.width * area.height > SMALL_AREA && !(texture->wrap_x && texture->wrap_y);
    bool by_line = inki_varies_by_line(mapping);
    int32_t lines = in_bands ? BAND_LINES : area.height;
    lines = by_line ? 1 : lines;
    inki_warp warps[64];
    size_t count = 0;
    for (int32_t y = area.y, end = y + area.height; y < end; y += lines) {
        ink_rect band = {area.x, y, area.width, INKI_MIN(lines, end - y)};
        count += inki_warp_area(&warps[count], mapping, band) &&
                 (!(in_bands || by_line) || inki_trim_warp(&warps[count], mapping));
        if (count == INKI_COUNT(warps) || y + lines >= end) {
            inki_put_warps(canvas, texture, warps, count, paint);
            count = 0;
        }
    }
}

/* Each column of a map that is not otherwise moved is the map itself, inside a narrow clip. */
static void draw_map_columns(ink_canvas *canvas, const picture_draw *draw, const ink_tilemap *map,
                             const inki_paint *paint)
{
    const inki_texture *texture = &draw->mapping.texture;
    ink_rect clip = canvas->clip;
    ink_rect area = inki_mapped_area(&draw->mapping, clip);
    for (int32_t x = area.x, width; x < area.x + area.width; x += width) {
        int32_t u = (int32_t)inki_floor_mod(x - draw->subject->x, texture->frame.width);
        width =
            INKI_MIN(texture->column_width - u % texture->column_width, texture->frame.width - u);
        canvas->clip = inki_intersect(area, (ink_rect){x, area.y, width, area.height});
        int32_t down = texture->column_scroll[u / texture->column_width % texture->column_count];
        inki_put_tilemap(canvas, map, draw->subject->x, draw->subject->y - down, paint);
    }
    canvas->clip = clip;
}

/* Says false where only warps will do. */
static bool draw_plain_map(ink_canvas *canvas, const picture_draw *draw, const inki_paint *paint)
{
    enum { NARROWEST_COLUMN = 8 };
    const inki_mapping *mapping = &draw->mapping;
    const inki_texture *texture = &mapping->texture;
    ink_tilemap map = *draw->subject->map;
    map.wrap_x = texture->wrap_x;
    map.wrap_y = texture->wrap_y;
    map.line_scroll = mapping->line_scroll;
    map.line_scroll_count = mapping->line_scroll ? mapping->line_count : 0;
    if (!texture->column_count) {
        inki_put_tilemap(canvas, &map, draw->subject->x, draw->subject->y, paint);
        return true;
    }
    if (texture->column_width < NARROWEST_COLUMN) {
        return false;
    }
    draw_map_columns(canvas, draw, &map, paint);
    return true;
}

static void draw_plain_frame(ink_canvas *canvas, const picture_draw *draw, const inki_paint *paint)
{
    const inki_subject *subject = draw->subject;
    inki_paints paints = {.use = inki_use_on(canvas, subject->source), .current = *paint};
    ink_sprite sprite = {inki_saturate(subject->x),
                         inki_saturate(subject->y),
                         subject->frame,
                         0,
                         subject->bank,
                         subject->flip};
    inki_put_sprites(canvas, &sprite, 1, &paints);
}

static void draw_picture(ink_canvas *canvas, void *context, const inki_paint *paint)
{
    const picture_draw *draw = context;
    if (draw->mapping.is_plain && !draw->subject->map) {
        draw_plain_frame(canvas, draw, paint);
    } else if (!draw->mapping.is_plain || !draw_plain_map(canvas, draw, paint)) {
        draw_warped(canvas, &draw->mapping, paint);
    }
}

static void draw_picture_pass(ink_canvas *canvas, void *context, const ink_paint *given,
                              const inki_paint *paint)
{
    const picture_draw *draw = context;
    draw_picture(canvas, context, paint);
    if (given->outline) {
        inki_draw_outline(canvas, &draw->mapping, given, paint, draw_picture, context);
    }
}

void inki_draw_subject(ink_canvas *canvas, const inki_subject *subject, const ink_paint *given)
{
    picture_draw draw;
    draw.subject = subject;
    if (inki_map_subject(&draw.mapping, subject, given)) {
        const inki_mapping *mapping = &draw.mapping;
        int64_t margin = given->outline ? 1 : 0;
        ink_rect area = inki_clip_edges(canvas->clip, mapping->left - margin, mapping->top - margin,
                                        mapping->right + margin, mapping->bottom + margin);
        inki_draw_passes(canvas, given, subject->source, area, draw_picture_pass, &draw);
    }
}
